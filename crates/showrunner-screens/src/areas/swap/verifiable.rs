//! A verifiable draw: choosing its randomness, the commitment, contributions and the receipt.

use std::time::Duration;

use showrunner::castlist::SwapNumber;
use showrunner::swap::{Awaited, Digest, DrandRound, MAX_CONTRIBUTION_CHARS, Randomness, Receipt};
use showrunner::{CommitmentEvent, CommitmentState, CommitmentStatus};

use super::actions::{Preview, Previewed, Source, Verifiable};
use crate::prelude::*;

/// Long enough for everyone to see that the commitment was posted before the round.
const ROUND_AHEAD: Duration = Duration::from_mins(1);

impl<P: Id, T: Id> Handler<P, T> for Verifiable {
    fn access(&self) -> Access {
        match self {
            Self::Show(_)
            | Self::AskForSeal(_)
            | Self::Seal(_)
            | Self::AskForText(_)
            | Self::Text(_) => Access::Anyone,
            _ => Access::Host,
        }
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        Some(match *self {
            Self::AskForSeal(number) => {
                Form::new(&Self::Seal(number), msg!("verifiable-seal-form")).text(
                    "seal",
                    msg!("verifiable-seal-label"),
                    msg!("verifiable-seal-help"),
                    TextInput::line(80),
                )
            }
            Self::AskForText(number) => {
                Form::new(&Self::Text(number), msg!("verifiable-text-form")).text(
                    "text",
                    msg!("verifiable-text-label"),
                    msg!("verifiable-text-help"),
                    TextInput::line(MAX_CONTRIBUTION_CHARS),
                )
            }
            _ => return None,
        })
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let status = match self {
            Self::Ask(previewed) => {
                previewed.panel(cx).await?;
                return Ok(cx.privately(sources(previewed, show.has_beacon())));
            }
            Self::Commit(previewed, source) => {
                let request = previewed.request(cx).await?;
                let randomness = match source {
                    Source::Drand => Randomness::Drand(DrandRound::after(show.now() + ROUND_AHEAD)),
                    Source::Open => Randomness::Contributions(cx.values()?),
                    Source::Sealed => Randomness::SealedContributions(cx.values()?),
                };
                let status = show.commit_to_swap(guild, &request, &randomness).await?;
                previewed.close(cx).await;
                status
            }
            Self::Show(number) => show.commitment(guild, number).await?,
            Self::Seal(number) => {
                // `sha256sum` prints a dash after the hash.
                let typed = cx.field::<String>("seal")?.trim_matches([' ', '-']).to_lowercase();
                show.seal_contribution(guild, number, cx.user, typed.parse()?).await?
            }
            Self::Text(number) => {
                show.contribute(guild, number, cx.user, &cx.field::<String>("text")?).await?
            }
            Self::AskToCancel(number) => return Ok(cx.privately(question(number))),
            Self::Cancel(number) => {
                show.cancel_commitment(guild, number, cx.user).await?;
                show.commitment(guild, number).await?
            }
            Self::Repost(number) => {
                let CommitmentState::Published(receipt) =
                    show.commitment(guild, number).await?.state
                else {
                    return Err(Fault::Stale);
                };
                cx.post(receipt_card(number, &receipt, cx.receipt_page)).await?;
                return Ok(Reply::private(msg!("verifiable-reposted")));
            }
            Self::AskForSeal(_) | Self::AskForText(_) => return Err(Fault::Malformed),
        };
        Ok(cx.privately(screen(cx, &status)))
    }
}

fn sources(previewed: Previewed, has_beacon: bool) -> Card {
    let commit = |source| Verifiable::Commit(previewed, source);
    let people = |name| Select::users::<u64>(&[]).pick(1, usize::MAX).placeholder(name);
    Card::from(msg!("verifiable-sources"))
        .select(&commit(Source::Open), people(msg!("verifiable-contributors")))
        .select(&commit(Source::Sealed), people(msg!("verifiable-sealed-contributors")))
        .buttons([
            Button::new(&commit(Source::Drand), msg!("verifiable-use-drand"))
                .success()
                .enabled(has_beacon),
            Button::new(&Preview::Show(previewed.0), msg!("back")),
        ])
}

fn question(number: SwapNumber) -> Card {
    Card::from(msg!("verifiable-cancel-question")).buttons([
        Button::new(&Verifiable::Cancel(number), msg!("swap-yes-cancel")).danger(),
        Button::new(&Verifiable::Show(number), msg!("back")),
    ])
}

