use std::time::Duration;

use showrunner_trials::{Journal, sqlite_url};

use crate::bot::Bot;
use crate::{by_form, postgres_url};

fn start_together(url: &str) {
    let folder = tempfile::tempdir().unwrap();
    let journal = Journal::open(&folder.path().join("journal"), Duration::ZERO).unwrap();
    let bots: Vec<_> = (0..8).map(|_| Bot::spawn(url, &journal, &["host", "0"])).collect();
    bots.into_iter().for_each(Bot::finish);
}

#[test]
fn eight_processes_may_create_one_sqlite_file() {
    for _ in 0..by_form(5, 100) {
        let folder = tempfile::tempdir().unwrap();
        start_together(&sqlite_url(&folder.path().join("bot.db")));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn eight_processes_may_migrate_one_postgres_database() {
    for _ in 0..by_form(3, 100) {
        start_together(&postgres_url("first_start").await);
    }
}
