use std::time::Duration;

use crate::{
    Count, MAX_DESCRIPTION_CHARS, MAX_NAME_CHARS, MAX_PLAYERS, MAX_ROLES, MAX_SLOTS, MAX_TURN,
    Order, Role, SetupError, SetupProblem, problem::shorten,
};

/// The role of those for whom the rules name none.
const DEFAULT_ROLE: &str = "player";

/// Among whom roles rotate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// All players, whatever their teams. Teams are then ignored.
    #[default]
    Everyone,
    /// Each team has its own holders, and all teams advance together.
    TeamsTogether,
    /// Teams take turns. Those that sit out hold the [inactive](Role::inactive) role.
    OneTeamAtATime,
}

/// What ends a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// The bot advances when a round starts.
    #[default]
    Round,
    /// A turn lasts this long, unless the bot advances sooner.
    Time(Duration),
}

/// The usual name for a set of rules. Of several that fit, it is the first listed here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RotationType {
    /// Everyone has the same role.
    Single,
    /// Roles are dealt once and kept.
    Fixed,
    /// A timer ends each turn.
    TimeBased,
    /// Roles rotate within teams.
    TeamBased,
    /// Players take turns in a queue.
    Sequential,
    /// Holders are drawn.
    Random,
    /// Scores decide.
    SkillBased,
    /// A bot's own order decides.
    Custom,
}

/// Rules that are not yet checked: the same as a JSON config says, without the JSON.
///
/// ```
/// use std::time::Duration;
/// use showrunner_rotation::{Order, Role, RotationType, RulesSetup, Trigger};
///
/// let rules = RulesSetup::new()
///     .role(Role::rotating("dj", 1))
///     .role(Role::rest("dancer"))
///     .order(Order::Random)
///     .trigger(Trigger::Time(Duration::from_secs(600)))
///     .check()?;
/// assert_eq!(rules.rotation_type(), RotationType::TimeBased);
/// # Ok::<(), showrunner_rotation::SetupError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct RulesSetup {
    pub(crate) roles: Vec<Role>,
    pub(crate) order: Option<Order>,
    pub(crate) repeats: bool,
    pub(crate) scope: Scope,
    pub(crate) trigger: Trigger,
    pub(crate) min_players: Option<usize>,
}

impl RulesSetup {
    /// Starts with no roles, which means that everyone is a `player`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a role. If none is the [rest](Role::rest) role, the rest are `player`s.
    pub fn role(mut self, role: Role) -> Self {
        self.roles.push(role);
        self
    }

    /// Sets the order. The default is sequential, or fixed if nothing rotates.
    pub fn order(mut self, order: Order) -> Self {
        self.order = Some(order);
        self
    }

    /// Chooses among all present players every turn, not only those still due this lap.
    ///
    /// A random order becomes an independent draw, which hidden roles need: the last draw of a lap
    /// is predictable. An order by score may pick one player for ever. No fairness is promised.
    pub fn allow_repeats(mut self, allow: bool) -> Self {
        self.repeats = allow;
        self
    }

    /// Sets among whom roles rotate. The default is everyone.
    pub fn scope(mut self, scope: Scope) -> Self {
        self.scope = scope;
        self
    }

    /// Sets what ends a turn. The default is the round.
    pub fn trigger(mut self, trigger: Trigger) -> Self {
        self.trigger = trigger;
        self
    }

    /// Sets how many must be present, in all teams together, to advance. The default is 1.
    pub fn min_players(mut self, minimum: usize) -> Self {
        self.min_players = Some(minimum);
        self
    }

    /// Checks the rules.
    ///
    /// # Errors
    /// Lists every problem, such as two rest roles, a repeated name or a count that cannot be.
    pub fn check(mut self) -> Result<Rules, SetupError> {
        if self.roles.len() > MAX_ROLES {
            return Err(SetupError::only(too_many_roles(self.roles.len())));
        }
        let mut problems = self.role_problems();
        if !self.roles.iter().any(|role| role.count == Count::Rest) {
            if self.roles.len() == MAX_ROLES || self.roles.iter().any(|it| it.name == DEFAULT_ROLE)
            {
                let allowed = "a list in which one role has the count -1, for everyone else";
                problems.push(SetupProblem::invalid("roles", "without a rest role", allowed));
            }
            self.roles.push(Role::rest(DEFAULT_ROLE));
        }
        let moves = self.roles.iter().any(Role::rotates) || self.scope == Scope::OneTeamAtATime;
        let order =
            self.order.take().unwrap_or(if moves { Order::Sequential } else { Order::Fixed });
        problems.extend(self.choice_problems(&order, moves));
        SetupError::unless_empty(problems)?;
        Ok(Rules::new(self, order))
    }

