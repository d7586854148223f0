//! The one value that a front end talks to, and that an author changes.

mod answer;
mod changes;

use std::any::Any;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use changes::ScreensError;
use showrunner::{Announcement, Id};

use crate::areas;
use crate::card::Card;
use crate::command::Command;
use crate::handler::Area;
use crate::limits::Limits;
use crate::request::Request;
use crate::text::Text;
use crate::voice::{Offered, Voice};
use crate::wording::Wording;

type ScreenChange<P> = dyn Fn(&Request<P>, Card) -> Card + Send + Sync;
type AnnouncementChange<P, T> = dyn Fn(&Announcement<P, T>, Vec<Card>) -> Vec<Card> + Send + Sync;

/// The commands, screens and announcements of the games, for a front end to show.
///
/// It does no I/O of its own, and keeps every screen's state in tokens or in the store, so buttons
/// work after a restart and on any process. The [crate's example](crate) shows it in use.
#[derive(Clone)]
#[must_use]
pub struct Screens<P, T> {
    wording: Wording,
    limits: Limits,
    areas: Vec<Area<P, T>>,
    commands: Vec<Offered>,
    /// Each with the id of a message that marks its screen.
    screen_changes: Vec<(String, Arc<ScreenChange<P>>)>,
    announcement_changes: Vec<Arc<AnnouncementChange<P, T>>>,
    hooks: areas::Hooks,
    state: Option<Arc<dyn Any + Send + Sync>>,
}

impl<P: Id + FromStr, T: Id + FromStr> Screens<P, T> {
    /// Every game whose feature is on, in English and Spanish. An id has to be stored as the text or
    /// the number that it prints as.
    pub fn new() -> Self {
        let areas = areas::all();
        Self {
            wording: Wording::new(),
            limits: Limits::new(),
            commands: areas.iter().flat_map(|area| offered(area, false)).collect(),
            areas,
            screen_changes: Vec::new(),
            announcement_changes: Vec::new(),
            hooks: areas::Hooks::default(),
            state: None,
        }
    }
}

impl<P: Id, T: Id> Screens<P, T> {
    /// Uses the bot's own languages and messages.
    pub fn wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Says how much the front end can show.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether it has a language for a reader of `locale`, and so need not fall back to another.
    pub fn speaks(&self, locale: &str) -> bool {
        !self.wording.suiting(locale).is_empty()
    }

    /// The commands to offer, named and described for a reader of `locale`.
    ///
    /// ```
    /// let screens = showrunner_screens::Screens::<u64, u64>::new();
    /// assert!(screens.commands("es").iter().any(|it| it.key == "backlog" && it.name == "pendientes"));
    /// ```
    pub fn commands(&self, locale: &str) -> Vec<Command> {
        let voice = self.voice(Some(locale));
        self.commands.iter().map(|offered| voice.command(offered)).collect()
    }

    /// `text`, for a reader of `locale`.
    pub fn say(&self, text: &Text, locale: &str) -> Text {
        self.voice(Some(locale)).say(text)
    }

    /// The messages that show `announcement`, in its guild's language. Some news needs none, and a
    /// long summary takes several. The same announcement always gives the same cards.
    pub fn announcement(&self, announcement: &Announcement<P, T>) -> Vec<Card> {
        let voice = self.voice(announcement.locale.as_deref());
        let cards = areas::cards(&voice, &self.hooks, announcement);
        let changes = self.announcement_changes.iter();
        let cards = changes.fold(cards, |cards, change| change(announcement, cards));
        cards.into_iter().map(|card| voice.card(card)).collect()
    }

    fn voice(&self, locale: Option<&str>) -> Voice<'_> {
        Voice::new(&self.wording, locale, &self.commands, &self.limits)
    }
}

fn offered<P, T>(area: &Area<P, T>, is_own: bool) -> impl Iterator<Item = Offered> {
    let offer = move |command| Offered { command, area: area.name, is_own, renamed: None };
    (area.commands)().into_iter().map(offer)
}

impl<P: Id + FromStr, T: Id + FromStr> Default for Screens<P, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P, T> fmt::Debug for Screens<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screens").field("wording", &self.wording).finish_non_exhaustive()
    }
}
