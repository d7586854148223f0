//! An action as it travels in a button, a select or a form.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Everything that can be asked of one area of screens, as an enum. A
/// [`Handler`](crate::Handler) says what each variant does.
///
/// An action travels in its [`Token`] as JSON, which should stay under 75 bytes, and comes back
/// after any delay and any restart: carry small ids and the step that it answers. Buttons outlive
/// releases too, so a variant's name and the order of its fields never change.
pub trait Action: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The area's name in tokens: up to eight ASCII letters, never to be changed.
    const AREA: &'static str;
}

/// What a control asks for. A front end keeps its two parts with the control, and hands them back
/// in an [`Input`](crate::Input). A token grants nothing: every click is checked afresh.
#[derive(Clone, PartialEq, Eq)]
pub struct Token {
    area: String,
    action: String,
}

impl Token {
    /// Puts a token together again from its two parts.
    pub fn new(area: impl Into<String>, action: impl Into<String>) -> Self {
        Self { area: area.into(), action: action.into() }
    }

    pub(crate) fn of<A: Action>(action: &A) -> Self {
        // An empty action is answered as out of date, like any other that cannot be read.
        Self::new(A::AREA, serde_json::to_string(action).unwrap_or_default())
    }

    /// A few ASCII letters.
    pub fn area(&self) -> &str {
        &self.area
    }

    /// One short line of opaque text.
    pub fn action(&self) -> &str {
        &self.action
    }

    pub(crate) fn read<A: Action>(&self) -> Option<A> {
        serde_json::from_str(&self.action).ok()
    }
}

/// The action is left out, since it may be a secret vote.
impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("area", &self.area).finish_non_exhaustive()
    }
}

/// A hash that is the same in every process and release (FNV-1a), for tags that outlive both.
/// It guards no secret.
pub fn fingerprint(text: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// A [`fingerprint`] in 31 bits.
pub fn short_fingerprint(text: &str) -> u64 {
    let hash = fingerprint(text);
    (hash ^ (hash >> 32)) & 0x7fff_ffff
}
