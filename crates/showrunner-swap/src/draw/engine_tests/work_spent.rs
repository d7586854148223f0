//! Pins the steps and the memory that each method takes, and what the searches find with them. Near
//! a work limit these decide which method draws, so a change to them can change a seeded draw.
//! After tuning the engine, review the new snapshots. The one for replaying must never change, or
//! an old receipt could be past its limit.

use std::fmt::Write;

use rand::{Rng, RngExt};

use showrunner_swap_engine::parts::{
    Counted, Patience, Puzzle, fixed_noise, orders, refute, search,
};
use showrunner_swap_engine::{
    Budget, Counting, Dice, Failure, Model, Strategy, Uniform, Verdict, balance, count, decide,
    minimise, uniform,
};

use crate::{Castaway, Draw, DrawSetup, Format, OddPlayers, Rule, SwapSetup};

const LIMIT: u64 = 20_000_000;

type Rules = Vec<Rule<u32, u8>>;

/// Category "a" has three values, "b" two, and "c" five that lie in runs.
fn cast(players: u32, tribes: u8, rules: Rules) -> DrawSetup<u32, u8> {
    let category = |of: fn(u32) -> u32| (0..players).map(move |id| (id, of(id).to_string()));
    DrawSetup::new(0..players, 0..tribes)
        .category("a", category(|id| id % 3))
        .category("b", category(|id| id % 2))
        .category("c", category(|id| id / 3 % 5))
        .rules(rules)
}

fn apart(pairs: impl IntoIterator<Item = (u32, u32)>) -> Rules {
    pairs.into_iter().map(|(a, b)| Rule::apart([a, b])).collect()
}

/// An odd ring of rivals, which two tribes cannot keep apart.
fn ring(length: u32) -> Rules {
    apart((0..length).map(|id| (id, (id + 1) % length)))
}

