//! The odds that were counted last, so that the same draw is not counted twice.
//!
//! A host who changes only a swap's pace or name previews the same draw again, and counting may
//! take seconds.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use showrunner_swap::{Draw, DrawError, Odds};

use crate::engine::off_thread;
use crate::memory::lock;
use crate::{GuildId, Id, PortError};

const REMEMBERED: usize = 32;

/// A failure is remembered too: running out of work takes longest, and happens again.
type Answer<P, T> = Result<Odds<P, T>, DrawError<P, T>>;

struct Counted<P, T> {
    /// So that the speed of an answer tells one guild nothing about another's draws.
    guild: GuildId,
    draw: Draw<P, T>,
    answer: Answer<P, T>,
}

/// Each is a [`Counted`], of whichever id types. The oldest is first.
static LATEST: Mutex<VecDeque<Arc<dyn Any + Send + Sync>>> = Mutex::new(VecDeque::new());

fn recall<P: Id, T: Id>(guild: &GuildId, draw: &Draw<P, T>) -> Option<Answer<P, T>> {
    let latest = lock(&LATEST).clone();
    let mut ours = latest.iter().filter_map(|counted| counted.downcast_ref::<Counted<P, T>>());
    ours.find(|it| it.guild == *guild && it.draw == *draw).map(|it| it.answer.clone())
}

fn count<P: Id, T: Id>(guild: GuildId, draw: Draw<P, T>) -> Answer<P, T> {
    let answer = draw.allocations().and_then(|allocations| allocations.odds());
    let counted = Arc::new(Counted { guild, draw, answer: answer.clone() });
    let mut latest = lock(&LATEST);
    if latest.len() == REMEMBERED {
        latest.pop_front();
    }
    latest.push_back(counted);
    answer
}

pub(super) async fn odds<P: Id, T: Id>(
    guild: &GuildId,
    draw: &Draw<P, T>,
) -> Result<Answer<P, T>, PortError> {
    if let Some(answer) = recall(guild, draw) {
        return Ok(answer);
    }
    // The same draw may be ahead of this one in the guild's line, so look again when it is through.
    let (owner, draw) = (guild.clone(), draw.clone());
    off_thread(guild, move || recall(&owner, &draw).unwrap_or_else(|| count(owner, draw))).await
}
