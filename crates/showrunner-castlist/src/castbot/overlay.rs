//! Writing a guild for CastBot's own importer, over what CastBot had.
//!
//! That importer replaces the whole guild, so the export starts from the host's earlier file and
//! edits it. A value that we have is written over theirs, and one that we lack leaves theirs be.
//! Only two things are taken away, since CastBot would show a wrong game with them: a tribe's
//! place on a castlist of ours that no longer has it, and the finish of a player who is back.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::time::UNIX_EPOCH;

use serde_json::{Value, json};

use super::document::Object;
use super::export::{rankings, texts};
use super::listing::{Listing, listings};
use super::notes::{About, Notes, snowflake};
use super::shapes::{GuildData, TribeData};
use super::{CastBotExport, CastBotFileError, DEFAULT, GLOBAL, Note, NoteTopic, Remark, file};
use crate::{Castlist, CastlistId, CastlistKind, Castlists, Season, Sort, Tribe, ViewOptions};

/// Where the tribes of their active castlist go if ours has others and no castlist has them.
const EARLIER: &str = "castlist_earlier_default";

impl<P: Clone + Ord + Display, T: Clone + Ord + Display> Castlists<P, T> {
    /// Writes the file that CastBot's importer takes for the guild with the Discord id `guild`.
    ///
    /// That importer replaces all that CastBot has for the guild. Give the bytes of the host's
    /// `earlier` file from CastBot, and whatever only that has is kept: timezones, pronoun roles,
    /// applications, secret drafts, and castlists that were never imported. So the result is for
    /// the guild's hosts alone. Other guilds in the file are left out.
    ///
    /// ```
    /// use showrunner_castlist::{CastlistId, Castlists};
    ///
    /// let mut guild = Castlists::<u64, u64>::new();
    /// guild.add_tribe(&CastlistId::active(), 200_000_000_000_000_001)?;
    /// let earlier = br#"{"100000000000000001": {"serverName": "Pelican Cay"}}"#;
    /// let export = guild.export_castbot_over("100000000000000001", Some(earlier))?;
    /// assert!(export.json.contains("Pelican Cay") && export.json.contains("200000000000000001"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `earlier` is not CastBot's data, or has nothing for this guild.
    pub fn export_castbot_over(
        &self,
        guild: &str,
        earlier: Option<&[u8]>,
    ) -> Result<CastBotExport, CastBotFileError> {
        let mut notes = Notes(self.export_notes());
        let (mut envelope, theirs) = if let Some(bytes) = earlier {
            file::as_envelope(bytes, guild)?
        } else {
            notes.0.insert(0, Note::general(Remark::NoEarlierFile));
            Default::default()
        };
        envelope.set_if_absent("exportVersion", "1.0");
        envelope.remove("exportDate");
        envelope.set("guildId", guild);
        envelope.set("dataType", "playerData");

        let tribes: Vec<_> = theirs.tribes.objects().collect();
        let listings = listings(&theirs, &tribes, &mut Notes::default()).ok_or_else(|| {
            let reason = "it has too many tribes on castlists".to_owned();
            CastBotFileError::Foreign { line: 1, column: 1, reason }
        })?;
        // A guild where nothing was ever played has no active castlist to put in place of theirs.
        let has_active =
            earlier.is_none() || self.seasons().any(|season| !season.history().is_empty());
        let ours = self.castlists().filter(|it| has_active || it.kind() != CastlistKind::Active);
        let mut overlay = Overlay {
            guild: self,
            castlists: ours.collect(),
            theirs: &theirs,
            out: envelope.open("data"),
            notes,
        };
        overlay.write_players();
        overlay.write_tribes(&tribes, &listings);
        overlay.write_castlists(&listings);
        overlay.write_seasons(has_active);
        overlay.out.set_if_absent("timezones", json!({}));
        overlay.out.set_if_absent("pronounRoleIDs", json!([]));

        let Notes(notes) = overlay.notes;
        // Every key is text and every value plain JSON, so writing cannot fail.
        let json = serde_json::to_string_pretty(&envelope).unwrap_or_default();
        Ok(CastBotExport { json, notes })
    }
}

struct Overlay<'a, P, T> {
    guild: &'a Castlists<P, T>,
    /// The castlists to write.
    castlists: Vec<&'a Castlist<P, T>>,
    theirs: &'a GuildData,
    out: &'a mut Object,
    notes: Notes,
}

