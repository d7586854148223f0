//! Writing a guild as CastBot's `playerData.json`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{DEFAULT, GLOBAL, Note, Remark};
use crate::castlist::Contents;
use crate::{Castlist, CastlistKind, Castlists, Tribe};

/// What [`Castlists::export_castbot_over`] or [`Castlists::export_castbot`] wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastBotExport {
    /// The file, with this one guild.
    pub json: String,
    /// What CastBot's format cannot hold, and so is not in it.
    pub notes: Vec<Note>,
}

/// An object whose keys keep their order, which CastBot takes as the host's.
struct Ordered(Vec<(String, Value)>);

impl Serialize for Ordered {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Guild {
    players: Ordered,
    tribes: Ordered,
    castlist_configs: Ordered,
    placements: Ordered,
    application_configs: Ordered,
}

/// CastBot leaves out what it does not have.
fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(entries) = &mut object {
        entries.retain(|_, value| !value.is_null());
    }
    object
}

pub(super) fn texts<I: Display>(ids: impl IntoIterator<Item = I>) -> Option<Vec<String>> {
    Some(ids.into_iter().map(|id| id.to_string()).collect::<Vec<_>>()).filter(|ids| !ids.is_empty())
}

pub(super) fn rankings<'a, P: Display + 'a>(
    placed: impl IntoIterator<Item = (&'a P, u32)>,
) -> Option<Value> {
    let entry =
        |(player, placement): (&P, u32)| (player.to_string(), json!({ "placement": placement }));
    let entries: Map<_, _> = placed.into_iter().map(entry).collect();
    (!entries.is_empty()).then(|| entries.into())
}

impl<P: Clone + Ord + Display, T: Clone + Ord + Display> Castlists<P, T> {
    /// Writes the castlists, tribes, seasons, placements, ages and pinned tribes as CastBot keeps
    /// them, under the Discord id `guild`. CastBot's own importer does not take this form:
    /// [`export_castbot_over`](Self::export_castbot_over) writes the one that it does.
    ///
    /// ```
    /// use showrunner_castlist::{CastBotFile, CastlistId, Castlists};
    ///
    /// let mut guild = Castlists::<u64, u64>::new();
    /// guild.add_tribe(&CastlistId::active(), 200_000_000_000_000_001)?;
    /// let export = guild.export_castbot("100000000000000001");
    ///
    /// let mut copy = Castlists::<u64, u64>::new();
    /// copy.import_castbot(&CastBotFile::parse(export.json.as_bytes())?.guilds()[0], None, &[])?;
    /// assert_eq!(copy.lineup().tribes(), guild.lineup().tribes());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export_castbot(&self, guild: &str) -> CastBotExport {
        let profiles =
            self.profiles().filter(|(_, p)| p.age.is_some() || !p.former_tribes.is_empty());
        let players = profiles.map(|(id, profile)| {
            let age = profile.age.map(|age| age.to_string());
            (
                id.to_string(),
                without_nulls(json!({ "age": age, "vanityRoles": texts(&profile.former_tribes) })),
            )
        });
        let by_season =
            self.seasons().map(|season| (season.id().as_str(), rankings(season.placements())));
        let global =
            rankings(self.placements.iter().map(|(player, &placement)| (player, placement)));
        let placements = by_season
            .chain([(GLOBAL, global)])
            .filter_map(|(key, placed)| Some((key.to_owned(), placed?)));
        let seasons = self.seasons().map(|season| {
            (
                format!("config_{}", season.id()),
                json!({ "seasonId": season.id(), "seasonName": season.name() }),
            )
        });
        let data = Guild {
            players: Ordered(players.collect()),
            tribes: self.exported_tribes(),
            castlist_configs: Ordered(
                self.castlists().map(|c| (c.id().to_string(), self.exported(c))).collect(),
            ),
            placements: Ordered(placements.collect()),
            application_configs: Ordered(seasons.collect()),
        };
        // Every key is text and every value plain JSON, so writing cannot fail.
        let json =
            serde_json::to_string_pretty(&BTreeMap::from([(guild, data)])).unwrap_or_default();
        CastBotExport { json, notes: self.export_notes() }
    }

    pub(super) fn export_notes(&self) -> Vec<Note> {
        let mut notes = vec![Note::general(Remark::NoHistoryExported)];
        if self.archives().next().is_some() {
            notes.push(Note::general(Remark::NoArchivesExported));
        }
        let ids = self.castlists().flat_map(|castlist| self.tribe_ids(castlist)).map(T::to_string);
        let players =
            self.seasons().flat_map(|season| season.placements().into_keys()).map(P::to_string);
        if ids.chain(players).any(|id| super::notes::snowflake::<String>(&id).is_none()) {
            notes.push(Note::general(Remark::ForeignIdsExported));
        }
        notes
    }

    pub(super) fn tribe_ids<'a>(&'a self, castlist: &'a Castlist<P, T>) -> Vec<&'a T> {
        match &castlist.contents {
            Contents::Active => {
                self.lineup().tribes().iter().chain(self.lineup().former_tribes()).collect()
            }
            Contents::Archive(tribes) => tribes.iter().map(|frozen| &frozen.id).collect(),
            Contents::Custom(tribes) => tribes.iter().collect(),
        }
    }

    fn exported(&self, castlist: &Castlist<P, T>) -> Value {
        let metadata = json!({
            "description": castlist.description(),
            "emoji": castlist.emoji(),
            "tribeOrder": texts(self.tribe_ids(castlist)),
        });
        without_nulls(json!({
            "id": castlist.id(),
            "name": castlist.name(),
            "type": if castlist.kind() == CastlistKind::Active { "system" } else { "custom" },
            "seasonId": castlist.season(),
            "createdAt": castlist.created_at,
            "createdBy": castlist.created_by().map(P::to_string),
            "settings": { "sortStrategy": castlist.sort() },
            "metadata": without_nulls(metadata),
            "rankings": rankings(castlist.order().iter().zip(1..)),
        }))
    }

    /// Every tribe, from the active castlist's to those on none, and the ids of each one's castlists.
    pub(super) fn listed_tribes(&self) -> (Vec<&T>, BTreeMap<&T, Vec<&str>>) {
        let mut order = Vec::new();
        let mut listed_on = BTreeMap::<&T, Vec<&str>>::new();
        for castlist in self.castlists() {
            for id in self.tribe_ids(castlist) {
                let on = listed_on.entry(id).or_default();
                order.extend(on.is_empty().then_some(id));
                on.push(castlist.id().as_str());
            }
        }
        order.extend(self.tribes.keys().filter(|id| !listed_on.contains_key(id)));
        (order, listed_on)
    }

    fn exported_tribes(&self) -> Ordered {
        let (order, listed_on) = self.listed_tribes();
        let former: BTreeSet<&T> = self.lineup().former_tribes().iter().collect();
        let tribe = |id: &T| {
            let mut on = listed_on.get(id).cloned().unwrap_or_default();
            let is_vanity = former.contains(id);
            if is_vanity {
                // A former tribe's first castlist is its archive.
                on.sort_by_key(|&castlist| castlist == DEFAULT);
            }
            let Tribe { name, emoji, color } = self.tribe_or_blank(id);
            let ranked = self.tribes.get(id).into_iter().flat_map(|record| &record.placements);
            let ranked = rankings(ranked.map(|(player, &placement)| (player, placement)));
            let data = json!({
                "castlistId": on.first(),
                "castlistIds": on,
                "isVanity": is_vanity.then_some(true),
                "analyticsName": name,
                "emoji": emoji,
                "color": color.map(|rgb| format!("#{rgb:06X}")),
                "type": ranked.as_ref().map(|_| "alumni_placements"),
                "rankings": ranked,
            });
            (id.to_string(), without_nulls(data))
        };
        Ordered(order.into_iter().map(tribe).collect())
    }
}
