//! `/backlog`: everything in a guild that is held up, with what a host can do about each.

mod actions;
mod entries;

use showrunner::{DamagedRecord, Error, OutboxId, RecordError, Work};

pub(crate) use self::actions::Backlog;
use self::actions::{Damage, Job, Step};
use self::entries::Entry;
use crate::prelude::*;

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
            Self::Page(page) => return screen(cx, page).await,
            Self::Retry(step) => {
                let (outbox, step) = held_up(cx, step).await?;
                show.retry_backlog(guild, &outbox, step).await
            }
            Self::Skip(step) => {
                let (outbox, step) = held_up(cx, step).await?;
                show.skip_backlog(guild, &outbox, step).await
            }
            Self::RetryWork(job) => show.retry_work(guild, &stuck(cx, job).await?).await,
            Self::GiveUp(job) => match stuck(cx, job).await? {
                #[cfg(feature = "rotation")]
                Work::Rotation(channel) => {
                    let table = show.rotation_table(guild, &channel).await?.ok_or(Fault::Stale)?;
                    show.end_rotation(guild, &table.id).await
                }
                Work::Hooks => show.skip_stuck_event(guild).await,
                _ => return Err(Fault::Stale),
            },
            Self::AskToSetAside(damage) => {
                return Ok(Reply::Screen(entries::question(&damaged(cx, damage).await?)));
            }
            Self::SetAside(damage) => show.set_record_aside(&damaged(cx, damage).await?.key).await,
        };
        match done {
            Err(Error::StaleBacklog | Error::Record(RecordError::NotDamaged { .. })) => {
                return Err(Fault::Stale);
            }
            done => done?,
        }
        screen(cx, 0).await
    }
}

async fn held_up<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    step: Step,
) -> Result<(OutboxId, showrunner::BacklogStep), Fault> {
    let backlogs = cx.show.backlogs(cx.guild).await?;
    let found = backlogs.into_iter().find(|backlog| Step::of(backlog) == step);
    found.map(|backlog| (backlog.outbox, backlog.step)).ok_or(Fault::Stale)
}

async fn stuck<P: Id, T: Id>(cx: &Context<'_, P, T>, job: Job) -> Result<Work, Fault> {
    let mut all = cx.show.stuck_work(cx.guild).await?.into_iter();
    all.find(|stuck| Job::of(stuck) == job).map(|stuck| stuck.work).ok_or(Fault::Stale)
}

async fn damaged<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    damage: Damage,
) -> Result<DamagedRecord, Fault> {
    let mut all = cx.show.damaged_records(cx.guild).await?.into_iter();
    all.find(|record| Damage::of(&record.key) == damage).ok_or(Fault::Stale)
}

/// Damage comes first, since it may be what holds the rest up.
async fn screen<P: Id, T: Id>(cx: &Context<'_, P, T>, page: usize) -> Result<Reply, Fault> {
    let (show, guild) = (cx.show, cx.guild);
    let mut all: Vec<Entry> =
        show.damaged_records(guild).await?.iter().map(Entry::damage).collect();
    for stuck in show.stuck_work(guild).await? {
        all.push(Entry::work(cx, &stuck).await);
    }
    let mut card = Card::from(msg!("backlog-title"));
    match show.backlogs(guild).await {
        Ok(backlogs) => all.extend(backlogs.iter().filter_map(Entry::backlog)),
        Err(Error::Record(RecordError::Unreadable { .. })) if !all.is_empty() => {
            card = card.text(msg!("backlog-incomplete"));
        }
        Err(error @ Error::Record(_)) if !all.is_empty() => card = card.text(error.to_text()),
        Err(error) => return Err(error.into()),
    }
    if all.is_empty() {
        card = card.text(msg!("backlog-empty"));
    }

    // An entry has up to three buttons, where the limit is for entries with two.
    let pager = Pager::new(all.len(), cx.limits.entries * 3 / 4, page);
    for Entry { text, buttons } in pager.of(&all) {
        card = card.text(text.clone()).buttons(buttons.clone());
    }
    let turns = pager.turns(Backlog::Page, msg!("previous"), msg!("next"));
    let refresh = Button::new(&Backlog::Show, msg!("refresh"));
    Ok(Reply::Screen(card.buttons(turns.into_iter().filter(|_| pager.count > 1).chain([refresh]))))
}
