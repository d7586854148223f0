//! The public messages of a ceremony.

use showrunner::castlist::{SwapEffect, SwapNumber};
use showrunner::swap::{Method, Outcome};
use showrunner::{Audience, CeremonyEvent, Portrait, SkippedRole, SwapSummary};

use super::actions::Control;
use super::control;
use crate::prelude::*;
use crate::voice::Voice;

const GOLD: u32 = 0xf1_c40f;
const GREEN: u32 = 0x57_f287;
const GREY: u32 = 0x99_aab5;
const PAGE: usize = 3800;
/// So many of the longest names still fit on a page.
const NAMES_IN_A_LINE: usize = 10;

/// The lines of a ceremony that `showrunner-discord`'s `Words` can replace.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum CeremonyLine<'a> {
    Opening { tribes: &'a [Text], reveals: usize },
    SplitOpening { groups: &'a [Text], reveals: usize },
    Reveal { player: &'a Text, tribe: &'a Text },
    Leftovers,
    Exile,
    Summary { tribes: &'a [Text], archive: Option<&'a Text> },
    Unplaced,
    Cancelled,
    Undone { swap: SwapNumber, host: &'a Text },
}

pub(crate) type LineHook = dyn Fn(&CeremonyLine<'_>) -> Option<Text> + Send + Sync;

fn bold(names: &[Text]) -> Text {
    Text::all(names.iter().map(|name| md!("**{}**", name)))
}

fn before(reveals: usize, mut opening: Text) -> Text {
    opening.push_line(&(reveals > 0).then(|| msg!("ceremony-to-come", count = reveals)).to_text());
    opening
}

impl ToText for CeremonyLine<'_> {
    fn to_text(&self) -> Text {
        match *self {
            Self::Opening { tribes: [tribe], reveals } => {
                before(reveals, msg!("ceremony-opening-merge", tribe = tribe))
            }
            Self::Opening { tribes, reveals } => {
                before(reveals, msg!("ceremony-opening", tribes = bold(tribes)))
            }
            Self::SplitOpening { groups, reveals } => {
                before(reveals, msg!("ceremony-opening-split", groups = bold(groups)))
            }
            Self::Reveal { player, tribe } => {
                msg!("ceremony-reveal", player = player, tribe = tribe)
            }
            Self::Leftovers => msg!("ceremony-leftovers"),
            Self::Exile => msg!("ceremony-exile"),
            Self::Summary { archive: None, .. } => msg!("ceremony-summary-split"),
            Self::Summary { tribes, archive } => {
                msg!("ceremony-summary", is_merge = tribes.len() == 1, archive = archive)
            }
            Self::Unplaced => msg!("ceremony-unplaced"),
            Self::Cancelled => msg!("ceremony-cancelled"),
            Self::Undone { swap, host } => msg!("ceremony-undone", swap = swap, host = host),
        }
    }
}

pub(super) struct Narrator<'a> {
    pub(super) voice: &'a Voice<'a>,
    pub(super) hook: Option<&'a LineHook>,
}

impl Narrator<'_> {
    fn line(&self, line: &CeremonyLine<'_>) -> Text {
        self.hook.and_then(|hook| hook(line)).unwrap_or_else(|| line.to_text())
    }

    pub(super) fn undone<P: Id>(&self, swap: SwapNumber, by: &P) -> Card {
        if swap.is_marooning() {
            return msg!("ceremony-marooning-undone", host = player(by)).into();
        }
        self.line(&CeremonyLine::Undone { swap, host: &player(by) }).into()
    }

    pub(super) fn cards<P: Id, T: Id>(
        &self,
        audience: &Audience<P>,
        number: SwapNumber,
        event: &CeremonyEvent<P, T>,
    ) -> Vec<Card> {
        match event {
            CeremonyEvent::Opening { tribes, reveal_count, is_temporary, .. } => {
                let names: Vec<Text> = tribes.iter().map(|tribe| tribe.name.to_text()).collect();
                let reveals = *reveal_count;
                let text = if number.is_marooning() {
                    before(reveals, msg!("ceremony-opening-marooning", tribes = bold(&names)))
                } else if *is_temporary {
                    self.line(&CeremonyLine::SplitOpening { groups: &names, reveals })
                } else {
                    self.line(&CeremonyLine::Opening { tribes: &names, reveals })
                };
                let controls = Button::new(&Control::Show(number), msg!("ceremony-controls"));
                vec![Card::from(text).accent(GOLD).buttons([controls])]
            }
            CeremonyEvent::Reveal { player, tribe, .. } => {
                let (name, home) = (player.name.to_text(), tribe.name.to_text());
                let text = self.line(&CeremonyLine::Reveal { player: &name, tribe: &home });
                vec![Card::new().accent(tribe.color).portrait(text, player.avatar.as_deref())]
            }
            CeremonyEvent::Leftovers { players, exiled, .. } => {
                let heading = if *exiled { CeremonyLine::Exile } else { CeremonyLine::Leftovers };
                self.paged(GOLD, group(self.line(&heading), players))
            }
            CeremonyEvent::Summary(summary) => self.paged(GREEN, self.summary(summary)),
            CeremonyEvent::Cancelled { skipped, .. } => {
                let heading = if number.is_marooning() {
                    msg!("ceremony-marooning-cancelled")
                } else {
                    self.line(&CeremonyLine::Cancelled)
                };
                self.paged(GREY, [heading].into_iter().chain(skips(skipped)))
            }
            CeremonyEvent::Blocked { key: step, reason, .. } => {
                let text = msg!("ceremony-blocked", swap = number, reason = Text::reason(reason));
                let card = Card::from(text).accent(GOLD);
                vec![match audience {
                    Audience::Channel(_) => card.buttons(control::unblockers(number, *step)),
                    Audience::Player(_) => card.text(msg!("ceremony-blocked-elsewhere")),
                }]
            }
            _ => vec![unworded().into()],
        }
    }

    fn summary<P: Id, T: Id>(&self, summary: &SwapSummary<P, T>) -> Vec<Text> {
        let archive = match &summary.effect {
            SwapEffect::Replace { archive_name, .. } => Some(archive_name.as_str().to_text()),
            _ => None,
        };
        let tribes: Vec<Text> = summary.tribes.iter().map(|(it, _)| it.name.to_text()).collect();
        let is_empty = summary.tribes.iter().all(|(_, members)| members.is_empty());
        if summary.method == Method::Manual && is_empty && !summary.season_over {
            let heading = msg!("ceremony-summary-manual", tribes = bold(&tribes));
            return [heading].into_iter().chain(skips(&summary.skipped)).collect();
        }
        let mut lines = vec![if summary.season_over {
            msg!("ceremony-too-late")
        } else if summary.effect == SwapEffect::Maroon {
            msg!("ceremony-summary-marooning")
        } else {
            self.line(&CeremonyLine::Summary { tribes: &tribes, archive: archive.as_ref() })
        }];
        for (tribe, members) in &summary.tribes {
            lines.extend(group(md!("### {} ({})", tribe.name, members.len()), members));
        }
        if !summary.unplaced.is_empty() {
            lines.extend(group(self.line(&CeremonyLine::Unplaced), &summary.unplaced));
        }
        if !summary.gone.is_empty() {
            lines.extend(group(msg!("ceremony-gone"), &summary.gone));
        }
        lines.extend(skips(&summary.skipped));
        lines.extend(match summary.method {
            Method::Search => Some(msg!("ceremony-by-search")),
            Method::Balanced => Some(msg!("ceremony-by-strength")),
            Method::Host => Some(msg!("ceremony-by-host")),
            // The players have seen how these came about, or take a fair draw for granted.
            Method::Uniform | Method::Manual | Method::Draft | Method::Mutiny | Method::Trade => {
                None
            }
            _ => Some(unworded()),
        });
        lines.extend(summary.receipt.as_ref().map(|it| msg!("ceremony-receipt", receipt = it)));
        lines
    }

    /// After a skip to the end, the summary is the only place that names everyone, so none is cut.
    fn paged(&self, accent: u32, lines: impl IntoIterator<Item = Text>) -> Vec<Card> {
        let pages = self.voice.pages(lines, PAGE).into_iter();
        pages.map(|page| Card::from(page).accent(accent)).collect()
    }
}

fn skips<P, T>(skipped: &[SkippedRole<P, T>]) -> impl Iterator<Item = Text> {
    let line =
        |SkippedRole { player, tribe, is_grant, outcome, .. }: &SkippedRole<P, T>| match outcome {
            Outcome::MemberLeft => msg!("ceremony-member-left", player = player.name),
            _ => msg!(
                "ceremony-skipped",
                player = player.name,
                is_grant = is_grant,
                role = tribe.name
            ),
        };
    let mut lines: Vec<Text> = skipped.iter().map(line).collect();
    lines.dedup();
    (!lines.is_empty()).then(|| msg!("ceremony-unchanged-roles")).into_iter().chain(lines)
}

fn group<P>(heading: Text, players: &[Portrait<P>]) -> impl Iterator<Item = Text> {
    let line = |players: &[Portrait<P>]| Text::join(players.iter().map(|it| &it.name), ", ");
    [heading].into_iter().chain(players.chunks(NAMES_IN_A_LINE).map(line))
}
