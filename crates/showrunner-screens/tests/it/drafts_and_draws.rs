//! Strengths, drafts and receipts on the swap's screens.

use std::time::Duration;

use showrunner::castlist::{Castlists, Profile, SwapNumber};
use showrunner::swap::{Randomness, Rule};
use showrunner::{GuildMember, Showrunner, SwapRequest};
use showrunner_screens::{Block, Card, Input, Options, Reply, Screens, ScreensError};

use crate::room::{HOST, LOCALES, Room, assert_says, text};

const FIRST: SwapNumber = SwapNumber::new(1);

/// Opens the form behind a control, and fills it in.
async fn fill(room: &Room, card: &Card, id: &'static str, chosen: &[u64], typed: &[&str]) -> Card {
    let values = chosen.iter().map(u64::to_string).collect();
    let opened = room.reply(HOST, Input::Click { token: room.control(card, id), values }).await;
    let Reply::Form(form) = opened else { panic!("{id} opens no form") };
    assert_eq!(form.fields.len(), typed.len());
    for field in &form.fields {
        assert!(field.label.to_string().chars().count() <= 45 || room.locale == LOCALES[2]);
    }
    let fields = form.fields.iter().zip(typed);
    let fields = fields.map(|(field, text)| (field.name.to_owned(), vec![(*text).to_owned()]));
    room.send(HOST, Input::Submit { token: form.token, fields: fields.collect() }).await
}

/// The rules of a swap of eight players into these tribes.
async fn rules_screen(room: &Room, tribes: &[u64]) -> Card {
    for tribe in [10, 11] {
        room.show.add_tribe(&room.guild, &tribe, None).await.unwrap();
    }
    let panel = room.run(HOST, "swap").await;
    let panel = room.choose(HOST, &panel, "setup-tribes", tribes).await;
    let panel = fill(room, &panel, "setup-name-archive", &[], &["Old"]).await;
    room.click(HOST, &panel, "swap-rules").await
}

async fn captains_screen(room: &Room, rules: &Card) -> Card {
    let preview = room.click(HOST, rules, "swap-preview").await;
    room.click(HOST, &preview, "preview-draft").await
}

/// The values that a select offers, each with its label.
fn choices(room: &Room, card: &Card, id: &'static str) -> Vec<(String, String)> {
    let found = card.blocks.iter().find_map(|block| match block {
        Block::Select(_, select) if select.placeholder.to_string() == room.words(id) => {
            let Options::Choices(choices) = &select.options else { return None };
            Some(choices.iter().map(|it| (it.value.clone(), it.label.to_string())).collect())
        }
        _ => None,
    });
    found.unwrap()
}

