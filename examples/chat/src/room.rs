//! The one channel: what has been shown in it, to whom, and the controls that are still there.

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use showrunner::{Announcement, Announcer, Audience, Clock, ManualClock, PortError};
use showrunner_screens::{
    Block, Card, Command, Fault, Form, FrontEnd, Input, Options, Reply, Screens, Select, Text, msg,
};

use crate::print::Printer;
use crate::typed;

/// How far back a control can be reached.
const SCROLLBACK: usize = 200;

/// A message that was shown.
#[derive(Clone)]
pub(crate) struct Place {
    number: u64,
    audience: Audience<String>,
}

impl Place {
    pub(crate) fn is_public(&self) -> bool {
        matches!(self.audience, Audience::Channel(_))
    }
}

/// What someone did, and on which message.
type Action = Result<(Input, Option<Place>), Text>;

#[derive(Default)]
struct State {
    locale: Option<String>,
    shown: u64,
    /// The latest first.
    messages: VecDeque<(Place, Card)>,
    forms: BTreeMap<String, (Form, Option<Place>)>,
    /// The scheduler would only try again, so its failure to print is kept for the main loop.
    output_failure: Option<io::Error>,
}

#[derive(Clone)]
pub(crate) struct Room(Arc<(Screens<String, String>, ManualClock, Mutex<State>)>);

impl Room {
    pub(crate) fn new(screens: Screens<String, String>, clock: ManualClock) -> Self {
        Self(Arc::new((screens, clock, Mutex::default())))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.2.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn screens(&self) -> &Screens<String, String> {
        &self.0.0
    }

    pub(crate) fn speak(&self, locale: Option<String>) {
        self.state().locale = locale;
    }

    pub(crate) fn printer(&self) -> Printer<'_> {
        let locale = self.state().locale.clone().unwrap_or_else(|| "en".to_owned());
        Printer { screens: self.screens(), locale, now: self.0.1.now() }
    }

    pub(crate) fn commands(&self) -> Vec<Command> {
        self.screens().commands(&self.printer().locale)
    }

    #[allow(clippy::unused_self)]
    pub(crate) fn write(&self, text: &str) -> io::Result<()> {
        io::stdout().write_all(text.as_bytes())
    }

    pub(crate) fn check_output(&self) -> io::Result<()> {
        self.state().output_failure.take().map_or(Ok(()), Err)
    }

    pub(crate) fn note(&self, text: &Text) -> io::Result<()> {
        self.write(&format!("{}\n", self.printer().text(text)))
    }

    pub(crate) fn help(&self) -> io::Result<()> {
        self.note(&msg!("bot-help"))?;
        self.write(&crate::print::commands(&self.commands()))
    }

    fn show(&self, audience: Audience<String>, card: Card, is_edit: bool) -> io::Result<()> {
        self.write(&self.printer().card(&audience, &card, is_edit))?;
        let mut state = self.state();
        state.shown += 1;
        let place = Place { number: state.shown, audience };
        state.messages.push_front((place, card));
        state.messages.truncate(SCROLLBACK);
        Ok(())
    }

    pub(crate) fn reply(&self, who: String, reply: Reply, on: Option<Place>) -> io::Result<()> {
        match (reply, on) {
            (Reply::Screen(card), Some(on)) => {
                self.state().messages.retain(|(place, _)| place.number != on.number);
                self.show(on.audience, card, true)
            }
            (Reply::Screen(card) | Reply::Private(card), _) => {
                self.show(Audience::Player(who), card, false)
            }
            (Reply::Form(form), on) => {
                self.write(&self.printer().form(&who, &form))?;
                self.state().forms.insert(who, (form, on));
                Ok(())
            }
        }
    }

    /// Tries each message that `who` can see, from the latest back, until one has the control.
    fn reach(
        &self,
        who: &str,
        control: impl Fn(&Card) -> Result<Option<Input>, Text>,
    ) -> Option<Action> {
        let state = self.state();
        let is_seen =
            |place: &Place| place.is_public() || place.audience == Audience::Player(who.into());
        state.messages.iter().filter(|(place, _)| is_seen(place)).find_map(|(place, card)| {
            Some(control(card).transpose()?.map(|input| (input, Some(place.clone()))))
        })
    }

