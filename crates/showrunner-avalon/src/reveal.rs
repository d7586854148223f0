//! Everything, for when the game is over.

use serde::{Deserialize, Serialize};

use crate::{
    Card, Deal, Draws, Event, Game, IntelColumns, KnownRole, Outcome, PublicEvent, QuizResult,
    Role, Side, Strike,
    game::{Stage, Turn},
    intel::Intel,
    opaque_debug,
    seats::Seats,
};

/// One player with their role revealed.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "the fields of a JSON object that sites share")]
pub struct GamePlayer<P> {
    /// The player.
    pub id: P,
    /// Empty until you fill it in: this crate keeps no names.
    pub nickname: String,
    /// Their seat, from 0.
    pub seat_position: usize,
    /// Whether they led last. False for everyone in [`Deal::secrets`], which knows of no leader.
    pub is_leader: bool,
    /// True until you say otherwise: this crate keeps no connections.
    pub is_connected: bool,
    /// Their side. In a [`GameOverView`], this and the card are those that a Lancelot ended with.
    pub revealed_role: Side,
    /// Their card.
    pub revealed_special_role: Role,
    /// Whether they were the good player on Merlin's list.
    #[serde(default)]
    pub was_decoy: bool,
    /// Whether they were either member of the mixed pair.
    #[serde(default)]
    pub was_mixed_group: bool,
}
opaque_debug!(GamePlayer);

/// Every secret of a deal.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Secrets<P> {
    /// The players and their roles, in seating order.
    pub players: Vec<GamePlayer<P>>,
    /// Merlin's groups or decoy. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub columns: IntelColumns<P>,
    /// Who has the assassin's duty, if the game has a target.
    pub assassin: Option<P>,
    /// The Evil Ring, if it is on: each saw the next, and the last saw the first.
    pub ring: Option<Vec<P>>,
    /// The false sights, the loyalty deck and the Troublemaker's disguise, as far as there are any.
    #[serde(default = "Draws::default", skip_serializing_if = "Draws::is_empty")]
    pub draws: Draws<P>,
}
opaque_debug!(Secrets);

/// One player's card on a quest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayedCard<P> {
    /// Who played it.
    pub player: P,
    /// What they played.
    pub played: Card,
    /// What it counted as. Moregano's fail counts as a success, and Excalibur reverses a card.
    pub counted: Card,
}

/// The ending, which anybody may see. It exists only once the game is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameOverView<P> {
    /// Who won, and how. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Whom the assassin named as Merlin, if it came to that.
    pub target: Option<P>,
    /// What the deal hid. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub revealed: Secrets<P>,
    /// For each quest that was played, its cards in seating order.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Vec<PlayedCard<P>>>,
    /// The assassin's attempt, if it was on a target other than Merlin.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub strike: Option<Strike<P>>,
    /// What the assassin said in the second step against the Cleric, rightly or not.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub unmasked: Option<KnownRole<P>>,
    /// Whether each Lancelot ended with the role that the other was dealt.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lancelots_switched: bool,
    /// How the table guessed, if there was a quiz.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub quiz: Option<QuizResult<P>>,
}

impl<P: Clone + Ord> Deal<P> {
    /// Every role and group: to fill your own tables, or to reveal when a game that you run
    /// yourself is over.
    pub fn secrets(&self) -> Secrets<P> {
        let players = self.roles().iter().enumerate().map(|(seat, &role)| GamePlayer {
            id: self.player(seat),
            nickname: String::new(),
            seat_position: seat,
            is_leader: false,
            is_connected: true,
            revealed_role: role.side(),
            revealed_special_role: role,
            was_decoy: matches!(self.choices.intel, Intel::Decoy(decoy) if decoy.contains(seat)),
            was_mixed_group: matches!(
                self.choices.intel,
                Intel::Split { evil, good, .. } if (evil | good).contains(seat)
            ),
        });
        Secrets {
            players: players.collect(),
            columns: self.columns(),
            assassin: self.one(self.choices.assassin),
            ring: self.ring_members(),
            draws: self.draws(),
        }
    }
}

impl<P: Clone + Ord> Game<P> {
    /// The final reveal, or `None` while the game or its quiz goes on.
    pub fn game_over_view(&self) -> Option<GameOverView<P>> {
        let Stage::Over(reason) = self.stage else { return None };
        let mut revealed = self.deal.secrets();
        for (seat, player) in revealed.players.iter_mut().enumerate() {
            player.is_leader = seat == self.leader;
            player.revealed_special_role = self.role_at(seat);
            player.revealed_role = self.role_at(seat).side();
        }
        let (mut target, mut strike, mut unmasked) = (None, None, None);
        for event in self.turns.iter().filter_map(|&turn| self.attempt_event(turn)) {
            match event {
                Event::Public(PublicEvent::Assassinated { target: named, .. }) => {
                    target = Some(named);
                }
                Event::Public(PublicEvent::Struck(attempt)) => strike = Some(attempt),
                Event::Public(PublicEvent::Unmasked(said)) => unmasked = Some(said),
                _ => {}
            }
        }
        Some(GameOverView {
            outcome: reason.into(),
            target,
            revealed,
            cards: self.played_cards(),
            strike,
            unmasked,
            lancelots_switched: self.lancelots_switched(),
            quiz: self.quiz_result(),
        })
    }

    fn played_cards(&self) -> Vec<Vec<PlayedCard<P>>> {
        let quests = self.turns.iter().filter_map(|turn| match *turn {
            Turn::Quest(cards) => Some(cards),
            _ => None,
        });
        let card =
            |fails: Seats, seat| if fails.contains(seat) { Card::Fail } else { Card::Success };
        let cards = quests.zip(&self.fails).map(|(cards, &fails)| {
            let played = cards.given().iter().map(|seat| PlayedCard {
                player: self.deal.player(seat),
                played: card(cards.no, seat),
                counted: card(fails, seat),
            });
            played.collect()
        });
        cards.collect()
    }
}
