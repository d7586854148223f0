//! A table of ten, who always take the first move that they are offered.

use showrunner::avalon::{Move, Prompt, RoleConfig, Vote};
use showrunner::{AvalonId, AvalonRequest, ChannelId, GuildId};

use crate::{Error, Show};

/// Who plays Avalon.
pub const SEATS: std::ops::Range<u64> = 0..10;

/// Opens a guild's first game, seats everyone and deals.
///
/// # Errors
/// If the store fails.
pub async fn deal(show: &Show, guild: &GuildId) -> Result<AvalonId, Error> {
    let config = RoleConfig::new().percival(true).morgana(true).lady_of_the_lake(true);
    let request = AvalonRequest::new(SEATS.start, ChannelId::new("table"), config);
    let id = show.open_avalon(guild, &request).await?.id;
    for player in SEATS.skip(1) {
        show.join_avalon(guild, &id, &player).await?;
    }
    show.start_avalon(guild, &id).await?;
    Ok(id)
}

/// Makes a player's move, and says whether they had one.
///
/// # Errors
/// If the store fails, or the move is refused.
pub async fn play(show: &Show, guild: &GuildId, id: &AvalonId, player: u64) -> Result<bool, Error> {
    let seat = show.avalon_seat(guild, id, &player).await?;
    let action = match seat.prompt {
        Some(Prompt::Propose(size)) => Move::Propose(SEATS.take(size).collect()),
        Some(Prompt::Vote) => Move::Vote(Vote::Approve),
        Some(Prompt::Quest(cards)) => Move::Quest(cards[0]),
        Some(Prompt::Inspect(candidates)) => Move::Inspect(candidates[0]),
        Some(Prompt::Assassinate(candidates)) => Move::Assassinate(candidates[0]),
        _ => return Ok(false),
    };
    show.play_avalon(guild, id, &player, seat.public.step, &action).await?;
    Ok(true)
}

/// Makes the move of the first player who has one, and says whether anybody had.
///
/// # Errors
/// As [`play`].
pub async fn play_next(show: &Show, guild: &GuildId, id: &AvalonId) -> Result<bool, Error> {
    for player in SEATS {
        if play(show, guild, id, player).await? {
            return Ok(true);
        }
    }
    Ok(false)
}
