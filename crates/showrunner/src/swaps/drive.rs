//! Performing a ceremony's steps.

use showrunner_castlist::{Applied, SwapNumber};
use showrunner_swap::{Ceremony, Next, Outcome, RoleChange, Step, StepKey};

use super::record::schedule;
use super::{CeremonyEvent, CeremonyStatus, MARKER, Running, Staged, SwapError};
use crate::engine::{Effect, IfRefused, Kind, Lease, Schedule, Transaction};
use crate::{Audience, Error, GuildId, Id, Message, OutboxId, PortErrorKind, Showrunner};

/// What a driver has to record.
enum Report {
    Outcome(StepKey, Outcome),
    /// The step is a change to the castlists, made in the commit that records it.
    Apply(StepKey),
    /// A host's command came first, and left nothing to do for now.
    Nothing,
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Saves how far a ceremony has come, and frees the guild for another once it is over.
    pub(super) async fn put_progress(
        &mut self,
        guild: &GuildId,
        staged: &Staged<P, T>,
        ceremony: &Ceremony<P, T>,
        mut running: Running<P>,
    ) -> Result<(), Error<P, T>> {
        let now = self.show().now();
        let ends_now = ceremony.progress().is_over() && !running.progress.is_over();
        if ends_now {
            // Here, so that hooks hear of the end even if a host skips the closing message.
            self.raise_step(guild, staged, &running).await?;
        }
        running.progress = ceremony.progress().clone();
        self.put(&Kind::Progress.key(guild, staged.number), &running, schedule(ceremony, now))?;
        if ends_now {
            self.reschedule(&Kind::Ceremony.key(guild, staged.number), Schedule::finished(now))
                .await?;
            self.desk(guild).await?;
            self.put_desk(guild, staged.number, None)?;
            if staged.receipt.is_some() {
                self.close_commitment(guild, staged.number, ceremony.is_cancelled()).await?;
            }
        }
        Ok(())
    }

    async fn apply_swap(
        &mut self,
        guild: &GuildId,
        staged: &Staged<P, T>,
        ceremony: &Ceremony<P, T>,
        running: &mut Running<P>,
    ) -> Result<Outcome, Error<P, T>> {
        let mut castlists = self.castlists(guild).await?;
        match staged.apply(ceremony.secret_plan(), &mut castlists, self.show().now()) {
            Ok(Applied::Now { gone, .. }) => running.gone = gone,
            Ok(applied) => running.season_over = applied == Applied::SeasonOver,
            Err(error) => return Ok(Outcome::Blocked(error.to_string())),
        }
        self.put_castlists(guild, &castlists).await?;
        Ok(Outcome::Done)
    }

