//! The formats in which people, not chance, decide who moves.

use std::collections::BTreeSet;

use super::check::{Standing, count_seats};
use super::{Source, Swap};
use crate::plan::Staging;
use crate::{Draw, MAX_PLAYERS, Method, Plan, SetupError, SetupProblem};

type Problems<P, T> = Vec<SetupProblem<P, T>>;

pub(super) struct Named<'a, P, T> {
    method: Method,
    standing: &'a Standing<'a, P, T>,
    seats: Vec<Option<usize>>,
    /// The players who are revealed, in the order they were named.
    movers: Vec<usize>,
}

impl<'a, P: Clone + Ord, T: Clone + Ord> Named<'a, P, T> {
    pub(super) fn new(method: Method, standing: &'a Standing<'a, P, T>) -> Self {
        let seats = match method {
            Method::Mutiny | Method::Trade => standing.homes.clone(),
            _ => vec![None; standing.homes.len()],
        };
        Self { method, standing, seats, movers: Vec::new() }
    }

    pub(super) fn seat(mut self, seats: &[(P, T)], problems: &mut Problems<P, T>) -> Self {
        if !self.find(seats.iter().map(|(player, _)| player), seats.len(), problems) {
            return self;
        }
        let mut unknown = BTreeSet::new();
        for (player, id) in seats {
            match (self.standing.player(player), self.standing.tribe(id)) {
                (_, None) => drop(unknown.insert(id)),
                (Some(player), tribe) => self.seats[player] = tribe,
                (None, _) => {}
            }
        }
        problems.extend(unknown.into_iter().cloned().map(SetupProblem::UnknownTribe));
        self
    }

    pub(super) fn mutiny(self, moves: &[(P, T)], problems: &mut Problems<P, T>) -> Self {
        let named = self.seat(moves, problems);
        for (player, tribe) in moves.iter().take(MAX_PLAYERS) {
            let home = named.home(player);
            if home.is_some() && home == named.standing.tribe(tribe) {
                problems.push(SetupProblem::AlreadyThere(player.clone()));
            }
        }
        named
    }

    pub(super) fn trade(mut self, pairs: &[(P, P)], problems: &mut Problems<P, T>) -> Self {
        if !self.find(pairs.iter().flat_map(|(a, b)| [a, b]), pairs.len() * 2, problems) {
            return self;
        }
        for (a, b) in pairs {
            let (Some(first), Some(second)) = (self.standing.player(a), self.standing.player(b))
            else {
                continue;
            };
            match (self.home(a), self.home(b)) {
                (Some(from), Some(to)) if from != to => self.seats.swap(first, second),
                _ => problems.push(SetupProblem::InvalidTrade(a.clone(), b.clone())),
            }
        }
        self
    }

    fn home(&self, player: &P) -> Option<usize> {
        self.standing.homes[self.standing.player(player)?]
    }

    /// Looks the movers up, unless there are too many to look at.
    fn find<'p>(
        &mut self,
        players: impl Iterator<Item = &'p P>,
        count: usize,
        problems: &mut Problems<P, T>,
    ) -> bool
    where
        P: 'p,
    {
        if count > MAX_PLAYERS {
            problems.push(SetupProblem::TooManyPlayers(count));
            return false;
        }
        if count == 0 {
            problems.push(SetupProblem::NobodyMoves);
        }
        let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
        for player in players {
            if !seen.insert(player) {
                repeated.insert(player);
            } else if let Some(index) = self.standing.player(player) {
                self.movers.push(index);
            } else {
                problems.push(SetupProblem::UnknownPlayer(player.clone()));
            }
        }
        problems.extend(repeated.into_iter().cloned().map(SetupProblem::RepeatedPlayer));
        true
    }

    pub(super) fn into_swap(self, draw: Draw<P, T>) -> Result<Swap<P, T>, SetupError<P, T>> {
        let sizes = count_seats(&self.seats, draw.tribes().len());
        let broken = draw.broken_rules(&self.seats).cloned();
        let mut problems: Vec<_> = broken.map(SetupProblem::BrokenRule).collect();
        if self.method != Method::Manual {
            let empty = draw.tribes().iter().zip(&sizes).filter(|(_, size)| **size == 0);
            problems.extend(empty.map(|(tribe, _)| SetupProblem::EmptyTribe(tribe.clone())));
        }
        SetupError::unless_empty(problems)?;

        let plan = Plan::from_moves(self.method, &draw, &self.seats, &self.movers);
        let stayers = plan.stayers().map(|(player, _)| player.clone()).collect();
        Ok(Swap {
            draw,
            staging: Staging { stayers, exile: false, temporary: false },
            sizes: sizes.into_iter().map(|size| size..=size).collect(),
            reveals: self.movers.len(),
            leftovers: plan.leftovers().len(),
            source: Source::Named(plan),
        })
    }
}
