//! Turns Discord's errors into what a host can do about them.

use std::time::Duration;

use serde_json::Value;
use showrunner::PortError;

use super::call::{Call, Route};
use super::transport::Response;

/// serenity drops a 429's `retry_after` when its limiter is off.
const USUAL_RATE_LIMIT: Duration = Duration::from_secs(1);
const LONGEST_RATE_LIMIT: Duration = Duration::from_hours(24);

/// The JSON error codes that this crate tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Code {
    UnknownChannel,
    UnknownGuild,
    UnknownMember,
    UnknownMessage,
    UnknownRole,
    TooManyRoles,
    AlreadyAcknowledged,
    Expired,
    Forbidden,
    ClosedDms,
    Other,
}

impl Code {
    fn of(number: u64) -> Self {
        match number {
            10003 => Self::UnknownChannel,
            10004 => Self::UnknownGuild,
            10007 | 10013 => Self::UnknownMember,
            10008 => Self::UnknownMessage,
            10011 => Self::UnknownRole,
            30005 => Self::TooManyRoles,
            40060 => Self::AlreadyAcknowledged,
            10015 | 10062 | 50027 => Self::Expired,
            50001 | 50013 => Self::Forbidden,
            50007 | 50278 => Self::ClosedDms,
            _ => Self::Other,
        }
    }
}

/// A call that did not succeed.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub(crate) struct Failure {
    pub(crate) code: Code,
    pub(crate) error: PortError,
}

impl Failure {
    pub(crate) fn of(call: &Call, response: &Response) -> Self {
        let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let number = body["code"].as_u64().unwrap_or(0);
        let (status, code) = (response.status, Code::of(number));
        let error = match status {
            429 => {
                let wait = body["retry_after"].as_f64().map(Duration::try_from_secs_f64);
                let wait = wait.and_then(Result::ok).unwrap_or(USUAL_RATE_LIMIT);
                PortError::retry("Discord is rate limiting the bot; try again in a moment")
                    .after(wait.min(LONGEST_RATE_LIMIT))
            }
            408 | 500.. => {
                PortError::retry(format!("Discord is having trouble ({status}); try again soon"))
            }
            _ if code == Code::UnknownMember => PortError::member_left(),
            401 if call.needs_bot_token() => PortError::refused(
                "Discord rejects the bot's token; restart the bot with a new one",
            ),
            _ => PortError::refused(advice(code, call).unwrap_or_else(|| {
                let words = body["message"].as_str().unwrap_or("no reason given");
                format!("Discord refused a request ({status}, code {number}): {words:.200}")
            })),
        };
        Self { code, error }
    }
}

fn advice(code: Code, call: &Call) -> Option<String> {
    Some(match (code, &call.route) {
        (Code::UnknownRole, Route::Grant { role, .. } | Route::Revoke { role, .. }) => {
            format!(
                "the role {role} has been deleted; go on without it, or start again with another"
            )
        }
        (Code::Forbidden, Route::Grant { role, .. } | Route::Revoke { role, .. }) => format!(
            "the bot may not change who has the role {role}; in Server Settings > Roles, give the \
             bot Manage Roles and drag its role above that one"
        ),
        (Code::Forbidden, Route::CreateRole { .. } | Route::EditRole { .. }) => "the bot may not \
             make or edit roles; in Server Settings > Roles, give it Manage Roles"
            .to_owned(),
        (Code::TooManyRoles, _) => "this server has as many roles as Discord allows; delete one \
             in Server Settings > Roles"
            .to_owned(),
        (Code::Forbidden, Route::Members { .. }) => "the bot may not list this server's members; \
             switch on the Server Members Intent on its Bot page in the Discord Developer Portal"
            .to_owned(),
        (Code::Forbidden, Route::CreateMessage { channel }) if call.file().is_some() => format!(
            "the bot may not post a file in the channel {channel}; in that channel's permissions, \
             allow it Send Messages and Attach Files"
        ),
        (
            Code::Forbidden,
            Route::CreateMessage { channel }
            | Route::Messages { channel, .. }
            | Route::Channel { channel },
        ) => format!(
            "the bot may not use the channel {channel}; in that channel's permissions, allow it \
             View Channel, Send Messages and Read Message History"
        ),
        (Code::UnknownChannel, _) => "the channel has been deleted; use another".to_owned(),
        (Code::UnknownGuild, _) => "the bot is not in this server; invite it again".to_owned(),
        (Code::ClosedDms, _) => "the member takes no direct messages from this server; they can \
             allow them in the server's Privacy Settings"
            .to_owned(),
        (Code::Expired, _) => "the interaction has expired".to_owned(),
        _ => return None,
    })
}

impl From<PortError> for Failure {
    fn from(error: PortError) -> Self {
        Self { code: Code::Other, error }
    }
}

impl From<Failure> for PortError {
    fn from(failure: Failure) -> Self {
        failure.error
    }
}
