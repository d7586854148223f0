//! A card, as a Components V2 message: one container of text and controls.

use serde_json::{Value, json};
use showrunner_screens::{Block, Button, Card, Screens, Select, Text, Token, msg};

use super::custom_id::{CustomIds, Scope};
use super::markdown::{description, markdown, shorten, size};
use super::{control, limits};
use crate::id::{RoleId, UserId};
use crate::rest::{Call, Route};

/// The flag of a message that only one member sees.
pub(crate) const EPHEMERAL: u64 = 1 << 6;
const COMPONENTS_V2: u64 = 1 << 15;

/// A card that is ready to send. Whatever it held, this is within Discord's limits: the longest
/// texts are cut, and past 40 components the last blocks without a control are dropped.
pub(crate) struct Message {
    pub(crate) body: Value,
    file: Option<(String, Vec<u8>)>,
}

/// A block, with its text as markdown and its buttons in rows.
enum Row<'a> {
    Text(String),
    Portrait(String, &'a str),
    Beside(String, &'a Button),
    Divider,
    Buttons(&'a [Button]),
    Select(&'a Token, &'a Select),
    File(&'a str, &'a [u8]),
    Picture(&'a str, &'a [u8], &'a Text),
}

impl Message {
    pub(crate) fn new(card: &Card, scope: Scope<'_>) -> Self {
        let mut rows = rows(card);
        fit_components(&mut rows);
        add_captions(&mut rows);
        fit_text(&mut rows);
        let file = rows.iter().find_map(Row::file);
        let file = file.map(|(name, contents)| (name.to_owned(), contents.to_vec()));

        let mut ids = CustomIds::new(scope);
        let mut container = holding(17, rows.into_iter().map(|row| row.render(&mut ids)).collect());
        if let Some(accent) = card.accent {
            container["accent_color"] = accent.into();
        }
        let mut body = json!({ "flags": COMPONENTS_V2, "allowed_mentions": { "parse": [] } });
        body["components"] = vec![container].into();
        let mut pings: Vec<UserId> = card.pings.iter().filter_map(|id| id.parse().ok()).collect();
        pings.sort_unstable();
        pings.dedup();
        pings.truncate(limits::PINGS);
        if !pings.is_empty() {
            body["allowed_mentions"]["users"] = json!(pings);
        }
        if let Some((name, _)) = &file {
            body["attachments"] = json!([{ "id": "0", "filename": name }]);
        }
        Self { body, file }
    }

    pub(crate) fn private(mut self) -> Self {
        self.body["flags"] = (COMPONENTS_V2 | EPHEMERAL).into();
        self
    }

    pub(crate) fn call(self, route: Route) -> Call {
        Call::with_body(route, &self.body).with_file(self.file)
    }
}

/// Puts the likely reason in the place of a file that Discord refused. Says whether there was one.
pub(crate) fn drop_file(
    card: &mut Card,
    screens: &Screens<UserId, RoleId>,
    locale: Option<&str>,
) -> bool {
    let mut had_file = false;
    for block in &mut card.blocks {
        let (Block::File(_, file) | Block::Picture { png: file, .. }) = block else { continue };
        let reason = if file.len() > limits::FILE_BYTES {
            msg!("front-end-file-too-large")
        } else {
            msg!("front-end-file-refused")
        };
        *block = Block::Text(screens.say(&reason, locale.unwrap_or_default()));
        had_file = true;
    }
    had_file
}

fn rows(card: &Card) -> Vec<Row<'_>> {
    let mut rows = Vec::with_capacity(card.blocks.len());
    for block in &card.blocks {
        let has_file = || rows.iter().any(|row| Row::file(row).is_some());
        match block {
            Block::Portrait(text, url) if url.len() <= limits::MEDIA_URL => {
                rows.push(Row::Portrait(markdown(text), url));
            }
            Block::Text(text) | Block::Portrait(text, _) => rows.push(Row::Text(markdown(text))),
            Block::Beside(text, button) => rows.push(Row::Beside(markdown(text), button)),
            Block::Divider => rows.push(Row::Divider),
            Block::Buttons(all) => {
                rows.extend(all.chunks(limits::BUTTONS_IN_A_ROW).map(Row::Buttons));
            }
            Block::Select(token, select) => rows.push(Row::Select(token, select)),
            Block::File(name, contents) if !has_file() => rows.push(Row::File(name, contents)),
            Block::Picture { name, png, description, .. } if !has_file() => {
                rows.push(Row::Picture(name, png, description));
            }
            _ => tracing::warn!("a card has a block that a message cannot hold; dropping it"),
        }
    }
    rows
}

fn fit_components(rows: &mut Vec<Row<'_>>) {
    if rows.is_empty() {
        rows.push(Row::Text("…".to_owned()));
    }
    while components(rows) > limits::COMPONENTS {
        tracing::warn!("a message has too many components; dropping a block");
        let passive =
            |row: &Row<'_>| matches!(row, Row::Text(_) | Row::Portrait(..) | Row::Divider);
        rows.remove(rows.iter().rposition(passive).unwrap_or(rows.len() - 1));
    }
}

/// A default hides a select's placeholder, and with it what the select is for. So the placeholder
/// also goes above it, if the card does not have it there already and there is room.
fn add_captions(rows: &mut Vec<Row<'_>>) {
    for at in (0..rows.len()).rev() {
        let Row::Select(_, select) = rows[at] else { continue };
        if select.placeholder.is_empty() || !control::has_default(select) {
            continue;
        }
        let caption = format!("**{}**", markdown(&select.placeholder).trim());
        let mut above = rows[..at].iter().rev().map_while(|row| match row {
            Row::Text(text) => Some(text),
            _ => None,
        });
        if !above.any(|text| text.contains(&caption)) && components(rows) < limits::COMPONENTS {
            rows.insert(at, Row::Text(caption));
        }
    }
}

/// The container is a component too.
fn components(rows: &[Row<'_>]) -> usize {
    1 + rows.iter().map(Row::components).sum::<usize>()
}

/// Short texts stay whole, and the long ones share what is left.
fn fit_text(rows: &mut [Row<'_>]) {
    let mut texts: Vec<&mut String> = rows.iter_mut().filter_map(Row::text).collect();
    texts.sort_by_cached_key(|text| size(text));
    let mut room = limits::TEXT;
    for (sharers, text) in (1..=texts.len()).rev().zip(texts) {
        shorten(text, room / sharers);
        room = room.saturating_sub(size(text));
    }
}

/// `json!` would copy the components.
fn holding(kind: u8, components: Vec<Value>) -> Value {
    let mut json = json!({ "type": kind });
    json["components"] = components.into();
    json
}

impl<'a> Row<'a> {
    fn components(&self) -> usize {
        match self {
            Self::Text(_) | Self::Divider | Self::File(..) | Self::Picture(..) => 1,
            Self::Select(..) => 2,
            Self::Portrait(..) | Self::Beside(..) => 3,
            Self::Buttons(buttons) => 1 + buttons.len(),
        }
    }

    fn text(&mut self) -> Option<&mut String> {
        match self {
            Self::Text(text) | Self::Portrait(text, _) | Self::Beside(text, _) => Some(text),
            Self::Divider
            | Self::Buttons(_)
            | Self::Select(..)
            | Self::File(..)
            | Self::Picture(..) => None,
        }
    }

    fn file(&self) -> Option<(&'a str, &'a [u8])> {
        match *self {
            Self::File(name, contents) | Self::Picture(name, contents, _) => Some((name, contents)),
            _ => None,
        }
    }

    fn render(self, ids: &mut CustomIds<'a>) -> Value {
        let display = |text: String| json!({ "type": 10, "content": text });
        let section = |text, accessory| {
            let mut json = holding(9, vec![display(text)]);
            json["accessory"] = accessory;
            json
        };
        let mut button = |button: &'a Button| control::button(button, ids.of(&button.token));
        match self {
            Self::Text(text) => display(text),
            Self::Portrait(text, url) => {
                section(text, json!({ "type": 11, "media": { "url": url } }))
            }
            Self::Beside(text, beside) => section(text, button(beside)),
            Self::File(name, _) => {
                json!({ "type": 13, "file": { "url": format!("attachment://{name}") } })
            }
            Self::Picture(name, _, text) => {
                let media = json!({ "url": format!("attachment://{name}") });
                let description = description(text, limits::MEDIA_DESCRIPTION);
                json!({ "type": 12, "items": [{ "media": media, "description": description }] })
            }
            Self::Divider => json!({ "type": 14 }),
            Self::Buttons(buttons) => holding(1, buttons.iter().map(button).collect()),
            Self::Select(token, select) => holding(1, vec![control::select(select, ids.of(token))]),
        }
    }
}
