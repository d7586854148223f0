//! A host's controls over a ceremony.

use showrunner::castlist::SwapNumber;
use showrunner::swap::StepKey;
use showrunner::{CeremonyState, CeremonyStatus};

use super::actions::{Control, Schedule, Verifiable};
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Control {
    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let status = match self {
            Self::Show(number) => show.ceremony(guild, number).await?,
            Self::Pause(number) => show.pause_ceremony(guild, number).await?,
            Self::Resume(number) => show.resume_ceremony(guild, number).await?,
            Self::SkipToEnd(number) => show.skip_ceremony_to_end(guild, number).await?,
            Self::Retry(number, step) => show.retry_ceremony_step(guild, number, step).await?,
            Self::Skip(number, step) => show.skip_ceremony_step(guild, number, step).await?,
            Self::AskToCancel(number) => {
                return Ok(cx.privately(question(number, show.has_roles())));
            }
            Self::Cancel(number) => show.cancel_ceremony(guild, number, cx.user).await?,
        };
        Ok(cx.privately(match screen(&status) {
            Some(card) => card,
            None => {
                super::actions::Hub::after_ceremony(
                    show,
                    cx.request,
                    cx.limits,
                    status.number,
                    status.is_cancelled,
                )
                .await?
            }
        }))
    }
}

/// `None` once there is nothing left to control.
fn screen<P: Id, T: Id>(status: &CeremonyStatus<P, T>) -> Option<Card> {
    let number = status.number;
    let cancel = cancel_unless_too_late(status);
    let skip = Button::new(&Control::SkipToEnd(number), msg!("control-skip-to-end"))
        .enabled(!status.is_cancelled);
    let stuck = status.trouble.as_ref().zip(remedies(status));
    let (state, mut buttons) = match (&status.state, stuck) {
        (CeremonyState::Blocked { .. }, Some((trouble, remedies))) => {
            (msg!("control-blocked", reason = trouble), remedies.into())
        }
        (_, Some((trouble, remedies))) => {
            (msg!("trouble-ceremony", trouble = trouble), remedies.into())
        }
        // Only the summary is left, and it may go out before this screen could be watched.
        (CeremonyState::Running(_), _) if status.is_applied => return None,
        (CeremonyState::Running(next), _) => {
            let pause = Button::new(&Control::Pause(number), msg!("control-pause"));
            let state = msg!("control-running", is_cancelled = status.is_cancelled, next = next);
            (state, vec![pause, skip, cancel])
        }
        (CeremonyState::Paused, _) => {
            let resume = Button::new(&Control::Resume(number), msg!("control-resume")).primary();
            (msg!("control-paused"), vec![resume, skip, cancel])
        }
        (CeremonyState::Finished | CeremonyState::Cancelled, _) => return None,
        _ => (unworded(), vec![cancel]),
    };
    buttons.push(Button::new(&Control::Show(number), msg!("refresh")));
    let tribes = Text::list(status.tribes.iter().map(role), ", ", 1000);
    let title = msg!("control-title", swap = number, tribes = tribes, channel = status.channel);
    let progress =
        msg!("control-progress", revealed = status.revealed.len(), of = status.reveal_count);
    let mut card = Card::from(title).text(md!("{} {}", progress, state)).buttons(buttons);
    card.ceremony = Some(number);
    Some(card)
}

fn cancel_button(number: SwapNumber) -> Button {
    Button::new(&Control::AskToCancel(number), msg!("control-cancel")).danger()
}

fn cancel_unless_too_late<P, T>(status: &CeremonyStatus<P, T>) -> Button {
    cancel_button(status.number).enabled(!status.is_applied && !status.is_cancelled)
}

/// What a host can do about a ceremony's stuck step, if it has one.
pub(crate) fn remedies<P, T>(status: &CeremonyStatus<P, T>) -> Option<[Button; 3]> {
    let [retry, skip, _] = unblockers(status.number, status.stuck_step?);
    Some([retry, skip, cancel_unless_too_late(status)])
}

pub(crate) fn scheduled_button() -> Button {
    Button::new(&Schedule::Show(0), msg!("hub-scheduled"))
}

pub(crate) fn cancel_draw_button(number: SwapNumber) -> Button {
    Button::new(&Verifiable::AskToCancel(number), msg!("verifiable-cancel")).danger()
}

pub(super) fn unblockers(number: SwapNumber, step: StepKey) -> [Button; 3] {
    [
        Button::new(&Control::Retry(number, step), msg!("retry")).primary(),
        Button::new(&Control::Skip(number, step), msg!("control-skip-step")),
        cancel_button(number),
    ]
}

fn question(number: SwapNumber, has_roles: bool) -> Card {
    Card::from(msg!("control-cancel-question", swap = number, has_roles = has_roles)).buttons([
        Button::new(&Control::Cancel(number), msg!("swap-yes-cancel")).danger(),
        Button::new(&Control::Show(number), msg!("control-go-back")),
    ])
}
