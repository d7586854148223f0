//! What hosts do to players, episodes and seasons.

use std::time::SystemTime;

use crate::limits::{check_count, checked_name};
use crate::{
    ArchiveName, CastlistError, Castlists, Event, MAX_PLAYERS, Profile, Season, SeasonId, Status,
    millis,
};

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Replaces a player's profile. They need not be in the season; an empty one removes it.
    ///
    /// To change one part, use [`edit_profile`](Self::edit_profile).
    ///
    /// # Errors
    /// If a text or a list is past its limit, the timezone offset is a day or more, or the
    /// strength is not finite.
    pub fn set_profile(
        &mut self,
        player: P,
        mut profile: Profile<T>,
    ) -> Result<(), CastlistError<P, T>> {
        profile.check()?;
        profile.joined_at = profile.joined_at.map(millis::whole);
        if profile == Profile::new() {
            self.profiles.remove(&player);
        } else {
            self.forgotten.remove(&player);
            self.profiles.insert(player, profile);
        }
        Ok(())
    }

    /// Changes part of a player's profile, and keeps the rest, such as the name and picture that a
    /// [sync](Self::sync) brought.
    ///
    /// ```
    /// # use showrunner_castlist::Castlists;
    /// # let mut guild = Castlists::<u64, u64>::new();
    /// guild.edit_profile(7, |profile| profile.name("Inês"))?;
    /// guild.edit_profile(7, |profile| profile.category("gender", "F").strength(7.5))?;
    /// assert_eq!(guild.profile(&7).and_then(|it| it.name.as_deref()), Some("Inês"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`set_profile`](Self::set_profile).
    pub fn edit_profile(
        &mut self,
        player: P,
        edit: impl FnOnce(Profile<T>) -> Profile<T>,
    ) -> Result<(), CastlistError<P, T>> {
        let profile = self.profile(&player).cloned().unwrap_or_default();
        self.set_profile(player, edit(profile))
    }

    /// Removes a player's profile, and keeps a [sync](Self::sync) from bringing their name and
    /// picture back until a profile is set for them again. Their id stays in the history, the
    /// archives and the placements. Says whether anything changed.
    ///
    /// ```
    /// # use showrunner_castlist::{Castlists, Member};
    /// # let mut guild = Castlists::<u64, u64>::new();
    /// guild.add_player(7)?;
    /// guild.edit_profile(7, |profile| profile.name("Inês"))?;
    /// assert!(guild.forget(7));
    /// guild.sync(&[Member::new(7, []).name("Inês")])?;
    /// assert_eq!(guild.profile(&7), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forget(&mut self, player: P) -> bool {
        let had_profile = self.profiles.remove(&player).is_some();
        // Noting a stranger's id would store more about them than there was before.
        let is_known = had_profile || self.lineup().status(&player).is_some();
        (is_known && self.forgotten.insert(player)) || had_profile
    }

    /// Adds a player to the season, on no tribe. [`place`](Self::place) adds one on a tribe.
    ///
    /// # Errors
    /// If they are in the season already, or it is full.
    pub fn add_player(&mut self, player: P) -> Result<(), CastlistError<P, T>> {
        self.current.record(Event::Joined(player))
    }

    /// Puts a player on a tribe in play, and so off any other. A new player joins the season.
    ///
    /// ```
    /// use showrunner_castlist::{CastlistId, Castlists};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.add_tribe(&CastlistId::active(), "Dune")?;
    /// guild.place("Ana", "Reef")?;
    /// guild.place("Ana", "Dune")?;
    /// assert_eq!(guild.lineup().tribe_of(&"Ana"), Some(&"Dune"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the tribe is not in play, the player has been eliminated, or the season is full.
    pub fn place(&mut self, player: P, tribe: T) -> Result<(), CastlistError<P, T>> {
        if self.lineup().tribe_of(&player) == Some(&tribe) {
            return Ok(());
        }
        self.current.record(Event::Placed(player, tribe))
    }

    /// Takes a player off their tribe, or out of exile, and leaves them in the game.
    ///
    /// # Errors
    /// If they are not in the game.
    pub fn unplace(&mut self, player: P) -> Result<(), CastlistError<P, T>> {
        if self.lineup().status(&player) == Some(Status::Unplaced) {
            return Ok(());
        }
        self.current.record(Event::Unplaced(player))
    }

    /// Sends a player to exile: in the game on no tribe, until they are placed or swapped.
    ///
    /// # Errors
    /// If they are not in the game.
    pub fn exile(&mut self, player: P) -> Result<(), CastlistError<P, T>> {
        if self.lineup().status(&player) == Some(Status::Exiled) {
            return Ok(());
        }
        self.current.record(Event::Exiled(player))
    }

    /// Takes players out of the game. Those named in one call tie.
    ///
    /// The castlist shows them on their last tribe, with their placement, until the next swap.
    ///
    /// ```
    /// use showrunner_castlist::Castlists;
    ///
    /// let mut guild = Castlists::<u64, u64>::new();
    /// (1..=4).try_for_each(|player| guild.add_player(player))?;
    /// guild.eliminate([1])?;
    /// guild.eliminate([2, 3])?;
    ///
    /// let finishes = [1, 2, 3, 4].map(|player| guild.season().placement(&player));
    /// assert_eq!(finishes, [Some(4), Some(2), Some(2), Some(1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If one is not in the game, or is named twice. Then nobody is eliminated.
    pub fn eliminate(
        &mut self,
        players: impl IntoIterator<Item = P>,
    ) -> Result<(), CastlistError<P, T>> {
        let players: Vec<P> = players.into_iter().take(MAX_PLAYERS + 1).collect();
        check_count("players", players.len(), MAX_PLAYERS)?;
        if players.is_empty() {
            return Ok(());
        }
        self.current.record(Event::Eliminated(players))
    }

    /// Brings an eliminated player back: in the game on no tribe, until they are placed or
    /// swapped. They lose their placement, and those who went out after them drop a place.
    ///
    /// ```
    /// use showrunner_castlist::Castlists;
    ///
    /// let mut guild = Castlists::<u64, u64>::new();
    /// (1..=4).try_for_each(|player| guild.add_player(player))?;
    /// guild.eliminate([1])?;
    /// guild.eliminate([2])?;
    /// guild.bring_back(1)?;
    /// assert_eq!([1, 2].map(|player| guild.season().placement(&player)), [None, Some(4)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If they are not in the season, or were not eliminated.
    pub fn bring_back(&mut self, player: P) -> Result<(), CastlistError<P, T>> {
        self.record_without_placement(player, Event::Returned)
    }

    /// Strikes a player who was added by mistake from the season. Archives keep them.
    ///
    /// # Errors
    /// If they are not in the season.
    pub fn remove_player(&mut self, player: P) -> Result<(), CastlistError<P, T>> {
        self.record_without_placement(player, Event::Removed)
    }

    /// Sets a player's finish in a season, or among the guild's own placements for `None`.
    /// Any number of players may share one. A `placement` of `None` drops the one that was set.
    ///
    /// ```
    /// # use showrunner_castlist::*;
    /// # let mut guild = Castlists::new();
    /// # guild.add_tribe(&CastlistId::active(), "Atoll")?;
    /// # for player in ["Ana", "Bo", "Cy"] { guild.place(player, "Atoll")?; }
    /// let season = guild.season().id().clone();
    /// guild.set_placement(Some(&season), "Bo", Some(1))?;
    /// assert_eq!(guild.season().placement(&"Bo"), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such season, or the placement is 0.
    pub fn set_placement(
        &mut self,
        season: Option<&SeasonId>,
        player: P,
        placement: Option<u32>,
    ) -> Result<(), CastlistError<P, T>> {
        let placements = match season {
            Some(id) => &mut self.season_mut(id)?.placements,
            None => &mut self.placements,
        };
        match placement {
            Some(0) => {
                return Err(CastlistError::OutOfRange { what: "placement", range: "1 or more" });
            }
            Some(placement) => placements.insert(player, placement),
            None => placements.remove(&player),
        };
        Ok(())
    }

    /// Moves the season on to an episode. What happens next is recorded under it.
    ///
    /// # Errors
    /// If the season is past that episode.
    pub fn begin_episode(&mut self, episode: u32) -> Result<(), CastlistError<P, T>> {
        if episode < self.current.episode {
            return Err(CastlistError::EpisodePassed { episode, current: self.current.episode });
        }
        self.current.episode = episode;
        Ok(())
    }

    /// Ends the current season and starts another, with an empty active castlist.
    ///
    /// The old season keeps its history and placements, and its last tribes, if it has any, are
    /// archived as `archive_name`. Profiles and all other castlists carry over.
    ///
    /// A new guild is already in its first season. While nothing has happened in that, this only
    /// names it, as [`rename_season`](Self::rename_season) does.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::{CastlistId, Castlists};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Atoll")?;
    /// guild.place("Ana", "Atoll")?;
    /// guild.start_season("All-Stars", &"Season 1 Merge".parse()?, "host", UNIX_EPOCH)?;
    ///
    /// assert_eq!(guild.lineup().players_left(), 0);
    /// assert_eq!(guild.seasons().next().map(|first| first.path(&"Ana").len()), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the name is blank or too long.
    pub fn start_season(
        &mut self,
        name: &str,
        archive_name: &ArchiveName,
        by: P,
        now: SystemTime,
    ) -> Result<SeasonId, CastlistError<P, T>> {
        let name = checked_name("season's name", name)?;
        if self.past.is_empty() && self.current == Self::new().current {
            self.current = Season::new(self.current.id().clone(), name);
            self.plan.clear();
            return Ok(self.current.id().clone());
        }
        let mut number = self.past.len() + 2;
        let id = loop {
            let id = SeasonId::from(format!("season_{number}"));
            if self.find_season(&id).is_none() {
                break id;
            }
            number += 1;
        };
        let archive = self.freeze(archive_name, "the end of the season", by, now);
        self.others.extend(archive);
        self.active.season = Some(id.clone());
        self.active.order.clear();
        self.plan.clear();
        self.current.replay.checkpoint = None;
        self.past.push(std::mem::replace(&mut self.current, Season::new(id.clone(), name)));
        Ok(id)
    }

    /// Renames a season.
    ///
    /// # Errors
    /// If there is no such season, or the name is blank or too long.
    pub fn rename_season(&mut self, id: &SeasonId, name: &str) -> Result<(), CastlistError<P, T>> {
        self.season_mut(id)?.name = checked_name("season's name", name)?;
        Ok(())
    }

    fn record_without_placement(
        &mut self,
        player: P,
        event: fn(P) -> Event<P, T>,
    ) -> Result<(), CastlistError<P, T>> {
        let id = player.clone();
        self.current.record(event(player))?;
        self.current.placements.remove(&id);
        Ok(())
    }

    pub(crate) fn season_mut(
        &mut self,
        id: &SeasonId,
    ) -> Result<&mut Season<P, T>, CastlistError<P, T>> {
        let mut seasons = std::iter::once(&mut self.current).chain(&mut self.past);
        seasons
            .find(|season| season.id == *id)
            .ok_or_else(|| CastlistError::UnknownSeason(id.clone()))
    }
}
