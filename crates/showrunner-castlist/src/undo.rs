//! Taking the last swap back, while keeping what was edited since.
//!
//! It compares lineups, not the events since. A host who moved a player and moved them back has
//! changed nothing, and can clear a conflict by reversing the edit that it names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::{Duration, SystemTime};

use crate::lineup::Seat;
use crate::{
    CastlistId, Castlists, Event, FinishedSwap, Lineup, Status, SwapEffect, SwapNumber, millis,
};

/// How long after its ceremony a swap can be undone, unless the host chooses otherwise.
pub const DEFAULT_UNDO_WINDOW: Duration = Duration::from_mins(5);

/// What [`Castlists::undo_swap`] did, and what is left to do to the players' roles.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undone<P, T> {
    /// The number of the swap.
    pub number: SwapNumber,
    /// Its archive, which is no longer listed.
    pub archive: Option<CastlistId>,
    /// The roles of everyone whom the swap moved, in id order.
    pub roles: Vec<RolesToRestore<P, T>>,
}

/// The tribe roles that a player should have, and not have, once a swap is undone.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RolesToRestore<P, T> {
    /// The player.
    pub player: P,
    /// The roles that they held before the swap. They may hold them still. A player who has left
    /// the game since is granted none, in case the host took their roles away.
    pub grant: Vec<T>,
    /// The roles that they got from it.
    pub revoke: Vec<T>,
}

/// An edit made since a swap, which undoing the swap would erase.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conflict<P, T> {
    /// A player was moved to the tribe, or joined or returned and was put on it.
    Placed(P, T),
    /// A tribe was added to the active castlist.
    TribeAdded(T),
    /// One of the swap's tribes was removed.
    TribeRemoved(T),
}

impl<P: fmt::Display, T: fmt::Display> fmt::Display for Conflict<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Placed(player, tribe) => write!(f, "player {player} was put on tribe {tribe}"),
            Self::TribeAdded(tribe) => write!(f, "tribe {tribe} was added"),
            Self::TribeRemoved(tribe) => write!(f, "tribe {tribe} was removed"),
        }
    }
}

/// Why a swap was not undone. Nothing changed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum UndoError<P, T> {
    /// The season has no swap, or its last one was undone already or was a split that has ended.
    NothingToUndo,
    /// Another swap, with this number, is the last one.
    NotLast(SwapNumber),
    /// The window closed this long ago.
    TooLate(Duration),
    /// Undoing would erase these edits.
    Conflicts(Vec<Conflict<P, T>>),
}

impl<P: fmt::Display, T: fmt::Display> fmt::Display for UndoError<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED: usize = 5;
        match self {
            Self::NothingToUndo => f.write_str(
                "there is no swap to undo; only a season's last swap can be undone, and only once",
            ),
            Self::NotLast(last) => {
                write!(f, "only the last swap can be undone, and that is swap {last}")
            }
            Self::TooLate(by) => {
                let seconds = by.as_millis().div_ceil(1000);
                write!(
                    f,
                    "the time to undo this swap ran out {seconds} s ago; run another swap instead"
                )
            }
            Self::Conflicts(conflicts) => {
                f.write_str("undoing the swap would erase later edits: ")?;
                for conflict in conflicts.iter().take(NAMED) {
                    write!(f, "{conflict}; ")?;
                }
                if conflicts.len() > NAMED {
                    write!(f, "and {} more; ", conflicts.len() - NAMED)?;
                }
                f.write_str("reverse those first")
            }
        }
    }
}

impl<P: fmt::Debug + fmt::Display, T: fmt::Debug + fmt::Display> std::error::Error
    for UndoError<P, T>
{
}

/// The lineup either side of the last swap. What differs from `after` was edited since.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Checkpoint<P, T> {
    pub(crate) number: SwapNumber,
    is_split: bool,
    before: Lineup<P, T>,
    after: Lineup<P, T>,
}

impl<P: Clone + Ord, T: Clone + Ord> Checkpoint<P, T> {
    pub(crate) fn new(
        swap: &FinishedSwap<P, T>,
        before: Lineup<P, T>,
        after: Lineup<P, T>,
    ) -> Self {
        Self { number: swap.number, is_split: swap.effect == SwapEffect::Split, before, after }
    }

    /// Whether a player stands where the swap left them. Placing or exiling a player whom it left
    /// over completes the swap, and so is undone with it.
    fn is_as_swapped(&self, player: &P, now: &Seat<T>) -> bool {
        self.after.seats.get(player).is_some_and(|after| {
            (after.status, after.tribe()) == (now.status, now.tribe())
                || after.status == Status::Unplaced
                    && matches!(now.status, Status::Placed | Status::Exiled)
        })
    }

    pub(crate) fn conflicts(&self, now: &Lineup<P, T>) -> Vec<Conflict<P, T>> {
        if self.is_split {
            return Vec::new();
        }
        let added = now.tribes.iter().filter(|tribe| !self.after.tribes.contains(tribe));
        let removed = self.after.tribes.iter().filter(|tribe| !now.tribes.contains(tribe));
        let placed = now.seats.iter().filter(|(player, seat)| !self.is_as_swapped(player, seat));
        let placed = placed
            .filter_map(|(id, seat)| Some(Conflict::Placed(id.clone(), seat.tribe()?.clone())));
        let added = added.cloned().map(Conflict::TribeAdded);
        added.chain(removed.cloned().map(Conflict::TribeRemoved)).chain(placed).collect()
    }

