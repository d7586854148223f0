//! A verifiable draw, checked from nothing but what the channel shows.

use std::time::Duration;

use showrunner::swap::{Digest, DrandRound, Receipt};
use showrunner::{MemoryBeacon, Showrunner};
use showrunner_discord::Router;
use showrunner_testkit::discord::{Member, Message, Permissions};

use super::{Camp, is_enabled};
use crate::world::assert_says;

async fn ask(camp: &Camp) -> Message {
    camp.preview().await;
    camp.click(&camp.host, "Verifiable draw").await
}

/// Commits with the first players as contributors, and reads the commitment from the channel.
async fn commit(camp: &Camp, source: &str, contributors: usize) -> Digest {
    ask(camp).await;
    camp.select(&camp.host, source, camp.cast[..contributors].iter().map(Member::id)).await;
    camp.run_for(Duration::ZERO).await;
    camp.posted()[0].split('`').nth(1).unwrap().parse().unwrap()
}

async fn give(camp: &Camp, member: &Member, what: &str, typed: &str) -> Message {
    camp.open(member, &format!("Give my {what}")).await;
    let answer = camp.reply(member.submit(&[(what, &[typed][..])])).await;
    camp.run_for(Duration::ZERO).await;
    answer
}

fn assert_proved(camp: &Camp, commitment: &Digest) {
    let messages = camp.guild.general().messages();
    let (last, earlier) = messages.split_last().unwrap();
    assert!(earlier.iter().all(|message| message.files.is_empty()));
    let receipt: Receipt = serde_json::from_slice(&last.files[0].bytes).unwrap();
    let plan = receipt.verify(commitment).unwrap();
    assert_eq!(plan.seats().len(), camp.cast.len());
    for (player, tribe) in plan.seats() {
        let player = camp.cast.iter().find(|member| member.id().to_string() == *player).unwrap();
        assert!(player.has(camp.new.iter().find(|role| role.id().to_string() == *tribe).unwrap()));
    }
}

#[tokio::test]
async fn contributions_lead_to_a_receipt_that_proves_the_roles() {
    let mut camp = Camp::of(5).await;
    let commitment = commit(&camp, "Contributors", 2).await;
    assert_says(&give(&camp, &camp.cast[4], "text", "me too").await, "not one of this draw's");
    give(&camp, &camp.cast[0], "text", "@everyone **hi**").await;
    camp.restart();
    give(&camp, &camp.cast[1], "text", "coconut").await;
    camp.settle().await;
    assert_proved(&camp, &commitment);

    let posted = camp.posted();
    let ours = [&posted[..3], &posted[posted.len() - 1..]].concat().join("\n---\n");
    insta::assert_snapshot!(ours.replace(&commitment.to_string(), "COMMITMENT"));
}

/// For the bridges: a receipt reaches the channel as a file, through this transport.
#[cfg(any(feature = "twilight", feature = "serenity"))]
pub(crate) async fn posts_a_receipt(world: crate::world::World) {
    let camp = Camp::within(world, 2).await;
    let commitment = commit(&camp, "Contributors", 1).await;
    give(&camp, &camp.cast[0], "text", "coconut").await;
    camp.settle().await;
    assert_proved(&camp, &commitment);
}

#[tokio::test]
async fn a_sealed_contributor_follows_the_instructions_on_their_screen() {
    let camp = Camp::of(4).await;
    let (commitment, player) = (commit(&camp, "Sealed contributors", 1).await, &camp.cast[0]);
    assert_says(
        &camp.click(player, "Seal a text").await,
        &format!("{commitment}:{}:", player.id()),
    );
    assert_says(&give(&camp, player, "seal", "coconut").await, "64 of the characters");
    let seal = Digest::seal(&commitment, &player.id(), "coconut");
    give(&camp, player, "seal", &format!("{seal}  -")).await;
    assert!(camp.posted()[1].contains(&seal.to_string()));

    assert_says(&give(&camp, player, "text", "papaya").await, "does not match the seal");
    give(&camp, player, "text", "coconut").await;
    camp.settle().await;
    assert_proved(&camp, &commitment);
}

#[tokio::test]
async fn a_receipt_that_could_not_be_attached_is_posted_again() {
    let camp = Camp::of(2).await;
    let plain =
        Permissions::VIEW_CHANNEL | Permissions::SEND_MESSAGES | Permissions::READ_MESSAGE_HISTORY;
    camp.guild.everyone().set_permissions(plain);
    let commitment = commit(&camp, "Contributors", 1).await;
    give(&camp, &camp.cast[0], "text", "coconut").await;
    camp.settle().await;
    assert!(camp.posted().last().unwrap().contains("Attach Files"));
    assert_says(&camp.click(&camp.host, "Post it again").await, "Attach Files");

    camp.guild.everyone().set_permissions(plain | Permissions::ATTACH_FILES);
    camp.click(&camp.host, "Post it again").await;
    assert_proved(&camp, &commitment);
}

#[tokio::test]
async fn drand_names_a_future_round_and_cancelling_it_is_public() {
    let mut camp = Camp::of(4).await;
    assert!(!is_enabled(&ask(&camp).await, "Use drand"));
    let discord = camp.discord.clone();
    let builder = Showrunner::builder(camp.store.clone(), discord.clone(), discord.clone());
    camp.show = builder.clock(camp.clock.clone()).beacon(MemoryBeacon::new()).build();
    camp.router = Router::new(camp.show.clone(), discord);

    let round = DrandRound::after(camp.show.now() + Duration::from_mins(1));
    ask(&camp).await;
    camp.click(&camp.host, "Use drand").await;
    camp.run_for(Duration::from_mins(5)).await;
    assert!(matches!(&camp.posted()[..], [only] if only.contains(&format!("round {round} "))));

    assert_says(&camp.command(&camp.host, "swap", []).await, "Waiting for round");
    camp.click(&camp.host, "Cancel draw").await;
    camp.click(&camp.host, "Yes, cancel it").await;
    camp.settle().await;
    assert!(camp.posted()[1].contains(&format!("<@{}> gave it up", camp.host.id())));
}
