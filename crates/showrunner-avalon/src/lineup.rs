//! A configuration checked against a number of players.

use serde::Serialize;

use crate::{
    MerlinMode, Role, RoleConfig, SetupError, SetupProblem, SetupWarning, Token,
    problem::NO_VISIBLE_EVIL,
    traits::{Power, Roles},
};

/// The fewest players that Avalon takes.
pub const MIN_PLAYERS: usize = 5;
/// The most players that Avalon takes.
pub const MAX_PLAYERS: usize = 10;

#[inline]
pub(crate) const fn evil_seats(players: usize) -> usize {
    match players {
        ..=6 => 2,
        7..=9 => 3,
        _ => 4,
    }
}

/// How many of the evil players whom Merlin can see are certain under Split Intel.
#[inline]
pub(crate) fn certain_count(visible_evil: usize) -> usize {
    visible_evil.saturating_sub(1).min(2)
}

/// The roles that a valid configuration deals to a number of players. All of it is public.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    config: RoleConfig,
    roles: Vec<Role>,
    warnings: Vec<SetupWarning>,
}

impl Lineup {
    pub(crate) fn new(
        config: RoleConfig,
        players: usize,
        problems: Vec<SetupProblem>,
        warnings: Vec<SetupWarning>,
    ) -> Result<Self, SetupError> {
        if !problems.is_empty() {
            return Err(SetupError { problems, warnings });
        }
        let mut roles = config.deck(players)[..players].to_vec();
        Role::sort(&mut roles);
        Ok(Self { config, roles, warnings })
    }

    /// The configuration that was checked.
    pub fn config(&self) -> RoleConfig {
        self.config
    }

    /// The cards that will be dealt, one for each player, good ones first.
    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    /// What the host may not have meant.
    pub fn warnings(&self) -> &[SetupWarning] {
        &self.warnings
    }
}

/// Whether Split Intel has anybody to show to Merlin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SplitIntelViability {
    /// Whether at least one evil player is visible.
    pub viable: bool,
    /// The evil players other than Mordred, the Mordred-Assassin and chaos Oberon.
    pub visible_evil_count: usize,
    /// Why not, when it is not viable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

impl RoleConfig {
    /// Checks this configuration for a number of players, and says what it would deal.
    ///
    /// ```
    /// use showrunner_avalon::{Role::*, RoleConfig, SetupWarning};
    ///
    /// let lineup = RoleConfig::new().percival(true).check(5)?;
    /// assert_eq!(lineup.roles(), [Merlin, Percival, Servant, Assassin, Minion]);
    /// assert_eq!(lineup.warnings(), [SetupWarning::PercivalWithoutMorgana]);
    /// # Ok::<(), showrunner_avalon::SetupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Every problem at once, along with the warnings.
    pub fn check(self, players: usize) -> Result<Lineup, SetupError> {
        Lineup::new(self, players, self.problems(players), self.warnings(players))
    }

    /// Whether Split Intel could be used with these roles, whichever mode is set now.
    ///
    /// ```
    /// let viability = showrunner_avalon::RoleConfig::new().mordred(true).split_intel_viability(5)?;
    /// assert_eq!((viability.viable, viability.visible_evil_count), (true, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the roles cannot be dealt to this many players in any mode.
    pub fn split_intel_viability(self, players: usize) -> Result<SplitIntelViability, SetupError> {
        self.merlin_mode(MerlinMode::Standard).check(players)?;
        let visible_evil_count = self.visible_evil(players);
        let reason = if self.has_role(Role::Merlin) {
            (visible_evil_count == 0).then_some(NO_VISIBLE_EVIL)
        } else if self.has_role(Role::MerlinPure) {
            Some("Merlin Pure is told every role, so his intel cannot be split.")
        } else {
            Some("There is no Merlin to receive the intel.")
        };
        Ok(SplitIntelViability { viable: reason.is_none(), visible_evil_count, reason })
    }

    #[inline]
    fn chosen_evil(self) -> Roles {
        self.chosen().among(Roles::EVIL)
    }

    /// How many evil players hide from Merlin.
    #[inline]
    pub(crate) fn hidden_count(self) -> usize {
        self.chosen_evil().except(Roles::SEEN_BY_MERLIN).len()
    }

    fn visible_evil(self, players: usize) -> usize {
        evil_seats(players) - self.hidden_count()
    }

    #[inline]
    pub(crate) fn problems(self, players: usize) -> Vec<SetupProblem> {
        let mut problems = Vec::new();
        match players {
            ..MIN_PLAYERS => problems.push(SetupProblem::TooFewPlayers(players)),
            MIN_PLAYERS..=MAX_PLAYERS => self.seating_problems(players, &mut problems),
            _ => problems.push(SetupProblem::TooManyPlayers),
        }
        if self.mode() != MerlinMode::Standard && !self.has_role(Role::Merlin) {
            problems.push(if self.has_role(Role::MerlinPure) {
                SetupProblem::ModeExcludesRole(self.mode(), Role::MerlinPure)
            } else {
                SetupProblem::ModeNeedsMerlin(self.mode())
            });
        }
        if self.mode() == MerlinMode::OberonSplitIntel && !self.has_role(Role::OberonStandard) {
            problems.push(SetupProblem::ModeNeedsStandardOberon);
        }
        if self.stored_format() > 1 {
            self.combination_problems(&mut problems);
        }
        problems
    }

