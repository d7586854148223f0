//! What each format does to a cast.

use std::collections::{BTreeMap, BTreeSet};

use showrunner_swap::{
    Castaway, DrawError, Format, Method, OLD_TRIBE, OddPlayers, Plan, Rule, Swap, SwapSetup,
    Template,
};

use crate::stage::{Id, home, pairs, rng, setup};

fn sizes(swap: &Swap<Id, Id>) -> String {
    swap.sizes().map(|(tribe, size)| format!("{tribe} {size:?}")).collect::<Vec<_>>().join(", ")
}

fn reveals(plan: &Plan<Id, Id>) -> Vec<String> {
    plan.seats().map(|(player, tribe)| format!("{player} {tribe}")).collect()
}

/// Draws about 100 times per allocation, checks that each of `count` comes up as often as chance
/// allows, and returns them.
fn assert_uniform(swap: &Swap<Id, Id>, count: usize) -> Vec<BTreeMap<Id, Id>> {
    let mut seen: BTreeMap<BTreeMap<Id, Id>, u32> = BTreeMap::new();
    let mut rng = rng(7);
    for _ in 0..count * 100 {
        let plan = swap.draw(&mut rng).unwrap();
        assert!(plan.is_uniform());
        assert!(plan.stayers().all(|(player, tribe)| home(player) == *tribe));
        assert!(plan.seats().all(|(player, tribe)| home(player) != *tribe));
        let allocation = plan.allocation().map(|(player, tribe)| (player.clone(), tribe.clone()));
        *seen.entry(allocation.collect()).or_default() += 1;
    }
    assert_eq!(seen.len(), count);
    assert!(seen.values().all(|times| (60..=140).contains(times)), "{:?}", seen.values());
    seen.into_keys().collect()
}

#[test]
fn a_hosts_allocation_is_revealed_round_robin() {
    let seats = pairs(&[("a2", "D"), ("a1", "D"), ("b1", "C"), ("b2", "C")]);
    let swap = setup("a1 a2 b1 b2 b3", "C D").format(Format::Host(seats)).check().unwrap();
    let plan = swap.draw(&mut rng(0)).unwrap();
    assert_eq!(reveals(&plan), ["b1 C", "a2 D", "b2 C", "a1 D"]);
    assert_eq!((plan.method(), plan.leftovers()), (Method::Host, &["b3".to_owned()][..]));
}

#[test]
fn a_manual_swap_leaves_the_tribes_empty() {
    let swap = setup("a1 b1", "C D").format(Format::Manual).check().unwrap();
    assert_eq!(sizes(&swap), "C 0..=0, D 0..=0");
    assert_eq!(swap.draw(&mut rng(0)).unwrap().leftovers(), ["a1", "b1"]);
}

#[test]
fn anyone_can_be_the_one_exiled() {
    let swap = setup("a1 a2 a3 b1 b2", "C D").format(Format::Exile).check().unwrap();
    let plans: Vec<_> = (0..60).map(|seed| swap.draw(&mut rng(seed)).unwrap()).collect();
    assert!(plans.iter().all(|plan| plan.exiles_leftovers() && !plan.is_temporary()));
    assert_eq!(plans.iter().map(Plan::leftovers).collect::<BTreeSet<_>>().len(), 5);
}

#[test]
fn a_temporary_split_is_marked_so() {
    let swap = setup("a1 a2 a3", "C D").format(Format::TemporarySplit);
    let plan = swap.odd_players(OddPlayers::LeftOver).check().unwrap().draw(&mut rng(0)).unwrap();
    assert!(plan.is_temporary() && !plan.exiles_leftovers());
}

#[test]
fn a_dissolved_tribe_levels_the_others() {
    let swap = setup("a1 a2 a3 a4 a5 b1 b2 c1 d1 d2 x1", "A B C").format(Format::Dissolve);
    let swap = swap.check().unwrap();
    assert_eq!(sizes(&swap), "A 5..=5, B 3..=3, C 3..=3");
    assert_eq!((swap.stayers().len(), swap.reveal_count()), (8, 3));
    assert_uniform(&swap, 3);
}

#[test]
fn a_dissolve_obeys_rules_that_name_a_stayer() {
    let swap = setup("a1 b1 c1 c2 c3 c4", "A B").format(Format::Dissolve);
    let swap = swap.rule(Rule::apart(["a1".into(), "c1".into()])).check().unwrap();
    assert!(assert_uniform(&swap, 3).iter().all(|tribes| tribes["c1"] == "B"));
}

