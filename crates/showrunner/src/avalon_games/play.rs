//! A game's moves, views and early end.

use super::stored::{Stage, Stored};
use super::{AvalonEvent, AvalonId, AvalonTable};
use crate::avalon::{Move, MoveError, SeatView, Step};
use crate::{ChannelId, Error, GuildId, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// A channel's latest Avalon lobby or game, as anybody may see it.
    ///
    /// ```
    #[doc = scene!(lobby)]
    /// let table = show.avalon_table(&guild, game.channel()).await?.unwrap();
    /// assert_eq!((table.id, table.host), (game, ana));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or the game cannot be read.
    pub async fn avalon_table(
        &self,
        guild: &GuildId,
        channel: &ChannelId,
    ) -> Result<Option<AvalonTable<P>>, Error<P, T>> {
        Ok(self.read_avalon(guild, channel).await?.map(|stored| stored.table(channel)))
    }

    /// A game as one of its players sees it, for their eyes only.
    ///
    /// ```
    #[doc = scene!(avalon)]
    /// let seat = show.avalon_seat(&guild, &game, &ana).await?;
    /// assert!(seat.public.roles.contains(&seat.role.role));
    /// assert!(show.avalon_seat(&guild, &game, &77).await.is_err()); // A spectator has no seat.
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Avalon`] if there is no such game or they are not in it, or a failure of the store.
    pub async fn avalon_seat(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        player: &P,
    ) -> Result<SeatView<P>, Error<P, T>> {
        let found = self.read_avalon(guild, id.channel()).await?;
        Ok(Stored::named(found, id)?.seat_view(player)?)
    }

    /// Makes a player's move, and gives their view after it.
    ///
    /// The move and its messages are saved in one commit. Moves that arrive together, from any
    /// number of processes, all count. A move that opens the Merlin quiz starts its
    /// [clock](crate::AVALON_QUIZ_TIME).
    ///
    /// ```
    #[doc = scene!(avalon)]
    /// use showrunner::avalon::{Move, Prompt};
    ///
    /// let view = show.avalon_seat(&guild, &game, &ana).await?.public;
    /// let team = Move::Propose(vec![ana, bo]);
    /// let after = show.play_avalon(&guild, &game, &view.leader, view.step, &team).await?;
    /// assert_eq!(after.prompt, Some(Prompt::Vote));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`AvalonError::Move`](crate::AvalonError::Move) if the rules refuse it, another
    /// [`Error::Avalon`] if there is no such game,
    /// or a failure of the store. After that it is safe to send the same move again.
    pub async fn play_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        player: &P,
        step: Step,
        action: &Move<P>,
    ) -> Result<SeatView<P>, Error<P, T>> {
        let ((), mut stored) = self
            .change_avalon::<()>(guild, id, &|stored, news| {
                let events = stored.game()?.play(player, step, action)?;
                stored.report(events, news);
                Ok(())
            })
            .await?;
        Ok(stored.seat_view(player)?)
    }

    /// Calls off a lobby or a game, and frees its channel. The roles are forgotten, not revealed.
    ///
    /// ```
    #[doc = scene!(avalon)]
    /// show.cancel_avalon(&guild, &game).await?;
    /// let table = show.avalon_table(&guild, game.channel()).await?.unwrap();
    /// assert_eq!(table.state, AvalonState::Cancelled);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Avalon`] if the game is gone or already over, or a failure of the store.
    pub async fn cancel_avalon(&self, guild: &GuildId, id: &AvalonId) -> Result<(), Error<P, T>> {
        self.change_avalon::<()>(guild, id, &|stored, news| {
            if stored.is_finished() {
                return Err(stored.game().err().unwrap_or(MoveError::GameOver.into()));
            }
            // Keeping the table for a rematch would raise the format of a plain game.
            if stored.watch.is_some() {
                stored.stop();
            } else {
                stored.stage = Stage::Cancelled;
            }
            news.announce(AvalonEvent::Cancelled);
            Ok(())
        })
        .await?;
        Ok(())
    }
}
