use showrunner_picture::{FontError, Fonts};

use crate::pixels::{Pixels, cast, poster};

fn titled(title: &str, fonts: &Fonts) -> Pixels {
    let mut poster = poster(&cast(0, 0));
    title.clone_into(&mut poster.title);
    Pixels::drawn(&poster, None, fonts)
}

#[allow(clippy::disallowed_methods, reason = "a test may read its fonts")]
fn system_fonts() -> Fonts {
    let paths = std::env::var_os("PICTURE_FONTS").expect("PICTURE_FONTS is not set");
    let mut fonts = Fonts::new();
    for path in std::env::split_paths(&paths) {
        fonts.add(std::fs::read(path).unwrap()).unwrap();
    }
    fonts
}

#[test]
fn a_long_name_stays_inside_the_margin() {
    let (blank, long) = (titled("", &Fonts::new()), titled(&"Wm".repeat(40), &Fonts::new()));
    let inked = blank.iter().zip(long.iter()).filter(|(a, b)| a != b);
    let margin = long.width - inked.map(|((x, _), _)| x).max().unwrap();
    assert!((30..70).contains(&margin), "{margin}");
}

#[test]
fn markup_is_text_and_odd_characters_are_tamed() {
    let drawn = |title: &str| titled(title, &Fonts::new());
    assert!(drawn("</text>&amp;") != drawn("&") && drawn("</text>&amp;") != drawn(""));
    assert!(drawn("𝓐𝓷𝓪") == drawn("Ana"));
    assert!(drawn(" A\n\0\tB\u{202e} ") == drawn("A B"));
    assert!(drawn(&format!("x{}", "\u{301}".repeat(90))) == drawn("x\u{301}\u{301}\u{301}"));
}

#[test]
fn without_its_font_a_letter_is_marked_and_an_emoji_left_out() {
    let mut fonts = Fonts::new();
    assert_eq!(fonts.add(b"not a font"), Err(FontError::Unreadable));
    assert_eq!(fonts.add(&notosans::REGULAR_TTF[..9000]), Err(FontError::Unreadable));
    assert!(titled("若🌴", &fonts) == titled("\u{fffd}", &fonts));
}

#[test]
#[ignore = "needs fonts for Hebrew, CJK and emoji in PICTURE_FONTS"]
fn other_scripts_and_emoji_are_drawn_given_their_fonts() {
    let fonts = system_fonts();
    assert!(titled("若菜", &fonts) != titled("菜若", &fonts));

    let is_green = |(_, rgb): &(usize, u32)| (rgb >> 8) & 0xff > (rgb & 0xff) + 60;
    assert!(titled("🌴", &fonts).iter().filter(is_green).count() > 50);
    assert!(titled("👩\u{200d}🚀", &fonts) != titled("👩🚀", &fonts), "they join");

    // A name that begins in Hebrew runs from the right, so its last word is the leftmost.
    let left = |title| titled(title, &fonts).iter().filter(|it| it.0 < 110).collect::<Vec<_>>();
    assert!(left("שלום Dana") == left("Dana") && left("שלום") != left("םולש"));
}