/// Says which castlists a tribe is on, in all three of CastBot's ways.
fn list_on(tribe: &mut Object, castlists: &[&str]) {
    tribe.set("castlistIds", castlists);
    for key in ["castlistId", "castlist"] {
        match castlists.first() {
            Some(&first) => tribe.set(key, first),
            None => tribe.remove(key),
        }
    }
}

fn place<'p, P: Display + 'p>(table: &mut Object, placed: impl IntoIterator<Item = (&'p P, u32)>) {
    for (player, placement) in placed {
        table.open(&player.to_string()).set("placement", placement);
    }
}

impl<P: Clone + Ord + Display, T: Clone + Ord + Display> Overlay<'_, P, T> {
    /// CastBot shows a player's former tribes only as their vanity roles.
    fn write_players(&mut self) {
        let view = self.guild.view(&CastlistId::active(), &ViewOptions::new(UNIX_EPOCH));
        let cards = view.into_iter().flat_map(|view| view.sections).flat_map(|it| it.cards);
        let mut former: BTreeMap<P, Vec<T>> =
            self.guild.profiles().map(|(id, it)| (id.clone(), it.former_tribes.clone())).collect();
        for card in cards {
            former.insert(card.player, card.former_tribes.into_iter().map(|it| it.id).collect());
        }
        let theirs: BTreeMap<_, _> = self.theirs.players.objects().collect();
        let players = self.out.open("players");
        for (id, former) in former {
            let key = id.to_string();
            if let Some(age) = self.guild.profile(&id).and_then(|profile| profile.age) {
                players.open(&key).set("age", age.to_string());
            }
            if let Some(ours) = texts(former) {
                let had = theirs.get(key.as_str()).and_then(|it| it.vanity_roles.texts());
                let mut roles = had.unwrap_or_default();
                roles.extend(ours.iter().map(String::as_str));
                let mut seen = BTreeSet::new();
                roles.retain(|&role| seen.insert(role));
                players.open(&key).set("vanityRoles", roles);
            }
        }
    }

    fn write_tribes(&mut self, tribes: &[(&str, &TribeData)], listings: &[Listing<'_>]) {
        let guild = self.guild;
        let (order, mut listed_on) = guild.listed_tribes();
        let former: BTreeSet<&T> = guild.lineup().former_tribes().iter().collect();
        let mut were_on = BTreeMap::<&str, Vec<&Listing<'_>>>::new();
        for listing in listings {
            for &place in &listing.tribes {
                were_on.entry(tribes[place].0).or_default().push(listing);
            }
        }
        let written: BTreeSet<&str> = self.castlists.iter().map(|it| it.id().as_str()).collect();

        for id in order {
            let key = id.to_string();
            let mut on = listed_on.remove(id).unwrap_or_default();
            // CastBot never reads `isVanity`: every tribe on its active castlist is in play.
            on.retain(|&castlist| castlist != DEFAULT || !former.contains(id));
            let were = were_on.remove(key.as_str()).unwrap_or_default();
            let was_active = were.iter().any(|it| it.id == DEFAULT) && !former.contains(id);
            on.extend(self.keep(were.into_iter().filter(|it| !written.contains(it.id.as_str()))));
            self.list(&key, on, was_active);

            let tribe = self.out.open("tribes").open(&key);
            if former.contains(id) {
                tribe.set("isVanity", true);
            } else if guild.lineup().tribes().contains(id) {
                tribe.remove("isVanity");
            }
            let Tribe { name, emoji, color } = guild.tribe_or_blank(id);
            tribe.set("analyticsName", name.as_deref());
            tribe.set("emoji", emoji.as_deref());
            tribe.set("color", color.map(|rgb| format!("#{rgb:06X}")));
            if let Some(record) = guild.tribes.get(id).filter(|it| !it.placements.is_empty()) {
                if !tribe.has("rankings") {
                    tribe.set_if_absent("type", "alumni_placements");
                }
                place(tribe.open("rankings"), record.placements.iter().map(|(p, &at)| (p, at)));
            }
        }
        // The rest are tribes that only CastBot knows. They stay where they are, but not in play.
        // Their fields are written anew if they name a castlist of ours, whose name may be new.
        for (key, were) in were_on {
            let is_role = snowflake::<String>(key).is_some();
            if is_role && were.iter().any(|it| written.contains(it.id.as_str())) {
                let leaves = |it: &Listing<'_>| it.id == DEFAULT && written.contains(DEFAULT);
                let was_active = were.iter().any(|it| leaves(it));
                let on = self.keep(were.into_iter().filter(|it| !leaves(it)));
                self.list(key, on, was_active);
            }
        }
        self.out.open("tribes").arrange(&texts(guild.lineup().tribes()).unwrap_or_default());
    }

    /// The ids of castlists of theirs that a tribe stays on. One that exists only as a name on its
    /// tribes is saved, since that name is about to be replaced by the id.
    fn keep<'l, 'd: 'l>(
        &mut self,
        listings: impl Iterator<Item = &'l Listing<'d>>,
    ) -> Vec<&'l str> {
        let kept = listings.inspect(|it| {
            if it.data.is_none() && it.id != DEFAULT {
                let config = self.out.open("castlistConfigs").open(&it.id);
                config.set("id", it.id.as_str());
                config.set("name", it.name.as_str());
                config.set("type", "custom");
            }
        });
        kept.map(|it| it.id.as_str()).collect()
    }

    /// Lists a tribe, and finds a place for one that leaves their active castlist for none.
    fn list(&mut self, key: &str, mut on: Vec<&str>, was_active: bool) {
        if was_active && on.is_empty() {
            on.push(EARLIER);
            self.notes.add(About(NoteTopic::Tribe, key), Remark::NoLongerActive);
            let configs = self.out.open("castlistConfigs");
            if !configs.has(EARLIER) {
                // It takes the season and the sort that showed these tribes' finishes.
                let mut config = configs.open(DEFAULT).clone();
                config.set("id", EARLIER);
                config.set("name", "Earlier Castlist");
                config.set("type", "custom");
                config.open("metadata").remove("isDefault");
                configs.set_object(EARLIER, config);
            }
        }
        on.sort_by_key(|&castlist| castlist != DEFAULT);
        list_on(self.out.open("tribes").open(key), &on);
    }

    fn write_castlists(&mut self, listings: &[Listing<'_>]) {
        let theirs: BTreeMap<_, _> = listings.iter().map(|it| (it.id.as_str(), it)).collect();
        for castlist in &self.castlists {
            let id = castlist.id().as_str();
            let config = self.out.open("castlistConfigs").open(id);
            config.set("id", id);
            config.set("name", castlist.name());
            config.set_if_absent("type", if id == DEFAULT { "system" } else { "custom" });
            config.set("seasonId", json!(castlist.season()));
            config.set_if_absent("createdAt", castlist.created_at);
            config.set_if_absent("createdBy", castlist.created_by().map(P::to_string));
            // An import gives our default sort to a castlist that has none. Nobody chose it.
            let is_unsorted = theirs.get(id).is_some_and(|it| id != DEFAULT && it.sort().is_none());
            if !is_unsorted || castlist.sort() != Sort::default() {
                config.open("settings").set("sortStrategy", json!(castlist.sort()));
            }
            config.set("rankings", rankings(castlist.order().iter().zip(1..)));
            let metadata = config.open("metadata");
            metadata.set("description", castlist.description());
            metadata.set("emoji", castlist.emoji());
            metadata.set("tribeOrder", texts(self.guild.tribe_ids(castlist)).unwrap_or_default());
        }
    }

    fn write_seasons(&mut self, with_current: bool) {
        let guild = self.guild;
        let configs = self.theirs.application_configs.objects();
        let mut keys = BTreeMap::new();
        for (key, id) in configs.filter_map(|(key, it)| Some((key, it.season_id.text()?))) {
            keys.entry(id).or_insert(key);
        }
        let is_written = |it: &&Season<P, T>| with_current || it.id() != guild.season().id();
        for season in guild.seasons().filter(is_written) {
            let id = season.id().as_str();
            let key = keys.get(id).map_or_else(|| format!("config_{id}"), |&key| key.to_owned());
            let config = self.out.open("applicationConfigs").open(&key);
            config.set("seasonId", id);
            config.set("seasonName", season.name());
            config.set_if_absent("questions", Value::Array(Vec::new()));

            let (table, placed) = (self.out.open("placements").open(id), season.placements());
            for player in season.lineup().seats.keys().filter(|it| !placed.contains_key(it)) {
                table.remove(&player.to_string());
            }
            place(table, placed);
        }
        let placed = guild.placements.iter().map(|(player, &at)| (player, at));
        place(self.out.open("placements").open(GLOBAL), placed);
    }
}
