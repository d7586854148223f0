//! Forgetting a player's score.

use super::Stored;
use crate::engine::{Schedule, Transaction};
use crate::rotation::Command;
use crate::{ChannelId, Error, Id, Key};

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Sets the player's score in the rotation at `key` back to 0. They keep their seat.
    pub(crate) async fn forget_score(&mut self, key: &Key, player: &P) -> Result<(), Error<P, T>> {
        let Some(mut table) = self.rotation(key.guild(), &ChannelId::new(key.id())).await? else {
            return Ok(());
        };
        if table.rotation.players().any(|it| it.id == player && it.score != 0) {
            self.show().apply_to(&mut table, Command::SetScore(player.clone(), 0))?;
            let schedule = table.rotation.deadline().map_or(Schedule::Idle, Schedule::due);
            self.put(key, &Stored::of(table), schedule)?;
        }
        Ok(())
    }
}
