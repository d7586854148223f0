//! An interaction, and what the bot has done about it.

use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::components::{EPHEMERAL, flags};
use super::server::MAX_BODY;
use super::world::{BOT, ChannelState, Shared, World};
use super::{ActError, Member, Message, Permissions};

/// Something that a [`Member`] did, to hand to the bot within 3 seconds of Discord's time.
#[derive(Clone, Debug)]
#[must_use = "the bot hears of an interaction only when the test hands it over"]
pub struct Interaction {
    world: Shared,
    id: u64,
    json: Value,
}

impl Interaction {
    /// What the gateway would deliver.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// The same, read as a client library's interaction type.
    ///
    /// # Errors
    ///
    /// If `T` cannot read it.
    pub fn parse<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        // Some client types borrow from their input, which only text allows.
        serde_json::from_str(&self.json.to_string())
    }

    /// How the bot first answered, if it did so in time.
    pub fn answer(&self) -> Option<Answer> {
        self.world.lock().exchanges.get(&self.id)?.answer
    }

    /// The message that the bot answered with or updated, then its follow-ups, as they are now.
    pub fn replies(&self) -> Vec<Message> {
        let world = self.world.lock();
        let ids = world.exchanges.get(&self.id).into_iter().flat_map(Exchange::messages);
        ids.filter_map(|id| world.messages.get(&id)).cloned().collect()
    }

    /// The last of the [`replies`](Self::replies).
    pub fn reply(&self) -> Option<Message> {
        self.replies().pop()
    }
}

/// The bot's first answer to an [`Interaction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// A new message.
    Message,
    /// A new message, to be filled in later.
    DeferredMessage,
    /// An edit of the message that was clicked.
    Update,
    /// An acknowledgement, after which the clicked message may be edited.
    DeferredUpdate,
    /// A form.
    Modal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Command = 2,
    Component = 3,
    Modal = 5,
}

/// Discord's side of an interaction.
#[derive(Clone)]
pub(super) struct Exchange {
    pub origin: Origin,
    pub user: u64,
    pub channel: u64,
    pub began: SystemTime,
    /// The message that was clicked, directly or to open the modal.
    pub source: Option<u64>,
    pub answer: Option<Answer>,
    pub original: Option<u64>,
    pub follow_ups: Vec<u64>,
}

impl Exchange {
    pub(super) fn audience(&self, body: &Value) -> Option<u64> {
        (flags(body) & EPHEMERAL != 0).then_some(self.user)
    }

    pub(super) fn messages(&self) -> impl Iterator<Item = u64> {
        self.original.into_iter().chain(self.follow_ups.iter().copied())
    }
}

pub(super) fn token(interaction: u64) -> String {
    format!("interaction-token-{interaction}")
}

impl World {
    pub(super) fn begin(
        &mut self,
        by: &Member,
        origin: Origin,
        channel: u64,
        source: Option<&Message>,
        data: Value,
    ) -> Result<Interaction, ActError> {
        let permissions = self.channel_permissions(channel, by.id);
        if !permissions.contains(Permissions::VIEW_CHANNEL) {
            return Err(ActError::NoAccess);
        }
        let id = self.new_id();
        let mut json = json!({
            "id": id.to_string(), "application_id": BOT.to_string(), "type": origin as u8,
            "token": token(id), "version": 1, "locale": "en-US", "entitlements": [],
            "channel_id": channel.to_string(), "channel": self.channel_json(channel),
            "app_permissions": self.channel_permissions(channel, BOT).bits().to_string(),
            "attachment_size_limit": MAX_BODY,
        });
        json["data"] = data;
        if let Some(guild) = self.channels.get(&channel).and_then(ChannelState::guild) {
            json["guild_id"] = json!(guild.to_string());
            json["guild_locale"] = json!("en-US");
            json["member"] = self.member_json(guild, by.id);
            json["member"]["permissions"] = json!(permissions.bits().to_string());
            json["context"] = json!(0);
            json["authorizing_integration_owners"] = json!({ "0": guild.to_string() });
        } else {
            json["user"] = self.user_json(by.id);
            json["context"] = json!(1);
            json["authorizing_integration_owners"] = json!({ "0": "0" });
        }
        if let Some(message) = source {
            json["message"] = self.message_json(message);
        }
        let exchange = Exchange {
            origin,
            user: by.id,
            channel,
            began: self.now(),
            source: source.map(|message| message.id),
            answer: None,
            original: None,
            follow_ups: Vec::new(),
        };
        self.exchanges.insert(id, exchange);
        Ok(Interaction { world: by.world.clone(), id, json })
    }
}
