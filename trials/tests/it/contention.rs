use std::collections::BTreeSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use showrunner::{GuildId, Store};
use showrunner_trials::{Cluster, Entry, Journal, Repeat, Step, audit, begin};
use sqlx::{Connection, PgConnection};
use tokio::time::sleep;

use crate::bot::{Bot, reach};
use crate::by_form;

/// The opening, the summary, and a reveal and a grant for each of six players.
const STEPS: usize = 14;

/// A fault, which excuses one repeat in each guild that it caught in the middle of a step.
struct Incident {
    name: &'static str,
    /// The journal's length as it began and as it had taken effect.
    during: Range<usize>,
    guilds: BTreeSet<GuildId>,
    repeats: usize,
}

impl Incident {
    /// Whether the step was the guild's latest, or its next, at some moment of the fault.
    fn excuses(&mut self, entries: &[Entry], repeats: &[Repeat], repeat: Repeat) -> bool {
        let guild = &entries[repeat.first].guild;
        let is_new = |at: &usize| repeats.iter().all(|repeat| repeat.again != *at);
        let steps_in =
            |span: Range<usize>| span.filter(|at| entries[*at].guild == *guild).find(is_new);
        let in_flight = repeat.again >= self.during.start
            && steps_in(repeat.first + 1..self.during.start).is_none()
            && steps_in(self.during.end..repeat.first).is_none();
        let excused = in_flight && self.guilds.remove(guild);
        self.repeats += usize::from(excused);
        excused
    }
}

struct Fleet {
    cluster: Cluster,
    journal: Journal,
    bots: Vec<(String, Bot)>,
}

impl Fleet {
    /// Freezes a bot as it makes an effect, and says in which guilds it holds a lease.
    async fn catch(&mut self, name: &'static str) -> (Bot, Incident) {
        const LEASED: &str =
            "SELECT guild FROM showrunner_records WHERE body::json #>> '{holder,process}' = $1";
        let mut database = PgConnection::connect(self.cluster.url()).await.unwrap();
        loop {
            reach(&self.journal, self.journal.count() + 1).await;
            let entries = self.journal.entries().unwrap();
            let author = entries.last().unwrap().process;
            let Some(index) = self.bots.iter().position(|(_, bot)| bot.id() == author) else {
                continue;
            };
            let (process, bot) = &self.bots[index];
            bot.signal("STOP");
            let leased = sqlx::query_scalar::<_, String>(LEASED).bind(process);
            let guilds = leased.fetch_all(&mut database).await.unwrap();
            if guilds.is_empty() {
                bot.signal("CONT");
                continue;
            }
            let guilds = guilds.into_iter().map(GuildId::new).collect();
            let during = self.journal.count()..self.journal.count();
            return (self.bots.remove(index).1, Incident { name, during, guilds, repeats: 0 });
        }
    }

    /// Waits until other bots have gone on with every ceremony that `incident` interrupted.
    async fn take_over(&self, incident: &Incident) {
        let mut waiting = incident.guilds.clone();
        let mut seen = incident.during.end;
        while !waiting.is_empty() {
            reach(&self.journal, seen + 1).await;
            let entries = self.journal.entries().unwrap();
            for entry in &entries[seen..] {
                waiting.remove(&entry.guild);
            }
            seen = entries.len();
            sleep(Duration::from_millis(200)).await;
        }
    }
}

#[tokio::test]
#[ignore = "starts a PostgreSQL server of its own"]
async fn four_processes_finish_every_ceremony_through_a_kill_a_freeze_and_a_restart() {
    contend(Cluster::start().unwrap()).await;
}

#[tokio::test]
#[ignore = "starts a PostgreSQL server and PgBouncer of its own"]
async fn so_they_do_behind_a_pooler() {
    contend(Cluster::start_pooled().unwrap()).await;
}

async fn contend(cluster: Cluster) {
    let (guilds, lease_seconds, pace) = by_form((40, "5", 1), (1_000, "15", 5));
    let folder = tempfile::tempdir().unwrap();
    let journal = Journal::open(&folder.path().join("journal"), Duration::ZERO).unwrap();
    let store = showrunner_store::open(cluster.bots_url()).await.unwrap();
    let show = journal.builder(store.clone()).build();
    for guild in (0..guilds).map(GuildId::new) {
        begin(&show, &guild, Duration::from_secs(pace)).await.unwrap();
    }

    let began = Instant::now();
    let spawn = |name: &str| {
        (
            name.to_owned(),
            Bot::spawn(cluster.bots_url(), &journal, &["schedule", name, lease_seconds]),
        )
    };
    let bots = ["a", "b", "c", "d"].map(spawn).into();
    let mut fleet = Fleet { cluster, journal: journal.clone(), bots };

    reach(&journal, guilds * STEPS / 10).await;
    let (killed, kill) = fleet.catch("kill").await;
    killed.kill();

    reach(&journal, guilds * STEPS / 4).await;
    let (frozen, freeze) = fleet.catch("freeze").await;
    fleet.take_over(&freeze).await;
    frozen.signal("CONT");

    reach(&journal, journal.count() + guilds / 10).await;
    let before = journal.count();
    fleet.cluster.restart().unwrap();
    let (during, everywhere) = (before..journal.count(), (0..guilds).map(GuildId::new).collect());
    let restart = Incident { name: "restart", during, guilds: everywhere, repeats: 0 };
    let summaries =
        journal.entries().unwrap()[..before].iter().filter(|e| e.step == Step::Summary).count();
    assert!(summaries < guilds, "the restart came too late to interrupt anything");

    reach(&journal, guilds * STEPS).await;
    let deadline = Instant::now() + Duration::from_mins(2);
    while !store.due(1).await.unwrap().is_empty() {
        assert!(Instant::now() < deadline, "some ceremony never finished");
        sleep(Duration::from_millis(100)).await;
    }
    let (took, thawed) = (began.elapsed(), frozen.id());
    fleet.bots.into_iter().map(|(_, bot)| bot).chain([frozen]).for_each(Bot::finish);

    let entries = journal.entries().unwrap();
    let repeats = audit(&show, &entries, guilds).await.unwrap();
    let held = [kill.guilds.len(), freeze.guilds.len()];
    let mut incidents = [kill, freeze, restart];
    for &repeat in &repeats {
        let entry = &entries[repeat.again];
        let excused = incidents.iter_mut().any(|fault| fault.excuses(&entries, &repeats, repeat));
        assert!(excused, "{entry:?} repeats, but was not in flight at a fault");
        // A message that was on its way when its sender froze cannot know that it is late.
        assert!(!entry.claims_first || entry.process == thawed, "{entry:?} is not marked");
    }
    let repeats = incidents.map(|fault| format!("{} at the {}", fault.repeats, fault.name));
    println!(
        "{guilds} ceremonies and {} steps in {took:.0?}; leases held at the kill and the freeze: \
         {held:?}; repeats: {}",
        guilds * STEPS,
        repeats.join(", "),
    );
}
