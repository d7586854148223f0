//! One swap at a time in each guild.

use std::fmt;

use serde::{Deserialize, Serialize};
use showrunner_castlist::{Castlists, Event, Season, SwapNumber};

use super::SwapError;
use crate::engine::{Kind, Schedule, State, Transaction};
use crate::{Error, GuildId, Id, OutboxId, Showrunner};

/// What a swap that is under way is at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Activity {
    /// Captains are picking.
    Draft,
    /// A verifiable draw is committed to, and waits for its randomness.
    Commitment,
    /// The plan is being revealed, or its roles given back after a cancellation.
    Ceremony,
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Draft => "being drafted",
            Self::Commitment => "waiting for its randomness",
            Self::Ceremony => "in its ceremony",
        })
    }
}

/// The swap that a guild is busy with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CurrentSwap {
    /// Which swap it is.
    pub number: SwapNumber,
    /// What it is at.
    pub activity: Activity,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Desk {
    /// The number of the latest swap or marooning, or 0.
    pub(crate) latest: SwapNumber,
    /// What that swap is at, unless it has ended.
    pub(crate) activity: Option<Activity>,
}

impl State for Desk {
    fn format(&self) -> u32 {
        1
    }
}

impl Desk {
    /// Also counts past the history, to which a bot may have applied swaps of its own.
    fn next_number<P: Id, T: Id>(
        self,
        castlists: &Castlists<P, T>,
        is_marooning: bool,
    ) -> SwapNumber {
        let history = castlists.seasons().flat_map(Season::history);
        let numbers = history.filter_map(|entry| match &entry.event {
            Event::Swapped { swap, .. } => Some(swap.number),
            Event::Cancelled(cancelled) => Some(cancelled.number),
            _ => None,
        });
        let first = if is_marooning { SwapNumber::FIRST_MAROONING } else { SwapNumber::new(1) };
        let alike = numbers.chain([self.latest]).filter(|it| it.is_marooning() == is_marooning);
        alike.map(successor).fold(first, Ord::max)
    }
}

fn successor(number: SwapNumber) -> SwapNumber {
    SwapNumber::new(number.get().saturating_add(1))
}

impl OutboxId {
    /// What hosts are told about swaps outside a ceremony's own steps.
    pub fn swap_notices() -> Self {
        Self::new("swap-notices")
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(crate) async fn desk(&mut self, guild: &GuildId) -> Result<Desk, Error<P, T>> {
        let unused = Desk { latest: SwapNumber::new(0), activity: None };
        Ok(self.load(&Kind::Desk.key(guild, "")).await?.unwrap_or(unused))
    }

    /// The number that the next swap or marooning gets.
    pub(super) async fn next_number(
        &mut self,
        guild: &GuildId,
        castlists: &Castlists<P, T>,
        is_marooning: bool,
    ) -> Result<SwapNumber, Error<P, T>> {
        let desk = self.desk(guild).await?;
        let mut number = desk.next_number(castlists, is_marooning);
        // The desk remembers one series of numbers, and the history may have been lost to damage.
        while desk.latest.is_marooning() != is_marooning
            && number.get() < u64::MAX
            && (self.has(&Kind::Ceremony.key(guild, number)).await?
                || self.has(&Kind::Commitment.key(guild, number)).await?)
        {
            number = successor(number);
        }
        Ok(number)
    }

    /// Says what swap `number` is at, or that it has ended. Load the [`desk`](Self::desk) first.
    pub(crate) fn put_desk(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
        activity: Option<Activity>,
    ) -> Result<(), Error<P, T>> {
        let desk = Desk { latest: number, activity };
        Ok(self.put(&Kind::Desk.key(guild, ""), &desk, Schedule::Idle)?)
    }

    /// Fails during a swap, and makes the commit fail if one starts meanwhile.
    pub(crate) async fn ensure_desk_free(&mut self, guild: &GuildId) -> Result<(), Error<P, T>> {
        let desk = self.desk(guild).await?;
        if let Some(activity) = desk.activity {
            return Err(SwapError::Busy { number: desk.latest, activity }.into());
        }
        self.put_desk(guild, desk.latest, None)
    }

    /// As [`ensure_desk_free`](Self::ensure_desk_free), and fails too while tribe roles wait to be
    /// changed, because the roster is then behind the castlist.
    pub(crate) async fn ensure_no_swap(&mut self, guild: &GuildId) -> Result<(), Error<P, T>> {
        self.ensure_desk_free(guild).await?;
        match self.backlog(guild, &OutboxId::tribe_roles()).await? {
            Some(backlog) => Err(SwapError::RolesPending(backlog.pending).into()),
            None => Ok(()),
        }
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The swap that a guild is busy with, if any.
    ///
    /// ```
    #[doc = scene!(ceremony)]
    /// let current = show.current_swap(&guild).await?.unwrap();
    /// assert_eq!((current.number, current.activity), (number, Activity::Ceremony));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or the record cannot be read.
    pub async fn current_swap(&self, guild: &GuildId) -> Result<Option<CurrentSwap>, Error<P, T>> {
        let desk: Option<Desk> = self.read(&Kind::Desk.key(guild, "")).await?;
        Ok(desk
            .and_then(|desk| Some(CurrentSwap { number: desk.latest, activity: desk.activity? })))
    }
}
