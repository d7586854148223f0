//! A guild on the local Discord, and a bot on a SQLite file that serves it.

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use showrunner::{Clock, ManualClock};
use showrunner_testkit::discord::{
    ActError, Argument, Guild, Interaction, LocalDiscord, Member, Message, Permissions, Ping,
};
use tempfile::TempDir;

use crate::{Bot, deliver, start};

/// When dropped, it checks that no request broke a limit, and that no role or crowd was pinged.
pub(crate) struct Server {
    pub(crate) bot: Bot,
    pub(crate) host: Member,
    pub(crate) local: LocalDiscord,
    pub(super) guild: Guild,
    pub(super) clock: ManualClock,
    /// How many commands, clicks, choices and forms the bot has been sent.
    pub(super) actions: AtomicUsize,
    folder: TempDir,
}

async fn boot(local: &LocalDiscord, folder: &TempDir, clock: &ManualClock) -> Bot {
    let database = format!("sqlite:{}", folder.path().join("bot.db").display());
    let store = showrunner_store::open(&database).await.unwrap();
    start(local, local.token(), store, |it| it.process_name("bot").clock(clock.clone()).seed(7))
        .await
        .unwrap()
}

impl Server {
    pub(crate) async fn start() -> Self {
        let (local, folder) = (LocalDiscord::start().unwrap(), TempDir::new().unwrap());
        let clock = ManualClock::new(local.now());
        let followed = clock.clone();
        local.follow(move || followed.now());
        let bot = boot(&local, &folder, &clock).await;
        // Ids follow from the time from here on, so a new command changes no snapshot.
        clock.advance(Duration::from_secs(1));

        let guild = local.add_guild("Pearl Islands");
        let (host, crew) = (guild.add_member("host"), guild.add_role("Crew"));
        crew.set_position(50);
        crew.set_permissions(Permissions::MANAGE_ROLES);
        host.give(&crew);
        Self { bot, host, local, guild, clock, actions: AtomicUsize::new(0), folder }
    }

    /// A new process, with a new client, on the same file.
    pub(super) async fn restart(&mut self) {
        self.bot = boot(&self.local, &self.folder, &self.clock).await;
    }

    pub(super) fn members(&self, count: usize) -> Vec<Member> {
        (0..count).map(|number| self.guild.add_member(&format!("castaway{number:04}"))).collect()
    }

    /// Has the bot handle what a member did. Its first request must be the acknowledgement.
    pub(super) async fn handle(&self, acted: Result<Interaction, ActError>) -> Option<Message> {
        let (acted, before) = (acted.unwrap(), self.local.requests().len());
        self.actions.fetch_add(1, Ordering::Relaxed);
        Box::pin(deliver(&self.bot, &acted)).await;
        let first = &self.local.requests()[before];
        assert!(first.matches("POST /interactions/*/*/callback"), "{} came first", first.route);
        acted.reply()
    }

    pub(super) async fn reply(&self, acted: Result<Interaction, ActError>) -> Message {
        self.handle(acted).await.unwrap()
    }

    pub(crate) async fn command<const N: usize>(
        &self,
        member: &Member,
        name: &str,
        options: [(&str, Argument); N],
    ) -> Message {
        self.reply(member.command(name, options)).await
    }

    pub(super) async fn click(&self, member: &Member, button: &str) -> Message {
        self.reply(member.click(button)).await
    }

    pub(super) async fn select(
        &self,
        member: &Member,
        name: &str,
        choices: &[impl Display],
    ) -> Message {
        self.reply(member.select(name, choices)).await
    }

    /// Does the scheduler's work while this much time passes.
    pub(super) async fn wait(&self, seconds: u64) {
        let end = self.clock.now() + Duration::from_secs(seconds);
        loop {
            let next = Box::pin(self.bot.show.run_due()).await.unwrap();
            self.clock.advance_to(next.map_or(end, |next| next.min(end)));
            if next.is_none_or(|next| next > end) {
                return;
            }
        }
    }

    pub(super) fn posted(&self) -> Vec<Message> {
        self.guild.general().messages()
    }

    pub(super) fn last_posted(&self) -> String {
        self.posted().pop().unwrap().text()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.local.violations(), []);
            assert!(self.local.pings().iter().all(|ping| matches!(ping, Ping::User(_))));
        }
    }
}

#[track_caller]
pub(super) fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}
