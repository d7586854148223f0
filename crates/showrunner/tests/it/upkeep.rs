//! Exporting, restoring, deleting and pruning a guild's data.

use std::fmt::Write;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use showrunner::{BackupError, Clock, Error, GuildId, Store};

use crate::camp::{Camp, request};

async fn kinds(camp: &Camp, guild: &GuildId) -> Vec<String> {
    let records = camp.store.list(guild, None).await.unwrap();
    records.iter().map(|record| format!("{}/{}", record.key().kind(), record.key().id())).collect()
}

#[tokio::test]
async fn pruning_takes_only_what_finished_before_the_time() {
    let camp = Camp::new(&[2, 2]).await;
    camp.swap(&request(&[200])).await;
    assert_eq!(camp.show.prune(&camp.guild, camp.clock.now()).await.unwrap(), 0);
    camp.start(&request(&[201])).await;
    let castlists = camp.castlists().await;

    let tomorrow = camp.clock.now() + Duration::from_hours(24);
    assert_eq!(camp.show.prune(&camp.guild, tomorrow).await.unwrap(), 2);
    assert_eq!(
        kinds(&camp, &camp.guild).await,
        ["castlists/", "ceremony/2", "desk/", "progress/2"]
    );
    assert_eq!(camp.castlists().await, castlists);
    camp.settle().await;
    assert_eq!(camp.archives().await.len(), 2);
}

#[tokio::test]
async fn deleting_a_guild_stops_its_ceremony_and_spares_the_others() {
    let (camp, other) = (Camp::new(&[2, 2]).await, GuildId::new(10));
    camp.cast(&other, &[2]).await;
    let kept = kinds(&camp, &other).await;
    camp.start(&request(&[200])).await;
    camp.reveal(1).await;

    assert_eq!(camp.show.delete_guild(&camp.guild).await.unwrap(), 4);
    assert_eq!(camp.show.run_due().await.unwrap(), None);
    assert!(kinds(&camp, &camp.guild).await.is_empty());
    assert_eq!(kinds(&camp, &other).await, kept);
}

#[tokio::test]
async fn an_unfit_backup_is_refused_whole() {
    let (camp, empty) = (Camp::new(&[2, 2]).await, GuildId::new(2));
    camp.start(&request(&[200])).await;
    let backup = camp.show.backup_with_secrets(&camp.guild).await.unwrap();
    let cases = [
        ("cut off", backup[..40].to_owned()),
        ("foreign", "{\"players\": {}}".to_owned()),
        ("newer", backup.replacen("\"format\": 1", "\"format\": 99", 1)),
        (
            "repeated",
            backup
                .replace("\"kind\": \"progress\"", "\"kind\": \"x\"")
                .replace("\"kind\": \"ceremony\"", "\"kind\": \"x\""),
        ),
        ("damaged", backup.replace("\"latest\":1", "\"latest\":\"a secret\"")),
    ];
    let mut texts = String::new();
    for (case, file) in cases {
        let error = camp.show.restore_backup(&empty, file.as_bytes()).await.unwrap_err();
        writeln!(texts, "{case}: {error}").unwrap();
        assert!(kinds(&camp, &empty).await.is_empty());
    }
    insta::assert_snapshot!(texts);

    let occupied = camp.show.restore_backup(&camp.guild, backup.as_bytes()).await;
    assert!(matches!(occupied, Err(Error::Backup(BackupError::GuildNotEmpty))));
    let from_windows = format!("\u{feff}{}", backup.replace('\n', "\r\n"));
    assert_eq!(camp.show.restore_backup(&empty, from_windows.as_bytes()).await.unwrap(), 4);
}

#[tokio::test]
async fn a_mutated_backup_is_refused_or_plays_without_a_panic() {
    let camp = Camp::new(&[2, 1]).await;
    let original = include_bytes!("../fixtures/backup-1.json");
    let digits: Vec<usize> =
        (0..original.len()).filter(|&at| original[at].is_ascii_digit()).collect();
    let mut rng = StdRng::seed_from_u64(1);
    let mut accepted = 0;
    for _ in 0..1_000 {
        let mut file = original.to_vec();
        let digit = digits[rng.random_range(..digits.len())];
        match rng.random_range(0..4) {
            0 => file[digit] = rng.random_range(b'0'..=b'9'),
            1 => drop(file.splice(digit..=digit, u64::MAX.to_string().bytes())),
            2 => file[rng.random_range(..original.len())] = rng.random(),
            _ => drop(file.remove(rng.random_range(..original.len()))),
        }
        camp.show.delete_guild(&camp.guild).await.unwrap();
        if camp.show.restore_backup(&camp.guild, &file).await.is_ok() {
            accepted += 1;
            for _ in 0..4 {
                camp.show.run_due().await.unwrap();
                camp.clock.advance(Duration::from_secs(15));
            }
        }
    }
    assert!((100..900).contains(&accepted), "{accepted} of 1,000 were accepted");
}
