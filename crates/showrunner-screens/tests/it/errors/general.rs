use std::collections::BTreeMap;
use std::slice;

use showrunner::castlist::{CastBotFile, CastBotFileError, CastlistError, UndoError};
use showrunner::{
    AvalonError, BackupError, Commit, Error, GuildId, Key, MemoryStore, PortError, Record,
    RecordError, RotationError, Store, SwapError, Version, Write,
};
use showrunner_screens::{Span, ToText};

use super::{SCREENS, check, show, translated, worded};
use crate::variants::{assert_covers, variant};

#[tokio::test]
async fn every_error_of_a_use_case() {
    let tribes: Vec<_> = (0..1001)
        .map(|n| format!(r#""{}":{{"castlist":"default"}}"#, 10_u64.pow(17) + n))
        .collect();
    let file = format!(r#"{{"1":{{"tribes":{{{}}}}}}}"#, tribes.join(","));
    let file = CastBotFile::parse(file.as_bytes()).unwrap();
    let show = show(MemoryStore::new());
    let import = show.import_castbot(slice::from_ref(&file.guilds()[0])).await.unwrap_err();
    // A screen imports one guild, its own, so it does not name it.
    assert_eq!(
        worded(&import)[0],
        "Nothing was imported. There are too many tribes; the limit is 1000."
    );

    let samples: [Error<u64, u64>; _] = [
        PortError::conflict().into(),
        PortError::member_left().into(),
        RecordError::BadId.into(),
        BackupError::GuildNotEmpty.into(),
        Error::StaleBacklog,
        Error::BadLocale,
        Error::StaleSeason,
        Error::StaleEdit,
        SwapError::StillSplit.into(),
        CastlistError::NotSplit.into(),
        CastBotFileError::OtherGuild.into(),
        UndoError::NothingToUndo.into(),
        AvalonError::LobbyFull.into(),
        RotationError::ChannelBusy.into(),
    ];
    for sample in &samples {
        translated(sample);
    }
    assert_covers("showrunner::Error", samples.iter().chain([&import]).map(variant));
}

#[test]
fn a_ports_own_reason_is_passed_on_as_such() {
    let said = SCREENS.say(&PortError::refused("the **bot** lacks {a}").to_text(), "es");
    assert!(said.spans().eq([&Span::Reason("the **bot** lacks {a}".into())]));
}

#[tokio::test]
async fn every_error_of_a_record() {
    let (store, guild) = (MemoryStore::new(), GuildId::new(1));
    let stored = |id, body: &str| {
        let key = Key::new(guild.clone(), "form", id);
        Write::Insert(Record::new(key, Version::new(1), body.into(), None))
    };
    store
        .commit(&Commit::new([stored("torn", "{"), stored("new", r#"{"format":99}"#)]))
        .await
        .unwrap();
    let show = show(store);
    let keyed_by_pairs = |form: &mut Option<_>| *form = Some(BTreeMap::from([((1, 2), 3)]));
    let errors = [
        RecordError::BadId.into(),
        show.form::<u8>(&guild, "torn").await.unwrap_err(),
        show.form::<u8>(&guild, "new").await.unwrap_err(),
        show.set_record_aside(&Key::new(guild.clone(), "form", "none")).await.unwrap_err(),
        show.edit_form(&guild, "map", keyed_by_pairs).await.unwrap_err(),
    ];
    let inner = |error| match error {
        Error::Record(error) => error,
        other => panic!("{other}"),
    };
    check("showrunner::RecordError", &errors.map(inner));
}

#[tokio::test]
async fn every_error_of_a_backup() {
    let guild = GuildId::new(1);
    let Err(Error::Backup(malformed)) = show(MemoryStore::new()).restore_backup(&guild, b"{").await
    else {
        panic!("it was restored");
    };
    let repeated = BackupError::Repeated(Key::new(guild, "form", "a"));
    check(
        "showrunner::BackupError",
        &[
            BackupError::TooLarge,
            malformed,
            BackupError::NewerFormat(9),
            repeated,
            BackupError::Io("disk full".into()),
            BackupError::LeftOut("it is damaged".into()),
            BackupError::GuildNotEmpty,
        ],
    );
}
