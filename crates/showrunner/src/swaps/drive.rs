//! Performing a ceremony's steps.

use std::sync::Arc;
use std::time::SystemTime;

use showrunner_castlist::{Applied, Castlists, Status, SwapNumber};
use showrunner_swap::{Ceremony, CeremonyError, Cue, Next, Outcome, RoleChange, Step, StepKey};

use super::plan_cache::SMALL_CAST;
use super::record::schedule;
use super::{
    Activity, CeremonyEvent, CeremonyStatus, MARKER, Running, Staged, SwapError, SwapLock,
};
use crate::engine::{Effect, IfRefused, Kind, Lease, Schedule, Transaction};
use crate::{
    Audience, Error, GuildId, Id, Key, Message, OutboxId, PortErrorKind, Showrunner, Version,
};

/// Why a summary lists a role as not granted.
const LEFT_THE_GAME: &str = "they had left the game";

/// What a driver has to record.
enum Report {
    Outcome(StepKey, Outcome),
    /// The step is a change to the castlists, made in the commit that records it.
    Apply(StepKey),
    /// The step is a grant to a player who has left the game, and was not made.
    Withheld(StepKey),
    /// The step is the reveal of such a player, and was not made.
    PassedOver(StepKey),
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
        running.plan_stamp = (staged.portraits.len() > SMALL_CAST
            && !ceremony.progress().is_over())
        .then(|| running.plan_stamp.unwrap_or_else(Version::unique));
        let key = Kind::Progress.key(guild, staged.number);
        self.put(&key, &running, schedule(ceremony, now))?;
        let blocked = match ceremony.next(now) {
            Next::Blocked { reason, .. } => Some(reason),
            _ => None,
        };
        self.note_block(&key, blocked);
        if ends_now {
            self.show().plans().remove(&key);
            self.reschedule(&Kind::Ceremony.key(guild, staged.number), Schedule::finished(now))
                .await?;
            self.swap_lock(guild).await?;
            self.put_swap_lock(guild, staged.number, None)?;
            if staged.receipt.is_some() {
                self.close_commitment(guild, staged.number, ceremony.is_cancelled()).await?;
            }
        }
        Ok(())
    }

    /// Tells a ceremony or a draft who has left the game, in the commit that saves the castlists.
    /// A driver would otherwise have to read them before every grant.
    pub(crate) async fn brief_ceremony(
        &mut self,
        guild: &GuildId,
        castlists: &Castlists<P, T>,
    ) -> Result<(), Error<P, T>> {
        let number = match self.load_if_intact(&Kind::SwapLock.key(guild, "")).await? {
            Some(SwapLock { latest, activity: Some(Activity::Ceremony) }) => latest,
            Some(SwapLock { latest, activity: Some(Activity::Draft) }) => {
                return self.brief_draft(guild, latest, castlists).await;
            }
            _ => return Ok(()),
        };
        let key = Kind::Progress.key(guild, number);
        let running = self.load_if_intact::<Running<P>>(&key).await?;
        let staged =
            self.load_if_intact::<Staged<P, T>>(&Kind::Ceremony.key(guild, number)).await?;
        let (Some(mut running), Some(staged)) = (running, staged) else { return Ok(()) };
        let Ok(ceremony) = staged.ceremony(&running) else { return Ok(()) };

        let mut has_changed = running.plan_stamp.is_some();
        if !ceremony.is_applied() && *castlists.season().id() == staged.season {
            let is_out =
                |player: &&P| !castlists.lineup().status(player).is_some_and(Status::is_in_game);
            let players = staged.portraits.iter().map(|portrait| &portrait.id);
            let gone: Vec<P> = players.filter(is_out).cloned().collect();
            has_changed |= gone != running.gone;
            running.gone = gone;
        }
        if has_changed {
            // Whoever changes a profile may have changed the plan's portraits too.
            running.plan_stamp = running.plan_stamp.map(|_| Version::unique());
            self.put(&key, &running, schedule(&ceremony, self.show().now()))?;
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
            Ok(applied) => {
                running.gone.clear();
                running.season_over = applied == Applied::SeasonOver;
            }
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
            Report::Withheld(key) => {
                // Stale if the host has cancelled since, which leaves nothing to withhold.
                give_up(&mut ceremony, *key, LEFT_THE_GAME, now).ok();
                None
            }
            Report::PassedOver(key) => {
                let reveal = ceremony.revealed().len();
                if ceremony.record(*key, Outcome::Done, now).is_ok() {
                    running.passed_over.push(reveal);
                }
                None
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

    async fn plan_of(
        &self,
        progress: &Key,
        stamp: Option<Version>,
    ) -> Result<Arc<Staged<P, T>>, Error<P, T>> {
        let now = self.now_millis();
        if let Some(cached) = stamp.and_then(|stamp| self.plans().get(progress, stamp, now)) {
            return Ok(cached);
        }
        let staged = self.read(&Kind::Ceremony.key(progress.guild(), progress.id())).await?;
        let number = || progress.id().parse().unwrap_or(SwapNumber::new(0));
        let staged = Arc::new(staged.ok_or_else(|| SwapError::UnknownCeremony(number()))?);
        if let Some(stamp) = stamp {
            self.plans().keep(progress, stamp, Arc::clone(&staged), now);
        }
        Ok(staged)
    }

    pub(crate) async fn perform(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let guild = lease.key().guild();
        let mut stamp = lease.state::<Running<P>>()?.plan_stamp;
        let mut plan = self.plan_of(lease.key(), stamp).await?;
        while lease.is_held() {
            let running: Running<P> = lease.state()?;
            if running.plan_stamp != stamp {
                stamp = running.plan_stamp;
                plan = self.plan_of(lease.key(), stamp).await?;
            }
            let staged = &*plan;
            let ceremony = staged.ceremony(&running)?;
            let report = &match ceremony.next(self.now()) {
                Next::Do(key, Step::Apply(_)) => Report::Apply(key),
                Next::Do(key, Step::ChangeRole(RoleChange::Grant(player, _)))
                    if running.gone.contains(player) && !ceremony.is_cancelled() =>
                {
                    Report::Withheld(key)
                }
                Next::Do(key, Step::ChangeRole(change)) => {
                    let effect = match change {
                        RoleChange::Grant(player, role) => {
                            Effect::Grant(player.clone(), role.clone())
                        }
                        RoleChange::Revoke(player, role) => {
                            Effect::Revoke(player.clone(), role.clone())
                        }
                    };
                    let result = lease.make(&key.to_string(), effect).await?;
                    Report::Outcome(key, outcome(guild, result)?)
                }
                Next::Do(key, Step::Announce(Cue::Reveal { player, .. }))
                    if running.gone.contains(player) =>
                {
                    Report::PassedOver(key)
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

/// Goes on without the step that is due. The summary gives `reason` for a role change.
pub(super) fn give_up<P, T>(
    ceremony: &mut Ceremony<P, T>,
    step: StepKey,
    reason: &str,
    now: SystemTime,
) -> Result<(), CeremonyError> {
    ceremony.record(step, Outcome::Blocked(reason.to_owned()), now)?;
    // A cancellation passes by itself over the undoing of a change that had failed.
    let is_blocked = matches!(ceremony.next(now), Next::Blocked { .. });
    if is_blocked { ceremony.skip(step, now) } else { Ok(()) }
}

/// What to record. A failure that may pass is returned instead, and the step is tried again.
fn outcome<P: Id, T: Id>(
    guild: &GuildId,
    result: Result<(), crate::PortError>,
) -> Result<Outcome, Error<P, T>> {
    let Err(error) = result else { return Ok(Outcome::Done) };
    let outcome = match error.kind() {
        _ if error.may_pass() => return Err(error.into()),
        PortErrorKind::MemberLeft => Outcome::MemberLeft,
        _ => Outcome::Blocked(error.to_string()),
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
