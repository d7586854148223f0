//! What a season, its castlists and its plan can refuse or warn of.

use std::fmt::Display;

use showrunner::castlist::{
    ArchiveName, ArchiveNameError, CastBotFileError, CastlistError, Conflict, LeftOut,
    MAX_CASTBOT_BYTES, PlanWarning, UndoError,
};

use super::field::field;
use super::quoted;
use crate::text::{Text, ToText, msg, player, role, unworded};

/// Of the edits that stand in the way of an undo.
const CONFLICTS_NAMED: usize = 5;

/// A clause that says why `who` takes no part.
pub(crate) fn left_out<T>(who: impl ToText, why: &LeftOut<T>) -> Text {
    match why {
        LeftOut::Eliminated => msg!("left-out-eliminated", player = who),
        LeftOut::Bot => msg!("left-out-bot", player = who),
        LeftOut::Host => msg!("left-out-host", player = who),
        LeftOut::NotOnRoster => msg!("left-out-not-on-roster", player = who),
        LeftOut::NotInSeason => msg!("left-out-not-in-season", player = who),
        LeftOut::SeveralTribes(tribes) => {
            msg!("left-out-several-tribes", player = who, count = tribes.len())
        }
        LeftOut::AwaitingPlacement => msg!("left-out-awaiting-placement", player = who),
        LeftOut::ByHost => msg!("left-out-by-host", player = who),
        _ => unworded(),
    }
}

impl<P: Display, T: Display> ToText for UndoError<P, T> {
    fn to_text(&self) -> Text {
        match self {
            Self::NothingToUndo => msg!("error-undo-nothing-to-undo"),
            Self::NotLast(last) => msg!("error-undo-not-last", swap = last),
            Self::TooLate(by) => {
                let seconds = u64::try_from(by.as_millis().div_ceil(1000)).unwrap_or(u64::MAX);
                msg!("error-undo-too-late", seconds = seconds)
            }
            Self::Conflicts(conflicts) => msg!(
                "error-undo-conflicts",
                edits = Text::join(conflicts.iter().take(CONFLICTS_NAMED), "; "),
                more = conflicts.len().saturating_sub(CONFLICTS_NAMED),
            ),
            _ => unworded(),
        }
    }
}

impl<P: Display, T: Display> ToText for Conflict<P, T> {
    fn to_text(&self) -> Text {
        match self {
            Self::Placed(id, tribe) => {
                msg!("later-edit-placed", player = player(id), tribe = role(tribe))
            }
            Self::TribeAdded(tribe) => msg!("later-edit-tribe-added", tribe = role(tribe)),
            Self::TribeRemoved(tribe) => msg!("later-edit-tribe-removed", tribe = role(tribe)),
            _ => unworded(),
        }
    }
}

impl ToText for PlanWarning {
    fn to_text(&self) -> Text {
        match self {
            Self::NeverDue(plan) => msg!("warning-plan-never-due", plan = plan),
            Self::TooFewPlayers { swap, players, tribes, .. } => {
                msg!(
                    "warning-plan-too-few-players",
                    plan = swap,
                    players = players,
                    tribes = tribes
                )
            }
            Self::Clash(first, second) => {
                msg!("warning-plan-clash", first = first, second = second)
            }
            Self::TooManyEliminations(episode) => {
                msg!("warning-plan-too-many-eliminations", episode = episode)
            }
            Self::TooFewEliminations(left) => {
                msg!("warning-plan-too-few-eliminations", count = left)
            }
            Self::CannotStart(plan, why) => {
                msg!("warning-plan-cannot-start", plan = plan, reason = quoted(why))
            }
            _ => unworded(),
        }
    }
}

impl<P: Display, T: Display> ToText for CastlistError<P, T> {
    fn to_text(&self) -> Text {
        match self {
            Self::UnknownPlayer(id) => msg!("error-castlist-unknown-player", player = player(id)),
            Self::AlreadyInSeason(id) => {
                msg!("error-castlist-already-in-season", player = player(id))
            }
            Self::Eliminated(id) => msg!("error-castlist-eliminated", player = player(id)),
            Self::NotEliminated(id) => msg!("error-castlist-not-eliminated", player = player(id)),
            Self::RepeatedPlayer(id) => msg!("error-castlist-repeated-player", player = player(id)),
            Self::RepeatedTribe(id) => msg!("error-castlist-repeated-tribe", tribe = role(id)),
            Self::UnknownTribe(id) => msg!("error-castlist-unknown-tribe", tribe = role(id)),
            Self::TribeInPlay(id) => msg!("error-castlist-tribe-in-play", tribe = role(id)),
            Self::UnknownCastlist(id) => msg!("error-castlist-unknown-castlist", id = id.as_str()),
            Self::UnknownSeason(id) => msg!("error-castlist-unknown-season", id = id.as_str()),
            Self::Archived(id) => msg!("error-castlist-archived", id = id.as_str()),
            Self::ActiveCastlist => msg!("error-castlist-active-castlist"),
            Self::NoDestination => msg!("error-castlist-no-destination"),
            Self::NothingToRetract => msg!("error-castlist-nothing-to-retract"),
            Self::NotSplit => msg!("error-castlist-not-split"),
            Self::UnknownPlannedSwap(plan) => {
                msg!("error-castlist-unknown-planned-swap", plan = plan)
            }
            Self::AlreadyStarted(plan) => msg!("error-castlist-already-started", plan = plan),
            Self::EpisodePassed { episode, current, .. } => {
                msg!("error-castlist-episode-passed", episode = episode, current = current)
            }
            Self::Blank { what, .. } => msg!("error-castlist-blank", what = field(what)),
            Self::TooLong { what, limit, .. } => {
                msg!("error-castlist-too-long", what = field(what), limit = limit)
            }
            Self::TooMany { what, limit, .. } => {
                msg!("error-castlist-too-many", what = field(what), limit = limit)
            }
            Self::OutOfRange { what, range, .. } => {
                msg!("error-castlist-out-of-range", what = field(what), range = field(range))
            }
            _ => unworded(),
        }
    }
}

impl ToText for ArchiveNameError {
    fn to_text(&self) -> Text {
        match self {
            Self::Blank => msg!("error-archive-name-blank"),
            Self::TooLong => msg!("error-archive-name-too-long", limit = ArchiveName::MAX_CHARS),
            _ => unworded(),
        }
    }
}

impl ToText for CastBotFileError {
    fn to_text(&self) -> Text {
        match self {
            Self::OtherGuild => msg!("error-castbot-other-guild"),
            Self::TooLarge => msg!("error-castbot-too-large", limit = MAX_CASTBOT_BYTES >> 20),
            Self::CutOff { line, column, .. } => {
                msg!("error-castbot-cut-off", line = line, column = column)
            }
            Self::Foreign { line, column, reason, .. } => {
                msg!("error-castbot-foreign", line = line, column = column, reason = quoted(reason))
            }
            _ => unworded(),
        }
    }
}
