//! The formats that draw who leaves each tribe: an expansion and a drawn trade.
//!
//! An attempt is uniform over the format's allocations, and one that breaks a rule is thrown away
//! whole, so the result is uniform over those that obey the rules.

use std::cmp::Reverse;
use std::iter;
use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::SliceRandom;

use super::check::Standing;
use super::{Source, Swap};
use crate::plan::Staging;
use crate::{Draw, DrawError, Method, Plan};

/// The work limit counts steps of a few nanoseconds; this many go into handling one player once.
const STEPS_PER_PLAYER: u64 = 16;

#[derive(Debug, Clone)]
pub(super) struct Transfer {
    homes: Vec<Option<usize>>,
    members: Vec<Vec<usize>>,
    sizes: Vec<usize>,
    /// Tribes with the same claim to an extra seat, and how many of them get one.
    tied: Vec<usize>,
    extra_seats: usize,
    /// In a trade, how many leave each tribe.
    traded: Option<usize>,
    work_limit: u64,
}

impl Transfer {
    fn new<P: Ord, T: Ord>(standing: &Standing<P, T>, work_limit: u64) -> Self {
        let mut members = vec![Vec::new(); standing.tribes.len()];
        for (player, home) in standing.homes.iter().enumerate() {
            if let Some(tribe) = *home {
                members[tribe].push(player);
            }
        }
        let (homes, sizes) = (standing.homes.clone(), standing.counts());
        Self { homes, members, sizes, tied: Vec::new(), extra_seats: 0, traded: None, work_limit }
    }

    pub(super) fn trade<P: Ord, T: Ord>(cast: &Standing<P, T>, each: usize, limit: u64) -> Self {
        Self { traded: Some(each), ..Self::new(cast, limit) }
    }

    pub(super) fn expansion<P: Ord, T: Ord>(standing: &Standing<P, T>, work_limit: u64) -> Self {
        let mut transfer = Self::new(standing, work_limit);
        let counts = standing.counts();
        let mut open: Vec<usize> = (0..counts.len()).collect();
        open.sort_by_key(|&tribe| Reverse(counts[tribe]));

        // An old tribe gains nobody, so one that is at or below the level keeps its size.
        let mut players = standing.homes.len();
        while let Some(smallest) = open.iter().rposition(|&tribe| counts[tribe] > 0)
            && counts[open[smallest]] <= players / open.len()
        {
            players -= counts[open.remove(smallest)];
        }

        let (level, mut extra_seats) = (players / open.len(), players % open.len());
        for equals in open.chunk_by(|&a, &b| counts[a] == counts[b]) {
            let all_stretch = extra_seats >= equals.len();
            for &tribe in equals {
                transfer.sizes[tribe] = level + usize::from(all_stretch);
            }
            if !all_stretch && extra_seats > 0 {
                (transfer.tied, transfer.extra_seats) = (equals.to_vec(), extra_seats);
            }
            extra_seats = extra_seats.saturating_sub(equals.len());
        }
        transfer
    }

    pub(super) fn into_swap<P: Clone, T>(self, draw: Draw<P, T>) -> Swap<P, T> {
        let tribes = 0..self.sizes.len();
        let sizes: Vec<RangeInclusive<usize>> = (tribes.clone().zip(&self.sizes))
            .map(|(tribe, &size)| size..=size + usize::from(self.tied.contains(&tribe)))
            .collect();
        let keeps_all =
            |tribe: usize| self.kept(tribe, self.sizes[tribe]) == self.members[tribe].len();
        let stayers = draw.players().iter().zip(&self.homes);
        let stayers = stayers.filter(|(_, home)| home.is_some_and(keeps_all));
        let stayers = stayers.map(|(player, _)| player.clone()).collect();

        // Tied tribes are alike, so it does not matter to the count which get the extra seats.
        let stretched = &self.tied[..self.extra_seats];
        let size = |tribe: usize| self.sizes[tribe] + usize::from(stretched.contains(&tribe));
        let seated: usize = tribes.clone().map(size).sum();
        let kept: usize = tribes.map(|tribe| self.kept(tribe, size(tribe))).sum();
        Swap {
            draw,
            staging: Staging { stayers, exile: false, temporary: false },
            sizes,
            reveals: seated - kept,
            leftovers: self.homes.len() - seated,
            source: Source::Transfer(self),
        }
    }

    pub(super) fn draw<P: Clone, T: Clone>(
        &self,
        draw: &Draw<P, T>,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Plan<P, T>, DrawError<P, T>> {
        let cost = self.homes.len().saturating_add(draw.audit_cost()) as u64;
        let attempts = self.work_limit / cost.saturating_mul(STEPS_PER_PLAYER);
        for _ in 0..attempts.max(u64::from(draw.rules().is_empty())) {
            let (seats, movers) = self.attempt(rng);
            if draw.broken_rules(&seats).next().is_none() {
                return Ok(Plan::from_moves(Method::Uniform, draw, &seats, &movers));
            }
        }
        Err(DrawError::OutOfWork)
    }

    /// How many of its own members a tribe keeps if it ends at this size.
    fn kept(&self, tribe: usize, size: usize) -> usize {
        size.min(self.members[tribe].len()) - self.traded.unwrap_or(0)
    }

    fn attempt(&self, rng: &mut (impl Rng + ?Sized)) -> (Vec<Option<usize>>, Vec<usize>) {
        let mut sizes = self.sizes.clone();
        for &tribe in &shuffled(&self.tied, rng)[..self.extra_seats] {
            sizes[tribe] += 1;
        }
        let mut movers = Vec::new();
        for (tribe, members) in self.members.iter().enumerate() {
            movers.extend_from_slice(&shuffled(members, rng)[self.kept(tribe, sizes[tribe])..]);
        }

        let mut seats = self.homes.clone();
        if self.traded.is_some() {
            for &player in &movers {
                seats[player] = seats[player].map(|tribe| (tribe + 1) % sizes.len());
            }
        } else {
            movers.extend((0..seats.len()).filter(|&player| seats[player].is_none()));
            movers.shuffle(rng);
            let new = sizes.iter().enumerate().filter(|(tribe, _)| self.members[*tribe].is_empty());
            let vacancies = new.flat_map(|(tribe, &size)| iter::repeat_n(tribe, size));
            for (&player, tribe) in movers.iter().zip(vacancies) {
                seats[player] = Some(tribe);
            }
        }
        (seats, movers)
    }
}

fn shuffled(items: &[usize], rng: &mut (impl Rng + ?Sized)) -> Vec<usize> {
    let mut items = items.to_vec();
    items.shuffle(rng);
    items
}
