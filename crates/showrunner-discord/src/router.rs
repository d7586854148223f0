//! Takes each interaction to the screens, and their reply back to Discord.

use std::fmt;
use std::sync::{Arc, PoisonError};

use serde_json::json;
use showrunner::{GuildId, GuildMember, PortError};
use showrunner_screens::{self as screens, Fault, Reply, Request, Text, msg};

use crate::answer::{Answer, Callback, Place};
use crate::command::Command;
use crate::discord::Discord;
use crate::front_end::InteractionFrontEnd;
use crate::id::{RoleId, UserId};
use crate::interaction::{Incoming, Input, Interaction, Origin};
use crate::render::{self, EPHEMERAL, Message, Scope};
use crate::rest::Failure;
use crate::standing::Standing;
use crate::watchers::{Watcher, Watchers};
use crate::{Screens, Show};

/// What [`Router::handle`] did with an interaction.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Routed<I> {
    /// It was Showrunner's, and needs nothing more.
    Handled,
    /// It is the bot's own. Here it is, untouched and unanswered.
    NotOurs(I),
}

/// Answers Showrunner's commands, buttons, selects and modals.
///
/// It keeps every screen's state in the store, so buttons work after a restart and on any
/// process. Clones are cheap. The [crate's example](crate) shows it in use.
#[derive(Clone)]
pub struct Router {
    show: Show,
    discord: Discord,
    watchers: Arc<Watchers>,
    screens: Arc<Screens>,
    commands: Arc<[Command]>,
}

impl Router {
    /// Runs the use cases of `show`, and answers through `discord`.
    ///
    /// ```
    #[doc = scene!(client)]
    /// let discord = Discord::new(client);
    /// let store = MemoryStore::new();
    /// let show = Showrunner::builder(store, discord.clone(), discord.clone()).build();
    /// let router = Router::new(show, discord);
    /// assert!(router.commands().iter().any(|command| command.name() == "swap"));
    /// # Ok(()) }
    /// ```
    pub fn new(show: Show, discord: Discord) -> Self {
        let screens = discord.screens.clone();
        let watchers = Arc::new(Watchers::new(show.clone()));
        discord.report_to(&watchers);
        Self { show, discord, watchers, commands: Command::all(&screens).into(), screens }
    }

    /// Leaves the command called `name` to the bot: it is neither listed nor answered, and no
    /// screen sends people to it. A name that is no command's is logged;
    /// [`Screens::drop_command`](screens::Screens::drop_command) refuses one.
    #[must_use]
    pub fn without_command(mut self, name: &str) -> Self {
        match Screens::clone(&self.screens).drop_command(name) {
            Ok(screens) => {
                (self.commands, self.screens) = (Command::all(&screens).into(), Arc::new(screens));
                let dropped = &self.discord.dropped;
                dropped.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
            }
            Err(error) => tracing::warn!(%error, "cannot leave a command to the bot"),
        }
        self
    }

    /// The slash commands to register, together with the bot's own.
    pub fn commands(&self) -> Vec<Command> {
        self.commands.to_vec()
    }

    /// Answers `incoming` if it is one of [`commands`](Self::commands) or its custom id starts
    /// with `sr:`, and otherwise hands it back.
    ///
    /// It acknowledges first and may then work for some seconds, so give each call a task of its
    /// own. A member is told in private what went wrong, and a failure to tell them is logged.
    ///
    /// ```
    #[doc = scene!(router)]
    /// let json = r#"{"id":"2","application_id":"1","type":2,"token":"t","data":{"name":"?"}}"#;
    /// let typed = |command| Interaction::from_json(json.replace('?', command));
    /// assert!(matches!(router.handle(typed("swap")?).await, Routed::Handled));
    /// assert!(matches!(router.handle(typed("ping")?).await, Routed::NotOurs(_)));
    /// # Ok(()) }
    /// ```
    pub async fn handle<I: Incoming>(&self, incoming: I) -> Routed<I> {
        let Some(interaction) = incoming.to_interaction().filter(|it| self.is_ours(it)) else {
            return Routed::NotOurs(incoming);
        };
        // Boxed, or every bot's event loop would grow by the size of every screen.
        if let Err(error) = Box::pin(self.answer(&interaction)).await {
            tracing::warn!(interaction = %interaction.id, %error, "cannot answer an interaction");
        }
        Routed::Handled
    }

    fn is_ours(&self, interaction: &Interaction) -> bool {
        match &interaction.input {
            Input::Command { invocation, .. } => {
                self.commands.iter().any(|command| command.name() == invocation.name())
            }
            Input::Click { custom_id, .. } | Input::Submit { custom_id, .. } => {
                render::is_ours(custom_id)
            }
            Input::Other => false,
        }
    }

