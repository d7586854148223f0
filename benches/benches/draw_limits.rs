//! The time and memory that hard and huge draws take at the default work limit.
//!
//! Each case runs in a process of its own, so that its peak memory (on Linux) is its own too. Give
//! words after `--` to run only the cases whose names have one of them.

use std::error::Error;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use rand::rngs::StdRng;
use rand::seq::index;
use rand::{RngExt, SeedableRng};
use showrunner_swap::{DrawError, DrawSetup, Rule};

type Setup = DrawSetup<usize, usize>;
type Case = (&'static str, fn(&mut StdRng) -> Setup);

const CASES: [Case; 29] = [
    ("60/6, 2 categories, 6 pairs", |rng| mixed(60, 6, &[5, 2], 6, rng)),
    ("100/10, 2 categories, 15 pairs", |rng| mixed(100, 10, &[8, 3], 15, rng)),
    ("30/3, 4 categories", |rng| mixed(30, 3, &[3, 2, 3, 4], 0, rng)),
    ("200/4, 1 category, 5 pairs", |rng| mixed(200, 4, &[4], 5, rng)),
    ("1001/10, 1 category", |rng| mixed(1001, 10, &[10], 0, rng)),
    ("1000/10, 1 category, 10 pairs", |rng| mixed(1000, 10, &[10], 10, rng)),
    ("1000/10, 2 categories", |rng| mixed(1000, 10, &[10, 3], 0, rng)),
    ("10000/10, 1 category", |rng| mixed(10_000, 10, &[10], 0, rng)),
    ("10000/100, 1 category of 2", |rng| mixed(10_000, 100, &[2], 0, rng)),
    ("10000/100, 1 category of 100", |rng| mixed(10_000, 100, &[100], 0, rng)),
    ("10000/100, 3 categories, 500 pairs", |rng| mixed(10_000, 100, &[20, 3, 2], 500, rng)),
    ("10000/100, 8 pairs", |rng| mixed(10_000, 100, &[], 8, rng)),
    ("10000/100, 25000 pairs", |rng| mixed(10_000, 100, &[], 25_000, rng)),
    ("10000/100, 100 categories", |rng| mixed(10_000, 100, &[2000; 100], 0, rng)),
    ("9950/100, 5000 pins", |rng| {
        mixed(9950, 100, &[], 0, rng).rules((0..5000).map(|p| Rule::pin(p, p % 100)))
    }),
    ("10000/100, all in couples", |rng| {
        mixed(10_000, 100, &[], 0, rng).rules((0..5000).map(|p| Rule::together([p, p + 5000])))
    }),
    ("100/10, a Latin square", |rng| {
        let (rows, columns) = (values(100, |p| p / 10), values(100, |p| p % 10));
        let setup = mixed(100, 10, &[], 0, rng).category("row", rows).category("column", columns);
        setup.rules(["row", "column"].map(Rule::spread))
    }),
    ("48/6, nobody alone", |rng| {
        let setup = mixed(48, 6, &[2], 3, rng).category("old", values(48, |p| p % 8));
        setup.rule(Rule::nobody_alone("old"))
    }),
    ("49/7, a Latin square", |rng| {
        let (rows, columns) = (values(49, |p| p / 7), values(49, |p| p % 7));
        let setup = mixed(49, 7, &[], 0, rng).category("row", rows).category("column", columns);
        setup.rules(["row", "column"].map(Rule::spread))
    }),
    ("18/3, a gap", |rng| mixed(18, 3, &[], 0, rng).rule(Rule::mean_gap(10))),
    ("40/4, a gap", |rng| mixed(40, 4, &[3], 4, rng).rule(Rule::mean_gap(10))),
    ("100/10, a gap of nothing", |rng| mixed(100, 10, &[], 0, rng).rule(Rule::mean_gap(0))),
    ("10000/100, a gap and extremes", |rng| {
        mixed(10_000, 100, &[], 0, rng).rules([Rule::mean_gap(5), Rule::spread_extremes(2)])
    }),
    ("60/3, colouring", |rng| mixed(60, 3, &[], 135, rng)),
    ("150/5, colouring", |rng| mixed(150, 5, &[], 1000, rng)),
    ("10000/3, colouring", |rng| mixed(10_000, 3, &[], 24_000, rng)),
    ("9999/2, a ring of rivals", |rng| {
        mixed(9999, 2, &[], 0, rng).rules((0..9999).map(|p| Rule::apart([p, (p + 1) % 9999])))
    }),
    ("10000/100, 500 groups of rivals", |rng| {
        let setup = mixed(10_000, 100, &[], 0, rng);
        setup.rules((0..500).map(|_| Rule::apart(index::sample(rng, 10_000, 100))))
    }),
    ("1000/3, a hidden clique", |rng| {
        let clique = (0..4).flat_map(|a| (0..a).map(move |b| Rule::apart([a * 200, b * 200])));
        mixed(1000, 3, &[4, 2], 300, rng).rules(clique)
    }),
];

fn values(players: usize, mut value: impl FnMut(usize) -> usize) -> Vec<(usize, String)> {
    (0..players).map(|player| (player, value(player).to_string())).collect()
}

/// Spreads a random category for each number of values, and keeps random pairs apart.
fn mixed(
    players: usize,
    tribes: usize,
    categories: &[usize],
    pairs: usize,
    rng: &mut StdRng,
) -> Setup {
    let strengths = (0..players).map(|player| (player, rng.random_range(1000.0..2000.0)));
    let mut setup = DrawSetup::new(0..players, 0..tribes).strengths(strengths);
    for (name, &count) in categories.iter().enumerate() {
        let values = values(players, |_| rng.random_range(0..count));
        setup = setup.category(name.to_string(), values).rule(Rule::spread(name.to_string()));
    }
    setup.rules((0..pairs).map(|_| Rule::apart(index::sample(rng, players, 2))))
}

fn main() -> Result<(), Box<dyn Error>> {
    if let Ok(case) = env::var("DRAW_CASE") {
        return run(CASES[case.parse::<usize>()?]);
    }
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!(
        "{:36}{:>19}{:>19}{:>19}{:>19}  peak",
        "CPU seconds", "draw", "count", "odds", "balance"
    );
    for (number, (name, _)) in CASES.iter().enumerate() {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            Command::new(env::current_exe()?).env("DRAW_CASE", number.to_string()).status()?;
        }
    }
    Ok(())
}

