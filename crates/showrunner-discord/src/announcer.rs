//! Posts announcements, and does its best to post each only once.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use showrunner::{Announcer, Audience, ChannelId, GuildId, PortError, PortErrorKind};

use crate::id::{Snowflake, fingerprint, short_fingerprint};
use crate::permission::{Permissions, Standing};
use crate::rest::{Call, Channel, Code, Failure, Identified, Posted, Route};
use crate::ui::{Card, Scope};
use crate::{Announcement, Discord, RoleId, UserId, areas};

/// How far the bot's clock may be ahead of Discord's.
const CLOCK_SKEW: Duration = Duration::from_mins(1);
const PAGES_TO_SEARCH: usize = 10;

impl Discord {
    /// The JSON bodies of the messages that show `announcement`, for a bot that posts them
    /// itself. Nothing is sent.
    pub fn render(&self, announcement: &Announcement) -> Vec<String> {
        self.bodies(announcement).iter().map(Value::to_string).collect()
    }

    fn bodies(&self, announcement: &Announcement) -> Vec<Value> {
        let cards = areas::cards(&*self.words, announcement).into_iter().enumerate();
        let keyed =
            |(part, card)| body(card, &announcement.guild, &format!("{}#{part}", announcement.key));
        cards.map(keyed).collect()
    }

    /// Posts `card` at once. A second post with the same `key` within a few minutes is dropped.
    pub(crate) async fn post(
        &self,
        guild: &GuildId,
        audience: &Audience<UserId>,
        key: &str,
        card: Card,
    ) -> Result<(), Failure> {
        let route = Route::CreateMessage { channel: self.channel_of(audience).await? };
        self.insist(&Call::with_body(route, &body(card, guild, key))).await.map(drop)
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
                Err(failure) if failure.error.kind() == PortErrorKind::Refused => break,
                page => page?,
            };
            let ours = page.iter().filter(|message| message.author.id == bot);
            marks.extend(ours.filter_map(|message| message.components.first()?.id));
            match page.iter().map(|message| message.id).max() {
                Some(newest) if page.len() >= call.route.page_size() => after = newest,
                _ => break,
            }
        }
        Ok(marks)
    }
}

/// Discord keeps no nonce in a channel's history, but it does keep a component's numeric id, so
/// the key goes in both.
fn body(card: Card, guild: &GuildId, key: &str) -> Value {
    let mut body = card.render(Scope::Guild(guild));
    // The ids that Discord gives to the other components count up from 1.
    body["components"][0]["id"] = json!(short_fingerprint(key).max(1 << 8));
    body["nonce"] = json!(format!("sr{:016x}", fingerprint(key)));
    body["enforce_nonce"] = json!(true);
    body
}

impl Announcer<UserId, RoleId> for Discord {
    async fn announce(&self, announcement: &Announcement) -> Result<(), PortError> {
        let mut bodies = self.bodies(announcement);
        if bodies.is_empty() {
            return Ok(());
        }
        let channel = self.channel_of(&announcement.audience).await?;
        if let Some(time) = announcement.earlier_attempt {
            let marks = self.marks_since(channel, time).await?;
            bodies.retain(|body| !marks.iter().any(|mark| body["components"][0]["id"] == *mark));
        }
        for body in bodies {
            match self.send(&Call::with_body(Route::CreateMessage { channel }, &body)).await {
                // Unknown message: the nonce is that of one that was posted and then deleted.
                Err(failure) if failure.code != Code::UnknownMessage => return Err(failure.into()),
                _ => {}
            }
        }
        if let Some(watchers) = self.watchers() {
            watchers.after(self, announcement).await;
        }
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
