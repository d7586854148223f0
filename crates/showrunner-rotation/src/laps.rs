//! Laps, and the end of a game that has a length.
//!
//! A lap is no fixed number of rounds, because players come and go. When one begins, every seat is
//! marked as awaiting its turn. The mark goes when the seat is dealt the first rotating slot, or is
//! passed over while absent. The lap is done when nobody present has a mark or a turn to make up.
//! A joiner has no mark until the next lap, so a stream of joiners cannot prolong one.
//!
//! Rules that do not promise everyone a turn could wait for ever in this way. Their lap is as many
//! rounds as there are players.

use crate::{Length, Rotation, Scope, Status, seat::Seat};

impl<P: Clone + Ord, T: Clone + Ord> Rotation<P, T> {
    /// How many rounds it takes to give everyone who is present a turn. At least 1.
    pub fn rounds_per_lap(&self) -> u64 {
        let counts = || self.teams.iter().map(|team| team.headcount);
        let teams = counts().filter(|it| it.present > 0).count();
        let largest = counts().map(|it| it.taking_turns).max().unwrap_or(0);
        let rounds = match (self.rules.teams_take_turns(), self.rules.rotating.is_empty()) {
            (false, false) => largest,
            (true, false) => teams * largest,
            (true, true) => teams,
            (false, true) => counts().map(|it| it.present).max().unwrap_or(0),
        };
        rounds.max(1) as u64
    }

    /// The lap, from 1, if the game's length is in laps and it has begun.
    pub fn lap(&self) -> Option<u64> {
        let counts_laps = matches!(self.rules.length(), Some(Length::Laps(_)));
        (counts_laps && self.round > 0).then(|| self.progress.lap.max(1))
    }

    /// Whether the game ends with this round, if nobody comes or goes first.
    pub fn is_last_round(&self) -> bool {
        match self.rules.length() {
            None => false,
            Some(Length::Rounds(rounds)) => self.round >= rounds.into(),
            Some(Length::Laps(laps)) => self.progress.lap >= laps.into() && self.lap_is_done(),
        }
    }

    /// Whether the game has run its length. Every command is then [stale](Status::Stale).
    pub fn is_over(&self) -> bool {
        self.progress.is_over
    }

    /// Whether laps are counted, and the next deal begins one.
    pub(crate) fn lap_is_done(&self) -> bool {
        if !matches!(self.rules.length(), Some(Length::Laps(_))) {
            false
        } else if self.progress.lap == 0 {
            true
        } else if self.rules.gives_everyone_a_turn() {
            let waits = |seat: &Seat<P>| {
                seat.takes_turns() && (seat.awaits_turn || seat.has_missed_turn(0))
            };
            !self.teams.iter().flat_map(|team| &team.seats).any(waits)
        } else {
            self.round + 1 - self.progress.lap_began >= self.rounds_per_lap()
        }
    }

    /// Whether the holder who has just left was the last of a lap. Teams that play together go on
    /// to the round's end, and a table that has emptied waits for its players.
    pub(crate) fn lap_ends_with_leaver(&self) -> bool {
        self.rules.gives_everyone_a_turn()
            && self.rules.scope() != Scope::TeamsTogether
            && !self.is_waiting()
            && self.lap_is_done()
    }

    /// Marks everyone but the new holder as awaiting a turn. It runs after the lap's first deal,
    /// because absent players whom that deal passed over belong to the previous lap.
    pub(crate) fn begin_lap(&mut self) {
        (self.progress.lap, self.progress.lap_began) = (self.progress.lap + 1, self.round);
        let Some(&first_slot) = self.rules.rotating.first() else { return };
        for team in &mut self.teams {
            for seat in &mut team.seats {
                seat.awaits_turn = team.holders[first_slot].as_ref() != Some(&seat.player);
            }
        }
    }

    pub(crate) fn finish(&mut self) -> Status {
        self.teams.iter_mut().for_each(|team| team.clear_rotating_slots(&self.rules));
        (self.progress.is_over, self.progress.secret) = (true, None);
        Status::Ended
    }
}
