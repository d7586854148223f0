//! The public messages of a ceremony.

use showrunner::castlist::{SwapEffect, SwapNumber};
use showrunner::swap::{Method, Outcome};
use showrunner::{Audience, CeremonyEvent, GuildRole, Portrait, SkippedRole, SwapSummary};

use super::{Control, control};
use crate::ui::{Button, Card, Markdown, ToMarkdown, md};
use crate::{RoleId, UserId, Words};

const GOLD: u32 = 0xf1_c40f;
const GREEN: u32 = 0x57_f287;
const GREY: u32 = 0x99_aab5;
const PAGE: usize = 3800;
/// So many of the longest names still fit on a page.
const NAMES_IN_A_LINE: usize = 10;

pub(crate) fn cards(
    words: &dyn Words,
    audience: &Audience<UserId>,
    number: SwapNumber,
    event: &CeremonyEvent<UserId, RoleId>,
) -> Vec<Card> {
    match event {
        CeremonyEvent::Opening { tribes, reveal_count: reveals, is_temporary, .. } => {
            let tribes = escaped(tribes);
            let text = if *is_temporary {
                words.split_opening(&tribes, *reveals)
            } else {
                words.opening(&tribes, *reveals)
            };
            let controls = Button::new(&Control::Show(number), "Host controls");
            vec![Card::from(Markdown::trusted(text)).accent(GOLD).buttons([controls])]
        }
        CeremonyEvent::Reveal { player, tribe, .. } => {
            let (name, home) = (player.name.to_markdown(), tribe.name.to_markdown());
            let text = Markdown::trusted(words.reveal(name.as_str(), home.as_str()));
            vec![Card::new().accent(tribe.color).portrait(text, player.avatar.as_deref())]
        }
        CeremonyEvent::Leftovers { players, exiled, .. } => {
            let heading = if *exiled { words.exile() } else { words.leftovers() };
            paged(GOLD, group(Markdown::trusted(heading), players))
        }
        CeremonyEvent::Summary(summary) => paged(GREEN, summary_lines(words, summary)),
        CeremonyEvent::Cancelled { skipped, .. } => {
            paged(GREY, [Markdown::trusted(words.cancelled())].into_iter().chain(skips(skipped)))
        }
        CeremonyEvent::Blocked { key: step, reason, .. } => {
            let reason = Markdown::reason(reason, &[]);
            let card =
                Card::from(md!("## ⏸️ Swap {} needs a host\n{}", number, reason)).accent(GOLD);
            vec![match audience {
                Audience::Channel(_) => card.buttons(control::unblockers(number, *step)),
                Audience::Player(_) => card.text(md!("Run `/swap` in the server to go on.")),
            }]
        }
        _ => Vec::new(),
    }
}

fn summary_lines(words: &dyn Words, summary: &SwapSummary<UserId, RoleId>) -> Vec<Markdown> {
    let archive = match &summary.effect {
        SwapEffect::Replace { archive_name, .. } => Some(archive_name.as_str().to_markdown()),
        _ => None,
    };
    let tribes = escaped(summary.tribes.iter().map(|(tribe, _)| tribe));
    let mut lines = vec![if summary.season_over {
        md!("# The swap came too late\nA new season began during it, so no castlist has changed.")
    } else {
        Markdown::trusted(words.summary(&tribes, archive.as_ref().map(Markdown::as_str)))
    }];
    for (tribe, members) in &summary.tribes {
        lines.extend(group(md!("### {} ({})", tribe.name, members.len()), members));
    }
    if !summary.unplaced.is_empty() {
        lines.extend(group(Markdown::trusted(words.unplaced()), &summary.unplaced));
    }
    if !summary.gone.is_empty() {
        lines.extend(group(md!("### Out of the game since the draw"), &summary.gone));
    }
    lines.extend(skips(&summary.skipped));
    lines.extend(match summary.method {
        Method::Search => Some(md!("-# The rules held, but not every outcome was equally likely.")),
        Method::Balanced => Some(md!("-# The tribes were balanced by strength.")),
        Method::Host => Some(md!("-# The host chose these tribes.")),
        _ => None,
    });
    lines.extend(summary.receipt.as_ref().map(|receipt| md!("-# Receipt: {}", receipt)));
    lines
}

fn skips(skipped: &[SkippedRole<UserId, RoleId>]) -> impl Iterator<Item = Markdown> {
    let lines = skipped.iter().map(|SkippedRole { player, tribe, is_grant, outcome, .. }| {
        let what = if *is_grant { "did not get" } else { "still has" };
        match outcome {
            Outcome::MemberLeft => md!("- {} has left the server.", player.name),
            _ => {
                md!("- {} {} the role {}: a host skipped that step.", player.name, what, tribe.name)
            }
        }
    });
    let mut lines: Vec<Markdown> = lines.collect();
    lines.dedup();
    (!lines.is_empty()).then(|| md!("### Roles that were not changed")).into_iter().chain(lines)
}

fn group(heading: Markdown, players: &[Portrait<UserId>]) -> impl Iterator<Item = Markdown> {
    let line = |players: &[Portrait<UserId>]| Markdown::join(players.iter().map(|p| &p.name), ", ");
    [heading].into_iter().chain(players.chunks(NAMES_IN_A_LINE).map(line))
}

/// After a skip to the end, the summary is the only place that names everyone, so none is cut.
fn paged(accent: u32, lines: impl IntoIterator<Item = Markdown>) -> Vec<Card> {
    Markdown::pages(lines, PAGE).into_iter().map(|page| Card::from(page).accent(accent)).collect()
}

fn escaped<'a>(tribes: impl IntoIterator<Item = &'a GuildRole<RoleId>>) -> Vec<String> {
    tribes.into_iter().map(|tribe| tribe.name.to_markdown().to_string()).collect()
}
