//! One damaged record blocks nothing for good.

use std::time::Duration;

use showrunner::castlist::{PlannedSwap, SwapEffect, SwapNumber, Trigger};
use showrunner::rotation::{Role, RotationSetup, RulesSetup};
use showrunner::swap::{DraftOrder, Randomness};
use showrunner::{
    Activity, AvalonRequest, CeremonyState, ChannelId, Clock, Commit, CommitmentState, Error,
    GuildId, Key, Record, RecordError, RotationRequest, Store, Write, avalon,
};

use crate::camp::{Camp, FIRST, HOST, request};

const BACKUPS: [&str; 3] = [
    include_str!("../fixtures/season-backup-1.json"),
    include_str!("../fixtures/commitment-backup-1.json"),
    include_str!("../fixtures/draft-backup-1.json"),
];

type Harm = fn(&str) -> String;

/// The envelope is destroyed by the first, and survives the second.
const HARMS: [Harm; 2] = [
    |body| body[..body.len() - 2].to_owned(),
    |body| format!("{}\"state\":\"a secret\"}}", body.split_once("\"state\":").unwrap().0),
];

const NEWER: Harm = |body| body.replacen("\"format\":1", "\"format\":99", 1);

impl Camp {
    pub(crate) fn key(&self, kind: &str, id: &str) -> Key {
        Key::new(self.guild.clone(), kind, id)
    }

    /// Gives the body that the record has afterwards.
    pub(crate) async fn harm(&self, key: &Key, harm: Harm) -> String {
        let old = self.store.load(key).await.unwrap().unwrap();
        let (body, expected) = (harm(old.body()), old.version());
        let record = Record::new(key.clone(), expected, body.clone(), old.due());
        self.store.commit(&Commit::new([Write::Update { record, expected }])).await.unwrap();
        body
    }

    async fn damaged(&self, guild: &GuildId) -> Vec<Key> {
        self.show.damaged_records(guild).await.unwrap().into_iter().map(|it| it.key).collect()
    }

    async fn kept(&self) -> Vec<String> {
        let kept = self.show.records_set_aside(&self.guild).await.unwrap();
        kept.iter().map(|it| it.key.to_string()).collect()
    }

    async fn activity(&self) -> Option<Activity> {
        self.show.current_swap(&self.guild).await.unwrap().map(|it| it.activity)
    }

    async fn reset(&self, backup: &str) -> Vec<Record> {
        self.show.delete_guild(&self.guild).await.unwrap();
        self.show.restore_backup(&self.guild, backup.as_bytes()).await.unwrap();
        self.store.list(&self.guild, None).await.unwrap()
    }
}

#[tokio::test]
async fn any_record_can_be_damaged_backed_up_and_set_aside_with_its_bytes() {
    let (camp, copy) = (Camp::new(&[2, 2]).await, GuildId::new("copy"));
    for (backup, harm) in BACKUPS.into_iter().flat_map(|it| HARMS.map(|harm| (it, harm))) {
        // Only its front end knows whether a form is whole.
        for record in camp.reset(backup).await.iter().filter(|it| it.key().kind() != "form") {
            let (key, count) = (record.key(), camp.reset(backup).await.len());
            assert_eq!(camp.damaged(&camp.guild).await, []);
            let body = camp.harm(key, harm).await;
            let found = camp.show.damaged_records(&camp.guild).await.unwrap();
            assert!(matches!(&found[..], [it] if it.key == *key), "{key}: {found:?}");
            assert!(!found[0].reason.contains("secret"));

            let file = camp.show.backup_with_secrets(&camp.guild).await.unwrap();
            let json: serde_json::Value = serde_json::from_str(&file).unwrap();
            assert_eq!(json["records"].as_array().unwrap().len(), count - 1);
            assert_eq!(json["damaged"][0]["kind"], key.kind());
            camp.show.restore_backup(&copy, file.as_bytes()).await.unwrap();
            camp.show.set_record_aside(key).await.unwrap();

            for guild in [&camp.guild, &copy] {
                assert_eq!(camp.damaged(guild).await, [], "after {key}");
                let kept = camp.show.records_set_aside(guild).await.unwrap();
                let is_kept = kept.iter().any(|it| it.secret_body() == body);
                assert_eq!(is_kept, !["desk", "alarm"].contains(&key.kind()), "{key}");
                assert!(!format!("{kept:?}").contains("secret"));
            }
            camp.show.delete_guild(&copy).await.unwrap();
        }
    }
}

