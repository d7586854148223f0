//! A guild's last edits, with what it takes to undo each.
//!
//! It is a record of its own, so that castlists in which nothing was undone keep their format.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use showrunner_castlist::{CastlistError, Castlists, SeasonId};

use super::{Finish, RoleChanges, SeasonEdit, SeasonRevision};
use crate::engine::{Kind, Schedule, State, Transaction};
use crate::{ChannelId, Error, GuildId, Id, Showrunner};

/// How many edits can be undone in a row.
const LINES_KEPT: usize = 20;

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(crate) struct Journal<P, T> {
    /// The roles that the hosts chose.
    pub(super) roles: BTreeMap<Finish, T>,
    /// How many times it has changed.
    pub(super) changes: u64,
    /// Oldest first.
    lines: Vec<Line<P, T>>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(super) struct Line<P, T> {
    pub(super) edit: SeasonEdit<P, T>,
    /// The season that was current.
    season: SeasonId,
    /// The positions that it took in that season's history.
    entries: Range<usize>,
    /// The episode before it, and after it.
    episodes: (u32, u32),
    /// The placements set by hand that it changed, as they were.
    placements: Vec<(SeasonId, P, Option<u32>)>,
    pub(super) roles: RoleChanges<P, T>,
    /// Where it was announced.
    pub(super) channel: Option<ChannelId>,
}

impl<P, T> Default for Journal<P, T> {
    fn default() -> Self {
        Self { roles: BTreeMap::new(), changes: 0, lines: Vec::new() }
    }
}

impl<P: Id, T: Id> State for Journal<P, T> {
    fn format(&self) -> u32 {
        1
    }
}

impl<P: Id, T: Id> Line<P, T> {
    pub(super) fn new(
        edit: &SeasonEdit<P, T>,
        before: &Castlists<P, T>,
        after: &Castlists<P, T>,
        roles: RoleChanges<P, T>,
        channel: Option<ChannelId>,
    ) -> Self {
        let mut placements = Vec::new();
        for (season, later) in before.seasons().zip(after.seasons()) {
            let (old, new) = (season.corrected_placements(), later.corrected_placements());
            let players: BTreeSet<&P> = old.keys().chain(new.keys()).collect();
            for who in players.into_iter().filter(|who| old.get(who) != new.get(who)) {
                placements.push((season.id().clone(), who.clone(), old.get(who).copied()));
            }
        }
        let (before, after) = (before.season(), after.season());
        Self {
            edit: edit.clone(),
            season: before.id().clone(),
            entries: before.history().len()..after.history().len(),
            episodes: (before.episode(), after.episode()),
            placements,
            roles,
            channel,
        }
    }

    fn changed_nothing(&self) -> bool {
        self.entries.is_empty()
            && self.episodes.0 == self.episodes.1
            && self.placements.is_empty()
            && self.roles.touched().is_empty()
    }
}

impl<P: Id, T: Id> Journal<P, T> {
    /// Each term only grows, so the sum never comes round again.
    pub(super) fn revision(&self, castlists: &Castlists<P, T>) -> SeasonRevision {
        let recorded = castlists.seasons().map(|season| season.history().len() as u64 + 1);
        SeasonRevision(recorded.fold(self.changes, u64::wrapping_add))
    }

    /// Whether the last edit that gave or took this player's role gave it.
    pub(super) fn last_change(&self, player: &P, role: &T) -> Option<bool> {
        let change = (player.clone(), role.clone());
        self.lines.iter().rev().find_map(|Line { roles, .. }| {
            let was_granted = roles.granted.contains(&change);
            (was_granted || roles.revoked.contains(&change)).then_some(was_granted)
        })
    }

    pub(super) fn note(&mut self, line: Line<P, T>) {
        self.changes = self.changes.wrapping_add(1);
        if !line.changed_nothing() {
            self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT - 1));
            self.lines.push(line);
        }
    }

    /// Takes the last line's edit out of `castlists`. After a failure, neither may be saved.
    pub(super) fn undo(
        &mut self,
        castlists: &mut Castlists<P, T>,
    ) -> Result<Line<P, T>, CastlistError<P, T>> {
        let season = castlists.season();
        let line = self.lines.pop().filter(|line| {
            let (before, after) = line.episodes;
            line.season == *season.id() && (before == after || after == season.episode())
        });
        let line = line.ok_or(CastlistError::NothingToRetract)?;
        let (before, after) = line.episodes;
        if before > after {
            castlists.begin_episode(before)?;
        }
        castlists.retract(line.entries.clone())?;
        if before < after {
            castlists.correct_episode(before)?;
        }
        for (season, player, place) in &line.placements {
            castlists.set_placement(Some(season), player.clone(), *place)?;
        }
        self.changes = self.changes.wrapping_add(1);
        Ok(line)
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(super) async fn journal(&mut self, guild: &GuildId) -> Result<Journal<P, T>, Error<P, T>> {
        Ok(self.load(&Kind::Journal.key(guild, "")).await?.unwrap_or_default())
    }

    pub(super) fn put_journal(
        &mut self,
        guild: &GuildId,
        journal: &Journal<P, T>,
    ) -> Result<(), Error<P, T>> {
        Ok(self.put(&Kind::Journal.key(guild, ""), journal, Schedule::Idle)?)
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    pub(super) async fn journal(&self, guild: &GuildId) -> Result<Journal<P, T>, Error<P, T>> {
        Ok(self.read(&Kind::Journal.key(guild, "")).await?.unwrap_or_default())
    }
}
