//! A captains' draft, from the first pick to the ceremony.

use serde::{Deserialize, Serialize};
use showrunner_castlist::{SwapMethod, SwapNumber};
use showrunner_swap::{Draft, DraftOrder, DraftSetup, Format};

use super::pending::Pending;
use super::{Activity, MARKER, Portrait, SwapError, SwapRequest};
use crate::engine::{Kind, Schedule, State, Transaction};
use crate::{Error, GuildId, GuildRole, Id, Message, Showrunner};

/// A draft as anyone may see it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DraftStatus<P, T> {
    /// The swap's number.
    pub number: SwapNumber,
    /// Each tribe with its captain, then their picks in order.
    pub tribes: Vec<(GuildRole<T>, Vec<Portrait<P>>)>,
    /// Who has not been picked, in order of id.
    pub available: Vec<Portrait<P>>,
    /// The pick that is due, or none once the ceremony has taken over.
    pub due: Option<DuePick<P, T>>,
}

/// The pick that a draft waits for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DuePick<P, T> {
    /// Which pick it is, from 1.
    pub position: usize,
    /// How many picks the draft has.
    pub of: usize,
    /// Who picks.
    pub captain: Portrait<P>,
    /// Their tribe.
    pub tribe: GuildRole<T>,
}

/// One message of a draft. The last pick has none: the ceremony follows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DraftEvent<P, T> {
    /// The draft begins.
    #[non_exhaustive]
    Opened {
        /// The captains with their tribes, in the order of the first round.
        captains: Vec<(Portrait<P>, GuildRole<T>)>,
        /// The first pick.
        due: Box<DuePick<P, T>>,
    },
    /// A captain has picked.
    #[non_exhaustive]
    Picked {
        /// Who was picked.
        player: Portrait<P>,
        /// For which tribe.
        tribe: GuildRole<T>,
        /// The next pick.
        due: Box<DuePick<P, T>>,
    },
    /// A host has cancelled the draft, and the tribes stay as they were.
    Cancelled,
}

/// A draft is stored only while it is open.
#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(crate) struct Drafting<P, T> {
    pending: Pending<P, T>,
    draft: Draft<P, T>,
    /// Sorted by id.
    portraits: Vec<Portrait<P>>,
    looks: Vec<GuildRole<T>>,
}

impl<P: Id, T: Id> State for Drafting<P, T> {
    fn format(&self) -> u32 {
        1
    }
}

impl<P: Id, T: Id> Drafting<P, T> {
    fn portrait(&self, player: &P) -> Portrait<P> {
        match self.portraits.binary_search_by(|portrait| portrait.id.cmp(player)) {
            Ok(found) => self.portraits[found].clone(),
            Err(_) => Portrait { id: player.clone(), name: player.to_string(), avatar: None },
        }
    }

    fn look(&self, tribe: &T) -> GuildRole<T> {
        let known = self.looks.iter().find(|look| look.id == *tribe).cloned();
        known.unwrap_or_else(|| GuildRole::new(tribe.clone(), tribe.to_string()))
    }

    fn due(&self) -> Option<DuePick<P, T>> {
        let turn = self.draft.turn()?;
        let (captain, tribe) = (self.portrait(turn.captain), self.look(turn.tribe));
        Some(DuePick { position: turn.position, of: turn.of, captain, tribe })
    }

    fn latest_event(&self) -> Option<DraftEvent<P, T>> {
        let due = Box::new(self.due()?);
        let seat = |(player, tribe)| (self.portrait(player), self.look(tribe));
        Some(match self.draft.picks().next_back().map(seat) {
            Some((player, tribe)) => DraftEvent::Picked { player, tribe, due },
            None => DraftEvent::Opened { captains: self.draft.captains().map(seat).collect(), due },
        })
    }

