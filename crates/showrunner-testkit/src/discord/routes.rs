//! Which route does what, and the routes about guilds, members and roles.

use std::ops::Bound;

use serde_json::Value;

use super::Permissions;
use super::components::kind;
use super::request::{Call, Outcome, Refusal, fits, id};
use super::world::{BOT, GuildState, World};

const CALLBACK: &str = "POST /interactions/*/*/callback";

/// A route, the callback types that narrow it, and the schema of its body.
pub(super) const SCHEMAS: [(&str, &[u64], &str); 8] = [
    ("POST /users/@me/channels", &[], "CreatePrivateChannelRequest"),
    ("POST /channels/*/messages", &[], "MessageCreateRequest"),
    ("PATCH /channels/*/messages/*", &[], "MessageEditRequestPartial"),
    ("POST /webhooks/*/*", &[], "IncomingWebhookRequestPartial"),
    ("PATCH /webhooks/*/*/messages/*", &[], "IncomingWebhookUpdateRequestPartial"),
    (CALLBACK, &[4, 5], "CreateMessageInteractionCallbackRequest"),
    (CALLBACK, &[6, 7], "UpdateMessageInteractionCallbackRequest"),
    (CALLBACK, &[9], "ModalInteractionCallbackRequest"),
];

impl World {
    pub(super) fn route(&mut self, call: &Call) -> Outcome {
        self.check_body(call)?;
        let (method, path) = call.route.split_once(" /").unwrap_or_default();
        let path: Vec<_> = path.split('/').collect();
        match (method, path.as_slice()) {
            ("POST", ["interactions", interaction, token, "callback"]) => {
                self.callback(id(interaction)?, token, call)
            }
            ("POST", ["webhooks", app, token]) => self.follow_up(id(app)?, token, call),
            (_, ["webhooks", app, token, "messages", message]) => {
                let message = self.webhook_message(id(app)?, token, message)?;
                self.on_message(method, message, call)
            }
            _ if !call.authorized || self.application.is_token_revoked => {
                Err(Refusal::UNAUTHORIZED)
            }

            ("GET", ["users", "@me"]) => Ok(self.user_json(BOT)),
            ("GET", ["users", user]) => found(self.user_json(id(user)?), Refusal::UNKNOWN_USER),
            ("POST", ["users", "@me", "channels"]) => self.open_dm(&call.body),
            ("GET", ["applications", "@me"] | ["oauth2", "applications", "@me"]) => {
                Ok(self.application_json())
            }
            (_, ["applications", app, ..]) if id(app)? != BOT => Err(Refusal::MISSING_ACCESS),
            ("GET" | "PUT", ["applications", _, "commands"]) => {
                self.on_commands(method, None, call)
            }
            ("GET" | "PUT", ["applications", _, "guilds", guild, "commands"]) => {
                self.guild(id(guild)?)?;
                self.on_commands(method, Some(id(guild)?), call)
            }
            (_, ["guilds", guild, rest @ ..]) => self.on_guild(method, id(guild)?, rest, call),
            (_, ["channels", channel, rest @ ..]) => {
                self.on_channel(method, id(channel)?, rest, call)
            }
            _ => Err(no_route()),
        }
    }

    fn check_body(&self, call: &Call) -> Result<(), Refusal> {
        if let Some(problem) = &call.unreadable {
            return Err(Refusal::invalid(problem));
        }
        let applicable = SCHEMAS.into_iter().find(|(route, kinds, _)| {
            fits(&call.route, route) && (kinds.is_empty() || kinds.contains(&kind(&call.body)))
        });
        match (&self.schema, applicable) {
            (Some(check), Some((_, _, name))) if !call.body.is_null() => {
                Refusal::if_any(check(name, &call.body))
            }
            _ => Ok(()),
        }
    }

    fn guild(&self, guild: u64) -> Result<&GuildState, Refusal> {
        let joined = self.guilds.get(&guild).filter(|guild| guild.members.contains_key(&BOT));
        joined.ok_or(Refusal::UNKNOWN_GUILD)
    }

    fn on_guild(&mut self, method: &str, guild: u64, path: &[&str], call: &Call) -> Outcome {
        let state = self.guild(guild)?;
        // Every change that it serves takes Manage Roles, which counts as moderation.
        if method != "GET" && state.requires_two_factor && !self.application.has_two_factor {
            return Err(Refusal::TWO_FACTOR);
        }
        let roles = || state.roles.keys().map(|&role| self.role_json(guild, role)).collect();
        match (method, path) {
            ("GET", []) => Ok(state.json(guild, &roles())),
            ("GET", ["roles"]) => Ok(roles()),
            ("GET", ["roles", role]) => {
                found(self.role_json(guild, id(role)?), Refusal::UNKNOWN_ROLE)
            }
            ("GET", ["channels"]) => {
                let own = self.channels.iter().filter(|(_, c)| c.guild() == Some(guild));
                Ok(own.map(|(&id, _)| self.channel_json(id)).filter(|c| c["type"] == 0).collect())
            }
            ("GET", ["members"]) if !self.members_intent => Err(Refusal::MISSING_ACCESS),
            ("GET", ["members"]) => {
                let after = Bound::Excluded(call.parameter("after")?.unwrap_or(0));
                let page =
                    state.members.range((after, Bound::Unbounded)).take(call.limit(1, 1000)?);
                Ok(page.map(|(&user, _)| self.member_json(guild, user)).collect())
            }
            ("GET", ["members", user]) => {
                found(self.member_json(guild, id(user)?), Refusal::UNKNOWN_MEMBER)
            }
            ("PUT" | "DELETE", ["members", user, "roles", role]) => {
                self.set_role(guild, id(user)?, id(role)?, method == "PUT")
            }
            _ => Err(no_route()),
        }
    }

    fn set_role(&mut self, guild: u64, user: u64, role: u64, held: bool) -> Outcome {
        let may = self.guild_permissions(guild, BOT).contains(Permissions::MANAGE_ROLES);
        let state = self.guilds.get_mut(&guild).ok_or(Refusal::UNKNOWN_GUILD)?;
        let managed = state.roles.get(&role).filter(|_| role != guild).map(|role| role.managed);
        let outranks = state.outranks(BOT, role);
        let member = state.members.get_mut(&user).ok_or(Refusal::UNKNOWN_MEMBER)?;
        if managed.ok_or(Refusal::UNKNOWN_ROLE)? || !may || !outranks {
            return Err(Refusal::MISSING_PERMISSIONS);
        }
        if held {
            member.roles.insert(role);
        } else {
            member.roles.remove(&role);
        }
        Ok(Value::Null)
    }
}

fn found(json: Value, missing: Refusal) -> Outcome {
    if json.is_null() { Err(missing) } else { Ok(json) }
}

pub(super) fn no_route() -> Refusal {
    Refusal::new(404, 0, "404: Not Found").because("the local Discord has no such route")
}
