//! Which swaps can be planned for later.

use std::time::Duration;

use showrunner_castlist::{PlannedSwap, Trigger};
use showrunner_swap::{Format, OddPlayers, Template};

use crate::{Error, Id, SwapError, SwapRequest};

impl<P: Id, T: Id> SwapRequest<P, T> {
    /// This swap as an entry for [`plan_swap`](crate::Showrunner::plan_swap). `template` is the one
    /// that the request was given, if any. A seed, a number and a work limit are not kept.
    ///
    /// ```
    #[doc = scene!(request)]
    /// let planned = request.to_planned(castlist::Trigger::PlayersLeft(3), None)?;
    /// show.plan_swap(&guild, planned).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// A planned swap takes whoever is in the game by then, and keeps only its template's name. So
    /// [`SwapError::UnplannableCast`] if the request has sizes or leaves players out, and
    /// [`SwapError::UnplannableRules`] if it has a format or rules that are not its template's.
    pub fn to_planned(
        &self,
        trigger: Trigger,
        template: Option<&Template<P, T>>,
    ) -> Result<PlannedSwap<P, T>, Error<P, T>> {
        if !self.sizes.is_empty() || !self.leave_out.is_empty() {
            return Err(SwapError::UnplannableCast.into());
        }
        let is_kept = match template {
            Some(template) => self.format == *template.format() && self.rules == template.rules(),
            None => {
                matches!(self.format, Format::Random | Format::TemporarySplit)
                    && self.rules.is_empty()
            }
        };
        if !is_kept {
            return Err(SwapError::UnplannableRules.into());
        }
        let destinations = self.destinations.iter().cloned();
        let mut swap = PlannedSwap::new(trigger, self.host.clone(), destinations, self.effect()?)
            .channel(self.channel.as_str())
            .pace(Duration::from_millis(self.pace_ms))
            .leave_odd_players(self.odd_players == OddPlayers::LeftOver)
            .remove_old_roles(self.remove_old_roles);
        swap.merges_in_one_message = self.is_one_message();
        swap.template = template.map(|template| template.name().to_owned());
        Ok(swap)
    }
}
