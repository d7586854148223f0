//! Watching a ceremony, and what a host can do to it.

use std::time::SystemTime;

use showrunner_castlist::SwapNumber;
use showrunner_swap::{Ceremony, CeremonyError, Next, StepKey};

use super::drive::give_up;
use super::{CeremonyEvent, MARKER, Running, Staged, SwapError};
use crate::engine::{Kind, Transaction};
use crate::{ChannelId, Error, GuildId, Id, Key, Message, OutboxId, Showrunner, Trouble};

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
    /// How many reveals there are in all, without those of players who have left the game.
    pub reveal_count: usize,
    /// Whether the swap is in the castlists, so that it can be undone but no longer cancelled.
    pub is_applied: bool,
    /// Whether a host has cancelled. It goes on running until the roles are given back.
    pub is_cancelled: bool,
    /// Since when and why its next step is refused, failing or unanswered, if it is.
    pub trouble: Option<Trouble>,
    /// The step that is in trouble, which a retry or a skip has to name.
    pub stuck_step: Option<StepKey>,
}

/// What a ceremony is doing.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CeremonyState {
    /// Its next step is due at this time, or is then tried again.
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

/// What a host can tell a ceremony.
enum Command<'a, P> {
    Pause,
    Resume,
    SkipToEnd,
    Retry(StepKey),
    Skip(StepKey),
    Cancel(&'a P),
}

impl<P> Command<'_, P> {
    /// `failing` is the step that is in trouble though it is not blocked, if there is one.
    fn apply<T>(
        &self,
        ceremony: &mut Ceremony<P, T>,
        failing: Option<(StepKey, Trouble)>,
        now: SystemTime,
    ) -> Result<(), CeremonyError> {
        match (self, failing) {
            (Self::Retry(step) | Self::Skip(step), Some((failing, _))) if *step != failing => {
                Err(CeremonyError::Stale(*step))
            }
            (Self::Retry(_), Some(_)) => Ok(()),
            (Self::Skip(step), Some((_, trouble))) => {
                give_up(ceremony, *step, &trouble.reason, now)
            }
            (Self::Retry(step), None) => ceremony.retry(*step),
            (Self::Skip(step), None) => ceremony.skip(*step, now),
            (Self::Pause, _) => ceremony.pause(),
            (Self::Resume, _) => ceremony.resume(),
            (Self::SkipToEnd, _) => ceremony.skip_to_end(),
            (Self::Cancel(_), _) => ceremony.cancel(),
        }
    }

    fn log_line(&self) -> &'static str {
        match self {
            Self::Pause => "Paused",
            Self::Resume => "Resumed",
            Self::SkipToEnd => "Skipped to the end",
            Self::Retry(_) => "Retrying a step",
            Self::Skip(_) => "Skipped a step",
            Self::Cancel(_) => "Cancelling",
        }
    }
}

fn is_blocked<P, T>(ceremony: &Ceremony<P, T>, now: SystemTime) -> bool {
    matches!(ceremony.next(now), Next::Blocked { .. })
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// The step of the ceremony at `progress` that is in trouble, if one is.
    fn stuck_step(&self, progress: &Key, ceremony: &Ceremony<P, T>) -> Option<(StepKey, Trouble)> {
        let noted = self.trouble(progress);
        match ceremony.next(self.show().now()) {
            Next::Do(key, _) => Some((key, noted.filter(|noted| noted.next_try.is_some())?)),
            Next::Blocked { key, reason, .. } => {
                Some((key, Trouble::of_block(reason, noted.as_ref())))
            }
            _ => None,
        }
    }
}

