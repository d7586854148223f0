//! A draft's rules, with the facts about the players that they read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{DEFAULT_WORK_LIMIT, Draw, DrawSetup, Rule, Strength};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Terms<P, T> {
    pub(super) rules: Vec<Rule<P, T>>,
    categories: BTreeMap<String, Vec<(P, String)>>,
    several: BTreeMap<String, Vec<(P, Vec<String>)>>,
    strengths: Vec<(P, Strength)>,
    pub(super) work_limit: u64,
}

impl<P, T> Default for Terms<P, T> {
    fn default() -> Self {
        Self {
            rules: Vec::new(),
            categories: BTreeMap::new(),
            several: BTreeMap::new(),
            strengths: Vec::new(),
            work_limit: DEFAULT_WORK_LIMIT,
        }
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Terms<P, T> {
    /// Keeps only what a rule reads, so a draw without rules gives the default.
    pub(super) fn of(draw: &Draw<P, T>) -> Self {
        if draw.rules().is_empty() {
            return Self::default();
        }
        let DrawSetup { categories, several, rules, work_limit, .. } = draw.to_setup();
        let strengths = draw.players().iter().cloned().zip(draw.exact_strengths()).collect();
        Self { rules, categories, several, strengths, work_limit }
    }

    /// A draw of these players into level tribes, on these terms.
    pub(super) fn draw_setup(
        &self,
        players: impl IntoIterator<Item = P>,
        tribes: impl IntoIterator<Item = T>,
    ) -> DrawSetup<P, T> {
        let Self { rules, categories, several, strengths, work_limit } = self.clone();
        DrawSetup { categories, several, rules, work_limit, ..DrawSetup::new(players, tribes) }
            .strengths(strengths.into_iter().map(|(player, strength)| (player, strength.to_f64())))
    }
}
