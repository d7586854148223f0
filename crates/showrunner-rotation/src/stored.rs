//! The stored forms of rules and of a rotation, and the checks that loading runs.

use std::{
    borrow::Cow,
    collections::{BTreeSet, VecDeque},
    time::Duration,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    MAX_PLAYERS, MAX_SECRET_BYTES, MAX_TEAMS, Order, Rotation, Rules, RulesSetup, Scope, Trigger,
    clock::{Clock, LAST_MILLIS, whole_millis},
    game::{GameOptions, Progress, is_default},
    order::Attached,
    role::StoredRole,
    team::Team,
};

/// Counters stay where JSON numbers are exact, which also keeps them far from overflow.
const MAX_COUNTER: u64 = 1 << 53;

const NEWEST_FORMAT: u32 = 2;

/// Fails as soon as it is read, so that a newer format is named before its fields confuse us.
struct Format(u32);

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            known @ 1..=NEWEST_FORMAT => Ok(Self(known)),
            other => Err(D::Error::custom(format_args!(
                "this was saved in format {other}, and this showrunner-rotation reads format {NEWEST_FORMAT}; upgrade it"
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Scope", rename_all = "snake_case")]
enum StoredScope {
    Everyone,
    TeamsTogether,
    OneTeamAtATime,
}

#[derive(Serialize, Deserialize)]
struct StoredRules {
    format: Format,
    roles: Vec<StoredRole>,
    order: String,
    allow_repeats: bool,
    #[serde(with = "StoredScope")]
    scope: Scope,
    turn_millis: Option<u64>,
    min_players: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    game: GameOptions,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredRules {
            format: Format(self.stored_format()),
            roles: self.roles().iter().cloned().map(StoredRole).collect(),
            order: self.order().to_string(),
            allow_repeats: self.allows_repeats(),
            scope: self.scope(),
            turn_millis: match self.trigger() {
                Trigger::Round => None,
                Trigger::Time(period) => Some(whole_millis(period)),
            },
            min_players: self.min_players(),
            game: self.game,
        }
        .serialize(serializer)
    }
}

/// Reads what `Serialize` wrote. A game's config is read by [`Rules::from_json`].
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredRules::deserialize(deserializer)?;
        let unknown = || D::Error::custom(format_args!("`order` must be {}", Order::ALLOWED));
        let period = stored.turn_millis.map(Duration::from_millis);
        RulesSetup {
            roles: stored.roles.into_iter().map(|role| role.0).collect(),
            order: Some(Order::parse(&stored.order).ok_or_else(unknown)?),
            repeats: stored.allow_repeats,
            scope: stored.scope,
            trigger: period.map_or(Trigger::Round, Trigger::Time),
            min_players: Some(stored.min_players),
            game: stored.game,
        }
        .check()
        .map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRotation<'a, P: Clone, T: Clone> {
    format: Format,
    rules: Cow<'a, Rules>,
    round: u64,
    turn: u64,
    paused: bool,
    clock: Option<Clock>,
    teams: Cow<'a, VecDeque<Team<P, T>>>,
    #[serde(default, skip_serializing_if = "is_default")]
    progress: Cow<'a, Progress>,
}

impl<P, T> Rotation<P, T> {
    /// The lowest format that can hold it: that of its rules, or 2 while its turn has a secret.
    pub fn stored_format(&self) -> u32 {
        if is_default(&self.progress) { self.rules.stored_format() } else { 2 }
    }
}

impl<P: Clone + Serialize, T: Clone + Serialize> Serialize for Rotation<P, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { round, turn, paused, clock, .. } = self;
        let (rules, teams) = (Cow::Borrowed(&self.rules), Cow::Borrowed(&self.teams));
        let (format, progress) = (Format(self.stored_format()), Cow::Borrowed(&self.progress));
        StoredRotation { format, rules, round, turn, paused, clock, teams, progress }
            .serialize(serializer)
    }
}

