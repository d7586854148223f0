//! A timed rotation whose holder wears a role.

use showrunner_testkit::discord::Message;

use super::server::Server;

#[tokio::test]
async fn turns_pass_by_timer_click_and_leaving() {
    let mut server = Server::start().await;
    let (players, [brush]) = (server.members(3), server.roles(["Brush"]));
    let options = [("name", "drawer".into()), ("turn", "2m".into()), ("role", (&brush).into())];
    server.command(&server.host, "rotation start", options).await;
    server.wait(0).await;
    for player in &players {
        server.click(player, "Join").await;
    }
    server.click(&players[0], "First turn").await;
    server.wait(0).await;
    server.wait(119).await;
    assert_eq!(brush.holders(), [players[0].id()]);

    server.restart().await;
    server.wait(1).await;
    for (player, button) in [(&players[1], "Next turn"), (&players[2], "Leave")] {
        assert_eq!(brush.holders(), [player.id()]);
        server.click(player, button).await;
        server.wait(0).await;
    }
    assert_eq!(brush.holders(), [players[0].id()]);
    server.command(&server.host, "rotation end", []).await;
    server.wait(600).await;
    assert!(brush.holders().is_empty());

    // One snapshot for both bots: each client must put the same on the wire.
    let posted = server.posted();
    insta::assert_snapshot!(
        "channel",
        posted.iter().map(Message::text).collect::<Vec<_>>().join("\n\n")
    );
    insta::assert_json_snapshot!("turn", posted[1].body);
}
