//! Forgetting a player's score, at a table and in the news of one.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::engine::{Schedule, Transaction};
use crate::{ChannelId, Error, Id, Key, RecordError};

/// A `Standing` as it is stored, and nothing else.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStanding<P> {
    player: P,
    score: i64,
    place: usize,
}

/// The same for `TurnPoints`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPoints<P> {
    player: P,
    points: i64,
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Sets the player's score in the rotation at `key` back to 0. They keep a seat that they hold,
    /// but not one that they have left. It needs no custom order.
    pub(crate) async fn forget_score(&mut self, key: &Key, player: &P) -> Result<(), Error<P, T>> {
        let Some(mut table) = self.rotation(key.guild(), &ChannelId::new(key.id())).await? else {
            return Ok(());
        };
        if table.rotation.forget(player) {
            let schedule = table.rotation.deadline().map_or(Schedule::Idle, Schedule::due);
            self.put(key, &Stored::of(table), schedule)?;
        }
        Ok(())
    }

    /// Sets their points and their score to 0 in the messages that wait at `key`.
    pub(crate) fn forget_points(&mut self, key: &Key, player: &P) -> Result<(), RecordError> {
        self.replace_shapes(key, |line: StoredStanding<P>| {
            (line.player == *player && line.score != 0)
                .then_some(StoredStanding { score: 0, ..line })
        })?;
        self.replace_shapes(key, |line: StoredPoints<P>| {
            (line.player == *player && line.points != 0)
                .then_some(StoredPoints { points: 0, ..line })
        })
    }
}
