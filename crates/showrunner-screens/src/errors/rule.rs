//! A draw's rules in words, and what follows from them.

use std::fmt::Display;

use showrunner::swap::{Forced, Rule, Sizing, Strength};

use super::names::category_name;
use crate::text::{Text, ToText, md, msg, player, role, unworded};

/// Of a message's 4000, for the rules or problems that an error lists.
const LIST_ROOM: usize = 1400;

/// A line for each of `items`, and how many more there are than fit.
pub(super) fn listed(items: impl IntoIterator<Item: ToText>) -> Text {
    Text::list(items.into_iter().map(|item| md!("{} {}", "-", item)), "\n", LIST_ROOM)
}

/// A clause, such as "keep Ana and Bo apart". `player` and `tribe` say what to call each.
pub(crate) fn rule<P, T>(
    rule: &Rule<P, T>,
    player: impl Fn(&P) -> Text,
    tribe: impl Fn(&T) -> Text,
) -> Text {
    let all = |players: &[P]| Text::all(players.iter().map(&player));
    match rule {
        Rule::Spread { category, slack, .. } => {
            msg!("rule-spread", category = category_name(category), slack = slack)
        }
        Rule::Bounds { category, value, min, max, .. } => {
            let (min, max) = (min.to_string(), max.to_string());
            msg!(
                "rule-bounds",
                category = category_name(category),
                value = value,
                min = min,
                max = max
            )
        }
        Rule::NobodyAlone { category, .. } => {
            msg!("rule-nobody-alone", category = category_name(category))
        }
        Rule::Apart { players, .. } => msg!("rule-apart", players = all(players)),
        Rule::Together { players, .. } => msg!("rule-together", players = all(players)),
        Rule::Pin { player: who, tribe: to, .. } => {
            msg!("rule-pin", player = player(who), tribe = tribe(to))
        }
        Rule::MeanGap { gap, .. } => msg!("rule-mean-gap", gap = gap),
        Rule::SpreadExtremes { each, .. } => msg!("rule-spread-extremes", each = each),
        _ => unworded(),
    }
}

impl<P: Display, T: Display> ToText for Rule<P, T> {
    fn to_text(&self) -> Text {
        rule(self, |id| player(id), |id| role(id))
    }
}

/// [`Forced::map`] says what to call each player and tribe.
impl ToText for Forced<Text, Text> {
    fn to_text(&self) -> Text {
        match self {
            Self::On(who, to) => msg!("forced-on", player = who, tribe = to),
            Self::NotOn(who, to) => msg!("forced-not-on", player = who, tribe = to),
            Self::LeftOver(who) => msg!("forced-left-over", player = who),
            Self::Together(who, other) => msg!("forced-together", player = who, other = other),
            Self::Apart(who, other) => msg!("forced-apart", player = who, other = other),
            _ => unworded(),
        }
    }
}

impl ToText for Strength {
    fn to_text(&self) -> Text {
        Text::literal(self.to_string())
    }
}

impl ToText for Sizing {
    fn to_text(&self) -> Text {
        let Self { tribes, size, odd_players, .. } = *self;
        if odd_players == 0 {
            return msg!("sizing-even", tribes = tribes, size = size);
        }
        let (larger, others) = (size.saturating_add(1), tribes.saturating_sub(odd_players));
        msg!("sizing-uneven", tribes = odd_players, larger = larger, others = others, size = size)
    }
}
