//! The sentence of every error that a person can meet.

use showrunner::{Error, Id, PortError};

use crate::text::{Text, ToText};

impl ToText for PortError {
    fn to_text(&self) -> Text {
        Text::reason(&self.to_string())
    }
}

impl<P: Id, T: Id> ToText for Error<P, T> {
    fn to_text(&self) -> Text {
        Text::reason(&self.to_string())
    }
}
