//! Pruning, backing up and restoring every guild at once.

use std::fmt::Write;
use std::io::Cursor;
use std::time::Duration;

use showrunner::{
    BackupError, Clock, Error, GuildId, MemoryAnnouncer, MemoryRoster, MemoryStore, PortError,
    Showrunner, StoreReport, TroubleCause, TroubledRecord,
};
use showrunner_testkit::{Call, Fault};

use crate::avalon::Slow;
use crate::camp::{Camp, FIRST, quiesce, request};

const FIXTURE: &[u8] = include_bytes!("../fixtures/store-backup-1.jsonl");

type Show = Showrunner<u64, u64>;

fn empty() -> Show {
    Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), MemoryRoster::new()).build()
}

/// Guilds 1 to 3, each at the first reveal of a merge.
async fn three_guilds() -> Camp {
    let camp = Camp::new(&[2, 2]).await;
    for guild in (1..=3).map(GuildId::new) {
        if guild != camp.guild {
            camp.cast(&guild, &[2, 2]).await;
        }
        camp.show.start_swap(&guild, &request(&[200])).await.unwrap();
    }
    camp.reveal(1).await;
    camp
}

async fn backup(show: &Show) -> (String, StoreReport<u64, u64>) {
    let mut file = Vec::new();
    let report = show.backup_store_with_secrets(&mut file).await.unwrap();
    (String::from_utf8(file).unwrap(), report)
}

#[tokio::test]
async fn pruning_reaches_every_page_of_guilds_and_goes_past_one_that_fails() {
    let camp = Camp::new(&[2]).await;
    for guild in (1_000..2_200).map(GuildId::new) {
        camp.show.edit_form(&guild, "panel", |form| *form = Some(1)).await.unwrap();
    }
    let (broken, later) = (GuildId::new(1_500), camp.clock.now() + Duration::from_hours(1));
    camp.faults.inject(Fault::fail(PortError::retry("slow")).in_guild(&broken).always());
    camp.harm(&camp.key("desk", ""), |_| String::new()).await;
    camp.harm(&camp.key("castlists", ""), |_| String::new()).await;

    let report = camp.show.prune_store(later).await.unwrap();
    assert_eq!((report.guilds, report.records), (1_200, 1_199));
    assert!(matches!(&report.skipped[..], [(guild, Error::Port(_))] if *guild == broken));
    assert!(matches!(&report.damaged[..], [it] if it.key.kind() == "castlists"), "{report:?}");
    assert_eq!(camp.show.guilds(None).await.unwrap(), [camp.guild.clone(), broken]);
}

#[tokio::test]
async fn a_store_that_cannot_list_its_guilds_says_so() {
    let show: Show =
        Showrunner::builder(Slow(MemoryStore::new()), MemoryAnnouncer::new(), MemoryRoster::new())
            .build();
    let errors = [
        show.prune_store(show.now()).await.unwrap_err(),
        show.backup_store_with_secrets(Vec::new()).await.unwrap_err(),
        show.health().await.unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().starts_with("this store cannot list its guilds"), "{error}");
    }
}

#[tokio::test]
async fn health_says_what_is_due_blocked_and_failing_in_a_few_calls() {
    let camp = three_guilds().await;
    let (show, [blocked, failing, paused]) = (&camp.show, [1, 2, 3].map(GuildId::new));
    for guild in (1_000..1_100).map(GuildId::new) {
        show.edit_form(&guild, "panel", |form| *form = Some(1)).await.unwrap();
    }
    assert_eq!(show.health().await.unwrap().to_string(), "0 due, 0 blocked, 0 failing");
    camp.clock.advance(Duration::from_secs(17));
    let health = show.health().await.unwrap();
    assert_eq!(health.to_string(), "3 due (the oldest for 2.0 s), 0 blocked, 0 failing");

    show.pause_ceremony(&paused, FIRST).await.unwrap();
    let refusal = Fault::fail(PortError::refused("no role")).on(Call::Grant);
    camp.faults.inject(refusal.in_guild(&blocked).always());
    let outage = Fault::fail(PortError::retry("down")).on(Call::Announce);
    camp.faults.inject(outage.in_guild(&failing).always());
    show.run_due().await.unwrap();
    let before = camp.faults.calls().len();
    let health = show.health().await.unwrap();
    assert!(camp.faults.calls().len() - before <= 8, "{:?}", &camp.faults.calls()[before..]);
    let told = |all: &[TroubledRecord]| -> Vec<_> {
        all.iter().map(|it| format!("{}: {}", it.key, it.trouble.reason)).collect()
    };
    assert_eq!(told(&health.blocked), ["1/progress/1: no role"]);
    assert_eq!(told(&health.failing), ["2/progress/1: down"]);
    assert_eq!(health.failing[0].trouble.since, Some(camp.clock.now()));

    // A backup keeps a block, but not the note of when it began.
    let moved = empty();
    assert_eq!(moved.restore_store(Cursor::new(backup(show).await.0)).await.unwrap().guilds, 103);
    assert_eq!(told(&moved.health().await.unwrap().blocked), told(&health.blocked));
}

