//! Playing one command at a table, around the players who have left the guild.
//!
//! Asking the roster is slow, so it is done outside the transaction, and only about those who
//! matter now. The command is first played on a copy. If that gives a turn to someone who has not
//! been asked about, nothing is saved: the roster is asked, and the command is played again with
//! the departed unseated. Every attempt draws from the same seed, so it chooses the same holder
//! unless that one has gone. Nobody who has left is ever announced, or given the holder's role.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::stored::holders;
use super::{RotationError, RotationEvent, RotationTable, TurnPoints};
use crate::Id;
use crate::rotation::{Change, Command, Outcome, Status};

/// Past this many lookups for one command, the turn goes ahead. The next one asks again.
const MOST_ASKED: usize = 64;

/// What stays the same from one attempt at a command to the next.
pub(super) struct Move<P> {
    seed: u64,
    /// Whether to ask about the current holders, whatever the table's own setting.
    doubts_holders: bool,
    asked: BTreeSet<P>,
    departed: Vec<P>,
}

pub(super) enum Attempt<P, Done> {
    Done(Done),
    /// Ask the roster about these players, and try again.
    Ask(Vec<P>),
}

/// What a command did, and what to announce of it.
pub(super) struct Played<P> {
    pub(super) outcome: Outcome<P>,
    pub(super) news: Vec<RotationEvent<P>>,
    /// Who held a role before it.
    pub(super) held: Vec<P>,
}

impl<P> Played<P> {
    /// A command that has no effect may still have found that someone left.
    pub(super) fn needs_saving(&self) -> bool {
        self.outcome.status.took_effect() || !self.news.is_empty()
    }
}

impl<P: Id> Move<P> {
    pub(super) fn new(mut rng: impl Rng, doubts_holders: bool) -> Self {
        Self { seed: rng.next_u64(), doubts_holders, asked: BTreeSet::new(), departed: Vec::new() }
    }

    pub(super) fn note(&mut self, asked: Vec<P>, departed: Vec<P>) {
        self.asked.extend(asked);
        self.departed.extend(departed);
    }

    /// Plays `command` at `table`, whose custom order is attached.
    pub(super) fn attempt<T>(
        &self,
        table: &mut RotationTable<P, T>,
        command: &Command<P>,
        now: SystemTime,
    ) -> Result<Attempt<P, Played<P>>, RotationError<P>> {
        let rotation = &mut table.rotation;
        let (held, turn, was_paused) = (holders(rotation), rotation.turn(), rotation.is_paused());
        let is_seated = |player: &&P| rotation.role_of(player).is_some();
        let departed: Vec<P> = self.departed.iter().filter(is_seated).cloned().collect();
        let mut command = command.clone();
        if let Command::Award(_, points) = &mut command {
            points.retain(|(player, _)| !departed.contains(player));
        }

        let rng = &mut StdRng::seed_from_u64(self.seed);
        let mut play = |command| rotation.play(command, now, rng);
        // A holder goes after the command, since their leaving would make it stale.
        let (after, before): (Vec<P>, Vec<P>) =
            departed.iter().cloned().partition(|player| held.contains(player));
        let mut changes = Vec::new();
        for player in before {
            changes.extend(play(Command::Depart(player))?.changes);
        }
        let mut outcome = play(command.clone())?;
        let own_status = outcome.status;
        changes.append(&mut outcome.changes);
        for player in after {
            let later = play(Command::Depart(player))?;
            if matches!(later.status, Status::NewTurn | Status::Ended) {
                outcome.status = later.status;
            }
            changes.extend(later.changes);
        }
        outcome.changes = net(changes);

        let unasked = self.unasked(table, &command, &held, table.rotation.turn() != turn);
        if !unasked.is_empty() {
            return Ok(Attempt::Ask(unasked));
        }
        let restarted = matches!(command, Command::Restart(..)) && departed.is_empty();
        let mut news = Vec::new();
        if let Command::Award(_, points) = command
            && own_status.took_effect()
            && !points.is_empty()
        {
            let points = points.into_iter().map(|(player, points)| TurnPoints { player, points });
            news.push(RotationEvent::Scored { turn, points: points.collect() });
        }
        if !departed.is_empty() {
            news.push(RotationEvent::Departed { players: departed });
        }
        news.extend(match (was_paused, table.rotation.is_paused()) {
            _ if table.rotation.is_over() => Some(table.ending()),
            (false, true) if table.rotation.is_idle() => {
                Some(RotationEvent::Idle(table.turn_view()))
            }
            (false, true) => Some(RotationEvent::Paused(table.turn_view())),
            (true, false) => Some(RotationEvent::Resumed(table.turn_view())),
            _ if table.rotation.turn() == turn => None,
            _ if restarted => Some(RotationEvent::Restarted(table.turn_view())),
            _ => Some(RotationEvent::Turn(table.turn_view())),
        });
        Ok(Attempt::Done(Played { outcome, news, held }))
    }

    /// Who is worth asking about: whoever gets a turn, and whoever let theirs run out.
    fn unasked<T>(
        &self,
        table: &RotationTable<P, T>,
        command: &Command<P>,
        held: &[P],
        is_new_turn: bool,
    ) -> Vec<P> {
        if !table.unseats_departed && !self.doubts_holders {
            return Vec::new();
        }
        let mut players = BTreeSet::new();
        if is_new_turn {
            players.extend(holders(&table.rotation));
        }
        if self.doubts_holders || (is_new_turn && matches!(command, Command::Tick(_))) {
            players.extend(held.iter().cloned());
        }
        let room = MOST_ASKED.saturating_sub(self.asked.len());
        players.difference(&self.asked).take(room).cloned().collect()
    }
}

/// Each player's first loss and last gain, in order of id.
fn net<P: Id>(changes: Vec<Change<P>>) -> Vec<Change<P>> {
    let mut net = BTreeMap::<P, Change<P>>::new();
    for mut change in changes {
        if let Some(first) = net.remove(&change.player) {
            change.lost = first.lost;
        }
        net.insert(change.player.clone(), change);
    }
    net.into_values().filter(|change| change.lost != change.gained).collect()
}
