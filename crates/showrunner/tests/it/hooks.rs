//! A bot's own code, run when something has happened.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use showrunner::avalon::RoleConfig;
use showrunner::castlist::SwapNumber;
use showrunner::rotation::{Role, RotationSetup, RulesSetup, Trigger};
use showrunner::{
    AvalonRequest, CeremonyEvent, CeremonyState, ChannelId, Error, GameEvent, Message, PortError,
    RotationEvent, RotationRequest, Store,
};
use showrunner_testkit::{Call, Fault};

use crate::camp::{Camp, FIRST, HOST, request};

type Heard = Arc<Mutex<Vec<GameEvent<u64, u64>>>>;

/// A camp whose hook notes each event, and answers by how many it has noted.
async fn listening(answer: fn(usize) -> Result<(), Error<u64, u64>>) -> (Camp, Heard) {
    let (mut camp, heard) = (Camp::new(&[2, 2]).await, Heard::default());
    let notes = Arc::clone(&heard);
    let hook = move |_, event| {
        notes.lock().unwrap().push(event);
        let count = notes.lock().unwrap().len();
        async move { answer(count) }
    };
    camp.show = camp.process(&camp.faults).on_event(hook).build();
    (camp, heard)
}

fn messages(heard: &Heard) -> Vec<Message<u64, u64>> {
    heard.lock().unwrap().iter().map(|event| event.message.clone()).collect()
}

async fn open_and_cancel_a_lobby(camp: &Camp) {
    let lobby = AvalonRequest::new(1, ChannelId::new("table"), RoleConfig::new());
    let game = camp.show.open_avalon(&camp.guild, &lobby).await.unwrap().id;
    camp.show.cancel_avalon(&camp.guild, &game).await.unwrap();
}

#[tokio::test]
async fn a_hook_hears_what_is_announced_in_order_and_no_reveal_early() {
    let (camp, heard) = listening(|_| Ok(())).await;
    camp.start(&request(&[200, 201])).await;
    camp.reveal(1).await;
    assert_eq!(messages(&heard).len(), 2, "the opening and one reveal");
    camp.settle().await;
    open_and_cancel_a_lobby(&camp).await;
    camp.settle().await;

    let announced: Vec<_> = camp.announcer.take().into_iter().map(|it| it.message).collect();
    assert_eq!(announced.len(), 6 + 2);
    assert_eq!(messages(&heard), announced);
}

#[tokio::test]
async fn the_end_of_a_ceremony_can_start_the_next_swap() {
    let mut camp = Camp::new(&[2, 2]).await;
    let builder = camp.process(&camp.faults).on_event(|show, news| async move {
        if let Message::Ceremony { number: FIRST, event: CeremonyEvent::Summary(_), .. } =
            news.message
        {
            show.start_swap(&news.guild, &request(&[202]).number(SwapNumber::new(2))).await?;
        }
        Ok(())
    });
    camp.show = builder.build();
    camp.swap(&request(&[200, 201])).await;
    assert_eq!(camp.tribes().await, [(202, vec![1, 2, 3, 4])].into());
}

#[tokio::test]
async fn a_ceremony_ends_for_hooks_even_if_its_summary_is_skipped() {
    let (camp, heard) = listening(|_| Ok(())).await;
    camp.faults.inject(Fault::fail(PortError::refused("muted")).on(Call::Announce).skip(5));
    camp.swap(&request(&[200, 201])).await;
    let is_summary = |message: &&Message<_, _>| {
        matches!(message, Message::Ceremony { event: CeremonyEvent::Summary(_), .. })
    };
    assert_eq!(messages(&heard).iter().filter(is_summary).count(), 0);

    let status = camp.show.ceremony(&camp.guild, FIRST).await.unwrap();
    let CeremonyState::Blocked { key, .. } = status.state else { panic!("{status:?}") };
    camp.show.skip_ceremony_step(&camp.guild, FIRST, key).await.unwrap();
    camp.settle().await;
    assert_eq!(messages(&heard).iter().filter(is_summary).count(), 1);
}

