//! A swap as the host describes it, before any check.

use std::collections::BTreeMap;

use super::{Format, Template};
use crate::{DEFAULT_WORK_LIMIT, Fallback, OddPlayers, Rule};

/// The category that holds each player's current tribe, for rules such as
/// `Rule::spread(OLD_TRIBE)`.
///
/// [`SwapSetup`] fills it in unless some player is given a value for it, which a rule that names
/// one tribe needs. A player on no tribe shares their value with nobody.
pub const OLD_TRIBE: &str = "old tribe";

/// One player as they stand before a swap.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Castaway<P, T> {
    pub(super) id: P,
    pub(super) tribe: Option<T>,
    pub(super) categories: BTreeMap<String, String>,
    pub(super) several: BTreeMap<String, Vec<String>>,
    pub(super) strength: Option<f64>,
}

impl<P, T> Castaway<P, T> {
    /// A player on no tribe.
    pub fn new(id: P) -> Self {
        Self {
            id,
            tribe: None,
            categories: BTreeMap::new(),
            several: BTreeMap::new(),
            strength: None,
        }
    }

    /// Sets the tribe that they are on now.
    pub fn tribe(mut self, tribe: T) -> Self {
        self.tribe = Some(tribe);
        self
    }

    /// Sets their value in a category that a rule may name, such as a time zone.
    pub fn category(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        let name = name.into();
        self.several.remove(&name);
        self.categories.insert(name, value.into());
        self
    }

    /// Sets their values in a category where a player may have several or none, such as the roles
    /// that they can play. See [`DrawSetup::several`](crate::DrawSetup::several).
    pub fn several(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let name = name.into();
        self.categories.remove(&name);
        self.several.insert(name, values.into_iter().map(Into::into).collect());
        self
    }

    /// Sets their strength, on any scale. [`Format::Balanced`] and the rules about strength read it.
    pub fn strength(mut self, strength: impl Into<f64>) -> Self {
        self.strength = Some(strength.into());
        self
    }
}

/// The cast, destinations, format and rules of a swap. [`check`](Self::check) turns it into a
/// [`Swap`](super::Swap), which has an example.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct SwapSetup<P, T> {
    pub(super) cast: Vec<Castaway<P, T>>,
    pub(super) tribes: Vec<T>,
    pub(super) format: Format<P, T>,
    pub(super) rules: Vec<Rule<P, T>>,
    pub(super) sizes: Vec<(T, usize)>,
    pub(super) odd_players: OddPlayers,
    pub(super) work_limit: u64,
    pub(super) fallback: Fallback,
}

impl<P, T> SwapSetup<P, T> {
    /// Starts a random swap into these tribes, whose order is the order of the reveals.
    pub fn new(tribes: impl IntoIterator<Item = T>) -> Self {
        Self {
            cast: Vec::new(),
            tribes: tribes.into_iter().collect(),
            format: Format::Random,
            rules: Vec::new(),
            sizes: Vec::new(),
            odd_players: OddPlayers::default(),
            work_limit: DEFAULT_WORK_LIMIT,
            fallback: Fallback::default(),
        }
    }

    /// Adds a player.
    pub fn player(self, player: Castaway<P, T>) -> Self {
        self.players([player])
    }

    /// Adds several players. Their order has no effect.
    pub fn players(mut self, players: impl IntoIterator<Item = Castaway<P, T>>) -> Self {
        self.cast.extend(players);
        self
    }

    /// Sets how the players are allocated.
    pub fn format(mut self, format: Format<P, T>) -> Self {
        self.format = format;
        self
    }

    /// Adds a rule. It may name the category [`OLD_TRIBE`].
    pub fn rule(self, rule: Rule<P, T>) -> Self {
        self.rules([rule])
    }

    /// Adds several rules.
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule<P, T>>) -> Self {
        self.rules.extend(rules);
        self
    }

    /// As [`DrawSetup::sizes`](crate::DrawSetup::sizes). A format that settles its own sizes, from
    /// [`Format::Expansion`] down, refuses them.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = (T, usize)>) -> Self {
        self.sizes.extend(sizes);
        self
    }

    /// As [`DrawSetup::odd_players`](crate::DrawSetup::odd_players). A format that settles its own
    /// sizes has no odd players.
    pub fn odd_players(mut self, odd_players: OddPlayers) -> Self {
        self.odd_players = odd_players;
        self
    }

    /// As [`DrawSetup::work_limit`](crate::DrawSetup::work_limit).
    pub fn work_limit(mut self, steps: u64) -> Self {
        self.work_limit = steps;
        self
    }

    /// As [`DrawSetup::fallback`](crate::DrawSetup::fallback).
    pub fn fallback(mut self, fallback: Fallback) -> Self {
        self.fallback = fallback;
        self
    }
}

impl<P: Clone, T: Clone> SwapSetup<P, T> {
    /// Takes the template's format and odd players, and adds its rules.
    pub fn template(self, template: &Template<P, T>) -> Self {
        self.format(template.format().clone())
            .odd_players(template.odd_players())
            .rules(template.rules().iter().cloned())
    }
}
