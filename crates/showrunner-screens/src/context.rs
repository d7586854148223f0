//! What an action knows, and can do, while it runs.

use std::any::Any;
use std::fmt;

use serde::de::DeserializeOwned;
use showrunner::{Audience, ChannelId, GuildId, Id, Showrunner};

use crate::card::Card;
use crate::fault::Fault;
use crate::front_end::DynFrontEnd;
use crate::limits::Limits;
use crate::request::{Input, Invocation, Reply, Request, read};
use crate::text::{Text, msg};
use crate::voice::{Offered, Voice};
use crate::wording::Wording;

/// What an action knows, and can do, while it runs. The guild, channel and user come from the front
/// end, never from a token.
pub struct Context<'a, P, T> {
    /// The use cases.
    pub show: &'a Showrunner<P, T>,
    /// The guild.
    pub guild: &'a GuildId,
    /// The channel.
    pub channel: &'a ChannelId,
    /// Who acted.
    pub user: &'a P,
    /// Whether the message that was clicked is one that others see.
    pub is_public: bool,
    /// How much the front end can show.
    pub limits: &'a Limits,
    /// A command in it is by its keys.
    pub(crate) request: &'a Request<P>,
    pub(crate) front_end: &'a dyn DynFrontEnd<P>,
    pub(crate) wording: &'a Wording,
    pub(crate) commands: &'a [Offered],
    #[cfg(feature = "swap")]
    pub(crate) receipt_page: Option<&'a str>,
    /// False if the bot has left that game out.
    #[cfg(feature = "castlist")]
    pub(crate) has_swaps: bool,
    pub(crate) state: Option<&'a (dyn Any + Send + Sync)>,
}

impl<'a, P: Id, T: Id> Context<'a, P, T> {
    /// A screen for this member alone. It replaces the message that was clicked, unless that one
    /// is public.
    pub fn privately(&self, card: Card) -> Reply {
        if self.is_public { Reply::Private(card) } else { Reply::Screen(card) }
    }

    /// Whether the member is a host.
    pub fn is_host(&self) -> bool {
        self.request.is_host
    }

    /// Refuses anyone else.
    ///
    /// # Errors
    /// If the member is no host.
    pub fn require_host(&self) -> Result<(), Fault> {
        require_host(self.request)
    }

