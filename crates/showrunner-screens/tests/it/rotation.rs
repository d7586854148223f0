//! A rotation through the screens, in each language.

mod whole_games;

use std::time::Duration;

use showrunner::Message;
use showrunner_screens::Card;

use crate::room::{HOST, LOCALES, Room, assert_says, text};
use crate::variants::{assert_covers, variant};

const WAITS: &str = "(five minutes pass)";
const DEPARTS: &str = "(leaves the server)";

/// Gives each answer and announcement.
async fn play(room: &Room) -> Vec<String> {
    let (mut said, mut events) = (Vec::new(), Vec::new());
    for (user, line) in [
        (1, "rotation status"),
        (1, "rotation start, turn=2s"),
        (1, "rotation start, teams=Red"),
        (1, "rotation start, alternate=true"),
        (1, "rotation start, order=highest, turn=5m"),
        (1, "rotation join"),
        (1, "rotation next"),
        (2, "rotation join"),
        (2, "rotation join"),
        (1, "rotation score, player=2, points=9007199254740993"),
        (1, "rotation next"),
        (3, "rotation next"),
        (2, "rotation end"),
        (2, "rotation-step-away"),
        (2, "rotation-come-back"),
        (HOST, "rotation-pause"),
        (HOST, "rotation next"),
        (HOST, "rotation-resume"),
        (1, "rotation end"),
        (1, "rotation start, name=drawer, teams=Red,Blue, alternate=true"),
        (1, "rotation end"),
        (1, "rotation start, rounds=2, laps=2"),
        (1, "rotation start, laps=0"),
        (1, "rotation start, laps=3, turn=5m"),
        (1, "rotation join"),
        (2, "rotation join"),
        (3, "rotation join"),
        (1, "rotation restart"),
        (2, "rotation next"),
        (1, "rotation restart"),
        (3, DEPARTS),
        (1, "rotation award, player=2, points=3"),
        (1, WAITS),
        (1, WAITS),
        (1, WAITS),
        (4, "rotation join"),
        (2, "rotation-resume"),
        (1, "rotation appoint, player=4"),
        (4, "rotation leave"),
        (1, "rotation end"),
    ] {
        let card = if line == WAITS {
            room.clock.advance(Duration::from_mins(5));
            Card::new()
        } else if line == DEPARTS {
            room.roster.remove_member(&room.guild, &user);
            Card::new()
        } else if line.contains(' ') {
            room.run(user, line).await
        } else {
            room.click(user, &room.run(user, "rotation status").await, line).await
        };
        said.push(format!("> {user}: {line}\n{}", text(&card)));
        for (announcement, cards) in room.news().await {
            let Message::Rotation { event, .. } = announcement.message else { continue };
            events.push(variant(&event));
            assert_eq!(cards.len(), 1, "{event:?}");
            said.push(format!("> announced\n{}", text(&cards[0])));
        }
    }
    assert_covers("showrunner::RotationEvent", events);
    said
}

#[tokio::test]
async fn everything_that_a_rotation_can_show_has_words() {
    for locale in LOCALES {
        let said = play(&Room::new(locale).await).await;
        if locale == "es" {
            insta::assert_snapshot!("spanish", said.join("\n\n"));
        }
    }
}

#[tokio::test]
async fn a_name_that_was_given_is_never_translated() {
    let room = Room::new("es").await;
    room.run(1, "rotacion empezar, nombre=judge, minimo=1").await;
    room.run(1, "rotacion unirse").await;
    assert_says(&room.run(1, "rotacion siguiente").await, "Ronda 1\njudge: @1");
}
