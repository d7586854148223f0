use serde_json::{Value, json};
use showrunner_testkit::discord::{message_problems, modal_problems};

use super::{Bot, V2, button, row};

fn text(content: &str) -> Value {
    json!({ "type": 10, "content": content })
}

fn v2(components: &[Value]) -> Value {
    json!({ "flags": V2, "components": components })
}

fn container(components: &[Value]) -> Value {
    json!({ "type": 17, "components": components })
}

#[test]
fn a_message_at_the_limits_passes() {
    let mut texts = vec![text(&"é".repeat(100)); 38];
    texts.push(text(&"é".repeat(200)));
    assert_eq!(message_problems(&v2(&[container(&texts)])), [""; 0]);
}

#[test]
fn each_limit_that_the_schema_misses_is_named() {
    let select = json!({ "type": 6, "custom_id": "s", "min_values": 3, "max_values": 2 });
    let cases = [
        (v2(&[container(&vec![text("a"); 40])]), "41 components"),
        (v2(&[text(&"a".repeat(4000)), text("a")]), "4001 characters of text"),
        (v2(&[text(&"🌴".repeat(2500))]), "10000 bytes of text"),
        (v2(&[container(&[container(&[text("a")])])]), "cannot hold a component of type 17"),
        (v2(&[row(&button("Go")), row(&button("go"))]), "custom_id \"go\" is repeated"),
        (v2(&[row(&select)]), "3 as min_values"),
        (v2(&[json!({ "type": 10, "content": "a", "colour": 1 })]), "no key \"colour\""),
        (json!({ "flags": V2, "content": "a", "components": [text("a")] }), "has content"),
        (json!({ "components": [text("a")] }), "without the Components V2 flag"),
        (json!({ "content": "a", "nonce": "n".repeat(26) }), "26 characters in nonce"),
    ];
    for (body, expected) in cases {
        let problems = message_problems(&body);
        assert!(
            matches!(&problems[..], [one] if one.contains(expected)),
            "{expected}: {problems:?}"
        );
    }
}

#[test]
fn a_sixth_modal_field_is_refused() {
    let field = |n: usize| {
        let input = json!({ "type": 4, "style": 1, "custom_id": n.to_string() });
        json!({ "type": 18, "label": "Name", "component": input })
    };
    let modal = |n| json!({ "custom_id": "m", "title": "T", "components": (0..n).map(field).collect::<Value>() });
    assert_eq!(modal_problems(&modal(5)), [""; 0]);
    assert_eq!(modal_problems(&modal(6)), ["6 modal fields, where 1 to 5 are allowed"]);
}

#[test]
fn a_mutated_body_is_answered_without_a_panic() {
    let bot = Bot::new();
    let select =
        json!({ "type": 3, "custom_id": "s", "options": [{ "label": "a", "value": "a" }] });
    let message = v2(&[container(&[text("<@1>"), row(&button("Go")), row(&select)])]);
    let command = json!([{ "name": "a", "description": "a", "options": [{ "type": 3, "name": "b", "description": "b" }] }]);
    let commands = format!("/applications/{}/commands", bot.discord.application_id());
    let odd =
        [json!(null), json!(-1), json!(u64::MAX), json!(""), json!([[]]), json!({}), json!(true)];
    let mut refused = 0;
    for (method, target, body) in [("POST", bot.messages(), message), ("PUT", commands, command)] {
        let mut pointers = vec![String::new()];
        while let Some(pointer) = pointers.pop() {
            let here = body.pointer(&pointer).unwrap();
            let keys = here.as_object().into_iter().flat_map(|object| object.keys().cloned());
            let places = (0..here.as_array().map_or(0, Vec::len)).map(|place| place.to_string());
            pointers.extend(keys.chain(places).map(|step| format!("{pointer}/{step}")));
            for value in &odd {
                let mut mutated = body.clone();
                *mutated.pointer_mut(&pointer).unwrap() = value.clone();
                refused += usize::from(bot.send(method, &target, &mutated).is_err());
            }
        }
    }
    assert!(refused > 200, "only {refused} were refused");
}
