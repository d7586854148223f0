//! Reminders, time limits and pauses.

use std::time::{Duration, UNIX_EPOCH};

use showrunner::avalon::Role::{self, Assassin, Merlin, Minion, Servant};
use showrunner::avalon::{Move, RoleConfig, StepKind, Vote};
use showrunner::{
    AvalonClosure, AvalonError, AvalonEvent, AvalonState, AvalonTimers, Error, PortError,
};
use showrunner_testkit::{Call, Fault};

use super::Table;
use super::night::{DAY, Heard, MINUTE, Night, SECOND, at, event, guild, request, timed};
use crate::room::{LOCALES, Room, assert_says, text};
use crate::variants::stored_variant;

pub(super) const FIVE: [Role; 5] = [Merlin, Servant, Assassin, Servant, Minion];

/// Each event's name, with the second at which it came.
fn timeline(heard: &[Heard]) -> String {
    let second = |it: &Heard| it.0.duration_since(UNIX_EPOCH).unwrap().as_secs();
    let lines = heard.iter().map(|it| format!("{} {}", second(it), stored_variant(event(it))));
    lines.collect::<Vec<_>>().join(", ")
}

#[tokio::test]
async fn a_silent_player_gets_three_reminders_and_after_a_week_a_new_lobby_takes_over() {
    let night = Night::deal(&FIVE, |it| it, AvalonTimers::new().remind_after(10 * MINUTE)).await;
    assert_eq!(timeline(&night.pass(6 * DAY).await), "600 Reminder, 4200 Reminder, 90600 Reminder");
    assert_eq!(night.show.run_due().await.unwrap(), None);
    let open = async || night.show.open_avalon(&guild(), &request(RoleConfig::new())).await;
    assert!(matches!(open().await, Err(Error::Avalon(AvalonError::ChannelBusy))));
    night.pass(DAY).await;
    open().await.unwrap();
    assert_eq!(timeline(&night.pass(DAY).await), "604800 Closed, 604800 Opened");
}

#[tokio::test]
async fn a_limit_survives_a_restart_and_a_long_outage_costs_one_step() {
    let mut night = Night::deal(&FIVE, |it| it, timed()).await;
    night.restart(2);
    assert_eq!(timeline(&night.pass(MINUTE).await), "30 Reminder, 60 TimedOut, 60 Moved");
    night.play(2, Move::Vote(Vote::Reject)).await;
    night.pass(SECOND).await;
    night.clock.advance_to(UNIX_EPOCH + DAY);
    night.restart(3);
    let heard = night.pass(29 * SECOND).await;
    assert_eq!(timeline(&heard), "86400 TimedOut, 86400 Moved");
    assert!(
        matches!(event(&heard[0]), AvalonEvent::TimedOut { players, .. } if *players == [1, 3, 4, 5])
    );
    assert_eq!(night.table().await.deadline, Some(UNIX_EPOCH + DAY + MINUTE));
}

#[tokio::test]
async fn a_paused_game_is_quiet_and_keeps_the_time_that_was_left() {
    let night = Night::deal(&FIVE, |it| it, timed()).await;
    let Night { show, game, .. } = &night;
    night.pass(20 * SECOND).await;
    for _ in 0..2 {
        assert!(show.pause_avalon(&guild(), game, &2).await.unwrap().is_paused);
    }
    assert_eq!(timeline(&night.pass(980 * SECOND).await), "20 Paused");
    assert_eq!(show.run_due().await.unwrap(), None);
    show.resume_avalon(&guild(), game, &3).await.unwrap();
    let heard = night.pass(40 * SECOND).await;
    assert_eq!(timeline(&heard), "1000 Resumed, 1010 Reminder, 1040 TimedOut, 1040 Moved");

    // A step that begins during a pause has all its time afterwards.
    show.pause_avalon(&guild(), game, &2).await.unwrap();
    night.pass(DAY).await;
    night.play_until(at(StepKind::Quest)).await;
    night.pass(DAY).await;
    let table = show.resume_avalon(&guild(), game, &3).await.unwrap();
    assert_eq!(table.deadline, Some(show.now() + MINUTE));
}

#[tokio::test]
async fn a_game_that_nobody_plays_is_closed_at_its_second_vote_and_not_counted() {
    let night = Night::deal(&FIVE, |it| it, timed()).await;
    let heard = night.pass(30 * DAY).await;
    assert!(timeline(&heard).ends_with("240 Moved, 270 Reminder, 300 Closed"));
    assert_eq!(event(heard.last().unwrap()), &AvalonEvent::Closed(AvalonClosure::Abandoned));
    assert_eq!(night.show.avalon_totals(&guild()).await.unwrap().good.games, 0);
}

#[tokio::test]
async fn no_move_is_made_while_the_question_cannot_be_posted() {
    let night = Night::deal(&FIVE, |it| it, timed()).await;
    night.faults.inject(Fault::fail(PortError::refused("muted")).on(Call::Announce).always());
    night.play_until(at(StepKind::Vote)).await;
    night.pass(DAY).await;
    assert_eq!(night.show.run_due().await.unwrap(), None);
    night.faults.clear();
    let backlog = night.show.backlogs(&guild()).await.unwrap().remove(0);
    night.show.retry_backlog(&guild(), &backlog.outbox, backlog.step).await.unwrap();
    assert_eq!(
        timeline(&night.pass(MINUTE).await),
        "86400 Moved, 86400 Reminder, 86400 Resumed, 86430 Reminder, 86460 TimedOut, 86460 Moved"
    );
}

