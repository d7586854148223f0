//! What Discord does on a bad day, met through each real client.

mod limits;
mod refusals;

use showrunner_discord::{Bypass, Discord, Transport};
use showrunner_testkit::discord::LocalDiscord;

use crate::bridges::{serenity_client, twilight_client};
use crate::swap::Camp;

const POSTS: &str = "POST /channels/*/messages";
const CALLBACKS: &str = "POST /interactions/*/*/callback";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Client {
    Twilight,
    Serenity,
    TwilightBypassed,
    SerenityBypassed,
}

impl Client {
    const PLAIN: [Self; 2] = [Self::Twilight, Self::Serenity];
    const BYPASSED: [Self; 2] = [Self::TwilightBypassed, Self::SerenityBypassed];
    const ALL: [Self; 4] =
        [Self::Twilight, Self::Serenity, Self::TwilightBypassed, Self::SerenityBypassed];

    fn connect(self, local: &LocalDiscord) -> Discord {
        match self {
            Self::Twilight => Discord::new(twilight_client(local)),
            Self::Serenity => Discord::new(serenity_client(local)),
            Self::TwilightBypassed => bypassed(twilight_client(local), local),
            Self::SerenityBypassed => bypassed(serenity_client(local), local),
        }
    }

    /// Four players, and a bot that sends through this client.
    async fn camp(self) -> Camp {
        let mut camp = Camp::of(4).await;
        let discord = self.connect(&camp.local);
        camp.restart_with(discord);
        camp
    }
}

fn bypassed(client: impl Transport, local: &LocalDiscord) -> Discord {
    Discord::new(Bypass::new(client, local.token(), &local.url()).unwrap())
}

#[track_caller]
fn assert_swapped_once(camp: &Camp, client: Client) {
    assert_eq!((camp.posted().len(), camp.sizes()), (6, [2, 2]), "{client:?}");
}

#[test]
fn a_bypass_refuses_a_bad_address_or_token_and_shows_no_token() {
    let local = LocalDiscord::start().unwrap();
    let new = |token: &str, address: &str| Bypass::new(serenity_client(&local), token, address);
    for address in ["", "localhost:8080", "ws://localhost"] {
        assert!(new("secret", address).unwrap_err().to_string().contains("https://"), "{address}");
    }
    let error = new("secret\n", &local.url()).unwrap_err().to_string();
    assert!(error.contains("control character") && !error.contains("secret"), "{error}");
    assert!(!format!("{:?}", new("secret", &local.url()).unwrap()).contains("secret"));
}
