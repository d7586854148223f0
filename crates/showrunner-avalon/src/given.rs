//! A deal whose roles are given: by a host, a site's own tables, or a saved game.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    Deal, Draws, IntelColumns, MAX_PLAYERS, MIN_PLAYERS, Role, RoleConfig, SetupError,
    SetupProblem, Side,
    deal::order_by_id,
    intel::{Cards, Intel, Ring},
    lineup::evil_seats,
    opaque_debug,
    saved::Format,
    seats::Seats,
};

/// A table of given roles, not yet checked. It is also the form in which a [`Deal`] is stored.
///
/// ```
/// use showrunner_avalon::{DealSetup, MerlinMode, Role::*, RoleConfig, SplitIntelGroups};
///
/// let table = [(1, Merlin), (2, Servant), (3, Assassin), (4, Minion), (5, Servant)];
/// let setup = DealSetup::new(table).config(RoleConfig::new().merlin_mode(MerlinMode::SplitIntel));
/// let pair = |mixed_evil_id, mixed_good_id| {
///     SplitIntelGroups { certain_evil_ids: vec![3], mixed_evil_id, mixed_good_id }
/// };
/// assert!(setup.clone().columns(pair(4, 2)).check().is_ok());
/// assert!(setup.columns(pair(2, 4)).check().is_err());
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealSetup<P> {
    format: Format,
    config: RoleConfig,
    seats: Vec<(P, Role)>,
    assassin: Option<P>,
    #[serde(default = "IntelColumns::default")]
    intel: IntelColumns<P>,
    ring: Option<Vec<P>>,
    #[serde(default = "Draws::default", skip_serializing_if = "Draws::is_empty")]
    draws: Draws<P>,
}
opaque_debug!(DealSetup);

/// What to do about a choice that the setup leaves open.
#[derive(Clone, Copy, PartialEq)]
enum Gaps {
    Refuse,
    Allow,
}

impl<P: Clone + Ord> DealSetup<P> {
    /// Players with their roles, in seating order, under no mode or house rule.
    pub fn new(seats: impl IntoIterator<Item = (P, Role)>) -> Self {
        let seats: Vec<_> = seats.into_iter().take(MAX_PLAYERS + 1).collect();
        let config = RoleConfig::for_roles(seats.iter().map(|&(_, role)| role));
        Self {
            format: Format::of(config),
            config,
            seats,
            assassin: None,
            intel: IntelColumns::default(),
            ring: None,
            draws: Draws::default(),
        }
    }

    /// Sets the modes and house rules. It must choose the roles at the table, as
    /// [`RoleConfig::for_roles`] does.
    #[must_use]
    pub fn config(self, config: RoleConfig) -> Self {
        let roles = RoleConfig::for_roles(self.seats.iter().map(|&(_, role)| role));
        Self { format: Format::of(config).max(Format::of(roles)), config, ..self }
    }

    /// Says who has the assassin's duty. An Assassin card makes this unnecessary.
    #[must_use]
    pub fn assassin(self, player: P) -> Self {
        Self { assassin: Some(player), ..self }
    }

    /// Sets Merlin's groups or decoy, from [`IntelColumns`] or
    /// [`SplitIntelGroups`](crate::SplitIntelGroups).
    #[must_use]
    pub fn columns(self, columns: impl Into<IntelColumns<P>>) -> Self {
        Self { intel: columns.into(), ..self }
    }

    /// Sets the Evil Ring: each player sees the next, and the last sees the first.
    #[must_use]
    pub fn ring(self, ring: impl IntoIterator<Item = P>) -> Self {
        Self { ring: Some(ring.into_iter().take(MAX_PLAYERS + 1).collect()), ..self }
    }

    /// Sets the false sights, the loyalty deck and the Troublemaker's disguise.
    #[must_use]
    pub fn draws(self, draws: Draws<P>) -> Self {
        Self { draws, ..self }
    }

    /// The deal exactly as given.
    ///
    /// # Errors
    ///
    /// Every problem of the table at once or, if it has none, every way in which the duty, the
    /// intel and the ring are missing or contradict it; and then the same for the [`Draws`].
    pub fn check(self) -> Result<Deal<P>, SetupError> {
        self.with_draws(self.read(Gaps::Refuse)?, Gaps::Refuse)
    }

    /// The deal as given, with every secret choice that was not given drawn.
    ///
    /// ```
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// use showrunner_avalon::Role::{Assassin, Merlin, Minion, Servant};
    /// use showrunner_avalon::{DealSetup, MerlinMode, RoleConfig, Sight};
    ///
    /// let setup = DealSetup::new((1..).zip([Merlin, Servant, Servant, Assassin, Minion]));
    /// let setup = setup.config(RoleConfig::new().merlin_mode(MerlinMode::SplitIntel));
    /// let deal = setup.draw(&mut StdRng::seed_from_u64(1))?;
    /// assert!(matches!(deal.role_view(&1).unwrap().sight, Sight::SplitIntel(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check), apart from what can be drawn.
    pub fn draw(self, rng: &mut (impl Rng + ?Sized)) -> Result<Deal<P>, SetupError> {
        let mut deal = self.read(Gaps::Allow)?;
        deal.draw_choices(rng);
        let mut deal = self.with_draws(deal, Gaps::Allow)?;
        deal.draw_for_roles(&deal.by_id(), rng);
        Ok(deal)
    }

