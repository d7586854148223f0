//! What a rotation can refuse.

use std::fmt::Display;

use showrunner::RotationError;
use showrunner::rotation::{
    CommandError, MAX_CONFIG_BYTES, MAX_PLAYERS, MAX_SECRET_BYTES, MAX_TEAMS, SetupError,
    SetupProblem,
};

use super::quoted;
use crate::text::{Text, ToText, msg, player, unworded};

impl<P: Display> ToText for SetupError<P> {
    fn to_text(&self) -> Text {
        Text::join(self.problems(), "\n")
    }
}

impl<P: Display> ToText for RotationError<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::ChannelBusy => msg!("error-rotation-channel-busy"),
            Self::UnknownRotation => msg!("error-rotation-unknown-rotation"),
            Self::UnknownOrder(name) => msg!("error-rotation-unknown-order", name = name),
            Self::Setup(error) => error.to_text(),
            Self::Command(error) => error.to_text(),
            _ => unworded(),
        }
    }
}

impl<P: Display> ToText for CommandError<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::NotSeated(id) => msg!("error-turn-not-seated", player = player(id)),
            Self::AlreadySeated(id) => msg!("error-turn-already-seated", player = player(id)),
            Self::CannotBeAppointed(id) => {
                msg!("error-turn-cannot-be-appointed", player = player(id))
            }
            Self::NotARotatingRole(name) => msg!("error-turn-not-a-rotating-role", name = name),
            Self::NoTeam(id) => msg!("error-turn-no-team", player = player(id)),
            Self::TooManyPlayers => msg!("error-turn-too-many-players", limit = MAX_PLAYERS),
            Self::TooManyTeams => msg!("error-turn-too-many-teams", limit = MAX_TEAMS),
            Self::OrderNotAttached(name) => msg!("error-turn-order-not-attached", name = name),
            Self::WrongOrder(name) => msg!("error-turn-wrong-order", name = name),
            Self::SecretTooLarge => msg!("error-turn-secret-too-large", limit = MAX_SECRET_BYTES),
            _ => unworded(),
        }
    }
}

impl<P: Display> ToText for SetupProblem<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::NotJson(reason) => msg!("error-rules-not-json", reason = quoted(reason)),
            Self::ConfigTooLarge => msg!("error-rules-config-too-large", limit = MAX_CONFIG_BYTES),
            Self::Invalid { key, found, allowed, .. } => {
                msg!("error-rules-invalid", key = key, found = found, allowed = allowed)
            }
            Self::MissingCount { index, role: name, .. } => {
                msg!("error-rules-missing-count", index = index, role = name)
            }
            Self::RepeatedRole { index, role: name, .. } => {
                msg!("error-rules-repeated-role", index = index, role = name)
            }
            Self::SecondRestRole { index, role: name, .. } => {
                msg!("error-rules-second-rest-role", index = index, role = name)
            }
            Self::RepeatedPlayer(id) => msg!("error-rules-repeated-player", player = player(id)),
            Self::UnknownPlayer(id) => msg!("error-rules-unknown-player", player = player(id)),
            Self::NoTeam(id) => msg!("error-rules-no-team", player = player(id)),
            Self::TooManyPlayers => msg!("error-rules-too-many-players", limit = MAX_PLAYERS),
            Self::TooManyTeams => msg!("error-rules-too-many-teams", limit = MAX_TEAMS),
            _ => unworded(),
        }
    }
}
