//! `replay`: recorded seasons, taken through the real use cases.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner::castlist::{ArchiveName, CastlistError, CastlistId, Profile, Status};
use showrunner::swap::Format;
use showrunner::{
    ChannelId, GuildId, GuildMember, MemoryAnnouncer, MemoryRoster, MemoryStore, Showrunner,
    SwapRequest,
};

use super::{Guild, read_file};
use crate::season::HOST;
use crate::terminal::{Listing, say, say_json};
use crate::{Bot, Options, Result};

pub(super) const GUILD: &str = "survivor";

type Tribes = BTreeMap<String, Vec<String>>;
type Edit = std::result::Result<(), CastlistError<String, String>>;

#[derive(clap::Args)]
pub(crate) struct Replay {
    /// The seasons, as docs/castlists.md describes them.
    file: PathBuf,
}

#[derive(Deserialize)]
struct Recording {
    seasons: Vec<Season>,
}

#[derive(Deserialize)]
struct Season {
    #[serde(rename = "season")]
    number: u32,
    #[serde(default)]
    castaways: BTreeMap<String, Castaway>,
    stages: Vec<Stage>,
}

#[derive(Deserialize)]
struct Castaway {
    gender: Option<String>,
    age: Option<u16>,
}

#[derive(Deserialize)]
struct Stage {
    episode: u32,
    tribes: Tribes,
    /// Who was still on each old tribe when this stage began.
    #[serde(default)]
    before: Tribes,
    #[serde(default)]
    joined: Vec<String>,
    #[serde(default)]
    exiled: Vec<String>,
}

#[derive(Serialize)]
struct Line<'a> {
    season: u32,
    castlists: Vec<Listing<'a>>,
}

impl Replay {
    pub(super) async fn run(&self, bot: &Bot, options: &Options) -> Result {
        let recording: Recording =
            serde_json::from_slice(&read_file(&self.file)?).map_err(|error| {
                format!("{} is not a file of seasons: {error}", self.file.display())
            })?;
        let kept = &GuildId::new(GUILD);
        if bot.show.castlists(kept).await? != Guild::new() {
            return Err("the database has replayed seasons already; give --db a new file".into());
        }
        for season in &recording.seasons {
            season
                .rehearse(kept)
                .await
                .map_err(|error| format!("season {}: {error}", season.number))?;
        }
        for (index, season) in recording.seasons.iter().enumerate() {
            // Analytics wants the seasons in one guild. Unless they are kept, a guild each is
            // quicker, because every edit loads its whole guild.
            let guild = if options.db.is_some() { kept } else { &GuildId::new(index) };
            season.play(bot, guild).await?;
            print(season.number, &bot.show.castlists(guild).await?, options.json)?;
        }
        Ok(())
    }
}

