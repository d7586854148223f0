//! Adding one guild of a CastBot file to its castlists.
//!
//! It only fills gaps, so that a host who imports last month's file by mistake loses nothing. An
//! odd value is left out with a note, and only a wrong structure is an error.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::active::{Standing, owns_global_finishes, standings};
use super::listing::{Listing, MAX_LISTINGS, listings, sort};
use super::notes::{About, Notes, snowflake};
use super::shapes::{GuildData, TribeData};
use super::{CastBotGuild, GLOBAL, Note, NoteTopic, Remark};
use crate::castlist::{Contents, FrozenTribe};
use crate::limits::checked_name;
use crate::{
    Castlist, CastlistError, CastlistId, Castlists, Event, MAX_NAME_CHARS, MAX_TEXT_CHARS, Member,
    Season, SeasonId, Tribe, millis,
};

/// Where the file's active castlist goes when the guild is playing with other tribes.
const SET_ASIDE: &str = "castlist_imported_default";

/// What [`Castlists::import_castbot`] did.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportReport {
    /// Whether it changed anything. A repeated import does not.
    pub changed: bool,
    /// The castlists that it added, with the active one if it filled that.
    pub added: Vec<CastlistId>,
    /// What was missing, ambiguous, skipped, recovered or inferred, in that order.
    pub notes: Vec<Note>,
}

pub(super) struct Import<'a, P, T> {
    pub(super) guild: Castlists<P, T>,
    pub(super) data: &'a GuildData,
    pub(super) roles: BTreeMap<&'a T, &'a Tribe>,
    /// Each with its key in the file.
    pub(super) tribes: Vec<(T, &'a str, &'a TribeData)>,
    pub(super) notes: Notes,
    added: Vec<CastlistId>,
}

impl<P: Clone + Ord + FromStr, T: Clone + Ord + FromStr> Castlists<P, T> {
    /// Adds what a CastBot file has and these castlists lack. It overwrites nothing, and what
    /// was deleted here stays deleted.
    ///
    /// CastBot keeps tribe membership, pronouns and timezones as Discord roles. `roster` brings
    /// those in, now or in a second import, and `roles` gives the roles' names and colours.
    ///
    /// ```
    /// use showrunner_castlist::{CastBotFile, Castlists, Member};
    ///
    /// let file = CastBotFile::parse(
    ///     br#"{"100000000000000001": {"tribes": {"200000000000000001": {"castlist": "default"}}}}"#,
    /// )?;
    /// let (ana, reef) = (300_000_000_000_000_001_u64, 200_000_000_000_000_001_u64);
    ///
    /// let mut guild = Castlists::new();
    /// guild.import_castbot(&file.guilds()[0], Some(&[Member::new(ana, [reef])]), &[])?;
    /// assert_eq!(guild.lineup().tribe_of(&ana), Some(&reef));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the result would be past a limit, or the roster repeats a member. Then nothing changes.
    pub fn import_castbot(
        &mut self,
        from: &CastBotGuild,
        roster: Option<&[Member<P, T>]>,
        roles: &[(T, Tribe)],
    ) -> Result<ImportReport, CastlistError<P, T>> {
        let mut notes = Notes::default();
        let tribes = notes.by_id(NoteTopic::Tribe, &from.data.tribes);
        let keyed: Vec<_> = tribes.iter().map(|&(_, key, data)| (key, data)).collect();
        let too_many = CastlistError::TooMany { what: "tribes on castlists", limit: MAX_LISTINGS };
        let listings = listings(&from.data, &keyed, &mut notes).ok_or(too_many)?;
        let roles = roles.iter().map(|(id, looks)| (id, looks)).collect();
        let mut import =
            Import { guild: self.clone(), data: &from.data, roles, tribes, notes, added: vec![] };

        import.add_tribes(&listings);
        import.add_castlists(&listings, &keyed)?;
        import.add_people(roster)?;

        let Import { guild, added, notes: Notes(mut notes), .. } = import;
        debug_assert_eq!(guild.check(), Ok(()));
        notes.sort_by_key(Note::kind);
        let changed = *self != guild;
        *self = guild;
        Ok(ImportReport { changed, added, notes })
    }
}

