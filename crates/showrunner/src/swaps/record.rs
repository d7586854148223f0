//! A ceremony as it is stored: one record that is written once, and a small one for each step.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use showrunner_castlist::{
    Applied, CancelledSwap, CastlistError, Castlists, FinishedSwap, SeasonId, SwapEffect,
    SwapMethod, SwapNumber,
};
use showrunner_swap::{Ceremony, Cue, Method, Next, Plan, Progress, RoleChange, Script, Skipped};

use super::{CeremonyEvent, Portrait, SkippedRole, SwapSummary};
use crate::castlists::adopt_look;
use crate::engine::{Schedule, State};
use crate::{ChannelId, Error, GuildRole, Id, UnixMillis, Version};

/// Everything about a ceremony that is settled before its first step.
#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(crate) struct Staged<P, T> {
    pub(super) number: SwapNumber,
    /// Keeps delivery keys apart from those of a guild's deleted data, whose numbers come again.
    pub(super) started: UnixMillis,
    pub(super) host: P,
    pub(super) channel: ChannelId,
    pub(super) season: SeasonId,
    pub(super) effect: SwapEffect,
    pub(super) template: Option<String>,
    pub(super) receipt: Option<String>,
    /// Sorted by id.
    pub(super) portraits: Vec<Portrait<P>>,
    /// Sorted by id. A tribe whose look nobody knows is left out.
    pub(super) looks: Vec<GuildRole<T>>,
    pub(super) roles_before: Vec<(P, Vec<T>)>,
    pub(super) script: Script<P, T>,
}

impl<P: Id, T: Id> State for Staged<P, T> {
    fn format(&self) -> u32 {
        self.effect.stored_format()
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "P: Id")]
pub(crate) struct Running<P> {
    pub(super) progress: Progress,
    /// Who of the plan has left the game. It is final once the swap is applied.
    pub(super) gone: Vec<P>,
    /// The reveals, counted from 0, that were not made because their player had left the game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) passed_over: Vec<usize>,
    pub(super) season_over: bool,
    /// See [`PlanCache`](super::PlanCache). The first release drops it, which only costs a read, so
    /// it raises no format.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) plan_stamp: Option<Version>,
}

impl<P: Id> State for Running<P> {
    fn format(&self) -> u32 {
        if self.passed_over.is_empty() { 1 } else { 2 }
    }
}

impl<P: Id> Running<P> {
    /// The seats that the players have been told, in order.
    pub(super) fn revealed<'a, T>(
        &self,
        ceremony: &'a Ceremony<P, T>,
    ) -> impl Iterator<Item = (&'a P, &'a T)> {
        let seats = ceremony.revealed().enumerate();
        seats.filter(|(index, _)| !self.passed_over.contains(index)).map(|(_, seat)| seat)
    }

    /// How many reveals have been made or are still to come.
    pub(super) fn reveal_count<T>(&self, ceremony: &Ceremony<P, T>) -> usize {
        let to_come = ceremony.secret_plan().seats().skip(ceremony.revealed().len());
        self.revealed(ceremony).count() + to_come.filter(|(it, _)| !self.gone.contains(it)).count()
    }
}

pub(super) fn schedule<P, T>(ceremony: &Ceremony<P, T>, now: SystemTime) -> Schedule {
    match ceremony.next(now) {
        Next::Do(..) => Schedule::due(now),
        Next::Wait(until) => Schedule::due(until),
        Next::Blocked { .. } | Next::Paused => Schedule::Idle,
        Next::Finished | Next::Cancelled => Schedule::finished(now),
    }
}

fn swap_method(method: Method) -> SwapMethod {
    match method {
        Method::Uniform => SwapMethod::Uniform,
        Method::Balanced => SwapMethod::Balanced,
        Method::Manual => SwapMethod::Manual,
        Method::Host => SwapMethod::Host,
        Method::Draft => SwapMethod::Draft,
        Method::Mutiny => SwapMethod::Mutiny,
        Method::Trade => SwapMethod::Trade,
        // Claims the least: found somehow, and not uniform.
        _ => SwapMethod::Search,
    }
}

impl<P: Id, T: Id> Staged<P, T> {
    pub(super) fn ceremony(&self, running: &Running<P>) -> Result<Ceremony<P, T>, Error<P, T>> {
        Ok(Ceremony::from_parts(self.script.clone(), running.progress.clone())?)
    }

    pub(super) fn portrait(&self, player: &P) -> Portrait<P> {
        match self.portraits.binary_search_by(|portrait| portrait.id.cmp(player)) {
            Ok(found) => self.portraits[found].clone(),
            Err(_) => Portrait { id: player.clone(), name: player.to_string(), avatar: None },
        }
    }

    fn known_look(&self, tribe: &T) -> Option<&GuildRole<T>> {
        self.looks.binary_search_by(|look| look.id.cmp(tribe)).ok().map(|found| &self.looks[found])
    }

    pub(super) fn look(&self, tribe: &T) -> GuildRole<T> {
        let unknown = || GuildRole::new(tribe.clone(), tribe.to_string());
        self.known_look(tribe).cloned().unwrap_or_else(unknown)
    }

