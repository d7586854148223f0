//! What one player learns from the deal.

use std::{fmt, ops::Deref};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{
    Deal, MAX_PLAYERS, Role, Target,
    draws::SeatsShown,
    intel::Intel,
    lineup::evil_seats,
    opaque_debug,
    seats::{Seat, Seats},
    traits::{Sees, Traits},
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
    /// Their card, as far as they know: Melron reads Merlin here, and Moregano reads Morgana. In a
    /// game's views, a Lancelot who has changed sides reads his new role.
    pub role: Role,
    /// Whether they make the assassin's attempt after three successful quests.
    pub is_assassin: bool,
    /// Whom they saw at the deal.
    pub sight: Sight<P>,
    /// Those in `sight` whose role they are told too, in seating order. A Lancelot's label follows
    /// his switches.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<KnownRole<P>>,
    /// What they may strike at, if they are the assassin and Merlin is not the only target.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Target>,
}
opaque_debug!(RoleView);

/// A player together with a role.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KnownRole<P> {
    /// The player.
    pub player: P,
    /// The role that they are said to have.
    pub role: Role,
}
opaque_debug!(KnownRole);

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
        /// How many evil players are not listed: the Mordreds and chaos Oberon.
        hidden_count: usize,
    },
    /// Merlin's two groups, in either Split Intel mode.
    SplitIntel(SplitIntel<P>),
    /// Percival sees Merlin and Morgana, as far as they are dealt.
    MerlinCandidates(PlayerList<P>),
    /// An evil player sees the others, except Oberon. Hitberon and the Evil Lancelot are in the
    /// list, and in [`RoleView::known`].
    Teammates(PlayerList<P>),
    /// In the Evil Ring, an evil player sees only this one.
    NextInRing(P),
    /// Tristan and Isolde see each other.
    Lover(P),
    /// Guinevere sees both Lancelots.
    Lancelots(PlayerList<P>),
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
        let is_assassin = self.choices.assassin.contains(seat);
        let role = self.roles()[seat];
        // The views are built here, not in `extras`: copying whole ones costs a fifth of a deal.
        if self.config.has_keyed_roles() {
            let (role, (glimpse, known, targets)) = (role.believed(), self.extras(seat));
            let sight = self.sight(role.traits().sees, |_| (glimpse.seen, glimpse.pair));
            return RoleView { role, is_assassin, sight, known, targets };
        }
        let sight = self.sight(role.traits().sees, |sees| self.seen(sees, seat));
        RoleView { role, is_assassin, sight, known: Vec::new(), targets: Vec::new() }
    }

    /// What only the roles of format 2 bring to a view: a glimpse that may be false, its labels,
    /// and other targets.
    #[cold]
    fn extras(&self, seat: Seat) -> (SeatsShown, Vec<KnownRole<P>>, Vec<Target>) {
        let glimpse = self.false_glimpse(seat).unwrap_or_else(|| self.glimpse(seat));
        let targets = self.choices.assassin.contains(seat).then(|| self.config.targets());
        let targets = targets.filter(|targets| *targets != [Target::Merlin]).unwrap_or_default();
        (glimpse, self.known(&glimpse), targets)
    }

    /// The list and the pair that a way of seeing truly shows to `seat`.
    #[inline]
    fn seen(&self, sees: Sees, seat: Seat) -> (Seats, Seats) {
        let plain = self.sightlines.shown(sees).except(Seats::only(seat));
        match (sees, self.choices.intel) {
            (Sees::Evil, Intel::Decoy(decoy)) => (plain | decoy, Seats::NONE),
            (Sees::Evil, Intel::Split { certain, evil, good }) => (certain, evil | good),
            _ if self.config.has_evil_ring() && sees == Sees::Cabal => {
                (self.choices.ring.after(seat), Seats::NONE)
            }
            _ => (plain, Seats::NONE),
        }
    }

    /// What the role in `seat` truly sees.
    pub(crate) fn glimpse(&self, seat: Seat) -> SeatsShown {
        let &Traits { sees, reads_roles, .. } = self.roles()[seat].traits();
        let (seen, pair) = self.seen(sees, seat);
        let mut labels = [None; MAX_PLAYERS];
        for other in seen.iter() {
            let role = self.roles()[other];
            labels[other] = (reads_roles || role.traits().named_to == Some(sees)).then_some(role);
        }
        SeatsShown { seen, pair, labels }
    }

    pub(crate) fn known(&self, glimpse: &SeatsShown) -> Vec<KnownRole<P>> {
        let known =
            |seat| Some(KnownRole { role: glimpse.labels[seat]?, player: self.player(seat) });
        glimpse.seen.iter().filter_map(known).collect()
    }

    /// True and false sights are both built here, so that nothing but the players can differ.
    #[inline]
    fn sight(&self, sees: Sees, shown: impl Fn(Sees) -> (Seats, Seats)) -> Sight<P> {
        if sees == Sees::Nobody {
            return Sight::Nobody;
        }
        if sees == Sees::Evil {
            return self.merlin_sight(shown(Sees::Evil));
        }
        let (seats, _) = shown(sees);
        if self.config.has_evil_ring() && sees == Sees::Cabal {
            return self.one(seats).map_or(Sight::Nobody, Sight::NextInRing);
        }
        if sees == Sees::Lover {
            return self.one(seats).map_or(Sight::Nobody, Sight::Lover);
        }
        // One list for all three: the roles come in a random order, so each branch is a costly guess.
        let players = self.short_list(seats);
        match sees {
            Sees::Cabal => Sight::Teammates(players),
            Sees::Lancelots => Sight::Lancelots(players),
            _ => Sight::MerlinCandidates(players),
        }
    }

    #[inline]
    fn merlin_sight(&self, (seen, pair): (Seats, Seats)) -> Sight<P> {
        let (players, hidden_count) = (self.short_list(seen), self.config.hidden_count());
        match self.choices.intel {
            Intel::Split { .. } => Sight::SplitIntel(SplitIntel {
                evil_not_shown: evil_seats(self.players().len()) - players.len() - 1,
                certain_evil: players,
                mixed: self.short_list(pair),
                hidden_count,
            }),
            intel => Sight::Evil { players, has_decoy: intel != Intel::Plain, hidden_count },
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
