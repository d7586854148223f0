//! What one player learns from the deal.

use std::{fmt, ops::Deref};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{
    Deal, Role,
    intel::Intel,
    lineup::evil_seats,
    opaque_debug,
    seats::{Seat, Seats},
};

/// The few players that a role sees, in seating order. It reads as a slice, and does not allocate.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerList<P>(ArrayVec<P, 5>);

impl<P> Deref for PlayerList<P> {
    type Target = [P];

    fn deref(&self) -> &[P] {
        &self.0
    }
}

impl<'a, P> IntoIterator for &'a PlayerList<P> {
    type Item = &'a P;
    type IntoIter = std::slice::Iter<'a, P>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<P: fmt::Debug> fmt::Debug for PlayerList<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One player's card, and whom it lets them see. For that player's eyes only.
///
/// Its `Debug` output is blank, so that a log cannot leak it. To show it, use
/// [`describe`](Self::describe).
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoleView<P> {
    /// Their card.
    pub role: Role,
    /// Whether they name Merlin after three successful quests.
    pub is_assassin: bool,
    /// Whom they see.
    pub sight: Sight<P>,
}
opaque_debug!(RoleView);

/// Whom a role sees. Its `Debug` output is blank.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sight<P> {
    /// Servants and Oberon see nobody.
    Nobody,
    /// Merlin's single list.
    #[non_exhaustive]
    Evil {
        /// Evil players, and the decoy if there is one.
        players: PlayerList<P>,
        /// Whether exactly one of `players` is in fact good.
        has_decoy: bool,
        /// How many evil players are not listed: Mordred and chaos Oberon.
        hidden_count: usize,
    },
    /// Merlin's two groups, in either Split Intel mode.
    SplitIntel(SplitIntel<P>),
    /// Percival sees Merlin and Morgana, as far as they are dealt.
    MerlinCandidates(PlayerList<P>),
    /// An evil player sees the others, except Oberon, but not their roles.
    Teammates(PlayerList<P>),
    /// In the Evil Ring, an evil player sees only this one.
    NextInRing(P),
}
opaque_debug!(Sight);

/// Merlin's two groups.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SplitIntel<P> {
    /// Players who are evil for certain. May be empty.
    pub certain_evil: PlayerList<P>,
    /// One evil and one good player. Their order is that of their seats, and so says nothing.
    pub mixed: PlayerList<P>,
    /// How many of Mordred and chaos Oberon are dealt.
    pub hidden_count: usize,
    /// How many evil players are in neither group. With four visible evil players this is one more
    /// than `hidden_count`.
    pub evil_not_shown: usize,
}
opaque_debug!(SplitIntel);

impl<P: Clone> SplitIntel<P> {
    /// The same groups with names and labels, ready to send to Merlin's screen.
    pub fn visibility(&self, mut name: impl FnMut(&P) -> String) -> SplitIntelVisibility<P> {
        let mut named = |players: &[P]| {
            players.iter().map(|id| NamedPlayer { id: id.clone(), name: name(id) }).collect()
        };
        SplitIntelVisibility {
            enabled: true,
            certain_evil: named(&self.certain_evil),
            mixed_intel: named(&self.mixed),
            hidden_count: self.hidden_count,
            evil_not_shown: self.evil_not_shown,
            certain_label: "🎯 Certain Evil - These players are definitely evil",
            mixed_label: "❓ Mixed Intel - One is evil, one is good",
        }
    }
}

/// [`SplitIntel`] with names and labels. Its JSON keys are in camel case.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SplitIntelVisibility<P> {
    /// Always true.
    pub enabled: bool,
    /// Players who are evil for certain.
    pub certain_evil: Vec<NamedPlayer<P>>,
    /// One evil and one good player, in seating order.
    pub mixed_intel: Vec<NamedPlayer<P>>,
    /// How many of Mordred and chaos Oberon are dealt.
    pub hidden_count: usize,
    /// How many evil players are in neither group.
    pub evil_not_shown: usize,
    /// The heading for `certain_evil`.
    pub certain_label: &'static str,
    /// The heading for `mixed_intel`.
    pub mixed_label: &'static str,
}
opaque_debug!(SplitIntelVisibility);

/// A player's id, and the name to show for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NamedPlayer<P> {
    /// The player.
    pub id: P,
    /// What to call them.
    pub name: String,
}

impl<P: Clone + Ord> Deal<P> {
    /// What `player` learns from the deal, the same at every look. `None` if they have no seat.
    pub fn role_view(&self, player: &P) -> Option<RoleView<P>> {
        self.seat_of(player).map(|seat| self.role_view_at(seat))
    }

    /// Every player with their own view, in seating order, to hand out in private.
    pub fn secret_role_views(&self) -> impl ExactSizeIterator<Item = (&P, RoleView<P>)> {
        self.players().iter().enumerate().map(|(seat, player)| (player, self.role_view_at(seat)))
    }

    #[inline]
    pub(crate) fn role_view_at(&self, seat: Seat) -> RoleView<P> {
        let role = self.roles()[seat];
        let conspires = self.conspirators.contains(seat);
        let sight = if role == Role::Merlin {
            self.merlin_sight()
        } else if let Some(next) = self.choices.ring.after(seat) {
            Sight::NextInRing(self.player(next))
        } else if role.conspires() || role == Role::Percival {
            let teammates = self.conspirators.except(Seats::only(seat));
            let seen = self.short_list(if conspires { teammates } else { self.seen_by_percival });
            if conspires { Sight::Teammates(seen) } else { Sight::MerlinCandidates(seen) }
        } else {
            Sight::Nobody
        };
        RoleView { role, is_assassin: self.choices.assassin.contains(seat), sight }
    }

    #[inline]
    fn merlin_sight(&self) -> Sight<P> {
        let hidden_count = self.config.hidden_count();
        let list = |seats, has_decoy| Sight::Evil {
            players: self.short_list(seats),
            has_decoy,
            hidden_count,
        };
        match self.choices.intel {
            Intel::Plain => list(self.seen_by_merlin, false),
            Intel::Decoy(decoy) => list(self.seen_by_merlin | decoy, true),
            Intel::Split { certain, evil, good } => Sight::SplitIntel(SplitIntel {
                certain_evil: self.short_list(certain),
                mixed: self.short_list(evil | good),
                hidden_count,
                evil_not_shown: evil_seats(self.players().len()) - certain.len() - 1,
            }),
        }
    }

    /// No role sees more than four evil players and a decoy.
    #[inline]
    fn short_list(&self, seats: Seats) -> PlayerList<P> {
        let mut list = ArrayVec::new();
        for seat in seats.iter() {
            list.push(self.player(seat));
        }
        PlayerList(list)
    }
}
