//! The guild that most tests start from.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use showrunner_castlist::{
    Castlist, CastlistId, Castlists, FinishedSwap, SwapEffect, SwapMethod, SwapNumber,
};

pub(crate) type Guild = Castlists<u32, char>;
pub(crate) type Swap = FinishedSwap<u32, char>;

pub(crate) const HOST: u32 = 99;

/// Seconds after 23:25:09.078 UTC on 3 November 2024.
pub(crate) fn at(seconds: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(1_730_676_309_078) + Duration::from_secs(seconds)
}

/// Tribes A, B, C… of these sizes, filled in turn with players 1, 2, 3…
pub(crate) fn guild(sizes: &[usize]) -> Guild {
    let mut guild = Guild::new();
    let mut players = 1..;
    for (tribe, size) in ('A'..).zip(sizes) {
        guild.add_tribe(&CastlistId::active(), tribe).unwrap();
        players.by_ref().take(*size).for_each(|player| guild.place(player, tribe).unwrap());
    }
    guild
}

pub(crate) fn archive_as(name: &str, vanity: bool) -> SwapEffect {
    SwapEffect::replace(name.parse().unwrap()).vanity(vanity)
}

/// Deals everyone in the game round the tribes, in id order.
pub(crate) fn deal(guild: &Guild, number: u64, tribes: &str, effect: SwapEffect) -> Swap {
    let players = guild.lineup().players().filter(|(_, status)| status.is_in_game());
    FinishedSwap::new(SwapNumber::new(number), HOST, at(0), SwapMethod::Uniform, effect)
        .destinations(tribes.chars())
        .seats(players.map(|(id, _)| *id).zip(tribes.chars().cycle()))
}

/// Deals and applies a swap, with vanity on.
pub(crate) fn swap(guild: &mut Guild, number: u64, tribes: &str) {
    guild.apply_swap(deal(guild, number, tribes, archive_as("Old Tribes", true))).unwrap();
}

/// A castlist as `A[1, 2] B[3] (C)`, where C is shown as history.
pub(crate) fn shown(guild: &Guild, castlist: &Castlist<u32, char>) -> String {
    let tribes = guild.tribes_on(castlist).into_iter().map(|listed| match listed.members {
        _ if listed.is_former => format!("({})", listed.id),
        Some(members) => format!("{}{members:?}", listed.id),
        None => format!("{}?", listed.id),
    });
    tribes.collect::<Vec<_>>().join(" ")
}

pub(crate) fn active(guild: &Guild) -> String {
    shown(guild, guild.active())
}

pub(crate) fn archives(guild: &Guild) -> Vec<String> {
    guild.archives().map(|archive| shown(guild, archive)).collect()
}

/// The error of an edit that must be refused, and must change nothing.
#[track_caller]
pub(crate) fn refused<R: std::fmt::Debug, E>(
    guild: &Guild,
    edit: impl FnOnce(&mut Guild) -> Result<R, E>,
) -> E {
    let mut edited = guild.clone();
    let error = edit(&mut edited).unwrap_err();
    assert_eq!(edited, *guild, "a refused edit changed something");
    error
}
