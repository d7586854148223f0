//! What each audience sees of reminders and timers, and when, is the same whoever holds the roles.

use std::time::Duration;

use serde_json::{Value, json};
use showrunner::avalon::Role::{self, Assassin, Brute, Cleric, Lunatic, Merlin, Minion, Servant};
use showrunner::avalon::{Card, Move, Phase, PublicEvent, RoleConfig, StepKind, Target, Vote};
use showrunner::{Audience, AvalonEvent, AvalonState, AvalonTimers};
use showrunner_screens::Screens;
use showrunner_testkit::Call;

use super::night::{DAY, Heard, MINUTE, Night, SECOND, at, event, guild, timed};
use crate::room::text;

/// When each message came and to whom, and all of each public one, as data and as a card.
fn seen(heard: &[Heard], screens: &Screens<u64, u64>) -> Vec<Value> {
    let one = |(time, news): &Heard| {
        let cards = screens.announcement(news);
        let shown: Vec<_> = cards.iter().map(|card| (text(card), card.pings.clone())).collect();
        let public =
            matches!(news.audience, Audience::Channel(_)).then_some((&news.message, &shown));
        json!([time, news.audience, news.key, cards.len(), public])
    };
    heard.iter().map(one).collect()
}

fn rotated(by: usize) -> [Role; 7] {
    let mut roles = [Merlin, Assassin, Cleric, Brute, Servant, Minion, Servant];
    roles.rotate_left(by);
    roles
}

fn with_everything(config: RoleConfig) -> RoleConfig {
    config.lady_of_the_lake(true).excalibur(true).merlin_quiz(true)
}

/// A game that the timers play, but for one vote on each team, up to the close of its quiz.
async fn left_to_the_timers(roles: [Role; 7], tries_the_cleric: bool) -> (Vec<Heard>, usize) {
    let night = Night::deal(&roles, with_everything, timed()).await;
    let assassin = (1..).zip(roles).find(|(_, role)| *role == Assassin).unwrap().0;
    let mut heard = Vec::new();
    while let AvalonState::Playing(view) = night.table().await.state {
        match view.phase {
            Phase::Vote { .. } => night.play(3, Move::Vote(Vote::Reject)).await,
            Phase::Assassination if tries_the_cleric => {
                night.play(assassin, Move::Strike(Target::Cleric, vec![assassin % 7 + 1])).await;
            }
            _ => {}
        }
        heard.extend(night.pass(MINUTE).await);
    }
    let reveals = |heard: &Heard| matches!(event(heard), AvalonEvent::Moved { events, .. } if events.contains(&PublicEvent::QuizClosed));
    heard.truncate(heard.iter().position(reveals).unwrap());
    (heard, night.count(Call::Commit))
}

#[tokio::test]
async fn every_kind_of_step_runs_out_alike_in_every_deal() {
    let screens = Screens::new();
    for (tries_the_cleric, deals) in [(false, [1, 2, 4]), (true, [1, 3, 6])] {
        let (heard, commits) = left_to_the_timers(rotated(0), tries_the_cleric).await;
        for &kind in &StepKind::all()[..5] {
            let ran_out = |it: &Heard| matches!(event(it), AvalonEvent::TimedOut { kind: late, .. } if *late == kind);
            let reminded =
                |it: &Heard| matches!(event(it), AvalonEvent::Reminder(view) if at(kind)(view));
            assert!(heard.iter().any(ran_out) && heard.iter().any(reminded), "{kind:?}");
        }
        for by in deals {
            let (other, other_commits) = left_to_the_timers(rotated(by), tries_the_cleric).await;
            assert_eq!(seen(&other, &screens), seen(&heard, &screens), "rotated by {by}");
            assert_eq!(other_commits, commits);
        }
    }
}

#[tokio::test]
async fn the_assassins_reminders_call_every_player_alike() {
    let (screens, mut all) = (Screens::new(), Vec::new());
    for by in [0, 1, 5] {
        let night =
            Night::deal(&rotated(by), |it| it, AvalonTimers::new().remind_after(MINUTE)).await;
        night.play_until(at(StepKind::Assassination)).await;
        night.pass(Duration::ZERO).await;
        let heard = night.pass(30 * DAY).await;
        assert_eq!(heard.len(), 3);
        assert_eq!(screens.announcement(&heard[0].1)[0].pings.len(), 7);
        all.push(seen(&heard, &screens));
    }
    assert!(all.iter().all(|one| *one == all[0]));
}

/// Players 1 and 2 go on a quest. One of them plays, or neither, and the timer plays the rest.
async fn a_quest_that_runs_out(team: [Role; 2], played: Option<(u64, Card)>) -> Value {
    let mut roles = vec![Merlin, Servant, Servant, Servant, Assassin, Lunatic, Minion];
    for (seat, role) in team.into_iter().enumerate() {
        let from = roles.iter().rposition(|it| *it == role).unwrap();
        roles.swap(seat, from);
    }
    let night = Night::deal(&roles, |it| it, timed()).await;
    night.play_until(at(StepKind::Quest)).await;
    night.pass(10 * SECOND).await;
    if let Some((player, card)) = played {
        night.play(player, Move::Quest(card)).await;
    }
    let views = json!([night.view().await, night.seat(7).await.unwrap().public]);
    let heard = night.pass(MINUTE).await;
    let fails = night.view().await.quests[0].result.unwrap().fails;
    json!([fails, views, seen(&heard, &Screens::new())])
}

#[tokio::test]
async fn a_fail_on_a_quest_that_ran_out_points_at_nobody() {
    let forced = a_quest_that_runs_out([Lunatic, Servant], Some((2, Card::Success))).await;
    assert_eq!(forced[0], 1);
    for (team, played) in [
        ([Servant, Lunatic], Some((1, Card::Success))),
        ([Servant, Lunatic], None),
        ([Assassin, Servant], Some((1, Card::Fail))),
        ([Servant, Assassin], Some((2, Card::Fail))),
    ] {
        assert_eq!(a_quest_that_runs_out(team, played).await, forced, "{team:?}");
    }
    let good = a_quest_that_runs_out([Merlin, Servant], None).await;
    assert_eq!(good[0], 0);
    assert_eq!(a_quest_that_runs_out([Assassin, Minion], None).await, good);
}

#[tokio::test]
async fn a_substitution_looks_the_same_whatever_the_seat_knows() {
    let (screens, mut all) = (Screens::new(), Vec::new());
    // The second seat is the Assassin's, the Cleric's and Merlin's.
    for by in [0, 1, 6] {
        let night = Night::deal(&rotated(by), |it| it, timed()).await;
        night.play_until(at(StepKind::Assassination)).await;
        night.pass(10 * SECOND).await;
        let Night { show, game, .. } = &night;
        let offer = show.offer_avalon_substitute(&guild(), game, &9, None, &2).await.unwrap();
        show.answer_avalon_offer(&guild(), game, &2, offer, true).await.unwrap();
        all.push(seen(&night.pass(59 * SECOND).await, &screens));
    }
    assert!(all[0].len() == 4 && all.iter().all(|one| *one == all[0]), "{all:?}");
}
