//! Every kind of announcement has words. The testkit's own test sees that no kind lacks a sample.

use showrunner::Message;
use showrunner_testkit::sample_announcements;

use crate::room::{LOCALES, Room};
use crate::variants::{assert_covers, stored_variant};

#[tokio::test]
async fn every_message_is_shown_in_every_language() {
    let mut samples = sample_announcements(|player| player, |tribe| tribe).await.unwrap();
    assert_covers("showrunner::Message", samples.iter().map(|it| stored_variant(&it.message)));
    let avalon = samples.iter().filter_map(|it| match &it.message {
        Message::Avalon { event, .. } => Some(stored_variant(event)),
        _ => None,
    });
    assert_covers("showrunner::AvalonEvent", avalon);
    for locale in LOCALES {
        let room = Room::new(locale).await;
        for sample in &mut samples {
            sample.locale = Some(locale.to_owned());
            let cards = room.screens.announcement(sample);
            // Avalon says nothing of a move that leaves its step open.
            assert!(
                !cards.is_empty() || matches!(sample.message, Message::Avalon { .. }),
                "{}",
                sample.key
            );
            for card in &cards {
                let shown = crate::room::text(card);
                assert!(
                    !shown.contains(&room.words("unworded")),
                    "no words for {:?}",
                    sample.message
                );
                room.check(card);
            }
        }
    }
}
