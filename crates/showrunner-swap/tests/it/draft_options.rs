//! Drafts with an order of their own, rules, withdrawals and a time limit.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use rand::RngExt;
use rand::seq::IndexedRandom;
use showrunner_swap::{
    Draft, DraftOrder, DraftSetup, DrawSetup, OddPlayers, PickError, PickOrder, Rule, WithdrawError,
};

use crate::saved_and_loaded::mutations;
use crate::stage::rng;

const PINNED: &str = include_str!("../fixtures/draft-2.json");
const MINUTE: Duration = Duration::from_mins(1);
const NOON: SystemTime = SystemTime::UNIX_EPOCH;

fn two(players: u32) -> DraftSetup<u32, char> {
    DraftSetup::new(0..players, [(0, 'A'), (1, 'B')])
}

fn order(letters: &str) -> PickOrder {
    letters.parse().unwrap()
}

fn pick(draft: &mut Draft<u32, char>, player: u32) -> Result<(), PickError<u32>> {
    let turn = draft.turn().unwrap();
    let (position, captain) = (turn.position, *turn.captain);
    draft.pick(position, &captain, &player)
}

/// Whose the remaining picks are.
fn turns(mut draft: Draft<u32, char>) -> String {
    let mut turns = String::new();
    while let Some(turn) = draft.turn() {
        turns.push(*turn.tribe);
        let player = *draft.offered()[0];
        pick(&mut draft, player).unwrap();
    }
    turns
}

fn reloaded(draft: &Draft<u32, char>) -> Draft<u32, char> {
    serde_json::from_str(&serde_json::to_string(draft).unwrap()).unwrap()
}

#[test]
fn picks_go_in_any_order_which_repeats() {
    assert_eq!(turns(two(10).pick_order(order("ABBABABA")).check().unwrap()), "ABBABABA");
    assert_eq!(turns(two(9).pick_order(order("b a a")).check().unwrap()), "BAABAAB");
    assert_eq!(turns(two(5).pick_order(order("ABBABABA")).exile(true).check().unwrap()), "AB");
    for text in ["", " - ", "1221", "ABÉ", &"A".repeat(10_001)] {
        assert!(text.parse::<PickOrder>().is_err(), "{text}");
    }
}

#[test]
fn an_unfit_setup_says_what_to_change() {
    let setups = [
        two(6).pick_order(order("ABC")).time_limit(Duration::ZERO),
        two(6).pick_order(order("AA")).time_limit(Duration::MAX).rule(Rule::apart([2, 9])),
        two(6).rule(Rule::together([0, 1])),
        two(201).rule(Rule::apart([2, 3])),
    ];
    insta::assert_snapshot!(setups.map(|it| it.check().unwrap_err().to_string()).join("\n"));
}

#[test]
fn a_pick_that_dooms_a_later_one_is_not_offered() {
    // A has two picks, so it can take the pair only if it starts on it now.
    let mut draft = two(6).rule(Rule::together([2, 3])).check().unwrap();
    pick(&mut draft, 4).unwrap();
    assert_eq!(draft.offered(), [&2, &3]);
    let before = draft.clone();
    assert_eq!(pick(&mut draft, 5), Err(PickError::NoValidEnding(5)));
    assert_eq!(draft, before);
}

/// Whether any run of picks from here obeys `rules`, by trying them all on a draft without rules.
fn can_end_well(free: &Draft<u32, char>, rules: &[Rule<u32, char>]) -> bool {
    let Some(plan) = free.plan() else {
        return free.available().any(|&player| is_safe(free, player, rules));
    };
    let tribe_of: BTreeMap<u32, char> = plan.seats().map(|(&id, &tribe)| (id, tribe)).collect();
    let everyone: Vec<u32> = tribe_of.keys().chain(plan.leftovers()).copied().collect();
    let on =
        |tribe, group: &[u32]| group.iter().filter(|id| tribe_of.get(id) == Some(tribe)).count();
    let odd: Vec<u32> = everyone.iter().copied().filter(|id| id % 2 == 1).collect();
    let holds = |rule: &Rule<u32, char>, tribe| match rule {
        Rule::Apart { players, .. } => on(tribe, players) <= 1,
        Rule::Together { players, .. } => [0, players.len()].contains(&on(tribe, players)),
        Rule::Pin { player, tribe, .. } => tribe_of.get(player) == Some(tribe),
        // A spread of two values holds for both if it holds for one.
        _ => {
            let share = odd.len() * on(tribe, &everyone);
            (share / everyone.len()..=share.div_ceil(everyone.len())).contains(&on(tribe, &odd))
        }
    };
    rules.iter().all(|rule| plan.tribes().iter().all(|tribe| holds(rule, tribe)))
}

