//! A host's controls over a ceremony.

use serde::{Deserialize, Serialize};
use showrunner::castlist::SwapNumber;
use showrunner::swap::StepKey;
use showrunner::{Activity, CeremonyState, CeremonyStatus};

use super::hub;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Markdown, md};
use crate::{RoleId, UserId};

/// Each names its swap, so that an old button cannot touch a later one.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Control {
    Show(SwapNumber),
    Pause(SwapNumber),
    Resume(SwapNumber),
    SkipToEnd(SwapNumber),
    Retry(SwapNumber, StepKey),
    Skip(SwapNumber, StepKey),
    AskToCancel(SwapNumber),
    Cancel(SwapNumber),
}

impl Action for Control {
    const AREA: &'static str = "run";

    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let status = match self {
            Self::Show(number) => show.ceremony(guild, number).await?,
            Self::Pause(number) => show.pause_ceremony(guild, number).await?,
            Self::Resume(number) => show.resume_ceremony(guild, number).await?,
            Self::SkipToEnd(number) => show.skip_ceremony_to_end(guild, number).await?,
            Self::Retry(number, step) => show.retry_ceremony_step(guild, number, step).await?,
            Self::Skip(number, step) => show.skip_ceremony_step(guild, number, step).await?,
            Self::AskToCancel(number) => return Ok(cx.privately(question(number))),
            Self::Cancel(number) => show.cancel_ceremony(guild, number, &cx.user).await?,
        };
        reply(cx, &status).await
    }
}

/// The screen of whatever holds the guild.
pub(super) async fn under_way(
    cx: &Context<'_>,
    number: SwapNumber,
    activity: Activity,
) -> Result<Reply, Fault> {
    match activity {
        Activity::Ceremony => Control::Show(number).run(cx).await,
        Activity::Draft => Box::pin(super::Draft::Show(number, 0).run(cx)).await,
        Activity::Commitment => Box::pin(super::Verifiable::Show(number).run(cx)).await,
        _ => Err(Fault::Refused(md!("Swap {} is still {}.", number, activity.to_string()))),
    }
}

async fn reply(cx: &Context<'_>, status: &CeremonyStatus<UserId, RoleId>) -> Result<Reply, Fault> {
    let number = status.number;
    let cancel = Button::new(&Control::AskToCancel(number), "Cancel swap").danger();
    let cancel = cancel.enabled(!status.is_applied && !status.is_cancelled);
    let skip =
        Button::new(&Control::SkipToEnd(number), "Skip to the end").enabled(!status.is_cancelled);
    let (state, mut buttons) = match &status.state {
        // Only the summary is left, and it may go out before this screen could be watched.
        CeremonyState::Running(_) if status.is_applied => return ended(cx, status).await,
        CeremonyState::Running(next) => {
            let doing = if status.is_cancelled { "Giving the roles back" } else { "Under way" };
            let pause = Button::new(&Control::Pause(number), "Pause");
            (md!("{}. Next step {}.", doing, next), vec![pause, skip, cancel])
        }
        CeremonyState::Paused => {
            let resume = Button::new(&Control::Resume(number), "Resume").primary();
            (md!("Paused."), vec![resume, skip, cancel])
        }
        CeremonyState::Blocked { key: step, reason, .. } => {
            let [retry, skip, _] = unblockers(number, *step);
            (md!("Blocked. {}", Markdown::reason(reason, &[])), vec![retry, skip, cancel])
        }
        _ => return ended(cx, status).await,
    };
    buttons.push(Button::new(&Control::Show(number), "Refresh"));
    cx.watch(number);
    let (revealed, tribes) = (status.revealed.len(), Markdown::list(&status.tribes, ", ", 1000));
    let card = Card::from(md!("## 🔀 Swap {}\nInto {}, in {}.", number, tribes, status.channel))
        .text(md!("{} of {} revealed. {}", revealed, status.reveal_count, state));
    Ok(cx.privately(card.buttons(buttons)))
}

async fn ended(cx: &Context<'_>, status: &CeremonyStatus<UserId, RoleId>) -> Result<Reply, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let current = cx.show.current_swap(cx.guild).await?.map(|swap| swap.number);
    let later = current.filter(|number| *number != status.number);
    Ok(cx.privately(hub::after_swap(&castlists, status.number, status.is_cancelled, later)))
}

pub(super) fn unblockers(number: SwapNumber, step: StepKey) -> [Button; 3] {
    [
        Button::new(&Control::Retry(number, step), "Retry").primary(),
        Button::new(&Control::Skip(number, step), "Skip this step"),
        Button::new(&Control::AskToCancel(number), "Cancel swap").danger(),
    ]
}

fn question(number: SwapNumber) -> Card {
    Card::from(md!(
        "## Cancel swap {}?\nEveryone gets back the roles they had, and the castlist stays as it \
         is. The history will show that you cancelled it.",
        number
    ))
    .buttons([
        Button::new(&Control::Cancel(number), "Yes, cancel it").danger(),
        Button::new(&Control::Show(number), "No, go back"),
    ])
}
