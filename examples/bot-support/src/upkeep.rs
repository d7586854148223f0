//! The chores that keep a store small, and show in the log what is stuck.

use std::time::Duration;

use showrunner::{Id, Showrunner};
use tokio::time::{MissedTickBehavior, interval};

const DAY: Duration = Duration::from_hours(24);

/// How long finished ceremonies and games are kept.
const KEPT_FOR: Duration = Duration::from_hours(30 * 24);

const HEALTH_EVERY: Duration = Duration::from_mins(10);

/// During an outage every guild fails, and the log should not name them all.
const MOST_NAMED: usize = 10;

/// Prunes every guild now and then daily, and logs the store's health every ten minutes. Spawn it
/// in one process of the bot. It never returns, and may be dropped at any moment.
pub async fn upkeep<P: Id, T: Id>(show: Showrunner<P, T>) {
    tokio::join!(every(DAY, || prune(&show)), every(HEALTH_EVERY, || log_health(&show)));
}

async fn every<F: Future>(period: Duration, chore: impl Fn() -> F) {
    let mut ticks = interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        chore().await;
    }
}

async fn prune<P: Id, T: Id>(show: &Showrunner<P, T>) {
    let report = match show.prune_store(show.now() - KEPT_FOR).await {
        Ok(report) => report,
        Err(error) => return tracing::warn!(%error, "cannot prune the store"),
    };
    let (skipped, damaged) = (report.skipped.len(), report.damaged.len());
    tracing::info!(guilds = report.guilds, deleted = report.records, skipped, damaged, "pruned");
    for damaged in report.damaged.iter().take(MOST_NAMED) {
        tracing::warn!(record = %damaged.key, reason = damaged.reason, "a record is damaged");
    }
}

async fn log_health<P: Id, T: Id>(show: &Showrunner<P, T>) {
    let health = match show.health().await {
        Ok(health) => health,
        Err(error) => return tracing::warn!(%error, "cannot read the store's health"),
    };
    tracing::info!("health: {health}");
    for stuck in health.failing.iter().chain(&health.blocked).take(MOST_NAMED) {
        let (cause, reason) = (stuck.trouble.cause, &stuck.trouble.reason);
        tracing::info!(record = %stuck.key, ?cause, reason, "work is held up");
    }
}
