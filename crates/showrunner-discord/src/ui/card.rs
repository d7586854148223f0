//! A Components V2 message: one container of text and controls.

use serde_json::{Value, json};

use super::{Button, CustomId, Markdown, Scope, Select};
use crate::UserId;
use crate::router::Action;

/// The flag of a message that only one member sees.
pub(crate) const EPHEMERAL: u64 = 1 << 6;
const COMPONENTS_V2: u64 = 1 << 15;
const MAX_COMPONENTS: usize = 40;
const MAX_TEXT: usize = 4000;
const MAX_PINGS: usize = 100;
const BUTTONS_IN_A_ROW: usize = 5;

/// A message. Whatever is put in, what comes out is within Discord's limits: the longest texts
/// are cut, and past 40 components the last blocks without a control are dropped.
#[derive(Debug, Clone, Default)]
#[must_use]
pub(crate) struct Card {
    accent: Option<u32>,
    blocks: Vec<Block>,
    pings: Vec<UserId>,
}

#[derive(Debug, Clone)]
enum Block {
    Text(Markdown),
    Portrait(Markdown, String),
    Beside(Markdown, Button),
    Divider,
    Buttons(Vec<Button>),
    Select(CustomId, Select),
    File(&'static str, String),
}

impl Card {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// The colour of its edge, as `0xRRGGBB`.
    pub(crate) fn accent(mut self, color: impl Into<Option<u32>>) -> Self {
        self.accent = color.into().map(|color| color & 0xff_ffff);
        self
    }

    /// One component. Blank text is left out.
    pub(crate) fn text(self, text: Markdown) -> Self {
        if text.is_empty() { self } else { self.with(Block::Text(text)) }
    }

    /// Text beside a picture: three components, or one without the picture.
    pub(crate) fn portrait(self, text: Markdown, url: Option<&str>) -> Self {
        match url.filter(|url| url.starts_with("https://") && url.len() <= 2048) {
            Some(url) if !text.is_empty() => self.with(Block::Portrait(text, url.to_owned())),
            _ => self.text(text),
        }
    }

    /// Text beside a button: three components.
    pub(crate) fn beside(self, text: Markdown, button: Button) -> Self {
        if text.is_empty() {
            self.buttons([button])
        } else {
            self.with(Block::Beside(text, button))
        }
    }

    /// One component.
    pub(crate) fn divider(self) -> Self {
        self.with(Block::Divider)
    }

    /// Rows of up to five: a component for each button and each row.
    pub(crate) fn buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.blocks
            .extend(buttons.chunks(BUTTONS_IN_A_ROW).map(|row| Block::Buttons(row.to_vec())));
        self
    }

    /// Two components.
    pub(crate) fn select(self, action: &impl Action, select: Select) -> Self {
        self.with(Block::Select(CustomId::new(action), select))
    }

    /// One component. A card has at most one, and only a post in a channel can carry it.
    pub(crate) fn file(self, name: &'static str, contents: String) -> Self {
        self.with(Block::File(name, contents))
    }

    /// The name and contents of its file, to be sent beside the body.
    pub(crate) fn attachment(&self) -> Option<(&'static str, String)> {
        self.blocks.iter().find_map(|block| match block {
            Block::File(name, contents) => Some((*name, contents.clone())),
            _ => None,
        })
    }

    /// Has `text` in place of its file.
    pub(crate) fn without_file(mut self, text: &Markdown) -> Self {
        for block in self.blocks.iter_mut().filter(|block| matches!(block, Block::File(..))) {
            *block = Block::Text(text.clone());
        }
        self
    }

    /// Lets the mentions of `users` notify them. No other mention ever does.
    pub(crate) fn ping(mut self, users: impl IntoIterator<Item = UserId>) -> Self {
        self.pings.extend(users);
        self
    }

