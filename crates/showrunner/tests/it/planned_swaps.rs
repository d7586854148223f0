use std::future::pending;
use std::time::Duration;

use showrunner::castlist::{
    CastlistError, PlanStatus, PlanWarning, PlannedSwap, PlannedSwapId, SwapEffect, SwapNumber,
    Trigger,
};
use showrunner::{
    Audience, ChannelId, Error, Hold, Message, OVERDUE_AFTER, PortError, Roster, SwapError,
};
use showrunner_testkit::{Call, Fault, Faults};

use crate::camp::{Camp, FIRST, HOST, opening_night, quiesce, request};

fn planned(trigger: Trigger, tribes: &[u64]) -> PlannedSwap<u64, u64> {
    let effect = SwapEffect::replace("Planned".parse().unwrap()).vanity(true);
    PlannedSwap::new(trigger, HOST, tribes.to_vec(), effect).channel("camp")
}

impl Camp {
    async fn plan(&self, swap: PlannedSwap<u64, u64>) -> PlannedSwapId {
        self.show.plan_swap(&self.guild, swap).await.unwrap()
    }

    async fn plan_status(&self, id: PlannedSwapId) -> PlanStatus {
        self.castlists().await.plan().swap(id).unwrap().1
    }

    async fn vote_out(&self, player: u64) {
        self.show.edit_castlists(&self.guild, |it| it.eliminate([player])).await.unwrap();
    }

    fn holds(&self) -> Vec<(Audience<u64>, Hold)> {
        let announcements = self.announcer.announcements().into_iter();
        announcements
            .filter_map(|announcement| match announcement.message {
                Message::PlannedSwapHeld { why, .. } => Some((announcement.audience, why)),
                _ => None,
            })
            .collect()
    }
}

#[tokio::test]
async fn a_timed_swap_draws_from_whoever_is_in_the_game_then_and_follows_its_template() {
    let camp = Camp::new(&[4, 4]).await;
    let tomorrow = opening_night() + Duration::from_hours(24);
    let id =
        camp.plan(planned(Trigger::Time(tomorrow), &[200, 201]).template("Odd one exiled")).await;
    assert_eq!(camp.show.run_due().await.unwrap(), Some(tomorrow));
    camp.vote_out(3).await;
    camp.settle().await;

    assert_eq!(camp.reveals().len(), 6);
    assert!(camp.reveals().iter().all(|(player, _)| *player != 3));
    assert_eq!(camp.plan_status(id).await, PlanStatus::Started(FIRST));
    let castlists = camp.castlists().await;
    assert_eq!(castlists.lineup().unplaced().count(), 1);
    assert_eq!(castlists.last_swap().unwrap().template.as_deref(), Some("Odd one exiled"));
    assert!(castlists.plan().swap(id).unwrap().0.leaves_odd_players);
}

#[tokio::test]
async fn an_episode_or_an_elimination_sets_a_swap_off_once() {
    let camp = Camp::new(&[3, 3]).await;
    camp.plan(planned(Trigger::Episode(2), &[200, 201])).await;
    let merge = camp.plan(planned(Trigger::PlayersLeft(5), &[202])).await;
    assert_eq!(camp.show.run_due().await.unwrap(), None);

    camp.show.edit_castlists(&camp.guild, |it| it.begin_episode(2)).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.archives().await.len(), 1);

    camp.vote_out(1).await;
    camp.reveal(7).await;
    camp.show.cancel_ceremony(&camp.guild, SwapNumber::new(2), &HOST).await.unwrap();
    camp.vote_out(2).await;
    camp.settle().await;
    assert_eq!(camp.reveals().len(), 7, "a cancelled one does not come due again");
    let again = camp.show.start_planned_swap(&camp.guild, merge).await;
    assert!(matches!(again, Err(Error::Castlist(CastlistError::AlreadyStarted(_)))));
}

#[tokio::test]
async fn a_due_swap_waits_for_the_one_under_way() {
    let camp = Camp::new(&[3, 3]).await;
    camp.start(&request(&[200, 201])).await;
    let id = camp.plan(planned(Trigger::Episode(1), &[202])).await;
    camp.settle().await;
    assert_eq!(camp.plan_status(id).await, PlanStatus::Started(SwapNumber::new(2)));
    assert_eq!(camp.tribes().await[&202].len(), 6);
}

