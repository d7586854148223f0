//! Holds one allocation against the rules, as they are stated.

use crate::gap::Width;
use crate::model::share;
use crate::{Constraint, Model};

pub struct Audit<'a> {
    model: &'a Model,
    places: &'a [usize],
    /// Both by place.
    sizes: Vec<usize>,
    counts: Vec<usize>,
    /// The work done so far.
    pub(crate) steps: usize,
}

impl<'a> Audit<'a> {
    pub fn new(model: &'a Model, places: &'a [usize]) -> Self {
        let mut sizes = vec![0; model.seating.tribes() + 1];
        for &place in places {
            sizes[place] += 1;
        }
        Self { model, places, counts: vec![0; sizes.len()], sizes, steps: places.len() }
    }

    pub fn holds(&mut self, rule: usize) -> bool {
        let model = self.model;
        let values = |category: usize| model.categories[category].holders.iter();
        self.steps += 4;
        match model.constraints[rule] {
            Constraint::Spread { category, slack } => values(category).all(|group| {
                let share = |size| share(group.len(), size, model.players, slack);
                self.each_tribe(group, |count, size| share(size).contains(&count))
            }),
            Constraint::Bounds { category, value, min, max } => {
                let group = &model.categories[category].holders[value];
                self.each_tribe(group, |count, _| (min..=max).contains(&count))
            }
            Constraint::NobodyAlone { category } => values(category)
                .all(|group| group.len() == 1 || self.each_tribe(group, |count, _| count != 1)),
            Constraint::Apart(ref group) => self.each_tribe(group, |count, _| count <= 1),
            Constraint::Together(ref group) => {
                self.each_tribe(group, |count, _| count == 0 || count == group.len())
            }
            Constraint::Pin { player, tribe } => self.places[player] == tribe,
            Constraint::MeanGap(gap) => {
                self.steps += model.players + 10 * self.sizes.len();
                Width::among(model, self.places).is_within(gap)
            }
            Constraint::Extremes(ref tiers) => tiers.iter().all(|tier| {
                self.each_tribe(&tier.players, |count, _| (tier.min..=tier.max).contains(&count))
            }),
        }
    }

    /// `allows` gets how many of the group a tribe holds, and the tribe's size.
    fn each_tribe(&mut self, group: &[usize], allows: impl Fn(usize, usize) -> bool) -> bool {
        let tribes = self.model.seating.tribes();
        self.steps += group.len() + 4 * tribes;
        self.counts.fill(0);
        for &player in group {
            self.counts[self.places[player]] += 1;
        }
        (0..tribes).all(|tribe| allows(self.counts[tribe], self.sizes[tribe]))
    }
}
