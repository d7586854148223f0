//! The season plan: episodes, eliminations, and swaps that wait for their moment.

mod outline;
mod planned_swap;

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use self::outline::Layout;
pub use self::outline::Outline;
pub use self::planned_swap::{PlanStatus, PlannedSwap, Trigger};
use crate::limits::check_count;
use crate::{
    CastlistError, Castlists, MAX_EPISODES, MAX_PLANNED_SWAPS, MAX_PLAYERS, PlannedSwapId, millis,
    stored,
};

/// What is expected of one episode.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlannedEpisode {
    /// How many players go out in it.
    pub eliminations: usize,
    /// When it begins. It starts nothing, and tells a projection which episode a timed swap falls in.
    #[serde(with = "millis::optional")]
    pub starts_at: Option<SystemTime>,
}

impl PlannedEpisode {
    /// An episode in which this many players go out.
    pub fn new(eliminations: usize) -> Self {
        Self { eliminations, starts_at: None }
    }

    /// Sets when it begins.
    #[must_use]
    pub fn starts_at(self, time: SystemTime) -> Self {
        Self { starts_at: Some(time), ..self }
    }
}

/// What the hosts intend for the current season, from [`Castlists::plan`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SeasonPlan<P, T>(pub(crate) PlanData<P, T>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound(serialize = "P: Serialize, T: Serialize"))]
#[serde(bound(deserialize = "P: Deserialize<'de>, T: Deserialize<'de>"))]
pub(crate) struct PlanData<P, T> {
    /// The last episode, and how many players should be left after it.
    finale: Option<(u32, usize)>,
    #[serde(with = "stored::pairs")]
    episodes: BTreeMap<u32, PlannedEpisode>,
    #[serde(with = "stored::pairs")]
    swaps: BTreeMap<PlannedSwapId, (PlannedSwap<P, T>, PlanStatus)>,
    /// It runs on across seasons, so that a stale button cannot name a later swap.
    last_id: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    outline: Option<Layout>,
}

