//! Points, and who leads.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Serialize};

use crate::{CommandError, MAX_PLAYERS, Rotation};

/// A player's line in the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing<P> {
    /// The player.
    pub player: P,
    /// Their score.
    pub score: i64,
    /// One more than the number who have a higher score, so a tie shares its place.
    pub place: usize,
}

/// A team's line in the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamStanding<T = String> {
    /// The team.
    pub team: T,
    /// The sum of its members' scores.
    pub score: i64,
    /// One more than the number of teams that have a higher score.
    pub place: usize,
}

impl<P: Clone + Ord, T: Clone + Ord> Rotation<P, T> {
    /// Everyone with a seat, the highest score first. Those who tie are in order of id.
    pub fn standings(&self) -> Vec<Standing<P>> {
        let scores = self.players().map(|member| (member.id, member.score));
        ranked(scores, |player, score, place| Standing { player: player.clone(), score, place })
    }

    /// Every team that has a member, the highest total first. Empty if the rules have no teams.
    pub fn team_standings(&self) -> Vec<TeamStanding<T>> {
        let members = self.players().filter_map(|member| Some((member.team?, member.score)));
        ranked(totals(members), |team, score, place| TeamStanding {
            team: team.clone(),
            score,
            place,
        })
    }

    /// Adds all of the points, or none.
    pub(crate) fn award(&mut self, points: Vec<(P, i64)>) -> Result<(), CommandError<P>> {
        if points.len() > MAX_PLAYERS {
            return Err(CommandError::TooManyPlayers);
        }
        let seated: BTreeSet<&P> = self.players().map(|member| member.id).collect();
        if let Some((stranger, _)) = points.iter().find(|(player, _)| !seated.contains(player)) {
            return Err(CommandError::NotSeated(stranger.clone()));
        }
        let points = totals(points);
        for seat in self.teams.iter_mut().flat_map(|team| &mut team.seats) {
            if let Some(&points) = points.get(&seat.player).filter(|_| seat.is_member()) {
                seat.score = seat.score.saturating_add(points);
            }
        }
        Ok(())
    }
}

fn totals<I: Ord>(points: impl IntoIterator<Item = (I, i64)>) -> BTreeMap<I, i64> {
    let mut totals = BTreeMap::new();
    for (id, points) in points {
        let total: &mut i64 = totals.entry(id).or_default();
        *total = total.saturating_add(points);
    }
    totals
}

fn ranked<I: Ord + Copy, Line>(
    scores: impl IntoIterator<Item = (I, i64)>,
    line: impl Fn(I, i64, usize) -> Line,
) -> Vec<Line> {
    let mut scores: Vec<_> = scores.into_iter().collect();
    scores.sort_unstable_by_key(|&(id, score)| (Reverse(score), id));
    let place = |score| scores.partition_point(|&(_, other)| other > score) + 1;
    scores.iter().map(|&(id, score)| line(id, score, place(score))).collect()
}
