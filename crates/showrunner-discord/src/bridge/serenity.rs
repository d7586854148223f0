use std::num::NonZeroU64;

use serde_json::json;
use serenity::builder::CreateAttachment;
use serenity::http::{
    Http, HttpError, LightMethod, Multipart, MultipartUpload, Request, Route as HttpRoute,
};
use serenity::model::application::Interaction as SerenityInteraction;
use serenity::model::id;
use showrunner::PortError;

use super::unreachable_discord;
use crate::id::{RoleId, UserId};
use crate::interaction::{Incoming, Interaction};
use crate::rest::{Call, Method, Response, Route, Transport};

impl Transport for Http {
    async fn send(&self, call: &Call) -> Result<Response, PortError> {
        let method = match call.method() {
            Method::Get => LightMethod::Get,
            Method::Post => LightMethod::Post,
            Method::Put => LightMethod::Put,
            Method::Patch => LightMethod::Patch,
            Method::Delete => LightMethod::Delete,
        };
        let query = call.route.query();
        let multipart = call.file().map(|(name, bytes)| Multipart {
            upload: MultipartUpload::Attachments(vec![CreateAttachment::bytes(bytes, name)]),
            fields: Vec::new(),
            payload_json: call.secret_body().map(str::to_owned),
        });
        let request = Request::new(route(&call.route)?, method)
            .params((!query.is_empty()).then_some(query))
            .multipart(multipart)
            .body(call.secret_body().map(Vec::from));
        match self.request(request).await {
            Ok(response) => {
                let status = response.status().as_u16();
                Ok(Response::new(
                    status,
                    response.bytes().await.map_err(|_| unreachable_discord())?,
                ))
            }
            Err(serenity::Error::Http(HttpError::UnsuccessfulRequest(refusal))) => {
                // A negative code is serenity's own, and its message may quote the address.
                let message = (refusal.error.code >= 0).then_some(refusal.error.message);
                let body = json!({ "code": refusal.error.code, "message": message });
                Ok(Response::new(refusal.status_code.as_u16(), body.to_string()))
            }
            Err(_) => Err(unreachable_discord()),
        }
    }
}

/// serenity takes no raw path: its rate limiter works from the route.
fn route(route: &Route) -> Result<HttpRoute<'_>, PortError> {
    Ok(match route {
        Route::Callback { interaction, token } => HttpRoute::InteractionResponse {
            interaction_id: id(interaction.get())?,
            token: token.secret(),
        },
        Route::EditOriginal { application, token } => {
            HttpRoute::WebhookOriginalInteractionResponse {
                application_id: id(application.get())?,
                token: token.secret(),
            }
        }
        Route::FollowUp { application, token } => HttpRoute::WebhookFollowupMessages {
            application_id: id(application.get())?,
            token: token.secret(),
        },
        Route::CreateMessage { channel } | Route::Messages { channel, .. } => {
            HttpRoute::ChannelMessages { channel_id: id(channel.get())? }
        }
        Route::Channel { channel } => HttpRoute::Channel { channel_id: id(channel.get())? },
        Route::OpenDm => HttpRoute::UserMeDmChannels,
        Route::CurrentUser => HttpRoute::UserMe,
        Route::Application => HttpRoute::Oauth2ApplicationCurrent,
        Route::SetCommands { application } => {
            HttpRoute::Commands { application_id: id(application.get())? }
        }
        Route::Guild { guild } => HttpRoute::Guild { guild_id: id(guild.get())? },
        Route::Members { guild, .. } => HttpRoute::GuildMembers { guild_id: id(guild.get())? },
        Route::Member { guild, user } => {
            HttpRoute::GuildMember { guild_id: id(guild.get())?, user_id: id(user.get())? }
        }
        Route::Grant { guild, user, role } | Route::Revoke { guild, user, role } => {
            HttpRoute::GuildMemberRole {
                guild_id: id(guild.get())?,
                user_id: id(user.get())?,
                role_id: id(role.get())?,
            }
        }
    })
}

/// serenity's own constructors panic on zero.
fn id<I: From<NonZeroU64>>(id: u64) -> Result<I, PortError> {
    NonZeroU64::new(id).map(I::from).ok_or_else(|| PortError::refused("0 is no Discord id"))
}

impl Incoming for SerenityInteraction {
    fn to_interaction(&self) -> Option<Interaction> {
        let mut json = serde_json::to_value(self).ok()?;
        // serenity does not write the type back.
        json.as_object_mut()?.insert("type".to_owned(), json!(u8::from(self.kind())));
        Some(Interaction::read(&json).ok()?.without_labels())
    }
}

impl From<id::UserId> for UserId {
    fn from(id: id::UserId) -> Self {
        Self::new(id.get())
    }
}

impl From<id::RoleId> for RoleId {
    fn from(id: id::RoleId) -> Self {
        Self::new(id.get())
    }
}
