//! Each kit gives strategies that make games, and invariants that judge them.

use example_properties::{CeremonyRow, NewestFirst, seat_the_unplaced, status};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestError, TestRunner};
use rand::{SeedableRng, rngs::StdRng};
use showrunner::avalon::properties as avalon;
use showrunner::castlist::properties as castlist;
use showrunner::rotation::{Order, Role, Rules, RulesSetup, properties as rotation};
use showrunner::swap::properties as swap;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn newest_draws() -> Rules {
    let roles = RulesSetup::new().role(Role::rotating("drawer", 1)).role(Role::rest("guesser"));
    roles.order(Order::Custom("newest".into())).check().unwrap()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_ceremony_survives_the_bots_table(
        swap in swap::swaps(), held in swap::held_roles(), commands in swap::command_runs(),
    ) {
        let plan = swap.draw(&mut StdRng::seed_from_u64(1))?;
        swap::ceremony_keeps_its_promises(&plan, &held, true, &commands, |ceremony| {
            CeremonyRow::save(ceremony).unwrap().load().unwrap()
        })?;
    }

    #[test]
    fn the_house_rule_seats_everyone_and_loses_nobody(before in castlist::castlists()) {
        let mut after = before.clone();
        seat_the_unplaced(&mut after)?;
        let lineup = after.lineup();
        prop_assert!(lineup.tribes().is_empty() || lineup.unplaced().next().is_none());
        castlist::nobody_is_lost_or_doubled(&after)?;
        castlist::archives_never_change(&before, &after)?;
    }

    #[test]
    fn the_status_keeps_every_secret(twins in avalon::twins()) {
        avalon::reveals_nothing(&twins, status)?;
    }

    #[test]
    fn the_bots_order_is_fair(game in rotation::games(Just(newest_draws()))) {
        rotation::game_keeps_its_promises(&game, game.setup().custom_order(NewestFirst))?;
    }
}

#[test]
fn a_status_that_shows_the_leaders_role_is_caught() {
    let mut runner = TestRunner::new(ProptestConfig { max_shrink_iters: 0, ..config() });
    let verdict = runner.run(&avalon::twins(), |twins| {
        avalon::reveals_nothing(&twins, |game, _viewer| status(game, game.public_view().leader))
    });
    assert!(matches!(verdict, Err(TestError::Fail(..))));
}
