//! What members can do to a channel's rotation.

use std::collections::BTreeSet;

use showrunner::rotation::{Command as Move, Role, Status, Timer};
use showrunner::{RotationTable as Table, RotationUpdate};

use super::actions::{RotationAction, TableAction};
use super::{cards, start};
use crate::prelude::*;

pub(crate) fn definition(has_roles: bool) -> Command {
    let sub = Parameter::subcommand;
    let who = || Parameter::new(Kind::User, "player").required();
    let subcommands = [
        start::parameter(has_roles),
        sub("status"),
        sub("join"),
        sub("leave"),
        sub("next"),
        sub("appoint").with(who()),
        sub("remove").with(who()),
        sub("score").with(who()).with(Parameter::new(Kind::Integer, "points").required()),
        sub("end"),
        sub("award").with(who()).with(Parameter::new(Kind::Integer, "points")),
        sub("restart"),
    ];
    subcommands.into_iter().fold(Command::new("rotation"), Command::with)
}

impl<P: Id, T: Id> Handler<P, T> for RotationAction<P> {
    fn commands() -> Vec<Command> {
        vec![definition(true)]
    }

    fn from_command(command: &Invocation) -> Result<Self, Fault> {
        let action = match command.subcommand() {
            "start" => return Ok(Self::Start),
            "status" => TableAction::Status,
            "join" => TableAction::Join,
            "leave" => TableAction::Leave,
            "next" => TableAction::Next(None),
            "appoint" => TableAction::Appoint(command.required("player")?),
            "remove" => TableAction::Remove(command.required("player")?),
            "score" => TableAction::Score(command.required("player")?, command.required("points")?),
            "end" => TableAction::End,
            "award" => TableAction::Award(
                command.required("player")?,
                command.optional("points")?.unwrap_or(1),
            ),
            "restart" => TableAction::Restart(None),
            _ => return Err(Fault::Malformed),
        };
        Ok(Self::Do(None, action))
    }

    /// Whoever started a rotation manages it too, which only the stored table can tell.
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let status = |table: &Table<P, T>| cards::status(table, cx.user, cx.is_host());
        let Self::Do(number, action) = self else {
            return Ok(Reply::Private(status(&start::open(cx).await?)));
        };
        let table = cx.show.rotation_table(cx.guild, cx.channel).await?;
        let Some(table) = table.filter(|it| number.is_none_or(|number| number == it.id.number()))
        else {
            return Err(Fault::Refused(match number {
                Some(_) => msg!("rotation-gone"),
                None => msg!("rotation-none"),
            }));
        };
        let after = match action.to_move(cx, &table)? {
            Some(command) if table.may_play(cx.user, cx.is_host(), &command) => {
                play(cx, &table, &command).await?
            }
            Some(command) => {
                let after = without_departed_holders(cx, &table, &command).await?;
                let after = after.ok_or_else(|| Fault::Refused(refusal(&table, &command)))?;
                return Ok(cx.privately(status(&after)));
            }
            None if matches!(action, TableAction::End) => return end(cx, &table).await,
            None => table.clone(),
        };
        let ends_turn = matches!(action, TableAction::Next(_) | TableAction::Winners(_));
        let changes_lobby =
            matches!(action, TableAction::Join | TableAction::Leave) && after.rotation.round() == 0;
        Ok(if cx.is_public && ends_turn {
            Reply::Screen(cards::past(&table))
        } else if cx.is_public && changes_lobby {
            Reply::Screen(cards::lobby(&after))
        } else {
            cx.privately(status(&after))
        })
    }
}

