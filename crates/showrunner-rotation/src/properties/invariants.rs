use std::{
    collections::BTreeMap,
    fmt::Debug,
    time::{Duration, SystemTime},
};

use proptest::{prop_assert, prop_assert_eq, test_runner::TestCaseError};
use rand::{SeedableRng, rngs::StdRng};
use serde::{Serialize, de::DeserializeOwned};

use super::{Game, abandoned_table_stops, ledger::Ledger, rejoining_dodges_nothing};
use crate::{Command, Count, Outcome, Rotation, RotationSetup, Status, Timer, Trigger};

type Checked = Result<(), TestCaseError>;

/// Plays a game from `setup`, which is [`Game::setup`] plus any custom order, and checks it.
///
/// Under any rules: the other invariants of this module hold; a stale, refused or redundant command
/// changes nothing; only a new turn changes a holder; a forecast comes true; and a timed turn gets
/// exactly its period.
///
/// Unless the rules allow repeats, also: in each slot of each team, nobody gets more than one turn
/// ahead of a player who is there throughout, however they leave and rejoin; and with one slot nobody
/// holds it twice running while another could. With several slots, once someone has come or
/// gone, the lead may reach the number of slots, and is not checked in a team too small to fill them.
///
/// If the rules keep places, a player who is back within a lap has their score. With one slot they
/// also count as there throughout, whenever they are present, but may make up a turn next to their own.
///
/// # Errors
/// The first property that fails.
pub fn game_keeps_its_promises(game: &Game, setup: RotationSetup<u8, u8>) -> Checked {
    let mut rng = StdRng::seed_from_u64(game.seed);
    let mut now = SystemTime::UNIX_EPOCH + Duration::from_hours(500_000);
    let mut table = setup.start(now, &mut rng)?;
    let mut ledger = Ledger::new(&table)?;
    for (index, step) in game.commands.iter().enumerate() {
        now += step.wait();
        let (before, command) = (table.clone(), step.at(&table));
        let Ok(outcome) = table.play(command.clone(), now, &mut rng) else {
            prop_assert_eq!(&table, &before, "a refused command changed something");
            continue;
        };
        every_player_has_one_role(&table)?;
        outcome_tells_the_truth(&before, &outcome, &table)?;
        turns_end_by_the_rules(&before, &command, outcome.status, &table, now)?;
        clock_is_kept(&before, &command, outcome.status, &table, now)?;
        ledger.record(&before, &command, outcome.status, &table)?;
        if index % 16 == 0 {
            survives_saving(&table)?;
            rejoining_dodges_nothing(&table)?;
        }
    }
    abandoned_table_stops(&table)?;
    survives_saving(&table)
}

/// Nobody has two seats, every role is one of the rules', and no team has too many in a role.
///
/// # Errors
/// If that is not so.
pub fn every_player_has_one_role<P, T>(rotation: &Rotation<P, T>) -> Checked
where
    P: Clone + Ord + Debug,
    T: Clone + Ord,
{
    prop_assert_eq!(roles(rotation).len(), rotation.players().count(), "a player has two seats");
    let mut held = BTreeMap::new();
    for member in rotation.players() {
        let role = rotation.rules().roles().iter().find(|role| role.name() == member.role);
        let Some(role) = role else {
            return Err(TestCaseError::fail("a role is not in the rules"));
        };
        let holders = held.entry((member.team, member.role)).or_insert(0);
        *holders += 1;
        prop_assert!(!matches!(role.count(), Count::Exactly(count) if *holders > count));
    }
    for holder in rotation.holders() {
        prop_assert_eq!(rotation.role_of(&holder.player), Some(holder.role.as_str()));
    }
    Ok(())
}

/// The outcome lists exactly the roles that changed, and says whether anything did.
///
/// # Errors
/// If that is not so.
pub fn outcome_tells_the_truth<P, T>(
    before: &Rotation<P, T>,
    outcome: &Outcome<P>,
    after: &Rotation<P, T>,
) -> Checked
where
    P: Clone + Ord + Debug,
    T: Clone + Ord,
{
    prop_assert_eq!(outcome.status.took_effect(), before != after);
    prop_assert_eq!(
        after.turn().get(),
        before.turn().get() + u64::from(outcome.status == Status::NewTurn)
    );
    let mut display = roles(before);
    for change in &outcome.changes {
        prop_assert!(change.lost != change.gained);
        prop_assert_eq!(display.remove(&change.player), change.lost.as_deref());
        display.extend(change.gained.as_deref().map(|role| (&change.player, role)));
    }
    prop_assert_eq!(display, roles(after));
    Ok(())
}

