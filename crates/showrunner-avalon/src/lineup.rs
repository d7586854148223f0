//! A configuration checked against a number of players.

use serde::Serialize;

use crate::{
    MerlinMode, Role, RoleConfig, SetupError, SetupProblem, SetupWarning, Side,
    config::OPTIONAL_ROLES, problem::NO_VISIBLE_EVIL,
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
        roles.sort_unstable();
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
    /// The evil players other than Mordred and chaos Oberon.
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
        } else {
            Some("There is no Merlin to receive the intel.")
        };
        Ok(SplitIntelViability { viable: reason.is_none(), visible_evil_count, reason })
    }

    #[inline]
    fn count_evil(self, which: impl Fn(Role) -> bool) -> usize {
        let counts = |role: Role| role.side() == Side::Evil && which(role) && self.has_role(role);
        OPTIONAL_ROLES.iter().map(|&role| usize::from(counts(role))).sum()
    }

    /// Mordred and chaos Oberon, as far as they are dealt.
    #[inline]
    pub(crate) fn hidden_count(self) -> usize {
        self.count_evil(|role| !role.is_seen_by_merlin())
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
            problems.push(SetupProblem::ModeNeedsMerlin(self.mode()));
        }
        if self.mode() == MerlinMode::OberonSplitIntel && !self.has_role(Role::OberonStandard) {
            problems.push(SetupProblem::ModeNeedsStandardOberon);
        }
        problems
    }

    #[inline]
    fn seating_problems(self, players: usize, problems: &mut Vec<SetupProblem>) {
        let (chosen, seats) = (self.count_evil(|_| true), evil_seats(players));
        if chosen > seats {
            problems.push(SetupProblem::TooManyEvilRoles { chosen, seats });
        } else if self.mode() == MerlinMode::SplitIntel && self.visible_evil(players) == 0 {
            problems.push(SetupProblem::NoVisibleEvil);
        }
        for role in [Role::Lunatic, Role::Brute] {
            if players < 7 && self.has_role(role) {
                problems.push(SetupProblem::RoleNeedsSevenPlayers(role));
            }
        }
        if self.has_evil_ring() {
            let members = seats - self.count_evil(|role| !role.conspires());
            problems.extend((members < 3).then_some(SetupProblem::RingTooSmall(members)));
        }
    }

    pub(crate) fn warnings(self, players: usize) -> Vec<SetupWarning> {
        let has = |role| self.has_role(role);
        let warnings = [
            (has(Role::Percival) && !has(Role::Morgana), SetupWarning::PercivalWithoutMorgana),
            (has(Role::Morgana) && !has(Role::Percival), SetupWarning::MorganaWithoutPercival),
            (has(Role::Percival) && !has(Role::Merlin), SetupWarning::PercivalWithoutMerlin),
            (self.has_lady_of_the_lake() && players < 7, SetupWarning::LadyUnderSevenPlayers),
            (has(Role::Mordred) && has(Role::OberonChaos), SetupWarning::MordredWithChaosOberon),
        ];
        warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
    }

    /// The cards, in the first `players` places. The summary and the deal both come from here, so
    /// they cannot disagree. The configuration must have no problems.
    #[inline]
    pub(crate) fn deck(self, players: usize) -> [Role; MAX_PLAYERS] {
        let evil_seats = evil_seats(players);
        let filler = |place| if place < evil_seats { Role::Minion } else { Role::Servant };
        let mut deck = std::array::from_fn(filler);
        let (mut next_evil, mut next_good) = (0, evil_seats);
        for &role in OPTIONAL_ROLES.iter().filter(|&&role| self.has_role(role)) {
            let next = if role.side() == Side::Evil { &mut next_evil } else { &mut next_good };
            deck[*next] = role;
            *next += 1;
        }
        if next_evil < evil_seats && self.has_role(Role::Merlin) {
            deck[next_evil] = Role::Assassin;
        }
        deck
    }
}
