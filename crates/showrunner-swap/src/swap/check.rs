//! Turns a setup into a swap, or lists everything that is wrong with it.

use std::collections::{BTreeMap, BTreeSet};

use super::named::Named;
use super::{Castaway, Format, OLD_TRIBE, Source, Swap, SwapSetup};
use crate::draw::transfer::{Transfer, TransferKind};
use crate::plan::Staging;
use crate::{
    Draw, DrawSetup, MAX_CATEGORIES, MAX_PLAYERS, MAX_TRIBES, Method, OddPlayers, Rule, SetupError,
    SetupProblem,
};

impl<P: Clone + Ord, T: Clone + Ord> SwapSetup<P, T> {
    /// Checks the setup. Whether a draw's rules can all hold at once is found out by the draw.
    ///
    /// # Errors
    ///
    /// Lists every problem at once, except that a setup past a limit is not looked at further, and
    /// named moves are held against the rules only once all else is right.
    pub fn check(mut self) -> Result<Swap<P, T>, SetupError<P, T>> {
        let (players, tribes) = (self.cast.len(), self.tribes.len());
        let mut problems = Vec::new();
        problems.extend((players > MAX_PLAYERS).then_some(SetupProblem::TooManyPlayers(players)));
        problems.extend((tribes > MAX_TRIBES).then_some(SetupProblem::TooManyTribes(tribes)));
        SetupError::unless_empty(problems)?;

        self.cast.sort_by(|a, b| a.id.cmp(&b.id));
        let standing = Standing::new(&self.cast, &self.tribes);
        let mut problems = self.misfits(&standing);
        let named = |method| Named::new(method, &standing);
        let source = match &self.format {
            Format::Random
            | Format::Exile
            | Format::TemporarySplit
            | Format::Dissolve
            | Format::Expansion
            | Format::DrawnTrade(_) => Unchecked::Uniform,
            Format::Balanced => Unchecked::Balance,
            Format::Manual => Unchecked::Named(named(Method::Manual)),
            Format::Host(seats) => Unchecked::Named(named(Method::Host).seat(seats, &mut problems)),
            Format::Mutiny(moves) => {
                Unchecked::Named(named(Method::Mutiny).mutiny(moves, &mut problems))
            }
            Format::Trade(pairs) => {
                Unchecked::Named(named(Method::Trade).trade(pairs, &mut problems))
            }
        };
        let draw = match self.draw_setup(&standing).check() {
            Ok(draw) => SetupError::unless_empty(problems).map(|()| draw)?,
            Err(error) => return Err(error.and(problems)),
        };

        match source {
            Unchecked::Uniform => Ok(self.drawn(draw, Source::Uniform, &standing)),
            Unchecked::Balance => Ok(self.drawn(draw, Source::Balance, &standing)),
            Unchecked::Named(named) => named.into_swap(draw),
        }
    }

    fn drawn(&self, draw: Draw<P, T>, source: Source<P, T>, cast: &Standing<P, T>) -> Swap<P, T> {
        let mut staging = Staging {
            stayers: Vec::new(),
            exile: self.format == Format::Exile,
            temporary: self.format == Format::TemporarySplit,
        };
        if self.format == Format::Dissolve {
            staging.stayers = cast.at_home().map(|(player, _)| player.clone()).collect();
        }
        let mut kept = staging.stayers.len();
        if let Some(transferred) = draw.kept() {
            (kept, staging.stayers) = transferred;
        }
        let swap = Swap::from(draw);
        let reveals = swap.reveals.saturating_sub(kept);
        Swap { staging, source, reveals, ..swap }
    }

    /// The ways in which the cast and the options do not suit the format.
    fn misfits(&self, standing: &Standing<P, T>) -> Vec<SetupProblem<P, T>> {
        let mut problems = Vec::new();
        if !self.sizes.is_empty() && !self.format.takes_sizes() {
            problems.push(SetupProblem::SizesNotTaken);
        }
        match self.format {
            Format::Manual if !self.rules.is_empty() => problems.push(SetupProblem::RulesNotTaken),
            Format::Balanced if self.cast.iter().all(|player| player.strength.is_none()) => {
                problems.push(SetupProblem::NoStrengths);
            }
            Format::Dissolve if !standing.homes.contains(&None) => {
                problems.push(SetupProblem::NothingDissolved);
            }
            _ => {}
        }
        if self.format == Format::Dissolve && standing.at_home().next().is_none() {
            problems.push(SetupProblem::NobodyStays);
        }
        if let Format::DrawnTrade(_) | Format::Trade(_) | Format::Mutiny(_) = self.format {
            let old = self.cast.iter().filter_map(|player| player.tribe.as_ref());
            let lost: BTreeSet<&T> = old.filter(|tribe| standing.tribe(tribe).is_none()).collect();
            problems.extend(lost.into_iter().cloned().map(SetupProblem::TribeMustContinue));
        }
        problems
    }

