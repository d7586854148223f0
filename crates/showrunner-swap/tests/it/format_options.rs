//! Sizes, templates and work limits, as each format takes them.

use showrunner_swap::{
    DrawError, Format, OLD_TRIBE, OddPlayers, Rule, SwapSetup, Template, TemplateSetup,
};

use crate::stage::{Id, rng, setup};

fn sizes(swap: SwapSetup<Id, Id>) -> Vec<(usize, usize)> {
    swap.check().unwrap().sizes().map(|(_, size)| size.into_inner()).collect()
}

#[test]
fn a_draw_takes_the_hosts_sizes() {
    for format in [Format::Random, Format::Exile, Format::TemporarySplit] {
        let swap = setup("a1 a2 a3 b1 b2 b3", "C D").format(format).sizes([("C".into(), 2)]);
        assert_eq!(sizes(swap), [(2, 2), (4, 4)]);
    }
}

#[test]
fn a_tribe_with_just_its_level_share_may_draw_the_extra_seat_of_a_dissolve() {
    let swap = setup("a1 a2 a3 b1 b2 c1 c2", "A B").format(Format::Dissolve);
    assert_eq!(sizes(swap), [(3, 4), (3, 4)]);
}

#[test]
fn a_drawn_trade_may_take_a_whole_tribe() {
    let swap = setup("a1 a2 b1 b2 b3", "A B").format(Format::DrawnTrade(2)).check().unwrap();
    let plan = swap.draw(&mut rng(1)).unwrap();
    assert_eq!(plan.stayers().map(|(_, tribe)| tribe.as_str()).collect::<String>(), "B");
}

/// An attempt costs more with more rules, so that the limit bounds the time whatever they are.
#[test]
fn a_drawn_trade_makes_only_the_attempts_that_its_limit_pays_for() {
    let least_limit = |rules: &[Rule<Id, Id>]| {
        let trade = setup("a1 a2 a3 b1 b2 b3", "A B").format(Format::DrawnTrade(1));
        let trade = trade.rules(rules.to_vec());
        let draw = |limit| trade.clone().work_limit(limit).check().unwrap().draw(&mut rng(1));
        let limits: Vec<u64> = (0..50_000).collect();
        limits.partition_point(|&limit| draw(limit) == Err(DrawError::OutOfWork))
    };
    let first = setup("a1 a2 a3 b1 b2 b3", "A B").format(Format::DrawnTrade(1)).check().unwrap();
    let first = first.draw(&mut rng(1)).unwrap();
    let (mover, tribe) = first.seats().next().unwrap();

    // The first attempt obeys either rule. It visits six players, and then the rule counts them for
    // both tribes and in all, or looks up one player and both tribes.
    let by_category = least_limit(&[Rule::spread_with_slack(OLD_TRIBE, 3)]);
    let by_name = least_limit(&[Rule::pin(mover.clone(), tribe.clone())]);
    assert_eq!(by_category * (6 + 1 + 2), by_name * (6 + 6 * 3));
    assert!((1..50_000).contains(&by_name));
    assert_eq!(least_limit(&[]), 0, "without rules no attempt can fail");
}

#[test]
fn a_template_gives_back_what_it_was_made_of() {
    let rule = Rule::<Id, Id>::nobody_alone(OLD_TRIBE);
    let setup = TemplateSetup::new("Waiting").format(Format::TemporarySplit).rule(rule.clone());
    let template = setup.odd_players(OddPlayers::LeftOver).check().unwrap();
    assert_eq!(
        (template.format(), template.odd_players(), template.rules()),
        (&Format::TemporarySplit, OddPlayers::LeftOver, &[rule][..])
    );
}

#[test]
fn the_built_in_templates_are_the_documented_ones() {
    let line = |template: &Template<Id, Id>| {
        let rules: Vec<String> = template.rules().iter().map(Rule::to_string).collect();
        format!("{}: {:?} {rules:?}", template.name(), template.format())
    };
    insta::assert_snapshot!(Template::built_in().iter().map(line).collect::<Vec<_>>().join("\n"));
}
