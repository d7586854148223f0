//! What a draw makes likely, and what it makes certain.

use std::fmt;

use num_bigint::BigUint;

use super::engine::OddsTable;
use super::{Chance, Count};

/// The exact odds of a uniform draw, from [`Allocations::odds`](super::Allocations::odds).
///
/// Uniform does not mean equal: a rule about two players moves everyone's odds.
///
/// ```
/// use showrunner_swap::{DrawSetup, Rule};
///
/// let setup = DrawSetup::new(["Ana", "Bo", "Cy", "Di"], ["Luzon", "Solana"]);
/// let draw = setup.rule(Rule::apart(["Ana", "Bo"])).check()?;
/// let odds = draw.allocations()?.odds()?;
/// assert_eq!(odds.together(&"Ana", &"Cy").unwrap().to_string(), "50.0%");
///
/// let forced: Vec<String> = odds.forced().map(|fact| fact.to_string()).collect();
/// assert_eq!(forced, ["Ana and Bo are never together", "Cy and Di are never together"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Odds<P, T> {
    /// Both in order of id.
    pub(super) players: Vec<P>,
    pub(super) tribes: Vec<T>,
    pub(super) table: OddsTable,
}

impl<P: Clone + Ord, T: Clone + Ord> Odds<P, T> {
    /// The number of allocations that obey the rules.
    pub fn count(&self) -> Count {
        Count(self.table.total.clone())
    }

    /// The chance that a player goes to a tribe; `None` if either is not in the draw.
    pub fn on_tribe(&self, player: &P, tribe: &T) -> Option<Chance> {
        let tribe = self.tribes.binary_search(tribe).ok()?;
        Some(self.chance(self.table.on_tribe(self.index(player)?, tribe)))
    }

    /// The chance that a player is left over; `None` if they are not in the draw.
    pub fn left_over(&self, player: &P) -> Option<Chance> {
        Some(self.chance(self.table.left_over(self.index(player)?)))
    }

    /// The chance that two players share a tribe; `None` if either is not in the draw.
    pub fn together(&self, a: &P, b: &P) -> Option<Chance> {
        Some(self.chance(&self.table.on_one_tribe(self.index(a)?, self.index(b)?)))
    }

    /// Everything that is the same in every allocation, whether a rule says so or only implies it.
    ///
    /// The facts about single players come first. Those about pairs are found as they are asked
    /// for, since a large cast can have millions.
    pub fn forced(&self) -> impl Iterator<Item = Forced<P, T>> {
        let everyone = 0..self.players.len();
        let about_pairs = self.table.forced_pairs().map(|(a, b, is_together)| {
            let fact = if is_together { Forced::Together } else { Forced::Apart };
            fact(self.players[a].clone(), self.players[b].clone())
        });
        everyone.flat_map(|player| self.forced_on(player)).chain(about_pairs)
    }

    fn forced_on(&self, index: usize) -> Vec<Forced<P, T>> {
        let player = || self.players[index].clone();
        let tribes_with = |ways: &BigUint| {
            let tribes = self.tribes.iter().enumerate();
            let matching = tribes.filter(|&(tribe, _)| self.table.on_tribe(index, tribe) == ways);
            matching.map(|(_, tribe)| tribe.clone()).collect::<Vec<T>>()
        };
        if *self.table.left_over(index) == self.table.total {
            vec![Forced::LeftOver(player())]
        } else if let Some(tribe) = tribes_with(&self.table.total).pop() {
            vec![Forced::On(player(), tribe)]
        } else {
            let never = tribes_with(&BigUint::ZERO);
            never.into_iter().map(|tribe| Forced::NotOn(player(), tribe)).collect()
        }
    }

    fn index(&self, player: &P) -> Option<usize> {
        self.players.binary_search(player).ok()
    }

    fn chance(&self, favourable: &BigUint) -> Chance {
        Chance::new(favourable, &self.table.total)
    }
}

/// Something that holds in every valid allocation.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Forced<P, T> {
    /// The player goes to this tribe.
    On(P, T),
    /// The player goes elsewhere, though where is still open.
    NotOn(P, T),
    /// The player is left over.
    LeftOver(P),
    /// The two share a tribe.
    Together(P, P),
    /// The two do not share a tribe.
    Apart(P, P),
}

impl<P, T> Forced<P, T> {
    /// The same fact over other ids: display names, say, to show it to a host.
    ///
    /// ```
    /// use showrunner_swap::Forced;
    ///
    /// let shown = Forced::On(7, 2).map(|id| format!("<@{id}>"), |id| format!("<@&{id}>"));
    /// assert_eq!(shown.to_string(), "<@7> always goes to <@&2>");
    /// ```
    pub fn map<Q, U>(
        &self,
        mut player: impl FnMut(&P) -> Q,
        mut tribe: impl FnMut(&T) -> U,
    ) -> Forced<Q, U> {
        match self {
            Self::On(who, to) => Forced::On(player(who), tribe(to)),
            Self::NotOn(who, to) => Forced::NotOn(player(who), tribe(to)),
            Self::LeftOver(who) => Forced::LeftOver(player(who)),
            Self::Together(a, b) => Forced::Together(player(a), player(b)),
            Self::Apart(a, b) => Forced::Apart(player(a), player(b)),
        }
    }
}

impl<P: fmt::Display, T: fmt::Display> fmt::Display for Forced<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::On(player, tribe) => write!(f, "{player} always goes to {tribe}"),
            Self::NotOn(player, tribe) => write!(f, "{player} never goes to {tribe}"),
            Self::LeftOver(player) => write!(f, "{player} is always left over"),
            Self::Together(a, b) => write!(f, "{a} and {b} are always together"),
            Self::Apart(a, b) => write!(f, "{a} and {b} are never together"),
        }
    }
}
