//! Why an action did nothing.

use std::error::Error;

use crate::card::Card;
use crate::text::{Text, ToText, msg};

const RED: u32 = 0xed_4245;

/// Why an action did nothing. It is always answered in private.
///
/// `?` makes one from any error that is [`ToText`], as those of the use cases are.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault {
    /// What was clicked no longer applies.
    Stale,
    /// The input is not one that the screen offered.
    Malformed,
    /// The member may not do this, or has to do something else first.
    Refused(Text),
    /// A use case or a port failed.
    Failed(Failed),
}

/// An error that is kept, with its type, until it is shown.
#[derive(Debug)]
pub struct Failed(Box<dyn Shown>);

trait Shown: Error + ToText + Send + Sync + 'static {}

impl<E: Error + ToText + Send + Sync + 'static> Shown for E {}

impl Failed {
    /// The error, to log or to downcast.
    pub fn error(&self) -> &(dyn Error + Send + Sync + 'static) {
        &*self.0
    }
}

impl<E: Error + ToText + Send + Sync + 'static> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Failed(Failed(Box::new(error)))
    }
}

impl ToText for Fault {
    fn to_text(&self) -> Text {
        match self {
            Self::Stale => msg!("fault-stale"),
            Self::Malformed => msg!("fault-malformed"),
            Self::Refused(reason) => reason.clone(),
            Self::Failed(failed) => failed.0.to_text(),
        }
    }
}

impl Fault {
    pub(crate) fn card(&self) -> Card {
        Card::new().accent(RED).text(self.to_text())
    }
}
