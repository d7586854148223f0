//! What every store must do.

mod probe;
mod races;
mod reads;
mod whole;
mod writes;

use std::fmt;

use showrunner::{AnyStore, Store};

use self::probe::{Probe, Verdict};

/// A part of the [`Store`] contract.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StoreRule {
    /// Bodies, versions and due times come back exactly, through either handle.
    RoundTrip,
    /// The three parts of a key are opaque, case-sensitive text.
    OpaqueKeys,
    /// A list holds all that was asked for, and nothing else.
    Lists,
    /// Due records come earliest first, and follow every change.
    DueOrder,
    /// A write happens if its condition holds, and is otherwise a conflict.
    Conditions,
    /// A commit with one failed condition changes nothing.
    Atomicity,
    /// Of commits that race for one record, exactly one wins.
    OneWinner,
    /// A list never shows half of a commit.
    Isolation,
    /// A commit whose future is dropped happens whole or not at all, and blocks nothing.
    Cancellation,
    /// Guilds come once each, in order, page by page. A store may refuse to list them at all.
    Guilds,
    /// A search gives the records of its kinds that hold its text. A store that cannot list its
    /// guilds may refuse it.
    Search,
}

impl StoreRule {
    const ALL: [Self; 11] = [
        Self::RoundTrip,
        Self::OpaqueKeys,
        Self::Lists,
        Self::DueOrder,
        Self::Conditions,
        Self::Atomicity,
        Self::OneWinner,
        Self::Isolation,
        Self::Cancellation,
        Self::Guilds,
        Self::Search,
    ];

    async fn check(self, probe: &Probe) -> Verdict {
        match self {
            Self::RoundTrip => reads::round_trip(probe).await,
            Self::OpaqueKeys => reads::opaque_keys(probe).await,
            Self::Lists => reads::lists(probe).await,
            Self::DueOrder => reads::due_order(probe).await,
            Self::Conditions => writes::conditions(probe).await,
            Self::Atomicity => writes::atomicity(probe).await,
            Self::OneWinner => races::one_winner(probe).await,
            Self::Isolation => races::isolation(probe).await,
            Self::Cancellation => races::cancellation(probe).await,
            Self::Guilds => whole::guilds(probe).await,
            Self::Search => whole::search(probe).await,
        }
    }
}

/// A rule that a store broke.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoreFlaw {
    /// Which rule.
    pub rule: StoreRule,
    /// What the store did.
    pub detail: String,
}

/// Every rule that a store broke.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct StoreFlaws(Vec<StoreFlaw>);

impl StoreFlaws {
    /// One flaw for each broken rule. There is at least one.
    pub fn flaws(&self) -> &[StoreFlaw] {
        &self.0
    }
}

impl fmt::Display for StoreFlaws {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the store does not conform:")?;
        self.0.iter().try_for_each(|flaw| write!(f, "\n- {:?}: {}", flaw.rule, flaw.detail))
    }
}

/// Checks a store against every [`StoreRule`].
///
/// `first` and `second` are two handles on one empty database, opened as two processes would open
/// them. The check deletes what it writes. It cannot see whether commits outlive a power cut.
///
/// ```
/// # #[tokio::main(flavor = "current_thread")] async fn main() {
/// let store = showrunner::MemoryStore::new();
/// showrunner_testkit::check_store(store.clone(), store).await.unwrap();
/// # }
/// ```
///
/// # Errors
/// With every rule that the store broke.
pub async fn check_store(first: impl Store, second: impl Store) -> Result<(), StoreFlaws> {
    let (first, second) = (AnyStore::new(first), AnyStore::new(second));
    let mut flaws = Vec::new();
    for rule in StoreRule::ALL {
        let probe = Probe::new(first.clone(), second.clone(), rule);
        let verdict = Box::pin(rule.check(&probe)).await;
        let cleared = probe.clear().await;
        flaws.extend(verdict.and(cleared).err().map(|flaw| StoreFlaw { rule, detail: flaw.0 }));
    }
    if flaws.is_empty() { Ok(()) } else { Err(StoreFlaws(flaws)) }
}
