//! What the rules of a whole game promise.

use std::{fmt::Debug, time::SystemTime};

use proptest::{prop_assert, prop_assert_eq, test_runner::TestCaseError};
use rand::{SeedableRng, rngs::StdRng};

use crate::{Command, Length, Rotation};

/// If the rules keep places, anyone present who holds no role can leave and rejoin, and the table
/// is exactly as it was. So no order, a custom one included, can tell that they did.
///
/// # Errors
/// If that is not so, or a custom order is not attached.
pub fn rejoining_dodges_nothing<P, T>(rotation: &Rotation<P, T>) -> Result<(), TestCaseError>
where
    P: Clone + Ord + Debug,
    T: Clone + Ord,
{
    if !rotation.rules().keeps_places() {
        return Ok(());
    }
    let rng = &mut StdRng::seed_from_u64(0);
    // A team that sits out does not show its fixed roles.
    let holds = |player| rotation.teams.iter().any(|team| team.slot_of(player).is_some());
    for member in rotation.players().filter(|it| !it.is_away && !holds(it.id)) {
        let mut after = rotation.clone();
        for command in [Command::Leave(member.id.clone()), Command::Join(member.id.clone())] {
            let played = after.play(command, SystemTime::UNIX_EPOCH, rng);
            prop_assert!(played.is_ok(), "{played:?}");
        }
        // They have shown a sign of life, and may have stopped the clock for a moment.
        (after.progress.quiet_turns, after.clock) = (rotation.progress.quiet_turns, rotation.clock);
        prop_assert_eq!(&after, rotation, "{:?} left and rejoined", member.id);
    }
    Ok(())
}

/// Left to its timer, a table that pauses when idle stops within a lap and a turn. One with a
/// length ends, or pauses on the way.
///
/// # Errors
/// If that is not so, or a custom order is not attached.
pub fn abandoned_table_stops<P, T>(rotation: &Rotation<P, T>) -> Result<(), TestCaseError>
where
    P: Clone + Ord + Debug,
    T: Clone + Ord,
{
    let (mut table, rng) = (rotation.clone(), &mut StdRng::seed_from_u64(0));
    let lap = rotation.rounds_per_lap();
    let most = match rotation.rules().length() {
        _ if rotation.rules().pauses_when_idle() => lap + 1,
        Some(Length::Rounds(rounds)) => u64::from(rounds) + 1,
        // Uneven teams can stretch a lap, and every round so far may have left a turn to make up.
        Some(Length::Laps(laps)) => (2 * u64::from(laps) + rotation.round() + 1) * lap,
        None => return Ok(()),
    };
    for _ in 0..most {
        let Some(deadline) = table.deadline() else { break };
        let played = table.play(Command::Tick(table.turn()), deadline, rng);
        prop_assert!(played.is_ok(), "{played:?}");
    }
    prop_assert_eq!(table.deadline(), None, "it still runs after {} turns", most);
    Ok(())
}
