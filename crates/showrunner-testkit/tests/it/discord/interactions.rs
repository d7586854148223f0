use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};
use showrunner_testkit::discord::Answer;

use super::{Bot, EPHEMERAL, V2, button, row, say};

#[test]
fn an_interaction_is_answered_once_within_three_seconds() {
    let bot = Bot::new();
    let [prompt, late] = [(); 2].map(|()| bot.guild.owner().command("swap", []).unwrap());
    bot.discord.advance(Duration::from_secs(3));
    assert_eq!(bot.send("POST", &bot.webhook(&prompt), &say("too soon")), Err(10015));
    bot.answer(&prompt, 4, &say("hi")).unwrap();
    assert_eq!(bot.answer(&prompt, 4, &say("again")), Err(40060));
    bot.discord.advance(Duration::from_millis(1));
    assert_eq!(bot.answer(&late, 4, &say("hi")), Err(10062));
    assert_eq!((prompt.answer(), late.answer()), (Some(Answer::Message), None));
}

#[test]
fn a_token_dies_after_fifteen_minutes_of_the_followed_clock() {
    let bot = Bot::new();
    let command = bot.guild.owner().command("swap", []).unwrap();
    bot.answer(&command, 4, &say("hi")).unwrap();
    let began = bot.discord.now();
    assert!(began > UNIX_EPOCH);
    bot.discord.follow(move || began + Duration::from_mins(15));
    bot.send("POST", &bot.webhook(&command), &say("still here")).unwrap();
    bot.discord.advance(Duration::from_secs(1));
    assert_eq!(bot.send("POST", &bot.webhook(&command), &say("gone")), Err(50027));
    assert_eq!(command.replies().len(), 2);
}

#[test]
fn a_defer_fixes_who_sees_the_answer() {
    let bot = Bot::new();
    let (ann, bob) = (bot.guild.add_member("ann"), bot.guild.add_member("bob"));
    let private = ann.command("role", []).unwrap();
    assert_eq!(bot.answer(&private, 5, &json!({ "flags": EPHEMERAL | V2 })), Err(50035));
    bot.answer(&private, 5, &json!({ "flags": EPHEMERAL })).unwrap();
    assert!(private.reply().unwrap().is_loading());
    let merlin = json!({ "flags": V2, "components": [{ "type": 10, "content": "Merlin" }] });
    bot.send("PATCH", &(bot.webhook(&private) + "/messages/@original"), &merlin).unwrap();
    assert_eq!(ann.sees()[0].text(), "Merlin");
    assert!(!ann.sees()[0].is_loading());
    assert!(bob.sees().is_empty());
    assert_eq!(bot.get(&bot.messages()), Ok(json!([])));

    let public = ann.command("role", []).unwrap();
    bot.answer(&public, 5, &Value::Null).unwrap();
    let secret = json!({ "content": "Merlin", "flags": EPHEMERAL });
    assert_eq!(bot.send("POST", &bot.webhook(&public), &secret), Err(50035));
}

#[test]
fn only_a_click_can_update_a_message() {
    let bot = Bot::new();
    let ann = bot.guild.add_member("ann");
    assert_eq!(bot.answer(&ann.command("swap", []).unwrap(), 7, &say("new")), Err(50035));
    bot.post(&json!({ "content": "old", "components": [row(&button("Go"))] })).unwrap();
    bot.answer(&ann.click("Go").unwrap(), 7, &say("new")).unwrap();
    let [message] = &ann.sees()[..] else { panic!("the click posted a message") };
    assert_eq!((message.text().as_str(), message.controls().len()), ("new", 1));
}
