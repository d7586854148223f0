//! What makes a draw an expansion or a drawn trade: where everyone starts.

use serde::{Deserialize, Serialize};

use super::Draw;
use super::engine::{self, Lineup};
use crate::SetupProblem;

/// Receipts hold this as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Transfer<P, T> {
    pub(crate) kind: TransferKind,
    /// Each player who is on one of the draw's tribes now.
    pub(crate) homes: Vec<(P, T)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TransferKind {
    Expansion,
    DrawnTrade(usize),
}

impl<P, T> Transfer<P, T> {
    pub(super) fn map<Q, U>(
        &self,
        player: impl Fn(&P) -> Q,
        tribe: impl Fn(&T) -> U,
    ) -> Transfer<Q, U> {
        let homes = self.homes.iter().map(|(who, home)| (player(who), tribe(home))).collect();
        Transfer { kind: self.kind, homes }
    }
}

impl<P: Ord, T: Clone + Ord> Transfer<P, T> {
    /// The ways in which the cast does not suit it. `tribes` are in the host's order.
    pub(super) fn misfits(&self, tribes: &[T]) -> Vec<SetupProblem<P, T>> {
        let members = |tribe: &T| self.homes.iter().filter(|(_, home)| home == tribe).count();
        let mut problems = Vec::new();
        match self.kind {
            TransferKind::Expansion => {
                let is_full = tribes.iter().all(|tribe| members(tribe) > 0);
                problems.extend(is_full.then_some(SetupProblem::NoNewTribe));
                problems.extend(self.homes.is_empty().then_some(SetupProblem::NobodyStays));
            }
            TransferKind::DrawnTrade(each) => {
                let is_idle = each == 0 || tribes.len() == 1;
                problems.extend(is_idle.then_some(SetupProblem::NobodyMoves));
                let short = tribes.iter().filter(|tribe| members(tribe) < each);
                problems.extend(short.cloned().map(SetupProblem::TooFewToTrade));
            }
        }
        problems
    }

    /// Whether each of `homes` is a different one of the sorted `players`, on one of `tribes`.
    pub(crate) fn is_canonical(&self, players: &[P], tribes: &[T]) -> bool {
        let is_known =
            |(who, home): &(P, T)| players.binary_search(who).is_ok() && tribes.contains(home);
        self.homes.is_sorted_by(|a, b| a.0 < b.0) && self.homes.iter().all(is_known)
    }

    /// `players` and `tribes` are sorted, and `ring` is the host's order of the tribes.
    pub(super) fn over_indices(
        &self,
        players: &[P],
        tribes: &[T],
        ring: &[usize],
    ) -> engine::Transfer {
        let mut homes = vec![None; players.len()];
        for (who, home) in &self.homes {
            if let Ok(player) = players.binary_search(who) {
                homes[player] = tribes.binary_search(home).ok();
            }
        }
        let traded = match self.kind {
            TransferKind::Expansion => None,
            TransferKind::DrawnTrade(each) => Some(each),
        };
        engine::Transfer::new(homes, ring, traded)
    }
}

impl<P: Clone, T: Clone + Ord> Draw<P, T> {
    pub(crate) fn transfer(&self) -> Option<Transfer<P, T>> {
        let transfer = self.model.transfer.as_ref()?;
        let mut tribes: Vec<&T> = self.tribes.iter().collect();
        tribes.sort_unstable();
        let homes = self.players.iter().zip(&transfer.homes);
        let homes = homes.filter_map(|(who, home)| Some((who.clone(), tribes[(*home)?].clone())));
        let kind = transfer.traded.map_or(TransferKind::Expansion, TransferKind::DrawnTrade);
        Some(Transfer { kind, homes: homes.collect() })
    }

    /// How many players a transfer keeps on their tribes, and who of them is certain to stay.
    pub(crate) fn kept(&self) -> Option<(usize, Vec<P>)> {
        let (transfer, seating) = (self.model.transfer.as_ref()?, &self.model.seating);
        let sizes = seating.with_extra_seats(&seating.stretchy).into_iter().enumerate();
        let kept = sizes.map(|(tribe, size)| transfer.kept(tribe, size)).sum();
        let keeps_all = |tribe: usize| {
            transfer.kept(tribe, seating.sizes[tribe]) == transfer.members[tribe].len()
        };
        let homes = self.players.iter().zip(&transfer.homes);
        let certain = homes.filter(|(_, home)| home.is_some_and(keeps_all));
        Some((kept, certain.map(|(who, _)| who.clone()).collect()))
    }

    /// Those whom a transfer has left on their own tribes, in order of id.
    pub(super) fn at_home(&self, lineup: &Lineup) -> Vec<P> {
        let Some(transfer) = &self.model.transfer else { return Vec::new() };
        let mut stayers = Vec::new();
        for tribe in 0..self.tribes.len() {
            let players = lineup.tribe(tribe).iter();
            stayers.extend(players.filter(|&&player| transfer.homes[player] == Some(tribe)));
        }
        stayers.sort_unstable();
        stayers.into_iter().map(|player: usize| self.players[player].clone()).collect()
    }
}
