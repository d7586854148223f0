#![doc = include_str!("../README.md")]
// With a game switched off, nothing calls the parts that only it needs.
#![cfg_attr(
    not(all(feature = "avalon", feature = "rotation", feature = "swap")),
    allow(dead_code, unused_imports, unused_macros, unused_variables)
)]

// Each module imports only those above it.
mod token;

mod text;

mod control;

mod card;
mod form;
mod limits;
mod pager;

mod command;
mod errors;
mod wording;

mod fault;
mod request;
mod voice;

#[cfg(feature = "castlist")]
mod zone;

mod front_end;

mod context;

mod handler;

mod prelude;

mod areas;

mod screens;

#[cfg(feature = "swap")]
#[doc(hidden)]
pub use areas::CeremonyLine;
pub use card::{Block, Card};
pub use command::{Command, Kind, Parameter};
pub use context::Context;
pub use control::{Button, Choice, Emphasis, Options, Select};
pub use fault::{Failed, Fault};
pub use form::{Field, FieldInput, Form, TextInput};
pub use front_end::FrontEnd;
pub use handler::{Access, Game, Handler};
pub use limits::Limits;
pub use pager::Pager;
pub use request::{Input, Invocation, Reply, Request};
pub use screens::{Screens, ScreensError};
#[cfg(feature = "picture")]
pub use showrunner_picture as picture;
pub use text::{Span, Style, Text, ToText};
pub use token::{Action, Token};
#[doc(hidden)]
pub use token::{fingerprint, short_fingerprint};
pub use wording::{Wording, WordingError, WordingProblem};

/// Compiles the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/screens.md")]
struct Manual;
