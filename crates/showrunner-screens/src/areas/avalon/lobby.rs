//! The command, and everything before the deal.

use showrunner::avalon::{MAX_PLAYERS, MIN_PLAYERS, Role, RoleConfig};
use showrunner::{AvalonId, AvalonRequest, AvalonState, AvalonTable};

use super::actions::{Lobby, Menu, Play};
use super::colors::GOLD;
use super::options::{guide, summary};
use super::{board, ending};
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Lobby {
    fn commands() -> Vec<Command> {
        let subcommands = ["open", "status", "role", "cancel"].map(Parameter::subcommand);
        vec![subcommands.into_iter().fold(Command::new("avalon"), Command::with)]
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

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let id = |number| AvalonId::new(cx.channel.clone(), number);
        let table = match self {
            Self::Open => {
                let request =
                    AvalonRequest::new(cx.user.clone(), cx.channel.clone(), RoleConfig::new());
                show.open_avalon(guild, &request).await?;
                return Ok(Reply::private(msg!("avalon-opened")));
            }
            Self::Status => return Ok(Reply::Private(status(&current(cx).await?))),
            Self::Role => return Play::<P>::Role(current(cx).await?.id.number()).run(cx).await,
            Self::AskToCancel => {
                let number = current(cx).await?.id.number();
                hosted(cx, number).await?;
                let confirm = Button::new(&Self::Cancel(number), msg!("avalon-call-off")).danger();
                let question = Card::from(msg!("avalon-call-off-question"));
                return Ok(Reply::Private(question.buttons([confirm])));
            }
            Self::Cancel(number) => {
                show.cancel_avalon(guild, &hosted(cx, number).await?.id).await?;
                return Ok(Reply::Screen(msg!("avalon-called-off").into()));
            }
            Self::Join(number) => show.join_avalon(guild, &id(number), cx.user).await?,
            Self::Leave(number) => show.leave_avalon(guild, &id(number), cx.user).await?,
            Self::Choose(number, menu) => {
                let AvalonTable { id, state, .. } = hosted(cx, number).await?;
                let players =
                    if let AvalonState::Lobby { players, .. } = state { players.len() } else { 0 };
                let change = menu.change(&cx.values()?, players)?;
                show.configure_avalon(guild, &id, change).await?
            }
            Self::Guide(number) => {
                return explain(&numbered(cx, number).await?).map(Reply::Private);
            }
            Self::Start(number) => {
                show.start_avalon(guild, &hosted(cx, number).await?.id).await?;
                return Ok(Reply::Screen(msg!("avalon-lobby-started").into()));
            }
        };
        Ok(Reply::Screen(status(&table)))
    }
}

async fn current<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<AvalonTable<P>, Fault> {
    let table = cx.show.avalon_table(cx.guild, cx.channel).await?;
    table.ok_or_else(|| Fault::Refused(msg!("avalon-no-game")))
}

/// Game `number`, if it is the channel's latest.
async fn numbered<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    number: u32,
) -> Result<AvalonTable<P>, Fault> {
    Some(current(cx).await?).filter(|table| table.id.number() == number).ok_or(Fault::Stale)
}

/// The same, if this member may run it.
async fn hosted<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    number: u32,
) -> Result<AvalonTable<P>, Fault> {
    let table = numbered(cx, number).await?;
    if !table.may_manage(cx.user, cx.is_host()) {
        return Err(Fault::Refused(msg!("avalon-only-host", host = player(&table.host))));
    }
    Ok(table)
}

fn explain<P>(table: &AvalonTable<P>) -> Result<Card, Fault> {
    if let AvalonState::Playing(view) = &table.state {
        return Ok(guide(&view.roles, view.config));
    }
    let AvalonState::Lobby { players, config, .. } = &table.state else { return Err(Fault::Stale) };
    // Options that cannot be dealt yet have no lineup, so then the chosen roles are explained.
    let roles: Vec<Role> = match config.check(players.len().max(MIN_PLAYERS)) {
        Ok(lineup) => lineup.roles().to_vec(),
        Err(_) => Role::all().iter().copied().filter(|&role| config.has_role(role)).collect(),
    };
    Ok(guide(&roles, *config))
}

fn status<P: Id>(table: &AvalonTable<P>) -> Card {
    let number = table.id.number();
    match &table.state {
        AvalonState::Lobby { players, config, .. } => card(number, &table.host, players, *config),
        AvalonState::Playing(view) => board::status(number, view),
        AvalonState::Over(ending) => ending::card(ending),
        AvalonState::Cancelled => msg!("avalon-was-called-off").into(),
        _ => unworded().into(),
    }
}

pub(super) fn card<P: Id>(number: u32, host: &P, players: &[P], config: RoleConfig) -> Card {
    let mut notes = Text::default();
    if let missing @ 1.. = MIN_PLAYERS.saturating_sub(players.len()) {
        notes.push_line(&msg!("avalon-lobby-waiting", missing = missing, fewest = MIN_PLAYERS));
    }
    let checked = config.check(players.len().max(MIN_PLAYERS));
    let warnings = match &checked {
        Ok(lineup) => {
            notes.push_line(&summary(lineup.roles(), config));
            lineup.warnings()
        }
        Err(error) => {
            for problem in error.problems() {
                notes.push_line(&md!("⛔ {}", problem));
            }
            error.warnings()
        }
    };
    for warning in warnings {
        notes.push_line(&md!("⚠️ {}", warning));
    }

    let (count, names) = (players.len(), Text::join(players.iter().map(player), ", "));
    let lobby = Card::new()
        .accent(GOLD)
        .text(msg!("avalon-lobby-title", host = player(host)))
        .text(msg!("avalon-lobby-players", count = count, most = MAX_PLAYERS, players = names))
        .text(notes);
    // No button is ever disabled: of two edits that cross, the older may be the one that stays.
    (Menu::ALL.into_iter())
        .fold(lobby, |card, menu| card.select(&Lobby::Choose(number, menu), menu.select(config)))
        .buttons([
            Button::new(&Lobby::Join(number), msg!("avalon-join")).success(),
            Button::new(&Lobby::Leave(number), msg!("avalon-leave")),
            Button::new(&Lobby::Start(number), msg!("avalon-start")).primary(),
            Button::new(&Lobby::Guide(number), msg!("avalon-guide")),
        ])
}
