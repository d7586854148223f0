//! Playing the season plan forward, to see the tribes' sizes and what cannot work.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::SystemTime;

use crate::{
    Castlists, Event, MAX_EPISODES, PlanStatus, PlannedSwap, PlannedSwapId, SwapEffect, Trigger,
};

/// The rest of the season as planned, from [`Castlists::project`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Projection<T> {
    /// The current episode and each later one.
    pub episodes: Vec<ProjectedEpisode<T>>,
    /// The timed swaps that are in none of them, because the episodes around them have no dates.
    pub undated: Vec<PlannedSwapId>,
    /// Why the plan cannot work as it stands. Empty if it can.
    pub warnings: Vec<PlanWarning>,
}

/// One episode of a [`Projection`]: first its swaps, then its eliminations.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProjectedEpisode<T> {
    /// Its number.
    pub episode: u32,
    /// How many players are in the game before its eliminations.
    pub players: usize,
    /// The ids of the planned swaps that open it.
    pub swaps: Vec<PlannedSwapId>,
    /// The tribes after those swaps, or the groups of a split, each with the fewest and the most
    /// players that it can have: nobody knows yet which tribe will lose whom.
    pub tribes: Vec<(T, RangeInclusive<usize>)>,
    /// How many players are yet to go out in it.
    pub eliminations: usize,
}

/// Why a season plan cannot work as it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanWarning {
    /// The season ends before the planned swap with this id is due.
    NeverDue(PlannedSwapId),
    /// A planned swap will have more tribes than players.
    #[non_exhaustive]
    TooFewPlayers {
        /// Its id.
        swap: PlannedSwapId,
        /// How many players will be left.
        players: usize,
        /// How many tribes it makes.
        tribes: usize,
    },
    /// The planned swaps with these ids are due together, so the second would replace the first.
    Clash(PlannedSwapId, PlannedSwapId),
    /// This episode would leave fewer players than there are finalists.
    TooManyEliminations(u32),
    /// The last episode would leave this many players, which is more than there are finalists.
    TooFewEliminations(usize),
    /// The planned swap with this id cannot start, for a reason that the castlists cannot see,
    /// such as a deleted template. Whoever starts the swaps adds this warning.
    CannotStart(PlannedSwapId, String),
}

impl fmt::Display for PlanWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NeverDue(swap) => {
                write!(f, "the season ends before planned swap {swap} is due; plan it earlier")
            }
            Self::TooFewPlayers { swap, players, tribes } => write!(
                f,
                "planned swap {swap} makes {tribes} tribes, but the players left will number {players}; plan it earlier, or with fewer tribes"
            ),
            Self::Clash(first, second) => {
                write!(f, "planned swaps {first} and {second} are due together; move or drop one")
            }
            Self::TooManyEliminations(episode) => {
                write!(
                    f,
                    "episode {episode} would leave too few finalists; plan fewer eliminations or episodes"
                )
            }
            Self::TooFewEliminations(left) => {
                write!(
                    f,
                    "the last episode would leave {left} players, which is too many; plan more eliminations or episodes"
                )
            }
            Self::CannotStart(swap, problem) => {
                write!(f, "planned swap {swap} cannot start: {problem}")
            }
        }
    }
}

type Sizes<T> = Vec<(T, RangeInclusive<usize>)>;

/// The game as it will be, as far as numbers go.
struct Forecast<T> {
    players: usize,
    has_eliminations: bool,
    tribes: Sizes<T>,
}

impl<T: Clone> Forecast<T> {
    /// Returns the groups, if the swap is only a split.
    fn swap<P>(&mut self, swap: &PlannedSwap<P, T>) -> Option<Sizes<T>> {
        let tribes = swap.destinations.len();
        let (least, odd) = (self.players / tribes, self.players % tribes);
        let most = least + usize::from(odd > 0 && !swap.leaves_odd_players);
        let sizes = swap.destinations.iter().map(|tribe| (tribe.clone(), least..=most)).collect();
        if swap.effect == SwapEffect::Split {
            return Some(sizes);
        }
        self.tribes = sizes;
        None
    }

