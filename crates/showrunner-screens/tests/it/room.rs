//! One channel of a made-up chat service. It checks every card that it is shown.

use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use showrunner::{
    Announcement, Audience, CastlistOnly, ChannelId, GuildId, GuildMember, GuildRole, ManualClock,
    MemoryAnnouncer, MemoryRoster, MemoryStore, NoRoster, PortError, Showrunner,
};
use showrunner_screens::{
    Block, Card, Fault, FrontEnd, Input, Invocation, Options, Reply, Request, Screens, Span, Text,
    Token, Wording, msg,
};

pub(crate) const HOST: u64 = 99;
pub(crate) const PSEUDO: &str = "en-XA";
pub(crate) const LOCALES: [&str; 3] = ["en", "es", PSEUDO];

static WORDING: LazyLock<Wording> = LazyLock::new(|| Wording::new().with_pseudo_locale());

pub(crate) struct Room {
    pub(crate) show: Showrunner<u64, u64>,
    pub(crate) screens: Screens<u64, u64>,
    pub(crate) roster: MemoryRoster<u64, u64>,
    pub(crate) announcer: MemoryAnnouncer<u64, u64>,
    pub(crate) clock: ManualClock,
    pub(crate) guild: GuildId,
    pub(crate) channel: ChannelId,
    /// The guild's, which is also every member's.
    pub(crate) locale: &'static str,
}

impl FrontEnd<u64> for Room {
    async fn post(&self, _: &Audience<u64>, card: Card) -> Result<(), PortError> {
        self.check(&card);
        Ok(())
    }

    async fn name_of(&self, player: &u64) -> Option<String> {
        self.roster.member(&self.guild, player).map(|member| member.name)
    }

    /// A file's address is its contents.
    async fn download(&self, file: &str, _: usize) -> Result<Vec<u8>, Fault> {
        Ok(file.into())
    }
}

impl Room {
    /// Members 1 to 8, of whom the odd hold role 10 and the even 11. Roles 12 and 13 are spare.
    pub(crate) async fn new(locale: &'static str) -> Self {
        Self::open(locale, true).await
    }

    /// The same members, whom the bot cannot list.
    pub(crate) async fn without_roles(locale: &'static str) -> Self {
        Self::open(locale, false).await
    }

    async fn open(locale: &'static str, has_roles: bool) -> Self {
        let (guild, roster, announcer) =
            (GuildId::new(1), MemoryRoster::new(), MemoryAnnouncer::new());
        for id in 1..=8 {
            roster.add_member(&guild, GuildMember::new(id, format!("p{id}"), [11 - id % 2]));
        }
        for (id, name) in (10..).zip(["Reef", "Palm", "Dune", "Cove"]) {
            roster.add_role(&guild, GuildRole::new(id, name));
        }
        let (store, mut screens) = (MemoryStore::new(), Screens::new().wording(WORDING.clone()));
        let builder = if has_roles {
            Showrunner::builder(store, announcer.clone(), roster.clone())
        } else {
            screens = screens.without_roles();
            Showrunner::builder(store, announcer.clone(), CastlistOnly::new(NoRoster))
        };
        let clock = ManualClock::new(UNIX_EPOCH);
        let show = builder.clock(clock.clone()).seed(1).build();
        show.set_locale(&guild, Some(locale)).await.unwrap();
        Self { show, screens, roster, announcer, clock, guild, channel: ChannelId::new(2), locale }
    }

    /// The message `id`, which takes no arguments.
    pub(crate) fn words(&self, id: &'static str) -> String {
        self.screens.say(&msg!(id), self.locale).to_string()
    }

    /// Nothing lacks words, and in the pseudo-locale no word comes from outside the catalogue.
    #[track_caller]
    pub(crate) fn check(&self, card: &Card) {
        for text in texts(card) {
            let said = text.to_string();
            assert!(!said.contains('⟦') && !said.contains(&self.words("unworded")), "{said}");
            let is_english = |span: &Span| matches!(span, Span::Words(words) if words.contains(|c: char| c.is_ascii_alphabetic()));
            assert!(self.locale != PSEUDO || !text.spans().any(is_english), "{said}");
        }
    }

    pub(crate) async fn reply(&self, user: u64, input: Input) -> Reply {
        let member = GuildMember::new(user, "", []).host(user == HOST);
        let request =
            Request::new(&self.show, 0, self.guild.clone(), self.channel.clone(), &member, input);
        self.screens.answer(&self.show, &request, self).await
    }

    pub(crate) async fn send(&self, user: u64, input: Input) -> Card {
        let (Reply::Screen(card) | Reply::Private(card)) = self.reply(user, input).await else {
            panic!("a form opened");
        };
        self.check(&card);
        card
    }

    /// `line` is like `season eliminate, player=3`.
    pub(crate) async fn run(&self, user: u64, line: &str) -> Card {
        let mut parts = line.split(", ");
        let command = Invocation::new(parts.next().unwrap());
        let options = parts.map(|option| option.split_once('=').unwrap());
        let command = options.fold(command, |command, (name, value)| command.option(name, value));
        self.send(user, Input::Command(command)).await
    }

    /// The token of the button whose label, or the select whose placeholder, is the message `id`.
    pub(crate) fn control(&self, card: &Card, id: &'static str) -> Token {
        let label = self.words(id);
        let found = card.blocks.iter().find_map(|block| match block {
            Block::Buttons(row) => {
                row.iter().find(|it| it.label.to_string() == label).map(|it| &it.token)
            }
            Block::Beside(_, button) => {
                (button.label.to_string() == label).then_some(&button.token)
            }
            Block::Select(token, select) => {
                (select.placeholder.to_string() == label).then_some(token)
            }
            _ => None,
        });
        found.unwrap_or_else(|| panic!("there is no {id} in: {}", text(card))).clone()
    }

    pub(crate) async fn click(&self, user: u64, card: &Card, id: &'static str) -> Card {
        self.choose(user, card, id, [0; 0]).await
    }

    pub(crate) async fn choose(
        &self,
        user: u64,
        card: &Card,
        id: &'static str,
        values: impl IntoIterator<Item: ToString>,
    ) -> Card {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        self.send(user, Input::Click { token: self.control(card, id), values }).await
    }

    /// What has been announced since the last call, each with its cards.
    pub(crate) async fn news(&self) -> Vec<(Announcement<u64, u64>, Vec<Card>)> {
        self.show.run_due().await.unwrap();
        let shown = |announcement| {
            let cards = self.screens.announcement(&announcement);
            for card in &cards {
                self.check(card);
            }
            (announcement, cards)
        };
        self.announcer.take().into_iter().map(shown).collect()
    }
}

/// Its text and every label, from top to bottom.
fn texts(card: &Card) -> Vec<&Text> {
    let mut texts = Vec::new();
    for block in &card.blocks {
        match block {
            Block::Text(text) | Block::Portrait(text, _) => texts.push(text),
            Block::Beside(text, button) => texts.extend([text, &button.label]),
            Block::Buttons(row) => texts.extend(row.iter().map(|button| &button.label)),
            Block::Select(_, select) => {
                texts.push(&select.placeholder);
                if let Options::Choices(choices) = &select.options {
                    texts.extend(choices.iter().flat_map(|it| [&it.label, &it.description]));
                }
            }
            _ => {}
        }
    }
    texts
}

pub(crate) fn text(card: &Card) -> String {
    let lines = texts(card).into_iter().filter(|text| !text.is_empty());
    lines.map(Text::to_string).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub(crate) fn assert_says(card: &Card, expected: &str) {
    assert!(text(card).contains(expected), "{expected:?} is not in: {}", text(card));
}
