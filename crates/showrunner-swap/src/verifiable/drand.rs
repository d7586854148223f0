//! The quicknet chain of the drand randomness beacon.

use std::fmt;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

const CHAIN: &str = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
const GENESIS_SECONDS: u64 = 1_692_803_367;
const PERIOD_SECONDS: u64 = 3;

/// A round of drand's quicknet chain, which publishes an unpredictable signature every 3 seconds.
///
/// ```
/// use std::time::{Duration, SystemTime};
/// use showrunner_swap::DrandRound;
///
/// let round = DrandRound::after(SystemTime::UNIX_EPOCH + Duration::from_secs(1_692_803_731));
/// assert_eq!(round.number(), 123);
/// assert!(round.path().ends_with("/public/123"));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DrandRound(u64);

impl DrandRound {
    /// The round with this number. The first is 1.
    pub fn new(number: u64) -> Self {
        Self(number)
    }

    /// The first round that is published later than `time`.
    pub fn after(time: SystemTime) -> Self {
        let running = time.duration_since(Self(1).time());
        Self(running.map_or(1, |running| running.as_secs() / PERIOD_SECONDS + 2))
    }

    /// Its number.
    pub fn number(self) -> u64 {
        self.0
    }

    /// When it is published.
    pub fn time(self) -> SystemTime {
        // Thousands of years: far enough, and within `SystemTime` on every platform.
        let periods = self.0.saturating_sub(1).min(80_000_000_000);
        SystemTime::UNIX_EPOCH + Duration::from_secs(GENESIS_SECONDS + periods * PERIOD_SECONDS)
    }

    /// Where a relay such as `https://api.drand.sh` serves it, as JSON with a `signature`.
    pub fn path(self) -> String {
        format!("/{CHAIN}/public/{}", self.0)
    }

    /// Whether the chain signed this round so, or `None` in a build that cannot tell.
    pub(super) fn is_signed_by(self, signature: &str) -> Option<bool> {
        cfg!(feature = "drand").then(|| signed(self.0, signature))
    }
}

impl fmt::Display for DrandRound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(feature = "drand")]
fn signed(round: u64, signature: &str) -> bool {
    use drand_verify::{G2PubkeyRfc, Pubkey};

    use super::digest::from_hex;

    const PUBLIC_KEY: &str = "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c\
                              8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb\
                              5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";
    let verify = || {
        let signature = from_hex::<48>(signature)?;
        let key = G2PubkeyRfc::from_fixed_unchecked(from_hex(PUBLIC_KEY)?).ok()?;
        key.verify(round, &[], &signature).ok()
    };
    verify() == Some(true)
}

#[cfg(not(feature = "drand"))]
fn signed(_round: u64, _signature: &str) -> bool {
    false
}
