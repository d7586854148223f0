//! The roles, cards and sets that came after the first release, on the screens.

use std::time::Duration;

use showrunner::avalon::{Phase, Preset, Role, RoleConfig};
use showrunner::{Audience, AvalonState, AvalonTimers};
use showrunner_screens::{Block, Card, Input, Options, Screens, Token};

use super::night::Night;
use super::{Plot, Seen, Table, state};
use crate::room::{LOCALES, Room, assert_says, text};

fn selects(card: &Card) -> impl Iterator<Item = &[showrunner_screens::Choice]> {
    card.blocks.iter().filter_map(|block| match block {
        Block::Select(_, select) => match &select.options {
            Options::Choices(choices) => Some(&choices[..]),
            _ => None,
        },
        _ => None,
    })
}

async fn lobby(room: &Room, players: u64) -> Card {
    room.run(1, "avalon open").await;
    let lobby = room.run(1, "avalon status").await;
    for id in 2..=players {
        room.click(id, &lobby, "avalon-join").await;
    }
    lobby
}

#[tokio::test]
async fn the_lobby_offers_every_role_with_a_line_that_fits_the_smallest_front_end() {
    for locale in ["en", "es"] {
        let room = Room::new(locale).await;
        let lobby = lobby(&room, 1).await;
        assert!(selects(&lobby).all(|choices| choices.len() <= 10));
        for choice in selects(&lobby).flatten() {
            assert!(
                (1..=100).contains(&choice.description.to_string().chars().count()),
                "{choice:?}"
            );
        }

        let mut explained = String::new();
        for (menu, choices) in ["avalon-menu-roles", "avalon-menu-good", "avalon-menu-evil"]
            .into_iter()
            .zip(selects(&lobby).skip(1))
        {
            for choice in choices {
                room.choose(1, &lobby, menu, [&choice.value]).await;
                explained += &text(&room.click(5, &lobby, "avalon-guide").await);
            }
        }
        for role in Role::all() {
            let name = room.screens.say(&showrunner_screens::ToText::to_text(role), locale);
            assert!(explained.contains(&format!("\n{name}: ")), "{name}");
        }
    }
}

#[tokio::test]
async fn a_ready_made_set_fits_the_players_who_have_joined() {
    for (players, value, size, preset) in [
        (1, "lovers", 5, Preset::Lovers),
        (8, "classic", 8, Preset::Classic),
        (5, "inquisition", 7, Preset::Inquisition),
    ] {
        let room = Room::new("en").await;
        let lobby = lobby(&room, players).await;
        room.choose(1, &lobby, "avalon-menu-cards", ["excalibur"]).await;
        assert_says(&room.choose(9, &lobby, "avalon-menu-sets", [value]).await, "Only @1");
        room.choose(1, &lobby, "avalon-menu-sets", [value]).await;
        assert!(
            matches!(state(&room).await, AvalonState::Lobby { config, .. } if Some(config) == preset.config(size))
        );
    }
}

#[tokio::test]
async fn each_select_leaves_the_others_alone_and_a_clash_is_named() {
    let room = Room::new("en").await;
    let lobby = lobby(&room, 7).await;
    let choose =
        async |menu, values: &str| room.choose(1, &lobby, menu, values.split_whitespace()).await;
    let clash = choose("avalon-menu-good", "melron merlin-pure").await;
    assert_says(&clash, "⛔ Melron cannot be dealt with Merlin Pure.");
    assert_says(&room.click(1, &lobby, "avalon-start").await, "Melron cannot be dealt");
    assert!(selects(&clash).nth(1).unwrap()[0].is_selected, "Merlin stays chosen");
    choose("avalon-menu-good", "melron tristan").await;
    choose("avalon-menu-cards", "ref-of-the-rain quiz").await;
    choose("avalon-menu-rules", "lady").await;
    assert_says(
        &choose("avalon-menu-roles", "merlin mordred").await,
        "Roles: Merlin, Tristan, Isolde, Melron, Assassin, Mordred, Minion\n\
         With: Lady of the Lake, Ref of the Rain, Merlin quiz",
    );
    assert_says(&choose("avalon-menu-sets", "").await, "could not be read");
}

/// The card with every digit blanked, so that only who is named may differ.
fn shape(card: &Card) -> String {
    let label = "(Hitberon)";
    let shown = text(card).replace(char::is_numeric, "#");
    format!(
        "{:?} {} {}",
        card.accent,
        shown.matches(label).count(),
        shown.replace(&format!(" {label}"), "")
    )
}

#[tokio::test]
async fn melron_and_moregano_are_shown_what_merlin_and_morgana_are() {
    for (intel, rules, evil) in
        [("standard", "", "hitberon"), ("decoy", "ring", ""), ("split", "", "mordred-assassin")]
    {
        let room = &Room::new("en").await;
        let options = [
            ("roles", "merlin morgana"),
            ("good", "melron moregano"),
            ("evil", evil),
            ("intel", intel),
            ("rules", rules),
        ];
        let table = Table::start(room, 7, &options).await;
        let news = room.news().await;
        let dealt =
            |id| &news.iter().find(|(it, _)| it.audience == Audience::Player(id)).unwrap().1[0];

        let [merlin, melron, morgana, moregano] =
            [Role::Merlin, Role::Melron, Role::Morgana, Role::Moregano]
                .map(|role| table.holder(role));
        let mut shown = [merlin, melron, morgana, moregano].map(|id| (id, vec![shape(dealt(id))]));
        // Each pair goes on a quest together, tries both cards, and looks at its role afterwards.
        for (quest, pair) in shown.chunks_mut(2).enumerate() {
            let mut team = vec![pair[0].0, pair[1].0];
            team.extend((quest == 1).then_some(merlin));
            let board = &table.send(&team).await;
            for (id, screens) in pair.iter_mut() {
                for button in ["avalon-fail", "avalon-success", "avalon-my-role", "avalon-guide"] {
                    // Who is still awaited, and so whether the step is stale, is public.
                    let card = shape(&room.click(*id, board, button).await);
                    screens.push(card.split("\nWaiting for").next().unwrap().to_owned());
                }
            }
            assert_eq!(pair[0].1, pair[1].1);
            assert!(!pair[1].1[0].contains("Melron") && !pair[1].1[0].contains("Moregano"));
        }
        assert!(
            shown[1].1[1].contains("cannot play that card")
                && shown[3].1[1].contains("You played Fail.")
        );
        let board = room.run(1, "avalon status").await;
        room.click(merlin, &board, "avalon-success").await;
        assert_says(&room.run(1, "avalon status").await, "(fail cards: 1)");
    }
}

