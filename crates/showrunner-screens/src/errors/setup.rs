//! What can be wrong with a swap's players, tribes, format and rules.

use std::fmt::Display;

use showrunner::swap::{
    MAX_CATEGORIES, MAX_DRAFT_PLAYERS_WITH_RULES, MAX_EXTREMES, MAX_PLAYERS, MAX_RULES,
    MAX_STRENGTH, MAX_TEMPLATE_NAME_CHARS, MAX_TRIBES, MAX_VALUES, SetupError,
    SetupProblem as Problem,
};

use super::names::category_name;
use super::rule::listed;
use crate::text::{Text, ToText, msg, player, role, unworded};

impl<P: Display, T: Display> ToText for SetupError<P, T> {
    fn to_text(&self) -> Text {
        match self.problems() {
            [only] => only.to_text(),
            all => {
                msg!("error-setup", count = all.len(), problems = listed(all.iter().map(clause)))
                    .sentence()
            }
        }
    }
}

impl<P: Display, T: Display> ToText for Problem<P, T> {
    fn to_text(&self) -> Text {
        clause(self).sentence()
    }
}

/// Without a capital or a full stop, so that it can stand in a list.
fn clause<P: Display, T: Display>(problem: &Problem<P, T>) -> Text {
    match problem {
        Problem::NoPlayers => msg!("error-setup-no-players"),
        Problem::NoTribes => msg!("error-setup-no-tribes"),
        Problem::TooManyPlayers(count) => {
            msg!("error-setup-too-many-players", count = count, limit = MAX_PLAYERS)
        }
        Problem::TooManyTribes(count) => {
            msg!("error-setup-too-many-tribes", count = count, limit = MAX_TRIBES)
        }
        Problem::TooManyCategories(count) => {
            msg!("error-setup-too-many-categories", count = count, limit = MAX_CATEGORIES)
        }
        Problem::TooManyRules(count) => {
            msg!("error-setup-too-many-rules", count = count, limit = MAX_RULES)
        }
        Problem::MoreTribesThanPlayers { players, tribes, .. } => {
            msg!("error-setup-more-tribes-than-players", players = players, tribes = tribes)
        }
        Problem::RepeatedPlayer(id) => msg!("error-setup-repeated-player", player = player(id)),
        Problem::RepeatedTribe(id) => msg!("error-setup-repeated-tribe", tribe = role(id)),
        Problem::UnknownPlayer(id) => msg!("error-setup-unknown-player", player = player(id)),
        Problem::UnknownTribe(id) => msg!("error-setup-unknown-tribe", tribe = role(id)),
        Problem::UnknownCategory(category) => {
            msg!("error-setup-unknown-category", category = category_name(category))
        }
        Problem::UnknownValue { category, value, .. } => {
            msg!("error-setup-unknown-value", category = category_name(category), value = value)
        }
        Problem::MissingValue { player: id, category, .. } => {
            msg!(
                "error-setup-missing-value",
                player = player(id),
                category = category_name(category)
            )
        }
        Problem::AmbiguousValue { player: id, category, .. } => {
            msg!(
                "error-setup-ambiguous-value",
                player = player(id),
                category = category_name(category)
            )
        }
        Problem::ReversedBounds(rule) => msg!("error-setup-reversed-bounds", rule = rule),
        Problem::InvalidGroup(rule) => msg!("error-setup-invalid-group", rule = rule),
        Problem::EmptyTribe(id) => msg!("error-setup-empty-tribe", tribe = role(id)),
        Problem::AmbiguousSize(id) => msg!("error-setup-ambiguous-size", tribe = role(id)),
        Problem::SizesDoNotAddUp { seats, players, .. } => {
            msg!("error-setup-sizes-do-not-add-up", seats = seats, players = players)
        }
        Problem::NoStrengths => msg!("error-setup-no-strengths"),
        Problem::MissingStrength(id) => msg!("error-setup-missing-strength", player = player(id)),
        Problem::AmbiguousStrength(id) => {
            msg!("error-setup-ambiguous-strength", player = player(id))
        }
        Problem::StrengthNotFinite(id) => {
            msg!("error-setup-strength-not-finite", player = player(id))
        }
        Problem::RuleNeedsStrengths(rule) => msg!("error-setup-rule-needs-strengths", rule = rule),
        Problem::StrengthTooLarge(id) => {
            msg!("error-setup-strength-too-large", player = player(id), limit = MAX_STRENGTH)
        }
        Problem::InvalidGap => msg!("error-setup-invalid-gap", limit = MAX_STRENGTH),
        Problem::InvalidExtremes => msg!("error-setup-invalid-extremes", limit = MAX_EXTREMES),
        Problem::TooManyValues { player: id, category, .. } => msg!(
            "error-setup-too-many-values",
            player = player(id),
            category = category_name(category),
            limit = MAX_VALUES
        ),
        Problem::SizesNotTaken => msg!("error-setup-sizes-not-taken"),
        Problem::RulesNotTaken => msg!("error-setup-rules-not-taken"),
        Problem::BrokenRule(rule) => msg!("error-setup-broken-rule", rule = rule),
        Problem::NobodyMoves => msg!("error-setup-nobody-moves"),
        Problem::NobodyStays => msg!("error-setup-nobody-stays"),
        Problem::NothingDissolved => msg!("error-setup-nothing-dissolved"),
        Problem::NoNewTribe => msg!("error-setup-no-new-tribe"),
        Problem::TribeMustContinue(id) => msg!("error-setup-tribe-must-continue", tribe = role(id)),
        Problem::TooFewToTrade(id) => msg!("error-setup-too-few-to-trade", tribe = role(id)),
        Problem::InvalidTrade(id, other) => {
            msg!("error-setup-invalid-trade", player = player(id), other = player(other))
        }
        Problem::AlreadyThere(id) => msg!("error-setup-already-there", player = player(id)),
        Problem::UnsuitedPickOrder(count) => msg!("error-setup-unsuited-pick-order", count = count),
        Problem::InvalidTimeLimit => msg!("error-setup-invalid-time-limit"),
        Problem::TooManyToDraft(count) => msg!(
            "error-setup-too-many-to-draft",
            count = count,
            limit = MAX_DRAFT_PLAYERS_WITH_RULES
        ),
        Problem::NoValidEnding(why) => msg!("error-setup-no-valid-ending", why = why),
        Problem::InvalidTemplateName => {
            msg!("error-setup-invalid-template-name", limit = MAX_TEMPLATE_NAME_CHARS)
        }
        _ => unworded(),
    }
}
