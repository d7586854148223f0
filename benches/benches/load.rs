//! Whether the pace holds across thousands of ceremonies, and whether one ceremony's cost is linear.
//!
//! With the `store` feature the pace is also measured in real time, on SQLite, and on PostgreSQL if
//! `SHOWRUNNER_POSTGRES_URL` is set. Name `pace`, `cast` or `databases` to run one part.

use std::collections::BTreeMap;
use std::future::pending;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use showrunner::castlist::{CastlistId, DEFAULT_UNDO_WINDOW};
use showrunner::{
    Announcement, Announcer, CeremonyEvent, ChannelId, Clock, Commit, Due, GuildId, GuildMember,
    Key, ManualClock, MemoryAnnouncer, MemoryRoster, MemoryStore, Message, PortError, Record,
    Roster, Showrunner, Store, SwapRequest, Write,
};
use tokio::runtime::Builder;
use tokio::time::{Instant, sleep, sleep_until};

type Fallible<R = ()> = Result<R, Box<dyn std::error::Error>>;
type Show = Showrunner<u64, u64>;

const PACE: Duration = Duration::from_secs(15);
const LATENCY: Duration = Duration::from_millis(200);
const HOST: u64 = u64::MAX;

/// Tokio's time, which is virtual on a runtime that starts paused.
struct TokioClock(Instant);

impl Clock for TokioClock {
    fn now(&self) -> SystemTime {
        UNIX_EPOCH + self.0.elapsed()
    }

    async fn sleep_until(&self, deadline: SystemTime) {
        sleep_until(self.0 + deadline.duration_since(UNIX_EPOCH).unwrap_or_default()).await;
    }
}

/// What every tenth guild does to its messages, from its second reveal on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fault {
    None,
    Hang,
    Panic,
    Refuse,
    /// Each of those three in a third of them.
    Mixed,
}

/// A chat service that takes [`LATENCY`] for a message or a role.
#[derive(Clone)]
struct Chat {
    roster: MemoryRoster<u64, u64>,
    fault: Fault,
    /// When each healthy guild's reveals were posted.
    reveals: Arc<Mutex<BTreeMap<GuildId, Vec<Instant>>>>,
}

impl Chat {
    fn fault_in(&self, guild: &GuildId) -> Fault {
        match (guild.as_str().parse::<usize>(), self.fault) {
            (Ok(number), _) if number % 10 != 0 => Fault::None,
            (Ok(number), Fault::Mixed) => [Fault::Hang, Fault::Panic, Fault::Refuse][number % 3],
            (_, fault) => fault,
        }
    }
}

impl Announcer<u64, u64> for Chat {
    async fn announce(&self, news: &Announcement<u64, u64>) -> Result<(), PortError> {
        sleep(LATENCY).await;
        let Message::Ceremony { event, .. } = &news.message else { return Ok(()) };
        match (self.fault_in(&news.guild), event) {
            (Fault::None, CeremonyEvent::Reveal { .. }) => {
                let mut reveals = self.reveals.lock().unwrap();
                reveals.entry(news.guild.clone()).or_default().push(Instant::now());
                Ok(())
            }
            (Fault::None, _)
            | (_, CeremonyEvent::Opening { .. } | CeremonyEvent::Reveal { position: 1, .. }) => {
                Ok(())
            }
            (Fault::Hang, _) => pending().await,
            (Fault::Panic, _) => std::panic::resume_unwind(Box::new("a bug")),
            _ => Err(PortError::refused("no access")),
        }
    }
}

impl Roster<u64, u64> for Chat {
    async fn members(&self, guild: &GuildId) -> Result<Vec<GuildMember<u64, u64>>, PortError> {
        self.roster.members(guild).await
    }

    async fn grant(&self, guild: &GuildId, player: &u64, role: &u64) -> Result<(), PortError> {
        sleep(LATENCY).await;
        self.roster.grant(guild, player, role).await
    }

    async fn revoke(&self, guild: &GuildId, player: &u64, role: &u64) -> Result<(), PortError> {
        sleep(LATENCY).await;
        self.roster.revoke(guild, player, role).await
    }
}

async fn cast(
    show: &Show,
    roster: &MemoryRoster<u64, u64>,
    guild: &GuildId,
    players: u32,
) -> Fallible {
    for player in 0..players.into() {
        roster.add_member(guild, GuildMember::new(100_000 + player, "Castaway", [player % 2]));
    }
    let tribes = show.edit_castlists(guild, |castlists| {
        (0..2).try_for_each(|tribe| castlists.add_tribe(&CastlistId::active(), tribe))
    });
    tribes.await?;
    Ok(show.sync_castlists(guild).await.map(drop)?)
}

fn request() -> SwapRequest<u64, u64> {
    SwapRequest::new(HOST, ChannelId::new("camp"), [2, 3]).archive_name("Before").pace(PACE)
}

