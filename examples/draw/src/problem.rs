//! A draw problem, as a JSON file gives it.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use showrunner_swap::{DrawSetup, Rule};

/// An unknown key is refused at every level, so that a misspelt one is not silently dropped.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Problem {
    pub(crate) players: Vec<Player>,
    pub(crate) tribes: Vec<Tribe>,
    rules: Rules,
    #[serde(rename = "name")]
    _name: IgnoredAny,
    #[serde(rename = "note")]
    _note: IgnoredAny,
    #[serde(rename = "expected")]
    _expected: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Player {
    pub(crate) id: String,
    #[serde(default)]
    pub(crate) categories: BTreeMap<String, Option<Values>>,
    pub(crate) strength: Option<f64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a category's value must be a text, or a list of texts")]
pub(crate) enum Values {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tribe {
    pub(crate) id: String,
    pub(crate) size: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rules {
    spread: Vec<String>,
    nobody_alone: Vec<String>,
    apart: Vec<Vec<String>>,
    together: Vec<Vec<String>>,
    #[serde(deserialize_with = "every_pin")]
    pin: Vec<(String, String)>,
    mean_gap: Option<f64>,
    spread_extremes: Option<usize>,
}

/// A map would keep only the last pin of a player who is pinned twice.
fn every_pin<'de, D: Deserializer<'de>>(pins: D) -> Result<Vec<(String, String)>, D::Error> {
    struct Pins;

    impl<'de> Visitor<'de> for Pins {
        type Value = Vec<(String, String)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object that gives each pinned player's tribe")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    pins.deserialize_map(Pins)
}

impl From<Vec<Player>> for Problem {
    fn from(players: Vec<Player>) -> Self {
        Self { players, ..Self::default() }
    }
}

impl Problem {
    pub(crate) fn into_setup(self) -> DrawSetup<String, String> {
        let Self { players, tribes, rules, .. } = self;
        let mut setup = DrawSetup::new(
            players.iter().map(|player| player.id.clone()),
            tribes.iter().map(|tribe| tribe.id.clone()),
        )
        .sizes(tribes.into_iter().filter_map(|tribe| Some((tribe.id, tribe.size?))))
        .strengths(players.iter().filter_map(|player| Some((player.id.clone(), player.strength?))))
        .rules(rules.spread.into_iter().map(Rule::spread))
        .rules(rules.nobody_alone.into_iter().map(Rule::nobody_alone))
        .rules(rules.mean_gap.map(Rule::mean_gap))
        .rules(rules.spread_extremes.map(Rule::spread_extremes))
        .rules(rules.apart.into_iter().map(Rule::apart))
        .rules(rules.together.into_iter().map(Rule::together))
        .rules(rules.pin.into_iter().map(|(player, tribe)| Rule::pin(player, tribe)));
        for Player { id, categories, .. } in players {
            for (name, values) in categories {
                setup = match values {
                    Some(Values::Several(values)) => setup.several(name, [(id.clone(), values)]),
                    Some(Values::One(value)) => setup.category(name, [(id.clone(), value)]),
                    None => setup.category(name, None::<(String, String)>),
                };
            }
        }
        setup
    }
}
