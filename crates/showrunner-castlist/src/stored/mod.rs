//! The stored format. Lineups are not in it: loading replays each season's history, and so runs
//! the same checks as the edits did.
//!
//! Archives are stored whole, because they must not change even if a later release replays
//! differently.

mod check;
pub(crate) mod pairs;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::castlist::Contents;
use crate::limits::checked_name;
use crate::plan::PlanData;
use crate::tribe::TribeRecord;
use crate::{Castlist, CastlistId, Castlists, Entry, Profile, Season, SeasonId, SeasonPlan, Sort};

/// Format 2 adds the forgotten players, categories with several values, time zones,
/// maroonings, merges in one message, the jury, the finale, corrections and a plan's outline.
const NEWEST_FORMAT: u32 = 2;

/// Refuses another format as soon as it is read, before a later field can fail less clearly.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Format(u32);

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        match format {
            1..=NEWEST_FORMAT => Ok(Self(format)),
            0 => Err("there is no castlist format 0".to_owned()),
            _ => Err(format!(
                "these castlists are in format {format}, and this version reads format \
                 {NEWEST_FORMAT}; upgrade showrunner-castlist"
            )),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<'a, P: Clone + Ord, T: Clone + Ord> {
    format: Format,
    profiles: Pairs<'a, P, Profile<T>>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    forgotten: Vec<P>,
    tribes: Pairs<'a, T, TribeRecord<P>>,
    /// The active one first.
    castlists: Vec<StoredCastlist<'a, P, T>>,
    retired: Cow<'a, BTreeSet<CastlistId>>,
    /// The current one last.
    seasons: Vec<StoredSeason<'a, P, T>>,
    plan: Cow<'a, PlanData<P, T>>,
    placements: Pairs<'a, P, u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredCastlist<'a, P: Clone + Ord, T: Clone> {
    id: CastlistId,
    name: String,
    description: Option<String>,
    emoji: Option<String>,
    season: Option<SeasonId>,
    created_by: Option<P>,
    created_at: Option<u64>,
    sort: Sort,
    order: Cow<'a, [P]>,
    contents: Cow<'a, Contents<P, T>>,
}

#[derive(Serialize, Deserialize)]
struct StoredSeason<'a, P: Clone + Ord, T: Clone> {
    id: SeasonId,
    name: String,
    episode: u32,
    placements: Pairs<'a, P, u32>,
    history: Cow<'a, [Entry<P, T>]>,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
#[serde(bound(
    serialize = "K: Serialize, V: Serialize",
    deserialize = "K: Deserialize<'de>, V: Deserialize<'de>"
))]
struct Pairs<'a, K: Clone + Ord, V: Clone>(
    #[serde(serialize_with = "pairs::serialize", deserialize_with = "pairs::owned")]
    Cow<'a, BTreeMap<K, V>>,
);

impl<P, T> Castlists<P, T> {
    /// The format that these castlists are saved in: the lowest that can hold them.
    pub fn stored_format(&self) -> u32 {
        let profiles = self.profiles.values().map(Profile::stored_format);
        let planned = self.plan.swaps().map(|(_, swap, _)| swap.stored_format());
        let events = self.seasons().flat_map(Season::history).map(|it| it.event.stored_format());
        events
            .chain(profiles)
            .chain(planned)
            .chain(self.plan.outline().map(|_| 2))
            .fold(if self.forgotten.is_empty() { 1 } else { 2 }, u32::max)
    }
}

impl<P: Clone + Ord + Serialize, T: Clone + Ord + Serialize> Serialize for Castlists<P, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Stored {
            format: Format(self.stored_format()),
            profiles: Pairs(Cow::Borrowed(&self.profiles)),
            forgotten: self.forgotten.iter().cloned().collect(),
            tribes: Pairs(Cow::Borrowed(&self.tribes)),
            castlists: self.castlists().map(StoredCastlist::of).collect(),
            retired: Cow::Borrowed(&self.retired),
            seasons: self.seasons().map(StoredSeason::of).collect(),
            plan: Cow::Borrowed(&self.plan.0),
            placements: Pairs(Cow::Borrowed(&self.placements)),
        }
        .serialize(to)
    }
}

impl<'de, P, T> Deserialize<'de> for Castlists<P, T>
where
    P: Clone + Ord + Deserialize<'de>,
    T: Clone + Ord + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let loaded = Stored::deserialize(from)?.load();
        loaded.map_err(|damage| de::Error::custom(format_args!("damaged castlists: {damage}")))
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Stored<'_, P, T> {
    fn load(self) -> Result<Castlists<P, T>, String> {
        let mut seasons = self.seasons;
        let current = seasons.pop().ok_or("there is no season")?;
        let past =
            seasons.into_iter().map(|season| season.load(false)).collect::<Result<_, _>>()?;
        let mut castlists = self.castlists.into_iter().map(StoredCastlist::load);
        let guild = Castlists {
            profiles: self.profiles.0.into_owned(),
            forgotten: self.forgotten.into_iter().collect(),
            tribes: self.tribes.0.into_owned(),
            active: castlists.next().ok_or("there is no active castlist")?,
            others: castlists.collect(),
            retired: self.retired.into_owned(),
            current: current.load(true)?,
            past,
            plan: SeasonPlan(self.plan.into_owned()),
            placements: self.placements.0.into_owned(),
        };
        guild.check()?;
        Ok(guild)
    }
}

impl<'a, P: Clone + Ord, T: Clone> StoredCastlist<'a, P, T> {
    fn of(castlist: &'a Castlist<P, T>) -> Self {
        Self {
            id: castlist.id.clone(),
            name: castlist.name.clone(),
            description: castlist.description.clone(),
            emoji: castlist.emoji.clone(),
            season: castlist.season.clone(),
            created_by: castlist.created_by.clone(),
            created_at: castlist.created_at,
            sort: castlist.sort,
            order: Cow::Borrowed(&castlist.order),
            contents: Cow::Borrowed(&castlist.contents),
        }
    }

    fn load(self) -> Castlist<P, T> {
        Castlist {
            id: self.id,
            name: self.name,
            description: self.description,
            emoji: self.emoji,
            season: self.season,
            created_by: self.created_by,
            created_at: self.created_at,
            sort: self.sort,
            order: self.order.into_owned(),
            contents: self.contents.into_owned(),
        }
    }
}

impl<'a, P: Clone + Ord, T: Clone + Ord> StoredSeason<'a, P, T> {
    fn of(season: &'a Season<P, T>) -> Self {
        Self {
            id: season.id.clone(),
            name: season.name.clone(),
            episode: season.episode,
            placements: Pairs(Cow::Borrowed(&season.placements)),
            history: Cow::Borrowed(&season.history),
        }
    }

    fn load(self, is_current: bool) -> Result<Season<P, T>, String> {
        let damage = |fault: &str| format!("season {:?} {fault}", self.id.as_str());
        let name = checked_name::<P, T>("season's name", &self.name)
            .map_err(|_| damage("has a bad name"))?;
        let mut season = Season::new(self.id.clone(), name);
        season.placements = self.placements.0.into_owned();
        season.relive(self.history.into_owned(), is_current).map_err(|index| {
            damage(&format!("has an impossible entry {} in its history", index + 1))
        })?;
        if self.episode < season.episode {
            return Err(damage("is at an episode that it has passed"));
        }
        season.episode = self.episode;
        Ok(season)
    }
}
