//! The connection to Discord that the ports and the router share.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::{Duration, SystemTime};

use futures_timer::Delay;
use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;
use showrunner::{GuildId, PortError, PortErrorKind};
use showrunner_screens::Screens;
#[cfg(feature = "picture")]
use showrunner_screens::picture::Fonts;

use crate::id::{RoleId, Snowflake, UserId};
use crate::render::screen_limits;
use crate::rest::{
    Call, CurrentUser, Failure, Gate, Guild, Member, NEEDS_TWO_FACTOR, Route, Transport, within,
};
use crate::watchers::Watchers;
use crate::words::{self, Words};

/// Both client libraries wait out a route's rate limit, however long it is.
const DEADLINE: Duration = Duration::from_mins(1);
/// What a member who has clicked can be asked to wait for.
const PATIENCE: Duration = Duration::from_secs(2);
const SHORT_PAUSE: Duration = Duration::from_millis(100);
const RETRIES: usize = 2;

type Downloader = dyn Fn(String) -> BoxFuture<'static, Result<Vec<u8>, PortError>> + Send + Sync;

/// Discord as a bot's [`Announcer`](showrunner::Announcer) and [`Roster`](showrunner::Roster).
///
/// Clones are cheap, and share the bot's client. The [crate's example](crate) shows it in use.
#[derive(Clone)]
pub struct Discord {
    gate: Arc<Gate>,
    words: Option<Arc<dyn Words>>,
    pub(crate) screens: Arc<Screens<UserId, RoleId>>,
    /// The commands that a router has left to the bot, which an announcement must not name either.
    pub(crate) dropped: Arc<Mutex<BTreeSet<String>>>,
    pub(crate) downloader: Option<Arc<Downloader>>,
    #[cfg(feature = "picture")]
    pub(crate) fonts: Option<Arc<Fonts>>,
    bot: Arc<OnceLock<UserId>>,
    /// The channels whose history could not be read at the last try, and how often in a row.
    pub(crate) failed_searches: Arc<Mutex<BTreeMap<Snowflake, usize>>>,
    /// Weak, because they hold the use cases, which hold this.
    watchers: Arc<Mutex<Weak<Watchers>>>,
}

impl Discord {
    /// Sends through `transport`: an `Arc` of twilight's `Client` or serenity's `Http`, or a
    /// [`Transport`] of the bot's own.
    ///
    /// ```
    #[doc = scene!(client)]
    /// let discord = Discord::new(client);
    /// let show = Showrunner::builder(MemoryStore::new(), discord.clone(), discord).build();
    /// let roles = show.roles(&GuildId::new(1)).await?;
    /// assert!(roles.iter().any(|role| role.name == "Reef"));
    /// # Ok(()) }
    /// ```
    pub fn new(transport: impl Transport) -> Self {
        Self {
            gate: Arc::new(Gate::new(transport)),
            words: None,
            screens: usual_screens(),
            dropped: Arc::default(),
            downloader: None,
            #[cfg(feature = "picture")]
            fonts: None,
            bot: Arc::default(),
            failed_searches: Arc::default(),
            watchers: Arc::default(),
        }
    }

    /// Replaces the words of the ceremony.
    #[must_use]
    pub fn words(mut self, words: impl Words) -> Self {
        self.words = Some(Arc::new(words));
        let screens = Screens::clone(&self.screens);
        self.screens(screens)
    }

    /// Uses the bot's own commands, screens and languages. Call it before this is cloned, so that
    /// the router and the announcer both have them.
    ///
    /// ```
    #[doc = scene!(client)]
    /// let wording = screens::Wording::new().add("fr", "hub-title = ## 📋 Distributions")?;
    /// let screens = Screens::new()
    ///     .wording(wording)
    ///     .rename_command("rotation", "turno")?
    ///     .without_game(screens::Game::Avalon);
    ///
    /// let discord = Discord::new(client).screens(screens);
    /// let show = Showrunner::builder(MemoryStore::new(), discord.clone(), discord.clone()).build();
    /// assert!(Router::new(show, discord).commands().iter().any(|it| it.name() == "turno"));
    /// # Ok(()) }
    /// ```
    #[must_use]
    pub fn screens(mut self, screens: Screens<UserId, RoleId>) -> Self {
        let mut screens = screens.limits(screen_limits());
        if let Some(words) = self.words.clone() {
            screens = screens.ceremony_lines(move |line| words::replaced(&*words, line));
        }
        self.screens = Arc::new(screens);
        self
    }

    /// The screens, without the commands that a router has dropped since.
    pub(crate) fn announcing_screens(&self) -> Arc<Screens<UserId, RoleId>> {
        let dropped = self.dropped.lock().unwrap_or_else(PoisonError::into_inner);
        dropped.iter().fold(self.screens.clone(), |screens, name| {
            Screens::clone(&screens).drop_command(name).map_or(screens, Arc::new)
        })
    }

