//! Trouble that a test asks for.

use std::time::Duration;

use super::request::fits;

/// Something that goes wrong with a request, for [`inject`](super::LocalDiscord::inject).
/// Unless narrowed, it strikes the next request, once.
///
/// ```
/// use showrunner_testkit::discord::{Fault, LocalDiscord};
///
/// // The fourth message is posted, but the bot never hears so.
/// let discord = LocalDiscord::start()?;
/// discord.inject(Fault::lost_reply().on("POST /channels/*/messages").skip(3));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a fault does nothing until it is injected"]
pub struct Fault {
    trouble: Trouble,
    pattern: Option<String>,
    spared: usize,
    times: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Trouble {
    RateLimit(Duration),
    LastingLimit(LastingLimit, Duration),
    ServerError(u16),
    Refusal { status: u16, code: u32 },
    LostReply,
    Stall,
    Delay(Duration),
}

/// A rate limit that outlasts the request that it strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LastingLimit {
    Global,
    Cloudflare,
}

impl LastingLimit {
    pub(super) fn covers(self, route: &str) -> bool {
        match route.split('/').nth(1) {
            // Files come from another host.
            Some("attachments") => false,
            Some("interactions" | "webhooks") => self == Self::Cloudflare,
            _ => true,
        }
    }
}

impl Fault {
    /// A 429 with Discord's body and bucket headers. The request is not carried out.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use showrunner_testkit::discord::{Fault, LocalDiscord};
    /// let discord = LocalDiscord::start()?;
    /// discord.inject(Fault::rate_limit(Duration::from_secs(2)));
    /// let (status, _) = discord.call("GET", "/api/v10/users/@me", Some(discord.token()), None)?;
    /// assert_eq!(status, 429);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn rate_limit(retry_after: Duration) -> Self {
        Self::new(Trouble::RateLimit(retry_after))
    }

    /// Starts Discord's global rate limit. Until its time has moved on by `lasting`, every request
    /// but an answer to an interaction gets a 429 that says how long is left.
    pub fn global_rate_limit(lasting: Duration) -> Self {
        Self::new(Trouble::LastingLimit(LastingLimit::Global, lasting))
    }

    /// Starts Cloudflare's ban. Until Discord's time has moved on by `lasting`, every request to
    /// the API gets a 429 with no JSON, whose only advice is its `Retry-After` header.
    pub fn cloudflare_ban(lasting: Duration) -> Self {
        Self::new(Trouble::LastingLimit(LastingLimit::Cloudflare, lasting))
    }

    /// This status with a body that is not JSON, as a proxy in front of Discord sends.
    /// The request is not carried out.
    ///
    /// ```
    /// # use showrunner_testkit::discord::{Fault, LocalDiscord};
    /// let discord = LocalDiscord::start()?;
    /// discord.inject(Fault::server_error(502));
    /// let me = || discord.call("GET", "/api/v10/users/@me", Some(discord.token()), None);
    /// assert_eq!((me()?.0, me()?.0), (502, 200));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn server_error(status: u16) -> Self {
        Self::new(Trouble::ServerError(status))
    }

    /// This status with one of Discord's error codes. The request is not carried out.
    ///
    /// ```
    /// # use showrunner_testkit::discord::{Fault, LocalDiscord};
    /// let discord = LocalDiscord::start()?;
    /// discord.inject(Fault::refusal(403, 50013)); // Missing Permissions
    /// let reply = discord.call("GET", "/api/v10/users/@me", Some(discord.token()), None)?;
    /// assert_eq!(reply.0, 403);
    /// assert_eq!(serde_json::from_slice::<serde_json::Value>(&reply.1)?["code"], 50013);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn refusal(status: u16, code: u32) -> Self {
        Self::new(Trouble::Refusal { status, code })
    }

    /// The request is carried out, and the connection then closes with no reply.
    pub fn lost_reply() -> Self {
        Self::new(Trouble::LostReply)
    }

    /// The request never arrives, and its connection stays open until the client gives up. It is
    /// not among the [`requests`](super::LocalDiscord::requests).
    pub fn stall() -> Self {
        Self::new(Trouble::Stall)
    }

    /// Discord's time moves on this much before the request is carried out. Nothing sleeps.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use showrunner_testkit::discord::{Fault, LocalDiscord};
    /// let discord = LocalDiscord::start()?;
    /// let (before, lag) = (discord.now(), Duration::from_secs(4));
    /// discord.inject(Fault::delay(lag));
    /// discord.call("GET", "/api/v10/users/@me", Some(discord.token()), None)?;
    /// assert_eq!(discord.now(), before + lag);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn delay(by: Duration) -> Self {
        Self::new(Trouble::Delay(by))
    }

    /// Strikes only requests that [match](super::Request::matches) this pattern.
    pub fn on(self, pattern: &str) -> Self {
        Self { pattern: Some(pattern.into()), ..self }
    }

    /// Lets this many matching requests through first.
    pub fn skip(self, spared: usize) -> Self {
        Self { spared, ..self }
    }

    /// Strikes this many matching requests in a row.
    pub fn times(self, times: usize) -> Self {
        Self { times, ..self }
    }

    fn new(trouble: Trouble) -> Self {
        Self { trouble, pattern: None, spared: 0, times: 1 }
    }

    pub(super) fn strike(&mut self, route: &str) -> Option<Trouble> {
        if !self.pattern.as_ref().is_none_or(|pattern| fits(route, pattern)) {
            return None;
        }
        if self.spared > 0 {
            self.spared -= 1;
            return None;
        }
        self.times = self.times.checked_sub(1)?;
        Some(self.trouble)
    }
}
