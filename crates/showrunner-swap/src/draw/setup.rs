//! A draw as the host describes it, before any check.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::transfer::Transfer;
use super::{Rule, Strength};

/// The most players in one swap.
pub const MAX_PLAYERS: usize = 10_000;
/// The most tribes that one swap can fill.
pub const MAX_TRIBES: usize = 100;
/// The most categories in one draw.
pub const MAX_CATEGORIES: usize = 100;
/// The most values that one player has in one category.
pub const MAX_VALUES: usize = 100;
/// The most rules in one draw. A rule counts once for each player whom it names.
pub const MAX_RULES: usize = 50_000;
/// The work that one call may do unless [`DrawSetup::work_limit`] says otherwise: a few seconds
/// of one core at worst.
pub const DEFAULT_WORK_LIMIT: u64 = 1_000_000_000;

/// What happens to the players who remain when the tribes are level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OddPlayers {
    /// Some tribes get one extra seat. Which ones is part of the draw.
    #[default]
    DrawnIn,
    /// They wait for the host to place them. Who waits is part of the draw.
    LeftOver,
}

/// What a draw does when an exactly uniform one is past the work limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fallback {
    /// Draws by a random walk that obeys the rules and is close to uniform, and marks the plan as
    /// not uniform.
    #[default]
    Search,
    /// Fails with [`DrawError::OutOfWork`](super::DrawError::OutOfWork).
    Refuse,
}

/// The players, tribes and rules of a draw. [`check`](Self::check) turns it into a
/// [`Draw`](super::Draw).
///
/// ```
/// use showrunner_swap::{DrawSetup, Rule};
///
/// let draw = DrawSetup::new(["Ana", "Bo", "Cy", "Di"], ["Luzon", "Solana"])
///     .category("old tribe", [("Ana", "red"), ("Bo", "red"), ("Cy", "blue"), ("Di", "blue")])
///     .rule(Rule::spread("old tribe"))
///     .rule(Rule::apart(["Ana", "Cy"]))
///     .check()?;
/// assert_eq!(draw.players().len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct DrawSetup<P, T> {
    pub(crate) players: Vec<P>,
    pub(crate) tribes: Vec<T>,
    pub(crate) sizes: Vec<(T, usize)>,
    pub(crate) categories: BTreeMap<String, Vec<(P, String)>>,
    pub(crate) several: BTreeMap<String, Vec<(P, Vec<String>)>>,
    pub(crate) strengths: Vec<(P, f64)>,
    /// A receipt's strengths, in range and in order of id. They never pass through a float.
    pub(crate) exact_strengths: Vec<Strength>,
    pub(crate) transfer: Option<Transfer<P, T>>,
    pub(crate) odd_players: OddPlayers,
    pub(crate) rules: Vec<Rule<P, T>>,
    pub(crate) work_limit: u64,
    pub(crate) fallback: Fallback,
}

impl<P, T> DrawSetup<P, T> {
    /// Starts a draw of `players` into level `tribes`, with no rules.
    ///
    /// The order of the tribes is the order of the reveals. No other order, here or in any later
    /// call, has any effect.
    pub fn new(players: impl IntoIterator<Item = P>, tribes: impl IntoIterator<Item = T>) -> Self {
        Self {
            players: players.into_iter().collect(),
            tribes: tribes.into_iter().collect(),
            sizes: Vec::new(),
            categories: BTreeMap::new(),
            several: BTreeMap::new(),
            strengths: Vec::new(),
            exact_strengths: Vec::new(),
            transfer: None,
            odd_players: OddPlayers::default(),
            rules: Vec::new(),
            work_limit: DEFAULT_WORK_LIMIT,
            fallback: Fallback::default(),
        }
    }

