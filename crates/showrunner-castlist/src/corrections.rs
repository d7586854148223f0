//! Mending slips in a history that only grows.
//!
//! A correction is one more entry. A season's story is its history with every correction carried
//! out, and the lineup, the paths and the figures are all replayed from the story. So a slip counts
//! for nothing, and the record of it is still there.

use std::ops::Range;

use crate::history::undone_in;
use crate::{CastlistError, Castlists, Entry, Event, Season};

impl<P, T> Event<P, T> {
    fn is_correction(&self) -> bool {
        matches!(self, Self::Retracted { .. } | Self::Renumbered)
    }

    /// What became of a draw is public, and stays on show.
    fn may_be_retracted(&self) -> bool {
        self.ceremony().is_none()
            && !matches!(self, Self::Undone { .. } | Self::SplitEnded | Self::Retracted { .. })
    }
}

/// Whether each entry was retracted, or else the position of a retraction that is impossible.
fn retractions<P, T>(history: &[Entry<P, T>]) -> Result<Vec<bool>, usize> {
    let mut is_retracted = vec![false; history.len()];
    for (index, entry) in history.iter().enumerate() {
        let Event::Retracted { from, to } = entry.event else { continue };
        if from >= to || to > index {
            return Err(index);
        }
        for (slip, is_retracted) in history[from..to].iter().zip(&mut is_retracted[from..to]) {
            if std::mem::replace(is_retracted, true) || !slip.event.may_be_retracted() {
                return Err(index);
            }
        }
    }
    Ok(is_retracted)
}

fn story_of<P: Clone, T: Clone>(history: &[Entry<P, T>]) -> Result<Vec<Entry<P, T>>, usize> {
    let (mut story, mut latest) = (Vec::new(), u32::MAX);
    for (entry, is_retracted) in history.iter().zip(retractions(history)?).rev() {
        match &entry.event {
            _ if is_retracted => {}
            Event::Retracted { .. } => {}
            Event::Renumbered => latest = latest.min(entry.episode),
            event => story.push(Entry { episode: entry.episode.min(latest), event: event.clone() }),
        }
    }
    story.reverse();
    Ok(story)
}

impl<P: Clone + Ord, T: Clone + Ord> Season<P, T> {
    /// Replays `history` into an empty season, with the checks that the edits made. It fails with
    /// the position of an impossible entry.
    pub(crate) fn relive(
        &mut self,
        history: Vec<Entry<P, T>>,
        is_current: bool,
    ) -> Result<(), usize> {
        let (story, whole) = if history.iter().any(|entry| entry.event.is_correction()) {
            (story_of(&history)?, Some(history))
        } else {
            (history, None)
        };
        self.history.reserve(story.len());
        let undone = undone_in(&story);
        let last_swap = story.iter().rposition(|it| matches!(it.event, Event::Swapped { .. }));
        for (index, Entry { episode, event }) in story.into_iter().enumerate() {
            let follows = episode >= self.episode && self.can_be_followed_by(&event);
            self.episode = episode;
            let may_be_undone = is_current && last_swap == Some(index)
                || event.ceremony().is_some_and(|number| undone.contains(&number));
            if !follows || self.enter(event, may_be_undone).is_err() {
                return Err(index);
            }
        }
        self.corrected = whole.map(|whole| std::mem::replace(&mut self.history, whole));
        Ok(())
    }

    /// The checks that edits make before they record an event.
    fn can_be_followed_by(&self, event: &Event<P, T>) -> bool {
        match event {
            Event::Undone { number, .. } => {
                self.replay.checkpoint.as_ref().is_some_and(|it| {
                    it.number == *number && it.conflicts(self.lineup()).is_empty()
                })
            }
            _ => event.ceremony().is_none_or(|number| !self.ceremonies.contains(&number)),
        }
    }

    /// The season with one more correction, made in `episode`, if its story can still be told.
    fn corrected_by(&self, event: Event<P, T>, episode: u32) -> Option<Self> {
        let mut season = Self::new(self.id.clone(), self.name.clone());
        season.placements.clone_from(&self.placements);
        let history = self.history.iter().cloned().chain([Entry { episode, event }]);
        season.relive(history.collect(), true).ok().filter(|()| season.episode <= episode)?;
        season.episode = episode;
        Some(season)
    }

    /// Whether nothing that still counts was recorded from `position` on.
    fn is_quiet_from(&self, position: usize) -> bool {
        let (Ok(is_retracted), undone) = (retractions(&self.history), self.undone()) else {
            return false;
        };
        let later = self.history.iter().skip(position);
        let drawn: Vec<_> = later.filter_map(|entry| entry.event.ceremony()).collect();
        let counts = |entry: &Entry<P, T>| match &entry.event {
            Event::Swapped { swap, .. } => !undone.contains(&swap.number),
            // Undoing an earlier swap moves players, as any swap does.
            Event::Undone { number, .. } => !drawn.contains(number),
            Event::Cancelled(_) => false,
            event => !event.is_correction(),
        };
        let mut later = self.history.iter().zip(is_retracted).skip(position);
        later.all(|(entry, is_retracted)| is_retracted || !counts(entry))
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Takes back the entries at these positions of the current season's [history](Season::history).
    /// They stay in it, but leave its [story](Season::story) and count for nothing.
    ///
    /// ```
    /// # let mut guild = showrunner_castlist::Castlists::<u64, u64>::new();
    /// (1..=3).try_for_each(|player| guild.add_player(player))?;
    /// guild.eliminate([2])?;
    /// guild.retract(3..4)?;
    /// assert_eq!((guild.lineup().players_left(), guild.season().story().len()), (3, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If one is about a draw or was retracted already, or a later entry still counts. A draw that
    /// was cancelled or undone does not.
    pub fn retract(&mut self, entries: Range<usize>) -> Result<(), CastlistError<P, T>> {
        if entries.is_empty() {
            return Ok(());
        }
        let (season, Range { start: from, end: to }) = (&self.current, entries);
        let corrected = season.corrected_by(Event::Retracted { from, to }, season.episode);
        let corrected = corrected.filter(|_| season.is_quiet_from(to));
        self.current = corrected.ok_or(CastlistError::NothingToRetract)?;
        Ok(())
    }

    /// Sets the episode, which unlike with [`begin_episode`](Self::begin_episode) may be an earlier
    /// one. Whatever happened in a later episode then counts as having happened in this one.
    ///
    /// # Errors
    /// If the episode is 0.
    pub fn correct_episode(&mut self, episode: u32) -> Result<(), CastlistError<P, T>> {
        if episode == 0 {
            return Err(CastlistError::OutOfRange { what: "episode", range: "1 or more" });
        }
        let current = self.current.episode;
        if self.current.story().last().is_some_and(|last| last.episode > episode) {
            let corrected = self.current.corrected_by(Event::Renumbered, episode);
            self.current = corrected.ok_or(CastlistError::EpisodePassed { episode, current })?;
        }
        self.current.episode = episode;
        Ok(())
    }
}