fn is_safe(free: &Draft<u32, char>, player: u32, rules: &[Rule<u32, char>]) -> bool {
    let mut next = free.clone();
    pick(&mut next, player).unwrap();
    can_end_well(&next, rules)
}

#[test]
fn what_is_offered_equals_brute_force_through_picks_and_withdrawals() {
    let (rng, mut withheld, mut refused, mut given_up) = (&mut rng(1), 0, 0, 0);
    for _ in 0..600 {
        let (players, tribes) = (rng.random_range(5..=8), rng.random_range(2..=3));
        let captains = || (0..).zip(['C', 'A', 'B']).take(tribes);
        let setup = DraftSetup::new(0..players, captains())
            .odd_players(*[OddPlayers::DrawnIn, OddPlayers::LeftOver].choose(rng).unwrap());
        let setup = match rng.random_range(0..3) {
            0 => setup,
            1 => setup.order(DraftOrder::Snake),
            _ => setup.pick_order(order(if tribes == 2 { "BBA" } else { "CCAB" })),
        };
        let rule = |_| {
            let one = rng.random_range(0..players);
            let pair = [one, (one + rng.random_range(1..players)) % players];
            let pin = Rule::pin(one, 'A');
            [Rule::apart(pair), Rule::together(pair), pin, Rule::spread("odd")].choose(rng).cloned()
        };
        let draw = DrawSetup::new(0..players, captains().map(|(_, tribe)| tribe))
            .category("odd", (0..players).map(|id| (id, (id % 2).to_string())))
            .rules((0..2).filter_map(rule))
            .check()
            .unwrap();

        let mut free = setup.clone().check().unwrap();
        let checked = setup.rules_of(&draw).check();
        assert_eq!(checked.is_ok(), can_end_well(&free, draw.rules()));
        let Ok(mut draft) = checked else {
            refused += 1;
            continue;
        };
        while draft.turn().is_some() {
            let safe = free.available().filter(|&&player| is_safe(&free, player, draft.rules()));
            let safe: Vec<u32> = safe.copied().collect();
            assert!(draft.offered().into_iter().eq(&safe), "{draft:?}");
            withheld += free.available().len() - safe.len();

            let leaver = rng.random_range(0..players);
            if rng.random_ratio(1, 4) && free.withdraw(&leaver).is_ok() {
                for rule in draft.withdraw(&leaver).unwrap() {
                    assert!(!can_end_well(&free, &[draft.rules(), &[rule]].concat()));
                    given_up += 1;
                }
            } else {
                let player = *safe.choose(rng).unwrap();
                pick(&mut free, player).and(pick(&mut draft, player)).unwrap();
            }
            assert_eq!(reloaded(&draft), draft);
        }
        assert!(can_end_well(&free, draft.rules()));
        assert_eq!(draft.plan(), free.plan());
    }
    assert!(withheld > 100 && refused > 20 && given_up > 2, "{withheld} {refused} {given_up}");
}

#[test]
fn a_draft_can_be_finished_however_little_work_is_allowed() {
    let rules = (2..12).map(|player| Rule::apart([player, player + 10]));
    let draw = DrawSetup::new(0..22, ['A', 'B']).rules(rules).check().unwrap();
    let mut stored = serde_json::to_value(two(22).rules_of(&draw).check().unwrap()).unwrap();
    stored["terms"]["work_limit"] = 0.into();
    assert_eq!(turns(serde_json::from_value(stored).unwrap()).len(), 20);
}

#[test]
fn a_rule_about_strength_stops_one_captain_taking_all_the_best() {
    let strengths = [5.0, 5.0, 9.1, 8.0, 2.0, 0.9];
    let draw = DrawSetup::new(0..6, ['A', 'B']).strengths((0..).zip(strengths));
    let draw = draw.rule(Rule::mean_gap(0.5)).check().unwrap();
    let mut draft = two(6).pick_order(order("AABB")).rules_of(&draw).check().unwrap();
    pick(&mut draft, 2).unwrap();
    assert_eq!(reloaded(&draft).offered(), [&5]);
}