    /// Lets commands read a file that a host attaches. `download` is given its address on
    /// Discord's CDN, which is out of an API client's reach, and must send no token there.
    #[must_use]
    pub fn downloader<F>(mut self, download: impl Fn(String) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Vec<u8>, PortError>> + Send + 'static,
    {
        self.downloader = Some(Arc::new(move |url| Box::pin(download(url))));
        self
    }

    /// Has `/season picture` draw the cast and the chart with `fonts`, where it would otherwise
    /// give them as text. Avatars come through the [`downloader`](Self::downloader), and only from
    /// Discord's CDN. With no downloader, players get their initials.
    ///
    /// ```
    #[doc = scene!(client)]
    /// let discord = Discord::new(client).pictures(screens::picture::Fonts::new());
    /// # Ok(()) }
    /// ```
    #[cfg(feature = "picture")]
    #[must_use]
    pub fn pictures(mut self, fonts: Fonts) -> Self {
        self.fonts = Some(Arc::new(fonts));
        self
    }

    pub(crate) fn report_to(&self, watchers: &Arc<Watchers>) {
        *self.watchers.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(watchers);
    }

    pub(crate) fn watchers(&self) -> Option<Arc<Watchers>> {
        self.watchers.lock().unwrap_or_else(PoisonError::into_inner).upgrade()
    }

    /// Makes a call once. The scheduler repeats its own steps.
    pub(crate) async fn send(&self, call: &Call) -> Result<Vec<u8>, Failure> {
        // Boxed, or every screen's future would grow by the gate's.
        within(DEADLINE, Box::pin(self.gate.send(call, &|| self.now()))).await
    }

    /// By the scheduler's clock, which a test may drive, once a router has shown which that is.
    fn now(&self) -> SystemTime {
        self.watchers().map_or_else(SystemTime::now, |watchers| watchers.show.now())
    }

    /// Makes a call that is safe to repeat, and repeats it after a brief failure.
    pub(crate) async fn insist(&self, call: &Call) -> Result<Vec<u8>, Failure> {
        for _ in 0..RETRIES {
            match self.send(call).await {
                Err(failure) if pause_after(&failure).await => {}
                result => return result,
            }
        }
        self.send(call).await
    }

    pub(crate) async fn fetch<A: DeserializeOwned>(&self, call: &Call) -> Result<A, Failure> {
        serde_json::from_slice(&self.insist(call).await?).map_err(|error| {
            // Only the place: the error's own text quotes the answer.
            let at = error.column();
            PortError::retry(format!("Discord's answer cannot be read at byte {at}; try again"))
                .into()
        })
    }

    pub(crate) async fn bot(&self) -> Result<UserId, Failure> {
        if let Some(bot) = self.bot.get() {
            return Ok(*bot);
        }
        let user: CurrentUser = self.fetch(&Call::new(Route::CurrentUser)).await?;
        Ok(*self.bot.get_or_init(|| user.id))
    }

    /// Fails if `guild` lets the bot change no role for want of two-factor authentication.
    pub(crate) async fn check_two_factor(&self, guild: &Guild) -> Result<(), PortError> {
        if guild.mfa_level != Some(1) {
            return Ok(());
        }
        let user: CurrentUser = self.fetch(&Call::new(Route::CurrentUser)).await?;
        if user.mfa_enabled == Some(false) {
            Err(PortError::refused(NEEDS_TWO_FACTOR))
        } else {
            Ok(())
        }
    }

    pub(crate) async fn guild(&self, guild: &GuildId) -> Result<Guild, Failure> {
        self.fetch(&Call::new(Route::Guild { guild: Snowflake::of(guild)? })).await
    }

    /// What `user` is called in `guild`, if Discord says.
    pub(crate) async fn name_of(&self, guild: &GuildId, user: UserId) -> Option<String> {
        let route = Route::Member { guild: Snowflake::of(guild).ok()?, user };
        let member: Member = self.fetch(&Call::new(route)).await.ok()?;
        Some(member.name().to_owned())
    }

    pub(crate) async fn bot_member(&self, guild: &Guild) -> Result<Member, Failure> {
        self.fetch(&Call::new(Route::Member { guild: guild.id, user: self.bot().await? })).await
    }
}

/// Not generic, so that the screens are compiled once, here, and not again in every bot's crate.
#[inline(never)]
fn usual_screens() -> Arc<Screens<UserId, RoleId>> {
    Arc::new(Screens::new().limits(screen_limits()))
}

/// Waits, if `failure` is likely to pass while someone is still watching, and says whether it did.
pub(crate) async fn pause_after(failure: &Failure) -> bool {
    let pause = failure.error.retry_after().unwrap_or(SHORT_PAUSE);
    let is_brief = failure.error.kind() == PortErrorKind::Retry && pause <= PATIENCE;
    if is_brief {
        Delay::new(pause).await;
    }
    is_brief
}

impl fmt::Debug for Discord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Discord").field("bot", &self.bot.get()).finish_non_exhaustive()
    }
}
