//! A bot whose own language is not English.

use showrunner_screens::{Screens, Wording, WordingProblem, msg};

use crate::room::{HOST, Room, assert_says, text};

#[tokio::test]
async fn a_guild_speaks_the_bots_language_until_it_chooses_another() {
    let mut room = Room::new("es").await;
    room.show.set_locale(&room.guild, None).await.unwrap();
    room.screens = Screens::new().wording(Wording::new().default_locale("es-MX").unwrap());

    assert_says(&room.run(HOST, "game-language").await, "Español");
    assert_eq!(room.screens.say(&msg!("refresh"), "fr").to_string(), "Actualizar");
    assert_eq!(room.screens.say(&msg!("refresh"), "en-GB").to_string(), "Refresh");

    room.run(1, "rotation start, name=pen").await;
    let (mut opening, cards) = room.news().await.remove(0);
    opening.locale = Some("es".into());
    assert_eq!(text(&cards[0]), text(&room.screens.announcement(&opening)[0]));
    opening.locale = Some("en".into());
    assert_ne!(text(&cards[0]), text(&room.screens.announcement(&opening)[0]));
}

#[test]
fn a_language_with_no_messages_cannot_be_the_default() {
    let error = Wording::new().default_locale("fr").unwrap_err();
    assert_eq!(error.problems(), [WordingProblem::UnknownLocale]);
}