    async fn answer(&self, interaction: &Interaction) -> Result<(), Failure> {
        let answer = Answer { discord: &self.discord, interaction };
        let refusal = |fault| self.screens.refusal(&fault, interaction.locale.as_deref());
        let refuse = |card: &screens::Card| {
            // A refusal has no controls for a scope to seal.
            let body = Message::new(card, Scope::Guild(&GuildId::new(""))).private().body;
            answer.first(Callback::Message, Some(body))
        };
        let Some(origin) = &interaction.origin else {
            return refuse(&refusal(Fault::Refused(msg!("front-end-outside-guild")))).await;
        };
        let Some((mut request, scope)) = self.request(interaction, origin) else {
            return refuse(&refusal(Fault::Refused(msg!("front-end-misplaced")))).await;
        };
        match self.screens.answer_at_once(&request) {
            Some(Reply::Screen(card) | Reply::Private(card)) => return refuse(&card).await,
            Some(Reply::Form(form)) => {
                // Its submit may replace the message that was clicked, so it takes that one's scope.
                let modal = render::modal(&form, scope, interaction.reads_labels);
                return answer.first(Callback::Modal, Some(modal)).await;
            }
            None if interaction.has_message => answer.first(Callback::DeferUpdate, None).await?,
            None => {
                answer.first(Callback::DeferMessage, Some(json!({ "flags": EPHEMERAL }))).await?;
            }
        }

        let front_end = InteractionFrontEnd {
            discord: &self.discord,
            guild: &origin.guild,
            interaction,
            #[cfg(feature = "picture")]
            avatars: crate::avatars::Avatars::default(),
        };
        let reply = match self.confirm_host(origin, &mut request).await {
            Ok(()) => self.screens.answer(&self.show, &request, &front_end).await,
            Err(error) => Reply::Private(refusal(error.into())),
        };
        let private = Scope::Member(&origin.guild, origin.user);
        let (card, scope) = match reply {
            Reply::Screen(card) if interaction.has_message => (card, scope),
            Reply::Private(card) if interaction.has_message => {
                return answer.show(card, private, Place::FollowUp).await;
            }
            Reply::Screen(card) | Reply::Private(card) => (card, private),
            Reply::Form(_) => {
                tracing::error!("a modal can only be the first answer; give it in `Handler::form`");
                return answer.follow_up(Message::new(&refusal(Fault::Malformed), private)).await;
            }
        };
        if let Some(swap) = card.ceremony.filter(|_| !request.is_public) {
            let (since, screens) = (self.show.now(), self.screens.clone());
            self.watchers.add(Watcher {
                swap,
                since,
                interaction: interaction.clone(),
                request,
                screens,
            });
        }
        answer.show(card, scope, Place::Original).await
    }

    /// What the screens are asked, and the scope of the message that was clicked. `None` if that
    /// message was made for someone else.
    fn request<'a>(
        &self,
        interaction: &Interaction,
        origin: &'a Origin,
    ) -> Option<(Request<UserId>, Scope<'a>)> {
        let Origin { guild, channel, user, permissions, .. } = origin;
        let (input, scope) = match &interaction.input {
            Input::Command { invocation, .. } => {
                (screens::Input::Command(invocation.clone()), Scope::Member(guild, *user))
            }
            Input::Click { custom_id, values } => {
                let (token, scope) = render::open(custom_id, guild, *user)?;
                (screens::Input::Click { token, values: values.clone() }, scope)
            }
            Input::Submit { custom_id, fields } => {
                let (token, scope) = render::open(custom_id, guild, *user)?;
                (screens::Input::Submit { token, fields: fields.clone() }, scope)
            }
            Input::Other => return None,
        };
        let member = member(origin, permissions.can_host());
        let mut request = Request::new(
            &self.show,
            interaction.id,
            guild.clone(),
            channel.clone(),
            &member,
            input,
        )
        .on_public_message(matches!(scope, Scope::Guild(_)));
        request.locale.clone_from(&interaction.locale);
        request.has_selects_in_forms = interaction.reads_labels;
        request.host_rule = if self.show.has_host_rule() {
            Text::default()
        } else {
            msg!("front-end-host-permissions")
        };
        Some((request, scope))
    }

    /// An interaction's permissions are its channel's, and players often manage a channel of their
    /// own. Telling them from a host takes a request, so this comes after the acknowledgement.
    async fn confirm_host(
        &self,
        origin: &Origin,
        request: &mut Request<UserId>,
    ) -> Result<(), PortError> {
        if origin.permissions.can_host() && !origin.permissions.is_administrator() {
            let guild = self.discord.guild(&origin.guild).await?;
            let standing = Standing { guild: &guild, user: origin.user, roles: &origin.roles };
            let member = member(origin, standing.permissions().can_host());
            request.is_host = self.show.is_host(&origin.guild, &member);
        }
        Ok(())
    }
}

fn member(origin: &Origin, is_host: bool) -> GuildMember<UserId, RoleId> {
    GuildMember::new(origin.user, &origin.name, origin.roles.iter().copied()).host(is_host)
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("show", &self.show).finish_non_exhaustive()
    }
}
