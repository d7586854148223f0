//! What goes wrong in bots that write their swap by hand.

use std::collections::BTreeSet;
use std::time::Duration;

use showrunner::castlist::Status;
use showrunner::swap::Outcome;
use showrunner::{Audience, CeremonyEvent, CeremonyState, Clock, Error, PortError};
use showrunner_testkit::{Call, Fault, Faults};

use crate::camp::{Camp, HOST, PACE, request};

#[tokio::test]
async fn an_old_tribe_that_is_a_destination_again_keeps_its_archive_and_loses_its_movers() {
    let camp = Camp::new(&[6, 6]).await;
    let first = camp.tribes().await;
    camp.swap(&request(&[100, 101]).vanity(true)).await;

    assert_ne!(camp.tribes().await, first);
    assert_eq!(camp.archives().await[0].1, first);
    let expected = camp.reveals().into_iter().map(|(id, tribe)| (id, BTreeSet::from([tribe])));
    assert_eq!(camp.roles().await, expected.collect());
}

#[tokio::test]
async fn any_tribe_may_get_the_extra_seat() {
    let mut larger = BTreeSet::new();
    for seed in 0..20 {
        let camp = Camp::new(&[4]).await;
        camp.swap(&request(&[200, 201, 202]).seed(seed)).await;
        larger.extend(camp.tribes().await.into_iter().filter(|t| t.1.len() == 2).map(|t| t.0));
    }
    assert!(larger.into_iter().eq(200..=202));
}

#[tokio::test]
async fn after_a_crash_the_same_draw_goes_on_without_a_burst() {
    let clean = Camp::new(&[5, 5]).await;
    clean.swap(&request(&[200, 201])).await;

    let mut camp = Camp::new(&[5, 5]).await;
    camp.start(&request(&[200, 201])).await;
    camp.reveal(4).await;
    camp.show = camp.process(&Faults::new()).seed(8).build();
    camp.clock.advance(Duration::from_hours(1));

    assert_eq!(camp.show.run_due().await.unwrap(), Some(camp.clock.now() + PACE));
    assert_eq!(camp.reveals().len(), 5);
    camp.settle().await;
    assert_eq!(camp.reveals(), clean.reveals());
}

#[tokio::test]
async fn an_edit_during_the_ceremony_survives_and_so_does_the_swap() {
    let camp = Camp::new(&[4, 4]).await;
    camp.start(&request(&[200, 201])).await;
    camp.reveal(3).await;
    let voted_out = camp.reveals()[0].0;
    camp.show.edit_castlists(&camp.guild, |it| it.eliminate([voted_out])).await.unwrap();
    camp.settle().await;

    assert_eq!(camp.castlists().await.lineup().status(&voted_out), Some(Status::Eliminated));
    assert_eq!(camp.tribes().await.values().map(Vec::len).collect::<Vec<_>>(), [3, 4]);
    assert_eq!(camp.archives().await[0].1.values().flatten().count(), 8);
    assert!(camp.summary().gone.iter().map(|player| player.id).eq([voted_out]));
}

#[tokio::test]
async fn a_roster_that_cannot_be_read_in_full_starts_nothing() {
    let camp = Camp::new(&[6, 6]).await;
    camp.faults.inject(Fault::fail(PortError::retry("page 2 timed out")).on(Call::Members));
    let refused = camp.show.start_swap(&camp.guild, &request(&[200])).await;

    assert!(matches!(refused, Err(Error::Port(_))));
    assert_eq!(camp.show.current_swap(&camp.guild).await.unwrap(), None);
}

#[tokio::test]
async fn a_role_or_channel_that_would_be_refused_starts_nothing() {
    for call in [Call::CheckRoles, Call::CheckChannel] {
        let camp = Camp::new(&[2, 2]).await;
        camp.faults.inject(Fault::fail(PortError::refused("move my role up")).on(call));
        let error = camp.show.start_swap(&camp.guild, &request(&[200])).await.unwrap_err();

        assert_eq!(error.to_string(), "move my role up");
        assert_eq!(camp.show.run_due().await.unwrap(), None);
    }
}

#[tokio::test]
async fn a_member_who_left_keeps_their_seat_and_is_reported() {
    let camp = Camp::new(&[3, 3]).await;
    camp.start(&request(&[200, 201])).await;
    camp.roster.remove_member(&camp.guild, &5);
    camp.settle().await;

    let [skipped] = &camp.summary().skipped[..] else { panic!("one grant should be skipped") };
    assert_eq!((skipped.player.name.as_str(), &skipped.outcome), ("P5", &Outcome::MemberLeft));
    assert_eq!(camp.castlists().await.lineup().tribe_of(&5), Some(&skipped.tribe.id));
}

#[tokio::test]
async fn a_missing_permission_blocks_and_tells_the_host() {
    let camp = Camp::new(&[3, 3]).await;
    let number = camp.start(&request(&[200, 201])).await;
    camp.faults.inject(Fault::fail(PortError::refused("no permission")).on(Call::Grant).skip(1));
    camp.settle().await;

    let state = camp.show.ceremony(&camp.guild, number).await.unwrap().state;
    assert!(matches!(state, CeremonyState::Blocked { reason, .. } if reason == "no permission"));
    assert_eq!(camp.reveals().len(), 2);
    assert!(matches!(camp.events().pop(), Some(CeremonyEvent::Blocked { .. })));
    assert_eq!(camp.announcer.take().pop().unwrap().audience, Audience::Player(HOST));
}

#[tokio::test]
async fn a_lost_reply_repeats_one_message_under_its_key_and_says_so() {
    let camp = Camp::new(&[2, 2]).await;
    camp.start(&request(&[200, 201])).await;
    let lost = Fault::fail(PortError::retry("timed out")).after_effect();
    camp.faults.inject(lost.on(Call::Announce).skip(2));
    camp.settle().await;

    let posts = camp.announcer.take();
    let repeats: Vec<_> = posts.iter().map(|post| post.earlier_attempt.is_some()).collect();
    assert_eq!(repeats, [false, false, false, true, false, false, false]);
    assert_eq!(posts[2].key, posts[3].key);
    assert_eq!(posts.iter().map(|post| &post.key).collect::<BTreeSet<_>>().len(), 6);
}

#[tokio::test]
async fn a_store_that_stumbles_once_repeats_no_message() {
    for fault in [
        Fault::fail(PortError::retry("busy")),
        Fault::fail(PortError::retry("lost")).after_effect(),
    ] {
        for spared in 1..12 {
            let camp = Camp::new(&[2, 2]).await;
            camp.start(&request(&[200, 201]).pace(Duration::ZERO)).await;
            camp.faults.inject(fault.clone().on(Call::Commit).skip(spared));
            camp.settle().await;
            assert_eq!(camp.events().len(), 6, "after {spared} commits");
        }
    }
}
