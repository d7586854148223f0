//! `SHOWRUNNER_KILL_SEASONS=200` plays that many seasons in place of two.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::program::{Program, events};

/// Kills the program again and again until a run finishes. Gives every line, and how many kills.
fn play_with_kills(program: &Program, arguments: &str, rng: &mut StdRng) -> (Vec<Value>, usize) {
    let (mut printed, mut kills) = (Vec::new(), 0);
    loop {
        let mut command = program.command(&format!("--db a.db --pace 0 --json {arguments}"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        // After a few lines or none, and then a little more, so that kills land inside commits
        // and while the database is being created.
        let wait_for = if kills == 0 { 0 } else { rng.random_range(0..3) };
        printed.extend(lines.by_ref().take(wait_for));
        let longest = if wait_for == 0 { 20_000 } else { 3_000 };
        std::thread::sleep(Duration::from_micros(rng.random_range(0..longest)));
        child.kill().unwrap();
        printed.extend(lines);
        let status = child.wait().unwrap();
        if printed.last().is_some_and(|line| line.contains("winner")) {
            return (
                printed.iter().map(|line| serde_json::from_str(line).unwrap()).collect(),
                kills,
            );
        }
        assert!(!cfg!(unix) || status.code().is_none(), "a run ended by itself with {status}");
        kills += 1;
    }
}

#[test]
fn no_kill_redraws_or_drops_a_reveal() {
    let seasons =
        std::env::var("SHOWRUNNER_KILL_SEASONS").map_or(2, |count| count.parse().unwrap());
    let (mut rng, mut all_kills, mut repeats) = (StdRng::seed_from_u64(9), 0, 0);
    for season in 0..seasons {
        // Only an unseeded season can show a redraw, and only a seeded one has a known result.
        let seed = if season % 2 == 0 { String::new() } else { format!("--seed {season}") };
        let program = Program::new();
        let (lines, kills) = play_with_kills(&program, &seed, &mut rng);
        let mut reveals = events(&lines, "reveal");
        let delivered = reveals.len();
        reveals.dedup();
        assert_eq!(reveals.len(), 15 + 10, "only the reveal in flight may repeat");
        (all_kills, repeats) = (all_kills + kills, repeats + delivered - reveals.len());

        let end = program.json("--db a.db");
        for (ceremony, castlist) in [(1, &end[1]), (2, &end[2])] {
            let mut revealed = BTreeMap::<String, BTreeSet<String>>::new();
            for reveal in reveals.iter().filter(|reveal| reveal["ceremony"] == ceremony) {
                let text = |key: &str| reveal[key].as_str().unwrap().to_owned();
                revealed.entry(text("tribe")).or_default().insert(text("player"));
            }
            assert_eq!(serde_json::to_value(revealed).unwrap(), castlist["tribes"]);
        }
        if !seed.is_empty() {
            let undisturbed = program.json(&format!("--pace 0 {seed}"));
            assert_eq!(reveals, events(&undisturbed, "reveal"));
            assert!(undisturbed.ends_with(&end));
        }
    }
    println!("{seasons} seasons, {all_kills} kills, {repeats} reveals repeated");
    assert!(all_kills > seasons);
}
