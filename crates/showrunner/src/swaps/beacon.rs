//! The port through which a verifiable draw gets its drand round.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use showrunner_swap::DrandRound;

use crate::PortError;
use crate::memory::lock;

/// Fetches rounds of drand's quicknet chain. Every signature is checked against the chain's public
/// key, which needs the `drand` feature, so a relay does not have to be trusted.
///
/// ```
/// # use showrunner::{Beacon, PortError, swap::DrandRound};
/// # async fn get_json(url: &str) -> Result<serde_json::Value, PortError> {
/// #     assert!(url.starts_with("https://api.drand.sh/52db9ba7") && url.ends_with("/public/123"));
/// #     Ok(serde_json::json!({ "round": 123, "signature": "b75c69d0" }))
/// # }
/// struct Relay;
///
/// impl Beacon for Relay {
///     async fn signature(&self, round: DrandRound) -> Result<String, PortError> {
///         // `get_json` stands for the bot's own HTTP client.
///         let json = get_json(&format!("https://api.drand.sh{}", round.path())).await?;
///         let signature = json["signature"].as_str().map(str::to_owned);
///         signature.ok_or_else(|| PortError::retry("the relay sent no signature"))
///     }
/// }
/// # #[tokio::main(flavor = "current_thread")] async fn main() {
/// # assert_eq!(Relay.signature(DrandRound::new(123)).await.unwrap(), "b75c69d0");
/// # }
/// ```
pub trait Beacon: Send + Sync + 'static {
    /// The `signature` field of the JSON that a relay serves at [`DrandRound::path`].
    ///
    /// After any failure the same round is asked for again later, and never another.
    fn signature(
        &self,
        round: DrandRound,
    ) -> impl Future<Output = Result<String, PortError>> + Send;
}

pub(crate) trait DynBeacon: Send + Sync {
    fn signature(&self, round: DrandRound) -> BoxFuture<'_, Result<String, PortError>>;
}

impl<B: Beacon> DynBeacon for B {
    fn signature(&self, round: DrandRound) -> BoxFuture<'_, Result<String, PortError>> {
        Box::pin(Beacon::signature(self, round))
    }
}

/// A [`Beacon`] that serves the rounds it has been given. Clones share them.
#[derive(Debug, Clone, Default)]
pub struct MemoryBeacon(Arc<Mutex<BTreeMap<DrandRound, String>>>);

impl MemoryBeacon {
    /// A beacon with no rounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Serves `signature` for `round` from now on.
    pub fn publish(&self, round: DrandRound, signature: impl Into<String>) {
        lock(&self.0).insert(round, signature.into());
    }
}

impl Beacon for MemoryBeacon {
    async fn signature(&self, round: DrandRound) -> Result<String, PortError> {
        let signature = lock(&self.0).get(&round).cloned();
        signature.ok_or_else(|| PortError::retry(format!("drand round {round} is not out yet")))
    }
}