#[tokio::test]
async fn an_idle_lobby_closes_a_day_after_its_last_change() {
    let night = Night::gather(2, RoleConfig::new(), timed()).await;
    assert_eq!(timeline(&night.pass(MINUTE).await), "0 Opened, 0 Joined");
    night.show.leave_avalon(&guild(), &night.game, &1).await.unwrap();
    assert_eq!(timeline(&night.pass(30 * DAY).await), "60 Left, 60 NewHost, 86460 Closed");
    assert_eq!(night.table().await.state, AvalonState::Cancelled);
}

#[tokio::test]
async fn a_length_out_of_range_is_refused_and_a_plain_table_stays_as_released() {
    let night = Night::gather(1, RoleConfig::new(), timed()).await;
    let (show, before) = (&night.show, night.table().await);
    for length in [Duration::ZERO, 9 * SECOND, 8 * DAY, Duration::MAX] {
        let change = |it: AvalonTimers| it.limit(StepKind::Vote, length);
        let set = show.set_avalon_timers(&guild(), &night.game, change).await;
        let lobby = request(RoleConfig::new()).attended(timed().remind_after(length));
        for refused in [set, show.open_avalon(&guild(), &lobby).await] {
            assert!(matches!(refused, Err(Error::Avalon(AvalonError::TimerOutOfRange))));
        }
    }
    assert_eq!(night.table().await, before);

    show.delete_guild(&guild()).await.unwrap();
    let game = show.open_avalon(&guild(), &request(RoleConfig::new())).await.unwrap().id;
    for player in 2..=6 {
        show.join_avalon(&guild(), &game, &player).await.unwrap();
    }
    show.leave_avalon(&guild(), &game, &1).await.unwrap();
    show.start_avalon(&guild(), &game).await.unwrap();
    assert!(!night.backup().await.replace(' ', "").contains(r#""format":2"#));
    assert_eq!(
        timeline(&night.pass(30 * DAY).await),
        format!("0 Opened, 0 Started{}", ", 0 Dealt".repeat(5))
    );
    assert_eq!(night.count(Call::Members), 0);
    let paused = show.pause_avalon(&guild(), &game, &2).await;
    assert!(matches!(paused, Err(Error::Avalon(AvalonError::NoTimers))));
}

#[tokio::test]
async fn the_screens_remind_by_default() {
    let room = &Room::new("en").await;
    let leader = Table::start(room, 5, &[]).await.seat(1).await.public.leader;
    room.news().await;
    room.clock.advance(10 * MINUTE);
    let card = room.news().await.remove(0).1.remove(0);
    assert_says(&card, &format!("⏰ Waiting for @{leader}."));
    assert_eq!(card.pings, [leader.to_string()]);
    assert_says(&room.click(leader, &card, "avalon-choose-team").await, "Choose 2 players");
}

#[tokio::test]
async fn a_timed_game_reads_well() {
    for locale in LOCALES {
        let room = &Room::new(locale).await;
        room.run(1, "avalon open").await;
        let lobby = room.run(1, "avalon status").await;
        let mut shown = vec![room.run(1, "avalon pause").await];
        let page = room.click(1, &lobby, "avalon-timers").await;
        for id in 2..=5 {
            room.click(id, &page, "avalon-join").await;
        }
        shown.push(room.choose(2, &page, "avalon-menu-pace", ["live"]).await);
        shown.push(room.choose(1, &page, "avalon-step-vote", [45]).await);
        room.choose(1, &page, "avalon-menu-pace", ["post"]).await;
        room.choose(1, &page, "avalon-step-vote", [3600]).await;
        let page = room.choose(1, &page, "avalon-menu-reminder", [300]).await;
        let mut lobby = room.click(2, &page, "back").await;
        room.click(1, &lobby, "avalon-start").await;
        lobby.blocks.truncate(3);
        let mut captions = page.clone();
        captions.blocks.retain(|block| !matches!(block, showrunner_screens::Block::Select(..)));
        shown.extend([captions, lobby, room.click(2, &page, "back").await]);
        room.news().await;

        let board = room.run(2, "avalon status").await;
        shown.push(room.click(8, &board, "avalon-pause").await);
        shown.push(room.click(2, &board, "avalon-pause").await);
        let paused = room.run(2, "avalon status").await;
        let resumed = room.click(3, &paused, "avalon-resume").await;
        shown.extend([paused, resumed]);
        loop {
            shown.extend(room.news().await.into_iter().flat_map(|(_, cards)| cards));
            let Some(next) = room.show.run_due().await.unwrap() else { break };
            room.clock.advance_to(next);
        }
        if locale != LOCALES[2] {
            let shown: Vec<_> = shown.iter().map(text).collect();
            insta::assert_snapshot!(locale, shown.join("\n\n"));
        }
    }
}
