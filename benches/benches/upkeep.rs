//! What a small preview waits for behind another guild's heavy ones, and what a whole store's
//! chores cost as it grows. Give `previews` after `--` to measure only those.

use std::fs::{self, File};
use std::time::{Duration, Instant};

use showrunner::swap::Rule;
use showrunner::{
    ChannelId, GuildId, GuildMember, MemoryAnnouncer, MemoryRoster, MemoryStore, Showrunner, Store,
    SwapRequest,
};
use tokio::task::JoinSet;

type Fallible<R = ()> = Result<R, Box<dyn std::error::Error>>;
type Show = Showrunner<u64, u64>;

fn show(store: impl Store, roster: &MemoryRoster<u64, u64>) -> Show {
    Showrunner::builder(store, MemoryAnnouncer::new(), roster.clone()).build()
}

async fn cast(
    show: &Show,
    roster: &MemoryRoster<u64, u64>,
    guild: &GuildId,
    size: u64,
) -> Fallible {
    (0..size).for_each(|id| roster.add_member(guild, GuildMember::new(id, "Castaway", [100])));
    show.add_tribe(guild, &100, None).await?;
    Ok(())
}

fn request(tribes: u64) -> SwapRequest<u64, u64> {
    SwapRequest::new(999, ChannelId::new("camp"), 0..tribes).archive_name("Old")
}

/// So many tangled rivalries that counting runs out of work. Each `variant` is another draw.
fn heavy(variant: u64) -> SwapRequest<u64, u64> {
    let pairs = (0..150).flat_map(|id| [1, 7, 20 + variant].map(|step| [id, (id + step) % 150]));
    pairs.map(Rule::apart).fold(request(5), SwapRequest::rule)
}

/// When the odds of `request` were ready, or were given up.
async fn odds(show: Show, guild: GuildId, request: SwapRequest<u64, u64>) -> Instant {
    let preview = show.preview_swap(&guild, &request).await.expect("the request is fit");
    drop(preview.odds().await);
    Instant::now()
}

async fn previews() -> Fallible {
    let (busy, other, roster) = (GuildId::new("busy"), GuildId::new("other"), MemoryRoster::new());
    let show = show(MemoryStore::new(), &roster);
    cast(&show, &roster, &busy, 150).await?;
    cast(&show, &roster, &other, 18).await?;

    let began = Instant::now();
    let one = odds(show.clone(), busy.clone(), heavy(0)).await - began;
    let began = Instant::now();
    let again = odds(show.clone(), busy.clone(), heavy(0).pace(Duration::ZERO)).await - began;

    let twelve = (1..=12).map(|variant| odds(show.clone(), busy.clone(), heavy(variant)));
    let twelve: JoinSet<_> = twelve.collect();
    tokio::task::yield_now().await;
    let began = Instant::now();
    let ready = odds(show.clone(), other, request(3)).await;
    let ahead = twelve.join_all().await.into_iter().filter(|ended| *ended < ready).count();
    let small = ready - began;
    println!("one heavy preview: {one:.1?}; again at another pace: {again:.1?}");
    println!(
        "a small one behind twelve: {small:.1?}, {:.3} of a heavy one; {ahead} ended before it",
        small.div_duration_f64(one)
    );
    Ok(())
}

/// The process's peak memory so far, on Linux.
fn peak_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim().into()
}

/// Every guild has 18 players and a ceremony that is not due yet.
async fn chores(guilds: u64) -> Fallible {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let roster = MemoryRoster::new();
    let open = async |name: &str| -> Fallible<Show> {
        let url = format!("sqlite:{}", folder.path().join(name).display());
        Ok(show(showrunner_store::open(&url).await?, &roster))
    };
    let (model, guild) = (show(MemoryStore::new(), &roster), GuildId::new("model"));
    cast(&model, &roster, &guild, 18).await?;
    model.start_swap(&guild, &request(3).pace(Duration::from_mins(2))).await?;
    model.run_due().await?;
    let one = model.backup_with_secrets(&guild).await?;
    let (old, new, path) =
        (open("old.db").await?, open("new.db").await?, folder.path().join("all"));
    for guild in (0..guilds).map(GuildId::new) {
        old.restore_backup(&guild, one.as_bytes()).await?;
    }

    let began = Instant::now();
    old.health().await?;
    let health = began.elapsed();
    let checked = old.prune_store(old.now()).await?.guilds;
    let prune = began.elapsed();
    let written = old.backup_store_with_secrets(File::create(&path)?).await?.guilds;
    let backup = began.elapsed();
    let restored = new.restore_store(File::open(&path)?).await?.guilds;
    let restore = began.elapsed();
    assert!(checked == written && written == restored);
    println!(
        "{restored} guilds on SQLite: health {health:.1?}, prune {:.1?}, backup {:.1?} ({} MB), \
         restore {:.1?}, peak memory {}",
        prune.saturating_sub(health),
        backup.saturating_sub(prune),
        fs::metadata(path)?.len() >> 20,
        restore.saturating_sub(backup),
        peak_memory(),
    );
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible {
    // These come first, since a heavy preview's memory would hide theirs.
    if !std::env::args().any(|word| word == "previews") {
        chores(1_000).await?;
        chores(10_000).await?;
    }
    previews().await
}