#[test]
fn an_expansion_moves_players_only_to_the_new_tribes() {
    let swap = setup("a1 a2 a3 a4 b1 b2 b3", "A B C").format(Format::Expansion).check().unwrap();
    assert_eq!(sizes(&swap), "A 3..=3, B 2..=2, C 2..=2");
    assert_uniform(&swap, 4 * 3);
}

#[test]
fn an_expansion_draws_the_extra_seat_among_equals_and_spares_a_small_tribe() {
    let swap = setup("a1 a2 a3 b1 b2 b3 c1 x1", "A B C D").format(Format::Expansion);
    let swap = swap.check().unwrap();
    assert_eq!(sizes(&swap), "A 2..=3, B 2..=3, C 1..=1, D 2..=2");
    assert_eq!(swap.stayers(), ["c1"]);
    assert!(assert_uniform(&swap, 6).iter().all(|tribes| tribes["x1"] == "D"));
}

#[test]
fn a_drawn_trade_passes_players_round_and_obeys_the_rules() {
    let trade = setup("a1 a2 b1 b2 c1 c2", "A B C").format(Format::DrawnTrade(1));
    for tribes in assert_uniform(&trade.clone().check().unwrap(), 8) {
        assert!([&tribes["c1"], &tribes["c2"]].contains(&&"A".to_owned()));
    }
    let apart = trade.clone().rule(Rule::apart(["a1".into(), "b1".into()]));
    assert_uniform(&apart.check().unwrap(), 6);

    let impossible = trade.rule(Rule::pin("a1".into(), "C".into()));
    let outcome = impossible.check().unwrap().draw(&mut rng(0));
    let Err(DrawError::Impossible(conflict)) = outcome else { panic!("{outcome:?}") };
    assert_eq!(conflict.rules(), [Rule::pin("a1".into(), "C".into())]);
}

#[test]
fn a_trade_and_a_mutiny_reveal_only_who_moves() {
    let cast = setup("a1 a2 b1 b2 x1", "A B");
    let trade = cast.clone().format(Format::Trade(pairs(&[("a1", "b2")]))).check().unwrap();
    let plan = trade.draw(&mut rng(0)).unwrap();
    assert_eq!(reveals(&plan), ["b2 A", "a1 B"]);
    assert_eq!(
        (trade.stayers(), plan.leftovers()),
        (&["a2", "b1"].map(Id::from)[..], &["x1".into()][..])
    );

    let mutiny = cast.format(Format::Mutiny(pairs(&[("a1", "B")]))).check().unwrap();
    assert_eq!(sizes(&mutiny), "A 1..=1, B 3..=3");
    assert_eq!(reveals(&mutiny.draw(&mut rng(0)).unwrap()), ["a1 B"]);
}

#[test]
fn the_old_tribe_is_a_category_without_being_given() {
    let swap = setup("a1 a2 b1 b2", "C D").rule(Rule::spread(OLD_TRIBE)).check().unwrap();
    assert!(assert_uniform(&swap, 4).iter().all(|tribes| tribes["a1"] != tribes["a2"]));
}

#[test]
fn a_balanced_swap_evens_the_strengths() {
    let cast = (1..=8).map(|id| Castaway::new(id).strength(f64::from(id)));
    let swap = SwapSetup::new(['A', 'B']).players(cast).format(Format::Balanced).check().unwrap();
    for seed in 0..5 {
        let plan = swap.draw(&mut rng(seed)).unwrap();
        let total: i32 = plan.seats().filter(|(_, tribe)| **tribe == 'A').map(|(id, _)| id).sum();
        assert_eq!((plan.method(), total), (Method::Balanced, 18));
    }
}

#[test]
fn every_built_in_template_draws() {
    let cast = (0..13).map(|id| {
        Castaway::new(id).tribe(id % 3).category("gender", if id % 2 == 0 { "f" } else { "m" })
    });
    for template in Template::built_in() {
        let tribes = match template.format() {
            Format::Expansion => 0..4,
            Format::DrawnTrade(_) => 0..3,
            _ => 0..2,
        };
        let swap = SwapSetup::new(tribes).players(cast.clone()).template(&template);
        let swap = swap.check().unwrap();
        let plan = swap.draw(&mut rng(0)).unwrap();
        showrunner_swap::properties::plan_matches_preview(&swap, &plan).unwrap();
    }
}
