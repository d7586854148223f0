//! Settings, logging, shutdown and plain HTTP, which most bots have already, and daily chores.

mod addresses;
mod upkeep;

use std::env::{self, VarError};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use showrunner::swap::DrandRound;
use showrunner::{Beacon, PortError};
use showrunner_picture::Fonts;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub use self::addresses::{Address, Addresses};
pub use self::upkeep::upkeep;

/// Any failure. Show it with `Display`: serenity's `Debug` output can hold a token.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// Runs `bot` with the token and the database's URL, and reports why it could not run.
pub async fn run(bot: impl AsyncFnOnce(String, String) -> Result<(), Error>) -> ExitCode {
    let outcome = async {
        let token = variable("DISCORD_TOKEN")?.ok_or(
            "DISCORD_TOKEN is not set. Create an application at \
             https://discord.com/developers/applications, switch on the Server Members intent on \
             its Bot page, and put that page's token in DISCORD_TOKEN. docs/bots.md has the steps.",
        )?;
        // Below `warn`, both libraries log request paths, and those hold interaction tokens.
        let filter = variable("RUST_LOG")?.unwrap_or("warn,showrunner=info,example=info".into());
        let filter: Targets = filter.parse().map_err(|error| format!("RUST_LOG: {error}"))?;
        let log = tracing_subscriber::fmt::layer().with_writer(io::stderr);
        tracing_subscriber::registry().with(log).with(filter).init();
        bot(token, variable("DATABASE_URL")?.unwrap_or("sqlite:showrunner.db".into())).await
    };
    let Err(error) = outcome.await else { return ExitCode::SUCCESS };
    writeln!(io::stderr(), "error: {error}").ok();
    ExitCode::FAILURE
}

fn variable(name: &str) -> Result<Option<String>, Error> {
    match env::var(name) {
        Ok(value) => Ok(Some(value.trim().to_owned()).filter(|value| !value.is_empty())),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => Err(format!("{name} is not valid UTF-8").into()),
    }
}

/// The fonts for pictures: the built-in one, and the files that `PICTURE_FONTS` lists as `PATH`
/// lists folders.
///
/// # Errors
/// If one of them cannot be read, or is no font.
pub fn fonts() -> Result<Fonts, Error> {
    let (mut fonts, paths) = (Fonts::new(), variable("PICTURE_FONTS")?.unwrap_or_default());
    for path in env::split_paths(&paths).filter(|path| !path.as_os_str().is_empty()) {
        let mut add = || -> Result<(), Error> { Ok(fonts.add(std::fs::read(&path)?)?) };
        add().map_err(|error| format!("PICTURE_FONTS: {}: {error}", path.display()))?;
    }
    Ok(fonts)
}

/// Completes on Ctrl-C, or when a service manager asks the process to stop.
pub async fn interrupted() {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        if let Ok(mut terminate) = signal(SignalKind::terminate()) {
            tokio::select! {
                _ = terminate.recv() => return,
                _ = tokio::signal::ctrl_c() => return,
            }
        }
    }
    tokio::signal::ctrl_c().await.ok();
}

/// Fetches a file that a host attached to a command. It sends no token.
///
/// # Errors
/// If the server cannot be reached, or refuses.
pub async fn download(url: String) -> Result<Vec<u8>, PortError> {
    let fetch = async {
        let client = reqwest::Client::builder().timeout(Duration::from_secs(30)).build()?;
        client.get(url).send().await?.error_for_status()?.bytes().await
    };
    let failed = |error: reqwest::Error| format!("the download failed: {}", error.without_url());
    fetch.await.map(Vec::from).map_err(|error| PortError::retry(failed(error)))
}

/// A relay of the drand beacon, for verifiable draws. Showrunner checks each signature itself.
#[derive(Debug, Clone)]
pub struct Drand {
    /// Its address, with no path.
    pub relay: String,
}

impl Default for Drand {
    fn default() -> Self {
        Self { relay: "https://api.drand.sh".into() }
    }
}

impl Beacon for Drand {
    async fn signature(&self, round: DrandRound) -> Result<String, PortError> {
        let body = download(format!("{}{}", self.relay, round.path())).await?;
        let round: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
        let signature = round["signature"].as_str().map(str::to_owned);
        signature.ok_or_else(|| PortError::retry("the drand relay's answer has no signature"))
    }
}
