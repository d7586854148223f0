//! Players who join, leave, step away and change team.

use crate::{
    CommandError, MAX_PLAYERS, MAX_TEAMS, Rotation, Scope, Status, order::Chance, seat::Presence,
    team::Team,
};

type Played<P> = Result<Status, CommandError<P>>;

impl<P: Clone + Ord, T: Clone + Ord> Rotation<P, T> {
    pub(crate) fn join(&mut self, player: P, team: Option<T>) -> Played<P> {
        if self.find(&player).is_some() {
            return Err(CommandError::AlreadySeated(player));
        }
        if self.teams.iter().map(|team| team.headcount.members).sum::<usize>() >= MAX_PLAYERS {
            return Err(CommandError::TooManyPlayers);
        }
        let named = team.filter(|_| self.rules.scope() != Scope::Everyone);
        let named = named.map(|id| self.team_for(id)).transpose()?;
        let (former, score) = self.take_kept_score(&player).unzip();
        let size = |&it: &usize| (self.teams[it].headcount.members, &self.teams[it].id);
        let team = named.or(former).or_else(|| (0..self.teams.len()).min_by_key(size));
        let team = team.ok_or_else(|| CommandError::NoTeam(player.clone()))?;
        self.teams[team].add_member(player, Presence::Here, score.unwrap_or(0), &self.rules);
        Ok(Status::Applied)
    }

    /// Finds or adds a team. An empty one keeps its place until a new one needs the room.
    fn team_for(&mut self, id: T) -> Result<usize, CommandError<P>> {
        let id = Some(id);
        if let Some(index) = self.teams.iter().position(|team| team.id == id) {
            return Ok(index);
        }
        let taking_turns = self.rules.scope() == Scope::OneTeamAtATime;
        if self.teams.len() >= MAX_TEAMS {
            let mut spare = usize::from(taking_turns)..self.teams.len();
            let empty = spare.find(|&team| self.teams[team].headcount.members == 0);
            self.teams.remove(empty.ok_or(CommandError::TooManyTeams)?);
        }
        let index = self.teams.partition_point(|team| taking_turns || team.id < id);
        self.teams.insert(index, Team::new(id, &self.rules));
        Ok(index)
    }

    pub(crate) fn leave(&mut self, (team, seat): (usize, usize), chance: &mut Chance) -> Status {
        let until = self.rules.keeps_places().then(|| self.round + self.rounds_per_lap());
        let vacated = self.teams[team].remove_member(seat, until, &self.rules);
        let Some(slot) = vacated.filter(|_| self.plays(team)) else { return Status::Applied };
        let team_is_out = self.rules.teams_take_turns() && self.teams[team].headcount.present == 0;
        if !team_is_out && !self.rules.role_in(slot).rotates {
            self.with_dealer(team, chance, Team::fill_fixed);
            return Status::NewTurn;
        }
        let ends_lap = self.lap_ends_with_leaver();
        if ends_lap && self.is_last_round() {
            return self.finish();
        }
        if team_is_out {
            self.find_playing_team(true);
        }
        self.with_dealer(team, chance, Team::deal);
        if ends_lap {
            self.begin_lap();
        }
        Status::NewTurn
    }

    pub(crate) fn change_team(&mut self, player: P, id: T, chance: &mut Chance) -> Played<P> {
        let (from, _) = self.seat_of(player.clone())?;
        if self.teams[from].id.as_ref().is_none_or(|own| *own == id) {
            return Ok(Status::Unchanged);
        }
        // The one step that can fail comes first. It and the leaving may both move teams.
        self.team_for(id.clone())?;
        let (from, seat) = self.seat_of(player.clone())?;
        let old = &self.teams[from].seats[seat];
        let (presence, score) = (old.presence, old.score);
        let status = self.leave((from, seat), chance);
        self.take_kept_score(&player);
        let to = self.team_for(id)?;
        self.teams[to].add_member(player, presence, score, &self.rules);
        Ok(status)
    }

    pub(crate) fn set_presence(
        &mut self,
        player: P,
        presence: Presence,
    ) -> Result<bool, CommandError<P>> {
        let (team, seat) = self.seat_of(player)?;
        let team = &mut self.teams[team];
        let was = std::mem::replace(&mut team.seats[seat].presence, presence);
        team.recount();
        Ok(was != presence)
    }
}
