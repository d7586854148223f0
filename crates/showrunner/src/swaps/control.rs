//! Watching a ceremony, and what a host can do to it.

use std::time::SystemTime;

use showrunner_castlist::SwapNumber;
use showrunner_swap::{Ceremony, CeremonyError, Next, StepKey};

use super::{MARKER, Running, Staged, SwapError};
use crate::engine::Kind;
use crate::{ChannelId, Error, GuildId, Id, Showrunner};

/// A ceremony as anyone may see it. It has no field for a seat that is yet to be revealed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CeremonyStatus<P, T> {
    /// The swap's number.
    pub number: SwapNumber,
    /// Who started it.
    pub host: P,
    /// Where it is announced.
    pub channel: ChannelId,
    /// What it is doing.
    pub state: CeremonyState,
    /// The destinations.
    pub tribes: Vec<T>,
    /// The seats that the players have been told, in order.
    pub revealed: Vec<(P, T)>,
    /// How many reveals there are in all.
    pub reveal_count: usize,
    /// Whether the swap is in the castlists, so that it can be undone but no longer cancelled.
    pub is_applied: bool,
    /// Whether a host has cancelled. It goes on running until the roles are given back.
    pub is_cancelled: bool,
}

/// What a ceremony is doing.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CeremonyState {
    /// Its next step is due at this time.
    Running(SystemTime),
    /// It waits for [`Showrunner::resume_ceremony`].
    Paused,
    /// It waits for [`Showrunner::retry_ceremony_step`], [`Showrunner::skip_ceremony_step`] or
    /// [`Showrunner::cancel_ceremony`].
    #[non_exhaustive]
    Blocked {
        /// The step that was refused.
        key: StepKey,
        /// What the port said.
        reason: String,
    },
    /// The swap is applied and its summary is out.
    Finished,
    /// The roles are given back and the cancellation is announced.
    Cancelled,
}

type Status<P, T> = Result<CeremonyStatus<P, T>, Error<P, T>>;

