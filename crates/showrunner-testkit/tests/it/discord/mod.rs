mod acting;
mod guilds;
mod http;
mod interactions;
mod limits;
mod messages;
#[cfg(feature = "discord-schema")]
mod schema;

use serde_json::{Value, json};
use showrunner_testkit::discord::{Guild, Interaction, LocalDiscord};

const V2: u64 = 1 << 15;
const EPHEMERAL: u64 = 1 << 6;

/// A local Discord with one guild, and the bot's side of it.
struct Bot {
    discord: LocalDiscord,
    guild: Guild,
}

impl Bot {
    fn new() -> Self {
        let discord = LocalDiscord::start().unwrap();
        Self { guild: discord.add_guild("Tocantins"), discord }
    }

    /// The reply's JSON, or Discord's error code.
    fn send(&self, method: &str, target: &str, body: &Value) -> Result<Value, u64> {
        let body = body.to_string();
        let content = Some(("application/json", body.as_bytes()));
        let (status, reply) =
            self.discord.call(method, target, Some(self.discord.token()), content).unwrap();
        let reply: Value = serde_json::from_slice(&reply).unwrap_or_default();
        if status < 300 { Ok(reply) } else { Err(reply["code"].as_u64().unwrap()) }
    }

    fn get(&self, target: &str) -> Result<Value, u64> {
        self.send("GET", target, &Value::Null)
    }

    fn messages(&self) -> String {
        format!("/channels/{}/messages", self.guild.general().id())
    }

    fn post(&self, body: &Value) -> Result<Value, u64> {
        self.send("POST", &self.messages(), body)
    }

    fn answer(&self, to: &Interaction, kind: u8, data: &Value) -> Result<Value, u64> {
        let target = format!(
            "/interactions/{}/{}/callback",
            field(to.json(), "id"),
            field(to.json(), "token")
        );
        self.send("POST", &target, &json!({ "type": kind, "data": data }))
    }

    fn webhook(&self, of: &Interaction) -> String {
        format!("/webhooks/{}/{}", self.discord.application_id(), field(of.json(), "token"))
    }
}

fn field<'a>(json: &'a Value, key: &str) -> &'a str {
    json[key].as_str().unwrap()
}

fn say(content: &str) -> Value {
    json!({ "content": content })
}

fn button(label: &str) -> Value {
    json!({ "type": 2, "style": 1, "label": label, "custom_id": label.to_lowercase() })
}

fn row(component: &Value) -> Value {
    json!({ "type": 1, "components": [component] })
}
