//! The invariants of the property kit, on generated swaps.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Serialize;
use serde::de::DeserializeOwned;
use showrunner_swap::properties::{
    ceremony_keeps_its_promises, command_runs, drafts, held_roles, plan_matches_preview,
    survives_saving, swaps,
};
use showrunner_swap::{Ceremony, Randomness, VerifiableDraw};

use crate::stage::{at, rng};

fn reload<V: Serialize + DeserializeOwned>(value: &V) -> V {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_format_does_what_it_previews(swap in swaps(), seed: u64) {
        let plan = swap.draw(&mut rng(seed))?;
        plan_matches_preview(&swap, &plan)?;
        survives_saving(&plan)?;
    }

    #[test]
    fn a_ceremony_survives_anything(
        swap in swaps(), seed: u64, held in held_roles(), remove: bool, commands in command_runs(),
    ) {
        let plan = swap.draw(&mut rng(seed))?;
        let mut script = None;
        ceremony_keeps_its_promises(&plan, &held, remove, &commands, |ceremony| {
            let script = script.get_or_insert_with(|| reload(ceremony).script().clone());
            Ceremony::from_parts(script.clone(), reload(ceremony.progress())).unwrap()
        })?;
    }

    #[test]
    fn every_draw_can_be_committed_to_and_proved(swap in swaps(), seed: u64) {
        let committed = swap.commit("", Randomness::Contributions(vec![0]), at(0), &mut rng(seed));
        prop_assert_eq!(committed.is_ok(), swap.as_draw().is_some());
        if let Ok(mut draw) = committed {
            draw.contribute(&0, "text")?;
            let saved = serde_json::to_string(&draw.secret_state())?;
            let (plan, receipt) = serde_json::from_str::<VerifiableDraw<u32, u8>>(&saved)?.secret_outcome()?;
            plan_matches_preview(&swap, &plan)?;
            let proved = reload(&receipt).verify(&draw.commitment())?;
            let printed = plan.seats().map(|(player, tribe)| format!("{player} {tribe}"));
            let repeated = proved.seats().map(|(player, tribe)| format!("{player} {tribe}"));
            prop_assert!(printed.eq(repeated));
            prop_assert_eq!(proved.exiles_leftovers(), plan.exiles_leftovers());
        }
    }

    #[test]
    fn a_draft_is_saved_at_any_pick_and_ends_level(draft in drafts()) {
        survives_saving(&draft)?;
        if let Some(plan) = draft.plan() {
            let size = |tribe| plan.seats().filter(|(_, seat)| *seat == tribe).count();
            let sizes: Vec<_> = plan.tribes().iter().map(size).collect();
            prop_assert!(sizes.iter().max().unwrap() - sizes.iter().min().unwrap() <= 1);
            survives_saving(&plan)?;
        }
    }
}
