//! Plays a game of Pictionary where people come and go, or the rounds of a game's own config.

mod pictionary;
mod rounds;

use std::{
    error::Error,
    fmt::Display,
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

use clap::Parser;
use showrunner_rotation::Standing;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// With no arguments, plays a short game of Pictionary where people come and go.
#[derive(Parser)]
struct Args {
    /// A JSON game config, or its `roles_system` alone
    config: Option<std::path::PathBuf>,

    /// The players in seating order, such as a,b,c
    #[arg(long, value_delimiter = ',', requires = "config")]
    players: Vec<String>,

    /// Each player's team, such as a=red,b=blue; or a number of teams to deal the players into
    #[arg(long, value_delimiter = ',', requires = "config")]
    teams: Vec<String>,

    /// Scores, such as a=3,b=-1; the rest have 0
    #[arg(long, value_delimiter = ',', requires = "config")]
    scores: Vec<String>,

    /// The most rounds to play; a timed turn counts as one
    #[arg(long, default_value_t = 6, requires = "config")]
    rounds: u64,

    /// Makes the draws repeatable
    #[arg(long, requires = "config")]
    seed: Option<u64>,

    /// Prints a line of JSON a round
    #[arg(long, requires = "config")]
    json: bool,
}

fn main() -> ExitCode {
    let (args, out) = (Args::parse(), &mut io::stdout().lock());
    let played = match &args.config {
        Some(config) => rounds::play(config, &args, out),
        None => pictionary::play(out),
    };
    match played {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&*error) => ExitCode::SUCCESS,
        Err(error) => {
            for line in error.to_string().lines() {
                writeln!(io::stderr(), "error: {}", printable(line)).ok();
            }
            ExitCode::FAILURE
        }
    }
}

fn print_standings(standings: &[Standing<impl Display>], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\nStandings")?;
    for Standing { place, player, score, .. } in standings {
        writeln!(out, "{}", printable(&format!("{place}. {player}: {score}")))?;
    }
    let winners = standings.iter().filter(|it| it.place == 1);
    match &winners.map(|it| printable(&it.player.to_string())).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [winner] => writeln!(out, "{winner} wins!"),
        winners => writeln!(out, "A tie: {}.", winners.join(", ")),
    }
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// A name must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
