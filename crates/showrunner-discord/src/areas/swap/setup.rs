//! The five questions of a swap, as a modal or, where that cannot be read, as a panel.

use serde::{Deserialize, Serialize};
use showrunner::CurrentSwap;
use showrunner::castlist::ArchiveName;
use showrunner::swap::{OddPlayers, Sizing};

use super::panel::{Panel, PanelId, Way};
use super::{Hub, Preview, Rules, control, hub, preview};
use crate::interaction::Invocation;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Choice, Markdown, Modal, Select, TextInput, md};
use crate::{Command, RoleId};

const MAX_TRIBES: usize = 10;

/// A question with fixed answers: its field's name, its label and its description.
struct Question<A: 'static>(&'static str, &'static str, &'static str, &'static [Answer<A>]);

/// What it means, then its value, emoji, label and description.
struct Answer<A>(A, &'static str, &'static str, &'static str, &'static str);

const VANITY: Question<bool> = Question(
    "vanity_roles",
    "Create Vanity Roles?",
    "Keep old tribe roles visible on new castlist",
    &[
        Answer(
            true,
            "yes",
            "✅",
            "Yes - Keep old tribes visible",
            "Players show both old and new tribes",
        ),
        Answer(false, "no", "❌", "No - Hide old tribes", "Only new tribes visible"),
    ],
);

const WAY: Question<Way> = Question(
    "auto_randomize",
    "Have the Bot Randomize Swap?",
    "Automatic random assignment with dramatic reveal",
    &[
        Answer(Way::Drawn, "yes", "🎭", "Yes - Draw at random", "Players are revealed one by one"),
        Answer(
            Way::Manual,
            "no",
            "✋",
            "No - Swap Manually",
            "The tribes start empty, for you to fill",
        ),
        Answer(
            Way::Balanced,
            "balanced",
            "⚖️",
            "Balance by strength",
            "Needs every player's strength",
        ),
        Answer(
            Way::AsPinned,
            "pinned",
            "📌",
            "Reveal my own tribes",
            "Pin each player under Rules",
        ),
        Answer(Way::Mutiny, "mutiny", "🏴", "Mutiny", "Only the players pinned under Rules move"),
    ],
);

const ODD_PLAYERS: Question<OddPlayers> = Question(
    "odd_player_behaviour",
    "Odd Player Number Behaviour",
    "What to do if players don't divide evenly",
    &[
        Answer(
            OddPlayers::DrawnIn,
            "randomise",
            "🎲",
            "Randomise odd player into a tribe",
            "Which tribes get the extra seats is drawn",
        ),
        Answer(
            OddPlayers::LeftOver,
            "manual",
            "✋",
            "Manually handle",
            "You place the extra players later",
        ),
    ],
);

impl<A: Copy + PartialEq> Question<A> {
    /// The first `count` answers.
    fn select(&self, current: A, count: usize) -> Select {
        let choices =
            self.3.iter().take(count).map(|&Answer(meaning, value, emoji, label, description)| {
                Choice::new(value, label)
                    .emoji(emoji)
                    .description(description)
                    .selected(meaning == current)
            });
        Select::of(choices).placeholder(self.1)
    }

    fn in_modal(&self, modal: Modal, current: A) -> Modal {
        modal.select(self.0, self.1, self.2, self.select(current, 2))
    }

    fn on_panel(&self, card: Card, action: Setup, current: A) -> Card {
        card.text(md!("**{}**", self.1)).select(&action, self.select(current, usize::MAX))
    }

    fn read(&self, value: &str) -> Result<A, Fault> {
        self.3
            .iter()
            .find(|answer| answer.1 == value)
            .map(|answer| answer.0)
            .ok_or(Fault::Malformed)
    }

    fn submitted(&self, cx: &Context<'_>) -> Result<A, Fault> {
        self.read(&cx.field::<String>(self.0)?)
    }