    fn status(&self) -> DraftStatus<P, T> {
        let tribe = |(captain, tribe): (&P, &T)| {
            let picks = self.draft.picks().filter(|(_, seat)| *seat == tribe);
            let members = [captain].into_iter().chain(picks.map(|(player, _)| player));
            (self.look(tribe), members.map(|player| self.portrait(player)).collect())
        };
        DraftStatus {
            number: self.pending.number,
            tribes: self.draft.captains().map(tribe).collect(),
            available: self.draft.available().map(|player| self.portrait(player)).collect(),
            due: self.due(),
        }
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    async fn drafting(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<Drafting<P, T>, Error<P, T>> {
        let drafting = self.load(&Kind::Draft.key(guild, number)).await?;
        Ok(drafting.ok_or(SwapError::UnknownDraft(number))?)
    }

    /// Announces whose turn it is, or hands a complete draft over to its ceremony.
    async fn put_drafting(
        &mut self,
        guild: &GuildId,
        drafting: &Drafting<P, T>,
    ) -> Result<(), Error<P, T>> {
        let Drafting { pending, draft, .. } = drafting;
        let (number, key) = (pending.number, Kind::Draft.key(guild, pending.number));
        if let Some(event) = drafting.latest_event() {
            self.put(&key, drafting, Schedule::Idle)?;
            let message = Message::Draft { number, event };
            self.tell(guild, number, &pending.request.channel, message).await?;
        } else if let Some(plan) = draft.plan() {
            self.delete(&key);
            self.stage_pending(guild, pending, plan, None).await?;
        }
        Ok(())
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Opens a captains' draft in place of a draw. `captains` has one for each of the request's
    /// destinations, in the same order.
    ///
    /// The guild can start no other swap until the draft is cancelled or its ceremony ends. With
    /// [`Format::Exile`], whoever is unpicked after the last full round goes into exile.
    ///
    /// ```
    #[doc = scene!(request)]
    /// use showrunner::swap::DraftOrder;
    ///
    /// let draft = show.start_draft(&guild, &request, &[ana, cy], DraftOrder::Snake).await?;
    /// let due = draft.due.unwrap();
    /// assert_eq!((due.captain.id, due.tribe.id), (ana, ember));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As [`start_swap`](Self::start_swap); if the captains do not match the destinations; and if
    /// the request has rules, sizes, or a format that decides who goes where.
    pub async fn start_draft(
        &self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
        captains: &[P],
        order: DraftOrder,
    ) -> Result<DraftStatus<P, T>, Error<P, T>> {
        let is_open =
            matches!(request.format, Format::Random | Format::Exile | Format::TemporarySplit);
        if !(is_open && request.rules.is_empty() && request.sizes.is_empty()) {
            return Err(SwapError::NotDraftable.into());
        }
        let tribes = &request.destinations;
        if captains.len() != tribes.len() {
            return Err(
                SwapError::CaptainCount { captains: captains.len(), tribes: tribes.len() }.into()
            );
        }
        let status = self.transact(|mut tx| async move {
            let (number, survey, swap) = tx.prepare_swap(guild, request).await?;
            let captains = captains.iter().cloned().zip(tribes.iter().cloned());
            let draft = DraftSetup::new(swap.players().iter().cloned(), captains)
                .order(order)
                .odd_players(request.odd_players)
                .exile(request.format == Format::Exile)
                .check()?;
            let drafting = Drafting {
                pending: Pending::new(number, request, &survey),
                draft,
                portraits: swap.players().iter().map(|player| survey.portrait(player)).collect(),
                looks: tribes.iter().filter_map(|tribe| survey.look(tribe)).collect(),
            };
            tx.put_desk(guild, number, Some(Activity::Draft))?;
            tx.put_drafting(guild, &drafting).await?;
            tx.commit().await?;
            Ok(drafting.status())
        });
        let status = status.await?;
        tracing::info!(%guild, number = %status.number, "{MARKER} The draft is open");
        Ok(status)
    }

    /// How the open draft of swap `number` stands.
    ///
    /// ```
    #[doc = scene!(draft)]
    /// let draft = show.draft(&guild, number).await?;
    /// let menu: Vec<&str> = draft.available.iter().map(|player| player.name.as_str()).collect();
    /// assert_eq!(menu, ["Bo", "Dee"]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If there is none, or the store fails.
    pub async fn draft(
        &self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<DraftStatus<P, T>, Error<P, T>> {
        self.transact(|mut tx| async move { Ok(tx.drafting(guild, number).await?.status()) }).await
    }

    /// Makes the pick at [`position`](DuePick::position): `captain` picks `player`. The last pick
    /// saves the ceremony too. To let a host pick for an absent captain, name that captain.
    ///
    /// ```
    #[doc = scene!(draft)]
    /// let due = show.draft(&guild, number).await?.due.unwrap();
    /// let draft = show.pick_in_draft(&guild, number, due.position, &ana, &dee).await?;
    /// assert_eq!(draft.due.unwrap().captain.id, cy);
    /// assert!(show.pick_in_draft(&guild, number, due.position, &ana, &bo).await.is_err()); // Stale.
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the draft is not open, the pick is stale, out of turn or of someone who is not available,
    /// or a port fails.
    pub async fn pick_in_draft(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        position: usize,
        captain: &P,
        player: &P,
    ) -> Result<DraftStatus<P, T>, Error<P, T>> {
        self.transact(|mut tx| async move {
            let mut drafting = tx.drafting(guild, number).await?;
            drafting.draft.pick(position, captain, player)?;
            tx.put_drafting(guild, &drafting).await?;
            tx.commit().await?;
            Ok(drafting.status())
        })
        .await
    }

    /// Ends an open draft with no change to the tribes. The history says that `by` cancelled it.
    ///
    /// ```
    #[doc = scene!(draft)]
    /// show.cancel_draft(&guild, number, &host).await?;
    /// assert_eq!(show.current_swap(&guild).await?, None);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the draft is not open, or the store fails.
    pub async fn cancel_draft(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        by: &P,
    ) -> Result<(), Error<P, T>> {
        let cancelled = self.transact(|mut tx| async move {
            let pending = tx.drafting(guild, number).await?.pending;
            tx.delete(&Kind::Draft.key(guild, number));
            tx.cancel_pending(guild, &pending, by, SwapMethod::Draft, None).await?;
            let message = Message::Draft { number, event: DraftEvent::Cancelled };
            tx.tell(guild, number, &pending.request.channel, message).await?;
            tx.commit().await
        });
        cancelled.await?;
        tracing::info!(%guild, %number, "{MARKER} The draft is cancelled");
        Ok(())
    }
}