impl Season {
    /// Plays the season in memory, so that a bad file leaves the database as it was.
    async fn rehearse(&self, guild: &GuildId) -> Result {
        let roster = MemoryRoster::new();
        let show = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), roster.clone());
        self.play(&Bot { show: show.build(), roster }, guild).await
    }

    async fn play(&self, bot: &Bot, guild: &GuildId) -> Result {
        let (first, later) = self.stages.split_first().ok_or("it has no stages")?;
        let (show, last_tribes) = (&bot.show, ArchiveName::new("Final Tribes")?);
        show.edit_castlists(guild, |castlists| {
            let name = format!("Season {}", self.number);
            if castlists.season().history().is_empty() {
                castlists.rename_season(&castlists.season().id().clone(), &name)?;
            } else {
                castlists.start_season(&name, &last_tribes, HOST.to_owned(), show.now())?;
            }
            self.enter_cast(castlists, first)
        })
        .await?;
        for (player, tribe) in first.seats() {
            bot.roster.add_member(guild, GuildMember::new(player.clone(), player, [tribe]));
        }

        for (swaps, stage) in later.iter().enumerate() {
            show.edit_castlists(guild, |castlists| stage.lead_up(castlists)).await?;
            for player in stage.joined.iter().chain(&first.exiled) {
                bot.roster.add_member(guild, GuildMember::new(player.clone(), player, []));
            }
            let archive = if swaps == 0 {
                "Original Tribes".to_owned()
            } else {
                format!("Tribes of Swap {swaps}")
            };
            let request = SwapRequest::new(
                HOST.to_owned(),
                ChannelId::new("camp"),
                stage.tribes.keys().cloned(),
            )
            .format(Format::Host(stage.seats().collect()))
            .archive_name(archive)
            .pace(Duration::ZERO);
            show.drive_ceremony(guild, show.start_swap(guild, &request).await?).await?;
            if !stage.exiled.is_empty() {
                show.edit_castlists(guild, |castlists| stage.exile(castlists)).await?;
            }
        }
        Ok(())
    }

    fn enter_cast(&self, castlists: &mut Guild, first: &Stage) -> Edit {
        for (player, castaway) in &self.castaways {
            let mut profile = Profile::new();
            profile.age = castaway.age;
            profile
                .categories
                .extend(castaway.gender.clone().map(|gender| ("gender".to_owned(), gender)));
            castlists.set_profile(player.clone(), profile)?;
        }
        for tribe in first.tribes.keys() {
            castlists.add_tribe(&CastlistId::active(), tribe.clone())?;
        }
        for (player, tribe) in first.seats() {
            // Placing alone would quietly move a player who is listed twice.
            castlists.add_player(player.clone())?;
            castlists.place(player, tribe)?;
        }
        first.exiled.iter().try_for_each(|player| castlists.add_player(player.clone()))?;
        first.exile(castlists)
    }
}

impl Stage {
    fn seats(&self) -> impl Iterator<Item = (String, String)> {
        self.tribes.iter().flat_map(|(tribe, members)| {
            members.iter().map(|player| (player.clone(), tribe.clone()))
        })
    }

    /// The eliminations and returns since the previous stage. The file does not have the order of
    /// the votes, so those who went out between two stages tie, in the episode before this one.
    fn lead_up(&self, castlists: &mut Guild) -> Edit {
        let (lineup, episode) = (castlists.lineup(), castlists.season().episode());
        let remaining: BTreeSet<&String> = self.before.values().flatten().collect();
        let out = lineup
            .players()
            .filter(|(player, status)| status.is_in_game() && !remaining.contains(player));
        let out: Vec<String> = out.map(|(player, _)| player.clone()).collect();
        castlists.begin_episode(self.episode.saturating_sub(1).max(episode))?;
        castlists.eliminate(out)?;
        castlists.begin_episode(self.episode)?;
        for player in self.joined.iter().cloned() {
            match castlists.lineup().status(&player) {
                Some(Status::Eliminated) => castlists.bring_back(player)?,
                _ => castlists.add_player(player)?,
            }
        }
        Ok(())
    }

    fn exile(&self, castlists: &mut Guild) -> Edit {
        self.exiled.iter().try_for_each(|player| castlists.exile(player.clone()))
    }
}

/// The current season's archives, then the active castlist.
fn print(season: u32, guild: &Guild, json: bool) -> Result {
    let archives = guild.archives().filter(|archive| archive.season() == Some(guild.season().id()));
    let castlists: Vec<_> =
        archives.chain([guild.active()]).map(|list| Listing::of(guild, list)).collect();
    if json {
        return Ok(say_json(&Line { season, castlists })?);
    }
    let sizes = |listing: &Listing<'_>| {
        let tribes =
            listing.tribes.iter().map(|(tribe, members)| format!("{tribe} {}", members.len()));
        tribes.collect::<Vec<_>>().join(", ")
    };
    Ok(say(format!(
        "Season {season}: {}",
        castlists.iter().map(sizes).collect::<Vec<_>>().join(" → ")
    ))?)
}
