//! The world's things as Discord's JSON. One that does not exist is null.

use std::time::SystemTime;

use serde_json::{Value, json};

use super::components::{EPHEMERAL, flags};
use super::world::{BOT, ChannelState, GuildState, World};
use super::{File, Member, Message, Permissions, Ping};

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn timestamp(time: SystemTime) -> String {
    let time = jiff::Timestamp::try_from(time).unwrap_or_default();
    time.strftime("%Y-%m-%dT%H:%M:%S%.6f+00:00").to_string()
}

impl GuildState {
    pub(super) fn json(&self, id: u64, roles: &Value) -> Value {
        json!({
            "id": id.to_string(), "name": self.name, "owner_id": self.owner.to_string(),
            "roles": roles, "emojis": [], "stickers": [], "features": [], "afk_timeout": 300,
            "verification_level": 0, "default_message_notifications": 0,
            "mfa_level": u8::from(self.requires_two_factor),
            "explicit_content_filter": 0, "system_channel_flags": 0, "nsfw_level": 0,
            "premium_tier": 0, "premium_progress_bar_enabled": false, "preferred_locale": "en-US",
        })
    }
}

impl World {
    pub(super) fn user_json(&self, id: u64) -> Value {
        self.users.get(&id).map_or(Value::Null, |user| {
            json!({
                "id": id.to_string(), "username": user.name, "global_name": user.global_name,
                "avatar": user.avatar, "bot": user.bot, "discriminator": "0", "public_flags": 0,
                "mfa_enabled": id == BOT && self.application.has_two_factor,
            })
        })
    }

    pub(super) fn application_json(&self) -> Value {
        let mut json = json!({
            "id": BOT.to_string(), "name": "bot", "description": "", "verify_key": "",
            "bot_public": false, "bot_require_code_grant": false,
            "flags": u64::from(self.members_intent) << 15,
        });
        let support = self.application.support_guild.and_then(|id| self.guilds.get_key_value(&id));
        if let Some((id, guild)) = support {
            json["guild_id"] = id.to_string().into();
            json["guild"] = json!({ "id": id.to_string(), "name": guild.name, "features": [] });
        }
        json
    }

    pub(super) fn member_json(&self, guild: u64, user: u64) -> Value {
        self.member(guild, user).map_or(Value::Null, |member| {
            json!({
                "user": self.user_json(user), "nick": member.nick, "avatar": member.avatar,
                "roles": member.roles.iter().map(u64::to_string).collect::<Value>(),
                "joined_at": timestamp(member.joined),
                "deaf": false, "mute": false, "pending": false, "flags": 0,
            })
        })
    }

    pub(super) fn role_json(&self, guild: u64, id: u64) -> Value {
        self.guilds.get(&guild).and_then(|guild| guild.roles.get(&id)).map_or(Value::Null, |role| {
            json!({
                "id": id.to_string(), "name": role.name, "position": role.position,
                "permissions": role.permissions.bits().to_string(), "managed": role.managed,
                "color": role.colour,
                "colors": { "primary_color": role.colour, "secondary_color": null, "tertiary_color": null },
                "hoist": false, "mentionable": false, "flags": 0,
            })
        })
    }

    pub(super) fn channel_json(&self, id: u64) -> Value {
        match self.channels.get(&id) {
            Some(ChannelState::Text { guild, name, overwrites }) => {
                let overwrite = |(id, (allow, deny)): (&u64, &(Permissions, Permissions))| {
                    json!({
                        "id": id.to_string(), "type": u8::from(self.users.contains_key(id)),
                        "allow": allow.bits().to_string(), "deny": deny.bits().to_string(),
                    })
                };
                json!({
                    "id": id.to_string(), "type": 0, "guild_id": guild.to_string(), "name": name,
                    "position": 0,
                    "permission_overwrites": overwrites.iter().map(overwrite).collect::<Value>(),
                })
            }
            Some(ChannelState::Thread { guild, name, parent, invited }) => json!({
                "id": id.to_string(), "type": if invited.is_some() { 12 } else { 11 },
                "guild_id": guild.to_string(), "name": name, "parent_id": parent.to_string(),
            }),
            Some(ChannelState::Direct { user }) => {
                json!({ "id": id.to_string(), "type": 1, "recipients": [self.user_json(*user)] })
            }
            None => Value::Null,
        }
    }

    pub(super) fn file_json(&self, file: &File) -> Value {
        let url = format!("http://{}/attachments/{}", self.address, file.id);
        json!({
            "id": file.id.to_string(), "filename": file.name, "size": file.bytes.len(),
            "url": url, "proxy_url": url,
        })
    }

    /// It has no nonce, since Discord returns one only to the request that sent it.
    pub(super) fn message_json(&self, message: &Message) -> Value {
        let (mut users, mut roles) = (Vec::new(), Vec::new());
        for ping in &message.pings {
            match ping {
                Ping::User(id) if self.users.contains_key(id) => users.push(self.user_json(*id)),
                Ping::Role(id) => roles.push(id.to_string()),
                _ => {}
            }
        }
        let body = &message.body;
        json!({
            "id": message.id.to_string(), "channel_id": message.channel.to_string(), "type": 0,
            "author": self.user_json(BOT), "content": text(&body["content"]),
            "embeds": list(&body["embeds"]).iter().map(rich).collect::<Value>(),
            "components": list(&body["components"]),
            "flags": flags(body) | message.only_for.map_or(0, |_| EPHEMERAL),
            "attachments": message.files.iter().map(|file| self.file_json(file)).collect::<Value>(),
            "timestamp": timestamp(message.posted), "edited_timestamp": message.edited.map(timestamp),
            "mention_everyone": message.pings.contains(&Ping::Everyone),
            "mentions": users, "mention_roles": roles, "pinned": false, "tts": false,
        })
    }

    /// Adds what `id` names in the member's guild to an interaction's `resolved`.
    pub(super) fn resolve(&self, by: &Member, id: u64, resolved: &mut Value) {
        let key = id.to_string();
        let role = self.role_json(by.guild, id);
        if !role.is_null() {
            resolved["roles"][&key] = role;
        } else if self.users.contains_key(&id) {
            resolved["users"][&key] = self.user_json(id);
            if let Value::Object(mut member) = self.member_json(by.guild, id) {
                member.retain(|key, _| !matches!(key.as_str(), "user" | "deaf" | "mute"));
                let permissions = self.channel_permissions(by.channel, id).bits().to_string();
                member.insert("permissions".into(), permissions.into());
                resolved["members"][&key] = member.into();
            }
        } else if self.channels.contains_key(&id) {
            let permissions = self.channel_permissions(id, by.id).bits().to_string();
            resolved["channels"][&key] = self.channel_json(id);
            resolved["channels"][&key]["permissions"] = permissions.into();
        }
    }
}

fn rich(embed: &Value) -> Value {
    let mut embed = embed.as_object().cloned().unwrap_or_default();
    embed.insert("type".into(), "rich".into());
    embed.into()
}
