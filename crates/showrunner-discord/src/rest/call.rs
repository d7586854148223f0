//! The closed set of requests.

use std::fmt;

use serde_json::Value;

use crate::id::{RoleId, Snowflake, UserId};

/// Discord's largest pages.
const MEMBERS_PER_PAGE: usize = 1000;
const MESSAGES_PER_PAGE: usize = 100;

/// An interaction's token. For 15 minutes, whoever has it can speak as the bot.
#[derive(Clone)]
pub(crate) struct Token(String);

impl Token {
    /// `None` for text that would change the path it is put in.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let plain = |c: char| c.is_ascii_alphanumeric() || "-_.:=".contains(c);
        let is_valid = text.starts_with(|c| c != '.') && text.chars().all(plain);
        is_valid.then(|| Self(text.to_owned()))
    }

    pub(crate) fn secret(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Route {
    Callback { interaction: Snowflake, token: Token },
    EditOriginal { application: Snowflake, token: Token },
    FollowUp { application: Snowflake, token: Token },
    CreateMessage { channel: Snowflake },
    Messages { channel: Snowflake, after: Snowflake },
    Channel { channel: Snowflake },
    OpenDm,
    CurrentUser,
    Application,
    SetCommands { application: Snowflake },
    Guild { guild: Snowflake },
    CreateRole { guild: Snowflake },
    EditRole { guild: Snowflake, role: RoleId },
    Members { guild: Snowflake, after: Option<UserId> },
    Member { guild: Snowflake, user: UserId },
    Grant { guild: Snowflake, user: UserId, role: RoleId },
    Revoke { guild: Snowflake, user: UserId, role: RoleId },
}

impl Route {
    /// A shorter page is the last.
    pub(crate) fn page_size(&self) -> usize {
        if matches!(self, Self::Members { .. }) { MEMBERS_PER_PAGE } else { MESSAGES_PER_PAGE }
    }

    pub(crate) fn query(&self) -> Vec<(&'static str, String)> {
        let after = match self {
            Self::Messages { after, .. } => Some(after.to_string()),
            Self::Members { after, .. } => after.map(|after| after.to_string()),
            _ => return Vec::new(),
        };
        let limit = ("limit", self.page_size().to_string());
        [limit].into_iter().chain(after.map(|after| ("after", after))).collect()
    }
}

/// The HTTP method of a [`Call`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// `GET`
    Get,
    /// `POST`
    Post,
    /// `PUT`
    Put,
    /// `PATCH`
    Patch,
    /// `DELETE`
    Delete,
}

impl Method {
    /// Its name in a request, such as `"GET"`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Put => "PUT",
            Self::Patch => "PATCH",
            Self::Delete => "DELETE",
        }
    }
}

/// One request to version 10 of Discord's API, for a [`Transport`](crate::Transport) to send.
///
/// Its `Debug` output holds neither a token nor the body.
#[derive(Clone)]
pub struct Call {
    pub(crate) route: Route,
    body: Option<String>,
    file: Option<(String, Vec<u8>)>,
}

impl Call {
    pub(crate) fn new(route: Route) -> Self {
        Self { route, body: None, file: None }
    }

    pub(crate) fn with_body(route: Route, body: &Value) -> Self {
        Self { route, body: Some(body.to_string()), file: None }
    }

    pub(crate) fn with_file(self, file: Option<(String, Vec<u8>)>) -> Self {
        Self { file, ..self }
    }

    /// Its method.
    pub fn method(&self) -> Method {
        match self.route {
            Route::Callback { .. }
            | Route::FollowUp { .. }
            | Route::CreateMessage { .. }
            | Route::CreateRole { .. }
            | Route::OpenDm => Method::Post,
            Route::EditOriginal { .. } | Route::EditRole { .. } => Method::Patch,
            Route::Grant { .. } | Route::SetCommands { .. } => Method::Put,
            Route::Revoke { .. } => Method::Delete,
            Route::Messages { .. }
            | Route::Channel { .. }
            | Route::CurrentUser
            | Route::Application
            | Route::Guild { .. }
            | Route::Members { .. }
            | Route::Member { .. } => Method::Get,
        }
    }

    /// The path and query that follow `/api/v10/`. It may hold an interaction's token: never log it.
    pub fn secret_path(&self) -> String {
        let path = match &self.route {
            Route::Callback { interaction, token } => {
                format!("interactions/{interaction}/{}/callback", token.secret())
            }
            Route::EditOriginal { application, token } => {
                format!("webhooks/{application}/{}/messages/@original", token.secret())
            }
            Route::FollowUp { application, token } => {
                format!("webhooks/{application}/{}", token.secret())
            }
            Route::CreateMessage { channel } | Route::Messages { channel, .. } => {
                format!("channels/{channel}/messages")
            }
            Route::Channel { channel } => format!("channels/{channel}"),
            Route::OpenDm => "users/@me/channels".to_owned(),
            Route::CurrentUser => "users/@me".to_owned(),
            Route::Application => "oauth2/applications/@me".to_owned(),
            Route::SetCommands { application } => format!("applications/{application}/commands"),
            Route::Guild { guild } => format!("guilds/{guild}"),
            Route::CreateRole { guild } => format!("guilds/{guild}/roles"),
            Route::EditRole { guild, role } => format!("guilds/{guild}/roles/{role}"),
            Route::Members { guild, .. } => format!("guilds/{guild}/members"),
            Route::Member { guild, user } => format!("guilds/{guild}/members/{user}"),
            Route::Grant { guild, user, role } | Route::Revoke { guild, user, role } => {
                format!("guilds/{guild}/members/{user}/roles/{role}")
            }
        };
        let query: Vec<String> =
            self.route.query().iter().map(|(name, value)| format!("{name}={value}")).collect();
        if query.is_empty() { path } else { format!("{path}?{}", query.join("&")) }
    }

    /// The JSON to send. It may hold a player's secret role: never log it.
    pub fn secret_body(&self) -> Option<&str> {
        self.body.as_deref()
    }

    /// The name and contents of a file to attach. Such a call is `multipart/form-data`, with the
    /// body as `payload_json` and the file as `files[0]`.
    ///
    /// A receipt, an export and a picture each have one. If a transport leaves it out, Discord refuses the
    /// message, which is then posted without its file.
    pub fn file(&self) -> Option<(&str, &[u8])> {
        self.file.as_ref().map(|(name, contents)| (name.as_str(), contents.as_slice()))
    }

    /// Whether it needs the `Authorization` header. The others carry an interaction's token, and
    /// get a 401 when that expires, which says nothing about the bot's.
    pub fn needs_bot_token(&self) -> bool {
        !matches!(
            self.route,
            Route::Callback { .. } | Route::EditOriginal { .. } | Route::FollowUp { .. }
        )
    }
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("route", &self.route).finish_non_exhaustive()
    }
}
