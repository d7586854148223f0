//! A map as a list of pairs, because an id need not be a valid key in JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(crate) fn serialize<K: Serialize, V: Serialize, S: Serializer>(
    map: &BTreeMap<K, V>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_seq(map)
}

pub(crate) fn deserialize<'de, K, V, D>(from: D) -> Result<BTreeMap<K, V>, D::Error>
where
    K: Ord + Deserialize<'de>,
    V: Deserialize<'de>,
    D: Deserializer<'de>,
{
    let pairs = Vec::<(K, V)>::deserialize(from)?;
    let listed = pairs.len();
    let map = BTreeMap::from_iter(pairs);
    if map.len() == listed { Ok(map) } else { Err(de::Error::custom("an id is listed twice")) }
}

pub(super) fn owned<'de, 'a, K, V, D>(from: D) -> Result<Cow<'a, BTreeMap<K, V>>, D::Error>
where
    K: Clone + Ord + Deserialize<'de>,
    V: Clone + Deserialize<'de>,
    D: Deserializer<'de>,
{
    deserialize(from).map(Cow::Owned)
}
