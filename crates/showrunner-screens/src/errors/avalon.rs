//! What an Avalon lobby or game can refuse or warn of, and the roles and modes that it names.

use std::fmt::Display;

use showrunner::AvalonError;
use showrunner::avalon::{
    MAX_PLAYERS, MIN_PLAYERS, MerlinMode, MoveError, Role, SetupError, SetupProblem, SetupWarning,
    Target, Token,
};

use crate::text::{Text, ToText, msg, player, unworded};

/// A variant's stored name with hyphens, such as `good-lancelot`. Messages are found by it, so a
/// new role needs words and no code.
pub(crate) fn stored_name(variant: &impl serde::Serialize) -> String {
    let json = serde_json::to_value(variant).unwrap_or_default();
    json.as_str().unwrap_or_default().replace('_', "-")
}

/// The line that explains a role.
pub(crate) fn about(role: Role) -> Text {
    msg!(format!("avalon-about-{}", stored_name(&role)))
}

impl ToText for Role {
    fn to_text(&self) -> Text {
        msg!(format!("avalon-role-{}", stored_name(self)))
    }
}

impl ToText for Token {
    fn to_text(&self) -> Text {
        msg!(format!("avalon-token-{}", stored_name(self)))
    }
}

impl ToText for Target {
    fn to_text(&self) -> Text {
        msg!(format!("avalon-target-{}", stored_name(self)))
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
            Self::NoCheckToFool(card) => msg!("warning-deal-no-check-to-fool", role = card),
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
            Self::TimerOutOfRange => msg!("error-avalon-timer-out-of-range"),
            Self::NoTimers => msg!("error-avalon-no-timers"),
            Self::KnowsAnotherSeat => msg!("error-avalon-knows-another-seat"),
            Self::UnknownOffer => msg!("error-avalon-unknown-offer"),
            _ => unworded(),
        }
    }
}

impl<P: Display> ToText for MoveError<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::NotSeated => msg!("error-move-not-seated"),
            Self::AlreadySeated(who) => msg!("error-move-already-seated", player = player(who)),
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
            Self::HeldTheToken(id, token) => {
                msg!("error-move-held-the-token", player = player(id), token = token)
            }
            Self::NotOnTheTeam(id) => msg!("error-move-not-on-the-team", player = player(id)),
            Self::TargetNotInPlay(target) => msg!("error-move-target-not-in-play", target = target),
            Self::WrongNumberNamed(target) => {
                msg!("error-move-wrong-number-named", target = target, count = target.players())
            }
            Self::RoleNotOnOffer(card) => msg!("error-move-role-not-on-offer", role = card),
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
            Self::TooManyGoodRoles { chosen, seats, .. } => {
                msg!("error-deal-too-many-good-roles", chosen = chosen, seats = seats)
            }
            Self::RoleNeedsRole(card, other) => {
                msg!("error-deal-role-needs-role", role = card, other = other)
            }
            Self::RolesClash(card, other) => {
                msg!("error-deal-roles-clash", role = card, other = other)
            }
            Self::ModeExcludesRole(mode, card) => {
                msg!("error-deal-mode-excludes-role", mode = mode, role = card)
            }
            Self::TokensClash(token, other) => {
                msg!("error-deal-tokens-clash", token = token, other = other)
            }
            Self::QuizNeedsMerlin => msg!("error-deal-quiz-needs-merlin"),
            Self::NobodyCanStrike(roles) => {
                msg!("error-deal-nobody-can-strike", roles = Text::join(roles, ", "))
            }
            Self::RingLeavesOut(card) => msg!("error-deal-ring-leaves-out", role = card),
            Self::InvalidFalseSight => msg!("error-deal-invalid-false-sight"),
            Self::InvalidLoyaltyDeck => msg!("error-deal-invalid-loyalty-deck"),
            Self::InvalidDisguise => msg!("error-deal-invalid-disguise"),
            _ => unworded(),
        }
    }
}
