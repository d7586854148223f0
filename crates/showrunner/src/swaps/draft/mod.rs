//! A captains' draft, from the first pick to the ceremony.

mod late;
mod leavers;
mod record;
mod view;

use std::time::Duration;

use showrunner_castlist::SwapNumber;
use showrunner_swap::{Draft, DraftOrder, DraftSetup, Format};

pub(crate) use self::record::Drafting;
pub use self::view::{DraftEvent, DraftStatus, DraftWithdrawal, DuePick};
use super::pending::Pending;
use super::{Activity, MARKER, SwapError, SwapRequest};
use crate::{Error, GuildId, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Opens a captains' draft in place of a draw. `captains` has one for each of the request's
    /// destinations, in the same order.
    ///
    /// The guild can start no other swap until the draft is cancelled or its ceremony ends. With
    /// [`Format::Exile`], whoever is unpicked after the last full round goes into exile. A player
    /// who leaves the game meanwhile is [withdrawn](Self::withdraw_from_draft).
    ///
    /// The request may have rules, which decide who is [offered](DraftStatus::offered); a
    /// [`pick_order`](SwapRequest::pick_order), which is used in place of `order`; and a
    /// [`pick_time_limit`](SwapRequest::pick_time_limit).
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
    /// As [`start_swap`](Self::start_swap); if the captains do not match the destinations, or
    /// leave no way to obey the rules; and if the request has sizes, or a format that decides who
    /// goes where.
    pub async fn start_draft(
        &self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
        captains: &[P],
        order: DraftOrder,
    ) -> Result<DraftStatus<P, T>, Error<P, T>> {
        let is_open =
            matches!(request.format, Format::Random | Format::Exile | Format::TemporarySplit);
        if !(is_open && request.sizes.is_empty()) {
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
            let mut setup = DraftSetup::new(swap.players().iter().cloned(), captains)
                .order(order)
                .odd_players(request.odd_players)
                .exile(request.format == Format::Exile);
            if let Some(draw) = swap.as_draw() {
                setup = setup.rules_of(draw);
            }
            if let Some(order) = &request.pick_order {
                setup = setup.pick_order(order.clone());
            }
            if let Some(limit) = request.pick_time_limit_ms {
                setup = setup.time_limit(Duration::from_millis(limit));
            }
            let draft = tx.draft_work(guild, !request.rules.is_empty(), || setup.check()).await??;
            let drafting = Drafting {
                pending: Pending::new(number, request, &survey),
                draft,
                portraits: swap.players().iter().map(|player| survey.portrait(player)).collect(),
                looks: tribes.iter().filter_map(|tribe| survey.look(tribe)).collect(),
                withheld: Vec::new(),
            };
            let (drafting, ()) = tx.change_draft(guild, drafting, |_| Ok(())).await?;
            tx.put_swap_lock(guild, number, Some(Activity::Draft))?;
            tx.put_drafting(guild, &drafting, Vec::from_iter(drafting.latest_event())).await?;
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
        self.transact(
            |mut tx| async move { Ok(tx.current_drafting(guild, number).await?.0.status()) },
        )
        .await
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
    /// If the draft is not open, the pick is stale, out of turn or of someone who is not offered,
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
            let (drafting, mut events) = tx.current_drafting(guild, number).await?;
            let (captain, player) = (captain.clone(), player.clone());
            let pick = move |draft: &mut Draft<P, T>| {
                draft.pick(position, &captain, &player).map_err(SwapError::Pick)
            };
            let (drafting, ()) = tx.change_draft(guild, drafting, pick).await?;
            events.extend(drafting.latest_event());
            let (drafting, events) = tx.without_leavers(guild, drafting, events).await?;
            tx.put_drafting(guild, &drafting, events).await?;
            tx.commit().await?;
            Ok(drafting.status())
        })
        .await
    }

    /// Takes a player out of an open draft, as [`Draft::withdraw`] describes, and announces it. The
    /// pick that is then due gets its whole time limit.
    ///
    /// The player stays in the game, like one who is [left out](SwapRequest::leave_out).
    ///
    /// ```
    #[doc = scene!(draft)]
    /// let withdrawal = show.withdraw_from_draft(&guild, number, &dee).await?;
    /// assert_eq!(withdrawal.draft.available.len(), 1);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the draft is not open, the player is not in it or is a captain without a pick, or a port
    /// fails.
    pub async fn withdraw_from_draft(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        player: &P,
    ) -> Result<DraftWithdrawal<P, T>, Error<P, T>> {
        self.transact(|mut tx| async move {
            let (drafting, mut events) = (tx.drafting(guild, number).await?, Vec::new());
            let (drafting, given_up) =
                tx.withdraw_player(guild, drafting, player, &mut events).await?;
            let (drafting, events) = tx.without_leavers(guild, drafting, events).await?;
            tx.put_drafting(guild, &drafting, events).await?;
            tx.commit().await?;
            Ok(DraftWithdrawal { draft: drafting.status(), given_up })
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
            tx.cancel_drafting(guild, &pending, by).await?;
            tx.commit().await
        });
        cancelled.await?;
        tracing::info!(%guild, %number, "{MARKER} The draft is cancelled");
        Ok(())
    }
}