    fn role_problems(&self) -> Vec<SetupProblem> {
        let mut problems = Vec::new();
        for (index, role) in self.roles.iter().enumerate() {
            let (earlier, name) = (&self.roles[..index], shorten(&role.name));
            let key = |field| format!("roles[{index}].{field}");
            problems.extend(name_problem(key("name"), &role.name));
            if role.description().is_some_and(|it| it.chars().count() > MAX_DESCRIPTION_CHARS) {
                let allowed = format!("at most {MAX_DESCRIPTION_CHARS} characters");
                problems.push(SetupProblem::invalid(key("description"), "too long", allowed));
            }
            if earlier.iter().any(|other| other.name == role.name) {
                problems.push(SetupProblem::RepeatedRole { index, role: name.clone() });
            }
            let second = earlier.iter().any(|other| other.count == role.count);
            match role.count {
                Count::Rest if second => {
                    problems.push(SetupProblem::SecondRestRole { index, role: name });
                }
                Count::Inactive if second || self.scope != Scope::OneTeamAtATime => {
                    let allowed = "1 or more, or -1 for everyone else; \
                        0 is for one role only, when teams play one at a time";
                    problems.push(SetupProblem::invalid(key("count"), 0, allowed));
                }
                Count::Exactly(count) if !(1..=MAX_SLOTS).contains(&count) => {
                    problems.push(SetupProblem::invalid(key("count"), count, allowed_counts()));
                }
                _ => {}
            }
        }
        let slots: usize = self.roles.iter().map(Role::slots).filter(|&it| it <= MAX_SLOTS).sum();
        if slots > MAX_SLOTS {
            let found = format!("a list whose counts add up to {slots}");
            problems.push(SetupProblem::invalid("roles", found, format!("at most {MAX_SLOTS}")));
        }
        problems
    }

