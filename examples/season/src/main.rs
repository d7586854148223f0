//! A Survivor season in the terminal. `season.rs` is the part to copy; each command has a file.

mod commands;
mod season;
mod terminal;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use showrunner::{MemoryRoster, Showrunner};
use showrunner_store::SqliteStore;

use crate::commands::Command;
use crate::terminal::{Style, Terminal, printable};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The use cases, and the stand-in for Discord's member list. Players and tribes have text ids.
struct Bot {
    show: Showrunner<String, String>,
    roster: MemoryRoster<String, String>,
}

/// With no command, plays a made-up season: a swap, eliminations, a merge, then the archives.
#[derive(Parser)]
struct Options {
    /// Keeps the season in this SQLite file, and goes on from wherever it was stopped.
    #[arg(long, global = true, value_name = "FILE")]
    db: Option<PathBuf>,
    /// The pause between reveals. A ceremony that was stopped keeps the pace it began with.
    #[arg(long, global = true, value_name = "SECONDS", default_value = "0.1")]
    #[arg(value_parser = seconds, allow_negative_numbers = true)]
    pace: Duration,
    /// Fixes the draws, which otherwise come from the system.
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Prints JSON, a value to a line.
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, 0 or more")
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()).await else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
    ExitCode::FAILURE
}

async fn run(options: &Options) -> Result {
    let scratch;
    let path = if let Some(path) = &options.db {
        path.clone()
    } else {
        scratch = tempfile::tempdir()?;
        scratch.path().join("season.db")
    };
    if options.db.is_some()
        && options.command.as_ref().is_some_and(Command::needs_a_season)
        && !path.exists()
    {
        return Err(
            format!("there is no file {}; play a season into it first", path.display()).into()
        );
    }
    let store = SqliteStore::open(path).await?;
    let style = if options.json { Style::Json } else { Style::Text };
    let (terminal, broken) =
        Terminal::new(if options.command.is_some() { Style::Silent } else { style });
    let roster = MemoryRoster::new();
    // With a name, a restart takes its ceremony back at once, and need not wait for the old lease.
    let show = Showrunner::builder(store.clone(), terminal, roster.clone())
        .process_name("example-season")
        .build();
    let bot = Bot { show, roster };

    let work = async {
        match &options.command {
            None => season::play(&bot, options.pace, options.seed, style).await,
            Some(command) => command.run(&bot, options).await,
        }
    };
    let result = tokio::select! {
        result = work => result,
        error = broken => Err(error.into()),
    };
    store.close().await;
    result
}
