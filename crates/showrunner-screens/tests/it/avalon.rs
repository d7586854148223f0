//! Whole games through the screens, until every sight, prompt, phase and event has been shown.

mod abandoned;
mod added;
mod first_release;
mod night;
mod records;
mod seats;
mod timed_secrets;
mod timers;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use showrunner::avalon::{Card as QuestCard, Game, Phase, Prompt, Role, SeatView, Side, Token};
use showrunner::{AvalonEvent, AvalonId, AvalonState, Message};
use showrunner_screens::{Block, Card, Input};

use crate::room::{LOCALES, Room, assert_says};
use crate::variants::{assert_covers, stored_variant, variant};

#[derive(Clone, Copy, PartialEq)]
enum Plot {
    /// Good wins the quests, and the assassin misses.
    Escape,
    /// Good wins the quests, and the assassin is right, through the control with this label.
    Hit(&'static str),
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
                AvalonEvent::Joined(_) => continue,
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

/// A game in play, and who really has which role.
struct Table<'a> {
    room: &'a Room,
    game: AvalonId,
    roles: Vec<(u64, Role)>,
}

impl<'a> Table<'a> {
    /// `options` are the lobby's selects, each with the values to choose in it.
    async fn start(room: &'a Room, players: u64, options: &[(&str, &str)]) -> Self {
        room.run(1, "avalon open").await;
        let lobby = room.run(1, "avalon status").await;
        for menu in [
            "avalon-menu-roles",
            "avalon-menu-good",
            "avalon-menu-evil",
            "avalon-menu-intel",
            "avalon-menu-rules",
            "avalon-menu-cards",
        ] {
            for (_, values) in options.iter().filter(|(name, _)| menu.ends_with(name)) {
                room.choose(1, &lobby, menu, values.split_whitespace()).await;
            }
        }
        for id in 2..=players {
            room.click(id, &lobby, "avalon-join").await;
        }
        assert_says(
            &room.click(1, &lobby, "avalon-start").await,
            &room.words("avalon-lobby-started"),
        );
        Self::find(room).await
    }

    /// The game that is in play in the room's channel.
    async fn find(room: &'a Room) -> Self {
        // No screen tells Melron from Merlin, so the true roles come from a backup.
        let backup = room.show.backup_with_secrets(&room.guild).await.unwrap();
        let backup: serde_json::Value = serde_json::from_str(&backup).unwrap();
        let mut records = backup["records"].as_array().unwrap().iter();
        let record =
            records.find(|it| it["kind"] == "avalon" && it["id"] == room.channel.to_string());
        let saved: Game<u64> =
            serde_json::from_value(record.unwrap()["state"]["stage"]["game"].clone()).unwrap();
        let roles =
            saved.deal().secrets().players.into_iter().map(|it| (it.id, it.revealed_special_role));
        let game = room.show.avalon_table(&room.guild, &room.channel).await.unwrap().unwrap().id;
        Self { room, game, roles: roles.collect() }
    }

    fn holder(&self, role: Role) -> u64 {
        self.roles.iter().find(|it| it.1 == role).unwrap().0
    }

    async fn seat(&self, id: u64) -> SeatView<u64> {
        self.room.show.avalon_seat(&self.room.guild, &self.game, &id).await.unwrap()
    }

    async fn pick(&self, id: u64, board: &Card, button: &'static str, ids: &[u64]) -> Card {
        self.room.choose(id, &self.room.click(id, board, button).await, "avalon-players", ids).await
    }

    /// Proposes and approves `team`, and gives the board that asks for its cards.
    async fn send(&self, team: &[u64]) -> Card {
        let status = async || self.room.run(1, "avalon status").await;
        self.pick(self.seat(1).await.public.leader, &status().await, "avalon-choose-team", team)
            .await;
        let board = status().await;
        for &(id, _) in &self.roles {
            self.room.click(id, &board, "avalon-approve").await;
        }
        status().await
    }

    /// Plays to the end, or until a phase `is_enough`.
    async fn play(&self, seen: &mut Seen, plot: Plot, is_enough: impl Fn(&Phase<u64>) -> bool) {
        for &(id, _) in self.roles.iter().cycle() {
            let view = self.seat(id).await;
            if is_enough(&view.public.phase) {
                return;
            } else if matches!(view.public.phase, Phase::Over(_)) {
                break;
            }
            let Some(prompt) = &view.prompt else { continue };
            seen.add("showrunner-avalon::Prompt", prompt);
            self.answer(id, &view, &seen.look(self.room).await, plot).await;
            let after = self.seat(id).await;
            assert!(
                after.prompt.is_none() || after.public.step != view.public.step,
                "it was refused"
            );
        }
        seen.look(self.room).await;
        for &(id, _) in &self.roles {
            self.room.run(id, "avalon role").await;
        }
    }

