//! What each operation costs as the table grows, beside a bare `VecDeque` rotation.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::{Duration, Instant, SystemTime};

use rand::SeedableRng;
use rand::rngs::StdRng;
use showrunner_rotation::{Command, Order, Role, Rotation, RotationSetup, RulesSetup, Scope};

const SIZES: [u32; 3] = [10, 1_000, 10_000];
const NOW: SystemTime = SystemTime::UNIX_EPOCH;

type Table = Rotation<u32, u32>;

/// Nanoseconds a call, in the fastest of many short batches: other load can only add time.
/// Each batch starts from `fresh`, since a bag costs less as it empties.
fn fastest<S: Clone>(fresh: &S, mut work: impl FnMut(&mut S)) -> f64 {
    let mut time = |calls: u32| {
        let mut state = fresh.clone();
        let start = Instant::now();
        (0..calls).for_each(|_| work(&mut state));
        start.elapsed()
    };
    let mut calls = 1;
    while time(calls) < Duration::from_millis(1) {
        calls *= 2;
    }
    let best = (0..40).map(|_| time(calls)).min().unwrap_or_default();
    best.as_secs_f64() * 1e9 / f64::from(calls)
}

fn report(name: &str, [small, medium, large]: [f64; 3]) {
    let (from_small, from_medium) = (large / small, large / medium);
    println!("{name:28}{small:9.0}{medium:10.0}{large:11.0}{from_small:11.2}{from_medium:11.2}");
}

fn measure(name: &str, rules: &RulesSetup, work: impl Fn(&mut Table, &mut StdRng)) {
    let cost = |size| {
        let rules = rules.clone().check().expect("the rules are valid");
        let setup = RotationSetup::with_teams(rules, [(0, 0..size / 2), (1, size / 2..size)]);
        let mut rng = StdRng::seed_from_u64(1);
        let table = setup.start(NOW, &mut rng).expect("the table is valid");
        fastest(&table, |table| work(table, &mut rng))
    };
    report(name, SIZES.map(cost));
}

fn send(table: &mut Table, command: Command<u32, u32>, rng: &mut StdRng) {
    black_box(table.play(command, NOW, rng).expect("the command is valid"));
}

fn advance(table: &mut Table, rng: &mut StdRng) {
    send(table, Command::Advance(table.turn()), rng);
}

fn main() {
    println!(
        "{:28}{:>9}{:>10}{:>11}{:>11}{:>11}",
        "ns, by players", 10, 1_000, 10_000, "/ 10", "/ 1000"
    );
    let bare = |size| {
        let queue: VecDeque<u32> = (0..size).collect();
        fastest(&queue, |queue| black_box(queue).rotate_left(1))
    };
    report("bare VecDeque rotation", SIZES.map(bare));

    let one = RulesSetup::new().role(Role::rotating("drawer", 1));
    let teams = one.clone().role(Role::inactive("bench")).scope(Scope::OneTeamAtATime);
    measure("advance, sequential", &one, advance);
    measure("advance, three slots", &one.clone().role(Role::rotating("judge", 2)), advance);
    measure("advance, teams together", &one.clone().scope(Scope::TeamsTogether), advance);
    measure("advance, one team at a time", &teams, advance);
    measure("advance, random", &one.clone().order(Order::Random), advance);
    measure("advance, by score", &one.clone().order(Order::LowestScore), advance);
    measure("join and leave", &one, |table, rng| {
        send(table, Command::Join(u32::MAX), rng);
        send(table, Command::Leave(u32::MAX), rng);
    });
    measure("go away and come back", &one, |table, rng| {
        send(table, Command::GoAway(7), rng);
        send(table, Command::ComeBack(7), rng);
    });
    measure("who is next", &one, |table, _| drop(black_box(table.next_holders())));
    measure("save and load", &one, |table, _| {
        let saved = serde_json::to_string(table).expect("it saves");
        *table = serde_json::from_str(&saved).expect("it loads");
    });
}
