//! The random choices of a deal besides the roles: the duty, Merlin's intel and the ring.

use arrayvec::ArrayVec;
use rand::{Rng, RngExt, seq::SliceRandom};

use crate::{
    LoyaltyCard, MAX_PLAYERS, MerlinMode, Role, RoleConfig,
    draws::SeatsShown,
    lineup::certain_count,
    seats::{Seat, Seats},
    traits::Roles,
};

/// What blurs Merlin's view. Every set but `certain` holds one seat.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Intel {
    #[default]
    Plain,
    Decoy(Seats),
    Split {
        certain: Seats,
        evil: Seats,
        good: Seats,
    },
}

/// For each seat in the Evil Ring, the one seat that it sees.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Ring([Seats; MAX_PLAYERS]);

impl Ring {
    pub(crate) fn new(cycle: &[Seat]) -> Self {
        let mut ring = Self::default();
        for (&seat, &next) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            ring.0[seat] = Seats::only(next);
        }
        ring
    }

    #[inline]
    pub(crate) fn after(&self, seat: Seat) -> Seats {
        self.0[seat]
    }
}

/// What a deal decides besides the roles. The default is that nothing is decided.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Choices {
    /// The one seat with the assassin's duty, if the game has a target.
    pub(crate) assassin: Seats,
    pub(crate) intel: Intel,
    pub(crate) ring: Ring,
    /// In seating order.
    pub(crate) false_sights: Vec<(Seat, SeatsShown)>,
    pub(crate) loyalty: Option<[LoyaltyCard; 5]>,
    pub(crate) disguise: Option<Role>,
}

/// A legal table of roles, each with the seat that holds it.
///
/// To draw from, they are in an order that owes nothing to how the players were listed.
pub(crate) struct Cards<'a> {
    pub(crate) holders: &'a [Seat],
    pub(crate) roles: &'a [Role],
}

/// Seats to choose among. No side has more than six.
type Pool = ArrayVec<Seat, 6>;

/// Removes a uniformly chosen seat. The checks on a configuration keep pools from running dry.
#[inline]
fn take(pool: &mut Pool, rng: &mut (impl Rng + ?Sized)) -> Seats {
    #[expect(clippy::cast_possible_truncation, reason = "at most six; a usize range is slower")]
    let index = rng.random_range(0..pool.len() as u32);
    Seats::only(pool.swap_remove(index as usize))
}

impl Cards<'_> {
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Seat, Role)> {
        self.holders.iter().copied().zip(self.roles.iter().copied())
    }

    #[inline]
    fn holding(&self, wanted: impl Fn(Role) -> bool) -> impl Iterator<Item = Seat> {
        self.iter().filter_map(move |(seat, role)| wanted(role).then_some(seat))
    }

    /// Completes `choices` with whatever `config` calls for and they lack.
    #[inline]
    pub(crate) fn draw(
        &self,
        config: RoleConfig,
        choices: &mut Choices,
        rng: &mut (impl Rng + ?Sized),
    ) {
        if choices.assassin == Seats::NONE && config.has_assassin() {
            choices.assassin =
                take(&mut self.holding(|role| config.may_strike(role)).collect(), rng);
        }
        if choices.intel == Intel::Plain && config.mode() != MerlinMode::Standard {
            choices.intel = self.intel(config.mode(), rng);
        }
        if config.has_evil_ring() && choices.ring == Ring::default() {
            // Every cycle comes from equally many orders, so a uniform order is a uniform cycle.
            let mut cycle: Pool = self.holding(Role::conspires).collect();
            cycle.shuffle(rng);
            choices.ring = Ring::new(&cycle);
        }
    }

    #[inline]
    fn intel(&self, mode: MerlinMode, rng: &mut (impl Rng + ?Sized)) -> Intel {
        let (mut good, mut candidates) = (Pool::new(), Pool::new());
        let mut certain = Seats::NONE;
        for (seat, role) in self.iter() {
            if role.can_be_framed() {
                good.push(seat);
            } else if Roles::SEEN_BY_MERLIN.contains(role) {
                certain = certain.with(seat);
                if mode == MerlinMode::SplitIntel || role == Role::OberonStandard {
                    candidates.push(seat);
                }
            }
        }
        let good = take(&mut good, rng);
        if mode == MerlinMode::Decoy {
            return Intel::Decoy(good);
        }
        // In Oberon's mode he is the only candidate, so nobody is left out below.
        let kept = certain_count(candidates.len());
        let evil = take(&mut candidates, rng);
        certain = certain.except(evil);
        while candidates.len() > kept {
            certain = certain.except(take(&mut candidates, rng));
        }
        Intel::Split { certain, evil, good }
    }
}
