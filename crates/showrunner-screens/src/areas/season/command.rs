//! The definition of `/season`, and which subcommand does what.

use std::str::FromStr;

use showrunner::SeasonEdit;
use showrunner::castlist::{MAX_EPISODES, MAX_NAME_CHARS, MAX_PLAYERS, MAX_TEXT_CHARS};

use super::actions::{History, Season};
use super::figure_actions::Stats;
use super::{castlist, editing, edits, import, lists, opening, planning, profile, rounds, traits};
use super::{export, picture};
use crate::prelude::*;

/// Without roles, a tribe is only a name, and a host puts each player on one.
pub(crate) fn definition(has_roles: bool) -> Command {
    let sub = Parameter::subcommand;
    let user = |name| Parameter::new(Kind::User, name);
    let who = || user("player");
    let clear = || Parameter::new(Kind::Boolean, "clear");
    let finishes = rounds::FINISHES.map(|(name, _)| Parameter::new(Kind::Role, name));
    let last_place = i64::try_from(MAX_PLAYERS).unwrap_or(i64::MAX);
    let tribe = || Parameter::new(Kind::Role, if has_roles { "role" } else { "tribe" }).required();
    let text = |name| Parameter::new(Kind::Text, name).longest(MAX_NAME_CHARS);
    let episode = |name| Parameter::new(Kind::Integer, name).between(1, MAX_EPISODES.into());
    let subcommands = [
        sub("setup").with(text("name")).with(text("season")),
        sub("tribe")
            .with(text("name"))
            .with(text("emoji"))
            .with(text("colour"))
            .with(Parameter::new(Kind::Role, if has_roles { "role" } else { "tribe" }))
            .with(Parameter::new(Kind::Boolean, "in-play")),
        sub("traits").with(text("value")).with(text("category")).with(text("strength")),
        planning::subcommand(),
        sub("show").with(text("castlist")).with(episode("episode")),
        sub("history").with(who()),
        picture::subcommand(),
        sub("stats"),
        sub("profile")
            .with(text("pronouns"))
            .with(
                Parameter::new(Kind::Integer, "age")
                    .between((*profile::AGES.start()).into(), (*profile::AGES.end()).into()),
            )
            .with(text("timezone"))
            .with(who())
            .with(clear()),
        sub(if has_roles { "add-tribe" } else { "name-tribe" }).with(tribe()).with(text("emoji")),
        sub("remove-tribe").with(tribe()),
        sub("add-player").with(who().required()).with(tribe()),
        sub("eliminate").with(who().required()),
        sub("bring-back").with(who().required()),
        sub("episode").with(episode("number").required()),
        sub("new"),
        sub("import").with(Parameter::new(Kind::Attachment, "file")),
        export::subcommand(),
        sub("vote-out")
            .with(who().required())
            .with(Parameter::new(Kind::Text, "as").choice("pre-jury").choice("jury"))
            .with(user("second"))
            .with(user("third")),
        sub("undo"),
        sub("remove-player").with(who().required()).with(user("replacement")),
        sub("finale")
            .with(user("winner").required())
            .with(user("second"))
            .with(user("third"))
            .with(user("co-winner")),
        sub("placement")
            .with(who().required())
            .with(Parameter::new(Kind::Integer, "place").between(1, last_place))
            .with(text("season")),
        finishes.into_iter().fold(sub("roles"), Parameter::with).with(clear()),
        sub("list")
            .with(text("name").required())
            .with(text("description").longest(MAX_TEXT_CHARS))
            .with(text("emoji")),
    ];
    let unfit = if has_roles { "add-player" } else { "roles" };
    let offered = subcommands.into_iter().filter(|it| it.key != unfit);
    offered.fold(Command::new("season"), Command::with)
}

impl<P: Id + FromStr, T: Id + FromStr> Handler<P, T> for Season<P, T> {
    fn commands() -> Vec<Command> {
        vec![definition(true)]
    }

