//! Clicking and selecting as a member.

use std::fmt::Display;

use serde_json::{Value, json};

use super::components::{
    BUTTON, CHANNEL_SELECT, MENTIONABLE_SELECT, ROLE_SELECT, STRING_SELECT, USER_SELECT, kind,
};
use super::interaction::Origin;
use super::limits::number;
use super::wire::{list, text};
use super::world::{ChannelState, World};
use super::{Control, Interaction, Member, Message};

/// Why a [`Member`] could not do something in Discord's own client.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActError {
    /// They cannot see the channel or the message.
    #[error("this member cannot see that channel or message")]
    NoAccess,
    /// The bot registered other commands.
    #[error("the command /{name} is not registered")]
    #[non_exhaustive]
    UnknownCommand {
        /// The command, with its subcommands.
        name: String,
    },
    /// No button, select, option or field has the name.
    #[error("there is no {name:?} among {offered:?}")]
    #[non_exhaustive]
    NotOffered {
        /// What was asked for.
        name: String,
        /// What there is.
        offered: Vec<String>,
    },
    /// The control is greyed out.
    #[error("{name:?} is disabled")]
    #[non_exhaustive]
    Disabled {
        /// The control.
        name: String,
    },
    /// An option, select or field is required, or does not take what it was given.
    #[error("{name:?} needs another value, or another number of values")]
    #[non_exhaustive]
    BadValue {
        /// The option, select or field.
        name: String,
    },
    /// They have no modal open.
    #[error("this member has no modal open")]
    NoModal,
}

impl Member {
    /// Clicks the button with this label or custom id, in the newest message that they
    /// [see](Self::sees) with one.
    ///
    /// # Errors
    ///
    /// If there is none, or it is disabled.
    pub fn click(&self, button: &str) -> Result<Interaction, ActError> {
        self.operate(&self.sees(), button, None)
    }

    /// Clicks a button in this copy of a message, which may be out of date.
    ///
    /// # Errors
    ///
    /// If the button is missing or disabled, or the message is not for their eyes.
    pub fn click_in(&self, message: &Message, button: &str) -> Result<Interaction, ActError> {
        self.operate(std::slice::from_ref(message), button, None)
    }

    /// Chooses in the select with this placeholder or custom id, in the newest message that they
    /// [see](Self::sees) with one. A choice is an option's label or value, or the id of a role,
    /// user or channel.
    ///
    /// # Errors
    ///
    /// If there is no such select, it is disabled, or it does not allow these choices.
    pub fn select(
        &self,
        select: &str,
        choices: impl IntoIterator<Item = impl Display>,
    ) -> Result<Interaction, ActError> {
        self.operate(&self.sees(), select, Some(&strings(choices)))
    }

    /// Chooses in a select in this copy of a message, which may be out of date.
    ///
    /// # Errors
    ///
    /// As for [`select`](Self::select), or if the message is not for their eyes.
    pub fn select_in(
        &self,
        message: &Message,
        select: &str,
        choices: impl IntoIterator<Item = impl Display>,
    ) -> Result<Interaction, ActError> {
        self.operate(std::slice::from_ref(message), select, Some(&strings(choices)))
    }

    /// Sends any custom id from their own channel, as if `message` stood there and offered it:
    /// as a button if there are no `values`, else as a string select.
    ///
    /// # Errors
    ///
    /// If they cannot view their channel.
    pub fn forge(
        &self,
        message: &Message,
        custom_id: &str,
        values: &[&str],
    ) -> Result<Interaction, ActError> {
        let mut data = json!({ "custom_id": custom_id, "component_type": BUTTON });
        if !values.is_empty() {
            data["component_type"] = STRING_SELECT.into();
            data["values"] = values.into();
        }
        self.world.lock().begin(self, Origin::Component, self.channel, Some(message), data)
    }

    fn operate(
        &self,
        messages: &[Message],
        name: &str,
        choices: Option<&[String]>,
    ) -> Result<Interaction, ActError> {
        let controls = messages.iter().rev().flat_map(|message| {
            message.control_components().into_iter().map(move |component| (message, component))
        });
        let mut controls = controls.filter(|(_, c)| (kind(c) == BUTTON) == choices.is_none());
        let offered = controls.clone().map(|(_, component)| Control::read(component).label);
        let (message, component) =
            controls.find(|(_, component)| Control::read(component).is_named(name)).ok_or_else(
                || ActError::NotOffered { name: name.into(), offered: offered.take(40).collect() },
            )?;
        if message.only_for.is_some_and(|user| user != self.id) {
            return Err(ActError::NoAccess);
        }
        if component["disabled"] == true {
            return Err(ActError::Disabled { name: name.into() });
        }
        let mut world = self.world.lock();
        let mut data =
            json!({ "custom_id": component["custom_id"], "component_type": kind(component) });
        if let Some(choices) = choices {
            let mut resolved = Value::Null;
            data["values"] = world.choose(self, name, component, choices, &mut resolved)?;
            // Discord leaves the key out for a select of texts, and serenity refuses a null.
            if !resolved.is_null() {
                data["resolved"] = resolved;
            }
        }
        world.begin(self, Origin::Component, message.channel, Some(message), data)
    }
}

pub(super) fn strings(values: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

impl World {
    /// The `values` that Discord sends for these choices in a select.
    pub(super) fn choose(
        &self,
        by: &Member,
        name: &str,
        select: &Value,
        choices: &[String],
        resolved: &mut Value,
    ) -> Result<Value, ActError> {
        let bad = || ActError::BadValue { name: name.into() };
        let allowed = number(select, "min_values", 1)..=number(select, "max_values", 1);
        let repeats = choices.iter().enumerate().any(|(i, choice)| choices[..i].contains(choice));
        if repeats || !allowed.contains(&choices.len()) {
            return Err(bad());
        }
        let value = |choice: &String| {
            if let Some(options) = select["options"].as_array() {
                let by_key = |key| options.iter().find(|option| text(&option[key]) == choice);
                let option = by_key("label").or_else(|| by_key("value")).ok_or_else(|| {
                    ActError::NotOffered {
                        name: choice.clone(),
                        offered: Control::read(select).options,
                    }
                })?;
                return Ok(option["value"].clone());
            }
            let id = choice.parse().ok().filter(|&id| self.offers(by.guild, kind(select), id));
            self.resolve(by, id.ok_or_else(bad)?, resolved);
            Ok(choice.as_str().into())
        };
        choices.iter().map(value).collect()
    }

    fn offers(&self, guild: u64, select: u64, id: u64) -> bool {
        let role = !self.role_json(guild, id).is_null();
        let member = self.member(guild, id).is_some();
        match select {
            USER_SELECT => member,
            ROLE_SELECT => role,
            MENTIONABLE_SELECT => member || role,
            CHANNEL_SELECT => self.channels.get(&id).and_then(ChannelState::guild) == Some(guild),
            _ => false,
        }
    }
}

/// What a field holds before the user touches it.
pub(super) fn defaults(field: &Value) -> Vec<String> {
    let options = list(&field["options"]).iter().filter(|option| option["default"] == true);
    let ids = list(&field["default_values"]).iter().map(|default| &default["id"]);
    let values = options.map(|option| &option["value"]).chain(ids).chain([&field["value"]]);
    values.filter_map(Value::as_str).map(String::from).collect()
}