    pub(crate) fn click(&self, who: &str, label: &str) -> Action {
        let reached = self.reach(who, |card| {
            let buttons = card.blocks.iter().flat_map(|block| match block {
                Block::Buttons(buttons) => buttons.as_slice(),
                Block::Beside(_, button) => std::slice::from_ref(button),
                _ => &[],
            });
            match typed::find(buttons.map(|it| (it.label.to_string(), it)), label)? {
                Some(button) if !button.is_enabled => {
                    Err(msg!("bot-disabled", label = button.label))
                }
                found => {
                    Ok(found.map(|it| Input::Click { token: it.token.clone(), values: vec![] }))
                }
            }
        });
        reached.unwrap_or_else(|| Err(msg!("bot-no-button", who = who, label = label)))
    }

    pub(crate) fn choose(&self, who: &str, said: &str) -> Action {
        // If no list takes it, the latest one has the most to say about why.
        let latest_slip = OnceCell::new();
        let reached = self.reach(who, |card| {
            let selects = card.blocks.iter().filter_map(|block| match block {
                Block::Select(token, select) => Some((token, select)),
                _ => None,
            });
            let selects: Vec<_> = selects.collect();
            let (which, values) = said.split_once(':').unwrap_or_default();
            let labels = (1_u32..).zip(&selects).flat_map(|(number, it)| {
                [(number.to_string(), it), (it.1.placeholder.to_string(), it)]
            });
            // Any typo could be a name, so a list of names is guessed only if it is the one at hand.
            let is_at_hand = selects.len() == 1 && latest_slip.get().is_none();
            let fits = |(_, select): &&(_, &Select)| {
                (is_at_hand || matches!(select.options, Options::Choices(_)))
                    && typed::picks(select, said).is_ok()
            };
            let (values, fitting) = match typed::find(labels.filter(|_| !which.is_empty()), which)?
            {
                Some(named) => (values, vec![named]),
                None => (said, selects.iter().filter(fits).collect()),
            };
            match (&fitting[..], &selects[..]) {
                ([], []) => {}
                ([], [(_, only)]) => _ = latest_slip.set(typed::picks(only, said).err()),
                ([], _) => _ = latest_slip.set(Some(msg!("bot-which-list", choice = said))),
                ([(_, select)], _) if !select.is_enabled => {
                    return Err(msg!("bot-disabled", label = said));
                }
                ([(token, select)], _) => {
                    let values = typed::picks(select, values)?;
                    return Ok(Some(Input::Click { token: (*token).clone(), values }));
                }
                _ => return Err(msg!("bot-which-list", choice = said)),
            }
            Ok(None)
        });
        let no_list = || msg!("bot-no-list", who = who);
        reached.unwrap_or_else(|| Err(latest_slip.into_inner().flatten().unwrap_or_else(no_list)))
    }

    pub(crate) fn submit(&self, who: &str, said: &str) -> Action {
        let state = self.state();
        let (form, place) = state.forms.get(who).ok_or_else(|| msg!("bot-no-form", who = who))?;
        Ok((typed::answers(form, said)?, place.clone()))
    }
}

impl Announcer<String, String> for Room {
    async fn announce(&self, news: &Announcement<String, String>) -> Result<(), PortError> {
        for card in self.screens().announcement(news) {
            self.post(&news.audience, card).await?;
        }
        Ok(())
    }
}

impl FrontEnd<String> for Room {
    async fn post(&self, audience: &Audience<String>, card: Card) -> Result<(), PortError> {
        self.show(audience.clone(), card, false).map_err(|error| {
            self.state().output_failure = Some(error);
            PortError::retry("the output is closed")
        })
    }

    async fn name_of(&self, player: &String) -> Option<String> {
        Some(player.clone())
    }

    async fn download(&self, path: &str, most_bytes: usize) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|it| it.take(most_bytes as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| Fault::Refused(msg!("bot-no-file", reason = error.to_string())))?;
        Ok(bytes)
    }
}
