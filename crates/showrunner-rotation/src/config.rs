//! Reads rules from a game's JSON config.

use std::time::Duration;

use serde_json::Value;

use crate::{
    Count, Length, MAX_CONFIG_BYTES, MAX_PLAYERS, MAX_ROLES, MAX_SLOTS, Order, Role, Rules,
    RulesSetup, Scope, SetupError, SetupProblem, Trigger,
    game::GameOptions,
    problem::shorten,
    rules_setup::{
        allowed_counts, allowed_length, allowed_minimum, allowed_seconds, too_many_roles,
    },
};

impl Rules {
    /// Reads a `roles_system` object: bare, under that key, or under `modules` in a whole game
    /// config, whose `minPlayers` is then the minimum. Other keys are ignored.
    ///
    /// | Key | Values |
    /// |---|---|
    /// | `roles` | A list of `{name, count, description, rotate_on_round_start, scope}`. None means `player` |
    /// | `enabled` | `false` deals the roles and never rotates them |
    /// | `type` | `single`, `sequential`, `random`, `team_based`, `skill_based`, `time_based`. Detected if left out |
    /// | `order` | `fixed`, `sequential`, `random`, `lowest_score`, `highest_score`, `custom:NAME` |
    /// | `allow_repeats` | See [`RulesSetup::allow_repeats`] |
    /// | `teams` | `together`, `one_at_a_time` |
    /// | `turn_seconds` | The length of a timed turn |
    /// | `min_players` | How many must be present to advance |
    /// | `game_rounds` or `game_laps` | The game's [`Length`] |
    /// | `keep_places`, `pause_when_idle`, `wait_for_first_turn`, `explain_turns` | `true` or `false`, as on [`RulesSetup`] |
    ///
    /// ```
    /// use showrunner_rotation::{RotationType, Rules};
    ///
    /// let rules = Rules::from_json(r#"{"roles_system": {"roles": [
    ///     {"name": "mime", "count": 1, "rotate_on_round_start": true},
    ///     {"name": "crowd", "count": -1}
    /// ]}}"#)?;
    /// assert_eq!(rules.rotation_type(), RotationType::Sequential);
    /// # Ok::<(), showrunner_rotation::SetupError>(())
    /// ```
    ///
    /// # Errors
    /// Lists the problems, each with its key and what is allowed there.
    pub fn from_json(config: &str) -> Result<Self, SetupError> {
        if config.len() > MAX_CONFIG_BYTES {
            return Err(SetupError::only(SetupProblem::ConfigTooLarge));
        }
        let config: Value = serde_json::from_str(config.trim_start_matches('\u{feff}'))
            .map_err(|error| SetupError::only(SetupProblem::NotJson(error.to_string())))?;
        let mut reader = Reader::default();
        let checked = reader.setup(&config).check();
        if let Err(error) = &checked {
            reader.problems.extend_from_slice(error.problems());
        }
        SetupError::unless_empty(reader.problems).and(checked)
    }
}

/// The shorthand under `type`, each for one of the three choices.
#[derive(Clone, Copy, PartialEq)]
enum Named {
    Single,
    Sequential,
    Random,
    Team,
    Skill,
    Time,
}

impl Named {
    const ALLOWED: &str =
        r#""single", "sequential", "random", "team_based", "skill_based" or "time_based""#;

    fn parse(value: &Value) -> Option<Self> {
        Some(match value.as_str()?.replace('-', "_").as_str() {
            "single" => Self::Single,
            "sequential" => Self::Sequential,
            "random" => Self::Random,
            "team_based" => Self::Team,
            "skill_based" => Self::Skill,
            "time_based" => Self::Time,
            _ => return None,
        })
    }

    /// The orders that agree with the name. The first is the default, and none means any.
    fn orders(self) -> &'static [Order] {
        match self {
            Self::Sequential => &[Order::Sequential],
            Self::Random => &[Order::Random],
            Self::Skill => &[Order::LowestScore, Order::HighestScore],
            Self::Single | Self::Team | Self::Time => &[],
        }
    }
}

/// Some tools write 3 as `3.0`.
fn whole(value: &Value) -> Option<i64> {
    value.as_f64()?.to_string().parse().ok()
}

struct Entry {
    role: Role,
    in_team: Option<bool>,
}

