//! Looking back: a season's history replayed into lineups, stages and paths.

use std::collections::{BTreeMap, BTreeSet};

use crate::undo::Checkpoint;
use crate::{CastlistError, Entry, Event, FinishedSwap, Lineup, Season, SwapEffect, SwapNumber};

/// A lineup, with what it takes to undo its last swap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Replay<P, T> {
    pub(crate) lineup: Lineup<P, T>,
    pub(crate) checkpoint: Option<Checkpoint<P, T>>,
}

impl<P, T> Replay<P, T> {
    pub(crate) const fn new() -> Self {
        Self { lineup: Lineup::new(), checkpoint: None }
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Replay<P, T> {
    /// An undo is applied as it stands: whoever records one looks for conflicts first.
    ///
    /// A checkpoint copies the lineup twice, so a swap gets one only if it `may_be_undone`.
    pub(crate) fn apply(
        &mut self,
        event: &Event<P, T>,
        may_be_undone: bool,
    ) -> Result<(), CastlistError<P, T>> {
        let before =
            (may_be_undone && matches!(event, Event::Swapped { .. })).then(|| self.lineup.clone());
        self.lineup.apply(event)?;
        match event {
            Event::Swapped { swap, .. } => {
                self.checkpoint =
                    before.map(|before| Checkpoint::new(swap, before, self.lineup.clone()));
            }
            Event::Undone { .. } => {
                if let Some(checkpoint) = self.checkpoint.take() {
                    checkpoint.restore(&mut self.lineup);
                }
            }
            Event::SplitEnded => self.checkpoint = None,
            _ => {}
        }
        Ok(())
    }

    fn repeat(&mut self, Entry { event, .. }: &Entry<P, T>, undone: &BTreeSet<SwapNumber>) {
        let accepted =
            self.apply(event, event.ceremony().is_some_and(|n| undone.contains(&n))).is_ok();
        debug_assert!(accepted, "a history holds only events that were accepted in this order");
    }
}

/// The part of a season between two swaps, from [`Season::stages`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage<'a, P, T> {
    /// The swap or merge that began it. The first stage has none.
    pub swap: Option<&'a FinishedSwap<P, T>>,
    /// The episode that it began in.
    pub episode: u32,
    /// Who was where at its end, or is now if it has not ended.
    pub lineup: Lineup<P, T>,
}

/// A player's stay on one tribe, from [`Season::path`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stint<T> {
    /// The tribe.
    pub tribe: T,
    /// The index of its stage in [`Season::stages`]. A swap ends every stint, even if it puts the
    /// player on the same tribe again.
    pub stage: usize,
    /// The episode that they arrived in.
    pub from: u32,
    /// The episode that they left in, or `None` if they never did.
    pub until: Option<u32>,
}

