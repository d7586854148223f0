//! What an action knows, and can do, while it runs.

use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

use showrunner::{Audience, ChannelId, GuildId, Roster};

use super::{Fault, Reply, Router};
use crate::areas::Watchers;
use crate::interaction::{Attachment, Input, Invocation, Origin};
use crate::permission::Standing;
use crate::ui::{Card, CustomId, Scope, md};
use crate::{Discord, Interaction, RoleId, Show, UserId};

/// The guild, channel and user come from Discord, never from a custom id.
pub(crate) struct Context<'a> {
    pub(crate) show: &'a Show,
    pub(crate) discord: &'a Discord,
    pub(crate) guild: &'a GuildId,
    pub(crate) channel: &'a ChannelId,
    pub(crate) user: UserId,
    pub(crate) interaction: &'a Interaction,
    /// Whether the message that was clicked is one that others see.
    pub(crate) is_public: bool,
    pub(crate) watchers: &'a Watchers,
    origin: &'a Origin,
    /// By the channel's permissions, until [`confirm_host`](Self::confirm_host) knows better.
    is_host: AtomicBool,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        router: &'a Router,
        interaction: &'a Interaction,
        origin: &'a Origin,
    ) -> Self {
        let Origin { guild, channel, user, .. } = origin;
        let Router { show, discord, watchers, .. } = router;
        let is_public = match &interaction.input {
            Input::Click { custom_id, .. } | Input::Submit { custom_id, .. } => {
                matches!(CustomId::open(custom_id, guild, *user), Some((_, Scope::Guild(_))))
            }
            Input::Command(_) | Input::Other => false,
        };
        Self {
            show,
            discord,
            guild,
            channel,
            user: *user,
            interaction,
            is_public,
            watchers,
            origin,
            is_host: AtomicBool::new(origin.permissions.can_host()),
        }
    }

    /// A screen for this member alone. It replaces the message that was clicked, unless that one
    /// is public.
    pub(crate) fn privately(&self, card: Card) -> Reply {
        if self.is_public { Reply::Private(card) } else { Reply::Screen(card) }
    }

    pub(crate) fn is_host(&self) -> bool {
        self.is_host.load(Ordering::Relaxed)
    }

    /// An interaction's permissions are its channel's, and players often manage a channel of their
    /// own. Telling them from a host takes a request, so this comes after the acknowledgement.
    pub(super) async fn confirm_host(&self) -> Result<(), Fault> {
        if self.is_host() && !self.origin.permissions.is_administrator() {
            let guild = self.discord.guild(self.guild).await?;
            let standing = Standing { guild: &guild, user: self.user, roles: &self.origin.roles };
            self.is_host.store(standing.permissions().can_host(), Ordering::Relaxed);
        }
        Ok(())
    }

    pub(crate) fn require_host(&self) -> Result<(), Fault> {
        let refusal = || md!("Only a host can do that: it takes Manage Roles or Manage Channels.");
        if self.is_host() { Ok(()) } else { Err(Fault::Refused(refusal())) }
    }

    /// Whether a modal with selects in it would come back with its values.
    pub(crate) fn reads_labels(&self) -> bool {
        self.interaction.reads_labels
    }

    /// The command that is being run, for options that do not fit in an action.
    pub(crate) fn command(&self) -> Result<&'a Invocation, Fault> {
        match &self.interaction.input {
            Input::Command(invocation) => Ok(invocation),
            _ => Err(Fault::Malformed),
        }
    }

    /// What was chosen in the select that was used.
    pub(crate) fn values<V: FromStr>(&self) -> Result<Vec<V>, Fault> {
        match &self.interaction.input {
            Input::Click { values, .. } => parse_all(values),
            _ => Err(Fault::Malformed),
        }
    }

    pub(crate) fn value<V: FromStr>(&self) -> Result<V, Fault> {
        only(self.values()?)
    }

    /// What was typed or chosen in a field of the modal that was submitted.
    pub(crate) fn fields<V: FromStr>(&self, name: &str) -> Result<Vec<V>, Fault> {
        let Input::Submit { fields, .. } = &self.interaction.input else {
            return Err(Fault::Malformed);
        };
        if fields.is_empty() {
            return Err(Fault::Refused(md!(
                "The form arrived empty, so nothing changed: the bot's Discord library cannot \
                 read this kind of form. Use `/swap`, whose panel works everywhere."
            )));
        }
        let field = fields.iter().find(|(given, _)| given == name);
        field.map_or(Ok(Vec::new()), |(_, values)| parse_all(values))
    }

    pub(crate) fn field<V: FromStr>(&self, name: &str) -> Result<V, Fault> {
        only(self.fields(name)?)
    }

    /// Call it before anything that will have the bot give or take `roles` for this member.
    /// The use cases check the bot's own side.
    pub(crate) async fn check_host_may_grant(&self, roles: &[RoleId]) -> Result<(), Fault> {
        let host = (self.user, self.origin.roles.as_slice());
        Ok(self.discord.check_host_may_grant(self.guild, host, roles).await?)
    }

    /// Posts in the channel for all to see, at most once for an interaction. What must survive a
    /// crash goes through a use case instead.
    pub(crate) async fn post(&self, card: Card) -> Result<(), Fault> {
        self.send(&Audience::Channel(self.channel.clone()), "post", card).await
    }

    /// Sends the member a direct message, at most once for an interaction. Controls do not work
    /// there.
    pub(crate) async fn dm(&self, card: Card) -> Result<(), Fault> {
        self.send(&Audience::Player(self.user), "dm", card).await
    }

    async fn send(&self, audience: &Audience<UserId>, name: &str, card: Card) -> Result<(), Fault> {
        let key = format!("{name}/{}", self.interaction.id);
        Ok(self.discord.post(self.guild, audience, &key, card).await?)
    }

    pub(crate) async fn download(
        &self,
        file: Attachment,
        most_bytes: usize,
    ) -> Result<Vec<u8>, Fault> {
        let Some(download) = &self.discord.downloader else {
            return Err(Fault::Refused(md!(
                "This bot cannot read attached files. Its author can allow that with \
                 `Discord::downloader`."
            )));
        };
        if !usize::try_from(file.bytes).is_ok_and(|bytes| bytes <= most_bytes) {
            return Err(Fault::Refused(md!(
                "That file is too large: the limit is {} bytes.",
                most_bytes
            )));
        }
        Ok(download(file.url).await?)
    }

    /// The guild's roles, if `fault` has ids in it that may be theirs.
    pub(crate) async fn roles_in(&self, fault: &Fault) -> Vec<RoleId> {
        let is_id = |digits: &str| digits.len() >= 17;
        match fault {
            Fault::Failed(text) if text.split(|c: char| !c.is_ascii_digit()).any(is_id) => {
                let roles = self.discord.roles(self.guild).await.unwrap_or_default();
                roles.into_iter().map(|role| role.id).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn parse_all<V: FromStr>(values: &[String]) -> Result<Vec<V>, Fault> {
    values.iter().map(|value| value.parse().map_err(|_| Fault::Malformed)).collect()
}

fn only<V>(values: Vec<V>) -> Result<V, Fault> {
    <[V; 1]>::try_from(values).map(|[value]| value).map_err(|_| Fault::Malformed)
}
