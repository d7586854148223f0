//! Every fault at once, over several guilds.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use showrunner::{Announcement, CeremonyState, GuildId, Key, Message, PortError, Store};
use showrunner_testkit::{Call, Damage, Fault, Faults};

use super::{DAY, MINUTE, SECOND, deal, outage, refusal, rotation, turns_of_a_minute};
use crate::camp::{Camp, FIRST, PACE, request};

const GUILDS: usize = 4;

#[derive(Debug, Clone)]
enum Trouble {
    Port(Fault),
    /// Of the record at this place among the guild's, until it is repaired or else set aside.
    Damage {
        place: usize,
        is_repaired: bool,
    },
}

fn troubles() -> impl Strategy<Value = Vec<Trouble>> {
    let for_a_day = Fault::fail(PortError::retry("slow down").after(DAY));
    let harms = vec![
        Fault::panic(),
        Fault::hang(),
        outage(),
        outage().after_effect(),
        refusal(),
        for_a_day,
    ];
    let calls =
        vec![Call::Announce, Call::Announce, Call::Grant, Call::Revoke, Call::Load, Call::Commit];
    let port =
        (prop::sample::select(harms), prop::sample::select(calls), 0..8_usize, any::<bool>())
            .prop_map(|(harm, call, spared, is_private)| match (call, is_private) {
                (Call::Announce, true) => Trouble::Port(harm.to_player(2).always()),
                _ => Trouble::Port(harm.on(call).skip(spared).always()),
            });
    let damage = (0..64_usize, any::<bool>())
        .prop_map(|(place, is_repaired)| Trouble::Damage { place, is_repaired });
    prop::collection::vec(prop_oneof![3 => port, 1 => damage], 1..3)
}

fn guild(index: usize) -> GuildId {
    GuildId::new(10 + index)
}

type Heard = Vec<(SystemTime, Announcement<u64, u64>)>;

/// What a host does on finding their guild stuck: set damage aside, and retry the rest.
async fn host_acts(camp: &Camp, guild: &GuildId) {
    let show = &camp.show;
    while let Some(damaged) = show.damaged_records(guild).await.unwrap().pop() {
        show.set_record_aside(&damaged.key).await.unwrap();
    }
    for stuck in show.stuck_work(guild).await.unwrap() {
        show.retry_work(guild, &stuck.work).await.unwrap();
    }
    for backlog in show.backlogs(guild).await.unwrap() {
        if backlog.trouble.is_some() {
            show.retry_backlog(guild, &backlog.outbox, backlog.step).await.unwrap();
        }
    }
}

/// Each guild has a ceremony, a game of Avalon and a timed rotation. The faults last six minutes,
/// which is past a call's deadline. Gives what was delivered, and when.
async fn play(faulty: &BTreeMap<usize, Vec<Trouble>>) -> (Camp, Heard) {
    let camp = Camp::new(&[]).await;
    let (show, mut damage) = (&camp.show, Vec::new());
    for guild in &(0..GUILDS).map(guild).collect::<Vec<_>>() {
        camp.cast(guild, &[2, 2]).await;
        show.start_swap(guild, &request(&[200, 201]).remove_old_roles(true)).await.unwrap();
        deal(show, guild).await;
        show.open_rotation(guild, &rotation(turns_of_a_minute())).await.unwrap();
    }
    for (index, troubles) in faulty {
        let records = camp.store.list(&guild(*index), None).await.unwrap();
        let mut keys: Vec<Key> = records.iter().map(|record| record.key().clone()).collect();
        for trouble in troubles {
            match trouble {
                Trouble::Port(fault) => camp.faults.inject(fault.clone().in_guild(&guild(*index))),
                Trouble::Damage { place, is_repaired } => {
                    let key = keys.remove(place % keys.len());
                    damage.extend(
                        Damage::inflict(&camp.store, &key).await.ok().filter(|_| *is_repaired),
                    );
                }
            }
        }
    }

    let mut heard = Vec::new();
    let mut listen = async |steps| {
        for _ in 0..steps {
            camp.pass(0, SECOND).await;
            heard.extend(camp.announcer.take().into_iter().map(|it| (camp.show.now(), it)));
            camp.clock.advance(PACE);
        }
        camp.pass(0, SECOND).await;
    };
    camp.spawn_scheduler().await;
    listen(6 * MINUTE.as_secs() / PACE.as_secs()).await;
    camp.faults.clear();
    for damage in damage {
        damage.repair(&camp.store).await.unwrap();
    }
    listen(3).await;
    for index in faulty.keys() {
        host_acts(&camp, &guild(*index)).await;
    }
    listen(10).await;
    (camp, heard)
}

/// A guild's deliveries, in order for each of its games.
fn heard_in(heard: &Heard, guild: &GuildId) -> Heard {
    let mut ours: Heard = heard.iter().filter(|(_, it)| it.guild == *guild).cloned().collect();
    ours.sort_by_key(|(_, it)| it.key.split('#').next().map(str::to_owned));
    ours
}

fn block_on<R>(future: impl Future<Output = R>) -> R {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

static CLEAN: LazyLock<Heard> = LazyLock::new(|| block_on(play(&BTreeMap::new())).1);

async fn check(faulty: &BTreeMap<usize, Vec<Trouble>>) {
    let (camp, heard) = play(faulty).await;
    let show = camp.process(&Faults::new()).build();
    for index in 0..GUILDS {
        let guild = &guild(index);
        let (clean, heard) = (heard_in(&CLEAN, guild), heard_in(&heard, guild));
        assert!(clean.len() > 20);
        if !faulty.contains_key(&index) {
            assert_eq!(heard, clean, "a healthy guild noticed");
        }
        assert_eq!(show.current_swap(guild).await.unwrap(), None);
        assert_eq!(show.stuck_work(guild).await.unwrap(), []);
        assert_eq!(show.backlogs(guild).await.unwrap(), []);
        if !show.records_set_aside(guild).await.unwrap().is_empty() {
            continue;
        }
        assert_eq!(show.ceremony(guild, FIRST).await.unwrap().state, CeremonyState::Finished);
        let public = clean.iter().filter(|(_, it)| {
            !matches!(it.message, Message::Rotation { .. })
                && matches!(it.audience, showrunner::Audience::Channel(_))
        });
        for (_, expected) in public {
            assert!(
                heard.iter().any(|(_, it)| it.message == expected.message),
                "{expected:?} is lost"
            );
        }
        let members = show.members(guild).await.unwrap();
        assert!(members.iter().filter(|it| it.roles.contains(&super::BRUSH)).count() <= 1);
        let last_turn =
            heard.iter().rfind(|(_, it)| matches!(it.message, Message::Rotation { .. }));
        let silence = show.now().duration_since(last_turn.unwrap().0).unwrap();
        assert!(silence <= MINUTE + Duration::from_secs(15), "the rotation has stopped");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..ProptestConfig::default()
    })]

    #[test]
    fn healthy_guilds_notice_nothing_and_faulty_ones_finish_once_their_hosts_act(
        faulty in prop::collection::btree_map(0..GUILDS, troubles(), 1..GUILDS),
    ) {
        LazyLock::force(&CLEAN);
        block_on(check(&faulty));
    }
}
