//! A whole season from a few answers.
//!
//! The episodes are laid out from the current one. Each takes its planned eliminations until only
//! the finalists are left, and one more holds the finale. The merge opens the first episode that
//! has few enough players, and the swaps divide the episodes before it evenly.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{PlannedEpisode, SeasonPlan, check_episode, check_players};
use crate::limits::check_count;
use crate::{CastlistError, Castlists, millis};

const MOST_DAYS: usize = 365;
const LARGEST_USUAL_MERGE: usize = 13;

/// The shape of a season, for [`Castlists::plan_season`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outline {
    /// How many play. Once someone is out, the real cast counts instead.
    pub cast: usize,
    /// How many swaps come before the merge.
    pub swaps: usize,
    /// How many players merge. If not given, three fifths of the cast, and at most 13.
    pub merge: Option<usize>,
    /// How many reach the finale.
    pub finalists: usize,
    /// The days from one episode to the next.
    pub days: u32,
}

impl Outline {
    /// No swap, the usual merge, three finalists if the cast allows, and an episode every two days.
    pub fn new(cast: usize) -> Self {
        Self { cast, swaps: 0, merge: None, finalists: cast.saturating_sub(1).clamp(1, 3), days: 2 }
    }

    fn players_at_merge(&self) -> usize {
        let usual = (self.cast * 3).div_ceil(5).min(LARGEST_USUAL_MERGE);
        self.merge.unwrap_or(usual.max(self.finalists))
    }

    fn check<P, T>(&self) -> Result<(), CastlistError<P, T>> {
        check_players("number of players", self.cast)?;
        check_players("number of finalists", self.finalists)?;
        check_count("finalists", self.finalists, self.cast.min(self.players_at_merge()))?;
        check_count("players at the merge", self.players_at_merge(), self.cast)?;
        if self.days == 0 {
            return Err(CastlistError::OutOfRange { what: "number of days", range: "1 or more" });
        }
        check_count("days between episodes", self.days as usize, MOST_DAYS)
    }

    fn gap(&self) -> Duration {
        Duration::from_hours(24) * self.days
    }
}

/// An outline as it was laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Layout {
    answers: Outline,
    merge_episode: u32,
}

impl Layout {
    pub(super) fn check<P, T>(&self) -> Result<(), CastlistError<P, T>> {
        self.answers.check()?;
        check_episode(self.merge_episode)?;
        let room = self.merge_episode.saturating_sub(2) as usize;
        check_count("swaps before the merge", self.answers.swaps, room)
    }
}

impl<P, T> SeasonPlan<P, T> {
    /// The answers that the season was [planned](Castlists::plan_season) from.
    pub fn outline(&self) -> Option<Outline> {
        self.0.outline.map(|layout| layout.answers)
    }

    /// The episode that the outline opens with the merge.
    pub fn merge_episode(&self) -> Option<u32> {
        self.0.outline.map(|layout| layout.merge_episode)
    }

    /// The episodes that the outline opens with a swap. It starts none of them: that takes a
    /// [`PlannedSwap`](crate::PlannedSwap) or a host.
    pub fn swap_episodes(&self) -> Vec<u32> {
        let Some(Layout { answers, merge_episode }) = self.0.outline else { return Vec::new() };
        let swaps = u32::try_from(answers.swaps).unwrap_or_default();
        (1..=swaps).map(|swap| 1 + swap * (merge_episode - 1) / (swaps + 1)).collect()
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Plans the rest of the season: its episodes, its finale, and where the swaps and the merge
    /// fall. Episodes keep the eliminations that were [planned](Self::plan_episode) for them, and
    /// their dates unless the days between them change.
    ///
    /// ```
    /// use showrunner_castlist::{Castlists, Outline};
    ///
    /// let mut guild = Castlists::<u64, u64>::new();
    /// let mut outline = Outline::new(18);
    /// outline.swaps = 2;
    /// guild.plan_season(outline)?;
    /// assert_eq!(guild.plan().swap_episodes(), [3, 5]);
    /// assert_eq!((guild.plan().merge_episode(), guild.plan().last_episode()), (Some(8), Some(16)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the numbers do not fit one another, or one is 0 or past its limit.
    pub fn plan_season(&mut self, mut outline: Outline) -> Result<(), CastlistError<P, T>> {
        let (lineup, current) = (self.lineup(), self.season().episode());
        let mut players = outline.cast;
        if lineup.players_left() < lineup.players().len() {
            outline.cast = lineup.players().len();
            players = lineup.players_left() + self.eliminated_this_episode();
        }
        outline.check()?;
        let (old, at_merge) = (&self.plan, outline.players_at_merge());
        let old_finale = old.outline().and(old.last_episode());
        let keeps_dates = old.outline().is_none_or(|old| old.days == outline.days);
        let since_merge = at_merge.checked_sub(players).and_then(|gone| u32::try_from(gone).ok());
        let mut merge_episode = since_merge.map(|gone| current.saturating_sub(gone).max(1));

        let mut episodes = BTreeMap::new();
        let (mut episode, mut date) = (current, old.episode(current).starts_at);
        loop {
            check_episode(episode)?;
            let before = old.episode(episode);
            let wanted = if old_finale == Some(episode) { 1 } else { before.eliminations };
            let eliminations = wanted.min(players.saturating_sub(outline.finalists));
            let starts_at = before.starts_at.filter(|_| keeps_dates).or(date);
            episodes.insert(episode, PlannedEpisode { eliminations, starts_at });
            merge_episode = merge_episode.or((players <= at_merge).then_some(episode));
            if players <= outline.finalists {
                break;
            }
            date = starts_at.and_then(|it| it.checked_add(outline.gap())).map(millis::whole);
            (episode, players) = (episode + 1, players - eliminations);
        }
        let layout = Layout { answers: outline, merge_episode: merge_episode.unwrap_or(episode) };
        layout.check()?;

        let plan = &mut self.plan.0;
        plan.episodes.retain(|number, _| *number < current);
        plan.episodes.append(&mut episodes);
        (plan.finale, plan.outline) = (Some((episode, outline.finalists)), Some(layout));
        Ok(())
    }

    /// Gives `dates` to the episodes from `first` to the last that is planned, in turn.
    ///
    /// # Errors
    /// If the episode is 0 or past its limit.
    pub fn date_episodes(
        &mut self,
        first: u32,
        dates: impl IntoIterator<Item = SystemTime>,
    ) -> Result<(), CastlistError<P, T>> {
        let last = self.plan.last_episode().map_or(first, |last| last.max(first));
        for (episode, date) in (first..=last).zip(dates) {
            self.plan_episode(episode, self.plan.episode(episode).starts_at(date))?;
        }
        Ok(())
    }
}
