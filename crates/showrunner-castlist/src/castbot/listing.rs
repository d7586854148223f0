//! Which castlists a file has and which tribes are on each, across CastBot's three ways to say so.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Deserialize;
use serde::de::value::StrDeserializer;

use super::notes::{About, Notes};
use super::shapes::{CastlistData, GuildData, TribeData};
use super::{DEFAULT, GLOBAL, NoteTopic, Remark};
use crate::Sort;

/// The most places on castlists, over all tribes. Shared names could otherwise multiply a small
/// file into a huge guild.
pub(super) const MAX_LISTINGS: usize = 200_000;

const VIRTUAL: &str = "virtual_";

pub(super) struct Listing<'a> {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) data: Option<&'a CastlistData>,
    /// By their place among the file's tribes.
    pub(super) tribes: Vec<usize>,
}

impl<'a> Listing<'a> {
    pub(super) fn is_archive(&self) -> bool {
        self.id.starts_with("castlist_archive_")
    }

    pub(super) fn season(&self) -> Option<&'a str> {
        self.data?.season_id.text().filter(|&id| id != GLOBAL)
    }

    pub(super) fn sort(&self) -> Option<Sort> {
        sort(self.data?.settings.object()?.sort_strategy.text()?.trim())
    }

    /// The position of each tribe in the order that our own exports add.
    pub(super) fn tribe_order(&self) -> BTreeMap<&'a str, usize> {
        let order = self.data.and_then(|data| data.metadata.object()?.tribe_order.texts());
        order.into_iter().flatten().zip(0..).collect()
    }
}

pub(super) fn sort(text: &str) -> Option<Sort> {
    Sort::deserialize(StrDeserializer::<serde::de::value::Error>::new(text)).ok()
}

#[derive(Default)]
struct Index<'a> {
    listings: Vec<Listing<'a>>,
    by_id: BTreeMap<String, usize>,
    by_name: BTreeMap<String, Vec<usize>>,
}

/// The active castlist, then the others. `None` past [`MAX_LISTINGS`].
pub(super) fn listings<'a>(
    guild: &'a GuildData,
    tribes: &[(&str, &TribeData)],
    notes: &mut Notes,
) -> Option<Vec<Listing<'a>>> {
    let mut index = Index::default();
    let saved = || guild.castlist_configs.objects().chain(guild.castlists.objects());
    let active = saved().find(|(id, _)| *id == DEFAULT).map(|(_, data)| data);
    index.add(
        DEFAULT,
        active.and_then(|data| data.name.text()).unwrap_or("Active Castlist"),
        active,
    );
    for (id, data) in guild.castlist_configs.objects() {
        index.add(id, data.name.text().unwrap_or(id), Some(data));
    }
    for (id, data) in guild.castlists.objects() {
        let name = data.name.text().unwrap_or(id);
        if index.add(id, name, Some(data)) {
            notes.add(About(NoteTopic::Castlist, id), Remark::Misplaced(name.to_owned()));
        }
    }
    index.add_virtual(tribes, notes);

    let mut total = 0;
    for (place, &(key, tribe)) in tribes.iter().enumerate() {
        let on = index.castlists_of(About(NoteTopic::Tribe, key), tribe, notes);
        total += on.len();
        if total > MAX_LISTINGS {
            return None;
        }
        for listing in on {
            index.listings[listing].tribes.push(place);
        }
    }
    for listing in &mut index.listings {
        let positions = listing.tribe_order();
        listing.tribes.sort_by_key(|&tribe| positions.get(tribes[tribe].0).unwrap_or(&usize::MAX));
    }
    Some(index.listings)
}

fn ids_of(tribe: &TribeData) -> Vec<&str> {
    tribe.castlist_ids.texts().unwrap_or_else(|| tribe.castlist_id.text().into_iter().collect())
}

fn encoded_name(id: &str) -> Option<String> {
    let base64 =
        id.strip_prefix(VIRTUAL)?.trim_end_matches('=').replace('+', "-").replace('/', "_");
    String::from_utf8(URL_SAFE_NO_PAD.decode(base64).ok()?).ok().filter(|name| !name.is_empty())
}

impl<'a> Index<'a> {
    /// Returns whether the id was new.
    fn add(&mut self, id: &str, name: &str, data: Option<&'a CastlistData>) -> bool {
        if self.by_id.contains_key(id) {
            return false;
        }
        self.by_id.insert(id.to_owned(), self.listings.len());
        self.by_name.entry(name.to_owned()).or_default().push(self.listings.len());
        self.listings.push(Listing {
            id: id.to_owned(),
            name: name.to_owned(),
            data,
            tribes: vec![],
        });
        true
    }

    /// The castlists that exist only as a name on their tribes.
    fn add_virtual(&mut self, tribes: &[(&str, &TribeData)], notes: &mut Notes) {
        for (_, tribe) in tribes {
            if let Some(name) = tribe.castlist.text()
                && tribe.castlist_ids.texts().is_none()
                && tribe.castlist_id.text().is_none()
                && !self.by_name.contains_key(name)
                && !self.by_id.contains_key(name)
            {
                self.add(&format!("{VIRTUAL}{}", URL_SAFE_NO_PAD.encode(name)), name, None);
                if name.trim_matches([' ', '.']).eq_ignore_ascii_case(DEFAULT) {
                    notes.add(About(NoteTopic::Castlist, name), Remark::NearlyDefault);
                }
            }
        }
        for id in tribes.iter().flat_map(|(_, tribe)| ids_of(tribe)) {
            if let Some(name) = encoded_name(id)
                && self.add(id, &name, None)
            {
                notes.add(About(NoteTopic::Castlist, id), Remark::Rebuilt(name));
            }
        }
    }

    /// The castlists that have this as their name or their id.
    fn called(&self, name: &str) -> BTreeSet<usize> {
        self.by_name.get(name).into_iter().flatten().chain(self.by_id.get(name)).copied().collect()
    }

    fn castlists_of(
        &self,
        about: About<'_>,
        tribe: &TribeData,
        notes: &mut Notes,
    ) -> BTreeSet<usize> {
        let mut on = BTreeSet::new();
        let ids = ids_of(tribe);
        for id in &ids {
            match self.by_id.get(*id) {
                Some(&listing) => _ = on.insert(listing),
                None => notes.add(about, Remark::UnknownCastlist((*id).to_owned())),
            }
        }
        let name = tribe.castlist.text();
        if tribe.castlist_ids.texts().is_some() {
            let agrees = |name: &str| {
                ids.contains(&name) || on.iter().any(|&l| self.listings[l].name == name)
            };
            let mut older = tribe.castlist_id.text().into_iter().chain(name);
            if let Some(stale) = older.find(|name| !agrees(name)) {
                notes.add(about, Remark::StaleField(stale.to_owned()));
            }
            return on;
        }
        on.extend(name.into_iter().flat_map(|name| self.called(name)));
        if on.len() > 1 {
            notes.add(about, Remark::SeveralCastlists(on.len()));
        }
        on
    }
}
