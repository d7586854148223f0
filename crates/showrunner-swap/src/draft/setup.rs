//! A draft as the host describes it, and its check.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::terms::Terms;
use super::{Draft, DraftOrder, PickOrder};
use crate::{Draw, OddPlayers, Rule, SetupError, SetupProblem};

/// The most players in a draft with rules, where every turn looks for an ending for each of them.
pub const MAX_DRAFT_PLAYERS_WITH_RULES: usize = 200;
/// The time that a pick may be given: from a second to 30 days.
pub const PICK_TIME_LIMITS: RangeInclusive<Duration> =
    Duration::from_secs(1)..=Duration::from_hours(30 * 24);

/// A draft before its check. See [`Draft`] for an example.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct DraftSetup<P, T> {
    pub(super) players: Vec<P>,
    pub(super) captains: Vec<(P, T)>,
    pub(super) order: DraftOrder,
    pub(super) pick_order: Option<PickOrder>,
    pub(super) odd_players: OddPlayers,
    pub(super) exile: bool,
    pub(super) time_limit_ms: Option<u64>,
    pub(super) terms: Terms<P, T>,
}

impl<P: Clone + Ord, T: Clone + Ord> DraftSetup<P, T> {
    /// Starts a straight draft of `players`, the captains among them. The captains come with their
    /// tribes, in the order of the first round.
    pub fn new(
        players: impl IntoIterator<Item = P>,
        captains: impl IntoIterator<Item = (P, T)>,
    ) -> Self {
        Self {
            players: players.into_iter().collect(),
            captains: captains.into_iter().collect(),
            order: DraftOrder::default(),
            pick_order: None,
            odd_players: OddPlayers::default(),
            exile: false,
            time_limit_ms: None,
            terms: Terms::default(),
        }
    }

    /// Sets the order of the picks.
    pub fn order(mut self, order: DraftOrder) -> Self {
        self.order = order;
        self
    }

    /// Sets any other order of the picks, which is used whatever [`order`](Self::order) says. The
    /// tribes need not end level.
    pub fn pick_order(mut self, order: PickOrder) -> Self {
        self.pick_order = Some(order);
        self
    }

    /// Gives each pick this long, within [`PICK_TIME_LIMITS`]. See [`Draft::start_clock`].
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit_ms = Some(u64::try_from(limit.as_millis()).unwrap_or(u64::MAX));
        self
    }

    /// Adds a rule that the tribes must obey at the end. A pick that would leave no such ending is
    /// not [offered](Draft::offered).
    pub fn rule(self, rule: Rule<P, T>) -> Self {
        self.rules([rule])
    }

    /// Adds several rules.
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule<P, T>>) -> Self {
        self.terms.rules.extend(rules);
        self
    }

    /// Takes the rules of a draw in place of any given so far, with the categories and strengths
    /// that they read, and its work limit. Its sizes are not taken: the order of picks gives those.
    ///
    /// ```
    /// use showrunner_swap::{DraftSetup, DrawSetup, Rule};
    ///
    /// let draw = DrawSetup::new(1..=4, ["Luzon", "Solana"])
    ///     .category("old tribe", [(1, "red"), (2, "blue"), (3, "red"), (4, "blue")])
    ///     .rule(Rule::spread("old tribe"))
    ///     .check()?;
    /// let draft = DraftSetup::new(1..=4, [(1, "Luzon"), (2, "Solana")]).rules_of(&draw).check()?;
    /// assert_eq!(draft.offered(), [&4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules_of(mut self, draw: &Draw<P, T>) -> Self {
        self.terms = Terms::of(draw);
        self
    }

    /// With [`OddPlayers::LeftOver`] the draft stops after the last full round, and whoever was
    /// not picked is left over.
    pub fn odd_players(mut self, odd_players: OddPlayers) -> Self {
        self.odd_players = odd_players;
        self
    }

    /// Whether the draft stops after the last full round, and whoever was not picked goes into
    /// exile until the host places them.
    pub fn exile(mut self, exile: bool) -> Self {
        self.exile = exile;
        self
    }

    /// Checks the setup. With rules that can take as long as a [draw](Draw::draw).
    ///
    /// # Errors
    ///
    /// Lists every problem at once, except that a setup past a limit is not looked at further, and
    /// whether the rules leave a valid ending is found out only once all else is right.
    pub fn check(self) -> Result<Draft<P, T>, SetupError<P, T>> {
        let mut draft = self.open()?;
        draft.find_first_ending()?;
        Ok(draft)
    }

    /// The draft before its first pick, with no ending found yet.
    pub(super) fn open(mut self) -> Result<Draft<P, T>, SetupError<P, T>> {
        if !self.terms.rules.is_empty() && self.players.len() > MAX_DRAFT_PLAYERS_WITH_RULES {
            SetupError::unless_empty(vec![SetupProblem::TooManyToDraft(self.players.len())])?;
        }
        let tribes = self.captains.iter().map(|(_, tribe)| tribe.clone());
        let checked = self.terms.draw_setup(self.players.clone(), tribes).check();
        if let Err(error) = &checked
            && let [SetupProblem::TooManyPlayers(_) | SetupProblem::TooManyTribes(_), ..] =
                error.problems()
        {
            return Err(error.clone());
        }

        self.players.sort_unstable();
        let mut available: BTreeSet<P> = self.players.iter().cloned().collect();
        let mut problems = Vec::new();
        for (captain, _) in &self.captains {
            if self.players.binary_search(captain).is_err() {
                problems.push(SetupProblem::UnknownPlayer(captain.clone()));
            } else if !available.remove(captain) {
                problems.push(SetupProblem::RepeatedPlayer(captain.clone()));
            }
        }
        let captains = self.captains.len();
        if self.pick_order.as_ref().is_some_and(|order| !order.suits(captains)) {
            problems.push(SetupProblem::UnsuitedPickOrder(captains));
        }
        let is_allowed = |ms| PICK_TIME_LIMITS.contains(&Duration::from_millis(ms));
        if !self.time_limit_ms.is_none_or(is_allowed) {
            problems.push(SetupProblem::InvalidTimeLimit);
        }
        match checked {
            Ok(draw) => self.terms = Terms::of(&draw),
            Err(error) => return Err(error.and(problems)),
        }
        SetupError::unless_empty(problems)?;
        Ok(Draft::new(self, available))
    }
}
