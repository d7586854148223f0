//! What a ceremony's step costs beside a bare `UPDATE`, and whether idle guilds slow the scheduler.
//!
//! PostgreSQL is measured too if `SHOWRUNNER_POSTGRES_URL` is set.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, UNIX_EPOCH};

use showrunner::castlist::CastlistId;
use showrunner::{
    AnyStore, ChannelId, Commit, Due, GuildId, GuildMember, Key, ManualClock, MemoryAnnouncer,
    MemoryRoster, MemoryStore, PortError, Record, Showrunner, Store, SwapRequest,
};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, SqliteConnection};

type Fallible<R = ()> = Result<R, Box<dyn std::error::Error>>;

const PLAYERS: u64 = 18;
const HISTORIES: [u64; 3] = [0, 20, 200];
const ROUNDS: u64 = 9;
const PACE: Duration = Duration::from_secs(15);

/// The opening, the summary, and a reveal and a grant for each player.
const STEPS: f64 = 38.0;

/// A connection of the benchmark's own, with no pool in the way.
enum Bare {
    Sqlite(SqliteConnection, #[expect(dead_code, reason = "deletes the file")] tempfile::TempDir),
    Postgres(PgConnection),
}

impl Bare {
    /// An empty database: a schema on `server`, or else a SQLite file.
    async fn open(server: Option<&str>, name: &str) -> Fallible<(AnyStore, Self)> {
        let Some(server) = server else {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
            let url = format!("sqlite:{}/bench.db", folder.path().display());
            let store = showrunner_store::open(&url).await?;
            let mut connection = SqliteConnection::connect(&url).await?;
            connection.execute("PRAGMA synchronous = FULL").await?;
            return Ok((store, Self::Sqlite(connection, folder)));
        };
        let join = if server.contains('?') { '&' } else { '?' };
        let url = format!("{server}{join}options[search_path]=bench_{name}");
        let mut bare = Self::Postgres(PgConnection::connect(&url).await?);
        bare.run(format!("DROP SCHEMA IF EXISTS bench_{name} CASCADE; CREATE SCHEMA bench_{name}"))
            .await?;
        Ok((showrunner_store::open(&url).await?, bare))
    }

    async fn run(&mut self, sql: String) -> sqlx::Result<()> {
        match self {
            Self::Sqlite(connection, _) => connection.execute(AssertSqlSafe(sql)).await.map(drop),
            Self::Postgres(connection) => connection.execute(AssertSqlSafe(sql)).await.map(drop),
        }
    }

    /// The mean seconds of a prepared `UPDATE` of one small row.
    async fn update(&mut self) -> sqlx::Result<f64> {
        const UPDATE: &str = "UPDATE bare SET n = n + 1 WHERE id = 1";
        const TIMES: u32 = 40;
        let began = Instant::now();
        for _ in 0..TIMES {
            match self {
                Self::Sqlite(connection, _) => _ = sqlx::query(UPDATE).execute(connection).await?,
                Self::Postgres(connection) => _ = sqlx::query(UPDATE).execute(connection).await?,
            }
        }
        Ok((began.elapsed() / TIMES).as_secs_f64())
    }
}

/// Times the one step that rewrites the castlists, from the end of the commit before it.
#[derive(Clone)]
struct Stopwatch {
    store: AnyStore,
    last_commit_and_apply: Arc<Mutex<(Instant, Duration)>>,
}

impl Store for Stopwatch {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        self.store.load(key).await
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        self.store.list(guild, kind).await
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        self.store.commit(commit).await?;
        let (last_commit, apply) = &mut *self.last_commit_and_apply.lock().unwrap();
        if commit.writes().iter().any(|write| write.key().kind() == "castlists") {
            *apply = last_commit.elapsed();
        }
        *last_commit = Instant::now();
        Ok(())
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        self.store.due(limit).await
    }
}

struct Bot {
    show: Showrunner<u64, u64>,
    roster: MemoryRoster<u64, u64>,
    clock: ManualClock,
}

impl Bot {
    fn new(store: impl Store) -> Self {
        let (roster, clock) = (MemoryRoster::new(), ManualClock::new(UNIX_EPOCH));
        let builder = Showrunner::builder(store, MemoryAnnouncer::new(), roster.clone());
        Self { show: builder.clock(clock.clone()).seed(1).build(), roster, clock }
    }

    fn invite(&self, guild: &GuildId, players: u64) {
        for player in 0..players {
            self.roster.add_member(guild, GuildMember::new(player, "Castaway", [player % 2]));
        }
    }

    async fn cast(&self, guild: &GuildId, players: u64) -> Fallible {
        self.invite(guild, players);
        let tribes = self.show.edit_castlists(guild, |castlists| {
            (0..2).try_for_each(|tribe| castlists.add_tribe(&CastlistId::active(), tribe))
        });
        tribes.await?;
        Ok(self.show.sync_castlists(guild).await.map(drop)?)
    }

    /// Starts a swap into two tribes that none of the `earlier` swaps used.
    async fn start(&self, guild: &GuildId, earlier: u64, pace: Duration) -> Fallible {
        let request =
            SwapRequest::new(99, ChannelId::new("camp"), [2 * earlier + 2, 2 * earlier + 3]);
        let request = request.archive_name(format!("Before swap {earlier}")).pace(pace);
        Ok(self.show.start_swap(guild, &request).await.map(drop)?)
    }

