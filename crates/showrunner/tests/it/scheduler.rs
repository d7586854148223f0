//! Many guilds and many processes, on a clock that moves only when told to.

use std::future::pending;
use std::time::Duration;

use showrunner::{
    CeremonyState, Clock, Commit, GuildId, Key, PortError, Record, Store, UnixMillis, Version,
    Write,
};
use showrunner_testkit::{Call, Fault, Faults};
use tokio::sync::oneshot;

use crate::camp::{Camp, PACE, quiesce, request};

const LEASE: Duration = Duration::from_secs(30);
const SECOND: Duration = Duration::from_secs(1);

async fn pass(camp: &Camp, seconds: u32, faults: &[&Faults]) {
    quiesce(faults).await;
    for _ in 0..seconds {
        camp.clock.advance(SECOND);
        quiesce(faults).await;
    }
}

async fn instant_swap_in(camp: &Camp, guild: &GuildId) {
    camp.cast(guild, &[1, 1]).await;
    camp.show.start_swap(guild, &request(&[200]).pace(Duration::ZERO)).await.unwrap();
}

#[tokio::test]
async fn new_work_is_picked_up_at_once_and_an_idle_scheduler_rarely_looks() {
    let camp = Camp::new(&[2, 2]).await;
    tokio::spawn(camp.show.scheduler(pending::<()>()));
    pass(&camp, 60, &[&camp.faults]).await;
    assert_eq!(camp.faults.calls().iter().filter(|call| **call == Call::Due).count(), 13);

    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    quiesce(&[&camp.faults]).await;
    assert_eq!(camp.events().len(), 6);
}

#[tokio::test]
async fn three_processes_post_each_message_once() {
    let camp = Camp::new(&[3, 3]).await;
    for _ in 0..3 {
        tokio::spawn(camp.process(&camp.faults).build().scheduler(pending::<()>()));
    }
    camp.start(&request(&[200, 201]).pace(SECOND * 2)).await;
    pass(&camp, 25, &[&camp.faults]).await;
    assert_eq!(camp.events().len(), 8);
}

#[tokio::test]
async fn a_slow_call_keeps_its_lease() {
    let (camp, others) = (Camp::new(&[1, 1]).await, Faults::new());
    camp.faults.inject(Fault::hang().on(Call::Announce));
    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    tokio::spawn(camp.show.scheduler(pending::<()>()));
    camp.faults.hung().await;
    tokio::spawn(camp.process(&others).build().scheduler(pending::<()>()));
    pass(&camp, 100, &[&camp.faults, &others]).await;

    assert!(camp.events().is_empty());
    camp.faults.clear();
    quiesce(&[&camp.faults]).await;
    assert_eq!(camp.events().len(), 4);
}

#[tokio::test]
async fn another_process_takes_over_when_the_lease_of_a_dead_one_ends() {
    let camp = Camp::new(&[1, 1]).await;
    camp.faults.inject(Fault::hang().on(Call::Grant));
    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    let doomed = tokio::spawn(camp.show.scheduler(pending::<()>()));
    camp.faults.hung().await;
    doomed.abort();

    let heir = camp.process(&Faults::new()).build();
    assert_eq!(heir.run_due().await.unwrap(), Some(camp.clock.now() + LEASE));
    camp.clock.advance(LEASE);
    assert_eq!(heir.run_due().await.unwrap(), None);
    assert_eq!(camp.events().len(), 4);
}

#[tokio::test]
async fn a_named_process_takes_only_its_own_leases_back_after_a_restart() {
    let camp = Camp::new(&[1, 1]).await;
    camp.faults.inject(Fault::hang().on(Call::Grant));
    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    let named = |name, faults| camp.process(faults).process_name(name).build();
    let doomed = tokio::spawn(named("shard 0", &camp.faults).scheduler(pending::<()>()));
    camp.faults.hung().await;
    doomed.abort();

    let healthy = Faults::new();
    tokio::spawn(named("shard 1", &healthy).scheduler(pending::<()>()));
    quiesce(&[&healthy]).await;
    assert_eq!(camp.events().len(), 2);
    named("shard 0", &healthy).run_until_idle().await.unwrap();
    assert_eq!(camp.events().len(), 4);
}

#[tokio::test]
async fn a_process_frozen_past_its_lease_is_fenced() {
    for (call, frozen_after) in [(Call::Commit, 0), (Call::Commit, 3), (Call::Load, 1)] {
        let camp = Camp::new(&[2, 2]).await;
        let number = camp.start(&request(&[200, 201]).pace(Duration::ZERO)).await;
        camp.faults.inject(Fault::hang().on(call).after_effect().skip(frozen_after));
        tokio::spawn(camp.show.scheduler(pending::<()>()));
        camp.faults.hung().await;

        camp.clock.advance(LEASE);
        let heir = camp.process(&Faults::new()).build();
        assert_eq!(
            heir.drive_ceremony(&camp.guild, number).await.unwrap().state,
            CeremonyState::Finished
        );
        let stored = camp.store.list(&camp.guild, None).await.unwrap();
        camp.faults.clear();
        quiesce(&[&camp.faults]).await;

        assert_eq!(camp.events().len(), 6, "the frozen process posted after waking");
        assert_eq!(camp.store.list(&camp.guild, None).await.unwrap(), stored);
    }
}

