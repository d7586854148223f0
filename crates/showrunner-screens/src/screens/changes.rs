//! What an author can change.

use std::any::Any;
use std::sync::Arc;

use showrunner::{Announcement, Id};

use super::{Screens, offered};
use crate::card::Card;
use crate::command::{LONGEST_COMMAND_NAME, Parameter, is_command_name};
use crate::handler::{Area, Game, Handler};
use crate::request::Request;

const LONGEST_AREA: usize = 8;
const LONGEST_ADDRESS: usize = 500;

/// Why a change to the [`Screens`] was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScreensError {
    /// No command that is offered has this name.
    #[error("there is no command `{0}`; give its English name, without the slash")]
    UnknownCommand(String),
    /// Another command has this name, in some language.
    #[error("another command is called `{0}`; choose another name, or drop that one first")]
    RepeatedCommand(String),
    /// A chat service would refuse this name.
    #[error(
        "`{0}` cannot name a command; use one lower-case word of up to {LONGEST_COMMAND_NAME} characters"
    )]
    BadName(String),
    /// The wording has no such message in English.
    #[error(
        "there is no message `{0}`; check its spelling, or give it to `Screens::wording` first"
    )]
    UnknownMessage(String),
    /// An action's `AREA` is taken, or cannot go in a token.
    #[error(
        "`{0}` cannot name an area; use up to {LONGEST_AREA} ASCII letters that no other area has"
    )]
    BadArea(&'static str),
    /// A page's address could not be shown as a link.
    #[error(
        "`{0}` cannot be linked; give a whole https:// address of up to {LONGEST_ADDRESS} plain characters, with no spaces"
    )]
    BadAddress(String),
}

impl<P: Id, T: Id> Screens<P, T> {
    /// Offers neither the commands nor the screens of `game`. A button that is left over from it
    /// is answered as out of date. What the bot starts through the use cases is still announced.
    ///
    /// ```
    /// use showrunner_screens::{Game, Screens};
    ///
    /// let screens = Screens::<u64, u64>::new().without_game(Game::Avalon);
    /// assert!(screens.commands("en").iter().all(|command| command.name != "avalon"));
    /// ```
    pub fn without_game(mut self, game: Game) -> Self {
        let goes = |own: Game| own == game || (own, game) == (Game::Swap, Game::Castlist);
        self.areas.retain(|area| !area.game.is_some_and(goes));
        self.commands.retain(|offered| self.areas.iter().any(|area| area.name == offered.area));
        self
    }

    /// Offers the commands of a bot that [has no roles](showrunner::Showrunner::has_roles): `/season`
    /// takes a tribe by its name and gains `add-player`, and `/rotation start` asks for no role.
    ///
    /// ```
    /// let screens = showrunner_screens::Screens::<u64, u64>::new().without_roles();
    /// let season = screens.commands("en").into_iter().find(|it| it.name == "season").unwrap();
    /// assert!(season.parameters.iter().any(|it| it.name == "add-player"));
    /// ```
    pub fn without_roles(mut self) -> Self {
        for command in crate::areas::commands_without_roles() {
            let is_it =
                |it: &&mut crate::voice::Offered| !it.is_own && it.command.key == command.key;
            if let Some(offered) = self.commands.iter_mut().find(is_it) {
                offered.command = command;
            }
        }
        self
    }

    /// Calls the command `name` by `new_name`, in every language and on every screen. To rename it
    /// in one language, or to rename a subcommand, replace its message in the wording.
    ///
    /// ```
    /// # use showrunner_screens::Screens;
    /// let screens = Screens::<u64, u64>::new().rename_command("rotation", "turno")?;
    /// assert!(screens.commands("en").iter().any(|command| command.name == "turno"));
    /// assert!(screens.rename_command("rotashun", "turns").is_err());
    /// # Ok::<(), showrunner_screens::ScreensError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such command, or `new_name` is unfit or taken.
    pub fn rename_command(mut self, name: &str, new_name: &str) -> Result<Self, ScreensError> {
        let index = self.position(name)?;
        if !is_command_name(new_name) {
            return Err(ScreensError::BadName(new_name.to_owned()));
        }
        self.commands[index].renamed = Some(new_name.to_owned());
        self.check_unique(index)?;
        Ok(self)
    }