impl<P, T> SeasonPlan<P, T> {
    pub(crate) const fn new() -> Self {
        Self(PlanData {
            finale: None,
            episodes: BTreeMap::new(),
            swaps: BTreeMap::new(),
            last_id: 0,
            outline: None,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.0 = PlanData { last_id: self.0.last_id, ..Self::new().0 };
    }

    /// The season's last episode, if one is planned.
    pub fn last_episode(&self) -> Option<u32> {
        self.0.finale.map(|(episode, _)| episode)
    }

    /// How many players should be left at the end: 1 unless a finale says otherwise.
    pub fn finalists(&self) -> usize {
        self.0.finale.map_or(1, |(_, finalists)| finalists)
    }

    /// What is expected of an episode: one elimination, unless it was planned otherwise.
    pub fn episode(&self, episode: u32) -> PlannedEpisode {
        self.0.episodes.get(&episode).cloned().unwrap_or(PlannedEpisode::new(1))
    }

    /// Every planned swap with its id and status, in the order that they were planned.
    pub fn swaps(
        &self,
    ) -> impl ExactSizeIterator<Item = (PlannedSwapId, &PlannedSwap<P, T>, PlanStatus)> {
        self.0.swaps.iter().map(|(id, (swap, status))| (*id, swap, *status))
    }

    /// The planned swap with an id.
    pub fn swap(&self, id: PlannedSwapId) -> Option<(&PlannedSwap<P, T>, PlanStatus)> {
        self.0.swaps.get(&id).map(|(swap, status)| (swap, *status))
    }

    /// The earliest time that a waiting swap is planned for, which may have passed.
    pub fn next_time(&self) -> Option<SystemTime> {
        let time = |(_, swap, status): (PlannedSwapId, &PlannedSwap<P, T>, PlanStatus)| match swap
            .trigger
        {
            Trigger::Time(time) if status == PlanStatus::Waiting => Some(time),
            _ => None,
        };
        self.swaps().filter_map(time).min()
    }

    pub(crate) fn dates(&self) -> impl Iterator<Item = (u32, SystemTime)> {
        self.0.episodes.iter().filter_map(|(number, episode)| Some((*number, episode.starts_at?)))
    }
}

impl<P, T: Clone + Ord> SeasonPlan<P, T> {
    pub(crate) fn is_sound(&self) -> bool {
        let PlanData { finale, episodes, swaps, last_id, outline } = &self.0;
        finale.is_none_or(|(episode, finalists)| check_finale::<P, T>(episode, finalists).is_ok())
            && episodes
                .iter()
                .all(|(number, planned)| check_planned::<P, T>(*number, planned).is_ok())
            && outline.is_none_or(|layout| layout.check::<P, T>().is_ok())
            && swaps.len() <= MAX_PLANNED_SWAPS
            && swaps.iter().all(|(id, (swap, _))| id.get() <= *last_id && swap.check().is_ok())
    }
}

fn check_episode<P, T>(episode: u32) -> Result<(), CastlistError<P, T>> {
    if episode == 0 {
        return Err(CastlistError::OutOfRange { what: "episode", range: "1 or more" });
    }
    check_count("episodes", episode as usize, MAX_EPISODES as usize)
}

fn check_players<P, T>(what: &'static str, players: usize) -> Result<(), CastlistError<P, T>> {
    if players == 0 {
        return Err(CastlistError::OutOfRange { what, range: "1 or more" });
    }
    check_count("players", players, MAX_PLAYERS)
}

fn check_finale<P, T>(episode: u32, finalists: usize) -> Result<(), CastlistError<P, T>> {
    check_episode(episode)?;
    check_players("number of finalists", finalists)
}

fn check_planned<P, T>(episode: u32, planned: &PlannedEpisode) -> Result<(), CastlistError<P, T>> {
    check_episode(episode)?;
    check_count("eliminations", planned.eliminations, MAX_PLAYERS)
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// The current season's plan. A new season starts with an empty one.
    pub fn plan(&self) -> &SeasonPlan<P, T> {
        &self.plan
    }

    /// Plans the season to end with `episode`, and with `finalists` players left after it.
    ///
    /// ```
    /// # use showrunner_castlist::*;
    /// # let mut guild = Castlists::new();
    /// # guild.add_tribe(&CastlistId::active(), "Atoll")?;
    /// # for player in ["Ana", "Bo", "Cy"] { guild.place(player, "Atoll")?; }
    /// guild.plan_finale(3, 1)?;
    /// guild.plan_episode(2, PlannedEpisode::new(0))?; // Nobody goes out in this one.
    /// assert_eq!(guild.project(std::time::UNIX_EPOCH).warnings, []);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If either is 0 or past its limit.
    pub fn plan_finale(
        &mut self,
        episode: u32,
        finalists: usize,
    ) -> Result<(), CastlistError<P, T>> {
        check_finale(episode, finalists)?;
        self.plan.0.finale = Some((episode, finalists));
        Ok(())
    }

    /// Says what is expected of an episode, in place of one elimination.
    ///
    /// # Errors
    /// If the episode is 0, or a number is past its limit.
    pub fn plan_episode(
        &mut self,
        episode: u32,
        mut planned: PlannedEpisode,
    ) -> Result<(), CastlistError<P, T>> {
        check_planned(episode, &planned)?;
        planned.starts_at = planned.starts_at.map(millis::whole);
        self.plan.0.episodes.insert(episode, planned);
        Ok(())
    }

    /// Plans a swap, and returns its id. [`project`](Self::project) says whether it can work.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::{Castlists, PlannedSwap, SwapEffect, Trigger};
    ///
    /// let mut guild = Castlists::new();
    /// (1..=13).try_for_each(|player| guild.add_player(player))?;
    /// let effect = SwapEffect::replace("Pre-Merge".parse()?);
    /// let merge = guild.plan_swap(PlannedSwap::new(Trigger::PlayersLeft(12), 99, ["Atoll"], effect))?;
    ///
    /// assert_eq!(guild.due_swaps(UNIX_EPOCH).next(), None);
    /// guild.eliminate([13])?;
    /// assert_eq!(guild.due_swaps(UNIX_EPOCH).next(), Some(merge));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it has no destination or repeats one, its episode has passed, or it is past a limit.
    pub fn plan_swap(
        &mut self,
        mut swap: PlannedSwap<P, T>,
    ) -> Result<PlannedSwapId, CastlistError<P, T>> {
        swap.check()?;
        check_count("planned swaps", self.plan.0.swaps.len() + 1, MAX_PLANNED_SWAPS)?;
        let current = self.season().episode();
        match &mut swap.trigger {
            &mut Trigger::Episode(episode) if episode < current => {
                return Err(CastlistError::EpisodePassed { episode, current });
            }
            Trigger::Time(time) => *time = millis::whole(*time),
            _ => {}
        }
        swap.pace = swap.pace.map(millis::whole_span);
        let too_many = CastlistError::TooMany { what: "planned swaps", limit: MAX_PLANNED_SWAPS };
        let id = self.plan.0.last_id.checked_add(1).ok_or(too_many)?;
        self.plan.0.last_id = id;
        let id = PlannedSwapId::new(id);
        self.plan.0.swaps.insert(id, (swap, PlanStatus::Waiting));
        Ok(id)
    }

    /// Drops a swap from the plan. A ceremony that has begun goes on.
    ///
    /// # Errors
    /// If the plan has no such swap.
    pub fn unplan_swap(&mut self, id: PlannedSwapId) -> Result<(), CastlistError<P, T>> {
        self.plan.0.swaps.remove(&id).map(drop).ok_or(CastlistError::UnknownPlannedSwap(id))
    }

    /// Records that a planned swap has started, or is held for a host, or waits again.
    ///
    /// # Errors
    /// If the plan has no such swap, or it has started already.
    pub fn set_plan_status(
        &mut self,
        id: PlannedSwapId,
        status: PlanStatus,
    ) -> Result<(), CastlistError<P, T>> {
        match self.plan.0.swaps.get_mut(&id) {
            None => Err(CastlistError::UnknownPlannedSwap(id)),
            Some((_, PlanStatus::Started(_))) => Err(CastlistError::AlreadyStarted(id)),
            Some((_, current)) => {
                *current = status;
                Ok(())
            }
        }
    }

    /// The ids of the waiting swaps whose moment has come, in the order that they were planned.
    pub fn due_swaps(&self, now: SystemTime) -> impl Iterator<Item = PlannedSwapId> {
        let left = self.lineup().players_left();
        // A cast that is still being entered has few players left too.
        let has_eliminations = left < self.lineup().players().len();
        self.plan.swaps().filter_map(move |(id, swap, status)| {
            let has_come = match swap.trigger {
                Trigger::Episode(episode) => episode <= self.season().episode(),
                Trigger::Time(time) => time <= now,
                Trigger::PlayersLeft(players) => has_eliminations && left <= players,
            };
            (has_come && status == PlanStatus::Waiting).then_some(id)
        })
    }
}
