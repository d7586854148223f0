//! What hosts do to castlists and tribes.

use std::collections::BTreeSet;
use std::time::SystemTime;

use crate::castlist::Contents;
use crate::limits::{check_count, checked_name};
use crate::{
    Castlist, CastlistError, CastlistId, CastlistKind, Castlists, Event, MAX_PLAYERS, SeasonId,
    Sort, Tribe, millis,
};

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Sets how a tribe looks, on every castlist but the archives. It need not be on one yet.
    ///
    /// # Errors
    /// If the name or the emoji is too long, or the colour is past `0xFFFFFF`.
    pub fn set_tribe(&mut self, id: T, tribe: Tribe) -> Result<(), CastlistError<P, T>> {
        tribe.check()?;
        self.tribes.entry(id).or_default().tribe = tribe;
        Ok(())
    }

    /// Sets the members of a tribe that is out of play, such as the jury, for custom castlists.
    ///
    /// # Errors
    /// If the tribe is in play, or there are too many members.
    pub fn set_members(
        &mut self,
        id: T,
        members: impl IntoIterator<Item = P>,
    ) -> Result<(), CastlistError<P, T>> {
        if self.lineup().tribes().contains(&id) {
            return Err(CastlistError::TribeInPlay(id));
        }
        let members: Vec<P> = members.into_iter().take(MAX_PLAYERS + 1).collect();
        check_count("players", members.len(), MAX_PLAYERS)?;
        self.tribes.entry(id).or_default().members = Some(BTreeSet::from_iter(members));
        Ok(())
    }

    /// Creates an empty custom castlist, with no season. Its name need not be unique.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::Castlists;
    ///
    /// let mut guild = Castlists::new();
    /// let winners = guild.create_castlist("Hall of Fame", "host", UNIX_EPOCH)?;
    /// guild.add_tribe(&winners, "Winners")?;
    /// guild.set_members("Winners", ["Ana", "Bo"])?;
    ///
    /// let castlist = guild.castlist(&winners).ok_or("it was just created")?;
    /// assert_eq!(guild.tribes_on(castlist)[0].members, Some(vec![&"Ana", &"Bo"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the name is blank or too long.
    pub fn create_castlist(
        &mut self,
        name: &str,
        by: P,
        now: SystemTime,
    ) -> Result<CastlistId, CastlistError<P, T>> {
        let name = checked_name("castlist's name", name)?;
        let id = self.unused_id(now, |stamp| format!("castlist_{stamp}_custom"));
        self.others.push(Castlist {
            created_by: Some(by),
            created_at: Some(millis::from_time(now)),
            ..Castlist::new(id.clone(), name, Contents::Custom(Vec::new()))
        });
        Ok(id)
    }

    /// Deletes a custom castlist. Its tribes stay on any others.
    ///
    /// # Errors
    /// If there is no such castlist, or it is the active one or an archive.
    pub fn delete_castlist(&mut self, id: &CastlistId) -> Result<(), CastlistError<P, T>> {
        if self.editable(id)?.kind() == CastlistKind::Active {
            return Err(CastlistError::ActiveCastlist);
        }
        self.retire(id);
        Ok(())
    }

    /// Renames a castlist. Its id stays.
    ///
    /// # Errors
    /// If there is no such castlist, it is an archive, or the name is blank or too long.
    pub fn rename_castlist(
        &mut self,
        id: &CastlistId,
        name: &str,
    ) -> Result<(), CastlistError<P, T>> {
        self.editable(id)?.name = checked_name("castlist's name", name)?;
        Ok(())
    }

    /// Sets a castlist's description.
    ///
    /// # Errors
    /// If there is no such castlist, it is an archive, or the text is too long.
    pub fn set_description(
        &mut self,
        id: &CastlistId,
        text: Option<&str>,
    ) -> Result<(), CastlistError<P, T>> {
        self.edit(id, |castlist| castlist.description = text.map(str::to_owned))
    }

    /// Sets a castlist's emoji.
    ///
    /// # Errors
    /// If there is no such castlist, it is an archive, or the emoji is too long.
    pub fn set_emoji(
        &mut self,
        id: &CastlistId,
        emoji: Option<&str>,
    ) -> Result<(), CastlistError<P, T>> {
        self.edit(id, |castlist| castlist.emoji = emoji.map(str::to_owned))
    }

    /// Sets how a castlist orders the players of each tribe.
    ///
    /// # Errors
    /// If there is no such castlist, or it is an archive.
    pub fn set_sort(&mut self, id: &CastlistId, sort: Sort) -> Result<(), CastlistError<P, T>> {
        self.editable(id)?.sort = sort;
        Ok(())
    }

    /// Sets the host's order of a castlist's players, and sorts it by that.
    ///
    /// ```
    /// # use showrunner_castlist::*;
    /// # let mut guild = Castlists::new();
    /// # guild.add_tribe(&CastlistId::active(), "Atoll")?;
    /// # for player in ["Ana", "Bo", "Cy"] { guild.place(player, "Atoll")?; }
    /// guild.set_order(&CastlistId::active(), ["Cy", "Ana", "Bo"])?;
    /// let view = guild.view(&CastlistId::active(), &ViewOptions::new(std::time::UNIX_EPOCH))?;
    /// assert_eq!(view.sections[0].cards[0].player, "Cy");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such castlist, it is an archive, or the order repeats a player.
    pub fn set_order(
        &mut self,
        id: &CastlistId,
        order: impl IntoIterator<Item = P>,
    ) -> Result<(), CastlistError<P, T>> {
        self.edit(id, |castlist| {
            castlist.order = order.into_iter().take(MAX_PLAYERS + 1).collect();
            castlist.sort = Sort::Custom;
        })
    }

    /// Sets the season whose placements a custom castlist shows; `None` is the guild's own.
    ///
    /// # Errors
    /// If there is no such castlist or season, or the castlist is the active one or an archive.
    pub fn set_season(
        &mut self,
        id: &CastlistId,
        season: Option<&SeasonId>,
    ) -> Result<(), CastlistError<P, T>> {
        if id.is_active() {
            return Err(CastlistError::ActiveCastlist);
        }
        if let Some(season) = season {
            self.season_mut(season)?;
        }
        self.editable(id)?.season = season.cloned();
        Ok(())
    }

    /// Adds a tribe to the end of a castlist. On the active one, it comes into play empty.
    ///
    /// # Errors
    /// If there is no such castlist, it is an archive or is full, or it has the tribe already.
    pub fn add_tribe(&mut self, id: &CastlistId, tribe: T) -> Result<(), CastlistError<P, T>> {
        if id.is_active() {
            return self.current.record(Event::TribeAdded(tribe));
        }
        self.edit(id, |castlist| {
            if let Contents::Custom(tribes) = &mut castlist.contents {
                tribes.push(tribe);
            }
        })
    }

    /// Removes a tribe from one castlist. On the active one, its players stay in the game on no
    /// tribe, and a tribe shown as history is shown no more.
    ///
    /// # Errors
    /// If there is no such castlist, it is an archive, or it does not have the tribe.
    pub fn remove_tribe(&mut self, id: &CastlistId, tribe: T) -> Result<(), CastlistError<P, T>> {
        let Contents::Custom(tribes) = &mut self.editable(id)?.contents else {
            return self.current.record(Event::TribeRemoved(tribe));
        };
        let position = tribes.iter().position(|listed| *listed == tribe);
        tribes.remove(position.ok_or(CastlistError::UnknownTribe(tribe))?);
        Ok(())
    }

    pub(crate) fn retire(&mut self, id: &CastlistId) {
        self.others.retain(|castlist| castlist.id != *id);
        self.retired.insert(id.clone());
    }

    fn editable(&mut self, id: &CastlistId) -> Result<&mut Castlist<P, T>, CastlistError<P, T>> {
        let mut castlists = std::iter::once(&mut self.active).chain(&mut self.others);
        match castlists.find(|castlist| castlist.id == *id) {
            None => Err(CastlistError::UnknownCastlist(id.clone())),
            Some(found) if found.kind() == CastlistKind::Archive => {
                Err(CastlistError::Archived(id.clone()))
            }
            Some(found) => Ok(found),
        }
    }

    /// Keeps a change only if the castlist would still load.
    fn edit(
        &mut self,
        id: &CastlistId,
        change: impl FnOnce(&mut Castlist<P, T>),
    ) -> Result<(), CastlistError<P, T>> {
        let castlist = self.editable(id)?;
        let mut changed = castlist.clone();
        change(&mut changed);
        changed.check()?;
        *castlist = changed;
        Ok(())
    }
}
