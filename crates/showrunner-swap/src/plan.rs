//! The outcome of a swap, however it was reached.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::format_version::FormatVersion;
use crate::{Draw, MAX_PLAYERS, MAX_TRIBES};

/// How the players of a [`Plan`] were allocated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// Drawn with the same chance for every allocation that obeys the rules.
    Uniform,
    /// Drawn by a random walk that is close to uniform, because an exactly uniform draw was past
    /// the work limit.
    Search,
    /// Searched for the narrowest gap in strength.
    Balanced,
    /// The tribes start empty, and the host places every player later.
    Manual,
    /// The host named each player's tribe.
    Host,
    /// Captains picked their tribes.
    Draft,
    /// Players chose to leave their tribes.
    Mutiny,
    /// The tribes exchanged players who were named, not drawn.
    Trade,
}

/// Who goes to which tribe, and in which order that is revealed.
///
/// Each player is in exactly one of [`seats`](Self::seats), [`stayers`](Self::stayers) and
/// [`leftovers`](Self::leftovers). A plan is a secret until its [`Ceremony`](crate::Ceremony) has
/// revealed it: `Debug` leaves the players out, but the stored form does not.
#[derive(Clone, PartialEq, Eq)]
pub struct Plan<P, T> {
    method: Method,
    tribes: Vec<T>,
    /// Each player with an index into `tribes`, in the order of the reveals.
    seats: Vec<(P, usize)>,
    stayers: Vec<(P, usize)>,
    leftovers: Vec<P>,
    exile: bool,
    temporary: bool,
}

impl<P, T> Plan<P, T> {
    pub(crate) fn from_parts(
        method: Method,
        tribes: Vec<T>,
        seats: Vec<(P, usize)>,
        leftovers: Vec<P>,
    ) -> Self {
        Self {
            method,
            tribes,
            seats,
            stayers: Vec::new(),
            leftovers,
            exile: false,
            temporary: false,
        }
    }

    /// How the players were allocated.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether every allocation that obeys the rules had exactly the same chance.
    pub fn is_uniform(&self) -> bool {
        self.method == Method::Uniform
    }

    /// The destinations, in the host's order.
    pub fn tribes(&self) -> &[T] {
        &self.tribes
    }

    /// Every player who is revealed, with their tribe, in the order of the reveals.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = (&P, &T)> {
        self.seats.iter().map(|(player, tribe)| (player, &self.tribes[*tribe]))
    }

    /// The players whom the host places later.
    pub fn leftovers(&self) -> &[P] {
        &self.leftovers
    }

    /// The players who stay on their tribe and get no reveal, as in a mutiny or a trade.
    pub fn stayers(&self) -> impl ExactSizeIterator<Item = (&P, &T)> {
        self.stayers.iter().map(|(player, tribe)| (player, &self.tribes[*tribe]))
    }

    /// Every player who ends on a tribe: the stayers, then the seats.
    pub fn allocation(&self) -> impl Iterator<Item = (&P, &T)> {
        self.stayers().chain(self.seats())
    }

    /// Whether the leftovers go into exile until the host places them.
    pub fn exiles_leftovers(&self) -> bool {
        self.exile
    }

    /// Whether this is a temporary split, which archives nothing.
    pub fn is_temporary(&self) -> bool {
        self.temporary
    }

    pub(crate) fn with_ids<Q, U>(self, id: impl Fn(P) -> Q, tribes: Vec<U>) -> Plan<Q, U> {
        let seated = |seats: Vec<(P, usize)>| seats.into_iter().map(|(p, t)| (id(p), t)).collect();
        Plan {
            method: self.method,
            tribes,
            seats: seated(self.seats),
            stayers: seated(self.stayers),
            leftovers: self.leftovers.into_iter().map(&id).collect(),
            exile: self.exile,
            temporary: self.temporary,
        }
    }

    pub(crate) fn exiling(self, exile: bool) -> Self {
        Self { exile, ..self }
    }

    /// Every player with the index of their tribe: the seats, the leftovers, then the stayers.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&P, Option<usize>)> {
        (0..self.seats.len() + self.leftovers.len() + self.stayers.len()).map(|at| self.entry(at))
    }

    pub(crate) fn entry(&self, index: usize) -> (&P, Option<usize>) {
        let (player, tribe) = match index.checked_sub(self.seats.len()) {
            None => &self.seats[index],
            Some(index) => match self.leftovers.get(index) {
                Some(player) => return (player, None),
                None => &self.stayers[index - self.leftovers.len()],
            },
        };
        (player, Some(*tribe))
    }
}

