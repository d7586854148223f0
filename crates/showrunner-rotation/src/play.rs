//! Applies commands to a rotation.

use std::time::SystemTime;

use rand::Rng;

use crate::{
    Cause, Change, Command, CommandError, MAX_SECRET_BYTES, Order, Outcome, Rotation, Scope,
    Status, Timer, Trigger, Turn, TurnSecret,
    clock::{Clock, whole_millis},
    order::Chance,
    problem::shorten,
    seat::Presence,
    team::{Dealer, Team},
};

type Played<P> = Result<Status, CommandError<P>>;

impl<P: Clone + Ord, T: Clone + Ord> Rotation<P, T> {
    /// Ends `turn` and starts the next round: short for playing [`Command::Advance`].
    ///
    /// # Errors
    /// Only if a custom order is not attached.
    pub fn advance(
        &mut self,
        turn: Turn,
        now: SystemTime,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Outcome<P>, CommandError<P>> {
        self.play(Command::Advance(turn), now, rng)
    }

    /// Plays a command, and returns who gained and lost which role.
    ///
    /// A command that is stale, early or redundant is no error: the outcome's status says so.
    ///
    /// ```
    /// # use std::time::{Duration, SystemTime};
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// # use showrunner_rotation::*;
    /// # let (start, rng) = (SystemTime::UNIX_EPOCH, &mut StdRng::seed_from_u64(1));
    /// let minute = Duration::from_secs(60);
    /// let rules = RulesSetup::new().role(Role::rotating("dj", 1)).role(Role::rest("dancer"));
    /// let rules = rules.trigger(Trigger::Time(minute)).check()?;
    /// let mut floor = RotationSetup::new(rules).players([1, 2, 3]).start(start, rng)?;
    ///
    /// // The bot was down for an hour. One turn ends, not sixty.
    /// let late = start + 60 * minute;
    /// floor.play(Command::Tick(floor.turn()), late, rng)?;
    /// assert_eq!((floor.role_of(&2), floor.deadline()), (Some("dj"), Some(late + minute)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the command cannot apply, such as a second join. Nothing has changed then.
    pub fn play(
        &mut self,
        command: Command<P, T>,
        now: SystemTime,
        mut rng: &mut (impl Rng + ?Sized),
    ) -> Result<Outcome<P>, CommandError<P>> {
        if self.is_over() {
            return Ok(Outcome { status: Status::Stale, changes: Vec::new() });
        }
        if let (Order::Custom(name), None) = (self.rules.order(), &self.custom.0) {
            return Err(CommandError::OrderNotAttached(name.clone()));
        }
        let joiner_or_leaver = match &command {
            Command::Join(player)
            | Command::JoinTeam(player, _)
            | Command::Leave(player)
            | Command::Depart(player) => Some(player.clone()),
            _ => None,
        };
        let before = self.roles_to_compare(joiner_or_leaver.as_ref());
        let cause = if self.round == 0 { Cause::Start } else { command.cause() };
        let is_sign_of_life = command.is_sign_of_life();
        let clock_runs_on = matches!(command, Command::Restart(_, Timer::RunsOn));
        let status = self.run(command, now, &mut Chance::Draw(&mut rng))?;
        if !status.took_effect() {
            return Ok(Outcome { status, changes: Vec::new() });
        }
        if is_sign_of_life {
            self.progress.quiet_turns = 0;
        }
        if status == Status::NewTurn {
            self.begin_turn(cause);
        }
        self.update_clock(status == Status::NewTurn && !clock_runs_on, now);
        Ok(Outcome {
            status,
            changes: self.changes(before, self.roles_to_compare(joiner_or_leaver.as_ref())),
        })
    }

    fn run(&mut self, command: Command<P, T>, now: SystemTime, chance: &mut Chance) -> Played<P> {
        let applied = |changed| if changed { Status::Applied } else { Status::Unchanged };
        if let Command::Advance(turn)
        | Command::Tick(turn)
        | Command::Appoint(turn, ..)
        | Command::Award(turn, _)
        | Command::Restart(turn, _) = command
            && let Some(status) = self.why_not_end(turn)
        {
            return Ok(status);
        }
        Ok(match command {
            Command::Tick(_) if self.deadline().is_none_or(|due| now < due) => Status::NotDue,
            Command::Tick(_) => self.time_is_up(chance),
            Command::Advance(_) => self.end_round(chance),
            Command::Award(_, points) => {
                self.award(points)?;
                self.end_round(chance)
            }
            Command::Restart(..) if self.round == 0 => Status::Unchanged,
            Command::Restart(..) => Status::NewTurn,
            Command::SetSecret(turn, _) if turn != self.turn() => Status::Stale,
            Command::SetSecret(_, secret) => applied(self.set_secret(secret)?),
            Command::SignOfLife => applied(self.progress.quiet_turns > 0),
            Command::Appoint(_, player, role) => self.appoint(player, &role)?,
            Command::RestartRound => Status::Unchanged,
            Command::Join(player) => self.join(player, None)?,
            Command::JoinTeam(player, team) => self.join(player, Some(team))?,
            Command::Leave(player) | Command::Depart(player) => {
                self.leave(self.seat_of(player)?, chance)
            }
            Command::GoAway(player) => applied(self.set_presence(player, Presence::Away)?),
            Command::ComeBack(player) => applied(self.set_presence(player, Presence::Here)?),
            Command::ChangeTeam(player, team) => self.change_team(player, team, chance)?,
            Command::SetScore(player, score) => {
                let (team, seat) = self.seat_of(player)?;
                applied(std::mem::replace(&mut self.teams[team].seats[seat].score, score) != score)
            }
            Command::Pause => applied(!std::mem::replace(&mut self.paused, true)),
            Command::Resume => {
                self.progress.is_idle = false;
                applied(std::mem::replace(&mut self.paused, false))
            }
        })
    }

    pub(crate) fn begin_turn(&mut self, cause: Cause) {
        self.turn += 1;
        self.progress.cause = self.rules.explains_turns().then_some(cause);
        if cause != Cause::Restart {
            self.progress.secret = None;
        }
    }

    fn end_round(&mut self, chance: &mut Chance) -> Status {
        if self.is_last_round() {
            return self.finish();
        }
        self.next_round(chance);
        Status::NewTurn
    }

    fn time_is_up(&mut self, chance: &mut Chance) -> Status {
        if self.rules.pauses_when_idle() && !self.is_last_round() {
            if self.progress.quiet_turns >= self.rounds_per_lap() {
                // Dropping the clock gives this turn a whole period again when the table resumes.
                (self.paused, self.progress.is_idle, self.clock) = (true, true, None);
                return Status::Applied;
            }
            self.progress.quiet_turns += 1;
        }
        self.end_round(chance)
    }

    fn set_secret(&mut self, TurnSecret(secret): TurnSecret) -> Result<bool, CommandError<P>> {
        if secret.len() > MAX_SECRET_BYTES {
            return Err(CommandError::SecretTooLarge);
        }
        Ok(self.progress.secret.replace(secret) != self.progress.secret)
    }

    fn why_not_end(&self, turn: Turn) -> Option<Status> {
        if turn != self.turn() {
            Some(Status::Stale)
        } else if self.paused {
            Some(Status::Paused)
        } else {
            self.is_waiting().then_some(Status::Waiting)
        }
    }

    pub(crate) fn seat_of(&self, player: P) -> Result<(usize, usize), CommandError<P>> {
        self.find(&player).ok_or(CommandError::NotSeated(player))
    }

    pub(crate) fn next_round(&mut self, chance: &mut Chance) {
        let begins_lap = self.lap_is_done();
        if self.rules.scope() == Scope::OneTeamAtATime {
            self.find_playing_team(self.round > 0 && self.rules.teams_take_turns());
        }
        for team in 0..self.teams.len() {
            if self.plays(team) {
                self.with_dealer(team, chance, Team::deal);
            }
        }
        self.round += 1;
        if begins_lap {
            self.begin_lap();
        }
        if self.rules.keeps_places() {
            self.release_places();
        }
    }

    /// Brings a team with someone present to the front. Teams on the way lose their turn.
    pub(crate) fn find_playing_team(&mut self, move_on: bool) {
        let count = self.teams.len();
        let mut places = (0..count).map(|step| (step + usize::from(move_on)) % count);
        if let Some(next) = places.find(|&team| self.teams[team].headcount.present > 0) {
            self.teams[0].clear_rotating_slots(&self.rules);
            self.teams.rotate_left(next);
        }
    }

    pub(crate) fn with_dealer(
        &mut self,
        team: usize,
        chance: &mut Chance,
        act: impl FnOnce(&mut Team<P, T>, &mut Dealer<'_, '_, P>),
    ) {
        act(
            &mut self.teams[team],
            &mut Dealer { rules: &self.rules, custom: &self.custom, chance },
        );
    }

    fn appoint(&mut self, player: P, role: &str) -> Played<P> {
        let is_wanted = |slot: &usize| self.rules.role_in(*slot).name == role;
        let first = self.rules.rotating.iter().copied().find(is_wanted);
        let first = first.ok_or_else(|| CommandError::NotARotatingRole(shorten(role)))?;
        let (team, seat) = self.seat_of(player.clone())?;
        if !self.plays(team) || !self.teams[team].seats[seat].takes_turns() {
            return Err(CommandError::CannotBeAppointed(player));
        }
        let team = &mut self.teams[team];
        match team.slot_of(&player) {
            Some(held) if is_wanted(&held) => {}
            Some(held) => team.holders.swap(held, first),
            None => team.holders[first] = Some(player),
        }
        self.round = self.round.max(1);
        Ok(Status::NewTurn)
    }

    /// Gives a new turn its whole period, and runs the clock only while the table can advance.
    pub(crate) fn update_clock(&mut self, new_turn: bool, now: SystemTime) {
        let Trigger::Time(period) = self.rules.trigger() else { return };
        let clock = self.clock.filter(|_| !new_turn).unwrap_or_else(|| {
            // A turn that nobody holds is over as soon as there is someone to take the next.
            let held = self.rules.rotating.is_empty() || self.filled_slots().next().is_some();
            Clock::StoppedWith(if held || !self.is_waiting() { whole_millis(period) } else { 0 })
        });
        self.clock = Some(clock.running(self.clock_may_run(), period, now));
    }

    pub(crate) fn clock_may_run(&self) -> bool {
        let awaits_first_turn = self.round == 0 && self.rules.waits_for_first_turn();
        !(self.paused || self.is_waiting() || self.is_over() || awaits_first_turn)
    }

    /// The players whose role is not the usual one, and the player who joins or leaves, each with
    /// their role. Comparing this list before and after a command finds every change of role
    /// without looking at every seat.
    fn roles_to_compare(&self, joiner_or_leaver: Option<&P>) -> Vec<(P, Option<String>)> {
        let entry = |player: &P, role: Option<&str>| (player.clone(), role.map(str::to_owned));
        let mut roles: Vec<_> =
            joiner_or_leaver.map(|it| entry(it, self.role_of(it))).into_iter().collect();
        if self.rules.scope() == Scope::OneTeamAtATime {
            let playing =
                self.players().take(self.teams.front().map_or(0, |it| it.headcount.members));
            roles.extend(playing.map(|member| entry(member.id, Some(member.role))));
        } else {
            roles.extend(self.filled_slots().map(|(player, role)| entry(player, Some(role))));
        }
        roles.sort_unstable();
        roles.dedup();
        roles
    }

    fn changes(
        &self,
        before: Vec<(P, Option<String>)>,
        after: Vec<(P, Option<String>)>,
    ) -> Vec<Change<P>> {
        let usual_role = self.rules.plain_role(self.rules.scope() != Scope::OneTeamAtATime);
        let usual_role = || Some(usual_role.to_owned());
        let mut after = after.into_iter().peekable();
        let mut changes = Vec::new();
        for (player, lost) in before {
            while let Some((player, gained)) = after.next_if(|(next, _)| *next < player) {
                changes.push(Change { player, lost: usual_role(), gained });
            }
            let gained =
                after.next_if(|(next, _)| *next == player).map_or_else(usual_role, |it| it.1);
            changes.push(Change { player, lost, gained });
        }
        changes.extend(after.map(|(player, gained)| Change { player, lost: usual_role(), gained }));
        changes.retain(|change| change.lost != change.gained);
        changes
    }
}
