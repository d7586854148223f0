//! Trouble with a guild's events stays out of its games.

use std::future::pending;

use showrunner::{Error, Store};
use showrunner_testkit::Damage;

use super::{SECOND, deal, open_lobby};
use crate::camp::Camp;

#[tokio::test]
async fn a_double_click_skips_only_the_event_whose_hook_hangs() {
    let mut camp = Camp::new(&[]).await;
    camp.show = camp.process(&camp.faults).on_event(|_, _| pending()).build();
    deal(&camp.show, &camp.guild).await;
    camp.spawn_scheduler().await;
    camp.pass(8, 5 * SECOND).await;

    camp.show.skip_stuck_event(&camp.guild).await.unwrap();
    for _ in 0..2 {
        let again = camp.show.skip_stuck_event(&camp.guild).await;
        assert!(matches!(again, Err(Error::StaleBacklog)), "{again:?}");
        camp.pass(1, 5 * SECOND).await;
    }
}

#[tokio::test]
async fn an_empty_queue_of_events_that_is_damaged_blocks_no_game() {
    let mut camp = Camp::new(&[]).await;
    camp.show = camp.process(&camp.faults).on_event(|_, _| async { Ok(()) }).build();
    let game = open_lobby(&camp.show, &camp.guild).await;
    camp.settle().await;
    let queue = camp.store.list(&camp.guild, Some("events")).await.unwrap().remove(0);
    Damage::inflict(&camp.store, queue.key()).await.unwrap();

    camp.show.cancel_avalon(&camp.guild, &game).await.unwrap();
    assert_eq!(camp.show.damaged_records(&camp.guild).await.unwrap(), []);
    assert_eq!(&camp.show.records_set_aside(&camp.guild).await.unwrap()[0].key, queue.key());
}
