//! Everything that the local Discord knows.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::Value;

use super::fault::LastingLimit;
use super::interaction::Exchange;
use super::{Fault, File, Message, Permissions, Ping, Request, Violation};

pub(super) const BOT: u64 = 100_000_000_000_000_000;
/// Shaped like a real token, whose first part is the bot's id in Base64.
pub(super) const TOKEN: &str = "MTAwMDAwMDAwMDAwMDAwMDAw.local.not-a-real-token";

const DISCORD_EPOCH: Duration = Duration::from_hours(394_464);
const START_OF_2026: Duration = Duration::from_hours(490_896);

/// Lists what is wrong with a body, given the name of its schema.
pub(super) type SchemaCheck = Box<dyn Fn(&str, &Value) -> Vec<String> + Send>;

pub(super) struct World {
    pub address: SocketAddr,
    pub clock: Box<dyn Fn() -> SystemTime + Send>,
    ahead: Duration,
    last_id: u64,
    pub members_intent: bool,
    pub application: Application,
    pub network: Network,
    pub users: BTreeMap<u64, UserState>,
    pub guilds: BTreeMap<u64, GuildState>,
    pub channels: BTreeMap<u64, ChannelState>,
    pub messages: BTreeMap<u64, Message>,
    /// The message that each nonce made, and when.
    pub nonces: BTreeMap<String, (u64, SystemTime)>,
    pub files: BTreeMap<u64, File>,
    pub exchanges: BTreeMap<u64, Exchange>,
    /// The modal that each user has open, and the interaction that opened it.
    pub modals: BTreeMap<u64, (Value, u64)>,
    /// By guild, with the global ones under `None`.
    pub commands: BTreeMap<Option<u64>, Vec<Value>>,
    pub faults: Vec<Fault>,
    pub schema: Option<SchemaCheck>,
    pub requests: Vec<Request>,
    pub violations: Vec<Violation>,
    pub pings: Vec<Ping>,
}

/// What the bot's owner has set in the Developer Portal.
#[derive(Default)]
pub(super) struct Application {
    pub is_token_revoked: bool,
    pub has_two_factor: bool,
    pub support_guild: Option<u64>,
}

/// What lies between the bot and Discord.
#[derive(Default)]
pub(super) struct Network {
    pub latency: Duration,
    /// When it began, and how long it lasts.
    pub lasting_limit: Option<(LastingLimit, SystemTime, Duration)>,
    pub in_flight: usize,
    pub most_in_flight: usize,
}

#[derive(Default)]
pub(super) struct UserState {
    pub name: String,
    pub global_name: Option<String>,
    pub avatar: Option<String>,
    pub bot: bool,
    pub dms_closed: bool,
}

pub(super) struct GuildState {
    pub name: String,
    pub owner: u64,
    pub requires_two_factor: bool,
    pub roles: BTreeMap<u64, RoleState>,
    pub members: BTreeMap<u64, MemberState>,
}

#[derive(Default)]
pub(super) struct RoleState {
    pub name: String,
    pub colour: u32,
    pub position: u16,
    pub permissions: Permissions,
    pub managed: bool,
}

pub(super) struct MemberState {
    pub nick: Option<String>,
    pub avatar: Option<String>,
    pub roles: BTreeSet<u64>,
    pub joined: SystemTime,
}

pub(super) enum ChannelState {
    /// The overwrites are what is allowed and denied, by role or member.
    Text {
        guild: u64,
        name: String,
        overwrites: BTreeMap<u64, (Permissions, Permissions)>,
    },
    Thread {
        guild: u64,
        name: String,
        parent: u64,
        /// Who has been added, if it is private.
        invited: Option<BTreeSet<u64>>,
    },
    Direct {
        user: u64,
    },
}

impl ChannelState {
    pub(super) fn guild(&self) -> Option<u64> {
        match self {
            Self::Text { guild, .. } | Self::Thread { guild, .. } => Some(*guild),
            Self::Direct { .. } => None,
        }
    }
}

impl World {
    pub(super) fn now(&self) -> SystemTime {
        let base = (self.clock)();
        base.checked_add(self.ahead).unwrap_or(base)
    }

    pub(super) fn advance(&mut self, by: Duration) {
        self.ahead = self.ahead.saturating_add(by);
    }

    pub(super) fn since(&self, then: SystemTime) -> Duration {
        self.now().duration_since(then).unwrap_or_default()
    }

    /// A snowflake that holds the present time and is larger than all before it.
    pub(super) fn new_id(&mut self) -> u64 {
        let millis = self.since(UNIX_EPOCH + DISCORD_EPOCH).as_millis();
        self.last_id = u64::try_from(millis << 22).unwrap_or(0).max(self.last_id + 1);
        self.last_id
    }

    pub(super) fn member(&self, guild: u64, user: u64) -> Option<&MemberState> {
        self.guilds.get(&guild)?.members.get(&user)
    }

    pub(super) fn keep_file(&mut self, name: &str, bytes: Vec<u8>) -> File {
        let file = File { id: self.new_id(), name: name.to_owned(), bytes };
        self.files.insert(file.id, file.clone());
        file
    }
}

/// The world, as the server and every handle hold it.
#[derive(Clone)]
pub(super) struct Shared(Arc<Mutex<World>>);

impl Shared {
    pub(super) fn new(address: SocketAddr) -> Self {
        let bot = UserState { name: "bot".into(), bot: true, ..UserState::default() };
        Self(Arc::new(Mutex::new(World {
            address,
            clock: Box::new(|| UNIX_EPOCH + START_OF_2026),
            ahead: Duration::ZERO,
            last_id: BOT,
            members_intent: true,
            application: Application::default(),
            network: Network::default(),
            users: BTreeMap::from([(BOT, bot)]),
            guilds: BTreeMap::new(),
            channels: BTreeMap::new(),
            messages: BTreeMap::new(),
            nonces: BTreeMap::new(),
            files: BTreeMap::new(),
            exchanges: BTreeMap::new(),
            modals: BTreeMap::new(),
            commands: BTreeMap::new(),
            faults: Vec::new(),
            schema: None,
            requests: Vec::new(),
            violations: Vec::new(),
            pings: Vec::new(),
        })))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
