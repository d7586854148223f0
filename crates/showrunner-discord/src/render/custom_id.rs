//! A component's id, `sr:AREA:SEAL:ACTION`: a screen's token, tied to where it was shown.

use showrunner::GuildId;
use showrunner_screens::{Token, short_fingerprint};

use super::limits;
use crate::id::UserId;

const PREFIX: &str = "sr:";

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

/// Makes the ids of one message.
pub(super) struct CustomIds<'a> {
    seal: String,
    taken: Vec<&'a Token>,
}

impl<'a> CustomIds<'a> {
    pub(super) fn new(scope: Scope<'_>) -> Self {
        Self { seal: scope.seal(), taken: Vec::new() }
    }

    /// A token that the message already has is numbered, as Discord refuses repeats.
    pub(super) fn of(&mut self, token: &'a Token) -> String {
        let (area, seal, number) = (token.area(), &self.seal, self.taken.len());
        let repeat = if self.taken.contains(&token) { number.to_string() } else { String::new() };
        self.taken.push(token);
        let id = format!("{PREFIX}{area}:{seal}{repeat}:{}", token.action());
        if id.len() > limits::CUSTOM_ID {
            tracing::error!(area, "an action is too long for a custom id");
            return format!("{PREFIX}{area}:{seal}{number}:");
        }
        id
    }
}

pub(crate) fn is_ours(id: &str) -> bool {
    id.starts_with(PREFIX)
}

/// Reads an id, if it was made for `user` or for all of `guild`, and says which.
pub(crate) fn open<'a>(id: &str, guild: &'a GuildId, user: UserId) -> Option<(Token, Scope<'a>)> {
    let (area, rest) = id.strip_prefix(PREFIX)?.split_once(':')?;
    let (seal, action) = rest.split_once(':')?;
    let scopes = [Scope::Guild(guild), Scope::Member(guild, user)];
    let scope = scopes.into_iter().find(|scope| seal.starts_with(&scope.seal()))?;
    Some((Token::new(area, action), scope))
}
