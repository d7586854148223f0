//! Checks: the tokens that pass from player to player, and what a check shows.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Event, Game, MoveError, PrivateEvent, PublicEvent, Role, RoleConfig, Side,
    game::{Played, Stage, Turn},
    opaque_debug,
    quest::QUESTS,
    seats::{Seat, Seats},
};

/// A card that lets one player learn another's side, and then passes to the player chosen.
///
/// Its holder chooses somebody who has never held it. Tokens that fall due together are used in
/// the order below, before the next proposal. None is used once the quests are decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Token {
    /// After quests 2, 3 and 4, the holder learns the chosen player's side.
    #[default]
    LadyOfTheLake,
    /// Like the Lady of the Lake, in whose place she is used, but shows an evil player's role.
    LadyOfTheSea,
    /// After each failed quest, the holder learns the chosen player's side.
    RefOfTheRain,
    /// After quests 2, 3 and 4, the chosen player learns the holder's side.
    SireOfTheSea,
}

pub(crate) const TOKENS: [Token; 4] =
    [Token::LadyOfTheLake, Token::LadyOfTheSea, Token::RefOfTheRain, Token::SireOfTheSea];

impl Token {
    /// Every token, in the order of use.
    pub fn all() -> &'static [Self] {
        &TOKENS
    }

    pub(crate) const fn is_lady(self) -> bool {
        matches!(self, Self::LadyOfTheLake | Self::LadyOfTheSea)
    }

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }

    fn is_due(self, quest: usize, failed: bool) -> bool {
        if self == Self::RefOfTheRain { failed } else { (2..QUESTS).contains(&quest) }
    }

    /// How many seats before the first leader it starts.
    fn head_start(self, config: RoleConfig) -> usize {
        1 + usize::from(self == Self::SireOfTheSea && config.tokens().any(Self::is_lady))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LadyOfTheLake => "Lady of the Lake",
            Self::LadyOfTheSea => "Lady of the Sea",
            Self::RefOfTheRain => "Ref of the Rain",
            Self::SireOfTheSea => "Sire of the Sea",
        })
    }
}

/// Who chose whom with a token. Public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inspection<P> {
    /// Who chose.
    pub holder: P,
    /// Who was chosen, and took the token.
    pub target: P,
    /// Which token it was.
    #[serde(default, skip_serializing_if = "Token::is_default")]
    pub token: Token,
}

/// What made a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// This token was used.
    Token(Token),
    /// The Cleric looked at the leader of the first quest.
    Cleric,
}

impl Default for Source {
    fn default() -> Self {
        Self::Token(Token::default())
    }
}

impl Source {
    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// What a check showed to one player.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding<P> {
    /// Who was looked at.
    pub target: P,
    /// Their side at that time, even if they hide from Merlin. The Troublemaker and the Trickster
    /// show the wrong one.
    pub side: Side,
    /// Their role, if the Lady of the Sea showed them as evil.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// What made the check.
    #[serde(default, skip_serializing_if = "Source::is_default")]
    pub source: Source,
}
opaque_debug!(Finding);

/// Where a token is, and where it has been.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Holding {
    pub(crate) holder: Seat,
    pub(crate) held_by: Seats,
}

impl Holding {
    pub(crate) fn first(token: Token, config: RoleConfig, leader: Seat, players: usize) -> Self {
        let holder = (leader + players - token.head_start(config)) % players;
        Self { holder, held_by: Seats::only(holder) }
    }
}

impl<P: Clone + Ord> Game<P> {
    pub(crate) fn holding(&self, token: Token) -> Holding {
        self.holdings[token as usize]
    }

    /// What follows the latest quest once the tokens up to `used` are done with.
    pub(crate) fn next_token(&self, used: Option<Token>) -> Stage {
        let quest = self.fails.len();
        let failed = !self.quest_result(quest).succeeded;
        let mut left = self.deal.config.tokens().filter(|&token| {
            used.is_none_or(|used| token as usize > used as usize) && token.is_due(quest, failed)
        });
        left.next().map_or(Stage::Proposal, Stage::Token)
    }

    pub(crate) fn inspect(
        &mut self,
        seat: Seat,
        token: Token,
        player: &P,
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        let target = self.target_seat(seat, player)?;
        let held_by = self.holding(token).held_by;
        if held_by.contains(target) {
            return Err(match token {
                Token::LadyOfTheLake => MoveError::HeldTheLady(player.clone()),
                _ => MoveError::HeldTheToken(player.clone(), token),
            });
        }
        let holder = self.deal.player(seat);
        let inspection = Inspection { holder, target: player.clone(), token };
        events.push(Event::Public(PublicEvent::Inspected(inspection)));
        let (learner, subject) =
            if token == Token::SireOfTheSea { (target, seat) } else { (seat, target) };
        let event = self.check(learner, subject, Source::Token(token));
        events.push(self.whisper(learner, event));
        self.holdings[token as usize] = Holding { holder: target, held_by: held_by.with(target) };
        self.complete(Turn::Token { token, holder: seat, target }, self.next_token(Some(token)));
        Ok(())
    }

    /// Shows `subject` to `learner`, and keeps the finding: a Lancelot may change sides later.
    pub(crate) fn check(
        &mut self,
        learner: Seat,
        subject: Seat,
        source: Source,
    ) -> PrivateEvent<P> {
        let role = self.role_at(subject);
        let side = role.traits().checks_as.unwrap_or(role.side());
        let shows_role = source == Source::Token(Token::LadyOfTheSea) && side == Side::Evil;
        let role = if side == role.side() { Some(role) } else { self.deal.choices.disguise };
        let role = role.filter(|_| shows_role);
        let finding = Finding { target: self.deal.player(subject), side, role, source };
        self.findings.push((learner, finding.clone()));
        if source.is_default() {
            PrivateEvent::LadyShowed(finding)
        } else {
            PrivateEvent::Checked(finding)
        }
    }
}
