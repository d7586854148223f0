//! Databases that are thrown away after a trial.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::Fallible;

/// What `command` prints, if it succeeds.
///
/// # Errors
/// If it cannot be started, or fails.
pub fn output_of(command: &mut Command) -> Fallible<String> {
    let output = command.stdin(Stdio::null()).output()?;
    if !output.status.success() {
        let (program, errors) = (command.get_program().display(), output.stderr.escape_ascii());
        return Err(format!("{program} ended with {}: {errors}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The URL of the SQLite file at `path`.
pub fn sqlite_url(path: &Path) -> String {
    format!("sqlite:{}", path.display())
}

/// A PostgreSQL server of one trial's own, which it may crash. Dropping it deletes it.
#[derive(Debug)]
pub struct Cluster {
    url: String,
    pooler_url: Option<String>,
}

fn script(arguments: &[&str]) -> Fallible<String> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/postgres");
    output_of(Command::new("bash").arg(script).args(arguments))
}

impl Cluster {
    /// Starts an empty server on loopback.
    ///
    /// # Errors
    /// If PostgreSQL is not installed, and cannot be.
    pub fn start() -> Fallible<Self> {
        Ok(Self { url: script(&["start"])?.trim().to_owned(), pooler_url: None })
    }

    /// Starts an empty server on loopback, behind PgBouncer in transaction mode.
    ///
    /// # Errors
    /// If either is not installed, and cannot be.
    pub fn start_pooled() -> Fallible<Self> {
        let variables = script(&["hosted"])?;
        let find = |name| variables.lines().find_map(|line| line.strip_prefix(name));
        let url = find("SHOWRUNNER_POSTGRES_TLS_URL=").ok_or("no server's URL was printed")?;
        let pooler =
            find("SHOWRUNNER_PGBOUNCER_LENIENT_URL=").ok_or("no pooler's URL was printed")?;
        Ok(Self { url: url.to_owned(), pooler_url: Some(pooler.to_owned()) })
    }

    /// Where bots connect: to the pooler, if there is one.
    pub fn bots_url(&self) -> &str {
        self.pooler_url.as_deref().unwrap_or(&self.url)
    }

    /// Where the server itself is.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Stops it without warning, and waits until it has recovered.
    ///
    /// # Errors
    /// If it does not come back.
    pub fn restart(&self) -> Fallible {
        script(&["restart", &self.url]).map(drop)
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if let Err(error) = script(&["stop", &self.url]) {
            eprintln!("a PostgreSQL server is left running: {error}");
        }
    }
}