#[tokio::test]
async fn a_newer_format_is_never_damage() {
    let camp = Camp::new(&[2, 2]).await;
    let inside: Harm = |body| body.replace("\"state\":{\"format\":1", "\"state\":{\"format\":99");
    let records = camp.reset(BACKUPS[0]).await;
    let cases = records.iter().map(|record| (record.key().clone(), NEWER));
    for (key, harm) in cases.chain([(camp.key("castlists", ""), inside)]) {
        camp.reset(BACKUPS[0]).await;
        let body = camp.harm(&key, harm).await;
        assert_eq!(camp.damaged(&camp.guild).await, [], "{key}");
        let errors = [
            camp.show.set_record_aside(&key).await.unwrap_err(),
            camp.show.backup_with_secrets(&camp.guild).await.unwrap_err(),
            camp.show.forget_player(&camp.guild, &1).await.unwrap_err(),
        ];
        for error in errors {
            assert!(matches!(error, Error::Record(RecordError::NewerFormat { .. })), "{error}");
        }
        camp.show.current_swap(&camp.guild).await.ok();
        camp.show.edit_castlists(&camp.guild, |_| Ok(())).await.ok();
        assert_eq!(camp.show.prune_store(camp.clock.now()).await.unwrap().damaged, []);
        assert_eq!(camp.store.load(&key).await.unwrap().unwrap().body(), body, "{key}");
    }
}

#[tokio::test]
async fn an_intact_record_cannot_be_set_aside() {
    let camp = Camp::new(&[2, 2]).await;
    for key in [camp.key("castlists", ""), camp.key("ceremony", "7")] {
        let error = camp.show.set_record_aside(&key).await.unwrap_err();
        assert!(matches!(error, Error::Record(RecordError::NotDamaged { .. })), "{error}");
    }
    assert_eq!(camp.castlists().await.lineup().players_left(), 4);
}

#[tokio::test]
async fn the_swap_lock_is_rebuilt_at_every_stage_of_a_swap() {
    for harm in HARMS {
        let camp = Camp::new(&[2, 2]).await;
        let (show, guild, desk) = (&camp.show, &camp.guild, camp.key("desk", ""));
        let after_damage = async || {
            camp.harm(&desk, harm).await;
            camp.activity().await
        };
        show.start_draft(guild, &request(&[200, 201]), &[1, 3], DraftOrder::Snake).await.unwrap();
        assert_eq!(after_damage().await, Some(Activity::Draft));
        show.cancel_draft(guild, FIRST, &HOST).await.unwrap();
        assert_eq!(after_damage().await, None);

        let randomness = Randomness::Contributions(vec![1]);
        let draw = show.commit_to_swap(guild, &request(&[200, 201]), &randomness).await.unwrap();
        assert_eq!(after_damage().await, Some(Activity::Commitment));
        show.contribute(guild, draw.number, &1, "coconut").await.unwrap();
        camp.reveal(1).await;
        assert_eq!(after_damage().await, Some(Activity::Ceremony));

        // This time the ceremony's last step is the first to meet it.
        camp.harm(&desk, harm).await;
        camp.settle().await;
        assert_eq!(show.ceremony(guild, draw.number).await.unwrap().state, CeremonyState::Finished);
        camp.harm(&desk, harm).await;
        assert_eq!(camp.swap(&request(&[202])).await, SwapNumber::new(3));
        assert!(camp.kept().await.is_empty());
    }
}

#[tokio::test]
async fn the_alarm_is_rebuilt_by_an_edit_or_when_it_is_due() {
    for (harm, is_edited) in HARMS.into_iter().flat_map(|harm| [(harm, false), (harm, true)]) {
        let camp = Camp::new(&[2, 2]).await;
        let when = Trigger::Time(camp.clock.now() + Duration::from_hours(1));
        let merge =
            PlannedSwap::new(when, HOST, [200], SwapEffect::replace("Old".parse().unwrap()));
        camp.show.plan_swap(&camp.guild, merge.channel("camp")).await.unwrap();
        camp.harm(&camp.key("alarm", ""), harm).await;
        if is_edited {
            camp.show.edit_castlists(&camp.guild, |it| it.eliminate([1])).await.unwrap();
        }
        camp.settle().await;
        assert_eq!(camp.reveals().len(), if is_edited { 3 } else { 4 });
    }
}