async fn news(room: &Room) -> String {
    room.news().await.iter().flat_map(|(_, cards)| cards).map(text).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn in_english(room: &Room, said: &str, expected: &str) {
    assert!(room.locale != "en" || said.contains(expected), "{expected:?} is not in: {said}");
}

#[tokio::test]
async fn a_host_rates_the_players_and_draws_within_a_gap() {
    for locale in LOCALES {
        let room = Room::new(locale).await;
        let rules = rules_screen(&room, &[12, 13]).await;
        let mut screen = room.click(HOST, &rules, "strengths-open").await;
        for (player, strength) in (1..).zip(["9", "9,0", "1", "1", "5", "5", "5", "4.5"]) {
            in_english(&room, &text(&screen), "Not rated yet");
            screen = fill(&room, &screen, "strengths-rate", &[player], &[strength]).await;
        }
        assert_says(&screen, ": 4.5");

        let narrow = fill(&room, &screen, "strengths-rules", &[], &["0", ""]).await;
        assert_says(&room.click(HOST, &narrow, "swap-preview").await, "0.125");
        let wider = fill(&room, &screen, "strengths-rules", &[], &["0,2", "1"]).await;
        let preview = room.click(HOST, &wider, "swap-preview").await;
        in_english(&room, &text(&preview), "24 possible outcomes");

        fill(&room, &screen, "strengths-rate", &[8], &[""]).await;
        room.click(HOST, &preview, "preview-confirm").await;
        assert_eq!(room.show.current_swap(&room.guild).await.unwrap(), None);
    }
}

#[tokio::test]
async fn slips_in_the_forms_are_named_and_change_nothing() {
    let room = Room::new("en").await;
    let rules = rules_screen(&room, &[12, 13]).await;
    let screen = room.click(HOST, &rules, "strengths-open").await;
    for typed in ["high", "1,500", "inf", "1e99"] {
        assert_says(&fill(&room, &screen, "strengths-rate", &[1], &[typed]).await, "Give a number");
    }
    assert_says(&fill(&room, &screen, "strengths-rate", &[HOST], &["1"]).await, "not in this draw");
    for (typed, cause) in [(["-1", ""], "below zero"), (["1", "0"], "whole number from 1")] {
        assert_says(&fill(&room, &screen, "strengths-rules", &[], &typed).await, cause);
    }
    assert_eq!(text(&room.click(HOST, &rules, "strengths-open").await), text(&screen));

    let captains = captains_screen(&room, &rules).await;
    for typed in [["", "5"], ["", "0s"], ["", "31 days"], ["", "5m ago"]] {
        assert_says(&fill(&room, &captains, "draft-terms", &[], &typed).await, "with its unit");
    }
    assert_says(&fill(&room, &captains, "draft-terms", &[], &["1-2-2", ""]).await, "a letter for");
    let captains = fill(&room, &captains, "draft-terms", &[], &["ABC", ""]).await;
    assert_says(&room.choose(HOST, &captains, "draft-captains", [1, 2]).await, "first 2 letters");
}

#[tokio::test]
async fn a_category_with_several_values_can_be_spread() {
    let room = Room::new("en").await;
    let cook = |profile: Profile<u64>| profile.several("jobs", ["cook", "diver"]);
    room.show.edit_castlists(&room.guild, |it| it.edit_profile(1, cook)).await.unwrap();
    let offered = choices(&room, &rules_screen(&room, &[12, 13]).await, "rules-add");
    assert!(offered.iter().any(|(_, label)| label == "spread \"jobs\" evenly"), "{offered:?}");
}

#[tokio::test]
async fn odds_that_cannot_be_counted_are_estimated_and_say_so() {
    let room = Room::new("en").await;
    for id in 100..152 {
        room.roster.add_member(&room.guild, GuildMember::new(id, format!("p{id}"), [10]));
    }
    let rules = rules_screen(&room, &[10, 11, 12, 13]).await;
    // Strengths this varied give too many different sums to count.
    let rate = |castlists: &mut Castlists<u64, u64>| {
        (1..=8).chain(100..152).try_for_each(|id: u32| {
            castlists.edit_profile(id.into(), |it| it.strength(id.pow(4) % 999_983))
        })
    };
    room.show.edit_castlists(&room.guild, rate).await.unwrap();
    let screen = room.click(HOST, &rules, "strengths-open").await;
    let screen = fill(&room, &screen, "strengths-rules", &[], &["200000", ""]).await;
    let preview = room.click(HOST, &screen, "swap-preview").await;
    assert_says(&preview, "too intricate to count");
    let odds = room.choose(HOST, &preview, "preview-odds", [1]).await;
    assert_says(&odds, "Dune about 2");
    assert_says(&odds, "These are estimates from");
}

#[tokio::test]
async fn an_expansion_has_odds_and_can_be_verified() {
    let room = Room::new("en").await;
    let rules = rules_screen(&room, &[10, 11, 12, 13]).await;
    let templates = choices(&room, &rules, "templates-pick");
    let (expansion, _) = templates.iter().find(|(_, name)| name == "Expansion").unwrap();
    let rules = room.choose(HOST, &rules, "templates-pick", [expansion]).await;
    let preview = room.click(HOST, &rules, "swap-preview").await;
    assert_says(&preview, "216 possible outcomes");
    let sources = room.click(HOST, &preview, "preview-verifiable").await;
    assert_says(&room.choose(HOST, &sources, "verifiable-contributors", [1]).await, "Commitment");
}

#[tokio::test]
async fn a_draft_has_an_order_rules_a_clock_and_withdrawals() {
    for locale in LOCALES {
        let room = Room::new(locale).await;
        let rules = rules_screen(&room, &[12, 13]).await;
        let rules = room.choose(HOST, &rules, "rules-together", [1, 3, 4, 5]).await;
        let captains = captains_screen(&room, &rules).await;
        let captains = fill(&room, &captains, "draft-terms", &[], &["b a", "5 min"]).await;
        in_english(&room, &text(&captains), "The picks go BA");

        let draft = room.choose(HOST, &captains, "draft-captains", [1, 2]).await;
        let offered = choices(&room, &draft, "draft-pick");
        assert!(offered.iter().map(|(id, _)| id).eq(["6", "7", "8"]));
        in_english(&room, &text(&draft), "3 players cannot be picked now");
        in_english(&room, &news(&room).await, "It is drawn for them");

        room.clock.advance(Duration::from_mins(5));
        in_english(&room, &news(&room).await, "Time is up: Cove draws p");

        let question = room.choose(HOST, &draft, "draft-withdraw", [2]).await;
        room.click(3, &question, "draft-withdraw-yes").await;
        assert_eq!(news(&room).await, "", "only a host may");
        let after = room.click(HOST, &question, "draft-withdraw-yes").await;
        in_english(&room, &text(&after), "These rules can no longer hold");
        in_english(&room, &news(&room).await, "is now the captain of Cove");
    }
}

async fn receipt(show: &Showrunner<u64, u64>, room: &Room) -> Card {
    show.add_tribe(&room.guild, &10, None).await.unwrap();
    let request = SwapRequest::new(HOST, room.channel.clone(), [12, 13]).archive_name("Old");
    let request = request.pace(Duration::ZERO).rule(Rule::apart([1, 3]));
    show.commit_to_swap(&room.guild, &request, &Randomness::Contributions(vec![1])).await.unwrap();
    show.contribute(&room.guild, FIRST, &1, "rice").await.unwrap();
    while let Some(next) = show.run_due().await.unwrap() {
        room.clock.advance_to(next);
    }
    let mut cards = room.news().await.into_iter().flat_map(|(_, cards)| cards);
    cards.find(|card| card.blocks.iter().any(|it| matches!(it, Block::File(..)))).unwrap()
}

#[tokio::test]
async fn a_receipt_links_the_page_that_checks_it() {
    const PAGE: &str = "https://example.org/our_game/receipt.html";
    let mut room = Room::new("en").await;
    room.screens = room.screens.clone().receipt_page(PAGE).unwrap();
    assert_says(&receipt(&room.show, &room).await, PAGE);

    let room = Room::new("en").await;
    assert!(!text(&receipt(&room.show, &room).await).contains("browser"));
    for address in ["example.org", "https://", "https://example.org/a b", "https://a/<@1>"] {
        let refused = Screens::<u64, u64>::new().receipt_page(address).err();
        assert_eq!(refused, Some(ScreensError::BadAddress(address.to_owned())));
    }
}
