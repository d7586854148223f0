//! A Discord on loopback, to test a bot with its real client.
//!
//! [`LocalDiscord`] serves the REST routes that a game bot uses, and refuses what Discord refuses.
//! There is no gateway: a [`Member`] acts, and the test hands the resulting [`Interaction`] to the
//! bot's handler.
//!
//! Point twilight at it with `.proxy(discord.address().to_string(), true)`. Point serenity at it
//! with `.proxy(discord.url())` **and** `.ratelimiter_disabled(true)`: without the second call,
//! serenity ignores the first and contacts the real Discord.
//!
//! ```
//! use showrunner_testkit::discord::LocalDiscord;
//!
//! let discord = LocalDiscord::start()?;
//! let guild = discord.add_guild("Tocantins");
//! let ann = guild.add_member("ann");
//! ann.give(&guild.add_role("Jalapao"));
//!
//! let interaction = ann.command("castlist show", [])?;
//! assert_eq!(interaction.json()["data"]["name"], "castlist");
//! // Here the bot would handle `interaction.parse()?`, and `ann.sees()` would hold its answer.
//! assert!(interaction.reply().is_none());
//! assert!(discord.violations().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod acting;
mod callbacks;
mod commands;
mod components;
mod fault;
mod form;
mod guild;
mod interaction;
mod limits;
mod member;
mod message;
mod multipart;
mod permissions;
mod posting;
mod request;
mod routes;
#[cfg(feature = "discord-schema")]
mod schema;
mod server;
mod wire;
mod world;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::{Duration, SystemTime};

pub use acting::ActError;
pub use commands::Argument;
pub use fault::Fault;
pub use guild::{Channel, Guild, Role};
pub use interaction::{Answer, Interaction};
pub use limits::{message_problems, modal_problems};
pub use member::Member;
pub use message::{Control, File, Message, Ping};
pub use permissions::Permissions;
pub use request::{Request, Violation};

use request::Call;
use server::Server;
use world::{BOT, Shared, TOKEN};

/// A running local Discord, with one bot. It stops when dropped.
///
/// It serves from a thread of its own, so it works under any runtime or none. Its time stands
/// still at the start of 2026 until [`advance`](Self::advance) or [`follow`](Self::follow) moves
/// it, so ids and timestamps are the same on every run.
#[derive(Debug)]
pub struct LocalDiscord {
    world: Shared,
    address: SocketAddr,
    _server: Server,
}

impl LocalDiscord {
    /// Starts serving on a free port of `127.0.0.1`.
    ///
    /// ```
    /// let discord = showrunner_testkit::discord::LocalDiscord::start()?;
    /// let me = |token| discord.call("GET", "/api/v10/users/@me", Some(token), None);
    /// assert_eq!(me(discord.token())?.0, 200);
    /// assert_eq!(me("another token")?.0, 401);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the system refuses the port or the thread.
    pub fn start() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = listener.local_addr()?;
        let world = Shared::new(address);
        Ok(Self { _server: Server::start(listener, world.clone())?, world, address })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address with `http://` before it.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The only bot token that it accepts.
    pub fn token(&self) -> &'static str {
        TOKEN
    }

    /// The bot's application id, which is also its user id.
    pub fn application_id(&self) -> u64 {
        BOT
    }

    /// Handles a request with no HTTP client, and returns the reply's status and body. `target` is
    /// the path with its query, and `content` the body's content type and bytes.
    ///
    /// # Errors
    ///
    /// If a [`Fault`] loses the reply, or stalls the request.
    pub fn call(
        &self,
        method: &str,
        target: &str,
        token: Option<&str>,
        content: Option<(&str, &[u8])>,
    ) -> io::Result<(u16, Vec<u8>)> {
        let mut call = Call::new(method, target, token);
        if let Some((content_type, body)) = content {
            call.read(content_type, body);
        }
        let reply = self.world.lock().reply(call)?;
        Ok((reply.status().as_u16(), reply.into_body()))
    }

    /// Adds a guild with an owner, a channel, and the bot as a member who may manage roles.
    pub fn add_guild(&self, name: &str) -> Guild {
        Guild::create(&self.world, name)
    }

    /// Grants or withdraws the privileged intent that listing members needs. It starts granted.
    pub fn set_members_intent(&self, granted: bool) {
        self.world.lock().members_intent = granted;
    }

    /// With `false`, answers the bot's [token](Self::token) with a 401, as after a reset.
    /// Interactions' own tokens go on working.
    pub fn set_token_valid(&self, valid: bool) {
        self.world.lock().application.is_token_revoked = !valid;
    }

    /// Says whether the bot's owner has two-factor authentication, which a guild may
    /// [require](Guild::set_requires_two_factor). They start without.
    pub fn set_owner_two_factor(&self, enabled: bool) {
        self.world.lock().application.has_two_factor = enabled;
    }

    /// Gives the application a support server, so that its object holds a partial guild.
    pub fn set_support_guild(&self, guild: &Guild) {
        self.world.lock().application.support_guild = Some(guild.id());
    }

    /// Has each request over HTTP take this long in real time, half of it on the way there. Only
    /// a Discord that [follows](Self::follow) the system's clock counts that against an interaction.
    pub fn set_latency(&self, latency: Duration) {
        self.world.lock().network.latency = latency;
    }

    /// The most requests over HTTP that have been waiting for their replies at one time.
    pub fn most_in_flight(&self) -> usize {
        self.world.lock().network.most_in_flight
    }

    /// The time on this Discord.
    pub fn now(&self) -> SystemTime {
        self.world.lock().now()
    }

    /// Moves its time on. An interaction can be answered for 3 seconds, its token lasts
    /// 15 minutes, and a nonce is remembered for 2 minutes.
    pub fn advance(&self, by: Duration) {
        self.world.lock().advance(by);
    }

    /// Takes the time from `clock` from now on, plus whatever [`advance`](Self::advance) adds.
    pub fn follow(&self, clock: impl Fn() -> SystemTime + Send + 'static) {
        self.world.lock().clock = Box::new(clock);
    }

    /// Makes later requests go wrong. Where several faults match, the first injected strikes.
    pub fn inject(&self, fault: Fault) {
        self.world.lock().faults.push(fault);
    }

    /// Withdraws the faults that have not struck yet.
    pub fn clear_faults(&self) {
        self.world.lock().faults.clear();
    }

    /// Every request so far, oldest first.
    pub fn requests(&self) -> Vec<Request> {
        self.world.lock().requests.clone()
    }

    /// The requests that no state of Discord would accept, such as a message past a limit.
    /// A correct bot leaves this empty.
    pub fn violations(&self) -> Vec<Violation> {
        self.world.lock().violations.clone()
    }

    /// Every mention that was allowed to ping, in a new message or an edit, oldest first.
    pub fn pings(&self) -> Vec<Ping> {
        self.world.lock().pings.clone()
    }

    /// The names of the registered commands, global or of any guild.
    pub fn commands(&self) -> Vec<String> {
        let world = self.world.lock();
        world.commands.values().flatten().map(|c| wire::text(&c["name"]).to_owned()).collect()
    }

    /// Also checks each later request against Discord's OpenAPI description, or a subset of it
    /// with the request schemas. References outside that text are never fetched.
    ///
    /// # Errors
    ///
    /// If `openapi` is not JSON or lacks one of the schemas.
    #[cfg(feature = "discord-schema")]
    pub fn check_against(&self, openapi: &str) -> io::Result<()> {
        self.world.lock().schema = Some(schema::compile(openapi)?);
        Ok(())
    }
}
