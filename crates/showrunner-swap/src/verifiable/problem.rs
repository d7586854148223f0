//! A draw in the canonical form that a manifest holds and hashes.

use serde::{Deserialize, Serialize};

use super::digest::Fields;
use crate::draw::transfer::{Transfer, TransferKind};
use crate::{
    DEFAULT_WORK_LIMIT, Draw, DrawSetup, MAX_CATEGORIES, MAX_PLAYERS, MAX_TRIBES, OddPlayers, Rule,
    Strength,
};

pub(super) type Printed = Draw<String, String>;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Problem {
    pub(super) players: Vec<String>,
    pub(super) tribes: Vec<String>,
    pub(super) sizes: Vec<(String, usize)>,
    odd_players: OddPlayers,
    /// Each with a value for every player.
    pub(super) categories: Vec<(String, Vec<String>)>,
    pub(super) rules: Rules,
    pub(super) work_limit: u64,
    /// The categories in which someone has no value or more than one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) several: Vec<(String, Vec<Vec<String>>)>,
    /// One for every player, if a rule reads them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) strengths: Vec<Strength>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) transfer: Option<Transfer<String, String>>,
}

impl Problem {
    pub(super) fn of(draw: &Printed) -> Self {
        fn in_order<V>((name, rows): (String, Vec<(String, V)>)) -> (String, Vec<V>) {
            (name, rows.into_iter().map(|(_, value)| value).collect())
        }
        let setup = draw.to_setup();
        Self {
            players: setup.players,
            tribes: setup.tribes,
            sizes: setup.sizes,
            odd_players: setup.odd_players,
            categories: setup.categories.into_iter().map(in_order).collect(),
            rules: draw.rules().iter().map(Written::of).collect::<Vec<_>>().into(),
            work_limit: setup.work_limit,
            several: setup.several.into_iter().map(in_order).collect(),
            strengths: draw.exact_strengths(),
            transfer: setup.transfer,
        }
    }

    /// The lowest algorithm that can draw it, which is also the lowest format that can store it.
    pub(super) fn version(&self) -> u32 {
        if self.several.is_empty() && self.strengths.is_empty() && self.transfer.is_none() {
            1
        } else {
            2
        }
    }

    /// The draw, if this is its one canonical form and is within the limits.
    pub(super) fn draw(&self) -> Option<Printed> {
        let is_sound_transfer = |transfer: &Transfer<String, String>| {
            transfer.is_canonical(&self.players, &self.tribes)
                && self.sizes.is_empty()
                && self.odd_players == OddPlayers::DrawnIn
        };
        let is_sound = self.work_limit <= DEFAULT_WORK_LIMIT
            && self.players.len() <= MAX_PLAYERS
            && self.tribes.len() <= MAX_TRIBES
            && self.categories.len() + self.several.len() <= MAX_CATEGORIES
            && [0, self.players.len()].contains(&self.strengths.len())
            && self.strengths.iter().all(|strength| strength.is_in_range())
            && self.transfer.as_ref().is_none_or(is_sound_transfer);
        if !is_sound {
            return None;
        }
        let players = || self.players.iter().cloned();
        let mut setup = DrawSetup::new(players(), self.tribes.clone())
            .sizes(self.sizes.clone())
            .odd_players(self.odd_players)
            .rules(self.rules.read.clone())
            .work_limit(self.work_limit);
        for (name, values) in &self.categories {
            setup = setup.category(name, players().zip(values));
        }
        for (name, values) in &self.several {
            setup = setup.several(name, players().zip(values));
        }
        setup.exact_strengths.clone_from(&self.strengths);
        setup.transfer.clone_from(&self.transfer);
        let draw = setup.check().ok()?;
        let is_canonical = draw.rules() == self.rules.read
            && Self { rules: self.rules.clone(), ..Self::of(&draw) } == *self;
        is_canonical.then_some(draw)
    }

