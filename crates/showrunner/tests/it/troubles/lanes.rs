//! DMs, notices and revokes wait beside their queue.

use std::time::Duration;

use showrunner::rotation::{Command, Role, RulesSetup};
use showrunner::{Audience, AvalonEvent, CeremonyEvent, Message, PortError, Store, TroubleCause};
use showrunner_testkit::{Call, Fault};

use super::{BRUSH, DAY, MINUTE, SECOND, deal, go_round, open_lobby, outage, refusal, rotation};
use crate::camp::{Camp, FIRST, HOST, opening_night, request};

impl Camp {
    fn dms(&self) -> Vec<u64> {
        let to = |audience| match audience {
            Audience::Player(player) => Some(player),
            Audience::Channel(_) => None,
        };
        self.announcer.announcements().into_iter().filter_map(|it| to(it.audience)).collect()
    }

    fn public_messages(&self) -> usize {
        self.announcer.announcements().len() - self.dms().len()
    }

    fn told_to_look_it_up(&self) -> Vec<u64> {
        let named = self.announcer.announcements().into_iter().filter_map(|it| match it.message {
            Message::AvalonRoleUndelivered { id, player, .. } => {
                assert_eq!(it.audience, Audience::Channel(id.channel().clone()));
                Some(player)
            }
            _ => None,
        });
        named.collect()
    }

    fn notices_of_a_block(&self) -> usize {
        self.events().iter().filter(|it| matches!(it, CeremonyEvent::Blocked { .. })).count()
    }

    pub(super) async fn with_brush(&self) -> Vec<u64> {
        let roles = self.roles().await.into_iter();
        roles.filter(|(_, roles)| roles.contains(&BRUSH)).map(|(id, _)| id).collect()
    }
}

#[tokio::test]
async fn a_dm_that_fails_panics_or_hangs_holds_up_only_that_players_dms() {
    for fault in [outage(), Fault::panic(), Fault::hang()] {
        let camp = Camp::new(&[]).await;
        camp.faults.inject(fault.to_player(3).always());
        let game = deal(&camp.show, &camp.guild).await;
        camp.spawn_scheduler().await;
        camp.pass(2, SECOND).await;
        let mut public = 2;
        for _ in 0..4 {
            public += go_round(&camp.show, &camp.guild, &game).await;
            camp.pass(0, SECOND).await;
            assert_eq!((camp.public_messages(), camp.dms().len()), (public, 4));
        }

        camp.show.cancel_avalon(&camp.guild, &game).await.unwrap();
        deal(&camp.show, &camp.guild).await;
        camp.pass(40, SECOND).await;
        assert_eq!((camp.public_messages(), camp.dms().len()), (public + 3, 8));
        let [backlog] = &camp.backlogs().await[..] else { panic!("one player's DMs wait") };
        assert_eq!((backlog.is_aside, backlog.pending), (true, 2));
        assert_eq!(backlog.trouble.as_ref().unwrap().since, Some(opening_night()));

        camp.faults.clear();
        camp.pass(30, SECOND).await;
        let late = camp.announcer.take().split_off(public + 3 + 8);
        assert!(late.iter().map(|it| &it.audience).eq(&[Audience::Player(3), Audience::Player(3)]));
        assert!(matches!(&late[0].message, Message::Avalon { id, .. } if *id == game));
        assert_eq!(camp.backlogs().await, []);
    }
}

#[tokio::test]
async fn a_dm_whose_reply_was_lost_comes_again_under_its_key_and_says_so() {
    let camp = Camp::new(&[]).await;
    camp.faults.inject(outage().after_effect().to_player(3));
    deal(&camp.show, &camp.guild).await;
    camp.settle().await;

    let mut sent = camp.announcer.take();
    sent.retain(|it| it.audience == Audience::Player(3));
    let [first, again] = &sent[..] else { panic!("{sent:?}") };
    assert_eq!((&again.key, again.earlier_attempt), (&first.key, Some(opening_night())));
}

#[tokio::test]
async fn the_table_is_told_of_a_role_that_was_refused_or_skipped_and_not_what_it_is() {
    let camp = Camp::new(&[]).await;
    camp.faults.inject(refusal().to_player(2));
    camp.faults.inject(Fault::hang().to_player(4));
    camp.faults.inject(Fault::fail(PortError::member_left()).to_player(5));
    deal(&camp.show, &camp.guild).await;
    camp.spawn_scheduler().await;
    camp.pass(40, SECOND).await;
    assert_eq!(camp.told_to_look_it_up(), [2]);

    let backlog = camp.backlogs().await.remove(0);
    camp.show.skip_backlog(&camp.guild, &backlog.outbox, backlog.step).await.unwrap();
    camp.pass(3, SECOND).await;
    assert_eq!(camp.told_to_look_it_up(), [2, 4]);
    assert_eq!(camp.backlogs().await, []);
}

#[tokio::test]
async fn a_new_lobby_drops_the_dms_that_the_last_game_never_got_through() {
    let camp = Camp::new(&[]).await;
    camp.faults.inject(outage().to_player(3).always());
    let game = deal(&camp.show, &camp.guild).await;
    camp.run_for(5 * MINUTE).await;
    camp.show.cancel_avalon(&camp.guild, &game).await.unwrap();
    open_lobby(&camp.show, &camp.guild).await;

    assert_eq!(camp.show.run_due().await.unwrap(), None);
    let last = camp.announcer.take().pop().unwrap().message;
    assert!(matches!(last, Message::Avalon { event: AvalonEvent::Opened { .. }, .. }));
}

