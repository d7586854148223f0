//! Every name that is stored is in a fixture, so that none can change unnoticed.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use showrunner::castlist::SwapNumber;
use showrunner::{
    Activity, Audience, AvalonState, ChannelId, Commit, CommitmentState, Key, Message, Record,
    Roster, Store, SwapRequest, Version, Write, avalon, castlist, rotation, swap,
};

use crate::camp::Camp;

/// Each line is `[type, stored]`, or `[type, stored, written back]` for a name that is only read.
/// A new variant goes in a new file.
const VALUES: &[&str] =
    &[include_str!("../fixtures/values-1.jsonl"), include_str!("../fixtures/values-2.jsonl")];

const SEASON: &str = include_str!("../fixtures/season-backup-1.json");
const ATTENDED: &str = include_str!("../fixtures/avalon-attended-2.json");
const MAROONING: &str = include_str!("../fixtures/marooning-backup-2.json");
const BACKUPS: &[&str] = &[
    SEASON,
    ATTENDED,
    MAROONING,
    include_str!("../fixtures/avalon-1.json"),
    include_str!("../fixtures/avalon-2.json"),
    include_str!("../fixtures/backup-1.json"),
    include_str!("../fixtures/commitment-backup-1.json"),
    include_str!("../fixtures/draft-backup-1.json"),
    include_str!("../fixtures/journal-backup-1.json"),
    include_str!("../fixtures/draft-backup-2.json"),
    include_str!("../fixtures/rotation-backup-1.json"),
    include_str!("../fixtures/rotation-backup-2.json"),
];

/// Loads `stored` as the type called `name`, and saves it again.
fn rewrite(name: &str, stored: &Value) -> serde_json::Result<Value> {
    fn via<S: Serialize + DeserializeOwned>(text: &str) -> serde_json::Result<Value> {
        serde_json::to_value(serde_json::from_str::<S>(text)?)
    }

    let rewrite: fn(&str) -> serde_json::Result<Value> = match name {
        "Activity" => via::<Activity>,
        "Audience" => via::<Audience<u64>>,
        "Finish" => via::<showrunner::Finish>,
        "SeasonEdit" => via::<showrunner::SeasonEdit<u64, u64>>,
        "Message" => via::<Message<u64, u64>>,
        "SwapRequest" => via::<SwapRequest<u64, u64>>,
        "avalon::Event" => via::<avalon::Event<u64>>,
        "avalon::Game" => |text: &str| {
            serde_json::to_value(serde_json::from_str::<avalon::Game<u64>>(text)?.secret_state())
        },
        "avalon::MerlinMode" => via::<avalon::MerlinMode>,
        "avalon::Move" => via::<avalon::Move<u64>>,
        "avalon::Role" => via::<avalon::Role>,
        "avalon::RoleConfig" => via::<avalon::RoleConfig>,
        "avalon::Secrets" => via::<avalon::Secrets<u64>>,
        "avalon::Token" => via::<avalon::Token>,
        "castlist::Castlists" => via::<castlist::Castlists<u64, String>>,
        "castlist::Event" => via::<castlist::Event<u64, u64>>,
        "castlist::PlanStatus" => via::<castlist::PlanStatus>,
        "castlist::PlannedSwap" => via::<castlist::PlannedSwap<u64, u64>>,
        "castlist::Profile" => via::<castlist::Profile<u64>>,
        "castlist::Sort" => via::<castlist::Sort>,
        "castlist::SwapMethod" => via::<castlist::SwapMethod>,
        "castlist::Trigger" => via::<castlist::Trigger>,
        "rotation::Rotation" => via::<rotation::Rotation<u64>>,
        "rotation::Rules" => via::<rotation::Rules>,
        "swap::Awaited" => via::<swap::Awaited<u64>>,
        "swap::Ceremony" => via::<swap::Ceremony<String, String>>,
        "swap::DraftOrder" => via::<swap::DraftOrder>,
        "swap::Format" => via::<swap::Format<u64, u64>>,
        "swap::Method" => via::<swap::Method>,
        "swap::Outcome" => via::<swap::Outcome>,
        "swap::Randomness" => via::<swap::Randomness<u64>>,
        "swap::Template" => via::<swap::Template<u64, u64>>,
        _ => panic!("no type is called {name}"),
    };
    rewrite(&stored.to_string())
}

/// Each line's type, what is stored, and what is written back.
fn values() -> impl Iterator<Item = (String, Value, Value)> {
    VALUES.iter().flat_map(|file| file.lines()).map(|line| {
        let line: Vec<Value> = serde_json::from_str(line).unwrap();
        (line[0].as_str().unwrap().to_owned(), line[1].clone(), line[line.len() - 1].clone())
    })
}

