//! Many guilds, and large casts. The benchmarks have the full sizes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use showrunner::{
    Commit, Due, GuildId, Key, MemoryStore, PortError, Record, Showrunner, Store, Write,
};
use showrunner_testkit::{Call, Fault, Faults};

use super::{MINUTE, SECOND};
use crate::camp::{Camp, FIRST, HOST, request};

/// Counts the bytes that are loaded and saved.
#[derive(Clone)]
struct Meter(MemoryStore, Arc<AtomicUsize>);

impl Meter {
    fn count<'a>(&self, records: impl IntoIterator<Item = &'a Record>) {
        self.1.fetch_add(records.into_iter().map(|it| it.body().len()).sum(), Ordering::Relaxed);
    }
}

impl Store for Meter {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        self.0.load(key).await.inspect(|record| self.count(record))
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        self.0.list(guild, kind).await.inspect(|records| self.count(records))
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        self.count(commit.writes().iter().filter_map(Write::record));
        self.0.commit(commit).await
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        self.0.due(limit).await
    }
}

/// The bytes of a paced ceremony that two processes drive in turn, and of its undo.
async fn bytes_moved(players: usize) -> [usize; 2] {
    let camp = Camp::new(&[players / 2; 2]).await;
    let (roles, meter) = (camp.roles().await, Meter(camp.store.clone(), Arc::default()));
    let processes = [(); 2].map(|()| {
        let builder =
            Showrunner::builder(meter.clone(), camp.announcer.clone(), camp.roster.clone());
        builder.clock(camp.clock.clone()).build()
    });
    let settle = async || {
        for process in processes.iter().cycle() {
            let Some(next) = process.run_due().await.unwrap() else { break };
            camp.clock.advance_to(next);
        }
        meter.1.swap(0, Ordering::Relaxed)
    };
    camp.start(&request(&[200, 201]).remove_old_roles(true)).await;
    let ceremony = settle().await;
    camp.show.undo_swap(&camp.guild, FIRST, &HOST, MINUTE).await.unwrap();
    let undo = settle().await;
    assert_eq!((camp.reveals().len(), camp.roles().await), (players, roles));
    assert_eq!(camp.store.list(&camp.guild, Some("outbox-page")).await.unwrap(), []);
    [ceremony, undo]
}

#[tokio::test]
async fn a_paced_ceremony_and_its_undo_move_bytes_in_proportion_to_the_cast() {
    let (small, large) = (bytes_moved(100).await, bytes_moved(400).await);
    for (small, large) in small.into_iter().zip(large) {
        assert!(large < small * 9 / 2, "{small} bytes for 100 players, and {large} for 400");
    }
}

#[tokio::test]
async fn a_plan_in_memory_is_not_taken_for_the_next_one_under_its_number() {
    let camp = Camp::new(&[30, 30]).await;
    camp.start(&request(&[200, 201])).await;
    camp.reveal(3).await;
    let other = camp.process(&Faults::new()).build();
    other.delete_guild(&camp.guild).await.unwrap();
    camp.cast(&camp.guild, &[30, 30]).await;
    other.start_swap(&camp.guild, &request(&[202, 203])).await.unwrap();
    other.run_due().await.unwrap();
    camp.announcer.take();
    camp.reveal(2).await;
    assert!(camp.reveals().iter().all(|(_, tribe)| *tribe >= 202));
}

#[tokio::test]
async fn the_scheduler_is_as_wide_as_its_builder_says() {
    for (width, at_once) in [(None, 100), (Some(7), 7), (Some(0), 1)] {
        let mut camp = Camp::new(&[]).await;
        if let Some(width) = width {
            camp.show = camp.process(&camp.faults).scheduler_width(width).build();
        }
        for guild in (100..200).map(GuildId::new) {
            camp.cast(&guild, &[1, 1]).await;
            camp.show.start_swap(&guild, &request(&[200]).pace(Duration::ZERO)).await.unwrap();
        }
        camp.faults.inject(Fault::hang().on(Call::Announce).always());
        camp.spawn_scheduler().await;
        assert_eq!(camp.count(Call::Announce), at_once);
        camp.pass(1, SECOND).await;
        assert_eq!(camp.count(Call::Announce), (2 * at_once).min(100), "slow calls give way");
    }
}
