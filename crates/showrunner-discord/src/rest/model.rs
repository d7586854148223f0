//! The parts of Discord's answers that this crate reads.

use serde::Deserialize;

use crate::id::{RoleId, Snowflake, UserId};
use crate::permission::Permissions;

pub(crate) const CDN: &str = "https://cdn.discordapp.com";

#[derive(Debug, Deserialize)]
pub(crate) struct Identified<I> {
    pub(crate) id: I,
}

#[derive(Debug, Deserialize)]
pub(crate) struct CurrentUser {
    pub(crate) id: UserId,
    /// For a bot, whether its owner has two-factor authentication.
    pub(crate) mfa_enabled: Option<bool>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Guild {
    pub(crate) id: Snowflake,
    pub(crate) owner_id: UserId,
    pub(crate) roles: Vec<GuildRole>,
    /// 1 if moderation takes two-factor authentication.
    pub(crate) mfa_level: Option<u8>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct GuildRole {
    pub(crate) id: RoleId,
    pub(crate) name: String,
    pub(crate) position: i64,
    pub(crate) permissions: Permissions,
    #[serde(default)]
    pub(crate) managed: bool,
    color: Option<u32>,
    colors: Option<Colors>,
}

#[derive(Debug, Deserialize)]
struct Colors {
    primary_color: Option<u32>,
}

impl GuildRole {
    pub(crate) fn color(&self) -> Option<u32> {
        let primary = self.colors.as_ref().and_then(|colors| colors.primary_color);
        primary.or(self.color).filter(|&color| color != 0)
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Member {
    pub(crate) user: User,
    pub(crate) roles: Vec<RoleId>,
    pub(crate) joined_at: Option<String>,
    nick: Option<String>,
    avatar: Option<String>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct User {
    pub(crate) id: UserId,
    #[serde(default)]
    pub(crate) bot: bool,
    username: String,
    global_name: Option<String>,
    avatar: Option<String>,
}

impl Member {
    pub(crate) fn name(&self) -> &str {
        self.nick.as_ref().or(self.user.global_name.as_ref()).unwrap_or(&self.user.username)
    }

    pub(crate) fn avatar_url(&self, guild: Snowflake) -> String {
        let user = self.user.id;
        match (&self.avatar, &self.user.avatar) {
            (Some(hash), _) => format!("{CDN}/guilds/{guild}/users/{user}/avatars/{hash}.png"),
            (None, Some(hash)) => format!("{CDN}/avatars/{user}/{hash}.png"),
            (None, None) => format!("{CDN}/embed/avatars/{}.png", (user.get() >> 22) % 6),
        }
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Channel {
    #[serde(rename = "type")]
    kind: u8,
    pub(crate) guild_id: Option<Snowflake>,
    parent_id: Option<Snowflake>,
    #[serde(default)]
    pub(crate) permission_overwrites: Vec<Overwrite>,
}

impl Channel {
    /// The channel whose permissions a thread has. Any other channel's parent is a category.
    pub(crate) fn thread_parent(&self) -> Option<Snowflake> {
        self.parent_id.filter(|_| matches!(self.kind, 10..=12))
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Overwrite {
    pub(crate) id: Snowflake,
    pub(crate) allow: Permissions,
    pub(crate) deny: Permissions,
}

/// A message in a channel's history.
#[derive(Debug, Deserialize)]
pub(crate) struct Posted {
    pub(crate) id: Snowflake,
    pub(crate) author: Identified<UserId>,
    #[serde(default)]
    pub(crate) components: Vec<Identified<Option<u64>>>,
}
