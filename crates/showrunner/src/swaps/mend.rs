//! Keeping a swap's records consistent with one another when some of them are damaged.

use std::collections::BTreeSet;

use serde::de::IgnoredAny;
use showrunner_castlist::{Castlists, Event, Season, SwapNumber};

use super::{Activity, Committed, Running, Staged};
use crate::engine::{Kind, Transaction};
use crate::{Error, GuildId, Id, Key, RecordError};

/// The swap that a record belongs to.
fn swap_of(key: &Key) -> Option<SwapNumber> {
    let kinds = [Kind::Ceremony, Kind::Progress, Kind::Draft, Kind::Commitment];
    Kind::of(key).filter(|kind| kinds.contains(kind)).and_then(|_| key.id().parse().ok())
}

/// `None` for a record that cannot be read.
fn if_readable<S, P: Id, T: Id>(result: Result<S, Error<P, T>>) -> Result<Option<S>, Error<P, T>> {
    match result {
        Err(Error::Record(RecordError::Unreadable { .. })) => Ok(None),
        result => result.map(Some),
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(super) async fn has(&mut self, key: &Key) -> Result<bool, Error<P, T>> {
        Ok(self.load::<IgnoredAny>(key).await?.is_some())
    }

    /// What swap `number` is at, going by its own records and not by the swap lock.
    async fn activity_of(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<Option<Activity>, Error<P, T>> {
        let (plan, progress) =
            (Kind::Ceremony.key(guild, number), Kind::Progress.key(guild, number));
        if self.has(&progress).await? {
            let ended = self.finished_at(&progress).await?.or(self.finished_at(&plan).await?);
            return Ok(ended.is_none().then_some(Activity::Ceremony));
        }
        if self.has(&Kind::Draft.key(guild, number)).await? {
            return Ok(Some(Activity::Draft));
        }
        let committed = self.load::<Committed<P, T>>(&Kind::Commitment.key(guild, number)).await;
        // A damaged one may be open, so it holds the guild until a host sets it aside.
        let is_open = if_readable(committed)?.is_none_or(|it| it.is_some_and(|it| it.is_open()));
        Ok(is_open.then_some(Activity::Commitment))
    }

    /// Why a record that can be read contradicts the guild's other records, if it does.
    pub(crate) async fn contradiction(&mut self, key: &Key) -> Result<Option<String>, Error<P, T>> {
        let guild = key.guild();
        Ok(match Kind::of(key) {
            Some(Kind::SwapLock) => {
                let lock = self.swap_lock(guild).await?;
                let is_stuck = lock.activity.is_some()
                    && self.activity_of(guild, lock.latest).await?.is_none();
                is_stuck.then(|| "it names a swap that is not under way".to_owned())
            }
            Some(Kind::Progress) if self.finished_at(key).await?.is_none() => {
                let running: Option<Running<P>> = self.load(key).await?;
                let staged: Option<Staged<P, T>> =
                    self.load(&Kind::Ceremony.key(guild, key.id())).await?;
                let fits = staged.zip(running).is_some_and(|(it, at)| it.ceremony(&at).is_ok());
                (!fits).then(|| "it fits no stored ceremony".to_owned())
            }
            _ => None,
        })
    }

    /// Puts a guild's swaps in order after the records at `removed` were deleted. `keys` are all
    /// that it had before.
    pub(crate) async fn mend_swaps(
        &mut self,
        guild: &GuildId,
        keys: &[Key],
        removed: &BTreeSet<Key>,
    ) -> Result<(), Error<P, T>> {
        let lost = |kind| removed.iter().filter(move |key| Kind::of(key) == Some(kind));
        let castlists = if_readable(self.castlists(guild).await)?;
        let ceremonies: Vec<SwapNumber> = lost(Kind::Progress).filter_map(swap_of).collect();
        for number in ceremonies {
            // Its receipt may be published only if every seat has been revealed.
            let is_applied =
                (castlists.iter().flat_map(Castlists::seasons)).flat_map(Season::history).any(
                    |it| matches!(&it.event, Event::Swapped { swap, .. } if swap.number == number),
                );
            if_readable(self.close_commitment(guild, number, !is_applied).await)?;
        }
        if lost(Kind::SwapLock).next().is_some() || removed.iter().any(|key| swap_of(key).is_some())
        {
            let noted = if_readable(self.swap_lock(guild).await)?.map(|lock| lock.latest);
            let numbers = keys.iter().filter_map(swap_of).chain(noted);
            let (maroonings, swaps): (BTreeSet<_>, BTreeSet<_>) =
                numbers.partition(|number| number.is_marooning());
            let mut latest = swaps.last().copied().unwrap_or(SwapNumber::new(0));
            let mut activity = self.activity_of(guild, latest).await?;
            if let Some(&marooning) = maroonings.last().filter(|_| activity.is_none()) {
                (latest, activity) = (marooning, self.activity_of(guild, marooning).await?);
            }
            self.put_swap_lock(guild, latest, activity)?;
        }
        if let Some(castlists) = castlists
            && lost(Kind::Alarm).chain(lost(Kind::Castlists)).next().is_some()
        {
            if_readable(self.set_alarm(guild, &castlists).await)?;
        }
        Ok(())
    }
}