    /// Takes the plan into the castlists as they are now.
    pub(super) fn apply(
        &self,
        plan: &Plan<P, T>,
        castlists: &mut Castlists<P, T>,
        now: SystemTime,
    ) -> Result<Applied<P>, CastlistError<P, T>> {
        let (host, method) = (self.host.clone(), swap_method(plan.method()));
        let mut swap = FinishedSwap::new(self.number, host, now, method, self.effect.clone())
            .destinations(plan.tribes().iter().cloned())
            .seats(plan.allocation().map(|(player, tribe)| (player.clone(), tribe.clone())))
            .unplaced(plan.leftovers().iter().cloned())
            .roles_before(self.roles_before.iter().cloned())
            .season(self.season.clone());
        swap.template.clone_from(&self.template);
        swap.receipt.clone_from(&self.receipt);
        let applied = castlists.apply_swap(swap)?;
        if let Applied::Now { gone, .. } = &applied {
            // Only now, so that the archive keeps the looks that its tribes had.
            for look in plan.tribes().iter().filter_map(|tribe| self.known_look(tribe)) {
                adopt_look(castlists, look)?;
            }
            let exiles = plan.leftovers().iter().filter(|_| plan.exiles_leftovers());
            for player in exiles.filter(|player| !gone.contains(player)) {
                castlists.exile(player.clone())?;
            }
        }
        Ok(applied)
    }

    pub(super) fn cancelled(
        &self,
        ceremony: &Ceremony<P, T>,
        running: &Running<P>,
        by: P,
        now: SystemTime,
    ) -> CancelledSwap<P, T> {
        let plan = ceremony.secret_plan();
        let mut cancelled = CancelledSwap::new(self.number, by, now, swap_method(plan.method()))
            .started_by(self.host.clone())
            .destinations(plan.tribes().iter().cloned())
            .revealed(running.revealed(ceremony).count());
        cancelled.template.clone_from(&self.template);
        cancelled.receipt.clone_from(&self.receipt);
        cancelled
    }

    /// Puts names and faces to an announcement. `None` for one that this crate does not know, or
    /// that has nobody left to name.
    pub(super) fn event(
        &self,
        announcement: &Cue<'_, P, T>,
        ceremony: &Ceremony<P, T>,
        running: &Running<P>,
    ) -> Option<CeremonyEvent<P, T>> {
        Some(match announcement {
            Cue::Opening { tribes, .. } => CeremonyEvent::Opening {
                tribes: tribes.iter().map(|tribe| self.look(tribe)).collect(),
                reveal_count: running.reveal_count(ceremony),
                pace: ceremony.pace(),
                is_temporary: self.effect == SwapEffect::Split,
            },
            Cue::Reveal { player, tribe, position, of, .. } => CeremonyEvent::Reveal {
                player: self.portrait(player),
                tribe: self.look(tribe),
                position: *position,
                of: *of,
            },
            Cue::Leftovers { players, exiled, .. } => {
                let still_in = players.iter().filter(|player| !running.gone.contains(player));
                let players: Vec<_> = still_in.map(|player| self.portrait(player)).collect();
                if players.is_empty() {
                    return None;
                }
                CeremonyEvent::Leftovers { players, exiled: *exiled }
            }
            Cue::Summary { plan, skipped, .. } => {
                CeremonyEvent::Summary(Box::new(self.summary(plan, skipped, running)))
            }
            Cue::Cancelled { skipped, .. } => {
                CeremonyEvent::Cancelled { skipped: self.skipped(skipped) }
            }
            _ => return None,
        })
    }

    fn summary(
        &self,
        plan: &Plan<P, T>,
        skipped: &[Skipped<'_, P, T>],
        running: &Running<P>,
    ) -> SwapSummary<P, T> {
        let gone: BTreeSet<&P> = running.gone.iter().collect();
        let mut members = BTreeMap::<&T, Vec<Portrait<P>>>::new();
        for (player, tribe) in plan.allocation().filter(|(player, _)| !gone.contains(player)) {
            members.entry(tribe).or_default().push(self.portrait(player));
        }
        let tribe = |tribe| (self.look(tribe), members.remove(tribe).unwrap_or_default());
        let unplaced = plan.leftovers().iter().filter(|player| !gone.contains(player));
        SwapSummary {
            method: plan.method(),
            effect: self.effect.clone(),
            tribes: plan.tribes().iter().map(tribe).collect(),
            unplaced: unplaced.map(|player| self.portrait(player)).collect(),
            gone: gone.iter().map(|player| self.portrait(player)).collect(),
            skipped: self.skipped(skipped),
            season_over: running.season_over,
            receipt: self.receipt.clone(),
        }
    }

    fn skipped(&self, skipped: &[Skipped<'_, P, T>]) -> Vec<SkippedRole<P, T>> {
        let describe = |skipped: &Skipped<'_, P, T>| {
            let (RoleChange::Grant(player, tribe) | RoleChange::Revoke(player, tribe)) =
                skipped.change;
            SkippedRole {
                player: self.portrait(player),
                tribe: self.look(tribe),
                is_grant: matches!(skipped.change, RoleChange::Grant(..)),
                outcome: skipped.outcome.clone(),
            }
        };
        skipped.iter().map(describe).collect()
    }
}