    async fn record_step(
        &mut self,
        guild: &GuildId,
        staged: &Staged<P, T>,
        report: &Report,
    ) -> Result<(), Error<P, T>> {
        let (number, now) = (staged.number, self.show().now());
        let running = self.load(&Kind::Progress.key(guild, number)).await?;
        let mut running: Running<P> = running.ok_or(SwapError::UnknownCeremony(number))?;
        let mut ceremony = staged.ceremony(&running)?;
        let result = match report {
            Report::Outcome(key, outcome) => Some((*key, outcome.clone())),
            Report::Apply(key) if matches!(ceremony.next(now), Next::Do(due, _) if due == *key) => {
                Some((*key, self.apply_swap(guild, staged, &ceremony, &mut running).await?))
            }
            Report::Apply(_) | Report::Nothing => None,
        };
        // A stale record is refused: the host cancelled or skipped ahead during the step.
        let recorded =
            result.is_some_and(|(key, outcome)| ceremony.record(key, outcome, now).is_ok());
        let is_done = recorded && matches!(report, Report::Outcome(_, Outcome::Done));
        if is_done && !ceremony.progress().is_over() {
            self.raise_step(guild, staged, &running).await?;
        }
        if recorded && let Next::Blocked { key, reason, .. } = ceremony.next(now) {
            let event = CeremonyEvent::Blocked { key, reason: reason.to_owned() };
            let audiences =
                [Audience::Channel(staged.channel.clone()), Audience::Player(staged.host.clone())];
            let notices = audiences.map(|audience| {
                let message = Message::Ceremony { number, event: event.clone() };
                (Effect::Announce(audience, message), IfRefused::Skip)
            });
            self.send(guild, &OutboxId::swap_notices(), notices.into()).await?;
        }
        self.put_progress(guild, staged, &ceremony, running).await
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Drives one ceremony, pauses and all, until it ends, is paused or is blocked.
    ///
    /// A bot that has spawned the [`scheduler`](Self::scheduler) need not call this, but may: a
    /// lease keeps two drivers from both posting, and the one without it waits.
    ///
    /// ```
    #[doc = scene!(request)]
    /// let number = show.start_swap(&guild, &request).await?;
    /// let status = show.drive_ceremony(&guild, number).await?;
    /// assert_eq!((status.state, status.revealed.len()), (CeremonyState::Finished, 4));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or there is no such ceremony. Other failures are retried.
    pub async fn drive_ceremony(
        &self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<CeremonyStatus<P, T>, Error<P, T>> {
        // An unknown ceremony has no record to run, and is reported by the last line.
        self.run_record(&Kind::Progress.key(guild, number)).await?;
        self.ceremony(guild, number).await
    }

    pub(crate) async fn perform(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let guild = lease.key().guild();
        let staged = self.read(&Kind::Ceremony.key(guild, lease.key().id())).await?;
        let number = || lease.key().id().parse().unwrap_or(SwapNumber::new(0));
        let staged: &Staged<P, T> = &staged.ok_or_else(|| SwapError::UnknownCeremony(number()))?;
        while lease.is_held() {
            let running = lease.state()?;
            let ceremony = staged.ceremony(&running)?;
            let report = &match ceremony.next(self.now()) {
                Next::Do(key, Step::Apply(_)) => Report::Apply(key),
                Next::Do(key, Step::ChangeRole(change)) => {
                    let effect = match change {
                        RoleChange::Grant(player, role) => {
                            Effect::Grant(player.clone(), role.clone())
                        }
                        RoleChange::Revoke(player, role) => {
                            Effect::Revoke(player.clone(), role.clone())
                        }
                    };
                    let result = self.make(lease, &key.to_string(), effect).await?;
                    Report::Outcome(key, outcome(guild, result)?)
                }
                Next::Do(key, Step::Announce(announcement)) => {
                    let outcome = match staged.event(&announcement, &ceremony, &running) {
                        Some(event) => self.announce_step(lease, staged, key, event).await?,
                        None => Outcome::Done,
                    };
                    Report::Outcome(key, outcome)
                }
                _ => Report::Nothing,
            };
            let recorded = lease.transact(|mut tx| async move {
                tx.record_step(guild, staged, report).await?;
                tx.commit().await
            });
            recorded.await?;
        }
        Ok(())
    }

    async fn announce_step(
        &self,
        lease: &Lease<'_, P, T>,
        staged: &Staged<P, T>,
        key: StepKey,
        event: CeremonyEvent<P, T>,
    ) -> Result<Outcome, Error<P, T>> {
        let (guild, number) = (lease.key().guild(), staged.number);
        let line = log_line(&event);
        let step = format!("{}.{key}", staged.started.get());
        let audience = Audience::Channel(staged.channel.clone());
        let result = lease.announce(&step, audience, Message::Ceremony { number, event }).await?;
        // Only afterwards: a log must not know a result before the players do.
        if result.is_ok() {
            tracing::info!(%guild, %number, "{MARKER} {line}");
        }
        outcome(guild, result)
    }
}

/// What to record. A failure that may pass is returned instead, and the step is tried again.
fn outcome<P: Id, T: Id>(
    guild: &GuildId,
    result: Result<(), crate::PortError>,
) -> Result<Outcome, Error<P, T>> {
    let Err(error) = result else { return Ok(Outcome::Done) };
    let outcome = match error.kind() {
        PortErrorKind::Retry | PortErrorKind::Conflict => return Err(error.into()),
        PortErrorKind::MemberLeft => Outcome::MemberLeft,
        PortErrorKind::Refused => Outcome::Blocked(error.to_string()),
    };
    tracing::warn!(%guild, %error, "{MARKER} A step was refused");
    Ok(outcome)
}

/// Names are quoted, so that none can forge a line of the log.
fn log_line<P, T>(event: &CeremonyEvent<P, T>) -> String {
    match event {
        CeremonyEvent::Opening { reveal_count, .. } => {
            format!("Starting the reveal of {reveal_count} players")
        }
        CeremonyEvent::Reveal { player, tribe, position, of } => {
            format!("{position}/{of}: {:?} → {:?}", player.name, tribe.name)
        }
        CeremonyEvent::Leftovers { players, .. } => format!("{} left over", players.len()),
        CeremonyEvent::Summary(summary) => format!(
            "✅ Swap complete: {} players on {} tribes, {} role changes skipped",
            summary.tribes.iter().map(|(_, members)| members.len()).sum::<usize>(),
            summary.tribes.len(),
            summary.skipped.len(),
        ),
        CeremonyEvent::Cancelled { .. } => "Cancelled, and the roles are given back".to_owned(),
        CeremonyEvent::Blocked { key, .. } => format!("Blocked at step {key}"),
    }
}