/// `value` and everything in it, each with its JSON pointer.
fn parts(value: &Value) -> Vec<(String, &Value)> {
    let mut parts = vec![(String::new(), value)];
    let mut next = 0;
    while let Some((at, part)) = parts.get(next).cloned() {
        let fields = part.as_object().into_iter().flatten();
        parts.extend(fields.map(|(key, field)| (format!("{at}/{key}"), field)));
        let items = part.as_array().into_iter().flatten().enumerate();
        parts.extend(items.map(|(index, item)| (format!("{at}/{index}"), item)));
        next += 1;
    }
    parts
}

fn replaced(value: &Value, at: &str, part: Value) -> Value {
    let mut value = value.clone();
    *value.pointer_mut(at).unwrap() = part;
    value
}

/// Something that no field which holds `part` accepts.
fn unfit(part: &Value) -> Value {
    if part.is_boolean() { json!(0.5) } else { json!(true) }
}

#[test]
fn every_value_loads_and_is_written_back_unchanged() {
    for (name, stored, written) in values() {
        let rewritten = rewrite(&name, &stored).unwrap_or_else(|e| panic!("{name} {stored}: {e}"));
        assert_eq!(rewritten, written, "{name}");
    }
}

/// Puts an unknown name wherever a variant may be. If that is an enum's place, the error lists
/// its variants, so this also finds the enums that are private or only nested in others.
#[test]
fn the_values_hold_every_variant_of_every_enum_in_them() {
    let mut missing = BTreeMap::<Vec<String>, BTreeSet<String>>::new();
    for (name, stored, _) in values() {
        for (at, part) in parts(&stored) {
            let variant = match part {
                Value::String(variant) => variant,
                Value::Object(fields) if fields.len() == 1 => fields.keys().next().unwrap(),
                _ => continue,
            };
            let Err(error) = rewrite(&name, &replaced(&stored, &at, json!("?"))) else { continue };
            let error = error.to_string();
            // A rotation's order is stored as text, and has an error of its own.
            let (list, quote, variant) = match error.split_once("`order` must be") {
                Some((_, list)) => (list, '"', variant.split(':').next().unwrap()),
                None => match error.split_once("unknown variant `?`") {
                    Some((_, list)) => (list, '`', variant.as_str()),
                    None => continue,
                },
            };
            let all: Vec<_> = list
                .split(quote)
                .skip(1)
                .step_by(2)
                .map(|name| name.replace(":NAME", ""))
                .collect();
            missing.entry(all.clone()).or_insert_with(|| all.into_iter().collect()).remove(variant);
        }
    }
    assert!(missing.len() >= 44, "some enums were not found, only these: {:?}", missing.keys());
    missing.retain(|_, variants| !variants.is_empty());
    assert!(missing.is_empty(), "variants in no fixture: {:?}", missing.values());
}

/// A record's own types are private, so they cannot be written back here. But an optional field
/// that was renamed would load as empty, and would then let anything pass under its old name.
#[tokio::test]
async fn every_field_of_every_backup_is_still_read() {
    let camp = Camp::new(&[]).await;
    let restores = async |record: &Value| {
        camp.show.delete_guild(&camp.guild).await.unwrap();
        let backup = json!({ "format": 1, "guild": "1", "records": [record] }).to_string();
        camp.show.restore_backup(&camp.guild, backup.as_bytes()).await.is_ok()
    };
    for backup in BACKUPS {
        let backup: Value = serde_json::from_str(backup).unwrap();
        // Only its front end knows a form's shape.
        for record in backup["records"].as_array().unwrap().iter().filter(|it| it["kind"] != "form")
        {
            let kind = &record["kind"];
            assert!(restores(record).await, "{record}");
            for (at, part) in parts(record) {
                assert!(
                    !restores(&replaced(record, &at, unfit(part))).await,
                    "{kind} ignores {at}"
                );
            }
        }
    }
}

#[tokio::test]
async fn a_lease_and_a_backoff_are_still_read() {
    let body = serde_json::from_str(include_str!("../fixtures/leased-body-1.json")).unwrap();
    let camp = Camp::new(&[]).await;
    let opens = async |body: &Value| {
        camp.show.delete_guild(&camp.guild).await.unwrap();
        let key = Key::new(camp.guild.clone(), "outbox", "avalon-lobby");
        let record = Record::new(key, Version::new(1), body.to_string(), None);
        camp.store.commit(&Commit::new([Write::Insert(record)])).await.unwrap();
        camp.show.backlogs(&camp.guild).await.is_ok()
    };
    assert!(opens(&body).await);
    for (at, part) in parts(&body) {
        assert!(!opens(&replaced(&body, &at, unfit(part))).await, "{at} is ignored");
    }
}

