//! From an empty channel to a dealt game.

use rand::Rng;
use rand::seq::SliceRandom;

use super::stored::{News, Stage, Stored};
use super::{AvalonError, AvalonEvent, AvalonId, AvalonRequest, AvalonTable};
use crate::avalon::{Deal, Game, MAX_PLAYERS, RoleConfig};
use crate::engine::Kind;
use crate::{Error, GuildId, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Opens an Avalon lobby in a channel, with the host as its first player. It takes the place of
    /// the channel's finished game, if there is one.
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
    /// [`AvalonError::ChannelBusy`], the announcer's reason for refusing the channel, or a failure
    /// of the store.
    pub async fn open_avalon(
        &self,
        guild: &GuildId,
        request: &AvalonRequest<P>,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        let &AvalonRequest { ref host, ref channel, config } = request;
        self.announcer().check_channel(guild, channel).await?;
        // A count would start again after pruning, and bring old buttons back to life.
        let (key, number) = (&Kind::Avalon.key(guild, channel), self.rng().next_u32());
        self.transact(|mut tx| async move {
            let mut earlier: Option<Stored<P>> = tx.load(key).await?;
            let mut ending = News::none();
            if let Some(earlier) = &mut earlier {
                earlier.close_overdue_quiz(self.now_millis(), &mut ending);
            }
            if earlier.as_ref().is_some_and(|earlier| !earlier.is_finished()) {
                return Err(AvalonError::ChannelBusy.into());
            }
            let earlier = earlier.map(|earlier| earlier.number);
            let is_taken = earlier == Some(number);
            let stored = Stored::open(number.wrapping_add(is_taken.into()), host.clone(), config);
            let mut news = News::none();
            news.announce(AvalonEvent::Opened { host: host.clone(), config });
            tx.drop_stuck_messages(guild, &crate::OutboxId::avalon(channel)).await?;
            if let Some(earlier) = earlier {
                tx.send_avalon(guild, &AvalonId::new(channel.clone(), earlier), ending).await?;
            }
            tx.commit_avalon(guild, channel, &stored, news).await?;
            Ok(stored.table(channel))
        })
        .await
    }

    /// Adds a player to a lobby.
    ///
    /// ```
    #[doc = scene!(lobby)]
    /// let table = show.join_avalon(&guild, &game, &bo).await?;
    /// assert!(matches!(table.state, AvalonState::Lobby { players, .. } if players == [ana, bo]));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Avalon`] if the lobby is gone or full or has the player, or a failure of the store.
    pub async fn join_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        player: &P,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon(guild, id, |stored, _| {
            let players = &mut stored.lobby()?.players;
            if players.contains(player) {
                return Err(AvalonError::AlreadyJoined);
            }
            if players.len() >= MAX_PLAYERS {
                return Err(AvalonError::LobbyFull);
            }
            players.push(player.clone());
            Ok(stored.table(id.channel()))
        })
        .await
    }

    /// Takes a player out of a lobby. The last one to leave cancels it.
    ///
    /// ```
    #[doc = scene!(lobby)]
    /// show.join_avalon(&guild, &game, &bo).await?;
    /// let table = show.leave_avalon(&guild, &game, &ana).await?;
    /// assert_eq!(table.host, bo);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Avalon`] if the lobby is gone or lacks the player, or a failure of the store.
    pub async fn leave_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        player: &P,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon(guild, id, |stored, news| {
            let players = &mut stored.lobby()?.players;
            let place = players.iter().position(|joined| joined == player);
            players.remove(place.ok_or(AvalonError::NotJoined)?);
            if let Some(earliest) = players.first() {
                stored.host = earliest.clone();
            } else {
                stored.stage = Stage::Cancelled;
                news.announce(AvalonEvent::Cancelled);
            }
            Ok(stored.table(id.channel()))
        })
        .await
    }

    /// Changes a lobby's options. They are checked at the start, when the players are known.
    ///
    /// `change` runs again if another process changed the lobby first.
    ///
    /// ```
    #[doc = scene!(lobby)]
    /// let table = show.configure_avalon(&guild, &game, |it| it.lady_of_the_lake(true)).await?;
    /// let AvalonState::Lobby { config, .. } = table.state else { panic!("not a lobby") };
    /// assert!(config.has_lady_of_the_lake());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Avalon`] if the lobby is gone, or a failure of the store.
    pub async fn configure_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        change: impl Fn(RoleConfig) -> RoleConfig + Send + Sync,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon(guild, id, |stored, _| {
            let lobby = stored.lobby()?;
            lobby.config = change(lobby.config);
            Ok(stored.table(id.channel()))
        })
        .await
    }

    /// Seats a lobby's players at random, deals, and tells each their role in private.
    ///
    /// ```
    #[doc = scene!(lobby)]
    /// for player in 2..=5 {
    ///     show.join_avalon(&guild, &game, &player).await?;
    /// }
    /// let table = show.start_avalon(&guild, &game).await?;
    /// assert!(matches!(table.state, AvalonState::Playing(view) if view.players.len() == 5));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`AvalonError::Setup`] with all that stops the deal, another [`Error::Avalon`] if the lobby
    /// is gone, or a failure of the store.
    pub async fn start_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon(guild, id, |stored, news| {
            let (lobby, rng) = (stored.lobby()?, &mut self.rng());
            lobby.players.sort();
            lobby.players.shuffle(rng);
            let game = Game::new(Deal::new(lobby.players.drain(..), lobby.config, rng)?, rng);
            news.announce(AvalonEvent::Started(Box::new(game.public_view())));
            for (player, role) in game.deal().secret_role_views() {
                news.whisper(player.clone(), AvalonEvent::Dealt(role));
            }
            stored.stage = Stage::Game(Box::new(game));
            Ok(stored.table(id.channel()))
        })
        .await
    }
}
