//! A swap that holds its guild while its plan is still being made, by captains or by a beacon.

use serde::{Deserialize, Serialize};
use showrunner_castlist::{CancelledSwap, SeasonId, SwapMethod, SwapNumber};
use showrunner_swap::Plan;

use super::survey::Survey;
use super::{SwapError, SwapRequest};
use crate::engine::{Effect, IfRefused, Transaction};
use crate::{Audience, ChannelId, Error, GuildId, Id, Message, OutboxId, UnixMillis};

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(super) struct Pending<P, T> {
    pub(super) number: SwapNumber,
    pub(super) request: SwapRequest<P, T>,
    pub(super) season: SeasonId,
    started: UnixMillis,
}

impl OutboxId {
    /// What the players are told about the draft or the verifiable draw of swap `number`.
    pub fn swap(number: SwapNumber) -> Self {
        Self::new(format!("swap-{number}"))
    }
}

impl<P: Id, T: Id> Pending<P, T> {
    pub(super) fn new(
        number: SwapNumber,
        request: &SwapRequest<P, T>,
        survey: &Survey<P, T>,
    ) -> Self {
        Self {
            number,
            request: request.settled(),
            season: survey.castlists.season().id().clone(),
            started: survey.started,
        }
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(super) async fn tell(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
        channel: &ChannelId,
        message: Message<P, T>,
    ) -> Result<(), Error<P, T>> {
        let effect = Effect::Announce(Audience::Channel(channel.clone()), message);
        self.send(guild, &OutboxId::swap(number), vec![(effect, IfRefused::Block)]).await
    }

    /// Begins the ceremony, with the roles and names that the guild has by now.
    pub(super) async fn stage_pending(
        &mut self,
        guild: &GuildId,
        pending: &Pending<P, T>,
        plan: Plan<P, T>,
        receipt: Option<String>,
    ) -> Result<(), Error<P, T>> {
        let Pending { number, request, season, started } = pending;
        if self.castlists(guild).await?.season().id() != season {
            return Err(SwapError::SeasonEnded(*number).into());
        }
        self.swap_lock(guild).await?;
        let mut survey = self.survey(guild, request).await?;
        survey.started = *started;
        self.begin_ceremony(guild, *number, request, survey, plan, receipt)
    }

    /// Frees the guild, and leaves the attempt in its history.
    pub(super) async fn cancel_pending(
        &mut self,
        guild: &GuildId,
        pending: &Pending<P, T>,
        by: &P,
        method: SwapMethod,
        receipt: Option<String>,
    ) -> Result<(), Error<P, T>> {
        let Pending { number, request, .. } = pending;
        let mut cancelled = CancelledSwap::new(*number, by.clone(), self.show().now(), method)
            .started_by(request.host.clone())
            .destinations(request.destinations.iter().cloned());
        cancelled.template.clone_from(&request.template);
        cancelled.receipt = receipt;
        let mut castlists = self.castlists(guild).await?;
        castlists.record_cancelled(cancelled)?;
        self.put_castlists(guild, &castlists).await?;
        self.swap_lock(guild).await?;
        self.put_swap_lock(guild, *number, None)
    }
}
