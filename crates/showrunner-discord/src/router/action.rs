//! What an area of screens gives to the router.

use futures_util::future::BoxFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Context, Fault};
use crate::Command;
use crate::interaction::Invocation;
use crate::ui::{Card, CustomId, Modal};

/// Everything that can be asked of one area, as an enum.
///
/// A button's action travels in its custom id as JSON, which has room for about 75 bytes, and
/// comes back after any delay and any restart: carry small ids and the step that it answers.
///
/// Buttons outlive releases too, so a variant's name and the order of its fields never change.
/// `areas/posted_ids.rs` asks for an id of each variant.
pub(crate) trait Action: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The area's name in custom ids: a few letters, never to be changed.
    const AREA: &'static str;

    fn commands() -> Vec<Command> {
        Vec::new()
    }

    /// What one of its [`commands`](Self::commands) asks for.
    fn from_command(_: &Invocation) -> Result<Self, Fault> {
        Err(Fault::Malformed)
    }

    /// Checked on every command, click and submit.
    fn access(&self) -> Access;

    /// The modal to open in place of [`run`](Self::run). A modal has to be the first answer, so
    /// nothing can be loaded for it.
    fn modal(&self, _: &Context<'_>) -> Option<Modal> {
        None
    }

    /// Does the work. The interaction has been acknowledged, so it may take its time.
    fn run(self, cx: &Context<'_>) -> impl Future<Output = Result<Reply, Fault>> + Send;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Anyone,
    /// Manage Roles or Manage Channels.
    Host,
}

/// The answer to an action. To a command, both are a private message.
#[derive(Debug)]
pub(crate) enum Reply {
    /// Replaces the message that was clicked, which may be a public one.
    Screen(Card),
    /// Leaves that message alone, and answers so that nobody else sees it.
    Private(Card),
}

impl Reply {
    pub(crate) fn private(card: impl Into<Card>) -> Self {
        Self::Private(card.into())
    }
}

pub(super) enum Request<'a> {
    Command(&'a Invocation),
    Click(CustomId),
    Submit(CustomId),
}

/// What to do about a request that passed its checks.
pub(super) enum Plan<'a> {
    Open(Modal),
    Run(BoxFuture<'a, Result<Reply, Fault>>),
}

/// An [`Action`] with its type erased.
pub(crate) struct Area {
    pub(super) name: &'static str,
    pub(super) commands: fn() -> Vec<Command>,
    pub(super) plan: for<'a> fn(&'a Context<'a>, &Request<'_>) -> Result<Plan<'a>, Fault>,
}

impl Area {
    pub(crate) const fn of<A: Action>() -> Self {
        Self { name: A::AREA, commands: A::commands, plan: plan::<A> }
    }
}

fn plan<'a, A: Action>(cx: &'a Context<'a>, request: &Request<'_>) -> Result<Plan<'a>, Fault> {
    let action = match request {
        Request::Command(invocation) => A::from_command(invocation)?,
        Request::Click(id) | Request::Submit(id) => id.action().ok_or(Fault::Stale)?,
    };
    let access = action.access();
    let admit = move || if access == Access::Host { cx.require_host() } else { Ok(()) };
    admit()?;
    match action.modal(cx) {
        Some(_) if matches!(request, Request::Submit(_)) => Err(Fault::Malformed),
        Some(modal) => Ok(Plan::Open(modal)),
        None => Ok(Plan::Run(Box::pin(async move {
            cx.confirm_host().await?;
            admit()?;
            action.run(cx).await
        }))),
    }
}
