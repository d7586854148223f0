//! A channel that refuses a game's messages.

use showrunner::rotation::{Command, Role, RulesSetup};
use showrunner::swap::Randomness;
use showrunner::{AvalonEvent, Message, Store};
use showrunner_testkit::{Call, Fault};

use super::{
    DAY, MINUTE, SECOND, deal, go_round, open_lobby, outage, refusal, rotation, turns_of_a_minute,
};
use crate::camp::{Camp, FIRST, HOST, request};

/// A whole game whose messages all met `fault`, which has ended since.
async fn played_unseen(fault: Fault) -> Camp {
    let camp = Camp::new(&[]).await;
    let game = deal(&camp.show, &camp.guild).await;
    camp.faults.inject(fault.on(Call::Announce).always());
    while go_round(&camp.show, &camp.guild, &game).await > 0 {}
    camp.run_for(2 * MINUTE).await;
    assert!(camp.backlogs().await[0].pending > 100);
    camp.faults.clear();
    camp
}

#[tokio::test]
async fn pruning_a_finished_game_takes_its_undelivered_messages() {
    for fault in [refusal(), outage()] {
        let camp = played_unseen(fault).await;
        assert_eq!(camp.show.prune(&camp.guild, camp.show.now() - DAY).await.unwrap(), 0);
        assert_eq!(camp.show.prune(&camp.guild, camp.show.now()).await.unwrap(), 2);
        let left = camp.store.list(&camp.guild, None).await.unwrap();
        assert!(left.iter().all(|record| ["castlists", "desk"].contains(&record.key().kind())));
    }
}

#[tokio::test]
async fn a_new_lobby_does_not_begin_with_the_last_games_messages() {
    for fault in [refusal(), outage()] {
        let camp = played_unseen(fault).await;
        open_lobby(&camp.show, &camp.guild).await;
        assert_eq!(camp.show.run_due().await.unwrap(), None);
        let [only] = &camp.announcer.take()[..] else { panic!("not one message") };
        assert!(matches!(only.message, Message::Avalon { event: AvalonEvent::Opened { .. }, .. }));
    }
}

#[tokio::test]
async fn messages_that_are_only_late_and_those_of_a_live_game_are_kept() {
    let camp = Camp::new(&[]).await;
    let (show, guild) = (&camp.show, &camp.guild);
    let game = deal(show, guild).await;
    let mut sent = 7 + 1;
    camp.faults.inject(refusal().on(Call::Announce));
    camp.run_for(DAY).await;
    assert_eq!(show.prune(guild, show.now()).await.unwrap(), 0);
    while let moves @ 1.. = go_round(show, guild, &game).await {
        sent += moves;
    }
    camp.faults.inject(outage().on(Call::Announce).skip(1));
    show.run_due().await.unwrap();
    open_lobby(show, guild).await;
    camp.settle().await;
    assert_eq!(camp.announcer.take().len(), sent + 1);
}

#[tokio::test]
async fn pruning_takes_what_a_cancelled_draw_could_not_say() {
    let camp = Camp::new(&[2, 2]).await;
    let (show, guild) = (&camp.show, &camp.guild);
    camp.faults.inject(refusal().on(Call::Announce).always());
    show.commit_to_swap(guild, &request(&[200]), &Randomness::Contributions(vec![1]))
        .await
        .unwrap();
    camp.run_for(SECOND).await;
    assert_eq!(show.prune(guild, show.now()).await.unwrap(), 0);
    show.cancel_commitment(guild, FIRST, &HOST).await.unwrap();
    camp.run_for(SECOND).await;
    assert_eq!(show.prune(guild, show.now()).await.unwrap(), 1);
    assert_eq!(camp.backlogs().await, []);
}

