//! The Merlin quiz's time limit.
//!
//! The record is due when its quiz must close. The scheduler may come late, so every use case also
//! treats an overdue quiz as closed. They all see the same ending, since no guess is taken any more.

use std::time::Duration;

use super::stored::{News, Stage, Stored};
use crate::avalon::Phase;
use crate::engine::Lease;
use crate::{ChannelId, Error, Id, Showrunner, UnixMillis};

/// How long a stored game's Merlin quiz stays open, unless everyone answers sooner.
pub const AVALON_QUIZ_TIME: Duration = Duration::from_mins(1);

impl<P: Id> Stored<P> {
    /// Starts the clock if a quiz has just opened, and stops it if none is open.
    pub(super) fn time_quiz(&mut self, now: UnixMillis) {
        let is_open =
            matches!(&self.stage, Stage::Game(game) if matches!(game.phase(), Phase::Quiz { .. }));
        self.quiz_closes = is_open.then(|| self.quiz_closes.unwrap_or(now.plus(AVALON_QUIZ_TIME)));
    }

    pub(super) fn close_overdue_quiz(&mut self, now: UnixMillis, news: &mut News<P>) {
        if self.quiz_closes.take_if(|closes| *closes <= now).is_some()
            && let Stage::Game(game) = &mut self.stage
            && let Ok(events) = game.close_quiz(game.step())
        {
            news.report(game, events);
        }
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The scheduler's work on a game that is due.
    pub(crate) async fn close_avalon_quiz(
        &self,
        lease: &Lease<'_, P, T>,
    ) -> Result<(), Error<P, T>> {
        let key = lease.key();
        let channel = &ChannelId::new(key.id());
        let closed = lease.transact(|mut tx| async move {
            let Some(mut stored) = tx.load::<Stored<P>>(key).await? else {
                return tx.commit().await;
            };
            let mut news = News::none();
            stored.close_overdue_quiz(self.now_millis(), &mut news);
            tx.commit_avalon(key.guild(), channel, &stored, news).await
        });
        closed.await
    }
}
