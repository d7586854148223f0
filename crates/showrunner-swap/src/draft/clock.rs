//! A pick that is not made in time is drawn.

use std::time::{Duration, SystemTime};

use rand::Rng;
use rand::seq::SliceRandom;

use super::Draft;

impl<P, T> Draft<P, T> {
    /// Gives the pick that is due its whole [time limit](super::DraftSetup::time_limit), from `now`.
    /// Without a limit, it does nothing.
    ///
    /// A pick or a withdrawal stops the clock, so call this whenever a captain is told that it is
    /// their turn. After a long outage only one pick is then late.
    pub fn start_clock(&mut self, now: SystemTime) {
        let since_epoch = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let now_ms = u64::try_from(since_epoch.as_millis()).unwrap_or(u64::MAX);
        let limit = self.setup.time_limit_ms.filter(|_| self.turn().is_some());
        self.deadline_ms = limit.map(|limit| now_ms.saturating_add(limit));
    }

    /// When the pick that is due becomes late, if its clock is running. The captain can still pick
    /// until it has been drawn.
    pub fn deadline(&self) -> Option<SystemTime> {
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(self.deadline_ms?))
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Draft<P, T> {
    /// If the [deadline](Self::deadline) has come, makes the pick, and returns the player. Everyone
    /// who is [offered](Self::offered) has the same chance.
    ///
    /// ```
    /// use std::time::{Duration, SystemTime};
    /// use rand::{SeedableRng, rngs::StdRng};
    /// use showrunner_swap::DraftSetup;
    ///
    /// let (noon, minute) = (SystemTime::UNIX_EPOCH, Duration::from_secs(60));
    /// let setup = DraftSetup::new(1..=6, [(1, "Luzon"), (2, "Solana")]);
    /// let mut draft = setup.time_limit(minute).check()?;
    /// draft.start_clock(noon);
    ///
    /// let rng = &mut StdRng::seed_from_u64(1);
    /// assert_eq!(draft.draw_late_pick(noon, rng), None);
    /// assert!(draft.draw_late_pick(noon + minute, rng).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw_late_pick(&mut self, now: SystemTime, rng: &mut (impl Rng + ?Sized)) -> Option<P> {
        self.deadline().filter(|deadline| *deadline <= now)?;
        // The first of a shuffled list who is on offer is a uniform choice among those who are.
        let mut players: Vec<&P> = self.available().collect();
        players.shuffle(rng);
        let with_ending = |player: &P| Some((player.clone(), self.ending_after(player)?));
        let (player, ending) = players.into_iter().find_map(with_ending)?;
        self.ending = ending;
        self.take(&player).map(|()| player)
    }
}
