use std::collections::BTreeMap;

use showrunner_picture::{Fonts, MAX_PICTURE_PLAYERS, Picture, PictureError};

use crate::pixels::{COLORS, Pixels, cast, poster};

#[test]
fn each_tribe_is_a_column_in_its_colour() {
    for tribes in [2, 3, 5] {
        let pixels = Pixels::drawn(&poster(&cast(tribes, tribes)), None, &Fonts::new());
        let lefts = COLORS.map(|color| pixels.leftmost(color));
        assert!(lefts[0].is_some() && lefts[..tribes].is_sorted_by(|a, b| a < b), "{lefts:?}");
        assert!(lefts[tribes..].iter().all(Option::is_none));
    }
}

#[test]
fn whoever_is_out_is_set_apart_with_their_place() {
    let mut guild = cast(5, 1);
    guild.eliminate([1]).unwrap();
    let picture = Picture::of_poster(&poster(&guild), &BTreeMap::new(), &Fonts::new()).unwrap();
    let expected = "Tribe 0: 4 players\n- P0\n- P2\n- P3\n- P4\nOut:\n- P1, 5th";
    assert!(picture.text.ends_with(expected), "{}", picture.text);
    let all_in = Pixels::drawn(&poster(&cast(5, 1)), None, &Fonts::new());
    assert!(Pixels::of(&picture).count(COLORS[0]) < all_in.count(COLORS[0]), "a ring is grey");
}

#[test]
fn a_cast_past_the_limit_is_refused() {
    let poster = poster(&cast(MAX_PICTURE_PLAYERS + 1, 2));
    let drawn = Picture::of_poster(&poster, &BTreeMap::new(), &Fonts::new());
    assert_eq!(drawn, Err(PictureError::TooLarge));
}

#[test]
fn a_chart_has_the_tribes_colours_and_a_text_form() {
    let guild = cast(4, 2);
    let chart = guild.chart_in(guild.season().id(), |phrase| phrase.to_string()).unwrap();
    let picture = Picture::of_chart(&chart, &Fonts::new()).unwrap();
    let pixels = Pixels::of(&picture);
    assert!(COLORS[..2].iter().all(|color| pixels.count(*color) > 100));
    assert!(picture.text.contains("P3") && picture.text.contains("Tribe 1"), "{}", picture.text);
}
