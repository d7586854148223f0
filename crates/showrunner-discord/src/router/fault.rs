//! Why an action did nothing.

use crate::ui::{Card, Markdown, md};
use crate::{Error, RoleId};

const RED: u32 = 0xed_4245;

/// It is always answered in private. `?` turns any error into one.
#[derive(Debug)]
pub(crate) enum Fault {
    /// What was clicked no longer applies.
    Stale,
    /// No client of Discord's would send this.
    Malformed,
    /// The member may not do this, or has to do something else first.
    Refused(Markdown),
    /// The text of an error, with raw ids in it.
    Failed(String),
}

impl<E: std::error::Error + 'static> From<E> for Fault {
    fn from(error: E) -> Self {
        // Only the ports' failures are the operator's business. A game's refusal may be a secret.
        let source: &dyn std::error::Error = &error;
        if let Some(Error::Port(_) | Error::Record(_)) = source.downcast_ref() {
            tracing::warn!(%error, "an interaction failed");
        }
        Self::Failed(error.to_string())
    }
}

impl Fault {
    pub(crate) fn text(self, roles: &[RoleId]) -> Markdown {
        match self {
            Self::Stale => md!("That is out of date, so nothing changed. Open it again."),
            Self::Malformed => md!("That could not be read, so nothing changed. Try it again."),
            Self::Refused(reason) => reason,
            Self::Failed(reason) => Markdown::reason(&reason, roles),
        }
    }

    pub(super) fn card(self, roles: &[RoleId]) -> Card {
        Card::new().accent(RED).text(self.text(roles))
    }
}
