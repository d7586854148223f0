//! Stored games: their end, secrets and leavers, and what forgetting leaves of them.

use std::sync::{Arc, Mutex};

use showrunner::rotation::{Length, Timer, TurnSecret};
use showrunner::{Record, RotationTable, Store};

use super::*;

const NOW: Duration = Duration::ZERO;

impl Studio {
    async fn table(&self) -> RotationTable<u64, u64> {
        self.show.rotation_table(&guild(), &channel()).await.unwrap().unwrap()
    }

    /// Every stored byte.
    async fn stored(&self) -> String {
        self.store.list(&guild(), None).await.unwrap().iter().map(Record::body).collect()
    }

    async fn open_checked(&self, rules: RulesSetup) -> RotationId {
        self.show.open_rotation(&guild(), &request(rules).unseat_departed(true)).await.unwrap().id
    }
}

fn award(turn: u64, player: u64, points: i64) -> Command<u64> {
    Command::Award(Turn::new(turn), vec![(player, points)])
}

#[tokio::test]
async fn simultaneous_awards_count_once_and_the_last_turn_ends_the_game() {
    let studio = Studio::new();
    let id = studio.open(timed().length(Length::Rounds(2))).await;
    join_all([(); 5].map(|()| studio.play(&id, award(1, 3, 4)))).await;
    assert_eq!(studio.after(NOW).await, ["opened 1", "scored 4", "turn 2"]);

    studio.clock.advance(MINUTE);
    assert_eq!(studio.show.run_due().await.unwrap(), None);
    let [ending] = &studio.announcer.take()[..] else { panic!("one message ends it") };
    let Message::Rotation { event: RotationEvent::Ended { standings, .. }, .. } = &ending.message
    else {
        panic!("{ending:?}");
    };
    let lines: Vec<_> = standings.iter().map(|it| (it.player, it.score)).collect();
    assert_eq!((lines, studio.with_brush()), (vec![(3, 4), (1, 0), (2, 0)], vec![]));
    assert_eq!(studio.show.rotation_table(&guild(), &channel()).await.unwrap(), None);
}

#[tokio::test]
async fn a_hook_gives_each_turn_a_secret_that_only_the_record_holds() {
    let (mut studio, seen) = (Studio::new(), Arc::new(Mutex::new(Vec::new())));
    let heard = Arc::clone(&seen);
    let process = studio.process().on_event(move |show, news| {
        heard.lock().unwrap().push(format!("{news:?}"));
        async move {
            if let Message::Rotation { id, event, .. } = news.message
                && let RotationEvent::Opened(turn) | RotationEvent::Turn(turn) = event
            {
                let word = TurnSecret::new(format!("otter {}", turn.turn));
                show.play_rotation(&news.guild, &id, &Command::SetSecret(turn.turn, word)).await?;
            }
            Ok(())
        }
    });
    studio.show = process.build();
    let id = studio.open(timed().pause_when_idle(true)).await;
    studio.after(NOW).await;
    studio.play(&id, Command::Restart(Turn::new(1), Timer::Restarts)).await;
    assert_eq!(studio.after(NOW).await, ["again 1"]);
    assert_eq!(studio.table().await.rotation.secret_for(&1), Some("otter 1"));
    for expected in ["turn 2", "turn 3", "turn 1", "idle"] {
        assert_eq!(studio.after(MINUTE).await, [expected]);
    }

    studio.clock.advance(100_000 * MINUTE);
    studio.show.prune(&guild(), studio.show.now()).await.unwrap();
    let table = studio.table().await;
    assert_eq!([1, 2].map(|it| table.rotation.secret_for(&it)), [Some("otter 5"), None]);
    assert_eq!(studio.stored().await.matches("otter").count(), 1);
    assert!(!format!("{table:?} {:?}", seen.lock().unwrap()).contains("otter"));
    studio.show.end_rotation(&guild(), &id).await.unwrap();
    assert!(!studio.stored().await.contains("otter"));
}

#[tokio::test]
async fn someone_who_has_left_the_guild_gets_no_turn_in_any_order() {
    for order in [Order::Sequential, Order::Random, Order::HighestScore] {
        let studio = Studio::new();
        studio.open_checked(timed().order(order)).await;
        studio.after(NOW).await;
        let leaver = 1 + studio.with_brush()[0] % 3;
        studio.roster.remove_member(&guild(), &leaver);
        let news = [studio.after(MINUTE).await, studio.after(MINUTE).await].concat();
        assert!(news.len() == 3 && news.contains(&format!("departed [{leaver}]")), "{news:?}");
        assert!(!news.contains(&format!("turn {leaver}")), "{news:?}");
        assert_eq!(studio.table().await.rotation.role_of(&leaver), None);
    }
}

