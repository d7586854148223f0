//! The command, and everything before the deal.

use showrunner::avalon::{MAX_PLAYERS, MIN_PLAYERS, Role, RoleConfig};
use showrunner::{AvalonError, AvalonRequest, AvalonState, AvalonTable, AvalonTimers, Error};

use super::access::{current, hosted, id, numbered, players};
use super::actions::{Lobby, Menu, Play, Table};
use super::board::Board;
use super::colors::GOLD;
use super::names::{Names, current_names};
use super::options::{guide, summary};
use super::picker::Picker;
use super::{board, ending, notices, records, table, timers};
use crate::prelude::*;

const SUBCOMMANDS: [(&str, Lobby); 10] = [
    ("open", Lobby::Open),
    ("status", Lobby::Status),
    ("role", Lobby::Role),
    ("cancel", Lobby::AskToCancel),
    ("pause", Lobby::Pause),
    ("resume", Lobby::Resume),
    ("substitute", Lobby::Substitute),
    ("end", Lobby::End),
    ("rematch", Lobby::Rematch),
    ("records", Lobby::Records),
];

impl<P: Id, T: Id> Handler<P, T> for Lobby {
    fn commands() -> Vec<Command> {
        let subcommands = SUBCOMMANDS.map(|(key, action)| {
            let whose =
                matches!(action, Self::Records).then(|| Parameter::new(Kind::User, "player"));
            whose.into_iter().fold(Parameter::subcommand(key), Parameter::with)
        });
        vec![subcommands.into_iter().fold(Command::new("avalon"), Command::with)]
    }

    fn from_command(invocation: &Invocation) -> Result<Self, Fault> {
        let found = SUBCOMMANDS.into_iter().find(|(key, _)| *key == invocation.subcommand());
        found.map(|(_, action)| action).ok_or(Fault::Malformed)
    }

    /// Whoever opened a game runs it, which only its record can tell.
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let table = match self {
            Self::Open => {
                let request =
                    AvalonRequest::new(cx.user.clone(), cx.channel.clone(), RoleConfig::new())
                        .attended(timers::usual())
                        .keep_records(true)
                        .host_name(cx.name_of(cx.user).await.unwrap_or_default());
                show.open_avalon(guild, &request).await?;
                return Ok(Reply::private(msg!("avalon-opened")));
            }
            Self::Status => return Ok(Reply::Private(status(&current(cx).await?))),
            Self::Role => return Play::<P>::Role(current(cx).await?.id.number()).run(cx).await,
            Self::Pause => return at_table(cx, Table::Pause).await,
            Self::Resume => return at_table(cx, Table::Resume).await,
            Self::Rematch => return at_table(cx, Table::Rematch).await,
            Self::Substitute => {
                return table::seats(cx, &current(cx).await?).await.map(Reply::Private);
            }
            Self::End => return table::ballot(&current(cx).await?, cx.user).map(Reply::Private),
            Self::Records => return records::card(cx).await.map(Reply::Private),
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
            Self::Join(number) => {
                let name = cx.name_of(cx.user).await.unwrap_or_default();
                show.join_avalon_as(guild, &id(cx, number), cx.user, &name).await?
            }
            Self::Leave(number) => show.leave_avalon(guild, &id(cx, number), cx.user).await?,
            Self::Show(number) => still_a_lobby(numbered(cx, number).await?)?,
            Self::Choose(number, menu) => {
                let table = hosted(cx, number).await?;
                let change = menu.change(&cx.values()?, players(&table).len())?;
                show.configure_avalon(guild, &table.id, change).await?
            }
            Self::Timers(number) => {
                let table = attended(cx, still_a_lobby(hosted(cx, number).await?)?).await?;
                return Ok(Reply::Screen(timers::page(number, table.timers.unwrap_or_default())));
            }
            Self::Time(number, select) => {
                let game = hosted(cx, number).await?.id;
                let change = timers::change(select, &cx.value::<String>()?)?;
                let table = show.set_avalon_timers(guild, &game, change).await?;
                return Ok(Reply::Screen(timers::page(number, table.timers.unwrap_or_default())));
            }
            Self::AskToRemove(number) => {
                let table = still_a_lobby(hosted(cx, number).await?)?;
                let select = Picker::new(cx, &table, players(&table)).await.select(1);
                let page = Card::from(msg!("avalon-choose-to-remove")).accent(GOLD);
                let back = Button::new(&Self::Show(number), msg!("back"));
                return Ok(Reply::Screen(
                    page.select(&Self::Remove(number), select).buttons([back]),
                ));
            }
            Self::Remove(number) => {
                let (game, removed): (_, P) = (hosted(cx, number).await?.id, cx.value()?);
                show.remove_from_avalon(guild, &game, &removed).await?
            }
            Self::Guide(number) => {
                return explain(&numbered(cx, number).await?).map(Reply::Private);
            }
            Self::Start(number) => {
                return start(cx, attended(cx, hosted(cx, number).await?).await?).await;
            }
        };
        Ok(Reply::Screen(status(&table)))
    }
}