#[tokio::test]
async fn a_badly_overdue_swap_asks_the_host() {
    let second = Duration::from_secs(1);
    for trigger in [Trigger::Time(opening_night()), Trigger::Episode(1)] {
        let camp = Camp::new(&[2, 2]).await;
        let id = camp.plan(planned(trigger, &[200])).await;
        camp.clock.advance(OVERDUE_AFTER);
        camp.vote_out(1).await;
        camp.clock.advance(second);
        camp.settle().await;

        let late = Hold::Overdue(OVERDUE_AFTER + second);
        let channel = Audience::Channel(ChannelId::new("camp"));
        assert_eq!(camp.holds(), [(Audience::Player(HOST), late.clone()), (channel, late)]);
        assert_eq!((camp.plan_status(id).await, camp.events().len()), (PlanStatus::Held, 0));

        camp.show.start_planned_swap(&camp.guild, id).await.unwrap();
        camp.settle().await;
        assert_eq!(camp.tribes().await[&200], [2, 3, 4]);
    }
}

#[tokio::test]
async fn a_swap_that_cannot_start_is_held_and_only_its_host_is_told_why() {
    let camp = Camp::new(&[1, 1]).await;
    let id = camp.plan(planned(Trigger::Episode(1), &[200, 201, 202])).await;
    let warnings = camp.show.project_season(&camp.guild).await.unwrap().warnings;
    assert!(matches!(warnings[..], [PlanWarning::TooFewPlayers { players: 2, tribes: 3, .. }]));
    camp.settle().await;

    let refusal = camp.show.start_planned_swap(&camp.guild, id).await.unwrap_err().to_string();
    assert_eq!(camp.holds(), [(Audience::Player(HOST), Hold::Refused(refusal))]);
    assert_eq!(camp.plan_status(id).await, PlanStatus::Held);
}

#[tokio::test]
async fn a_roster_that_fails_for_a_while_only_delays_the_swap() {
    let camp = Camp::new(&[1, 1]).await;
    let id = camp.plan(planned(Trigger::Episode(1), &[200])).await;
    camp.faults.inject(Fault::fail(PortError::retry("busy")).on(Call::Members).times(8));
    camp.settle().await;
    assert_eq!((camp.plan_status(id).await, camp.holds()), (PlanStatus::Started(FIRST), vec![]));
}

#[tokio::test]
async fn a_missing_template_or_channel_is_refused_or_warned_of() {
    let camp = Camp::new(&[4, 4]).await;
    let unknown = planned(Trigger::Episode(2), &[200]).template("Gone");
    let refused = camp.show.plan_swap(&camp.guild, unknown.clone()).await.unwrap_err().to_string();
    let nowhere = PlannedSwap::new(Trigger::Episode(3), HOST, [200], SwapEffect::Split);
    let no_channel = camp.show.plan_swap(&camp.guild, nowhere).await;
    assert!(matches!(no_channel, Err(Error::Swap(SwapError::NoChannel))));

    let id =
        camp.show.edit_castlists(&camp.guild, |it| it.plan_swap(unknown.clone())).await.unwrap();
    let warnings = camp.show.project_season(&camp.guild).await.unwrap().warnings;
    assert_eq!(warnings, [PlanWarning::CannotStart(id, refused)]);
}

#[tokio::test]
async fn a_dropped_swap_wakes_nobody() {
    let camp = Camp::new(&[1, 1]).await;
    let id = camp.plan(planned(Trigger::Time(opening_night() + OVERDUE_AFTER), &[200])).await;
    camp.show.edit_castlists(&camp.guild, |it| it.unplan_swap(id)).await.unwrap();
    assert_eq!(camp.show.run_due().await.unwrap(), None);
}