    async fn answer(&self, id: u64, view: &SeatView<u64>, board: &Card, plot: Plot) -> Card {
        let is_evils_day = matches!(plot, Plot::Sabotage | Plot::Deadlock);
        let click = async |button| self.room.click(id, board, button).await;
        match view.prompt.as_ref().unwrap() {
            Prompt::Propose(size) => {
                // The Lancelots go last, since either may have to fail.
                let mut players = self.roles.clone();
                players.sort_by_key(|(_, role)| {
                    (
                        matches!(role, Role::GoodLancelot | Role::EvilLancelot),
                        (role.side() == Side::Good) == is_evils_day,
                    )
                });
                let team: Vec<u64> = players.iter().map(|it| it.0).take(*size).collect();
                self.pick(id, board, "avalon-choose-team", &team).await
            }
            Prompt::Vote if plot == Plot::Deadlock => click("avalon-reject").await,
            Prompt::Vote => click("avalon-approve").await,
            Prompt::Quest(cards) if is_evils_day && cards.contains(&QuestCard::Fail) => {
                click("avalon-fail").await
            }
            Prompt::Quest(_) => click("avalon-success").await,
            Prompt::Inspect(others) => {
                let is_lady =
                    matches!(view.public.phase, Phase::Lady { token: Token::LadyOfTheLake, .. });
                let button = if is_lady { "avalon-use-lady" } else { "avalon-use-token" };
                self.pick(id, board, button, &others[..1]).await
            }
            Prompt::GiveExcalibur(team) => self.pick(id, board, "avalon-give", &team[..1]).await,
            Prompt::UseExcalibur(team) if view.public.quest == 1 => {
                self.pick(id, board, "avalon-turn", &team[..1]).await
            }
            Prompt::UseExcalibur(_) => click("avalon-pass").await,
            Prompt::Guess(_) if id == 1 => click("avalon-skip").await,
            Prompt::Guess(others) => self.pick(id, board, "avalon-guess", &others[..1]).await,
            prompt => {
                self.room.click(id, &self.aim(id, prompt, board, plot).await, "avalon-strike").await
            }
        }
    }

    /// The assassin's screens, up to the question whether they are sure.
    async fn aim(&self, id: u64, prompt: &Prompt<u64>, board: &Card, plot: Plot) -> Card {
        match (prompt, plot) {
            (Prompt::Assassinate(others), _) => {
                let is_wanted =
                    |it: &&u64| (**it == self.holder(Role::Merlin)) == (plot != Plot::Escape);
                self.pick(
                    id,
                    board,
                    "avalon-name-merlin",
                    &[*others.iter().find(is_wanted).unwrap()],
                )
                .await
            }
            (Prompt::Strike { .. }, Plot::Hit(list)) => {
                let roles: &[Role] = match list {
                    "avalon-pick-lovers" => &[Role::Tristan, Role::Isolde],
                    "avalon-pick-guinevere" => &[Role::Guinevere],
                    _ => &[Role::Cleric],
                };
                let lists = self.room.click(id, board, "avalon-make-attempt").await;
                self.room
                    .choose(id, &lists, list, roles.iter().map(|&role| self.holder(role)))
                    .await
            }
            (Prompt::Unmask { roles, .. }, _) => {
                let lists = self.room.click(id, board, "avalon-name-role").await;
                let Block::Select(token, _) = &lists.blocks[1] else { panic!("no list") };
                let values = vec![self.holder(roles[0]).to_string()];
                self.room.send(id, Input::Click { token: token.clone(), values }).await
            }
            _ => panic!("this test cannot answer {}", stored_variant(prompt)),
        }
    }
}

#[tokio::test]
async fn everything_that_a_game_can_show_has_words() {
    use Plot::{Deadlock, Escape, Hit, Sabotage};
    for locale in LOCALES {
        let (room, seen) = (&Room::new(locale).await, &mut Seen::default());
        let games: [(u64, &[_], Plot); 9] = [
            (
                7,
                &[("roles", "merlin percival morgana"), ("intel", "split"), ("rules", "lady ring")],
                Escape,
            ),
            (5, &[("roles", "merlin mordred"), ("intel", "decoy")], Hit("avalon-name-merlin")),
            (7, &[("roles", "merlin lunatic brute oberon"), ("intel", "oberon")], Sabotage),
            (5, &[("roles", "merlin chaos")], Deadlock),
            (5, &[("rules", "fifth")], Deadlock),
            (
                5,
                &[("good", "merlin-pure tristan"), ("evil", "mordred-assassin hitberon")],
                Hit("avalon-pick-lovers"),
            ),
            (
                5,
                &[("good", "cleric troublemaker"), ("cards", "lady-of-the-sea excalibur")],
                Hit("avalon-pick-cleric"),
            ),
            (
                5,
                &[
                    ("good", "melron"),
                    ("evil", "trickster revealer"),
                    ("intel", "split"),
                    ("cards", "ref-of-the-rain sire-of-the-sea quiz"),
                ],
                Sabotage,
            ),
            (5, &[("good", "good-lancelot guinevere")], Hit("avalon-pick-guinevere")),
        ];
        for (players, options, plot) in games {
            Table::start(room, players, options).await.play(seen, plot, |_| false).await;
        }
        // Two decks in five have a switch on top.
        while !seen.0["showrunner-avalon::PrivateEvent"].contains("RoleNow") {
            let (players, options, plot) = games[8];
            Table::start(room, players, options).await.play(seen, plot, |_| false).await;
        }

        Table::start(room, 5, &[]).await;
        for id in 1..=3 {
            room.click(id, &room.run(id, "avalon end").await, "avalon-end-shown").await;
        }
        seen.look(room).await;
        room.run(1, "avalon open").await;
        seen.look(room).await;
        room.click(1, &room.run(1, "avalon cancel").await, "avalon-call-off").await;
        seen.look(room).await;

        assert_eq!(seen.0.len(), 7, "{:?}", seen.0.keys());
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
