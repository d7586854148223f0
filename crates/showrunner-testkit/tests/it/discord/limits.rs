use serde_json::{Value, json};
use showrunner_testkit::discord::{message_problems, modal_problems};

use super::{V2, button, row};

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
