//! Pairs of deals that one viewer has no right to tell apart.

use std::fmt;

use proptest::prelude::{Strategy, any};
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::SliceRandom};

use super::{
    knowledge::{Knowledge, Table, role_of},
    scenes::Scene,
};
use crate::{Deal, DealSetup, IntelColumns, MAX_PLAYERS, MIN_PLAYERS, Role, RoleConfig};

/// Two deals that look alike to one viewer, and a seed for the play that follows.
///
/// Unlike the rest of this crate, its `Debug` output shows the roles: they explain a failed test.
#[derive(Clone)]
pub struct Twins {
    pub(super) deals: [Deal<usize>; 2],
    pub(super) viewer: usize,
    pub(super) seed: u64,
    /// More tables for the same viewer, which are dealt only when they are checked.
    scenes: Vec<Scene>,
}

/// Twins for any seat or a spectator, with every role and card.
///
/// Besides its own [`deals`](Twins::deals), each case holds about 25 more pairs, in which the same
/// seat has other roles, at tables where that role has something not to know. The invariants go
/// through them, so that 16 cases are enough to find a leak to any one role.
pub fn twins() -> impl Strategy<Value = Twins> {
    any::<u64>().no_shrink().prop_filter_map("dealt", |seed| {
        let rng = &mut SmallRng::seed_from_u64(seed);
        // These seats are at the larger tables and beside the smaller, so they can play both parts.
        let seats = if rng.random_bool(0.7) { MIN_PLAYERS..8 } else { 0..MAX_PLAYERS };
        let viewer = rng.random_range(seats);
        let mut scenes = Scene::some(rng).into_iter();
        let deal = scenes.find_map(|scene| scene.deal(viewer, rng))?;
        Some(Twins { scenes: scenes.collect(), ..Twins::new(deal, viewer, rng.random()) })
    })
}

impl Twins {
    /// Pairs `deal` with one that differs as far as it can in what `viewer` may not know. A viewer
    /// who has no seat is a spectator.
    pub fn new(deal: Deal<usize>, viewer: usize, seed: u64) -> Self {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let original = deal.secrets();
        let mut twin = TwinTable {
            known: Knowledge::of(&original, viewer),
            table: original.clone(),
            config: deal.config(),
            viewer,
        };
        if rng.random_bool(0.75) {
            twin.change_places_with_double();
        }
        twin.draw_again(rng);
        twin.move_away_from(&original, rng);
        let twin = dealt(twin.table, deal.config(), rng).unwrap_or_else(|| deal.clone());
        Self { deals: [deal, twin], viewer, seed, scenes: Vec::new() }
    }

    /// This pair, and then the others that came with it.
    pub(super) fn pairs(&self) -> impl Iterator<Item = Self> {
        let mut rng = SmallRng::seed_from_u64(!self.seed);
        let others = self.scenes.iter().filter_map(move |scene| {
            Some(Self::new(scene.deal(self.viewer, &mut rng)?, self.viewer, rng.random()))
        });
        std::iter::once(self.clone()).chain(others)
    }

    /// The deal that was given, and its twin.
    pub fn deals(&self) -> &[Deal<usize>; 2] {
        &self.deals
    }

    /// The player or spectator who must not be able to tell them apart.
    pub fn viewer(&self) -> usize {
        self.viewer
    }
}

impl fmt::Debug for Twins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = |deal: &Deal<usize>| serde_json::to_string(&deal.secret_state()).ok();
        f.debug_struct("Twins")
            .field("deals", &self.deals.each_ref().map(json))
            .field("viewer", &self.viewer)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// The deal that `table` describes, with whatever it leaves open drawn.
pub(super) fn dealt(table: Table, config: RoleConfig, rng: &mut SmallRng) -> Option<Deal<usize>> {
    let seats = table.players.iter().map(|player| (player.id, player.revealed_special_role));
    let mut setup = DealSetup::new(seats).config(config).columns(table.columns).draws(table.draws);
    if let Some(assassin) = table.assassin {
        setup = setup.assassin(assassin);
    }
    if let Some(ring) = table.ring {
        setup = setup.ring(ring);
    }
    setup.draw(rng).ok()
}

pub(super) fn trade(a: usize, b: usize) -> impl Fn(usize) -> usize {
    move |id| match id {
        _ if id == a => b,
        _ if id == b => a,
        _ => id,
    }
}

/// The table on which each player's part, in every secret, has passed to `heir(player)`.
pub(super) fn relabelled(table: &Table, heir: impl Fn(usize) -> usize) -> Table {
    let mut new = table.clone();
    for old in &table.players {
        let id = heir(old.id);
        if let Some(player) = new.players.iter_mut().find(|player| player.id == id) {
            player.revealed_special_role = old.revealed_special_role;
        }
    }
    let false_sights = new.draws.false_sights.iter_mut().flat_map(|sight| {
        let labelled = sight.known.iter_mut().map(|known| &mut known.player);
        labelled.chain(&mut sight.sees).chain(&mut sight.pair).chain([&mut sight.player])
    });
    (new.columns.split_intel_certain_evil_ids.iter_mut().flatten())
        .chain(&mut new.columns.split_intel_mixed_evil_id)
        .chain(&mut new.columns.split_intel_mixed_good_id)
        .chain(&mut new.columns.merlin_decoy_player_id)
        .chain(&mut new.assassin)
        .chain(new.ring.iter_mut().flatten())
        .chain(false_sights)
        .for_each(|id| *id = heir(*id));
    new
}

