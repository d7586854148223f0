//! Real processes of `trial-bot`.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use showrunner_trials::{Journal, output_of};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_trial-bot");

/// A trial that stands still for this long has failed.
const PATIENCE: Duration = Duration::from_mins(2);

/// It is killed when dropped.
pub(crate) struct Bot(Child);

impl Bot {
    pub(crate) fn spawn(url: &str, journal: &Journal, job: &[&str]) -> Self {
        let mut command = Command::new(PROGRAM);
        Self(command.arg(url).arg(journal.path()).args(job).stdin(Stdio::piped()).spawn().unwrap())
    }

    pub(crate) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(crate) fn signal(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.id());
        output_of(Command::new("bash").args(["-c", &kill])).unwrap();
    }

    pub(crate) fn kill(mut self) {
        self.0.kill().unwrap();
        assert_eq!(self.0.wait().unwrap().signal(), Some(9), "the bot had ended by itself");
    }

    /// Closes its input, and waits for a clean exit.
    pub(crate) fn finish(mut self) {
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        // Both fail only if it is already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Waits until the journal has `count` entries.
pub(crate) async fn reach(journal: &Journal, count: usize) {
    let mut last_progress = (journal.count(), Instant::now());
    while last_progress.0 < count {
        tokio::time::sleep(Duration::from_millis(1)).await;
        if journal.count() > last_progress.0 {
            last_progress = (journal.count(), Instant::now());
        }
        assert!(last_progress.1.elapsed() < PATIENCE, "stuck at entry {}", last_progress.0);
    }
}
