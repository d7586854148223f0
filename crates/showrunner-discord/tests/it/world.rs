//! A bot, a guild and a clock for a test to drive.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use showrunner::{Clock, GuildId, ManualClock, MemoryStore, PortError, Showrunner};
use showrunner_discord::{
    Call, Discord, Interaction, Response, RoleId, Routed, Router, Show, Transport, UserId,
};
use showrunner_testkit::discord::{
    self as local, Argument, Guild, LocalDiscord, Member, Message, Permissions, Ping, Role,
};

/// Calls the local Discord in process. The bridges have tests of their own.
pub(crate) struct Wire(pub(crate) Arc<LocalDiscord>);

impl Transport for Wire {
    async fn send(&self, call: &Call) -> Result<Response, PortError> {
        let target = format!("/api/v10/{}", call.secret_path());
        let token = call.needs_bot_token().then(|| self.0.token());
        let form = call.file().zip(call.secret_body()).map(|((name, bytes), json)| {
            let part = "--edge\r\nContent-Disposition: form-data; name=";
            let head = format!("{part}\"payload_json\"\r\n\r\n{json}\r\n{part}\"files[0]\"; ");
            let head = format!("{head}filename=\"{name}\"\r\n\r\n");
            [head.as_bytes(), bytes, b"\r\n--edge--"].concat()
        });
        let body = match &form {
            Some(form) => Some(("multipart/form-data; boundary=edge", form.as_slice())),
            None => call.secret_body().map(|body| ("application/json", body.as_bytes())),
        };
        let reply = self.0.call(call.method().as_str(), &target, token, body);
        let (status, body) = reply.map_err(|_| PortError::retry("the reply was lost"))?;
        Ok(Response::new(status, body))
    }
}

/// When dropped, it checks that no request broke a limit or pinged a role or everyone.
pub(crate) struct World {
    pub(crate) local: Arc<LocalDiscord>,
    pub(crate) guild: Guild,
    /// Has Manage Roles, through a role at position 50.
    pub(crate) host: Member,
    pub(crate) clock: ManualClock,
    pub(crate) store: MemoryStore,
    pub(crate) discord: Discord,
    pub(crate) show: Show,
    pub(crate) router: Router,
    /// Off, it reads modals as serenity does.
    pub(crate) labels: bool,
}

impl World {
    pub(crate) fn new() -> Self {
        Self::with(|discord| discord)
    }

    pub(crate) fn with(configure: impl FnOnce(Discord) -> Discord) -> Self {
        let local = Arc::new(LocalDiscord::start().unwrap());
        let clock = ManualClock::new(local.now());
        let shared = clock.clone();
        local.follow(move || shared.now());
        let guild = local.add_guild("Tocantins");
        let (host, production) = (guild.add_member("jeff"), guild.add_role("Production"));
        production.set_permissions(Permissions::MANAGE_ROLES);
        production.set_position(50);
        host.give(&production);
        let (store, discord) = (MemoryStore::new(), configure(Discord::new(Wire(local.clone()))));
        let (show, router) = boot(&store, &discord, &clock);
        let commands = serde_json::to_vec(&router.commands()).unwrap();
        let target = format!("/api/v10/applications/{}/commands", local.application_id());
        let body = Some(("application/json", commands.as_slice()));
        assert_eq!(local.call("PUT", &target, Some(local.token()), body).unwrap().0, 200);
        // Later ids then follow from the time, so a new command changes no snapshot.
        clock.advance(Duration::from_secs(1));
        Self { local, guild, host, clock, store, discord, show, router, labels: true }
    }

    /// Forgets everything but the store.
    pub(crate) fn restart(&mut self) {
        self.restart_with(Discord::new(Wire(self.local.clone())));
    }

    pub(crate) fn restart_with(&mut self, discord: Discord) {
        self.discord = discord;
        (self.show, self.router) = boot(&self.store, &self.discord, &self.clock);
    }

    pub(crate) fn guild_id(&self) -> GuildId {
        GuildId::new(self.guild.id())
    }

    /// Adds `count` members, named `{prefix}1` and so on.
    pub(crate) fn members(&self, prefix: &str, count: usize) -> Vec<Member> {
        (1..=count).map(|n| self.guild.add_member(&format!("{prefix}{n}"))).collect()
    }

    /// The interaction as the bot's library would pass it on.
    pub(crate) fn read(&self, acted: &local::Interaction) -> Interaction {
        let interaction = Interaction::from_json(acted.json().to_string()).unwrap();
        if self.labels { interaction } else { interaction.without_labels() }
    }

    /// Has the bot handle what a member did.
    pub(crate) async fn handle(&self, acted: &local::Interaction) {
        assert!(matches!(self.router.handle(self.read(acted)).await, Routed::Handled));
    }

    /// Handles it, and gives the last message that it produced or changed.
    pub(crate) async fn reply(
        &self,
        acted: Result<local::Interaction, local::ActError>,
    ) -> Message {
        let acted = acted.unwrap();
        self.handle(&acted).await;
        acted.reply().expect("the bot should have answered with a message")
    }

    pub(crate) async fn command<const N: usize>(
        &self,
        member: &Member,
        name: &str,
        options: [(&str, Argument); N],
    ) -> Message {
        self.reply(member.command(name, options)).await
    }

    pub(crate) async fn click(&self, member: &Member, button: &str) -> Message {
        self.reply(member.click(button)).await
    }

    pub(crate) async fn select(
        &self,
        member: &Member,
        select: &str,
        choices: impl IntoIterator<Item = impl Display>,
    ) -> Message {
        self.reply(member.select(select, choices)).await
    }

    /// Clicks a button that opens a modal, for `member.submit` to fill.
    pub(crate) async fn open(&self, member: &Member, button: &str) -> serde_json::Value {
        self.handle(&member.click(button).unwrap()).await;
        member.modal().expect("the bot should have opened a modal")
    }

    /// Runs the scheduler while `span` passes. `Duration::ZERO` delivers what is due now.
    pub(crate) async fn run_for(&self, span: Duration) {
        let end = self.clock.now() + span;
        while let Some(next) = self.show.run_due().await.unwrap().filter(|next| *next <= end) {
            self.clock.advance_to(next);
        }
        self.clock.advance_to(end);
    }

    /// Runs the scheduler until nothing more is due, however long that takes.
    pub(crate) async fn settle(&self) {
        while let Some(next) = self.show.run_due().await.unwrap() {
            self.clock.advance_to(next);
        }
    }

    /// The text of every public message in the first channel.
    pub(crate) fn posted(&self) -> Vec<String> {
        self.guild.general().messages().iter().map(Message::text).collect()
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            crate::schema::record(&self.local.requests());
            assert_eq!(self.local.violations(), []);
            assert!(self.local.pings().iter().all(|ping| matches!(ping, Ping::User(_))));
        }
    }
}

fn boot(store: &MemoryStore, discord: &Discord, clock: &ManualClock) -> (Show, Router) {
    let builder = Showrunner::builder(store.clone(), discord.clone(), discord.clone());
    let show = builder.clock(clock.clone()).seed(7).process_name("bot").build();
    (show.clone(), Router::new(show, discord.clone()))
}

pub(crate) fn user(member: &Member) -> UserId {
    UserId::new(member.id())
}

pub(crate) fn role(role: &Role) -> RoleId {
    RoleId::new(role.id())
}

#[track_caller]
pub(crate) fn assert_says(message: &Message, words: &str) {
    assert!(message.text().contains(words), "{words:?} is not in:\n{}", message.text());
}
