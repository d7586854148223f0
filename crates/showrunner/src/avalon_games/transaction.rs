//! The transaction that every change to a table goes through.

use super::news::News;
use super::stored::Stored;
use super::watch::Watch;
use super::{AvalonError, AvalonEvent, AvalonId, AvalonTable};
use crate::engine::{Effect, IfRefused, Kind, Schedule, State, Transaction};
use crate::format_version::FormatVersion;
use crate::{Audience, ChannelId, Error, GuildId, Id, Message, OutboxId, Showrunner};

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Sets the record's clocks, and commits it together with its messages.
    pub(super) async fn commit_avalon(
        mut self,
        guild: &GuildId,
        channel: &ChannelId,
        stored: &mut Stored<P>,
        news: News<P>,
    ) -> Result<(), Error<P, T>> {
        let now = self.show().now_millis();
        stored.keep_time(now);
        // Before the tidying, so that the messages can still name whoever has just gone.
        self.send_avalon(guild, channel, stored, news).await?;
        stored.tidy();
        stored.format = FormatVersion::new(stored.format());
        let schedule = match stored.quiz_closes.or(stored.watch.as_ref().and_then(Watch::due)) {
            _ if stored.is_finished() => Schedule::Finished(now),
            Some(due) => Schedule::Due(due),
            None => Schedule::Idle,
        };
        self.put(&Kind::Avalon.key(guild, channel), &*stored, schedule)?;
        self.commit().await
    }

    /// Queues the news of `stored`. A game has one ending, so this is also where that is counted.
    pub(super) async fn send_avalon(
        &mut self,
        guild: &GuildId,
        channel: &ChannelId,
        stored: &Stored<P>,
        news: News<P>,
    ) -> Result<(), Error<P, T>> {
        let mut effects = Vec::new();
        for (player, event) in news.0 {
            if stored.keeps_records
                && let AvalonEvent::Ended(ending) = &event
                && let Some(table) = stored.dealt_table()
            {
                self.count_avalon(guild, ending, table.config.mode()).await?;
            }
            // Whatever a player is told in private is in their seat's view too.
            let (audience, if_refused) = match player {
                Some(player) => (Audience::Player(player), IfRefused::Skip),
                None => (Audience::Channel(channel.clone()), IfRefused::Block),
            };
            let id = AvalonId::new(channel.clone(), stored.number);
            let (names, deadline) = (stored.names.clone(), stored.deadline());
            let message = Message::Avalon { id, event, names, deadline };
            effects.push((Effect::Announce(audience, message), if_refused));
        }
        self.send(guild, &OutboxId::avalon(channel), effects).await
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// A channel's record as it stands now, whether or not the scheduler has closed its quiz yet.
    pub(super) async fn read_avalon(
        &self,
        guild: &GuildId,
        channel: &ChannelId,
    ) -> Result<Option<Stored<P>>, Error<P, T>> {
        let mut found: Option<Stored<P>> = self.read(&Kind::Avalon.key(guild, channel)).await?;
        if let Some(stored) = &mut found {
            stored.close_overdue_quiz(self.now_millis(), &mut News::none());
        }
        Ok(found)
    }

    /// Those at a table who have left the guild.
    pub(super) async fn departed_from_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
    ) -> Result<Vec<P>, Error<P, T>> {
        let stored = Stored::named(self.read_avalon(guild, id.channel()).await?, id)?;
        Ok(self.departed(guild, stored.players()).await)
    }

    /// Applies a person's `change` to the game that `id` names, and again if another writer got in
    /// first. Gives its answer, and the record as it was saved.
    pub(super) async fn change_avalon<R: Send>(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        change: &Change<'_, P, R>,
    ) -> Result<(R, Stored<P>), Error<P, T>> {
        let key = &Kind::Avalon.key(guild, id.channel());
        self.transact(|mut tx| async move {
            let mut stored = Stored::named(tx.load(key).await?, id)?;
            let mut news = News::none();
            stored.close_overdue_quiz(self.now_millis(), &mut news);
            let answer = change(&mut stored, &mut news)?;
            if let Some(watch) = &mut stored.watch {
                watch.note_life(self.now_millis());
            }
            tx.commit_avalon(guild, id.channel(), &mut stored, news).await?;
            Ok((answer, stored))
        })
        .await
    }

    /// The same, for a change whose answer is the table.
    pub(super) async fn change_avalon_table(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        change: impl Fn(&mut Stored<P>, &mut News<P>) -> Result<(), AvalonError<P>> + Send + Sync,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        Ok(self.change_avalon::<()>(guild, id, &change).await?.1.table(id.channel()))
    }
}

/// Not generic over the closure, so that the transaction is compiled once for each kind of answer.
type Change<'a, P, R> =
    dyn Fn(&mut Stored<P>, &mut News<P>) -> Result<R, AvalonError<P>> + Send + Sync + 'a;
