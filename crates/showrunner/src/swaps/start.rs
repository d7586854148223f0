//! Previewing a swap, and drawing and saving it before any effect.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use showrunner_castlist::{Applied, Disagreement, LeftOut, SwapNumber};
use showrunner_swap::{CeremonySetup, EstimatedOdds, Format, Odds, Plan, Swap, ceremony_duration};

use super::record::schedule;
use super::survey::Survey;
use super::{Activity, MARKER, Portrait, Running, Staged, SwapError, SwapRequest};
use crate::engine::{Kind, Schedule, Transaction, off_thread};
use crate::{Error, GuildId, GuildRole, Id, Showrunner};

/// What a swap would be. It holds no result, because nothing has been drawn.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SwapPreview<P, T> {
    /// The number that it would get, for [`SwapRequest::number`].
    pub number: SwapNumber,
    /// Who takes part, in order of id.
    pub players: Vec<Portrait<P>>,
    /// Who is left out, and why.
    pub left_out: Vec<(Portrait<P>, LeftOut<T>)>,
    /// Everyone whose roles disagree with the castlist. Each is in one of the two lists above.
    pub disagreements: Vec<Disagreement<P, T>>,
    /// Each destination with its size: one number, or two where it may draw an extra seat.
    pub sizes: Vec<(GuildRole<T>, RangeInclusive<usize>)>,
    /// How many players the host will have to place.
    pub leftover_count: usize,
    /// How many players will be revealed.
    pub reveal_count: usize,
    /// How long the ceremony's pauses take in all.
    pub duration: Duration,
    guild: GuildId,
    swap: Swap<P, T>,
}

impl<P: Id, T: Id> SwapPreview<P, T> {
    /// The exact number of allocations, everyone's chances and what the rules force, worked out on
    /// a thread of its own. `None` for a format that is no uniform draw.
    ///
    /// Guilds take turns at those threads. A process remembers its latest counts, so a preview that
    /// differs only in such things as its pace is not counted again.
    ///
    /// ```
    #[doc = scene!(request)]
    /// use showrunner::swap::Rule;
    ///
    /// let preview = show.preview_swap(&guild, &request.rule(Rule::apart([ana, bo]))).await?;
    /// let odds = preview.odds().await?.unwrap();
    /// assert_eq!(odds.count().to_u128(), Some(4));
    /// assert_eq!(odds.together(&ana, &cy).unwrap().to_f64(), 0.5);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`SwapError::Draw`] if the rules are impossible, or counting is past the work limit. In the
    /// second case a draw may still succeed, and so may [`estimate_odds`](Self::estimate_odds).
    pub async fn odds(&self) -> Result<Option<Odds<P, T>>, Error<P, T>> {
        let Some(draw) = self.swap.as_draw() else { return Ok(None) };
        Ok(Some(super::odds::odds(&self.guild, draw).await??))
    }

    /// Everyone's chances, estimated from many trial draws on a thread of its own. The same swap
    /// always gives the same estimate. `None` where [`odds`](Self::odds) gives that.
    ///
    /// ```
    #[doc = scene!(request)]
    /// let preview = show.preview_swap(&guild, &request).await?;
    /// let estimate = preview.estimate_odds().await?.unwrap().on_tribe(&ana, &ember).unwrap();
    /// assert!((estimate.to_f64() - 0.5).abs() < 2.0 * estimate.margin());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`SwapError::Draw`] if the rules are impossible, or even drawing is past the work limit.
    pub async fn estimate_odds(&self) -> Result<Option<EstimatedOdds<P, T>>, Error<P, T>> {
        let Some(draw) = self.swap.as_draw().cloned() else { return Ok(None) };
        let estimate = move || draw.estimate_odds(&mut StdRng::seed_from_u64(0));
        Ok(Some(off_thread(&self.guild, estimate).await??))
    }
}

