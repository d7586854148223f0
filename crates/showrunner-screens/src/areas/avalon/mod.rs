//! `/avalon`.

use crate::prelude::*;

pub(crate) fn areas<P: Id, T: Id>() -> Vec<Area<P, T>> {
    Vec::new()
}

pub(crate) fn cards<P: Id>(_: &showrunner::AvalonId, _: &showrunner::AvalonEvent<P>) -> Vec<Card> {
    Vec::new()
}