impl<'de, P, T> Deserialize<'de> for Rotation<P, T>
where
    P: Clone + Ord + Deserialize<'de>,
    T: Clone + Ord + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRotation { rules, round, turn, paused, clock, teams, progress, .. } =
            StoredRotation::deserialize(deserializer)?;
        let (rules, teams, custom) = (rules.into_owned(), teams.into_owned(), Attached(None));
        let progress = progress.into_owned();
        let mut rotation = Self { rules, teams, round, turn, paused, clock, progress, custom };
        rotation.restore().map_err(|why| {
            D::Error::custom(format_args!("the saved rotation is damaged: {why}"))
        })?;
        Ok(rotation)
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl<P: Clone + Ord, T: Clone + Ord> Rotation<P, T> {
    /// Checks what was loaded, and works out what is not stored.
    fn restore(&mut self) -> Result<(), &'static str> {
        require(self.round <= self.turn && self.turn < MAX_COUNTER, "`round` or `turn` cannot be")?;
        require(self.teams.len() <= MAX_TEAMS, "`teams` is over the limit")?;
        let ids: BTreeSet<_> = self.teams.iter().map(|team| &team.id).collect();
        require(ids.len() == self.teams.len(), "`teams` repeats a team")?;
        let fits = match self.rules.scope() {
            Scope::Everyone => ids.len() == 1 && ids.contains(&None),
            Scope::TeamsTogether => {
                !ids.contains(&None) && self.teams.iter().map(|team| &team.id).is_sorted()
            }
            Scope::OneTeamAtATime => !ids.contains(&None),
        };
        require(fits, "`teams` does not fit the rules' scope")?;

        for index in 0..self.teams.len() {
            let plays = self.plays(index);
            self.teams[index].restore(&self.rules, plays)?;
        }
        let members: usize = self.teams.iter().map(|team| team.headcount.members).sum();
        require(members <= MAX_PLAYERS, "`seats` is over the limit")?;
        let seated = self.teams.iter().flat_map(|team| &team.seats).filter(|it| it.is_member());
        let apart = self.teams.len() < 2 || all_differ(seated.map(|seat| &seat.player));
        require(apart, "a player is in two teams")?;

        self.check_progress()?;
        let runs = self.clock_may_run();
        let fits = match (self.rules.trigger(), self.clock) {
            (Trigger::Round, None) => true,
            (Trigger::Time(_), Some(Clock::RunningUntil(deadline))) => {
                runs && deadline <= LAST_MILLIS
            }
            (Trigger::Time(period), Some(Clock::StoppedWith(remaining))) => {
                !runs && remaining <= whole_millis(period)
            }
            _ => false,
        };
        require(fits, "`clock` does not fit the rules or the table")
    }

    fn check_progress(&self) -> Result<(), &'static str> {
        let Progress { lap, lap_began, quiet_turns, is_idle, is_over, .. } = self.progress;
        let counts = lap <= self.turn && lap_began <= self.round && quiet_turns <= self.turn;
        require(counts, "`lap`, `lap_began` or `quiet_turns` cannot be")?;
        require(self.paused || !is_idle, "an idle table is not paused")?;
        require(self.rules.length().is_some() || !is_over, "a game without a length is over")?;
        let fits = self.turn_secret().is_none_or(|secret| secret.len() <= MAX_SECRET_BYTES);
        require(fits, "`secret` is over the limit")
    }
}

impl<P: Clone + Ord, T> Team<P, T> {
    fn restore(&mut self, rules: &Rules, plays: bool) -> Result<(), &'static str> {
        let width = rules.rotating.len();
        require(
            self.deals < MAX_COUNTER && self.most_slots_filled <= width,
            "`deals` or `widest` cannot be",
        )?;
        require(
            self.holders.len() == rules.slots.len(),
            "`holders` does not fit the roles' counts",
        )?;
        require(all_differ(self.holders.iter().flatten()), "a player holds two roles")?;
        require(all_differ(self.seats.iter().map(|it| &it.player)), "a player has two seats")?;
        for seat in &self.seats {
            let due = seat.due.len() == width && seat.due.iter().all(|&due| due <= 1);
            require(due, "a seat's `due` does not fit the roles' counts")?;
            let past = seat.last_deal <= self.deals && seat.turns <= self.deals;
            require(past && seat.last_slot.is_none_or(|it| it < width), "a seat's past cannot be")?;
            let missed = seat.missed.is_empty() || seat.missed.len() == width;
            require(missed, "a seat's `missed` does not fit the roles' counts")?;
            require(seat.kept.is_none() || !seat.is_member(), "a member's place is `kept`")?;
            let is_plain = seat.kept.is_none() && seat.missed.is_empty();
            require(is_plain || rules.keeps_places(), "a place is kept, and the rules keep none")?;
        }
        for (slot, holder) in self.holders.iter().enumerate() {
            let Some(holder) = holder else { continue };
            let seat = self.seats.iter_mut().find(|it| it.player == *holder && it.is_member());
            let rotates = rules.role_in(slot).rotates;
            seat.ok_or("a holder has no seat")?.has_fixed_role = !rotates;
            require(plays || !rotates, "a team that sits out holds a rotating role")?;
        }
        self.recount();
        Ok(())
    }
}

fn all_differ<'a, P: Ord + 'a>(players: impl Iterator<Item = &'a P>) -> bool {
    let mut players: Vec<_> = players.collect();
    players.sort();
    players.is_sorted_by(|a, b| a < b)
}