/// Saving and loading gives the same rotation.
///
/// # Errors
/// If that is not so.
pub fn survives_saving<P, T>(rotation: &Rotation<P, T>) -> Checked
where
    P: Clone + Ord + Serialize + DeserializeOwned,
    T: Clone + Ord + Serialize + DeserializeOwned,
{
    let loaded: Rotation<P, T> = serde_json::from_str(&serde_json::to_string(rotation)?)?;
    prop_assert_eq!(&loaded, rotation);
    Ok(())
}

fn roles<P: Clone + Ord, T: Clone + Ord>(rotation: &Rotation<P, T>) -> BTreeMap<&P, &str> {
    rotation.players().map(|member| (member.id, member.role)).collect()
}

fn turns_end_by_the_rules(
    before: &Rotation<u8, u8>,
    command: &Command<u8, u8>,
    status: Status,
    after: &Rotation<u8, u8>,
    now: SystemTime,
) -> Checked {
    let holds = |player: u8| before.holders().iter().any(|holder| holder.player == player);
    let present = before.players().filter(|member| !member.is_away).count();
    let is_tick = matches!(command, Command::Tick(_));
    let ends_round = is_tick || matches!(command, Command::Advance(_) | Command::Award(..));
    let ends_turn = matches!(status, Status::NewTurn | Status::Ended);
    let restarts = matches!(command, Command::Restart(..));
    match *command {
        _ if before.is_over() => prop_assert_eq!(status, Status::Stale),
        Command::Advance(turn)
        | Command::Tick(turn)
        | Command::Appoint(turn, ..)
        | Command::Award(turn, _)
        | Command::Restart(turn, _) => {
            let early = is_tick && before.deadline().is_none_or(|due| now < due);
            let expected = match () {
                () if turn != before.turn() => Status::Stale,
                () if before.is_paused() => Status::Paused,
                () if present < before.rules().min_players() => Status::Waiting,
                () if early => Status::NotDue,
                () if restarts && before.round() == 0 => Status::Unchanged,
                () if ends_round && before.is_last_round() => Status::Ended,
                () if is_tick && after.is_idle() => Status::Applied,
                () => Status::NewTurn,
            };
            prop_assert_eq!(status, expected);
        }
        Command::Leave(player) | Command::Depart(player) => {
            prop_assert_eq!(ends_turn, holds(player));
        }
        Command::ChangeTeam(player, _) => prop_assert!(!ends_turn || holds(player)),
        _ => prop_assert!(!ends_turn),
    }
    if !matches!(command, Command::SetSecret(..)) {
        let carried_on = before.turn_secret().filter(|_| !ends_turn || restarts);
        prop_assert_eq!(after.turn_secret(), carried_on, "a secret lasts for its turn");
    }
    if !ends_turn || restarts {
        prop_assert_eq!(before.holders(), after.holders(), "a holder changed within a turn");
    } else if ends_round && status == Status::NewTurn {
        prop_assert_eq!(after.round(), before.round() + 1);
        // Points may change who is next.
        let forecast = before.next_holders().filter(|_| !matches!(command, Command::Award(..)));
        prop_assert!(forecast.is_none_or(|next| next == after.holders()));
    }
    Ok(())
}

fn clock_is_kept(
    before: &Rotation<u8, u8>,
    command: &Command<u8, u8>,
    status: Status,
    after: &Rotation<u8, u8>,
    now: SystemTime,
) -> Checked {
    let Trigger::Time(period) = after.rules().trigger() else {
        prop_assert_eq!(after.deadline(), None);
        return Ok(());
    };
    let is_in_play =
        !after.is_over() && (after.round() > 0 || !after.rules().waits_for_first_turn());
    prop_assert_eq!(
        after.deadline().is_some(),
        is_in_play && !after.is_paused() && !after.is_waiting()
    );
    if after.is_idle() && !before.is_idle() {
        prop_assert_eq!(after.remaining(now), Some(period));
    } else if status != Status::NewTurn || matches!(command, Command::Restart(_, Timer::RunsOn)) {
        prop_assert_eq!(after.remaining(now), before.remaining(now));
    } else if !after.holders().is_empty() {
        prop_assert_eq!(after.remaining(now), Some(period));
    }
    Ok(())
}
