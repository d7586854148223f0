//! Takes each interaction to its area, and the area's reply back to Discord.

mod action;
mod answer;
mod context;
mod fault;

use std::fmt;
use std::sync::Arc;

use serde_json::json;

pub(crate) use action::{Access, Action, Area, Reply};
use action::{Plan, Request};
pub(crate) use answer::Answer;
use answer::Callback;
pub(crate) use context::Context;
pub(crate) use fault::Fault;

use crate::areas::{AREAS, Watchers};
use crate::interaction::Input;
use crate::rest::Failure;
use crate::ui::{CustomId, EPHEMERAL, Scope, md};
use crate::{Command, Discord, Incoming, Interaction, Show};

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
    /// Each with the name of its area.
    commands: Arc<[(Command, &'static str)]>,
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
        let of_area = |area: &'static Area| (area.commands)().into_iter().map(|c| (c, area.name));
        let watchers = Arc::new(Watchers::new(show.clone()));
        discord.report_to(&watchers);
        Self { show, discord, watchers, commands: AREAS.iter().flat_map(of_area).collect() }
    }

    /// Leaves the command called `name` to the bot: it is neither listed nor answered.
    #[must_use]
    pub fn without_command(mut self, name: &str) -> Self {
        self.commands = self.commands.iter().filter(|(c, _)| c.name() != name).cloned().collect();
        self
    }

    /// The slash commands to register, together with the bot's own.
    pub fn commands(&self) -> Vec<Command> {
        self.commands.iter().map(|(command, _)| command.clone()).collect()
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
            Input::Command(invocation) => self.area_of(&invocation.name).is_some(),
            Input::Click { custom_id, .. } | Input::Submit { custom_id, .. } => {
                CustomId::is_ours(custom_id)
            }
            Input::Other => false,
        }
    }

    fn area_of(&self, name: &str) -> Option<&'static str> {
        self.commands.iter().find(|(command, _)| command.name() == name).map(|(_, area)| *area)
    }

    async fn answer(&self, interaction: &Interaction) -> Result<(), Failure> {
        let answer = Answer { discord: &self.discord, interaction };
        let Some(origin) = &interaction.origin else {
            return answer.refuse(Fault::Refused(md!("Use this in a server.")).card(&[])).await;
        };
        let cx = Context::new(self, interaction, origin);
        let private = Scope::Member(cx.guild, cx.user);
        let (work, clicked) = match self.plan(&cx) {
            Err(fault) => return answer.refuse(fault.card(&[])).await,
            Ok((Plan::Open(modal), scope)) => {
                // Its submit may replace the message that was clicked, so it takes that one's scope.
                let modal = modal.render(scope, cx.reads_labels());
                return answer.first(Callback::Modal, Some(modal)).await;
            }
            Ok((Plan::Run(work), scope)) => (work, interaction.has_message.then_some(scope)),
        };
        match clicked {
            Some(_) => answer.first(Callback::DeferUpdate, None).await?,
            None => {
                answer.first(Callback::DeferMessage, Some(json!({ "flags": EPHEMERAL }))).await?;
            }
        }
        let reply = match work.await {
            Ok(reply) => reply,
            Err(fault) => {
                let roles = cx.roles_in(&fault).await;
                Reply::Private(fault.card(&roles))
            }
        };
        match (reply, clicked) {
            (Reply::Screen(card), Some(scope)) => answer.edit(&card.render(scope)).await,
            (Reply::Private(card), Some(_)) => answer.follow_up(card.render(private)).await,
            (Reply::Screen(card) | Reply::Private(card), None) => {
                answer.edit(&card.render(private)).await
            }
        }
    }

    /// Every check that needs no request, with the scope of the message that was clicked.
    fn plan<'a>(&self, cx: &'a Context<'a>) -> Result<(Plan<'a>, Scope<'a>), Fault> {
        let open = |id| {
            let misplaced = || md!("That was meant for someone else, so nothing changed.");
            CustomId::open(id, cx.guild, cx.user).ok_or_else(|| Fault::Refused(misplaced()))
        };
        let (request, scope) = match &cx.interaction.input {
            Input::Command(command) => {
                (Request::Command(command), Scope::Member(cx.guild, cx.user))
            }
            Input::Click { custom_id, .. } => {
                open(custom_id).map(|(id, s)| (Request::Click(id), s))?
            }
            Input::Submit { custom_id, .. } => {
                open(custom_id).map(|(id, s)| (Request::Submit(id), s))?
            }
            Input::Other => return Err(Fault::Malformed),
        };
        let name = match &request {
            Request::Command(command) => self.area_of(&command.name),
            Request::Click(id) | Request::Submit(id) => Some(id.area.as_str()),
        };
        let area = AREAS.iter().find(|area| Some(area.name) == name).ok_or(Fault::Stale)?;
        Ok(((area.plan)(cx, &request)?, scope))
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("show", &self.show).finish_non_exhaustive()
    }
}
