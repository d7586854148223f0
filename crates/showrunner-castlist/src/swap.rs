//! Taking a finished or a cancelled ceremony into the castlists.

use std::collections::BTreeSet;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::limits::{check_count, check_length, first_repeat};
use crate::{
    ArchiveName, CastlistError, CastlistId, Castlists, Event, MAX_PLAYERS, MAX_TEXT_CHARS,
    MAX_TRIBES, SeasonId, Status, millis,
};

/// How the players of a swap were allocated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SwapMethod {
    /// Drawn, with the same chance for every allocation that obeys the rules.
    Uniform,
    /// Found by a random search that obeys the rules, but is not uniform.
    Search,
    /// Searched for tribes of even strength.
    Balance,
    /// Picked by captains.
    Draft,
    /// Chosen by the players themselves, as in a mutiny or a trade.
    Choice,
    /// Given whole by the host.
    Allocation,
    /// Left to the host, who places the players afterwards.
    Manual,
}

/// What a swap does to the tribes in play.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SwapEffect {
    /// The destinations replace them: a swap or a merge.
    #[non_exhaustive]
    Replace {
        /// The name that the old tribes are archived under.
        archive_name: ArchiveName,
        /// Whether the old tribes show as history. With it off, no earlier ones do either.
        vanity: bool,
    },
    /// They stay, and the destinations are temporary groups. Nothing is archived.
    Split,
}

impl SwapEffect {
    /// A swap or a merge, which archives the old tribes.
    pub fn replace(archive_name: ArchiveName, vanity: bool) -> Self {
        Self::Replace { archive_name, vanity }
    }
}

/// A swap whose every seat has been revealed, for [`Castlists::apply_swap`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FinishedSwap<P, T> {
    /// The ceremony's number, unique within the guild.
    pub number: u64,
    /// Who started it.
    pub by: P,
    /// When its ceremony ended. The undo window counts from here.
    #[serde(with = "millis")]
    pub at: SystemTime,
    /// How the players were allocated.
    pub method: SwapMethod,
    /// What it does to the tribes in play.
    pub effect: SwapEffect,
    /// The new tribes, in the host's order.
    pub destinations: Vec<T>,
    /// Each seated player with their new tribe, in the order of the reveals.
    pub seats: Vec<(P, T)>,
    /// The players who took part but got no seat.
    pub unplaced: Vec<P>,
    /// The tribe roles that players held beforehand, for an undo to give back.
    pub roles_before: Vec<(P, Vec<T>)>,
    /// The season that it was drawn in.
    pub season: Option<SeasonId>,
    /// The name of the template that it followed.
    pub template: Option<String>,
    /// A reference to its receipt.
    pub receipt: Option<String>,
}

impl<P, T> FinishedSwap<P, T> {
    /// A swap with no destinations or seats yet.
    pub fn new(number: u64, by: P, at: SystemTime, method: SwapMethod, effect: SwapEffect) -> Self {
        Self {
            number,
            by,
            at: millis::whole(at),
            method,
            effect,
            destinations: Vec::new(),
            seats: Vec::new(),
            unplaced: Vec::new(),
            roles_before: Vec::new(),
            season: None,
            template: None,
            receipt: None,
        }
    }

    /// Sets the new tribes. One makes a merge.
    #[must_use]
    pub fn destinations(self, tribes: impl IntoIterator<Item = T>) -> Self {
        Self { destinations: tribes.into_iter().collect(), ..self }
    }

    /// Sets who goes where.
    #[must_use]
    pub fn seats(self, seats: impl IntoIterator<Item = (P, T)>) -> Self {
        Self { seats: seats.into_iter().collect(), ..self }
    }

    /// Sets who is left for the host to place.
    #[must_use]
    pub fn unplaced(self, players: impl IntoIterator<Item = P>) -> Self {
        Self { unplaced: players.into_iter().collect(), ..self }
    }

    /// Sets which of the old and new tribes' roles each player held beforehand. A player who is
    /// not listed is taken to have held the role of their old tribe alone.
    #[must_use]
    pub fn roles_before(self, roles: impl IntoIterator<Item = (P, Vec<T>)>) -> Self {
        Self { roles_before: roles.into_iter().collect(), ..self }
    }

    /// Sets the season that it was drawn in, so that it cannot land on a later one.
    #[must_use]
    pub fn season(self, season: SeasonId) -> Self {
        Self { season: Some(season), ..self }
    }

    /// Sets the name of the template that it followed.
    #[must_use]
    pub fn template(self, name: impl Into<String>) -> Self {
        Self { template: Some(name.into()), ..self }
    }

    /// Sets the reference to its receipt.
    #[must_use]
    pub fn receipt(self, reference: impl Into<String>) -> Self {
        Self { receipt: Some(reference.into()), ..self }
    }

