//! One swap at a time in each guild.
//!
//! The lock is a record. Whatever starts a swap, or must not run beside one, writes it in its own
//! commit, so that of two such commits only one can succeed.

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
pub(crate) struct SwapLock {
    /// The number of the latest swap or marooning, or 0.
    pub(crate) latest: SwapNumber,
    /// What that swap is at, unless it has ended.
    pub(crate) activity: Option<Activity>,
}

impl State for SwapLock {
    fn format(&self) -> u32 {
        1
    }
}

impl SwapLock {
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
    pub(crate) async fn swap_lock(&mut self, guild: &GuildId) -> Result<SwapLock, Error<P, T>> {
        let unused = SwapLock { latest: SwapNumber::new(0), activity: None };
        Ok(self.load(&Kind::SwapLock.key(guild, "")).await?.unwrap_or(unused))
    }

    /// The number that the next swap or marooning gets.
    pub(super) async fn next_number(
        &mut self,
        guild: &GuildId,
        castlists: &Castlists<P, T>,
        is_marooning: bool,
    ) -> Result<SwapNumber, Error<P, T>> {
        let lock = self.swap_lock(guild).await?;
        let mut number = lock.next_number(castlists, is_marooning);
        // The swap lock remembers one series of numbers, and the history may have been lost to damage.
        while lock.latest.is_marooning() != is_marooning
            && number.get() < u64::MAX
            && (self.has(&Kind::Ceremony.key(guild, number)).await?
                || self.has(&Kind::Commitment.key(guild, number)).await?)
        {
            number = successor(number);
        }
        Ok(number)
    }

    /// Says what swap `number` is at, or that it has ended. Load the [`swap_lock`](Self::swap_lock) first.
    pub(crate) fn put_swap_lock(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
        activity: Option<Activity>,
    ) -> Result<(), Error<P, T>> {
        let lock = SwapLock { latest: number, activity };
        Ok(self.put(&Kind::SwapLock.key(guild, ""), &lock, Schedule::Idle)?)
    }

    /// Fails during a swap, and makes the commit fail if one starts meanwhile.
    pub(crate) async fn ensure_swap_lock_free(
        &mut self,
        guild: &GuildId,
    ) -> Result<(), Error<P, T>> {
        let lock = self.swap_lock(guild).await?;
        if let Some(activity) = lock.activity {
            return Err(SwapError::Busy { number: lock.latest, activity }.into());
        }
        self.put_swap_lock(guild, lock.latest, None)
    }

    /// As [`ensure_swap_lock_free`](Self::ensure_swap_lock_free), and fails too while tribe roles wait to be
    /// changed, because the roster is then behind the castlist.
    pub(crate) async fn ensure_no_swap(&mut self, guild: &GuildId) -> Result<(), Error<P, T>> {
        self.ensure_swap_lock_free(guild).await?;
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
        let lock: Option<SwapLock> = self.read(&Kind::SwapLock.key(guild, "")).await?;
        Ok(lock
            .and_then(|lock| Some(CurrentSwap { number: lock.latest, activity: lock.activity? })))
    }
}
