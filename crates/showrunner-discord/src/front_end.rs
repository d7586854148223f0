//! What the screens ask of Discord while they answer one interaction.

use showrunner::{Audience, GuildId, PortError};
#[cfg(feature = "picture")]
use showrunner_screens::picture::Fonts;
use showrunner_screens::{Card, Fault, FrontEnd, Text, msg};

#[cfg(feature = "picture")]
use crate::avatars::Avatars;
use crate::discord::Discord;
use crate::id::UserId;
use crate::interaction::Interaction;

pub(crate) struct InteractionFrontEnd<'a> {
    pub(crate) discord: &'a Discord,
    pub(crate) guild: &'a GuildId,
    pub(crate) interaction: &'a Interaction,
    #[cfg(feature = "picture")]
    pub(crate) avatars: Avatars,
}

impl FrontEnd<UserId> for InteractionFrontEnd<'_> {
    const NAME: &'static str = "discord";

    /// Each audience gets at most one post for an interaction, however often it is delivered.
    async fn post(&self, audience: &Audience<UserId>, card: Card) -> Result<(), PortError> {
        let kind = if matches!(audience, Audience::Channel(_)) { "post" } else { "dm" };
        let key = format!("{kind}/{}", self.interaction.id);
        Ok(self.discord.post(self.guild, audience, &key, card).await?)
    }

    async fn name_of(&self, user: &UserId) -> Option<String> {
        self.discord.name_of(self.guild, *user).await
    }

    async fn download(&self, file: &str, most_bytes: usize) -> Result<Vec<u8>, Fault> {
        let (url, bytes) = self.interaction.input.attachment(file).ok_or(Fault::Malformed)?;
        let Some(download) = &self.discord.downloader else {
            let method = Text::literal("Discord::downloader");
            return Err(Fault::Refused(msg!("front-end-no-downloader", method = method)));
        };
        if !usize::try_from(bytes).is_ok_and(|bytes| bytes <= most_bytes) {
            return Err(Fault::Refused(msg!("fault-file-too-large", bytes = most_bytes)));
        }
        Ok(download(url.to_owned()).await?)
    }

    #[cfg(feature = "picture")]
    fn picture_fonts(&self) -> Option<&Fonts> {
        self.discord.fonts.as_deref()
    }

    #[cfg(feature = "picture")]
    async fn avatar(&self, address: &str) -> Option<Vec<u8>> {
        self.avatars.fetch(self.discord, address).await
    }
}