#[tokio::test]
async fn a_planned_merge_starts_once_whichever_commit_the_process_dies_in() {
    for (commit, is_saved) in (0..6).flat_map(|commit| [(commit, false), (commit, true)]) {
        let mut camp = Camp::new(&[1, 1]).await;
        let id = camp.plan(planned(Trigger::Episode(1), &[200]).pace(Duration::ZERO)).await;
        let crash = Fault::hang().on(Call::Commit).skip(commit);
        camp.faults.inject(if is_saved { crash.after_effect() } else { crash });
        tokio::select! {
            () = camp.faults.hung() => {}
            _ = camp.show.run_due() => panic!("there is no commit {commit}"),
        }

        camp.show = camp.process(&Faults::new()).build();
        camp.settle().await;
        assert_eq!(camp.plan_status(id).await, PlanStatus::Started(FIRST));
        assert_eq!((camp.archives().await.len(), camp.tribes().await[&200].len()), (1, 2));
    }
}

#[tokio::test]
async fn a_swap_that_would_drop_a_player_who_is_in_the_game_asks_the_host() {
    let camp = Camp::new(&[2, 2]).await;
    let id = camp.plan(planned(Trigger::Episode(1), &[200])).await;
    camp.roster.grant(&camp.guild, &2, &101).await.unwrap();
    camp.settle().await;

    let why = "player 2 holds the roles of 2 tribes, and so would get no seat; \
               fix that, or start the swap without them";
    assert_eq!(camp.holds(), [(Audience::Player(HOST), Hold::Refused(why.into()))]);
    camp.show.start_planned_swap(&camp.guild, id).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.tribes().await[&200], [1, 3, 4]);
}

#[tokio::test]
async fn a_member_who_has_left_does_not_hold_a_swap_up() {
    let camp = Camp::new(&[2, 2]).await;
    camp.plan(planned(Trigger::Episode(1), &[200])).await;
    camp.roster.remove_member(&camp.guild, &2);
    camp.settle().await;
    assert_eq!(camp.tribes().await[&200], [1, 3, 4]);
}

/// Otherwise two processes would take the work from each other for good.
#[tokio::test]
async fn a_roster_that_takes_longer_than_a_lease_to_read_is_read_once() {
    let camp = Camp::new(&[1, 1]).await;
    let id = camp.plan(planned(Trigger::Episode(1), &[200])).await;
    let slow = Faults::new();
    slow.inject(Fault::hang().on(Call::Members).always());
    for _ in 0..2 {
        tokio::spawn(camp.process(&slow).build().scheduler(pending::<()>()));
    }
    for _ in 0..20 {
        quiesce(&[&slow]).await;
        camp.clock.advance(Duration::from_secs(5));
    }
    slow.clear();
    quiesce(&[&slow]).await;

    assert_eq!(slow.calls().iter().filter(|call| **call == Call::Members).count(), 1);
    assert_eq!(camp.plan_status(id).await, PlanStatus::Started(FIRST));
}

#[tokio::test]
async fn a_conflict_that_never_clears_is_backed_off_from() {
    let camp = Camp::new(&[1, 1]).await;
    let id = camp.plan(planned(Trigger::Episode(1), &[200])).await;
    camp.faults.inject(Fault::fail(PortError::conflict()).on(Call::Members).times(1_000));
    let next = camp.show.run_due().await.unwrap();

    assert_eq!(next, Some(opening_night() + Duration::from_secs(1)));
    assert_eq!(camp.plan_status(id).await, PlanStatus::Waiting);
}

#[tokio::test]
async fn a_backup_brings_a_planned_swap_along_unless_its_alarm_is_damaged() {
    let camp = Camp::new(&[1, 1]).await;
    let id = camp.plan(planned(Trigger::Time(opening_night() + OVERDUE_AFTER), &[200])).await;
    let backup = camp.show.backup_with_secrets(&camp.guild).await.unwrap();
    camp.show.delete_guild(&camp.guild).await.unwrap();

    let damaged = backup.replacen("\"swaps\"", "\"swops\"", 1);
    let refused = camp.show.restore_backup(&camp.guild, damaged.as_bytes()).await.unwrap_err();
    assert!(refused.to_string().contains("alarm"), "{refused}");
    camp.show.restore_backup(&camp.guild, backup.as_bytes()).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.plan_status(id).await, PlanStatus::Started(FIRST));
}
