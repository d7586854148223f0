//! What Discord's clients hide or cannot resolve is also there in plain text.
//!
//! The checks give what is wrong with one message, and `wandering.rs` runs them on all that it sees.

use serde_json::Value;
use showrunner_testkit::discord::{Member, Message};

use crate::swap::Camp;
use crate::world::assert_says;

/// The selects of `body` that have a default, each with whether a caption stands above it.
pub(crate) fn captions(body: &Value) -> Vec<(&Value, bool)> {
    let rows = body["components"][0]["components"].as_array().map_or(&[][..], Vec::as_slice);
    let judged = rows.iter().enumerate().filter_map(|(at, row)| {
        let select = &row["components"][0];
        let mut options = select["options"].as_array().into_iter().flatten();
        let has_default =
            select["default_values"].is_array() || options.any(|it| it["default"] == true);
        let purpose = select["placeholder"].as_str().unwrap_or_default();
        let mut above = rows[..at].iter().rev().map_while(|row| row["content"].as_str());
        has_default.then(|| (select, above.any(|text| text.replace('\\', "").contains(purpose))))
    });
    judged.collect()
}

/// A label shows no mention, so an id in one is only a number.
pub(crate) fn shows_an_id(label: &str) -> bool {
    label.contains("<@") || label.split(|c: char| !c.is_ascii_digit()).any(|it| it.len() >= 17)
}

/// Whether a direct message mentions a role, or one of `named` without their name.
pub(crate) fn needs_a_mention(dm: &Message, named: &[(Member, String)]) -> bool {
    let text = dm.text();
    let lacks_name = |(member, name): &(Member, String)| {
        text.contains(&format!("<@{}>", member.id())) && !text.contains(name)
    };
    text.contains("<@&") || named.iter().any(lacks_name)
}

#[tokio::test]
async fn a_select_with_a_default_keeps_one_caption_and_one_without_needs_none() {
    let camp = Camp::of(4).await;
    let preview = camp.preview().await;
    assert_eq!(captions(&preview.body).iter().map(|it| it.1).collect::<Vec<_>>(), [true; 2]);
    assert_says(&preview, "**Old roles**");

    let rules = camp.click(&camp.host, "Rules").await;
    assert!(rules.control("Keep players apart").is_some());
    assert!(!rules.text().contains("Keep players apart"), "{}", rules.text());

    camp.preview().await;
    let panel = camp.click(&camp.host, "Edit").await.text();
    assert_eq!(panel.matches("**New Tribe Roles**").count(), 1, "{panel}");
}

#[tokio::test]
async fn a_preview_in_a_direct_message_names_the_players_of_its_rules() {
    let camp = Camp::of(4).await;
    let (host, [a, b]) = (&camp.host, [0, 1].map(|at| camp.cast[at].id()));
    camp.cast[0].set_nick("*Ana*");
    let preview = camp.preview().await;
    camp.click(host, "Rules").await;
    camp.select(host, "Keep players apart", [a, b]).await;
    camp.reply(host.forge(&preview, &preview.control("Send to my DMs").unwrap().custom_id, &[]))
        .await;
    let dm = host.dms().pop().unwrap();
    assert_says(&dm, &format!(r"\*Ana\* <@{a}>"));
    assert_says(&dm, &format!("p2 <@{b}>"));
}

#[tokio::test]
async fn a_blocked_ceremony_names_the_role_to_its_host_and_mentions_it_in_the_channel() {
    let camp = Camp::of(4).await;
    camp.start().await;
    for tribe in &camp.new {
        tribe.set_name("_Tide_");
        tribe.set_position(u16::MAX);
    }
    camp.settle().await;
    let dm = camp.host.dms().pop().unwrap();
    assert_says(&dm, r"who has the role “\_Tide\_”; in Server Settings");
    assert!(camp.posted().pop().unwrap().contains("who has the role <@&"));
}
