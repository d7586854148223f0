//! Hears of the work that other processes add.
//!
//! A notification is only a hint. It is lost while a connection is down, and the scheduler's poll
//! then finds the same work.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use sqlx::PgPool;
use sqlx::postgres::{PgListener, PgPoolOptions};
use tokio::sync::Notify;
use tokio::task::AbortHandle;
use tokio::time::sleep;

const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(30);

/// A task that starts at the first wait, and ends with the store or its pool.
#[derive(Default)]
pub(super) struct Listener {
    news: Arc<Notify>,
    task: OnceLock<AbortHandle>,
}

impl Listener {
    pub(super) async fn wait(&self, pool: &PgPool) {
        self.task.get_or_init(|| {
            let (mut closed, listen) =
                (pool.close_event(), listen(pool.clone(), self.news.clone()));
            tokio::spawn(async move { closed.do_until(listen).await }).abort_handle()
        });
        self.news.notified().await;
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(task) = self.task.get() {
            task.abort();
        }
    }
}

async fn listen(pool: PgPool, news: Arc<Notify>) -> Infallible {
    let mut retry = FIRST_RETRY;
    loop {
        match connect(&pool).await {
            Ok(mut listener) => {
                retry = FIRST_RETRY;
                // The first wake-up stands for whatever was missed while not listening.
                wake(&news);
                while let Ok(Some(_)) = listener.try_recv().await {
                    wake(&news);
                }
            }
            Err(error) => tracing::debug!(%error, "cannot listen for work; polling meanwhile"),
        }
        sleep(retry).await;
        retry = (retry * 2).min(LONGEST_RETRY);
    }
}

fn wake(news: &Notify) {
    news.notify_waiters();
    // Kept for a scheduler that is between two waits.
    news.notify_one();
}

/// Listening ties a connection up for good, so it gets one from outside the pool.
async fn connect(pool: &PgPool) -> sqlx::Result<PgListener> {
    let own = PgPoolOptions::new()
        .max_connections(1)
        .idle_timeout(None)
        .max_lifetime(None)
        .connect_lazy_with((*pool.connect_options()).clone());
    let mut listener = PgListener::connect_with(&own).await?;
    listener.eager_reconnect(false);
    listener.listen("showrunner_work").await?;
    Ok(listener)
}
