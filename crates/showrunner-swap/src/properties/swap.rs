//! Swaps in every format, and drafts.

use std::collections::BTreeSet;
use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Castaway, Draft, DraftOrder, DraftSetup, Format, OddPlayers, Plan, Swap, SwapSetup};

fn odd_players() -> impl Strategy<Value = OddPlayers> {
    prop_oneof![Just(OddPlayers::DrawnIn), Just(OddPlayers::LeftOver)]
}

/// Checked swaps without rules, in every format, of players `0..16` into tribes `0..5`.
pub fn swaps() -> impl Strategy<Value = Swap<u32, u8>> {
    let format = prop_oneof![
        Just(Format::Random),
        Just(Format::Exile),
        Just(Format::TemporarySplit),
        Just(Format::Dissolve),
        Just(Format::Expansion),
        Just(Format::Manual),
        (1..3_usize).prop_map(Format::DrawnTrade),
        (0..6_u32, 0..6_u32).prop_map(|pair| Format::Trade(vec![pair])),
        vec((0..6_u32, 0..3_u8), 1..3).prop_map(Format::Mutiny),
        vec(0..3_u8, 3..9).prop_map(|tribes| Format::Host((0..).zip(tribes).collect())),
    ];
    let cast = vec(proptest::option::weighted(0.9, 0..3_u8), 1..=16);
    let tribes = prop_oneof![
        Just(vec![0, 1, 2]).prop_shuffle(),
        proptest::sample::subsequence(vec![0, 1, 2, 3, 4], 1..=5).prop_shuffle(),
    ];
    (cast, tribes, format, odd_players()).prop_filter_map(
        "the format does not suit the cast",
        |(cast, tribes, format, odd_players)| {
            let cast = (0..).zip(cast).map(|(id, tribe)| match tribe {
                Some(tribe) => Castaway::new(id).tribe(tribe),
                None => Castaway::new(id),
            });
            SwapSetup::new(tribes)
                .players(cast)
                .format(format)
                .odd_players(odd_players)
                .check()
                .ok()
        },
    )
}

/// Drafts at any point from the first pick to the last.
pub fn drafts() -> impl Strategy<Value = Draft<u32, u8>> {
    let order = prop_oneof![Just(DraftOrder::Straight), Just(DraftOrder::Snake)];
    (1..=16_u32, 1..=4_u8, order, odd_players(), vec(any::<Index>(), 0..24)).prop_filter_map(
        "more captains than players",
        |(players, tribes, order, odd_players, picks)| {
            let setup = DraftSetup::new(0..players, (0..).zip(0..tribes));
            let mut draft = setup.order(order).odd_players(odd_players).check().ok()?;
            for pick in picks {
                let Some(turn) = draft.turn() else { break };
                let (number, captain) = (turn.position, *turn.captain);
                let player = *draft.available().nth(pick.index(draft.available().len()))?;
                draft.pick(number, &captain, &player).ok()?;
            }
            Some(draft)
        },
    )
}

/// Nobody is lost or doubled, and the sizes, stayers, reveals and leftovers are as previewed.
///
/// # Errors
///
/// Fails the test case if that is not so.
pub fn plan_matches_preview<P: Ord + Debug, T: Ord + Debug>(
    swap: &Swap<P, T>,
    plan: &Plan<P, T>,
) -> Result<(), TestCaseError> {
    let mut players: Vec<&P> = plan.entries().map(|(player, _)| player).collect();
    players.sort_unstable();
    prop_assert_eq!(players, swap.players().iter().collect::<Vec<_>>());

    for (tribe, size) in swap.sizes() {
        let seated = plan.allocation().filter(|(_, seat)| *seat == tribe).count();
        prop_assert!(size.contains(&seated), "{tribe:?} has {seated} players, not {size:?}");
    }
    let stayers: BTreeSet<&P> = plan.stayers().map(|(player, _)| player).collect();
    prop_assert!(swap.stayers().iter().all(|player| stayers.contains(player)));
    prop_assert_eq!(plan.seats().len(), swap.reveal_count());
    prop_assert_eq!(plan.leftovers().len(), swap.leftover_count());
    Ok(())
}

/// Saving a plan, ceremony, draft, template or receipt as JSON and loading it gives an equal one.
///
/// # Errors
///
/// Fails the test case if that is not so.
pub fn survives_saving<V>(value: &V) -> Result<(), TestCaseError>
where
    V: PartialEq + Debug + Serialize + DeserializeOwned,
{
    let loaded: V = serde_json::from_str(&serde_json::to_string(value)?)?;
    prop_assert_eq!(&loaded, value);
    Ok(())
}
