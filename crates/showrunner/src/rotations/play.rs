//! Opening, playing and ending a rotation, and ending its timed turns.

use std::sync::Arc;

use rand::Rng;

use super::stored::{Stored, holders, outbox};
use super::{
    RotationError, RotationEvent, RotationId, RotationRequest, RotationTable, RotationUpdate,
};
use crate::engine::{Kind, Lease, Schedule, Transaction, contain};
use crate::rotation::{Command, CustomOrder, Order, Outcome, Rules, Status};
use crate::{ChannelId, Error, GuildId, Id, Showrunner};

/// With this many effects undelivered, a timed turn waits: an outage must not pile up unseen turns.
const LONGEST_BACKLOG: usize = 10;

const ORDER: &str = "the rotation's custom order";

pub(crate) type CustomOrders<P> = Vec<Arc<dyn CustomOrder<P>>>;

/// What a command did, and what to announce of it.
type Played<P> = (Outcome<P>, Option<RotationEvent<P>>);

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
        let RotationRequest { host, channel, mut setup, holder_role } = request.clone();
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
        let table = &RotationTable { id, host, holder_role, rotation };
        self.transact(|mut tx| async move {
            let mut table = table.clone();
            if let Some(earlier) = tx.load::<Stored<P, T>>(key).await? {
                // A seeded generator repeats itself after a restart.
                table.id.number ^= u32::from(earlier.number == table.id.number);
                if earlier.table(table.id.channel.clone()).is_some() {
                    return Err(RotationError::ChannelBusy.into());
                }
            }
            tx.commit_rotation(guild, &table, &[], Some(RotationEvent::Opened(table.turn_view())))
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

    /// Plays a command, and returns what it did and the table after it. A new turn, a pause and
    /// a resumption are announced.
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
        self.transact(|mut tx| async move {
            let mut table = tx.named_rotation(guild, id).await?;
            let held = holders(&table.rotation);
            let (outcome, news) = contain(ORDER, || self.apply_to(&mut table, command.clone()))??;
            if outcome.status.took_effect() {
                tx.commit_rotation(guild, &table, &held, news).await?;
            }
            Ok(RotationUpdate { outcome, table })
        })
        .await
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
            let news = RotationEvent::Ended { rounds: table.rotation.round() };
            tx.commit_rotation(guild, &table, &holders(&table.rotation), Some(news)).await
        })
        .await
    }

    /// Ends the leased rotation's turn, if its time is still up.
    pub(crate) async fn tick(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let (key, guild) = (lease.key(), lease.key().guild());
        let channel = &ChannelId::new(key.id());
        let ticked = lease.transact(|mut tx| async move {
            let Some(mut table) = tx.rotation(guild, channel).await? else {
                return tx.commit().await;
            };
            // Its outbox may have woken it after a host paused it, or began another turn.
            let deadline = table.rotation.deadline();
            if deadline.is_none_or(|deadline| deadline > self.now()) {
                tx.reschedule(key, deadline.map_or(Schedule::Idle, Schedule::due)).await?;
                return tx.commit().await;
            }
            let backlog = tx.backlog(guild, &outbox(channel)).await?;
            if backlog.is_some_and(|it| it.blocked.is_some() || it.pending >= LONGEST_BACKLOG) {
                tx.sleep_until_delivered(key, &outbox(channel)).await?;
                return tx.commit().await;
            }
            let (held, tick) = (holders(&table.rotation), Command::Tick(table.rotation.turn()));
            let (_, news) = contain(ORDER, || self.apply_to(&mut table, tick))??;
            tx.commit_rotation(guild, &table, &held, news).await
        });
        ticked.await
    }

    pub(super) fn apply_to(
        &self,
        table: &mut RotationTable<P, T>,
        command: Command<P>,
    ) -> Result<Played<P>, RotationError<P>> {
        if let Some(order) = self.custom_order(table.rotation.rules())? {
            table.rotation.attach(order)?;
        }
        let was_paused = table.rotation.is_paused();
        let outcome = table.rotation.play(command, self.now(), &mut self.rng())?;
        let news = match (was_paused, table.rotation.is_paused()) {
            (false, true) => Some(RotationEvent::Paused(table.turn_view())),
            (true, false) => Some(RotationEvent::Resumed(table.turn_view())),
            _ => {
                (outcome.status == Status::NewTurn).then(|| RotationEvent::Turn(table.turn_view()))
            }
        };
        Ok((outcome, news))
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
