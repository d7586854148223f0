//! `import`: moves guilds in from CastBot, all of them or none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use showrunner::castlist::{CastBotFile, CastBotGuild};
use showrunner::{GuildId, GuildMember};

use super::read_file;
use crate::terminal::{say, say_json};
use crate::{Bot, Result};

#[derive(clap::Args)]
pub(crate) struct Import {
    /// CastBot's data file, or an export of one guild.
    file: PathBuf,
    /// Imports only this guild.
    #[arg(long, value_name = "ID")]
    guild: Option<String>,
    /// Who holds which role, as `{"GUILD": [{"id": "…", "name": "…", "roles": ["…"]}]}`.
    #[arg(long, value_name = "FILE")]
    members: Option<PathBuf>,
}

#[derive(Deserialize)]
struct ListedMember {
    id: String,
    name: Option<String>,
    roles: Vec<String>,
}

#[derive(Default, Serialize)]
struct Report<'a> {
    guilds: BTreeMap<&'a str, Guild>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Guild {
    castlists: Vec<Castlist>,
}

#[derive(Serialize)]
struct Castlist {
    name: String,
    /// With those shown as history.
    tribes: Vec<String>,
}

impl Import {
    pub(super) async fn run(&self, bot: &Bot, json: bool) -> Result {
        let file = CastBotFile::parse(&read_file(&self.file)?)?;
        let guilds = match &self.guild {
            Some(id) => {
                std::slice::from_ref(file.guild(id).ok_or(format!("the file has no guild {id}"))?)
            }
            None => file.guilds(),
        };
        let imports = if let Some(members) = &self.members {
            fill_roster(bot, guilds, members)?;
            bot.show.import_castbot_with_roster(guilds).await?
        } else {
            bot.show.import_castbot(guilds).await?
        };

        let mut report = Report::default();
        for (id, import) in guilds.iter().map(CastBotGuild::id).zip(imports) {
            let saved = bot.show.castlists(&GuildId::new(id)).await?;
            let castlists = saved.castlists().map(|castlist| Castlist {
                name: castlist.name().to_owned(),
                tribes: saved
                    .tribes_on(castlist)
                    .into_iter()
                    .map(|tribe| tribe.id.clone())
                    .collect(),
            });
            report.guilds.insert(id, Guild { castlists: castlists.collect() });
            report.warnings.extend(import.notes.iter().map(|note| format!("guild {id}: {note}")));
        }
        if json {
            return Ok(say_json(&report)?);
        }
        for (id, guild) in report.guilds {
            say(format!("Guild {id}"))?;
            for Castlist { name, tribes } in guild.castlists {
                let tribes =
                    if tribes.is_empty() { "no tribes".to_owned() } else { tribes.join(", ") };
                say(format!("  {name}: {tribes}"))?;
            }
        }
        Ok(report.warnings.iter().try_for_each(|warning| say(format!("warning: {warning}")))?)
    }
}

fn fill_roster(bot: &Bot, guilds: &[CastBotGuild], path: &Path) -> Result {
    let mut lists: BTreeMap<String, Vec<ListedMember>> = serde_json::from_slice(&read_file(path)?)
        .map_err(|error| format!("{} is not a member list: {error}", path.display()))?;
    for guild in guilds.iter().map(CastBotGuild::id) {
        // An empty roster would freeze this guild's archives with nobody in them.
        let missing = || {
            format!("the member list has no guild {guild}; add it, or choose another with --guild")
        };
        for ListedMember { id, name, roles } in lists.remove(guild).ok_or_else(missing)? {
            let name = name.unwrap_or_else(|| id.clone());
            bot.roster.add_member(&GuildId::new(guild), GuildMember::new(id, name, roles));
        }
    }
    Ok(())
}
