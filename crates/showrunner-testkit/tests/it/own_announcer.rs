//! What a bot's author has for testing an announcer.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use serde_json::{Value, json};
use showrunner::avalon::RoleConfig;
use showrunner::{Announcement, Announcer, AvalonRequest, ChannelId, GuildId, Message, PortError};
use showrunner_testkit::{Simulation, SimulationError, sample_announcements};

/// The name of the variant that `value` is, as serde writes it.
fn variant(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| value.as_object().unwrap().keys().next().unwrap())
}

/// Every variant of the enum at `pointer`, which serde lists when it meets an unknown one.
fn variants_at(message: &Value, pointer: &str) -> BTreeSet<String> {
    let mut message = message.clone();
    *message.pointer_mut(pointer).unwrap() = json!("?");
    let error = serde_json::from_value::<Message<u64, String>>(message).unwrap_err().to_string();
    error.split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

#[tokio::test]
async fn the_samples_hold_every_message_and_every_event() {
    let samples = sample_announcements(|n| n, |n| format!("tribe-{n}")).await.unwrap();
    let mut missing = BTreeMap::new();
    for sample in &samples {
        let message = serde_json::to_value(&sample.message).unwrap();
        let kind = variant(&message);
        for pointer in [String::new(), format!("/{kind}/event"), format!("/{kind}/why")] {
            let Some(part) = message.pointer(&pointer) else { continue };
            let unseen =
                missing.entry(pointer.clone()).or_insert_with(|| variants_at(&message, &pointer));
            unseen.remove(variant(part));
        }
    }
    assert!(missing.len() >= 7, "{missing:?}");
    missing.retain(|_, unseen| !unseen.is_empty());
    assert_eq!(missing, BTreeMap::new());
    assert_eq!(samples.iter().map(|it| &it.key).collect::<BTreeSet<_>>().len(), samples.len());
}

#[tokio::test]
async fn ids_that_collide_are_an_error() {
    assert!(sample_announcements(|_| 1, |n| n).await.is_err());
    assert!(sample_announcements(|n| n, |_| 1).await.is_err());
}

/// Writes each message down under its key, which a table would take only once.
#[derive(Default)]
struct Ledger {
    keys: Mutex<BTreeSet<String>>,
    expects_repeats: bool,
}

impl Announcer<u8, u8> for Ledger {
    async fn announce(&self, news: &Announcement<u8, u8>) -> Result<(), PortError> {
        let is_new = self.keys.lock().unwrap().insert(news.key.clone());
        if is_new || (self.expects_repeats && news.earlier_attempt.is_some()) {
            return Ok(());
        }
        Err(PortError::refused("duplicate key"))
    }
}

fn a_lobby(expects_repeats: bool) -> Simulation<u8, u8> {
    let ledger = move || Ledger { expects_repeats, ..Ledger::default() };
    Simulation::new(1).announcer(ledger).command(|show| async move {
        let request = AvalonRequest::new(1, ChannelId::new(2), RoleConfig::new());
        show.open_avalon(&GuildId::new(1), &request).await
    })
}

#[tokio::test]
async fn a_simulation_finds_the_announcer_that_cannot_take_a_repeat() {
    assert!(a_lobby(true).run().await.unwrap().runs_with_a_repeat > 0);

    let error = a_lobby(false).run().await.unwrap_err();
    assert!(matches!(error, SimulationError::Diverged { .. }), "{error}");
    assert!(error.to_string().contains("the announcer failed on 1/outbox/avalon-2#"), "{error}");
}
