//! A guild's results, as counts. An ending reads and writes one small record for each of its players
//! and one for the guild, however many games or members there have been.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{AvalonId, AvalonTable};
use crate::avalon::{GameOverView, MerlinMode, Role, Side, WinReason};
use crate::engine::{Kind, Schedule, State, Transaction};
use crate::format_version::FormatVersion;
use crate::{Error, GuildId, Id, Key, Showrunner};

/// Some games, and how many of them were won.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AvalonTally {
    /// How many were played.
    pub games: u32,
    /// How many were won.
    pub wins: u32,
}

impl AvalonTally {
    fn plus(self, other: Self) -> Self {
        let games = self.games.saturating_add(other.games);
        Self { games, wins: self.wins.saturating_add(other.wins) }
    }

    fn count(&mut self, is_won: bool) {
        *self = self.plus(Self { games: 1, wins: is_won.into() });
    }
}

/// One player's results in a guild.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AvalonRecord {
    /// Each role that they have ended a game with. It is the true one, so Melron is not Merlin.
    pub roles: Vec<(Role, AvalonTally)>,
}

impl AvalonRecord {
    /// Their games on one side.
    pub fn side(&self, side: Side) -> AvalonTally {
        let roles = self.roles.iter().filter(|(role, _)| role.side() == side);
        roles.fold(AvalonTally::default(), |sum, (_, tally)| sum.plus(*tally))
    }

    /// All their games.
    pub fn total(&self) -> AvalonTally {
        self.side(Side::Good).plus(self.side(Side::Evil))
    }
}

/// How Merlin, or Merlin Pure, has fared under one mode.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MerlinRecord {
    /// What he was told.
    pub mode: MerlinMode,
    /// The games that he was dealt in, and those that good won.
    pub tally: AvalonTally,
    /// How often the assassin named someone as Merlin.
    pub hunted: u32,
    /// How often that was him.
    pub found: u32,
}

/// A guild's results. They name nobody.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AvalonTotals {
    /// Every game, and those that good won.
    pub good: AvalonTally,
    /// Each mode that has been played, in the order of their first games.
    pub merlin: Vec<MerlinRecord>,
}

/// Either kind of counts, as it is stored.
#[derive(Serialize, Deserialize)]
pub(crate) struct Counted<C> {
    format: FormatVersion<1>,
    counts: C,
}

impl<C: Serialize> State for Counted<C> {
    fn format(&self) -> u32 {
        1
    }
}

/// The entry that `is_wanted`, which is `blank` if there was none.
fn entry<E>(entries: &mut Vec<E>, is_wanted: impl Fn(&E) -> bool, blank: E) -> &mut E {
    let place = entries.iter().position(is_wanted).unwrap_or(entries.len());
    entries.extend((place == entries.len()).then_some(blank));
    &mut entries[place]
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Counts an ending in this commit.
    pub(super) async fn count_avalon(
        &mut self,
        guild: &GuildId,
        ending: &GameOverView<P>,
        mode: MerlinMode,
    ) -> Result<(), Error<P, T>> {
        let (winner, mut has_merlin) = (ending.outcome.winner, false);
        for player in &ending.revealed.players {
            let role = player.revealed_special_role;
            has_merlin |= matches!(role, Role::Merlin | Role::MerlinPure);
            let count = |record: &mut AvalonRecord| {
                let blank = (role, AvalonTally::default());
                entry(&mut record.roles, |it| it.0 == role, blank).1.count(role.side() == winner);
                record.roles.sort_by_key(|it| it.0);
            };
            self.count(&Kind::AvalonPlayer.key(guild, &player.id), count).await?;
        }
        let count = |totals: &mut AvalonTotals| {
            totals.good.count(winner == Side::Good);
            if has_merlin {
                let blank = MerlinRecord { mode, ..MerlinRecord::default() };
                let merlin = entry(&mut totals.merlin, |it| it.mode == mode, blank);
                let is_found = ending.outcome.reason == WinReason::MerlinAssassinated;
                merlin.tally.count(winner == Side::Good);
                merlin.hunted = merlin.hunted.saturating_add(ending.target.is_some().into());
                merlin.found = merlin.found.saturating_add(is_found.into());
            }
        };
        self.count(&Kind::AvalonTotals.key(guild, ""), count).await
    }

    /// Counts that cannot be read are left as they are: they must not keep a game from ending.
    async fn count<C: Default + Serialize + DeserializeOwned>(
        &mut self,
        key: &Key,
        add: impl FnOnce(&mut C),
    ) -> Result<(), Error<P, T>> {
        let mut counts = match self.load::<Counted<C>>(key).await {
            Err(Error::Record(error)) => {
                tracing::warn!(record = %key, %error, "a game of Avalon was not counted");
                return Ok(());
            }
            found => found?.map(|it| it.counts).unwrap_or_default(),
        };
        add(&mut counts);
        Ok(self.put(key, &Counted { format: FormatVersion::FIRST, counts }, Schedule::Idle)?)
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Changes whether a lobby's game will [count](crate::AvalonRequest::keep_records).
    ///
    /// # Errors
    /// [`Error::Avalon`] if the lobby is gone, or a failure of the store.
    pub async fn keep_avalon_records(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        keeps_records: bool,
    ) -> Result<AvalonTable<P>, Error<P, T>> {
        self.change_avalon_table(guild, id, |stored, _| {
            stored.lobby()?;
            stored.keeps_records = keeps_records;
            Ok(())
        })
        .await
    }

    /// A player's results in the guild's games that [keep records](crate::AvalonRequest::keep_records).
    /// A game counts once it has a winner, for whoever then holds each seat.
    ///
    /// # Errors
    /// If the store fails, or the record cannot be read.
    pub async fn avalon_record(
        &self,
        guild: &GuildId,
        player: &P,
    ) -> Result<AvalonRecord, Error<P, T>> {
        let key = Kind::AvalonPlayer.key(guild, player);
        Ok(self.read::<Counted<AvalonRecord>>(&key).await?.map(|it| it.counts).unwrap_or_default())
    }

    /// The guild's results in the same games, and how Merlin has fared under each mode.
    ///
    /// # Errors
    /// If the store fails, or the record cannot be read.
    pub async fn avalon_totals(&self, guild: &GuildId) -> Result<AvalonTotals, Error<P, T>> {
        let key = Kind::AvalonTotals.key(guild, "");
        Ok(self.read::<Counted<AvalonTotals>>(&key).await?.map(|it| it.counts).unwrap_or_default())
    }
}
