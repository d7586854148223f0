//! What the history keeps of a ceremony.

mod cancelled;

use std::collections::BTreeSet;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

pub use self::cancelled::CancelledSwap;
use crate::limits::{check_count, check_length, first_repeat};
use crate::{
    ArchiveName, CastlistError, MAX_PLAYERS, MAX_TEXT_CHARS, MAX_TRIBES, SeasonId, SwapNumber,
    millis,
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
    Balanced,
    /// Picked by captains.
    Draft,
    /// Chosen by players who left their tribes.
    Mutiny,
    /// Exchanged between the tribes by name.
    Trade,
    /// Given whole by the host.
    Host,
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
    /// The destinations are the season's first tribes. Nothing is archived, and it counts as no
    /// swap. Number it from [`SwapNumber::FIRST_MAROONING`].
    Maroon,
}

impl SwapEffect {
    /// A swap or a merge, which archives the old tribes under this name.
    pub fn replace(archive_name: ArchiveName) -> Self {
        Self::Replace { archive_name, vanity: false }
    }

    /// Sets whether the old tribes show as history. By default they do not, and a split has none.
    #[must_use]
    pub fn vanity(self, vanity: bool) -> Self {
        match self {
            Self::Replace { archive_name, .. } => Self::Replace { archive_name, vanity },
            Self::Split | Self::Maroon => self,
        }
    }

    /// The lowest format of a record that can hold it.
    #[doc(hidden)]
    pub fn stored_format(&self) -> u32 {
        if *self == Self::Maroon { 2 } else { 1 }
    }
}

/// A swap whose every seat has been revealed, for
/// [`apply_swap`](crate::Castlists::apply_swap).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FinishedSwap<P, T> {
    /// Which swap it is.
    pub number: SwapNumber,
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
    pub fn new(
        number: SwapNumber,
        by: P,
        at: SystemTime,
        method: SwapMethod,
        effect: SwapEffect,
    ) -> Self {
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
        self.destinations.len() == 1 && matches!(self.effect, SwapEffect::Replace { .. })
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
