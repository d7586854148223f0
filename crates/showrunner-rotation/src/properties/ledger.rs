//! Counts turns from outside a rotation, to judge its fairness.
//!
//! The ledger watches the holders, and counts each turn that the order deals: by team, by slot and
//! by player. Fairness is measured against the players who have been eligible for every turn so
//! far. Whoever is dealt a turn may not be more than one ahead of any of them. A player drops out of
//! that group for good when they go away, take a fixed role or leave.
//!
//! If the rules keep places, a leaver stays in the group provided that they are back within a
//! lap. So if leaving let them skip a turn, someone else's next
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
    always_eligible: BTreeSet<(TeamId, u8)>,
    /// The last round in which each leaver's place is kept.
    place_kept_until: BTreeMap<(TeamId, u8), u64>,
    /// The same for their score, and the score with which they left.
    scores: BTreeMap<u8, (u64, i64)>,
    /// Everyone who has ever left a place that was kept, and so may have turns to make up.
    leavers: BTreeSet<u8>,
    last_holder: BTreeMap<TeamId, u8>,
    players_changed: bool,
}

impl Ledger {
    pub(super) fn new(table: &Table) -> Result<Self, TestCaseError> {
        let mut ledger = Self { always_eligible: eligible(table), ..Self::default() };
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
        let eligible_now = eligible(after);
        self.players_changed |= eligible_now != eligible(before);
        if after.rules().keeps_places() {
            self.follow_leavers(before, after)?;
        }
        self.always_eligible.retain(|player| {
            eligible_now.contains(player) || self.place_kept_until.contains_key(player)
        });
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
                self.place_kept_until.insert(seat, until);
                self.scores.insert(*member.id, (until, member.score));
                self.leavers.insert(*member.id);
            }
        }
        self.place_kept_until
            .retain(|seat, until| !seats.contains(seat) && after.round() <= *until);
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
        let (rules, eligible) = (table.rules(), eligible(table));
        let slots: usize = rules.roles().iter().filter(|it| it.rotates()).map(Role::slots).sum();
        let holders: Vec<_> =
            table.holders().into_iter().filter(|it| rotates(table, &it.role)).collect();
        let teams: BTreeSet<TeamId> = eligible.iter().map(|&(team, _)| team).collect();
        for team in teams.into_iter().filter(|&team| dealt(team)) {
            if rules.scope() == Scope::OneTeamAtATime && team != table.playing_team().copied() {
                continue;
            }
            let size = eligible.iter().filter(|(of, _)| *of == team).count();
            let holders =
                holders.iter().map(|it| it.player).filter(|&it| eligible.contains(&(team, it)));
            prop_assert_eq!(
                holders.clone().count(),
                slots.min(size),
                "a slot is empty, or held by the absent"
            );
            if rules.allows_repeats() {
                continue;
            }
            if size < slots && self.players_changed {
                // Slots that open and close as people come and go cannot be shared evenly.
                self.always_eligible.retain(|(of, _)| *of != team);
            }
            for (slot, player) in holders.enumerate() {
                let repeated = self.last_holder.insert(team, player) == Some(player);
                let may_make_up = self.leavers.contains(&player);
                prop_assert!(
                    may_make_up || !(repeated && slots == 1 && size > 1),
                    "{player} went twice running"
                );
                let turns = self.turns.entry((team, slot)).or_default();
                let taken = *turns.entry(player).and_modify(|turns| *turns += 1).or_insert(1);
                let lead = if self.players_changed { slots } else { 1 };
                for seat @ (_, other) in self.always_eligible.iter().filter(|(of, _)| *of == team) {
                    // A leaver catches up once they are back, one slot and one leaver at a time.
                    let is_catching_up = !eligible.contains(seat) || may_make_up || slots > 1;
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
fn eligible(table: &Table) -> BTreeSet<(TeamId, u8)> {
    // A team that sits out does not show its fixed roles.
    let has_fixed_role = |player| {
        table.find(player).is_some_and(|(team, seat)| table.teams[team].seats[seat].has_fixed_role)
    };
    let entry = |member: Player<u8, u8>| (member.team.copied(), *member.id);
    table.players().filter(|it| !it.is_away && !has_fixed_role(it.id)).map(entry).collect()
}