#[tokio::test]
async fn the_channel_learns_nothing_of_the_attempt_until_the_quiz_closes() {
    let room = &Room::new("en").await;
    let table = Table::start(room, 5, &[("cards", "quiz")]).await;
    table
        .play(&mut Seen::default(), Plot::Hit("avalon-name-merlin"), |phase| {
            matches!(phase, Phase::Quiz { .. })
        })
        .await;
    let (_, cards) = room.news().await.pop().unwrap();
    let (board, merlin) = (&cards[0], table.holder(Role::Merlin));
    assert_says(board, "stays secret until the quiz closes");
    assert!(
        !text(board).contains('@') && !text(&room.run(1, "avalon status").await).contains("wins")
    );

    assert_says(&room.click(8, board, "avalon-skip").await, "You are not playing");
    assert_says(&room.click(merlin, board, "avalon-skip").await, "You skipped the quiz.");
    assert_says(&room.click(merlin, board, "avalon-skip").await, "already answered");
    for id in (1..=5).filter(|&id| id != merlin) {
        let list = room.click(id, board, "avalon-guess").await;
        assert_says(&room.choose(id, &list, "avalon-players", [merlin]).await, "You guessed");
    }
    let cards: Vec<Card> = room.news().await.into_iter().flat_map(|(_, cards)| cards).collect();
    assert_says(&cards[0], &format!("is the assassin, and names p{merlin} as Merlin"));
    assert_says(
        &cards[1],
        &format!("p{merlin}: 4 votes · 🏆 Most votes · 🧙 The real Merlin\nSkipped: 1."),
    );
}

#[tokio::test]
async fn an_attempt_that_was_tampered_with_is_refused() {
    let room = &Room::new("en").await;
    let table = Table::start(room, 5, &[("good", "tristan")]).await;
    table.play(&mut Seen::default(), Plot::Escape, |phase| *phase == Phase::Assassination).await;
    let (assassin, board) = (table.holder(Role::Assassin), room.run(1, "avalon status").await);
    let merlin = table.holder(Role::Merlin);
    assert_says(&room.click(merlin, &board, "avalon-make-attempt").await, "not your move");
    let lists = room.click(assassin, &board, "avalon-make-attempt").await;
    assert_says(
        &room.choose(assassin, &lists, "avalon-pick-lovers", [merlin]).await,
        "two different players",
    );
    assert_says(
        &room.choose(assassin, &lists, "avalon-pick-merlin", [77]).await,
        "@77 is not playing",
    );

    let at = room
        .control(&board, "avalon-make-attempt")
        .action()
        .replace(r#"{"Choose":"#, "")
        .replace('}', "");
    for (rest, refusal) in
        [(r#""lovers",[0,99]"#, "could not be read"), (r#""cleric",[0]"#, "without the Cleric")]
    {
        let token = Token::new("avp", format!(r#"{{"Attempt":[{at},{rest}]}}"#));
        assert_says(
            &room.send(assassin, Input::Click { token, values: Vec::new() }).await,
            refusal,
        );
    }
}

/// All that one game with most of the additions says, in each language.
#[tokio::test]
async fn a_game_with_most_of_the_additions_reads_well() {
    for locale in &LOCALES[..2] {
        let room = &Room::new(locale).await;
        let options = [
            ("roles", "merlin morgana"),
            ("good", "moregano good-lancelot cleric"),
            ("cards", "lady-of-the-sea sire-of-the-sea excalibur quiz"),
        ];
        let table = Table::start(room, 7, &options).await;
        let mut shown =
            vec![text(&room.click(1, &room.run(1, "avalon status").await, "avalon-guide").await)];
        let seen = &mut Seen::default();
        table
            .play(seen, Plot::Hit("avalon-pick-cleric"), |phase| {
                matches!(phase, Phase::Quiz { .. })
            })
            .await;
        for id in 1..=7 {
            shown.push(text(&room.run(id, "avalon role").await));
        }
        shown.push(text(&room.run(1, "avalon status").await));
        table.play(seen, Plot::Escape, |_| false).await;
        shown.push(text(&room.run(1, "avalon status").await));
        insta::assert_snapshot!(*locale, shown.join("\n\n"));
    }
}

#[tokio::test]
async fn excaliburs_question_says_that_the_cards_are_in_and_nothing_of_the_assassin() {
    let night = Night::gather(5, RoleConfig::new().excalibur(true), AvalonTimers::new()).await;
    night.show.start_avalon(&super::night::guild(), &night.game).await.unwrap();
    night.play_until(|view| matches!(view.phase, Phase::UseExcalibur { .. })).await;
    let (_, last) = night.pass(Duration::ZERO).await.pop().unwrap();
    let said = text(&Screens::new().announcement(&last)[0]);
    assert!(said.starts_with("The cards are in.") && !said.contains("assassin"), "{said}");
}