#[tokio::test]
async fn a_hundred_stuck_guilds_do_not_stop_another() {
    let camp = Camp::new(&[]).await;
    for guild in (100..200).map(GuildId::new) {
        instant_swap_in(&camp, &guild).await;
        camp.faults.inject(Fault::hang().on(Call::Announce).in_guild(&guild));
    }
    let last = GuildId::new(999);
    instant_swap_in(&camp, &last).await;
    tokio::spawn(camp.show.scheduler(pending::<()>()));
    pass(&camp, 3, &[&camp.faults]).await;

    assert_eq!(camp.events_in(&last).len(), 4);
    assert_eq!(camp.announcer.take().len(), 4);
}

#[tokio::test]
async fn unreadable_records_are_left_as_they_are_and_stop_nobody() {
    let camp = Camp::new(&[]).await;
    let bodies = [
        ("progress", "{\"format\":1,\"sched"),
        ("progress", "{\"format\":2,\"what\":\"later\"}"),
        ("from-later", "{\"format\":1,\"schedule\":{\"due\":0},\"state\":7}"),
        ("outbox", "{\"format\":1,\"schedule\":{\"due\":0},\"state\":7}"),
    ];
    let damaged = (100..200).zip(bodies.iter().cycle()).map(|(guild, (kind, body))| {
        let key = Key::new(GuildId::new(guild), *kind, "1");
        Write::Insert(Record::new(key, Version::new(1), (*body).into(), Some(UnixMillis::new(0))))
    });
    camp.store.commit(&Commit::new(damaged)).await.unwrap();
    let healthy = GuildId::new(999);
    instant_swap_in(&camp, &healthy).await;

    let next = camp.show.run_due().await.unwrap();
    assert_eq!(next, Some(camp.clock.now() + Duration::from_mins(1)));
    assert_eq!(camp.events_in(&healthy).len(), 4);
    let newer = camp.store.list(&GuildId::new(101), None).await.unwrap();
    assert_eq!(newer[0].body(), bodies[1].1);
}

#[tokio::test]
async fn failures_back_off_by_doubling_and_honour_a_rate_limit() {
    let camp = Camp::new(&[1, 1]).await;
    let number = camp.start(&request(&[200])).await;
    camp.faults.inject(Fault::fail(PortError::retry("502")).on(Call::Announce).times(11));
    let mut waits = Vec::new();
    for _ in 0..11 {
        let next = camp.show.run_due().await.unwrap().unwrap();
        waits.push(next.duration_since(camp.clock.now()).unwrap().as_secs());
        camp.clock.advance_to(next);
    }
    assert_eq!(waits, [1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]);

    assert_eq!(camp.show.run_due().await.unwrap(), Some(camp.clock.now() + PACE));
    camp.clock.advance(PACE);
    camp.faults.inject(Fault::fail(PortError::retry("429").after(SECOND * 40)).on(Call::Announce));
    camp.show.run_due().await.unwrap();
    camp.show.skip_ceremony_to_end(&camp.guild, number).await.unwrap();
    assert_eq!(camp.show.run_due().await.unwrap(), Some(camp.clock.now() + SECOND * 40));
}

#[tokio::test]
async fn a_store_that_is_down_is_not_hammered_and_is_used_again_when_it_is_back() {
    for call in [Call::Due, Call::Load, Call::Commit] {
        let camp = Camp::new(&[1, 1]).await;
        camp.start(&request(&[200]).pace(Duration::ZERO)).await;
        camp.faults.inject(Fault::fail(PortError::retry("down")).on(call).always());
        let before = camp.faults.calls().len();
        tokio::spawn(camp.show.scheduler(pending::<()>()));
        pass(&camp, 120, &[&camp.faults]).await;

        let attempts = camp.faults.calls()[before..].iter().filter(|it| **it == call).count();
        assert!(attempts <= 13, "{attempts} attempts at {call:?}");
        camp.faults.clear();
        pass(&camp, 15, &[&camp.faults]).await;
        assert_eq!(camp.events().len(), 4);
    }
}

#[tokio::test]
async fn shutdown_records_the_step_in_flight_and_frees_the_lease() {
    let camp = Camp::new(&[2, 2]).await;
    camp.faults.inject(Fault::hang().on(Call::Announce).skip(1));
    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    let (stop, stopped) = oneshot::channel::<()>();
    let scheduler = tokio::spawn(camp.show.scheduler(stopped));
    camp.faults.hung().await;
    drop(stop);
    quiesce(&[&camp.faults]).await;
    assert!(!scheduler.is_finished());

    camp.faults.clear();
    scheduler.await.unwrap();
    assert_eq!(camp.events().len(), 2);
    assert_eq!(camp.process(&Faults::new()).build().run_due().await.unwrap(), None);
    assert_eq!(camp.events().len(), 6);
}

#[tokio::test]
async fn an_endless_lease_is_not_renewed_in_a_loop() {
    let (camp, faults) = (Camp::new(&[1, 1]).await, Faults::new());
    camp.start(&request(&[200])).await;
    faults.inject(Fault::hang().on(Call::Announce));
    faults.inject(Fault::hang().on(Call::Commit).skip(10));
    tokio::spawn(camp.process(&faults).lease(Duration::MAX).build().scheduler(pending::<()>()));
    quiesce(&[&faults]).await;
    assert_eq!(faults.calls().iter().filter(|call| **call == Call::Commit).count(), 1);
}