/// A swap that has passed its checks, with its number and the guild that it was checked against.
pub(crate) type Prepared<P, T> = (SwapNumber, Survey<P, T>, Swap<P, T>);

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Everything that is checked before any swap, draft or commitment.
    pub(crate) async fn prepare_swap(
        &mut self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
    ) -> Result<Prepared<P, T>, Error<P, T>> {
        self.ensure_no_swap(guild).await?;
        let survey = self.survey(guild, request).await?;
        let number = self.next_number(guild, &survey.castlists, request.is_marooning()).await?;
        if let Some(expected) = request.number.filter(|expected| *expected != number) {
            return Err(SwapError::Stale(expected).into());
        }
        if let Some(vouched_for) = &request.vouched_for {
            let doubtful: Vec<P> =
                survey.doubtful().filter(|it| !vouched_for.contains(it)).cloned().collect();
            if !doubtful.is_empty() {
                return Err(SwapError::Doubtful(doubtful).into());
            }
        }
        let swap = survey.swap(request)?;
        if request.is_marooning() && !survey.castlists.awaits_marooning() {
            return Err(SwapError::AlreadyMarooned.into());
        }
        self.check_ports(guild, request, &survey).await?;
        Ok((number, survey, swap))
    }

    /// Saves the ceremony of a finished plan as swap `number`, for the scheduler to drive.
    ///
    /// The swap lock must be loaded, and be free or held by this swap.
    pub(crate) fn begin_ceremony(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
        request: &SwapRequest<P, T>,
        survey: Survey<P, T>,
        plan: Plan<P, T>,
        receipt: Option<String>,
    ) -> Result<(), Error<P, T>> {
        let now = self.show().now();
        let old = survey.castlists.lineup().tribes();
        let tribes: BTreeSet<&T> = old.iter().chain(plan.tribes()).collect();
        let players = plan.allocation().map(|(player, _)| player).chain(plan.leftovers());
        let players: BTreeSet<&P> = players.collect();
        let roles_before: Vec<(P, Vec<T>)> =
            players.iter().map(|&player| (player.clone(), survey.held(player, &tribes))).collect();
        let portraits = players.iter().map(|player| survey.portrait(player)).collect();
        let looks = tribes.iter().filter_map(|tribe| survey.look(tribe)).collect();

        let held = roles_before
            .iter()
            .flat_map(|(player, roles)| roles.iter().map(|role| (player.clone(), role.clone())));
        let mut ceremony = CeremonySetup::new(plan)
            .pace(Duration::from_millis(request.pace_ms))
            .held_roles(held)
            .remove_old_roles(request.remove_old_roles && !request.is_split())
            .start();
        if request.is_one_message() {
            ceremony.skip_to_end()?;
        }
        let staged = Staged {
            number,
            started: survey.started,
            host: request.host.clone(),
            channel: request.channel.clone(),
            season: survey.castlists.season().id().clone(),
            effect: request.effect()?,
            template: request.template.clone(),
            receipt,
            portraits,
            looks,
            roles_before,
            script: ceremony.script().clone(),
        };
        // A rehearsal: what the castlists would refuse must be refused before anyone is told.
        let gone = match staged.apply(ceremony.secret_plan(), &mut { survey.castlists }, now)? {
            // They left the game while a draft or a verifiable draw was making the plan.
            Applied::Now { gone, .. } => gone,
            _ => Vec::new(),
        };

        let progress = ceremony.progress().clone();
        let running = Running {
            progress,
            gone,
            passed_over: Vec::new(),
            season_over: false,
            plan_stamp: None,
        };
        self.put(&Kind::Ceremony.key(guild, number), &staged, Schedule::Idle)?;
        self.put(&Kind::Progress.key(guild, number), &running, schedule(&ceremony, now))?;
        self.put_swap_lock(guild, number, Some(Activity::Ceremony))
    }

    /// Draws a prepared swap and saves its ceremony. Gives its number.
    pub(crate) async fn draw_swap(
        &mut self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
        (number, survey, swap): Prepared<P, T>,
    ) -> Result<SwapNumber, Error<P, T>> {
        let mut rng = request.seed.map_or_else(|| self.show().rng(), StdRng::seed_from_u64);
        let is_quick = request.rules.is_empty()
            && !matches!(
                request.format,
                Format::Balanced | Format::Dissolve | Format::Expansion | Format::DrawnTrade(_)
            );
        let plan = if is_quick {
            swap.draw(&mut rng)
        } else {
            self.wait_for(off_thread(guild, move || swap.draw(&mut rng))).await?
        };
        self.begin_ceremony(guild, number, request, survey, plan?, None)?;
        Ok(number)
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Says who would take part in a swap, who would not, the sizes and how long it would take.
    /// It draws nothing and changes nothing.
    ///
    /// ```
    #[doc = scene!(request)]
    /// let preview = show.preview_swap(&guild, &request).await?;
    /// assert_eq!((preview.players.len(), &preview.sizes[0].1), (4, &(2..=2)));
    ///
    /// // With the preview's number, a second click on "Confirm" starts nothing.
    /// let confirmed = request.number(preview.number);
    /// assert_eq!(show.start_swap(&guild, &confirmed).await?, preview.number);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As [`start_swap`](Self::start_swap), except that it does not find impossible rules. For a
    /// uniform draw the [odds](SwapPreview::odds) do; for any other format, only starting does.
    pub async fn preview_swap(
        &self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
    ) -> Result<SwapPreview<P, T>, Error<P, T>> {
        let (number, survey, swap) =
            self.transact(|mut tx| async move { tx.prepare_swap(guild, request).await }).await?;
        let look = |tribe: &T| {
            survey.look(tribe).unwrap_or_else(|| GuildRole::new(tribe.clone(), tribe.to_string()))
        };
        let left_out = survey.participants.left_out.iter();
        let reveal_count = if request.is_one_message() { 0 } else { swap.reveal_count() };
        Ok(SwapPreview {
            number,
            players: swap.players().iter().map(|player| survey.portrait(player)).collect(),
            left_out: left_out.map(|(id, why)| (survey.portrait(id), why.clone())).collect(),
            disagreements: survey.disagreements.clone(),
            sizes: swap.sizes().map(|(tribe, size)| (look(tribe), size)).collect(),
            leftover_count: swap.leftover_count(),
            reveal_count,
            duration: ceremony_duration(reveal_count, Duration::from_millis(request.pace_ms)),
            guild: guild.clone(),
            swap,
        })
    }

    /// Draws a swap and saves the whole result, and gives the swap's number.
    ///
    /// Nothing is announced yet: the [`scheduler`](Self::scheduler) does that, or
    /// [`drive_ceremony`](Self::drive_ceremony). From here on no crash can cause a redraw. A draw
    /// under rules runs on a thread of its own, and never holds up the async runtime.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let request = SwapRequest::new(host, channel, [ember, tide]).archive_name("Day One");
    /// show.start_swap(&guild, &request.pace(Duration::ZERO)).await?;
    /// show.run_until_idle().await?;
    ///
    /// let castlists = show.castlists(&guild).await?;
    /// assert_eq!(castlists.lineup().members(&ember).count(), 2);
    /// assert_eq!(castlists.archives().next().unwrap().name(), "Day One");
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Swap`] if the request is unfit, its rules are impossible or another swap is under
    /// way; [`Error::Castlist`] if it leaves out someone who is not in the season; [`Error::Port`]
    /// if a port fails, or says that the ceremony could not post or grant its roles.
    pub async fn start_swap(
        &self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
    ) -> Result<SwapNumber, Error<P, T>> {
        let number = self
            .transact(|mut tx| async move {
                let prepared = tx.prepare_swap(guild, request).await?;
                let number = tx.draw_swap(guild, request, prepared).await?;
                tx.commit().await?;
                Ok(number)
            })
            .await?;
        let (archive, tribes) = (&request.archive_name, request.destinations.len());
        tracing::info!(%guild, %number, ?archive, tribes, "{MARKER} Drawn and saved");
        Ok(number)
    }
}