impl<P: Id, T: Id> Staged<P, T> {
    fn status(
        &self,
        ceremony: &Ceremony<P, T>,
        running: &Running<P>,
        stuck: Option<(StepKey, Trouble)>,
        now: SystemTime,
    ) -> CeremonyStatus<P, T> {
        let (stuck_step, trouble) = stuck.unzip();
        let next_try = trouble.as_ref().and_then(|trouble| trouble.next_try);
        let state = match ceremony.next(now) {
            Next::Do(..) => CeremonyState::Running(next_try.unwrap_or(now)),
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
            revealed: running
                .revealed(ceremony)
                .map(|(id, tribe)| (id.clone(), tribe.clone()))
                .collect(),
            reveal_count: running.reveal_count(ceremony),
            is_applied: ceremony.is_applied(),
            is_cancelled: ceremony.is_cancelled(),
            trouble,
            stuck_step,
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
        let (staged, key) =
            (&self.staged(guild, number).await?, &Kind::Progress.key(guild, number));
        self.transact(|mut tx| async move {
            let running = tx.load(key).await?.ok_or(SwapError::UnknownCeremony(number))?;
            let ceremony = staged.ceremony(&running)?;
            Ok(staged.status(&ceremony, &running, tx.stuck_step(key, &ceremony), self.now()))
        })
        .await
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
        self.command(guild, number, &Command::Pause).await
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
        self.command(guild, number, &Command::Resume).await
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
        self.command(guild, number, &Command::SkipToEnd).await
    }

    /// Tries the [stuck step](CeremonyStatus::stuck_step) again at once, however long it was to
    /// wait. A call that hangs is given up.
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
    /// If the ceremony is not stuck at `step`, or the store fails.
    pub async fn retry_ceremony_step(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        step: StepKey,
    ) -> Status<P, T> {
        self.command(guild, number, &Command::Retry(step)).await
    }

    /// Goes on at once without the [stuck step](CeremonyStatus::stuck_step). The summary reports a
    /// skipped role change.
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
    /// If the ceremony is not stuck at `step`, or the store fails.
    pub async fn skip_ceremony_step(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        step: StepKey,
    ) -> Status<P, T> {
        self.command(guild, number, &Command::Skip(step)).await
    }

    /// Cancels a swap. The tribes stay as they were, and the remaining steps give each player
    /// back exactly the tribe roles they held. The history says that `by` cancelled it.
    ///
    /// It does not wait for a step that is failing or hangs.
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
        self.command(guild, number, &Command::Cancel(by)).await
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
        command: &Command<'_, P>,
    ) -> Status<P, T> {
        let (staged, key) =
            (&self.staged(guild, number).await?, &Kind::Progress.key(guild, number));
        let status = self.transact(|mut tx| async move {
            let running: Running<P> =
                tx.load(key).await?.ok_or(SwapError::UnknownCeremony(number))?;
            let (mut ceremony, now) = (staged.ceremony(&running)?, self.now());
            let was_blocked = is_blocked(&ceremony, now);
            let failing = tx.stuck_step(key, &ceremony).filter(|_| !was_blocked);
            command.apply(&mut ceremony, failing, now)?;
            if let Command::Cancel(by) = *command {
                let mut castlists = tx.castlists(guild).await?;
                castlists.record_cancelled(staged.cancelled(
                    &ceremony,
                    &running,
                    by.clone(),
                    now,
                ))?;
                tx.put_castlists(guild, &castlists).await?;
            }
            tx.put_progress(guild, staged, &ceremony, running.clone()).await?;
            match command {
                Command::Pause => {}
                Command::Resume | Command::SkipToEnd => tx.hurry(key),
                Command::Retry(_) | Command::Skip(_) | Command::Cancel(_) => tx.retry_now(key),
            }
            if was_blocked && !is_blocked(&ceremony, now) {
                let tells_of_the_block = |message: &Message<P, T>| {
                    matches!(
                        message,
                        Message::Ceremony { event: CeremonyEvent::Blocked { .. }, .. }
                    )
                };
                tx.withdraw(guild, &OutboxId::swap_notices(), tells_of_the_block).await?;
            }
            let stuck = tx.stuck_step(key, &ceremony);
            tx.commit().await?;
            Ok(staged.status(&ceremony, &running, stuck, now))
        });
        let status = status.await?;
        tracing::info!(%guild, %number, "{MARKER} {}", command.log_line());
        Ok(status)
    }
}
