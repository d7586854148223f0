//! What Discord refuses in a message or modal, much of which its own schema lets through.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::components::{
    BUTTON, CHANNEL_SELECT, CHECKBOX, CHECKBOX_GROUP, CONTAINER, FILE, FILE_UPLOAD, GALLERY, LABEL,
    RADIO_GROUP, ROW, SECTION, SEPARATOR, STRING_SELECT, TEXT, TEXT_INPUT, THUMBNAIL, USER_SELECT,
    V2, children, descendants, flags, is_select, kind,
};
use super::message::embed_texts;
use super::wire::{list, text};

const MESSAGE_KEYS: &str = "content embeds components flags allowed_mentions attachments nonce \
    enforce_nonce tts poll sticker_ids message_reference username avatar_url thread_name applied_tags";
const SELECT_KEYS: &str = "custom_id placeholder min_values max_values disabled required";

/// Lists why Discord would refuse a message with this body. It needs no server, so a property
/// test can call it many times over.
///
/// ```
/// use serde_json::json;
/// use showrunner_testkit::discord::message_problems;
///
/// let components = json!([{ "type": 10, "content": "Drop your buffs" }]);
/// assert!(message_problems(&json!({ "flags": 1 << 15, "components": components })).is_empty());
/// assert!(!message_problems(&json!({ "components": components })).is_empty());
/// ```
pub fn message_problems(body: &Value) -> Vec<String> {
    let mut check = Check::default();
    check.keys("a message", body, MESSAGE_KEYS);
    check.keys("allowed_mentions", &body["allowed_mentions"], "parse users roles replied_user");
    check.length(body, "content", 0..=2000);
    if !body["nonce"].is_number() {
        check.length(body, "nonce", 0..=25);
    }
    let embeds = list(&body["embeds"]);
    check.count("embeds", embeds.len(), 0..=10);
    let embedded = embeds.iter().flat_map(embed_texts).flat_map(str::chars).count();
    check.count("characters in embeds", embedded, 0..=6000);

    let all = descendants(body);
    if flags(body) & V2 == 0 {
        check.count("rows", list(&body["components"]).len(), 0..=5);
        check.holds("a message without the Components V2 flag", body, |kind| kind == ROW);
    } else {
        let plain = text(&body["content"]).is_empty() && embeds.is_empty();
        check.that(plain, "a Components V2 message has content or embeds");
        check.count("components", all.len(), 1..=40);
        check.holds("a message", body, |kind| kind == CONTAINER || is_layout(kind));
        let texts: String = all.iter().map(|component| text(&component["content"])).collect();
        check.count("characters of text", texts.chars().count(), 0..=4000);
        check.count("bytes of text", texts.len(), 0..=9999);
    }
    check.that(all.iter().all(|c| kind(c) != TEXT_INPUT), "a message has a text input");
    check.components(&all);
    check.problems
}

/// Lists why Discord would refuse a modal with this `data`.
///
/// ```
/// use showrunner_testkit::discord::modal_problems;
///
/// let empty = serde_json::json!({ "custom_id": "swap", "title": "Swap", "components": [] });
/// assert_eq!(modal_problems(&empty), ["0 modal fields, where 1 to 5 are allowed"]);
/// ```
pub fn modal_problems(data: &Value) -> Vec<String> {
    let mut check = Check::default();
    check.keys("a modal", data, "custom_id title components");
    check.length(data, "custom_id", 1..=100);
    check.length(data, "title", 1..=45);
    check.count("modal fields", list(&data["components"]).len(), 1..=5);
    check.holds("a modal", data, |kind| matches!(kind, ROW | LABEL | TEXT));
    for row in children(data).filter(|field| kind(field) == ROW) {
        check.holds("a modal's row", row, |kind| kind == TEXT_INPUT);
        children(row).for_each(|input| check.length(input, "label", 1..=45));
    }
    let all = descendants(data);
    for field in &all {
        check.that(field["disabled"] != true, "a modal has a disabled component");
        let optional = field["required"] == false || field["min_values"] != 0;
        check.that(optional, "a required field has min_values 0");
    }
    check.components(&all);
    check.problems
}

fn is_layout(kind: u64) -> bool {
    matches!(kind, ROW | SECTION | TEXT | GALLERY | FILE | SEPARATOR)
}

#[derive(Default)]
pub(super) struct Check {
    pub problems: Vec<String>,
}

impl Check {
    pub(super) fn that(&mut self, holds: bool, problem: impl Into<String>) {
        if !holds {
            self.problems.push(problem.into());
        }
    }

    pub(super) fn count(&mut self, what: &str, count: usize, allowed: RangeInclusive<usize>) {
        if !allowed.contains(&count) {
            let (min, max) = allowed.into_inner();
            self.problems.push(format!("{count} {what}, where {min} to {max} are allowed"));
        }
    }

    /// An absent text counts as empty.
    pub(super) fn length(&mut self, holder: &Value, key: &str, allowed: RangeInclusive<usize>) {
        let value = &holder[key];
        self.that(value.is_null() || value.is_string(), format!("{key} is not text"));
        self.count(&format!("characters in {key}"), text(value).chars().count(), allowed);
    }

    fn keys(&mut self, what: &str, object: &Value, known: &str) {
        self.that(object.is_null() || object.is_object(), format!("{what} is not an object"));
        for key in object.as_object().into_iter().flat_map(serde_json::Map::keys) {
            self.that(known.split(' ').any(|k| k == key), format!("{what} has no key {key:?}"));
        }
    }

    fn holds(&mut self, what: &str, parent: &Value, allowed: impl Fn(u64) -> bool) {
        for kind in list(&parent["components"]).iter().map(kind) {
            self.that(allowed(kind), format!("{what} cannot hold a component of type {kind}"));
        }
    }

