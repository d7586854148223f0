//! The made-up season.
//!
//! What to do next is read from the saved castlists, never from a variable, so the program can be
//! killed anywhere and run again.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use showrunner::castlist::{CastlistError, CastlistId, Castlists, Profile, Tribe};
use showrunner::{ChannelId, GuildId, GuildMember, SwapRequest};

use crate::terminal::{Event, Listing, Style};
use crate::{Bot, Result};

pub(crate) const GUILD: &str = "island";
pub(crate) const HOST: &str = "Host";

const CAST: [&str; 18] = [
    "Amara", "Björn", "Chen", "Dalia", "Emeka", "Farah", "Goran", "Hana", "Inês", "Jamal", "Keiko",
    "Luca", "Mateo", "Nadia", "Omar", "Priya", "Quinn", "Rosa",
];

const TRIBES: [(&str, &str, u32); 6] = [
    ("Ember", "🔥", 0xE4_57_2E),
    ("Tide", "🌊", 0x2E_86_DE),
    ("Fern", "🌿", 0x3F_A3_4D),
    ("Dune", "🐪", 0xE0_A5_26),
    ("Orchid", "🌸", 0xB5_54_C4),
    ("Atoll", "🌴", 0x17_A3_98),
];

pub(crate) async fn play(bot: &Bot, pace: Duration, seed: Option<u64>, style: Style) -> Result {
    let (show, guild) = (&bot.show, &GuildId::new(GUILD));
    show.edit_castlists(guild, enter_cast).await?;
    fill_roster(bot, guild).await?;
    loop {
        // Plays the ceremony that was just started, or the one that a crash cut short.
        show.run_until_idle().await?;
        let castlists = show.castlists(guild).await?;
        let (season, left) = (castlists.season(), castlists.lineup().players_left());
        // Each step has a generator of its own, so that a restart changes no seeded draw.
        let step = season.history().len() as u64;
        let mut rng =
            seed.map_or_else(rand::make_rng, |seed| StdRng::seed_from_u64(seed ^ (step << 48)));
        let swap_into = |tribes: &[&str]| {
            let tribes = tribes.iter().map(ToString::to_string);
            SwapRequest::new(HOST.to_owned(), ChannelId::new("camp"), tribes).pace(pace)
        };
        let request = match (season.swaps().count(), left) {
            (_, ..=1) => break,
            (0, ..=15) => {
                swap_into(&["Fern", "Dune", "Orchid"]).archive_name("Original Tribes").vanity(true)
            }
            (1, ..=10) => swap_into(&["Atoll"]).archive_name("Pre-Merge Tribes"),
            _ => {
                let players =
                    castlists.lineup().players().filter(|(_, status)| status.is_in_game());
                let (player, _) = players.choose(&mut rng).ok_or("nobody is left")?;
                let episode = season.episode();
                show.edit_castlists(guild, |castlists| {
                    castlists.eliminate([player.clone()])?;
                    castlists.begin_episode(episode + 1)
                })
                .await?;
                style.print(&Event::Eliminated { episode, player, placement: left })?;
                continue;
            }
        };
        let request = if seed.is_some() { request.seed(rng.random()) } else { request };
        show.start_swap(guild, &request).await?;
    }

    let castlists = show.castlists(guild).await?;
    for castlist in castlists.archives().chain([castlists.active()]) {
        style.print(&Event::Castlist(Listing::of(&castlists, castlist)))?;
    }
    for (player, _) in castlists.lineup().players().filter(|(_, status)| status.is_in_game()) {
        style.print(&Event::Winner { player })?;
    }
    Ok(())
}

/// Puts the cast on the first two tribes, unless an earlier run has.
fn enter_cast(
    castlists: &mut Castlists<String, String>,
) -> std::result::Result<(), CastlistError<String, String>> {
    if !castlists.season().history().is_empty() {
        return Ok(());
    }
    for (name, emoji, color) in TRIBES {
        castlists.set_tribe(name.into(), Tribe::new().name(name).emoji(emoji).color(color))?;
    }
    for ((tribe, ..), players) in TRIBES.into_iter().zip(CAST.chunks(CAST.len() / 2)) {
        castlists.add_tribe(&CastlistId::active(), tribe.into())?;
        for &player in players {
            castlists.set_profile(player.into(), Profile::new().name(player))?;
            castlists.place(player.into(), tribe.into())?;
        }
    }
    Ok(())
}

/// Discord remembers members and their roles between runs. The roster in memory has to be told.
pub(crate) async fn fill_roster(bot: &Bot, guild: &GuildId) -> Result {
    let castlists = bot.show.castlists(guild).await?;
    let lineup = castlists.lineup();
    for (player, _) in lineup.players() {
        bot.roster.add_member(
            guild,
            GuildMember::new(player.clone(), player, lineup.tribe_of(player).cloned()),
        );
    }
    Ok(())
}
