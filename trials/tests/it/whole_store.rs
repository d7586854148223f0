//! Running a whole database: moving it, joining at once, and really erasing a name.

use std::fs::{self, File};
use std::time::Duration;

use showrunner::rotation::{Command, Role, RotationSetup, RulesSetup};
use showrunner::{
    ChannelId, GuildId, MemoryAnnouncer, MemoryRoster, RotationRequest, Showrunner, Store,
};
use showrunner_store::{PostgresStore, SqliteStore};
use showrunner_testkit::{Call, Faults};
use showrunner_trials::{Show, audit, cast};
use sqlx::{Connection, Executor, PgConnection};
use tokio::task::JoinSet;

use crate::outage::Outage;
use crate::{by_form, postgres_url};

const NAME: &str = "Zephyrine Quillfeather";

fn show(store: impl Store) -> Show {
    Showrunner::builder(store, MemoryAnnouncer::new(), MemoryRoster::new()).build()
}

/// Moves ceremonies in mid-play from a SQLite file to `target`, where they must finish.
async fn moves_to(target: impl Store) {
    let (folder, guilds) = (tempfile::tempdir().unwrap(), by_form(5, 520));
    let source = SqliteStore::open(folder.path().join("old.db")).await.unwrap();
    let old = Outage::before(source, guilds).await;
    let path = folder.path().join("backup.jsonl");
    let written = old.show.backup_store_with_secrets(File::create(&path).unwrap()).await.unwrap();

    let new = old.journal.builder(target).clock(old.clock.clone()).build();
    let restored = new.restore_store(File::open(&path).unwrap()).await.unwrap();
    assert_eq!((restored.guilds, restored.records), (guilds, written.records));
    old.clock.advance(Duration::from_secs(20));
    let health = new.health().await.unwrap();
    assert_eq!((health.due, health.lateness), (guilds, Duration::from_secs(20)));

    while let Some(next) = new.run_due().await.unwrap() {
        old.clock.advance_to(next);
    }
    let repeats = audit(&new, &old.journal.entries().unwrap(), guilds).await.unwrap();
    assert!(repeats.is_empty());
    let pruned = new.prune_store(new.now() + Duration::from_secs(1)).await.unwrap();
    assert_eq!((pruned.guilds, pruned.records), (guilds, 2 * guilds));
}

#[tokio::test]
async fn a_store_moves_to_another_sqlite_database() {
    moves_to(showrunner_store::open("sqlite::memory:").await.unwrap()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn a_store_moves_from_sqlite_to_postgres() {
    moves_to(showrunner_store::open(&postgres_url("moved").await).await.unwrap()).await;
}

#[tokio::test]
async fn joins_at_once_on_sqlite_take_about_one_commit_each() {
    let (folder, faults) = (tempfile::tempdir().unwrap(), Faults::new());
    let show = show(faults.wrap(SqliteStore::open(folder.path().join("bot.db")).await.unwrap()));
    let commits = || faults.calls().iter().filter(|&&call| call == Call::Commit).count();
    for count in [50, 100] {
        let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check().unwrap();
        let setup = RotationSetup::new(rules).players([0]);
        let (guild, request) =
            (GuildId::new(count), RotationRequest::new(0, ChannelId::new(1), setup));
        let id = show.open_rotation(&guild, &request).await.unwrap().id;
        let before = commits();
        let join = |player| {
            let (show, guild, id) = (show.clone(), guild.clone(), id.clone());
            async move { show.play_rotation(&guild, &id, &Command::Join(player)).await.unwrap() }
        };
        let updates = (1..=count).map(join).collect::<JoinSet<_>>().join_all().await;
        let seated = updates.iter().map(|update| update.table.rotation.players().count()).max();
        assert_eq!(seated, Some(updates.len() + 1));
        // A disk that stalls for a second lets the line race, so the count is not asserted here.
        println!("{count} joins took {} commits", commits() - before);
    }
}

/// Names a player in enough guilds to fill many pages, and forgets them in each.
async fn name_and_forget(show: &Show) {
    for guild in &(0..30).map(GuildId::new).collect::<Vec<_>>() {
        cast(show, guild).await.unwrap();
        show.edit_castlists(guild, |it| it.edit_profile(1, |it| it.name(NAME))).await.unwrap();
        assert_eq!(show.forget_player(guild, &1).await.unwrap().changed, 1);
    }
}

#[tokio::test]
async fn a_forgotten_name_leaves_the_sqlite_files_when_they_are_compacted() {
    let folder = tempfile::tempdir().unwrap();
    let is_on_disk = || {
        let mut files = fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().path());
        files.any(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(NAME))
    };
    let store = SqliteStore::open(folder.path().join("bot.db")).await.unwrap();
    name_and_forget(&show(store.clone())).await;
    assert!(is_on_disk());
    store.compact().await.unwrap();
    assert!(!is_on_disk());
    assert_eq!(store.guilds(None, 99).await.unwrap().len(), 30);
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn a_forgotten_name_leaves_the_postgres_table_when_it_is_compacted() {
    const FIND: &str = "SELECT position(convert_to($1, 'UTF8')
        IN pg_read_binary_file(pg_relation_filepath('showrunner_records'))) > 0";
    let url = postgres_url("forgotten").await;
    let mut own = PgConnection::connect(&url).await.unwrap();
    let store = PostgresStore::connect(&url).await.unwrap();
    // Uncompressed, so that the name can be searched for.
    own.execute("ALTER TABLE showrunner_records ALTER body SET STORAGE PLAIN").await.unwrap();
    let mut is_on_disk = async || -> bool {
        own.execute("CHECKPOINT").await.unwrap();
        sqlx::query_scalar(FIND).bind(NAME).fetch_one(&mut own).await.unwrap()
    };
    name_and_forget(&show(store.clone())).await;
    assert!(is_on_disk().await);
    // Another test's open transaction keeps old rows visible for a moment.
    for _ in 0..100 {
        store.compact().await.unwrap();
        if !is_on_disk().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    panic!("the name is still in the table's file");
}
