//! Turns a host's controls back into the hub when their ceremony ends.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use showrunner::castlist::SwapNumber;
use showrunner::{CeremonyEvent, GuildId, Message};

use super::hub;
use crate::router::{Answer, Context};
use crate::ui::Scope;
use crate::{Announcement, Discord, Interaction, Show, UserId};

/// A token lasts 15 minutes, and each use of a dead one counts towards a ban.
const TOKEN_LIFE: Duration = Duration::from_mins(14);

/// Tokens are never stored, so a restart or another process leaves the host to click Refresh.
pub(crate) struct Watchers {
    show: Show,
    open: Mutex<BTreeMap<(GuildId, UserId), Watcher>>,
}

struct Watcher {
    swap: SwapNumber,
    since: SystemTime,
    interaction: Interaction,
}

impl Context<'_> {
    /// Notes that the answer to this interaction shows the controls of `swap`.
    pub(super) fn watch(&self, swap: SwapNumber) {
        // After a click on a public message, the token would edit that one.
        if !self.is_public {
            let watcher =
                Watcher { swap, since: self.show.now(), interaction: self.interaction.clone() };
            self.watchers.live().insert((self.guild.clone(), self.user), watcher);
        }
    }
}

impl Watchers {
    pub(crate) fn new(show: Show) -> Self {
        Self { show, open: Mutex::default() }
    }

    fn live(&self) -> MutexGuard<'_, BTreeMap<(GuildId, UserId), Watcher>> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let now = self.show.now();
        open.retain(|_, watcher| {
            now.duration_since(watcher.since).unwrap_or_default() < TOKEN_LIFE
        });
        open
    }

    /// A courtesy, so a failure is only logged.
    pub(crate) async fn after(&self, discord: &Discord, announcement: &Announcement) {
        let (swap, is_cancelled) = match &announcement.message {
            Message::Ceremony { number, event: CeremonyEvent::Summary(_), .. } => (*number, false),
            Message::Ceremony { number, event: CeremonyEvent::Cancelled { .. }, .. } => {
                (*number, true)
            }
            _ => return,
        };
        let guild = &announcement.guild;
        let ended: Vec<_> = self
            .live()
            .extract_if(.., |key, watcher| key.0 == *guild && watcher.swap == swap)
            .collect();
        for ((_, user), Watcher { interaction, .. }) in ended {
            let Ok(castlists) = self.show.castlists(guild).await else { return };
            let card = hub::after_swap(&castlists, swap, is_cancelled, None);
            let answer = Answer { discord, interaction: &interaction };
            if let Err(error) = answer.edit(&card.render(Scope::Member(guild, user))).await {
                tracing::debug!(%guild, %error, "cannot refresh a host's hub");
            }
        }
    }
}
