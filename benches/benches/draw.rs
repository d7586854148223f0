//! The draw beside a bare shuffle, and beside CP-SAT on the reference problems.
//!
//! `SHOWRUNNER_SHARED` names the reference folder, and `PYTHON` an interpreter that has `ortools`.
//! Name `plain`, `rules` or `balance` after `--` to run only those parts.

#[path = "../../examples/draw/src/problem.rs"]
mod problem;

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde_json::Value;
use showrunner_swap::{DrawError, DrawSetup};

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
        Ok(Self { script: folder.join("tools/cpsat_baseline.py"), problems })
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
            6 | 7 => (false, 10.0),
            9 => (false, 20.0),
            _ => (true, 1.0),
        };
        let setup = read(path)?;
        let (mut times, mut outcome) = (Vec::new(), "");
        for seed in 0..5 {
            let (setup, rng) = (setup.clone(), &mut StdRng::seed_from_u64(seed));
            let (time, plan) = milliseconds(|| {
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

fn balance(reference: &Reference) -> Result {
    println!("\nBalance: our worst of 5 seeds (target: 1000 ms), CP-SAT with --interleave in 10 s");
    println!("problem   our ms   our gap  CP-SAT's gap");
    for (number, path) in (1..).zip(&reference.problems).filter(|(n, _)| [4, 6, 9].contains(n)) {
        let (mut slowest, mut widest) = (0.0_f64, 0.0_f64);
        for seed in 0..5 {
            let (setup, rng) = (read(path)?, &mut StdRng::seed_from_u64(seed));
            let (time, gap) = milliseconds(|| Result::Ok(setup.check()?.balance(rng)?.gap));
            (slowest, widest) = (slowest.max(time), widest.max(gap?));
        }
        let peer = reference.peer(path, &["--mode", "balance", "--interleave"], "mean_gap")?;
        println!("{number:7} {slowest:8.0} {widest:9.4} {peer:13.4}");
    }
    Ok(())
}
