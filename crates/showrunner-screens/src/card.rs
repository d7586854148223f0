//! A screen or an announcement, as data.

use std::fmt::Display;

use crate::control::{Button, Select};
use crate::text::Text;
use crate::token::{Action, Token};

/// One message: text and controls, from top to bottom.
///
/// ```
/// use showrunner_screens::{Card, Text};
///
/// let card = Card::from(Text::literal("Previously")).divider().accent(0xf1_c40f);
/// assert_eq!(card.blocks.len(), 2);
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
#[must_use]
pub struct Card {
    /// What it shows.
    pub blocks: Vec<Block>,
    /// The colour of its edge, as `0xRRGGBB`.
    pub accent: Option<u32>,
    /// The ids of the players whose mentions should notify them. No other mention ever should.
    pub pings: Vec<String>,
    /// The swap whose ceremony it controls. When that ends, a front end that can still change this
    /// message may show [`Screens::after_ceremony`](crate::Screens::after_ceremony) in its place.
    #[cfg(feature = "swap")]
    pub ceremony: Option<showrunner::castlist::SwapNumber>,
}

/// A part of a [`Card`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Block {
    /// One or more lines.
    Text(Text),
    /// Text beside the small picture at this address.
    Portrait(Text, String),
    /// Text beside a button.
    Beside(Text, Button),
    /// A rule between two parts.
    Divider,
    /// Buttons that belong together. There may be more than fit in a row.
    Buttons(Vec<Button>),
    /// A list to choose from, and what choosing asks for.
    Select(Token, Select),
    /// A file's name and contents.
    File(String, Vec<u8>),
    /// A picture to show in the message.
    #[non_exhaustive]
    Picture {
        /// A name for its file.
        name: String,
        /// The PNG file.
        png: Vec<u8>,
        /// What it shows, for a screen reader.
        description: Text,
    },
}

impl Card {
    /// An empty card.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the colour of its edge, as `0xRRGGBB`.
    pub fn accent(mut self, color: impl Into<Option<u32>>) -> Self {
        self.accent = color.into().map(|color| color & 0xff_ffff);
        self
    }

    /// Adds text, unless it is blank.
    pub fn text(self, text: Text) -> Self {
        if text.is_empty() { self } else { self.with(Block::Text(text)) }
    }

    /// Adds text beside a picture. Only an `https` address is shown.
    pub fn portrait(self, text: Text, url: Option<&str>) -> Self {
        match url.filter(|url| url.starts_with("https://")) {
            Some(url) if !text.is_empty() => self.with(Block::Portrait(text, url.to_owned())),
            _ => self.text(text),
        }
    }

    /// Adds text beside a button.
    pub fn beside(self, text: Text, button: Button) -> Self {
        if text.is_empty() {
            self.buttons([button])
        } else {
            self.with(Block::Beside(text, button))
        }
    }

    /// Adds a rule.
    pub fn divider(self) -> Self {
        self.with(Block::Divider)
    }

    /// Adds a group of buttons, unless there are none.
    pub fn buttons(self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        if buttons.is_empty() { self } else { self.with(Block::Buttons(buttons)) }
    }

    /// Adds a list to choose from. `action` reads the choice with
    /// [`Context::values`](crate::Context::values).
    pub fn select(self, action: &impl Action, select: Select) -> Self {
        self.with(Block::Select(Token::of(action), select))
    }

    /// Adds a file. A card has at most one.
    pub fn file(self, name: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        self.with(Block::File(name.into(), contents.into()))
    }

    /// Adds a picture, with what it shows for a screen reader. It counts as the card's one file.
    pub fn picture(
        self,
        name: impl Into<String>,
        png: impl Into<Vec<u8>>,
        description: Text,
    ) -> Self {
        self.with(Block::Picture { name: name.into(), png: png.into(), description })
    }

    /// Lets the mentions of `players` notify them.
    pub fn ping(mut self, players: impl IntoIterator<Item: Display>) -> Self {
        self.pings.extend(players.into_iter().map(|player| player.to_string()));
        self
    }

    /// Puts `text` above everything else.
    pub fn headed(mut self, text: Text) -> Self {
        self.blocks.splice(..0, Self::new().text(text).blocks);
        self
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    /// Whether its text says the message `id` anywhere.
    pub(crate) fn shows(&self, id: &str) -> bool {
        self.blocks.iter().any(|block| match block {
            Block::Text(text) | Block::Portrait(text, _) | Block::Beside(text, _) => text.shows(id),
            _ => false,
        })
    }
}

impl From<Text> for Card {
    fn from(text: Text) -> Self {
        Self::new().text(text)
    }
}
