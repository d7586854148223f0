//! Planning swaps, and turning a planned one into a ceremony.

use showrunner_castlist::{
    CastlistError, PlanStatus, PlanWarning, PlannedSwap, PlannedSwapId, Projection, SwapEffect,
    SwapNumber,
};
use showrunner_swap::{Format, OddPlayers};

use crate::engine::Transaction;
use crate::swaps::{MARKER, Prepared};
use crate::{ChannelId, Error, GuildId, Id, Showrunner, SwapError, SwapRequest};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Adds a swap to the season plan, and gives its id.
    ///
    /// When it is due, the [`scheduler`](Self::scheduler) draws it from whoever is in the game
    /// then, after any swap that is under way. If it cannot start, would leave out a member who is
    /// in the game, would deal in a [doubtful](Self::disagreements) one,
    /// or is later than [`OVERDUE_AFTER`](crate::OVERDUE_AFTER), it is held and its
    /// host gets a [`Message::PlannedSwapHeld`](crate::Message::PlannedSwapHeld). Its template, if
    /// it has one, decides whether it is a split and what becomes of odd players. It is also held
    /// if its host fails [`Roster::check_host`](crate::Roster::check_host) by then.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// use showrunner::castlist::{PlannedSwap, SwapEffect, Trigger};
    ///
    /// let effect = SwapEffect::replace("Pre-Merge".parse()?);
    /// let merge = PlannedSwap::new(Trigger::Episode(7), host, [ember], effect);
    /// show.plan_swap(&guild, merge.channel("camp").pace(Duration::ZERO)).await?;
    ///
    /// show.edit_castlists(&guild, |castlists| castlists.begin_episode(7)).await?;
    /// show.run_until_idle().await?;
    /// assert_eq!(show.castlists(&guild).await?.lineup().tribe_of(&ana), Some(&ember));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Swap`] if it has no channel or its template is unknown; [`Error::Castlist`] if the
    /// plan refuses it; [`Error::Port`] if a port fails, or says that the ceremony could not post
    /// or grant its roles.
    pub async fn plan_swap(
        &self,
        guild: &GuildId,
        mut swap: PlannedSwap<P, T>,
    ) -> Result<PlannedSwapId, Error<P, T>> {
        let request = self.planned_request(guild, &swap).await?;
        if self.has_roles() {
            self.roster().check_roles(guild, &swap.destinations).await?;
        }
        self.announcer().check_channel(guild, &request.channel).await?;
        if request.is_split() {
            swap.effect = SwapEffect::Split;
        }
        swap.leaves_odd_players =
            request.format == Format::Exile || request.odd_players == OddPlayers::LeftOver;
        self.edit_castlists(guild, |castlists| castlists.plan_swap(swap.clone())).await
    }

    /// Starts a planned swap now, whether it is held or still waiting, and gives its number. It
    /// deals in the doubtful too, so show the host any [`disagreements`](Self::disagreements) first.
    ///
    /// To drop it instead, [`edit_castlists`](Self::edit_castlists) with
    /// [`unplan_swap`](crate::castlist::Castlists::unplan_swap).
    ///
    /// ```
    #[doc = scene!(planned)]
    /// let number = show.start_planned_swap(&guild, id).await?;
    /// assert_eq!(show.ceremony(&guild, number).await?.tribes, [ember]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Castlist`] if the plan has no such swap or it has started; otherwise as
    /// [`start_swap`](Self::start_swap).
    pub async fn start_planned_swap(
        &self,
        guild: &GuildId,
        id: PlannedSwapId,
    ) -> Result<SwapNumber, Error<P, T>> {
        let number = self
            .transact(|mut tx| async move {
                let request = tx.planned_request(guild, id).await?;
                let prepared = tx.prepare_swap(guild, &request).await?;
                let number = tx.draw_planned_swap(guild, id, &request, prepared).await?;
                tx.commit().await?;
                Ok(number)
            })
            .await?;
        log_start(guild, id, number);
        Ok(number)
    }

    /// The season plan [played forward](crate::castlist::Castlists::project), with a warning too
    /// for each swap that has no channel or has lost its template.
    ///
    /// ```
    #[doc = scene!(planned)]
    /// let projection = show.project_season(&guild).await?;
    /// let merge = projection.episodes.iter().find(|episode| episode.swaps.contains(&id)).unwrap();
    /// assert_eq!(merge.episode, 2);
    /// assert_eq!(projection.warnings, []);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or a record cannot be read.
    pub async fn project_season(&self, guild: &GuildId) -> Result<Projection<T>, Error<P, T>> {
        let castlists = self.castlists(guild).await?;
        let mut projection = castlists.project(self.now());
        for (id, swap, status) in castlists.plan().swaps() {
            if matches!(status, PlanStatus::Started(_)) {
                continue;
            }
            match self.planned_request(guild, swap).await {
                Ok(_) => {}
                Err(Error::Swap(problem)) => {
                    projection.warnings.push(PlanWarning::CannotStart(id, problem.to_string()));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(projection)
    }

    async fn planned_request(
        &self,
        guild: &GuildId,
        swap: &PlannedSwap<P, T>,
    ) -> Result<SwapRequest<P, T>, Error<P, T>> {
        let channel = ChannelId::new(swap.channel.as_ref().ok_or(SwapError::NoChannel)?);
        let mut request = SwapRequest::new(swap.by.clone(), channel, swap.destinations.clone())
            .remove_old_roles(swap.removes_old_roles)
            .merge_in_one_message(swap.merges_in_one_message);
        if let Some(pace) = swap.pace {
            request = request.pace(pace);
        }
        if swap.leaves_odd_players {
            request = request.odd_players(OddPlayers::LeftOver);
        }
        if let Some(name) = &swap.template {
            request = request.template(&self.template(guild, name).await?);
        }
        Ok(match &swap.effect {
            SwapEffect::Replace { archive_name, vanity, .. } => {
                request.archive_name(archive_name.as_str()).vanity(*vanity)
            }
            SwapEffect::Maroon => request.marooning(true),
            _ => request.format(Format::TemporarySplit),
        })
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// What planned swap `id` asks for, unless it has started.
    pub(crate) async fn planned_request(
        &mut self,
        guild: &GuildId,
        id: PlannedSwapId,
    ) -> Result<SwapRequest<P, T>, Error<P, T>> {
        match self.castlists(guild).await?.plan().swap(id) {
            None => Err(CastlistError::UnknownPlannedSwap(id).into()),
            Some((_, PlanStatus::Started(_))) => Err(CastlistError::AlreadyStarted(id).into()),
            Some((swap, _)) => self.show().planned_request(guild, swap).await,
        }
    }

    /// Draws a planned swap, and marks it as started in the commit that saves its ceremony.
    pub(super) async fn draw_planned_swap(
        &mut self,
        guild: &GuildId,
        id: PlannedSwapId,
        request: &SwapRequest<P, T>,
        prepared: Prepared<P, T>,
    ) -> Result<SwapNumber, Error<P, T>> {
        let number = self.draw_swap(guild, request, prepared).await?;
        let mut castlists = self.castlists(guild).await?;
        castlists.set_plan_status(id, PlanStatus::Started(number))?;
        self.put_castlists(guild, &castlists).await?;
        Ok(number)
    }
}

pub(super) fn log_start(guild: &GuildId, id: PlannedSwapId, number: SwapNumber) {
    tracing::info!(%guild, %number, "{MARKER} Planned swap {id} is drawn and saved");
}