/// Does for the channel's latest game what its button would.
async fn at_table<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    action: fn(u32) -> Table,
) -> Result<Reply, Fault> {
    action(current(cx).await?.id.number()).run(cx).await
}

fn still_a_lobby<P>(table: AvalonTable<P>) -> Result<AvalonTable<P>, Fault> {
    Some(table).filter(|it| matches!(it.state, AvalonState::Lobby { .. })).ok_or(Fault::Stale)
}

/// Gives a lobby that the first release opened, or the rematch of such a game, what a new one has.
async fn attended<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    table: AvalonTable<P>,
) -> Result<AvalonTable<P>, Fault> {
    if table.timers.is_some() {
        return Ok(table);
    }
    cx.show.keep_avalon_records(cx.guild, &table.id, true).await?;
    Ok(cx.show.set_avalon_timers(cx.guild, &table.id, |_| timers::usual()).await?)
}

async fn start<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    table: AvalonTable<P>,
) -> Result<Reply, Fault> {
    // The game keeps these names to its end, and some may have changed since their players joined.
    let mut renamed = current_names(cx, players(&table).to_vec()).await;
    renamed.retain(|(id, name)| !table.names.iter().any(|it| it.id == *id && it.name == *name));
    if !renamed.is_empty() {
        cx.show.name_avalon_players(cx.guild, &table.id, &renamed).await?;
    }
    let Err(refusal) = cx.show.start_avalon(cx.guild, &table.id).await else {
        return Ok(Reply::Screen(msg!("avalon-lobby-started").into()));
    };
    if matches!(refusal, Error::Avalon(AvalonError::Setup(_))) {
        let rest = numbered(cx, table.id.number()).await?;
        if players(&rest).len() < players(&table).len() {
            return Ok(Reply::Screen(status(&rest).headed(msg!("avalon-too-few-remain"))));
        }
    }
    Err(refusal.into())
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
    Names::of(&table.names).put_in(match &table.state {
        AvalonState::Lobby { players, config, .. } => {
            return card(number, &table.host, players, *config, table.timers.unwrap_or_default());
        }
        AvalonState::Playing(view) => {
            let card = board::status(Board { number, deadline: table.deadline }, view);
            if table.is_paused && table.deadline.is_none() {
                card.beside(msg!("avalon-is-paused"), notices::resume_button(number))
            } else {
                card
            }
        }
        AvalonState::Over(ending) => ending::card(number, ending),
        AvalonState::Revealed(secrets) => ending::revealed(number, secrets),
        AvalonState::Cancelled => msg!("avalon-was-called-off").into(),
        _ => unworded().into(),
    })
}

pub(super) fn card<P: Id>(
    number: u32,
    host: &P,
    players: &[P],
    config: RoleConfig,
    timers: AvalonTimers,
) -> Card {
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

    notes.push_line(&timers::summary(timers));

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
        .buttons([
            Button::new(&Lobby::Guide(number), msg!("avalon-guide")),
            Button::new(&Lobby::Timers(number), msg!("avalon-timers")),
            Button::new(&Lobby::AskToRemove(number), msg!("avalon-remove")),
        ])
}
