//! The command, and everything before the deal.

use showrunner::avalon::{MAX_PLAYERS, MIN_PLAYERS, RoleConfig};
use showrunner::{AvalonId, AvalonRequest, AvalonState, AvalonTable};

use super::actions::{Lobby, Menu, Play};
use super::board;
use super::colors::GOLD;
use super::options::summary;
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
                show.cancel_avalon(guild, &hosted(cx, number).await?).await?;
                return Ok(Reply::Screen(msg!("avalon-called-off").into()));
            }
            Self::Join(number) => show.join_avalon(guild, &id(number), cx.user).await?,
            Self::Leave(number) => show.leave_avalon(guild, &id(number), cx.user).await?,
            Self::Choose(number, menu) => {
                let id = hosted(cx, number).await?;
                show.configure_avalon(guild, &id, menu.change(cx.values()?)?).await?
            }
            Self::Start(number) => {
                show.start_avalon(guild, &hosted(cx, number).await?).await?;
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

/// The id of game `number`, if it is the channel's latest and this member may run it.
async fn hosted<P: Id, T: Id>(cx: &Context<'_, P, T>, number: u32) -> Result<AvalonId, Fault> {
    let table = current(cx).await?;
    if table.id.number() != number {
        return Err(Fault::Stale);
    }
    if !table.may_manage(cx.user, cx.is_host()) {
        return Err(Fault::Refused(msg!("avalon-only-host", host = player(&table.host))));
    }
    Ok(table.id)
}

fn status<P: Id>(table: &AvalonTable<P>) -> Card {
    let number = table.id.number();
    match &table.state {
        AvalonState::Lobby { players, config, .. } => card(number, &table.host, players, *config),
        AvalonState::Playing(view) => board::status(number, view),
        AvalonState::Over(ending) => board::ending(ending),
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
        ])
}
