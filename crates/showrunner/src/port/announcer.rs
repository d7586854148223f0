use std::future;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::{ChannelId, GuildId, Message, PortError};

/// Shows messages to players.
///
/// ```
/// use showrunner::{Announcement, Announcer, PortError};
///
/// struct Console;
///
/// impl Announcer<u64, String> for Console {
///     async fn announce(&self, news: &Announcement<u64, String>) -> Result<(), PortError> {
///         println!("{}: {:?}", news.guild, news.message);
///         Ok(())
///     }
/// }
/// ```
pub trait Announcer<P, T>: Send + Sync + 'static {
    /// Delivers one message. Delivery is at least once: after a crash or a failure, the same
    /// message comes again with the same [`key`](Announcement::key).
    fn announce(
        &self,
        announcement: &Announcement<P, T>,
    ) -> impl Future<Output = Result<(), PortError>> + Send;

    /// Says why messages to `channel` would be refused. It is asked before a swap is planned or
    /// started, and before a lobby or a rotation opens.
    fn check_channel(
        &self,
        guild: &GuildId,
        channel: &ChannelId,
    ) -> impl Future<Output = Result<(), PortError>> + Send {
        let _ = (guild, channel);
        future::ready(Ok(()))
    }
}

/// Who may see a message. Every announcer must tell these apart, so the list will not grow.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience<P> {
    /// Everyone who can read the channel.
    Channel(ChannelId),
    /// One player, in private.
    Player(P),
}

/// A message with its address.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Announcement<P, T> {
    /// The guild whose game it belongs to.
    pub guild: GuildId,
    /// The same for every delivery of this message, and for no other message of any guild.
    pub key: String,
    /// Who may see it.
    pub audience: Audience<P>,
    /// What happened.
    pub message: Message<P, T>,
    /// Set if this message may have been delivered already, at that time or later.
    pub earlier_attempt: Option<SystemTime>,
    /// The guild's [language](crate::Showrunner::set_locale) at the time of delivery, if it has one.
    pub locale: Option<String>,
}

impl<P, T> Announcement<P, T> {
    /// A first delivery of `message`.
    pub fn new(
        guild: GuildId,
        key: impl Into<String>,
        audience: Audience<P>,
        message: Message<P, T>,
    ) -> Self {
        Self { guild, key: key.into(), audience, message, earlier_attempt: None, locale: None }
    }
}
