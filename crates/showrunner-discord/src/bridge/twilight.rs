use std::sync::atomic::{AtomicUsize, Ordering};

use showrunner::PortError;
use twilight_http::error::ErrorType;
use twilight_http::request::{Form, Method as HttpMethod, RequestBuilder};
use twilight_http::{Client, Error};
use twilight_model::application::interaction::Interaction as TwilightInteraction;
use twilight_model::gateway::payload::incoming::InteractionCreate;
use twilight_model::id::Id;
use twilight_model::id::marker::{RoleMarker, UserMarker};

use super::unreachable_discord;
use crate::id::{RoleId, UserId};
use crate::interaction::{Incoming, Interaction};
use crate::rest::{Call, Method, Response, Route, Transport};

impl Transport for Client {
    async fn send(&self, call: &Call) -> Result<Response, PortError> {
        let method = match call.method() {
            Method::Get => HttpMethod::Get,
            Method::Post => HttpMethod::Post,
            Method::Put => HttpMethod::Put,
            Method::Patch => HttpMethod::Patch,
            Method::Delete => HttpMethod::Delete,
        };
        // If twilight adds the token itself, one 401 switches the whole client off for good.
        let token = self.token().filter(|_| call.needs_bot_token());
        let header = "authorization".parse().ok().zip(token.and_then(|token| token.parse().ok()));
        let mut request = RequestBuilder::raw(method, call.secret_path())
            .use_authorization_token(false)
            .headers(header.into_iter());
        if let Some(body) = call.secret_body() {
            request = match call.file() {
                None => request.body(body.into()),
                Some((name, bytes)) => {
                    let form = Form::new().json_part(b"payload_json", body.as_bytes());
                    request.form(form.file_part(b"files[0]", name.as_bytes(), bytes))
                }
            };
        }
        let request = request.build().map_err(|_| unreachable_discord())?;
        let mut sending = self.request::<()>(request);
        // twilight repeats a request after every 429, and waits first only if the limit is the
        // route's. One repeat gets past those, and any more could be a loop that ends in a ban.
        // The request that asks whether the whole bot is limited needs none.
        let most = if matches!(call.route, Route::CurrentUser) { 1 } else { 2 };
        let sent = AtomicUsize::new(0);
        sending.set_pre_flight(move || sent.fetch_add(1, Ordering::Relaxed) < most);
        match sending.await {
            Ok(response) => {
                let status = response.status().get();
                Ok(Response::new(
                    status,
                    response.bytes().await.map_err(|_| unreachable_discord())?,
                ))
            }
            Err(error) => answer_in(error),
        }
    }
}

fn answer_in(error: Error) -> Result<Response, PortError> {
    match error.into_parts().0 {
        ErrorType::Response { body, status, .. } => Ok(Response::new(status.get(), body)),
        ErrorType::Unauthorized => Ok(Response::new(401, [])),
        ErrorType::RequestCanceled => Ok(Response::new(429, [])),
        _ => Err(unreachable_discord()),
    }
}

impl Incoming for TwilightInteraction {
    fn to_interaction(&self) -> Option<Interaction> {
        Interaction::read(&serde_json::to_value(self).ok()?).ok()
    }
}

impl Incoming for InteractionCreate {
    fn to_interaction(&self) -> Option<Interaction> {
        self.0.to_interaction()
    }
}

impl From<Id<UserMarker>> for UserId {
    fn from(id: Id<UserMarker>) -> Self {
        Self::new(id.get())
    }
}

impl From<Id<RoleMarker>> for RoleId {
    fn from(id: Id<RoleMarker>) -> Self {
        Self::new(id.get())
    }
}
