//! Draws tribes from a file, with nothing but the pure crate.

mod arguments;
mod forms;
mod problem;
mod proof;
mod report;
mod roster;
mod sheet;
mod strength;
mod table;
mod values;

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use rand::SeedableRng;
use rand::rngs::StdRng;
use showrunner_swap::{DrawError, DrawSetup, Fallback, OddPlayers, Sizing};

use crate::arguments::{Arguments, Wanted};
use crate::problem::Problem;
use crate::report::Report;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;
type Draw = showrunner_swap::Draw<String, String>;
type Plan = showrunner_swap::Plan<String, String>;

const MAX_FILE_BYTES: usize = 4 << 20;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut out = BufWriter::new(io::stdout().lock());
    let result = run(&arguments, &mut out).and_then(|()| Ok(out.flush()?));
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = report::say(&mut io::stderr(), format_args!("error: {error}"));
    ExitCode::FAILURE
}

fn run(arguments: &Arguments, out: &mut dyn Write) -> Result {
    let path = arguments.file.display();
    let mut bytes = Vec::new();
    File::open(&arguments.file)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read {path}: {error}"))?;
    if bytes.len() > MAX_FILE_BYTES {
        Err(format!("{path} is too large; the limit is {} MB", MAX_FILE_BYTES >> 20))?;
    }
    let text = sheet::decode(&bytes, arguments.columns.encoding)?;

    let seed = arguments.seed;
    let rng = &mut seed.map_or_else(|| StdRng::from_rng(&mut rand::rng()), StdRng::seed_from_u64);
    let mut report = Report::new(out, arguments.json);
    let proof = &arguments.proof;
    if proof.verify.is_some() || proof::is_saved_draw(&text) {
        if arguments.rules.shape_the_draw()? {
            Err("the commitment has already fixed the tribes and rules; remove those flags")?;
        }
        return match &proof.verify {
            Some(commitment) => proof::verify(&text, commitment, &mut report),
            None => proof::finish(&text, proof, &mut report),
        };
    }
    let setup = setup(&text, arguments)?;
    let draw = report.timed(|| setup.check())?;
    if proof.commit.is_some() || proof.receipt.is_some() {
        return proof::start(draw, proof, rng, &mut report);
    }
    match draw_all(&draw, &arguments.wanted, rng, &mut report).map_err(<dyn Error>::downcast) {
        Ok(()) => Ok(()),
        Err(Ok(no_plan)) => report.no_plan(*no_plan),
        Err(Err(other)) => Err(other),
    }
}

fn setup(text: &str, arguments: &Arguments) -> Result<DrawSetup<String, String>> {
    let flags = &arguments.rules;
    let rules = flags.rules()?;
    let mut problem = if text.trim_start().starts_with('{') {
        serde_json::from_str(text).map_err(|error| format!("the problem is malformed: {error}"))?
    } else {
        Problem::from(roster::read(text, &arguments.columns, &rules, arguments.wanted.balance)?)
    };
    if let Some(tribes) = flags.tribes()? {
        problem.tribes = tribes;
    }
    let players = problem.players.len();
    if let (true, Some(split)) =
        (problem.tribes.is_empty(), Sizing::suggest(players, 4..=10).first())
    {
        let tribes = split.tribes;
        Err(format!(
            "there are no tribes; for {players} players, --tribes {tribes} gives {split}"
        ))?;
    }
    let setup = problem.into_setup().rules(rules).work_limit(flags.work_limit);
    Ok(setup
        .odd_players(if flags.leave_over { OddPlayers::LeftOver } else { OddPlayers::DrawnIn })
        .fallback(if flags.uniform_only { Fallback::Refuse } else { Fallback::Search }))
}

fn draw_all(draw: &Draw, wanted: &Wanted, rng: &mut StdRng, report: &mut Report<'_>) -> Result {
    // A count past the work limit need not stop the draw, which takes far less.
    let counted = match (wanted.count || wanted.odds).then(|| report.timed(|| draw.allocations())) {
        Some(Err(DrawError::OutOfWork)) => report.past_limit("count").map(|()| None)?,
        other => other.transpose()?,
    };
    let mut odds = None;
    if let Some(allocations) = &counted {
        report.count(&allocations.count())?;
        odds = wanted.odds.then(|| report.timed(|| allocations.odds()).ok()).flatten();
    }
    if let Some(odds) = odds {
        report.odds(draw, &odds)?;
    } else if wanted.odds || wanted.estimate_odds {
        // A generator of its own, so that asking for odds does not change what a seed draws.
        match report.timed(|| draw.estimate_odds(&mut StdRng::seed_from_u64(0))) {
            Err(DrawError::OutOfWork) => report.past_limit("odds")?,
            estimated => report.estimated_odds(draw, &estimated?)?,
        }
    }
    let needs_sampler = counted.is_none() && !wanted.balance;
    let sampler = needs_sampler.then(|| report.timed(|| draw.prepare())).transpose()?;

    for _ in 0..wanted.samples.get() {
        let start = Instant::now();
        let (plan, gap) = match (&counted, &sampler) {
            (_, Some(sampler)) => (sampler.draw(rng), None),
            (Some(allocations), _) if !wanted.balance => (allocations.draw(rng), None),
            _ => draw.balance(rng).map(|balanced| (balanced.plan, Some(balanced.gap)))?,
        };
        report.plan(&plan, gap, start.elapsed())?;
    }
    Ok(())
}