    /// Leaves the name `name` to the bot. A sentence that would send people to it is left out.
    /// Buttons that lead to its screens still work.
    ///
    /// ```
    /// # use showrunner_screens::Screens;
    /// let screens = Screens::<u64, u64>::new().drop_command("season")?;
    /// assert!(screens.commands("en").iter().all(|command| command.name != "season"));
    /// # Ok::<(), showrunner_screens::ScreensError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such command.
    pub fn drop_command(mut self, name: &str) -> Result<Self, ScreensError> {
        self.commands.remove(self.position(name)?);
        Ok(self)
    }

    /// Adds an area of the bot's own, with its commands. Its buttons get the same routing, checks
    /// and languages as the built-in ones. A command `idol` is named and described by the message
    /// `bot-command-idol`, and its parameter `who` by `bot-command-idol-who`.
    ///
    /// ```
    /// use serde::{Deserialize, Serialize};
    /// use showrunner_screens::*;
    ///
    /// #[derive(Serialize, Deserialize)]
    /// enum Idol {
    ///     Ask,
    ///     Search,
    /// }
    ///
    /// impl Action for Idol {
    ///     const AREA: &'static str = "idol";
    /// }
    ///
    /// impl Handler<u64, u64> for Idol {
    ///     fn commands() -> Vec<Command> {
    ///         vec![Command::new("idol")]
    ///     }
    ///
    ///     fn from_command(_: &Invocation) -> Result<Self, Fault> {
    ///         Ok(Self::Ask)
    ///     }
    ///
    ///     fn access(&self) -> Access {
    ///         Access::Anyone
    ///     }
    ///
    ///     async fn run(self, cx: &Context<'_, u64, u64>) -> Result<Reply, Fault> {
    ///         let search = Button::new(&Self::Search, msg!("bot-search"));
    ///         Ok(cx.privately(match self {
    ///             Self::Ask => Card::new().buttons([search]),
    ///             Self::Search => msg!("bot-nothing", who = Text::player(cx.user, None)).into(),
    ///         }))
    ///     }
    /// }
    ///
    /// let wording = Wording::new().add("en", "
    /// bot-command-idol = idol
    ///     .description = Look for a hidden idol
    /// bot-search = Search the well
    /// bot-nothing = { $who } finds **nothing**.
    /// ")?;
    /// let screens = Screens::new().wording(wording).with::<Idol>()?;
    /// assert!(screens.commands("en").iter().any(|command| command.name == "idol"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If its area or a command's name is taken, or the [wording](Self::wording) so far lacks a
    /// command's messages.
    pub fn with<A: Handler<P, T>>(mut self) -> Result<Self, ScreensError> {
        let is_word = A::AREA.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_taken = self.areas.iter().any(|area| area.name == A::AREA);
        if is_taken || !is_word || !(1..=LONGEST_AREA).contains(&A::AREA.len()) {
            return Err(ScreensError::BadArea(A::AREA));
        }
        let area = Area::of::<A>();
        for offered in offered(&area, true) {
            self.check_worded(&offered.message(), &[], &offered.command.parameters)?;
            self.commands.push(offered);
            self.check_unique(self.commands.len() - 1)?;
        }
        self.areas.push(area);
        Ok(self)
    }

    /// Keeps a value for the bot's own actions, which read it with
    /// [`Context::state`](crate::Context::state).
    pub fn state(self, state: impl Any + Send + Sync) -> Self {
        Self { state: Some(Arc::new(state)), ..self }
    }

    /// Passes every answer whose text says the message `id` through `change`, which may add to it
    /// or replace it. A screen's title is the message to name, such as `hub-title`.
    ///
    /// ```
    /// # use showrunner_screens::{Screens, Text};
    /// let screens = Screens::<u64, u64>::new().change_screen("backlog-title", |_, card| {
    ///     card.text(Text::literal("Still stuck? Ask in #production."))
    /// })?;
    /// # Ok::<(), showrunner_screens::ScreensError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such message.
    pub fn change_screen(
        mut self,
        id: &str,
        change: impl Fn(&Request<P>, Card) -> Card + Send + Sync + 'static,
    ) -> Result<Self, ScreensError> {
        if self.wording.english().format(id, None, None).is_none() {
            return Err(ScreensError::UnknownMessage(id.to_owned()));
        }
        self.screen_changes.push((id.to_owned(), Arc::new(change)));
        Ok(self)
    }

