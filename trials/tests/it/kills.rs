use std::thread;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use showrunner::GuildId;
use showrunner_trials::{Journal, audit, has_begun, sqlite_url};

use crate::bot::{Bot, reach};
use crate::{by_form, postgres_url};

/// The bot draws from the system's randomness, so a redraw cannot pass for the first draw.
async fn kill_again_and_again(database: &str, url: &str) {
    let folder = tempfile::tempdir().unwrap();
    let journal = Journal::open(&folder.path().join("journal"), Duration::ZERO).unwrap();
    let kills = by_form(20, 200);
    let mut rng = StdRng::seed_from_u64(9);
    let mut start_up = Duration::from_millis(20);
    for kill in 0..kills {
        let (before, spawned) = (journal.count(), Instant::now());
        let bot = Bot::spawn(url, &journal, &["host", "1000000"]);
        // One kill in five comes while the bot opens the database and takes its lease back.
        let window = if kill % 5 == 0 {
            start_up
        } else {
            reach(&journal, before + 1).await;
            start_up = spawned.elapsed();
            reach(&journal, before + rng.random_range(1..=8)).await;
            Duration::from_millis(8)
        };
        thread::sleep(window.mul_f64(rng.random()));
        bot.kill();
    }
    Bot::spawn(url, &journal, &["host", "0"]).finish();

    let show = journal.builder(showrunner_store::open(url).await.unwrap()).build();
    let mut guilds = 0;
    while has_begun(&show, &GuildId::new(guilds)).await.unwrap() {
        guilds += 1;
    }
    let entries = journal.entries().unwrap();
    let repeats = audit(&show, &entries, guilds).await.unwrap();
    for repeat in &repeats {
        // So it is the first thing that a process did, and the last that the one before did.
        let (before, entry) = (&entries[repeat.again - 1], &entries[repeat.again]);
        assert_ne!(before.process, entry.process, "{entry:?} repeats without a kill");
        assert_eq!((&before.guild, before.step), (&entry.guild, entry.step));
        assert!(!entry.claims_first, "{entry:?} is not marked as a possible repeat");
    }
    assert!(guilds > 1);
    let (steps, repeats) = (entries.len() - repeats.len(), repeats.len());
    println!("{database}: {kills} kills, {guilds} ceremonies, {steps} steps, {repeats} repeats");
}

#[tokio::test]
async fn on_sqlite_no_kill_redraws_or_loses_a_reveal() {
    let folder = tempfile::tempdir().unwrap();
    kill_again_and_again("SQLite", &sqlite_url(&folder.path().join("bot.db"))).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn on_postgres_no_kill_redraws_or_loses_a_reveal() {
    kill_again_and_again("PostgreSQL", &postgres_url("kills").await).await;
}
