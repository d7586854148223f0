//! Every message of Avalon.

use showrunner::avalon::{Card, MerlinMode, Move, Prompt, RoleConfig, Vote};
use showrunner::{AvalonId, AvalonRequest, Error, Id, PortError};

use super::{Played, Studio};
use crate::Fault;

impl<P: Id, T: Id> Studio<P, T> {
    /// A lobby that is called off, and a game that is played to the assassination.
    pub(super) async fn avalon(&self) -> Played<P, T> {
        let Self { show, guild, players, .. } = self;
        let config = RoleConfig::new().merlin_mode(MerlinMode::SplitIntel).lady_of_the_lake(true);
        let request = AvalonRequest::new(players[0].clone(), self.channel.clone(), config);
        let called_off = show.open_avalon(guild, &request).await?.id;
        show.cancel_avalon(guild, &called_off).await?;

        let game = show.open_avalon(guild, &request).await?.id;
        for player in &players[1..] {
            show.join_avalon(guild, &game, player).await?;
        }
        show.start_avalon(guild, &game).await?;
        self.faults.inject(Fault::fail(PortError::refused("closed DMs")).to_player(&players[1]));
        while self.go_round(&game).await? {}
        Ok(())
    }

    /// Has everyone who is asked for a move make the meekest one. Says whether anyone was asked.
    async fn go_round(&self, game: &AvalonId) -> Result<bool, Error<P, T>> {
        let mut moved = false;
        for player in &self.players {
            let seat = self.show.avalon_seat(&self.guild, game, player).await?;
            let action = match seat.prompt {
                Some(Prompt::Propose(size)) => Move::Propose(self.players[..size].to_vec()),
                Some(Prompt::Vote) => Move::Vote(Vote::Approve),
                Some(Prompt::Quest(_)) => Move::Quest(Card::Success),
                Some(Prompt::Inspect(others)) => Move::Inspect(others[0].clone()),
                Some(Prompt::Assassinate(others)) => Move::Assassinate(others[0].clone()),
                _ => continue,
            };
            self.show.play_avalon(&self.guild, game, player, seat.public.step, &action).await?;
            self.deliver().await?;
            moved = true;
        }
        Ok(moved)
    }
}