    /// These come last, since a false sight takes its shape from the intel and the ring.
    fn with_draws(&self, mut deal: Deal<P>, gaps: Gaps) -> Result<Deal<P>, SetupError> {
        let mut problems = Vec::new();
        deal.read_draws(&self.draws, &mut problems);
        for problem in deal.missing_draws().filter(|_| gaps == Gaps::Refuse) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        SetupError::unless_empty(problems).map(|()| deal)
    }

    fn read(&self, gaps: Gaps) -> Result<Deal<P>, SetupError> {
        let mut deal = self.table()?;
        let mut problems = Vec::new();
        let refuse_gaps = gaps == Gaps::Refuse;

        let has_duty = self.config.has_assassin();
        let duty_is_valid = if let Some(player) = &self.assassin {
            let given = deal.seat_if(player, |role| self.config.may_strike(role));
            let card = std::mem::replace(&mut deal.choices.assassin, given.unwrap_or_default());
            has_duty && given.is_some_and(|given| card == Seats::NONE || card == given)
        } else {
            !(has_duty && deal.choices.assassin == Seats::NONE && refuse_gaps)
        };
        problems.extend((!duty_is_valid).then_some(SetupProblem::InvalidAssassin));

        if refuse_gaps || !self.intel.is_null() {
            deal.choices.intel =
                deal.read_columns(&self.intel, &mut problems).unwrap_or(Intel::Plain);
        }

        let members = deal.holding(Role::conspires).len();
        match (&self.ring, self.config.has_evil_ring()) {
            (Some(ring), true) if deal.exact_seats(ring, members, Role::conspires).is_some() => {
                let cycle: Vec<_> = ring.iter().filter_map(|id| deal.seat_of(id)).collect();
                deal.choices.ring = Ring::new(&cycle);
            }
            (None, on) if !(on && refuse_gaps) => {}
            _ => problems.push(SetupProblem::InvalidRing),
        }
        SetupError::unless_empty(problems).map(|()| deal)
    }

    /// The roles alone, if they are a legal table for the configuration.
    fn table(&self) -> Result<Deal<P>, SetupError> {
        let count = self.seats.len();
        let mut problems = self.config.problems(count);
        if !(MIN_PLAYERS..=MAX_PLAYERS).contains(&count) {
            return Err(SetupError { problems, warnings: Vec::new() });
        }
        let (players, given): (Vec<P>, Vec<Role>) = self.seats.iter().cloned().unzip();
        order_by_id(&players, &mut problems);

        let evil = given.iter().filter(|role| role.side() == Side::Evil).count();
        if evil != evil_seats(count) {
            problems.push(SetupProblem::WrongEvilCount { needed: evil_seats(count), given: evil });
        }
        for (seat, &role) in given.iter().enumerate() {
            let earlier = given[..seat].iter().filter(|other| other.place() == role.place());
            if earlier.count() == 1 && !role.can_repeat() {
                problems.push(SetupProblem::RepeatedRole(role.place()));
            }
            let missing = role.partner().filter(|partner| !given.contains(partner));
            problems.extend(missing.map(|partner| SetupProblem::RoleNeedsRole(role, partner)));
        }
        if self.config.chosen() != RoleConfig::for_roles(given.iter().copied()).chosen() {
            problems.push(SetupProblem::RolesContradictConfig);
        }
        SetupError::unless_empty(problems)?;

        let cards = Cards { holders: &(0..count).collect::<Vec<_>>(), roles: &given };
        Ok(Deal::assemble(players.into_iter().collect(), self.config, &cards))
    }
}

impl<P: Clone + Ord> Deal<P> {
    /// The whole deal, to serialise into a store that no player can read.
    pub fn secret_state(&self) -> DealSetup<P> {
        DealSetup {
            format: Format::of(self.config),
            config: self.config,
            seats: self.players().iter().cloned().zip(self.roles().iter().copied()).collect(),
            assassin: self.one(self.choices.assassin),
            intel: self.columns(),
            ring: self.ring_members(),
            draws: self.draws(),
        }
    }

    pub(crate) fn ring_members(&self) -> Option<Vec<P>> {
        let cabal = self.holding(Role::conspires);
        let round =
            std::iter::successors(cabal.first(), |&seat| self.choices.ring.after(seat).first());
        let members = round.take(cabal.len()).map(|seat| self.player(seat));
        self.config.has_evil_ring().then(|| members.collect())
    }
}

impl<P: Clone + Ord> TryFrom<DealSetup<P>> for Deal<P> {
    type Error = SetupError;

    fn try_from(setup: DealSetup<P>) -> Result<Self, SetupError> {
        setup.check()
    }
}