#[tokio::test]
async fn an_empty_outbox_is_replaced_and_a_full_one_waits_for_a_host() {
    for harm in HARMS {
        let camp = Camp::new(&[2, 2]).await;
        let outbox = camp.key("outbox", "tribe-roles");
        camp.show.place_players(&camp.guild, &[1], &101).await.unwrap();
        camp.settle().await;
        camp.harm(&outbox, harm).await;
        camp.show.place_players(&camp.guild, &[2], &101).await.unwrap();

        camp.harm(&outbox, harm).await;
        let refused = camp.show.start_swap(&camp.guild, &request(&[200])).await.unwrap_err();
        assert!(matches!(refused, Error::Record(RecordError::Unreadable { .. })), "{refused}");
        camp.show.set_record_aside(&outbox).await.unwrap();
        camp.swap(&request(&[200])).await;
        assert_eq!(camp.reveals().len(), 4);
    }
}

#[tokio::test]
async fn a_ceremony_set_aside_frees_the_guild_and_keeps_its_receipt_secret() {
    for kind in ["ceremony", "progress"] {
        let camp = Camp::new(&[2, 2]).await;
        let (show, guild) = (&camp.show, &camp.guild);
        let randomness = Randomness::Contributions(vec![1]);
        show.commit_to_swap(guild, &request(&[200, 201]), &randomness).await.unwrap();
        show.contribute(guild, FIRST, &1, "coconut").await.unwrap();
        camp.reveal(1).await;
        camp.harm(&camp.key(kind, "1"), HARMS[0]).await;

        show.set_record_aside(&camp.key(kind, "1")).await.unwrap();
        assert_eq!(camp.kept().await, ["1/ceremony/1", "1/progress/1"]);
        assert_eq!(show.commitment(guild, FIRST).await.unwrap().state, CommitmentState::Cancelled);
        assert_eq!(show.run_due().await.unwrap(), None);
        assert_eq!(camp.swap(&request(&[202])).await, SwapNumber::new(2));

        show.prune(guild, camp.clock.now() + Duration::from_hours(1)).await.unwrap();
        assert_eq!(show.delete_records_set_aside(guild).await.unwrap(), 2);
    }
}

#[tokio::test]
async fn a_ceremony_ends_without_a_commitment_that_was_set_aside() {
    let camp = Camp::new(&[2, 2]).await;
    let randomness = Randomness::Contributions(vec![1]);
    camp.show.commit_to_swap(&camp.guild, &request(&[200, 201]), &randomness).await.unwrap();
    camp.show.contribute(&camp.guild, FIRST, &1, "coconut").await.unwrap();
    camp.reveal(1).await;
    camp.harm(&camp.key("commitment", "1"), HARMS[0]).await;
    camp.show.set_record_aside(&camp.key("commitment", "1")).await.unwrap();
    assert_eq!(camp.activity().await, Some(Activity::Ceremony));
    camp.settle().await;
    assert_eq!((camp.reveals().len(), camp.activity().await), (4, None));
}

#[tokio::test]
async fn a_record_that_went_missing_shows_in_the_one_that_needed_it() {
    for (lost, damaged) in [("ceremony", ("progress", "1")), ("progress", ("desk", ""))] {
        let camp = Camp::new(&[2, 2]).await;
        camp.start(&request(&[200])).await;
        let key = camp.key(lost, "1");
        let expected = camp.store.load(&key).await.unwrap().unwrap().version();
        camp.store.commit(&Commit::new([Write::Delete { key, expected }])).await.unwrap();

        let damaged = camp.key(damaged.0, damaged.1);
        assert_eq!(camp.damaged(&camp.guild).await, std::slice::from_ref(&damaged));
        camp.show.set_record_aside(&damaged).await.unwrap();
        assert_eq!(camp.swap(&request(&[200])).await, SwapNumber::new(2));
    }
}

#[tokio::test]
async fn a_channel_is_free_once_its_game_is_set_aside() {
    let (camp, channel) = (Camp::new(&[2]).await, ChannelId::new("den"));
    let lobby = AvalonRequest::new(1, channel.clone(), avalon::RoleConfig::new());
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check().unwrap();
    let table = RotationRequest::new(1, channel, RotationSetup::new(rules).players([1, 2]));
    let open = async || {
        let game = camp.show.open_avalon(&camp.guild, &lobby).await;
        (game.is_ok(), camp.show.open_rotation(&camp.guild, &table).await.is_ok())
    };
    assert_eq!(open().await, (true, true));
    for kind in ["avalon", "rotation"] {
        camp.harm(&camp.key(kind, "den"), HARMS[1]).await;
    }
    assert_eq!(open().await, (false, false));
    for key in camp.damaged(&camp.guild).await {
        camp.show.set_record_aside(&key).await.unwrap();
    }
    assert_eq!(open().await, (true, true));
}
