//! Creating, editing and listing messages.

use std::time::Duration;

use serde_json::{Value, json};

use super::components::{EPHEMERAL, LOADING, V2, descendants, flags};
use super::message::pings;
use super::request::{Call, Outcome, Refusal, id};
use super::routes::no_route;
use super::wire::{list, text};
use super::world::{BOT, ChannelState, World};
use super::{Message, Permissions, message_problems};

/// Discord says only "a few minutes", so this takes the shortest reading.
const NONCE_MEMORY: Duration = Duration::from_mins(2);

type Uploads = [(String, Vec<u8>)];

impl World {
    pub(super) fn public_messages(
        &self,
        channel: u64,
    ) -> impl DoubleEndedIterator<Item = &Message> {
        self.messages.values().filter(move |m| m.channel == channel && m.only_for.is_none())
    }

    pub(super) fn direct_channel(&self, with: u64) -> Option<u64> {
        let theirs = |state: &_| matches!(state, ChannelState::Direct { user } if *user == with);
        self.channels.iter().find(|(_, state)| theirs(state)).map(|(&id, _)| id)
    }

    /// As on Discord, this succeeds for closed DMs too, and only the message is refused.
    pub(super) fn open_dm(&mut self, body: &Value) -> Outcome {
        let user = id(body["recipient_id"].to_string().trim_matches('"'))?;
        self.users.get(&user).ok_or(Refusal::UNKNOWN_USER)?;
        let channel = self.direct_channel(user).unwrap_or_else(|| self.new_id());
        self.channels.insert(channel, ChannelState::Direct { user });
        Ok(self.channel_json(channel))
    }

    pub(super) fn on_channel(
        &mut self,
        method: &str,
        channel: u64,
        path: &[&str],
        call: &Call,
    ) -> Outcome {
        self.channels.get(&channel).ok_or(Refusal::UNKNOWN_CHANNEL)?;
        let may = self.channel_permissions(channel, BOT);
        let reads = may.contains(Permissions::READ_MESSAGE_HISTORY);
        match (method, path) {
            _ if !may.contains(Permissions::VIEW_CHANNEL) => Err(Refusal::MISSING_ACCESS),
            ("GET", []) => Ok(self.channel_json(channel)),
            ("GET", ["messages"]) if !reads => Ok(json!([])),
            ("GET", ["messages"]) => self.history(channel, call),
            ("GET", ["messages", _]) if !reads => Err(Refusal::MISSING_ACCESS),
            ("POST", ["messages"]) => self.create(channel, may, call),
            (_, ["messages", message]) => {
                let message = id(message)?;
                let known = self.public_messages(channel).any(|known| known.id == message);
                self.on_message(
                    method,
                    known.then_some(message).ok_or(Refusal::UNKNOWN_MESSAGE)?,
                    call,
                )
            }
            _ => Err(no_route()),
        }
    }

    pub(super) fn on_message(&mut self, method: &str, message: u64, call: &Call) -> Outcome {
        match method {
            "GET" => {}
            "PATCH" => self.edit(message, &call.body, &call.uploads)?,
            "DELETE" => {
                return self
                    .messages
                    .remove(&message)
                    .map(|_| Value::Null)
                    .ok_or(Refusal::UNKNOWN_MESSAGE);
            }
            _ => return Err(no_route()),
        }
        self.shown(message)
    }

    pub(super) fn shown(&self, message: u64) -> Outcome {
        self.messages.get(&message).map(|m| self.message_json(m)).ok_or(Refusal::UNKNOWN_MESSAGE)
    }

    /// Newest first. With `after`, the page is the oldest messages after it.
    fn history(&self, channel: u64, call: &Call) -> Outcome {
        let (before, after) = (call.parameter("before")?, call.parameter("after")?);
        let limit = call.limit(50, 100)?;
        let between = |m: &&Message| before.is_none_or(|id| m.id < id) && Some(m.id) > after;
        let newest_first: Vec<_> = self.public_messages(channel).rev().filter(between).collect();
        let skipped = after.map_or(0, |_| newest_first.len().saturating_sub(limit));
        Ok(newest_first
            .into_iter()
            .skip(skipped)
            .take(limit)
            .map(|m| self.message_json(m))
            .collect())
    }

