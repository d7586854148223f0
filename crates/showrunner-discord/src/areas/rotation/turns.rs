//! What members can do to a channel's rotation, and who may do it.

use serde::{Deserialize, Serialize};
use showrunner::RotationUpdate;
use showrunner::rotation::{Command as Move, Role, Status, Turn};

use super::{Table, cards, start};
use crate::command::{Kind, Parameter};
use crate::interaction::Invocation;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::md;
use crate::{Command, UserId};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Turns {
    Start,
    /// A button names its rotation, and a command means the channel's current one.
    Do(Option<u32>, Deed),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Deed {
    Status,
    Join,
    Leave,
    Away,
    Back,
    /// A team, chosen in a select by its place among the sorted names.
    Team,
    /// Ends this turn. A command names none.
    Next(Option<Turn>),
    Pause,
    Resume,
    Appoint(UserId),
    Remove(UserId),
    Score(UserId, i64),
    End,
}

impl Action for Turns {
    const AREA: &'static str = "rot";

    fn commands() -> Vec<Command> {
        let sub = Parameter::subcommand;
        let player = |what| Parameter::new(Kind::User, "player", what).required();
        let subcommands = [
            start::parameter(),
            sub("status", "See whose turn it is, step away, change team or pause"),
            sub("join", "Join this channel's rotation"),
            sub("leave", "Give up your place"),
            sub("next", "End the current turn"),
            sub("appoint", "Give someone one turn out of order").with(player("Who goes now")),
            sub("remove", "Take someone out of the rotation").with(player("Who goes out")),
            sub("score", "Set a player's score, for an order by score")
                .with(player("Whose score"))
                .with(Parameter::new(Kind::Integer, "points", "Their total").required()),
            sub("end", "End this channel's rotation"),
        ];
        let rotation = Command::new("rotation", "Take turns to hold a role");
        vec![subcommands.into_iter().fold(rotation, Command::with)]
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

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let Self::Do(number, deed) = self else {
            return Ok(Reply::Private(cards::status(&start::open(cx).await?, cx.user, true)));
        };
        let table = cx.show.rotation_table(cx.guild, cx.channel).await?;
        let Some(table) = table.filter(|it| number.is_none_or(|number| number == it.id.number()))
        else {
            return Err(Fault::Refused(match number {
                Some(_) => md!("That rotation has ended, so nothing changed."),
                None => md!("This channel has no rotation. `/rotation start` starts one."),
            }));
        };
        deed.authorize(cx, &table)?;
        if matches!(deed, Deed::End) {
            cx.show.end_rotation(cx.guild, &table.id).await?;
            return Ok(cx.privately(md!("The rotation has ended.").into()));
        }
        let after = match deed.to_move(cx, &table)? {
            Some(command) => play(cx, &table, &command).await?,
            None => table.clone(),
        };
        Ok(match deed {
            Deed::Next(_) if cx.is_public => Reply::Screen(cards::past(&table)),
            Deed::Join | Deed::Leave if cx.is_public && after.rotation.round() == 0 => {
                Reply::Screen(cards::lobby(&after))
            }
            _ => cx.privately(cards::status(&after, cx.user, manages(cx, &after))),
        })
    }
}

impl Deed {
    fn authorize(self, cx: &Context<'_>, table: &Table) -> Result<(), Fault> {
        let refusal = match self {
            Self::Next(Some(turn)) if turn != table.rotation.turn() => return Err(turn_is_over()),
            _ if manages(cx, table) => return Ok(()),
            Self::Next(_) if !cards::may_end_turn(table, cx.user) => {
                md!("Only the holder, {} or a host can end this turn.", table.host)
            }
            Self::Pause
            | Self::Resume
            | Self::Appoint(_)
            | Self::Remove(_)
            | Self::Score(..)
            | Self::End => {
                md!("Only {}, who started this rotation, or a host can do that.", table.host)
            }
            _ => return Ok(()),
        };
        Err(Fault::Refused(refusal))
    }

    fn to_move(self, cx: &Context<'_>, table: &Table) -> Result<Option<Move<UserId>>, Fault> {
        let (rotation, user) = (&table.rotation, cx.user);
        Ok(Some(match self {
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
            Self::Appoint(player) => {
                let role = rotation.rules().roles().iter().find(|role| role.rotates());
                Move::Appoint(
                    rotation.turn(),
                    player,
                    role.map(Role::name).unwrap_or_default().into(),
                )
            }
            Self::Remove(player) => Move::Leave(player),
            Self::Score(player, points) => Move::SetScore(player, points),
        }))
    }
}

async fn play(cx: &Context<'_>, table: &Table, command: &Move<UserId>) -> Result<Table, Fault> {
    let RotationUpdate { outcome, table, .. } =
        cx.show.play_rotation(cx.guild, &table.id, command).await?;
    match outcome.status {
        Status::Stale => Err(turn_is_over()),
        Status::Paused => Err(Fault::Refused(md!("The rotation is paused, so nothing changed."))),
        Status::Waiting => Err(Fault::Refused(cards::waiting(&table))),
        _ => Ok(table),
    }
}

fn manages(cx: &Context<'_>, table: &Table) -> bool {
    cx.user == table.host || cx.is_host()
}

fn turn_is_over() -> Fault {
    Fault::Refused(md!("That turn is over already, so nothing changed."))
}