    fn from_command(command: &Invocation) -> Result<Self, Fault> {
        Ok(match command.subcommand() {
            "show" => Self::Show,
            "history" => Self::History(command.optional("player")?),
            "profile" => Self::Profile(command.optional("player")?),
            "add-tribe" => Self::AddTribe(command.required("role")?),
            "name-tribe" => Self::AddTribe(command.required("tribe")?),
            "remove-tribe" => {
                Self::RemoveTribe(command.required("role").or_else(|_| command.required("tribe"))?)
            }
            "add-player" => {
                Self::AddPlayer(command.required("player")?, command.required("tribe")?)
            }
            "eliminate" => Self::Eliminate(command.required("player")?),
            "bring-back" => Self::BringBack(command.required("player")?),
            "episode" => Self::Episode(command.required("number")?),
            "new" => Self::AskToEnd,
            "import" => Self::Import,
            "export" => Self::Export,
            "picture" => Self::Picture,
            "stats" => Self::Stats,
            "vote-out" => Self::VoteOut,
            "undo" => Self::Undo,
            "remove-player" => Self::RemovePlayer,
            "finale" => Self::Finale,
            "placement" => Self::Placement,
            "roles" => Self::Roles,
            "list" => Self::List,
            "setup" => Self::Setup,
            "tribe" => Self::Tribe,
            "traits" => Self::Traits,
            "plan" => Self::Plan,
            _ => return Err(Fault::Malformed),
        })
    }

    fn access(&self) -> Access {
        let is_open = matches!(
            self,
            Self::Show | Self::Picture | Self::Stats | Self::History(_) | Self::Profile(_)
        );
        if is_open { Access::Anyone } else { Access::Host }
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let Self::NameNext(seasons) = *self else { return None };
        let (label, help) = (msg!("season-form-name"), msg!("season-form-name-help"));
        let form = Form::new(&Self::StartNext(seasons), msg!("season-form-title"));
        Some(form.text("name", label, help, TextInput::line(MAX_NAME_CHARS)))
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let card = match self {
            Self::Show => castlist::asked_for(cx).await?,
            Self::Picture => return picture::command(cx).await,
            Self::Stats => return Stats(0).run(cx).await,
            Self::Export => export::run(cx).await?,
            Self::History(who) => return History::Show(None, 0, who).run(cx).await,
            Self::Profile(who) => profile::run(cx, who.as_ref().unwrap_or(cx.user)).await?,
            Self::AddTribe(tribe) => edits::add_tribe(cx, &tribe).await?,
            Self::AddPlayer(who, tribe) => {
                editing::make(cx, SeasonEdit::Seat(vec![who], tribe)).await?
            }
            Self::RemoveTribe(tribe) => edits::remove_tribe(cx, &tribe).await?,
            Self::Eliminate(who) => editing::make(cx, SeasonEdit::Eliminate(who)).await?,
            Self::BringBack(who) => editing::make(cx, SeasonEdit::BringBack(who)).await?,
            Self::Episode(number) => rounds::set_episode(cx, number).await?,
            Self::VoteOut => rounds::vote_out_command(cx).await?,
            Self::Undo => editing::ask(cx, SeasonEdit::Undo).await?,
            Self::RemovePlayer => rounds::remove_player(cx).await?,
            Self::Finale => rounds::finale(cx).await?,
            Self::Placement => rounds::placement(cx).await?,
            Self::Roles => rounds::roles(cx).await?,
            Self::List => lists::open(cx).await?,
            Self::Setup => opening::setup_command(cx).await?,
            Self::Tribe => opening::tribe_command(cx).await?,
            Self::Traits => traits::command(cx).await?,
            Self::Plan => planning::answer(cx).await?,
            Self::Import => import::run(cx).await?,
            Self::AskToEnd => edits::ask_to_end(cx).await?,
            Self::NameNext(_) => return Err(Fault::Malformed),
            Self::StartNext(seasons) => edits::start_next(cx, seasons).await?,
        };
        Ok(cx.privately(card))
    }
}
