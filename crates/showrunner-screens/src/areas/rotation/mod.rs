//! `/rotation`.

use crate::prelude::*;

pub(crate) fn areas<P: Id, T: Id>() -> Vec<Area<P, T>> {
    Vec::new()
}

pub(crate) fn cards<P: Id>(
    _: &showrunner::RotationId,
    _: &showrunner::RotationEvent<P>,
) -> Vec<Card> {
    Vec::new()
}
