//! Takes each request to its area, and puts the area's reply into the right language.

use showrunner::{Error, Id, Showrunner};

use super::Screens;
use crate::card::Card;
use crate::command::Parameter;
use crate::context::Context;
use crate::fault::Fault;
use crate::front_end::{DynFrontEnd, FrontEnd};
use crate::handler::Area;
use crate::request::{Input, Invocation, Reply, Request};
use crate::text::msg;
use crate::voice::Offered;

impl<P: Id, T: Id> Screens<P, T> {
    /// Does what a member asked, and gives what to show them. A refusal or a failure is a private
    /// card like any other.
    pub async fn answer(
        &self,
        show: &Showrunner<P, T>,
        request: &Request<P>,
        front_end: &impl FrontEnd<P>,
    ) -> Reply {
        // Boxed, or every front end's event loop would grow by its size.
        Box::pin(self.answer_through(show, request.clone(), front_end)).await
    }

    /// The answer, if it needs no I/O: a refusal, or a form. It is for a service that wants to know
    /// at once what kind of answer is coming. After `None`, call [`answer`](Self::answer).
    pub fn answer_at_once(&self, request: &Request<P>) -> Option<Reply> {
        self.admit(&mut request.clone()).err()
    }

    /// The card that tells a reader of `locale` of `fault`, for a front end's own refusals.
    pub fn refusal(&self, fault: &Fault, locale: Option<&str>) -> Card {
        self.voice(locale).card(fault.card())
    }

    /// What a card that controls a [ceremony](Card::ceremony) becomes when that has ended.
    /// `request` is the one that the card answered.
    ///
    /// # Errors
    /// If the store fails.
    #[cfg(feature = "swap")]
    pub async fn after_ceremony(
        &self,
        show: &Showrunner<P, T>,
        request: &Request<P>,
        swap: showrunner::castlist::SwapNumber,
        is_cancelled: bool,
    ) -> Result<Card, Error<P, T>> {
        let card =
            crate::areas::Hub::after_ceremony(show, request, &self.limits, swap, is_cancelled);
        let card = self.changed(request, card.await?);
        Ok(self.voice(self.readers_locale(show, request).await.as_deref()).card(card))
    }

    async fn answer_through(
        &self,
        show: &Showrunner<P, T>,
        mut request: Request<P>,
        front_end: &dyn DynFrontEnd<P>,
    ) -> Reply {
        request.locale = self.readers_locale(show, &request).await;
        let area = match self.admit(&mut request) {
            Ok(area) => area,
            Err(reply) => return reply,
        };
        let cx = Context {
            show,
            guild: &request.guild,
            channel: &request.channel,
            user: &request.user,
            is_public: request.is_public,
            limits: &self.limits,
            request: &request,
            front_end,
            wording: &self.wording,
            commands: &self.commands,
            #[cfg(feature = "swap")]
            receipt_page: self.hooks.receipt_page.as_deref(),
            #[cfg(feature = "castlist")]
            has_swaps: self.areas.iter().any(|area| area.game == Some(crate::Game::Swap)),
            state: self.state.as_deref(),
        };
        let locale = request.locale.as_deref();
        let shown = |card, locale| self.voice(locale).card(self.changed(&request, card));
        match (area.run)(&cx).await {
            Ok(Reply::Screen(card)) if request.is_public => {
                // The action is done, so a store that fails now costs only the language.
                let guilds = show.locale(&request.guild).await.unwrap_or_default();
                Reply::Screen(shown(card, guilds.as_deref()))
            }
            Ok(Reply::Screen(card)) => Reply::Screen(shown(card, locale)),
            Ok(Reply::Private(card)) => Reply::Private(shown(card, locale)),
            Ok(Reply::Form(form)) => Reply::Form(self.voice(locale).form(form)),
            Err(fault) => {
                // Only the ports' failures are the operator's business. A game's may be a secret.
                if let Fault::Failed(failed) = &fault
                    && let Some(error @ (Error::<P, T>::Port(_) | Error::Record(_))) =
                        failed.error().downcast_ref()
                {
                    tracing::warn!(%error, "a request failed");
                }
                Reply::Private(self.refusal(&fault, locale))
            }
        }
    }

    async fn readers_locale(
        &self,
        show: &Showrunner<P, T>,
        request: &Request<P>,
    ) -> Option<String> {
        match &request.locale {
            Some(locale) if self.speaks(locale) => Some(locale.clone()),
            _ => show.locale(&request.guild).await.unwrap_or_default(),
        }
    }

    fn changed(&self, request: &Request<P>, card: Card) -> Card {
        self.screen_changes.iter().fold(card, |card, (id, change)| {
            if card.shows(id) { change(request, card) } else { card }
        })
    }

    /// The area that is to run, or else the whole answer. It leaves a command by its keys.
    #[allow(clippy::result_large_err)]
    fn admit(&self, request: &mut Request<P>) -> Result<&Area<P, T>, Reply> {
        let name = match &mut request.input {
            Input::Command(invocation) => self.to_keys(invocation),
            Input::Click { token, .. } | Input::Submit { token, .. } => Ok(token.area()),
        };
        let area =
            name.and_then(|name| self.areas.iter().find(|it| it.name == name).ok_or(Fault::Stale));
        let locale = request.locale.as_deref();
        match area.and_then(|area| Ok((area, (area.admit)(request)?))) {
            Ok((area, None)) => Ok(area),
            Ok((_, Some(form))) => Err(Reply::Form(self.voice(locale).form(form))),
            Err(fault) => Err(Reply::Private(self.refusal(&fault, locale))),
        }
    }

    /// Replaces each name that was typed by its key, and gives the command's area.
    fn to_keys(&self, invocation: &mut Invocation) -> Result<&'static str, Fault> {
        let voices: Vec<_> = self.wording.locales().map(|tag| self.voice(Some(tag))).collect();
        let unknown = |name: &str| Fault::Refused(msg!("fault-unknown-command", name = name));
        let is_typed =
            |voice: &crate::voice::Voice<'_>, it: &Offered| voice.name_of(it) == invocation.name;
        let offered =
            voices.iter().find_map(|voice| self.commands.iter().find(|it| is_typed(voice, it)));
        let offered = offered.ok_or_else(|| unknown(&invocation.name))?;
        let find = |parent: &str, parameters: &[Parameter], typed: &str| {
            voices.iter().find_map(|voice| {
                parameters.iter().position(|parameter| {
                    let name = voice.plain(&format!("{parent}-{}", parameter.key), None);
                    name.is_some_and(|name| name == typed)
                })
            })
        };

        let (mut id, mut parameters) = (offered.message(), &offered.command.parameters);
        if !invocation.subcommand.is_empty() {
            let found = find(&id, parameters, &invocation.subcommand).ok_or(Fault::Malformed)?;
            let subcommand = &parameters[found];
            subcommand.key.clone_into(&mut invocation.subcommand);
            (id, parameters) = (format!("{id}-{}", subcommand.key), &subcommand.parameters);
        }
        for (name, _) in &mut invocation.options {
            let unknown = || Fault::Refused(msg!("fault-unknown-option", name = *name));
            parameters[find(&id, parameters, name).ok_or_else(unknown)?].key.clone_into(name);
        }
        offered.command.key.clone_into(&mut invocation.name);
        Ok(offered.area)
    }
}
