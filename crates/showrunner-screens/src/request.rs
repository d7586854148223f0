//! What a member did, and the answer.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;
use showrunner::{ChannelId, GuildId, GuildMember, Id, Showrunner};

use crate::card::Card;
use crate::fault::Fault;
use crate::form::Form;
use crate::text::Text;
use crate::token::Token;

/// What a member did, and where. All of it but the input has to come from the chat service itself.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
#[expect(clippy::struct_excessive_bools, reason = "they are separate facts, and not a state")]
pub struct Request<P> {
    /// Tells it from every other request, also across restarts.
    pub id: String,
    /// The guild.
    pub guild: GuildId,
    /// The channel.
    pub channel: ChannelId,
    /// Who acted.
    pub user: P,
    /// What they did.
    pub input: Input,
    /// Their language. Without one that the wording has, they get the guild's.
    pub locale: Option<String>,
    /// Whether they are a host.
    pub is_host: bool,
    /// What makes someone a host, for a refusal to name. It may be empty.
    pub host_rule: Text,
    /// Whether the message that was clicked is one that others see.
    pub is_public: bool,
    /// Whether a form with selects in it would come back with its values.
    pub has_selects_in_forms: bool,
    pub(crate) has_roles: bool,
}

impl<P: Id> Request<P> {
    /// A request that came from no public message. Whether `member` is a host is for `show` to say,
    /// from their roles and the front end's own verdict.
    pub fn new<T: Id>(
        show: &Showrunner<P, T>,
        id: impl fmt::Display,
        guild: GuildId,
        channel: ChannelId,
        member: &GuildMember<P, T>,
        input: Input,
    ) -> Self {
        Self {
            id: id.to_string(),
            is_host: show.is_host(&guild, member),
            guild,
            channel,
            user: member.id.clone(),
            input,
            locale: None,
            host_rule: Text::default(),
            is_public: false,
            has_selects_in_forms: true,
            has_roles: show.has_roles(),
        }
    }

    /// Gives the member's language, as a tag such as `es` or `pt-BR`.
    pub fn locale(self, locale: impl Into<String>) -> Self {
        Self { locale: Some(locale.into()), ..self }
    }

    /// Says whether the message that was clicked is one that others see.
    pub fn on_public_message(self, is_public: bool) -> Self {
        Self { is_public, ..self }
    }
}

/// What a member typed or chose. Every value is text: a number's digits, `true` or `false`, or an
/// id as it prints. `Debug` leaves the values out.
///
/// The front end holds a select to its choices and picks, a field to its length, and an option to
/// its bounds. The use cases still refuse whatever would break a game.
#[derive(Clone)]
#[non_exhaustive]
pub enum Input {
    /// A command.
    Command(Invocation),
    /// A button or a select.
    Click {
        /// The control's.
        token: Token,
        /// What was chosen in a select, in the order of choosing.
        values: Vec<String>,
    },
    /// A form.
    Submit {
        /// The form's.
        token: Token,
        /// Each field's name, with what was typed or chosen there.
        fields: Vec<(String, Vec<String>)>,
    },
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(invocation) => invocation.fmt(f),
            Self::Click { token, .. } | Self::Submit { token, .. } => token.fmt(f),
        }
    }
}

/// A command as it was run.
///
/// A front end gives the names that were typed, in any of the wording's languages. A
/// [`Handler`](crate::Handler) reads it by keys.
///
/// ```
/// let typed = showrunner_screens::Invocation::new("season episode").option("number", 4);
/// assert_eq!(typed.subcommand(), "episode");
/// assert_eq!(typed.required::<u32>("number").ok(), Some(4));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Invocation {
    pub(crate) name: String,
    pub(crate) subcommand: String,
    pub(crate) options: Vec<(String, String)>,
}

impl Invocation {
    /// A command without its slash, and after a space its subcommand if it has one.
    pub fn new(path: &str) -> Self {
        let (name, subcommand) = path.split_once(' ').unwrap_or((path, ""));
        Self { name: name.into(), subcommand: subcommand.into(), options: Vec::new() }
    }

    /// Adds an option.
    pub fn option(mut self, name: impl Into<String>, value: impl fmt::Display) -> Self {
        self.options.push((name.into(), value.to_string()));
        self
    }

    /// The command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Empty if there is none.
    pub fn subcommand(&self) -> &str {
        &self.subcommand
    }

    /// An option of any kind: text, a number, a `bool` or an id.
    ///
    /// # Errors
    /// If it is no `V`.
    pub fn optional<V: DeserializeOwned>(&self, name: &str) -> Result<Option<V>, Fault> {
        let option = self.options.iter().find(|(given, _)| given == name);
        option.map(|(_, value)| read(value)).transpose()
    }

    /// An option that has to be there.
    ///
    /// # Errors
    /// If it is missing, or no `V`.
    pub fn required<V: DeserializeOwned>(&self, name: &str) -> Result<V, Fault> {
        self.optional(name)?.ok_or(Fault::Malformed)
    }
}

impl fmt::Debug for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Invocation").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Ids need not be `FromStr`, but each is stored as the text or the number that it prints as.
pub(crate) fn read<V: DeserializeOwned>(text: &str) -> Result<V, Fault> {
    let as_text = V::deserialize(Value::String(text.to_owned()));
    as_text.or_else(|_| serde_json::from_str(text)).map_err(|_| Fault::Malformed)
}

/// The answer to a [`Request`]. Every front end must tell these apart, so the list will not grow.
#[derive(Debug, Clone)]
pub enum Reply {
    /// Replaces the message that was clicked, which may be a public one. To a command, it is a
    /// private message.
    Screen(Card),
    /// A new message that nobody else sees.
    Private(Card),
    /// A form for the member to fill in. It comes only from [`Handler::form`](crate::Handler::form).
    Form(Form),
}

impl Reply {
    /// A new message that nobody else sees.
    pub fn private(card: impl Into<Card>) -> Self {
        Self::Private(card.into())
    }
}
