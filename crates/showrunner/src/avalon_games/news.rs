//! The messages that a change causes.

use super::AvalonEvent;

/// In order, each with the one player it is for, if any.
pub(super) struct News<P>(pub(super) Vec<(Option<P>, AvalonEvent<P>)>);

impl<P> News<P> {
    pub(super) fn none() -> Self {
        Self(Vec::new())
    }

    pub(super) fn announce(&mut self, event: AvalonEvent<P>) {
        self.0.push((None, event));
    }

    pub(super) fn whisper(&mut self, player: P, event: AvalonEvent<P>) {
        self.0.push((Some(player), event));
    }
}
