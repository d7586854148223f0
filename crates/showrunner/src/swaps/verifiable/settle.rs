//! The scheduler's part: fetch the round, draw, and begin the ceremony.

use std::time::Duration;

use showrunner_castlist::SwapNumber;
use showrunner_swap::{Awaited, Plan, Receipt, VerifiableDraw};

use super::record::{Committed, Stage};
use crate::engine::{Kind, Lease, Schedule, Transaction, off_thread};
use crate::swaps::MARKER;
use crate::{Error, GuildId, Id, OutboxId, PortError, Showrunner, SwapError};

/// How soon to look again whether the commitment and the contributions have been posted.
const WHILE_SENDING: Duration = Duration::from_secs(1);

/// None for a draw that ran out of work.
type Drawn<P, T> = Option<(Plan<P, T>, Receipt)>;

impl<P: Id, T: Id> Showrunner<P, T> {
    pub(crate) async fn settle_commitment(
        &self,
        lease: &Lease<'_, P, T>,
    ) -> Result<(), Error<P, T>> {
        let guild = lease.key().guild();
        let committed: Committed<P, T> = lease.state()?;
        let number = committed.number;
        // Its outbox may have woken it with nothing to do.
        let has_a_time = committed.schedule(self.now()) != Schedule::Idle;
        let backlog = self
            .transact(|mut tx| async move { tx.backlog(guild, &OutboxId::swap(number)).await })
            .await?;
        let open = match (committed.stage, backlog) {
            (Stage::Open(open), None) if has_a_time => open,
            _ => {
                let postponed = lease.transact(|mut tx| async move {
                    tx.postpone_commitment(guild, number).await?;
                    tx.commit().await
                });
                return postponed.await;
            }
        };

        let drawn = &lease.during(self.draw_committed(guild, open.draw)).await??;
        let settled = lease.transact(|mut tx| async move {
            tx.stage_commitment(guild, number, drawn).await?;
            tx.commit().await
        });
        settled.await?;
        tracing::info!(%guild, %number, "{MARKER} The verifiable draw has its randomness");
        Ok(())
    }

    /// A crash before the ceremony is saved costs nothing: the same inputs give the same plan.
    async fn draw_committed(
        &self,
        guild: &GuildId,
        mut draw: VerifiableDraw<P, T>,
    ) -> Result<Drawn<P, T>, Error<P, T>> {
        let signature = match draw.awaited() {
            None => None,
            Some(Awaited::Round(round)) => {
                let beacon = self.beacon().ok_or(SwapError::NoBeacon)?;
                Some(self.guard().call("the beacon", || beacon.signature(round)).await?)
            }
            Some(_) => return Err(PortError::retry("the draw still awaits contributions").into()),
        };
        let drawn = off_thread(guild, move || {
            // The relay is at fault, not the round, so the same round is asked for again.
            let supplied = signature.map_or(Ok(()), |signature| draw.supply_round(&signature));
            supplied.map_err(|error| PortError::retry(error.to_string()))?;
            Ok::<_, PortError>(draw.secret_outcome().ok())
        });
        Ok(drawn.await??)
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Has a draw wait for its contributions, or for its messages to be posted.
    async fn postpone_commitment(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<(), Error<P, T>> {
        let (key, outbox) = (Kind::Commitment.key(guild, number), OutboxId::swap(number));
        let now = self.show().now();
        if self.committed(guild, number).await?.schedule(now) == Schedule::Idle {
            return self.reschedule(&key, Schedule::Idle).await;
        }
        match self.backlog(guild, &outbox).await?.and_then(|backlog| backlog.trouble) {
            Some(_) => self.sleep_until_delivered(&key, &outbox).await,
            None => self.reschedule(&key, Schedule::due(now + WHILE_SENDING)).await,
        }
    }

    async fn stage_commitment(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
        drawn: &Drawn<P, T>,
    ) -> Result<(), Error<P, T>> {
        let mut committed = self.committed(guild, number).await?;
        // A host may have cancelled it during the draw.
        let Stage::Open(open) = &committed.stage else { return Ok(()) };
        let Some((plan, receipt)) = drawn else {
            return self.cancel_commitment(guild, committed, None).await;
        };
        let reference = Some(committed.commitment.to_string());
        match self.stage_pending(guild, &open.pending, plan.clone(), reference).await {
            Ok(()) => {
                committed.stage = Stage::Revealing(Box::new(receipt.clone()));
                self.put_committed(guild, &committed, None).await
            }
            Err(error @ (Error::Swap(_) | Error::Castlist(_))) => {
                tracing::warn!(%guild, %number, %error, "{MARKER} The draw no longer fits the season");
                self.cancel_commitment(guild, committed, None).await
            }
            Err(error) => Err(error),
        }
    }
}