/// Has one scheduler, at its default settings, find all the ceremonies due at the same moment.
async fn pace(store: impl Store, guilds: usize, players: u32, fault: Fault) -> Fallible {
    let chat = Chat { roster: MemoryRoster::new(), fault, reveals: Arc::default() };
    let builder = Showrunner::builder(store, chat.clone(), chat.clone());
    let show = builder.clock(TokioClock(Instant::now())).seed(1).build();
    let guilds: Vec<GuildId> = (0..guilds).map(GuildId::new).collect();
    for guild in &guilds {
        cast(&show, &chat.roster, guild, players).await?;
        show.start_swap(guild, &request()).await?;
    }
    let healthy = guilds.iter().filter(|guild| chat.fault_in(guild) == Fault::None).count();
    let expected = healthy * usize::try_from(players)?;
    let all_revealed = async {
        while chat.reveals.lock().unwrap().values().map(Vec::len).sum::<usize>() < expected {
            sleep(Duration::from_secs(1)).await;
        }
    };
    show.scheduler(all_revealed).await;

    let reveals = chat.reveals.lock().unwrap();
    let pairs = reveals.values().flat_map(|times| times.windows(2));
    let mut gaps: Vec<Duration> = pairs.map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable();
    let [median, p99, longest] = [50, 99, 100].map(|rank| gaps[(gaps.len() - 1) * rank / 100]);
    let fault = format!("{fault:?}");
    println!("  {fault:<7} median {median:.2?}  99th percentile {p99:.2?}  longest {longest:.2?}");
    Ok(())
}

/// Counts the bytes that are loaded and saved.
#[derive(Clone, Default)]
struct Meter(MemoryStore, Arc<AtomicU32>);

impl Meter {
    fn count<'a>(&self, records: impl IntoIterator<Item = &'a Record>) {
        let bytes: usize = records.into_iter().map(|record| record.body().len()).sum();
        self.1.fetch_add(bytes.try_into().expect("no call moves 4 GB"), Ordering::Relaxed);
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

/// This thread's seconds on a core where Linux tells them, and otherwise the time of day.
fn cpu_seconds() -> f64 {
    // Only a switch of tasks brings the figure up to date.
    std::thread::sleep(Duration::from_micros(1));
    let stats = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanos = stats.split(' ').next().and_then(|nanos| nanos.parse::<f64>().ok());
    nanos.map_or_else(|| UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64(), |it| it / 1e9)
}

/// The megabytes and CPU seconds of a paced ceremony, and then those of its undo.
async fn cost(players: u32) -> Fallible<[f64; 4]> {
    let (meter, roster, clock) =
        (Meter::default(), MemoryRoster::new(), ManualClock::new(UNIX_EPOCH));
    let builder = Showrunner::builder(meter.clone(), MemoryAnnouncer::new(), roster.clone());
    let (show, guild) = (builder.clock(clock.clone()).seed(1).build(), GuildId::new(1));
    cast(&show, &roster, &guild, players).await?;
    let mut since = cpu_seconds();
    let mut finish = async || {
        while let Some(next) = show.run_due().await? {
            clock.advance_to(next);
        }
        let began = std::mem::replace(&mut since, cpu_seconds());
        Fallible::Ok((f64::from(meter.1.swap(0, Ordering::Relaxed)) / 1e6, since - began))
    };
    finish().await?;
    let number = show.start_swap(&guild, &request().remove_old_roles(true)).await?;
    let ceremony = finish().await?;
    show.undo_swap(&guild, number, &HOST, DEFAULT_UNDO_WINDOW).await?;
    let undo = finish().await?;
    Ok([ceremony.0, ceremony.1, undo.0, undo.1])
}

async fn casts() -> Fallible {
    let mut least = [[f64::INFINITY; 4]; 2];
    for _ in 0..5 {
        for (least, players) in least.iter_mut().zip([1_000, 10_000]) {
            let cost = cost(players).await?;
            *least = std::array::from_fn(|index| least[index].min(cost[index]));
        }
    }
    println!("From 1,000 to 10,000 players, the least of five runs");
    for (index, what) in
        ["ceremony, MB", "ceremony, CPU s", "undo, MB", "undo, CPU s"].iter().enumerate()
    {
        let [small, large] = least.map(|cost| cost[index]);
        println!("  {what:<16} {small:>7.3} {large:>8.3}  {:.1}x", large / small);
    }
    Ok(())
}

#[cfg(feature = "store")]
async fn databases() -> Fallible {
    use sqlx::{Connection, Executor, PgConnection};

    let server = std::env::var("SHOWRUNNER_POSTGRES_URL").ok();
    for fault in [Fault::None, Fault::Mixed] {
        println!("2,000 ceremonies of 4 in real time, on SQLite");
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let url = format!("sqlite:{}/bench.db", folder.path().display());
        pace(showrunner_store::open(&url).await?, 2_000, 4, fault).await?;

        let Some(server) = &server else { continue };
        println!("2,000 ceremonies of 4 in real time, on PostgreSQL");
        let join = if server.contains('?') { '&' } else { '?' };
        let url = format!("{server}{join}options[search_path]=bench_load");
        let fresh = "DROP SCHEMA IF EXISTS bench_load CASCADE; CREATE SCHEMA bench_load";
        PgConnection::connect(&url).await?.execute(fresh).await?;
        pace(showrunner_store::open(&url).await?, 2_000, 4, fault).await?;
    }
    Ok(())
}

fn main() -> Fallible {
    let named: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let runs = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    let runtime =
        |is_virtual| Builder::new_current_thread().enable_all().start_paused(is_virtual).build();
    if runs("pace") {
        println!(
            "5,000 ceremonies of 8 on a virtual clock: the gap between a healthy guild's reveals"
        );
        for fault in [Fault::None, Fault::Hang, Fault::Panic, Fault::Refuse, Fault::Mixed] {
            runtime(true)?.block_on(pace(MemoryStore::new(), 5_000, 8, fault))?;
        }
    }
    if runs("cast") {
        runtime(false)?.block_on(casts())?;
    }
    #[cfg(feature = "store")]
    if runs("databases") {
        runtime(false)?.block_on(databases())?;
    }
    Ok(())
}
