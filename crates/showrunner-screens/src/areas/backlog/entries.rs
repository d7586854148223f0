//! One thing that is held up, in words and buttons.

use showrunner::{ChannelId, DamagedRecord, Key, StuckWork, Work};

use super::actions::{Backlog, Damage, Job, Step};
#[cfg(feature = "swap")]
use crate::areas::swap;
use crate::prelude::*;

pub(super) struct Entry {
    pub(super) text: Text,
    pub(super) buttons: Vec<Button>,
}

impl Entry {
    /// `None` for one that is on its way.
    pub(super) fn backlog(backlog: &showrunner::Backlog) -> Option<Self> {
        let (step, name) = (Step::of(backlog), outbox(&backlog.outbox.to_string()));
        let waiting = msg!(
            "backlog-waiting",
            name = name,
            count = backlog.pending,
            is_aside = backlog.is_aside
        );
        let buttons = vec![
            Button::new(&Backlog::Retry(step), msg!("retry")).primary(),
            Button::new(&Backlog::Skip(step), msg!("skip")),
        ];
        Some(Self { text: md!("{}\n{}", waiting, backlog.trouble.as_ref()?), buttons })
    }

    #[cfg_attr(not(feature = "swap"), expect(unused_variables, clippy::unused_async))]
    pub(super) async fn work<P: Id, T: Id>(cx: &Context<'_, P, T>, stuck: &StuckWork) -> Self {
        let job = Job::of(stuck);
        let retry = Button::new(&Backlog::RetryWork(job), msg!("retry")).primary();
        let (name, buttons) = match &stuck.work {
            #[cfg(feature = "swap")]
            Work::Ceremony(number) => {
                // One that cannot be read is listed as damage, and can only be retried here.
                let status = cx.show.ceremony(cx.guild, *number).await.ok();
                let buttons = status.and_then(|status| swap::remedies(&status));
                (msg!("backlog-ceremony", swap = number), buttons.map_or(vec![retry], Vec::from))
            }
            #[cfg(feature = "swap")]
            Work::PlannedSwaps => (msg!("backlog-planned"), vec![retry, swap::scheduled_button()]),
            #[cfg(feature = "swap")]
            Work::VerifiableDraw(number) => {
                let cancel = swap::cancel_draw_button(*number);
                (msg!("backlog-draw", swap = number), vec![retry, cancel])
            }
            #[cfg(feature = "swap")]
            Work::LatePick(number) => (msg!("backlog-late-pick", swap = number), vec![retry]),
            #[cfg(feature = "avalon")]
            Work::Avalon(channel) => (msg!("backlog-avalon-timer", channel = channel), vec![retry]),
            #[cfg(feature = "rotation")]
            Work::Rotation(channel) => {
                let end = Button::new(&Backlog::GiveUp(job), msg!("backlog-end-rotation")).danger();
                (msg!("backlog-rotation", channel = channel), vec![retry, end])
            }
            Work::Hooks => {
                let skip = Button::new(&Backlog::GiveUp(job), msg!("skip"));
                (msg!("backlog-events"), vec![retry, skip])
            }
            _ => (unworded(), vec![retry]),
        };
        Self { text: md!("**{}**\n{}", name, stuck.trouble), buttons }
    }

    pub(super) fn damage(record: &DamagedRecord) -> Self {
        let ask = Backlog::AskToSetAside(Damage::of(&record.key));
        let (name, _) = described(&record.key);
        let text =
            msg!("backlog-damaged", name = name, key = Text::typed(&record.key.to_string(), 200));
        Self { text, buttons: vec![Button::new(&ask, msg!("backlog-set-aside")).danger()] }
    }
}

pub(super) fn question(record: &DamagedRecord) -> Card {
    let (name, loss) = described(&record.key);
    let confirm = Backlog::SetAside(Damage::of(&record.key));
    Card::from(msg!("backlog-set-aside-question", name = name, loss = Keyword(loss))).buttons([
        Button::new(&confirm, msg!("backlog-yes-set-aside")).danger(),
        Button::new(&Backlog::Show, msg!("back")),
    ])
}

/// Whose messages an outbox holds. The library's ids are stored, so they do not change.
fn outbox(id: &str) -> Text {
    match id.split_once('-') {
        Some(("avalon", channel)) => msg!("backlog-avalon", channel = ChannelId::new(channel)),
        Some(("rotation", channel)) => msg!("backlog-rotation", channel = ChannelId::new(channel)),
        Some(("tribe", "roles")) => msg!("backlog-tribe-roles"),
        Some(("swap", "notices")) => msg!("backlog-notices"),
        Some(("swap", number)) => msg!("backlog-swap", swap = number),
        _ => id.to_text(),
    }
}

/// What a record holds, and the keyword for what setting it aside loses.
fn described(key: &Key) -> (Text, &'static str) {
    let (id, channel) = (key.id(), ChannelId::new(key.id()));
    match key.kind() {
        "castlists" => (msg!("backlog-castlists"), "everything"),
        "template" => (msg!("backlog-templates"), "everything"),
        "settings" => (msg!("backlog-settings"), "everything"),
        "ceremony" | "progress" => (msg!("backlog-ceremony", swap = id), "swap"),
        "draft" => (msg!("backlog-draft", swap = id), "swap"),
        "commitment" => (msg!("backlog-draw", swap = id), "receipt"),
        "avalon" => (msg!("backlog-avalon", channel = channel), "game"),
        "avalon-player" => (msg!("backlog-avalon-player", player = player(&id)), "everything"),
        "avalon-totals" => (msg!("backlog-avalon-totals"), "everything"),
        "rotation" => (msg!("backlog-rotation", channel = channel), "game"),
        "outbox" => (msg!("backlog-messages", name = outbox(id)), "messages"),
        "outbox-page" | "events" => (msg!("backlog-queue"), "messages"),
        "desk" | "alarm" => (msg!("backlog-bookkeeping"), "nothing"),
        _ => (msg!("backlog-bookkeeping"), "other"),
    }
}
