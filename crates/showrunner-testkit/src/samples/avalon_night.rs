//! The messages of an attended Avalon table.

use std::time::Duration;

use showrunner::avalon::{RoleConfig, StepKind};
use showrunner::{AvalonId, AvalonRequest, AvalonTimers, EndVote, Id};

use super::{NAMES, Played, Studio};

impl<P: Id, T: Id> Studio<P, T> {
    /// A game that changes players and is ended by vote, and a rematch that everyone abandons.
    pub(super) async fn avalon_night(&self) -> Played<P, T> {
        let Self { show, guild, players, .. } = self;
        let minute = Duration::from_mins(1);
        let timers = AvalonTimers::new().remind_after(minute);
        let timers = StepKind::all().iter().fold(timers, |it, &kind| it.limit(kind, minute));
        let request =
            AvalonRequest::new(players[0].clone(), self.channel.clone(), RoleConfig::new());
        let game = show.open_avalon(guild, &request.attended(timers).host_name(NAMES[0])).await?.id;
        for (player, name) in players.iter().zip(NAMES).skip(1) {
            show.join_avalon_as(guild, &game, player, name).await?;
        }
        show.leave_avalon(guild, &game, &players[0]).await?;
        show.remove_from_avalon(guild, &game, &players[6]).await?;
        show.start_avalon(guild, &game).await?;
        show.pause_avalon(guild, &game, &players[1]).await?;
        show.resume_avalon(guild, &game, &players[2]).await?;
        self.hand_over(&game, false).await?;
        self.hand_over(&game, true).await?;
        for player in &players[..3] {
            show.vote_to_end_avalon(guild, &game, player, EndVote::ShowRoles).await?;
        }

        let rematch = show.rematch_avalon(guild, &game, &players[0]).await?.id;
        show.start_avalon(guild, &rematch).await?;
        self.settle().await
    }

    /// Has the first player ask for the sixth's seat.
    async fn hand_over(&self, game: &AvalonId, agrees: bool) -> Played<P, T> {
        let Self { show, guild, players: [substitute, .., holder, _], .. } = self;
        let offer =
            show.offer_avalon_substitute(guild, game, substitute, Some(NAMES[0]), holder).await?;
        show.answer_avalon_offer(guild, game, holder, offer, agrees).await.map(drop)
    }
}
