//! Holds an allocation that was made some other way against the rules of a draw.

use super::engine::Audit;
use super::{Draw, Rule};

impl<P, T> Draw<P, T> {
    /// The rules that an allocation breaks. `seats` has an entry for each of `players()`: an index
    /// into `tribes()`, or none for a player who is left over.
    pub(crate) fn broken_rules(
        &self,
        seats: &[Option<usize>],
    ) -> impl Iterator<Item = &Rule<P, T>> {
        let place =
            |seat: &Option<usize>| seat.map_or(self.tribes.len(), |t| self.tribe_indices[t]);
        let places: Vec<usize> = seats.iter().map(place).collect();
        let mut audit = Audit::new(&self.model, &places);
        let broken: Vec<usize> = (0..self.rules.len()).filter(|&rule| !audit.holds(rule)).collect();
        broken.into_iter().map(|rule| &self.rules[rule])
    }
}
