//! Answering an interaction: the one callback, then edits and follow-ups by its token.

use std::time::Duration;

use serde_json::{Value, json};

use super::components::{EPHEMERAL, LOADING, flags, kind};
use super::interaction::{Exchange, Origin, token};
use super::request::{Call, Outcome, Refusal, id};
use super::wire::list;
use super::world::{BOT, World};
use super::{Answer, Message, modal_problems};

const FIRST_ANSWER: Duration = Duration::from_secs(3);
const TOKEN_LIFE: Duration = Duration::from_mins(15);

impl World {
    pub(super) fn callback(&mut self, interaction: u64, given: &str, call: &Call) -> Outcome {
        let known = self.exchanges.get(&interaction).filter(|_| given == token(interaction));
        let mut exchange = known.ok_or(Refusal::UNKNOWN_INTERACTION)?.clone();
        if exchange.answer.is_some() {
            return Err(Refusal::ACKNOWLEDGED);
        }
        if self.since(exchange.began) > FIRST_ANSWER {
            return Err(Refusal::UNKNOWN_INTERACTION);
        }
        let data = &call.body["data"];
        let only_for = exchange.audience(data);
        let (answer, original) = match (kind(&call.body), exchange.source) {
            (4, _) => {
                (Answer::Message, Some(self.post(exchange.channel, only_for, data, &call.uploads)?))
            }
            (5, _) => {
                check_defer(data)?;
                let body = json!({ "flags": flags(data) | LOADING });
                let thinking = Message { body, ..self.blank(exchange.channel, only_for) };
                let id = thinking.id;
                self.messages.insert(id, thinking);
                (Answer::DeferredMessage, Some(id))
            }
            (6, Some(source)) => {
                (Answer::DeferredUpdate, check_defer(data).map(|()| Some(source))?)
            }
            (7, Some(source)) => {
                self.edit(source, data, &call.uploads)?;
                (Answer::Update, Some(source))
            }
            (9, _) if exchange.origin != Origin::Modal => {
                Refusal::if_any(modal_problems(data))?;
                self.modals.insert(exchange.user, (data.clone(), interaction));
                (Answer::Modal, None)
            }
            (other, _) => {
                return Err(Refusal::invalid(format!(
                    "callback {other} cannot answer this interaction"
                )));
            }
        };
        exchange.answer = Some(answer);
        exchange.original = original;
        self.exchanges.insert(interaction, exchange);
        Ok(Value::Null)
    }

    fn exchange(&self, application: u64, given: &str) -> Result<(u64, &Exchange), Refusal> {
        let found = self.exchanges.iter().find(|&(&interaction, _)| token(interaction) == given);
        let (&interaction, exchange) = found.ok_or(Refusal::EXPIRED_TOKEN)?;
        if self.since(exchange.began) > TOKEN_LIFE {
            return Err(Refusal::EXPIRED_TOKEN);
        }
        if application != BOT || exchange.answer.is_none() {
            return Err(Refusal::UNKNOWN_WEBHOOK);
        }
        Ok((interaction, exchange))
    }

    pub(super) fn webhook_message(
        &self,
        application: u64,
        given: &str,
        which: &str,
    ) -> Result<u64, Refusal> {
        let (_, exchange) = self.exchange(application, given)?;
        let message = match which {
            "@original" => exchange.original,
            _ => Some(id(which)?).filter(|&id| exchange.messages().any(|own| own == id)),
        };
        message.ok_or(Refusal::UNKNOWN_MESSAGE)
    }

    pub(super) fn follow_up(&mut self, application: u64, given: &str, call: &Call) -> Outcome {
        let (interaction, exchange) = self.exchange(application, given)?;
        // The first follow-up to a defer takes its place, and so its visibility.
        let thinking = |id: &u64| self.messages.get(id).is_some_and(Message::is_loading);
        if let Some(original) = exchange.original.filter(thinking) {
            return self.on_message("PATCH", original, call);
        }
        let (channel, only_for) = (exchange.channel, exchange.audience(&call.body));
        let message = self.post(channel, only_for, &call.body, &call.uploads)?;
        self.exchanges.entry(interaction).and_modify(|exchange| exchange.follow_ups.push(message));
        self.shown(message)
    }
}

fn check_defer(data: &Value) -> Result<(), Refusal> {
    let bare = data["content"].is_null()
        && list(&data["components"]).is_empty()
        && list(&data["embeds"]).is_empty();
    if bare && flags(data) & !EPHEMERAL == 0 {
        return Ok(());
    }
    Err(Refusal::invalid("a defer can carry only the ephemeral flag"))
}