#[tokio::test]
async fn a_timed_turn_is_an_event() {
    let mut camp = Camp::new(&[]).await;
    let builder = camp.process(&camp.faults).on_event(|show, news| async move {
        match news.message {
            Message::Rotation { id, event: RotationEvent::Turn(turn), .. } if turn.round == 3 => {
                show.end_rotation(&news.guild, &id).await
            }
            _ => Ok(()),
        }
    });
    camp.show = builder.build();
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1));
    let rules = rules.trigger(Trigger::Time(Duration::from_mins(1))).check().unwrap();
    let setup = RotationSetup::new(rules).players([1, 2]);
    let rotation = RotationRequest::new(HOST, ChannelId::new("easel"), setup);
    camp.show.open_rotation(&camp.guild, &rotation).await.unwrap();
    camp.settle().await;
    let last = camp.announcer.take().pop().unwrap().message;
    assert!(matches!(
        last,
        Message::Rotation { event: RotationEvent::Ended { rounds: 3, .. }, .. }
    ));
}

#[tokio::test]
async fn a_passing_failure_brings_the_event_again_and_holds_up_no_message() {
    let flaky = |count| if count < 3 { Err(PortError::retry("busy").into()) } else { Ok(()) };
    let (camp, heard) = listening(flaky).await;
    open_and_cancel_a_lobby(&camp).await;
    camp.show.run_due().await.unwrap();
    assert_eq!((camp.announcer.take().len(), messages(&heard).len()), (2, 1));

    camp.settle().await;
    let heard = heard.lock().unwrap();
    assert_eq!((heard.len(), &heard[1], &heard[2]), (4, &heard[0], &heard[0]));
    assert_ne!(heard[3].key, heard[0].key);
}

#[tokio::test]
async fn a_refusal_does_not_hold_up_later_events() {
    let (camp, heard) = listening(|_| Err(Error::StaleSeason)).await;
    open_and_cancel_a_lobby(&camp).await;
    assert_eq!(camp.show.run_due().await.unwrap(), None);
    assert_eq!(messages(&heard).len(), 2);
}

#[tokio::test]
async fn a_panic_shows_as_stuck_work_until_its_event_is_skipped() {
    let (camp, heard) = listening(|_| panic!("a bug in a hook")).await;
    open_and_cancel_a_lobby(&camp).await;
    camp.show.run_due().await.unwrap();
    let stuck = camp.show.stuck_work(&camp.guild).await.unwrap().remove(0);
    assert_eq!(stuck.work, showrunner::Work::Hooks);
    assert_eq!(stuck.trouble.cause, showrunner::TroubleCause::Panicked);
    assert_eq!((camp.announcer.take().len(), messages(&heard).len()), (2, 1));

    camp.show.skip_stuck_event(&camp.guild).await.unwrap();
    camp.show.run_due().await.unwrap();
    let heard = messages(&heard);
    assert!(heard.len() == 2 && heard[0] != heard[1]);
}

#[tokio::test]
async fn a_bot_with_no_hook_stores_no_events() {
    let camp = Camp::new(&[2, 2]).await;
    camp.swap(&request(&[200, 201])).await;
    open_and_cancel_a_lobby(&camp).await;
    assert_eq!(camp.store.list(&camp.guild, Some("events")).await.unwrap(), []);
}

#[tokio::test]
async fn stored_events_and_settings_are_read_and_written_as_the_fixture_has_them() {
    const FIXTURE: &str = include_str!("../fixtures/events-and-settings-1.json");
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let (camp, heard) = listening(|_| Ok(())).await;
    let (show, guild) = (&camp.show, &camp.guild);
    show.delete_guild(guild).await.unwrap();
    show.set_locale(guild, Some("es")).await.unwrap();
    open_and_cancel_a_lobby(&camp).await;
    let mut backup = json(&show.backup_with_secrets(guild).await.unwrap());
    let records = backup["records"].as_array_mut().unwrap();
    records.retain(|record| record["kind"] == "events" || record["kind"] == "settings");
    assert_eq!(backup, json(FIXTURE), "{backup:#}");

    show.delete_guild(guild).await.unwrap();
    show.restore_backup(guild, FIXTURE.as_bytes()).await.unwrap();
    camp.settle().await;
    assert_eq!(messages(&heard).len(), 2);
    assert_eq!(show.locale(guild).await.unwrap().as_deref(), Some("es"));
}
