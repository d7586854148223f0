//! A Split Intel game, played only from what each player is shown.

use showrunner_testkit::discord::{Member, Message};

use super::server::{Server, assert_has};

/// The first of `players` whom the last line with `words` in it mentions.
fn named_in<'a>(text: &str, words: &str, players: &'a [Member]) -> &'a Member {
    let line = text.lines().rfind(|line| line.contains(words)).unwrap_or_else(|| panic!("{text}"));
    players.iter().find(|player| line.contains(&player.id().to_string())).unwrap()
}

#[tokio::test]
async fn a_split_intel_game_with_a_restart() {
    let mut server = Server::start().await;
    let players = server.members(7);
    server.command(&players[0], "avalon open", []).await;
    server.wait(0).await;
    for player in &players[1..] {
        server.click(player, "Join").await;
    }
    server.select(&players[0], "Special roles", &["Merlin", "Percival", "Morgana"]).await;
    server.select(&players[0], "Merlin's intel", &["Split Intel"]).await;
    server.click(&players[0], "Start").await;
    server.wait(0).await;

    let dealt = |role| {
        let heading = format!("Your role: {role}");
        players.iter().find(|player| player.dms()[0].text().contains(&heading)).unwrap()
    };
    let (merlin, assassin) = (dealt("Merlin"), dealt("Assassin"));
    let intel = server.click(merlin, "My role").await;
    assert_eq!(intel.only_for, Some(merlin.id()));
    assert_has(&intel.text(), "Certain Evil");
    assert_has(&intel.text(), "Mixed");

    for size in [2, 3, 3] {
        let (leader, team) =
            (named_in(&server.last_posted(), "propose", &players), &players[..size]);
        server.click(leader, "Choose team").await;
        server.select(leader, "Players", &team.iter().map(Member::id).collect::<Vec<_>>()).await;
        server.wait(0).await;
        for (who, button) in [(&players[..], "Approve"), (team, "Success")] {
            for player in who {
                server.click(player, button).await;
            }
            server.wait(0).await;
        }
        server.restart().await;
    }
    let public: String = server.posted().iter().map(Message::text).collect();
    assert!(!public.contains("Your role") && !public.contains("Mixed Group"));

    server.click(assassin, "Name Merlin").await;
    server.select(assassin, "Players", &[dealt("Percival").id()]).await;
    server.click(assassin, "Strike").await;
    server.wait(0).await;
    let ending = server.last_posted();
    assert_has(&ending, "Good wins");
    let seat = players.iter().position(|player| player.id() == merlin.id()).unwrap();
    assert_has(&ending, &format!("castaway{seat:04}: Merlin"));
    assert_eq!(ending.matches("Mixed Group").count(), 2);
}
