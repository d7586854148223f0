//! Captains pick, and the ceremony follows.

use std::time::Duration;

use showrunner::castlist::{CastlistId, SwapNumber};
use showrunner::swap::{DraftOrder, Format, Method, PickError};
use showrunner::{Activity, DraftEvent, Error, GuildId, GuildMember, Message, SwapError};
use showrunner_testkit::Simulation;

use crate::camp::{Camp, FIRST, HOST, request};

pub(super) fn messages(camp: &Camp) -> Vec<String> {
    let told = camp.announcer.announcements().into_iter().filter_map(|it| match it.message {
        Message::Draft { event, .. } => Some(match event {
            DraftEvent::Opened { due, .. } => format!("{} is up", due.captain.name),
            DraftEvent::Picked { player, tribe, due, .. } => {
                format!("{} to {}, {} is up", player.name, tribe.name, due.captain.name)
            }
            DraftEvent::Drawn { player, tribe, .. } => {
                format!("{} is drawn for {}", player.name, tribe.name)
            }
            DraftEvent::Withdrawn { player, new_captain: Some(new), .. } => {
                format!("{} is out, {} leads {}", player.name, new.0.name, new.1.name)
            }
            DraftEvent::Withdrawn { player, .. } => format!("{} is out", player.name),
            other => format!("{other:?}"),
        }),
        _ => None,
    });
    told.collect()
}

/// A guild of four on one tribe, for the crash simulations.
pub(super) fn four_players() -> Simulation<u64, u64> {
    let guild = GuildId::new(1);
    let join = |script: Simulation<_, _>, id| script.join(&guild, GuildMember::new(id, "P", [100]));
    (1..=4)
        .fold(Simulation::new(7), join)
        .command(|show| async move {
            show.edit_castlists(&GuildId::new(1), |it| it.add_tribe(&CastlistId::active(), 100))
                .await
        })
        .command(|show| async move { show.sync_castlists(&GuildId::new(1)).await })
}

#[tokio::test]
async fn a_snake_draft_ends_in_a_ceremony_with_the_unpicked_exiled() {
    let camp = Camp::new(&[4, 3]).await;
    let (show, guild) = (&camp.show, &camp.guild);
    let request = request(&[200, 201]).format(Format::Exile);
    let number =
        show.start_draft(guild, &request, &[5, 1], DraftOrder::Snake).await.unwrap().number;
    let busy = show.start_swap(guild, &request).await;
    assert!(matches!(busy, Err(Error::Swap(SwapError::Busy { activity: Activity::Draft, .. }))));

    for (turn, captain, player) in [(1, 5, 7), (2, 1, 2), (3, 1, 6)] {
        show.pick_in_draft(guild, number, turn, &captain, &player).await.unwrap();
    }
    let stale = show.pick_in_draft(guild, number, 3, &1, &3).await;
    assert!(matches!(stale, Err(Error::Swap(SwapError::Pick(PickError::Stale { .. })))));
    let status = show.draft(guild, number).await.unwrap();
    assert_eq!(status.available.iter().map(|it| it.id).collect::<Vec<_>>(), [3, 4]);
    assert_eq!(status.tribes[1].1.iter().map(|it| it.id).collect::<Vec<_>>(), [1, 2, 6]);
    camp.settle().await;
    assert_eq!(
        messages(&camp),
        ["P5 is up", "P7 to T200, P1 is up", "P2 to T201, P1 is up", "P6 to T201, P5 is up"]
    );

    assert_eq!(show.pick_in_draft(guild, number, 4, &5, &3).await.unwrap().due, None);
    camp.settle().await;
    assert_eq!(camp.tribes().await, [(200, vec![3, 5, 7]), (201, vec![1, 2, 6])].into());
    assert_eq!(camp.summary().method, Method::Draft);
    let exiled = |event| matches!(event, showrunner::CeremonyEvent::Leftovers { exiled: true, .. });
    assert!(camp.events().into_iter().any(exiled));
    assert_eq!(show.current_swap(guild).await.unwrap(), None);
}

#[tokio::test]
async fn captains_with_nobody_to_pick_go_straight_to_the_ceremony() {
    let camp = Camp::new(&[2]).await;
    let request = request(&[200, 201]);
    camp.show.start_draft(&camp.guild, &request, &[2, 1], DraftOrder::Straight).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.reveals(), [(2, 200), (1, 201)]);
}

#[tokio::test]
async fn a_cancelled_draft_changes_no_tribe_and_uses_up_its_number() {
    let camp = Camp::new(&[4]).await;
    let (show, guild, request) = (&camp.show, &camp.guild, request(&[200, 201]));
    show.start_draft(guild, &request, &[1, 2], DraftOrder::Straight).await.unwrap();
    show.cancel_draft(guild, FIRST, &HOST).await.unwrap();
    let late = show.pick_in_draft(guild, FIRST, 1, &1, &3).await;
    assert!(matches!(late, Err(Error::Swap(SwapError::UnknownDraft(FIRST)))));
    camp.settle().await;
    assert_eq!(messages(&camp), ["P1 is up", "Cancelled"]);
    assert_eq!(camp.tribes().await, [(100, vec![1, 2, 3, 4])].into());
    assert_eq!(camp.start(&request).await, SwapNumber::new(2));
}

#[tokio::test]
async fn an_unfit_draft_is_refused_and_holds_nothing() {
    let camp = Camp::new(&[4]).await;
    let plain = request(&[200, 201]);
    let cases: [(_, &[u64]); 5] = [
        (plain.clone(), &[1]),
        (plain.clone(), &[1, HOST]),
        (plain.clone(), &[1, 1]),
        (plain.clone().sizes([(200, 1)]), &[1, 2]),
        (plain.format(Format::Manual), &[1, 2]),
    ];
    let mut errors = Vec::new();
    for (request, captains) in cases {
        let started = camp.show.start_draft(&camp.guild, &request, captains, DraftOrder::Snake);
        errors.push(started.await.unwrap_err().to_string());
    }
    assert_eq!(camp.show.current_swap(&camp.guild).await.unwrap(), None);
    insta::assert_snapshot!(errors.join("\n"));
}

#[tokio::test]
async fn a_draft_survives_a_crash_at_every_port_call() {
    let pick = |turn: usize, captain: u64| {
        move |show: showrunner::Showrunner<u64, u64>| async move {
            show.pick_in_draft(&GuildId::new(1), FIRST, turn, &captain, &(captain + 2)).await
        }
    };
    let script = four_players()
        .command(|show| async move {
            let request = request(&[200, 201]).pace(Duration::ZERO);
            show.start_draft(&GuildId::new(1), &request, &[1, 2], DraftOrder::Straight).await
        })
        .command(pick(1, 1))
        .command(pick(2, 2));
    assert_eq!(script.run().await.unwrap().announcements.len(), 2 + 6);
}

#[tokio::test]
async fn a_draft_and_a_template_in_format_1_play_on() {
    let camp = Camp::new(&[2, 2]).await;
    camp.show.delete_guild(&camp.guild).await.unwrap();
    let backup = include_bytes!("../../fixtures/draft-backup-1.json");
    camp.show.restore_backup(&camp.guild, backup).await.unwrap();
    camp.settle().await;
    assert_eq!(messages(&camp), ["P1 is up", "P4 to T200, P2 is up"]);

    camp.show.pick_in_draft(&camp.guild, FIRST, 2, &2, &3).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.tribes().await, [(200, vec![1, 4]), (201, vec![2, 3])].into());
    assert_eq!(*camp.show.template(&camp.guild, "Ours").await.unwrap().format(), Format::Exile);
}
