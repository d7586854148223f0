//! Waking the scheduler when a planned swap is due.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner_castlist::{
    CastlistError, Castlists, LeftOut, PlanStatus, PlannedSwapId, SwapNumber, Trigger,
};

use super::Hold;
use super::planned::log_start;
use crate::engine::{Effect, IfRefused, Kind, Lease, Schedule, State, Transaction};
use crate::swaps::MARKER;
use crate::{
    Audience, ChannelId, Error, GuildId, Id, Message, OutboxId, Showrunner, SwapError, UnixMillis,
};

/// How late a planned swap may still start unasked. After a longer outage its audience has gone,
/// so the host decides.
pub const OVERDUE_AFTER: Duration = Duration::from_hours(1);

/// How often a due swap looks whether the swap ahead of it has ended.
const BUSY_RETRY: Duration = Duration::from_secs(15);

/// The swaps that are due or have a time, each with the moment that it came or comes due, earliest
/// first. The castlists cannot say when an episode began, and are too large to poll.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alarm {
    swaps: Vec<(UnixMillis, PlannedSwapId)>,
}

impl State for Alarm {
    fn format(&self) -> u32 {
        1
    }
}

impl Alarm {
    fn updated<P: Id, T: Id>(&self, castlists: &Castlists<P, T>, now: UnixMillis) -> Self {
        let due: Vec<PlannedSwapId> = castlists.due_swaps(now.into()).collect();
        let since =
            |id| self.swaps.iter().find(|(_, known)| *known == id).map_or(now, |(at, _)| *at);
        let waiting =
            castlists.plan().swaps().filter(|(.., status)| *status == PlanStatus::Waiting);
        let mut swaps: Vec<_> = waiting
            .filter_map(|(id, swap, _)| match swap.trigger {
                Trigger::Time(time) => Some((time.into(), id)),
                _ => due.contains(&id).then(|| (since(id), id)),
            })
            .collect();
        swaps.sort_unstable();
        Self { swaps }
    }

    fn schedule(&self) -> Schedule {
        self.swaps.first().map_or(Schedule::Idle, |(at, _)| Schedule::Due(*at))
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Keeps the alarm in step with the castlists, in the commit that saves them.
    pub(crate) async fn set_alarm(
        &mut self,
        guild: &GuildId,
        castlists: &Castlists<P, T>,
    ) -> Result<(), Error<P, T>> {
        let key = Kind::Alarm.key(guild, "");
        let before: Alarm = self.load(&key).await?.unwrap_or_default();
        let alarm = before.updated(castlists, self.show().now_millis());
        if alarm != before {
            self.put(&key, &alarm, alarm.schedule())?;
        }
        Ok(())
    }

    /// Starts or holds the swap that has been due longest. Gives its id and number if it started.
    async fn answer_alarm(
        &mut self,
        guild: &GuildId,
    ) -> Result<Option<(PlannedSwapId, SwapNumber)>, Error<P, T>> {
        let (key, now) = (Kind::Alarm.key(guild, ""), self.show().now_millis());
        let alarm: Alarm = self.load(&key).await?.unwrap_or_default();
        let alarm = alarm.updated(&self.castlists(guild).await?, now);
        self.put(&key, &alarm, alarm.schedule())?;
        let Some(&(since, id)) = alarm.swaps.first().filter(|(at, _)| *at <= now) else {
            return Ok(None);
        };
        let late = Duration::from_millis(now.get().abs_diff(since.get()));
        let why = if late > OVERDUE_AFTER {
            Hold::Overdue(late)
        } else {
            match self.start_unasked(guild, id).await {
                Ok(Ok(number)) => return Ok(Some((id, number))),
                Ok(Err(why)) => why,
                Err(Error::Swap(SwapError::Busy { .. } | SwapError::RolesPending(_))) => {
                    self.put(&key, &alarm, Schedule::Due(now.plus(BUSY_RETRY)))?;
                    return Ok(None);
                }
                Err(Error::Port(error)) if error.may_pass() => return Err(error.into()),
                Err(error) => Hold::Refused(error.to_string()),
            }
        };
        self.hold(guild, id, why).await?;
        Ok(None)
    }

    /// Nobody previews such a swap, so one that would drop a player unnoticed, or deal in one who
    /// may be out, is held instead.
    async fn start_unasked(
        &mut self,
        guild: &GuildId,
        id: PlannedSwapId,
    ) -> Result<Result<SwapNumber, Hold>, Error<P, T>> {
        let request = self.planned_request(guild, id).await?;
        let prepared = self.prepare_swap(guild, &request).await?;
        let (_, survey, _) = &prepared;
        // Both the host's standing and the tribes in play may have changed since it was planned.
        let roles = survey.roles_to_change(&request);
        self.wait_for(self.show().check_host(guild, &request.host, &roles)).await?;
        if self.show().has_host_rule() && survey.member(&request.host).is_some_and(|it| !it.is_host)
        {
            let why = "you are no longer a host; ask someone who is to start the swap";
            return Ok(Err(Hold::Refused(why.to_owned())));
        }
        let dropped = survey.participants.left_out.iter().find(|(player, why)| {
            survey.castlists.lineup().status(player).is_some()
                && !matches!(why, LeftOut::Eliminated | LeftOut::NotOnRoster)
        });
        if let Some((player, why)) = dropped {
            return Ok(Err(Hold::Refused(format!(
                "player {player} {why}, and so would get no seat; \
                 fix that, or start the swap without them"
            ))));
        }
        let doubtful = survey.doubtful().count();
        if doubtful > 0 {
            return Ok(Err(Hold::Doubtful(doubtful)));
        }
        self.draw_planned_swap(guild, id, &request, prepared).await.map(Ok)
    }

    async fn hold(
        &mut self,
        guild: &GuildId,
        id: PlannedSwapId,
        why: Hold,
    ) -> Result<(), Error<P, T>> {
        tracing::warn!(%guild, "{MARKER} Planned swap {id} waits for its host");
        let mut castlists = self.castlists(guild).await?;
        castlists.set_plan_status(id, PlanStatus::Held)?;
        let (swap, _) = castlists.plan().swap(id).ok_or(CastlistError::UnknownPlannedSwap(id))?;
        // A host's DMs may be closed, but a refusal can quote rules that players must not see.
        let channel = swap.channel.as_ref().filter(|_| matches!(why, Hold::Overdue(_)));
        let channel = channel.map(|channel| Audience::Channel(ChannelId::new(channel)));
        let notice = |audience| {
            let message = Message::PlannedSwapHeld { id, why: why.clone() };
            (Effect::Announce(audience, message), IfRefused::Skip)
        };
        let audiences = [Audience::Player(swap.by.clone())].into_iter().chain(channel);
        let notices = audiences.map(notice).collect();
        self.send(guild, &OutboxId::swap_notices(), notices).await?;
        self.put_castlists(guild, &castlists).await
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Starts the planned swap that is due, or tells its host why it is held.
    pub(crate) async fn start_due_swap(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let guild = lease.key().guild();
        while lease.is_held() {
            let started = lease.transact(|mut tx| async move {
                let started = tx.answer_alarm(guild).await?;
                tx.commit().await?;
                Ok(started)
            });
            if let Some((id, number)) = started.await? {
                log_start(guild, id, number);
            }
        }
        Ok(())
    }
}
