//! Requests against Discord's own description of its API.

use std::{env, fs};

use serde_json::{Value, json};

use super::{Bot, say};

fn openapi() -> String {
    let shared = env::var("SHOWRUNNER_SHARED").expect("SHOWRUNNER_SHARED is not set");
    fs::read_to_string(shared + "/data/discord/openapi-subset.json").unwrap()
}

#[test]
#[ignore = "needs SHOWRUNNER_SHARED"]
fn the_schema_catches_what_the_limits_do_not() {
    let (bot, body) = (Bot::new(), json!({ "content": "hi", "tts": "loudly" }));
    assert!(bot.post(&body).is_ok());
    assert!(bot.discord.check_against("{}").is_err());
    bot.discord.check_against(&openapi()).unwrap();
    assert_eq!(bot.post(&body), Err(50035));
    assert!(bot.post(&say("hi")).is_ok());
}

/// The channels and tokens are unknown to this Discord, but it checks a body before it looks for them.
#[test]
#[ignore = "needs SHOWRUNNER_SHARED, and the adapter's requests in SHOWRUNNER_DISCORD_REQUESTS"]
fn every_request_of_the_adapters_tests_fits_the_schemas() {
    let path =
        env::var("SHOWRUNNER_DISCORD_REQUESTS").expect("SHOWRUNNER_DISCORD_REQUESTS is not set");
    let recorded = fs::read_to_string(path).unwrap();
    let bot = Bot::new();
    bot.discord.check_against(&openapi()).unwrap();
    let unknown_channel = "/channels/1/messages";
    assert_eq!(bot.send("POST", unknown_channel, &json!({ "tts": "loudly" })), Err(50035));

    let mut modals = 0;
    for line in recorded.lines() {
        let (route, body): (String, Value) = serde_json::from_str(line).unwrap();
        let (method, path) = route.split_once(' ').unwrap();
        if bot.send(method, path, &body) == Err(50035) {
            // Uploads are not recorded, and are looked for only in a body that fits its schema.
            let violation = bot.discord.violations().pop().unwrap();
            assert!(violation.problem.starts_with("no file named"), "{violation}");
        }
        modals += usize::from(body["type"] == 9);
    }
    assert!(modals > 0, "the adapter's tests were not recorded");
}
