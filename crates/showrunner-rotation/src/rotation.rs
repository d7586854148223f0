use std::{
    collections::VecDeque,
    fmt,
    sync::Arc,
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};

use crate::{
    Cause, CommandError, CustomOrder, Order, Rules, Scope, Turn,
    clock::Clock,
    game::Progress,
    order::{Attached, Chance},
    seat::Presence,
    team::Team,
};

/// A table of players, and who holds which role. Made by [`RotationSetup`](crate::RotationSetup).
///
/// `P` is the type of player ids and `T` of team ids. Its `Debug` shows no holder, since some games
/// hide them, and no turn's secret. Its serialised form has both.
#[derive(Clone, PartialEq, Eq)]
pub struct Rotation<P, T = String> {
    pub(crate) rules: Rules,
    /// One team without an id, unless the rules have teams. When they take turns, the first plays.
    pub(crate) teams: VecDeque<Team<P, T>>,
    pub(crate) round: u64,
    pub(crate) turn: u64,
    pub(crate) paused: bool,
    pub(crate) clock: Option<Clock>,
    pub(crate) progress: Progress,
    pub(crate) custom: Attached<P>,
}

/// A player at the table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player<'a, P, T = String> {
    /// Who it is.
    pub id: &'a P,
    /// Their one role.
    pub role: &'a str,
    /// Their team, if the rules rotate by team.
    pub team: Option<&'a T>,
    /// Whether they are away.
    pub is_away: bool,
    /// Their score, as last set.
    pub score: i64,
}

/// A player in a role that has a count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Holder<P> {
    /// The player.
    pub player: P,
    /// The role's name.
    pub role: String,
}

impl<P: Clone + Ord, T: Clone + Ord> Rotation<P, T> {
    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The round: 1 from the first deal, and one more with each advance. 0 for a table that
    /// has had no turn yet.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// The current turn, for a command to name.
    pub fn turn(&self) -> Turn {
        Turn::new(self.turn)
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether it has [paused itself](crate::RulesSetup::pause_when_idle).
    pub fn is_idle(&self) -> bool {
        self.progress.is_idle
    }

    /// What began this turn, if the rules [explain turns](crate::RulesSetup::explain_turns).
    pub fn cause(&self) -> Option<Cause> {
        self.progress.cause
    }

    /// This turn's [secret](crate::Command::SetSecret), if `player` may see it.
    ///
    /// Only the holders of one role may: the first in the rules that rotates or, if none does, the
    /// first that has a count.
    ///
    /// ```
    /// # use std::time::SystemTime;
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// # use showrunner_rotation::*;
    /// # let (now, rng) = (SystemTime::UNIX_EPOCH, &mut StdRng::seed_from_u64(1));
    /// let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check()?;
    /// let mut table = RotationSetup::new(rules).players(["ana", "ben"]).start(now, rng)?;
    /// table.play(Command::SetSecret(table.turn(), TurnSecret::new("otter")), now, rng)?;
    /// assert_eq!((table.secret_for(&"ana"), table.secret_for(&"ben")), (Some("otter"), None));
    ///
    /// table.play(Command::Award(table.turn(), vec![("ben", 2)]), now, rng)?;
    /// assert_eq!((table.turn_secret(), table.standings()[0].player), (None, "ben"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn secret_for(&self, player: &P) -> Option<&str> {
        let slot = self.rules.rotating.first().copied().unwrap_or(0);
        let keeper = self.rules.roles()[*self.rules.slots.get(slot)?].name();
        self.turn_secret().filter(|_| self.role_of(player) == Some(keeper))
    }

    /// This turn's secret, for the game's own code, as when it checks a guess.
    pub fn turn_secret(&self) -> Option<&str> {
        self.progress.secret.as_deref()
    }

    /// Whether fewer are present than the minimum.
    pub fn is_waiting(&self) -> bool {
        let present: usize = self.teams.iter().map(|team| team.headcount.present).sum();
        present < self.rules.min_players()
    }

    /// When to send [`Command::Tick`](crate::Command::Tick). `None` without a timer, and while the
    /// clock is stopped because the table is paused, waiting or over, or awaits its first turn.
    pub fn deadline(&self) -> Option<SystemTime> {
        self.clock?.deadline()
    }