fn run((name, setup): Case) -> Result<(), Box<dyn Error>> {
    let rng = &mut StdRng::seed_from_u64(1);
    let draw = setup(rng).check()?;
    print!("{name:36}");
    timed(|| draw.draw(rng), |plan| if plan.is_uniform() { "uniform" } else { "search" });
    match timed(|| draw.allocations(), |_| "exact") {
        Some(allocations) => drop(timed(|| allocations.odds(), |_| "exact")),
        None => print!("{:>19}", "-"),
    }
    timed(|| draw.balance(rng), |_| "found");
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = peak.and_then(|peak| peak.split_whitespace().next()?.parse::<u64>().ok());
    println!(
        "{:>4} MB",
        kilobytes.map_or("?".to_owned(), |kilobytes| (kilobytes / 1024).to_string())
    );
    Ok(())
}

fn timed<R>(
    work: impl FnOnce() -> Result<R, DrawError<usize, usize>>,
    describe: impl FnOnce(&R) -> &'static str,
) -> Option<R> {
    let (start, cpu_before) = (Instant::now(), cpu_seconds());
    let result = work();
    let cpu = cpu_seconds().zip(cpu_before).map(|(after, before)| after - before);
    let outcome = match &result {
        Ok(answer) => describe(answer),
        Err(DrawError::Impossible(conflict)) if conflict.is_minimal() => "conflict",
        Err(DrawError::Impossible(_)) => "impossible",
        Err(_) => "unknown",
    };
    print!("{outcome:>13} {:5.2}", cpu.unwrap_or(start.elapsed().as_secs_f64()));
    result.ok()
}

fn cpu_seconds() -> Option<f64> {
    let statistics = fs::read_to_string("/proc/self/schedstat").ok()?;
    Some(statistics.split_whitespace().next()?.parse::<f64>().ok()? / 1e9)
}
