//! Reads what Discord sends when someone runs a command, clicks or submits a modal.

mod input;

use std::fmt;
use std::str::FromStr;

use serde_json::Value;
use showrunner::{ChannelId, GuildId};

pub(crate) use input::Input;
use input::items;

use crate::id::{RoleId, Snowflake, UserId};
use crate::permission::Permissions;
use crate::rest::Token;

/// The longest JSON, in bytes, that [`Interaction::from_json`] reads.
pub const MAX_INTERACTION_BYTES: usize = 1 << 20;

/// Why JSON is not an interaction that can be answered.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InteractionError {
    /// It is longer than [`MAX_INTERACTION_BYTES`].
    #[error("an interaction has at most {MAX_INTERACTION_BYTES} bytes")]
    TooLong,
    /// It is not JSON.
    #[error("an interaction is a JSON object, and this is not JSON")]
    NotJson,
    /// A field without which nothing can be answered is missing or malformed.
    #[error("the interaction has no valid `{0}`; pass the `d` of an INTERACTION_CREATE event")]
    Missing(&'static str),
}

/// Something that [`Router::handle`](crate::Router::handle) can read: an [`Interaction`], or
/// with their features on, twilight's or serenity's.
pub trait Incoming {
    /// `None` if it cannot be answered.
    fn to_interaction(&self) -> Option<Interaction>;
}

impl Incoming for Interaction {
    fn to_interaction(&self) -> Option<Interaction> {
        Some(self.clone())
    }
}

impl<I: Incoming + ?Sized> Incoming for &I {
    fn to_interaction(&self) -> Option<Interaction> {
        I::to_interaction(self)
    }
}

impl<I: Incoming + ?Sized> Incoming for Box<I> {
    fn to_interaction(&self) -> Option<Interaction> {
        I::to_interaction(self)
    }
}

/// A command, a click or a modal's submit. Its `Debug` output holds neither its token nor what
/// the member chose.
#[derive(Clone)]
pub struct Interaction {
    pub(crate) id: Snowflake,
    pub(crate) application: Snowflake,
    pub(crate) token: Token,
    /// `None` outside a guild.
    pub(crate) origin: Option<Origin>,
    pub(crate) input: Input,
    /// Whether it came from a message, which the answer may then replace.
    pub(crate) has_message: bool,
    pub(crate) reads_labels: bool,
    /// The language of the member's client.
    pub(crate) locale: Option<String>,
}

/// Who acted, and where.
#[derive(Debug, Clone)]
pub(crate) struct Origin {
    pub(crate) guild: GuildId,
    pub(crate) channel: ChannelId,
    pub(crate) user: UserId,
    pub(crate) name: String,
    pub(crate) roles: Vec<RoleId>,
    pub(crate) permissions: Permissions,
}

impl Interaction {
    /// Reads an interaction as Discord sends it, for a bot that uses neither twilight nor serenity.
    ///
    /// ```
    /// use showrunner_discord::{Interaction, InteractionError};
    ///
    /// let json = r#"{"id":"2","application_id":"1","type":2,"token":"abc","data":{"name":"swap"}}"#;
    /// assert!(Interaction::from_json(json).is_ok());
    /// assert_eq!(Interaction::from_json("{}").err(), Some(InteractionError::Missing("id")));
    /// ```
    ///
    /// # Errors
    /// If it is too long, is not JSON, or lacks what an answer needs.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, InteractionError> {
        let json = json.as_ref();
        if json.len() > MAX_INTERACTION_BYTES {
            return Err(InteractionError::TooLong);
        }
        Self::read(&serde_json::from_slice(json).map_err(|_| InteractionError::NotJson)?)
    }

    /// Says that the bot's library loses the values of a modal with Label components, as
    /// serenity does. Forms are then shown as panels, and text is asked for in legacy modals.
    #[must_use]
    pub fn without_labels(mut self) -> Self {
        self.reads_labels = false;
        self
    }

    /// Whatever else is wrong is answered later, in private.
    pub(crate) fn read(json: &Value) -> Result<Self, InteractionError> {
        let id = |name| parsed(&json[name]).ok_or(InteractionError::Missing(name));
        let token = json["token"].as_str().and_then(Token::new);
        Ok(Self {
            id: id("id")?,
            application: id("application_id")?,
            token: token.ok_or(InteractionError::Missing("token"))?,
            origin: Origin::read(json),
            input: Input::read(json["type"].as_u64(), &json["data"]),
            has_message: json["message"].is_object(),
            reads_labels: true,
            locale: json["locale"].as_str().map(str::to_owned),
        })
    }
}

impl Origin {
    fn read(json: &Value) -> Option<Self> {
        let member = &json["member"];
        let channel = parsed(&json["channel_id"]).or_else(|| parsed(&json["channel"]["id"]));
        let permissions = member["permissions"].as_str().and_then(Permissions::parse);
        let names = [&member["nick"], &member["user"]["global_name"], &member["user"]["username"]];
        Some(Self {
            name: names.into_iter().find_map(Value::as_str).unwrap_or_default().to_owned(),
            guild: GuildId::new(parsed::<Snowflake>(&json["guild_id"])?),
            channel: ChannelId::new(channel.map(|id: Snowflake| id.get())?),
            user: parsed(&member["user"]["id"])?,
            roles: items(&member["roles"]).iter().filter_map(parsed).collect(),
            permissions: permissions.unwrap_or_default(),
        })
    }
}

impl fmt::Debug for Interaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interaction").field("id", &self.id.get()).finish_non_exhaustive()
    }
}

fn parsed<V: FromStr>(json: &Value) -> Option<V> {
    json.as_str()?.parse().ok()
}
