//! A guild's results.

use showrunner::avalon::Role::{Assassin, Merlin, Minion, Servant};
use showrunner::avalon::{MerlinMode, RoleConfig, Side, StepKind};
use showrunner::{AvalonEvent, AvalonTally, Commit, Key, Record, Store, Version, Write};
use showrunner_testkit::Call;

use super::night::{MINUTE, Night, SECOND, at, event, guild, request, timed};
use super::timers::FIVE;
use super::{Plot, Seen, Table};
use crate::room::{LOCALES, Room, text};

fn pair(tally: AvalonTally) -> (u32, u32) {
    (tally.games, tally.wins)
}

impl Night {
    async fn games_of(&self, player: u64) -> u32 {
        self.show.avalon_record(&guild(), &player).await.unwrap().total().games
    }
}

#[tokio::test]
async fn a_game_counts_once_and_not_before_its_quiz_has_closed() {
    for closed_by_a_new_lobby in [false, true] {
        let night = Night::deal(&FIVE, |it| it.merlin_quiz(true), timed()).await;
        night.play_until(at(StepKind::Quiz)).await;
        night.pass(59 * SECOND).await;
        assert!(!night.backup().await.contains("wins"));
        night.clock.advance(SECOND);
        if closed_by_a_new_lobby {
            night.show.open_avalon(&guild(), &request(RoleConfig::new())).await.unwrap();
        }
        night.pass(MINUTE).await;
        night.show.prune(&guild(), night.show.now()).await.unwrap();

        // The assassin named the first player, who is Merlin.
        for (player, role) in (1..).zip(FIVE) {
            let record = night.show.avalon_record(&guild(), &player).await.unwrap();
            let won = (1, u32::from(role.side() == Side::Evil));
            assert_eq!((record.roles[0].0, pair(record.side(role.side()))), (role, won));
            assert_eq!(pair(record.total()), won);
        }
        let totals = night.show.avalon_totals(&guild()).await.unwrap();
        let [merlin] = totals.merlin[..] else { panic!("{totals:?}") };
        assert_eq!((pair(totals.good), merlin.mode), ((1, 0), MerlinMode::Standard));
        assert_eq!((pair(merlin.tally), merlin.hunted, merlin.found), ((1, 0), 1, 1));
    }
}

#[tokio::test]
async fn an_ending_costs_the_same_after_a_million_games() {
    let mut costs = Vec::new();
    for games in [1, 1_000_000] {
        let night =
            Night::deal(&[Servant, Servant, Servant, Minion, Minion], |it| it, timed()).await;
        let counts = format!(r#"{{"roles":[["servant",{{"games":{games},"wins":0}}]]}}"#);
        let body =
            format!(r#"{{"format":1,"schedule":"idle","state":{{"format":1,"counts":{counts}}}}}"#);
        let key = Key::new(guild(), "avalon-player", "1");
        let record = Record::new(key.clone(), Version::new(1), body.clone(), None);
        night.store.commit(&Commit::new([Write::Insert(record)])).await.unwrap();
        night.play_until(|_| false).await;
        assert_eq!(night.games_of(1).await, games + 1);
        assert_eq!(night.store.load(&key).await.unwrap().unwrap().body().len(), body.len());
        assert!(night.show.avalon_totals(&guild()).await.unwrap().merlin.is_empty());
        costs.push([Call::Load, Call::List, Call::Commit].map(|call| night.count(call)));
    }
    assert_eq!(costs[0], costs[1]);
}

#[tokio::test]
async fn damaged_results_are_reported_and_do_not_keep_a_game_from_ending() {
    let night = Night::deal(&FIVE, |it| it, timed()).await;
    let keys = [Key::new(guild(), "avalon-player", "1"), Key::new(guild(), "avalon-totals", "")];
    let body = r#"{"format":1,"schedule":"idle","state":{"format":1,"counts":7}}"#;
    let writes = keys
        .clone()
        .map(|key| Write::Insert(Record::new(key, Version::new(1), body.to_owned(), None)));
    night.store.commit(&Commit::new(writes)).await.unwrap();
    night.play_until(|_| false).await;
    assert_eq!(night.games_of(2).await, 1);
    let damaged = night.show.damaged_records(&guild()).await.unwrap();
    assert!(damaged.iter().map(|it| &it.key).eq(&keys));
    night.show.set_record_aside(&keys[0]).await.unwrap();
    assert_eq!(night.games_of(1).await, 0);
}

#[tokio::test]
async fn forgetting_takes_a_players_results_and_name_and_a_backup_keeps_the_rest() {
    let night = Night::deal(&[Servant, Merlin, Assassin, Servant, Minion], |it| it, timed()).await;
    night.play_until(|_| false).await;
    assert!(night.backup().await.contains(r#""nickname":"knight2""#));
    let forgotten = night.show.forget_player(&guild(), &2).await.unwrap();
    assert!(forgotten.unsearched.is_empty());
    let backup = night.backup().await;
    assert!(!backup.contains("knight2"));
    assert_eq!(night.show.forget_player(&guild(), &2).await.unwrap().changed, 0);

    night.show.delete_guild(&guild()).await.unwrap();
    night.show.restore_backup(&guild(), backup.as_bytes()).await.unwrap();
    assert_eq!((night.games_of(1).await, night.games_of(2).await), (1, 0));
    let heard = night.pass(SECOND).await;
    let AvalonEvent::Ended(ending) = event(heard.last().unwrap()) else { panic!("no ending") };
    assert_eq!(ending.revealed.players[0].nickname, "knight1");
}

#[tokio::test]
async fn the_records_read_well() {
    for locale in LOCALES {
        let room = &Room::new(locale).await;
        let mut shown = vec![room.run(1, "avalon records").await];
        for (intel, plot) in [
            ("split", Plot::Escape),
            ("split", Plot::Hit("avalon-name-merlin")),
            ("decoy", Plot::Sabotage),
        ] {
            let table = Table::start(room, 5, &[("intel", intel)]).await;
            table.play(&mut Seen::default(), plot, |_| false).await;
        }
        shown.push(room.run(8, "avalon records, player=2").await);
        if locale != LOCALES[2] {
            let shown: Vec<_> = shown.iter().map(text).collect();
            insta::assert_snapshot!(locale, shown.join("\n\n"));
        }
    }
}