#[tokio::test]
async fn health_names_a_blocked_outbox_and_a_call_that_hangs() {
    let camp = Camp::new(&[2, 2]).await;
    camp.faults.inject(Fault::fail(PortError::refused("no role")).on(Call::Grant));
    camp.show.place_players(&camp.guild, &[1], &101).await.unwrap();
    camp.show.run_due().await.unwrap();
    let other = GuildId::new(2);
    camp.cast(&other, &[2]).await;
    camp.show.start_swap(&other, &request(&[200])).await.unwrap();
    camp.faults.inject(Fault::hang().on(Call::Announce));
    let _scheduler = tokio::spawn(camp.show.scheduler(std::future::pending::<()>()));
    for _ in 0..8 {
        quiesce(&[&camp.faults]).await;
        camp.clock.advance(Duration::from_secs(5));
    }
    let health = camp.show.health().await.unwrap();
    assert_eq!(health.blocked[0].key, camp.key("outbox", "tribe-roles"));
    assert_eq!(health.failing[0].trouble.cause, TroubleCause::Unanswered);
    assert_eq!(health.to_string(), "0 due, 1 blocked, 1 failing");
}

#[tokio::test]
async fn a_restored_store_plays_on_even_after_an_interrupted_restore() {
    let camp = three_guilds().await;
    let (file, report) = backup(&camp.show).await;
    assert_eq!((report.guilds, report.records), (3, 12));
    for guild in camp.show.guilds(None).await.unwrap() {
        camp.show.delete_guild(&guild).await.unwrap();
    }
    let from_windows = format!("\u{feff}{}\r\n", file.replace('\n', "\r\n"));

    camp.faults.inject(Fault::fail(PortError::retry("down")).on(Call::Commit).skip(1));
    camp.show.restore_store(Cursor::new(&from_windows)).await.unwrap_err();
    let report = camp.show.restore_store(Cursor::new(&from_windows)).await.unwrap();
    assert_eq!(report.guilds, 2);
    assert!(matches!(report.skipped[..], [(_, Error::Backup(BackupError::GuildNotEmpty))]));
    assert_eq!(backup(&camp.show).await.0, file);

    camp.settle().await;
    for guild in (1..=3).map(GuildId::new) {
        assert_eq!(camp.events_in(&guild).len(), 1 + 4 + 1);
    }
}

#[tokio::test]
async fn one_guilds_damage_or_newer_record_stops_no_backup_and_is_named_at_both_ends() {
    let camp = three_guilds().await;
    camp.harm(&camp.key("progress", "1"), |body| body[..9].to_owned()).await;
    let newer = showrunner::Key::new(GuildId::new(2), "desk", "");
    camp.harm(&newer, |_| r#"{"format":99}"#.to_owned()).await;

    let (file, written) = backup(&camp.show).await;
    let moved = empty();
    for report in [written, moved.restore_store(Cursor::new(file)).await.unwrap()] {
        assert_eq!((report.guilds, report.damaged.len(), report.skipped.len()), (2, 1, 1));
        assert!(report.skipped[0].1.to_string().contains("2/desk has format 99"), "{report:?}");
    }
    assert_eq!(moved.current_swap(&camp.guild).await.unwrap(), None);
}

#[tokio::test]
async fn the_fixture_opens_with_its_damage_and_its_forgotten_player() {
    let camp = Camp::new(&[1]).await;
    camp.show.delete_guild(&camp.guild).await.unwrap();
    camp.clock.advance(Duration::from_hours(1));
    let show = &camp.show;
    let report = show.restore_store(Cursor::new(FIXTURE)).await.unwrap();
    assert_eq!((report.guilds, report.damaged.len(), report.skipped.len()), (2, 1, 1));
    let kept = show.records_set_aside(&GuildId::new(1)).await.unwrap();
    assert_eq!(
        kept.iter().map(|it| it.key.kind()).collect::<Vec<_>>(),
        ["ceremony", "progress", "castlists"]
    );
    let castlists = show.castlists(&GuildId::new(3)).await.unwrap();
    assert_eq!((castlists.stored_format(), castlists.profiles().len()), (2, 3));
}

#[tokio::test]
async fn an_unfit_file_changes_nothing() {
    let camp = three_guilds().await;
    let (file, _) = backup(&camp.show).await;
    let lines = |picked: &[usize]| -> String {
        picked.iter().map(|&at| file.split_inclusive('\n').nth(at).unwrap()).collect()
    };
    let (head, tail) = file.rsplit_once("\"latest\":1").unwrap();
    let cases = [
        ("empty", String::new()),
        ("one guild's", camp.show.backup_with_secrets(&camp.guild).await.unwrap()),
        ("newer", file.replacen("\"format\":1", "\"format\":99", 1)),
        ("cut in a line", lines(&[0, 1]) + &lines(&[2])[..20]),
        ("cut after a line", lines(&[0, 1, 2, 3])),
        ("a line lost", lines(&[0, 1, 3, 4])),
        ("a line twice", lines(&[0, 1, 1, 3, 4])),
        ("two files", file.repeat(2)),
        ("damaged", format!("{head}\"latest\":\"a secret\"{tail}")),
    ];
    let (show, mut texts) = (empty(), String::new());
    for (case, file) in cases {
        let error = show.restore_store(Cursor::new(file)).await.unwrap_err();
        writeln!(texts, "{case}: {error}").unwrap();
        assert_eq!(show.guilds(None).await.unwrap(), []);
    }
    insta::assert_snapshot!(texts);

    show.restore_backup(&camp.guild, file.as_bytes()).await.unwrap_err();
    let full = camp.show.backup_store_with_secrets(&mut [0; 100][..]).await.unwrap_err();
    assert!(matches!(full, Error::Backup(BackupError::Io(_))), "{full}");
}