    pub(crate) fn restore(&self, now: &mut Lineup<P, T>) {
        now.groups.clone_from(&self.before.groups);
        for (player, seat) in &mut now.seats {
            seat.group = self.before.seats.get(player).and_then(|before| before.group.clone());
        }
        if self.is_split {
            return;
        }
        let hidden_since: BTreeSet<&T> = self
            .after
            .former_tribes
            .iter()
            .filter(|tribe| !now.former_tribes.contains(tribe))
            .collect();
        let still_shown = |tribes: &[T]| -> Vec<T> {
            tribes.iter().filter(|tribe| !hidden_since.contains(tribe)).cloned().collect()
        };
        now.tribes.clone_from(&self.before.tribes);
        now.former_tribes = still_shown(&self.before.former_tribes);
        for (player, seat) in &mut now.seats {
            let before = self.before.seats.get(player);
            if let Some(before) = before.filter(|_| self.is_as_swapped(player, seat)) {
                seat.status = before.status;
            }
            seat.last_tribe = before.and_then(|before| before.last_tribe.clone());
            seat.former_tribes =
                before.map(|before| still_shown(&before.former_tribes)).unwrap_or_default();
        }
    }

    fn roles(&self, swap: &FinishedSwap<P, T>, now: &Lineup<P, T>) -> Vec<RolesToRestore<P, T>> {
        let held: BTreeMap<&P, &Vec<T>> =
            swap.roles_before.iter().map(|(id, roles)| (id, roles)).collect();
        let drawn: BTreeMap<&P, &T> = swap.seats.iter().map(|(id, tribe)| (id, tribe)).collect();
        let placed_since = now.seats.iter().filter(|(player, seat)| {
            let after = self.after.seats.get(player).and_then(|after| after.last_tribe.as_ref());
            !self.is_split && seat.last_tribe.is_some() && seat.last_tribe.as_ref() != after
        });
        let players: BTreeSet<&P> = swap.players().chain(placed_since.map(|(id, _)| id)).collect();
        let restore = |player: &P| {
            let mut grant: Vec<T> = match held.get(player) {
                Some(roles) => (*roles).clone(),
                None => self.before.tribe_of(player).cloned().into_iter().collect(),
            };
            let placed = now.seats.get(player).and_then(|seat| seat.last_tribe.as_ref());
            let got: BTreeSet<&T> = drawn
                .get(player)
                .copied()
                .into_iter()
                .chain(placed.filter(|_| !self.is_split))
                .collect();
            let revoke = got.into_iter().filter(|role| !grant.contains(role)).cloned().collect();
            if !now.status(player).is_some_and(Status::is_in_game) {
                grant.clear();
            }
            RolesToRestore { player: player.clone(), grant, revoke }
        };
        players.into_iter().map(restore).collect()
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// The swap that [`undo_swap`](Self::undo_swap) would undo, if its window is still open.
    pub fn last_swap(&self) -> Option<&FinishedSwap<P, T>> {
        self.undoable().map(|(_, swap, _)| swap)
    }

    /// Undoes swap `number`, which must be the last, and must have ended at most `window` ago.
    ///
    /// The old tribes are back in play and the swap's archive is withdrawn. Eliminations, exiles,
    /// returns and every edit outside the active castlist survive. Players whom the swap left over
    /// go back too, even if placed or exiled since. The swap and its undo stay in the history.
    ///
    /// ```
    /// use std::time::{Duration, UNIX_EPOCH};
    /// use showrunner_castlist::*;
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    /// let effect = SwapEffect::replace("Pre-Merge".parse()?);
    /// let number = SwapNumber::new(1);
    /// let merge = FinishedSwap::new(number, "host", UNIX_EPOCH, SwapMethod::Host, effect);
    /// guild.apply_swap(merge.destinations(["Atoll"]).seats([("Ana", "Atoll")]))?;
    ///
    /// let a_minute_later = UNIX_EPOCH + Duration::from_secs(60);
    /// let undone = guild.undo_swap(number, "host", DEFAULT_UNDO_WINDOW, a_minute_later)?;
    /// assert_eq!(guild.lineup().tribe_of(&"Ana"), Some(&"Reef"));
    /// assert_eq!(undone.roles[0].revoke, ["Atoll"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is not the last swap, the window has closed, or later edits conflict.
    pub fn undo_swap(
        &mut self,
        number: SwapNumber,
        by: P,
        window: Duration,
        now: SystemTime,
    ) -> Result<Undone<P, T>, UndoError<P, T>> {
        let now = millis::whole(now);
        let (checkpoint, swap, archive) = self.undoable().ok_or(UndoError::NothingToUndo)?;
        if swap.number != number {
            return Err(UndoError::NotLast(swap.number));
        }
        let late_by = now.duration_since(swap.at).unwrap_or_default().saturating_sub(window);
        if !late_by.is_zero() {
            return Err(UndoError::TooLate(late_by));
        }
        let conflicts = checkpoint.conflicts(self.lineup());
        if !conflicts.is_empty() {
            return Err(UndoError::Conflicts(conflicts));
        }
        let undone = Undone {
            number,
            archive: archive.cloned(),
            roles: checkpoint.roles(swap, self.lineup()),
        };
        self.current
            .record(Event::Undone { number, by, at: now })
            .map_err(|_| UndoError::NothingToUndo)?;
        if let Some(archive) = &undone.archive {
            self.retire(archive);
        }
        Ok(undone)
    }

    fn undoable(&self) -> Option<Undoable<'_, P, T>> {
        let checkpoint = self.current.replay.checkpoint.as_ref()?;
        self.current.history.iter().rev().find_map(|entry| match &entry.event {
            Event::Swapped { swap, archive } => Some((checkpoint, &**swap, archive.as_ref())),
            _ => None,
        })
    }
}

type Undoable<'a, P, T> = (&'a Checkpoint<P, T>, &'a FinishedSwap<P, T>, Option<&'a CastlistId>);
