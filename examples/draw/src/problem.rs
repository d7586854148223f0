//! A draw problem, as a JSON file gives it.

use std::collections::BTreeMap;

use serde::Deserialize;
use showrunner_swap::{DrawSetup, Rule};

#[derive(Default, Deserialize)]
pub(crate) struct Problem {
    pub(crate) players: Vec<Player>,
    pub(crate) tribes: Vec<Tribe>,
    #[serde(default)]
    pub(crate) rules: Rules,
}

#[derive(Deserialize)]
pub(crate) struct Player {
    pub(crate) id: String,
    #[serde(default)]
    pub(crate) categories: BTreeMap<String, Option<String>>,
    pub(crate) strength: Option<f64>,
}

#[derive(Deserialize)]
pub(crate) struct Tribe {
    pub(crate) id: String,
    pub(crate) size: Option<usize>,
}

/// An unknown key is refused, so that a misspelt rule is not silently dropped.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    spread: Vec<String>,
    nobody_alone: Vec<String>,
    apart: Vec<Vec<String>>,
    together: Vec<Vec<String>>,
    pin: BTreeMap<String, String>,
}

impl Problem {
    pub(crate) fn into_setup(self) -> DrawSetup<String, String> {
        let Self { players, tribes, rules } = self;
        let mut setup = DrawSetup::new(
            players.iter().map(|player| player.id.clone()),
            tribes.iter().map(|tribe| tribe.id.clone()),
        )
        .sizes(tribes.into_iter().filter_map(|tribe| Some((tribe.id, tribe.size?))))
        .strengths(players.iter().filter_map(|player| Some((player.id.clone(), player.strength?))))
        .rules(rules.spread.into_iter().map(Rule::spread))
        .rules(rules.nobody_alone.into_iter().map(Rule::nobody_alone))
        .rules(rules.apart.into_iter().map(Rule::apart))
        .rules(rules.together.into_iter().map(Rule::together))
        .rules(rules.pin.into_iter().map(|(player, tribe)| Rule::pin(player, tribe)));
        for player in players {
            for (name, value) in player.categories {
                setup = setup.category(name, value.map(|value| (player.id.clone(), value)));
            }
        }
        setup
    }
}
