//! What the router does with interactions that are not plain, timely and ours.

use std::time::Duration;

use showrunner_discord::Routed;
use showrunner_testkit::discord::{Answer, Fault, Permissions};

use crate::world::{World, assert_says};

#[tokio::test]
async fn a_command_is_acknowledged_first_and_answered_in_private() {
    let world = World::new();
    let acted = world.host.command("backlog", []).unwrap();
    world.handle(&acted).await;

    assert_eq!(acted.answer(), Some(Answer::DeferredMessage));
    let reply = acted.reply().unwrap();
    assert_eq!(reply.only_for, Some(world.host.id()));
    assert_says(&reply, "Nothing is held up");
    assert_eq!(world.click(&world.host, "Refresh").await.id, reply.id);
}

#[tokio::test]
async fn what_is_not_ours_comes_back_unanswered() {
    let world = World::new();
    let screen = world.command(&world.host, "backlog", []).await;
    let before = world.local.requests().len();

    let click = world.host.forge(&screen, "the-bots-own-button", &[]).unwrap();
    assert!(matches!(world.router.handle(world.read(&click)).await, Routed::NotOurs(_)));
    let router = world.router.clone().without_command("backlog");
    let command = world.host.command("backlog", []).unwrap();
    assert!(matches!(router.handle(&world.read(&command)).await, Routed::NotOurs(_)));

    assert!(router.commands().iter().all(|command| command.name() != "backlog"));
    assert_eq!(world.local.requests().len(), before);
}

#[tokio::test]
async fn permission_is_checked_again_on_a_click() {
    let world = World::new();
    let (ann, staff) = (world.guild.add_member("ann"), world.guild.add_role("Staff"));
    assert_says(&world.command(&ann, "backlog", []).await, "Only a host");

    staff.set_permissions(Permissions::MANAGE_CHANNELS);
    ann.give(&staff);
    assert_says(&world.command(&ann, "backlog", []).await, "Backlog");
    ann.take(&staff);
    let refusal = world.click(&ann, "Refresh").await;
    assert_says(&refusal, "Only a host");
    assert_eq!(refusal.only_for, Some(ann.id()));
}

#[tokio::test]
async fn an_id_does_not_work_for_another_member_or_guild() {
    let world = World::new();
    let screen = world.command(&world.host, "backlog", []).await;
    let id = screen.control("Refresh").unwrap().custom_id;
    let abroad = world.local.add_guild("Samoa").admit(&world.host);

    for member in [world.guild.owner(), abroad] {
        assert_says(&world.reply(member.forge(&screen, &id, &[])).await, "meant for someone else");
    }
}

#[tokio::test]
async fn an_id_from_another_release_is_out_of_date() {
    let world = World::new();
    let screen = world.command(&world.host, "backlog", []).await;
    let id = screen.control("Refresh").unwrap().custom_id;

    for id in [
        id.replace("Show", "Gone"),
        id.replace(":log:", ":gone:"),
        id.replace("\"Show\"", r#"{"Skip":[1,2]}"#),
    ] {
        let reply = world.reply(world.host.forge(&screen, &id, &[])).await;
        assert_says(&reply, "out of date");
        assert_eq!(reply.only_for, Some(world.host.id()));
    }
}

#[tokio::test]
async fn a_repeated_or_late_delivery_does_nothing() {
    let world = World::new();
    let acted = world.host.command("backlog", []).unwrap();
    world.handle(&acted).await;
    let late = world.host.command("backlog", []).unwrap();
    let before = world.local.requests().len();

    world.handle(&acted).await;
    world.clock.advance(Duration::from_secs(4));
    world.handle(&late).await;

    let codes: Vec<_> = world.local.requests()[before..].iter().map(|r| r.code).collect();
    assert_eq!(codes, [Some(40060), Some(10062)]);
}

#[tokio::test]
async fn an_answer_gets_through_a_lost_reply_and_a_rate_limit() {
    let world = World::new();
    world.local.inject(Fault::lost_reply().on("POST /interactions/*/*/callback"));
    world
        .local
        .inject(Fault::rate_limit(Duration::from_millis(1)).on("PATCH /webhooks/*/*/messages/*"));
    assert_says(&world.command(&world.host, "backlog", []).await, "Nothing is held up");
}

#[test]
fn debug_output_holds_no_token() {
    let world = World::new();
    let acted = world.host.command("backlog", []).unwrap();
    let shown = format!("{:?} {:?} {:?}", world.read(&acted), world.router, world.discord);
    assert!(!shown.contains(acted.json()["token"].as_str().unwrap()), "{shown}");
    assert!(!shown.contains(world.local.token()), "{shown}");
}
