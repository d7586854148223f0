use std::time::Duration;

use showrunner::castlist::{Conflict, DEFAULT_UNDO_WINDOW, SwapNumber, UndoError, Undone};
use showrunner::swap::Format;
use showrunner::{
    Audience, CeremonyState, ChannelId, Error, Message, OutboxId, PortError, Roster, SwapError,
};
use showrunner_testkit::{Call, Fault, Faults};

use crate::camp::{Camp, FIRST, HOST, request};

async fn undo(camp: &Camp, number: SwapNumber) -> Result<Undone<u64, u64>, Error<u64, u64>> {
    camp.show.undo_swap(&camp.guild, number, &HOST, DEFAULT_UNDO_WINDOW).await
}

#[tokio::test]
async fn an_undo_gives_back_exactly_the_tribes_and_roles_and_is_announced() {
    let reused = request(&[100, 200]);
    let split = request(&[200, 201]).format(Format::TemporarySplit);
    let exile = request(&[100, 200, 201, 202]).format(Format::Exile);
    for swap in [request(&[200, 201]).remove_old_roles(true), reused, split, exile] {
        let camp = Camp::new(&[3, 3]).await;
        camp.roster.grant(&camp.guild, &1, &200).await.unwrap();
        let (tribes, roles) = (camp.tribes().await, camp.roles().await);
        let number = camp.swap(&swap).await;
        assert_ne!(camp.roles().await, roles);

        undo(&camp, number).await.unwrap();
        camp.settle().await;
        assert_eq!((camp.tribes().await, camp.roles().await), (tribes, roles));
        assert_eq!(camp.archives().await, []);
        let notice = camp.announcer.take().pop().unwrap();
        assert_eq!(notice.audience, Audience::Channel(ChannelId::new("camp")));
        assert!(matches!(notice.message, Message::SwapUndone { number: FIRST, by: HOST, .. }));
        assert_eq!(
            camp.start(&swap).await,
            SwapNumber::new(2),
            "a redraw gets a number of its own"
        );
    }
}

#[tokio::test]
async fn another_process_finishes_the_roles_after_a_block() {
    let mut camp = Camp::new(&[3, 3]).await;
    let roles = camp.roles().await;
    let number = camp.swap(&request(&[200, 201])).await;
    undo(&camp, number).await.unwrap();
    camp.faults.inject(Fault::fail(PortError::refused("no permission")).on(Call::Revoke).skip(2));
    camp.settle().await;

    let refused = camp.show.start_swap(&camp.guild, &request(&[202])).await;
    assert!(matches!(refused, Err(Error::Swap(SwapError::RolesPending(4)))));
    camp.show = camp.process(&Faults::new()).build();
    let step = camp.show.backlogs(&camp.guild).await.unwrap()[0].step;
    camp.show.retry_backlog(&camp.guild, &OutboxId::tribe_roles(), step).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.roles().await, roles);
}

#[tokio::test]
async fn roles_given_by_hand_or_still_queued_after_a_manual_swap_are_taken_back() {
    let camp = Camp::new(&[2, 2]).await;
    let roles = camp.roles().await;
    let number = camp.swap(&request(&[200, 201]).format(Format::Manual)).await;
    camp.roster.grant(&camp.guild, &1, &200).await.unwrap();
    camp.show.place_players(&camp.guild, &[2], &201).await.unwrap();

    undo(&camp, number).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.roles().await, roles);
}

#[tokio::test]
async fn the_window_counts_from_the_summary_however_long_that_was_held_up() {
    let camp = Camp::new(&[1, 1]).await;
    let number = camp.start(&request(&[200])).await;
    camp.faults.inject(Fault::fail(PortError::refused("muted")).on(Call::Announce).skip(3));
    camp.settle().await;
    let status = camp.show.ceremony(&camp.guild, number).await.unwrap();
    let (true, CeremonyState::Blocked { key: step, .. }) = (status.is_applied, status.state) else {
        panic!("the summary is not what is blocked");
    };
    assert!(matches!(undo(&camp, number).await, Err(Error::Swap(SwapError::Busy { .. }))));

    camp.clock.advance(Duration::from_hours(1));
    camp.show.retry_ceremony_step(&camp.guild, number, step).await.unwrap();
    camp.settle().await;
    camp.clock.advance(DEFAULT_UNDO_WINDOW + Duration::from_secs(2));
    let late = undo(&camp, number).await;
    assert!(matches!(late, Err(Error::Undo(UndoError::TooLate(by))) if by.as_secs() == 2));
    camp.show.undo_swap(&camp.guild, number, &HOST, Duration::from_mins(6)).await.unwrap();
}

#[tokio::test]
async fn a_conflict_is_named_and_nothing_changes() {
    let camp = Camp::new(&[2, 2]).await;
    let number = camp.swap(&request(&[200, 201])).await;
    let mover = camp.tribes().await[&200][0];
    camp.show.edit_castlists(&camp.guild, |castlists| castlists.place(mover, 201)).await.unwrap();
    let before = camp.show.backup_with_secrets(&camp.guild).await.unwrap();

    let Err(Error::Undo(refused)) = undo(&camp, number).await else { panic!("not refused") };
    assert_eq!(refused, UndoError::Conflicts(vec![Conflict::Placed(mover, 201)]));
    assert_eq!(camp.show.backup_with_secrets(&camp.guild).await.unwrap(), before);
}

#[tokio::test]
async fn a_player_voted_out_since_keeps_a_role_that_the_swap_did_not_give() {
    let camp = Camp::new(&[1, 1]).await;
    let number = camp.swap(&request(&[100])).await;
    camp.show.edit_castlists(&camp.guild, |castlists| castlists.eliminate([1])).await.unwrap();

    undo(&camp, number).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.roster.member(&camp.guild, &1).unwrap().roles, [100]);
}
