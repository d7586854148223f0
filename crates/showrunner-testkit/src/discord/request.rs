//! Requests, the record kept of them, and the ways to refuse one.

use std::fmt;
use std::time::SystemTime;

use serde_json::{Value, json};

/// A request that the bot made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The method and the path after `/api/v10`, as in `POST /channels/1/messages`.
    pub route: String,
    /// What followed the `?`.
    pub query: String,
    /// Its JSON, or null.
    pub body: Value,
    /// When it was handled.
    pub at: SystemTime,
    /// The HTTP status of the reply, even if the reply was then lost.
    pub status: u16,
    /// Discord's error code, if it was refused with one.
    pub code: Option<u32>,
}

impl Request {
    /// Whether its route fits `pattern`, where `*` stands for the method or one segment, as in
    /// `* /guilds/*/members/*/roles/*`.
    pub fn matches(&self, pattern: &str) -> bool {
        fits(&self.route, pattern)
    }
}

pub(super) fn fits(route: &str, pattern: &str) -> bool {
    let (route, pattern) = (route.split([' ', '/']), pattern.split([' ', '/']));
    route.clone().count() == pattern.clone().count()
        && route.zip(pattern).all(|(part, wanted)| wanted == "*" || wanted == part)
}

/// Something wrong with a request itself, whatever state Discord is in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The request's [`route`](Request::route).
    pub route: String,
    /// What is wrong with it.
    pub problem: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.route, self.problem)
    }
}

/// A request on its way in.
#[derive(Default)]
pub(super) struct Call {
    pub route: String,
    pub query: String,
    pub authorized: bool,
    pub body: Value,
    /// The name and bytes of each uploaded file.
    pub uploads: Vec<(String, Vec<u8>)>,
    pub unreadable: Option<String>,
}

impl Call {
    pub(super) fn parameter(&self, name: &str) -> Result<Option<u64>, Refusal> {
        let mut pairs = self.query.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| *key == name).map(|(_, value)| id(value)).transpose()
    }

    pub(super) fn limit(&self, default: u64, max: u64) -> Result<usize, Refusal> {
        let limit = self.parameter("limit")?.unwrap_or(default);
        let allowed = usize::try_from(limit).ok().filter(|_| (1..=max).contains(&limit));
        allowed.ok_or_else(|| Refusal::invalid(format!("limit {limit} is not from 1 to {max}")))
    }
}

pub(super) fn id(segment: &str) -> Result<u64, Refusal> {
    segment.parse().map_err(|_| Refusal::invalid(format!("{segment:?} is not a snowflake")))
}

/// The JSON to answer with. Null is sent as 204 No Content.
pub(super) type Outcome = Result<Value, Refusal>;

pub(super) struct Refusal {
    pub status: u16,
    pub code: u32,
    message: &'static str,
    pub violations: Vec<String>,
}

impl Refusal {
    pub(super) const UNAUTHORIZED: Self = Self::new(401, 0, "401: Unauthorized");
    pub(super) const UNKNOWN_CHANNEL: Self = Self::new(404, 10003, "Unknown Channel");
    pub(super) const UNKNOWN_GUILD: Self = Self::new(404, 10004, "Unknown Guild");
    pub(super) const UNKNOWN_MEMBER: Self = Self::new(404, 10007, "Unknown Member");
    pub(super) const UNKNOWN_MESSAGE: Self = Self::new(404, 10008, "Unknown Message");
    pub(super) const UNKNOWN_ROLE: Self = Self::new(404, 10011, "Unknown Role");
    pub(super) const UNKNOWN_USER: Self = Self::new(404, 10013, "Unknown User");
    pub(super) const UNKNOWN_WEBHOOK: Self = Self::new(404, 10015, "Unknown Webhook");
    pub(super) const UNKNOWN_INTERACTION: Self = Self::new(404, 10062, "Unknown interaction");
    pub(super) const ACKNOWLEDGED: Self =
        Self::new(400, 40060, "Interaction has already been acknowledged.");
    pub(super) const MISSING_ACCESS: Self = Self::new(403, 50001, "Missing Access");
    pub(super) const CLOSED_DMS: Self = Self::new(403, 50007, "Cannot send messages to this user");
    pub(super) const MISSING_PERMISSIONS: Self = Self::new(403, 50013, "Missing Permissions");
    pub(super) const TWO_FACTOR: Self =
        Self::new(403, 60003, "Two factor is required for this operation");
    pub(super) const EXPIRED_TOKEN: Self = Self::new(401, 50027, "Invalid Webhook Token");

    pub(super) const fn new(status: u16, code: u32, message: &'static str) -> Self {
        Self { status, code, message, violations: Vec::new() }
    }

    pub(super) fn because(self, problem: impl Into<String>) -> Self {
        Self { violations: vec![problem.into()], ..self }
    }

    pub(super) fn invalid(problem: impl Into<String>) -> Self {
        Self::new(400, 50035, "Invalid Form Body").because(problem)
    }

    pub(super) fn if_any(violations: Vec<String>) -> Result<(), Self> {
        if violations.is_empty() { Ok(()) } else { Err(Self { violations, ..Self::invalid("") }) }
    }

    pub(super) fn json(&self) -> Value {
        let mut json = json!({ "code": self.code, "message": self.message });
        if !self.violations.is_empty() {
            let error = |problem| json!({ "code": "INVALID", "message": problem });
            json["errors"] =
                json!({ "_errors": self.violations.iter().map(error).collect::<Value>() });
        }
        json
    }
}
