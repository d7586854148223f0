//! Commands that arrive together take turns, and previews do not repeat their work.

use std::collections::BTreeSet;
use std::sync::{Mutex, RwLock};
use std::time::Duration;
use std::{fmt, thread};

use futures_util::FutureExt;
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use showrunner::rotation::{Command, Role, RotationSetup, RulesSetup};
use showrunner::swap::Rule;
use showrunner::{
    ChannelId, GuildId, GuildMember, MemoryAnnouncer, MemoryRoster, MemoryStore, RotationRequest,
    Showrunner, SwapRequest,
};
use showrunner_testkit::{Call, Fault};

use crate::avalon::Slow;
use crate::camp::{Camp, request};

fn commits(camp: &Camp) -> usize {
    camp.faults.calls().iter().filter(|&&call| call == Call::Commit).count()
}

/// A process whose every load lets the other tasks run, as a database's does.
fn on_a_slow_store(camp: &Camp) -> Showrunner<u64, u64> {
    let store = camp.faults.wrap(Slow(camp.store.clone()));
    Showrunner::builder(store, camp.announcer.clone(), camp.roster.clone()).build()
}

#[tokio::test]
async fn a_hundred_joins_at_once_take_a_hundred_commits_and_keep_their_order() {
    let camp = Camp::new(&[1]).await;
    let show = on_a_slow_store(&camp);
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check().unwrap();
    let request =
        RotationRequest::new(0, ChannelId::new(1), RotationSetup::new(rules).players([0]));
    let id = show.open_rotation(&camp.guild, &request).await.unwrap().id;

    let (before, joins) = (commits(&camp), (1..=100).map(Command::Join).collect::<Vec<_>>());
    let updates =
        join_all(joins.iter().map(|join| show.play_rotation(&camp.guild, &id, join))).await;
    let seated = updates.into_iter().map(|it| it.unwrap().table.rotation.players().count());
    assert!(seated.eq(2..=101));
    assert_eq!(commits(&camp) - before, 100);
}

#[tokio::test]
async fn so_do_edits_of_the_castlists() {
    let camp = Camp::new(&[1]).await;
    let (show, before) = (on_a_slow_store(&camp), commits(&camp));
    let add = |player| show.edit_castlists(&camp.guild, move |it| it.add_player(player));
    assert!(join_all((10..60).map(add)).await.iter().all(Result::is_ok));
    assert_eq!(commits(&camp) - before, 50);
}

#[tokio::test]
async fn a_command_that_waits_for_the_roster_holds_up_no_other() {
    let camp = Camp::new(&[2, 2]).await;
    camp.faults.inject(Fault::hang().on(Call::Members));
    let mut sync = Box::pin(camp.show.sync_castlists(&camp.guild));
    assert!((&mut sync).now_or_never().is_none());

    let edit = camp.show.edit_castlists(&camp.guild, |it| it.eliminate([1]));
    edit.now_or_never().expect("it waited behind the sync").unwrap();
}

#[tokio::test]
async fn a_commit_that_hangs_holds_up_the_others_only_briefly() {
    let camp = Camp::new(&[2, 2]).await;
    camp.faults.inject(Fault::hang().on(Call::Commit));
    let mut hung = Box::pin(camp.show.edit_castlists(&camp.guild, |it| it.eliminate([2])));
    assert!((&mut hung).now_or_never().is_none());

    camp.show.edit_castlists(&camp.guild, |it| it.eliminate([1])).await.unwrap();
    assert_eq!(camp.castlists().await.lineup().players_left(), 3);
}

#[tokio::test]
async fn a_new_pace_needs_no_new_count_but_a_new_rule_does() {
    let camp = Camp::new(&[3, 3]).await;
    let apart = request(&[200, 201]).rule(Rule::apart([1, 2]));
    let preview = async |request| camp.show.preview_swap(&camp.guild, &request).await.unwrap();
    let counted = preview(apart.clone()).await.odds().await.unwrap().unwrap();
    assert_eq!(counted.count().to_u128(), Some(12));

    let slower = preview(apart.clone().pace(Duration::from_secs(40))).await;
    let recalled = slower.odds().now_or_never().expect("it went to a thread").unwrap().unwrap();
    assert_eq!(recalled.count(), counted.count());

    let stricter = preview(apart.rule(Rule::apart([3, 4]))).await;
    assert_eq!(stricter.odds().await.unwrap().unwrap().count().to_u128(), Some(8));
}

/// A tribe that makes a count heavy. Counting copies the tribes, and copying one of these on a
/// counting thread takes for as long as [`GATE`] is shut.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Tribe(u8);

const HEAVY: u8 = 100;
static GATE: RwLock<()> = RwLock::new(());
static BEGUN: Mutex<BTreeSet<u8>> = Mutex::new(BTreeSet::new());

impl Clone for Tribe {
    fn clone(&self) -> Self {
        if self.0 >= HEAVY && thread::current().name() == Some("showrunner-draw") {
            BEGUN.lock().unwrap().insert(self.0);
            drop(GATE.read());
        }
        Self(self.0)
    }
}

impl fmt::Display for Tribe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[tokio::test]
async fn twelve_heavy_previews_hold_up_no_other_guild_and_are_dropped_with_their_callers() {
    let (busy, other, roster) = (GuildId::new("busy"), GuildId::new("other"), MemoryRoster::new());
    let show =
        Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), roster.clone()).build();
    for guild in [&busy, &other] {
        (1..=4_u64).for_each(|id| roster.add_member(guild, GuildMember::new(id, "P", [Tribe(0)])));
        show.add_tribe(guild, &Tribe(0), None).await.unwrap();
    }
    let preview = async |guild, tribe| {
        let request = SwapRequest::new(9, ChannelId::new(1), [Tribe(1), Tribe(tribe)]);
        show.preview_swap(guild, &request.archive_name("Old")).await.unwrap()
    };
    let heavy = join_all((HEAVY..HEAVY + 12).map(|tribe| preview(&busy, tribe))).await;

    let shut = GATE.write();
    let mut counts = Box::pin(join_all(heavy.iter().map(showrunner::SwapPreview::odds)));
    while BEGUN.lock().unwrap().is_empty() {
        assert!((&mut counts).now_or_never().is_none());
        thread::yield_now();
    }
    assert!(preview(&other, 2).await.odds().await.unwrap().is_some());

    drop((counts, shut));
    assert!(preview(&busy, 2).await.odds().await.unwrap().is_some());
    assert_eq!(*BEGUN.lock().unwrap(), [HEAVY].into());
}