fn color(text: &str) -> Option<u32> {
    let rgb = match text.strip_prefix('#').or_else(|| text.strip_prefix("0x")) {
        Some(hex) => u32::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 6),
        None => text.parse().ok(),
    };
    rgb.filter(|&rgb| rgb <= 0xff_ff_ff)
}

fn add_missing<P: Ord>(kept: &mut BTreeMap<P, u32>, new: BTreeMap<P, u32>) {
    for (player, placement) in new {
        kept.entry(player).or_insert(placement);
    }
}

impl<P: Clone + Ord + FromStr, T: Clone + Ord + FromStr> Import<'_, P, T> {
    fn add_tribes(&mut self, listings: &[Listing<'_>]) {
        let listed: BTreeSet<_> = listings.iter().flat_map(|listing| &listing.tribes).collect();
        let seasons = self.data.application_configs.objects();
        let drafts: BTreeSet<_> = seasons
            .flat_map(|(_, season)| &season.draft_tribes.0)
            .map(|(key, _)| key.as_str())
            .collect();
        if !drafts.is_empty() {
            self.notes.general(Remark::SecretDraft);
        }
        for (place, (id, key, data)) in self.tribes.iter().enumerate() {
            if drafts.contains(key) && !listed.contains(&place) {
                continue;
            }
            let (about, role) = (About(NoteTopic::Tribe, key), self.roles.get(id));
            let name = role.and_then(|role| role.name.as_deref()).or(data.analytics_name.text());
            let name = self.notes.text(about, "name", name, MAX_NAME_CHARS);
            let emoji = self.notes.text(about, "emoji", data.emoji.text(), MAX_NAME_CHARS);
            let color = self.notes.value(about, "colour", &data.color, color);
            let color = color.or(role.and_then(|role| role.color).filter(|&rgb| rgb <= 0xff_ff_ff));
            let ranked = self.notes.placements(&data.rankings);
            if !ranked.is_empty() {
                self.notes.add(about, Remark::OlderPlacements);
            }
            let record = self.guild.tribes.entry(id.clone()).or_default();
            let had = std::mem::take(&mut record.tribe);
            record.tribe = Tribe {
                name: had.name.or(name),
                emoji: had.emoji.or(emoji),
                color: had.color.or(color),
            };
            add_missing(&mut record.placements, ranked);
        }
    }

    fn add_castlists(
        &mut self,
        listings: &[Listing<'_>],
        keyed: &[(&str, &TribeData)],
    ) -> Result<(), CastlistError<P, T>> {
        // Lost archives come last in the file, however old they are.
        let archives: Vec<_> =
            (0..listings.len()).filter(|&at| listings[at].is_archive()).collect();
        let mut by_age = archives.clone();
        by_age.sort_by_cached_key(|&at| {
            listings[at].data.and_then(|data| data.created_at.text()?.parse::<u64>().ok())
        });
        let mut order: Vec<_> = (0..listings.len()).collect();
        archives.into_iter().zip(by_age).for_each(|(slot, archive)| order[slot] = archive);

        let mut castlists = Vec::new();
        for at in order {
            castlists.push(self.castlist(&listings[at])?);
        }
        let active = castlists.remove(0);
        let filled = self.add_active(active, &standings(&listings[0], keyed), &mut castlists)?;
        let owns_global = owns_global_finishes(&listings[0], &listings[1..], keyed);
        let filled = filled.filter(|shown| owns_global || shown.as_str() != GLOBAL);
        self.add_seasons(&castlists, filled.as_ref())?;

        let known = self.guild.castlists().map(Castlist::id).chain(&self.guild.retired);
        let known: BTreeSet<&CastlistId> = known.collect();
        castlists.retain(|castlist| !known.contains(&castlist.id));
        self.added.extend(castlists.iter().map(|castlist| castlist.id.clone()));
        // What comes from CastBot is older than what was made here.
        self.guild.others.splice(0..0, castlists);
        Ok(())
    }

    fn castlist(&mut self, listing: &Listing<'_>) -> Result<Castlist<P, T>, CastlistError<P, T>> {
        let about = About(NoteTopic::Castlist, &listing.id);
        let ids = listing.tribes.iter().map(|&place| self.tribes[place].0.clone());
        let contents = if listing.is_archive() {
            let freeze = |id| FrozenTribe {
                tribe: self.guild.tribe_or_blank(&id).clone(),
                id,
                members: None,
            };
            Contents::Archive(ids.map(freeze).collect())
        } else {
            Contents::Custom(ids.collect())
        };
        let name = self.notes.text(about, "name", Some(&listing.name), MAX_NAME_CHARS);
        let name = name.unwrap_or_else(|| "Unnamed Castlist".to_owned());
        let mut castlist = Castlist::new(listing.id.as_str().into(), name, contents);
        if let Some(data) = listing.data {
            castlist.season = listing.season().map(SeasonId::from);
            castlist.created_by = data.created_by.text().and_then(snowflake);
            let created_at = data.created_at.text().and_then(|text| text.parse().ok());
            castlist.created_at = created_at.map(|at| millis::from_time(millis::to_time(at)));
            if let Some(settings) = data.settings.object() {
                castlist.sort = self
                    .notes
                    .value(about, "sort", &settings.sort_strategy, sort)
                    .unwrap_or_default();
            }
            if let Some(metadata) = data.metadata.object() {
                castlist.emoji =
                    self.notes.text(about, "emoji", metadata.emoji.text(), MAX_NAME_CHARS);
                castlist.description = self.notes.text(
                    about,
                    "description",
                    metadata.description.text(),
                    MAX_TEXT_CHARS,
                );
            }
            let mut positions = Vec::from_iter(self.notes.placements::<P>(&data.rankings));
            positions.sort_by_key(|&(_, position)| position);
            castlist.order = positions.into_iter().map(|(player, _)| player).collect();
        }
        castlist.check()?;
        Ok(castlist)
    }

    /// Fills the active castlist if its season has not begun. If it did, returns the key of the
    /// placements that CastBot would look up for it.
    fn add_active(
        &mut self,
        active: Castlist<P, T>,
        standings: &[(usize, Standing)],
        others: &mut Vec<Castlist<P, T>>,
    ) -> Result<Option<SeasonId>, CastlistError<P, T>> {
        let played = self.tribes_ever_active();
        let tribes = standings.iter().map(|&(place, _)| &self.tribes[place]);
        let (seen, unseen): (Vec<_>, Vec<_>) = tribes.partition(|(id, ..)| played.contains(id));
        if !seen.is_empty() {
            for (_, key, _) in unseen {
                self.notes.add(About(NoteTopic::Tribe, key), Remark::NotMadeActive);
            }
            return Ok(None);
        }
        let untouched = self.guild.current.history.is_empty();
        // With no tribe to tell a repeat by, only a guild that has nothing yet takes its settings.
        if unseen.is_empty()
            && !(untouched
                && self.guild.past.is_empty()
                && self.guild.active == Castlists::new().active)
        {
            return Ok(None);
        }
        if !untouched {
            self.notes.general(Remark::SetAside);
            if others.iter().all(|other| other.id.as_str() != SET_ASIDE) {
                others.push(Castlist {
                    id: SET_ASIDE.into(),
                    name: "Imported Castlist".to_owned(),
                    ..active
                });
            }
            return Ok(None);
        }
        for &(place, standing) in standings {
            let (id, key, _) = &self.tribes[place];
            let (event, remark) = match standing {
                Standing::InPlay => (Event::TribeAdded(id.clone()), None),
                Standing::Reused => (Event::TribeAdded(id.clone()), Some(Remark::ReusedTribe)),
                Standing::History => {
                    (Event::FormerTribeShown(id.clone()), Some(Remark::FormerTribe))
                }
            };
            self.guild.current.record(event)?;
            if let Some(remark) = remark {
                self.notes.add(About(NoteTopic::Tribe, key), remark);
            }
        }
        self.added.extend((!standings.is_empty()).then(CastlistId::active));
        let shown = active.season.clone();
        if let Some(id) = shown.as_ref().filter(|id| self.guild.find_season(id).is_none()) {
            let old = std::mem::replace(&mut self.guild.current.id, id.clone());
            let own =
                self.guild.others.iter_mut().filter(|other| other.season.as_ref() == Some(&old));
            own.for_each(|castlist| castlist.season = Some(id.clone()));
        }
        let season = Some(self.guild.current.id.clone());
        self.guild.active = Castlist { contents: Contents::Active, season, ..active };
        Ok(Some(shown.unwrap_or_else(|| GLOBAL.into())))
    }

    fn tribes_ever_active(&self) -> BTreeSet<T> {
        let events = self.guild.seasons().flat_map(Season::history);
        let tribes = events.flat_map(|entry| match &entry.event {
            Event::TribeAdded(tribe) | Event::FormerTribeShown(tribe) => {
                std::slice::from_ref(tribe)
            }
            Event::Swapped { swap, .. } => &swap.destinations,
            _ => &[],
        });
        tribes.cloned().collect()
    }

    /// `shown` is the key of the active cast's placements, if this import brought that cast.
    fn add_seasons(
        &mut self,
        castlists: &[Castlist<P, T>],
        shown: Option<&SeasonId>,
    ) -> Result<(), CastlistError<P, T>> {
        let mut placements = BTreeMap::new();
        for (key, rankings) in self.data.placements.objects() {
            placements.insert(key, self.notes.placements::<P>(rankings));
        }
        if let Some(finishes) = shown.and_then(|key| placements.get(key.as_str())) {
            add_missing(&mut self.guild.current.placements, finishes.clone());
        }
        add_missing(&mut self.guild.placements, placements.remove(GLOBAL).unwrap_or_default());

        let configs = self.data.application_configs.objects();
        let named = configs.filter_map(|(_, season)| {
            Some((
                season.season_id.text()?,
                Some(season.season_name.text().or(season.button_text.text()).unwrap_or_default()),
            ))
        });
        let used = castlists.iter().filter_map(Castlist::season).chain(shown).map(SeasonId::as_str);
        let unnamed: Vec<_> = used.chain(placements.keys().copied()).map(|id| (id, None)).collect();

        let Castlists { past, current, .. } = &mut self.guild;
        let mut existing: BTreeMap<_, _> =
            past.iter_mut().chain([current]).map(|season| (season.id.clone(), season)).collect();
        let (mut new, mut seen) = (Vec::new(), BTreeSet::from([GLOBAL]));
        for (id, name) in named.chain(unnamed).filter(|(id, _)| seen.insert(id)) {
            let about = About(NoteTopic::Season, id);
            if name.is_none() {
                self.notes.add(about, Remark::UnknownSeason);
            }
            let name = self.notes.text(
                about,
                "name",
                name.filter(|name| !name.is_empty()).or(Some(id)),
                MAX_NAME_CHARS,
            );
            let name = checked_name("season's name", name.as_deref().unwrap_or("Unnamed Season"))?;
            let mut finishes = placements.remove(id).unwrap_or_default();
            let id = SeasonId::from(id);
            if let Some(season) = existing.get_mut(&id) {
                if shown == Some(&id) {
                    season.name = name;
                }
                // What was played here knows its own players' finishes better.
                finishes.retain(|player, _| season.lineup().status(player).is_none());
                add_missing(&mut season.placements, finishes);
            } else {
                new.push(Season { placements: finishes, ..Season::new(id, name) });
            }
        }
        self.guild.past.splice(0..0, new);
        Ok(())
    }
}
