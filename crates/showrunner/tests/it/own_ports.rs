//! What a bot needs to bring ports of its own, or to do without one.

use std::io;

use showrunner::avalon::RoleConfig;
use showrunner::{
    AvalonRequest, ChannelId, GuildId, Key, MemoryAnnouncer, MemoryStore, NoRoster, PortError,
    PortErrorKind, Record, Showrunner, UnixMillis, Version,
};

#[test]
fn a_store_can_serialise_a_record_whole() {
    let fixture = include_str!("../fixtures/record-1.json").trim_end();
    let key = Key::new(GuildId::new(7), "progress", "1");
    let body = r#"{"name":"Inês"}"#.to_owned();
    let record = Record::new(key, Version::new(i64::MIN + 1), body, Some(UnixMillis::new(15_000)));

    assert_eq!(serde_json::from_str::<Record>(fixture).unwrap(), record);
    assert_eq!(serde_json::to_string(&record).unwrap(), fixture);
    let newer = serde_json::from_str::<Record>(&fixture.replace(r#""format":1"#, r#""format":2"#));
    assert!(newer.unwrap_err().to_string().contains("format 2"));
}

#[test]
fn an_io_error_is_retried_unless_it_needs_a_person_and_never_quotes_the_data() {
    let kind = |kind: io::ErrorKind| PortError::from(io::Error::from(kind)).kind();
    assert_eq!(kind(io::ErrorKind::TimedOut), PortErrorKind::Retry);
    assert_eq!(kind(io::ErrorKind::StorageFull), PortErrorKind::Retry);
    assert_eq!(kind(io::ErrorKind::PermissionDenied), PortErrorKind::Refused);

    let damaged = serde_json::from_str::<u8>(r#""Ana is Merlin""#).unwrap_err();
    assert!(damaged.to_string().contains("Merlin"));
    let error = PortError::from(io::Error::from(damaged));
    assert_eq!(error.kind(), PortErrorKind::Refused);
    assert!(!format!("{error} {error:?}").contains("Merlin"));
}

#[tokio::test]
async fn avalon_needs_no_roster() {
    let (guild, announcer) = (GuildId::new(1), MemoryAnnouncer::new());
    let show = Showrunner::builder(MemoryStore::new(), announcer.clone(), NoRoster).build();
    let request = AvalonRequest::new(1_u64, ChannelId::new("table"), RoleConfig::new());
    let id = show.open_avalon(&guild, &request).await.unwrap().id;
    for player in 2..=5 {
        show.join_avalon(&guild, &id, &player).await.unwrap();
    }
    show.start_avalon(&guild, &id).await.unwrap();
    show.run_until_idle().await.unwrap();

    assert_eq!(announcer.announcements().len(), 2 + 5, "the lobby, the start and five roles");
    assert_eq!(show.members(&guild).await.unwrap_err().kind(), PortErrorKind::Refused);
}
