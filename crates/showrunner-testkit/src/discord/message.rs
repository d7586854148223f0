//! A message as its readers see it.

use std::time::SystemTime;

use serde_json::Value;

use super::components::{BUTTON, LOADING, TEXT, descendants, flags, is_select, kind};
use super::wire::{list, text};

/// A copy of one of the bot's messages, as it stood when the copy was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// Its id.
    pub id: u64,
    /// The id of its channel.
    pub channel: u64,
    /// The one user who can see it, if it is ephemeral.
    pub only_for: Option<u64>,
    /// When it was first posted.
    pub posted: SystemTime,
    /// When it was last edited.
    pub edited: Option<SystemTime>,
    /// The JSON that the bot sent, with each edit laid over it.
    pub body: Value,
    /// Its attachments.
    pub files: Vec<File>,
    /// The mentions in it that were allowed to ping.
    pub pings: Vec<Ping>,
}

impl Message {
    /// Its content, embeds and text displays as markdown, one to a line.
    pub fn text(&self) -> String {
        let embeds = list(&self.body["embeds"]).iter().flat_map(embed_texts);
        let texts = pinging_texts(&self.body).into_iter().chain(embeds);
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// Whether it still shows that the bot is thinking.
    pub fn is_loading(&self) -> bool {
        flags(&self.body) & LOADING != 0
    }

    /// Its buttons and selects, in reading order.
    pub fn controls(&self) -> Vec<Control> {
        self.control_components().into_iter().map(Control::read).collect()
    }

    /// The first button or select with this label, placeholder or custom id.
    pub fn control(&self, name: &str) -> Option<Control> {
        self.controls().into_iter().find(|control| control.is_named(name))
    }

    pub(super) fn control_components(&self) -> Vec<&Value> {
        let mut components = descendants(&self.body);
        components
            .retain(|c| c["custom_id"].is_string() && (kind(c) == BUTTON || is_select(kind(c))));
        components
    }
}

/// A button or a select.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Control {
    /// What the bot gets back when it is used.
    pub custom_id: String,
    /// A button's label, or else its emoji; a select's placeholder.
    pub label: String,
    /// Whether it is greyed out.
    pub disabled: bool,
    /// The labels of a string select's options.
    pub options: Vec<String>,
}

impl Control {
    pub(super) fn read(component: &Value) -> Self {
        let names = [&component["label"], &component["placeholder"], &component["emoji"]["name"]];
        Self {
            custom_id: text(&component["custom_id"]).into(),
            label: names.into_iter().find_map(Value::as_str).unwrap_or_default().into(),
            disabled: component["disabled"] == true,
            options: list(&component["options"]).iter().map(|o| text(&o["label"]).into()).collect(),
        }
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.label == name || self.custom_id == name
    }
}

/// An attachment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Its id.
    pub id: u64,
    /// Its file name.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// A mention that `allowed_mentions` let through.
///
/// It errs towards pinging: markdown escapes and the Mention Everyone permission are not heeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Ping {
    /// `@everyone` or `@here`.
    Everyone,
    /// The role with this id.
    Role(u64),
    /// The user with this id.
    User(u64),
}

fn pinging_texts(body: &Value) -> Vec<&str> {
    let displays = descendants(body).into_iter().filter(|component| kind(component) == TEXT);
    [body].into_iter().chain(displays).map(|holder| text(&holder["content"])).collect()
}

pub(super) fn embed_texts(embed: &Value) -> impl Iterator<Item = &str> {
    let fields = list(&embed["fields"]).iter().flat_map(|field| [&field["name"], &field["value"]]);
    let head = [&embed["author"]["name"], &embed["title"], &embed["description"]];
    head.into_iter().chain(fields).chain([&embed["footer"]["text"]]).map(text)
}

/// Who `body` pings. `allowed` is the request's own `allowed_mentions`: an edit inherits none.
pub(super) fn pings(body: &Value, allowed: &Value) -> Vec<Ping> {
    let parses = |what| allowed.is_null() || list(&allowed["parse"]).iter().any(|p| p == what);
    let lets = |what, id: u64| {
        parses(what) || list(&allowed[what]).iter().any(|listed| text(listed) == id.to_string())
    };
    let mut pings = Vec::new();
    for text in pinging_texts(body) {
        if parses("everyone") && (text.contains("@everyone") || text.contains("@here")) {
            pings.push(Ping::Everyone);
        }
        for (tag, _) in text.split("<@").skip(1).filter_map(|rest| rest.split_once('>')) {
            match tag.trim_start_matches(['&', '!']).parse() {
                Ok(id) if tag.starts_with('&') => {
                    pings.extend(lets("roles", id).then_some(Ping::Role(id)));
                }
                Ok(id) => pings.extend(lets("users", id).then_some(Ping::User(id))),
                Err(_) => {}
            }
        }
    }
    pings.sort_unstable();
    pings.dedup();
    pings
}