    pub(super) fn hash(&self, fields: &mut Fields) {
        fields
            .texts(&self.players)
            .texts(&self.tribes)
            .list(&self.sizes, |fields, (tribe, size)| fields.text(tribe).count(*size))
            .text(match self.odd_players {
                OddPlayers::DrawnIn => "drawn_in",
                OddPlayers::LeftOver => "left_over",
            })
            .list(&self.categories, |fields, (name, values)| fields.text(name).texts(values))
            .list(&self.rules.written, |fields, rule| rule.hash(fields))
            .number(self.work_limit);
        if self.version() == 1 {
            return;
        }
        fields
            .list(&self.several, |fields, (name, values)| {
                fields.text(name).list(values, |fields, own| fields.texts(own))
            })
            .list(&self.strengths, |fields, strength| fields.text(&strength.to_string()))
            .list(self.transfer.as_slice(), |fields, Transfer { kind, homes }| {
                match kind {
                    TransferKind::Expansion => fields.text("expansion"),
                    TransferKind::DrawnTrade(each) => fields.text("drawn_trade").count(*each),
                }
                .list(homes, |fields, (player, tribe)| fields.text(player).text(tribe))
            });
    }
}

/// The rules as they are written and hashed, and as this machine reads them.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Written>", into = "Vec<Written>")]
pub(super) struct Rules {
    written: Vec<Written>,
    pub(super) read: Vec<Rule<String, String>>,
}

impl From<Vec<Written>> for Rules {
    fn from(written: Vec<Written>) -> Self {
        Self { read: written.iter().map(Written::read).collect(), written }
    }
}

impl From<Rules> for Vec<Written> {
    fn from(rules: Rules) -> Self {
        rules.written
    }
}

/// A [`Rule`] whose numbers have 64 bits everywhere. A host may well write `1..=usize::MAX`, and a
/// 32-bit verifier, such as a browser, must hash that number although no `usize` holds it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Written {
    Spread { category: String, slack: u64 },
    Bounds { category: String, value: String, min: u64, max: u64 },
    NobodyAlone { category: String },
    Apart { players: Vec<String> },
    Together { players: Vec<String> },
    Pin { player: String, tribe: String },
    MeanGap { gap: Strength },
    SpreadExtremes { each: u64 },
}

impl Written {
    fn of(rule: &Rule<String, String>) -> Self {
        match rule.clone() {
            Rule::Spread { category, slack } => Self::Spread { category, slack: slack as u64 },
            Rule::Bounds { category, value, min, max } => {
                Self::Bounds { category, value, min: min as u64, max: max as u64 }
            }
            Rule::NobodyAlone { category } => Self::NobodyAlone { category },
            Rule::Apart { players } => Self::Apart { players },
            Rule::Together { players } => Self::Together { players },
            Rule::Pin { player, tribe } => Self::Pin { player, tribe },
            Rule::MeanGap { gap } => Self::MeanGap { gap },
            Rule::SpreadExtremes { each } => Self::SpreadExtremes { each: each as u64 },
        }
    }

    fn read(&self) -> Rule<String, String> {
        // Past the size of the cast, every number means the same.
        let fit = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        match self.clone() {
            Self::Spread { category, slack } => Rule::Spread { category, slack: fit(slack) },
            Self::Bounds { category, value, min, max } => {
                Rule::Bounds { category, value, min: fit(min), max: fit(max) }
            }
            Self::NobodyAlone { category } => Rule::NobodyAlone { category },
            Self::Apart { players } => Rule::Apart { players },
            Self::Together { players } => Rule::Together { players },
            Self::Pin { player, tribe } => Rule::Pin { player, tribe },
            Self::MeanGap { gap } => Rule::MeanGap { gap },
            Self::SpreadExtremes { each } => Rule::SpreadExtremes { each: fit(each) },
        }
    }

    fn hash<'a>(&self, fields: &'a mut Fields) -> &'a mut Fields {
        match self {
            Self::Spread { category, slack } => fields.text("spread").text(category).number(*slack),
            Self::Bounds { category, value, min, max } => {
                fields.text("bounds").text(category).text(value).number(*min).number(*max)
            }
            Self::NobodyAlone { category } => fields.text("nobody_alone").text(category),
            Self::Apart { players } => fields.text("apart").texts(players),
            Self::Together { players } => fields.text("together").texts(players),
            Self::Pin { player, tribe } => fields.text("pin").text(player).text(tribe),
            Self::MeanGap { gap } => fields.text("mean_gap").text(&gap.to_string()),
            Self::SpreadExtremes { each } => fields.text("spread_extremes").number(*each),
        }
    }
}
