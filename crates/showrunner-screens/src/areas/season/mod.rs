//! `/season`.

use crate::prelude::*;

pub(crate) fn areas<P: Id, T: Id>() -> Vec<Area<P, T>> {
    Vec::new()
}