    /// Passes the cards of every announcement through `change`. The front end posts what comes out
    /// under the announcement's key, so it is still posted only once, as long as `change` gives as
    /// many cards each time.
    ///
    /// ```
    /// use showrunner::{CeremonyEvent, Message};
    /// use showrunner_screens::{Card, Screens, Text};
    ///
    /// let screens = Screens::<u64, u64>::new().change_announcements(|news, cards| {
    ///     match &news.message {
    ///         Message::Ceremony { event: CeremonyEvent::Reveal { player, tribe, .. }, .. } => {
    ///             let text = Text::join([&player.name, &tribe.name], " 🔥 ");
    ///             vec![Card::from(text).accent(tribe.color)]
    ///         }
    ///         _ => cards,
    ///     }
    /// });
    /// ```
    pub fn change_announcements(
        mut self,
        change: impl Fn(&Announcement<P, T>, Vec<Card>) -> Vec<Card> + Send + Sync + 'static,
    ) -> Self {
        self.announcement_changes.push(Arc::new(change));
        self
    }

    /// Links a page that checks receipts beside each one. `examples/receipt-page` builds such a page.
    ///
    /// ```
    /// let screens = showrunner_screens::Screens::<u64, u64>::new();
    /// assert!(screens.receipt_page("https://example.org/receipt.html").is_ok());
    /// ```
    ///
    /// # Errors
    /// If `address` is not a web address, or has characters that a chat would take for markup.
    #[cfg(feature = "swap")]
    pub fn receipt_page(mut self, address: &str) -> Result<Self, ScreensError> {
        let rest = address.strip_prefix("https://").or_else(|| address.strip_prefix("http://"));
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#&=%+".contains(c);
        if !rest.is_some_and(|rest| !rest.is_empty() && rest.chars().all(is_plain))
            || address.len() > LONGEST_ADDRESS
        {
            return Err(ScreensError::BadAddress(address.to_owned()));
        }
        self.hooks.receipt_page = Some(address.to_owned());
        Ok(self)
    }

    /// For `showrunner-discord`'s `Words`, which is older than the catalogue.
    #[cfg(feature = "swap")]
    #[doc(hidden)]
    pub fn ceremony_lines(
        mut self,
        line: impl Fn(&crate::areas::CeremonyLine<'_>) -> Option<crate::text::Text>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.hooks.ceremony_line = Some(Arc::new(line));
        self
    }

    fn position(&self, name: &str) -> Result<usize, ScreensError> {
        let voice = self.voice(Some("en"));
        let index = self.commands.iter().position(|offered| voice.name_of(offered) == name);
        index.ok_or_else(|| ScreensError::UnknownCommand(name.to_owned()))
    }

    fn check_unique(&self, index: usize) -> Result<(), ScreensError> {
        for voice in self.wording.locales().map(|tag| self.voice(Some(tag))) {
            let name = voice.name_of(&self.commands[index]);
            if self.commands.iter().filter(|other| voice.name_of(other) == name).count() > 1 {
                return Err(ScreensError::RepeatedCommand(name));
            }
        }
        Ok(())
    }

    fn check_worded(
        &self,
        id: &str,
        choices: &[(&'static str, String)],
        parameters: &[Parameter],
    ) -> Result<(), ScreensError> {
        let attributes = choices.iter().map(|(value, _)| *value).chain(["description"]);
        for attribute in [None].into_iter().chain(attributes.map(Some)) {
            if self.voice(Some("en")).plain(id, attribute).is_none() {
                let name = attribute.map_or(id.to_owned(), |attribute| format!("{id}.{attribute}"));
                return Err(ScreensError::UnknownMessage(name));
            }
        }
        parameters.iter().try_for_each(|it| {
            self.check_worded(&format!("{id}-{}", it.key), &it.choices, &it.parameters)
        })
    }
}
