//! Opening a lobby: a fresh one, or a rematch.

use rand::Rng;

use super::news::News;
use super::stored::{Lobby, Stored};
use super::watch::Watch;
use super::{AvalonClosure, AvalonError, AvalonEvent, AvalonId, AvalonRequest, AvalonTable};
use crate::avalon::MoveError;
use crate::engine::Kind;
use crate::{ChannelId, Error, GuildId, Id, OutboxId, Showrunner};

/// Makes a lobby with the given number, from the channel's finished game if it has one.
type Opener<'a, P> =
    dyn Fn(u32, Option<&Stored<P>>) -> Result<Stored<P>, AvalonError<P>> + Send + Sync + 'a;

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Opens an Avalon lobby in a channel, with the host as its first player. It takes the place of
    /// the channel's finished game, or of an [attended](AvalonRequest::attended) one in which
    /// nobody has acted for a week and no timer runs.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// use showrunner::avalon::{MerlinMode, RoleConfig};
    ///
    /// let config = RoleConfig::new().merlin_mode(MerlinMode::SplitIntel);
    /// let table = show.open_avalon(&guild, &AvalonRequest::new(ana, channel, config)).await?;
    /// assert!(matches!(table.state, AvalonState::Lobby { players, .. } if players == [ana]));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`AvalonError::ChannelBusy`], [`AvalonError::TimerOutOfRange`], the announcer's reason for
    /// refusing the channel, or a failure of the store.
    pub async fn open_avalon(
        &self,
        guild: &GuildId,
        request: &AvalonRequest<P>,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        let AvalonRequest { host, channel, config, timers, keeps_records, host_name } = request;
        if timers.is_some_and(|timers| !timers.are_in_range()) {
            return Err(AvalonError::TimerOutOfRange.into());
        }
        self.open_avalon_lobby(guild, channel, &|number, _| {
            let lobby = Lobby { players: vec![host.clone()], config: *config };
            let mut stored = Stored::open(number, host.clone(), lobby);
            stored.watch = timers.map(|timers| Watch::new(timers, self.now_millis()));
            stored.keeps_records = *keeps_records;
            stored.set_name(host, host_name);
            Ok(stored)
        })
        .await
    }

    /// Opens a lobby with the players, options and timers of the finished game `id`. `host`, who
    /// has to be one of those players, hosts it.
    ///
    /// A game that was cancelled can have one only if it was [attended](AvalonRequest::attended).
    ///
    /// # Errors
    /// [`Error::Avalon`] if the channel is busy, the game is gone or `host` was not in it, the
    /// announcer's reason for refusing the channel, or a failure of the store.
    pub async fn rematch_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        host: &P,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.open_avalon_lobby(guild, id.channel(), &|number, earlier| {
            let earlier = earlier.filter(|earlier| earlier.number == id.number());
            let earlier = earlier.ok_or(AvalonError::UnknownGame)?;
            let mut lobby = earlier.dealt_table().ok_or(AvalonError::UnknownGame)?;
            let seat = lobby.players.iter().position(|player| player == host);
            lobby.players.rotate_left(seat.ok_or(MoveError::NotSeated)?);
            let mut stored = Stored::open(number, host.clone(), lobby);
            stored.watch = earlier.timers().map(|timers| Watch::new(timers, self.now_millis()));
            stored.keeps_records = earlier.keeps_records;
            stored.names.clone_from(&earlier.names);
            Ok(stored)
        })
        .await
    }

    async fn open_avalon_lobby(
        &self,
        guild: &GuildId,
        channel: &ChannelId,
        open: &Opener<'_, P>,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.announcer().check_channel(guild, channel).await?;
        // A count would start again after pruning, and bring old buttons back to life.
        let (key, number) = (&Kind::Avalon.key(guild, channel), self.rng().next_u32());
        self.transact(|mut tx| async move {
            let mut earlier: Option<Stored<P>> = tx.load(key).await?;
            let (now, mut ending) = (self.now_millis(), News::none());
            if let Some(earlier) = &mut earlier {
                earlier.close_overdue_quiz(now, &mut ending);
                if !earlier.is_finished() {
                    if !earlier.watch.as_ref().is_some_and(|watch| watch.is_abandoned(now)) {
                        return Err(AvalonError::ChannelBusy.into());
                    }
                    earlier.close(AvalonClosure::Abandoned, &mut ending);
                }
            }
            let is_taken = earlier.as_ref().is_some_and(|earlier| earlier.number == number);
            let mut stored = open(number.wrapping_add(is_taken.into()), earlier.as_ref())?;
            let mut news = News::none();
            news.announce(AvalonEvent::Opened {
                host: stored.host.clone(),
                config: stored.lobby()?.config,
                guests: stored.players().iter().skip(1).cloned().collect(),
                timers: stored.timers().map(Box::new),
            });
            tx.drop_stuck_messages(guild, &OutboxId::avalon(channel)).await?;
            if let Some(earlier) = &mut earlier {
                earlier.keep_time(now);
                tx.send_avalon(guild, channel, earlier, ending).await?;
            }
            tx.commit_avalon(guild, channel, &mut stored, news).await?;
            Ok(stored.table(channel))
        })
        .await
    }
}
