//! A channel's record, and the commit that every change to it goes through.

use serde::{Deserialize, Serialize};

use super::{RotationEvent, RotationId, RotationTable};
use crate::engine::{Effect, IfRefused, Kind, Schedule, State, Transaction};
use crate::format_version::FormatVersion;
use crate::rotation::Rotation;
use crate::{Audience, ChannelId, Error, GuildId, Id, Message, OutboxId};

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(crate) struct Stored<P, T> {
    format: FormatVersion<2>,
    pub(super) number: u32,
    host: P,
    holder_role: Option<T>,
    /// `None` once it has ended.
    rotation: Option<Rotation<P>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unseats_departed: bool,
}

impl<P: Id, T: Id> State for Stored<P, T> {
    fn format(&self) -> u32 {
        format_of(self.rotation.as_ref(), self.unseats_departed)
    }
}

fn format_of<P>(rotation: Option<&Rotation<P>>, unseats_departed: bool) -> u32 {
    if unseats_departed { 2 } else { rotation.map_or(1, Rotation::stored_format) }
}

impl<P, T> Stored<P, T> {
    pub(super) fn of(table: RotationTable<P, T>) -> Self {
        let RotationTable { id, host, holder_role, rotation, unseats_departed } = table;
        let format = FormatVersion::new(format_of(Some(&rotation), unseats_departed));
        let (number, rotation) = (id.number, Some(rotation));
        Self { format, number, host, holder_role, rotation, unseats_departed }
    }

    /// What is left once it has ended.
    fn emptied(self) -> Self {
        Self { format: FormatVersion::FIRST, rotation: None, unseats_departed: false, ..self }
    }

    pub(super) fn table(self, channel: ChannelId) -> Option<RotationTable<P, T>> {
        let Self { number, host, holder_role, rotation, unseats_departed, .. } = self;
        Some(RotationTable {
            id: RotationId { channel, number },
            host,
            holder_role,
            rotation: rotation?,
            unseats_departed,
        })
    }
}

pub(super) fn outbox(channel: &ChannelId) -> OutboxId {
    OutboxId::rotation(channel)
}

pub(super) fn holders<P: Id>(rotation: &Rotation<P>) -> Vec<P> {
    rotation.holders().into_iter().map(|holder| holder.player).collect()
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Commits the table, its news, and the holder's role passing on from those who `held` it.
    pub(super) async fn commit_rotation(
        mut self,
        guild: &GuildId,
        table: &RotationTable<P, T>,
        held: &[P],
        news: Vec<RotationEvent<P>>,
    ) -> Result<(), Error<P, T>> {
        let (id, stored) = (&table.id, Stored::of(table.clone()));
        let has_ended = matches!(news.last(), Some(RotationEvent::Ended { .. }));
        let stored = if has_ended { stored.emptied() } else { stored };
        let holding = stored.rotation.as_ref().map(holders).unwrap_or_default();
        let schedule = match &stored.rotation {
            Some(rotation) => rotation.deadline().map_or(Schedule::Idle, Schedule::due),
            None => Schedule::finished(self.show().now()),
        };

        let announce = |event| {
            let message = Message::Rotation { id: id.clone(), event };
            Effect::Announce(Audience::Channel(id.channel.clone()), message)
        };
        let mut changes = Vec::new();
        if let Some(role) = &table.holder_role {
            let lost = held.iter().filter(|player| !holding.contains(player));
            changes.extend(lost.map(|player| Effect::Revoke(player.clone(), role.clone())));
            let gained = holding.iter().filter(|player| !held.contains(player));
            changes.extend(gained.map(|player| Effect::Grant(player.clone(), role.clone())));
        }
        // Turns that nobody could see must not hold up the last revoke, or the next rotation.
        if has_ended || matches!(news.first(), Some(RotationEvent::Opened(_))) {
            self.drop_stuck_messages(guild, &outbox(&id.channel)).await?;
        }
        // The next turn makes this one's news stale, so a refusal must not hold that up. But a
        // timer would go on asking for ever, in a channel where nobody can even see it to end it.
        let is_timed = matches!(schedule, Schedule::Due(_));
        let if_refused = if is_timed { IfRefused::Block } else { IfRefused::Skip };
        let news = news.into_iter().map(|event| (announce(event), if_refused));
        let changes = changes.into_iter().map(|change| (change, IfRefused::Skip));
        let effects = news.chain(changes).collect();
        self.send(guild, &outbox(&id.channel), effects).await?;

        self.put(&Kind::Rotation.key(guild, &id.channel), &stored, schedule)?;
        self.commit().await
    }
}