async fn restored(backup: &str) -> Camp {
    let camp = Camp::new(&[2, 2]).await;
    camp.show.delete_guild(&camp.guild).await.unwrap();
    camp.show.restore_backup(&camp.guild, backup.as_bytes()).await.unwrap();
    camp
}

#[tokio::test]
async fn a_commitment_is_read_at_every_stage() {
    let status = async |camp: &Camp, number| {
        camp.show.commitment(&camp.guild, SwapNumber::new(number)).await.unwrap()
    };
    let open = restored(include_str!("../fixtures/commitment-backup-1.json")).await;
    let awaited = swap::Awaited::Contributions(vec![2]);
    assert_eq!(status(&open, 1).await.state, CommitmentState::Waiting(awaited));

    let camp = restored(SEASON).await;
    let proved = async |number| {
        let status = status(&camp, number).await;
        let CommitmentState::Published(receipt) = status.state else { return false };
        receipt.verify(&status.commitment).is_ok()
    };
    assert_eq!(status(&camp, 1).await.state, CommitmentState::Cancelled);
    assert!(proved(2).await);
    assert_eq!(status(&camp, 3).await.state, CommitmentState::Fixed);
    camp.show.skip_ceremony_to_end(&camp.guild, SwapNumber::new(3)).await.unwrap();
    camp.show.run_due().await.unwrap();
    assert!(proved(3).await);
}

#[tokio::test]
async fn a_season_with_other_games_beside_it_plays_on() {
    let camp = restored(SEASON).await;
    let (show, guild) = (&camp.show, &camp.guild);
    let avalon = async |channel| {
        show.avalon_table(guild, &ChannelId::new(channel)).await.unwrap().unwrap().state
    };
    assert!(matches!(avalon("lobby").await, AvalonState::Lobby { .. }));
    assert!(matches!(avalon("over").await, AvalonState::Over(_)));
    assert_eq!(avalon("cancelled").await, AvalonState::Cancelled);
    assert_eq!(show.form::<u32>(guild, "pace").await.unwrap(), Some(15));
    let backlogs = show.backlogs(guild).await.unwrap().into_iter();
    assert!(backlogs.filter_map(|backlog| backlog.blocked).eq(["muted"]));

    // The rotation's outbox moves its role from player 1 to 2, and the alarm starts the merge.
    camp.roster.grant(guild, &1, &103).await.unwrap();
    // The ceremony had given a role before the backup, and the merge would wait for a host without it.
    for (player, tribe) in show.ceremony(guild, SwapNumber::new(3)).await.unwrap().revealed {
        camp.roster.grant(guild, &player, &tribe).await.unwrap();
    }
    for _ in 0..100 {
        if camp.tribes().await.len() > 1 {
            camp.clock.advance_to(show.run_due().await.unwrap().unwrap());
        }
    }
    let roles = camp.roles().await;
    assert_eq!((roles[&1].contains(&103), roles[&2].contains(&103)), (false, true));
    assert_eq!(camp.tribes().await, [(100, vec![1, 2, 3, 4])].into());
}

/// One game is in the records. The next is paused, with a substitute, an open offer and a vote to end.
#[tokio::test]
async fn an_attended_avalon_table_goes_on_with_all_that_it_remembers() {
    let camp = restored(ATTENDED).await;
    let (show, guild) = (&camp.show, &camp.guild);
    let table = show.avalon_table(guild, &ChannelId::new("table")).await.unwrap().unwrap();
    assert!(table.is_paused && table.names.iter().any(|it| (it.id, &*it.name) == (6, "Fay")));
    assert_eq!(show.avalon_record(guild, &1).await.unwrap().total().games, 1);
    assert_eq!(show.avalon_totals(guild).await.unwrap().good.games, 1);
    let knows_a_seat = show.offer_avalon_substitute(guild, &table.id, &5, None, &1).await;
    assert!(knows_a_seat.is_err());

    for player in [2, 3] {
        let vote = showrunner::EndVote::ShowRoles;
        show.vote_to_end_avalon(guild, &table.id, &player, vote).await.unwrap();
    }
    let table = show.avalon_table(guild, &ChannelId::new("table")).await.unwrap().unwrap();
    assert!(matches!(table.state, AvalonState::Revealed(_)));
}

/// One player was eliminated before their reveal, which has been passed over.
#[tokio::test]
async fn a_marooning_plays_on() {
    let camp = restored(MAROONING).await;
    camp.settle().await;
    let status = camp.show.ceremony(&camp.guild, SwapNumber::FIRST_MAROONING).await.unwrap();
    assert_eq!(status.revealed.len(), 3);
    assert_eq!(camp.tribes().await.into_values().flatten().count(), 3);
    assert_eq!(camp.archives().await, []);
}
