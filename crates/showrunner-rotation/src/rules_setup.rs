//! Rules as a bot writes them, and their checks.

use std::time::Duration;

use crate::{
    Count, Length, MAX_DESCRIPTION_CHARS, MAX_LENGTH, MAX_NAME_CHARS, MAX_PLAYERS, MAX_ROLES,
    MAX_SLOTS, MAX_TURN, Order, Role, Rules, Scope, SetupError, SetupProblem, Trigger,
    game::GameOptions, problem::shorten, rules::DEFAULT_ROLE,
};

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
    pub(crate) game: GameOptions,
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

    /// Ends the game after this long. By default it goes on for ever.
    pub fn length(mut self, length: Length) -> Self {
        self.game.length = Some(length);
        self
    }

    /// Lets a player who is back within a lap keep their place, team and score, and has them make
    /// up the turns that they missed. By default they start afresh, at the back and from 0.
    pub fn keep_places(mut self, keep: bool) -> Self {
        self.game.keep_places = keep;
        self
    }

    /// Has a timed table pause itself after a whole lap of turns with no sign of life.
    ///
    /// Any command that takes effect is one, except those that a bot may send by itself: `Tick`,
    /// `SetScore`, `SetSecret` and `Depart`.
    pub fn pause_when_idle(mut self, pause: bool) -> Self {
        self.game.pause_when_idle = pause;
        self
    }

    /// Deals nothing, and runs no clock, until the first advance.
    pub fn wait_for_first_turn(mut self, wait: bool) -> Self {
        self.game.wait_for_first_turn = wait;
        self
    }

    /// Keeps [what began each turn](crate::Rotation::cause).
    pub fn explain_turns(mut self, explain: bool) -> Self {
        self.game.explain_turns = explain;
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
        let length = self.game.length.map(|length| match length {
            Length::Rounds(rounds) => ("game_rounds", rounds),
            Length::Laps(laps) => ("game_laps", laps),
        });
        if let Some((key, count)) = length.filter(|(_, it)| !(1..=MAX_LENGTH).contains(it)) {
            problems.push(SetupProblem::invalid(key, count, allowed_length()));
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

pub(crate) fn allowed_length() -> String {
    format!("a whole number from 1 to {MAX_LENGTH}")
}
