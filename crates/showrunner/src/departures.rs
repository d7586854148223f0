//! Who has left a guild.

use futures_util::future::join_all;

use crate::{GuildId, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Those of `players` whom the roster knows to have left the guild, in the order given.
    ///
    /// A player about whom the roster fails counts as still here, so an outage takes nobody's seat
    /// and holds no game up. Each player may cost a request.
    pub(crate) async fn departed(&self, guild: &GuildId, players: &[P]) -> Vec<P> {
        let asked = players.iter().map(|player| self.roster().has_left(guild, player));
        let answers = join_all(asked.collect::<Vec<_>>()).await;
        if let Some(error) = answers.iter().find_map(|answer| answer.as_ref().err()) {
            tracing::warn!(%guild, %error, "the roster could not say who has left");
        }
        let gone = players.iter().zip(answers).filter(|(_, answer)| matches!(answer, Ok(true)));
        gone.map(|(player, _)| player.clone()).collect()
    }
}
