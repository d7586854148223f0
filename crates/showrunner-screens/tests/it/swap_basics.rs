//! The swap's screens on a front end that is not Discord.

use std::time::{Duration, UNIX_EPOCH};

use showrunner::castlist::Trigger;
use showrunner_screens::{Block, Card, Input, Limits, Options, Reply};

use crate::room::{HOST, LOCALES, Room, assert_says};

async fn submit(room: &Room, card: &Card, button: &'static str, field: &str, text: &str) -> Card {
    let click = Input::Click { token: room.control(card, button), values: Vec::new() };
    let Reply::Form(form) = room.reply(HOST, click).await else { panic!("no form opened") };
    let fields = vec![(field.to_owned(), vec![text.to_owned()])];
    room.send(HOST, Input::Submit { token: form.token, fields }).await
}

async fn with_tribes(locale: &'static str) -> Room {
    let room = Room::new(locale).await;
    for tribe in [10, 11] {
        room.show.add_tribe(&room.guild, &tribe, None).await.unwrap();
    }
    room
}

async fn preview(room: &Room) -> Card {
    let panel = room.run(HOST, "swap").await;
    let panel = room.choose(HOST, &panel, "setup-tribes", [12, 13]).await;
    let panel = submit(room, &panel, "setup-name-archive", "archive_name", "Día 1").await;
    room.click(HOST, &panel, "swap-preview").await
}

#[tokio::test]
async fn a_swap_is_played_and_undone_in_every_language() {
    for locale in LOCALES {
        let room = with_tribes(locale).await;
        let preview = room.choose(HOST, &preview(&room).await, "preview-pace", [0]).await;
        let controls = room.click(HOST, &preview, "preview-confirm").await;
        assert_eq!(room.news().await.len(), 10);

        let hub = room.click(HOST, &controls, "refresh").await;
        let question = room.click(HOST, &hub, "hub-undo").await;
        room.click(HOST, &question, "undo-confirm").await;
        assert_eq!(room.news().await.len(), 1);
        assert_eq!(room.show.castlists(&room.guild).await.unwrap().lineup().tribes(), [10, 11]);
    }
}

#[tokio::test]
async fn a_command_is_typed_in_any_language_and_a_slip_is_named() {
    let room = Room::new("es").await;
    assert_says(&room.run(HOST, "elencos").await, "Elencos");
    assert_says(&room.run(HOST, "castlists").await, "Elencos");
    assert_says(&room.run(HOST, "elenco").await, "No hay ningún comando llamado elenco.");
    assert_says(&room.run(HOST, "swap, pace=3").await, "ninguna opción llamada pace.");
}

#[tokio::test]
async fn a_time_is_a_wait_a_date_with_its_offset_or_a_pasted_timestamp() {
    for (typed, minutes) in [
        ("2h 30m", Some(150)),
        ("in 1 day", Some(1440)),
        ("3d", Some(4320)),
        ("1970-01-01 20:00 -05:00", Some(1500)),
        ("1970-01-01 20:00 utc", Some(1200)),
        ("1970-01-01T20:00 UTC+02:00", Some(1080)),
        ("<t:600:F>", Some(10)),
        ("1970-01-01 20:00", None),
        ("19000 years", None),
        ("7000000 days", None),
        ("soon", None),
    ] {
        let room = with_tribes("en").await;
        submit(&room, &preview(&room).await, "preview-schedule", "time", typed).await;
        let castlists = room.show.castlists(&room.guild).await.unwrap();
        let planned = castlists.plan().swaps().next().map(|(_, swap, _)| swap.trigger);
        let expected = minutes.map(|it| Trigger::Time(UNIX_EPOCH + Duration::from_mins(it)));
        assert_eq!(planned, expected, "{typed}");
    }
}

#[tokio::test]
async fn lists_are_cut_and_paged_by_the_front_ends_limits() {
    let mut room = with_tribes("en").await;
    room.screens = room.screens.limits(Limits::new().entries(3).choices(10).text(80));
    assert_says(&preview(&room).await, "p1, p2, p3, p4, and 4 more");

    for episode in ["2", "3", "4"] {
        submit(&room, &preview(&room).await, "preview-schedule", "episode", episode).await;
    }
    let hub = room.run(HOST, "castlists").await;
    let Block::Select(_, select) = &hub.blocks[1] else { panic!("the hub has no select") };
    let Options::Choices(choices) = &select.options else { panic!("it has no choices") };
    let hub = room.choose(HOST, &hub, "hub-select", [&choices[0].value]).await;
    let first = room.click(HOST, &hub, "hub-scheduled").await;
    assert_says(&first, "Start plan 2 now");
    assert!(!crate::room::text(&first).contains("Start plan 3 now"));
    assert_says(&room.click(HOST, &first, "next").await, "Start plan 3 now");
}
