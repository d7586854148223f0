use crate::{Cause, MAX_PLAYERS, MAX_SECRET_BYTES, MAX_TEAMS, Timer, Turn, TurnSecret};

/// Something that happens at the table. [`Rotation::play`](crate::Rotation::play) takes it.
///
/// A command that ends a turn names the [turn](crate::Rotation::turn) that its sender saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command<P, T = String> {
    /// Ends this turn and starts the next round.
    Advance(Turn),
    /// Ends this turn if its time is up. However late it comes, it advances once.
    Tick(Turn),
    /// Does nothing, which is all that a reconnect needs: no role moves, and the clock runs on.
    /// [`Restart`](Self::Restart) has the round start over for everyone.
    RestartRound,
    /// Seats a player: in the smallest team, if there are teams.
    Join(P),
    /// Seats a player in this team, which may be new.
    JoinTeam(P, T),
    /// Gives up a seat. If the player holds a role, their successor starts a new turn.
    Leave(P),
    /// Keeps the player's seat, and their role until this turn ends, but deals them no new one.
    GoAway(P),
    /// Undoes [`GoAway`](Self::GoAway).
    ComeBack(P),
    /// Leaves one team and joins another, keeping the player's score and presence.
    ChangeTeam(P, T),
    /// Sets a player's score, which is 0 when they join, unless their place was kept.
    SetScore(P, i64),
    /// Ends this turn, and gives the player the rotating role of this name for one turn. The
    /// order then goes on from where it was. If they held another, its holder and they trade.
    Appoint(Turn, P, String),
    /// Stops the clock, keeping what is left of the turn, and holds off advancing.
    Pause,
    /// Undoes [`Pause`](Self::Pause).
    Resume,
    /// Adds these points to the players' scores and advances, in one step. If the turn does not
    /// end, as after a second click, nobody scores.
    Award(Turn, Vec<(P, i64)>),
    /// Starts the round over as a new turn, with the same holders and the same secret.
    Restart(Turn, Timer),
    /// Keeps the game's own state for this turn, in place of any that it had. It goes when the
    /// turn ends. See [`Rotation::secret_for`](crate::Rotation::secret_for).
    SetSecret(Turn, TurnSecret),
    /// Someone is still playing, as a guess in the chat shows. It only puts off an
    /// [idle pause](crate::RulesSetup::pause_when_idle).
    SignOfLife,
    /// As [`Leave`](Self::Leave), for a player who was found to be gone. It is no sign of life.
    Depart(P),
}

impl<P, T> Command<P, T> {
    /// What it means for a turn that it begins.
    pub(crate) fn cause(&self) -> Cause {
        match self {
            Self::Tick(_) => Cause::Timer,
            Self::Leave(_) | Self::Depart(_) | Self::ChangeTeam(..) => Cause::HolderLeft,
            Self::Appoint(..) => Cause::Appointment,
            Self::Restart(..) => Cause::Restart,
            _ => Cause::Advance,
        }
    }

    /// Whether it shows that a person is there. A bot may send the others on every turn by itself.
    pub(crate) fn is_sign_of_life(&self) -> bool {
        !matches!(self, Self::Tick(_) | Self::SetScore(..) | Self::SetSecret(..) | Self::Depart(_))
    }
}

/// What a command did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<P> {
    /// Whether the command took effect, and if not, why.
    pub status: Status,
    /// Every player whose role is now different, in order of id. Empty if no role moved.
    pub changes: Vec<Change<P>>,
}

/// Whether a command took effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A new turn has started, so the old turn's timers and buttons are stale.
    NewTurn,
    /// The command took effect, and the same turn goes on.
    Applied,
    /// Nothing changed, because it was so already.
    Unchanged,
    /// Nothing changed, because the command names another turn than the current one, or the game
    /// is over.
    Stale,
    /// Nothing changed, because fewer are present than the minimum.
    Waiting,
    /// Nothing changed, because the rotation is paused.
    Paused,
    /// Nothing changed, because the turn's time is not up, or it has no timer.
    NotDue,
    /// The last turn has ended, and with it the game.
    Ended,
}

impl Status {
    /// Whether the rotation is now different, and so needs saving.
    pub fn took_effect(self) -> bool {
        matches!(self, Self::NewTurn | Self::Applied | Self::Ended)
    }
}

/// One player's change of role.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change<P> {
    /// The player.
    pub player: P,
    /// The role they had. `None` if they have just joined.
    pub lost: Option<String>,
    /// The role they have now. `None` if they have left.
    pub gained: Option<String>,
}

/// Why a command was refused. The rotation is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError<P> {
    /// The player has no seat.
    #[error("{0} is not in this rotation; they have to join first")]
    NotSeated(P),
    /// The player has a seat already.
    #[error("{0} is in this rotation already")]
    AlreadySeated(P),
    /// The player is away, keeps a fixed role, or is in a team that sits out.
    #[error("{0} is away, keeps a fixed role or is sitting out; appoint someone who is playing")]
    CannotBeAppointed(P),
    /// No rotating role has this name.
    #[error("no rotating role is called {0:?}; name one that the rules list")]
    NotARotatingRole(String),
    /// The rules rotate by team, and there is no team to put the player in.
    #[error("there are no teams yet; name a team for {0} to join")]
    NoTeam(P),
    /// There are [`MAX_PLAYERS`] already.
    #[error("the rotation is at its limit of {MAX_PLAYERS} players")]
    TooManyPlayers,
    /// There are [`MAX_TEAMS`] already.
    #[error("the rotation is at its limit of {MAX_TEAMS} teams; join one of them")]
    TooManyTeams,
    /// The rules name a custom order, and its code has not been attached since loading.
    #[error("this rotation uses the custom order {0:?}; attach it after loading")]
    OrderNotAttached(String),
    /// The order offered is not the one that the rules name.
    #[error("the rules do not name the custom order {0:?}; attach the one that they name")]
    WrongOrder(String),
    /// The secret is over [`MAX_SECRET_BYTES`].
    #[error("the turn's secret is over the limit of {MAX_SECRET_BYTES} bytes; keep less in it")]
    SecretTooLarge,
}
