//! A ceremony that is under way when its database fails.

use std::time::{Duration, UNIX_EPOCH};

use showrunner::{GuildId, ManualClock, PortErrorKind, Store};
use showrunner_trials::{Error, Journal, Show, audit, begin};
use tempfile::TempDir;

pub(crate) const PACE: Duration = Duration::from_secs(15);

pub(crate) struct Outage {
    pub(crate) show: Show,
    pub(crate) clock: ManualClock,
    pub(crate) journal: Journal,
    guilds: usize,
    _folder: TempDir,
}

impl Outage {
    /// Brings the ceremonies of so many guilds to the pause after their second reveal.
    pub(crate) async fn before(store: impl Store, guilds: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let journal = Journal::open(&folder.path().join("journal"), Duration::ZERO).unwrap();
        let clock = ManualClock::new(UNIX_EPOCH);
        let show = journal.builder(store).clock(clock.clone()).build();
        for guild in (0..guilds).map(GuildId::new) {
            begin(&show, &guild, PACE).await.unwrap();
        }
        while journal.count() < 5 * guilds {
            clock.advance_to(show.run_due().await.unwrap().unwrap());
        }
        Self { show, clock, journal, guilds, _folder: folder }
    }

    /// Requires new swaps to fail soon with an error that holds `text`, and lets the scheduler try.
    pub(crate) async fn expect_failure(&mut self, kind: PortErrorKind, text: &str) {
        let error = loop {
            assert!(self.guilds < 100, "nothing fails");
            self.guilds += 1;
            if let Err(error) = begin(&self.show, &GuildId::new(self.guilds - 1), PACE).await {
                break error;
            }
        };
        assert!(matches!(&error, Error::Port(port) if port.kind() == kind), "{error:?}");
        assert!(error.to_string().contains(text), "{error}");
        if let Err(error) = self.show.run_due().await {
            assert!(matches!(error, Error::Port(_)), "{error:?}");
        }
    }

    /// Gives the failed command again, and requires every ceremony to finish with nothing lost.
    pub(crate) async fn expect_recovery(self) {
        begin(&self.show, &GuildId::new(self.guilds - 1), PACE).await.unwrap();
        while let Some(next) = self.show.run_due().await.unwrap() {
            self.clock.advance_to(next);
        }
        let entries = self.journal.entries().unwrap();
        let repeats = audit(&self.show, &entries, self.guilds).await.unwrap();
        let mut guilds: Vec<_> =
            repeats.iter().map(|repeat| &entries[repeat.again].guild).collect();
        guilds.sort();
        assert!(guilds.windows(2).all(|pair| pair[0] != pair[1]), "repeats in {guilds:?}");
    }
}
