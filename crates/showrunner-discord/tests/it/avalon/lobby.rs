use showrunner::AvalonState;
use showrunner::avalon::{MerlinMode, Oberon, RoleConfig};
use showrunner_testkit::discord::Permissions;

use super::{DELIVERY, Table, assert_private};
use crate::world::{World, assert_says};

#[tokio::test]
async fn the_lobby_shows_its_players_roles_and_options() {
    let table = Table::split_intel().await;
    assert_eq!(table.world.posted().len(), 1, "the lobby is edited in place");
    let body = serde_json::to_string_pretty(&table.last_posted().body["components"]).unwrap();
    insta::assert_snapshot!(table.readable(&body));
}

#[tokio::test]
async fn every_option_can_be_switched_on_and_off() {
    let table = Table::gather(1).await;
    let config = async || match table.stored().await.state {
        AvalonState::Lobby { config, .. } => config,
        _ => panic!("no lobby"),
    };
    table.choose("Special roles", &["Mordred", "Oberon", "Lunatic", "Brute"]).await;
    table.choose("Merlin's intel", &["Oberon Split Intel"]).await;
    table.choose("House rules", &["Evil Ring", "Fifth proposal passes"]).await;
    let bare = RoleConfig::new().merlin(false);
    let roles = bare.mordred(true).oberon(Some(Oberon::Standard)).lunatic(true).brute(true);
    let rules_too = roles.evil_ring(true).fifth_proposal_passes(true);
    assert_eq!(config().await, rules_too.merlin_mode(MerlinMode::OberonSplitIntel));

    table.choose("Special roles", &["Oberon (chaos)"]).await;
    table.choose("Merlin's intel", &["Decoy"]).await;
    table.choose("House rules", &[]).await;
    assert_eq!(config().await, bare.oberon(Some(Oberon::Chaos)).merlin_mode(MerlinMode::Decoy));

    let both = table.choose("Special roles", &["Oberon", "Oberon (chaos)"]).await;
    assert_private(&both, &table.players[0], "one Oberon");
}

#[tokio::test]
async fn a_deal_that_cannot_be_made_is_explained_and_refused() {
    let table = Table::gather(5).await;
    table.choose("Special roles", &["Merlin", "Mordred", "Oberon (chaos)"]).await;
    assert_says(&table.choose("Merlin's intel", &["Split Intel"]).await, "⛔ No visible evil");
    let refusal = table.world.click(&table.players[0], "Start").await;
    assert_private(&refusal, &table.players[0], "Cannot use Split Intel Mode");
    assert!(matches!(table.stored().await.state, AvalonState::Lobby { .. }));
}

#[tokio::test]
async fn joining_and_leaving_have_their_limits() {
    let table = Table::gather(10).await;
    let (world, late) = (&table.world, table.world.guild.add_member("late"));
    assert_private(&world.click(&late, "Join").await, &late, "seats are taken");
    assert_private(&world.click(&late, "Leave").await, &late, "not joined");
    let second = &table.players[1];
    assert_private(&world.click(second, "Join").await, second, "already joined");
    let lobby = world.click(&table.players[0], "Leave").await;
    assert_says(&lobby, &format!("Hosted by <@{}>", second.id()));
    assert_private(&world.command(&late, "avalon open", []).await, &late, "already has");
}

#[tokio::test]
async fn only_the_games_host_or_the_servers_runs_it() {
    let table = Table::gather(5).await;
    let (world, guest) = (&table.world, &table.players[1]);
    let before = table.stored().await;
    assert_private(&world.click(guest, "Start").await, guest, "Only <@");
    assert_private(&world.select(guest, "House rules", ["Evil Ring"]).await, guest, "Only <@");
    assert_private(&world.command(guest, "avalon cancel", []).await, guest, "Only <@");
    assert_eq!(table.stored().await, before);

    world.click(&world.host, "Start").await;
    world.command(&world.host, "avalon cancel", []).await;
    world.click(&world.host, "Call it off").await;
    world.run_for(DELIVERY).await;
    assert_eq!(table.stored().await.state, AvalonState::Cancelled);
    assert_says(&table.last_posted(), "called off");
}

#[tokio::test]
async fn an_old_lobbys_buttons_do_not_reach_the_next() {
    let table = Table::gather(1).await;
    let (world, host) = (&table.world, &table.players[0]);
    let old = table.last_posted();
    world.click(host, "Leave").await;
    world.command(host, "avalon open", []).await;
    let before = table.stored().await;
    assert_private(&world.reply(host.click_in(&old, "Leave")).await, host, "gone");
    assert_private(&world.reply(host.click_in(&old, "Start")).await, host, "out of date");
    assert_eq!(table.stored().await, before);
}

#[tokio::test]
async fn no_lobby_opens_where_the_bot_cannot_post() {
    let world = World::new();
    let denied = Permissions::SEND_MESSAGES;
    world.guild.general().overwrite(world.guild.bot().id(), Permissions::default(), denied);
    assert_says(&world.command(&world.host, "avalon open", []).await, "Send Messages");
    assert_says(&world.command(&world.host, "avalon status", []).await, "has no game");
}
