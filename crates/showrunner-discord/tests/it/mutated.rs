//! Damaged interactions: no panic, no public message, and no change to the castlists.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};
use showrunner_discord::{Interaction, InteractionError, MAX_INTERACTION_BYTES};

use crate::swap::Camp;

/// The pointer to every part of `json`.
fn parts(json: &Value, at: &str, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match json {
        Value::Object(map) => map.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(n, child)| (n.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    for (key, child) in children {
        found.push(format!("{at}/{key}"));
        // The adapter reads nothing inside these, and they are most of an interaction.
        if !["message", "resolved", "channel"].contains(&key.as_str()) {
            parts(child, &format!("{at}/{key}"), found);
        }
    }
}

fn damage(json: &mut Value, rng: &mut TestRng) {
    let mut found = Vec::new();
    parts(json, "", &mut found);
    if rng.next_u32().is_multiple_of(2) {
        found.retain(|pointer| pointer.starts_with("/data"));
    }
    let part = json.pointer_mut(&found[rng.next_u32() as usize % found.len()]).unwrap();
    let text = part.as_str().unwrap_or_default().to_owned();
    let cut = rng.next_u32() as usize % (text.len() + 1);
    let damaged = [
        json!(null),
        json!(-1),
        json!([]),
        json!({}),
        json!("0"),
        json!("../../guilds/1"),
        json!("9".repeat(5000)),
        json!([text, text]),
        json!(text.chars().take(cut).collect::<String>()),
        json!(text.replacen(|c: char| c.is_ascii_digit(), "18446744073709551615", 1)),
    ];
    *part = damaged[rng.next_u32() as usize % damaged.len()].clone();
}

#[tokio::test]
async fn mutated_interactions_are_answered_in_private_or_not_at_all() {
    let camp = Camp::of(4).await;
    let (host, tribe) = (&camp.host, camp.new[0].id().to_string());
    let hub = camp.hub(host).await;
    let preview = camp.preview().await;
    let rules = camp.click(host, "Rules").await;
    let before = camp.show.castlists(&camp.guild_id()).await.unwrap();
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);

    let mut answered = 0;
    for round in 0..500 {
        let acted = match round % 4 {
            // A submit replaces the panel, which would leave the rest merely stale.
            _ if round >= 400 => {
                camp.handle(&host.click_in(&hub, "Swap/Merge").unwrap()).await;
                host.submit(&[("new_tribe_roles", &[&tribe]), ("archive_name", &["OG"])])
            }
            0 => host.command("castlists", []),
            1 => host.select_in(&hub, "Select a castlist", ["Active Castlist"]),
            2 => host.select_in(&preview, "Pace", ["Instant"]),
            _ => {
                host.select_in(&rules, "Keep players apart", [camp.cast[0].id(), camp.cast[1].id()])
            }
        };
        let acted = acted.unwrap();
        let mut json = acted.json().clone();
        damage(&mut json, &mut rng);
        if let Ok(interaction) = Interaction::from_json(json.to_string()) {
            camp.router.handle(interaction).await;
        }
        answered += usize::from(acted.answer().is_some());
        assert!(acted.replies().iter().all(|reply| reply.only_for == Some(host.id())), "{json}");
    }
    camp.settle().await;
    assert!(answered > 300, "only {answered} reached the router");
    assert!(camp.posted().is_empty());
    assert_eq!(camp.show.castlists(&camp.guild_id()).await.unwrap(), before);
}

#[test]
fn what_cannot_be_answered_is_a_named_error() {
    let error = |json: &str| Interaction::from_json(json).err();
    assert_eq!(error(&" ".repeat(MAX_INTERACTION_BYTES + 1)), Some(InteractionError::TooLong));
    assert_eq!(error(&"[".repeat(100_000)), Some(InteractionError::NotJson));
    assert_eq!(
        error(r#"{"id":"1","application_id":"2","token":"a/../b"}"#),
        Some(InteractionError::Missing("token"))
    );
}
