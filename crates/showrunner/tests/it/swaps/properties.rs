//! Whole seasons through the use cases.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use showrunner_testkit::Faults;

use crate::camp::{Camp, request};

/// Per swap: how many destinations, whether they are the first tribes' roles, and vanity.
type Swaps = Vec<(u64, bool, bool)>;

async fn play(
    sizes: &[usize],
    swaps: &Swaps,
    seed: u64,
    restarts: bool,
) -> (String, Vec<(u64, u64)>) {
    let mut camp = Camp::new(sizes).await;
    let mut in_game: BTreeSet<u64> = camp.roles().await.into_keys().collect();
    for (round, &(count, reuse, vanity)) in (0..).zip(swaps) {
        let archives = camp.archives().await;
        let destinations: Vec<u64> =
            (0..count).map(|n| n + if reuse { 100 } else { 200 }).collect();
        camp.start(&request(&destinations).vanity(vanity).seed(seed ^ round)).await;
        while let Some(next) = camp.show.run_due().await.unwrap() {
            camp.clock.advance_to(next);
            if restarts {
                let backup = camp.show.backup_with_secrets(&camp.guild).await.unwrap();
                camp.show = camp.process(&Faults::new()).build();
                camp.show.delete_guild(&camp.guild).await.unwrap();
                camp.show.restore_backup(&camp.guild, backup.as_bytes()).await.unwrap();
            }
        }

        let (tribes, roles) = (camp.tribes().await, camp.roles().await);
        let mut seated: Vec<u64> = tribes.values().flatten().copied().collect();
        seated.sort_unstable();
        assert!(seated.iter().eq(&in_game), "someone is lost or doubled");
        let sizes: BTreeSet<usize> = tribes.values().map(Vec::len).collect();
        assert!(sizes.last().unwrap() - sizes.first().unwrap() <= 1);
        assert_eq!(camp.archives().await[..archives.len()], archives);
        for (tribe, members) in &tribes {
            let holders = in_game.iter().filter(|player| roles[player].contains(tribe));
            assert!(holders.eq(members), "the roles disagree with the castlist");
        }
        let out = in_game.pop_first().unwrap();
        camp.show.edit_castlists(&camp.guild, |it| it.eliminate([out])).await.unwrap();
    }
    (serde_json::to_string(&camp.castlists().await).unwrap(), camp.reveals())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nobody_is_lost_archives_stand_and_a_restore_between_reveals_changes_nothing(
        sizes in prop::collection::vec(3_usize..6, 2..4),
        swaps in prop::collection::vec((1_u64..=3, any::<bool>(), any::<bool>()), 1..4),
        seed: u64,
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let clean = runtime.block_on(play(&sizes, &swaps, seed, false));
        prop_assert_eq!(runtime.block_on(play(&sizes, &swaps, seed, true)), clean);
    }
}
