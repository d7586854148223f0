use std::fmt;
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::{Client, Url};
use showrunner::PortError;

use super::unreachable_discord;
use crate::rest::{Call, Response, Route, Transport};

/// Discord asks for this shape, and Cloudflare may block any other.
const USER_AGENT: &str =
    concat!("DiscordBot (https://docs.rs/showrunner-discord, ", env!("CARGO_PKG_VERSION"), ")");

/// A bot's client, with a way past its rate limiter for two kinds of request.
///
/// - The first answer to an interaction has three seconds, and twilight sends those one at a time.
///   Here they go side by side.
/// - twilight never says how long a 429 lasts, nor does serenity with its limiter off. Here one
///   request finds out, so that the bot waits as long as Discord asks.
///
/// Everything else goes through the client.
///
/// ```
#[doc = scene!(client)]
/// # let token = "token";
/// let discord = Discord::new(Bypass::new(client, token, "https://discord.com")?);
/// # Ok(()) }
/// ```
pub struct Bypass<T> {
    client: T,
    http: Client,
    authorization: HeaderValue,
    api: String,
}

impl<T: Transport> Bypass<T> {
    /// `token` is the client's, with or without `Bot `. `address` is where the client sends:
    /// `https://discord.com`, or that of its proxy.
    ///
    /// # Errors
    /// If `address` is not an `http` or `https` URL, `token` cannot be sent in a header, or TLS
    /// cannot be set up.
    pub fn new(client: T, token: &str, address: &str) -> Result<Self, PortError> {
        if !Url::parse(address).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            return Err(PortError::refused(
                "Discord's address must start with https:// or http://",
            ));
        }
        let api = format!("{}/api/v10", address.trim_end_matches('/'));
        let authorization = format!("Bot {}", token.strip_prefix("Bot ").unwrap_or(token));
        let mut authorization = HeaderValue::try_from(authorization)
            .map_err(|_| PortError::refused("the token has a control character; copy it again"))?;
        authorization.set_sensitive(true);
        let http = Client::builder().user_agent(USER_AGENT).build();
        let http =
            http.map_err(|error| PortError::refused("TLS cannot be set up").caused_by(error))?;
        Ok(Self { client, http, authorization, api })
    }
}

impl<T: Transport> Transport for Bypass<T> {
    async fn send(&self, call: &Call) -> Result<Response, PortError> {
        let url = || format!("{}/{}", self.api, call.secret_path());
        let request = match (&call.route, call.secret_body(), call.file()) {
            (Route::Callback { .. }, Some(body), None) => {
                self.http.post(url()).header(CONTENT_TYPE, "application/json").body(body.to_owned())
            }
            (Route::CurrentUser, ..) => {
                self.http.get(url()).header(AUTHORIZATION, self.authorization.clone())
            }
            _ => return self.client.send(call).await,
        };
        let answer = request.send().await.map_err(|_| unreachable_discord())?;
        let (status, wait) = (answer.status().as_u16(), answer.headers().get(RETRY_AFTER));
        let wait = wait.and_then(|seconds| seconds.to_str().ok()?.parse().ok());
        let wait = wait.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let body = answer.bytes().await.map_err(|_| unreachable_discord())?;
        Ok(Response::new(status, body).retry_after(wait))
    }
}

impl<T> fmt::Debug for Bypass<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bypass").finish_non_exhaustive()
    }
}
