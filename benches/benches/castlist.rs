//! How views, analytics and imports grow, from 50 seasons with 1,000 players to ten times that.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant, UNIX_EPOCH};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use showrunner_castlist::{
    Analytics, CastBotFile, CastlistId, Castlists, FinishedSwap, Member, Profile, SwapEffect,
    SwapMethod, SwapNumber, Tribe, ViewOptions,
};

type Guild = Castlists<u64, u64>;
type Outcome<T> = Result<T, Box<dyn Error>>;

/// Ids as long as Discord's, which an import insists on.
const ID: u64 = 100_000_000_000_000_000;

/// Each season starts with two tribes, swaps into three, merges, and is played to a winner.
fn play(seasons: u64, cast: u64) -> Outcome<(Guild, Vec<Member<u64, u64>>)> {
    let (mut guild, mut rng) = (Guild::new(), StdRng::seed_from_u64(1));
    let mut roster = Vec::new();
    for season in 0..seasons {
        let now = UNIX_EPOCH + Duration::from_hours(season);
        if season > 0 {
            guild.start_season(&format!("Season {season}"), &"Merge".parse()?, ID, now)?;
        }
        let tribes: Vec<u64> = (0..6).map(|n| ID + 6 * season + n).collect();
        for &tribe in &tribes {
            guild.set_tribe(tribe, Tribe::new().name(format!("Tribe {}", tribe - ID)))?;
        }
        let mut left: Vec<u64> = (0..cast).map(|n| ID + cast * season + n).collect();
        tribes[..2].iter().try_for_each(|&tribe| guild.add_tribe(&CastlistId::active(), tribe))?;
        for (&player, &tribe) in left.iter().zip(tribes[..2].iter().cycle()) {
            guild.set_profile(
                player,
                Profile::new().name(format!("Émile {:05}", player - ID)).age(30),
            )?;
            guild.place(player, tribe)?;
        }
        for episode in 1..cast {
            guild.begin_episode(episode.try_into()?)?;
            left.shuffle(&mut rng);
            let to = [(cast / 4, &tribes[2..5]), (cast / 2, &tribes[5..])]
                .into_iter()
                .find(|(at, _)| *at == episode);
            if let Some((_, to)) = to {
                let effect = SwapEffect::replace("Old Tribes".parse()?).vanity(true);
                let at = now + Duration::from_secs(episode);
                let swap = FinishedSwap::new(
                    SwapNumber::new(season * cast + episode),
                    ID,
                    at,
                    SwapMethod::Uniform,
                    effect,
                );
                let seats = left.iter().copied().zip(to.iter().copied().cycle());
                guild.apply_swap(swap.destinations(to.iter().copied()).seats(seats))?;
            }
            guild.eliminate(left.pop())?;
        }
        let member = |(player, path): (u64, Vec<_>)| {
            Member::new(
                player,
                path.into_iter().map(|stint: showrunner_castlist::Stint<u64>| stint.tribe),
            )
        };
        roster.extend(guild.season().paths().into_iter().map(member));
    }
    Ok((guild, roster))
}

/// The fastest call in half a second, since other load can only add time, and its output's size.
fn measure(mut work: impl FnMut() -> Outcome<usize>) -> Outcome<(f64, usize)> {
    let (began, mut fastest, mut runs) = (Instant::now(), f64::INFINITY, 0);
    loop {
        let start = Instant::now();
        let size = black_box(work()?);
        fastest = fastest.min(start.elapsed().as_secs_f64() * 1e3);
        runs += 1;
        if runs >= 5 && began.elapsed() > Duration::from_millis(500) {
            return Ok((fastest, size));
        }
    }
}

const ROWS: [&str; 6] = [
    "view of the active castlist (cards)",
    "view of a middle archive (cards)",
    "chart of a season (bytes)",
    "analytics with every pair (pairs)",
    "CastBot import with members (bytes read)",
    "loading the guild (bytes read)",
];

fn measure_all(seasons: u64, cast: u64) -> Outcome<[(f64, usize); 6]> {
    let (guild, roster) = play(seasons, cast)?;
    let cards = |id: &CastlistId| {
        let view = guild.view(id, &ViewOptions::new(UNIX_EPOCH))?;
        Ok(view.sections.iter().map(|section| section.cards.len()).sum())
    };
    let archive = guild.archives().nth(usize::try_from(seasons)? / 2 * 3).ok_or("no archive")?;
    let (export, stored) = (guild.export_castbot("1").json, serde_json::to_string(&guild)?);
    Ok([
        measure(|| cards(&CastlistId::active()))?,
        measure(|| cards(archive.id()))?,
        measure(|| Ok(guild.chart(guild.season().id())?.len()))?,
        measure(|| Ok(Analytics::new(guild.seasons()).time_together().count()))?,
        measure(|| {
            let file = CastBotFile::parse(export.as_bytes())?;
            black_box(Guild::new().import_castbot(&file.guilds()[0], Some(&roster), &[])?);
            Ok(export.len())
        })?,
        measure(|| Ok(serde_json::from_str::<Guild>(&stored).map(|_| stored.len())?))?,
    ])
}

fn main() -> Outcome<()> {
    let (base, longer, wider) =
        (measure_all(50, 20)?, measure_all(500, 20)?, measure_all(50, 200)?);
    println!("{:42}{:>12}{:>26}{:>26}", "", "50 x 20", "500 seasons x 20", "50 seasons x 200");
    for (row, name) in ROWS.iter().enumerate() {
        let (millis, size) = base[row];
        let growth = |(larger_millis, larger_size): (f64, usize)| -> Outcome<String> {
            let sizes = f64::from(u32::try_from(larger_size)?) / f64::from(u32::try_from(size)?);
            Ok(format!("time x{:.1}, size x{sizes:.1}", larger_millis / millis))
        };
        println!(
            "{name:42}{millis:>9.3} ms{:>26}{:>26}",
            growth(longer[row])?,
            growth(wider[row])?
        );
    }
    Ok(())
}
