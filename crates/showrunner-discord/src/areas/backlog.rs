//! `/backlog`: the games' messages and role changes that Discord refused, to retry or skip.

use serde::{Deserialize, Serialize};
use showrunner::{BacklogStep, OutboxId};

use crate::id::short_fingerprint;
use crate::interaction::Invocation;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Markdown, md};
use crate::{Command, Error};

/// Each takes four components.
const SHOWN: usize = 8;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Backlog {
    Show,
    Retry(Step),
    Skip(Step),
}

/// An outbox, by a hash because its id can be long, and the step at which it is blocked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Step(u64, BacklogStep);

impl Step {
    fn of(backlog: &showrunner::Backlog) -> Self {
        Self(short_fingerprint(&backlog.outbox.to_string()), backlog.step)
    }

    async fn outbox(self, cx: &Context<'_>) -> Result<OutboxId, Fault> {
        let backlogs = cx.show.backlogs(cx.guild).await?;
        let found = backlogs.into_iter().find(|backlog| Self::of(backlog) == self);
        found.map(|backlog| backlog.outbox).ok_or(Fault::Stale)
    }
}

impl Action for Backlog {
    const AREA: &'static str = "log";

    fn commands() -> Vec<Command> {
        vec![Command::new("backlog", "Retry or skip a game's messages that could not be sent")]
    }

    fn from_command(_: &Invocation) -> Result<Self, Fault> {
        Ok(Self::Show)
    }

    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let done = match self {
            Self::Show => Ok(()),
            Self::Retry(step) => show.retry_backlog(guild, &step.outbox(cx).await?, step.1).await,
            Self::Skip(step) => show.skip_backlog(guild, &step.outbox(cx).await?, step.1).await,
        };
        if matches!(done, Err(Error::StaleBacklog)) {
            return Err(Fault::Stale);
        }
        done?;
        Ok(Reply::Screen(screen(&show.backlogs(guild).await?)))
    }
}

fn screen(backlogs: &[showrunner::Backlog]) -> Card {
    let blocked = backlogs.iter().filter_map(|backlog| Some((backlog, backlog.blocked.as_ref()?)));
    let mut card = Card::from(md!("## Backlog"));
    if blocked.clone().next().is_none() {
        card = card.text(md!("Nothing is held up."));
    }
    for (backlog, reason) in blocked.take(SHOWN) {
        let step = Step::of(backlog);
        let (name, reason) = (backlog.outbox.to_string(), Markdown::reason(reason, &[]));
        card = card.text(md!("**{}**: {} waiting\n{}", name, backlog.pending, reason)).buttons([
            Button::new(&Backlog::Retry(step), "Retry").primary(),
            Button::new(&Backlog::Skip(step), "Skip"),
        ]);
    }
    card.buttons([Button::new(&Backlog::Show, "Refresh")])
}
