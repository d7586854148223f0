//! Taking a finished or a cancelled ceremony into the castlists.
//!
//! By the time a swap is applied the players have been told. So an edit that was made during the
//! ceremony is merged by fixed rules, and only a swap that contradicts itself is refused.

use std::collections::BTreeSet;

use crate::{
    CancelledSwap, CastlistError, CastlistId, Castlists, Event, FinishedSwap, Status, SwapEffect,
    SwapNumber, millis,
};

/// What [`Castlists::apply_swap`] did.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Applied<P> {
    /// The swap took effect.
    #[non_exhaustive]
    Now {
        /// The new archive. A split or a marooning makes none, nor a first draw from no tribes.
        archive: Option<CastlistId>,
        /// Those who got no seat after all, because they left the game during the ceremony.
        gone: Vec<P>,
    },
    /// The history has this number already, so nothing changed.
    Already,
    /// A new season began during the ceremony. Its own season has the swap as a cancelled one.
    SeasonOver,
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Archives the tribes in play, and puts the swap's in their place.
    ///
    /// Edits made since the draw survive. A player eliminated or removed meanwhile stays so. One
    /// who was moved or exiled takes the seat that was revealed. One whom the swap does not name
    /// stays on their tribe if it is a destination, and is otherwise left for the host to place.
    ///
    /// A player who was yet to be placed, but [held](FinishedSwap::roles_before) the role of one
    /// tribe in play, is put on it first. So tribes filled by hand are archived with their members.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::*;
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    ///
    /// let effect = SwapEffect::replace("Pre-Merge".parse()?);
    /// let number = SwapNumber::new(1);
    /// let merge = FinishedSwap::new(number, "host", UNIX_EPOCH, SwapMethod::Host, effect);
    /// guild.apply_swap(merge.destinations(["Atoll"]).seats([("Ana", "Atoll")]))?;
    ///
    /// assert_eq!(guild.lineup().tribe_of(&"Ana"), Some(&"Atoll"));
    /// assert_eq!(guild.archives().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Only if the swap is malformed in itself: no destination, a repeated player or tribe, a seat
    /// on a tribe that is no destination, or past a limit. No edit can make it fail.
    pub fn apply_swap(
        &mut self,
        mut swap: FinishedSwap<P, T>,
    ) -> Result<Applied<P>, CastlistError<P, T>> {
        if self.has_ceremony(swap.number) {
            return Ok(Applied::Already);
        }
        swap.check()?;
        swap.at = millis::whole(swap.at);
        if let Some(over) =
            self.past.iter_mut().find(|past| Some(past.id()) == swap.season.as_ref())
        {
            over.record(Event::Cancelled(Box::new(CancelledSwap {
                started_by: Some(swap.by.clone()),
                destinations: swap.destinations,
                revealed: swap.seats.len(),
                template: swap.template,
                receipt: swap.receipt,
                ..CancelledSwap::new(swap.number, swap.by, swap.at, swap.method)
            })))?;
            return Ok(Applied::SeasonOver);
        }
        let frozen = match &swap.effect {
            SwapEffect::Replace { archive_name, .. } => {
                self.place_by_roles(&swap.roles_before)?;
                self.freeze(archive_name, "tribe swap", swap.by.clone(), swap.at)
            }
            SwapEffect::Split | SwapEffect::Maroon => None,
        };
        let archive = frozen.as_ref().map(|archive| archive.id.clone());
        let is_gone = |player: &&P| !self.lineup().status(player).is_some_and(Status::is_in_game);
        let gone = swap.players().filter(is_gone).cloned().collect();
        self.current.record(Event::Swapped { swap: Box::new(swap), archive: archive.clone() })?;
        self.others.extend(frozen);
        Ok(Applied::Now { archive, gone })
    }

    /// Whether the season has a cast that is still to get its first tribes, by a
    /// [marooning](SwapEffect::Maroon). The tribes may be in play already, and empty.
    pub fn awaits_marooning(&self) -> bool {
        self.lineup().players_left() > 0
            && self.lineup().seats.values().all(|seat| seat.last_tribe.is_none())
            && self.current.swaps().next().is_none()
    }

    /// Puts a cancelled ceremony on record, so that nobody can quietly redraw. It changes nothing
    /// else, and nothing at all if the history has its number already.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::{CancelledSwap, Castlists, Event, SwapMethod, SwapNumber};
    ///
    /// let mut guild = Castlists::<&str, &str>::new();
    /// let cancelled = CancelledSwap::new(SwapNumber::new(1), "host", UNIX_EPOCH, SwapMethod::Uniform);
    /// guild.record_cancelled(cancelled.revealed(3))?;
    /// assert!(matches!(&guild.season().history()[0].event, Event::Cancelled(it) if it.revealed == 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it repeats a destination, or is past a limit.
    pub fn record_cancelled(
        &mut self,
        mut cancelled: CancelledSwap<P, T>,
    ) -> Result<(), CastlistError<P, T>> {
        if self.has_ceremony(cancelled.number) {
            return Ok(());
        }
        cancelled.at = millis::whole(cancelled.at);
        self.current.record(Event::Cancelled(Box::new(cancelled)))
    }

    /// Ends the temporary split, and returns who was in which group, whose roles can now go.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::*;
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    /// let (number, effect) = (SwapNumber::new(1), SwapEffect::Split);
    /// let split = FinishedSwap::new(number, "host", UNIX_EPOCH, SwapMethod::Host, effect);
    /// guild.apply_swap(split.destinations(["Red", "Blue"]).seats([("Ana", "Red")]))?;
    ///
    /// assert_eq!(guild.end_split()?, [("Ana", "Red")]);
    /// assert_eq!(guild.lineup().tribe_of(&"Ana"), Some(&"Reef"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the tribes are not split.
    pub fn end_split(&mut self) -> Result<Vec<(P, T)>, CastlistError<P, T>> {
        // As drawn: someone who has left the game since the draw got their group's role too.
        let split = self.current.swaps().last();
        let mut groups = split.map(|(_, split)| split.seats.clone()).unwrap_or_default();
        groups.sort();
        self.current.record(Event::SplitEnded)?;
        Ok(groups)
    }

    fn place_by_roles(&mut self, roles: &[(P, Vec<T>)]) -> Result<(), CastlistError<P, T>> {
        let in_play: BTreeSet<T> = self.lineup().tribes().iter().cloned().collect();
        for (player, roles) in roles {
            let held = roles.iter().filter(|role| in_play.contains(role)).collect();
            let seat = self.lineup().seats.get(player);
            if let Some(tribe) = seat.and_then(|seat| seat.tribe_by_role(&held)) {
                self.place(player.clone(), tribe.clone())?;
            }
        }
        Ok(())
    }

    fn has_ceremony(&self, number: SwapNumber) -> bool {
        self.seasons().any(|season| season.ceremonies.contains(&number))
    }
}
