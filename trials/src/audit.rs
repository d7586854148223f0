//! Holds what the players saw against what the store says.

use std::collections::BTreeMap;

use showrunner::castlist::SwapNumber;
use showrunner::{CeremonyState, GuildId};

use crate::{Entry, Fallible, PLAYERS, Show, Step};

/// A step that was delivered again, by its places in the journal.
#[derive(Debug, Clone, Copy)]
pub struct Repeat {
    /// Its first delivery.
    pub first: usize,
    /// This one.
    pub again: usize,
}

/// The steps of a guild's ceremony, which must be finished and in its castlists.
async fn script(show: &Show, guild: &GuildId) -> Fallible<Vec<Step>> {
    let (ceremony, castlists) =
        (show.ceremony(guild, SwapNumber::new(1)).await?, show.castlists(guild).await?);
    let mut players: Vec<_> = ceremony.revealed.iter().map(|(player, _)| *player).collect();
    players.sort_unstable();
    let seated = |(player, tribe): &(u64, u64)| castlists.lineup().tribe_of(player) == Some(tribe);
    if ceremony.state != CeremonyState::Finished
        || !players.into_iter().eq(PLAYERS)
        || !ceremony.revealed.iter().all(seated)
        || castlists.archives().count() != 1
    {
        return Err(format!("guild {guild} did not end with its swap applied: {ceremony:?}").into());
    }
    let seats = ceremony.revealed.into_iter();
    let seats = seats.flat_map(|(p, tribe)| [Step::Reveal(p, tribe), Step::Grant(p, tribe)]);
    Ok([Step::Opening].into_iter().chain(seats).chain([Step::Summary]).collect())
}

/// Checks that each of `guilds` guilds saw its whole ceremony, in order and as it is stored, and
/// gives the repeats for the caller to account for.
///
/// # Errors
/// At a lost, misplaced or redrawn step.
pub async fn audit(show: &Show, entries: &[Entry], guilds: usize) -> Fallible<Vec<Repeat>> {
    let mut firsts = BTreeMap::<&GuildId, Vec<usize>>::new();
    let mut repeats = Vec::new();
    for (again, entry) in entries.iter().enumerate() {
        let firsts = firsts.entry(&entry.guild).or_default();
        let same = |first: &&usize| {
            (entries[**first].step, &entries[**first].key) == (entry.step, &entry.key)
        };
        match firsts.iter().find(same) {
            Some(&first) => repeats.push(Repeat { first, again }),
            None => firsts.push(again),
        }
    }
    for guild in (0..guilds).map(GuildId::new) {
        let seen = firsts.remove(&guild).unwrap_or_default();
        let seen: Vec<_> = seen.into_iter().map(|first| entries[first].step).collect();
        let stored = script(show, &guild).await?;
        if seen != stored {
            return Err(format!("guild {guild} saw {seen:?}, but the store has {stored:?}").into());
        }
    }
    match firsts.keys().next() {
        Some(guild) => Err(format!("guild {guild} should have seen nothing").into()),
        None => Ok(repeats),
    }
}