#[derive(Default)]
struct Reader {
    problems: Vec<SetupProblem>,
}

impl Reader {
    /// Reads an optional key. A bad value is noted and reads as absent, so that reading goes on.
    fn key<'a, V>(
        &mut self,
        object: &'a Value,
        path: &str,
        allowed: &str,
        read: impl FnOnce(&'a Value) -> Option<V>,
    ) -> Option<V> {
        let value = object.get(path.rsplit('.').next()?).filter(|value| !value.is_null())?;
        let read = read(value);
        if read.is_none() {
            self.problems.push(SetupProblem::invalid(path, value, allowed));
        }
        read
    }

    fn object<'a>(&mut self, parent: &'a Value, key: &str) -> Option<&'a Value> {
        self.key(parent, key, "an object", |value| value.is_object().then_some(value))
    }

    fn flag(&mut self, object: &Value, path: &str) -> Option<bool> {
        self.key(object, path, "true or false", Value::as_bool)
    }

    fn minimum(&mut self, object: &Value, key: &str) -> Option<usize> {
        self.key(object, key, &allowed_minimum(), |value| {
            usize::try_from(whole(value)?).ok().filter(|it| (1..=MAX_PLAYERS).contains(it))
        })
    }

    /// Finds the `roles_system`. A game config may have none, and its own `type` is then not ours.
    fn system<'a>(&mut self, config: &'a Value) -> &'a Value {
        if !config.is_object() {
            self.problems.push(SetupProblem::invalid("config", config, "a JSON object"));
        }
        let nested = self.object(config, "modules").and_then(|it| self.object(it, "roles_system"));
        let bare = config.get("roles").is_some().then_some(config);
        nested.or_else(|| self.object(config, "roles_system")).or(bare).unwrap_or(&Value::Null)
    }

    fn setup(&mut self, config: &Value) -> RulesSetup {
        let system = self.system(config);
        let named = self.key(system, "type", Named::ALLOWED, Named::parse);
        let named =
            named.or_else(|| self.key(system, "rotation_type", Named::ALLOWED, Named::parse));
        let order = self.order(system, named);
        let period = self.key(system, "turn_seconds", &allowed_seconds(), |value| {
            Duration::try_from_secs_f64(value.as_f64()?).ok()
        });
        if named == Some(Named::Time) && system["turn_seconds"].is_null() {
            self.problems.push(SetupProblem::invalid("turn_seconds", "missing", allowed_seconds()));
        }
        let teams = self.key(system, "teams", r#""together" or "one_at_a_time""#, |value| {
            match value.as_str()? {
                "together" => Some(Scope::TeamsTogether),
                "one_at_a_time" => Some(Scope::OneTeamAtATime),
                _ => None,
            }
        });

        // Whoever names a way to rotate means roles to rotate, without a flag on each as well.
        let rotates = named != Some(Named::Single)
            && (named.is_some() || order.is_some() || period.is_some() || teams.is_some());
        let mut entries = self.roles(system, rotates);
        if let [Entry { role: only, .. }] = &mut entries[..]
            && !rotates
            && (1..=MAX_SLOTS).contains(&only.slots())
        {
            // A lone role is everyone's, whatever its count.
            (only.count, only.rotates) = (Count::Rest, false);
        }
        if named == Some(Named::Single) && entries.len() > 1 {
            let allowed = "another type, or left out, since `roles` lists more than one role";
            self.problems.push(SetupProblem::invalid("type", r#""single""#, allowed));
        }
        let mut setup = RulesSetup {
            scope: self.scope(&entries, teams, named == Some(Named::Team)),
            roles: entries.into_iter().map(|entry| entry.role).collect(),
            order,
            repeats: self.flag(system, "allow_repeats").unwrap_or(false),
            trigger: period.map_or(Trigger::Round, Trigger::Time),
            min_players: self.minimum(system, "min_players").or(self.minimum(config, "minPlayers")),
            game: self.game(system),
        };
        if self.flag(system, "enabled") == Some(false) {
            setup = setup.order(Order::Fixed).allow_repeats(false).trigger(Trigger::Round);
        }
        setup
    }

    fn game(&mut self, system: &Value) -> GameOptions {
        let [rounds, laps] = ["game_rounds", "game_laps"].map(|key| {
            self.key(system, key, &allowed_length(), |value| u32::try_from(whole(value)?).ok())
        });
        if let Some((_, laps)) = rounds.zip(laps) {
            let allowed = "left out, since `game_rounds` gives the length";
            self.problems.push(SetupProblem::invalid("game_laps", laps, allowed));
        }
        let mut is_on = |key| self.flag(system, key).unwrap_or(false);
        GameOptions {
            length: rounds.map(Length::Rounds).or(laps.map(Length::Laps)),
            keep_places: is_on("keep_places"),
            pause_when_idle: is_on("pause_when_idle"),
            wait_for_first_turn: is_on("wait_for_first_turn"),
            explain_turns: is_on("explain_turns"),
        }
    }

    fn order(&mut self, system: &Value, named: Option<Named>) -> Option<Order> {
        let order = self.key(system, "order", Order::ALLOWED, |it| Order::parse(it.as_str()?));
        let agreeing = named.map_or(&[][..], Named::orders);
        if order.as_ref().is_some_and(|it| !agreeing.is_empty() && !agreeing.contains(it)) {
            let quoted: Vec<_> = agreeing.iter().map(|order| format!("\"{order}\"")).collect();
            let allowed = format!("{}, to agree with `type`", quoted.join(" or "));
            self.problems.push(SetupProblem::invalid("order", &system["order"], allowed));
        }
        order.or_else(|| agreeing.first().cloned())
    }

    fn scope(&mut self, entries: &[Entry], teams: Option<Scope>, named: bool) -> Scope {
        let detected = entries.iter().any(|it| it.role.rotates && it.in_team == Some(true));
        if !(detected || named || teams.is_some()) {
            return Scope::Everyone;
        }
        for (index, entry) in entries.iter().enumerate() {
            if entry.role.slots() > 0 && entry.in_team == Some(false) {
                let allowed = r#""team", or left out: in a team rotation each team has its own"#;
                let key = format!("roles[{index}].scope");
                self.problems.push(SetupProblem::invalid(key, r#""global""#, allowed));
            }
        }
        let sit_out = entries.iter().any(|entry| entry.role.count == Count::Inactive);
        teams.unwrap_or(if sit_out { Scope::OneTeamAtATime } else { Scope::TeamsTogether })
    }

    fn roles(&mut self, system: &Value, rotates: bool) -> Vec<Entry> {
        let list = self.key(system, "roles", "a list", Value::as_array).map_or(&[][..], |it| it);
        if list.len() > MAX_ROLES {
            self.problems.push(too_many_roles(list.len()));
            return Vec::new();
        }
        let alone = list.len() == 1;
        list.iter()
            .enumerate()
            .map(|(index, role)| self.role(index, role, alone, rotates))
            .collect()
    }

    /// A role that cannot be read gets stand-in values, so that later roles keep their numbers.
    fn role(&mut self, index: usize, value: &Value, alone: bool, rotates: bool) -> Entry {
        let key = |field| format!("roles[{index}].{field}");
        let name = value.as_str().or(value["name"].as_str()).map_or_else(
            || {
                let found = value.get("name").map_or("missing".into(), Value::to_string);
                self.problems.push(SetupProblem::invalid(key("name"), found, "a string"));
                format!("roles[{index}]")
            },
            str::to_owned,
        );
        if !alone && value["count"].is_null() {
            self.problems.push(SetupProblem::MissingCount { index, role: shorten(&name) });
        }
        let count = self.key(value, &key("count"), &allowed_counts(), |count| match whole(count) {
            Some(-1) => Some(Count::Rest),
            Some(0) => Some(Count::Inactive),
            Some(count) => usize::try_from(count).ok().map(Count::Exactly),
            None => (count == "*").then_some(Count::Rest),
        });
        let mut role =
            Role::new(name, count.unwrap_or(if alone { Count::Rest } else { Count::Exactly(1) }));
        let flag = self.flag(value, &key("rotate_on_round_start"));
        role.rotates = flag.unwrap_or(rotates) && role.slots() > 0;
        role.description =
            self.key(value, &key("description"), "a string", Value::as_str).map(str::to_owned);
        let in_team = self.key(value, &key("scope"), r#""team" or "global""#, |scope| {
            (scope == "team" || scope == "global").then(|| scope == "team")
        });
        Entry { role, in_team }
    }
}
