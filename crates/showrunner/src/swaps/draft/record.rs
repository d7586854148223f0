//! A draft as it is stored.

use serde::{Deserialize, Serialize};
use showrunner_castlist::{SwapMethod, SwapNumber};
use showrunner_swap::Draft;

use super::{DraftEvent, DraftStatus, DuePick};
use crate::engine::{Kind, Schedule, State, Transaction, off_thread};
use crate::swaps::pending::Pending;
use crate::{Error, GuildId, GuildRole, Id, Message, Portrait, SwapError};

/// A draft is stored only while it is open.
#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(crate) struct Drafting<P, T> {
    pub(super) pending: Pending<P, T>,
    pub(super) draft: Draft<P, T>,
    /// Sorted by id.
    pub(super) portraits: Vec<Portrait<P>>,
    pub(super) looks: Vec<GuildRole<T>>,
    /// Who is available but not offered, sorted. Kept so that showing a draft takes no search.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) withheld: Vec<P>,
}

impl<P: Id, T: Id> State for Drafting<P, T> {
    fn format(&self) -> u32 {
        self.draft.stored_format().max(self.pending.request.stored_format())
    }
}

impl<P: Id, T: Id> Drafting<P, T> {
    pub(super) fn portrait(&self, player: &P) -> Portrait<P> {
        match self.portraits.binary_search_by(|portrait| portrait.id.cmp(player)) {
            Ok(found) => self.portraits[found].clone(),
            Err(_) => Portrait { id: player.clone(), name: player.to_string(), avatar: None },
        }
    }

    fn look(&self, tribe: &T) -> GuildRole<T> {
        let known = self.looks.iter().find(|look| look.id == *tribe).cloned();
        known.unwrap_or_else(|| GuildRole::new(tribe.clone(), tribe.to_string()))
    }

    pub(super) fn seat(&self, (player, tribe): (&P, &T)) -> (Portrait<P>, GuildRole<T>) {
        (self.portrait(player), self.look(tribe))
    }

    pub(super) fn due(&self) -> Option<DuePick<P, T>> {
        let turn = self.draft.turn()?;
        let (captain, tribe) = self.seat((turn.captain, turn.tribe));
        let deadline = self.draft.deadline();
        Some(DuePick { position: turn.position, of: turn.of, captain, tribe, deadline })
    }

    /// The opening or the latest pick, unless the draft is complete.
    pub(super) fn latest_event(&self) -> Option<DraftEvent<P, T>> {
        let due = Box::new(self.due()?);
        let seat = |seat| self.seat(seat);
        Some(match self.draft.picks().next_back().map(seat) {
            Some((player, tribe)) => DraftEvent::Picked { player, tribe, due },
            None => DraftEvent::Opened { captains: self.draft.captains().map(seat).collect(), due },
        })
    }

    fn work_out_who_is_withheld(&mut self) {
        let offered = self.draft.offered();
        let withheld = self.draft.available().filter(|it| offered.binary_search(it).is_err());
        self.withheld = withheld.cloned().collect();
    }

    pub(super) fn status(&self) -> DraftStatus<P, T> {
        let tribe = |(captain, tribe): (&P, &T)| {
            let picks = self.draft.picks().filter(|(_, seat)| *seat == tribe);
            let members = [captain].into_iter().chain(picks.map(|(player, _)| player));
            (self.look(tribe), members.map(|player| self.portrait(player)).collect())
        };
        let is_offered = |player: &&P| self.withheld.binary_search(player).is_err();
        DraftStatus {
            number: self.pending.number,
            tribes: self.draft.captains().map(tribe).collect(),
            available: self.draft.available().map(|player| self.portrait(player)).collect(),
            offered: self
                .draft
                .available()
                .filter(is_offered)
                .map(|it| self.portrait(it))
                .collect(),
            due: self.due(),
        }
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(super) async fn drafting(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<Drafting<P, T>, Error<P, T>> {
        let drafting = self.load(&Kind::Draft.key(guild, number)).await?;
        Ok(drafting.ok_or(SwapError::UnknownDraft(number))?)
    }

    /// An open draft without those who have left the game since it was saved.
    pub(super) async fn current_drafting(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<(Drafting<P, T>, Vec<DraftEvent<P, T>>), Error<P, T>> {
        let drafting = self.drafting(guild, number).await?;
        self.without_leavers(guild, drafting, Vec::new()).await
    }

    /// Does work that is quick without rules, and needs a thread of its own with them.
    pub(super) async fn draft_work<R: Send + 'static>(
        &mut self,
        guild: &GuildId,
        has_rules: bool,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R, Error<P, T>> {
        if has_rules { self.wait_for(off_thread(guild, work)).await } else { Ok(work()) }
    }

    /// Changes a draft, and starts the clock of the pick that is then due.
    pub(super) async fn change_draft<R: Send + 'static>(
        &mut self,
        guild: &GuildId,
        mut drafting: Drafting<P, T>,
        change: impl FnOnce(&mut Draft<P, T>) -> Result<R, SwapError<P, T>> + Send + 'static,
    ) -> Result<(Drafting<P, T>, R), Error<P, T>> {
        let has_rules = !drafting.draft.rules().is_empty();
        let work = move || {
            let result = change(&mut drafting.draft)?;
            drafting.work_out_who_is_withheld();
            Ok::<_, SwapError<P, T>>((drafting, result))
        };
        let (mut drafting, result) = self.draft_work(guild, has_rules, work).await??;
        drafting.draft.start_clock(self.show().now());
        Ok((drafting, result))
    }

    /// Saves an open draft, or hands a complete one over to its ceremony, and announces `events`.
    pub(super) async fn put_drafting(
        &mut self,
        guild: &GuildId,
        drafting: &Drafting<P, T>,
        events: Vec<DraftEvent<P, T>>,
    ) -> Result<(), Error<P, T>> {
        let Drafting { pending, draft, .. } = drafting;
        let (number, key) = (pending.number, Kind::Draft.key(guild, pending.number));
        if let Some(plan) = draft.plan() {
            self.delete(&key);
            self.stage_pending(guild, pending, plan, None).await?;
        } else {
            self.put(&key, drafting, draft.deadline().map_or(Schedule::Idle, Schedule::due))?;
        }
        for event in events {
            let message = Message::Draft { number, event };
            self.tell(guild, number, &pending.request.channel, message).await?;
        }
        Ok(())
    }

    pub(super) async fn cancel_drafting(
        &mut self,
        guild: &GuildId,
        pending: &Pending<P, T>,
        by: &P,
    ) -> Result<(), Error<P, T>> {
        let number = pending.number;
        self.delete(&Kind::Draft.key(guild, number));
        self.cancel_pending(guild, pending, by, SwapMethod::Draft, None).await?;
        let message = Message::Draft { number, event: DraftEvent::Cancelled };
        self.tell(guild, number, &pending.request.channel, message).await
    }
}
