//! The command, and everything before the deal.

use serde::{Deserialize, Serialize};
use showrunner::avalon::{MAX_PLAYERS, MIN_PLAYERS, RoleConfig};
use showrunner::{AvalonId, AvalonRequest, AvalonState, AvalonTable};

use super::options::{Menu, summary};
use super::{GOLD, Play, board};
use crate::command::Parameter;
use crate::interaction::Invocation;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Markdown, md};
use crate::{Command, UserId};

/// A number is that of a game. The channel always comes from Discord.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(in crate::areas) enum Lobby {
    Open,
    Status,
    Role,
    AskToCancel,
    Join(u32),
    Leave(u32),
    Choose(u32, Menu),
    Start(u32),
    Cancel(u32),
}

impl Action for Lobby {
    const AREA: &'static str = "avl";

    fn commands() -> Vec<Command> {
        vec![
            Command::new("avalon", "Play Avalon in this channel")
                .with(Parameter::subcommand("open", "Open a lobby for 5 to 10 players"))
                .with(Parameter::subcommand("status", "See the game, and whom it is waiting for"))
                .with(Parameter::subcommand("role", "See your role, in private"))
                .with(Parameter::subcommand("cancel", "Call off the lobby or game")),
        ]
    }

    fn from_command(invocation: &Invocation) -> Result<Self, Fault> {
        match invocation.subcommand() {
            "open" => Ok(Self::Open),
            "status" => Ok(Self::Status),
            "role" => Ok(Self::Role),
            "cancel" => Ok(Self::AskToCancel),
            _ => Err(Fault::Malformed),
        }
    }

    /// Whoever opened a game runs it, which only its record can tell.
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let id = |number| AvalonId::new(cx.channel.clone(), number);
        let table = match self {
            Self::Open => {
                let request = AvalonRequest::new(cx.user, cx.channel.clone(), RoleConfig::new());
                show.open_avalon(guild, &request).await?;
                return Ok(Reply::private(md!("Your lobby is open. Choose the roles there.")));
            }
            Self::Status => return Ok(Reply::Private(status(&current(cx).await?))),
            Self::Role => return Play::Role(current(cx).await?.id.number()).run(cx).await,
            Self::AskToCancel => {
                let number = current(cx).await?.id.number();
                hosted(cx, number).await?;
                let question = md!("Call off this game for everyone? The roles stay hidden.");
                let confirm = Button::new(&Self::Cancel(number), "Call it off").danger();
                return Ok(Reply::Private(Card::from(question).buttons([confirm])));
            }
            Self::Cancel(number) => {
                show.cancel_avalon(guild, &hosted(cx, number).await?).await?;
                return Ok(Reply::Screen(md!("The game is called off.").into()));
            }
            Self::Join(number) => show.join_avalon(guild, &id(number), &cx.user).await?,
            Self::Leave(number) => show.leave_avalon(guild, &id(number), &cx.user).await?,
            Self::Choose(number, menu) => {
                let id = hosted(cx, number).await?;
                show.configure_avalon(guild, &id, menu.change(cx.values()?)?).await?
            }
            Self::Start(number) => {
                show.start_avalon(guild, &hosted(cx, number).await?).await?;
                return Ok(Reply::Screen(md!("This lobby's game has started.").into()));
            }
        };
        Ok(Reply::Screen(status(&table)))
    }
}

async fn current(cx: &Context<'_>) -> Result<AvalonTable<UserId>, Fault> {
    let none = || Fault::Refused(md!("This channel has no game. Start one with `/avalon open`."));
    cx.show.avalon_table(cx.guild, cx.channel).await?.ok_or_else(none)
}

/// The id of game `number`, if it is the channel's latest and this member may run it.
async fn hosted(cx: &Context<'_>, number: u32) -> Result<AvalonId, Fault> {
    let table = current(cx).await?;
    if table.id.number() != number {
        return Err(Fault::Stale);
    }
    if table.host != cx.user && !cx.is_host() {
        let refusal = md!("Only {}, or one of the server's hosts, can do that.", table.host);
        return Err(Fault::Refused(refusal));
    }
    Ok(table.id)
}

fn status(table: &AvalonTable<UserId>) -> Card {
    let number = table.id.number();
    match &table.state {
        AvalonState::Lobby { players, config, .. } => card(number, table.host, players, *config),
        AvalonState::Playing(view) => board::status(number, view),
        AvalonState::Over(ending) => board::ending(ending),
        _ => md!("This game was called off. Start another with `/avalon open`.").into(),
    }
}

pub(super) fn card(number: u32, host: UserId, players: &[UserId], config: RoleConfig) -> Card {
    let mut notes = Markdown::default();
    if let missing @ 1.. = MIN_PLAYERS.saturating_sub(players.len()) {
        notes.push_line(&md!("Waiting for {} more. With {}:", missing, MIN_PLAYERS));
    }
    let checked = config.check(players.len().max(MIN_PLAYERS));
    let warnings = match &checked {
        Ok(lineup) => {
            notes.push_line(&summary(lineup.roles(), config));
            lineup.warnings()
        }
        Err(error) => {
            for problem in error.problems() {
                notes.push_line(&md!("⛔ {}", Markdown::reason(&problem.to_string(), &[])));
            }
            error.warnings()
        }
    };
    for warning in warnings {
        notes.push_line(&md!("⚠️ {}", warning.to_string()));
    }

    let names = Markdown::join(players, ", ");
    let lobby = Card::new()
        .accent(GOLD)
        .text(md!("## Avalon\nHosted by {}", host))
        .text(md!("**Players ({}/{}):** {}", players.len(), MAX_PLAYERS, names))
        .text(notes);
    // No button is ever disabled: of two edits that cross, the older may be the one that stays.
    (Menu::ALL.into_iter())
        .fold(lobby, |card, menu| card.select(&Lobby::Choose(number, menu), menu.select(config)))
        .buttons([
            Button::new(&Lobby::Join(number), "Join").success(),
            Button::new(&Lobby::Leave(number), "Leave"),
            Button::new(&Lobby::Start(number), "Start").primary(),
        ])
}
