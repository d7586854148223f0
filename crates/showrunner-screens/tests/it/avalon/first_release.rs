//! What the first release stored in mid-play goes on through today's screens.

use std::path::Path;

use showrunner::{AvalonState, ChannelId};

use super::night::MINUTE;
use super::{Plot, Seen, Table, state};
use crate::room::{LOCALES, Room, assert_says};

/// Channel 2 has a half-taken vote and unsent messages. Channel 3 has a lobby of player 9.
async fn upgraded(locale: &'static str) -> Room {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../showrunner/tests/fixtures");
    let backup = std::fs::read(fixtures.join("avalon-1.json")).unwrap();
    let room = Room::new(locale).await;
    room.show.delete_guild(&room.guild).await.unwrap();
    room.show.restore_backup(&room.guild, &backup).await.unwrap();
    room.show.set_locale(&room.guild, Some(locale)).await.unwrap();
    room
}

async fn games_counted(room: &Room) -> u32 {
    room.show.avalon_totals(&room.guild).await.unwrap().good.games
}

/// The game that has just started reminds its leader, and counts once it is over.
async fn assert_has_todays_habits(room: &Room) {
    room.news().await;
    room.clock.advance(10 * MINUTE);
    assert_says(&room.news().await.remove(0).1[0], "⏰");
    Table::find(room).await.play(&mut Seen::default(), Plot::Sabotage, |_| false).await;
    assert_eq!(games_counted(room).await, 1);
}

#[tokio::test]
async fn a_game_plays_to_its_end_and_its_rematch_is_like_any_new_game() {
    for locale in LOCALES {
        let room = &upgraded(locale).await;
        assert_says(&room.run(1, "avalon role").await, "p4 @4");
        Table::find(room).await.play(&mut Seen::default(), Plot::Escape, |_| false).await;
        assert!(matches!(state(room).await, AvalonState::Over(_)));
        assert_eq!(games_counted(room).await, 0);
        let backup = room.show.backup_with_secrets(&room.guild).await.unwrap();
        assert!(!backup.replace(' ', "").contains(r#""format":2"#), "it can still be rolled back");

        room.click(2, &room.run(2, "avalon status").await, "avalon-rematch").await;
        room.click(2, &room.run(2, "avalon status").await, "avalon-start").await;
        assert_has_todays_habits(room).await;
    }
}

#[tokio::test]
async fn a_game_takes_a_substitute_who_plays_it_to_its_end() {
    let room = &upgraded("en").await;
    room.choose(8, &room.run(8, "avalon substitute").await, "avalon-players", [1]).await;
    room.click(1, &room.news().await.pop().unwrap().1[0], "avalon-agree").await;
    assert_says(&room.news().await.pop().unwrap().1[0], "Your role: Merlin");
    let plot = Plot::Hit("avalon-name-merlin");
    Table::find(room).await.play(&mut Seen::default(), plot, |_| false).await;
    assert_says(&room.run(8, "avalon status").await, "p8: Merlin");
}

#[tokio::test]
async fn a_lobby_starts_like_any_new_game() {
    let mut room = upgraded("en").await;
    room.channel = ChannelId::new(3);
    let lobby = room.run(9, "avalon status").await;
    for id in 1..=4 {
        room.click(id, &lobby, "avalon-join").await;
    }
    room.click(9, &lobby, "avalon-start").await;
    assert_has_todays_habits(&room).await;
}
