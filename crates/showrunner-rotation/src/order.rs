use std::{cmp::Reverse, fmt, sync::Arc};

use rand::{Rng, RngExt};

use crate::{
    seat::Seat,
    team::{Dealer, Team},
};

/// How the next holder of a role is chosen.
///
/// Every order but `Fixed` gives each player one turn a lap, and never the same player two in a
/// row. [`RulesSetup::allow_repeats`](crate::RulesSetup::allow_repeats) gives up both.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Roles are dealt once, in the order listed, and never rotate. It promises no fairness.
    Fixed,
    /// A queue. Joiners enter at the back, and a player who is away loses their turn.
    Sequential,
    /// A draw among those still due this lap. Joiners wait for the next lap.
    Random,
    /// The lowest score among those still due this lap. A tie goes to the longest wait.
    LowestScore,
    /// The highest score among those still due this lap. A tie goes to the longest wait.
    HighestScore,
    /// The [`CustomOrder`] of this name chooses among those still due this lap.
    Custom(String),
}

impl Order {
    pub(crate) const ALLOWED: &str =
        r#""fixed", "sequential", "random", "lowest_score", "highest_score" or "custom:NAME""#;

    pub(crate) fn parse(text: &str) -> Option<Self> {
        if let Some(name) = text.strip_prefix("custom:") {
            return Some(Self::Custom(name.to_owned()));
        }
        let text = text.replace('-', "_");
        [Self::Fixed, Self::Sequential, Self::Random, Self::LowestScore, Self::HighestScore]
            .into_iter()
            .find(|order| order.to_string() == text)
    }

    pub(crate) fn follows_seats(&self) -> bool {
        matches!(self, Self::Fixed | Self::Sequential)
    }
}

/// Writes the order as a config names it.
impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fixed => "fixed",
            Self::Sequential => "sequential",
            Self::Random => "random",
            Self::LowestScore => "lowest_score",
            Self::HighestScore => "highest_score",
            Self::Custom(name) => return write!(f, "custom:{name}"),
        })
    }
}

/// An order of a bot's own.
///
/// It is offered only players who may take the role now, so it cannot break a rotation, and it is
/// as fair as the built-in orders unless the rules allow repeats.
///
/// A saved rotation holds the order's name and its [memory](Choice::memory), but not its code.
/// Call [`Rotation::attach`](crate::Rotation::attach) after loading; until then, commands are refused.
///
/// ```
/// # use std::time::SystemTime;
/// # use rand::{Rng, SeedableRng, rngs::StdRng};
/// # use showrunner_rotation::*;
/// struct YoungestAccount;
///
/// impl CustomOrder<u64> for YoungestAccount {
///     fn name(&self) -> &'static str {
///         "youngest"
///     }
///
///     fn pick<'a>(&self, choice: Choice<'a, u64>, _: &mut dyn Rng) -> Option<&'a Candidate<'a, u64>> {
///         choice.candidates.iter().max_by_key(|candidate| candidate.player)
///     }
/// }
///
/// # let (now, rng) = (SystemTime::UNIX_EPOCH, &mut StdRng::seed_from_u64(1));
/// let rules = RulesSetup::new().role(Role::rotating("dealer", 1)).role(Role::rest("player"));
/// let rules = rules.order(Order::Custom("youngest".into())).check()?;
/// let setup = RotationSetup::new(rules).players([10, 30, 20]).custom_order(YoungestAccount);
/// let saved = serde_json::to_string(&setup.start(now, rng)?)?;
///
/// let mut table: Rotation<u64> = serde_json::from_str(&saved)?;
/// table.attach(YoungestAccount)?;
/// table.advance(table.turn(), now, rng)?;
/// assert_eq!(table.role_of(&20), Some("dealer"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait CustomOrder<P>: Send + Sync {
    /// The name in [`Order::Custom`]. Keep it for as long as saved rotations use it.
    fn name(&self) -> &str;

    /// Chooses who fills one slot. `None` leaves it to the longest wait.
    fn pick<'a>(&self, choice: Choice<'a, P>, rng: &mut dyn Rng) -> Option<&'a Candidate<'a, P>>;
}

