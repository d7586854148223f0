//! The exact odds of a draw, in words.

use showrunner::swap::{Count, DrawError, Forced, Odds};
use showrunner::{SwapError, SwapPreview};

use crate::router::Fault;
use crate::ui::{Card, Markdown, md};
use crate::{Error, RoleId, UserId};

type Preview = SwapPreview<UserId, RoleId>;

const FORCED_SHOWN: usize = 6;

/// The part of a preview. Rules that cannot hold are an error, which names the conflict.
pub(super) async fn summary(preview: &Preview) -> Result<Option<Markdown>, Fault> {
    let odds = match preview.odds().await {
        Ok(Some(odds)) if odds.count().to_u128() != Some(1) => odds,
        Ok(_) => return Ok(None),
        Err(Error::Swap(SwapError::Draw(DrawError::OutOfWork))) => {
            return Ok(Some(md!(
                "**Odds**\nThese rules are too intricate to count. If they also rule out an exactly \
                 even draw, the bot searches for tribes that obey them, and the summary says so."
            )));
        }
        Err(error) => return Err(error.into()),
    };
    let mut text =
        md!("**Odds**\n{} possible outcomes, all equally likely.", rounded(&odds.count()));
    let groups = alike(
        preview.players.iter().map(|player| (chances(preview, &odds, player.id), &player.name)),
    );
    let lines = groups.iter().map(|(chances, names)| match groups.len() {
        1 => md!("- Everyone: {}", chances),
        _ => md!("- {}: {}", Markdown::list(names, ", ", 120), chances),
    });
    text.push_line(&Markdown::list(lines, "\n", 1400));
    let pairs = odds.forced().filter_map(|forced| match forced {
        Forced::Together(a, b) => Some(md!("- {} and {} always share a tribe", a, b)),
        Forced::Apart(a, b) => Some(md!("- {} and {} never share a tribe", a, b)),
        _ => None,
    });
    let mut pairs: Vec<Markdown> = pairs.take(FORCED_SHOWN + 1).collect();
    if let Some(last) = pairs.get_mut(FORCED_SHOWN) {
        *last = md!("- The rules settle more pairs than these");
    }
    text.push_line(&Markdown::join(pairs, "\n"));
    Ok(Some(text))
}

/// One player's chance of each tribe and of each tribemate.
pub(super) async fn of_player(preview: &Preview, player: UserId) -> Result<Card, Fault> {
    let odds = preview.odds().await?.ok_or(Fault::Stale)?;
    if odds.left_over(&player).is_none() {
        return Err(Fault::Refused(md!("{} is not in this draw.", player)));
    }
    let others = preview.players.iter().filter(|other| other.id != player);
    let mut others: Vec<_> =
        others.filter_map(|o| Some((odds.together(&player, &o.id)?, &o.name))).collect();
    others.sort_by(|a, b| b.0.favourable().cmp(a.0.favourable()));
    let groups =
        alike(others.into_iter().map(|(chance, name)| (md!("{}", chance.to_string()), name)));
    let lines = groups
        .iter()
        .map(|(chance, names)| md!("- {}: {}", chance, Markdown::list(names, ", ", 700)));
    Ok(Card::from(md!("## 🎲 Odds for {}\n{}", player, chances(preview, &odds, player)))
        .text(md!("**Chance of sharing a tribe**\n{}", Markdown::join(lines, "\n"))))
}

fn chances(preview: &Preview, odds: &Odds<UserId, RoleId>, player: UserId) -> Markdown {
    let tribes = preview.sizes.iter().filter_map(|(tribe, _)| {
        let chance = odds.on_tribe(&player, &tribe.id).filter(|chance| !chance.is_impossible())?;
        Some(md!("{} {}", Markdown::escaped(&tribe.name, 24), chance.to_string()))
    });
    let left_over = odds.left_over(&player).filter(|chance| !chance.is_impossible());
    Markdown::join(
        tribes.chain(left_over.map(|chance| md!("left over {}", chance.to_string()))),
        ", ",
    )
}

/// Gathers the names that have the same text, in order of first appearance.
fn alike<'a>(
    rows: impl Iterator<Item = (Markdown, &'a String)>,
) -> Vec<(Markdown, Vec<&'a String>)> {
    let mut groups: Vec<(Markdown, Vec<&String>)> = Vec::new();
    for (text, name) in rows {
        match groups.iter_mut().find(|(known, _)| *known == text) {
            Some((_, names)) => names.push(name),
            None => groups.push((text, vec![name])),
        }
    }
    groups
}

fn rounded(count: &Count) -> Markdown {
    let digits = count.to_string();
    match digits.as_bytes() {
        [first, second, ..] if digits.len() > 12 => {
            md!("About {}.{} × 10^{}", first - b'0', second - b'0', digits.len() - 1)
        }
        _ => md!("{}", digits),
    }
}
