//! The bot's own announcer, listening to a simulation.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use showrunner::{Announcement, Announcer, Id, MemoryAnnouncer, PortError};

type Deliver<P, T> =
    Arc<dyn Fn(Announcement<P, T>) -> BoxFuture<'static, Result<(), PortError>> + Send + Sync>;

/// Makes a new announcer of the bot's.
pub(super) struct Maker<P, T>(Box<dyn Fn() -> Deliver<P, T> + Send + Sync>);

impl<P: Id, T: Id> Maker<P, T> {
    pub(super) fn new<A: Announcer<P, T>>(make: impl Fn() -> A + Send + Sync + 'static) -> Self {
        Self(Box::new(move || {
            let announcer = Arc::new(make());
            Arc::new(move |announcement| {
                let announcer = Arc::clone(&announcer);
                async move { announcer.announce(&announcement).await }.boxed()
            })
        }))
    }
}

/// Keeps every delivery, and passes it on to the bot's announcer if there is one.
#[derive(Clone)]
pub(super) struct Listeners<P, T> {
    pub(super) memory: MemoryAnnouncer<P, T>,
    own: Option<Deliver<P, T>>,
    /// The scheduler would only retry or block, so the first failure is kept for the report.
    failure: Arc<OnceLock<String>>,
}

impl<P: Id, T: Id> Listeners<P, T> {
    pub(super) fn new() -> Self {
        Self { memory: MemoryAnnouncer::new(), own: None, failure: Arc::default() }
    }

    /// Adds a new announcer of the bot's. A run starts in mid-script, so it hears the past first.
    pub(super) async fn add(&mut self, maker: &Maker<P, T>, past: &[Arc<Announcement<P, T>>]) {
        self.own = Some(maker.0());
        for announcement in past {
            self.pass_on(announcement).await;
        }
    }

    pub(super) fn verdict(&self) -> Result<(), String> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    async fn pass_on(&self, announcement: &Announcement<P, T>) {
        let Some(own) = &self.own else { return };
        let failure = match AssertUnwindSafe(own(announcement.clone())).catch_unwind().await {
            Ok(Ok(())) => return,
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it panicked".to_owned(),
        };
        self.failure
            .get_or_init(|| format!("the announcer failed on {}: {failure}", announcement.key));
    }
}

impl<P: Id, T: Id> Announcer<P, T> for Listeners<P, T> {
    async fn announce(&self, announcement: &Announcement<P, T>) -> Result<(), PortError> {
        self.pass_on(announcement).await;
        self.memory.announce(announcement).await
    }
}
