//! The set-up that the doctests share.

/// Expands to the first lines of a doctest: hidden code that opens an async `main` and sets a
/// scene, and a visible comment that names what it made. The doctest ends with `# Ok(()) }`.
///
/// The client is a stub and not the testkit's Discord, which a packaged crate does not depend on.
macro_rules! scene {
    (client) => {
        concat!(scene!(@client), "// `client` is the bot's Transport.")
    };
    (router) => {
        concat!(
            scene!(@client),
            r#"# let discord = Discord::new(client);
# let show = Showrunner::builder(MemoryStore::new(), discord.clone(), discord.clone()).build();
# let router = Router::new(show, discord);
// `router` is the bot's Router."#
        )
    };
    (announcement) => {
        concat!(
            scene!(@client),
            r#"# let (announcer, roster) = (MemoryAnnouncer::new(), MemoryRoster::new());
# let show: Show = Showrunner::builder(MemoryStore::new(), announcer.clone(), roster).build();
# let request = AvalonRequest::new("7".parse()?, ChannelId::new(2), Default::default());
# show.open_avalon(&GuildId::new(1), &request).await?;
# show.run_due().await?;
# let announcement = announcer.take().remove(0);
// `client` is the bot's Transport, and `announcement` says that an Avalon lobby has opened."#
        )
    };

    (@client) => {
        r#"# use showrunner::{AvalonRequest, ChannelId, GuildId, PortError, Showrunner};
# use showrunner::{MemoryAnnouncer, MemoryRoster, MemoryStore};
# use showrunner_discord::*;
# struct Client;
# impl Transport for Client {
#     async fn send(&self, call: &Call) -> Result<Response, PortError> {
#         Ok(match call.secret_path().as_str() {
#             "guilds/1" => Response::new(200, GUILD),
#             _ => Response::new(204, ""),
#         })
#     }
# }
# const GUILD: &str = "{\"id\": \"1\", \"owner_id\": \"7\", \"roles\": [\
#     {\"id\": \"10\", \"name\": \"Reef\", \"position\": 1, \"permissions\": \"0\"}]}";
# #[tokio::main(flavor = "current_thread")]
# async fn main() -> Result<(), Box<dyn std::error::Error>> {
# let client = Client;
"#
    };
}
