//! Each trial has a short form, and with `SHOWRUNNER_TRIALS=long` a long one.

mod auditing;
#[cfg(unix)]
mod bot;
#[cfg(unix)]
mod contention;
#[cfg(unix)]
mod first_start;
mod fixtures;
mod fixtures_on_screens;
#[cfg(unix)]
mod kills;
mod lost_connection;
mod outage;
mod simulated_crashes;
#[cfg(unix)]
mod sqlite_faults;
mod ten_votes;
mod unreadable_record;
mod whole_store;

use std::env;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

fn by_form<V>(short: V, long: V) -> V {
    if env::var("SHOWRUNNER_TRIALS").is_ok_and(|form| form == "long") { long } else { short }
}

/// The URL of an empty schema that only one test uses.
async fn postgres_url(name: &str) -> String {
    let server = env::var("SHOWRUNNER_POSTGRES_URL").expect("set SHOWRUNNER_POSTGRES_URL");
    let reset = format!("DROP SCHEMA IF EXISTS trial_{name} CASCADE; CREATE SCHEMA trial_{name}");
    PgConnection::connect(&server).await.unwrap().execute(AssertSqlSafe(reset)).await.unwrap();
    let join = if server.contains('?') { '&' } else { '?' };
    format!("{server}{join}options[search_path]=trial_{name}")
}
