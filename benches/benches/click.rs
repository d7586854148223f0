//! What a click costs from its JSON to the answer's: routing, the use case on a memory store,
//! rendering and encoding. It uses only the first release's API, so it runs on that too.

use std::hint::black_box;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use showrunner::{
    GuildId, GuildMember, GuildRole, MemoryAnnouncer, MemoryRoster, MemoryStore, PortError,
    Showrunner,
};
use showrunner_discord::{Call, Discord, Interaction, Response, RoleId, Router, Transport, UserId};

const PLAYERS: u64 = 18;
const TRIBES: [&str; 3] = ["Luzon", "Solana", "Aparri"];

/// Answers at once, and keeps the last body.
#[derive(Default)]
struct Wire(Mutex<String>);

impl Transport for Wire {
    async fn send(&self, call: &Call) -> Result<Response, PortError> {
        call.secret_body().unwrap_or_default().clone_into(&mut self.0.lock().unwrap());
        Ok(Response::new(204, ""))
    }
}

struct Bot {
    wire: Arc<Wire>,
    router: Router,
}

/// What an administrator's client sends.
fn interaction(kind: u8, data: &Value, locale: &str) -> String {
    let mut json = json!({
        "id": "2", "application_id": "1", "type": kind, "token": "t", "locale": locale,
        "guild_id": "1", "channel_id": "4", "data": data,
        "member": { "user": { "id": "100", "username": "jeff" }, "roles": [], "permissions": "8" },
    });
    if kind == 3 {
        json["message"] = json!({});
    }
    json.to_string()
}

/// The first component in `json` whose custom id holds `part`.
fn control<'a>(json: &'a Value, part: &str) -> Option<&'a Value> {
    if json["custom_id"].as_str().is_some_and(|id| id.contains(part)) {
        return Some(json);
    }
    json["components"].as_array()?.iter().find_map(|child| control(child, part))
}

impl Bot {
    async fn new() -> Self {
        let (guild, roster) = (GuildId::new(1), MemoryRoster::new());
        let role = |index: u64| RoleId::new(10 + index % 3);
        for id in 1..=PLAYERS {
            let member = GuildMember::new(UserId::new(id), format!("Player {id}"), [role(id)]);
            roster.add_member(
                &guild,
                member.avatar("https://cdn.discordapp.com/embed/avatars/0.png"),
            );
        }
        let show = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), roster.clone());
        let show = show.build();
        for (index, name) in (0..).zip(TRIBES) {
            roster.add_role(&guild, GuildRole::new(role(index), name));
            show.add_tribe(&guild, &role(index), None).await.unwrap();
        }
        let wire = Arc::new(Wire::default());
        Self { router: Router::new(show, Discord::new(wire.clone())), wire }
    }

    async fn handle(&self, json: &str) {
        black_box(self.router.handle(Interaction::from_json(json).unwrap()).await);
    }

    async fn run(&self, command: &str, subcommand: Option<&str>) {
        let options: Vec<Value> =
            subcommand.iter().map(|it| json!({ "type": 1, "name": it })).collect();
        self.handle(&interaction(2, &json!({ "name": command, "options": options }), "en-US"))
            .await;
    }

    /// Times the last screen's control whose custom id holds `part`. A select gets its first option.
    async fn time(&self, name: &str, part: &str) {
        let screen: Value = serde_json::from_str(&self.wire.0.lock().unwrap()).unwrap();
        let control = control(&screen, part).unwrap_or_else(|| panic!("no {part} in {screen}"));
        let values: Vec<&Value> =
            control["options"].get(0).map(|it| &it["value"]).into_iter().collect();
        let data = json!({ "custom_id": control["custom_id"], "values": values });
        let spanish = self.fastest(&interaction(3, &data, "es-ES")).await;
        let english = self.fastest(&interaction(3, &data, "en-US")).await;
        let answer = self.wire.0.lock().unwrap();
        assert!(answer.contains("custom_id"), "{name} was refused: {answer}");
        println!("{name:<24} {english:>10.1} {spanish:>10.1} {:>7}", answer.len());
    }

    /// Microseconds a click, in the fastest of many short batches: other load can only add time.
    async fn fastest(&self, json: &str) -> f64 {
        const CLICKS: u32 = 5;
        let mut best = Duration::MAX;
        for _ in 0..400 {
            let start = Instant::now();
            for _ in 0..CLICKS {
                self.handle(json).await;
            }
            best = best.min(start.elapsed());
        }
        best.as_secs_f64() * 1e6 / f64::from(CLICKS)
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let bot = Bot::new().await;
    println!("{:<24} {:>10} {:>10} {:>7}", "click", "English µs", "Spanish µs", "bytes");
    bot.run("backlog", None).await;
    bot.time("empty backlog", "sr:log:").await;
    bot.run("castlists", None).await;
    bot.time("hub", "sr:hub:").await;
    bot.time("castlist page", "sr:cast:").await;
    bot.run("swap", None).await;
    bot.time("swap panel", "Vanity").await;
    bot.run("avalon", Some("open")).await;
    bot.run("avalon", Some("status")).await;
    bot.time("Avalon lobby", "Intel").await;
    bot.run("rotation", Some("start")).await;
    bot.time("rotation status", "Status").await;
}
