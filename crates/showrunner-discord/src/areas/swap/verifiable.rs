//! A verifiable draw: choosing its randomness, the commitment, contributions and the receipt.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner::castlist::SwapNumber;
use showrunner::swap::{Awaited, Digest, DrandRound, MAX_CONTRIBUTION_CHARS, Randomness, Receipt};
use showrunner::{CommitmentEvent, CommitmentState, CommitmentStatus};

use super::{Preview, Previewed};
use crate::UserId;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, MAX_CHOICES, Markdown, Modal, Select, TextInput, md};

/// Long enough for everyone to see that the commitment was posted before the round.
const ROUND_AHEAD: Duration = Duration::from_mins(1);

/// Each number is a swap's.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Verifiable {
    Ask(Previewed),
    Commit(Previewed, Source),
    Show(SwapNumber),
    AskForSeal(SwapNumber),
    Seal(SwapNumber),
    AskForText(SwapNumber),
    Text(SwapNumber),
    AskToCancel(SwapNumber),
    Cancel(SwapNumber),
    Repost(SwapNumber),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Source {
    Drand,
    Open,
    Sealed,
}

impl Action for Verifiable {
    const AREA: &'static str = "ver";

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

    fn modal(&self, _: &Context<'_>) -> Option<Modal> {
        Some(match *self {
            Self::AskForSeal(number) => Modal::new(&Self::Seal(number), "Seal your text").text(
                "seal",
                "Your seal",
                "The SHA-256 hash, not the text itself",
                TextInput::line(80),
            ),
            Self::AskForText(number) => Modal::new(&Self::Text(number), "Add to the draw").text(
                "text",
                "Your text",
                "Something nobody could guess. Everyone will see it.",
                TextInput::line(MAX_CONTRIBUTION_CHARS),
            ),
            _ => return None,
        })
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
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
                show.seal_contribution(guild, number, &cx.user, typed.parse()?).await?
            }
            Self::Text(number) => {
                show.contribute(guild, number, &cx.user, &cx.field::<String>("text")?).await?
            }
            Self::AskToCancel(number) => return Ok(cx.privately(question(number))),
            Self::Cancel(number) => {
                show.cancel_commitment(guild, number, &cx.user).await?;
                show.commitment(guild, number).await?
            }
            Self::Repost(number) => {
                let CommitmentState::Published(receipt) =
                    show.commitment(guild, number).await?.state
                else {
                    return Err(Fault::Stale);
                };
                cx.post(receipt_card(number, &receipt)).await?;
                return Ok(Reply::private(md!("The receipt is posted.")));
            }
            Self::AskForSeal(_) | Self::AskForText(_) => return Err(Fault::Malformed),
        };
        Ok(cx.privately(screen(cx, &status)))
    }
}

fn sources(previewed: Previewed, has_beacon: bool) -> Card {
    let commit = |source| Verifiable::Commit(previewed, source);
    let people = |name| Select::users(&[]).pick(1, MAX_CHOICES).placeholder(name);
    Card::from(md!(
        "## 🔏 A draw that players can check\nThe bot posts a hash of the players, tribes and \
         rules now, draws from randomness that comes later, and posts a receipt after the last \
         reveal. The receipt shows every rule, and giving the draw up stays on record.\n\
         - **drand** is a public beacon, and takes a minute.\n\
         - **Contributors** each type a line. Whoever runs the bot could help the last one steer.\n\
         - **Sealed contributors** each give a hash first, so one honest person is enough."
    ))
    .select(&commit(Source::Open), people("Contributors"))
    .select(&commit(Source::Sealed), people("Sealed contributors"))
    .buttons([
        Button::new(&commit(Source::Drand), "Use drand").success().enabled(has_beacon),
        Button::new(&Preview::Show(previewed.0), "Back"),
    ])
}

fn question(number: SwapNumber) -> Card {
    Card::from(md!("## Cancel the draw?\nThe players are told, and it stays in the history."))
        .buttons([
            Button::new(&Verifiable::Cancel(number), "Yes, cancel it").danger(),
            Button::new(&Verifiable::Show(number), "Back"),
        ])
}

