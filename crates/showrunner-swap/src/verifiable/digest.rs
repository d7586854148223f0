//! SHA-256 values, and the one encoding in which fields are hashed.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest as _, Sha256};

/// A SHA-256 hash: the commitment to a draw, or the seal of a contribution. It prints and parses as
/// 64 lower-case hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(pub(super) [u8; 32]);

impl Digest {
    pub(super) fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The seal of a contribution to the draw with this commitment: the hash of
    /// `commitment:contributor:text`.
    ///
    /// Contributors should work it out themselves, since the point is that the host does not know
    /// the text yet.
    pub fn seal(commitment: &Self, contributor: &impl fmt::Display, text: &str) -> Self {
        Self::of(format!("{commitment}:{contributor}:{text}"))
    }
}

pub(super) fn from_hex<const BYTES: usize>(text: &str) -> Option<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    // One spelling for each value, so that no edit of a receipt goes unnoticed.
    let decoded = hex::decode_to_slice(text, &mut bytes).is_ok();
    (decoded && !text.contains(char::is_uppercase)).then_some(bytes)
}

/// The text is not a [`Digest`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a SHA-256 hash is 64 of the characters 0-9 and a-f; copy it again")]
#[non_exhaustive]
pub struct ParseDigestError;

impl FromStr for Digest {
    type Err = ParseDigestError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        from_hex(text).map(Self).ok_or(ParseDigestError)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Digest({self})")
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// Hashes numbers as 8 big-endian bytes, and puts a length before every text and list.
pub(super) struct Fields(Sha256);

impl Fields {
    pub(super) fn new(purpose: &str) -> Self {
        let mut fields = Self(Sha256::new());
        fields.text(purpose);
        fields
    }

    pub(super) fn number(&mut self, number: u64) -> &mut Self {
        self.0.update(number.to_be_bytes());
        self
    }

    pub(super) fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as u64)
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.count(text.len()).0.update(text);
        self
    }

    pub(super) fn texts(&mut self, texts: &[String]) -> &mut Self {
        self.list(texts, |fields, text| fields.text(text))
    }

    pub(super) fn digest(&mut self, digest: &Digest) -> &mut Self {
        self.text(&digest.to_string())
    }

    pub(super) fn list<Item>(
        &mut self,
        items: &[Item],
        each: impl for<'a> Fn(&'a mut Self, &Item) -> &'a mut Self,
    ) -> &mut Self {
        items.iter().fold(self.count(items.len()), each)
    }

    pub(super) fn finish(&self) -> Digest {
        Digest(self.0.clone().finalize().into())
    }
}

/// SHA-256 of the seed and a counter, block after block.
pub(super) fn stream(seed: Digest) -> impl FnMut(&mut [u8]) {
    let block = move |index: u64| Digest::of([&seed.0[..], &index.to_be_bytes()].concat()).0;
    let mut bytes = (0..).flat_map(block);
    move |buffer| buffer.iter_mut().zip(&mut bytes).for_each(|(slot, byte)| *slot = byte)
}
