//! Waits, as a host types them into a form.

use jiff::{SignedDuration, Span, SpanRelativeTo};

/// A wait such as `2h 30m` or `3 days`.
pub(super) fn wait(typed: &str) -> Option<SignedDuration> {
    typed.parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours()).ok()
}
