use std::time::Duration;

use crate::{
    Count, Length, Order, Role, RulesSetup,
    game::{GameOptions, is_default},
};

/// The role of those for whom the rules name none.
pub(crate) const DEFAULT_ROLE: &str = "player";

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

/// Checked rules: the roles, and how they rotate. Made by [`RulesSetup`] or [`Rules::from_json`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    roles: Vec<Role>,
    order: Order,
    repeats: bool,
    scope: Scope,
    trigger: Trigger,
    min_players: usize,
    pub(crate) game: GameOptions,
    /// The role of each slot, in the order listed: a count of 2 is two slots.
    pub(crate) slots: Vec<usize>,
    /// The slots whose role rotates.
    pub(crate) rotating: Vec<usize>,
}

impl Rules {
    pub(crate) fn new(setup: RulesSetup, order: Order) -> Self {
        let RulesSetup { mut roles, repeats, scope, mut trigger, min_players, game, .. } = setup;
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
        Self { roles, order, repeats, scope, trigger, min_players, game, slots, rotating }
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

    /// How long a game lasts, if it ends.
    pub fn length(&self) -> Option<Length> {
        self.game.length
    }

    /// See [`RulesSetup::keep_places`].
    pub fn keeps_places(&self) -> bool {
        self.game.keep_places
    }

    /// See [`RulesSetup::pause_when_idle`].
    pub fn pauses_when_idle(&self) -> bool {
        self.game.pause_when_idle
    }

    /// See [`RulesSetup::wait_for_first_turn`].
    pub fn waits_for_first_turn(&self) -> bool {
        self.game.wait_for_first_turn
    }

    /// See [`RulesSetup::explain_turns`].
    pub fn explains_turns(&self) -> bool {
        self.game.explain_turns
    }

    /// The lowest format that can hold them: 2 with a length or any of the four choices above.
    pub fn stored_format(&self) -> u32 {
        if is_default(&self.game) { 1 } else { 2 }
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

    pub(crate) fn gives_everyone_a_turn(&self) -> bool {
        !self.repeats && !self.rotating.is_empty()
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
        let Rules { roles, order, repeats, scope, trigger, min_players, game, .. } = rules;
        let min_players = Some(min_players);
        Self { roles, order: Some(order), repeats, scope, trigger, min_players, game }
    }
}
