//! Whole games through the screens, until every sight, prompt, phase and event has been shown.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use showrunner::avalon::{Card as QuestCard, Prompt, Role, Side};
use showrunner::{AvalonEvent, AvalonState, Message};
use showrunner_screens::Card;

use crate::room::{LOCALES, Room, assert_says};
use crate::variants::{assert_covers, stored_variant, variant};

#[derive(Clone, Copy, PartialEq)]
enum Plot {
    MerlinEscapes,
    MerlinFalls,
    Sabotage,
    Deadlock,
}

/// The variants that were shown, by the path of their enum.
#[derive(Default)]
struct Seen(BTreeMap<&'static str, BTreeSet<String>>);

impl Seen {
    fn add(&mut self, path: &'static str, value: &impl Serialize) {
        self.0.entry(path).or_default().insert(stored_variant(value));
    }

    /// Shows the news and the status, and gives the status.
    async fn look(&mut self, room: &Room) -> Card {
        for (announcement, cards) in room.news().await {
            let Message::Avalon { event, .. } = announcement.message else { continue };
            self.add("showrunner::AvalonEvent", &event);
            match &event {
                AvalonEvent::Moved { events, view, .. } => {
                    self.add("showrunner-avalon::Phase", &view.phase);
                    for event in events {
                        self.add("showrunner-avalon::PublicEvent", event);
                    }
                    continue;
                }
                AvalonEvent::Dealt(view) => self.add("showrunner-avalon::Sight", &view.sight),
                AvalonEvent::Learned(event) => self.add("showrunner-avalon::PrivateEvent", event),
                AvalonEvent::Ended(ending) => {
                    self.add("showrunner-avalon::WinReason", &ending.outcome.reason);
                }
                _ => {}
            }
            assert_eq!(cards.len(), 1);
        }
        self.0.entry("showrunner::AvalonState").or_default().insert(variant(&state(room).await));
        room.run(1, "avalon status").await
    }
}

async fn state(room: &Room) -> AvalonState<u64> {
    room.show.avalon_table(&room.guild, &room.channel).await.unwrap().unwrap().state
}

/// `options` are the values to choose among the roles, the intel and the rules.
async fn play(room: &Room, seen: &mut Seen, players: u64, options: [&str; 3], plot: Plot) {
    room.run(1, "avalon open").await;
    let lobby = seen.look(room).await;
    for (menu, values) in
        ["avalon-menu-roles", "avalon-menu-intel", "avalon-menu-rules"].into_iter().zip(options)
    {
        room.choose(1, &lobby, menu, values.split_whitespace()).await;
    }
    for id in 2..=players {
        room.click(id, &lobby, "avalon-join").await;
    }
    assert_says(&room.click(1, &lobby, "avalon-start").await, &room.words("avalon-lobby-started"));

    let game = room.show.avalon_table(&room.guild, &room.channel).await.unwrap().unwrap().id;
    let seat = async |id| room.show.avalon_seat(&room.guild, &game, &id).await.unwrap();
    let mut evil_first = Vec::new();
    for id in 1..=players {
        room.run(id, "avalon role").await;
        evil_first.push((seat(id).await.role.role, id));
    }
    evil_first.sort_by_key(|(role, _)| role.side() == Side::Good);
    let merlin = evil_first.iter().find(|(role, _)| *role == Role::Merlin).unwrap().1;

    for id in (1..=players).cycle() {
        let view = seat(id).await;
        let Some(prompt) = view.prompt else {
            if matches!(state(room).await, AvalonState::Over(_)) {
                break;
            }
            continue;
        };
        seen.add("showrunner-avalon::Prompt", &prompt);
        let board = &seen.look(room).await;
        let pick = async |button, ids: Vec<u64>| {
            room.choose(id, &room.click(id, board, button).await, "avalon-players", ids).await
        };
        match prompt {
            Prompt::Propose(size) => {
                pick("avalon-choose-team", evil_first[..size].iter().map(|it| it.1).collect()).await
            }
            Prompt::Vote if plot == Plot::Deadlock => room.click(id, board, "avalon-reject").await,
            Prompt::Vote => room.click(id, board, "avalon-approve").await,
            Prompt::Quest(cards)
                if cards.contains(&QuestCard::Fail)
                    && matches!(plot, Plot::Sabotage | Plot::Deadlock) =>
            {
                room.click(id, board, "avalon-fail").await
            }
            Prompt::Quest(_) => room.click(id, board, "avalon-success").await,
            Prompt::Inspect(others) => pick("avalon-use-lady", vec![others[0]]).await,
            Prompt::Assassinate(others) => {
                let target =
                    others.into_iter().find(|it| (*it == merlin) == (plot == Plot::MerlinFalls));
                let question = pick("avalon-name-merlin", Vec::from_iter(target)).await;
                room.click(id, &question, "avalon-strike").await
            }
            _ => panic!("this test cannot answer {}", stored_variant(&prompt)),
        };
        let after = seat(id).await;
        assert!(after.prompt.is_none() || after.public.step != view.public.step, "it was refused");
    }
    seen.look(room).await;
}

#[tokio::test]
async fn everything_that_a_game_can_show_has_words() {
    for locale in LOCALES {
        let (room, seen) = (&Room::new(locale).await, &mut Seen::default());
        play(room, seen, 7, ["merlin percival morgana", "split", "lady ring"], Plot::MerlinEscapes)
            .await;
        play(room, seen, 5, ["merlin mordred", "decoy", ""], Plot::MerlinFalls).await;
        play(room, seen, 7, ["merlin lunatic brute oberon", "oberon", ""], Plot::Sabotage).await;
        play(room, seen, 5, ["merlin chaos", "standard", ""], Plot::Deadlock).await;
        play(room, seen, 5, ["merlin", "standard", "fifth"], Plot::Deadlock).await;

        room.run(1, "avalon open").await;
        room.click(1, &room.run(1, "avalon cancel").await, "avalon-call-off").await;
        seen.look(room).await;

        assert_eq!(seen.0.len(), 8, "{:?}", seen.0.keys());
        for (path, variants) in std::mem::take(&mut seen.0) {
            assert_covers(path, variants);
        }
    }
}

#[tokio::test]
async fn a_spanish_lobby_counts_and_warns() {
    let room = Room::new("es").await;
    assert_says(&room.run(1, "avalon estado").await, "Empieza una con /avalon abrir.");
    room.run(1, "avalon abrir").await;
    let lobby = room.run(1, "avalon estado").await;
    assert_says(
        &lobby,
        "Jugadores (1/10): @1\nFaltan 4 más. Con 5:\nRoles: Merlín, 2 × Siervo leal, Asesino, Esbirro",
    );
    for id in 2..=4 {
        room.click(id, &lobby, "avalon-join").await;
    }
    assert_says(
        &room.choose(1, &lobby, "avalon-menu-roles", ["merlin", "percival", "brute"]).await,
        "Falta 1 más. Con 5:\n⛔ El rol de Bruto necesita 7 jugadores o más.",
    );
    assert_says(&room.click(2, &lobby, "avalon-start").await, "Solo @1 o un anfitrión");
}

/// A lobby that an earlier release posted sends these back.
#[tokio::test]
async fn a_posted_lobby_keeps_its_values() {
    let room = Room::new("en").await;
    room.run(1, "avalon open").await;
    let lobby = room.run(1, "avalon status").await;
    for (menu, values) in [
        ("avalon-menu-roles", "merlin percival morgana mordred oberon chaos lunatic brute"),
        ("avalon-menu-intel", "standard decoy split oberon"),
        ("avalon-menu-rules", "lady ring fifth"),
    ] {
        for value in values.split(' ') {
            assert_says(&room.choose(1, &lobby, menu, [value]).await, "Hosted by");
        }
        assert_says(&room.choose(1, &lobby, menu, ["gawain"]).await, "could not be read");
    }
}
