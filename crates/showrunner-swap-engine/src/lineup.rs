//! An allocation in the order of its reveals.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::{Dice, Model};

pub struct Lineup {
    /// Each tribe's players in turn, then the leftovers.
    players: Vec<usize>,
    /// Where each tribe starts in `players`, then where the leftovers do.
    starts: Vec<usize>,
}

impl Lineup {
    /// The draw with no rules. Every choice of extra seats allows equally many allocations, so
    /// drawing that first is uniform.
    pub fn deal(model: &Model, rng: &mut (impl Rng + ?Sized)) -> Self {
        let seating = &model.seating;
        let mut starts = Vec::with_capacity(seating.tribes() + 1);
        starts.push(0);
        starts.extend(&seating.sizes);
        let mut stretchy = seating.stretchy.clone();
        for tribe in stretchy.partial_shuffle(rng, seating.extra_seats).0 {
            starts[*tribe + 1] += 1;
        }
        for tribe in 0..seating.tribes() {
            starts[tribe + 1] += starts[tribe];
        }
        let mut players: Vec<usize> = (0..model.players).collect();
        players.shuffle(rng);
        Self { players, starts }
    }

    /// Shuffles each tribe, so that no reveal comes early or late because of a rule.
    pub fn arrange(model: &Model, places: &[usize], dice: &mut Dice<'_>) -> Self {
        let mut players: Vec<usize> = (0..model.players).collect();
        players.sort_by_key(|&player| places[player]);
        for place in players.chunk_by_mut(|&a, &b| places[a] == places[b]) {
            dice.shuffle(place);
        }
        let start = |place| players.partition_point(|&player| places[player] < place);
        Self { starts: (0..=model.seating.tribes()).map(start).collect(), players }
    }

    /// The place of each player.
    pub(crate) fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.players.len()];
        for (seat, &player) in self.players.iter().enumerate() {
            places[player] = self.starts.partition_point(|&start| start <= seat) - 1;
        }
        places
    }

    pub fn tribe(&self, tribe: usize) -> &[usize] {
        &self.players[self.starts[tribe]..self.starts[tribe + 1]]
    }

    pub fn leftovers(&self) -> &[usize] {
        &self.players[self.starts[self.starts.len() - 1]..]
    }
}
