//! The definitions of the slash commands.

use serde::Serialize;

/// A slash command to register with Discord. It serialises as Discord's API expects, so it can
/// share one bulk overwrite with the bot's own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Command {
    name: &'static str,
    description: &'static str,
    #[serde(rename = "type")]
    kind: u8,
    /// Guilds only.
    contexts: [u8; 1],
    options: Vec<Parameter>,
}

impl Command {
    pub(crate) fn new(name: &'static str, description: &'static str) -> Self {
        Self { name, description, kind: 1, contexts: [0], options: Vec::new() }
    }

    pub(crate) fn with(mut self, parameter: Parameter) -> Self {
        self.options.push(parameter);
        self
    }

    /// Its name, without the slash.
    pub fn name(&self) -> &str {
        self.name
    }
}

/// The kinds of [`Parameter`], by Discord's numbers.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    Subcommand = 1,
    Text = 3,
    Integer = 4,
    Boolean = 5,
    User = 6,
    Role = 8,
    Attachment = 11,
}

/// An option or a subcommand. Required options have to come first.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize)]
#[must_use]
pub(crate) struct Parameter {
    name: &'static str,
    description: &'static str,
    #[serde(rename = "type")]
    kind: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    required: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_value: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_value: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_length: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Named>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<Parameter>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
struct Named {
    name: &'static str,
    value: &'static str,
}

impl Parameter {
    pub(crate) fn new(kind: Kind, name: &'static str, description: &'static str) -> Self {
        Self { name, description, kind: kind as u8, ..Self::default() }
    }

    pub(crate) fn subcommand(name: &'static str, description: &'static str) -> Self {
        Self::new(Kind::Subcommand, name, description)
    }

    pub(crate) fn with(mut self, parameter: Self) -> Self {
        self.options.push(parameter);
        self
    }

    pub(crate) fn required(mut self) -> Self {
        self.required = Some(true);
        self
    }

    pub(crate) fn between(mut self, least: i64, most: i64) -> Self {
        (self.min_value, self.max_value) = (Some(least), Some(most));
        self
    }

    pub(crate) fn longest(mut self, characters: usize) -> Self {
        self.max_length = Some(characters);
        self
    }

    /// One of the texts that it accepts, and what members see in its place.
    pub(crate) fn choice(mut self, value: &'static str, name: &'static str) -> Self {
        self.choices.push(Named { name, value });
        self
    }
}