impl<P: Id> TableAction<P> {
    /// What it asks of the rules, if anything.
    fn to_move<T: Id>(
        &self,
        cx: &Context<'_, P, T>,
        table: &Table<P, T>,
    ) -> Result<Option<Move<P>>, Fault> {
        let (rotation, user) = (&table.rotation, cx.user.clone());
        let (turn, is_seated) = (rotation.turn(), rotation.role_of(&user).is_some());
        Ok(Some(match self.clone() {
            Self::Next(Some(seen)) | Self::Winners(seen) | Self::Restart(Some(seen))
                if seen != turn =>
            {
                return Err(Fault::Refused(msg!("rotation-turn-over")));
            }
            // A player who looks at the table is still playing.
            Self::Status if is_seated && rotation.rules().pauses_when_idle() => Move::SignOfLife,
            Self::Status | Self::End => return Ok(None),
            Self::Join => Move::Join(user),
            Self::Leave => Move::Leave(user),
            Self::Away => Move::GoAway(user),
            Self::Back => Move::ComeBack(user),
            Self::Team => {
                let team = cards::teams(table).into_iter().nth(cx.value()?);
                let team = team.ok_or(Fault::Malformed)?.clone();
                if is_seated { Move::ChangeTeam(user, team) } else { Move::JoinTeam(user, team) }
            }
            Self::Next(_) => Move::Advance(turn),
            Self::Pause => Move::Pause,
            Self::Resume => Move::Resume,
            Self::Appoint(id) => {
                let held = rotation.rules().roles().iter().find(|it| it.rotates());
                Move::Appoint(turn, id, held.map(Role::name).unwrap_or_default().into())
            }
            Self::Remove(id) => Move::Leave(id),
            Self::Score(id, points) => Move::SetScore(id, points),
            Self::Winners(_) | Self::Award(..) | Self::Restart(_) if rotation.round() == 0 => {
                return Err(Fault::Refused(msg!("rotation-no-turn-yet")));
            }
            Self::Winners(_) => {
                let winners: BTreeSet<P> = cx.values()?.into_iter().collect();
                if !(1..=cards::MOST_WINNERS).contains(&winners.len()) {
                    return Err(Fault::Malformed);
                }
                Move::Award(turn, winners.into_iter().map(|id| (id, 1)).collect())
            }
            Self::Award(id, points) => Move::Award(turn, vec![(id, points)]),
            Self::Restart(_) => Move::Restart(turn, Timer::Restarts),
        }))
    }
}

/// Says who may give a command that this member may not.
fn refusal<P: Id, T: Id>(table: &Table<P, T>, command: &Move<P>) -> Text {
    let host = player(&table.host);
    if matches!(command, Move::Advance(_) | Move::Award(..)) {
        msg!("rotation-only-holder", host = host)
    } else if matches!(command, Move::Resume) && table.rotation.is_idle() {
        msg!("rotation-join-to-resume")
    } else {
        msg!("rotation-only-manager", host = host)
    }
}

/// A holder who has left the server will never end their turn. So when another player tries to,
/// the roster is asked about the holders. This gives the table if that has moved the game on.
async fn without_departed_holders<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    table: &Table<P, T>,
    refused: &Move<P>,
) -> Result<Option<Table<P, T>>, Fault> {
    if !matches!(refused, Move::Advance(_)) || table.rotation.role_of(cx.user).is_none() {
        return Ok(None);
    }
    let after = cx.show.unseat_departed_holders(cx.guild, &table.id).await?;
    let has_moved_on = after.rotation.is_over() || after.rotation.turn() != table.rotation.turn();
    Ok(has_moved_on.then_some(after))
}

async fn end<P: Id, T: Id>(cx: &Context<'_, P, T>, table: &Table<P, T>) -> Result<Reply, Fault> {
    if !table.may_manage(cx.user, cx.is_host()) {
        return Err(Fault::Refused(msg!("rotation-only-manager", host = player(&table.host))));
    }
    cx.show.end_rotation(cx.guild, &table.id).await?;
    Ok(cx.privately(msg!("rotation-ended").into()))
}

async fn play<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    table: &Table<P, T>,
    command: &Move<P>,
) -> Result<Table<P, T>, Fault> {
    let RotationUpdate { outcome, table, .. } =
        cx.show.play_rotation(cx.guild, &table.id, command).await?;
    Err(Fault::Refused(match outcome.status {
        // Only a timer's tick can be early, and no screen sends one.
        Status::NewTurn | Status::Ended | Status::Applied | Status::Unchanged | Status::NotDue => {
            return Ok(table);
        }
        Status::Stale => msg!("rotation-turn-over"),
        Status::Paused => msg!("rotation-refused-paused"),
        Status::Waiting => cards::waiting(&table),
        _ => unworded(),
    }))
}