#[tokio::test]
async fn a_timed_rotation_whose_channel_is_gone_sleeps_until_something_changes() {
    for pauses in [false, true] {
        let camp = Camp::new(&[3]).await;
        let (show, guild) = (&camp.show, &camp.guild);
        let id = show.open_rotation(guild, &rotation(turns_of_a_minute())).await.unwrap().id;
        camp.faults.inject(refusal().on(Call::Announce).skip(1).always());
        camp.run_for(2 * MINUTE).await;
        assert_eq!(show.run_due().await.unwrap(), None);

        camp.clock.advance(DAY);
        camp.faults.clear();
        if pauses {
            show.play_rotation(guild, &id, &Command::Pause).await.unwrap();
        } else {
            let backlog = camp.backlogs().await.remove(0);
            show.retry_backlog(guild, &backlog.outbox, backlog.step).await.unwrap();
        }
        assert_eq!(show.run_due().await.unwrap(), (!pauses).then(|| show.now() + MINUTE));
        assert_eq!(camp.with_brush().await, [if pauses { 2 } else { 3 }]);
    }
}

#[tokio::test]
async fn ending_a_rotation_whose_channel_is_gone_takes_the_role_back() {
    let camp = Camp::new(&[3]).await;
    let request = rotation(turns_of_a_minute());
    let id = camp.show.open_rotation(&camp.guild, &request).await.unwrap().id;
    camp.faults.inject(refusal().on(Call::Announce).skip(1).always());
    camp.run_for(DAY).await;
    assert_eq!(camp.with_brush().await, [1]);

    camp.show.end_rotation(&camp.guild, &id).await.unwrap();
    assert_eq!(camp.show.run_due().await.unwrap(), None);
    assert_eq!((camp.with_brush().await, camp.backlogs().await), (vec![], vec![]));
}

#[tokio::test]
async fn pruning_keeps_every_role_change_of_a_long_queue() {
    const TURNS: usize = 70;
    let camp = Camp::new(&[3]).await;
    let (show, guild) = (&camp.show, &camp.guild);
    let request = rotation(RulesSetup::new().role(Role::rotating("drawer", 1)));
    let mut table = show.open_rotation(guild, &request).await.unwrap();
    camp.faults.inject(outage().on(Call::Grant).always());
    for _ in 1..TURNS {
        let advance = Command::Advance(table.rotation.turn());
        table = show.play_rotation(guild, &table.id, &advance).await.unwrap().table;
    }
    show.end_rotation(guild, &table.id).await.unwrap();
    // The first takes the messages, and the second finds nothing but role changes.
    for _ in 0..2 {
        camp.run_for(2 * MINUTE).await;
        show.prune(guild, show.now()).await.unwrap();
    }
    camp.faults.clear();
    camp.settle().await;
    assert_eq!((camp.count(Call::Revoke), camp.with_brush().await), (TURNS, vec![]));
}

#[tokio::test]
async fn a_verifiable_draw_sleeps_while_its_commitment_cannot_be_posted() {
    let camp = Camp::new(&[2, 2]).await;
    let (show, guild) = (&camp.show, &camp.guild);
    camp.faults.inject(refusal().on(Call::Announce).always());
    show.commit_to_swap(guild, &request(&[200]), &Randomness::Contributions(vec![1]))
        .await
        .unwrap();
    show.contribute(guild, FIRST, &1, "a word").await.unwrap();
    camp.run_for(MINUTE).await;
    assert_eq!(show.run_due().await.unwrap(), None);

    camp.faults.clear();
    let backlog = camp.backlogs().await.remove(0);
    show.retry_backlog(guild, &backlog.outbox, backlog.step).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.reveals().len(), 4);
}

#[tokio::test]
async fn a_rotation_wakes_when_the_outbox_that_it_slept_behind_is_set_aside() {
    let camp = Camp::new(&[3]).await;
    camp.show.open_rotation(&camp.guild, &rotation(turns_of_a_minute())).await.unwrap();
    camp.faults.inject(refusal().on(Call::Announce));
    camp.run_for(DAY).await;
    let outbox = camp.store.list(&camp.guild, Some("outbox")).await.unwrap().remove(0);
    showrunner_testkit::Damage::inflict(&camp.store, outbox.key()).await.unwrap();
    camp.show.set_record_aside(outbox.key()).await.unwrap();
    assert_eq!(camp.show.run_due().await.unwrap(), Some(camp.show.now() + MINUTE));
}