    fn chosen(&self, cx: &Context<'_>) -> Result<A, Fault> {
        self.read(&cx.value::<String>()?)
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Setup {
    /// The hub's button: the modal if it can be read, else the same as `Open`.
    Begin,
    /// The controls of the swap that is under way, or a new panel.
    Open,
    Submit,
    Show(PanelId),
    Tribes(PanelId),
    AskName(PanelId),
    Name(PanelId),
    Vanity(PanelId),
    Way(PanelId),
    OddPlayers(PanelId),
    Discard(PanelId),
}

impl Action for Setup {
    const AREA: &'static str = "swap";

    fn commands() -> Vec<Command> {
        vec![Command::new("swap", "Set up a tribe swap or merge, or control the one under way")]
    }

    fn from_command(_: &Invocation) -> Result<Self, Fault> {
        Ok(Self::Open)
    }

    fn access(&self) -> Access {
        Access::Host
    }

    fn modal(&self, cx: &Context<'_>) -> Option<Modal> {
        match *self {
            Self::Begin if cx.reads_labels() => {
                let modal = Modal::new(&Self::Submit, "Tribe Swap/Merge").select(
                    "new_tribe_roles",
                    "New Tribe Roles",
                    "Select the roles of the new tribes: one to merge, more to swap",
                    tribe_select(&[]),
                );
                let modal = VANITY.in_modal(with_archive_name(modal), false);
                Some(ODD_PLAYERS.in_modal(WAY.in_modal(modal, Way::Drawn), OddPlayers::DrawnIn))
            }
            Self::AskName(id) => Some(with_archive_name(Modal::new(&Self::Name(id), "Archive"))),
            _ => None,
        }
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let panel = match self {
            Self::Begin | Self::Open => match cx.show.current_swap(cx.guild).await? {
                Some(CurrentSwap { number, activity, .. }) => {
                    return control::under_way(cx, number, activity).await;
                }
                None => Panel::new(cx).save(cx).await?,
            },
            Self::Submit => {
                let mut panel = Panel::new(cx);
                panel.tribes = tribes(cx.fields("new_tribe_roles")?)?;
                panel.archive_name = archive_name(cx)?;
                panel.vanity = VANITY.submitted(cx)?;
                panel.way = WAY.submitted(cx)?;
                panel.odd_players = ODD_PLAYERS.submitted(cx)?;
                return preview::reply(cx, &panel.save(cx).await?).await;
            }
            Self::Show(id) | Self::AskName(id) => id.load(cx).await?,
            Self::Tribes(id) => {
                let tribes = tribes(cx.values()?)?;
                id.edit(cx, |panel| {
                    panel.tribes.clone_from(&tribes);
                    panel.sizes.clear();
                })
                .await?
            }
            Self::Name(id) => {
                let name = archive_name(cx)?;
                id.edit(cx, |panel| panel.archive_name.clone_from(&name)).await?
            }
            Self::Vanity(id) => {
                let vanity = VANITY.chosen(cx)?;
                id.edit(cx, |panel| panel.vanity = vanity).await?
            }
            Self::Way(id) => {
                let way = WAY.chosen(cx)?;
                id.edit(cx, |panel| panel.way = way).await?
            }
            Self::OddPlayers(id) => {
                let odd_players = ODD_PLAYERS.chosen(cx)?;
                id.edit(cx, |panel| panel.odd_players = odd_players).await?
            }
            Self::Discard(id) => {
                id.take(cx).await?;
                return Ok(cx.privately(hub::load(cx, Hub::ACTIVE).await?));
            }
        };
        Ok(cx.privately(screen(cx, &panel).await?))
    }
}

fn tribe_select(current: &[RoleId]) -> Select {
    Select::roles(current).pick(1, MAX_TRIBES).placeholder("New Tribe Roles")
}

fn tribes(chosen: Vec<RoleId>) -> Result<Vec<RoleId>, Fault> {
    if (1..=MAX_TRIBES).contains(&chosen.len()) { Ok(chosen) } else { Err(Fault::Malformed) }
}

fn with_archive_name(modal: Modal) -> Modal {
    let input = TextInput::line(ArchiveName::MAX_CHARS).placeholder("Pre-Swap Tribes");
    let description = "Name for archived tribes (e.g., \"OG Tribes\", \"Pre-Merge\")";
    modal.text("archive_name", "Archive Castlist Name", description, input)
}

fn archive_name(cx: &Context<'_>) -> Result<String, Fault> {
    let typed = cx.fields::<String>("archive_name")?.concat();
    Ok(ArchiveName::new(&typed)?.as_str().to_owned())
}

pub(super) async fn screen(cx: &Context<'_>, panel: &Panel) -> Result<Card, Fault> {
    let id = panel.id;
    let players = cx.show.castlists(cx.guild).await?.lineup().players_left();
    let name = match panel.archive_name.as_str() {
        "" => md!("Not chosen yet"),
        name => md!("{}", name),
    };
    let card = Card::from(md!("## 🔀 Tribe Swap/Merge"))
        .text(md!("**New Tribe Roles**: one to merge, more to swap"))
        .text(suggestions(players))
        .select(&Setup::Tribes(id), tribe_select(&panel.tribes))
        .beside(
            md!("**Archive Castlist Name**\n{}", name),
            Button::new(&Setup::AskName(id), "Name the archive"),
        );
    let card = VANITY.on_panel(card, Setup::Vanity(id), panel.vanity);
    let card = WAY.on_panel(card, Setup::Way(id), panel.way);
    let card = ODD_PLAYERS.on_panel(card, Setup::OddPlayers(id), panel.odd_players);
    let is_ready = !panel.tribes.is_empty() && (!panel.archive_name.is_empty() || panel.is_split());
    Ok(card.buttons([
        Button::new(&Preview::Show(id), "Preview").primary().enabled(is_ready),
        Button::new(&Rules::Show(id), "Rules"),
        Button::new(&Setup::Discard(id), "Discard"),
    ]))
}

/// Empty for a cast that makes no tribes of the usual sizes.
pub(super) fn suggestions(players: usize) -> Markdown {
    let sizings = Sizing::suggest(players, 4..=12)
        .into_iter()
        .filter(|split| (2..=MAX_TRIBES).contains(&split.tribes));
    let sizings = Markdown::join(sizings.take(3).map(|sizing| sizing.to_string()), "; or ");
    if sizings.is_empty() { sizings } else { md!("-# {} players would make {}.", players, sizings) }
}