fn screen<P: Id, T: Id>(cx: &Context<'_, P, T>, status: &CommitmentStatus<P>) -> Card {
    let (number, hash) = (status.number, hex(&status.commitment));
    let card = Card::from(msg!("verifiable-title", swap = number, hash = hash));
    let awaited = match &status.state {
        CommitmentState::Waiting(awaited) => awaited,
        CommitmentState::Fixed => return card.text(waiting_for::<P>(None)),
        CommitmentState::Published(_) => return card.text(msg!("verifiable-published")),
        CommitmentState::Cancelled => return card.text(msg!("verifiable-was-cancelled")),
        _ => return card.text(unworded()),
    };
    let mut card = card.text(waiting_for(Some(awaited)));
    let mut buttons = Vec::new();
    match awaited {
        Awaited::Seals(who) if who.contains(cx.user) => {
            let line = md!("```\n{}:{}:\n```", hash, Text::typed(&cx.user.to_string(), usize::MAX));
            card = card.text(msg!("verifiable-how-to-seal", line = line));
            buttons.push(
                Button::new(&Verifiable::AskForSeal(number), msg!("verifiable-give-seal"))
                    .primary(),
            );
        }
        Awaited::Contributions(who) if who.contains(cx.user) => buttons.push(text_button(number)),
        _ => {}
    }
    buttons.push(Button::new(&Verifiable::Show(number), msg!("refresh")));
    if cx.is_host() {
        buttons.push(
            Button::new(&Verifiable::AskToCancel(number), msg!("verifiable-cancel")).danger(),
        );
    }
    card.buttons(buttons)
}

fn hex(digest: &Digest) -> Text {
    digest.to_string().to_text()
}

fn text_button(number: SwapNumber) -> Button {
    Button::new(&Verifiable::AskForText(number), msg!("verifiable-give-text")).primary()
}

fn waiting_for<P: Id>(awaited: Option<&Awaited<P>>) -> Text {
    let named = |who: &[P]| Text::list(who.iter().map(player), ", ", 2500);
    match awaited {
        Some(Awaited::Round(round)) => {
            msg!("verifiable-awaits-round", round = round.number(), time = round.time())
        }
        Some(Awaited::Seals(who)) => msg!("verifiable-awaits-seals", players = named(who)),
        Some(Awaited::Contributions(who)) => msg!("verifiable-awaits-texts", players = named(who)),
        Some(_) => unworded(),
        None => msg!("verifiable-fixed"),
    }
}

/// Says what comes next. `is_new` if a stage has just begun, which notifies those whom it needs.
fn prompting<P: Id>(
    text: Text,
    number: SwapNumber,
    awaited: Option<&Awaited<P>>,
    is_new: bool,
) -> Card {
    let (who, button) = match awaited {
        Some(Awaited::Seals(who)) => {
            (who, Button::new(&Verifiable::Show(number), msg!("verifiable-seal-a-text")).primary())
        }
        Some(Awaited::Contributions(who)) => (who, text_button(number)),
        _ => return Card::from(text).text(waiting_for(awaited)),
    };
    Card::from(text).beside(waiting_for(awaited), button).ping(who.iter().filter(|_| is_new))
}

fn receipt_card(number: SwapNumber, receipt: &Receipt, page: Option<&str>) -> Card {
    let mut text = msg!("verifiable-receipt", swap = number, hash = hex(&receipt.commitment()));
    if let Some(address) = page {
        text.push_line(&msg!("verifiable-receipt-page", address = Text::literal(address)));
    }
    Card::from(text)
        .file("receipt.json", serde_json::to_string(receipt).unwrap_or_default())
        .buttons([Button::new(&Verifiable::Repost(number), msg!("verifiable-repost"))])
}

pub(super) fn card<P: Id>(
    number: SwapNumber,
    event: &CommitmentEvent<P>,
    page: Option<&str>,
) -> Card {
    match event {
        CommitmentEvent::Committed { commitment, awaited, .. } => {
            let text = msg!("verifiable-committed", swap = number, hash = hex(commitment));
            prompting(text, number, awaited.as_ref(), true)
        }
        CommitmentEvent::Sealed { by, seal, awaited, .. } => {
            let was_last = matches!(awaited, Some(Awaited::Contributions(_)));
            let text = msg!("verifiable-sealed", player = player(by), seal = hex(seal));
            prompting(text, number, awaited.as_ref(), was_last)
        }
        CommitmentEvent::Contributed { by, text, awaited, .. } => {
            let text = Text::typed(text, MAX_CONTRIBUTION_CHARS);
            let text = msg!("verifiable-contributed", player = player(by), text = text);
            prompting(text, number, awaited.as_ref(), false)
        }
        CommitmentEvent::Cancelled { commitment, by, .. } => {
            let why = match by {
                Some(host) => msg!("verifiable-given-up", host = player(host)),
                None => msg!("verifiable-impossible"),
            };
            msg!("verifiable-cancelled", swap = number, why = why, hash = hex(commitment)).into()
        }
        CommitmentEvent::Receipt(receipt) => receipt_card(number, receipt, page),
        _ => unworded().into(),
    }
}