/// What a format adds to the plan of a draw.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Staging<P> {
    /// In order of id.
    pub(crate) stayers: Vec<P>,
    pub(crate) exile: bool,
    pub(crate) temporary: bool,
}

/// Orders reveals one tribe after another, and keeps the order within each tribe.
fn round_robin<P>(seats: Vec<(P, usize)>, tribes: usize) -> Vec<(P, usize)> {
    let mut rounds = vec![0; tribes];
    let ranked = seats.into_iter().map(|(player, tribe)| {
        rounds[tribe] += 1;
        (rounds[tribe], tribe, player)
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_unstable_by_key(|&(round, tribe, _)| (round, tribe));
    ranked.into_iter().map(|(_, tribe, player)| (player, tribe)).collect()
}

impl<P: Clone, T: Clone> Plan<P, T> {
    /// `seats` has an entry for each of the draw's players. Only the `movers` are revealed.
    pub(crate) fn from_moves(
        method: Method,
        draw: &Draw<P, T>,
        seats: &[Option<usize>],
        movers: &[usize],
    ) -> Self {
        let (players, tribes) = (draw.players(), draw.tribes());
        let reveals = movers.iter().filter_map(|&at| Some((players[at].clone(), seats[at]?)));
        let reveals = round_robin(reveals.collect(), tribes.len());
        let mut plan = Self::from_parts(method, tribes.to_vec(), reveals, Vec::new());
        let movers: BTreeSet<_> = movers.iter().collect();
        for (at, player) in players.iter().enumerate() {
            match seats[at] {
                None => plan.leftovers.push(player.clone()),
                Some(tribe) if !movers.contains(&at) => plan.stayers.push((player.clone(), tribe)),
                Some(_) => {}
            }
        }
        plan
    }
}

impl<P: Ord, T: Ord> Plan<P, T> {
    pub(crate) fn staged(mut self, staging: &Staging<P>) -> Self {
        if !staging.stayers.is_empty() {
            let stays = |(player, _): &(P, usize)| staging.stayers.binary_search(player).is_ok();
            let (stayers, movers): (Vec<_>, _) = self.seats.into_iter().partition(stays);
            self.stayers.extend(stayers);
            self.stayers.sort_unstable();
            self.seats = round_robin(movers, self.tribes.len());
        }
        Self { exile: staging.exile, temporary: staging.temporary, ..self }
    }

    /// What is wrong with a loaded plan. It names nobody, since errors end up in logs.
    fn damage(&self) -> Option<&'static str> {
        let players = self.seats.len() + self.stayers.len() + self.leftovers.len();
        if !(1..=MAX_PLAYERS).contains(&players) {
            Some("it has no players, or more than the limit")
        } else if !(1..=MAX_TRIBES).contains(&self.tribes.len()) {
            Some("it has no tribes, or more than the limit")
        } else if self.tribes.iter().collect::<BTreeSet<_>>().len() < self.tribes.len() {
            Some("a tribe appears twice")
        } else if self.entries().map(|(player, _)| player).collect::<BTreeSet<_>>().len() < players
        {
            Some("a player appears twice")
        } else if self.entries().any(|(_, tribe)| tribe >= Some(self.tribes.len())) {
            Some("a player is seated in a tribe that it does not list")
        } else if self.method == Method::Manual && self.leftovers.len() < players {
            Some("a manual swap seats nobody")
        } else {
            None
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<Tribes, Seats, Players> {
    format: FormatVersion<1>,
    method: Method,
    tribes: Tribes,
    seats: Seats,
    stayers: Seats,
    leftovers: Players,
    exile: bool,
    temporary: bool,
}

impl<P: Serialize, T: Serialize> Serialize for Plan<P, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { method, tribes, seats, stayers, leftovers, exile, temporary } = self;
        let (format, method, exile, temporary) =
            (FormatVersion::FIRST, *method, *exile, *temporary);
        Stored { format, method, tribes, seats, stayers, leftovers, exile, temporary }
            .serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de> + Ord, T: Deserialize<'de> + Ord> Deserialize<'de> for Plan<P, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { method, tribes, seats, stayers, leftovers, exile, temporary, .. } =
            Stored::deserialize(deserializer)?;
        let plan = Self { method, tribes, seats, stayers, leftovers, exile, temporary };
        match plan.damage() {
            Some(why) => Err(de::Error::custom(format_args!("the saved plan is damaged: {why}"))),
            None => Ok(plan),
        }
    }
}

// A plan is secret until it is revealed, so a stray `{:?}` must not print it.
impl<P, T> fmt::Debug for Plan<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("method", &self.method).finish_non_exhaustive()
    }
}
