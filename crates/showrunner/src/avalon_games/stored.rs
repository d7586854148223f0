//! A channel's record, and what may be shown of it.

use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::news::News;
use super::watch::Watch;
use super::{
    AvalonClosure, AvalonError, AvalonEvent, AvalonId, AvalonName, AvalonState, AvalonTable,
    AvalonTimers, EndVote, SeatOffer,
};
use crate::avalon::{
    Event, Game, GameOverView, MoveError, Phase, PublicEvent, PublicView, RoleConfig, SeatView,
    Secrets, StepKind,
};
use crate::engine::State;
use crate::format_version::FormatVersion;
use crate::{ChannelId, Id, UnixMillis};

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id")]
pub(crate) struct Stored<P> {
    pub(super) format: FormatVersion<2>,
    pub(super) number: u32,
    pub(super) host: P,
    pub(super) stage: Stage<P>,
    /// Set while the game's quiz is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) quiz_closes: Option<UnixMillis>,
    /// Set if the table is attended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) watch: Option<Watch>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) keeps_records: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) names: Vec<AvalonName<P>>,
    /// The open offers to take a seat, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) offers: Vec<Offer<P>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) last_offer: Option<SeatOffer>,
    /// Everyone who was replaced, with the seat whose secrets they know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) replaced: Vec<(P, usize)>,
    /// The votes to end the game that were cast since the last quest was played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) end_votes: Vec<(P, EndVote)>,
}

