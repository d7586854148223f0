//! Buttons and selects.

use std::fmt::Display;

use showrunner::ChannelId;

use crate::text::{Text, ToText};
use crate::token::{Action, Token};

/// Something to click.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct Button {
    /// What it asks for.
    pub token: Token,
    /// What it says.
    pub label: Text,
    /// How it stands out.
    pub emphasis: Emphasis,
    /// A Unicode emoji to put before the label.
    pub emoji: Option<&'static str>,
    /// Whether it can be clicked.
    pub is_enabled: bool,
}

/// How a [`Button`] stands out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emphasis {
    /// It does not.
    Plain,
    /// The usual next step.
    Primary,
    /// It says yes.
    Success,
    /// It says no, or is hard to take back.
    Danger,
}

impl Button {
    /// A plain button.
    pub fn new(action: &impl Action, label: impl ToText) -> Self {
        let (token, label) = (Token::of(action), label.to_text());
        Self { token, label, emphasis: Emphasis::Plain, emoji: None, is_enabled: true }
    }

    /// Marks it as the usual next step.
    pub fn primary(self) -> Self {
        Self { emphasis: Emphasis::Primary, ..self }
    }

    /// Marks it as saying yes.
    pub fn success(self) -> Self {
        Self { emphasis: Emphasis::Success, ..self }
    }

    /// Marks it as saying no, or as hard to take back.
    pub fn danger(self) -> Self {
        Self { emphasis: Emphasis::Danger, ..self }
    }

    /// Never a user's text: a service may refuse a whole message over an emoji it does not know.
    pub fn emoji(self, emoji: &'static str) -> Self {
        Self { emoji: Some(emoji), ..self }
    }

    /// Says whether it can be clicked.
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

/// An option of a [`Select`].
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct Choice {
    /// What the front end hands back when it is chosen.
    pub value: String,
    /// What it says.
    pub label: Text,
    /// A line below the label. It may be empty.
    pub description: Text,
    /// A Unicode emoji to put before the label.
    pub emoji: Option<&'static str>,
    /// Whether it is chosen already.
    pub is_selected: bool,
}

impl Choice {
    /// `value` has to be unique in its select, and 1 to 100 characters long.
    pub fn new(value: impl Display, label: impl ToText) -> Self {
        let (value, label) = (value.to_string(), label.to_text());
        Self { value, label, description: Text::default(), emoji: None, is_selected: false }
    }

    /// Adds a line below the label.
    pub fn description(self, text: impl ToText) -> Self {
        Self { description: text.to_text(), ..self }
    }

    /// Puts an emoji before the label.
    pub fn emoji(self, emoji: &'static str) -> Self {
        Self { emoji: Some(emoji), ..self }
    }

    /// Says whether it is chosen already.
    pub fn selected(self, is_selected: bool) -> Self {
        Self { is_selected, ..self }
    }
}

/// A list to choose from. It takes exactly one value unless [`pick`](Self::pick) says otherwise.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct Select {
    /// What it offers.
    pub options: Options,
    /// What it is for. It may be empty.
    pub placeholder: Text,
    /// The fewest and the most values that it takes, if that is not one.
    pub picks: Option<(usize, usize)>,
    /// Whether it can be used. One with nothing to offer cannot, and has one choice that says so.
    pub is_enabled: bool,
}

/// What a [`Select`] offers.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Options {
    /// These, of which there are no more than the front end's [`Limits`](crate::Limits) allow.
    Choices(Vec<Choice>),
    /// Any of the guild's members, by id. These are chosen already.
    Players(Vec<String>),
    /// Any of the guild's roles, by id. These are chosen already.
    Roles(Vec<String>),
    /// Any of the guild's channels that take messages, by id. These are chosen already.
    Channels(Vec<String>),
}

impl Select {
    fn new(options: Options) -> Self {
        Self { options, placeholder: Text::default(), picks: None, is_enabled: true }
    }

    /// Choices past the front end's limit are dropped, so page a longer list.
    pub fn of(choices: impl IntoIterator<Item = Choice>) -> Self {
        Self::new(Options::Choices(choices.into_iter().collect()))
    }

    /// The guild's members, with `selected` chosen already.
    pub fn users<P: Display>(selected: &[P]) -> Self {
        Self::new(Options::Players(selected.iter().map(P::to_string).collect()))
    }

    /// The guild's roles, with `selected` chosen already.
    pub fn roles<T: Display>(selected: &[T]) -> Self {
        Self::new(Options::Roles(selected.iter().map(T::to_string).collect()))
    }

    /// The guild's channels, with `selected` chosen already.
    pub fn channels(selected: &[ChannelId]) -> Self {
        Self::new(Options::Channels(selected.iter().map(ChannelId::to_string).collect()))
    }

    /// Says what it is for.
    pub fn placeholder(self, text: impl ToText) -> Self {
        Self { placeholder: text.to_text(), ..self }
    }

    /// How many values it takes. Both bounds are lowered to the number that it can offer.
    pub fn pick(self, fewest: usize, most: usize) -> Self {
        Self { picks: Some((fewest, most)), ..self }
    }
}