async fn refused_a_ceremony_and_its_notices() -> Camp {
    let camp = Camp::new(&[1, 1]).await;
    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    camp.faults.inject(refusal().on(Call::Announce).always());
    camp
}

#[tokio::test]
async fn notices_that_were_refused_arrive_once_they_can() {
    let camp = refused_a_ceremony_and_its_notices().await;
    camp.run_for(20 * SECOND).await;
    assert!(
        camp.backlogs().await.iter().map(|it| it.blocked.as_deref()).eq([Some("no access"); 2])
    );
    camp.faults.clear();
    camp.run_for(10 * SECOND).await;
    assert_eq!((camp.notices_of_a_block(), camp.dms()), (2, vec![HOST]));
}

#[tokio::test]
async fn a_notice_of_a_block_is_withdrawn_when_the_host_ends_the_block() {
    let camp = refused_a_ceremony_and_its_notices().await;
    camp.run_for(20 * SECOND).await;
    camp.faults.clear();
    let step = camp.status().await.stuck_step.unwrap();
    camp.show.retry_ceremony_step(&camp.guild, FIRST, step).await.unwrap();
    camp.settle().await;
    assert_eq!((camp.notices_of_a_block(), camp.events().len()), (0, 4));
}

#[tokio::test]
async fn a_refusal_that_lasts_is_tried_for_a_day_and_keeps_no_program_from_ending() {
    let camp = refused_a_ceremony_and_its_notices().await;
    camp.show.run_until_idle().await.unwrap();
    camp.settle().await;
    assert_eq!(camp.count(Call::Announce), 1 + 2 * 32);
    let tried_for = camp.show.now().duration_since(opening_night()).unwrap();
    assert!((DAY * 9 / 10..DAY).contains(&tried_for), "{tried_for:?}");

    camp.faults.clear();
    for backlog in camp.backlogs().await {
        let trouble = backlog.trouble.unwrap();
        assert_eq!((trouble.cause, trouble.next_try), (TroubleCause::Refused, None));
        camp.show.retry_backlog(&camp.guild, &backlog.outbox, backlog.step).await.unwrap();
    }
    camp.show.run_due().await.unwrap();
    assert_eq!(camp.notices_of_a_block(), 2);
}

#[tokio::test]
async fn a_refused_revoke_is_kept_unless_its_player_gets_the_role_again() {
    for (turns, holder) in [(1, 2), (3, 1)] {
        let camp = Camp::new(&[3]).await;
        let (show, guild) = (&camp.show, &camp.guild);
        let by_hand = rotation(RulesSetup::new().role(Role::rotating("drawer", 1)));
        let mut table = show.open_rotation(guild, &by_hand).await.unwrap();
        camp.faults.inject(refusal().on(Call::Revoke).always());
        for _ in 0..turns {
            let advance = Command::Advance(table.rotation.turn());
            table = show.play_rotation(guild, &table.id, &advance).await.unwrap().table;
            camp.run_for(5 * SECOND).await;
        }
        assert_eq!(camp.public_messages(), 1 + turns);
        camp.faults.clear();
        camp.settle().await;
        assert_eq!(camp.with_brush().await, [holder]);
    }
}

const FIXTURE: &str = include_str!("../../fixtures/outbox-backup-2.json");

/// The fixture has a refused notice aside, a rotation asleep behind its outbox, and a page.
#[tokio::test]
async fn outboxes_in_format_2_are_written_as_the_fixture_has_them_and_play_on() {
    let camp = Camp::new(&[33]).await;
    camp.swap(&request(&[200]).pace(Duration::ZERO).remove_old_roles(true)).await;
    camp.faults.inject(refusal().on(Call::Announce).always());
    camp.faults.inject(refusal().on(Call::Grant).always());
    camp.show.undo_swap(&camp.guild, FIRST, &HOST, MINUTE).await.unwrap();
    camp.show.open_rotation(&camp.guild, &rotation(super::turns_of_a_minute())).await.unwrap();
    camp.run_for(MINUTE).await;
    let of_outboxes = |backup: &str| {
        let mut backup: serde_json::Value = serde_json::from_str(backup).unwrap();
        let records = backup["records"].as_array_mut().unwrap();
        records.retain(|it| {
            ["outbox", "outbox-page", "rotation"].contains(&it["kind"].as_str().unwrap())
        });
        backup
    };
    let backup = camp.show.backup_with_secrets(&camp.guild).await.unwrap();
    assert_eq!(of_outboxes(&backup), of_outboxes(FIXTURE));

    camp.faults.clear();
    camp.announcer.take();
    camp.show.delete_guild(&camp.guild).await.unwrap();
    camp.show.restore_backup(&camp.guild, FIXTURE.as_bytes()).await.unwrap();
    for backlog in camp.backlogs().await {
        camp.show.retry_backlog(&camp.guild, &backlog.outbox, backlog.step).await.unwrap();
    }
    camp.show.run_due().await.unwrap();
    assert_eq!((camp.public_messages(), camp.with_brush().await), (3, vec![2]));
    assert!(camp.roles().await.values().all(|roles| roles.contains(&100) && !roles.contains(&200)));
    assert_eq!(camp.store.list(&camp.guild, Some("outbox-page")).await.unwrap(), []);
}
