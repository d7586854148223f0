//! Listing and retrying a guild's timed work that is not getting done.

use super::envelope::Envelope;
use super::{Kind, Schedule};
use crate::{Error, GuildId, Id, Key, Showrunner, Trouble};

/// Something that the scheduler does for a guild, apart from its [backlogs](Showrunner::backlogs).
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// Revealing this swap.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    Ceremony(crate::castlist::SwapNumber),
    /// Starting the planned swap that is due.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    PlannedSwaps,
    /// Fetching this swap's randomness, and drawing it.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    VerifiableDraw(crate::castlist::SwapNumber),
    /// Ending the timed turn in this channel.
    #[cfg(feature = "rotation")]
    Rotation(crate::ChannelId),
    /// Running the bot's [hooks](crate::Builder::on_event) on the oldest event.
    Hooks,
    /// Drawing the late pick of this swap's draft.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    LatePick(crate::castlist::SwapNumber),
    /// Keeping time for the Avalon table in this channel: its reminders, limits and quiz.
    #[cfg(feature = "avalon")]
    Avalon(crate::ChannelId),
}

/// Work that keeps failing, has no answer, or waits for a host.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StuckWork {
    /// What is not getting done.
    pub work: Work,
    /// Since when, why, and when it is tried again.
    pub trouble: Trouble,
}

impl Work {
    pub(super) const KINDS: &[Kind] = &[
        Kind::Progress,
        Kind::Alarm,
        Kind::Commitment,
        Kind::Draft,
        Kind::Rotation,
        Kind::Avalon,
        Kind::Events,
    ];

    fn at(key: &Key) -> Option<Self> {
        match Kind::of(key)? {
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Progress => key.id().parse().ok().map(Self::Ceremony),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Alarm => Some(Self::PlannedSwaps),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Commitment => key.id().parse().ok().map(Self::VerifiableDraw),
            #[cfg(feature = "rotation")]
            Kind::Rotation => Some(Self::Rotation(crate::ChannelId::new(key.id()))),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Draft => key.id().parse().ok().map(Self::LatePick),
            #[cfg(feature = "avalon")]
            Kind::Avalon => Some(Self::Avalon(crate::ChannelId::new(key.id()))),
            Kind::Events => Some(Self::Hooks),
            _ => None,
        }
    }

    fn record(&self) -> (Kind, String) {
        match *self {
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::Ceremony(number) => (Kind::Progress, number.to_string()),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::PlannedSwaps => (Kind::Alarm, String::new()),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::VerifiableDraw(number) => (Kind::Commitment, number.to_string()),
            #[cfg(feature = "rotation")]
            Self::Rotation(ref channel) => (Kind::Rotation, channel.to_string()),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::LatePick(number) => (Kind::Draft, number.to_string()),
            #[cfg(feature = "avalon")]
            Self::Avalon(ref channel) => (Kind::Avalon, channel.to_string()),
            Self::Hooks => (Kind::Events, String::new()),
        }
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// A guild's ceremonies, planned swaps, verifiable draws, timed turns and hooks that are in
    /// trouble. Its undelivered messages are in [`backlogs`](Self::backlogs).
    ///
    /// ```
    #[doc = scene!(blocked_ceremony)]
    /// let stuck = show.stuck_work(&guild).await?.remove(0);
    /// assert_eq!(stuck.work, Work::Ceremony(number));
    /// assert_eq!((stuck.trouble.cause, stuck.trouble.next_try), (TroubleCause::Refused, None));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails.
    pub async fn stuck_work(&self, guild: &GuildId) -> Result<Vec<StuckWork>, Error<P, T>> {
        let mut stuck = Vec::new();
        for &kind in Work::KINDS {
            for record in self.records(guild, Some(kind)).await? {
                let (Some(work), Ok(envelope)) = (Work::at(record.key()), Envelope::open(&record))
                else {
                    continue;
                };
                let trouble = self.trouble_of(record.key(), &envelope).await?;
                stuck.extend(trouble.map(|trouble| StuckWork { work, trouble }));
            }
        }
        Ok(stuck)
    }

    /// What holds up the work of a record that is no outbox, if anything does.
    pub(super) async fn trouble_of(
        &self,
        key: &Key,
        envelope: &Envelope,
    ) -> Result<Option<Trouble>, Error<P, T>> {
        Ok(match (Work::at(key), envelope.schedule) {
            // Only its state can tell a block from a pause.
            #[cfg(all(feature = "castlist", feature = "swap"))]
            (Some(Work::Ceremony(number)), Schedule::Idle) => {
                match self.ceremony(key.guild(), number).await {
                    Err(error @ Error::Port(_)) => return Err(error),
                    status => status.ok().and_then(|status| status.trouble),
                }
            }
            (_, Schedule::Finished(_)) => None,
            _ => envelope.trouble(self.now_millis()),
        })
    }

    /// Tries [stuck work](Self::stuck_work) again at once, however long it was to wait. A call
    /// that hangs is given up.
    ///
    /// ```
    #[doc = scene!(blocked_ceremony)]
    /// show.retry_work(&guild, &Work::Ceremony(number)).await?; // Once the cause is fixed.
    /// assert_eq!(show.drive_ceremony(&guild, number).await?.state, CeremonyState::Finished);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::StaleBacklog`] if it is not stuck, or a failure of the store.
    pub async fn retry_work(&self, guild: &GuildId, work: &Work) -> Result<(), Error<P, T>> {
        #[cfg(all(feature = "castlist", feature = "swap"))]
        if let Work::Ceremony(number) = *work {
            let step = self.ceremony(guild, number).await?.stuck_step;
            let step = step.ok_or(Error::StaleBacklog)?;
            return self.retry_ceremony_step(guild, number, step).await.map(drop);
        }
        let (kind, id) = work.record();
        let key = &kind.key(guild, id);
        self.transact(|mut tx| async move {
            tx.load::<serde::de::IgnoredAny>(key).await?;
            tx.trouble(key).ok_or(Error::StaleBacklog)?;
            tx.retry_now(key);
            tx.commit().await
        })
        .await
    }
}
