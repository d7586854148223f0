//! A channel's record, and the transaction that every change to it goes through.

use serde::{Deserialize, Serialize, Serializer};

use super::{AvalonError, AvalonEvent, AvalonId, AvalonState, AvalonTable};
use crate::avalon::{Event, Game, Phase, RoleConfig};
use crate::engine::{Effect, IfRefused, Kind, Schedule, State, Transaction};
use crate::format_version::FormatVersion;
use crate::{Audience, ChannelId, Error, GuildId, Id, Message, OutboxId, Showrunner, UnixMillis};

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id")]
pub(crate) struct Stored<P> {
    format: FormatVersion<2>,
    pub(super) number: u32,
    pub(super) host: P,
    pub(super) stage: Stage<P>,
    /// Set while the game's quiz is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) quiz_closes: Option<UnixMillis>,
}

impl<P: Id> State for Stored<P> {
    fn format(&self) -> u32 {
        match &self.stage {
            Stage::Lobby(lobby) => lobby.config.stored_format(),
            Stage::Game(game) => game.stored_format(),
            Stage::Cancelled => 1,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound = "P: Id")]
pub(super) enum Stage<P> {
    Lobby(Lobby<P>),
    Game(#[serde(serialize_with = "with_secrets")] Box<Game<P>>),
    Cancelled,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Lobby<P> {
    pub(super) players: Vec<P>,
    pub(super) config: RoleConfig,
}

fn with_secrets<P: Id, S: Serializer>(game: &Game<P>, serializer: S) -> Result<S::Ok, S::Error> {
    game.secret_state().serialize(serializer)
}

impl<P: Id> Stored<P> {
    pub(super) fn open(number: u32, host: P, config: RoleConfig) -> Self {
        let stage = Stage::Lobby(Lobby { players: vec![host.clone()], config });
        let format = FormatVersion::new(config.stored_format());
        Self { format, number, host, stage, quiz_closes: None }
    }

    /// The record, if it holds the game that `id` names.
    pub(super) fn named(found: Option<Self>, id: &AvalonId) -> Result<Self, AvalonError<P>> {
        found.filter(|stored| stored.number == id.number()).ok_or(AvalonError::UnknownGame)
    }

    pub(super) fn lobby(&mut self) -> Result<&mut Lobby<P>, AvalonError<P>> {
        match &mut self.stage {
            Stage::Lobby(lobby) => Ok(lobby),
            Stage::Game(_) => Err(AvalonError::AlreadyStarted),
            Stage::Cancelled => Err(AvalonError::UnknownGame),
        }
    }

    pub(super) fn game(&mut self) -> Result<&mut Game<P>, AvalonError<P>> {
        match &mut self.stage {
            Stage::Lobby(_) => Err(AvalonError::NotStarted),
            Stage::Game(game) => Ok(game),
            Stage::Cancelled => Err(AvalonError::UnknownGame),
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        match &self.stage {
            Stage::Lobby(_) => false,
            Stage::Game(game) => matches!(game.phase(), Phase::Over(_)),
            Stage::Cancelled => true,
        }
    }

    pub(super) fn table(&self, channel: &ChannelId) -> AvalonTable<P> {
        let state = match &self.stage {
            Stage::Lobby(Lobby { players, config }) => {
                AvalonState::Lobby { players: players.clone(), config: *config }
            }
            Stage::Game(game) => match game.game_over_view() {
                Some(ending) => AvalonState::Over(Box::new(ending)),
                None => AvalonState::Playing(Box::new(game.public_view())),
            },
            Stage::Cancelled => AvalonState::Cancelled,
        };
        let id = AvalonId::new(channel.clone(), self.number);
        AvalonTable {
            id,
            host: self.host.clone(),
            state,
            quiz_closes: self.quiz_closes.map(Into::into),
        }
    }
}

/// The messages that a change causes, in order, each with the one player it is for, if any.
pub(super) struct News<P>(Vec<(Option<P>, AvalonEvent<P>)>);

impl<P> News<P> {
    pub(super) fn none() -> Self {
        Self(Vec::new())
    }

    pub(super) fn announce(&mut self, event: AvalonEvent<P>) {
        self.0.push((None, event));
    }

    pub(super) fn whisper(&mut self, player: P, event: AvalonEvent<P>) {
        self.0.push((Some(player), event));
    }
}

impl<P: Id> News<P> {
    /// Passes on what a move, or the close of the quiz, has made known.
    pub(super) fn report(&mut self, game: &Game<P>, all: Vec<Event<P>>) {
        let mut events = Vec::new();
        for event in all {
            match event {
                Event::Public(event) => events.push(event),
                Event::Private { to, event, .. } => self.whisper(to, AvalonEvent::Learned(event)),
            }
        }
        self.announce(AvalonEvent::Moved { events, view: Box::new(game.public_view()) });
        if let Some(ending) = game.game_over_view() {
            self.announce(AvalonEvent::Ended(Box::new(ending)));
        }
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Commits the record and its messages together.
    pub(super) async fn commit_avalon(
        mut self,
        guild: &GuildId,
        channel: &ChannelId,
        stored: &Stored<P>,
        news: News<P>,
    ) -> Result<(), Error<P, T>> {
        let now = self.show().now();
        let schedule = match stored.quiz_closes {
            _ if stored.is_finished() => Schedule::finished(now),
            Some(closes) => Schedule::Due(closes),
            None => Schedule::Idle,
        };
        self.put(&Kind::Avalon.key(guild, channel), stored, schedule)?;

        self.send_avalon(guild, &AvalonId::new(channel.clone(), stored.number), news).await?;
        self.commit().await
    }

    pub(super) async fn send_avalon(
        &mut self,
        guild: &GuildId,
        game: &AvalonId,
        news: News<P>,
    ) -> Result<(), Error<P, T>> {
        let channel = game.channel();
        let effects = news.0.into_iter().map(|(player, event)| {
            // Whatever a player is told in private is in their seat's view too.
            let (audience, if_refused) = match player {
                Some(player) => (Audience::Player(player), IfRefused::Skip),
                None => (Audience::Channel(channel.clone()), IfRefused::Block),
            };
            (Effect::Announce(audience, Message::Avalon { id: game.clone(), event }), if_refused)
        });
        let effects = effects.collect();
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

    /// Applies `change` to the game that `id` names, and again if another writer got in first.
    pub(super) async fn change_avalon<R: Send>(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        change: impl Fn(&mut Stored<P>, &mut News<P>) -> Result<R, AvalonError<P>> + Send + Sync,
    ) -> Result<R, Error<P, T>> {
        let (key, change) = (&Kind::Avalon.key(guild, id.channel()), &change);
        self.transact(|mut tx| async move {
            let mut stored = Stored::named(tx.load(key).await?, id)?;
            let mut news = News::none();
            stored.close_overdue_quiz(self.now_millis(), &mut news);
            let answer = change(&mut stored, &mut news)?;
            stored.time_quiz(self.now_millis());
            stored.format = FormatVersion::new(stored.format());
            tx.commit_avalon(guild, id.channel(), &stored, news).await?;
            Ok(answer)
        })
        .await
    }
}
