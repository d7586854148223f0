//! Where a bot finds Discord, when that is through a proxy or in a simulator.

use std::fmt::Display;

use reqwest::Url;

use crate::{Error, variable};

/// The addresses that take the place of Discord's own. `None` means Discord itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Addresses {
    /// `DISCORD_API_URL`, for requests.
    pub api: Option<Address>,
    /// `DISCORD_GATEWAY_URL`, for events.
    pub gateway: Option<Address>,
}

impl Addresses {
    /// Reads both variables.
    ///
    /// # Errors
    /// If one is set to anything but a scheme, a host and perhaps a port.
    pub fn from_env() -> Result<Self, Error> {
        let read = |name: &str, scheme: &str| -> Result<_, Error> {
            let address = variable(name)?.map(|value| Address::parse(&value, scheme));
            Ok(address.transpose().map_err(|problem| format!("{name} {problem}"))?)
        };
        Ok(Self {
            api: read("DISCORD_API_URL", "http")?,
            gateway: read("DISCORD_GATEWAY_URL", "ws")?,
        })
    }

    /// Says where the bot looked for Discord when the bot's first requests fail.
    pub fn sign_in_failure(&self, error: impl Display) -> Error {
        let place = self.api.as_ref().map(|api| format!(" at DISCORD_API_URL ({})", api.url()));
        format!("cannot sign in to Discord{}: {error}", place.unwrap_or_default()).into()
    }
}

/// A scheme, a host and perhaps a port. The clients add the path themselves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address(Url);

impl Address {
    /// Reads an address whose scheme is `plain`, or that with an `s` for TLS.
    ///
    /// # Errors
    /// What is wrong with it. That never quotes the value, which may hold a password.
    pub fn parse(value: &str, plain: &str) -> Result<Self, String> {
        let refuse = |problem: &str| {
            format!("{problem}. Write it as {plain}://HOST:PORT or {plain}s://HOST:PORT.")
        };
        let scheme = value.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        if !scheme.is_some_and(|scheme| matches!(scheme.strip_prefix(plain), Some("" | "s"))) {
            return Err(refuse("has the wrong scheme, or none"));
        }
        let url = Url::parse(value).map_err(|error| refuse(&format!("is no address ({error})")))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(refuse("cannot hold a user name or a password"));
        }
        if url.path() != "/" || url.query().is_some() || url.fragment().is_some() {
            return Err(refuse("cannot have anything after the port"));
        }
        // A URL may hold more than these, and twilight's gateway panics on some of the rest.
        let is_ordinary = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
        if url.domain().is_some_and(|domain| !domain.chars().all(is_ordinary)) {
            return Err(refuse("has a character that no host name can hold"));
        }
        Ok(Self(url))
    }

    /// The whole address, with no slash at the end.
    pub fn url(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    /// The host and the port alone.
    pub fn authority(&self) -> String {
        self.0.authority().to_owned()
    }

    /// Whether it is reached without TLS.
    pub fn is_plain(&self) -> bool {
        matches!(self.0.scheme(), "http" | "ws")
    }
}
