//! The quick proofs that rules cannot hold.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use showrunner_swap_engine::parts::{
    Puzzle, fill_single_tribes, fixed_noise, place_few_units, search,
};
use showrunner_swap_engine::{Budget, Stop};

use crate::properties::small_draws;
use crate::{DrawSetup, Rule};

/// Draws this small are settled by a count, so nothing else tries these two on them.
#[test]
fn proofs_and_searches_agree_with_the_count() {
    let mut proofs = [0; 2];
    let (runner, draws) = (&mut TestRunner::deterministic(), small_draws());
    for _ in 0..2000 {
        let draw = draws.new_tree(runner).unwrap().current();
        let budget = || Budget::new(10_000_000);
        let Ok(puzzle) = Puzzle::new(&draw.model, &draw.model.all_rules(), &mut budget()) else {
            continue;
        };
        let is_possible = draw.allocations().is_ok();
        for (attempt, proofs) in [place_few_units, fill_single_tribes].iter().zip(&mut proofs) {
            let is_refuted = attempt(&puzzle, &mut budget()) == Err(Stop::Impossible);
            assert!(!(is_refuted && is_possible), "{draw:?}");
            *proofs += usize::from(is_refuted);
        }
        let mut work = if is_possible { budget() } else { Budget::new(50_000) };
        assert_eq!(search(&puzzle, &mut fixed_noise(), &mut work).is_ok(), is_possible, "{draw:?}");
    }
    assert!(proofs.iter().all(|&count| count > 100), "{proofs:?}");
}

#[test]
fn a_part_too_hard_to_place_leaves_work_for_the_next() {
    let pairs = (5..65).map(|pair| Rule::together([2 * pair, 2 * pair + 1]));
    let odd_ring = (0..5).map(|player| Rule::apart([player, (player + 1) % 5]));
    let setup = DrawSetup::new(0..200, 0..2)
        .category("a", (0..200).map(|id| (id, (id * id % 23).to_string())))
        .category("b", (0..200).map(|id| (id, (id * 7 % 13).to_string())))
        .rules(pairs.chain(odd_ring).chain(["a", "b"].map(Rule::spread)));
    let model = &setup.check().unwrap().model;
    let puzzle = Puzzle::new(model, &model.all_rules(), &mut Budget::new(10_000_000)).unwrap();
    assert_eq!(place_few_units(&puzzle, &mut Budget::new(400_000)), Err(Stop::Impossible));
}