    /// Whether it brings everyone onto one tribe for good.
    pub fn is_merge(&self) -> bool {
        self.destinations.len() == 1 && self.effect != SwapEffect::Split
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = &P> {
        self.seats.iter().map(|(player, _)| player).chain(&self.unplaced)
    }
}

impl<P: Clone + Ord, T: Clone + Ord> FinishedSwap<P, T> {
    pub(crate) fn check(&self) -> Result<(), CastlistError<P, T>> {
        check_count("players", self.seats.len() + self.unplaced.len(), MAX_PLAYERS)?;
        check_count("players", self.roles_before.len(), MAX_PLAYERS)?;
        check_ceremony(&self.destinations, self.template.as_deref(), self.receipt.as_deref())?;
        if self.destinations.is_empty() {
            return Err(CastlistError::NoDestination);
        }
        if let Some(player) = first_repeat(self.players()) {
            return Err(CastlistError::RepeatedPlayer(player.clone()));
        }
        let destinations: BTreeSet<&T> = self.destinations.iter().collect();
        match self.seats.iter().find(|(_, tribe)| !destinations.contains(tribe)) {
            Some((_, tribe)) => Err(CastlistError::UnknownTribe(tribe.clone())),
            None => Ok(()),
        }
    }
}

/// A ceremony that a host stopped, for [`Castlists::record_cancelled`]. It has no field for the
/// seats, so it cannot show one that was never revealed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CancelledSwap<P, T> {
    /// The ceremony's number, unique within the guild.
    pub number: u64,
    /// Who cancelled it.
    pub by: P,
    /// When it was cancelled.
    #[serde(with = "millis")]
    pub at: SystemTime,
    /// How the players had been allocated.
    pub method: SwapMethod,
    /// Who had started it, if that is known.
    pub started_by: Option<P>,
    /// The tribes that it would have made.
    pub destinations: Vec<T>,
    /// How many seats had been revealed.
    pub revealed: usize,
    /// The name of the template that it followed.
    pub template: Option<String>,
    /// A reference to its receipt.
    pub receipt: Option<String>,
}

impl<P, T> CancelledSwap<P, T> {
    /// A ceremony that `by` cancelled before any reveal.
    pub fn new(number: u64, by: P, at: SystemTime, method: SwapMethod) -> Self {
        Self {
            number,
            by,
            at: millis::whole(at),
            method,
            started_by: None,
            destinations: Vec::new(),
            revealed: 0,
            template: None,
            receipt: None,
        }
    }

    /// Sets who had started it.
    #[must_use]
    pub fn started_by(self, host: P) -> Self {
        Self { started_by: Some(host), ..self }
    }

    /// Sets the tribes that it would have made.
    #[must_use]
    pub fn destinations(self, tribes: impl IntoIterator<Item = T>) -> Self {
        Self { destinations: tribes.into_iter().collect(), ..self }
    }

    /// Sets how many seats had been revealed.
    #[must_use]
    pub fn revealed(self, seats: usize) -> Self {
        Self { revealed: seats, ..self }
    }

    /// Sets the name of the template that it followed.
    #[must_use]
    pub fn template(self, name: impl Into<String>) -> Self {
        Self { template: Some(name.into()), ..self }
    }

    /// Sets the reference to its receipt.
    #[must_use]
    pub fn receipt(self, reference: impl Into<String>) -> Self {
        Self { receipt: Some(reference.into()), ..self }
    }
}

impl<P, T: Clone + Ord> CancelledSwap<P, T> {
    pub(crate) fn check(&self) -> Result<(), CastlistError<P, T>> {
        check_ceremony(&self.destinations, self.template.as_deref(), self.receipt.as_deref())
    }
}

pub(crate) fn check_ceremony<P, T: Clone + Ord>(
    destinations: &[T],
    template: Option<&str>,
    receipt: Option<&str>,
) -> Result<(), CastlistError<P, T>> {
    check_count("tribes", destinations.len(), MAX_TRIBES)?;
    check_length("template's name", template, MAX_TEXT_CHARS)?;
    check_length("reference to the receipt", receipt, MAX_TEXT_CHARS)?;
    first_repeat(destinations)
        .map_or(Ok(()), |tribe| Err(CastlistError::RepeatedTribe(tribe.clone())))
}

/// What [`Castlists::apply_swap`] did.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Applied<P> {
    /// The swap took effect.
    #[non_exhaustive]
    Now {
        /// The new archive. A split makes none, and nor does a first draw from no tribes.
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
    /// use showrunner_castlist::{Castlists, CastlistId, FinishedSwap, SwapEffect, SwapMethod};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    ///
    /// let effect = SwapEffect::replace("Pre-Merge".parse()?, false);
    /// let merge = FinishedSwap::new(1, "host", UNIX_EPOCH, SwapMethod::Allocation, effect);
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
            SwapEffect::Split => None,
        };
        let archive = frozen.as_ref().map(|archive| archive.id.clone());
        let is_gone = |player: &&P| !self.lineup().status(player).is_some_and(Status::is_in_game);
        let gone = swap.players().filter(is_gone).cloned().collect();
        self.current.record(Event::Swapped { swap: Box::new(swap), archive: archive.clone() })?;
        self.others.extend(frozen);
        Ok(Applied::Now { archive, gone })
    }

    /// Puts a cancelled ceremony on record, so that nobody can quietly redraw. It changes nothing
    /// else, and nothing at all if the history has its number already.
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

    fn has_ceremony(&self, number: u64) -> bool {
        self.seasons().any(|season| season.ceremonies.contains(&number))
    }
}