    async fn finish(&self) -> Fallible {
        while let Some(next) = self.show.run_due().await? {
            self.clock.advance_to(next);
        }
        Ok(())
    }
}

fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The backup of a guild after each number of swaps in [`HISTORIES`].
async fn histories() -> Fallible<Vec<(u64, String)>> {
    let (bot, guild) = (Bot::new(MemoryStore::new()), GuildId::new("veteran"));
    bot.cast(&guild, PLAYERS).await?;
    let mut backups = Vec::new();
    for swaps in 0.. {
        if HISTORIES.contains(&swaps) {
            backups.push((swaps, bot.show.backup_with_secrets(&guild).await?));
        }
        if backups.len() == HISTORIES.len() {
            break;
        }
        bot.start(&guild, swaps, Duration::ZERO).await?;
        bot.finish().await?;
    }
    Ok(backups)
}

async fn steps(server: Option<&str>, histories: &[(u64, String)]) -> Fallible {
    let (store, mut bare) = Bare::open(server, "steps").await?;
    bare.run(
        "CREATE TABLE bare (id INTEGER PRIMARY KEY, n BIGINT); INSERT INTO bare VALUES (1, 0)"
            .into(),
    )
    .await?;
    let last_commit_and_apply = Arc::new(Mutex::new((Instant::now(), Duration::ZERO)));
    let bot =
        Bot::new(Stopwatch { store, last_commit_and_apply: Arc::clone(&last_commit_and_apply) });
    println!("  earlier swaps  pauses  bare UPDATE   step   applying the swap  mean of all steps");
    for (swaps, backup) in histories {
        for pace in [Duration::ZERO, PACE] {
            let mut samples = Vec::new();
            for round in 0..ROUNDS {
                let guild = GuildId::new(format!("{swaps}-{pace:?}-{round}"));
                bot.invite(&guild, PLAYERS);
                bot.show.restore_backup(&guild, backup.as_bytes()).await?;
                bot.start(&guild, *swaps, pace).await?;
                let update = bare.update().await?;
                let began = Instant::now();
                bot.finish().await?;
                let all = began.elapsed().as_secs_f64() / update;
                let apply = last_commit_and_apply.lock().unwrap().1.as_secs_f64() / update;
                samples.push([update * 1e6, (all - apply) / STEPS, apply, all / (STEPS + 1.0)]);
            }
            let [update, step, apply, all] =
                [0, 1, 2, 3].map(|i| median(samples.iter().map(|s| s[i])));
            let pauses = if pace.is_zero() { "none" } else { "15 s" };
            println!(
                "  {swaps:>13}  {pauses:>6}  {update:>8.0} µs  {step:>4.1}x  {apply:>17.1}x  {all:>16.1}x"
            );
        }
    }
    Ok(())
}

/// A bot with ten ceremonies in a pause, and `idle` guilds that have each finished a swap.
async fn crowd(server: Option<&str>, idle: u32) -> Fallible<(Bot, Bare)> {
    let (store, mut bare) = Bare::open(server, &format!("idle_{idle}")).await?;
    let (bot, model) = (Bot::new(store), GuildId::new("model"));
    bot.cast(&model, 2).await?;
    bot.start(&model, 0, Duration::ZERO).await?;
    bot.finish().await?;
    bot.show.prune(&model, UNIX_EPOCH + PACE).await?;
    let copies = format!(
        "WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {idle})
         INSERT INTO showrunner_records SELECT 'idle-' || n, kind, id, version, due, body
         FROM copies, showrunner_records WHERE guild = 'model'"
    );
    bare.run(copies).await?;
    for guild in (0..10).map(GuildId::new) {
        bot.cast(&guild, PLAYERS).await?;
        bot.start(&guild, 0, PACE).await?;
    }
    bot.show.run_due().await?;
    Ok((bot, bare))
}

async fn finding(server: Option<&str>) -> Fallible {
    let crowds = [crowd(server, 100).await?, crowd(server, 100_000).await?];
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..500 {
        for ((bot, _), samples) in crowds.iter().zip(&mut samples) {
            let began = Instant::now();
            bot.show.run_due().await?.ok_or("no ceremony is waiting")?;
            samples.push(began.elapsed().as_secs_f64() * 1e6);
        }
    }
    let [few, many] = samples.map(|samples| median(samples.into_iter()));
    let ratio = many / few;
    println!(
        "  finding what is due: {few:.0} µs with 100 idle guilds, {many:.0} µs with 100,000: {ratio:.2}x"
    );
    for (_, mut bare) in crowds {
        bare.run("DROP TABLE showrunner_records".into()).await?;
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible {
    let histories = histories().await?;
    println!("SQLite");
    steps(None, &histories).await?;
    finding(None).await?;
    let Ok(server) = std::env::var("SHOWRUNNER_POSTGRES_URL") else {
        println!("PostgreSQL is not measured: set SHOWRUNNER_POSTGRES_URL");
        return Ok(());
    };
    println!("PostgreSQL");
    steps(Some(&server), &histories).await?;
    finding(Some(&server)).await
}
