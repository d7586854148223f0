//! The numbers and the tree shape of Discord's components.

use serde_json::Value;

use super::wire::list;

pub(super) const ROW: u64 = 1;
pub(super) const BUTTON: u64 = 2;
pub(super) const STRING_SELECT: u64 = 3;
pub(super) const TEXT_INPUT: u64 = 4;
pub(super) const USER_SELECT: u64 = 5;
pub(super) const ROLE_SELECT: u64 = 6;
pub(super) const MENTIONABLE_SELECT: u64 = 7;
pub(super) const CHANNEL_SELECT: u64 = 8;
pub(super) const SECTION: u64 = 9;
pub(super) const TEXT: u64 = 10;
pub(super) const THUMBNAIL: u64 = 11;
pub(super) const GALLERY: u64 = 12;
pub(super) const FILE: u64 = 13;
pub(super) const SEPARATOR: u64 = 14;
pub(super) const CONTAINER: u64 = 17;
pub(super) const LABEL: u64 = 18;
pub(super) const FILE_UPLOAD: u64 = 19;
pub(super) const RADIO_GROUP: u64 = 21;
pub(super) const CHECKBOX_GROUP: u64 = 22;
pub(super) const CHECKBOX: u64 = 23;

pub(super) const EPHEMERAL: u64 = 1 << 6;
pub(super) const LOADING: u64 = 1 << 7;
pub(super) const V2: u64 = 1 << 15;

pub(super) fn kind(component: &Value) -> u64 {
    component["type"].as_u64().unwrap_or(0)
}

pub(super) fn flags(message: &Value) -> u64 {
    message["flags"].as_u64().unwrap_or(0)
}

pub(super) fn is_select(kind: u64) -> bool {
    matches!(kind, STRING_SELECT | USER_SELECT..=CHANNEL_SELECT)
}

pub(super) fn children(parent: &Value) -> impl Iterator<Item = &Value> {
    let single = [&parent["accessory"], &parent["component"]];
    list(&parent["components"]).iter().chain(single.into_iter().filter(|child| !child.is_null()))
}

/// Every component inside a message, modal or component, in reading order.
pub(super) fn descendants(parent: &Value) -> Vec<&Value> {
    children(parent).flat_map(|child| [vec![child], descendants(child)].concat()).collect()
}
