//! How a request leaves the process.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use showrunner::PortError;

use super::call::Call;

/// Sends a [`Call`] through the bot's own HTTP client, with its token and its rate limiter.
///
/// The `twilight` and `serenity` features implement it for those clients. Any other takes a few
/// lines:
///
/// ```
/// use showrunner::PortError;
/// use showrunner_discord::{Call, Discord, Response, Transport};
///
/// # struct Client;
/// # impl Client {
/// #     async fn request(&self, _: &str, _: &str, _: Option<&str>) -> Result<(u16, Vec<u8>), ()> { Err(()) }
/// # }
/// struct Bridge(Client);
///
/// impl Transport for Bridge {
///     async fn send(&self, call: &Call) -> Result<Response, PortError> {
///         let url = format!("https://discord.com/api/v10/{}", call.secret_path());
///         let sent = self.0.request(call.method().as_str(), &url, call.secret_body()).await;
///         let (status, body) = sent.map_err(|_| PortError::retry("Discord cannot be reached"))?;
///         Ok(Response::new(status, body))
///     }
/// }
///
/// let discord = Discord::new(Bridge(Client));
/// ```
pub trait Transport: Send + Sync + 'static {
    /// Gives Discord's answer, whatever its status. An error means that none came, and must not
    /// hold the request's address.
    fn send(&self, call: &Call) -> impl Future<Output = Result<Response, PortError>> + Send;
}

impl<T: Transport> Transport for Arc<T> {
    fn send(&self, call: &Call) -> impl Future<Output = Result<Response, PortError>> + Send {
        T::send(self, call)
    }
}

pub(crate) trait DynTransport: Send + Sync {
    fn send_boxed<'a>(&'a self, call: &'a Call) -> BoxFuture<'a, Result<Response, PortError>>;
}

impl<T: Transport> DynTransport for T {
    fn send_boxed<'a>(&'a self, call: &'a Call) -> BoxFuture<'a, Result<Response, PortError>> {
        Box::pin(self.send(call))
    }
}

/// Discord's answer to a [`Call`].
#[derive(Clone)]
pub struct Response {
    pub(crate) status: u16,
    pub(crate) body: Vec<u8>,
    pub(crate) retry_after: Option<Duration>,
}

impl Response {
    /// The answer with this HTTP status and this body, decompressed.
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, body: body.into(), retry_after: None }
    }

    /// Adds its `Retry-After` header, if it has one. Nothing else says how long Cloudflare's ban
    /// lasts.
    #[must_use]
    pub fn retry_after(self, wait: Option<Duration>) -> Self {
        Self { retry_after: wait, ..self }
    }
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Response").field("status", &self.status).finish_non_exhaustive()
    }
}