#[tokio::test]
async fn a_departed_holder_is_found_by_the_timer_or_by_asking_and_an_outage_unseats_nobody() {
    let studio = Studio::new();
    let id = studio.open_checked(timed()).await;
    studio.roster.remove_member(&guild(), &1);
    assert_eq!(studio.after(MINUTE).await, ["opened 1", "departed [1]", "turn 2"]);

    studio.roster.remove_member(&guild(), &2);
    studio.faults.inject(Fault::fail(PortError::retry("down")).on(Call::Members).always());
    studio.show.unseat_departed_holders(&guild(), &id).await.unwrap();
    assert_eq!([studio.after(MINUTE).await, studio.after(MINUTE).await], [["turn 3"], ["turn 2"]]);
    studio.faults.clear();
    studio.show.unseat_departed_holders(&guild(), &id).await.unwrap();
    assert_eq!(studio.after(NOW).await, ["departed [2]", "turn 3"]);
}

#[tokio::test]
async fn a_departure_that_leaves_too_few_is_saved_and_the_turn_goes_on() {
    let studio = Studio::new();
    let id = studio.open_checked(timed().min_players(3)).await;
    studio.roster.remove_member(&guild(), &2);
    assert_eq!(studio.play(&id, award(1, 3, 4)).await, Status::Waiting);
    assert_eq!(studio.after(9 * MINUTE).await, ["opened 1", "departed [2]"]);
    assert_eq!(studio.table().await.rotation.standings()[0].score, 0);
}

#[tokio::test]
async fn forgetting_reaches_leavers_and_unsent_standings_without_the_custom_order() {
    let mut studio = Studio::new();
    let lacking = studio.show.clone();
    studio.show =
        studio.process().rotation_order(Backwards).on_event(|_, _| async { Ok(()) }).build();
    let rules = timed().order(Order::Custom("backwards".into())).keep_places(true);
    let id = studio.open(rules.explain_turns(true)).await;
    let points = vec![(1, 7001), (2, 7002), (3, 7003)];
    studio.play(&id, Command::Award(Turn::new(1), points)).await;
    studio.play(&id, Command::Leave(1)).await;
    let scores = async || {
        let stored = studio.stored().await;
        [7001, 7002, 7003]
            .map(|it| [',', '}'].iter().any(|end| stored.contains(&format!(":{it}{end}"))))
    };
    lacking.forget_player(&guild(), &1).await.unwrap();
    assert_eq!(scores().await, [false, true, true]);
    lacking.forget_player(&guild(), &2).await.unwrap();
    assert_eq!(scores().await, [false, false, true]);

    studio.show.end_rotation(&guild(), &id).await.unwrap();
    assert_eq!(lacking.forget_player(&guild(), &3).await.unwrap().changed, 2);
    assert_eq!(scores().await, [false; 3]);
    assert_eq!(studio.after(NOW).await, ["opened 3", "scored 0", "turn 2", "ended 2"]);
}

#[tokio::test]
async fn only_what_is_new_is_stored_in_format_2() {
    for (rules, records) in
        [(timed(), 0), (timed().keep_places(true), 1), (timed().explain_turns(true), 2)]
    {
        let studio = Studio::new();
        studio.open(rules).await;
        let stored = studio.store.list(&guild(), None).await.unwrap();
        let newer = stored.iter().filter(|it| it.body().starts_with(r#"{"format":2"#));
        assert_eq!(newer.count(), records);
    }
}

#[tokio::test]
async fn a_backup_in_format_2_plays_on() {
    let (studio, backup) = (Studio::new(), include_bytes!("../../fixtures/rotation-backup-2.json"));
    studio.show.restore_backup(&guild(), backup).await.unwrap();
    let table = studio.table().await;
    assert_eq!(table.rotation.secret_for(&3), Some("otter"));
    studio.play(&table.id, Command::Join(2)).await;
    studio.roster.remove_member(&guild(), &4);
    assert_eq!(studio.after(2 * MINUTE).await, ["turn 2"]);
    assert_eq!(studio.after(MINUTE).await, ["departed [4]", "turn 1"]);
    assert_eq!(studio.table().await.rotation.standings()[0].score, 4);
}

#[tokio::test]
async fn a_failure_at_any_port_call_of_a_whole_game_ends_as_a_clean_run_does() {
    async fn play(
        show: Showrunner<u64, u64>,
        command: Command<u64>,
    ) -> Result<(), Error<u64, u64>> {
        let table = show.rotation_table(&guild(), &channel()).await?;
        let id = table.ok_or(RotationError::UnknownRotation)?.id;
        show.play_rotation(&guild(), &id, &command).await.map(drop)
    }

    let open = |show: Showrunner<u64, u64>| async move {
        let rules = timed().trigger(Trigger::Time(60 * MINUTE)).length(Length::Laps(3));
        let setup = RotationSetup::new(rules.pause_when_idle(true).check().unwrap()).players([1]);
        let request = RotationRequest::new(1, channel(), setup).unseat_departed(true);
        show.open_rotation(&guild(), &request).await
    };
    let simulation = Simulation::<u64, u64>::new(1)
        .command(open)
        .wait(150 * MINUTE)
        .command(|show| play(show, Command::Resume))
        .command(|show| play(show, award(2, 1, 5)))
        .wait(90 * MINUTE);
    // Opened, a turn, idle, resumed, the points, a turn and the end.
    assert_eq!(simulation.run().await.unwrap().announcements.len(), 7);
}