fn possible_draws() -> [(&'static str, Draw<u32, u8>); 10] {
    let few = || vec![Rule::apart([0, 1, 2]), Rule::together([3, 4]), Rule::pin(5, 0)];
    let spread = |categories: &[&str]| categories.iter().map(|&name| Rule::spread(name)).collect();
    let rivals = apart([(0, 12), (1, 13), (12, 6), (3, 9), (4, 7), (2, 10), (9, 14)]);
    let bounded = vec![Rule::bounds("a", "0", 1..=2), Rule::spread_with_slack("b", 1)];
    [
        ("one spread", cast(31, 3, spread(&["a"]))),
        ("one spread, unequal", cast(47, 4, spread(&["c"])).sizes([(0, 6), (1, 17)])),
        ("two spreads", cast(16, 3, spread(&["a", "b"]))),
        ("every kind", cast(14, 3, few()).rules([Rule::spread("a"), Rule::nobody_alone("b")])),
        (
            "never one, never none",
            cast(
                21,
                3,
                vec![
                    Rule::nobody_alone("a"),
                    Rule::bounds("a", "0", 1..=5),
                    Rule::bounds("a", "1", 1..=5),
                ],
            ),
        ),
        ("past 128 bits", cast(120, 3, few())),
        ("rivals across values", cast(15, 3, rivals).rule(Rule::spread("c"))),
        (
            "a web of rivals",
            cast(
                12,
                3,
                apart((0..18).map(|n| (n % 12, (n * n + n / 12 + 5) % 12)).filter(|(a, b)| a != b)),
            ),
        ),
        ("leftovers", cast(14, 4, bounded).rules(few()).odd_players(OddPlayers::LeftOver)),
        ("nobody alone", cast(18, 3, vec![Rule::nobody_alone("c"), Rule::together([0, 4])])),
    ]
    .map(|(name, setup)| (name, setup.check().unwrap()))
}

/// Tight draws with groups, rivals and up to twelve values, some of them impossible.
fn tangled_draws() -> impl Iterator<Item = Draw<u32, u8>> {
    let mut noise = fixed_noise();
    (0..48_u32).map(move |number| {
        let (players, tribes) = (18 + number % 7, [2, 3, 4][number as usize % 3]);
        let mut pair = || {
            let one = noise.random_range(0..players);
            [one, (one + noise.random_range(1..players)) % players]
        };
        let mut rules: Rules = (0..3 + 2 * tribes).map(|_| Rule::apart(pair())).collect();
        rules.extend((0..number % 5).map(|_| Rule::together(pair())));
        let spreads = ["d", "a", "b"].into_iter().take(1 + number as usize % 4).map(Rule::spread);
        let values = [4, 6, 10, 11, 12][number as usize / 3 % 5];
        let setup = cast(players, tribes, rules).rules(spreads);
        setup
            .category("d", (0..players).map(|id| (id, (id * 7 % values).to_string())))
            .check()
            .unwrap()
    })
}

fn spent<R: std::fmt::Debug>(task: impl FnOnce(&mut Budget) -> R) -> String {
    let mut budget = Budget::new(LIMIT);
    let answer = task(&mut budget);
    format!("{answer:?} after {}", LIMIT - budget.left())
}

fn least_memory(succeeds: impl Fn(&mut Budget) -> bool) -> usize {
    let (mut too_little, mut enough) = (0, 1 << 21);
    while enough - too_little > 1 {
        let bytes = usize::midpoint(too_little, enough);
        let fits = succeeds(&mut Budget::new(LIMIT).with_memory(bytes));
        *(if fits { &mut enough } else { &mut too_little }) = bytes;
    }
    enough
}

fn letters(places: &[usize]) -> String {
    places.iter().map(|&place| ('A'..).nth(place).unwrap()).collect()
}

fn with_dice<R>(roll: impl FnOnce(&mut Dice<'_>) -> R) -> R {
    let mut noise = fixed_noise();
    roll(&mut Dice::new(&mut |bytes: &mut [u8]| noise.fill_bytes(bytes)))
}

#[test]
fn each_method_spends_what_it_did() {
    let mut report = String::new();
    for (name, draw) in possible_draws() {
        let (model, all) = (&draw.model, &draw.model.all_rules());
        let counted = count(model, &mut Budget::new(LIMIT)).ok().expect(name);
        let puzzle = Puzzle::new(model, all, &mut Budget::new(LIMIT)).unwrap();
        let found = |budget: &mut Budget| {
            search(&puzzle, &mut fixed_noise(), budget).map(|board| letters(&board.place_of))
        };
        let drawn = |budget: &mut Budget| {
            with_dice(|dice| counted.draw(model, dice, budget).map(|places| letters(&places)))
        };
        let methods = [
            ("order", spent(|budget| orders(&puzzle, budget).map(|orders| orders.len()))),
            ("count", spent(|budget| count(model, budget).is_ok())),
            ("odds", spent(|budget| counted.odds(model, budget).is_ok())),
            ("draw", spent(drawn)),
            ("uniform", spent(|budget| uniform(model, Counting::Any, budget).is_ok())),
            ("refute", spent(|budget| refute(model, all, budget))),
            ("search", spent(found)),
        ];
        for (method, spent) in methods {
            writeln!(report, "{name}, {method}: {spent}").unwrap();
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn replaying_a_recipe_takes_what_it_always_has() {
    let more = |setup: DrawSetup<u32, u8>, rule| {
        let roles = (0..12).map(|id| (id, [id % 2, id % 3].map(|role| role.to_string())));
        let strengths = (0..12).map(|id| (id, f64::from(id * id % 13)));
        setup.several("roles", roles).strengths(strengths).rule(rule).check().unwrap()
    };
    let homes = (0..12).map(|id| Castaway::new(id).tribe(u8::from(id < 5)));
    let expansion = SwapSetup::new(0..3).players(homes).format(Format::Expansion).check().unwrap();
    let second = [
        ("gap", more(cast(12, 3, Vec::new()), Rule::mean_gap(1))),
        ("extremes", more(cast(12, 3, Vec::new()), Rule::spread_extremes(2))),
        ("several values", more(cast(12, 3, Vec::new()), Rule::spread("roles"))),
        ("expansion", expansion.as_draw().unwrap().clone()),
    ];
    let mut report = String::new();
    for (name, draw) in possible_draws().into_iter().skip(2).chain(second) {
        let (model, order) = (&draw.model, (0..draw.model.players).collect::<Vec<_>>());
        // The last rule is redrawn for, where there are several.
        let all = model.all_rules();
        let counted = &all[..all.len() - usize::from(all.len() > 1)];
        let replay = |budget: &mut Budget| {
            let uniform = Uniform::from_recipe(model, &order, counted, budget).unwrap()?;
            with_dice(|dice| uniform.draw(model, dice, budget)).map(|places| letters(&places))
        };
        let bytes = least_memory(|budget| replay(budget).is_ok());
        writeln!(report, "{name}: {} in {bytes} bytes", spent(replay)).unwrap();
    }
    insta::assert_snapshot!(report);
}

#[test]
fn each_method_holds_the_bytes_that_it_did() {
    let report = possible_draws().map(|(name, draw)| {
        let (model, all) = (&draw.model, &draw.model.all_rules());
        let counted = count(model, &mut Budget::new(LIMIT)).ok().expect(name);
        let to_count = least_memory(|budget| {
            Counted::new(model, all, Counting::Any, Patience::Never, budget).is_ok()
        });
        let for_odds = least_memory(|budget| counted.odds(model, budget).is_ok());
        let puzzle = Puzzle::new(model, all, &mut Budget::new(LIMIT)).unwrap();
        let to_search = least_memory(|budget| search(&puzzle, &mut fixed_noise(), budget).is_ok());
        let to_order = least_memory(|budget| orders(&puzzle, budget).is_ok());
        format!("{name}: count {to_count}, odds {for_odds}, search {to_search}, order {to_order}")
    });
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn each_limit_leads_to_the_method_that_it_did() {
    let method = |model: &Model, limit| match Strategy::new(model, limit) {
        Ok(Strategy::Uniform(uniform)) if uniform.redraws() => 'r',
        Ok(Strategy::Uniform(_) | Strategy::Deal) => 'c',
        Ok(Strategy::Tribewise(_)) => 't',
        Ok(Strategy::Walk(_)) => 's',
        Err(Failure::Unknown) => '-',
        Err(Failure::Impossible(_)) => '!',
    };
    let limits = || std::iter::successors(Some(2_000), |limit| Some(limit + limit / 4)).take(40);
    let report = possible_draws().map(|(name, draw)| {
        let methods: String = limits().map(|limit| method(&draw.model, limit)).collect();
        let counts = |&limit: &u64| count(&draw.model, &mut Budget::new(limit)).is_ok();
        let has_recipe = |&work_limit: &u64| Draw { work_limit, ..draw.clone() }.recipe().is_ok();
        let (counted, committed) = (limits().find(counts), limits().find(has_recipe));
        format!("{methods} {name}, counted from {counted:?}, committed to from {committed:?}")
    });
    let key = "-: out of work, s: searched, r: redrawn, t: dealt by tribe, c: counted";
    insta::assert_snapshot!(format!("{key}\n{}", report.join("\n")));
}

/// Rows and columns allow equally many allocations, and together are too dear to count.
#[test]
fn the_first_of_two_equal_counts_is_the_one_drawn_from() {
    let line = |of: fn(u32) -> u32| (0..25).map(move |id| (id, of(id).to_string()));
    let grid = cast(25, 3, vec![Rule::spread("row"), Rule::spread("column")])
        .category("row", line(|id| id / 5))
        .category("column", line(|id| id % 5));
    let model = &grid.check().unwrap().model;
    let chosen = uniform(model, Counting::Any, &mut Budget::new(LIMIT)).ok().unwrap();
    assert!(chosen.redraws());
    let places = with_dice(|dice| chosen.draw_until_valid(model, dice));
    insta::assert_snapshot!(letters(&places), @"BBACAACABCCACBBACBCACBBAC");
}

#[test]
fn tangled_draws_are_ordered_searched_and_decided_as_they_were() {
    let mut report = String::new();
    for draw in tangled_draws() {
        let (model, all) = (&draw.model, &draw.model.all_rules());
        let verdict = |budget: &mut Budget| match decide(model, all, budget) {
            Verdict::Possible(_) => Some(true),
            Verdict::Impossible(_) => Some(false),
            Verdict::Unknown => None,
        };
        let is_possible = match count(model, &mut Budget::new(50 * LIMIT)) {
            Ok(_) => true,
            Err(Failure::Impossible(_)) => false,
            Err(Failure::Unknown) => panic!("{draw:?} is too hard"),
        };
        assert_eq!(verdict(&mut Budget::new(50 * LIMIT)), Some(is_possible), "{draw:?}");

        write!(report, "{}", spent(verdict)).unwrap();
        if let Ok(puzzle) = Puzzle::new(model, all, &mut Budget::new(LIMIT)) {
            let orders = orders(&puzzle, &mut Budget::new(LIMIT)).unwrap();
            write!(report, ", in orders {}", letters(&orders.concat())).unwrap();
            if is_possible {
                let found =
                    |budget: &mut Budget| search(&puzzle, &mut fixed_noise(), budget).is_ok();
                write!(report, ", search {}", spent(|budget| budget.within(500_000, found)))
                    .unwrap();
            }
        }
        report.push('\n');
    }
    insta::assert_snapshot!(report);
}

#[test]
fn values_with_many_rivals_between_them_take_the_turns_that_they_did() {
    let mut noise = fixed_noise();
    let report = (0..24).map(|_| {
        let rivals = (0..14).map(|_| (noise.random_range(0..20), noise.random_range(0..20)));
        let setup = cast(20, 2, apart(rivals.filter(|(one, other)| one != other)));
        let setup = setup.category("d", (0..20).map(|id| (id, (id / 2).to_string())));
        let model = &setup.rule(Rule::spread("d")).check().unwrap().model;
        let puzzle = Puzzle::new(model, &model.all_rules(), &mut Budget::new(LIMIT)).unwrap();
        letters(&orders(&puzzle, &mut Budget::new(LIMIT)).unwrap()[0])
    });
    insta::assert_snapshot!(report.collect::<Vec<_>>().join("\n"));
}

#[test]
fn conflicts_are_found_with_the_work_that_they_took() {
    let innocent = || apart((20..40).map(|id| (id, id + 20)));
    let outnumbered = vec![Rule::spread("c"), Rule::nobody_alone("c"), Rule::spread("a")];
    let draws = [
        ("a ring among many rules", cast(60, 2, ring(5)).rules(innocent())),
        ("a long ring", cast(24, 2, ring(11)).rule(Rule::spread("a"))),
        ("one rule alone", cast(15, 3, outnumbered).rules(apart([(0, 1), (2, 3)]))),
        (
            "a group too large",
            cast(12, 3, ring(7)).rules([Rule::together([0, 2, 4]), Rule::together([4, 8, 9])]),
        ),
    ];
    let mut report = String::new();
    for (name, setup) in draws {
        let model = &setup.check().unwrap().model;
        let all = model.all_rules();
        let decided = spent(|budget| matches!(decide(model, &all, budget), Verdict::Impossible(_)));
        writeln!(report, "{name}, decide: {decided}").unwrap();
        for limit in [20_000, 300_000, LIMIT] {
            let budget = &mut Budget::new(limit);
            let (rules, is_minimal) = minimise(model, all.clone(), budget);
            let (rules, spent) = (rules.len(), limit - budget.left());
            writeln!(report, "{name}, within {limit}: {rules} rules, {is_minimal} after {spent}")
                .unwrap();
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn balancing_finds_what_it_did_with_the_work_that_it_took() {
    let few = || vec![Rule::apart([0, 1, 2]), Rule::together([3, 4]), Rule::spread("b")];
    let tight = || [few(), vec![Rule::spread("a"), Rule::spread("c")]].concat();
    let spreads = || vec![Rule::spread("a"), Rule::spread("b")];
    // Strengths are below the last number. With few to choose from, ties are common.
    let draws = [
        ("proved", cast(10, 3, few()), 2_000_000, 100_003),
        ("proved without rules", cast(9, 3, Vec::new()), 2_000_000, 100_003),
        ("proved among equals", cast(9, 3, Vec::new()), 4_000_000, 5),
        ("a tie ends the proof", cast(24, 2, Vec::new()), 4_000_000, 3),
        ("a tie ends the search", cast(60, 5, few()), 40_000_000, 5),
        ("too little work to prove", cast(24, 3, few()), 1_000_000, 100_003),
        ("started afresh", cast(33, 11, Vec::new()), 160_000_000, 100_003),
        ("large tribes", cast(61, 3, few()), 8_000_000, 100_003),
        ("leftovers", cast(30, 4, few()).odd_players(OddPlayers::LeftOver), 4_000_000, 100_003),
        ("tight rules", cast(90, 6, tight()), 20_000_000, 100_003),
        ("tight rules, little work", cast(90, 6, tight()), 500_000, 100_003),
        ("hardly any work", cast(40, 4, few()), 60_000, 100_003),
        ("the first search runs out", cast(30, 3, tight()), 400_000, 100_003),
        ("a fresh start runs out", cast(26, 13, spreads()), 12_800_000, 100_003),
    ];
    let report = draws.map(|(name, setup, limit, ceiling)| {
        let (model, budget) = (&setup.check().unwrap().model, &mut Budget::new(limit));
        let strength = |id: u32| (0..5).fold(1, |power, _| power * (id + 3) % ceiling);
        let strengths: Vec<f64> = (0..).take(model.players).map(strength).map(f64::from).collect();
        let evened = with_dice(|dice| balance(model, &strengths, budget, dice)).ok().expect(name);
        let (places, spent) = (letters(&evened.places), limit - budget.left());
        format!("{name}: {places}, gap {:.3}, {} after {spent}", evened.gap, evened.optimal)
    });
    insta::assert_snapshot!(report.join("\n"));
}
