//! The definition of `/season`, and which subcommand does what.

use serde::{Deserialize, Serialize};
use showrunner::castlist::{MAX_EPISODES, MAX_NAME_CHARS};

use super::{History, Viewing, edits, import};
use crate::command::{Kind, Parameter};
use crate::interaction::Invocation;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Modal, TextInput};
use crate::{Command, RoleId, UserId};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Season {
    Show,
    History(Option<UserId>),
    Profile(Option<UserId>),
    AddTribe(RoleId),
    RemoveTribe(RoleId),
    Eliminate(UserId),
    BringBack(UserId),
    Episode(u32),
    Import,
    AskToEnd,
    /// Each has the number of seasons so far, so that a repeat cannot end the next one too.
    NameNext(usize),
    StartNext(usize),
}

impl Action for Season {
    const AREA: &'static str = "sea";

    fn commands() -> Vec<Command> {
        let sub = Parameter::subcommand;
        let player = |what| Parameter::new(Kind::User, "player", what);
        let role = Parameter::new(Kind::Role, "role", "The tribe's role").required();
        let text = |name, what| Parameter::new(Kind::Text, name, what).longest(MAX_NAME_CHARS);
        let episode =
            |name, what| Parameter::new(Kind::Integer, name, what).between(1, MAX_EPISODES.into());
        let subcommands = [
            sub("show", "Show a castlist")
                .with(text("castlist", "Its name, if not the active one"))
                .with(episode("episode", "Show the tribes as they were after this episode")),
            sub("history", "Show every swap, merge and elimination")
                .with(player("Show this player's path through the tribes")),
            sub(
                "profile",
                "Set what your card on the castlist says, or clear it by giving nothing",
            )
            .with(text("pronouns", "As you write them"))
            .with(Parameter::new(Kind::Integer, "age", "In years").between(13, 130))
            .with(text("timezone", "Hours from UTC, such as -5 or +5:30"))
            .with(player("Hosts only: whose card to set")),
            sub("add-tribe", "Make a tribe of everyone who holds a role")
                .with(role.clone())
                .with(text("emoji", "Shown beside its name")),
            sub("remove-tribe", "Take a tribe off the active castlist").with(role),
            sub("eliminate", "Take a player out of the game").with(player("Who is out").required()),
            sub("bring-back", "Return an eliminated player to the game")
                .with(player("Who returns").required()),
            sub("episode", "Move on to an episode")
                .with(episode("number", "The episode that begins").required()),
            sub("new", "End this season and start the next"),
            sub("import", "Bring in this server's castlists from CastBot").with(
                Parameter::new(Kind::Attachment, "file", "CastBot's playerData.json or export")
                    .required(),
            ),
        ];
        let season = Command::new("season", "Tribes, players, castlists and history");
        vec![subcommands.into_iter().fold(season, Command::with)]
    }

    fn from_command(command: &Invocation) -> Result<Self, Fault> {
        Ok(match command.subcommand() {
            "show" => Self::Show,
            "history" => Self::History(command.optional("player")?),
            "profile" => Self::Profile(command.optional("player")?),
            "add-tribe" => Self::AddTribe(command.required("role")?),
            "remove-tribe" => Self::RemoveTribe(command.required("role")?),
            "eliminate" => Self::Eliminate(command.required("player")?),
            "bring-back" => Self::BringBack(command.required("player")?),
            "episode" => Self::Episode(command.required("number")?),
            "new" => Self::AskToEnd,
            "import" => Self::Import,
            _ => return Err(Fault::Malformed),
        })
    }

    fn access(&self) -> Access {
        match self {
            Self::Show | Self::History(_) | Self::Profile(_) => Access::Anyone,
            _ => Access::Host,
        }
    }

    fn modal(&self, _: &Context<'_>) -> Option<Modal> {
        let Self::NameNext(seasons) = *self else { return None };
        let modal = Modal::new(&Self::StartNext(seasons), "New Season");
        Some(modal.text(
            "name",
            "Name",
            "What the next season is called",
            TextInput::line(MAX_NAME_CHARS),
        ))
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let card = match self {
            Self::Show => Viewing::asked_for(cx).await?,
            Self::History(player) => return History::latest(player).run(cx).await,
            Self::Profile(player) => edits::set_profile(cx, player.unwrap_or(cx.user)).await?,
            Self::AddTribe(role) => edits::add_tribe(cx, role).await?,
            Self::RemoveTribe(role) => edits::remove_tribe(cx, role).await?,
            Self::Eliminate(player) => edits::eliminate(cx, player).await?,
            Self::BringBack(player) => edits::bring_back(cx, player).await?,
            Self::Episode(number) => edits::begin_episode(cx, number).await?,
            Self::Import => import::run(cx).await?,
            Self::AskToEnd => edits::ask_to_end(cx).await?,
            Self::NameNext(_) => return Err(Fault::Malformed),
            Self::StartNext(seasons) => edits::start_next(cx, seasons).await?,
        };
        Ok(cx.privately(card))
    }
}