    fn create(&mut self, channel: u64, may: Permissions, call: &Call) -> Outcome {
        if flags(&call.body) & EPHEMERAL != 0 {
            return Err(Refusal::invalid("only an answer to an interaction can be ephemeral"));
        }
        let mut needed = match self.channels.get(&channel) {
            Some(ChannelState::Thread { .. }) => Permissions::SEND_MESSAGES_IN_THREADS,
            Some(ChannelState::Direct { user }) if self.refuses_dms(*user) => {
                return Err(Refusal::CLOSED_DMS);
            }
            _ => Permissions::SEND_MESSAGES,
        };
        if !call.uploads.is_empty() {
            needed = needed | Permissions::ATTACH_FILES;
        }
        if !may.contains(needed) {
            return Err(Refusal::MISSING_PERMISSIONS);
        }
        // A nonce belongs to its author, whatever the channel.
        let nonce =
            Some(&call.body["nonce"]).filter(|nonce| !nonce.is_null()).map(Value::to_string);
        let earlier = nonce.as_ref().and_then(|nonce| self.nonces.get(nonce)).copied();
        let enforced = call.body["enforce_nonce"] == true;
        let (message, at) = match earlier {
            Some((earlier, at)) if enforced && self.since(at) <= NONCE_MEMORY => (earlier, at),
            _ => (self.post(channel, None, &call.body, &call.uploads)?, self.now()),
        };
        self.nonces.extend(nonce.map(|nonce| (nonce, (message, at))));
        let mut shown = self.shown(message)?;
        shown["nonce"] = call.body["nonce"].clone();
        Ok(shown)
    }

    fn refuses_dms(&self, user: u64) -> bool {
        self.users.get(&user).is_none_or(|user| user.dms_closed || user.bot)
            || !self.guilds.values().any(|guild| guild.members.contains_key(&user))
    }

    pub(super) fn blank(&mut self, channel: u64, only_for: Option<u64>) -> Message {
        let (id, posted, body) = (self.new_id(), self.now(), json!({}));
        Message { id, channel, only_for, posted, edited: None, body, files: vec![], pings: vec![] }
    }

    pub(super) fn post(
        &mut self,
        channel: u64,
        only_for: Option<u64>,
        body: &Value,
        uploads: &Uploads,
    ) -> Result<u64, Refusal> {
        let message = self.blank(channel, only_for);
        let id = message.id;
        self.write(message, body, uploads).map(|()| id)
    }

    pub(super) fn edit(
        &mut self,
        message: u64,
        body: &Value,
        uploads: &Uploads,
    ) -> Result<(), Refusal> {
        let message = self.messages.get(&message).ok_or(Refusal::UNKNOWN_MESSAGE)?;
        if flags(body) & EPHEMERAL != 0 && message.only_for.is_none() {
            return Err(Refusal::invalid("a public message cannot become ephemeral"));
        }
        self.write(Message { edited: Some(self.now()), ..message.clone() }, body, uploads)
    }

    /// Lays `sent` over `message`, and keeps the result if Discord would.
    fn write(
        &mut self,
        mut message: Message,
        sent: &Value,
        uploads: &Uploads,
    ) -> Result<(), Refusal> {
        let lasting = flags(&message.body) & (V2 | EPHEMERAL);
        if !sent.is_object() && !sent.is_null() {
            return Err(Refusal::invalid("the message is not an object"));
        }
        for (key, value) in sent.as_object().into_iter().flatten() {
            message.body[key] = value.clone();
        }
        if !message.body["flags"].is_null() {
            message.body["flags"] = json!((flags(sent) | lasting) & !LOADING);
        } else if lasting != 0 {
            message.body["flags"] = json!(lasting);
        }
        if let Some(kept) = sent["attachments"].as_array() {
            message.files.retain(|file| kept.iter().any(|a| text(&a["id"]) == file.id.to_string()));
        }
        let names = message.files.iter().map(|file| &file.name).chain(uploads.iter().map(|u| &u.0));
        check(&message.body, &names.map(String::as_str).collect::<Vec<_>>())?;

        for (name, bytes) in uploads {
            message.files.push(self.keep_file(name, bytes.clone()));
        }
        message.pings = pings(&message.body, &sent["allowed_mentions"]);
        self.pings.extend(&message.pings);
        self.messages.insert(message.id, message);
        Ok(())
    }
}

fn check(body: &Value, files: &[&str]) -> Result<(), Refusal> {
    let mut problems = message_problems(body);
    let holders = descendants(body).into_iter().flat_map(|c| list(&c["items"]).iter().chain([c]));
    let urls = holders.flat_map(|holder| [&holder["file"]["url"], &holder["media"]["url"]]);
    let wanted = urls.filter_map(|url| text(url).strip_prefix("attachment://"));
    let missing = wanted.filter(|name| !files.contains(name));
    problems.extend(missing.map(|name| format!("no file named {name:?} is attached")));
    if files.len() > 10 {
        problems.push("a message has more than 10 files".into());
    }
    Refusal::if_any(problems)?;

    let empty = text(&body["content"]).trim().is_empty()
        && files.is_empty()
        && body["poll"].is_null()
        && ["embeds", "components", "sticker_ids"].iter().all(|key| list(&body[key]).is_empty());
    if empty {
        let refusal = Refusal::new(400, 50006, "Cannot send an empty message");
        return Err(refusal.because("the message is empty"));
    }
    Ok(())
}
