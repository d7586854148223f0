//! The scheduler's part: withdraw whoever has left the game, and draw the pick of a captain who has
//! run out of time.

use rand::SeedableRng;
use rand::rngs::StdRng;
use showrunner_swap::Draft;

use super::{DraftEvent, Drafting};
use crate::engine::{Kind, Lease, Schedule, Transaction};
use crate::swaps::MARKER;
use crate::{Error, GuildId, Id, Key, OutboxId, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    pub(crate) async fn draw_late_pick(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let key = lease.key();
        let drawn = lease.transact(|mut tx| async move {
            let Some(drafting) = tx.load(key).await? else { return Ok(()) };
            tx.settle_deadline(key.guild(), drafting).await?;
            tx.commit().await
        });
        drawn.await
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Gives the pick that is due its whole time limit, if the draft at `key` slept.
    pub(crate) async fn wake_draft(&mut self, key: &Key) -> Result<(), Error<P, T>> {
        let found = self.load_if_intact::<Drafting<P, T>>(key).await?;
        let Some(mut drafting) = found.filter(|_| self.is_idle(key)) else { return Ok(()) };
        drafting.draft.start_clock(self.show().now());
        if let Some(deadline) = drafting.draft.deadline() {
            self.put(key, &drafting, Schedule::due(deadline))?;
        }
        Ok(())
    }

    async fn settle_deadline(
        &mut self,
        guild: &GuildId,
        drafting: Drafting<P, T>,
    ) -> Result<(), Error<P, T>> {
        let (mut drafting, events) = self.without_leavers(guild, drafting, Vec::new()).await?;
        let (now, number) = (self.show().now(), drafting.pending.number);
        // The captain may have picked since the scheduler looked, or a withdrawal reset the clock.
        if drafting.draft.deadline().is_none_or(|deadline| deadline > now) {
            return self.put_or_cancel(guild, &drafting, events).await;
        }
        // A captain who has not been told of their turn has not missed it.
        let outbox = OutboxId::swap(number);
        if let Some(backlog) = self.backlog(guild, &outbox).await? {
            if backlog.trouble.is_some() {
                return self.sleep_until_delivered(&Kind::Draft.key(guild, number), &outbox).await;
            }
            drafting.draft.start_clock(now);
            return self.put_drafting(guild, &drafting, events).await;
        }

        let seed = drafting.pending.request.seed;
        let seed = seed.map(|seed| seed.wrapping_add(drafting.draft.picks().len() as u64));
        let mut rng = seed.map_or_else(|| self.show().rng(), StdRng::seed_from_u64);
        let draw = move |draft: &mut Draft<P, T>| Ok(draft.draw_late_pick(now, &mut rng));
        let (drafting, drawn) = self.change_draft(guild, drafting, draw).await?;
        let event = drawn.and(drafting.draft.picks().next_back()).map(|pick| {
            let (player, tribe) = drafting.seat(pick);
            DraftEvent::Drawn { player, tribe, due: drafting.due().map(Box::new) }
        });
        let (drafting, events) =
            self.without_leavers(guild, drafting, Vec::from_iter(event)).await?;
        self.put_or_cancel(guild, &drafting, events).await
    }

    async fn put_or_cancel(
        &mut self,
        guild: &GuildId,
        drafting: &Drafting<P, T>,
        events: Vec<DraftEvent<P, T>>,
    ) -> Result<(), Error<P, T>> {
        let number = drafting.pending.number;
        match self.put_drafting(guild, drafting, events).await {
            // Nobody is there to be told to cancel it, and trying again would change nothing.
            Err(error @ (Error::Swap(_) | Error::Castlist(_))) => {
                tracing::warn!(%guild, %number, %error, "{MARKER} The draft no longer fits the season");
                let pending = &drafting.pending;
                self.cancel_drafting(guild, pending, &pending.request.host).await
            }
            result => result,
        }
    }
}
