//! From a lobby to a dealt game.

use rand::seq::SliceRandom;

use super::news::News;
use super::stored::{Stage, Stored};
use super::{AvalonError, AvalonEvent, AvalonId, AvalonLeaving, AvalonTable};
use crate::avalon::{Deal, Game, MAX_PLAYERS, MoveError, RoleConfig};
use crate::{Error, GuildId, Id, Showrunner};

impl<P: Id> Stored<P> {
    /// Takes `players` out of the lobby. The last one to go cancels it.
    fn unseat(
        &mut self,
        players: &[P],
        why: AvalonLeaving,
        news: &mut News<P>,
    ) -> Result<(), AvalonError<P>> {
        let is_attended = self.watch.is_some();
        let seated = &mut self.lobby()?.players;
        for player in seated.extract_if(.., |seated| players.contains(seated)) {
            if is_attended {
                news.announce(AvalonEvent::Left { player, why });
            }
        }
        if seated.is_empty() {
            self.stage = Stage::Cancelled;
            news.announce(AvalonEvent::Cancelled);
        }
        self.replace_absent_host(&[], news);
        Ok(())
    }

    /// If the host has no seat or is `gone`, the first player who is there takes over.
    pub(super) fn replace_absent_host(&mut self, gone: &[P], news: &mut News<P>) {
        let present = || self.players().iter().filter(|player| !gone.contains(player));
        let is_absent = !present().any(|player| *player == self.host);
        let heir = present().next().filter(|_| is_absent).cloned();
        if let Some(heir) = heir {
            self.host = heir.clone();
            if self.watch.is_some() {
                news.announce(AvalonEvent::NewHost(heir));
            }
        }
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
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
        self.join_avalon_as(guild, id, player, "").await
    }

    /// Adds a player to a lobby, with the [name](AvalonTable::names) that they go by.
    ///
    /// # Errors
    /// As for [`join_avalon`](Self::join_avalon).
    pub async fn join_avalon_as(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        player: &P,
        name: &str,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon_table(guild, id, |stored, news| {
            let players = &mut stored.lobby()?.players;
            if players.contains(player) {
                return Err(AvalonError::AlreadyJoined);
            }
            if players.len() >= MAX_PLAYERS {
                return Err(AvalonError::LobbyFull);
            }
            players.push(player.clone());
            stored.set_name(player, name);
            if stored.watch.is_some() {
                news.announce(AvalonEvent::Joined(player.clone()));
            }
            Ok(())
        })
        .await
    }

    /// Sets the [names](AvalonTable::names) of some of a lobby's players. Other ids are ignored.
    ///
    /// # Errors
    /// [`Error::Avalon`] if the lobby is gone, or a failure of the store.
    pub async fn name_avalon_players(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        names: &[(P, String)],
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon_table(guild, id, |stored, _| {
            for player in stored.lobby()?.players.clone() {
                if let Some((_, name)) = names.iter().find(|(named, _)| *named == player) {
                    stored.set_name(&player, name);
                }
            }
            Ok(())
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
        self.change_avalon_table(guild, id, |stored, news| {
            if !stored.lobby()?.players.contains(player) {
                return Err(AvalonError::NotJoined);
            }
            stored.unseat(std::slice::from_ref(player), AvalonLeaving::Chose, news)
        })
        .await
    }

    /// Takes a player out of a lobby on someone else's word. They may join it again.
    ///
    /// # Errors
    /// [`Error::Avalon`] if the lobby is gone or lacks the player, or a failure of the store.
    pub async fn remove_from_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        player: &P,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon_table(guild, id, |stored, news| {
            if !stored.lobby()?.players.contains(player) {
                return Err(MoveError::UnknownPlayer(player.clone()).into());
            }
            stored.unseat(std::slice::from_ref(player), AvalonLeaving::Removed, news)
        })
        .await
    }

    /// Asks the roster who at an [attended](crate::AvalonRequest::attended) table has left the
    /// guild. A lobby drops them, and a game keeps their seats for substitutes. If the host is one
    /// of them, another player takes over.
    ///
    /// # Errors
    /// [`Error::Avalon`] if the table is gone, or a failure of the store.
    pub async fn check_avalon_players(
        &self,
        guild: &GuildId,
        id: &AvalonId,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        let stored = Stored::named(self.read_avalon(guild, id.channel()).await?, id)?;
        let is_checked = stored.watch.is_some() && !stored.is_finished();
        let gone = self.departed(guild, if is_checked { stored.players() } else { &[] }).await;
        let is_lobby = matches!(stored.stage, Stage::Lobby(_));
        if !gone.iter().any(|player| is_lobby || *player == stored.host) {
            return Ok(stored.table(id.channel()));
        }
        self.change_avalon_table(guild, id, |stored, news| {
            if matches!(stored.stage, Stage::Lobby(_)) {
                return stored.unseat(&gone, AvalonLeaving::LeftGuild, news);
            }
            stored.undecided_game()?;
            stored.replace_absent_host(&gone, news);
            Ok(())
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
        self.change_avalon_table(guild, id, |stored, _| {
            let lobby = stored.lobby()?;
            lobby.config = change(lobby.config);
            Ok(())
        })
        .await
    }

    /// Seats a lobby's players at random, deals, and tells each their role in private.
    ///
    /// It first [drops those who have left](Self::check_avalon_players), and they stay dropped if
    /// too few remain to deal to.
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
        self.check_avalon_players(guild, id).await?;
        self.change_avalon_table(guild, id, |stored, news| {
            let (lobby, rng) = (stored.lobby()?, &mut self.rng());
            lobby.players.sort();
            lobby.players.shuffle(rng);
            let game = Game::new(Deal::new(lobby.players.drain(..), lobby.config, rng)?, rng);
            news.announce(AvalonEvent::Started(Box::new(game.public_view())));
            for (player, role) in game.deal().secret_role_views() {
                news.whisper(player.clone(), AvalonEvent::Dealt(role));
            }
            stored.stage = Stage::Game(Box::new(game));
            Ok(())
        })
        .await
    }
}