impl<P: Id> State for Stored<P> {
    fn format(&self) -> u32 {
        let is_plain = self.watch.is_none()
            && !self.keeps_records
            && self.names.is_empty()
            && self.last_offer.is_none()
            && self.end_votes.is_empty();
        match &self.stage {
            Stage::Lobby(lobby) if is_plain => lobby.config.stored_format(),
            Stage::Game(game) if is_plain => game.stored_format(),
            Stage::Cancelled if is_plain => 1,
            _ => 2,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound = "P: Id")]
pub(super) enum Stage<P> {
    Lobby(Lobby<P>),
    Game(#[serde(serialize_with = "with_secrets")] Box<Game<P>>),
    Cancelled,
    /// A game that ended with no winner, and keeps its table for a rematch.
    Stopped {
        table: Lobby<P>,
        revealed: Option<Box<Secrets<P>>>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Lobby<P> {
    pub(super) players: Vec<P>,
    pub(super) config: RoleConfig,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Offer<P> {
    pub(super) number: SeatOffer,
    pub(super) substitute: P,
    pub(super) holder: P,
    pub(super) agreed: Vec<P>,
}

fn with_secrets<P: Id, S: Serializer>(game: &Game<P>, serializer: S) -> Result<S::Ok, S::Error> {
    game.secret_state().serialize(serializer)
}

impl<P: Id> Stored<P> {
    pub(super) fn open(number: u32, host: P, lobby: Lobby<P>) -> Self {
        Self {
            format: FormatVersion::FIRST,
            number,
            host,
            stage: Stage::Lobby(lobby),
            quiz_closes: None,
            watch: None,
            keeps_records: false,
            names: Vec::new(),
            offers: Vec::new(),
            last_offer: None,
            replaced: Vec::new(),
            end_votes: Vec::new(),
        }
    }

    /// The record, if it holds the game that `id` names.
    pub(super) fn named(found: Option<Self>, id: &AvalonId) -> Result<Self, AvalonError<P>> {
        found.filter(|stored| stored.number == id.number()).ok_or(AvalonError::UnknownGame)
    }

    pub(super) fn lobby(&mut self) -> Result<&mut Lobby<P>, AvalonError<P>> {
        match &mut self.stage {
            Stage::Lobby(lobby) => Ok(lobby),
            Stage::Game(_) => Err(AvalonError::AlreadyStarted),
            Stage::Cancelled | Stage::Stopped { .. } => Err(AvalonError::UnknownGame),
        }
    }

    pub(super) fn game(&mut self) -> Result<&mut Game<P>, AvalonError<P>> {
        match &mut self.stage {
            Stage::Lobby(_) => Err(AvalonError::NotStarted),
            Stage::Game(game) => Ok(game),
            Stage::Cancelled | Stage::Stopped { .. } => Err(AvalonError::UnknownGame),
        }
    }

    /// The game, unless it is over or at its quiz.
    pub(super) fn undecided_game(&mut self) -> Result<&mut Game<P>, AvalonError<P>> {
        let game = self.game()?;
        match game.phase().kind() {
            None | Some(StepKind::Quiz) => Err(MoveError::GameOver.into()),
            Some(_) => Ok(game),
        }
    }

    pub(super) fn players(&self) -> &[P] {
        match &self.stage {
            Stage::Lobby(table) | Stage::Stopped { table, .. } => &table.players,
            Stage::Game(game) => game.deal().players(),
            Stage::Cancelled => &[],
        }
    }

    /// Who played and with which options, once roles have been dealt.
    pub(super) fn dealt_table(&self) -> Option<Lobby<P>> {
        match &self.stage {
            Stage::Game(game) => {
                Some(Lobby { players: self.players().to_vec(), config: game.deal().config() })
            }
            Stage::Stopped { table, .. } => Some(table.clone()),
            Stage::Lobby(_) | Stage::Cancelled => None,
        }
    }

    pub(super) fn step_kind(&self) -> Option<StepKind> {
        if let Stage::Game(game) = &self.stage { game.phase().kind() } else { None }
    }

    pub(super) fn is_finished(&self) -> bool {
        !matches!(self.stage, Stage::Lobby(_)) && self.step_kind().is_none()
    }

    pub(super) fn timers(&self) -> Option<AvalonTimers> {
        self.watch.as_ref().map(|watch| watch.timers)
    }

    pub(super) fn limit_of(&self, kind: StepKind) -> Option<Duration> {
        self.timers()?.limit_of(kind)
    }

    /// When the lobby or the open step of an attended table runs out.
    pub(super) fn deadline(&self) -> Option<UnixMillis> {
        self.watch.as_ref().and_then(|watch| self.quiz_closes.or(watch.deadline()))
    }

    /// Ends the lobby or game with no winner, and forgets its roles.
    pub(super) fn stop(&mut self) {
        let stopped = |table| Stage::Stopped { table, revealed: None };
        self.stage = self.dealt_table().map_or(Stage::Cancelled, stopped);
    }

    pub(super) fn close(&mut self, why: AvalonClosure, news: &mut News<P>) {
        self.stop();
        news.announce(AvalonEvent::Closed(why));
    }

    pub(super) fn set_name(&mut self, player: &P, name: &str) {
        self.names.retain(|named| named.id != *player);
        self.names.extend(AvalonName::new(player.clone(), name));
    }

    /// Drops what nothing will ask for again.
    pub(super) fn tidy(&mut self) {
        if self.is_finished() {
            self.offers.clear();
            self.replaced.clear();
            self.end_votes.clear();
        }
        let mut names = std::mem::take(&mut self.names);
        let is_offering = |id: &P| self.offers.iter().any(|offer| offer.substitute == *id);
        names.retain(|named| self.players().contains(&named.id) || is_offering(&named.id));
        self.names = names;
    }

    pub(super) fn with_names(&self, mut secrets: Secrets<P>) -> Secrets<P> {
        for player in &mut secrets.players {
            if let Some(named) = self.names.iter().find(|named| named.id == player.id) {
                player.nickname.clone_from(&named.name);
            }
        }
        secrets
    }

    fn ending(&self) -> Option<Box<GameOverView<P>>> {
        let Stage::Game(game) = &self.stage else { return None };
        let mut ending = game.game_over_view()?;
        ending.revealed = self.with_names(ending.revealed);
        Some(Box::new(ending))
    }

    /// Whether it is a secret who has played their card. A card that the timer plays is known, so
    /// whoever knew whose it was could tell who had played a fail.
    fn hides_who_has_played(&self) -> bool {
        self.limit_of(StepKind::Quest).is_some()
    }

    fn masked(&self, mut view: PublicView<P>) -> PublicView<P> {
        if self.hides_who_has_played()
            && let Phase::Quest { team, waiting_for, .. } = &mut view.phase
        {
            waiting_for.clone_from(team);
        }
        view
    }

    pub(super) fn public_view(&self) -> Option<PublicView<P>> {
        let Stage::Game(game) = &self.stage else { return None };
        Some(self.masked(game.public_view()))
    }

    pub(super) fn seat_view(&mut self, player: &P) -> Result<SeatView<P>, AvalonError<P>> {
        let mut view = self.game()?.seat_view(player).ok_or(MoveError::NotSeated)?;
        view.public = self.masked(view.public);
        Ok(view)
    }

    /// Passes on what a move, a timer or the close of the quiz has made known.
    pub(super) fn report(&mut self, all: Vec<Event<P>>, news: &mut News<P>) {
        let mut events = Vec::new();
        for event in all {
            match event {
                Event::Public(PublicEvent::CardPlayed(_)) if self.hides_who_has_played() => {}
                Event::Public(event) => events.push(event),
                Event::Private { to, event, .. } => news.whisper(to, AvalonEvent::Learned(event)),
            }
        }
        if events.iter().any(|event| matches!(event, PublicEvent::QuestEnded { .. })) {
            self.end_votes.clear();
        }
        if let Some(view) = self.public_view().filter(|_| !events.is_empty()) {
            news.announce(AvalonEvent::Moved { events, view: Box::new(view) });
        }
        if let Some(ending) = self.ending() {
            news.announce(AvalonEvent::Ended(ending));
        }
    }

    pub(super) fn table(&self, channel: &ChannelId) -> AvalonTable<P> {
        let state = match &self.stage {
            Stage::Lobby(Lobby { players, config }) => {
                AvalonState::Lobby { players: players.clone(), config: *config }
            }
            Stage::Game(game) => match self.ending() {
                Some(ending) => AvalonState::Over(ending),
                None => AvalonState::Playing(Box::new(self.masked(game.public_view()))),
            },
            Stage::Stopped { revealed: Some(secrets), .. } => {
                AvalonState::Revealed(Box::new(self.with_names((**secrets).clone())))
            }
            Stage::Cancelled | Stage::Stopped { .. } => AvalonState::Cancelled,
        };
        let is_running = !self.is_finished();
        AvalonTable {
            id: AvalonId::new(channel.clone(), self.number),
            host: self.host.clone(),
            state,
            quiz_closes: self.quiz_closes.map(Into::into),
            names: self.names.clone(),
            timers: self.timers(),
            deadline: self.deadline().map(Into::into),
            is_paused: is_running && self.watch.as_ref().is_some_and(Watch::is_paused),
        }
    }
}