#[test]
fn a_tribe_that_loses_a_player_is_owed_a_pick() {
    let mut draft = two(9).check().unwrap();
    for player in [2, 3, 4] {
        pick(&mut draft, player).unwrap();
    }
    let after = |player| {
        let mut draft = draft.clone();
        assert_eq!(draft.withdraw(&player), Ok(vec![]));
        assert_eq!(draft.withdraw(&player), Err(WithdrawError::UnknownPlayer(player)));
        assert_eq!(draft.turn().unwrap().position, 4);
        let captains: Vec<u32> = draft.captains().map(|(&id, _)| id).collect();
        (captains, turns(reloaded(&draft)))
    };
    assert_eq!(after(8), (vec![0, 1], "BAB".to_owned()));
    assert_eq!(after(4), (vec![0, 1], "ABAB".to_owned()));
    assert_eq!(after(0), (vec![2, 1], "ABAB".to_owned()));
    assert_eq!(after(3), (vec![0, 1], "BBAB".to_owned()));
}

#[test]
fn a_lone_captain_stays_and_the_last_player_ends_the_draft() {
    let mut draft = two(3).check().unwrap();
    let before = draft.clone();
    assert_eq!(draft.withdraw(&1), Err(WithdrawError::LoneCaptain(1)));
    assert_eq!(draft, before);
    draft.withdraw(&2).unwrap();
    assert_eq!(draft.plan().unwrap().seats().len(), 2);
    assert_eq!(draft.withdraw(&0), Err(WithdrawError::Complete));
}

#[test]
fn a_withdrawal_gives_up_only_the_rules_that_cannot_hold() {
    let rules = [Rule::together([1, 2, 3]), Rule::apart([4, 5]), Rule::apart([0, 2, 4])];
    let mut draft = two(6).rules(rules[..1].to_vec()).check().unwrap();
    // B is left with one pick, and needs two.
    assert_eq!(draft.withdraw(&5).unwrap(), [rules[0].clone()]);
    assert_eq!(draft.rules(), []);

    let three = DraftSetup::new(0..9, [(0, 'A'), (1, 'B'), (8, 'C')]);
    let mut draft = three.rules(rules[1..].to_vec()).check().unwrap();
    assert_eq!(draft.withdraw(&4).unwrap(), []);
    assert_eq!(draft.rules(), [Rule::apart([0, 2])]);
}

#[test]
fn a_late_pick_is_drawn_evenly_among_those_on_offer() {
    let mut draft = two(6).rule(Rule::apart([0, 2])).time_limit(MINUTE).check().unwrap();
    let rng = &mut rng(1);
    assert_eq!(draft.draw_late_pick(NOON + 9 * MINUTE, rng), None, "the clock has not started");
    draft.start_clock(NOON);
    let draft = reloaded(&draft);
    assert_eq!(draft.deadline(), Some(NOON + MINUTE));
    assert_eq!(draft.clone().draw_late_pick(NOON + MINUTE - Duration::from_millis(1), rng), None);

    let mut drawn = BTreeMap::<u32, u32>::new();
    for _ in 0..900 {
        let mut draft = draft.clone();
        *drawn.entry(draft.draw_late_pick(NOON + MINUTE, rng).unwrap()).or_default() += 1;
        assert_eq!(draft.draw_late_pick(NOON + 9 * MINUTE, rng), None, "only one pick is late");
    }
    assert!(drawn.keys().eq(&[3, 4, 5]) && drawn.values().all(|n| n.abs_diff(300) < 50));
}

#[test]
fn only_a_draft_with_something_new_is_in_format_2() {
    let draw = DrawSetup::new(0..4, ['A', 'B']).work_limit(5).check().unwrap();
    assert_eq!(two(4).rules_of(&draw).check(), two(4).check());
    assert_eq!(two(4).check().unwrap().stored_format(), 1);
    for setup in
        [two(4).pick_order(order("AB")), two(4).time_limit(MINUTE), two(4).rule(Rule::pin(2, 'A'))]
    {
        assert_eq!(serde_json::to_value(setup.check().unwrap()).unwrap()["format"], 2);
    }
}

#[test]
fn a_draft_in_format_2_plays_on_and_damage_never_strands_it() {
    let stored: serde_json::Value = serde_json::from_str(PINNED).unwrap();
    let draft: Draft<u32, char> = serde_json::from_str(PINNED).unwrap();
    assert_eq!(serde_json::to_value(&draft).unwrap(), stored);
    assert_eq!((draft.offered(), draft.deadline()), (vec![&4, &5], Some(NOON + MINUTE)));
    assert_eq!(turns(draft), "BBA");

    let mut doomed = stored.clone();
    doomed["picks"] = serde_json::json!([2, 3]);
    assert!(serde_json::from_value::<Draft<u32, char>>(doomed).is_err());
    for damaged in mutations(&stored) {
        if let Ok(draft) = serde_json::from_value::<Draft<u32, char>>(damaged) {
            let left = draft.turn().map_or(0, |turn| turn.of + 1 - turn.position);
            assert_eq!(turns(draft).len(), left);
        }
    }
}
