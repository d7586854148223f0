//! `/backlog`: the games' messages and role changes that were refused, to retry or skip.

use showrunner::{BacklogStep, Error, OutboxId};

use crate::prelude::*;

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

    async fn outbox<P: Id, T: Id>(self, cx: &Context<'_, P, T>) -> Result<OutboxId, Fault> {
        let backlogs = cx.show.backlogs(cx.guild).await?;
        let found = backlogs.into_iter().find(|backlog| Self::of(backlog) == self);
        found.map(|backlog| backlog.outbox).ok_or(Fault::Stale)
    }
}

impl Action for Backlog {
    const AREA: &'static str = "log";
}

impl<P: Id, T: Id> Handler<P, T> for Backlog {
    fn commands() -> Vec<Command> {
        vec![Command::new("backlog")]
    }

    fn from_command(_: &Invocation) -> Result<Self, Fault> {
        Ok(Self::Show)
    }

    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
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
        Ok(Reply::Screen(screen(&show.backlogs(guild).await?, cx.limits.entries)))
    }
}

fn screen(backlogs: &[showrunner::Backlog], most: usize) -> Card {
    let blocked = backlogs.iter().filter_map(|backlog| Some((backlog, backlog.blocked.as_ref()?)));
    let mut card = Card::from(msg!("backlog-title"));
    if blocked.clone().next().is_none() {
        card = card.text(msg!("backlog-empty"));
    }
    for (backlog, reason) in blocked.take(most) {
        let (step, name) = (Step::of(backlog), backlog.outbox.to_string());
        let waiting = msg!("backlog-waiting", name = name, count = backlog.pending);
        card = card.text(md!("{}\n{}", waiting, Text::reason(reason))).buttons([
            Button::new(&Backlog::Retry(step), msg!("retry")).primary(),
            Button::new(&Backlog::Skip(step), msg!("skip")),
        ]);
    }
    card.buttons([Button::new(&Backlog::Show, msg!("refresh"))])
}
