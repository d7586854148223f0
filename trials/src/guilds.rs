//! Every guild has the same six players, on two tribes that are about to be swapped.

use std::ops::Range;
use std::time::Duration;

use showrunner::castlist::{CastlistId, SwapNumber};
use showrunner::{ChannelId, GuildId, GuildMember, SwapError, SwapRequest};

use crate::{Error, Show};

/// Who starts every swap.
pub const HOST: u64 = 99;

/// Who plays.
pub const PLAYERS: Range<u64> = 0..6;

/// The tribes that they start on.
pub const OLD_TRIBES: [u64; 2] = [10, 11];

/// A player, with the role of their first tribe.
pub fn castaway(player: u64) -> GuildMember<u64, u64> {
    GuildMember::new(player, format!("Castaway {player}"), [OLD_TRIBES[0] + player % 2])
}

/// A swap into two new tribes.
pub fn request(pace: Duration) -> SwapRequest<u64, u64> {
    SwapRequest::new(HOST, ChannelId::new("camp"), [20, 21]).archive_name("Original").pace(pace)
}

/// Puts the players on their first tribes, unless they are there.
///
/// # Errors
/// If the store fails.
pub async fn cast(show: &Show, guild: &GuildId) -> Result<(), Error> {
    show.edit_castlists(guild, |castlists| {
        if !castlists.lineup().tribes().is_empty() {
            return Ok(());
        }
        for tribe in OLD_TRIBES {
            castlists.add_tribe(&CastlistId::active(), tribe)?;
        }
        castlists.sync(&PLAYERS.map(|player| castaway(player).into()).collect::<Vec<_>>()).map(drop)
    })
    .await
}

/// Whether a guild's first swap has been drawn.
///
/// # Errors
/// If the store fails.
pub async fn has_begun(show: &Show, guild: &GuildId) -> Result<bool, Error> {
    match show.ceremony(guild, SwapNumber::new(1)).await {
        Err(Error::Swap(SwapError::UnknownCeremony(_))) => Ok(false),
        status => status.map(|_| true),
    }
}

/// Casts a guild and draws its first swap, or does what is left of that after a crash.
///
/// # Errors
/// If the store fails.
pub async fn begin(show: &Show, guild: &GuildId, pace: Duration) -> Result<(), Error> {
    if !has_begun(show, guild).await? {
        cast(show, guild).await?;
        show.start_swap(guild, &request(pace)).await?;
    }
    Ok(())
}
