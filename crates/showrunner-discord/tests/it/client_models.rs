//! What the local Discord sends, read as each client library's own types.
//!
//! It is tested here because this crate builds both libraries anyway.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use showrunner_testkit::discord::{Argument, Interaction, LocalDiscord, Permissions};

/// A reply or an interaction of each kind, by name.
fn samples() -> Vec<(&'static str, String)> {
    let local = LocalDiscord::start().unwrap();
    let guild = local.add_guild("Tocantins");
    let (ann, red, channel) = (guild.add_member("ann"), guild.add_role("Red"), guild.general());
    ann.give(&red);
    ann.set_avatar(7);
    channel.overwrite(red.id(), Permissions::ATTACH_FILES, Permissions::NONE);
    let send = |method, target: String, body: Value| {
        let body = body.to_string();
        let content = Some(("application/json", body.as_bytes()));
        let (status, reply) = local.call(method, &target, Some(local.token()), content).unwrap();
        assert!(status < 300, "{target}: {:?}", local.violations());
        String::from_utf8(reply).unwrap()
    };
    let get = |target: String| send("GET", target, Value::Null);
    let open = |acted: &Interaction, field: Value| {
        let [id, token] = ["id", "token"].map(|key| acted.json()[key].as_str().unwrap());
        let modal = json!({ "custom_id": "m", "title": "Swap", "components": [field] });
        send(
            "POST",
            format!("interactions/{id}/{token}/callback"),
            json!({ "type": 9, "data": modal }),
        );
    };
    let row = |component: Value| json!({ "type": 1, "components": [component] });
    let button = row(json!({ "type": 2, "style": 1, "label": "Go", "custom_id": "go" }));
    let people = row(json!({ "type": 7, "custom_id": "who", "max_values": 2 }));
    let text = json!({ "type": 10, "content": format!("<@{}>", ann.id()) });
    let v2 = json!({ "flags": 1 << 15, "components": [{ "type": 17, "components": [text, button, people] }] });
    let messages = format!("channels/{}/messages", channel.id());

    let mut samples = vec![
        ("me", get("users/@me".into())),
        ("application", get("applications/@me".into())),
        ("guild", get(format!("guilds/{}", guild.id()))),
        ("member", get(format!("guilds/{}/members/{}", guild.id(), ann.id()))),
        ("channel", get(format!("channels/{}", channel.id()))),
        ("channel", get(format!("channels/{}", channel.add_thread("votes").id()))),
        (
            "channel",
            send(
                "POST",
                "users/@me/channels".into(),
                json!({ "recipient_id": ann.id().to_string() }),
            ),
        ),
        (
            "message",
            send("POST", messages.clone(), json!({ "embeds": [{ "title": "Hi" }], "nonce": "1" })),
        ),
        ("message", send("POST", messages, v2)),
    ];
    let options = [
        ("file", Argument::file("a.json", "{}")),
        ("who", (&ann).into()),
        ("in", (&channel).into()),
    ];
    let (command, click) =
        (ann.command("season import", options).unwrap(), ann.click("Go").unwrap());
    open(&command, row(json!({ "type": 4, "style": 1, "label": "Name", "custom_id": "name" })));
    let legacy = ann.submit(&[("name", &["Old"])]).unwrap();
    open(
        &click,
        json!({ "type": 18, "label": "Tribes", "component": { "type": 6, "custom_id": "roles" } }),
    );
    let labelled = ann.submit(&[("Tribes", &[&red.id().to_string()])]).unwrap();
    let select = ann.select("who", [ann.id(), red.id()]).unwrap();
    samples.extend(
        [command, click, legacy, labelled, select]
            .map(|acted| ("interaction", acted.json().to_string())),
    );

    let commands = format!("applications/{}/commands", local.application_id());
    samples.push((
        "commands",
        send("PUT", commands, json!([{ "name": "swap", "description": "Swap" }])),
    ));
    samples
}

fn fault<T: DeserializeOwned>(json: &str) -> Option<String> {
    serde_json::from_str::<T>(json).err().map(|error| format!("{error} in {json}"))
}

#[cfg(feature = "twilight")]
#[test]
fn twilight_reads_every_reply_and_interaction() {
    use twilight_model::{application, channel, guild, oauth, user};

    let faults = samples().into_iter().filter_map(|(kind, json)| match kind {
        "me" => fault::<user::CurrentUser>(&json),
        "application" => fault::<oauth::Application>(&json),
        "guild" => fault::<guild::Guild>(&json),
        "member" => fault::<guild::Member>(&json),
        "channel" => fault::<channel::Channel>(&json),
        "message" => fault::<channel::Message>(&json),
        "commands" => fault::<Vec<application::command::Command>>(&json),
        _ => fault::<application::interaction::Interaction>(&json),
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[cfg(feature = "serenity")]
#[test]
fn serenity_reads_every_reply_and_interaction() {
    use serenity::model::prelude as model;

    let faults = samples().into_iter().filter_map(|(kind, json)| match kind {
        "me" => fault::<model::CurrentUser>(&json),
        "application" => fault::<model::CurrentApplicationInfo>(&json),
        "guild" => fault::<model::PartialGuild>(&json),
        "member" => fault::<model::Member>(&json),
        "channel" => fault::<model::Channel>(&json),
        "message" => fault::<model::Message>(&json),
        "commands" => fault::<Vec<model::Command>>(&json),
        _ => fault::<model::Interaction>(&json),
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}
