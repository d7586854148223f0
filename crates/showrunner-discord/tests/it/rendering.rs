//! Any card becomes a message that Discord takes, and in which users' text stays text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use showrunner::{Audience, ChannelId, GuildId, PortError};
use showrunner_discord::screens::{Action, Button, Card, Choice, Select, Text, ToText, msg};
use showrunner_discord::{Announcement, Call, Discord, Response, Screens, Transport};
use showrunner_testkit::discord::message_problems;

struct Unplugged;

impl Transport for Unplugged {
    async fn send(&self, _: &Call) -> Result<Response, PortError> {
        unreachable!("rendering sends nothing")
    }
}

#[derive(Serialize, Deserialize)]
struct Poke;

impl Action for Poke {
    const AREA: &'static str = "poke";
}

fn body(card: Card) -> Value {
    let message = serde_json::from_value(json!({ "swap_undone": { "number": 1, "by": "1" } }));
    let news = Announcement::new(
        GuildId::new(1),
        "key",
        Audience::Channel(ChannelId::new(2)),
        message.unwrap(),
    );
    let screens = Screens::new().change_announcements(move |_, _| vec![card.clone()]);
    serde_json::from_str(&Discord::new(Unplugged).screens(screens).render(&news)[0]).unwrap()
}

fn markdown(text: Text) -> String {
    body(text.into())["components"][0]["components"][0]["content"].as_str().unwrap().to_owned()
}

#[test]
fn names_stay_text_by_themselves_and_as_the_arguments_of_a_message() {
    for (name, shown) in [
        ("Pre-Swap: 2.0", "Pre-Swap: 2.0"),
        ("66.7%", "66.7%"),
        ("@everyone", "@\u{200b}everyone"),
        ("**<@1>**", r"\*\*\<@1>\*\*"),
        ("# big\n> quote", r"\# big > quote"),
        ("1. [x](https://x)", r"1\. \[x\](https\://x)"),
        ("\u{202e}evil", "evil"),
        ("שלום", "\u{2068}שלום\u{2069}"),
        ("{ $tribe } `x`", r"{ $tribe } \`x\`"),
        ("\u{fdd0}\u{fdee}swap\u{fdef}", "\u{2068}\u{fdd0}\u{fdee}swap\u{fdef}\u{2069}"),
    ] {
        assert_eq!(markdown(name.to_text()), shown);
        let reveal = msg!("ceremony-reveal", player = name, tribe = "Reef");
        assert_eq!(markdown(reveal), format!("# Reef\n\n## {shown}!"));
    }
}

#[test]
fn a_ports_reason_mentions_its_ids() {
    let reason = "move role 100000000000000002 *now*, not (100000000000000003)";
    assert_eq!(
        markdown(PortError::refused(reason).to_text()),
        r"Move role <@&100000000000000002> \*now\*, not (<@100000000000000003>)."
    );
}

#[test]
fn a_long_list_says_what_it_leaves_out_and_counts_its_escapes() {
    assert_eq!(markdown(Text::list(["ab", "cd", "ef", "gh"], ", ", 8)), "ab, cd, and 2 more");
    assert_eq!(markdown(Text::list(["**", "cd", "ef", "gh"], ", ", 8)), r"\*\*, and 3 more");
}

fn add(card: Card, (kind, piece, times): (u8, String, usize)) -> Card {
    let long = Text::typed(&piece.repeat(times), usize::MAX);
    let button = Button::new(&Poke, &long);
    let choices = (0..times).map(|n| Choice::new(n, &piece).description(&piece).selected(n == 0));
    match kind {
        0 => card.text(long),
        1 => card.portrait(
            Text::join([piece.to_text(), long], "\n"),
            Some("https://cdn.discordapp.com/a.png"),
        ),
        2 => card.beside(long, button),
        3 => card.buttons(vec![button; times % 12]),
        4 => card.select(&Poke, Select::of(choices).pick(times, times).placeholder(long)),
        _ => card.divider(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_card_fits_discords_limits(
        blocks in prop::collection::vec((0..6_u8, "[a*\\\\ \n語😀\u{202e}א]{0,12}", 0..300_usize), 0..30),
    ) {
        let body = body(blocks.into_iter().fold(Card::new(), add));
        prop_assert_eq!(message_problems(&body), Vec::<String>::new());
    }
}
