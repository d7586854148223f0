//! What members can do to a channel's rotation.

use showrunner::rotation::{Command as Move, Role, Status};
use showrunner::{RotationTable as Table, RotationUpdate};

use super::actions::{Deed, Turns};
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
    ];
    subcommands.into_iter().fold(Command::new("rotation"), Command::with)
}

impl<P: Id, T: Id> Handler<P, T> for Turns<P> {
    fn commands() -> Vec<Command> {
        vec![definition(true)]
    }

    fn from_command(command: &Invocation) -> Result<Self, Fault> {
        let deed = match command.subcommand() {
            "start" => return Ok(Self::Start),
            "status" => Deed::Status,
            "join" => Deed::Join,
            "leave" => Deed::Leave,
            "next" => Deed::Next(None),
            "appoint" => Deed::Appoint(command.required("player")?),
            "remove" => Deed::Remove(command.required("player")?),
            "score" => Deed::Score(command.required("player")?, command.required("points")?),
            "end" => Deed::End,
            _ => return Err(Fault::Malformed),
        };
        Ok(Self::Do(None, deed))
    }

    /// Whoever started a rotation manages it too, which only the stored table can tell.
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let status = |table: &Table<P, T>| cards::status(table, cx.user, cx.is_host());
        let Self::Do(number, deed) = self else {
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
        deed.authorize(cx, &table)?;
        if matches!(deed, Deed::End) {
            cx.show.end_rotation(cx.guild, &table.id).await?;
            return Ok(cx.privately(msg!("rotation-ended").into()));
        }
        let after = match deed.to_move(cx, &table)? {
            Some(command) => play(cx, &table, &command).await?,
            None => table.clone(),
        };
        let changes_lobby = matches!(deed, Deed::Join | Deed::Leave) && after.rotation.round() == 0;
        Ok(if cx.is_public && matches!(deed, Deed::Next(_)) {
            Reply::Screen(cards::past(&table))
        } else if cx.is_public && changes_lobby {
            Reply::Screen(cards::lobby(&after))
        } else {
            cx.privately(status(&after))
        })
    }
}

impl<P: Id> Deed<P> {
    fn authorize<T: Id>(&self, cx: &Context<'_, P, T>, table: &Table<P, T>) -> Result<(), Fault> {
        let (host, is_host) = (player(&table.host), cx.is_host());
        let (is_allowed, refusal) = match self {
            Self::Status | Self::Join | Self::Leave | Self::Away | Self::Back | Self::Team => {
                return Ok(());
            }
            Self::Next(Some(turn)) if *turn != table.rotation.turn() => {
                (false, msg!("rotation-turn-over"))
            }
            Self::Next(_) => {
                (table.may_end_turn(cx.user, is_host), msg!("rotation-only-holder", host = host))
            }
            Self::Pause
            | Self::Resume
            | Self::Appoint(_)
            | Self::Remove(_)
            | Self::Score(..)
            | Self::End => {
                (table.may_manage(cx.user, is_host), msg!("rotation-only-manager", host = host))
            }
        };
        if is_allowed { Ok(()) } else { Err(Fault::Refused(refusal)) }
    }

    fn to_move<T: Id>(
        &self,
        cx: &Context<'_, P, T>,
        table: &Table<P, T>,
    ) -> Result<Option<Move<P>>, Fault> {
        let (rotation, user) = (&table.rotation, cx.user.clone());
        Ok(Some(match self.clone() {
            Self::Status | Self::End => return Ok(None),
            Self::Join => Move::Join(user),
            Self::Leave => Move::Leave(user),
            Self::Away => Move::GoAway(user),
            Self::Back => Move::ComeBack(user),
            Self::Team => {
                let team = cards::teams(table).into_iter().nth(cx.value()?);
                let team = team.ok_or(Fault::Malformed)?.clone();
                match rotation.role_of(&user) {
                    Some(_) => Move::ChangeTeam(user, team),
                    None => Move::JoinTeam(user, team),
                }
            }
            Self::Next(_) => Move::Advance(rotation.turn()),
            Self::Pause => Move::Pause,
            Self::Resume => Move::Resume,
            Self::Appoint(id) => {
                let held = rotation.rules().roles().iter().find(|it| it.rotates());
                Move::Appoint(rotation.turn(), id, held.map(Role::name).unwrap_or_default().into())
            }
            Self::Remove(id) => Move::Leave(id),
            Self::Score(id, points) => Move::SetScore(id, points),
        }))
    }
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
        Status::NewTurn | Status::Applied | Status::Unchanged | Status::NotDue => return Ok(table),
        Status::Stale => msg!("rotation-turn-over"),
        Status::Paused => msg!("rotation-refused-paused"),
        Status::Waiting => cards::waiting(&table),
        _ => unworded(),
    }))
}