    fn eliminate(&mut self, players: usize) {
        self.players -= players;
        self.has_eliminations |= players > 0;
        for (_, size) in &mut self.tribes {
            *size = size.start().saturating_sub(players)..=self.players.min(*size.end());
        }
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Plays the [plan](Self::plan) forward from the lineup as it is, taking each swap to
    /// make even tribes. It changes nothing.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::{Castlists, PlannedSwap, SwapEffect, Trigger};
    ///
    /// let mut guild = Castlists::new();
    /// (1..=18).try_for_each(|player| guild.add_player(player))?;
    /// let effect = SwapEffect::replace("First Tribes".parse()?).vanity(true);
    /// guild.plan_swap(PlannedSwap::new(Trigger::Episode(4), 99, ["Reef", "Dune"], effect))?;
    ///
    /// let projection = guild.project(UNIX_EPOCH);
    /// assert_eq!(projection.episodes[3].tribes, [("Reef", 7..=8), ("Dune", 7..=8)]);
    /// assert_eq!(projection.warnings, []);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn project(&self, now: SystemTime) -> Projection<T> {
        let (plan, current) = (self.plan(), self.season().episode());
        let mut projection =
            Projection { episodes: Vec::new(), undated: Vec::new(), warnings: Vec::new() };
        let mut pending = self.pending_swaps(now, &mut projection.undated);
        let mut forecast = self.forecast();
        let mut is_overdrawn = false;
        for episode in current..=plan.last_episode().unwrap_or(MAX_EPISODES).max(current) {
            let is_due = |(_, _, trigger): &mut Pending<'_, P, T>| match *trigger {
                Trigger::Episode(planned) => planned <= episode,
                Trigger::PlayersLeft(left) => forecast.has_eliminations && forecast.players <= left,
                Trigger::Time(_) => false,
            };
            let due: Vec<_> = pending.extract_if(.., is_due).collect();
            let (players, mut groups) = (forecast.players, None);
            for &(id, swap, _) in &due {
                let tribes = swap.destinations.len();
                if tribes > players {
                    projection.warnings.push(PlanWarning::TooFewPlayers {
                        swap: id,
                        players,
                        tribes,
                    });
                } else {
                    groups = forecast.swap(swap);
                }
            }
            // A split straight after a swap or a merge leaves it standing.
            let clashes = due.windows(2).filter(|pair| {
                pair[1].1.effect != SwapEffect::Split || pair[0].1.effect == SwapEffect::Split
            });
            projection
                .warnings
                .extend(clashes.map(|pair| PlanWarning::Clash(pair[0].0, pair[1].0)));

            let done = if episode == current { self.eliminated_this_episode() } else { 0 };
            let planned = plan.episode(episode).eliminations.saturating_sub(done);
            let eliminations = planned.min(players.saturating_sub(plan.finalists()));
            if eliminations < planned && plan.last_episode().is_some() && !is_overdrawn {
                is_overdrawn = true;
                projection.warnings.push(PlanWarning::TooManyEliminations(episode));
            }
            let tribes = groups.unwrap_or_else(|| forecast.tribes.clone());
            let swaps = due.iter().map(|(id, ..)| *id).collect();
            projection.episodes.push(ProjectedEpisode {
                episode,
                players,
                swaps,
                tribes,
                eliminations,
            });
            forecast.eliminate(eliminations);
            if plan.last_episode().is_none() && forecast.players <= plan.finalists() {
                break;
            }
        }
        if plan.last_episode().is_some() && forecast.players > plan.finalists() {
            projection.warnings.push(PlanWarning::TooFewEliminations(forecast.players));
        }
        projection.warnings.extend(pending.iter().map(|(id, ..)| PlanWarning::NeverDue(*id)));
        projection
    }

    /// The swaps that have not started, with times turned into episodes.
    fn pending_swaps(
        &self,
        now: SystemTime,
        undated: &mut Vec<PlannedSwapId>,
    ) -> Vec<Pending<'_, P, T>> {
        let current = self.season().episode();
        let mut pending = Vec::new();
        for (id, swap, status) in self.plan().swaps() {
            let trigger = match (status, swap.trigger) {
                (PlanStatus::Started(_), _) => continue,
                (PlanStatus::Held, _) => Some(Trigger::Episode(current)),
                (_, Trigger::Time(time)) if time <= now => Some(Trigger::Episode(current)),
                (_, Trigger::Time(time)) => self.episode_at(time).map(Trigger::Episode),
                (_, trigger) => Some(trigger),
            };
            match trigger {
                Some(trigger) => pending.push((id, swap, trigger)),
                None => undated.push(id),
            }
        }
        pending
    }

    /// The episode that a future time falls in, if the dates of the episodes settle it.
    fn episode_at(&self, time: SystemTime) -> Option<u32> {
        let (plan, current) = (self.plan(), self.season().episode());
        let begun = plan.dates().filter(|(_, start)| *start <= time).last();
        let episode = begun.map_or(current, |(episode, _)| episode.max(current));
        let is_settled = plan.episode(episode).starts_at == Some(time)
            || plan.last_episode() == Some(episode)
            || plan.episode(episode.saturating_add(1)).starts_at.is_some();
        is_settled.then_some(episode)
    }

    fn forecast(&self) -> Forecast<T> {
        let lineup = self.lineup();
        let tribes = lineup.cast_by_tribe().into_iter().map(|(tribe, cast)| {
            let size = cast.into_iter().filter(|player| lineup.tribe_of(player).is_some()).count();
            (tribe.clone(), size..=size)
        });
        let has_eliminations = lineup.players_left() < lineup.players().len();
        // A season can be planned before its cast is picked.
        let expected = self.plan().outline().filter(|_| !has_eliminations).map(|it| it.cast);
        Forecast {
            players: lineup.players_left().max(expected.unwrap_or(0)),
            has_eliminations,
            tribes: tribes.collect(),
        }
    }

    pub(crate) fn eliminated_this_episode(&self) -> usize {
        let season = self.season();
        let entries =
            season.story().iter().rev().take_while(|entry| entry.episode == season.episode());
        entries
            .map(
                |entry| {
                    if let Event::Eliminated(players) = &entry.event { players.len() } else { 0 }
                },
            )
            .sum()
    }
}

type Pending<'a, P, T> = (PlannedSwapId, &'a PlannedSwap<P, T>, Trigger);
