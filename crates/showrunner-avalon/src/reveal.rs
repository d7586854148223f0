//! Everything, for when the game is over.

use serde::{Deserialize, Serialize};

use crate::{
    Deal, Game, IntelColumns, Outcome, Role, Side, game::Stage, intel::Intel, opaque_debug,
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
    /// Their side.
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
    /// Who has the duty of naming Merlin, if Merlin is dealt.
    pub assassin: Option<P>,
    /// The Evil Ring, if it is on: each saw the next, and the last saw the first.
    pub ring: Option<Vec<P>>,
}
opaque_debug!(Secrets);

/// The ending, which anybody may see. It exists only once the game is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameOverView<P> {
    /// Who won, and how. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Whom the assassin named, if it came to that.
    pub target: Option<P>,
    /// What the deal hid. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub revealed: Secrets<P>,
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
        }
    }
}

impl<P: Clone + Ord> Game<P> {
    /// The final reveal, or `None` while the game goes on.
    pub fn game_over_view(&self) -> Option<GameOverView<P>> {
        let Stage::Over { reason, target } = self.stage else { return None };
        let mut revealed = self.deal.secrets();
        revealed.players[self.leader].is_leader = true;
        let target = target.map(|seat| self.deal.player(seat));
        Some(GameOverView { outcome: reason.into(), target, revealed })
    }
}
