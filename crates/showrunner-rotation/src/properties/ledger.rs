//! Counts turns from outside a rotation, to judge its fairness.
//!
//! The ledger watches the holders, and counts each turn that the order deals: by team, by slot and
//! by player. Fairness is measured against the steady players, who could have taken every turn so
//! far. Whoever is dealt a turn may not be more than one ahead of any of them. A player stops being
//! steady for good when they go away, take a fixed role or leave.
//!
//! If the rules keep places, leaving alone does not end that. The leaver is noted as gone, and stays
//! steady if they are back within a lap. So if leaving let them skip a turn, someone else's next
//! turn would be two ahead, and the check would fail.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{prop_assert, prop_assert_eq, test_runner::TestCaseError};

use crate::{Command, Player, Role, Rotation, Scope, Status};

type Table = Rotation<u8, u8>;
type TeamId = Option<u8>;

#[derive(Default)]
pub(super) struct Ledger {
    /// Turns by team and slot, then by player.
    turns: BTreeMap<(TeamId, usize), BTreeMap<u8, usize>>,
    /// Those who have been able to take every turn of their first team.
    steady: BTreeSet<(TeamId, u8)>,
    /// The last round in which each leaver's place is kept.
    gone: BTreeMap<(TeamId, u8), u64>,
    /// The same for their score, and the score with which they left.
    scores: BTreeMap<u8, (u64, i64)>,
    /// Everyone who has ever left a place that was kept, and so may have turns to make up.
    leavers: BTreeSet<u8>,
    last: BTreeMap<TeamId, u8>,
    churned: bool,
}

impl Ledger {
    pub(super) fn new(table: &Table) -> Result<Self, TestCaseError> {
        let mut ledger = Self { steady: able(table), ..Self::default() };
        ledger.count(table, |_| table.round() > 0)?;
        Ok(ledger)
    }

    pub(super) fn record(
        &mut self,
        before: &Table,
        command: &Command<u8, u8>,
        status: Status,
        after: &Table,
    ) -> Result<(), TestCaseError> {
        let able_now = able(after);
        self.churned |= able_now != able(before);
        if after.rules().keeps_places() {
            self.follow_leavers(before, after)?;
        }
        self.steady.retain(|player| able_now.contains(player) || self.gone.contains_key(player));
        match *command {
            _ if status != Status::NewTurn => Ok(()),
            Command::Advance(_) | Command::Tick(_) | Command::Award(..) => {
                self.count(after, |_| true)
            }
            Command::Leave(player) | Command::Depart(player) | Command::ChangeTeam(player, _) => {
                let Some(left) = before.players().find(|it| *it.id == player) else {
                    return Err(TestCaseError::fail("someone without a seat left"));
                };
                if before.playing_team() != after.playing_team() {
                    self.count(after, |_| true)
                } else if rotates(before, left.role) {
                    self.count(after, |team| team == left.team.copied())
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }

    fn follow_leavers(&mut self, before: &Table, after: &Table) -> Result<(), TestCaseError> {
        let until = before.round() + before.rounds_per_lap();
        let seats: BTreeSet<_> = after.players().map(|it| (it.team.copied(), *it.id)).collect();
        for member in before.players() {
            let seat = (member.team.copied(), *member.id);
            if !seats.contains(&seat) {
                self.gone.insert(seat, until);
                self.scores.insert(*member.id, (until, member.score));
                self.leavers.insert(*member.id);
            }
        }
        self.gone.retain(|seat, until| !seats.contains(seat) && after.round() <= *until);
        for member in after.players() {
            if let Some((until, score)) = self.scores.remove(member.id) {
                let expected = if after.round() <= until { score } else { 0 };
                prop_assert_eq!(member.score, expected, "the score of someone who is back");
            }
        }
        Ok(())
    }

    /// Counts the turn that has just been dealt in the teams for which `dealt` is true.
    fn count(
        &mut self,
        table: &Table,
        dealt: impl Fn(TeamId) -> bool,
    ) -> Result<(), TestCaseError> {
        let (rules, able) = (table.rules(), able(table));
        let slots: usize = rules.roles().iter().filter(|it| it.rotates()).map(Role::slots).sum();
        let holders: Vec<_> =
            table.holders().into_iter().filter(|it| rotates(table, &it.role)).collect();
        let teams: BTreeSet<TeamId> = able.iter().map(|&(team, _)| team).collect();
        for team in teams.into_iter().filter(|&team| dealt(team)) {
            if rules.scope() == Scope::OneTeamAtATime && team != table.playing_team().copied() {
                continue;
            }
            let size = able.iter().filter(|(of, _)| *of == team).count();
            let holders =
                holders.iter().map(|it| it.player).filter(|&it| able.contains(&(team, it)));
            prop_assert_eq!(
                holders.clone().count(),
                slots.min(size),
                "a slot is empty, or held by the absent"
            );
            if rules.allows_repeats() {
                continue;
            }
            if size < slots && self.churned {
                // Slots that open and close as people come and go cannot be shared evenly.
                self.steady.retain(|(of, _)| *of != team);
            }
            for (slot, player) in holders.enumerate() {
                let repeated = self.last.insert(team, player) == Some(player);
                let may_make_up = self.leavers.contains(&player);
                prop_assert!(
                    may_make_up || !(repeated && slots == 1 && size > 1),
                    "{player} went twice running"
                );
                let turns = self.turns.entry((team, slot)).or_default();
                let taken = *turns.entry(player).and_modify(|turns| *turns += 1).or_insert(1);
                let lead = if self.churned { slots } else { 1 };
                for seat @ (_, other) in self.steady.iter().filter(|(of, _)| *of == team) {
                    // A leaver catches up once they are back, one slot and one leaver at a time.
                    let is_catching_up = !able.contains(seat) || may_make_up || slots > 1;
                    if is_catching_up && self.leavers.contains(other) {
                        continue;
                    }
                    let theirs = turns.get(other).copied().unwrap_or(0);
                    prop_assert!(
                        taken <= theirs + lead,
                        "in slot {slot}, {player} has had {taken} turns and {other} only {theirs}"
                    );
                }
            }
        }
        Ok(())
    }
}

fn rotates(table: &Table, role: &str) -> bool {
    table.rules().roles().iter().any(|it| it.name() == role && it.rotates())
}

/// Who could be dealt a rotating role: present, and keeping no fixed one.
fn able(table: &Table) -> BTreeSet<(TeamId, u8)> {
    // A team that sits out does not show its fixed roles.
    let posted = |player| {
        table.find(player).is_some_and(|(team, seat)| table.teams[team].seats[seat].posted)
    };
    let entry = |member: Player<u8, u8>| (member.team.copied(), *member.id);
    table.players().filter(|it| !it.is_away && !posted(it.id)).map(entry).collect()
}
