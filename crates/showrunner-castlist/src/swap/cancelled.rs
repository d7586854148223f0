//! What the history keeps of a cancelled ceremony.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::check_ceremony;
use crate::{CastlistError, SwapMethod, SwapNumber, millis};

/// A ceremony that a host stopped, for [`record_cancelled`](crate::Castlists::record_cancelled).
/// It has no field for the seats, so it cannot show one that was never revealed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CancelledSwap<P, T> {
    /// Which swap it is.
    pub number: SwapNumber,
    /// Who cancelled it.
    pub by: P,
    /// When it was cancelled.
    #[serde(with = "millis")]
    pub at: SystemTime,
    /// How the players had been allocated.
    pub method: SwapMethod,
    /// Who had started it, if that is known.
    pub started_by: Option<P>,
    /// The tribes that it would have made.
    pub destinations: Vec<T>,
    /// How many seats had been revealed.
    pub revealed: usize,
    /// The name of the template that it followed.
    pub template: Option<String>,
    /// A reference to its receipt.
    pub receipt: Option<String>,
}

impl<P, T> CancelledSwap<P, T> {
    /// A ceremony that `by` cancelled before any reveal.
    pub fn new(number: SwapNumber, by: P, at: SystemTime, method: SwapMethod) -> Self {
        Self {
            number,
            by,
            at: millis::whole(at),
            method,
            started_by: None,
            destinations: Vec::new(),
            revealed: 0,
            template: None,
            receipt: None,
        }
    }

    /// Sets who had started it.
    #[must_use]
    pub fn started_by(self, host: P) -> Self {
        Self { started_by: Some(host), ..self }
    }

    /// Sets the tribes that it would have made.
    #[must_use]
    pub fn destinations(self, tribes: impl IntoIterator<Item = T>) -> Self {
        Self { destinations: tribes.into_iter().collect(), ..self }
    }

    /// Sets how many seats had been revealed.
    #[must_use]
    pub fn revealed(self, seats: usize) -> Self {
        Self { revealed: seats, ..self }
    }

    /// Sets the name of the template that it followed.
    #[must_use]
    pub fn template(self, name: impl Into<String>) -> Self {
        Self { template: Some(name.into()), ..self }
    }

    /// Sets the reference to its receipt.
    #[must_use]
    pub fn receipt(self, reference: impl Into<String>) -> Self {
        Self { receipt: Some(reference.into()), ..self }
    }
}

impl<P, T: Clone + Ord> CancelledSwap<P, T> {
    pub(crate) fn check(&self) -> Result<(), CastlistError<P, T>> {
        check_ceremony(&self.destinations, self.template.as_deref(), self.receipt.as_deref())
    }
}
