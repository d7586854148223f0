//! The draw beside a bare shuffle, and beside CP-SAT on the reference problems.
//!
//! `SHOWRUNNER_SHARED` names the reference folder, and `PYTHON` an interpreter that has `ortools`.
//! Name `plain`, `rules`, `casts`, `odds`, `fallback` or `balance` after `--` to run only those
//! parts. On Linux, our times for draws under rules leave out any wait for a core.

#[path = "../../examples/draw/src/problem.rs"]
mod problem;

use std::collections::BTreeMap;
use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use showrunner_swap::{DEFAULT_WORK_LIMIT, DrawError, DrawSetup, Rule};

use crate::problem::Problem;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let parts: Vec<String> = env::args().skip(1).filter(|part| !part.starts_with('-')).collect();
    let is_wanted = |name: &str| parts.is_empty() || parts.iter().any(|part| part == name);
    if is_wanted("plain") {
        plain()?;
    }
    if is_wanted("rules") {
        rules(&Reference::find()?)?;
    }
    if is_wanted("casts") {
        casts(&Reference::find()?)?;
    }
    if is_wanted("odds") {
        odds()?;
    }
    if is_wanted("fallback") {
        fallback(&Reference::find()?)?;
    }
    if is_wanted("balance") {
        balance(&Reference::find()?)?;
    }
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn milliseconds<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

/// Leaves out the time spent waiting for a core, where the system says how long that was.
fn busy_milliseconds<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let waited = || {
        let statistics = fs::read_to_string("/proc/self/schedstat").ok()?;
        Some(statistics.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1e6)
    };
    let (time, (before, result, after)) = milliseconds(|| (waited(), work(), waited()));
    (time - after.zip(before).map_or(0.0, |(after, before)| after - before), result)
}

/// The median of many short batches, in nanoseconds for each player.
fn per_player<R>(players: u32, mut work: impl FnMut() -> R) -> f64 {
    let repeats = 20_000 / players;
    let mut batch = || milliseconds(|| (0..repeats).for_each(|_| drop(black_box(work())))).0;
    median((0..101).map(|_| batch()).collect()) * 1e6 / f64::from(repeats * players)
}

fn plain() -> Result {
    println!("No rules, in ns a player (target: a draw within 3 times the bare shuffle)");
    println!("players tribes   bare   draw  ratio  check+draw  the same / log2 n");
    let rng = &mut StdRng::seed_from_u64(1);
    for (players, tribes) in [(20, 3), (100, 10), (1000, 10), (10_000, 100_usize)] {
        let mut ids: Vec<u64> = (0..players).map(u64::from).collect();
        ids.shuffle(rng);
        let bare = per_player(players, || {
            let mut shuffled = ids.clone();
            shuffled.shuffle(rng);
            let deal = |tribe| shuffled.iter().skip(tribe).step_by(tribes).copied().collect();
            (0..tribes).map(deal).collect::<Vec<Vec<u64>>>()
        });
        let check = || DrawSetup::new(ids.iter().copied(), 0..tribes).check();
        let checked = check()?;
        let draw = per_player(players, || checked.draw(rng));
        let both = per_player(players, || check().map(|draw| draw.draw(rng)));
        let (ratio, per_log) = (draw / bare, both / f64::from(players).log2());
        println!(
            "{players:7} {tribes:6} {bare:6.1} {draw:6.1} {ratio:6.2} {both:11.1} {per_log:18.2}"
        );
    }
    Ok(())
}

struct Reference {
    script: PathBuf,
    casts: PathBuf,
    /// In order, from 01.
    problems: Vec<PathBuf>,
}

impl Reference {
    fn find() -> Result<Self> {
        let folder =
            PathBuf::from(env::var_os("SHOWRUNNER_SHARED").ok_or("set SHOWRUNNER_SHARED")?);
        let entries = fs::read_dir(folder.join("data/draws"))?;
        let mut problems: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        problems.sort();
        Ok(Self {
            script: folder.join("tools/cpsat_baseline.py"),
            casts: folder.join("data/casts/casts.jsonl"),
            problems,
        })
    }

