use showrunner::{AnyStore, Commit, GuildId, Key, Record, RecordError, Store, Write};
use showrunner_trials::{Error, Step};

use crate::outage::{Outage, PACE};
use crate::postgres_url;

/// Replaces a record's body, and gives the one it had.
async fn overwrite(store: &AnyStore, key: &Key, body: &str) -> String {
    let old = store.load(key).await.unwrap().unwrap();
    let record = Record::new(key.clone(), old.version(), body.into(), old.due());
    store.commit(&Commit::new([Write::Update { record, expected: old.version() }])).await.unwrap();
    old.body().to_owned()
}

async fn stops_only_its_guild(open: impl AsyncFn() -> AnyStore) {
    let guild = GuildId::new(0);
    for (kind, id) in [("progress", "1"), ("ceremony", "1"), ("castlists", "")] {
        for body in ["\u{1}{", r#"{"format":99}"#] {
            let (store, key) = (open().await, Key::new(guild.clone(), kind, id));
            let outage = Outage::before(store.clone(), 3).await;
            let backup = overwrite(&store, &key, body).await;

            for _ in 0..7 {
                outage.show.run_due().await.unwrap();
                outage.clock.advance(PACE);
            }
            let entries = outage.journal.entries().unwrap();
            let finished = entries.iter().filter(|entry| entry.step == Step::Summary);
            let mut finished: Vec<_> = finished.map(|entry| entry.guild.as_str()).collect();
            finished.sort_unstable();
            assert_eq!(finished, ["1", "2"], "{key}");
            match outage.show.backup_with_secrets(&guild).await {
                Ok(file) => assert!(body.starts_with('\u{1}') && file.contains("\"damaged\"")),
                Err(error) => {
                    let is_newer = matches!(error, Error::Record(RecordError::NewerFormat { .. }));
                    assert!(is_newer && body.contains("format"), "{error}");
                    assert!(error.to_string().contains(&key.to_string()), "{error}");
                }
            }

            assert_eq!(overwrite(&store, &key, &backup).await, body, "it was written over");
            outage.expect_recovery().await;
        }
    }
}

#[tokio::test]
async fn on_sqlite_it_stops_only_its_guild_and_only_until_it_is_restored() {
    stops_only_its_guild(async || showrunner_store::open("sqlite::memory:").await.unwrap()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn on_postgres_it_stops_only_its_guild_and_only_until_it_is_restored() {
    let open = async || showrunner_store::open(&postgres_url("unreadable").await).await.unwrap();
    stops_only_its_guild(open).await;
}
