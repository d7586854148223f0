//! The castlist hub, and a swap from its form to its summary.

use crate::prelude::*;

#[doc(hidden)]
#[derive(Debug)]
pub struct CeremonyLine<'a>(pub &'a ());
pub(crate) type LineHook = dyn Fn(&CeremonyLine<'_>) -> Option<Text> + Send + Sync;

pub(crate) fn areas<P: Id, T: Id>() -> Vec<Area<P, T>> {
    Vec::new()
}

pub(crate) fn cards<P: Id, T: Id>(
    _: &crate::voice::Voice<'_>,
    _: Option<&LineHook>,
    _: &showrunner::Announcement<P, T>,
) -> Vec<Card> {
    Vec::new()
}

pub(crate) async fn after_ceremony<P: Id, T: Id>(
    _: &showrunner::Showrunner<P, T>,
    _: &Request<P>,
    _: &crate::limits::Limits,
    _: showrunner::castlist::SwapNumber,
    _: bool,
) -> Result<Card, showrunner::Error<P, T>> {
    Ok(Card::new())
}