    /// What the bot gave to [`Screens::state`](crate::Screens::state), if that is an `S`.
    pub fn state<S: Any>(&self) -> Option<&'a S> {
        self.state?.downcast_ref()
    }

    /// The command that is being run, for options that do not fit in an action.
    ///
    /// # Errors
    /// If this is no command.
    pub fn command(&self) -> Result<&'a Invocation, Fault> {
        match &self.request.input {
            Input::Command(invocation) => Ok(invocation),
            _ => Err(Fault::Malformed),
        }
    }

    /// What was chosen in the select that was used.
    ///
    /// # Errors
    /// If this is no click, or a value is no `V`.
    pub fn values<V: DeserializeOwned>(&self) -> Result<Vec<V>, Fault> {
        match &self.request.input {
            Input::Click { values, .. } => values.iter().map(|value| read(value)).collect(),
            _ => Err(Fault::Malformed),
        }
    }

    /// The one thing that was chosen in the select that was used.
    ///
    /// # Errors
    /// Unless exactly one `V` was.
    pub fn value<V: DeserializeOwned>(&self) -> Result<V, Fault> {
        only(self.values()?)
    }

    /// What was typed or chosen in a field of the form that was submitted.
    ///
    /// # Errors
    /// If this is no submit, the form came back with no fields, or a value is no `V`.
    pub fn fields<V: DeserializeOwned>(&self, name: &str) -> Result<Vec<V>, Fault> {
        let Input::Submit { fields, .. } = &self.request.input else {
            return Err(Fault::Malformed);
        };
        if fields.is_empty() {
            return Err(Fault::Refused(msg!("fault-empty-form")));
        }
        let field = fields.iter().find(|(given, _)| given == name);
        field.iter().flat_map(|(_, values)| values).map(|value| read(value)).collect()
    }

    /// The one value of a field.
    ///
    /// # Errors
    /// Unless it has exactly one `V`.
    pub fn field<V: DeserializeOwned>(&self, name: &str) -> Result<V, Fault> {
        only(self.fields(name)?)
    }

    /// Call it before anything that will have the bot give or take `roles` for this member. The
    /// use cases check the bot's own side.
    ///
    /// # Errors
    /// If the roster says that the member may not.
    pub async fn check_host_may_grant(&self, roles: &[T]) -> Result<(), Fault> {
        Ok(self.show.check_host(self.guild, self.user, roles).await?)
    }

    /// Refuses a host who could not themselves change the roles that `action` would.
    #[cfg(feature = "swap")]
    pub(crate) async fn check_roles_of(
        &self,
        action: showrunner::RoleAction<'_, P, T>,
    ) -> Result<(), Fault> {
        self.check_host_may_grant(&self.show.roles_touched(self.guild, action).await?).await
    }

    /// Posts in the channel for all to see, in the guild's language. What must survive a crash goes
    /// through a use case instead.
    ///
    /// # Errors
    /// If the store or the front end fails.
    pub async fn post(&self, card: Card) -> Result<(), Fault> {
        let card = self.voice(self.show.locale(self.guild).await?.as_deref()).card(card);
        Ok(self.front_end.post(&Audience::Channel(self.channel.clone()), card).await?)
    }

    /// Sends the member a direct message. Controls need not work there.
    ///
    /// # Errors
    /// If the front end fails.
    pub async fn dm(&self, card: Card) -> Result<(), Fault> {
        let card = self.voice(self.request.locale.as_deref()).card(card);
        Ok(self.front_end.post(&Audience::Player(self.user.clone()), card).await?)
    }

    /// The file that was given to the command as `option`.
    ///
    /// # Errors
    /// If there is none, it is longer than `most_bytes`, or the front end cannot read it.
    pub async fn download(&self, option: &str, most_bytes: usize) -> Result<Vec<u8>, Fault> {
        let file: String = self.command()?.required(option)?;
        let bytes = self.front_end.download(&file, most_bytes).await?;
        if bytes.len() > most_bytes {
            return Err(Fault::Refused(msg!("fault-file-too-large", bytes = most_bytes)));
        }
        Ok(bytes)
    }

    /// A member's name, if the front end knows it.
    pub async fn name_of(&self, player: &P) -> Option<String> {
        self.front_end.name_of(player).await
    }

    /// All of `lines`, in the member's language and in as many pages as that takes. `room` is a
    /// page's share of a screen of 4,000 characters.
    pub fn pages(&self, lines: impl IntoIterator<Item = Text>, room: usize) -> Vec<Text> {
        self.voice(self.request.locale.as_deref()).pages(lines, room)
    }

    /// `text` as a plain string, in the member's language.
    pub(crate) fn words(&self, text: &Text) -> String {
        self.voice(self.request.locale.as_deref()).say(text).to_string()
    }

    /// `text` as a plain string in the guild's language, for a name that is to be stored.
    pub(crate) async fn guild_words(&self, text: &Text) -> Result<String, Fault> {
        Ok(self.voice(self.show.locale(self.guild).await?.as_deref()).say(text).to_string())
    }

    pub(crate) fn voice(&self, locale: Option<&str>) -> Voice<'a> {
        Voice::new(self.wording, locale, self.commands, self.limits)
    }
}

impl<P, T> fmt::Debug for Context<'_, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("guild", self.guild).finish_non_exhaustive()
    }
}

pub(crate) fn require_host<P>(request: &Request<P>) -> Result<(), Fault> {
    match &request.host_rule {
        _ if request.is_host => Ok(()),
        rule if rule.is_empty() => Err(Fault::Refused(msg!("fault-host-only"))),
        rule => Err(Fault::Refused(msg!("fault-host-only-by-rule", rule = rule))),
    }
}

fn only<V>(values: Vec<V>) -> Result<V, Fault> {
    <[V; 1]>::try_from(values).map(|[value]| value).map_err(|_| Fault::Malformed)
}
