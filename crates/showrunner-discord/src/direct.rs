//! Puts names in a direct message, where a mention cannot be relied on.
//!
//! Outside a server, a client shows no role's name, and a number for each user whom it has not
//! cached. So a role's name takes the place of its mention, and a player's goes before theirs.

use std::collections::BTreeMap;

use showrunner::{Audience, GuildId};
use showrunner_screens::{Block, Card, Span, Text, ToText};

use crate::discord::Discord;
use crate::id::{RoleId, UserId};
use crate::render::SHORTEST_ID;
use crate::rest::GuildRole;

impl Discord {
    /// `card` as `audience` can read it. A name that cannot be fetched leaves its mention as it is.
    pub(crate) async fn readable_by(
        &self,
        audience: &Audience<UserId>,
        guild: &GuildId,
        mut card: Card,
    ) -> Card {
        if matches!(audience, Audience::Player(_)) {
            let mut names = Names { discord: self, guild, roles: None, players: BTreeMap::new() };
            for block in &mut card.blocks {
                if let Block::Text(text) | Block::Portrait(text, _) | Block::Beside(text, _) = block
                {
                    *text = names.added_to(text).await;
                }
            }
        }
        card
    }
}

/// The names of one message, each fetched when it is first needed.
struct Names<'a> {
    discord: &'a Discord,
    guild: &'a GuildId,
    roles: Option<Vec<GuildRole>>,
    players: BTreeMap<UserId, Option<String>>,
}

impl Names<'_> {
    async fn added_to(&mut self, text: &Text) -> Text {
        let spans: Vec<&Span> = text.spans().collect();
        let mut parts = Vec::with_capacity(spans.len());
        for (at, &span) in spans.iter().enumerate() {
            let kept = Text::from(span.clone());
            parts.push(match span {
                Span::Player { id, .. } if !ends_with_a_name(&spans[..at]) => {
                    match self.player(id).await {
                        Some(name) => Text::join([name.to_text(), kept], " "),
                        None => kept,
                    }
                }
                Span::Role { id, .. } => self.role(id).await.map_or(kept, |name| name.to_text()),
                Span::Reason(reason) => Span::Reason(self.added_to_reason(reason).await).into(),
                _ => kept,
            });
        }
        Text::join(parts, "")
    }

    /// A port's reason has bare ids, which the renderer turns into mentions.
    async fn added_to_reason(&mut self, reason: &str) -> String {
        let mut named = String::with_capacity(reason.len());
        for piece in reason.split_inclusive(|c: char| !c.is_ascii_digit()) {
            let id = piece.trim_end_matches(|c: char| !c.is_ascii_digit());
            // A channel's mention does work in a direct message.
            if id.len() < SHORTEST_ID || named.ends_with("channel ") {
                named.push_str(piece);
            } else if let Some(role) = self.role(id).await {
                named.extend([&quoted(&role), &piece[id.len()..]]);
            } else {
                named.extend(self.player(id).await.map(|player| quoted(&player) + " "));
                named.push_str(piece);
            }
        }
        named
    }

    async fn player(&mut self, id: &str) -> Option<String> {
        let id: UserId = id.parse().ok()?;
        if let Some(known) = self.players.get(&id) {
            return known.clone();
        }
        let name = self.discord.name_of(self.guild, id).await;
        self.players.insert(id, name.clone());
        name
    }

    async fn role(&mut self, id: &str) -> Option<String> {
        let id: RoleId = id.parse().ok()?;
        if self.roles.is_none() {
            let guild = self.discord.guild(self.guild).await;
            self.roles = Some(guild.map(|guild| guild.roles).unwrap_or_default());
        }
        self.roles.iter().flatten().find(|role| role.id == id).map(|role| role.name.clone())
    }
}

/// Avalon writes its own names, which tell apart players who share one.
fn ends_with_a_name(spans: &[&Span]) -> bool {
    matches!(spans, [.., Span::Typed(_), Span::Words(gap)] if gap == " ")
}

/// On one line, and set off so that no word of it is taken for the reason's own.
fn quoted(name: &str) -> String {
    format!("“{}”", name.to_text())
}
