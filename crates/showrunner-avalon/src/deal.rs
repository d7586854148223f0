//! Who holds which role.

use std::{cmp::Ordering, fmt};

use arrayvec::ArrayVec;
use rand::{Rng, seq::SliceRandom};
use serde::Deserialize;

use crate::{
    DealSetup, MAX_PLAYERS, Role, RoleConfig, SetupError, SetupProblem,
    intel::{Draw, Intel, Ring},
    seats::{Seat, Seats},
};

/// The roles at a table, and every other secret choice that is made once, before play.
///
/// A deal says nothing until asked: [`role_view`](Self::role_view) answers for one player, and
/// [`secrets`](Self::secrets) for all. It is not `Serialize`; to save one, serialise its
/// [`secret_state`](Self::secret_state), which deserialises as a `Deal`.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "DealSetup<P>", bound = "P: Deserialize<'de> + Clone + Ord")]
pub struct Deal<P> {
    players: ArrayVec<P, MAX_PLAYERS>,
    pub(crate) config: RoleConfig,
    roles: [Role; MAX_PLAYERS],
    pub(crate) seen_by_merlin: Seats,
    pub(crate) seen_by_percival: Seats,
    pub(crate) conspirators: Seats,
    /// The one seat with the assassin's duty, or none without Merlin.
    pub(crate) assassin: Seats,
    pub(crate) intel: Intel,
    pub(crate) ring: Ring,
}

impl<P: Clone + Ord> Deal<P> {
    /// Deals to `players`, who sit in the order given.
    ///
    /// Every choice is uniform. With the same random numbers each player gets the same role and
    /// intel, in whatever order they sit.
    ///
    /// ```
    /// use rand::{SeedableRng, rngs::StdRng};
    /// use showrunner_avalon::{Deal, RoleConfig};
    ///
    /// let deal = Deal::new(1..=5, RoleConfig::new(), &mut StdRng::seed_from_u64(1))?;
    /// assert!(deal.role_view(&3).is_some());
    /// assert!(deal.role_view(&6).is_none());
    /// # Ok::<(), showrunner_avalon::SetupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Whatever [`RoleConfig::check`] refuses, and repeated players. No random number is used then.
    pub fn new(
        players: impl IntoIterator<Item = P>,
        config: RoleConfig,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Self, SetupError> {
        let mut given = players.into_iter().fuse();
        let players: ArrayVec<P, MAX_PLAYERS> = given.by_ref().take(MAX_PLAYERS).collect();
        let count = players.len() + usize::from(given.next().is_some());
        let mut problems = config.problems(count);
        let by_id = order_by_id(&players, &mut problems);
        if !problems.is_empty() {
            return Err(SetupError { problems, warnings: config.warnings(count) });
        }

        let mut deck = config.deck(count);
        deck[..count].shuffle(rng);
        let mut roles = [Role::Servant; MAX_PLAYERS];
        for (&seat, &role) in by_id[..count].iter().zip(&deck) {
            roles[seat] = role;
        }
        let mut deal = Self::undrawn(players, config, roles);
        deal.draw_missing(&by_id[..count], rng);
        Ok(deal)
    }

    /// A table of roles with no intel and no ring yet, and the duty only on an Assassin card.
    #[inline]
    pub(crate) fn undrawn(
        players: ArrayVec<P, MAX_PLAYERS>,
        config: RoleConfig,
        roles: [Role; MAX_PLAYERS],
    ) -> Self {
        let seats = |wanted: fn(Role) -> bool| {
            let all = roles.iter().enumerate();
            all.fold(Seats::NONE, |seats, (seat, &role)| seats | Seats::only_if(seat, wanted(role)))
        };
        let has_merlin = config.has_role(Role::Merlin);
        Self {
            seen_by_merlin: seats(Role::is_seen_by_merlin),
            seen_by_percival: seats(|role| matches!(role, Role::Merlin | Role::Morgana)),
            conspirators: seats(Role::conspires),
            assassin: if has_merlin { seats(|role| role == Role::Assassin) } else { Seats::NONE },
            intel: Intel::Plain,
            ring: Ring::default(),
            players,
            config,
            roles,
        }
    }

    pub(crate) fn draw_missing(&mut self, by_id: &[Seat], rng: &mut (impl Rng + ?Sized)) {
        let draw = Draw { roles: &self.roles, by_id };
        if self.assassin == Seats::NONE && self.config.has_role(Role::Merlin) {
            self.assassin = Seats::only(draw.duty(rng));
        }
        if self.intel == Intel::Plain {
            self.intel = draw.intel(self.config.mode(), rng);
        }
        if self.ring.seats().is_empty() && self.config.has_evil_ring() {
            self.ring = draw.ring(rng);
        }
    }

    pub(crate) fn seat_of(&self, player: &P) -> Option<Seat> {
        self.players.iter().position(|seated| seated == player)
    }

    pub(crate) fn player(&self, seat: Seat) -> P {
        self.players[seat].clone()
    }

    pub(crate) fn list(&self, seats: Seats) -> Vec<P> {
        let mut list = Vec::with_capacity(seats.len());
        list.extend(seats.iter().map(|seat| self.player(seat)));
        list
    }

    pub(crate) fn by_id(&self) -> Vec<Seat> {
        order_by_id(&self.players, &mut Vec::new())[..self.players.len()].to_vec()
    }
}

impl<P> Deal<P> {
    /// The players, in seating order.
    pub fn players(&self) -> &[P] {
        &self.players
    }

    /// The roles and house rules in play.
    pub fn config(&self) -> RoleConfig {
        self.config
    }

    pub(crate) fn roles(&self) -> &[Role] {
        &self.roles[..self.players.len()]
    }

    pub(crate) fn everyone(&self) -> Seats {
        Seats::all(self.players.len())
    }
}

impl<P: fmt::Debug> fmt::Debug for Deal<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deal")
            .field("players", &self.players)
            .field("config", &self.config)
            .finish_non_exhaustive()
    }
}

/// The seats sorted by their players' ids, in the first places. Reports any repeated player.
pub(crate) fn order_by_id<P: Ord>(
    players: &[P],
    problems: &mut Vec<SetupProblem>,
) -> [Seat; MAX_PLAYERS] {
    let mut by_id = [0; MAX_PLAYERS];
    for (seat, player) in players.iter().enumerate() {
        let mut place = seat;
        while place > 0 {
            let earlier = by_id[place - 1];
            match players[earlier].cmp(player) {
                Ordering::Less => break,
                Ordering::Equal => {
                    problems.push(SetupProblem::RepeatedPlayer(earlier, seat));
                    break;
                }
                Ordering::Greater => by_id[place] = earlier,
            }
            place -= 1;
        }
        by_id[place] = seat;
    }
    by_id
}
