//! A JSON object that is edited in a few places and otherwise written as it was read.
//!
//! `serde_json::Value` would sort the keys, and CastBot takes their order as the host's.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Clone, Default)]
pub(super) struct Object {
    /// Each with its position.
    entries: BTreeMap<String, (usize, Node)>,
    next_position: usize,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Node {
    Untouched(Box<RawValue>),
    Opened(Object),
    Set(Value),
}

impl Object {
    fn insert(&mut self, key: &str, node: Node) {
        *self.node(key) = node;
    }

    fn node(&mut self, key: &str) -> &mut Node {
        self.next_position += 1;
        let new = (self.next_position, Node::Set(Value::Null));
        &mut self.entries.entry(key.to_owned()).or_insert(new).1
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub(super) fn remove(&mut self, key: &str) {
        self.entries.remove(key);
    }

    /// Writes a value, unless it is null: what was there then stays.
    pub(super) fn set(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        if !value.is_null() {
            self.insert(key, Node::Set(value));
        }
    }

    pub(super) fn set_if_absent(&mut self, key: &str, value: impl Into<Value>) {
        if !self.has(key) {
            self.set(key, value);
        }
    }

    pub(super) fn set_object(&mut self, key: &str, object: Self) {
        self.insert(key, Node::Opened(object));
    }

    /// The value of an entry as it was read.
    pub(super) fn text(&self, key: &str) -> Option<String> {
        let (_, Node::Untouched(raw)) = self.entries.get(key)? else { return None };
        serde_json::from_str(raw.get()).ok()
    }

    /// The object under a key. An empty one takes the place of anything else, as the import
    /// reads null and `[]` as empty too.
    pub(super) fn open(&mut self, key: &str) -> &mut Self {
        self.node(key).open()
    }

    /// Puts these keys in this order, in the positions that they hold between them.
    pub(super) fn arrange(&mut self, keys: &[String]) {
        let held = keys.iter().filter_map(|key| self.entries.get(key));
        let mut positions: Vec<_> = held.map(|&(position, _)| position).collect();
        positions.sort_unstable();
        for key in keys.iter().rev() {
            if let Some((position, _)) = self.entries.get_mut(key) {
                *position = positions.pop().unwrap_or(*position);
            }
        }
    }
}

impl Node {
    fn open(&mut self) -> &mut Object {
        match self {
            Self::Opened(object) => object,
            Self::Untouched(raw) => {
                *self = Self::Opened(serde_json::from_str(raw.get()).unwrap_or_default());
                self.open()
            }
            Self::Set(_) => {
                *self = Self::Opened(Object::default());
                self.open()
            }
        }
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut entries = Vec::from_iter(&self.entries);
        entries.sort_by_key(|(_, (position, _))| *position);
        to.collect_map(entries.into_iter().map(|(key, (_, node))| (key, node)))
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(ObjectVisitor)
    }
}

struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Object;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Object, A::Error> {
        let mut object = Object::default();
        while let Some((key, raw)) = map.next_entry::<String, _>()? {
            object.insert(&key, Node::Untouched(raw));
        }
        Ok(object)
    }
}
