//! Posts announcements, and does its best to post each only once.
//!
//! It posts as the bot, not as follow-ups: an interaction's token dies after 15 minutes, and would
//! have to be stored to survive a restart.

use std::sync::PoisonError;
use std::time::{Duration, SystemTime};

use serde_json::json;
use showrunner::{
    Announcer, Audience, CeremonyEvent, ChannelId, GuildId, Message as News, PortError,
    PortErrorKind,
};
use showrunner_screens::{Card, fingerprint, short_fingerprint};

use crate::Announcement;
use crate::answer::Answer;
use crate::discord::Discord;
use crate::id::{RoleId, Snowflake, UserId};
use crate::permission::Permissions;
use crate::render::{Message, Scope, drop_file};
use crate::rest::{Call, Channel, Code, Failure, Identified, Posted, Route};
use crate::standing::Standing;
use crate::watchers::Watcher;

/// How far the bot's clock may be ahead of Discord's.
const CLOCK_SKEW: Duration = Duration::from_mins(1);
const PAGES_TO_SEARCH: usize = 10;
/// The scheduler makes this many attempts in a few seconds, well within the life of a nonce.
const SEARCHES_TO_TRY: usize = 3;

impl Discord {
    /// The JSON bodies of the messages that show `announcement`, for a bot that posts them
    /// itself. Nothing is sent. A receipt's message refers to the attachment `receipt.json`, which
    /// is the receipt as JSON.
    ///
    /// ```
    #[doc = scene!(announcement)]
    /// let bodies = Discord::new(client).render(&announcement);
    /// let body: serde_json::Value = serde_json::from_str(&bodies[0])?;
    /// assert!(body["components"].to_string().contains("Avalon"));
    /// # Ok(()) }
    /// ```
    pub fn render(&self, announcement: &Announcement) -> Vec<String> {
        let render =
            |(key, card): (String, Card)| keyed(&card, &announcement.guild, &key).body.to_string();
        self.keyed_cards(announcement).into_iter().map(render).collect()
    }

    fn keyed_cards(&self, announcement: &Announcement) -> Vec<(String, Card)> {
        let cards = self.announcing_screens().announcement(announcement).into_iter().enumerate();
        cards.map(|(part, card)| (format!("{}#{part}", announcement.key), card)).collect()
    }

    async fn create_message(
        &self,
        channel: Snowflake,
        announcement: &Announcement,
        key: &str,
        card: Card,
    ) -> Result<(), Failure> {
        let mut card = self.readable_by(&announcement.audience, &announcement.guild, card).await;
        let call = creation(channel, &announcement.guild, key, &card);
        match self.send(&call).await {
            Err(failure)
                if failure.error.kind() == PortErrorKind::Refused && call.file().is_some() =>
            {
                drop_file(&mut card, &self.screens, announcement.locale.as_deref());
                self.send(&creation(channel, &announcement.guild, key, &card)).await.map(drop)
            }
            result => result.map(drop),
        }
    }

    /// Changes the hosts' controls when their ceremony ends. It is a courtesy, so a failure is only
    /// logged.
    async fn refresh_watchers(&self, announcement: &Announcement) {
        let (swap, is_cancelled) = match &announcement.message {
            News::Ceremony { number, event: CeremonyEvent::Summary(_), .. } => (*number, false),
            News::Ceremony { number, event: CeremonyEvent::Cancelled { .. }, .. } => {
                (*number, true)
            }
            _ => return,
        };
        let (guild, Some(watchers)) = (&announcement.guild, self.watchers()) else { return };
        for Watcher { interaction, request, screens, .. } in watchers.take(guild, swap) {
            let card = screens.after_ceremony(&watchers.show, &request, swap, is_cancelled).await;
            let Ok(card) = card else { return };
            let message = Message::new(&card, Scope::Member(guild, request.user));
            let answer = Answer { discord: self, interaction: &interaction };
            if let Err(error) = answer.edit(message).await {
                tracing::debug!(%guild, %error, "cannot refresh a host's hub");
            }
        }
    }

    /// Posts `card` at once. A second post with the same `key` within a few minutes is dropped.
    pub(crate) async fn post(
        &self,
        guild: &GuildId,
        audience: &Audience<UserId>,
        key: &str,
        card: Card,
    ) -> Result<(), Failure> {
        let channel = self.channel_of(audience).await?;
        let card = self.readable_by(audience, guild, card).await;
        self.insist(&creation(channel, guild, key, &card)).await.map(drop)
    }

    async fn channel_of(&self, audience: &Audience<UserId>) -> Result<Snowflake, Failure> {
        match audience {
            Audience::Channel(channel) => Ok(Snowflake::of(channel)?),
            Audience::Player(user) => {
                let call = Call::with_body(Route::OpenDm, &json!({ "recipient_id": user }));
                Ok(self.fetch::<Identified<Snowflake>>(&call).await?.id)
            }
        }
    }

