//! The hosts whose screens show a ceremony's controls, so that those can change when it ends.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use showrunner::castlist::SwapNumber;
use showrunner::{GuildId, Showrunner};
use showrunner_screens::{Request, Screens};

use crate::id::{RoleId, UserId};
use crate::interaction::Interaction;

/// A token lasts 15 minutes, and each use of a dead one counts towards a ban.
const TOKEN_LIFE: Duration = Duration::from_mins(14);

/// Tokens are never stored, so a restart or another process leaves the host to click Refresh.
pub(crate) struct Watchers {
    pub(crate) show: Showrunner<UserId, RoleId>,
    open: Mutex<BTreeMap<(GuildId, UserId), Watcher>>,
}

/// An interaction whose answer shows the controls of `swap`.
pub(crate) struct Watcher {
    pub(crate) swap: SwapNumber,
    pub(crate) since: SystemTime,
    pub(crate) interaction: Interaction,
    pub(crate) request: Request<UserId>,
    pub(crate) screens: Arc<Screens<UserId, RoleId>>,
}

impl Watchers {
    pub(crate) fn new(show: Showrunner<UserId, RoleId>) -> Self {
        Self { show, open: Mutex::default() }
    }

    pub(crate) fn add(&self, watcher: Watcher) {
        self.live().insert((watcher.request.guild.clone(), watcher.request.user), watcher);
    }

    pub(crate) fn take(&self, guild: &GuildId, swap: SwapNumber) -> Vec<Watcher> {
        let mut open = self.live();
        let ended = open.extract_if(.., |key, watcher| key.0 == *guild && watcher.swap == swap);
        ended.map(|(_, watcher)| watcher).collect()
    }

    fn live(&self) -> MutexGuard<'_, BTreeMap<(GuildId, UserId), Watcher>> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let now = self.show.now();
        open.retain(|_, it| now.duration_since(it.since).unwrap_or_default() < TOKEN_LIFE);
        open
    }
}
