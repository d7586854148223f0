//! Strengths as rules and receipts read them: with no floating point.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The largest strength, above or below zero, that a rule can read. It is also the widest gap.
pub const MAX_STRENGTH: u32 = 100_000_000;

const MILLION: u32 = 1_000_000;

/// A strength, or a gap between mean strengths, exact to six decimal places.
///
/// It displays, and is stored, as a plain decimal such as `1500` or `-0.25`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength {
    pub(crate) millionths: i64,
}

impl Strength {
    /// Rounds to the nearest. What is not a finite number ends up out of range.
    #[allow(clippy::cast_possible_truncation, reason = "the cast saturates, past the range")]
    pub(crate) fn nearest(value: f64) -> Self {
        let millionths = (value * f64::from(MILLION)).round();
        Self { millionths: if value.is_nan() { i64::MAX } else { millionths as i64 } }
    }

    pub(crate) fn is_in_range(self) -> bool {
        self.millionths.unsigned_abs() <= u64::from(MAX_STRENGTH) * u64::from(MILLION)
    }

    /// The nearest float, which [`Rule::mean_gap`](crate::Rule::mean_gap) reads back as this.
    #[allow(clippy::cast_precision_loss, reason = "whatever is in range is below 2^53")]
    pub fn to_f64(self) -> f64 {
        self.millionths as f64 / f64::from(MILLION)
    }

    /// Reads only what `Display` writes, so that a receipt has one spelling.
    fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let strength = Self { millionths: format!("{whole}{fraction:0<6}").parse().ok()? };
        (strength.to_string() == text).then_some(strength)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, million) = (self.millionths.unsigned_abs(), u64::from(MILLION));
        let sign = if self.millionths < 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:06}", size / million, size % million);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Strength {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Strength {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).ok_or_else(|| {
            de::Error::custom(
                "a strength is a decimal such as \"1500\" or \"-0.25\", with at most six places \
                 and no spare zeros",
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Strength;

    #[test]
    fn each_strength_has_one_spelling() {
        let spelt = [
            (0.0, "0"),
            (1500.0, "1500"),
            (-0.25, "-0.25"),
            (0.1 + 0.2, "0.3"),
            (1e-6, "0.000001"),
        ];
        for (value, text) in spelt {
            let strength = Strength::nearest(value);
            assert_eq!(
                (strength.to_string().as_str(), Strength::parse(text)),
                (text, Some(strength))
            );
            assert_eq!(Strength::nearest(strength.to_f64()), strength);
        }
        for text in ["", ".", "-0", "+1", "01", "1.", "1.0", ".5", "1e3", "0.0000001", "1.-5", " 1"]
        {
            assert_eq!(Strength::parse(text), None, "{text}");
        }
    }
}