    fn draw_setup(&self, standing: &Standing<P, T>) -> DrawSetup<P, T> {
        let ids = self.cast.iter().map(|player| player.id.clone());
        let mut setup = DrawSetup::new(ids, self.tribes.clone())
            .rules(self.rules.clone())
            .odd_players(self.odd_players)
            .work_limit(self.work_limit)
            .fallback(self.fallback);
        if self.format.takes_sizes() {
            setup = setup.sizes(self.sizes.clone());
        }
        let named: BTreeSet<&str> = self.rules.iter().filter_map(Rule::category).collect();
        // One past the limit is enough for the draw to refuse them.
        for name in named.into_iter().take(MAX_CATEGORIES + 1) {
            let several = |player: &Castaway<P, T>| {
                Some((player.id.clone(), player.several.get(name)?.clone()))
            };
            let several: Vec<_> = self.cast.iter().filter_map(several).collect();
            let values = self.values(name, several.is_empty());
            if !values.is_empty() {
                setup = setup.category(name, values);
            }
            if !several.is_empty() {
                setup = setup.several(name, several);
            }
        }
        if self.format == Format::Balanced || self.rules.iter().any(Rule::reads_strengths) {
            let known = |player: &Castaway<P, T>| Some((player.id.clone(), player.strength?));
            setup = setup.strengths(self.cast.iter().filter_map(known));
        }
        let homes = || standing.at_home().map(|(player, tribe)| (player.clone(), tribe.clone()));
        let transfer = |kind, setup| DrawSetup {
            transfer: Some(Transfer { kind, homes: homes().collect() }),
            odd_players: OddPlayers::DrawnIn,
            ..setup
        };
        match self.format {
            Format::Exile => setup.odd_players(OddPlayers::LeftOver),
            Format::Dissolve => setup
                .sizes(self.full_tribes(standing))
                .rules(homes().map(|(player, tribe)| Rule::pin(player, tribe))),
            Format::Expansion => transfer(TransferKind::Expansion, setup),
            Format::DrawnTrade(each) => transfer(TransferKind::DrawnTrade(each), setup),
            _ => setup,
        }
    }

    fn values(&self, category: &str, may_fill_in: bool) -> Vec<(P, String)> {
        let given = |player: &Castaway<P, T>| {
            Some((player.id.clone(), player.categories.get(category)?.clone()))
        };
        let values: Vec<_> = self.cast.iter().filter_map(given).collect();
        if !values.is_empty() || category != OLD_TRIBE || !may_fill_in {
            return values;
        }
        // Ids need not be printable, so the values are numbers.
        let mut numbers = BTreeMap::new();
        let numbered = self.cast.iter().map(|player| {
            let next = numbers.len() + 1;
            let number = numbers.entry(player.tribe.as_ref().ok_or(&player.id)).or_insert(next);
            (player.id.clone(), number.to_string())
        });
        numbered.collect()
    }

    /// The tribes that already have more than a level share, so take nobody in a dissolve.
    fn full_tribes(&self, standing: &Standing<P, T>) -> Vec<(T, usize)> {
        let given: BTreeMap<&T, usize> = self.sizes.iter().map(|(id, size)| (id, *size)).collect();
        let mut players = given.values().fold(self.cast.len(), |n, size| n.saturating_sub(*size));
        let mut open: Vec<_> = self.tribes.iter().zip(standing.counts()).collect();
        open.retain(|(tribe, _)| !given.contains_key(tribe));
        open.sort_by_key(|&(_, count)| count);
        let mut full = Vec::new();
        while let Some(&(tribe, count)) = open.last()
            && count > players / open.len()
        {
            full.push((tribe.clone(), count));
            players = players.saturating_sub(count);
            open.pop();
        }
        full
    }
}

enum Unchecked<'a, P, T> {
    Uniform,
    Balance,
    Named(Named<'a, P, T>),
}

/// The cast over indices: players in order of id, and tribes in the host's order.
pub(super) struct Standing<'a, P, T> {
    pub(super) cast: &'a [Castaway<P, T>],
    pub(super) tribes: &'a [T],
    positions: BTreeMap<&'a T, usize>,
    /// Each player's current tribe, if it is a destination.
    pub(super) homes: Vec<Option<usize>>,
}

impl<'a, P: Ord, T: Ord> Standing<'a, P, T> {
    fn new(cast: &'a [Castaway<P, T>], tribes: &'a [T]) -> Self {
        let positions: BTreeMap<_, _> = tribes.iter().zip(0..).collect();
        let homes = cast.iter().map(|player| positions.get(player.tribe.as_ref()?).copied());
        Self { homes: homes.collect(), cast, tribes, positions }
    }

    pub(super) fn player(&self, id: &P) -> Option<usize> {
        self.cast.binary_search_by(|player| player.id.cmp(id)).ok()
    }

    pub(super) fn tribe(&self, id: &T) -> Option<usize> {
        self.positions.get(id).copied()
    }

    /// How many players each destination has now.
    pub(super) fn counts(&self) -> Vec<usize> {
        count_seats(&self.homes, self.tribes.len())
    }

    fn at_home(&self) -> impl Iterator<Item = (&P, &T)> {
        let homes = self.cast.iter().zip(&self.homes);
        homes.filter_map(|(player, home)| Some((&player.id, &self.tribes[(*home)?])))
    }
}

pub(super) fn count_seats(seats: &[Option<usize>], tribes: usize) -> Vec<usize> {
    let mut counts = vec![0; tribes];
    for &tribe in seats.iter().flatten() {
        counts[tribe] += 1;
    }
    counts
}