    /// The marks of what the bot has posted since `time`. A nonce lasts only a few minutes.
    async fn marks_since(&self, channel: Snowflake, time: SystemTime) -> Result<Vec<u64>, Failure> {
        let bot = self.bot().await?;
        let mut after = Snowflake::at(time.checked_sub(CLOCK_SKEW).unwrap_or(time));
        let mut marks = Vec::new();
        for _ in 0..PAGES_TO_SEARCH {
            let call = Call::new(Route::Messages { channel, after });
            let page: Vec<Posted> = match self.fetch(&call).await {
                // A possible repeat is better than a ceremony that cannot go on.
                Err(failure) if self.gives_up_search(channel, &failure) => return Ok(marks),
                page => page?,
            };
            let ours = page.iter().filter(|message| message.author.id == bot);
            marks.extend(ours.filter_map(|message| message.components.first()?.id));
            match page.iter().map(|message| message.id).max() {
                Some(newest) if page.len() >= call.route.page_size() => after = newest,
                _ => break,
            }
        }
        self.failed_searches.lock().unwrap_or_else(PoisonError::into_inner).remove(&channel);
        Ok(marks)
    }

    /// Counts a failure to read the history of `channel`, which in some channels never works.
    fn gives_up_search(&self, channel: Snowflake, failure: &Failure) -> bool {
        if failure.error.kind() == PortErrorKind::Refused {
            return true;
        }
        if failure.code == Code::Held {
            return false;
        }
        let mut failed = self.failed_searches.lock().unwrap_or_else(PoisonError::into_inner);
        let in_a_row = failed.entry(channel).or_default();
        *in_a_row += 1;
        *in_a_row >= SEARCHES_TO_TRY
    }
}

fn creation(channel: Snowflake, guild: &GuildId, key: &str, card: &Card) -> Call {
    keyed(card, guild, key).call(Route::CreateMessage { channel })
}

fn mark(key: &str) -> u64 {
    // The ids that Discord gives to the other components count up from 1.
    short_fingerprint(key).max(1 << 8)
}

/// Discord keeps no nonce in a channel's history, but it does keep a component's numeric id, so
/// the key goes in both.
fn keyed(card: &Card, guild: &GuildId, key: &str) -> Message {
    let mut message = Message::new(card, Scope::Guild(guild));
    message.body["components"][0]["id"] = json!(mark(key));
    message.body["nonce"] = json!(format!("sr{:016x}", fingerprint(key)));
    message.body["enforce_nonce"] = json!(true);
    message
}

impl Announcer<UserId, RoleId> for Discord {
    async fn announce(&self, announcement: &Announcement) -> Result<(), PortError> {
        let mut cards = self.keyed_cards(announcement);
        if cards.is_empty() {
            return Ok(());
        }
        let channel = self.channel_of(&announcement.audience).await?;
        if let Some(time) = announcement.earlier_attempt {
            let marks = self.marks_since(channel, time).await?;
            cards.retain(|(key, _)| !marks.contains(&mark(key)));
        }
        for (key, card) in cards {
            match self.create_message(channel, announcement, &key, card).await {
                // Unknown message: the nonce is that of one that was posted and then deleted.
                Err(failure) if failure.code != Code::UnknownMessage => return Err(failure.into()),
                _ => {}
            }
        }
        self.refresh_watchers(announcement).await;
        Ok(())
    }

    async fn check_channel(&self, guild: &GuildId, channel: &ChannelId) -> Result<(), PortError> {
        let guild = self.guild(guild).await?;
        let bot = self.bot_member(&guild).await?;
        let id = Snowflake::of(channel)?;
        let mut channel: Channel = self.fetch(&Call::new(Route::Channel { channel: id })).await?;
        if channel.guild_id != Some(guild.id) {
            return Err(PortError::refused("that channel is in another server; use one in this"));
        }
        let mut send = (Permissions::SEND_MESSAGES, "Send Messages");
        if let Some(parent) = channel.thread_parent() {
            channel = self.fetch(&Call::new(Route::Channel { channel: parent })).await?;
            send = (Permissions::SEND_IN_THREADS, "Send Messages in Threads");
        }
        let held = Standing { guild: &guild, user: bot.user.id, roles: &bot.roles }
            .permissions_in(&channel);
        let needed = [
            (Permissions::VIEW_CHANNEL, "View Channel"),
            send,
            (Permissions::READ_HISTORY, "Read Message History"),
        ];
        let missing: Vec<&str> =
            needed.iter().filter(|(bit, _)| !held.contains(*bit)).map(|(_, name)| *name).collect();
        if missing.is_empty() {
            return Ok(());
        }
        Err(PortError::refused(format!(
            "the bot lacks {} in the channel {id}; allow that in the channel's permissions, or use \
             another channel",
            missing.join(" and ")
        )))
    }
}
