use std::time::Duration;

use serde_json::json;
use showrunner_testkit::discord::Ping;

use super::{Bot, EPHEMERAL, V2, field, say};

#[test]
fn an_enforced_nonce_drops_a_repeat_for_a_while() {
    let bot = Bot::new();
    let body = json!({ "content": "Ann!", "nonce": "reveal-1", "enforce_nonce": true });
    assert_eq!(bot.post(&body), bot.post(&body));
    assert_eq!(bot.guild.general().messages().len(), 1);

    bot.discord.advance(Duration::from_mins(3));
    bot.post(&body).unwrap();
    let messages = bot.guild.general().messages();
    assert_eq!(messages.len(), 2);
    bot.guild.general().delete_message(&messages[1]);
    assert_eq!(bot.post(&body), Err(10008));
}

#[test]
fn history_is_newest_first() {
    let bot = Bot::new();
    let posted = ["a", "b", "c", "d"].map(|text| bot.post(&say(text)).unwrap());
    let page = |query: String| {
        let page = bot.get(&format!("{}?limit=2&{query}", bot.messages())).unwrap();
        page.as_array().unwrap().iter().map(|m| field(m, "content")).collect::<String>()
    };
    assert_eq!(page(String::new()), "dc");
    assert_eq!(page(format!("before={}", field(&posted[2], "id"))), "ba");
    assert_eq!(page(format!("after={}", field(&posted[0], "id"))), "cb");
}

#[test]
fn an_edit_pings_unless_it_too_forbids_mentions() {
    let bot = Bot::new();
    let components = json!([{ "type": 10, "content": "@everyone <@7> <@&8>" }]);
    let only_seven = json!({ "parse": [], "users": ["7"] });
    let body = json!({ "flags": V2, "components": components, "allowed_mentions": only_seven });
    let target = format!("{}/{}", bot.messages(), field(&bot.post(&body).unwrap(), "id"));
    assert_eq!(bot.discord.pings(), [Ping::User(7)]);

    bot.send("PATCH", &target, &json!({ "components": components })).unwrap();
    assert_eq!(bot.discord.pings()[1..], [Ping::Everyone, Ping::Role(8), Ping::User(7)]);
    assert_eq!(bot.send("PATCH", &target, &say("V2 is for good")), Err(50035));
}

#[test]
fn closed_dms_refuse_the_message_and_not_the_channel() {
    let bot = Bot::new();
    let ann = bot.guild.add_member("ann");
    let dm = || {
        let recipient = json!({ "recipient_id": ann.id().to_string() });
        let channel = bot.send("POST", "/users/@me/channels", &recipient).unwrap();
        bot.send("POST", &format!("/channels/{}/messages", field(&channel, "id")), &say("psst"))
    };
    dm().unwrap();
    ann.set_dms_open(false);
    assert_eq!(dm(), Err(50007));
    assert_eq!(ann.dms().len(), 1);
    assert_eq!(ann.sees()[0].text(), "psst");
    assert!(bot.guild.owner().sees().is_empty());
}

#[test]
fn a_malformed_request_is_a_violation_and_posts_nothing() {
    let bot = Bot::new();
    assert_eq!(bot.post(&json!({ "content": "secret", "flags": EPHEMERAL })), Err(50035));
    assert_eq!(bot.post(&say(" ")), Err(50006));
    assert_eq!(bot.post(&json!([1])), Err(50035));
    assert_eq!(bot.get("/nowhere"), Err(0));
    assert_eq!(bot.discord.violations().len(), 4);
    assert!(bot.guild.general().messages().is_empty());
}
