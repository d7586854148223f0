//! Turns Discord's errors into what a host can do about them.

use std::time::Duration;

use serde_json::Value;
use showrunner::PortError;

use super::call::{Call, Route};
use super::transport::Response;

/// serenity drops a 429's `retry_after` when its limiter is off.
const USUAL_RATE_LIMIT: Duration = Duration::from_secs(1);
const LONGEST_RATE_LIMIT: Duration = Duration::from_hours(24);

const MISSING_ACCESS: u64 = 50001;

pub(crate) const NEEDS_TWO_FACTOR: &str = "this server requires two-factor authentication for \
    moderation, and the bot's owner has none; they can switch it on in their account's settings, \
    or the server's owner can drop the requirement in Server Settings > Safety Setup";

/// The JSON error codes that this crate tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Code {
    UnknownChannel,
    UnknownGuild,
    UnknownMember,
    UnknownMessage,
    UnknownRole,
    AlreadyAcknowledged,
    Expired,
    Forbidden,
    LockedThread,
    NeedsTwoFactor,
    ClosedDms,
    /// No code of Discord's: a rate limit or a rejected token, which is not the call's own fault.
    Held,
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
            40060 => Self::AlreadyAcknowledged,
            10015 | 10062 | 50027 => Self::Expired,
            MISSING_ACCESS | 50013 => Self::Forbidden,
            50083 | 160_005 => Self::LockedThread,
            60003 => Self::NeedsTwoFactor,
            50007 | 50278 => Self::ClosedDms,
            _ => Self::Other,
        }
    }
}

/// What an answer says about more than its own route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    RejectedToken,
    /// Discord's global limit, or Cloudflare's ban.
    Limit(Duration),
    /// A 429 of which the client passed nothing on, so it may be only the route's.
    UnexplainedLimit,
}

impl Stop {
    pub(super) fn of(call: &Call, response: &Response) -> Option<Self> {
        let body = || serde_json::from_slice::<Value>(&response.body).unwrap_or_default();
        match response.status {
            401 if call.needs_bot_token() => {
                let code = Code::of(body()["code"].as_u64().unwrap_or(0));
                (code == Code::Other).then_some(Self::RejectedToken)
            }
            429 => {
                let body = body();
                match (wait_in(&body), response.retry_after) {
                    (Some(wait), _) => (body["global"] == true).then_some(Self::Limit(wait)),
                    (None, Some(wait)) => Some(Self::Limit(wait.min(LONGEST_RATE_LIMIT))),
                    (None, None) => Some(Self::UnexplainedLimit),
                }
            }
            _ => None,
        }
    }
}

fn wait_in(body: &Value) -> Option<Duration> {
    let wait = Duration::try_from_secs_f64(body["retry_after"].as_f64()?).ok()?;
    Some(wait.min(LONGEST_RATE_LIMIT))
}

/// A call that did not succeed.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub(crate) struct Failure {
    pub(crate) code: Code,
    pub(crate) error: PortError,
}

impl Failure {
    pub(super) fn rate_limited(wait: Duration) -> Self {
        let error = PortError::retry("Discord is rate limiting the bot; try again in a moment");
        Self { code: Code::Held, error: error.after(wait) }
    }

    /// It may pass: the work is in the store, and goes on under the next token.
    pub(super) fn rejected_token() -> Self {
        let advice = "Discord rejects the bot's token (401); start the bot with a new one";
        Self { code: Code::Held, error: PortError::retry(advice) }
    }

    pub(crate) fn of(call: &Call, response: &Response) -> Self {
        let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let number = body["code"].as_u64().unwrap_or(0);
        let (status, code) = (response.status, Code::of(number));
        let error = match status {
            429 => return Self::rate_limited(wait_in(&body).unwrap_or(USUAL_RATE_LIMIT)),
            408 | 500.. => {
                PortError::retry(format!("Discord is having trouble ({status}); try again soon"))
            }
            _ if code == Code::UnknownMember => PortError::member_left(),
            _ => PortError::refused(advice(number, call).unwrap_or_else(|| {
                let words = body["message"].as_str().unwrap_or("no reason given");
                format!("Discord refused a request ({status}, code {number}): {words:.200}")
            })),
        };
        Self { code, error }
    }
}

fn advice(number: u64, call: &Call) -> Option<String> {
    Some(match (Code::of(number), &call.route) {
        (Code::UnknownRole, Route::Grant { role, .. } | Route::Revoke { role, .. }) => {
            format!(
                "the role {role} has been deleted; go on without it, or start again with another"
            )
        }
        (Code::Forbidden, Route::Grant { role, .. } | Route::Revoke { role, .. }) => format!(
            "the bot may not change who has the role {role}; in Server Settings > Roles, give the \
             bot Manage Roles and drag its role above that one"
        ),
        (Code::Forbidden, Route::Members { .. }) => "the bot may not list this server's members; \
             switch on the Server Members Intent on its Bot page in the Discord Developer Portal"
            .to_owned(),
        // Discord shows nothing of such a channel, not even whether it is a thread.
        (
            Code::Forbidden,
            Route::CreateMessage { channel }
            | Route::Messages { channel, .. }
            | Route::Channel { channel },
        ) if number == MISSING_ACCESS => format!(
            "the bot cannot see the channel {channel}; if it is a private thread, add the bot to \
             it by mentioning the bot there, and otherwise allow it View Channel in the channel's \
             permissions"
        ),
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
        (Code::LockedThread, _) => "the thread is locked; unlock it, or use another".to_owned(),
        (Code::NeedsTwoFactor, _) => NEEDS_TWO_FACTOR.to_owned(),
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
