//! What a host can do to a running ceremony.

use std::time::SystemTime;

use super::script::Line;
use super::{Ceremony, CeremonyError, Outcome, StepKey};

impl<P, T> Ceremony<P, T> {
    /// Holds every further step until [`resume`](Self::resume). Pausing twice is pausing once.
    ///
    /// ```
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// # use showrunner_swap::*;
    /// # let plan = DrawSetup::new(1..=4, [10, 20]).check()?.draw(&mut StdRng::seed_from_u64(1))?;
    /// # let (mut ceremony, now) = (CeremonySetup::new(plan).start(), std::time::UNIX_EPOCH);
    /// ceremony.pause()?;
    /// assert_eq!(ceremony.next(now), Next::Paused);
    /// ceremony.resume()?;
    /// assert!(matches!(ceremony.next(now), Next::Do(..)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`CeremonyError::Over`] if no step is left.
    pub fn pause(&mut self) -> Result<(), CeremonyError> {
        self.ensure_running()?;
        self.progress.paused = true;
        Ok(())
    }

    /// Goes on after [`pause`](Self::pause). The time spent paused counts towards the next reveal.
    ///
    /// # Errors
    ///
    /// [`CeremonyError::Over`] if no step is left.
    pub fn resume(&mut self) -> Result<(), CeremonyError> {
        self.ensure_running()?;
        self.progress.paused = false;
        Ok(())
    }

    /// Drops the remaining pauses and single reveals, and resumes. Roles are still changed, and
    /// the summary lists everyone.
    ///
    /// ```
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// # use showrunner_swap::*;
    /// # let plan = DrawSetup::new(1..=4, [10, 20]).check()?.draw(&mut StdRng::seed_from_u64(1))?;
    /// # let (mut ceremony, now) = (CeremonySetup::new(plan).start(), std::time::UNIX_EPOCH);
    /// ceremony.skip_to_end()?;
    /// while let Next::Do(key, _step) = ceremony.next(now) {
    ///     ceremony.record(key, Outcome::Done, now)?;
    /// }
    /// assert_eq!(ceremony.next(now), Next::Finished); // With no time having passed.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the ceremony is over or cancelled.
    pub fn skip_to_end(&mut self) -> Result<(), CeremonyError> {
        self.ensure_not_cancelled()?;
        self.resume()?;
        self.progress.hurried_at.get_or_insert(self.progress.at);
        self.settle();
        Ok(())
    }

    /// Asks for the blocked step again, under the same key.
    ///
    /// ```
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// # use showrunner_swap::*;
    /// # let plan = DrawSetup::new(1..=4, [10, 20]).check()?.draw(&mut StdRng::seed_from_u64(1))?;
    /// # let (mut ceremony, now) = (CeremonySetup::new(plan).start(), std::time::UNIX_EPOCH);
    /// let Next::Do(key, _step) = ceremony.next(now) else { unreachable!() };
    /// ceremony.record(key, Outcome::Blocked("no access to the channel".into()), now)?;
    ///
    /// ceremony.retry(key)?; // Or `skip(key, now)`, to go on without it.
    /// assert!(matches!(ceremony.next(now), Next::Do(again, _) if again == key));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the step with this key is not the one that is blocked.
    pub fn retry(&mut self, key: StepKey) -> Result<(), CeremonyError> {
        self.ensure_blocked(key)?;
        self.progress.blocked = None;
        Ok(())
    }

    /// Goes on without the blocked step. The summary reports a skipped role change.
    ///
    /// # Errors
    ///
    /// If the step with this key is not the one that is blocked, or is the one that applies the swap.
    pub fn skip(&mut self, key: StepKey, now: SystemTime) -> Result<(), CeremonyError> {
        self.ensure_blocked(key)?;
        if self.script.line(self.progress.at) == Some(Line::Apply) {
            return Err(CeremonyError::ApplyRequired);
        }
        let reason = self.progress.blocked.take().unwrap_or_default();
        self.advance(Outcome::Blocked(reason), now);
        Ok(())
    }

    /// Cancels the swap. The remaining steps give every player exactly the tribe roles they held
    /// before, and then announce the cancellation.
    ///
    /// The current step is undone too, since it may have been performed and not yet recorded.
    ///
    /// ```
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// # use showrunner_swap::*;
    /// # let plan = DrawSetup::new(1..=4, [10, 20]).check()?.draw(&mut StdRng::seed_from_u64(1))?;
    /// # let (mut ceremony, now) = (CeremonySetup::new(plan).start(), std::time::UNIX_EPOCH);
    /// ceremony.cancel()?;
    /// while let Next::Do(key, _step) = ceremony.next(now) {
    ///     ceremony.record(key, Outcome::Done, now)?;
    /// }
    /// assert_eq!((ceremony.next(now), ceremony.role_changes().count()), (Next::Cancelled, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the swap is already applied or cancelled.
    pub fn cancel(&mut self) -> Result<(), CeremonyError> {
        self.ensure_not_cancelled()?;
        if self.is_applied() {
            return Err(CeremonyError::AlreadyApplied);
        }
        if let Some(reason) = self.progress.blocked.take() {
            self.note(Outcome::Blocked(reason));
        }
        let progress = &mut self.progress;
        progress.paused = false;
        progress.cancelled_at = Some(progress.at);
        progress.at = progress.mirror(progress.at);
        self.settle();
        Ok(())
    }

    fn ensure_running(&self) -> Result<(), CeremonyError> {
        if self.progress.is_over() { Err(CeremonyError::Over) } else { Ok(()) }
    }

    fn ensure_not_cancelled(&self) -> Result<(), CeremonyError> {
        if self.is_cancelled() { Err(CeremonyError::AlreadyCancelled) } else { Ok(()) }
    }

    fn ensure_blocked(&self, key: StepKey) -> Result<(), CeremonyError> {
        match self.progress.blocked {
            None => Err(CeremonyError::NotBlocked),
            Some(_) if key != self.key() => Err(CeremonyError::Stale(key)),
            Some(_) => Ok(()),
        }
    }
}
