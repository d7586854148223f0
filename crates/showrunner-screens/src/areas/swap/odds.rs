//! The odds of a draw in words: exact, or estimated where counting is past the work limit.

use showrunner::swap::{Count, DrawError, Estimate, EstimatedOdds, Forced, Odds};
use showrunner::{Error, SwapError, SwapPreview};

use crate::prelude::*;

const FORCED_SHOWN: usize = 6;

/// The part of a preview. Rules that cannot hold are an error, which names the conflict.
pub(super) async fn summary<P: Id, T: Id>(
    preview: &SwapPreview<P, T>,
) -> Result<Option<Text>, Fault> {
    let odds = match preview.odds().await {
        Ok(Some(odds)) if odds.count().to_u128() != Some(1) => odds,
        Ok(_) => return Ok(None),
        Err(Error::Swap(SwapError::Draw(DrawError::OutOfWork))) => {
            return Ok(Some(msg!("odds-too-intricate")));
        }
        Err(error) => return Err(error.into()),
    };
    let mut text = msg!("odds-outcomes", count = rounded(&odds.count()));
    let groups =
        alike(preview.players.iter().map(|it| (chances(preview, &odds, &it.id), &it.name)));
    let lines = groups.iter().map(|(chances, names)| {
        if groups.len() == 1 {
            msg!("odds-everyone", chances = chances)
        } else {
            md!("- {}: {}", Text::list(names, ", ", 120), chances)
        }
    });
    text.push_line(&Text::list(lines, "\n", 1400));
    let pairs = odds.forced().filter_map(|forced| match forced {
        Forced::Together(a, b) => Some(msg!("odds-together", a = player(&a), b = player(&b))),
        Forced::Apart(a, b) => Some(msg!("odds-apart", a = player(&a), b = player(&b))),
        // The chances above say the rest.
        _ => None,
    });
    let mut pairs: Vec<Text> = pairs.take(FORCED_SHOWN + 1).collect();
    if let Some(last) = pairs.get_mut(FORCED_SHOWN) {
        *last = msg!("odds-more-pairs");
    }
    text.push_line(&Text::join(pairs, "\n"));
    Ok(Some(text))
}

/// One player's chance of each tribe and of each tribemate.
pub(super) async fn of_player<P: Id, T: Id>(
    preview: &SwapPreview<P, T>,
    who: &P,
) -> Result<Card, Fault> {
    let odds = match preview.odds().await {
        Err(Error::Swap(SwapError::Draw(DrawError::OutOfWork))) => {
            return estimated(preview, &preview.estimate_odds().await?.ok_or(Fault::Stale)?, who);
        }
        exact => exact?.ok_or(Fault::Stale)?,
    };
    if odds.left_over(who).is_none() {
        return Err(Fault::Refused(msg!("odds-not-in-draw", player = player(who))));
    }
    let others = preview.players.iter().filter(|other| other.id != *who);
    let mut others: Vec<_> =
        others.filter_map(|it| Some((odds.together(who, &it.id)?, &it.name))).collect();
    others.sort_by(|a, b| b.0.favourable().cmp(a.0.favourable()));
    let others = others.into_iter().map(|(chance, name)| (chance.to_string().to_text(), name));
    Ok(card(who, &chances(preview, &odds, who), others))
}

fn estimated<P: Id, T: Id>(
    preview: &SwapPreview<P, T>,
    odds: &EstimatedOdds<P, T>,
    who: &P,
) -> Result<Card, Fault> {
    let outsider = || Fault::Refused(msg!("odds-not-in-draw", player = player(who)));
    let left_over = odds.left_over(who).ok_or_else(outsider)?;
    let tribes =
        preview.sizes.iter().filter_map(|(tribe, _)| Some((odds.on_tribe(who, &tribe.id)?, tribe)));
    let others = preview.players.iter().filter(|other| other.id != *who);
    let mut others: Vec<_> =
        others.filter_map(|it| Some((odds.together(who, &it.id)?, &it.name))).collect();
    others.sort_by(|a, b| b.0.to_f64().total_cmp(&a.0.to_f64()));

    // One margin is given for all, so it is the widest.
    let all = tribes.clone().map(|it| it.0).chain(others.iter().map(|it| it.0));
    let margin = all.map(Estimate::margin).fold(left_over.margin(), f64::max);
    let about =
        |it: Estimate| msg!("odds-estimate", percent = format!("{:.0}", 100.0 * it.to_f64()));
    let tribes = tribes.map(|(it, tribe)| md!("{} {}", Text::typed(&tribe.name, 24), about(it)));
    let left_over =
        (preview.leftover_count > 0).then(|| msg!("odds-left-over", chance = about(left_over)));
    let chances = Text::join(tribes.chain(left_over), ", ");
    let margin = (100.0 * margin).ceil().to_string();
    let card = card(who, &chances, others.into_iter().map(|(it, name)| (about(it), name)));
    Ok(card.text(msg!("odds-estimated", draws = odds.draws(), margin = margin)))
}

fn card<'a>(
    who: &impl Id,
    tribes: &Text,
    others: impl Iterator<Item = (Text, &'a String)>,
) -> Card {
    let groups = alike(others);
    let room = 700.min(3000 / groups.len().max(1));
    let lines =
        groups.iter().map(|(chance, names)| md!("- {}: {}", chance, Text::list(names, ", ", room)));
    Card::from(msg!("odds-title", player = player(who), chances = tribes))
        .text(msg!("odds-tribemates", chances = Text::list(lines, "\n", 3300)))
}

fn chances<P: Id, T: Id>(preview: &SwapPreview<P, T>, odds: &Odds<P, T>, who: &P) -> Text {
    let tribes = preview.sizes.iter().filter_map(|(tribe, _)| {
        let chance = odds.on_tribe(who, &tribe.id).filter(|chance| !chance.is_impossible())?;
        Some(md!("{} {}", Text::typed(&tribe.name, 24), chance.to_string()))
    });
    let left_over = odds.left_over(who).filter(|chance| !chance.is_impossible());
    let left_over = left_over.map(|chance| msg!("odds-left-over", chance = chance.to_string()));
    Text::join(tribes.chain(left_over), ", ")
}

/// Gathers the names that have the same text, in order of first appearance.
fn alike<'a>(rows: impl Iterator<Item = (Text, &'a String)>) -> Vec<(Text, Vec<&'a String>)> {
    let mut groups: Vec<(Text, Vec<&String>)> = Vec::new();
    for (text, name) in rows {
        match groups.iter_mut().find(|(known, _)| *known == text) {
            Some((_, names)) => names.push(name),
            None => groups.push((text, vec![name])),
        }
    }
    groups
}

fn rounded(count: &Count) -> Text {
    let digits = count.to_string();
    match digits.as_bytes() {
        [first, second, ..] if digits.len() > 12 => {
            msg!(
                "odds-about",
                units = first - b'0',
                tenths = second - b'0',
                power = digits.len() - 1
            )
        }
        _ => Text::literal(digits),
    }
}
