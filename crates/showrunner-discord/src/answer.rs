//! Discord's protocol for answering an interaction.

use std::time::Duration;

use serde_json::{Value, json};
use showrunner::PortErrorKind;
use showrunner_screens::Card;

use crate::discord::{Discord, pause_after};
use crate::interaction::Interaction;
use crate::render::{Message, Scope, drop_file};
use crate::rest::{Call, Code, Failure, Route, within};

/// Half of an interaction's three seconds, which leaves time to repeat a callback that has stalled.
const FIRST_TRY: Duration = Duration::from_millis(1500);

/// The first answer, by Discord's numbers. There is one, within three seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Callback {
    Message = 4,
    DeferMessage = 5,
    DeferUpdate = 6,
    Modal = 9,
}

/// Where a card goes once the interaction is acknowledged.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Original,
    FollowUp,
}

pub(crate) struct Answer<'a> {
    pub(crate) discord: &'a Discord,
    pub(crate) interaction: &'a Interaction,
}

impl Answer<'_> {
    /// Fails if the interaction is a repeat or too old, and then nothing may be done for it.
    pub(crate) async fn first(&self, kind: Callback, data: Option<Value>) -> Result<(), Failure> {
        let mut body = json!({ "type": kind as u8 });
        if let Some(data) = data {
            body["data"] = data;
        }
        let Interaction { id, token, .. } = self.interaction;
        let call =
            Call::with_body(Route::Callback { interaction: *id, token: token.clone() }, &body);
        match within(FIRST_TRY, self.discord.send(&call)).await {
            Err(failure) if pause_after(&failure).await => match self.discord.insist(&call).await {
                // The first try got through, and its reply was lost.
                Err(failure) if failure.code == Code::AlreadyAcknowledged => Ok(()),
                result => result.map(drop),
            },
            result => result.map(drop),
        }
    }

    /// If Discord will not take the card's file, the member still gets the rest, and the reason.
    pub(crate) async fn show(
        &self,
        mut card: Card,
        scope: Scope<'_>,
        place: Place,
    ) -> Result<(), Failure> {
        let locale = self.interaction.locale.as_deref();
        loop {
            let message = Message::new(&card, scope);
            let sent = match place {
                Place::Original => self.edit(message).await,
                Place::FollowUp => self.follow_up(message).await,
            };
            let is_refused =
                sent.as_ref().is_err_and(|it| it.error.kind() == PortErrorKind::Refused);
            if !(is_refused && drop_file(&mut card, &self.discord.screens, locale)) {
                return sent;
            }
        }
    }

    /// Fills the deferred message, or replaces the one that was clicked.
    pub(crate) async fn edit(&self, message: Message) -> Result<(), Failure> {
        let Interaction { application, token, .. } = self.interaction;
        let route = Route::EditOriginal { application: *application, token: token.clone() };
        self.discord.insist(&message.call(route)).await.map(drop)
    }

    /// A new private message. One shown twice is better than none.
    pub(crate) async fn follow_up(&self, message: Message) -> Result<(), Failure> {
        let Interaction { application, token, .. } = self.interaction;
        let route = Route::FollowUp { application: *application, token: token.clone() };
        self.discord.insist(&message.private().call(route)).await.map(drop)
    }
}
