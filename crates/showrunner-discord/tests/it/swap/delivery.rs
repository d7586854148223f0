//! What a ceremony costs, and that no fault doubles or drops a message.

use std::collections::BTreeSet;
use std::time::Duration;

use showrunner::{MemoryAnnouncer, Showrunner};
use showrunner_testkit::discord::{Fault, message_problems};

use super::Camp;

const POSTS: &str = "POST /channels/*/messages";

fn assert_each_revealed_once(camp: &Camp) {
    let revealed = camp.revealed();
    assert_eq!(revealed.iter().collect::<BTreeSet<_>>().len(), camp.cast.len());
    assert_eq!(camp.posted().len(), camp.cast.len() + 2);
}

/// The methods of the requests made for the second reveal, straight after a restart.
async fn cost_of_a_reveal(mut camp: Camp) -> Vec<String> {
    camp.click(&camp.host, "Confirm").await;
    camp.run_for(Duration::from_secs(15)).await;
    camp.restart();
    let before = camp.local.requests().len();
    camp.run_for(Duration::from_secs(15)).await;
    let requests = camp.local.requests().split_off(before);
    requests
        .iter()
        .filter_map(|request| Some(request.route.split_once(' ')?.0.to_owned()))
        .collect()
}

#[tokio::test]
async fn a_reveal_costs_two_requests_and_a_third_to_remove_a_role() {
    let camp = Camp::of(4).await;
    camp.preview().await;
    assert_eq!(cost_of_a_reveal(camp).await, ["POST", "PUT"]);

    let camp = Camp::of(4).await;
    camp.preview().await;
    camp.select(&camp.host, "Old roles", ["Take the old roles away"]).await;
    assert_eq!(cost_of_a_reveal(camp).await, ["POST", "PUT", "DELETE"]);
}

#[tokio::test]
async fn a_rate_limit_is_waited_out() {
    let camp = Camp::of(4).await;
    camp.start().await;
    camp.local.inject(Fault::rate_limit(Duration::from_secs(40)).on(POSTS).skip(2));
    camp.local.inject(Fault::server_error(502).on("PUT /guilds/*/members/*/roles/*").times(2));
    camp.settle().await;

    assert_each_revealed_once(&camp);
    assert_eq!(camp.sizes(), [2, 2]);
    let requests = camp.local.requests();
    let limited = requests.iter().position(|request| request.status == 429).unwrap();
    assert!(requests[limited + 1].at >= requests[limited].at + Duration::from_secs(40));
}

#[tokio::test]
async fn the_nonce_drops_a_prompt_repeat_even_without_the_history() {
    let camp = Camp::of(4).await;
    camp.start().await;
    camp.local.inject(Fault::lost_reply().on(POSTS).skip(2));
    camp.local.inject(Fault::refusal(403, 50001).on("GET /channels/*/messages"));
    camp.settle().await;
    assert_eq!(camp.local.requests().iter().filter(|request| request.matches(POSTS)).count(), 7);
    assert_each_revealed_once(&camp);
}

#[tokio::test]
async fn the_history_drops_a_repeat_after_a_long_outage_in_a_busy_channel() {
    let mut camp = Camp::of(4).await;
    camp.start().await;
    camp.run_for(Duration::ZERO).await;
    let chatter = |camp: &Camp| {
        let target = format!("channels/{}/messages", camp.guild.general().id());
        let body = Some(("application/json", br#"{"content":"chat"}"#.as_slice()));
        for _ in 0..150 {
            assert_eq!(
                camp.local.call("POST", &target, Some(camp.local.token()), body).unwrap().0,
                200
            );
        }
    };
    chatter(&camp);
    camp.local.inject(Fault::lost_reply().on(POSTS));
    camp.run_for(Duration::from_secs(15)).await;
    assert_eq!((camp.revealed().len(), camp.sizes()), (1, [0, 0]));

    chatter(&camp);
    camp.clock.advance(Duration::from_hours(3));
    camp.restart();
    camp.settle().await;
    assert_eq!((camp.revealed().len(), camp.sizes()), (4, [2, 2]));
}

#[tokio::test]
async fn a_reveal_that_a_moderator_deleted_does_not_block_its_retry() {
    let camp = Camp::of(2).await;
    camp.start().await;
    camp.local.inject(Fault::lost_reply().on(POSTS).skip(1));
    camp.run_for(Duration::from_secs(15)).await;
    let channel = camp.guild.general();
    channel.delete_message(&channel.messages()[1]);
    camp.settle().await;
    assert_eq!(camp.sizes(), [1, 1]);
}

#[tokio::test]
async fn announcements_can_be_rendered_without_being_sent() {
    let camp = Camp::of(2).await;
    camp.start().await;
    let recorder = MemoryAnnouncer::new();
    let elsewhere = Showrunner::builder(camp.store.clone(), recorder.clone(), camp.discord.clone());
    let elsewhere = elsewhere.clock(camp.clock.clone()).build();
    while let Some(next) = elsewhere.run_due().await.unwrap() {
        camp.clock.advance_to(next);
    }

    let announcements = recorder.announcements();
    let bodies: Vec<String> = announcements.iter().flat_map(|a| camp.discord.render(a)).collect();
    assert!(camp.posted().is_empty());
    assert_eq!(bodies.len(), 4);
    assert!(bodies[1].contains("# Luzon"));
    for body in bodies {
        assert!(message_problems(&serde_json::from_str(&body).unwrap()).is_empty());
    }
}
