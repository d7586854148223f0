//! Setups that a format cannot work with.

use showrunner_swap::{
    Castaway, Format, MAX_CATEGORIES, MAX_PLAYERS, MAX_RULES, OLD_TRIBE, Rule, SetupProblem,
    SwapSetup, TemplateSetup,
};

use crate::stage::{Id, pairs, setup};

#[test]
fn every_problem_is_reported_in_words() {
    let cast = |tribes| setup("a1 a2 b1 b2 x1", tribes);
    let host = |seats| Format::Host(pairs(seats));
    let cases = [
        ("nothing", setup("", "")),
        ("repeats", setup("a1 a1", "C C D").format(Format::Manual)),
        ("host", cast("C D").format(host(&[("a1", "C"), ("a1", "D"), ("z", "C"), ("b1", "E")]))),
        ("empty host", cast("C D").format(host(&[]))),
        ("empty tribe", cast("C D").format(host(&[("a1", "C")]))),
        (
            "manual",
            cast("C D").format(Format::Manual).rule(Rule::spread("age")).sizes([("C".into(), 2)]),
        ),
        ("balanced", setup("a1", "C").format(Format::Balanced)),
        ("dissolve none", setup("a1 b1", "A B").format(Format::Dissolve)),
        ("dissolve all", cast("C D").format(Format::Dissolve)),
        ("expansion", cast("A B").format(Format::Expansion)),
        ("drawn trade", cast("A").format(Format::DrawnTrade(3))),
        ("trade", cast("A B").format(Format::Trade(pairs(&[("a1", "a2"), ("b1", "x1")])))),
        ("mutiny", cast("A B").format(Format::Mutiny(pairs(&[("a1", "A")])))),
    ];
    let report = cases.map(|(name, setup)| format!("{name}: {}", setup.check().unwrap_err()));
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn named_moves_are_held_against_every_kind_of_rule() {
    let seats =
        pairs(&[("a1", "C"), ("a2", "C"), ("a3", "C"), ("b1", "D"), ("b2", "D"), ("a4", "D")]);
    let cast = setup("a1 a2 a3 a4 b1 b2", "D C").format(Format::Host(seats));
    let ids = |a: &str, b: &str| [Id::from(a), b.into()];
    let broken = [
        Rule::spread(OLD_TRIBE),
        Rule::bounds(OLD_TRIBE, "1", 1..=2),
        Rule::bounds(OLD_TRIBE, "1", 2..=3),
        Rule::nobody_alone(OLD_TRIBE),
        Rule::apart(ids("a1", "a2")),
        Rule::together(ids("a1", "b1")),
        Rule::pin("a1".into(), "D".into()),
    ];
    for rule in broken {
        let error = cast.clone().rule(rule.clone()).check().unwrap_err();
        assert_eq!(error.problems(), [SetupProblem::BrokenRule(rule)]);
    }
    let kept = [
        Rule::spread_with_slack(OLD_TRIBE, 1),
        Rule::bounds(OLD_TRIBE, "1", 1..=3),
        Rule::apart(ids("a1", "b1")),
        Rule::together(ids("a1", "a2")),
        Rule::pin("a1".into(), "C".into()),
    ];
    assert_eq!(cast.rules(kept).check().unwrap().reveal_count(), 6);
}

#[test]
fn a_cast_past_the_limit_is_refused() {
    let swap = |players| SwapSetup::new(0..100).players((0..players).map(Castaway::new));
    assert_eq!(swap(MAX_PLAYERS).check().unwrap().reveal_count(), MAX_PLAYERS);
    let error = swap(MAX_PLAYERS + 1).check().unwrap_err();
    assert_eq!(error.problems(), [SetupProblem::TooManyPlayers(MAX_PLAYERS + 1)]);
}

#[test]
fn a_template_needs_a_name_of_one_short_line() {
    let check = |name: &str| TemplateSetup::<u8, u8>::new(name).check();
    for name in ["", "  ", "two\nlines", &"é".repeat(51)] {
        assert_eq!(check(name).unwrap_err().problems(), [SetupProblem::InvalidTemplateName]);
    }
    assert_eq!(check(&format!(" {} ", "é".repeat(50))).unwrap().name(), "é".repeat(50));
}

#[test]
fn a_template_is_held_to_the_limits_of_a_swap() {
    let new = || TemplateSetup::<usize, u8>::new("Limits");
    let problems =
        |setup: TemplateSetup<_, _>| setup.check().err().map(|it| it.problems().to_vec());
    for more in [0, 1, 2] {
        let past = |problem| (more > 0).then(|| vec![problem]);
        let (rules, movers, pairs) = (MAX_RULES + more, MAX_PLAYERS + more, MAX_PLAYERS / 2 + more);
        let pins = new().rules(vec![Rule::pin(0, 0); rules]);
        assert_eq!(problems(pins), past(SetupProblem::TooManyRules(rules)));
        let mutiny = new().format(Format::Mutiny(vec![(0, 0); movers]));
        assert_eq!(problems(mutiny), past(SetupProblem::TooManyPlayers(movers)));
        let trade = new().format(Format::Trade(vec![(0, 1); pairs]));
        assert_eq!(problems(trade), past(SetupProblem::TooManyPlayers(2 * pairs)));
        let manual = new().format(Format::Manual).rules(vec![Rule::pin(0, 0); more]);
        assert_eq!(problems(manual), past(SetupProblem::RulesNotTaken));
    }
}

#[test]
fn a_trade_may_name_every_player_and_no_more() {
    let trade = |pairs: usize| {
        let cast = (0..MAX_PLAYERS).map(|id| Castaway::new(id).tribe(id % 2));
        let pairs = (0..pairs).map(|pair| (2 * pair, 2 * pair + 1)).collect();
        SwapSetup::new(0..2).players(cast).format(Format::Trade(pairs)).check()
    };
    assert_eq!(trade(MAX_PLAYERS / 2).unwrap().reveal_count(), MAX_PLAYERS);
    let error = trade(MAX_PLAYERS / 2 + 1).unwrap_err();
    assert_eq!(error.problems(), [SetupProblem::TooManyPlayers(MAX_PLAYERS + 2)]);
}

#[test]
fn rules_may_name_only_so_many_categories() {
    let swap = |categories: usize| {
        let names = || (0..categories).map(|name| name.to_string());
        let player =
            |id| names().fold(Castaway::new(id), |player, name| player.category(name, "x"));
        SwapSetup::new(0..2).players((0..2).map(player)).rules(names().map(Rule::spread)).check()
    };
    assert!(swap(MAX_CATEGORIES).is_ok());
    let error = swap(MAX_CATEGORIES + 1).unwrap_err();
    assert_eq!(error.problems(), [SetupProblem::TooManyCategories(MAX_CATEGORIES + 1)]);
}
