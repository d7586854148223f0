use serde_json::{Value, json};
use showrunner_testkit::discord::{ActError, Argument};

use super::{Bot, EPHEMERAL, button, row};

#[test]
fn a_command_must_fit_what_the_bot_registered() {
    let bot = Bot::new();
    let commands = format!("/applications/{}/commands", bot.discord.application_id());
    assert_eq!(
        bot.send("PUT", &commands, &json!([{ "name": "Big", "description": "d" }])),
        Err(50035)
    );
    let role = json!({ "type": 8, "name": "role", "description": "d", "required": true });
    let add = json!({ "type": 1, "name": "add", "description": "d", "options": [role] });
    bot.send("PUT", &commands, &json!([{ "name": "tribe", "description": "d", "options": [add] }]))
        .unwrap();
    assert_eq!(bot.discord.commands(), ["tribe"]);

    let (ann, red) = (bot.guild.add_member("ann"), bot.guild.add_role("Red"));
    assert!(matches!(ann.command("tribe", []), Err(ActError::UnknownCommand { .. })));
    assert!(matches!(ann.command("tribe add", []), Err(ActError::BadValue { .. })));
    let as_text = ann.command("tribe add", [("role", Argument::from("Red"))]);
    assert!(matches!(as_text, Err(ActError::BadValue { .. })));

    let command = ann.command("tribe add", [("role", (&red).into())]).unwrap();
    let (data, id) = (&command.json()["data"], red.id().to_string());
    assert_eq!(data["options"][0]["options"], json!([{ "name": "role", "type": 8, "value": id }]));
    assert_eq!(data["resolved"]["roles"][id]["name"], "Red");
}

#[test]
fn a_member_can_use_only_what_they_see() {
    let bot = Bot::new();
    let (ann, bob) = (bot.guild.add_member("ann"), bot.guild.add_member("bob"));
    let mut grey = button("Undo");
    grey["disabled"] = json!(true);
    let options = json!([{ "label": "Instant", "value": "0" }, { "label": "Slow", "value": "30" }]);
    let pace = json!({ "type": 3, "custom_id": "pace", "options": options });
    let panel =
        json!({ "flags": EPHEMERAL, "components": [row(&button("Go")), row(&grey), row(&pace)] });
    bot.answer(&ann.command("swap", []).unwrap(), 4, &panel).unwrap();

    assert_eq!(ann.click("Go").unwrap().json()["data"]["custom_id"], "go");
    assert_eq!(ann.select("pace", ["Slow"]).unwrap().json()["data"]["values"], json!(["30"]));
    assert!(matches!(ann.select("pace", [0, 30]), Err(ActError::BadValue { .. })));
    assert!(matches!(ann.select("pace", [5]), Err(ActError::NotOffered { .. })));
    assert!(matches!(ann.click("Undo"), Err(ActError::Disabled { .. })));
    assert!(matches!(bob.click("Go"), Err(ActError::NotOffered { .. })));
    assert_eq!(bob.click_in(&ann.sees()[0], "Go").unwrap_err(), ActError::NoAccess);
    assert_eq!(bob.forge(&ann.sees()[0], "x", &[]).unwrap().json()["data"]["custom_id"], "x");
}

fn modal() -> Value {
    let roles = json!({ "type": 6, "custom_id": "roles", "max_values": 10 });
    let name =
        json!({ "type": 4, "custom_id": "name", "style": 1, "value": "Old", "max_length": 5 });
    json!({ "custom_id": "swap", "title": "Swap", "components": [
        { "type": 18, "label": "Tribes", "component": roles },
        { "type": 18, "label": "Archive", "component": name },
    ] })
}

#[test]
fn a_modal_is_submitted_in_labels_or_rows() {
    let bot = Bot::new();
    let (ann, red) = (bot.guild.add_member("ann"), bot.guild.add_role("Red").id().to_string());
    assert_eq!(ann.submit(&[]).unwrap_err(), ActError::NoModal);
    bot.answer(&ann.command("swap", []).unwrap(), 9, &modal()).unwrap();
    assert!(matches!(ann.submit(&[]), Err(ActError::BadValue { .. })));
    let long = ann.submit(&[("Tribes", &[&red]), ("Archive", &["Original"])]);
    assert!(matches!(long, Err(ActError::BadValue { .. })));

    let submit = ann.submit(&[("Tribes", &[&red])]).unwrap();
    let fields = &submit.json()["data"]["components"];
    assert_eq!(fields[0]["component"]["values"], json!([red]));
    assert_eq!(fields[1]["component"]["value"], "Old");
    assert_eq!(bot.answer(&submit, 9, &modal()), Err(50035));
    assert_eq!(ann.modal(), None);

    bot.answer(&ann.command("swap", []).unwrap(), 9, &modal()).unwrap();
    let legacy = ann.submit_legacy(&[("roles", &[&red]), ("name", &["New"])]).unwrap();
    assert_eq!(legacy.json()["data"]["components"][1]["components"][0]["value"], "New");
}
