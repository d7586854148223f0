//! Games with a length, secrets, leavers and silence, as members meet them.

use std::time::Duration;

use showrunner::rotation::{Command, TurnSecret};
use showrunner_screens::Card;

use crate::room::{HOST, Room, assert_says, text};

const MINUTE: Duration = Duration::from_mins(1);

/// Member 8 starts a rotation, and members 1 to `players` join it.
async fn gather(options: &str, players: u64) -> Room {
    let room = Room::new("en").await;
    room.run(8, &format!("rotation start, {options}")).await;
    for player in 1..=players {
        room.run(player, "rotation join").await;
    }
    posted(&room).await;
    room
}

async fn posted(room: &Room) -> Vec<Card> {
    room.news().await.into_iter().flat_map(|(_, cards)| cards).collect()
}

/// The last message that a command causes.
async fn after(room: &Room, user: u64, line: &str) -> Card {
    let answer = room.run(user, line).await;
    posted(room).await.pop().unwrap_or_else(|| panic!("nothing followed: {}", text(&answer)))
}

#[tokio::test]
async fn points_count_once_and_the_game_ends_with_its_standings() {
    let room = gather("laps=1", 3).await;
    let turn = after(&room, 1, "rotation next").await;
    let pick =
        async |user, winners: &[u64]| room.choose(user, &turn, "rotation-winners", winners).await;
    assert_says(&pick(2, &[2]).await, "Only the holder");
    assert_says(&pick(1, &[2, 7]).await, "@7 is not in this rotation");
    assert_says(&pick(1, &[2, 3, 3]).await, "@2 (1), @3 (1), @1 (0)");
    assert_says(&pick(8, &[2]).await, "That turn is over");
    assert_eq!(text(&posted(&room).await[0]), "Points: @2 +1, @3 +1");

    assert_says(&after(&room, 2, "rotation award, player=3, points=2").await, "the last round");
    assert_says(&room.run(3, "rotation award, player=1").await, "The rotation has ended.");
    assert_eq!(
        text(&posted(&room).await[1]),
        "@3 wins!\nThe rotation ended with round 3.\n#1 @3: 3\n#2 @1: 1\n#2 @2: 1"
    );
}

#[tokio::test]
async fn teams_win_by_their_totals_and_can_tie() {
    for (points, result) in [(1, "A tie: Blue, Red"), (2, "Red wins!")] {
        let room = gather("rounds=2, teams=Red,Blue", 4).await;
        after(&room, 8, "rotation next").await;
        after(&room, 8, "rotation award, player=1").await;
        assert_says(
            &after(&room, 8, &format!("rotation award, player=2, points={points}")).await,
            result,
        );
    }
}

#[tokio::test]
async fn only_the_holder_sees_the_secret_and_a_restart_keeps_it() {
    let room = gather("turn=5m", 2).await;
    after(&room, 1, "rotation next").await;
    let table = room.show.rotation_table(&room.guild, &room.channel).await.unwrap().unwrap();
    let secret = Command::SetSecret(table.rotation.turn(), TurnSecret::new("*otter*"));
    room.show.play_rotation(&room.guild, &table.id, &secret).await.unwrap();

    room.clock.advance(4 * MINUTE);
    assert_says(&room.run(1, "rotation restart").await, "who started this rotation");
    let status = room.run(8, "rotation status").await;
    room.click(8, &status, "rotation-restart").await;
    assert_says(&room.click(8, &status, "rotation-restart").await, "That turn is over");
    room.clock.advance(4 * MINUTE);
    let [again] = &posted(&room).await[..] else { panic!("the clock should have restarted") };
    assert_says(again, "Round 1\nholder: @1\nThis round has started over.");
    assert!(!text(again).contains("otter"));
    for user in [1, 2, 8, HOST] {
        let status = room.run(user, "rotation status").await;
        assert_eq!(text(&status).contains("*otter*"), user == 1, "{user}");
    }
}

#[tokio::test]
async fn leaving_and_rejoining_dodges_no_turn_and_loses_no_score() {
    let room = gather("rounds=12", 4).await;
    room.run(8, "rotation score, player=4, points=5").await;
    let mut turns = Vec::new();
    for round in 1..=12 {
        turns.extend(
            text(&after(&room, 8, "rotation next").await).contains("holder: @4").then_some(round),
        );
        if turns.last() != Some(&round) {
            room.run(4, "rotation leave").await;
            room.run(4, "rotation join").await;
        }
    }
    assert_eq!(turns, [4, 8, 12]);
    assert_says(&after(&room, 8, "rotation next").await, "#1 @4: 5");
}

#[tokio::test]
async fn any_player_gets_past_a_holder_who_has_left_the_server() {
    let room = gather("order=queue", 3).await;
    let turn = after(&room, 1, "rotation next").await;
    assert_says(&room.click(3, &turn, "rotation-next-turn").await, "Only the holder");
    room.roster.remove_member(&room.guild, &1);
    assert_says(&room.click(3, &turn, "rotation-next-turn").await, "Players: @2, @3");
    let news = posted(&room).await;
    assert_says(&news[0], "@1 has left the server");
    assert_says(&news[1], "holder: @2");
}

#[tokio::test]
async fn a_timed_table_waits_to_begin_and_pauses_once_when_forgotten() {
    let room = gather("turn=1m", 3).await;
    let wait = async |minutes| {
        let mut cards = Vec::new();
        for _ in 0..minutes {
            room.clock.advance(MINUTE);
            cards.extend(posted(&room).await);
        }
        cards
    };
    assert!(wait(10).await.is_empty());
    after(&room, 2, "rotation next").await;
    let night = wait(60).await;
    let [_, _, _, idle] = &night[..] else { panic!("{} messages", night.len()) };
    assert_says(idle, "has paused itself");
    assert!(idle.pings.is_empty());

    assert_says(&room.click(7, idle, "rotation-resume").await, "Only a player");
    room.click(3, idle, "rotation-resume").await;
    assert_says(&posted(&room).await[0], "Round 4");
    // A player's look at the table puts the pause off, and a bystander's does not.
    for viewer in [2, 7] {
        assert_eq!(wait(2).await.len(), 2);
        room.run(viewer, "rotation status").await;
    }
    let rest = wait(60).await;
    assert_eq!(rest.len(), 2);
    assert_says(&rest[1], "has paused itself");
}