    /// What is wrong whatever the number of players.
    #[cold]
    fn combination_problems(self, problems: &mut Vec<SetupProblem>) {
        for role in self.chosen().iter() {
            let needed = role.traits().needs.or(role.traits().believes);
            let Some(needed) = needed.filter(|&needed| !self.has_role(needed)) else { continue };
            problems.push(match self.chosen().iter().find(|other| other.place() == needed) {
                Some(replacement) => SetupProblem::RolesClash(role, replacement),
                None => SetupProblem::RoleNeedsRole(role, needed),
            });
        }
        if self.has_token(Token::LadyOfTheLake) && self.has_token(Token::LadyOfTheSea) {
            problems.push(SetupProblem::TokensClash(Token::LadyOfTheLake, Token::LadyOfTheSea));
        }
        if self.has_merlin_quiz() && !self.has_any_merlin() {
            problems.push(SetupProblem::QuizNeedsMerlin);
        }
    }

    #[inline]
    fn seating_problems(self, players: usize, problems: &mut Vec<SetupProblem>) {
        let (chosen, seats) = (self.chosen_evil().len(), evil_seats(players));
        if chosen > seats {
            problems.push(SetupProblem::TooManyEvilRoles { chosen, seats });
        } else if self.mode() == MerlinMode::SplitIntel && self.visible_evil(players) == 0 {
            problems.push(SetupProblem::NoVisibleEvil);
        }
        for role in self.chosen().among(Roles::NEED_MORE_PLAYERS).iter() {
            if players < role.traits().min_players {
                problems.push(SetupProblem::RoleNeedsSevenPlayers(role));
            }
        }
        if self.has_evil_ring() {
            let left_out = self.chosen_evil().except(Roles::CABAL);
            let members = seats.saturating_sub(left_out.len());
            let problem = (left_out.among(Roles::KEYED).iter().next())
                .map_or(SetupProblem::RingTooSmall(members), SetupProblem::RingLeavesOut);
            problems.extend((members < 3).then_some(problem));
        }
        if self.has_keyed_roles() {
            self.crowding_problems(players, problems);
        }
    }

    /// The roles of format 1 always fit on the good side, and always leave an assassin.
    #[cold]
    fn crowding_problems(self, players: usize, problems: &mut Vec<SetupProblem>) {
        let chosen = self.chosen().except(Roles::EVIL).len();
        let seats = players - evil_seats(players);
        if chosen > seats {
            problems.push(SetupProblem::TooManyGoodRoles { chosen, seats });
        }
        let evil = self.chosen_evil();
        let nobody_may = !evil.iter().any(|role| self.may_strike(role));
        if self.has_assassin() && evil.len() == evil_seats(players) && nobody_may {
            problems.push(SetupProblem::NobodyCanStrike(evil.iter().collect()));
        }
    }

    pub(crate) fn warnings(self, players: usize) -> Vec<SetupWarning> {
        let has = |role| self.has_role(role);
        let warnings = [
            (has(Role::Percival) && !has(Role::Morgana), SetupWarning::PercivalWithoutMorgana),
            (
                has(Role::Morgana) && !has(Role::Percival) && !has(Role::Moregano),
                SetupWarning::MorganaWithoutPercival,
            ),
            (has(Role::Percival) && !self.has_any_merlin(), SetupWarning::PercivalWithoutMerlin),
            (self.has_lady_of_the_lake() && players < 7, SetupWarning::LadyUnderSevenPlayers),
            (has(Role::Mordred) && has(Role::OberonChaos), SetupWarning::MordredWithChaosOberon),
        ];
        let has_check = self.tokens().next().is_some()
            || self.chosen().iter().any(|it| it.traits().power == Some(Power::ChecksFirstLeader));
        let idle = self.chosen().iter().filter(|it| it.traits().checks_as.is_some() && !has_check);
        (warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)))
            .chain(idle.map(SetupWarning::NoCheckToFool))
            .collect()
    }

    /// The cards, in the first `players` places. The summary and the deal both come from here, so
    /// they cannot disagree. The configuration must have no problems.
    #[inline]
    pub(crate) fn deck(self, players: usize) -> [Role; MAX_PLAYERS] {
        let evil_seats = evil_seats(players);
        let filler = |place| if place < evil_seats { Role::Minion } else { Role::Servant };
        let mut deck = std::array::from_fn(filler);
        let mut next_evil = 0;
        for role in self.chosen_evil().iter() {
            deck[next_evil] = role;
            next_evil += 1;
        }
        for (place, role) in (evil_seats..).zip(self.chosen().except(Roles::EVIL).iter()) {
            deck[place] = role;
        }
        if next_evil < evil_seats && self.has_assassin() && !self.has_role(Role::MordredAssassin) {
            deck[next_evil] = Role::Assassin;
        }
        deck
    }
}