impl<P, O: CustomOrder<P> + ?Sized> CustomOrder<P> for Arc<O> {
    fn name(&self) -> &str {
        (**self).name()
    }

    fn pick<'a>(&self, choice: Choice<'a, P>, rng: &mut dyn Rng) -> Option<&'a Candidate<'a, P>> {
        (**self).pick(choice, rng)
    }
}

/// What a [`CustomOrder`] is asked.
#[derive(Debug)]
#[non_exhaustive]
pub struct Choice<'a, P> {
    /// The role to fill.
    pub role: &'a str,
    /// Who may fill it, in the order they sat down. Never empty.
    pub candidates: &'a [Candidate<'a, P>],
    /// The order's own notes, saved with the rotation. Each team has its own, empty at first.
    pub memory: &'a mut String,
}

/// A player who may take a role now.
#[derive(Debug)]
#[non_exhaustive]
pub struct Candidate<'a, P> {
    /// The player.
    pub player: &'a P,
    /// Their score, as last set.
    pub score: i64,
    /// How many turns the order has given them since they sat down.
    pub turns: u64,
    /// How many turns their team has dealt since their last one, or since they sat down.
    pub waited: u64,
    seat: usize,
}

/// The code of a custom order. It is not state, so it takes no part in comparing rotations.
#[derive(Clone)]
pub(crate) struct Attached<P>(pub(crate) Option<Arc<dyn CustomOrder<P>>>);

impl<P> PartialEq for Attached<P> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<P> Eq for Attached<P> {}

impl<P> fmt::Debug for Attached<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map(CustomOrder::name).fmt(f)
    }
}

/// Where an order's luck comes from.
pub(crate) enum Chance<'a> {
    Draw(&'a mut dyn Rng),
    /// Looking ahead: nothing is drawn, and `known` becomes false if a draw would have decided.
    Forecast {
        known: bool,
    },
}

impl<P: Ord, T> Team<P, T> {
    /// Lets the order choose one of these seats for a slot. `None` if there are none.
    pub(crate) fn choose(
        &mut self,
        slot: usize,
        mut among: Vec<usize>,
        dealer: &mut Dealer<'_, '_, P>,
    ) -> Option<usize> {
        let seats = &self.seats;
        let listed = among.iter().copied();
        let longest_wait = listed.clone().min_by_key(|&it| seats[it].last_deal)?;
        let chosen = match (dealer.rules.order(), &mut *dealer.chance) {
            (Order::Fixed | Order::Sequential, _) => None,
            (Order::LowestScore, _) => {
                listed.min_by_key(|&it| (seats[it].score, seats[it].last_deal))
            }
            (Order::HighestScore, _) => {
                listed.min_by_key(|&it| (Reverse(seats[it].score), seats[it].last_deal))
            }
            (Order::Random | Order::Custom(_), Chance::Forecast { known }) => {
                *known &= among.len() == 1;
                None
            }
            (Order::Random, Chance::Draw(rng)) => {
                // By id, so that the order in which players were listed cannot change a seeded draw.
                let rank = rng.random_range(0..among.len());
                Some(*among.select_nth_unstable_by_key(rank, |&it| &seats[it].player).1)
            }
            (Order::Custom(_), Chance::Draw(rng)) => {
                let candidate = |seat: usize| {
                    let Seat { ref player, score, turns, last_deal, .. } = seats[seat];
                    Candidate { player, score, turns, waited: self.deals - last_deal, seat }
                };
                let candidates: Vec<_> = listed.map(candidate).collect();
                let role = dealer.rules.role_in(slot).name();
                let choice = Choice { role, candidates: &candidates, memory: &mut self.memory };
                dealer
                    .custom
                    .0
                    .as_ref()
                    .and_then(|custom| custom.pick(choice, *rng))
                    .map(|it| it.seat)
            }
        };
        Some(chosen.unwrap_or(longest_wait))
    }
}
