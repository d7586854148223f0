//! Pairs of deals that one viewer has no right to tell apart.

use std::{collections::BTreeSet, fmt};

use proptest::prelude::{Strategy, any};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::deals;
use crate::{Deal, DealSetup, Role, Secrets, Side};

/// Two deals that look alike to one viewer, and a seed for the play that follows.
///
/// Unlike the rest of this crate, its `Debug` output shows the roles: they explain a failed test.
#[derive(Clone)]
pub struct Twins {
    pub(super) deals: [Deal<usize>; 2],
    pub(super) viewer: usize,
    pub(super) seed: u64,
}

/// Twins of any deal, for any seat or a spectator.
pub fn twins() -> impl Strategy<Value = Twins> {
    (deals(), any::<usize>(), any::<u64>()).prop_map(|(deal, viewer, seed)| {
        let viewer = viewer % (deal.players().len() + 1);
        Twins::new(deal, viewer, seed)
    })
}

impl Twins {
    /// Pairs `deal` with one that differs at random in what `viewer` may not know. A viewer who
    /// has no seat is a spectator.
    pub fn new(deal: Deal<usize>, viewer: usize, seed: u64) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let known = Knowledge::of(&deal.secrets(), viewer);
        let mut twin = deal.clone();
        // A random walk: take each small change that the viewer would not notice.
        for _ in 0..48 {
            if let Some(changed) = neighbour(&twin, &mut rng)
                && changed != deal
                && Knowledge::of(&changed.secrets(), viewer) == known
            {
                twin = changed;
            }
        }
        Self { deals: [deal, twin], viewer, seed }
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
            .finish()
    }
}

/// Two players trade roles, and each other secret is traded too, kept, or drawn again.
fn neighbour(deal: &Deal<usize>, rng: &mut SmallRng) -> Option<Deal<usize>> {
    let Secrets { players, mut columns, assassin, ring } = deal.secrets();
    let [a, b] = [(); 2].map(|()| players[rng.random_range(0..players.len())].id);
    let trade = |id: usize| match id {
        _ if id == a => b,
        _ if id == b => a,
        _ => id,
    };
    let role_of = |id| players.iter().find(|player| player.id == id);
    let seats = players
        .iter()
        .filter_map(|player| Some((player.id, role_of(trade(player.id))?.revealed_special_role)));
    let mut setup = DealSetup::new(seats).config(deal.config());
    if let Some(assassin) = assassin.filter(|_| rng.random_bool(0.7)) {
        setup = setup.assassin(trade(assassin));
    }
    if let Some(ring) = ring.filter(|_| rng.random_bool(0.7)) {
        setup = setup.ring(ring.into_iter().map(trade));
    }
    if rng.random_bool(0.7) {
        (columns.split_intel_certain_evil_ids.iter_mut().flatten())
            .chain(&mut columns.split_intel_mixed_evil_id)
            .chain(&mut columns.split_intel_mixed_good_id)
            .chain(&mut columns.merlin_decoy_player_id)
            .for_each(|id| *id = trade(*id));
    }
    if rng.random_bool(0.7) {
        setup = setup.columns(columns);
    }
    setup.draw(rng).ok()
}

/// What the rules let a viewer know. It is worked out from the revealed secrets, with none of the
/// code behind the views, so that a leak there cannot excuse itself.
#[derive(Default, PartialEq)]
struct Knowledge {
    role: Option<Role>,
    has_duty: bool,
    sees: BTreeSet<usize>,
    pair: BTreeSet<usize>,
}

impl Knowledge {
    fn of(secrets: &Secrets<usize>, viewer: usize) -> Self {
        let Some(own) = secrets.players.iter().find(|player| player.id == viewer) else {
            return Self::default();
        };
        let those = |wanted: &dyn Fn(Role) -> bool| -> BTreeSet<usize> {
            let players = secrets.players.iter();
            players.filter(|p| wanted(p.revealed_special_role)).map(|p| p.id).collect()
        };
        let evil_except = |left_out: [Role; 2]| {
            those(&|role| role.side() == Side::Evil && !left_out.contains(&role))
        };

        let role = own.revealed_special_role;
        let mut pair = BTreeSet::new();
        let sees = match (role, secrets.columns.groups(), &secrets.ring) {
            (Role::Merlin, Some(groups), _) => {
                pair.extend([groups.mixed_evil_id, groups.mixed_good_id]);
                groups.certain_evil_ids.into_iter().collect()
            }
            (Role::Merlin, None, _) => {
                let mut list = evil_except([Role::Mordred, Role::OberonChaos]);
                list.extend(secrets.columns.merlin_decoy_player_id);
                list
            }
            (Role::Percival, ..) => those(&|role| matches!(role, Role::Merlin | Role::Morgana)),
            (Role::Servant | Role::OberonStandard | Role::OberonChaos, ..) => BTreeSet::new(),
            (_, _, Some(ring)) => {
                let twice_round = ring.iter().chain(ring).copied();
                twice_round.skip_while(|&id| id != viewer).skip(1).take(1).collect()
            }
            _ => evil_except([Role::OberonStandard, Role::OberonChaos]),
        };
        Self { role: Some(role), has_duty: secrets.assassin == Some(viewer), sees, pair }
    }
}