    /// One of the figures that CP-SAT prints.
    fn peer(&self, problem: &Path, options: &[&str], figure: &str) -> Result<f64> {
        let python = env::var_os("PYTHON").unwrap_or("python3".into());
        let output = Command::new(python).arg(&self.script).arg(problem).args(options).output()?;
        let answer = serde_json::from_slice::<Value>(&output.stdout).ok();
        let failure =
            || format!("CP-SAT gave no {figure}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(answer.and_then(|answer| answer[figure].as_f64()).ok_or_else(failure)?)
    }
}

fn read(path: &Path) -> Result<DrawSetup<String, String>> {
    Ok(serde_json::from_str::<Problem>(&fs::read_to_string(path)?)?.into_setup())
}

fn rules(reference: &Reference) -> Result {
    println!("\nRules, in ms: ours from the unchecked setup, CP-SAT's solve alone");
    println!("problem  ours gives                 ours    CP-SAT   ratio  target");
    for (number, path) in (1..).zip(&reference.problems) {
        let (with_count, target) = match number {
            1..=4 => (true, 0.1),
            6 => (false, 0.5),
            7 => (false, 10.0),
            9 => (false, 2.0),
            _ => (true, 1.0),
        };
        let setup = read(path)?;
        let (mut times, mut outcome) = (Vec::new(), "");
        for seed in 0..5 {
            let (setup, rng) = (setup.clone(), &mut StdRng::seed_from_u64(seed));
            let (time, plan) = busy_milliseconds(|| {
                let draw = setup.check()?;
                Result::Ok(if with_count {
                    draw.allocations().map(|all| all.draw(rng))
                } else {
                    draw.draw(rng)
                })
            });
            times.push(time);
            outcome = match plan? {
                Ok(_) if with_count => "count, uniform draw",
                Ok(plan) if plan.is_uniform() => "uniform draw",
                Ok(_) => "valid allocation",
                Err(DrawError::Impossible(conflict)) if conflict.is_minimal() => "minimal conflict",
                Err(error) => Err(error)?,
            };
        }
        let (ours, peer) = (median(times), reference.peer(path, &[], "solve_ms")?);
        let ratio = ours / peer;
        println!("{number:7}  {outcome:20} {ours:10.2} {peer:9.1} {ratio:7.3} {target:7}");
    }
    Ok(())
}

fn casts(reference: &Reference) -> Result {
    let (mut casts, mut exact, mut slowest) = (0, 0, 0.0_f64);
    for line in fs::read_to_string(&reference.casts)?.lines() {
        let setup = serde_json::from_str::<Problem>(line)?.into_setup();
        let rng = &mut StdRng::seed_from_u64(1);
        let (time, plan) = busy_milliseconds(|| Result::Ok(setup.check()?.draw(rng)));
        exact += match plan? {
            Ok(plan) => u32::from(plan.is_uniform()),
            Err(DrawError::Impossible(_)) => 1,
            Err(error) => Err(error)?,
        };
        (casts, slowest) = (casts + 1, slowest.max(time));
    }
    let ratio = slowest / reference.peer(&reference.problems[8], &[], "solve_ms")?;
    println!("\nRealistic casts: {exact} of {casts} exact (target: 47)");
    println!(
        "The slowest takes {slowest:.0} ms, {ratio:.1} times CP-SAT on problem 09 (target: 6)"
    );
    Ok(())
}

fn odds() -> Result {
    println!(
        "\nThe odds for 36 players in 6 tribes, one spread and eight groups of four kept apart"
    );
    println!("values  seed      ms");
    for (values, seed) in [(2, 1), (3, 1), (3, 2), (3, 3), (4, 1), (6, 1)] {
        let rng = &mut StdRng::seed_from_u64(seed);
        let category = (0..36).map(|player| (player, rng.random_range(0..values).to_string()));
        let setup = DrawSetup::new(0..36, 0..6).category("old", category).rule(Rule::spread("old"));
        let draw =
            setup.rules((0..8).map(|group| Rule::apart(4 * group..4 * group + 4))).check()?;
        let (time, odds) = busy_milliseconds(|| draw.allocations()?.odds());
        println!("{values:6} {seed:5} {time:7.0} {}", if odds.is_ok() { "" } else { "unknown" });
    }
    Ok(())
}

/// A low work limit forces the fallback on problems whose exact odds are known.
fn fallback(reference: &Reference) -> Result {
    const DRAWS: u32 = 2000;
    println!("\nThe pair that is furthest from its exact odds in {DRAWS} draws, in points");
    println!("problem  fallback  exact draw  ms a fallback draw");
    for (number, path) in (1..).zip(&reference.problems).filter(|(n, _)| (3..=5).contains(n)) {
        let exact = read(path)?.check()?;
        let (odds, players) = (exact.allocations()?.odds()?, exact.players());
        let furthest = |limit: u64| -> Result<Option<f64>> {
            let (draw, rng) =
                (read(path)?.work_limit(limit).check()?, &mut StdRng::seed_from_u64(1));
            let wants_uniform = limit == DEFAULT_WORK_LIMIT;
            let Some(sampler) = draw.prepare().ok().filter(|it| it.is_uniform() == wants_uniform)
            else {
                return Ok(None);
            };
            let plans: Vec<_> = (0..DRAWS).map(|_| sampler.draw(rng)).collect();
            let tribes: Vec<BTreeMap<_, _>> =
                plans.iter().map(|it| it.allocation().collect()).collect();
            let pairs = players.iter().flat_map(|a| players.iter().map(move |b| (a, b)));
            let misses = pairs.filter_map(|(a, b)| {
                let together: f64 =
                    tribes.iter().map(|tribe| f64::from(tribe[a] == tribe[b])).sum();
                Some((together / f64::from(DRAWS) - odds.together(a, b)?.to_f64()).abs())
            });
            Ok(Some(100.0 * misses.fold(0.0, f64::max)))
        };
        let mut limits = (1..200).map(|step| 10_000 * step);
        let (time, walked) = busy_milliseconds(|| limits.find_map(|it| furthest(it).transpose()));
        let walked = walked.ok_or("no limit forces the fallback")??;
        let noise = furthest(DEFAULT_WORK_LIMIT)?.ok_or("the draw is not exact")?;
        println!("{number:7} {walked:9.1} {noise:11.1} {:19.1}", time / f64::from(DRAWS));
    }
    Ok(())
}

fn balance(reference: &Reference) -> Result {
    println!("\nBalance: our worst of 5 seeds (target: 1000 ms), CP-SAT with --interleave in 10 s");
    println!("problem   our ms   our gap  CP-SAT's gap");
    for (number, path) in (1..).zip(&reference.problems).filter(|(n, _)| [4, 6, 9].contains(n)) {
        let (mut slowest, mut widest) = (0.0_f64, 0.0_f64);
        for seed in 0..5 {
            let (setup, rng) = (read(path)?, &mut StdRng::seed_from_u64(seed));
            let (time, gap) = busy_milliseconds(|| Result::Ok(setup.check()?.balance(rng)?.gap));
            (slowest, widest) = (slowest.max(time), widest.max(gap?));
        }
        let peer = reference.peer(path, &["--mode", "balance", "--interleave"], "mean_gap")?;
        println!("{number:7} {slowest:8.0} {widest:9.4} {peer:13.4}");
    }
    Ok(())
}
