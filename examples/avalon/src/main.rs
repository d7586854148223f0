//! Avalon in the terminal, with nothing but the pure crate.

mod deal;
mod replay;
mod scripted;

use std::{
    error::Error,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use rand::{SeedableRng, rngs::StdRng};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const NAMES: [&str; 10] = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"];

/// With no command, plays a Split Intel game with scripted players.
#[derive(Parser)]
struct Arguments {
    /// Makes the run repeatable.
    #[arg(long, global = true)]
    seed: Option<u64>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Deals once, and shows every role and what Merlin sees.
    Deal {
        /// From 5 to 10.
        #[arg(long, default_value_t = 7)]
        players: usize,
        /// Role options, such as `{"percival":true,"merlin_split_intel_enabled":true}`.
        #[arg(long, default_value = "{}")]
        config: String,
        /// Prints JSON.
        #[arg(long)]
        json: bool,
    },
    /// Plays each recorded game in a file, one JSON object a line, and prints its result.
    Replay {
        /// The recorded games.
        file: PathBuf,
        /// Prints JSON.
        #[arg(long)]
        json: bool,
    },
}

fn main() -> ExitCode {
    let Arguments { seed, command } = Arguments::parse();
    let mut rng = seed.map_or_else(|| StdRng::from_rng(&mut rand::rng()), StdRng::seed_from_u64);
    let out = &mut io::stdout().lock();
    let result = match command {
        None => scripted::run(out, &mut rng),
        Some(Command::Deal { players, config, json }) => {
            deal::run(out, players, &config, json, &mut rng)
        }
        Some(Command::Replay { file, json }) => replay::run(out, &file, json),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
    ExitCode::FAILURE
}

/// An error can quote its input, whose control characters must not reach the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
