//! A season: its history, and the lineup that the history adds up to.

use std::collections::{BTreeMap, BTreeSet};

use crate::history::undone_in;
use crate::timeline::Replay;
use crate::{CastlistError, Entry, Event, FinishedSwap, Lineup, SeasonId, SwapEffect, SwapNumber};

/// One season of a guild, current or past.
///
/// ```
/// use showrunner_castlist::{Castlists, Event};
///
/// let mut guild = Castlists::<u64, u64>::new();
/// (1..=4).try_for_each(|player| guild.add_player(player))?;
/// guild.begin_episode(2)?;
/// guild.eliminate([3])?;
///
/// let last = guild.season().history().last().ok_or("nothing happened")?;
/// assert_eq!((last.episode, &last.event), (2, &Event::Eliminated(vec![3])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Season<P, T> {
    pub(crate) id: SeasonId,
    pub(crate) name: String,
    pub(crate) episode: u32,
    /// The finishes that a host set, which outrank the order of eliminations.
    pub(crate) placements: BTreeMap<P, u32>,
    pub(crate) history: Vec<Entry<P, T>>,
    // The rest follows from the history, and is not stored.
    /// The story, if the history has a correction.
    pub(crate) corrected: Option<Vec<Entry<P, T>>>,
    pub(crate) replay: Replay<P, T>,
    pub(crate) ceremonies: BTreeSet<SwapNumber>,
}

impl<P, T> Season<P, T> {
    pub(crate) fn new(id: SeasonId, name: String) -> Self {
        Self {
            id,
            name,
            episode: 1,
            placements: BTreeMap::new(),
            history: Vec::new(),
            corrected: None,
            replay: Replay::new(),
            ceremonies: BTreeSet::new(),
        }
    }

    /// Its identity.
    pub fn id(&self) -> &SeasonId {
        &self.id
    }

    /// The name to show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The episode that it is at, or ended at, counting from 1.
    pub fn episode(&self) -> u32 {
        self.episode
    }

    /// Who is where now, or was when the season ended.
    pub fn lineup(&self) -> &Lineup<P, T> {
        &self.replay.lineup
    }

    /// Everything that was recorded, oldest first. It only grows, so slips and their corrections
    /// stay in it for good. To show or count what happened, use the [`story`](Self::story).
    pub fn history(&self) -> &[Entry<P, T>] {
        &self.history
    }

    /// The history without what was retracted, and with its episodes corrected. Cancelled and
    /// undone swaps are in it.
    pub fn story(&self) -> &[Entry<P, T>] {
        self.corrected.as_deref().unwrap_or(&self.history)
    }

    /// The finishes that were [set](crate::Castlists::set_placement) by hand.
    pub fn corrected_placements(&self) -> &BTreeMap<P, u32> {
        &self.placements
    }

    /// The swaps, merges and splits that were not undone, oldest first, each with its episode.
    /// A marooning is none of them.
    pub fn swaps(&self) -> impl Iterator<Item = (u32, &FinishedSwap<P, T>)> {
        let undone = self.undone();
        self.story().iter().filter_map(move |entry| match &entry.event {
            Event::Swapped { swap, .. }
                if swap.effect != SwapEffect::Maroon && !undone.contains(&swap.number) =>
            {
                Some((entry.episode, &**swap))
            }
            _ => None,
        })
    }

    pub(crate) fn undone(&self) -> BTreeSet<SwapNumber> {
        undone_in(&self.history)
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Season<P, T> {
    /// A player's finish: the one that the host set, or else the one that the finale or the order
    /// of eliminations gives. Players who tie share the better place, and the last one left is 1st.
    pub fn placement(&self, player: &P) -> Option<u32> {
        self.placements.get(player).copied().or_else(|| self.lineup().placement(player))
    }

    /// Every [placement](Self::placement) of the season.
    pub fn placements(&self) -> BTreeMap<&P, u32> {
        let players = self.lineup().seats.keys().chain(self.placements.keys());
        players.filter_map(|player| Some((player, self.placement(player)?))).collect()
    }

    /// Applies an event and adds it to the history, or refuses it and changes nothing.
    pub(crate) fn record(&mut self, event: Event<P, T>) -> Result<(), CastlistError<P, T>> {
        self.enter(event, true)
    }

    /// As [`record`](Self::record), for a loader that knows which swaps can never be undone.
    pub(crate) fn enter(
        &mut self,
        event: Event<P, T>,
        may_be_undone: bool,
    ) -> Result<(), CastlistError<P, T>> {
        self.replay.apply(&event, may_be_undone)?;
        self.ceremonies.extend(event.ceremony());
        let entry = Entry { episode: self.episode, event };
        if let Some(story) = &mut self.corrected {
            story.push(entry.clone());
        }
        self.history.push(entry);
        Ok(())
    }
}