    /// Fixes the sizes of some or all tribes. The other tribes share the remaining players evenly.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = (T, usize)>) -> Self {
        self.sizes.extend(sizes);
        self
    }

    /// Says what happens to the players who do not divide evenly, or whom the fixed sizes leave
    /// without a seat.
    pub fn odd_players(mut self, odd_players: OddPlayers) -> Self {
        self.odd_players = odd_players;
        self
    }

    /// Gives players their values in a category, such as their old tribe or time zone.
    ///
    /// Every player needs a value in each category that a rule names. Values for anyone outside
    /// the draw are ignored, so one table can serve a whole season.
    pub fn category(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = (P, impl Into<String>)>,
    ) -> Self {
        let values = values.into_iter().map(|(player, value)| (player, value.into()));
        self.categories.entry(name.into()).or_default().extend(values);
        self
    }

    /// As [`category`](Self::category), for one in which a player may have several values or none,
    /// such as the roles that they can play. A rule counts each value on its own.
    ///
    /// ```
    /// use showrunner_swap::{DrawSetup, Rule};
    ///
    /// let roles = [("Ana", vec!["Tank"]), ("Bo", vec!["Tank", "Support"]), ("Cy", vec!["Support"]), ("Di", vec![])];
    /// let setup = DrawSetup::new(["Ana", "Bo", "Cy", "Di"], ["Luzon", "Solana"]).several("roles", roles);
    /// let draw = setup.rule(Rule::spread("roles")).check()?;
    /// assert!(draw.allocations()?.odds()?.together(&"Ana", &"Cy").unwrap().is_certain());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn several(
        mut self,
        name: impl Into<String>,
        rows: impl IntoIterator<Item = (P, impl IntoIterator<Item = impl Into<String>>)>,
    ) -> Self {
        let rows = rows.into_iter();
        let rows =
            rows.map(|(player, values)| (player, values.into_iter().map(Into::into).collect()));
        self.several.entry(name.into()).or_default().extend(rows);
        self
    }

    /// Gives every player a strength, on any scale, for balancing and the rules about strength.
    /// Strengths for anyone outside the draw are ignored.
    pub fn strengths(mut self, strengths: impl IntoIterator<Item = (P, f64)>) -> Self {
        self.strengths.extend(strengths);
        self
    }

    /// Adds a rule.
    pub fn rule(self, rule: Rule<P, T>) -> Self {
        self.rules([rule])
    }

    /// Adds several rules.
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule<P, T>>) -> Self {
        self.rules.extend(rules);
        self
    }

    /// Limits the work of each call, in steps of a few nanoseconds. Memory is limited in
    /// proportion, to under 256 MB at [`DEFAULT_WORK_LIMIT`].
    ///
    /// The limit counts work and never time, so a busy machine gives the same answer. The walk of
    /// [`Fallback::Search`] may take a tenth of a second under any limit, since a shorter one would
    /// be biased.
    pub fn work_limit(mut self, steps: u64) -> Self {
        self.work_limit = steps;
        self
    }

    /// Says what to do when an exactly uniform draw is past the work limit.
    pub fn fallback(mut self, fallback: Fallback) -> Self {
        self.fallback = fallback;
        self
    }

    /// The same setup over other ids.
    pub(crate) fn map<Q, U>(
        self,
        player: impl Fn(&P) -> Q,
        tribe: impl Fn(&T) -> U,
    ) -> DrawSetup<Q, U> {
        fn keyed<Id, Other, V>(rows: Vec<(Id, V)>, id: impl Fn(&Id) -> Other) -> Vec<(Other, V)> {
            rows.into_iter().map(|(key, value)| (id(&key), value)).collect()
        }
        let (categories, several) = (self.categories.into_iter(), self.several.into_iter());
        DrawSetup {
            players: self.players.iter().map(&player).collect(),
            tribes: self.tribes.iter().map(&tribe).collect(),
            sizes: keyed(self.sizes, &tribe),
            categories: categories.map(|(name, rows)| (name, keyed(rows, &player))).collect(),
            several: several.map(|(name, rows)| (name, keyed(rows, &player))).collect(),
            strengths: keyed(self.strengths, &player),
            exact_strengths: Vec::new(),
            transfer: self.transfer.map(|transfer| transfer.map(&player, &tribe)),
            odd_players: self.odd_players,
            rules: self.rules.iter().map(|rule| rule.map(&player, &tribe)).collect(),
            work_limit: self.work_limit,
            fallback: self.fallback,
        }
    }
}
