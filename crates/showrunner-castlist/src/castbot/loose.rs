//! JSON as years of a JavaScript bot have left it: any type anywhere, and keys in a meaningful order.

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::MAX_PLAYERS;

/// A value of whatever type. An object is read as a `V`, so by default it is passed over.
#[derive(Debug, Clone, Default)]
pub(super) enum Loose<V = IgnoredAny> {
    #[default]
    Null,
    /// Text, a number or a boolean, since CastBot has stored each as text at some time.
    Text(Box<str>),
    List(Box<[Loose]>),
    Object(Box<V>),
}

impl<V> Loose<V> {
    /// Empty text is absent, as it is false in JavaScript.
    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub(super) fn texts(&self) -> Option<Vec<&str>> {
        match self {
            Self::List(items) => Some(items.iter().filter_map(Loose::text).collect()),
            _ => None,
        }
    }

    pub(super) fn object(&self) -> Option<&V> {
        match self {
            Self::Object(object) => Some(object),
            _ => None,
        }
    }

    pub(super) fn is_absent(&self) -> bool {
        matches!(self, Self::Null) || matches!(self, Self::Text(text) if text.is_empty())
    }
}

fn check_size<E: Error>(size: usize) -> Result<(), E> {
    if size > MAX_PLAYERS {
        return Err(E::custom(format_args!("a list has more than {MAX_PLAYERS} entries")));
    }
    Ok(())
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Loose<V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(LooseVisitor(PhantomData))
    }
}

struct LooseVisitor<V>(PhantomData<V>);

macro_rules! as_text {
    ($($method:ident: $scalar:ty),*) => {$(
        fn $method<E>(self, value: $scalar) -> Result<Self::Value, E> {
            Ok(Loose::Text(value.to_string().into()))
        }
    )*};
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for LooseVisitor<V> {
    type Value = Loose<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    as_text!(visit_str: &str, visit_bool: bool, visit_i64: i64, visit_u64: u64);

    /// A large float has lost digits, so it must not come out looking like an id.
    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        let text = format!("{value:?}");
        Ok(Loose::Text(text.strip_suffix(".0").unwrap_or(&text).into()))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Loose::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            items.push(item);
            check_size(items.len())?;
        }
        Ok(Loose::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        V::deserialize(MapAccessDeserializer::new(map))
            .map(|object| Loose::Object(Box::new(object)))
    }
}

/// An object's entries in the file's order, which for tribes is the host's.
#[derive(Debug, Clone)]
pub(super) struct Entries<V>(pub(super) Vec<(String, Loose<V>)>);

impl<V> Default for Entries<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V> Entries<V> {
    pub(super) fn objects(&self) -> impl Iterator<Item = (&str, &V)> {
        self.0.iter().filter_map(|(key, value)| Some((key.as_str(), value.object()?)))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<V> {
    type Value = Entries<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with ids as its keys")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Entries::default())
    }

    /// An empty list holds as little as an empty object.
    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        match seq.next_element::<IgnoredAny>()? {
            None => Ok(Entries::default()),
            Some(_) => Err(Error::invalid_type(serde::de::Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
            check_size(entries.len())?;
        }
        check_distinct(entries.iter().map(|(key, _): &(String, _)| key.as_str()))?;
        Ok(Entries(entries))
    }
}

pub(super) fn check_distinct<'a, E: Error>(
    mut keys: impl Iterator<Item = &'a str>,
) -> Result<(), E> {
    let mut seen = BTreeSet::new();
    match keys.find(|key| !seen.insert(*key)) {
        Some(key) => {
            Err(E::custom(format_args!("the key {} appears twice", super::remark::Quoted(key))))
        }
        None => Ok(()),
    }
}
