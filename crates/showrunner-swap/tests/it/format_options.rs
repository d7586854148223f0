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

#[test]
fn a_drawn_trade_needs_work_only_for_its_rules() {
    let trade = setup("a1 a2 a3 b1 b2 b3", "A B").format(Format::DrawnTrade(1));
    let draw = |trade: SwapSetup<Id, Id>, limit| {
        trade.work_limit(limit).check().unwrap().draw(&mut rng(1))
    };
    assert!(draw(trade.clone(), 0).unwrap().is_uniform());
    for rule in [Rule::spread_with_slack(OLD_TRIBE, 3), Rule::pin("a1".into(), "B".into())] {
        assert_eq!(draw(trade.clone().rule(rule.clone()), 10), Err(DrawError::OutOfWork));
        assert!(draw(trade.clone().rule(rule), 100_000).unwrap().is_uniform());
    }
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
