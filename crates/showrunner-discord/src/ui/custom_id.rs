//! A component's id, `sr:AREA:SEAL:ACTION`: an action as JSON, tied to where it was shown.

use showrunner::GuildId;

use crate::UserId;
use crate::id::short_fingerprint;
use crate::router::Action;

const PREFIX: &str = "sr:";
const LONGEST_ID: usize = 100;

/// Whom a message's components are for.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Scope<'a> {
    /// Anyone in this guild.
    Guild(&'a GuildId),
    /// The one member who was shown a private message.
    Member(&'a GuildId, UserId),
}

impl Scope<'_> {
    /// It tells a misplaced id from ours. It grants nothing: every click is checked afresh.
    fn seal(self) -> String {
        match self {
            Self::Guild(guild) => format!("g{:08x}", short_fingerprint(guild.as_str())),
            Self::Member(guild, user) => {
                format!("m{:08x}", short_fingerprint(&format!("{guild}/{user}")))
            }
        }
    }
}

/// An action that is not yet tied to a scope.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CustomId {
    pub(crate) area: String,
    action: String,
}

impl CustomId {
    pub(crate) fn new<A: Action>(action: &A) -> Self {
        // An empty action is answered as out of date, like any other that cannot be read.
        Self { area: A::AREA.to_owned(), action: serde_json::to_string(action).unwrap_or_default() }
    }

    pub(crate) fn is_ours(id: &str) -> bool {
        id.starts_with(PREFIX)
    }

    /// The id to send. One that is already in `taken` is numbered, as Discord refuses repeats.
    pub(super) fn seal(&self, scope: Scope<'_>, taken: &mut Vec<Self>) -> String {
        let repeat = if taken.contains(self) { taken.len().to_string() } else { String::new() };
        taken.push(self.clone());
        let head = format!("{PREFIX}{}:{}{repeat}:", self.area, scope.seal());
        if head.len() + self.action.len() > LONGEST_ID {
            tracing::error!(area = self.area, "an action is too long for a custom id");
            return format!("{PREFIX}{}:{}{}:", self.area, scope.seal(), taken.len());
        }
        head + &self.action
    }

    /// Reads an id, if it was made for `user` or for all of `guild`, and says which.
    pub(crate) fn open<'a>(
        id: &str,
        guild: &'a GuildId,
        user: UserId,
    ) -> Option<(Self, Scope<'a>)> {
        let (area, rest) = id.strip_prefix(PREFIX)?.split_once(':')?;
        let (seal, action) = rest.split_once(':')?;
        let scopes = [Scope::Guild(guild), Scope::Member(guild, user)];
        let scope = scopes.into_iter().find(|scope| seal.starts_with(&scope.seal()))?;
        Some((Self { area: area.to_owned(), action: action.to_owned() }, scope))
    }

    pub(crate) fn action<A: Action>(&self) -> Option<A> {
        serde_json::from_str(&self.action).ok()
    }
}
