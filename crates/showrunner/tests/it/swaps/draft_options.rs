//! Drafts with rules, an order of their own, withdrawals and a time limit.

use std::time::Duration;

use showrunner::castlist::ArchiveName;
use showrunner::swap::{DraftOrder, PickError, Rule, SetupProblem, WithdrawError};
use showrunner::{
    DraftStatus, Error, GuildId, PortError, Portrait, Showrunner, SwapError, SwapRequest, Work,
};
use showrunner_testkit::{Call, Fault, Faults};

use super::drafts::{four_players, messages};
use super::full_draws::in_format_2;
use crate::camp::{Camp, FIRST, HOST, opening_night, request};

const LIMIT: Duration = Duration::from_mins(5);
const PINNED: &str = include_str!("../../fixtures/draft-backup-2.json");

fn plain() -> SwapRequest<u64, u64> {
    request(&[200, 201])
}

fn ids(players: &[Portrait<u64>]) -> Vec<u64> {
    players.iter().map(|player| player.id).collect()
}

async fn open(camp: &Camp, request: &SwapRequest<u64, u64>) -> DraftStatus<u64, u64> {
    camp.show.start_draft(&camp.guild, request, &[1, 2], DraftOrder::Straight).await.unwrap()
}

async fn pick(camp: &Camp, player: u64) -> Result<DraftStatus<u64, u64>, Error<u64, u64>> {
    let due = camp.show.draft(&camp.guild, FIRST).await?.due.unwrap();
    camp.show.pick_in_draft(&camp.guild, FIRST, due.position, &due.captain.id, &player).await
}

async fn position(camp: &Camp) -> usize {
    camp.show.draft(&camp.guild, FIRST).await.unwrap().due.unwrap().position
}

#[tokio::test]
async fn rules_and_an_order_decide_who_is_offered_to_whom() {
    let camp = Camp::new(&[6]).await;
    let request = plain().rule(Rule::apart([3, 4])).pick_order("BAAB".parse().unwrap());
    assert_eq!(open(&camp, &request).await.due.unwrap().captain.id, 2);
    pick(&camp, 5).await.unwrap();
    pick(&camp, 3).await.unwrap();

    let draft = camp.show.draft(&camp.guild, FIRST).await.unwrap();
    assert_eq!((ids(&draft.available), ids(&draft.offered)), (vec![4, 6], vec![6]));
    let refused = pick(&camp, 4).await;
    assert!(matches!(refused, Err(Error::Swap(SwapError::Pick(PickError::NoValidEnding(4))))));
    pick(&camp, 6).await.unwrap();
    pick(&camp, 4).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.tribes().await, [(200, vec![1, 3, 6]), (201, vec![2, 4, 5])].into());
}

#[tokio::test]
async fn rules_that_the_captains_cannot_obey_open_no_draft() {
    let camp = Camp::new(&[4]).await;
    let request = plain().rule(Rule::together([1, 2]));
    let started = camp.show.start_draft(&camp.guild, &request, &[1, 2], DraftOrder::Snake).await;
    let Err(Error::Swap(SwapError::Setup(error))) = started else { panic!("{started:?}") };
    assert!(matches!(error.problems(), [SetupProblem::NoValidEnding(_)]));
    assert_eq!(camp.show.current_swap(&camp.guild).await.unwrap(), None);
}

#[tokio::test]
async fn a_withdrawn_captain_hands_over_and_gets_no_seat() {
    let camp = Camp::new(&[7]).await;
    let withdraw = async |player| camp.show.withdraw_from_draft(&camp.guild, FIRST, &player).await;
    open(&camp, &plain().rule(Rule::together([2, 4, 5]))).await;
    let lone = withdraw(1).await;
    assert!(matches!(lone, Err(Error::Swap(SwapError::Withdraw(WithdrawError::LoneCaptain(1))))));

    pick(&camp, 3).await.unwrap();
    let withdrawal = withdraw(1).await.unwrap();
    assert_eq!((withdrawal.draft.due.unwrap().captain.id, withdrawal.given_up), (3, vec![]));
    assert_eq!(withdraw(7).await.unwrap().given_up, [Rule::together([2, 4, 5])]);
    for player in [4, 5] {
        pick(&camp, player).await.unwrap();
    }
    assert_eq!(withdraw(6).await.unwrap().draft.due, None);
    camp.settle().await;
    assert_eq!(camp.tribes().await, [(200, vec![3, 4]), (201, vec![2, 5])].into());
    assert_eq!(messages(&camp)[2..4], ["P1 is out, P3 leads T200", "P7 is out"]);
}

#[tokio::test]
async fn a_player_who_is_eliminated_during_a_draft_gets_no_role() {
    let camp = Camp::new(&[4]).await;
    open(&camp, &plain()).await;
    pick(&camp, 3).await.unwrap();
    camp.show.edit_castlists(&camp.guild, |it| it.eliminate([3])).await.unwrap();
    pick(&camp, 4).await.unwrap();
    camp.settle().await;
    let mut roles = camp.roles().await;
    roles.retain(|_, roles| roles.iter().any(|role| *role >= 200));
    assert_eq!(roles.into_keys().collect::<Vec<_>>(), [1, 2, 4]);
    assert!(camp.reveals().iter().all(|(player, _)| *player != 3));
}

