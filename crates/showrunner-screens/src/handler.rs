//! What an area of screens does with its actions.

use futures_util::future::BoxFuture;
use showrunner::Id;

use crate::command::Command;
use crate::context::{Context, require_host};
use crate::fault::Fault;
use crate::form::Form;
use crate::request::{Input, Invocation, Reply, Request};
use crate::token::Action;

/// What the variants of an [`Action`] do. [`Screens::with`](crate::Screens::with) has an example.
pub trait Handler<P, T>: Action {
    /// The commands that lead to this area.
    fn commands() -> Vec<Command> {
        Vec::new()
    }

    /// What one of its [`commands`](Self::commands) asks for.
    ///
    /// # Errors
    /// If an option is missing or cannot be read.
    fn from_command(invocation: &Invocation) -> Result<Self, Fault> {
        let _ = invocation;
        Err(Fault::Malformed)
    }

    /// Who may ask for it. This is checked on every command, click and submit.
    fn access(&self) -> Access;

    /// The form to open in place of [`run`](Self::run). Some services take a form only as the
    /// first answer, so nothing can be loaded for it.
    fn form(&self, request: &Request<P>) -> Option<Form> {
        let _ = request;
        None
    }

    /// Does the work, and may take its time.
    fn run(self, cx: &Context<'_, P, T>) -> impl Future<Output = Result<Reply, Fault>> + Send;
}

/// Who may ask for an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Any member.
    Anyone,
    /// A host.
    Host,
}

/// A game that a bot can [leave out](crate::Screens::without_game).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    /// `/avalon`.
    Avalon,
    /// `/season` and the hub `/castlists`, and with them the swaps, which need a castlist.
    Castlist,
    /// `/rotation`.
    Rotation,
    /// `/swap`, and the hub's buttons for swaps.
    Swap,
}

type Work<'a> = BoxFuture<'a, Result<Reply, Fault>>;

/// A [`Handler`] with its type erased.
pub(crate) struct Area<P, T> {
    pub(crate) name: &'static str,
    pub(crate) game: Option<Game>,
    pub(crate) commands: fn() -> Vec<Command>,
    /// Every check that needs no I/O, and the form to open if there is one.
    pub(crate) admit: fn(&Request<P>) -> Result<Option<Form>, Fault>,
    pub(crate) run: for<'a> fn(&'a Context<'a, P, T>) -> Work<'a>,
}

impl<P: Id, T: Id> Area<P, T> {
    pub(crate) fn of<A: Handler<P, T>>() -> Self {
        Self {
            name: A::AREA,
            game: None,
            commands: A::commands,
            admit: admit::<P, T, A>,
            run: |cx| Box::pin(async { action::<P, T, A>(cx.request)?.run(cx).await }),
        }
    }
}

impl<P, T> Clone for Area<P, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

fn action<P, T, A: Handler<P, T>>(request: &Request<P>) -> Result<A, Fault> {
    match &request.input {
        Input::Command(invocation) => A::from_command(invocation),
        Input::Click { token, .. } | Input::Submit { token, .. } => {
            token.read().ok_or(Fault::Stale)
        }
    }
}

fn admit<P, T, A: Handler<P, T>>(request: &Request<P>) -> Result<Option<Form>, Fault> {
    let action = action::<P, T, A>(request)?;
    if action.access() == Access::Host {
        require_host(request)?;
    }
    match action.form(request) {
        Some(_) if matches!(request.input, Input::Submit { .. }) => Err(Fault::Malformed),
        form => Ok(form),
    }
}