impl<P: Id, T: Id> Staged<P, T> {
    fn status(&self, ceremony: &Ceremony<P, T>, now: SystemTime) -> CeremonyStatus<P, T> {
        let state = match ceremony.next(now) {
            Next::Do(..) => CeremonyState::Running(now),
            Next::Wait(until) => CeremonyState::Running(until),
            Next::Blocked { key, reason, .. } => {
                CeremonyState::Blocked { key, reason: reason.to_owned() }
            }
            Next::Paused => CeremonyState::Paused,
            Next::Finished => CeremonyState::Finished,
            Next::Cancelled => CeremonyState::Cancelled,
        };
        CeremonyStatus {
            number: self.number,
            host: self.host.clone(),
            channel: self.channel.clone(),
            state,
            tribes: ceremony.secret_plan().tribes().to_vec(),
            revealed: ceremony.revealed().map(|(id, tribe)| (id.clone(), tribe.clone())).collect(),
            reveal_count: ceremony.reveal_count(),
            is_applied: ceremony.is_applied(),
            is_cancelled: ceremony.is_cancelled(),
        }
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// How the ceremony of swap `number` stands. [`current_swap`](Self::current_swap) has the
    /// number of the one that is under way.
    ///
    /// ```
    #[doc = scene!(ceremony)]
    /// let status = show.ceremony(&guild, number).await?;
    /// assert!(matches!(status.state, CeremonyState::Running(_)));
    /// assert_eq!((status.revealed.len(), status.reveal_count), (0, 4));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If there is no such ceremony, or the store fails.
    pub async fn ceremony(&self, guild: &GuildId, number: SwapNumber) -> Status<P, T> {
        let staged = self.staged(guild, number).await?;
        let running = self.read(&Kind::Progress.key(guild, number)).await?;
        let ceremony = staged.ceremony(&running.ok_or(SwapError::UnknownCeremony(number))?)?;
        Ok(staged.status(&ceremony, self.now()))
    }

    /// Holds every further step. One that is in flight is finished.
    ///
    /// ```
    #[doc = scene!(ceremony)]
    /// let status = show.pause_ceremony(&guild, number).await?;
    /// assert_eq!(status.state, CeremonyState::Paused);
    /// assert_eq!(show.run_due().await?, None); // Nothing is due, now or later.
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the ceremony is over or unknown, or the store fails.
    pub async fn pause_ceremony(&self, guild: &GuildId, number: SwapNumber) -> Status<P, T> {
        self.command(guild, number, None, "Paused", Ceremony::pause).await
    }

    /// Goes on after a pause.
    ///
    /// ```
    #[doc = scene!(ceremony)]
    /// show.pause_ceremony(&guild, number).await?;
    /// let status = show.resume_ceremony(&guild, number).await?;
    /// assert!(matches!(status.state, CeremonyState::Running(_)));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the ceremony is over or unknown, or the store fails.
    pub async fn resume_ceremony(&self, guild: &GuildId, number: SwapNumber) -> Status<P, T> {
        self.command(guild, number, None, "Resumed", Ceremony::resume).await
    }

    /// Drops the remaining pauses and single reveals. Roles are still granted, and the summary
    /// lists everyone.
    ///
    /// ```
    #[doc = scene!(ceremony)]
    /// show.skip_ceremony_to_end(&guild, number).await?;
    /// show.run_due().await?;
    /// assert_eq!(show.ceremony(&guild, number).await?.state, CeremonyState::Finished);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the ceremony is over, cancelled or unknown, or the store fails.
    pub async fn skip_ceremony_to_end(&self, guild: &GuildId, number: SwapNumber) -> Status<P, T> {
        self.command(guild, number, None, "Skipped to the end", Ceremony::skip_to_end).await
    }

    /// Tries a blocked step again.
    ///
    /// ```
    #[doc = scene!(blocked_ceremony)]
    /// if let CeremonyState::Blocked { key, .. } = show.ceremony(&guild, number).await?.state {
    ///     show.retry_ceremony_step(&guild, number, key).await?; // Once the cause is fixed.
    /// }
    /// assert_eq!(show.drive_ceremony(&guild, number).await?.state, CeremonyState::Finished);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the ceremony is not blocked at `step`, or the store fails.
    pub async fn retry_ceremony_step(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        step: StepKey,
    ) -> Status<P, T> {
        self.command(guild, number, None, "Retrying a step", |ceremony| ceremony.retry(step)).await
    }

    /// Goes on without a blocked step. The summary reports a skipped role change.
    ///
    /// ```
    #[doc = scene!(blocked_ceremony)]
    /// if let CeremonyState::Blocked { key, .. } = show.ceremony(&guild, number).await?.state {
    ///     show.skip_ceremony_step(&guild, number, key).await?;
    /// }
    /// assert_eq!(show.drive_ceremony(&guild, number).await?.state, CeremonyState::Finished);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the ceremony is not blocked at `step`, or the store fails.
    pub async fn skip_ceremony_step(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        step: StepKey,
    ) -> Status<P, T> {
        let skip = |ceremony: &mut Ceremony<P, T>| ceremony.skip(step, self.now());
        self.command(guild, number, None, "Skipped a step", skip).await
    }

    /// Cancels a swap. The tribes stay as they were, and the remaining steps give each player
    /// back exactly the tribe roles they held. The history says that `by` cancelled it.
    ///
    /// ```
    #[doc = scene!(ceremony)]
    /// show.cancel_ceremony(&guild, number, &host).await?;
    /// assert_eq!(show.drive_ceremony(&guild, number).await?.state, CeremonyState::Cancelled);
    /// assert_eq!(show.castlists(&guild).await?.lineup().tribes(), [reef, dune]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the swap is already applied, cancelled or unknown, or the store fails.
    pub async fn cancel_ceremony(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        by: &P,
    ) -> Status<P, T> {
        self.command(guild, number, Some(by), "Cancelling", Ceremony::cancel).await
    }

    async fn staged(
        &self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<Staged<P, T>, Error<P, T>> {
        let staged = self.read(&Kind::Ceremony.key(guild, number)).await?;
        Ok(staged.ok_or(SwapError::UnknownCeremony(number))?)
    }

    async fn command(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        cancelled_by: Option<&P>,
        log_line: &str,
        command: impl Fn(&mut Ceremony<P, T>) -> Result<(), CeremonyError> + Sync,
    ) -> Status<P, T> {
        let (staged, command) = (&self.staged(guild, number).await?, &command);
        let status = self.transact(|mut tx| async move {
            let running = tx.load(&Kind::Progress.key(guild, number)).await?;
            let running: Running<P> = running.ok_or(SwapError::UnknownCeremony(number))?;
            let mut ceremony = staged.ceremony(&running)?;
            command(&mut ceremony)?;
            if let Some(by) = cancelled_by {
                let mut castlists = tx.castlists(guild).await?;
                castlists.record_cancelled(staged.cancelled(&ceremony, by.clone(), self.now()))?;
                tx.put_castlists(guild, &castlists).await?;
            }
            tx.put_progress(guild, staged, &ceremony, running).await?;
            tx.commit().await?;
            Ok(staged.status(&ceremony, self.now()))
        });
        let status = status.await?;
        tracing::info!(%guild, %number, "{MARKER} {log_line}");
        Ok(status)
    }
}
