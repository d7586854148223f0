//! Who holds which role.

use std::fmt;

use arrayvec::ArrayVec;
use rand::{Rng, seq::SliceRandom};
use serde::Deserialize;

use crate::{
    DealSetup, MAX_PLAYERS, Role, RoleConfig, SetupError, SetupProblem,
    intel::{Cards, Choices},
    seats::{Seat, Seats},
    traits::Sightlines,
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
    pub(crate) sightlines: Sightlines,
    pub(crate) choices: Choices,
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
        let (given, mut players) = (players.into_iter(), ArrayVec::new());
        let mut count = 0;
        for player in given.take(MAX_PLAYERS + 1) {
            count += 1;
            // One too many is only counted.
            let _ = players.try_push(player);
        }
        let mut problems = config.problems(count);
        let mut by_id = order_by_id(&players, &mut problems);
        if !problems.is_empty() {
            return Err(SetupError { problems, warnings: config.warnings(count) });
        }

        let holders = &mut by_id[..count];
        holders.shuffle(rng);
        let cards = Cards { holders, roles: &config.deck(count)[..count] };
        let mut deal = Self::assemble(players, config, &cards);
        cards.draw(config, &mut deal.choices, rng);
        if config.has_keyed_roles() {
            deal.draw_for_roles(holders, rng);
        }
        Ok(deal)
    }

    /// A table of roles with no intel and no ring yet, and the duty only on an Assassin card.
    #[inline]
    pub(crate) fn assemble(
        players: ArrayVec<P, MAX_PLAYERS>,
        config: RoleConfig,
        cards: &Cards<'_>,
    ) -> Self {
        let mut roles = [Role::Servant; MAX_PLAYERS];
        let mut sightlines = Sightlines::default();
        let mut card = Seats::NONE;
        for (seat, role) in cards.iter() {
            card |= Seats::only_if(seat, matches!(role, Role::Assassin | Role::MordredAssassin));
            roles[seat] = role;
            sightlines = sightlines.with(seat, role);
        }
        let assassin = if config.has_assassin() { card } else { Seats::NONE };
        let choices = Choices { assassin, ..Choices::default() };
        Self { players, config, roles, sightlines, choices }
    }

    /// Draws the duty, the intel and the ring, as far as this deal needs and lacks them.
    pub(crate) fn draw_choices(&mut self, rng: &mut (impl Rng + ?Sized)) {
        let holders = &self.by_id();
        let roles: Vec<Role> = holders.iter().map(|&seat| self.roles[seat]).collect();
        Cards { holders, roles: &roles }.draw(self.config, &mut self.choices, rng);
    }

    pub(crate) fn seat_of(&self, player: &P) -> Option<Seat> {
        self.players.iter().position(|seated| seated == player)
    }

    pub(crate) fn player(&self, seat: Seat) -> P {
        self.players[seat].clone()
    }

    pub(crate) fn reseat(&mut self, seat: Seat, player: P) {
        self.players[seat] = player;
    }

    pub(crate) fn one(&self, seat: Seats) -> Option<P> {
        seat.first().map(|seat| self.player(seat))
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

    /// The seats that were dealt a wanted role.
    pub(crate) fn holding(&self, wanted: impl Fn(Role) -> bool) -> Seats {
        self.everyone().iter().filter(|&seat| wanted(self.roles[seat])).collect()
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
///
/// Each two players are compared once, and the greater moves one place back. The places are four
/// bits each of one word, so there is no branch to guess, as there would be in a sort.
#[inline]
pub(crate) fn order_by_id<P: Ord>(
    players: &[P],
    problems: &mut Vec<SetupProblem>,
) -> [Seat; MAX_PLAYERS] {
    let mut places = 0_u64;
    for later in 1..MAX_PLAYERS {
        let Some(player) = players.get(later) else { break };
        for (earlier, other) in players[..later].iter().enumerate() {
            places += if other > player { 1 << (4 * earlier) } else { 1 << (4 * later) };
        }
    }
    let mut by_id = [0; MAX_PLAYERS];
    for seat in 0..players.len() {
        by_id[(places >> (4 * seat) & 0xf) as usize] = seat;
    }
    if by_id[..players.len()].windows(2).any(|pair| players[pair[0]] == players[pair[1]]) {
        report_repeats(players, problems);
    }
    by_id
}

#[cold]
fn report_repeats<P: Ord>(players: &[P], problems: &mut Vec<SetupProblem>) {
    for (seat, player) in players.iter().enumerate() {
        let earlier = players[..seat].iter().rposition(|other| other == player);
        problems.extend(earlier.map(|earlier| SetupProblem::RepeatedPlayer(earlier, seat)));
    }
}