    fn distinct<'a>(&mut self, key: &str, holders: impl Iterator<Item = &'a Value>) {
        let mut seen = BTreeSet::new();
        for value in holders.filter_map(|holder| holder[key].as_str()) {
            self.that(seen.insert(value), format!("the {key} {value:?} is repeated"));
        }
    }

    fn components(&mut self, all: &[&Value]) {
        self.distinct("custom_id", all.iter().copied());
        for component in all {
            let keys = self.component(component);
            let what = format!("a component of type {}", kind(component));
            self.keys(&what, component, &format!("type id {keys}"));
        }
    }

    /// Checks one component, and returns the keys that its type may have.
    fn component(&mut self, c: &Value) -> String {
        let inside = list(&c["components"]);
        let keys = match kind(c) {
            ROW => {
                let buttons = inside.iter().all(|child| kind(child) == BUTTON);
                self.count("components in a row", inside.len(), 1..=if buttons { 5 } else { 1 });
                self.holds("a row", c, |k| is_select(k) || matches!(k, BUTTON | TEXT_INPUT));
                "components"
            }
            BUTTON => {
                self.button(c);
                "custom_id style label disabled url sku_id emoji"
            }
            STRING_SELECT | RADIO_GROUP | CHECKBOX_GROUP => {
                self.select(c);
                self.options(c);
                return format!("{SELECT_KEYS} options");
            }
            USER_SELECT..=CHANNEL_SELECT | FILE_UPLOAD => {
                self.select(c);
                return format!("{SELECT_KEYS} default_values channel_types");
            }
            TEXT_INPUT => {
                self.length(c, "custom_id", 1..=100);
                self.length(c, "placeholder", 0..=100);
                let max = number(c, "max_length", 4000);
                self.count("as min_length", number(c, "min_length", 0), 0..=max);
                self.count("as max_length", max, 1..=4000);
                self.length(c, "value", 0..=max);
                "custom_id style label value placeholder required min_length max_length"
            }
            SECTION => {
                self.count("texts in a section", inside.len(), 1..=3);
                self.holds("a section", c, |kind| kind == TEXT);
                let accessory = matches!(kind(&c["accessory"]), BUTTON | THUMBNAIL);
                self.that(accessory, "a section has no button or thumbnail as its accessory");
                "components accessory"
            }
            TEXT => {
                self.length(c, "content", 1..=4000);
                "content"
            }
            THUMBNAIL => {
                self.length(&c["media"], "url", 1..=2048);
                self.length(c, "description", 0..=1024);
                "media description spoiler"
            }
            GALLERY => {
                self.count("gallery items", list(&c["items"]).len(), 1..=10);
                for item in list(&c["items"]) {
                    self.keys("a gallery item", item, "media description spoiler");
                    self.length(&item["media"], "url", 1..=2048);
                    self.length(item, "description", 0..=1024);
                }
                "items"
            }
            FILE => "file spoiler",
            SEPARATOR => "divider spacing",
            CONTAINER => {
                self.count("components in a container", inside.len(), 1..=40);
                self.count("as accent_color", number(c, "accent_color", 0), 0..=0xff_ffff);
                self.holds("a container", c, is_layout);
                "components accent_color spoiler"
            }
            LABEL => {
                self.length(c, "label", 1..=45);
                self.length(c, "description", 0..=100);
                let field = matches!(kind(&c["component"]), STRING_SELECT..=CHANNEL_SELECT | FILE_UPLOAD..=CHECKBOX);
                self.that(field, "a label holds no field");
                "label description component"
            }
            CHECKBOX => "custom_id default",
            unknown => {
                self.problems.push(format!("there is no component of type {unknown}"));
                ""
            }
        };
        keys.to_owned()
    }

    fn button(&mut self, button: &Value) {
        self.length(button, "label", 0..=80);
        self.length(&button["emoji"], "name", 0..=32);
        let has_face = !text(&button["label"]).is_empty() || button["emoji"].is_object();
        match number(button, "style", 0) {
            1..=4 => self.length(button, "custom_id", 1..=100),
            5 => self.length(button, "url", 1..=512),
            6 => return,
            style => self.problems.push(format!("there is no button style {style}")),
        }
        self.that(has_face, "a button has neither label nor emoji");
        let both = button["custom_id"].is_string() && button["url"].is_string();
        self.that(!both, "a button has both custom_id and url");
    }

    fn select(&mut self, select: &Value) {
        self.length(select, "custom_id", 1..=100);
        self.length(select, "placeholder", 0..=150);
        let max = number(select, "max_values", 1);
        self.count("as max_values", max, 1..=25);
        self.count("as min_values", number(select, "min_values", 1), 0..=max);
        self.count("default values", list(&select["default_values"]).len(), 0..=max);
    }

    fn options(&mut self, select: &Value) {
        let options = list(&select["options"]);
        let max = number(select, "max_values", 1);
        self.count("options", options.len(), max..=25);
        self.distinct("value", options.iter());
        if kind(select) == STRING_SELECT {
            let defaults = options.iter().filter(|option| option["default"] == true);
            self.count("default options", defaults.count(), 0..=max);
        }
        for option in options {
            self.keys("an option", option, "label value description default emoji");
            self.length(option, "label", 1..=100);
            self.length(option, "value", 1..=100);
            self.length(option, "description", 0..=100);
            self.length(&option["emoji"], "name", 0..=32);
        }
    }
}

/// Anything but a count is read as too large for any limit.
pub(super) fn number(holder: &Value, key: &str, default: usize) -> usize {
    match &holder[key] {
        Value::Null => default,
        value => value.as_u64().and_then(|n| n.try_into().ok()).unwrap_or(usize::MAX),
    }
}