#[tokio::test]
async fn a_late_pick_is_drawn_and_a_timely_one_resets_the_clock() {
    let camp = Camp::new(&[4]).await;
    let due = open(&camp, &plain().pick_time_limit(LIMIT)).await.due.unwrap();
    assert_eq!(due.deadline, Some(opening_night() + LIMIT));
    assert_eq!(in_format_2(&camp).await, ["draft", "outbox"]);
    assert_eq!(camp.show.run_due().await.unwrap(), due.deadline);

    camp.clock.advance(LIMIT / 2);
    pick(&camp, 4).await.unwrap();
    camp.show.run_due().await.unwrap();
    camp.clock.advance(LIMIT / 2);
    assert_eq!(camp.show.run_due().await.unwrap(), Some(opening_night() + LIMIT + LIMIT / 2));

    camp.settle().await;
    assert_eq!(messages(&camp), ["P1 is up", "P4 to T200, P2 is up", "P3 is drawn for T201"]);
    assert_eq!(camp.tribes().await, [(200, vec![1, 4]), (201, vec![2, 3])].into());
}

#[tokio::test]
async fn after_an_outage_only_one_pick_is_drawn() {
    let camp = Camp::new(&[8]).await;
    open(&camp, &plain().pick_time_limit(LIMIT).rule(Rule::apart([3, 4]))).await;
    camp.show.run_due().await.unwrap();

    camp.clock.advance(100 * LIMIT);
    let restarted = camp.process(&Faults::new()).build();
    assert_eq!(restarted.run_due().await.unwrap(), Some(opening_night() + 101 * LIMIT));
    assert_eq!(position(&camp).await, 2);

    camp.settle().await;
    let tribes = camp.tribes().await;
    assert!(tribes.values().all(|it| it.len() == 4 && it.contains(&3) != it.contains(&4)));
}

#[tokio::test]
async fn a_turn_that_was_never_announced_is_not_drawn() {
    let camp = Camp::new(&[4]).await;
    open(&camp, &plain().pick_time_limit(LIMIT)).await;
    camp.faults.inject(Fault::fail(PortError::refused("muted")).on(Call::Announce));
    camp.clock.advance_to(camp.show.run_due().await.unwrap().unwrap());
    assert_eq!(camp.show.run_due().await.unwrap(), None, "it sleeps");

    camp.clock.advance(100 * LIMIT);
    let backlog = camp.show.backlogs(&camp.guild).await.unwrap().remove(0);
    camp.show.retry_backlog(&camp.guild, &backlog.outbox, backlog.step).await.unwrap();
    assert_eq!(camp.show.run_due().await.unwrap(), Some(camp.show.now() + LIMIT));
    assert_eq!((position(&camp).await, messages(&camp)), (1, vec!["P1 is up".to_owned()]));
    camp.show.cancel_draft(&camp.guild, FIRST, &HOST).await.unwrap();
    assert_eq!(camp.show.run_due().await.unwrap(), None);
}

#[tokio::test]
async fn a_last_pick_that_cannot_be_saved_is_stuck_work_until_it_can() {
    let camp = Camp::new(&[3]).await;
    open(&camp, &plain().pick_time_limit(LIMIT)).await;
    camp.clock.advance_to(camp.show.run_due().await.unwrap().unwrap());
    camp.faults.inject(Fault::fail(PortError::retry("down")).on(Call::Members).times(3));
    camp.show.run_due().await.unwrap();
    assert_eq!(camp.show.stuck_work(&camp.guild).await.unwrap()[0].work, Work::LatePick(FIRST));
    camp.settle().await;
    assert_eq!(camp.tribes().await, [(200, vec![1, 3]), (201, vec![2])].into());
}

#[tokio::test]
async fn a_timed_draft_that_outlives_its_season_cancels_itself() {
    let camp = Camp::new(&[3]).await;
    open(&camp, &plain().pick_time_limit(LIMIT)).await;
    let (now, archive) = (camp.show.now(), ArchiveName::new("The end").unwrap());
    camp.show
        .edit_castlists(&camp.guild, |it| it.start_season("Two", &archive, HOST, now))
        .await
        .unwrap();
    camp.settle().await;
    assert_eq!(messages(&camp), ["P1 is up", "Cancelled"]);
    assert_eq!(camp.show.current_swap(&camp.guild).await.unwrap(), None);
}

#[tokio::test]
async fn a_timed_draft_survives_a_crash_at_every_port_call() {
    let script = four_players().command(|show: Showrunner<u64, u64>| async move {
        let request = plain().pace(Duration::ZERO).pick_time_limit(LIMIT).seed(1);
        show.start_draft(&GuildId::new(1), &request, &[1, 2], DraftOrder::Straight).await
    });
    assert_eq!(script.wait(LIMIT * 5 / 2).run().await.unwrap().announcements.len(), 3 + 6);
}

#[tokio::test]
async fn a_draft_in_format_2_plays_on() {
    let camp = Camp::new(&[7]).await;
    camp.show.delete_guild(&camp.guild).await.unwrap();
    camp.show.restore_backup(&camp.guild, PINNED.as_bytes()).await.unwrap();
    assert_eq!(ids(&camp.show.draft(&camp.guild, FIRST).await.unwrap().offered), [5, 6]);
    camp.settle().await;
    assert_eq!(messages(&camp)[..3], ["P1 is up", "P3 to T200, P2 is up", "P7 is out"]);
    assert!(camp.tribes().await[&200].contains(&4));
}
