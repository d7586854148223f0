//! Why a catalogue was refused.

use crate::command::LONGEST_COMMAND_NAME;

/// What the ids of a bot's own messages begin with. No built-in message ever will.
pub(crate) const OWN_PREFIX: &str = "bot-";

/// Everything that is wrong with a catalogue.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the catalogue for {locale} cannot be used: {}", list(.problems))]
pub struct WordingError {
    pub(super) locale: String,
    pub(super) problems: Vec<WordingProblem>,
}

impl WordingError {
    /// There is at least one.
    pub fn problems(&self) -> &[WordingProblem] {
        &self.problems
    }
}

fn list(problems: &[WordingProblem]) -> String {
    problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

/// One thing that is wrong with a catalogue. Each `message` is the id of the one at fault.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum WordingProblem {
    /// The locale is no language tag.
    #[error("that is no language tag, such as fr or pt-BR")]
    BadLocale,
    /// There are no messages in that language.
    #[error("there is none yet; give it to `Wording::add` first")]
    UnknownLocale,
    /// A message is not valid Fluent.
    #[error("`{message}` cannot be read at line {line}: {reason}")]
    #[non_exhaustive]
    Syntax { message: String, line: usize, reason: String },
    /// No screen has a message of this id.
    #[error(
        "no screen has a message `{message}`; check its spelling, or if it is the bot's own, begin \
         its id with `{OWN_PREFIX}` and add it in English first"
    )]
    #[non_exhaustive]
    UnknownMessage { message: String },
    /// A message is given twice.
    #[error("`{message}` is given twice; remove one")]
    #[non_exhaustive]
    RepeatedMessage { message: String },
    /// A message uses a variable, message, term, function or command that it does not have.
    #[error("`{message}` uses `{name}`, which it does not have; compare it with the English")]
    #[non_exhaustive]
    UnknownName { message: String, name: String },
    /// A message cannot be formatted, as when it refers to itself.
    #[error("`{message}` cannot be shown: {reason}")]
    #[non_exhaustive]
    Unusable { message: String, reason: String },
    /// A command's name or description is one that a chat service would refuse.
    #[error(
        "`{message}` needs a lower-case name of up to {LONGEST_COMMAND_NAME} characters with no \
         spaces, and descriptions of up to 100"
    )]
    #[non_exhaustive]
    UnfitCommand { message: String },
}
