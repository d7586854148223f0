//! The scheduler's part: draw the pick of a captain who has run out of time.

use rand::SeedableRng;
use rand::rngs::StdRng;
use showrunner_swap::Draft;

use super::{DraftEvent, Drafting};
use crate::engine::{Lease, Transaction};
use crate::swaps::MARKER;
use crate::{Error, GuildId, Id, OutboxId, Showrunner};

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
    async fn settle_deadline(
        &mut self,
        guild: &GuildId,
        mut drafting: Drafting<P, T>,
    ) -> Result<(), Error<P, T>> {
        let (now, number) = (self.show().now(), drafting.pending.number);
        // The captain may have picked since the scheduler looked.
        if drafting.draft.deadline().is_none_or(|deadline| deadline > now) {
            return self.put_drafting(guild, &drafting, None).await;
        }
        // A captain who has not been told of their turn has not missed it.
        if self.backlog(guild, &OutboxId::swap(number)).await?.is_some() {
            drafting.draft.start_clock(now);
            return self.put_drafting(guild, &drafting, None).await;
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
        match self.put_drafting(guild, &drafting, event).await {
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
