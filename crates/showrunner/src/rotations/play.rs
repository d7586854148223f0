//! Opening, playing and ending a rotation, and ending its timed turns.

use std::sync::Arc;

use rand::Rng;

use super::moves::{Attempt, Move, Played};
use super::stored::{Stored, holders, outbox};
use super::{
    RotationError, RotationEvent, RotationId, RotationRequest, RotationTable, RotationUpdate,
};
use crate::engine::{Kind, Lease, Schedule, Transaction, contain};
use crate::rotation::{Command, CustomOrder, Order, Rules};
use crate::{ChannelId, Error, GuildId, Id, Key, Showrunner};

/// With this many effects undelivered, a timed turn waits: an outage must not pile up unseen turns.
const LONGEST_BACKLOG: usize = 10;

const ORDER: &str = "the rotation's custom order";

pub(crate) type CustomOrders<P> = Vec<Arc<dyn CustomOrder<P>>>;

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Opens a rotation in a channel, and announces its first turn. The scheduler ends timed turns.
    ///
    /// Holders are announced to the whole channel. For hidden roles, keep a
    /// [`Rotation`](crate::rotation::Rotation) yourself.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// use showrunner::rotation::{Role, RotationSetup, RulesSetup};
    ///
    /// let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check()?;
    /// let setup = RotationSetup::new(rules).players([ana, bo, cy]);
    /// let table = show.open_rotation(&guild, &RotationRequest::new(host, channel, setup)).await?;
    /// assert_eq!(table.rotation.role_of(&ana), Some("drawer"));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Rotation`] if the channel is busy or the table cannot be seated, a port's reason
    /// for refusing the channel or the holder's role, or a failure of the store.
    pub async fn open_rotation(
        &self,
        guild: &GuildId,
        request: &RotationRequest<P, T>,
    ) -> Result<RotationTable<P, T>, Error<P, T>> {
        let RotationRequest { host, channel, mut setup, holder_role, unseats_departed } =
            request.clone();
        if let Some(order) = self.custom_order(setup.rules())? {
            setup = setup.custom_order(order);
        }
        self.announcer().check_channel(guild, &channel).await?;
        if let Some(role) = &holder_role {
            self.roster().check_roles(guild, std::slice::from_ref(role)).await?;
        }
        let (key, mut rng) = (&Kind::Rotation.key(guild, &channel), self.rng());
        let rotation = contain(ORDER, || setup.start(self.now(), &mut rng))?;
        let rotation = rotation.map_err(RotationError::Setup)?;
        let id = RotationId { channel, number: rng.next_u32() };
        let table = &RotationTable { id, host, holder_role, rotation, unseats_departed };
        self.transact(|mut tx| async move {
            let mut table = table.clone();
            if let Some(earlier) = tx.load::<Stored<P, T>>(key).await? {
                // A seeded generator repeats itself after a restart.
                table.id.number ^= u32::from(earlier.number == table.id.number);
                if earlier.table(table.id.channel.clone()).is_some() {
                    return Err(RotationError::ChannelBusy.into());
                }
            }
            tx.commit_rotation(guild, &table, &[], vec![RotationEvent::Opened(table.turn_view())])
                .await?;
            Ok(table)
        })
        .await
    }

    /// A channel's rotation, unless it has none or that has ended.
    ///
    /// ```
    #[doc = scene!(rotation)]
    /// let found = show.rotation_table(&guild, &channel).await?.unwrap();
    /// assert_eq!(found.id, table.id);
    /// assert_eq!(found.rotation.role_of(&ana), Some("drawer"));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or the record cannot be read.
    pub async fn rotation_table(
        &self,
        guild: &GuildId,
        channel: &ChannelId,
    ) -> Result<Option<RotationTable<P, T>>, Error<P, T>> {
        let stored: Option<Stored<P, T>> = self.read(&Kind::Rotation.key(guild, channel)).await?;
        Ok(stored.and_then(|stored| stored.table(channel.clone())))
    }

    /// Plays a command, and returns what it did and the table after it. A new turn, points, a
    /// pause and a resumption are announced. A game that has run its length is ended as by
    /// [`end_rotation`](Self::end_rotation), and the table that is returned has its standings.
    ///
    /// ```
    #[doc = scene!(rotation)]
    /// use showrunner::rotation::{Command, Status};
    ///
    /// let next = Command::Advance(table.rotation.turn());
    /// let update = show.play_rotation(&guild, &table.id, &next).await?;
    /// assert_eq!(update.table.rotation.role_of(&bo), Some("drawer"));
    ///
    /// let second_click = show.play_rotation(&guild, &table.id, &next).await?;
    /// assert_eq!(second_click.outcome.status, Status::Stale);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Rotation`] if the rotation has ended or refuses the command, or a failure of the
    /// store.
    pub async fn play_rotation(
        &self,
        guild: &GuildId,
        id: &RotationId,
        command: &Command<P>,
    ) -> Result<RotationUpdate<P, T>, Error<P, T>> {
        self.make_move(guild, id, command, Move::new(self.rng(), false)).await
    }

    /// Asks the roster about the current holders, unseats those who have left the guild, and returns
    /// the table after that. Call it when a player wants an untimed turn to end and may not end it.
    ///
    /// ```
    #[doc = scene!(rotation)]
    /// let table = show.unseat_departed_holders(&guild, &table.id).await?;
    /// assert_eq!(table.rotation.role_of(&ana), Some("drawer"), "Ana is still in the guild");
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As [`play_rotation`](Self::play_rotation). A roster that fails unseats nobody.
    pub async fn unseat_departed_holders(
        &self,
        guild: &GuildId,
        id: &RotationId,
    ) -> Result<RotationTable<P, T>, Error<P, T>> {
        let nothing = Command::RestartRound;
        Ok(self.make_move(guild, id, &nothing, Move::new(self.rng(), true)).await?.table)
    }

    async fn make_move(
        &self,
        guild: &GuildId,
        id: &RotationId,
        command: &Command<P>,
        mut this_move: Move<P>,
    ) -> Result<RotationUpdate<P, T>, Error<P, T>> {
        loop {
            let so_far = &this_move;
            let attempt = self.transact(|mut tx| async move {
                let mut table = tx.named_rotation(guild, id).await?;
                let played = match self.attempt_move(&mut table, command, so_far)? {
                    Attempt::Done(played) => played,
                    Attempt::Ask(players) => return Ok(Attempt::Ask(players)),
                };
                if played.needs_saving() {
                    tx.commit_rotation(guild, &table, &played.held, played.news).await?;
                }
                Ok(Attempt::Done(RotationUpdate { outcome: played.outcome, table }))
            });
            let players = match attempt.await? {
                Attempt::Done(update) => return Ok(update),
                Attempt::Ask(players) => players,
            };
            let departed = self.departed(guild, &players).await;
            this_move.note(players, departed);
        }
    }

    /// Ends a rotation: announces that, takes the holder's role back, and forgets its players.
    /// What is left of it can be [pruned](Self::prune).
    ///
    /// ```
    #[doc = scene!(rotation)]
    /// show.end_rotation(&guild, &table.id).await?;
    /// assert_eq!(show.rotation_table(&guild, &channel).await?, None);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`RotationError::UnknownRotation`], or a failure of the store.
    pub async fn end_rotation(&self, guild: &GuildId, id: &RotationId) -> Result<(), Error<P, T>> {
        self.transact(|mut tx| async move {
            let table = tx.named_rotation(guild, id).await?;
            tx.commit_rotation(guild, &table, &holders(&table.rotation), vec![table.ending()]).await
        })
        .await
    }

    /// Ends the leased rotation's turn, if its time is still up.
    pub(crate) async fn tick(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let (key, mut this_move) = (lease.key(), Move::new(self.rng(), false));
        loop {
            let so_far = &this_move;
            let attempt = lease.transact(|tx| self.attempt_tick(tx, key, so_far));
            let Attempt::Ask(players) = attempt.await? else { return Ok(()) };
            let departed = lease.during(self.departed(key.guild(), &players)).await?;
            this_move.note(players, departed);
        }
    }

    async fn attempt_tick(
        &self,
        mut tx: Transaction<'_, P, T>,
        key: &Key,
        so_far: &Move<P>,
    ) -> Result<Attempt<P, ()>, Error<P, T>> {
        let (guild, channel) = (key.guild(), &ChannelId::new(key.id()));
        let Some(mut table) = tx.rotation(guild, channel).await? else {
            return tx.commit().await.map(Attempt::Done);
        };
        // Its outbox may have woken it after a host paused it, or began another turn.
        let deadline = table.rotation.deadline();
        if deadline.is_none_or(|deadline| deadline > self.now()) {
            tx.reschedule(key, deadline.map_or(Schedule::Idle, Schedule::due)).await?;
            return tx.commit().await.map(Attempt::Done);
        }
        let backlog = tx.backlog(guild, &outbox(channel)).await?;
        if backlog.is_some_and(|it| it.blocked.is_some() || it.pending >= LONGEST_BACKLOG) {
            tx.sleep_until_delivered(key, &outbox(channel)).await?;
            return tx.commit().await.map(Attempt::Done);
        }
        let tick = Command::Tick(table.rotation.turn());
        match self.attempt_move(&mut table, &tick, so_far)? {
            Attempt::Ask(players) => Ok(Attempt::Ask(players)),
            Attempt::Done(Played { held, news, .. }) => {
                tx.commit_rotation(guild, &table, &held, news).await.map(Attempt::Done)
            }
        }
    }

    fn attempt_move(
        &self,
        table: &mut RotationTable<P, T>,
        command: &Command<P>,
        so_far: &Move<P>,
    ) -> Result<Attempt<P, Played<P>>, Error<P, T>> {
        if let Some(order) = self.custom_order(table.rotation.rules())? {
            table.rotation.attach(order).map_err(RotationError::Command)?;
        }
        Ok(contain(ORDER, || so_far.attempt(table, command, self.now()))??)
    }

    fn custom_order(
        &self,
        rules: &Rules,
    ) -> Result<Option<Arc<dyn CustomOrder<P>>>, RotationError<P>> {
        let Order::Custom(name) = rules.order() else { return Ok(None) };
        let order = self.rotation_orders().iter().rfind(|order| order.name() == name).cloned();
        order.map(Some).ok_or_else(|| RotationError::UnknownOrder(name.clone()))
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(super) async fn rotation(
        &mut self,
        guild: &GuildId,
        channel: &ChannelId,
    ) -> Result<Option<RotationTable<P, T>>, Error<P, T>> {
        let stored: Option<Stored<P, T>> = self.load(&Kind::Rotation.key(guild, channel)).await?;
        Ok(stored.and_then(|stored| stored.table(channel.clone())))
    }

    async fn named_rotation(
        &mut self,
        guild: &GuildId,
        id: &RotationId,
    ) -> Result<RotationTable<P, T>, Error<P, T>> {
        let table = self.rotation(guild, &id.channel).await?.filter(|table| table.id == *id);
        Ok(table.ok_or(RotationError::UnknownRotation)?)
    }
}
