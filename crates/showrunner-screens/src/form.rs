//! Questions that are answered together.

use crate::control::Select;
use crate::text::{Text, ToText};
use crate::token::{Action, Token};

/// A pop-up of at most five fields. Its answers come back in an
/// [`Input::Submit`](crate::Input::Submit).
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct Form {
    /// What submitting it asks for.
    pub token: Token,
    /// Its title.
    pub title: Text,
    /// Its questions.
    pub fields: Vec<Field>,
}

/// One question of a [`Form`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Field {
    /// What the front end calls its answer.
    pub name: &'static str,
    /// The question.
    pub label: Text,
    /// A line of help.
    pub description: Text,
    /// How it is answered.
    pub input: FieldInput,
}

/// How a [`Field`] is answered.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum FieldInput {
    /// By typing.
    Text(TextInput),
    /// By choosing.
    Select(Select),
}

/// A line to type.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct TextInput {
    /// The most characters that it takes.
    pub longest: usize,
    /// Whether it has to be filled in.
    pub is_required: bool,
    /// An example. It may be empty.
    pub placeholder: Text,
}

impl TextInput {
    /// One required line.
    pub fn line(longest: usize) -> Self {
        Self { longest, is_required: true, placeholder: Text::default() }
    }

    /// Lets it stay empty.
    pub fn optional(self) -> Self {
        Self { is_required: false, ..self }
    }

    /// Gives an example.
    pub fn placeholder(self, text: impl ToText) -> Self {
        Self { placeholder: text.to_text(), ..self }
    }
}

impl Form {
    /// A form whose answers `submit` reads with [`Context::fields`](crate::Context::fields).
    pub fn new(submit: &impl Action, title: Text) -> Self {
        Self { token: Token::of(submit), title, fields: Vec::new() }
    }

    /// Adds a line to type.
    pub fn text(self, name: &'static str, label: Text, help: Text, input: TextInput) -> Self {
        self.with(Field { name, label, description: help, input: FieldInput::Text(input) })
    }

    /// Adds a list to choose from. Use one only where
    /// [`Request::has_selects_in_forms`](crate::Request::has_selects_in_forms).
    pub fn select(self, name: &'static str, label: Text, help: Text, select: Select) -> Self {
        self.with(Field { name, label, description: help, input: FieldInput::Select(select) })
    }

    fn with(mut self, field: Field) -> Self {
        self.fields.push(field);
        self
    }
}
