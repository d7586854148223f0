//! Numbers and waits, as a host types them into a form.

use jiff::{SignedDuration, Span, SpanRelativeTo};

/// A wait such as `2h 30m` or `3 days`.
pub(super) fn wait(typed: &str) -> Option<SignedDuration> {
    typed.parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours()).ok()
}

/// A number with a point or a comma for decimals. None for one like `1,500`, which reads two ways.
pub(super) fn decimal(typed: &str) -> Option<f64> {
    let may_be_thousands = typed.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
    let number: f64 = typed.replace(',', ".").parse().ok()?;
    (number.is_finite() && !may_be_thousands).then_some(number)
}
