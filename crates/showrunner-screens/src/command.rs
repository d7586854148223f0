//! The definitions of the commands.

/// Something to type, such as `/season`.
///
/// It is declared by keys, which never change. [`Screens::commands`](crate::Screens::commands)
/// fills in the names and descriptions from the [`Wording`](crate::Wording).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Command {
    /// What the code and the catalogue call it.
    pub key: &'static str,
    /// What a member types, without the slash.
    pub name: String,
    /// What it does.
    pub description: String,
    /// Its subcommands, or its options.
    pub parameters: Vec<Parameter>,
}

impl Command {
    /// A command with no parameters.
    pub fn new(key: &'static str) -> Self {
        Self { key, name: key.to_owned(), description: String::new(), parameters: Vec::new() }
    }

    /// Adds a subcommand or an option. Required options have to come first.
    pub fn with(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }
}

/// What a [`Parameter`] takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Nothing: it has options of its own.
    Subcommand,
    /// Text.
    Text,
    /// A whole number.
    Integer,
    /// `true` or `false`.
    Boolean,
    /// A member's id.
    User,
    /// A channel's id.
    Channel,
    /// A role's id.
    Role,
    /// Whatever lets [`FrontEnd::download`](crate::FrontEnd::download) find a file.
    Attachment,
}

/// A subcommand or an option of a [`Command`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Parameter {
    /// What the code and the catalogue call it.
    pub key: &'static str,
    /// What a member types.
    pub name: String,
    /// What it is for.
    pub description: String,
    /// What it takes.
    pub kind: Kind,
    /// Whether it has to be given.
    pub is_required: bool,
    /// The least and the most that a number may be.
    pub bounds: Option<(i64, i64)>,
    /// The most characters that a text may have.
    pub longest: Option<usize>,
    /// The only texts that it takes, if there are any, each with what members see in its place.
    pub choices: Vec<(&'static str, String)>,
    /// A subcommand's options.
    pub parameters: Vec<Self>,
}

impl Parameter {
    /// An option that may be left out.
    pub fn new(kind: Kind, key: &'static str) -> Self {
        Self {
            key,
            name: key.to_owned(),
            description: String::new(),
            kind,
            is_required: false,
            bounds: None,
            longest: None,
            choices: Vec::new(),
            parameters: Vec::new(),
        }
    }

    /// A subcommand with no options.
    pub fn subcommand(key: &'static str) -> Self {
        Self::new(Kind::Subcommand, key)
    }

    /// Adds an option to a subcommand.
    pub fn with(mut self, parameter: Self) -> Self {
        self.parameters.push(parameter);
        self
    }

    /// Says that it has to be given.
    pub fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    /// Bounds a number.
    pub fn between(self, least: i64, most: i64) -> Self {
        Self { bounds: Some((least, most)), ..self }
    }

    /// Bounds a text.
    pub fn longest(self, characters: usize) -> Self {
        Self { longest: Some(characters), ..self }
    }

    /// Adds one of the texts that it takes. Its label is the message's attribute of that name.
    pub fn choice(mut self, value: &'static str) -> Self {
        self.choices.push((value, value.to_owned()));
        self
    }
}

/// The most characters in the name of a command or a parameter.
pub(crate) const LONGEST_COMMAND_NAME: usize = 32;

/// One lower-case word, which every chat service takes.
pub(crate) fn is_command_name(name: &str) -> bool {
    let fits = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || matches!(c, '-' | '_');
    (1..=LONGEST_COMMAND_NAME).contains(&name.chars().count()) && name.chars().all(fits)
}