impl<P: Clone + Ord, T: Clone + Ord> Season<P, T> {
    /// Who was where at the end of an episode. Episode 0 is before anything happened.
    ///
    /// ```
    /// use showrunner_castlist::{CastlistId, Castlists, Status};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    /// guild.begin_episode(2)?;
    /// guild.eliminate(["Ana"])?;
    ///
    /// assert_eq!(guild.season().as_of(1).tribe_of(&"Ana"), Some(&"Reef"));
    /// assert_eq!(guild.season().as_of(2).status(&"Ana"), Some(Status::Eliminated));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_of(&self, episode: u32) -> Lineup<P, T> {
        let (mut replay, undone) = (Replay::new(), self.undone());
        for entry in self.story().iter().take_while(|entry| entry.episode <= episode) {
            replay.repeat(entry, &undone);
        }
        replay.lineup
    }

    /// The first tribes, then a stage for each swap or merge. Maroonings, splits and undone swaps
    /// begin none.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::*;
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    /// guild.begin_episode(7)?;
    /// let (number, effect) = (SwapNumber::new(1), SwapEffect::replace("Pre-Merge".parse()?));
    /// let merge = FinishedSwap::new(number, "host", UNIX_EPOCH, SwapMethod::Host, effect);
    /// guild.apply_swap(merge.destinations(["Atoll"]).seats([("Ana", "Atoll")]))?;
    ///
    /// let stages = guild.season().stages();
    /// let began = stages.iter().map(|stage| (stage.episode, stage.lineup.tribes()[0]));
    /// assert!(began.eq([(1, "Reef"), (7, "Atoll")]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stages(&self) -> Vec<Stage<'_, P, T>> {
        let undone = self.undone();
        let mut replay = Replay::new();
        let mut stages = Vec::new();
        let (mut opening, mut episode) = (None, 1);
        for entry in self.story() {
            if let Event::Swapped { swap, .. } = &entry.event
                && matches!(swap.effect, SwapEffect::Replace { .. })
                && !undone.contains(&swap.number)
            {
                stages.push(Stage { swap: opening, episode, lineup: replay.lineup.clone() });
                (opening, episode) = (Some(&**swap), entry.episode);
            }
            replay.repeat(entry, &undone);
        }
        stages.push(Stage { swap: opening, episode, lineup: replay.lineup });
        stages
    }

    /// A player's way through the tribes, oldest first, without splits and undone swaps.
    ///
    /// ```
    /// use showrunner_castlist::{CastlistId, Castlists};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    /// guild.begin_episode(3)?;
    /// guild.exile("Ana")?;
    ///
    /// let stint = &guild.season().path(&"Ana")[0];
    /// assert_eq!((stint.tribe, stint.from, stint.until), ("Reef", 1, Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path(&self, player: &P) -> Vec<Stint<T>> {
        self.paths().remove(player).unwrap_or_default()
    }

    /// The [path](Self::path) of everyone who was ever on a tribe, in one pass over the history.
    pub fn paths(&self) -> BTreeMap<P, Vec<Stint<T>>> {
        let undone = self.undone();
        let mut replay = Replay::new();
        let mut paths = Paths { stints: BTreeMap::new(), stage: 0 };
        // Between a swap and its undo, nobody is followed.
        let mut following = true;
        for entry in self.story() {
            replay.repeat(entry, &undone);
            let moved: Vec<&P> = match &entry.event {
                Event::Swapped { swap, .. } if swap.effect == SwapEffect::Split => continue,
                Event::Swapped { swap, .. } => {
                    following = !undone.contains(&swap.number);
                    paths.stage += usize::from(following && swap.effect != SwapEffect::Maroon);
                    replay.lineup.seats.keys().collect()
                }
                Event::Undone { .. } => {
                    following = true;
                    replay.lineup.seats.keys().collect()
                }
                Event::TribeRemoved(_) => replay.lineup.seats.keys().collect(),
                Event::Removed(player) => {
                    paths.stints.remove(player);
                    continue;
                }
                Event::Placed(player, _) | Event::Unplaced(player) | Event::Exiled(player) => {
                    vec![player]
                }
                Event::Eliminated(players) => players.iter().collect(),
                _ => continue,
            };
            for player in moved.into_iter().filter(|_| following) {
                paths.follow(player, replay.lineup.tribe_of(player), entry.episode);
            }
        }
        paths.stints
    }
}

struct Paths<P, T> {
    stints: BTreeMap<P, Vec<Stint<T>>>,
    stage: usize,
}

impl<P: Clone + Ord, T: Clone + Ord> Paths<P, T> {
    fn follow(&mut self, player: &P, tribe: Option<&T>, episode: u32) {
        let last = self.stints.get_mut(player).and_then(|stints| stints.last_mut());
        if let Some(open) = last.filter(|stint| stint.until.is_none()) {
            if open.stage == self.stage && Some(&open.tribe) == tribe {
                return;
            }
            open.until = Some(episode);
        }
        if let Some(tribe) = tribe.cloned() {
            let stint = Stint { tribe, stage: self.stage, from: episode, until: None };
            self.stints.entry(player.clone()).or_default().push(stint);
        }
    }
}
