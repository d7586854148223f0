//! What time does to a table: reminders, steps that run out, idle lobbies and the quiz's end.
//!
//! The record is due at the next of these. The scheduler may come late. A late move still counts,
//! except in the quiz, which every use case treats as closed once it is overdue: that takes no
//! draw, so they all see the same ending.

use rand::rngs::StdRng;

use super::news::News;
use super::stored::{Stage, Stored};
use super::watch::{ExtraTime, Watch};
use super::{
    AVALON_QUIZ_TIME, AvalonClosure, AvalonError, AvalonEvent, AvalonId, AvalonTable, AvalonTimers,
};
use crate::avalon::StepKind;
use crate::engine::{Lease, Schedule};
use crate::{ChannelId, Error, GuildId, Id, OutboxId, Showrunner, UnixMillis};

impl<P: Id> Stored<P> {
    /// Sets the clocks for whatever is now open.
    pub(super) fn keep_time(&mut self, now: UnixMillis) {
        let kind = self.step_kind();
        let quiz_time = self.limit_of(StepKind::Quiz).unwrap_or(AVALON_QUIZ_TIME);
        self.quiz_closes =
            (kind == Some(StepKind::Quiz)).then(|| self.quiz_closes.unwrap_or(now.plus(quiz_time)));
        let Some(watch) = &mut self.watch else { return };
        match (&self.stage, kind) {
            (Stage::Lobby(_), _) => watch.follow_lobby(),
            (Stage::Game(game), Some(kind)) => watch.follow_step(game.step(), kind, now),
            _ => watch.forget_step(),
        }
    }

    pub(super) fn close_overdue_quiz(&mut self, now: UnixMillis, news: &mut News<P>) {
        if self.quiz_closes.take_if(|closes| *closes <= now).is_some()
            && let Stage::Game(game) = &mut self.stage
            && let Ok(events) = game.close_quiz(game.step())
        {
            self.report(events, news);
        }
    }

    /// Gives the reminder or makes the moves that are due. `rng` is called only for moves.
    fn tend(&mut self, now: UnixMillis, rng: impl FnOnce() -> StdRng, news: &mut News<P>) {
        let (kind, view) = (self.step_kind(), self.public_view());
        let Some(watch) = &mut self.watch else { return };
        let is_out_of_time = watch.is_out_of_time(now);
        let (Stage::Game(game), Some(kind), Some(view)) = (&mut self.stage, kind, view) else {
            if is_out_of_time && matches!(self.stage, Stage::Lobby(_)) {
                self.close(AvalonClosure::IdleLobby, news);
            }
            return;
        };
        if !is_out_of_time {
            if watch.take_reminder(now) {
                news.announce(AvalonEvent::Reminder(Box::new(view)));
            }
        } else if watch.extra_time() == ExtraTime::Waiting {
            watch.restart_after_delivery(view.step, kind, now);
            news.announce(AvalonEvent::Resumed { by: None });
        } else if kind == StepKind::Vote && watch.miss_vote() {
            self.close(AvalonClosure::Abandoned, news);
        } else if let Ok(events) = game.time_out(view.step, &mut rng()) {
            // A card that was played for someone is known, so their name would point at the others.
            let players = if kind == StepKind::Quest { &[] } else { view.phase.awaited() };
            news.announce(AvalonEvent::TimedOut { kind, players: players.to_vec() });
            self.report(events, news);
        } else {
            // No step lacks a legal move. If one ever did, staying due would commit for ever.
            watch.pause(now);
        }
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The scheduler's work on a table that is due.
    pub(crate) async fn tend_avalon(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let (key, guild) = (lease.key(), lease.key().guild());
        let channel = &ChannelId::new(key.id());
        let tended = lease.transact(|mut tx| async move {
            let Some(mut stored) = tx.load::<Stored<P>>(key).await? else {
                return tx.commit().await;
            };
            let (now, outbox) = (self.now_millis(), OutboxId::avalon(channel));
            if matches!(stored.stage, Stage::Game(_))
                && let Some(watch) = &mut stored.watch
                && watch.is_out_of_time(now)
                && watch.extra_time() != ExtraTime::Used
                && let Some(backlog) = tx.backlog(guild, &outbox).await?
                && (backlog.trouble.is_some() || watch.extra_time() == ExtraTime::Waiting)
            {
                watch.await_delivery();
                tx.put(key, &stored, Schedule::Idle)?;
                tx.sleep_until_delivered(key, &outbox).await?;
                return tx.commit().await;
            }
            let mut news = News::none();
            stored.close_overdue_quiz(now, &mut news);
            stored.tend(now, || self.rng(), &mut news);
            tx.commit_avalon(guild, channel, &mut stored, news).await
        });
        tended.await
    }

    /// Changes a lobby's timers, and makes it [attended](crate::AvalonRequest::attended) if it was
    /// not. They are fixed at the deal.
    ///
    /// `change` runs again if another process changed the lobby first.
    ///
    /// # Errors
    /// [`AvalonError::TimerOutOfRange`], another [`Error::Avalon`] if the lobby is gone, or a
    /// failure of the store.
    pub async fn set_avalon_timers(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        change: impl Fn(AvalonTimers) -> AvalonTimers + Send + Sync,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon_table(guild, id, |stored, _| {
            stored.lobby()?;
            let timers = change(stored.timers().unwrap_or_default());
            if !timers.are_in_range() {
                return Err(AvalonError::TimerOutOfRange);
            }
            stored.watch = Some(Watch::new(timers, self.now_millis()));
            Ok(())
        })
        .await
    }

    /// Stops a game's timers and reminders until it is [resumed](Self::resume_avalon). Moves still
    /// count meanwhile, and a quiz still closes. Pausing a paused game does nothing.
    ///
    /// # Errors
    /// [`AvalonError::NoTimers`], another [`Error::Avalon`] if the game is not in play, or a
    /// failure of the store.
    pub async fn pause_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        by: &P,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon_table(guild, id, |stored, news| {
            stored.undecided_game()?;
            let watch = stored.watch.as_mut().ok_or(AvalonError::NoTimers)?;
            if !watch.is_paused() {
                watch.pause(self.now_millis());
                news.announce(AvalonEvent::Paused { by: by.clone() });
            }
            Ok(())
        })
        .await
    }

    /// Starts a paused game's timers again, with the time that they had left.
    ///
    /// # Errors
    /// As for [`pause_avalon`](Self::pause_avalon).
    pub async fn resume_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        by: &P,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon_table(guild, id, |stored, news| {
            stored.undecided_game()?;
            let watch = stored.watch.as_mut().ok_or(AvalonError::NoTimers)?;
            if watch.is_paused() {
                watch.resume(self.now_millis());
                news.announce(AvalonEvent::Resumed { by: Some(by.clone()) });
            }
            Ok(())
        })
        .await
    }
}