    fn choice_problems(&self, order: &Order, moves: bool) -> Vec<SetupProblem> {
        let mut problems = Vec::new();
        if let Order::Custom(name) = order {
            problems.extend(name_problem("order".into(), name));
        }
        if self.repeats && order.follows_seats() {
            let allowed = format!("false, since the {order} order has no choice to make");
            problems.push(SetupProblem::invalid("allow_repeats", true, allowed));
        }
        if self.scope == Scope::OneTeamAtATime
            && !self.roles.iter().any(|role| role.count == Count::Inactive)
        {
            let allowed = r#""together", unless a role has the count 0 for the teams that sit out"#;
            problems.push(SetupProblem::invalid("teams", r#""one_at_a_time""#, allowed));
        }
        if let Trigger::Time(period) = self.trigger {
            let seconds = period.as_secs_f64();
            if !(Duration::from_secs(1)..=MAX_TURN).contains(&period) {
                problems.push(SetupProblem::invalid("turn_seconds", seconds, allowed_seconds()));
            } else if !moves || *order == Order::Fixed {
                let allowed = "left out, since no role rotates";
                problems.push(SetupProblem::invalid("turn_seconds", seconds, allowed));
            }
        }
        if let Some(minimum) = self.min_players.filter(|it| !(1..=MAX_PLAYERS).contains(it)) {
            problems.push(SetupProblem::invalid("min_players", minimum, allowed_minimum()));
        }
        problems
    }
}

fn name_problem(key: String, name: &str) -> Option<SetupProblem> {
    let fits = name.chars().count() <= MAX_NAME_CHARS;
    (!fits || name.trim().is_empty() || name.contains(char::is_control)).then(|| {
        let allowed = format!("a name of 1 to {MAX_NAME_CHARS} characters, on one line");
        SetupProblem::invalid(key, format_args!("{name:?}"), allowed)
    })
}

pub(crate) fn too_many_roles(count: usize) -> SetupProblem {
    SetupProblem::invalid(
        "roles",
        format!("a list of {count}"),
        format!("at most {MAX_ROLES} roles"),
    )
}

pub(crate) fn allowed_counts() -> String {
    format!(r#"a whole number from 1 to {MAX_SLOTS}, or -1 or "*" for everyone else"#)
}

pub(crate) fn allowed_seconds() -> String {
    format!("a number of seconds from 1 to {}", MAX_TURN.as_secs())
}

pub(crate) fn allowed_minimum() -> String {
    format!("a whole number from 1 to {MAX_PLAYERS}")
}

/// Checked rules: the roles, and how they rotate. Made by [`RulesSetup`] or [`Rules::from_json`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    roles: Vec<Role>,
    order: Order,
    repeats: bool,
    scope: Scope,
    trigger: Trigger,
    min_players: usize,
    /// The role of each slot, in the order listed: a count of 2 is two slots.
    pub(crate) slots: Vec<usize>,
    /// The slots whose role rotates.
    pub(crate) rotating: Vec<usize>,
}

impl Rules {
    fn new(setup: RulesSetup, order: Order) -> Self {
        let RulesSetup { mut roles, repeats, scope, mut trigger, min_players, .. } = setup;
        if let Trigger::Time(period) = &mut trigger {
            *period = Duration::from_millis(crate::clock::whole_millis(*period));
        }
        let mut slots = Vec::new();
        for (index, role) in roles.iter_mut().enumerate() {
            role.rotates &= order != Order::Fixed && role.slots() > 0;
            slots.extend(std::iter::repeat_n(index, role.slots()));
        }
        let rotating = (0..slots.len()).filter(|&slot| roles[slots[slot]].rotates).collect();
        let min_players = min_players.unwrap_or(1);
        Self { roles, order, repeats, scope, trigger, min_players, slots, rotating }
    }

    /// The roles, in the order listed. Exactly one is the rest role.
    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    /// How the next holder is chosen.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// Whether the order chooses among everyone, every turn. See [`RulesSetup::allow_repeats`].
    pub fn allows_repeats(&self) -> bool {
        self.repeats
    }

    /// Among whom roles rotate.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// What ends a turn.
    pub fn trigger(&self) -> Trigger {
        self.trigger
    }

    /// How many must be present to advance.
    pub fn min_players(&self) -> usize {
        self.min_players
    }

    /// The usual name for these rules.
    pub fn rotation_type(&self) -> RotationType {
        match self.order {
            _ if self.roles.len() == 1 => RotationType::Single,
            _ if self.rotating.is_empty() && !self.teams_take_turns() => RotationType::Fixed,
            _ if self.trigger != Trigger::Round => RotationType::TimeBased,
            _ if self.scope != Scope::Everyone => RotationType::TeamBased,
            Order::Fixed | Order::Sequential => RotationType::Sequential,
            Order::Random => RotationType::Random,
            Order::LowestScore | Order::HighestScore => RotationType::SkillBased,
            Order::Custom(_) => RotationType::Custom,
        }
    }

    pub(crate) fn teams_take_turns(&self) -> bool {
        self.scope == Scope::OneTeamAtATime && self.order != Order::Fixed
    }

    pub(crate) fn role_in(&self, slot: usize) -> &Role {
        &self.roles[self.slots[slot]]
    }

    /// The role of a player who holds no slot.
    pub(crate) fn plain_role(&self, playing: bool) -> &str {
        let count = if playing { Count::Rest } else { Count::Inactive };
        self.roles.iter().find(|role| role.count == count).map_or(DEFAULT_ROLE, Role::name)
    }
}

/// Reopens checked rules, to change what a config said.
impl From<Rules> for RulesSetup {
    fn from(rules: Rules) -> Self {
        let Rules { roles, order, repeats, scope, trigger, min_players, .. } = rules;
        Self { roles, order: Some(order), repeats, scope, trigger, min_players: Some(min_players) }
    }
}
