//! Importing CastBot's data into the store.

use serde_json::{Map, Value, json};
use showrunner::castlist::{CastBotFile, CastBotFileError};
use showrunner::{
    Error, GuildId, GuildMember, GuildRole, MemoryAnnouncer, MemoryRoster, MemoryStore, PortError,
    Showrunner, Store,
};
use showrunner_testkit::{Call, Fault, Faults};

const ROLE: u64 = 810_000_000_000_000_000;

fn guild_with(tribes: u64) -> Value {
    let tribes = (0..tribes).map(|n| ((ROLE + n).to_string(), json!({ "castlist": "default" })));
    json!({ "tribes": tribes.collect::<Map<_, _>>() })
}

fn file(first: u64, second: u64) -> CastBotFile {
    let json = json!({ "1": guild_with(first), "2": guild_with(second) });
    CastBotFile::parse(json.to_string().as_bytes()).unwrap()
}

fn show(store: impl Store, roster: MemoryRoster<u64, u64>) -> Showrunner<u64, u64> {
    Showrunner::builder(store, MemoryAnnouncer::new(), roster).build()
}

async fn tribes(show: &Showrunner<u64, u64>) -> [usize; 2] {
    let count =
        async |guild| show.castlists(&GuildId::new(guild)).await.unwrap().lineup().tribes().len();
    [count(1).await, count(2).await]
}

#[tokio::test]
async fn every_guild_is_saved_and_a_repeat_writes_nothing() {
    let store = MemoryStore::new();
    let show = show(store.clone(), MemoryRoster::new());
    show.import_castbot(file(2, 3).guilds()).await.unwrap();
    assert_eq!(tribes(&show).await, [2, 3]);

    let records = store.list(&GuildId::new(1), None).await.unwrap();
    let reports = show.import_castbot(file(2, 3).guilds()).await.unwrap();
    assert!(reports.len() == 2 && reports.iter().all(|report| !report.changed));
    assert_eq!(store.list(&GuildId::new(1), None).await.unwrap(), records);
}

#[tokio::test]
async fn one_refused_guild_stops_them_all() {
    let show = show(MemoryStore::new(), MemoryRoster::new());
    let error = show.import_castbot(file(2, 1001).guilds()).await.unwrap_err();
    assert!(matches!(&error, Error::Import { guild, .. } if guild.as_str() == "2"), "{error}");
    assert_eq!(tribes(&show).await, [0, 0]);
}

#[tokio::test]
async fn all_guilds_share_one_commit() {
    let faults = Faults::new();
    let show = show(faults.wrap(MemoryStore::new()), MemoryRoster::new());
    faults.inject(
        Fault::fail(PortError::retry("the disk is full")).on(Call::Commit).skip(1).always(),
    );
    show.import_castbot(file(2, 3).guilds()).await.unwrap();
    assert_eq!(tribes(&show).await, [2, 3]);
}

#[tokio::test]
async fn the_roster_brings_members_and_the_roles_names() {
    let (guild, roster) = (GuildId::new(2), MemoryRoster::new());
    roster.add_member(&guild, GuildMember::new(7, "Ana", [ROLE]));
    roster.add_role(&guild, GuildRole::new(ROLE, "Reef"));
    let show = show(MemoryStore::new(), roster);
    show.import_castbot_with_roster(&file(2, 3).guilds()[1..]).await.unwrap();

    let castlists = show.castlists(&guild).await.unwrap();
    assert_eq!(castlists.lineup().tribe_of(&7), Some(&ROLE));
    assert_eq!(castlists.tribe(&ROLE).unwrap().name.as_deref(), Some("Reef"));
    assert_eq!(tribes(&show).await, [0, 3]);
}

#[tokio::test]
async fn a_guild_is_exported_over_its_own_file_and_no_other() {
    let (show, guild) = (show(MemoryStore::new(), MemoryRoster::new()), GuildId::new(2));
    show.import_castbot(file(2, 3).guilds()).await.unwrap();
    let export = show.export_castbot(&guild, Some(br#"{"2": {"own": 7}}"#)).await.unwrap();
    let export: Value = serde_json::from_str(&export.json).unwrap();
    assert_eq!((&export["guildId"], &export["data"]["own"]), (&json!("2"), &json!(7)));
    assert_eq!(export["data"]["tribes"].as_object().unwrap().len(), 3);

    let refused = show.export_castbot(&guild, Some(br#"{"1": {}}"#)).await;
    assert!(matches!(refused, Err(Error::CastBotFile(CastBotFileError::OtherGuild))));
}