    /// Puts `text` above everything else.
    pub(crate) fn headed(mut self, text: Markdown) -> Self {
        self.blocks.splice(..0, Self::new().text(text).blocks);
        self
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    /// The body of a request that creates or edits the message.
    pub(crate) fn render(mut self, scope: Scope<'_>) -> Value {
        self.fit_components();
        self.fit_text();
        let mut taken = Vec::new();
        let blocks: Vec<Value> =
            self.blocks.into_iter().map(|block| block.render(scope, &mut taken)).collect();
        let mut container = json!({ "type": 17, "components": blocks });
        if let Some(accent) = self.accent {
            container["accent_color"] = json!(accent);
        }
        let mut mentions = json!({ "parse": [] });
        self.pings.sort_unstable();
        self.pings.dedup();
        self.pings.truncate(MAX_PINGS);
        if !self.pings.is_empty() {
            mentions["users"] = json!(self.pings);
        }
        json!({ "flags": COMPONENTS_V2, "components": [container], "allowed_mentions": mentions })
    }

    fn fit_components(&mut self) {
        if self.blocks.is_empty() {
            self.blocks.push(Block::Text(Markdown::trusted("…")));
        }
        // The container is a component too.
        while self.blocks.iter().map(Block::components).sum::<usize>() >= MAX_COMPONENTS {
            tracing::warn!("a message has too many components; dropping a block");
            let passive = |block: &Block| {
                matches!(block, Block::Text(_) | Block::Portrait(..) | Block::Divider)
            };
            let last = self.blocks.iter().rposition(passive).unwrap_or(self.blocks.len() - 1);
            self.blocks.remove(last);
        }
    }

    /// Short texts stay whole, and the long ones share what is left.
    fn fit_text(&mut self) {
        let mut texts: Vec<&mut Markdown> =
            self.blocks.iter_mut().filter_map(Block::text).collect();
        texts.sort_by_cached_key(|text| text.size());
        let mut room = MAX_TEXT;
        for (sharers, text) in (1..=texts.len()).rev().zip(texts) {
            text.shorten(room / sharers);
            room = room.saturating_sub(text.size());
        }
    }
}

impl From<Markdown> for Card {
    fn from(text: Markdown) -> Self {
        Self::new().text(text)
    }
}

impl Block {
    fn components(&self) -> usize {
        match self {
            Self::Text(_) | Self::Divider | Self::File(..) => 1,
            Self::Select(..) => 2,
            Self::Portrait(..) | Self::Beside(..) => 3,
            Self::Buttons(buttons) => 1 + buttons.len(),
        }
    }

    fn text(&mut self) -> Option<&mut Markdown> {
        match self {
            Self::Text(text) | Self::Portrait(text, _) | Self::Beside(text, _) => Some(text),
            Self::Divider | Self::Buttons(_) | Self::Select(..) | Self::File(..) => None,
        }
    }

    fn render(self, scope: Scope<'_>, taken: &mut Vec<CustomId>) -> Value {
        let display = |text: Markdown| json!({ "type": 10, "content": text.as_str() });
        let section = |text, accessory: Value| json!({ "type": 9, "components": [display(text)], "accessory": accessory });
        let row = |controls: Vec<Value>| json!({ "type": 1, "components": controls });
        match self {
            Self::Text(text) => display(text),
            Self::Portrait(text, url) => {
                section(text, json!({ "type": 11, "media": { "url": url } }))
            }
            Self::Beside(text, button) => section(text, button.render(scope, taken)),
            Self::File(name, _) => {
                json!({ "type": 13, "file": { "url": format!("attachment://{name}") } })
            }
            Self::Divider => json!({ "type": 14 }),
            Self::Buttons(buttons) => {
                row(buttons.into_iter().map(|button| button.render(scope, taken)).collect())
            }
            Self::Select(id, select) => row(vec![select.render(&id.seal(scope, taken))]),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use showrunner::GuildId;
    use showrunner_testkit::discord::message_problems;

    use super::*;
    use crate::areas::backlog::Backlog;
    use crate::ui::{Choice, md};

    fn add(card: Card, (kind, piece, times): (u8, String, usize)) -> Card {
        let text = piece.repeat(times);
        let long = Markdown::escaped(&text, usize::MAX);
        let button = Button::new(&Backlog::Show, &text);
        let choices = (0..times).map(|n| Choice::new(n, &piece).description(&piece));
        match kind {
            0 => card.text(long),
            1 => {
                card.portrait(md!("{}\n{}", piece, long), Some("https://cdn.discordapp.com/a.png"))
            }
            2 => card.beside(long, button),
            3 => card.buttons(vec![button; times % 12]),
            4 => card
                .select(&Backlog::Show, Select::of(choices).pick(times, times).placeholder(&text)),
            _ => card.divider(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: RngSeed::Fixed(8),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_card_fits_discords_limits(
            blocks in prop::collection::vec((0..6_u8, "[a*\\\\ \n語😀\u{202e}א]{0,12}", 0..300_usize), 0..30),
        ) {
            let body = blocks.into_iter().fold(Card::new(), add).render(Scope::Guild(&GuildId::new(1)));
            prop_assert_eq!(message_problems(&body), Vec::<String>::new());
        }
    }
}
