//! Tells Discord which slash commands the bot has.

use serde::Serialize;
use showrunner::PortError;

use crate::discord::Discord;
use crate::id::Snowflake;
use crate::rest::{Call, Identified, Route};

impl Discord {
    /// Replaces **all** the application's global commands with `commands`, and gives its id.
    /// They are [`Router::commands`](crate::Router::commands), and any of the bot's own.
    ///
    /// Of the application it reads only the id. twilight and serenity read all of it, and fail on
    /// the partial guild that it may hold.
    ///
    /// # Errors
    /// If a command is not JSON, or Discord refuses the token or a command, limits the bot's rate,
    /// or cannot be reached.
    pub async fn register_commands(
        &self,
        commands: &[impl Serialize + Sync],
    ) -> Result<u64, PortError> {
        let commands = serde_json::to_value(commands)
            .map_err(|error| PortError::refused(format!("a command is not JSON: {error}")))?;
        let application: Identified<Snowflake> = self.fetch(&Call::new(Route::Application)).await?;
        let route = Route::SetCommands { application: application.id };
        self.insist(&Call::with_body(route, &commands)).await?;
        Ok(application.id.get())
    }
}
