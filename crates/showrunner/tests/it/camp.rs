//! A guild with a cast, on in-memory ports that can be made to fail.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use showrunner::castlist::{CastlistId, Castlists, SwapNumber};
use showrunner::{
    Builder, CeremonyEvent, ChannelId, GuildId, GuildMember, GuildRole, ManualClock,
    MemoryAnnouncer, MemoryRoster, MemoryStore, Message, Showrunner, SwapRequest, SwapSummary,
};
use showrunner_testkit::Faults;

pub(crate) const HOST: u64 = 999;
pub(crate) const FIRST: SwapNumber = SwapNumber::new(1);
pub(crate) const PACE: Duration = Duration::from_secs(15);

/// 3 November 2025.
pub(crate) fn opening_night() -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(1_762_212_309_078)
}

/// The old tribes' roles count from 100, and the players from 1.
pub(crate) struct Camp {
    pub(crate) guild: GuildId,
    pub(crate) show: Showrunner<u64, u64>,
    pub(crate) store: MemoryStore,
    pub(crate) announcer: MemoryAnnouncer<u64, u64>,
    pub(crate) roster: MemoryRoster<u64, u64>,
    pub(crate) clock: ManualClock,
    pub(crate) faults: Faults,
}

impl Camp {
    pub(crate) async fn new(sizes: &[usize]) -> Self {
        let (store, announcer, roster) =
            (MemoryStore::new(), MemoryAnnouncer::new(), MemoryRoster::new());
        let show = Showrunner::builder(store.clone(), announcer.clone(), roster.clone()).build();
        let (clock, faults) = (ManualClock::new(opening_night()), Faults::new());
        let mut camp =
            Self { guild: GuildId::new(1), show, store, announcer, roster, clock, faults };
        camp.show = camp.process(&camp.faults).build();
        camp.cast(&camp.guild, sizes).await;
        camp
    }

    /// Another process on the same store and the same Discord.
    pub(crate) fn process(&self, faults: &Faults) -> Builder<u64, u64> {
        let (store, announcer) =
            (faults.wrap(self.store.clone()), faults.wrap(self.announcer.clone()));
        Showrunner::builder(store, announcer, faults.wrap(self.roster.clone()))
            .clock(self.clock.clone())
            .seed(7)
    }

    pub(crate) async fn cast(&self, guild: &GuildId, sizes: &[usize]) {
        let seats = (100..).zip(sizes).flat_map(|(tribe, &size)| std::iter::repeat_n(tribe, size));
        for (player, tribe) in (1..).zip(seats) {
            self.roster.add_member(guild, GuildMember::new(player, format!("P{player}"), [tribe]));
        }
        for role in (100..104).chain(200..204) {
            self.roster.add_role(guild, GuildRole::new(role, format!("T{role}")));
        }
        let tribes = || (100..).take(sizes.len());
        let add = |castlists: &mut Castlists<_, _>| {
            tribes().try_for_each(|tribe| castlists.add_tribe(&CastlistId::active(), tribe))
        };
        self.show.edit_castlists(guild, add).await.unwrap();
        self.show.sync_castlists(guild).await.unwrap();
    }

    pub(crate) async fn start(&self, request: &SwapRequest<u64, u64>) -> SwapNumber {
        self.show.start_swap(&self.guild, request).await.unwrap()
    }

    /// Starts a swap and plays it to its end.
    pub(crate) async fn swap(&self, request: &SwapRequest<u64, u64>) -> SwapNumber {
        let number = self.start(request).await;
        self.settle().await;
        number
    }

    /// Lets time pass until nothing is due any more.
    pub(crate) async fn settle(&self) {
        while let Some(next) = self.show.run_due().await.unwrap() {
            self.clock.advance_to(next);
        }
    }

    /// Lets time pass until this many players have been revealed, and have their roles.
    pub(crate) async fn reveal(&self, count: usize) {
        loop {
            let next = self.show.run_due().await.unwrap();
            if self.reveals().len() >= count {
                return;
            }
            self.clock.advance_to(next.expect("the ceremony ended early"));
        }
    }

    pub(crate) async fn castlists(&self) -> Castlists<u64, u64> {
        self.show.castlists(&self.guild).await.unwrap()
    }

    /// The members of each tribe in play.
    pub(crate) async fn tribes(&self) -> BTreeMap<u64, Vec<u64>> {
        let castlists = self.castlists().await;
        let lineup = castlists.lineup();
        lineup.tribes().iter().map(|&id| (id, lineup.members(&id).copied().collect())).collect()
    }

    /// Each archive's name and the members of its tribes, oldest first.
    pub(crate) async fn archives(&self) -> Vec<(String, BTreeMap<u64, Vec<u64>>)> {
        let castlists = self.castlists().await;
        let tribes = |archive| {
            let listed = castlists.tribes_on(archive).into_iter();
            listed.map(|it| (*it.id, it.members.unwrap().into_iter().copied().collect())).collect()
        };
        castlists.archives().map(|archive| (archive.name().to_owned(), tribes(archive))).collect()
    }

    pub(crate) async fn roles(&self) -> BTreeMap<u64, BTreeSet<u64>> {
        let members = self.show.members(&self.guild).await.unwrap().into_iter();
        members.map(|member| (member.id, member.roles.into_iter().collect())).collect()
    }

    pub(crate) fn events(&self) -> Vec<CeremonyEvent<u64, u64>> {
        self.events_in(&self.guild)
    }

    pub(crate) fn events_in(&self, guild: &GuildId) -> Vec<CeremonyEvent<u64, u64>> {
        let ours = self.announcer.announcements().into_iter().filter(|it| it.guild == *guild);
        ours.filter_map(|announcement| match announcement.message {
            Message::Ceremony { event, .. } => Some(event),
            _ => None,
        })
        .collect()
    }

    /// Every reveal that was delivered, repeats included.
    pub(crate) fn reveals(&self) -> Vec<(u64, u64)> {
        let reveal = |event| match event {
            CeremonyEvent::Reveal { player, tribe, .. } => Some((player.id, tribe.id)),
            _ => None,
        };
        self.events().into_iter().filter_map(reveal).collect()
    }

    pub(crate) fn summary(&self) -> SwapSummary<u64, u64> {
        match self.events().pop() {
            Some(CeremonyEvent::Summary(summary)) => *summary,
            other => panic!("the last message is no summary: {other:?}"),
        }
    }
}

pub(crate) fn request(destinations: &[u64]) -> SwapRequest<u64, u64> {
    SwapRequest::new(HOST, ChannelId::new("camp"), destinations.to_vec()).archive_name("Pre-Swap")
}

/// Lets every spawned task run until it waits for the clock or a hung port.
pub(crate) async fn quiesce(faults: &[&Faults]) {
    let calls = || faults.iter().map(|faults| faults.calls().len()).sum::<usize>();
    loop {
        let before = calls();
        for _ in 0..50 {
            tokio::task::yield_now().await;
        }
        if calls() == before {
            return;
        }
    }
}
