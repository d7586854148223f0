//! The bot that the trials kill, freeze and starve.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};
use showrunner::GuildId;
use showrunner_trials::{Fallible, Journal, audit, begin};

#[derive(Parser)]
struct Arguments {
    url: String,
    journal: PathBuf,
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Draws and drives a ceremony in each of so many guilds, one at a time.
    Host { guilds: usize },
    /// Runs the scheduler until standard input is closed.
    Schedule { name: String, lease_seconds: u64 },
    /// Checks the journal against the store, and prints the number of repeats.
    Audit { guilds: usize },
}

async fn run(Arguments { url, journal, job }: Arguments) -> Fallible {
    let store = showrunner_store::open(&url).await?;
    match job {
        Job::Host { guilds } => {
            let journal = Journal::open(&journal, Duration::from_micros(1))?;
            let show = journal.builder(store).process_name("host").build();
            show.run_until_idle().await?;
            for (guild, pace) in (0..guilds).zip([0, 3].into_iter().cycle()) {
                begin(&show, &GuildId::new(guild), Duration::from_millis(pace)).await?;
                show.run_until_idle().await?;
            }
        }
        Job::Schedule { name, lease_seconds } => {
            let journal = Journal::open(&journal, Duration::from_millis(30))?;
            let lease = Duration::from_secs(lease_seconds);
            let show = journal.builder(store).process_name(name).lease(lease).build();
            let closed =
                tokio::task::spawn_blocking(|| io::copy(&mut io::stdin(), &mut io::sink()));
            show.scheduler(closed).await;
        }
        Job::Audit { guilds } => {
            let journal = Journal::open(&journal, Duration::ZERO)?;
            let repeats =
                audit(&journal.builder(store).build(), &journal.entries()?, guilds).await?;
            println!("{}", repeats.len());
        }
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match run(Arguments::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