fn screen(cx: &Context<'_>, status: &CommitmentStatus<UserId>) -> Card {
    let number = status.number;
    let card = Card::from(md!("## 🔏 Swap {}\nCommitment: `{}`", number, hex(&status.commitment)));
    let awaited = match &status.state {
        CommitmentState::Waiting(awaited) => awaited,
        CommitmentState::Published(_) => return card.text(md!("Its receipt is posted.")),
        CommitmentState::Cancelled => return card.text(md!("It was cancelled.")),
        _ => return card.text(waiting_for(None)),
    };
    let mut card = card.text(waiting_for(Some(awaited)));
    let mut buttons = Vec::new();
    match awaited {
        Awaited::Seals(who) if who.contains(&cx.user) => {
            card = card.text(md!(
                "Think of a text that nobody could guess, and keep it. On your own device, take \
                 the SHA-256 of this line with your text at its end:\n```\n{}:{}:\n```",
                hex(&status.commitment),
                cx.user.get()
            ));
            buttons.push(Button::new(&Verifiable::AskForSeal(number), "Give my seal").primary());
        }
        Awaited::Contributions(who) if who.contains(&cx.user) => buttons.push(text_button(number)),
        _ => {}
    }
    buttons.push(Button::new(&Verifiable::Show(number), "Refresh"));
    if cx.is_host() {
        buttons.push(Button::new(&Verifiable::AskToCancel(number), "Cancel draw").danger());
    }
    card.buttons(buttons)
}

fn hex(digest: &Digest) -> Markdown {
    Markdown::trusted(digest.to_string())
}

fn text_button(number: SwapNumber) -> Button {
    Button::new(&Verifiable::AskForText(number), "Give my text").primary()
}

fn waiting_for(awaited: Option<&Awaited<UserId>>) -> Markdown {
    let named = |who: &[UserId]| Markdown::list(who, ", ", 2500);
    match awaited {
        Some(Awaited::Round(round)) => {
            md!("Waiting for round {} of drand's quicknet, due {}.", round.number(), round.time())
        }
        Some(Awaited::Seals(who)) => md!("Waiting for a seal from {}.", named(who)),
        Some(Awaited::Contributions(who)) => md!("Waiting for a text from {}.", named(who)),
        _ => md!("The result is fixed. Its receipt follows the last reveal."),
    }
}

/// Says what comes next. `is_new` if a stage has just begun, which notifies those whom it needs.
fn prompting(
    text: Markdown,
    number: SwapNumber,
    awaited: Option<&Awaited<UserId>>,
    is_new: bool,
) -> Card {
    let (who, button) = match awaited {
        Some(Awaited::Seals(who)) => {
            (who, Button::new(&Verifiable::Show(number), "Seal a text").primary())
        }
        Some(Awaited::Contributions(who)) => (who, text_button(number)),
        _ => return Card::from(text).text(waiting_for(awaited)),
    };
    let notified = who.iter().copied().filter(|_| is_new);
    Card::from(text).beside(waiting_for(awaited), button).ping(notified)
}

fn receipt_card(number: SwapNumber, receipt: &Receipt) -> Card {
    let card = Card::from(md!(
        "## 🔏 Receipt of swap {}\nAnyone can repeat the draw from this file. It has to match the \
         reveals, and the commitment that was posted before them:\n`{}`",
        number,
        hex(&receipt.commitment())
    ));
    card.file("receipt.json", serde_json::to_string(receipt).unwrap_or_default())
        .buttons([Button::new(&Verifiable::Repost(number), "Post it again")])
}

pub(crate) fn commitment_cards(number: SwapNumber, event: &CommitmentEvent<UserId>) -> Vec<Card> {
    vec![match event {
        CommitmentEvent::Committed { commitment, awaited, .. } => {
            let text = md!(
                "# 🔏 Swap {} is committed\nThis hash fixes its players, tribes and rules before \
                 its randomness exists:\n`{}`",
                number,
                hex(commitment)
            );
            prompting(text, number, awaited.as_ref(), true)
        }
        CommitmentEvent::Sealed { by, seal, awaited, .. } => {
            let was_last = matches!(awaited, Some(Awaited::Contributions(_)));
            prompting(md!("{} sealed `{}`", by, hex(seal)), number, awaited.as_ref(), was_last)
        }
        CommitmentEvent::Contributed { by, text, awaited, .. } => {
            let text = md!("{} gave: {}", by, Markdown::escaped(text, MAX_CONTRIBUTION_CHARS));
            prompting(text, number, awaited.as_ref(), false)
        }
        CommitmentEvent::Cancelled { commitment, by, .. } => {
            let why = match by {
                Some(host) => md!("{} gave it up.", host),
                None => md!("It could not be carried out."),
            };
            md!(
                "## Swap {} is cancelled\n{} Its commitment was `{}`.",
                number,
                why,
                hex(commitment)
            )
            .into()
        }
        CommitmentEvent::Receipt(receipt) => receipt_card(number, receipt),
        _ => return Vec::new(),
    }]
}