    /// What is left of a timed turn.
    pub fn remaining(&self, now: SystemTime) -> Option<Duration> {
        Some(Duration::from_millis(self.clock?.remaining(now)))
    }

    /// Every team, empty ones too. Teams that take turns come in that order, the playing one first.
    pub fn teams(&self) -> impl Iterator<Item = &T> {
        self.teams.iter().filter_map(|team| team.id.as_ref())
    }

    /// The team whose turn it is, under [`Scope::OneTeamAtATime`].
    pub fn playing_team(&self) -> Option<&T> {
        self.teams.front().filter(|_| self.rules.scope() == Scope::OneTeamAtATime)?.id.as_ref()
    }

    /// A player's role, or `None` if they have no seat.
    pub fn role_of(&self, player: &P) -> Option<&str> {
        self.find(player).map(|(team, _)| self.role_at(team, player))
    }

    /// Everyone with a seat, team by team.
    pub fn players(&self) -> impl Iterator<Item = Player<'_, P, T>> {
        self.teams.iter().enumerate().flat_map(move |(index, team)| {
            team.seats.iter().filter(|seat| seat.is_member()).map(move |seat| Player {
                id: &seat.player,
                role: self.role_at(index, &seat.player),
                team: team.id.as_ref(),
                is_away: seat.presence == Presence::Away,
                score: seat.score,
            })
        })
    }

    /// Who holds the roles that have a count: team by team, in the order the roles are listed.
    pub fn holders(&self) -> Vec<Holder<P>> {
        let holder =
            |(player, role): (&P, &str)| Holder { player: player.clone(), role: role.into() };
        self.filled_slots().map(holder).collect()
    }

    /// What [`holders`](Self::holders) will be after the next advance, if nothing else changes
    /// first. `None` if chance or a custom order decides, while the table is waiting, and in a
    /// game's last round.
    pub fn next_holders(&self) -> Option<Vec<Holder<P>>> {
        if self.is_waiting() || self.is_last_round() || self.is_over() {
            return None;
        }
        let (mut future, mut chance) = (self.clone(), Chance::Forecast { known: true });
        future.next_round(&mut chance);
        matches!(chance, Chance::Forecast { known: true }).then(|| future.holders())
    }

    /// Supplies the code of the [`CustomOrder`] that the rules name. A loaded rotation needs it.
    ///
    /// # Errors
    /// [`CommandError::WrongOrder`] if the rules name another order.
    pub fn attach(&mut self, order: impl CustomOrder<P> + 'static) -> Result<(), CommandError<P>> {
        if !matches!(self.rules.order(), Order::Custom(name) if name == order.name()) {
            return Err(CommandError::WrongOrder(order.name().to_owned()));
        }
        self.custom = Attached(Some(Arc::new(order)));
        Ok(())
    }

    /// A member's team and seat.
    pub(crate) fn find(&self, player: &P) -> Option<(usize, usize)> {
        self.teams.iter().enumerate().find_map(|(index, team)| {
            let seat = team.seats.iter().position(|it| it.player == *player && it.is_member())?;
            Some((index, seat))
        })
    }

    pub(crate) fn plays(&self, team: usize) -> bool {
        team == 0 || self.rules.scope() != Scope::OneTeamAtATime
    }

    pub(crate) fn role_at(&self, team: usize, player: &P) -> &str {
        match self.teams[team].slot_of(player) {
            Some(slot) if self.plays(team) => self.rules.role_in(slot).name(),
            _ => self.rules.plain_role(self.plays(team)),
        }
    }

    pub(crate) fn filled_slots(&self) -> impl Iterator<Item = (&P, &str)> {
        let playing = self.teams.iter().enumerate().take_while(|&(index, _)| self.plays(index));
        playing
            .flat_map(|(_, team)| team.holders.iter().enumerate())
            .filter_map(|(slot, holder)| Some((holder.as_ref()?, self.rules.role_in(slot).name())))
    }
}

impl<P, T> fmt::Debug for Rotation<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rotation")
            .field("rules", &self.rules)
            .field("round", &self.round)
            .field("turn", &self.turn)
            .field("paused", &self.paused)
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