/// How much two tables differ. A changed side counts most, since most leaks tell one.
fn distance(first: &Table, second: &Table) -> usize {
    let seats = first.players.iter().zip(&second.players).map(|(first, second)| {
        let [first, second] = [first, second].map(|player| player.revealed_special_role);
        usize::from(first != second) + 2 * usize::from(first.side() != second.side())
    });
    let parts = |table: &Table| {
        let IntelColumns {
            split_intel_mixed_evil_id,
            split_intel_mixed_good_id,
            merlin_decoy_player_id,
            ..
        } = table.columns;
        [
            table.assassin,
            split_intel_mixed_evil_id,
            split_intel_mixed_good_id,
            merlin_decoy_player_id,
        ]
    };
    seats.sum::<usize>() + parts(first).iter().zip(parts(second)).filter(|(a, b)| *a != b).count()
}

/// A twin in the making. Every change to it leaves the viewer's knowledge as it was.
struct TwinTable {
    table: Table,
    config: RoleConfig,
    viewer: usize,
    known: Knowledge,
}

impl TwinTable {
    fn goes_unnoticed(&self, table: &Table) -> bool {
        Knowledge::of(table, self.viewer) == self.known
    }

    fn ids(&self) -> Vec<usize> {
        self.table.players.iter().map(|player| player.id).collect()
    }

    /// Makes Melron the real Merlin, Moregano the real Morgana, or the reverse. The double's part
    /// passes to the viewer, and the parts of those whom the double sees to those whom the viewer
    /// sees.
    fn change_places_with_double(&mut self) {
        let own = role_of(&self.table, self.viewer);
        let mut others = self.ids().into_iter().filter(|&id| role_of(&self.table, id) != own);
        let is_double = |&id: &usize| Knowledge::of(&self.table, id).role == self.known.role;
        let Some(double) = others.find(is_double) else { return };
        let lined_up = |id| {
            let mut line = vec![id];
            line.extend(Knowledge::of(&self.table, id).mentioned());
            let rest: Vec<usize> = self.ids().into_iter().filter(|id| !line.contains(id)).collect();
            [line, rest].concat()
        };
        let heirs: Vec<_> = lined_up(double).into_iter().zip(lined_up(self.viewer)).collect();
        let heir = |id| heirs.iter().find(|&&(old, _)| old == id).map_or(id, |&(_, heir)| heir);
        let table = relabelled(&self.table, heir);
        if self.goes_unnoticed(&table) {
            self.table = table;
        }
    }

    /// Draws each secret besides the roles again. The deck stays the same half the time, since play
    /// cannot go past a card that differs.
    fn draw_again(&mut self, rng: &mut SmallRng) {
        let (viewer, redraws_deck) = (self.viewer, rng.random::<bool>());
        let forgettings: [&dyn Fn(&mut Table); 4] = [
            &|table| table.assassin = None,
            &|table| table.columns = IntelColumns::default(),
            &|table| table.ring = None,
            &|table| {
                table.draws.false_sights.retain(|sight| sight.player == viewer);
                table.draws.loyalty_deck.retain(|_| !redraws_deck);
                table.draws.disguise = None;
            },
        ];
        for forget in forgettings {
            let mut table = self.table.clone();
            forget(&mut table);
            if table != self.table
                && let Some(table) = dealt(table, self.config, rng).map(|deal| deal.secrets())
                && self.goes_unnoticed(&table)
            {
                self.table = table;
            }
        }
    }

    /// Tries each two players once, and lets them trade parts if that leads further from
    /// `original`. The Revealer stays half the time, since play cannot go past two who differ.
    fn move_away_from(&mut self, original: &Table, rng: &mut SmallRng) {
        let pinned = rng.random::<bool>().then_some(Role::Revealer);
        let mut ids = self.ids();
        ids.retain(|&id| id != self.viewer && role_of(&self.table, id) != pinned);
        let mut trades: Vec<_> = (0..ids.len()).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        trades.shuffle(rng);
        let mut reached = distance(original, &self.table);
        for (a, b) in trades {
            let mut table = relabelled(&self.table, trade(ids[a], ids[b]));
            // The viewer's own false sight is what they know, so it stays as it is.
            let sights = table.draws.false_sights.iter_mut().zip(&self.table.draws.false_sights);
            for (new, old) in sights.filter(|(_, old)| old.player == self.viewer) {
                new.clone_from(old);
            }
            if distance(original, &table) <= reached {
                continue;
            }
            if !self.goes_unnoticed(&table) {
                // The two may still trade roles within the viewer's groups or ring.
                (table.columns, table.ring) = (self.table.columns.clone(), self.table.ring.clone());
                if !self.goes_unnoticed(&table) || dealt(table.clone(), self.config, rng).is_none()
                {
                    continue;
                }
            }
            reached = distance(original, &table);
            self.table = table;
        }
    }
}
