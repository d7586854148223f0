//! What an Avalon lobby or game can refuse or warn of, and the roles and modes that it names.

use std::fmt::Display;

use showrunner::AvalonError;
use showrunner::avalon::{
    MAX_PLAYERS, MIN_PLAYERS, MerlinMode, MoveError, Role, SetupError, SetupProblem, SetupWarning,
};

use crate::text::{Text, ToText, msg, player, unworded};

impl ToText for Role {
    fn to_text(&self) -> Text {
        match self {
            Self::Merlin => msg!("avalon-role-merlin"),
            Self::Percival => msg!("avalon-role-percival"),
            Self::Servant => msg!("avalon-role-servant"),
            Self::Assassin => msg!("avalon-role-assassin"),
            Self::Morgana => msg!("avalon-role-morgana"),
            Self::Mordred => msg!("avalon-role-mordred"),
            Self::OberonStandard => msg!("avalon-role-oberon"),
            Self::OberonChaos => msg!("avalon-role-oberon-chaos"),
            Self::Lunatic => msg!("avalon-role-lunatic"),
            Self::Brute => msg!("avalon-role-brute"),
            Self::Minion => msg!("avalon-role-minion"),
            _ => unworded(),
        }
    }
}

impl ToText for MerlinMode {
    fn to_text(&self) -> Text {
        match self {
            Self::Standard => msg!("avalon-mode-standard"),
            Self::Decoy => msg!("avalon-mode-decoy"),
            Self::SplitIntel => msg!("avalon-mode-split-intel"),
            Self::OberonSplitIntel => msg!("avalon-mode-oberon-split-intel"),
            _ => unworded(),
        }
    }
}

impl ToText for SetupWarning {
    fn to_text(&self) -> Text {
        match self {
            Self::PercivalWithoutMorgana => msg!("warning-deal-percival-without-morgana"),
            Self::MorganaWithoutPercival => msg!("warning-deal-morgana-without-percival"),
            Self::PercivalWithoutMerlin => msg!("warning-deal-percival-without-merlin"),
            Self::LadyUnderSevenPlayers => msg!("warning-deal-lady-under-seven-players"),
            Self::MordredWithChaosOberon => msg!("warning-deal-mordred-with-chaos-oberon"),
            Self::UnknownKey(key) => msg!("warning-deal-unknown-key", key = key),
            _ => unworded(),
        }
    }
}

impl ToText for SetupError {
    fn to_text(&self) -> Text {
        Text::join(self.problems(), " ")
    }
}

impl<P: Display> ToText for AvalonError<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::ChannelBusy => msg!("error-avalon-channel-busy"),
            Self::UnknownGame => msg!("error-avalon-unknown-game"),
            Self::AlreadyStarted => msg!("error-avalon-already-started"),
            Self::NotStarted => msg!("error-avalon-not-started"),
            Self::AlreadyJoined => msg!("error-avalon-already-joined"),
            Self::NotJoined => msg!("error-avalon-not-joined"),
            Self::LobbyFull => msg!("error-avalon-lobby-full", limit = MAX_PLAYERS),
            Self::Setup(error) => error.to_text(),
            Self::Move(error) => error.to_text(),
            _ => unworded(),
        }
    }
}

impl<P: Display> ToText for MoveError<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::NotSeated => msg!("error-move-not-seated"),
            Self::GameOver => msg!("error-move-game-over"),
            Self::Stale { given, current, .. } => {
                msg!("error-move-stale", given = given.to_string(), current = current.to_string())
            }
            Self::WrongMove => msg!("error-move-wrong-move"),
            Self::NotYourMove => msg!("error-move-not-your-move"),
            Self::AlreadyMoved => msg!("error-move-already-moved"),
            Self::WrongTeamSize { needed, given, .. } => {
                msg!("error-move-wrong-team-size", needed = needed, given = given)
            }
            Self::RepeatedPlayer(id) => msg!("error-move-repeated-player", player = player(id)),
            Self::UnknownPlayer(id) => msg!("error-move-unknown-player", player = player(id)),
            Self::CardNotAllowed => msg!("error-move-card-not-allowed"),
            Self::TargetIsSelf => msg!("error-move-target-is-self"),
            Self::HeldTheLady(id) => msg!("error-move-held-the-lady", player = player(id)),
            _ => unworded(),
        }
    }
}

impl ToText for SetupProblem {
    fn to_text(&self) -> Text {
        match self {
            Self::TooFewPlayers(count) => msg!(
                "error-deal-too-few-players",
                count = count,
                min = MIN_PLAYERS,
                max = MAX_PLAYERS
            ),
            Self::TooManyPlayers => {
                msg!("error-deal-too-many-players", min = MIN_PLAYERS, max = MAX_PLAYERS)
            }
            Self::RepeatedPlayer(first, second) => {
                msg!("error-deal-repeated-player", first = first, second = second)
            }
            Self::TooManyEvilRoles { chosen, seats, .. } => {
                msg!("error-deal-too-many-evil-roles", chosen = chosen, seats = seats)
            }
            Self::RoleNeedsSevenPlayers(card) => {
                msg!("error-deal-role-needs-seven-players", role = card)
            }
            Self::ModesClash(mode, other_mode) => {
                msg!("error-deal-modes-clash", mode = mode, other = other_mode)
            }
            Self::ModeNeedsMerlin(mode) => msg!("error-deal-mode-needs-merlin", mode = mode),
            Self::NoVisibleEvil => msg!("error-deal-no-visible-evil"),
            Self::ModeNeedsStandardOberon => msg!("error-deal-mode-needs-standard-oberon"),
            Self::RingTooSmall(count) => msg!("error-deal-ring-too-small", count = count),
            Self::WrongEvilCount { needed, given, .. } => {
                msg!("error-deal-wrong-evil-count", needed = needed, given = given)
            }
            Self::RepeatedRole(card) => msg!("error-deal-repeated-role", role = card),
            Self::RolesContradictConfig => msg!("error-deal-roles-contradict-config"),
            Self::InvalidAssassin => msg!("error-deal-invalid-assassin"),
            Self::IntelMissing(mode) => msg!("error-deal-intel-missing", mode = mode),
            Self::IntelUnexpected(mode) => msg!("error-deal-intel-unexpected", mode = mode),
            Self::InvalidCertainGroup => msg!("error-deal-invalid-certain-group"),
            Self::InvalidMixedEvil => msg!("error-deal-invalid-mixed-evil"),
            Self::InvalidMixedGood => msg!("error-deal-invalid-mixed-good"),
            Self::InvalidDecoy => msg!("error-deal-invalid-decoy"),
            Self::InvalidRing => msg!("error-deal-invalid-ring"),
            Self::LeaderNotSeated => msg!("error-deal-leader-not-seated"),
            Self::IllegalHistory(step) => {
                msg!("error-deal-illegal-history", step = step.to_string())
            }
            _ => unworded(),
        }
    }
}
