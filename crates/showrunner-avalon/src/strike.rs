//! The assassin's one attempt.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Event, Game, KnownRole, MoveError, PublicEvent, Role, Side, WinReason,
    game::{Played, Stage, Turn},
    seats::{Seat, Seats},
};

/// What the assassin may try to find. They choose one of those in play, and a miss wins for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// Merlin, or Merlin Pure.
    Merlin,
    /// Both Tristan and Isolde, in either order.
    Lovers,
    /// Guinevere.
    Guinevere,
    /// The Cleric, and in a second step another good player with their role.
    Cleric,
}

impl Target {
    /// How many players the attempt names.
    pub const fn players(self) -> usize {
        if matches!(self, Self::Lovers) { 2 } else { 1 }
    }

    const fn win(self) -> WinReason {
        match self {
            Self::Merlin => WinReason::MerlinAssassinated,
            Self::Lovers => WinReason::LoversAssassinated,
            Self::Guinevere => WinReason::GuinevereAssassinated,
            Self::Cleric => WinReason::ClericAssassinated,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Merlin => "Merlin",
            Self::Lovers => "Tristan and Isolde",
            Self::Guinevere => "Guinevere",
            Self::Cleric => "the Cleric",
        })
    }
}

/// An attempt on a target other than Merlin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strike<P> {
    /// Who had the duty.
    pub assassin: P,
    /// What they tried to find.
    pub target: Target,
    /// Whom they named, in seating order.
    pub players: Vec<P>,
}

impl<P: Clone + Ord> Game<P> {
    /// A teammate is a legal target: to refuse evil ones would show the assassin who Oberon is.
    pub(crate) fn strike(
        &mut self,
        seat: Seat,
        target: Target,
        players: &[P],
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        self.check_turn(seat)?;
        if !self.deal.config.targets().contains(&target) {
            return Err(MoveError::TargetNotInPlay(target));
        }
        if players.len() != target.players() {
            return Err(MoveError::WrongNumberNamed(target));
        }
        let named = players.iter().map(|player| self.target_seat(seat, player));
        let named: Seats = named.collect::<Result<_, _>>()?;
        if named.len() != target.players() {
            return Err(MoveError::WrongNumberNamed(target));
        }

        // The quiz keeps the whole attempt back: the assassin's name is a role, and whoever knows
        // Merlin could tell the result from the target. So it cannot show by ending early, either,
        // that the Cleric was missed.
        let is_public = !self.deal.config.has_merlin_quiz();
        let turn = Turn::Strike(target, named);
        events.extend(self.attempt_event(turn).filter(|_| is_public));
        let is_hit = self.is_hit(target, named);
        let next = if target == Target::Cleric && (is_hit || !is_public) {
            if is_public {
                named.iter().for_each(|cleric| self.show(cleric, events));
            }
            Stage::Unmasking { found_cleric: is_hit }
        } else {
            self.decide(if is_hit { target.win() } else { WinReason::ThreeSuccesses })
        };
        self.complete(turn, next);
        Ok(())
    }

    fn is_hit(&self, target: Target, named: Seats) -> bool {
        named == self.deal.holding(|role| role.traits().target == Some(target))
    }

    /// The roles that the second step against the Cleric may name.
    pub(crate) fn roles_to_unmask(&self) -> Vec<Role> {
        let mut roles = self.deal.roles().to_vec();
        roles.retain(|&role| {
            role.side() == Side::Good && !matches!(role, Role::Cleric | Role::GoodLancelot)
        });
        Role::sort(&mut roles);
        roles.dedup();
        // A role that is a target by itself would make the first step pointless.
        let is_no_target = |role: &Role| role.traits().target.is_none_or(|it| it.players() > 1);
        if roles.iter().any(is_no_target) {
            roles.retain(is_no_target);
        }
        roles
    }

    pub(crate) fn unmask(
        &mut self,
        seat: Seat,
        found_cleric: bool,
        (player, role): (&P, Role),
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        let named = self.target_seat(seat, player)?;
        if !self.roles_to_unmask().contains(&role) {
            return Err(MoveError::RoleNotOnOffer(role));
        }
        let turn = Turn::Unmask(named, role);
        events.extend(self.attempt_event(turn).filter(|_| !self.deal.config.has_merlin_quiz()));
        let is_hit = found_cleric && self.role_at(named) == role;
        let reason = if is_hit { Target::Cleric.win() } else { WinReason::ThreeSuccesses };
        self.complete(turn, self.decide(reason));
        Ok(())
    }

    /// The news of a turn, if it is one of the assassin's.
    pub(crate) fn attempt_event(&self, turn: Turn) -> Option<Event<P>> {
        let assassin = self.deal.one(self.deal.choices.assassin)?;
        Some(Event::Public(match turn {
            Turn::Strike(Target::Merlin, named) => {
                PublicEvent::Assassinated { assassin, target: self.deal.one(named)? }
            }
            Turn::Strike(target, named) => {
                PublicEvent::Struck(Strike { assassin, target, players: self.deal.list(named) })
            }
            Turn::Unmask(seat, role) => {
                PublicEvent::Unmasked(KnownRole { player: self.deal.player(seat), role })
            }
            _ => return None,
        }))
    }
}
