//! Whatever is held up shows since when, why and its next try, and a host can act on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use showrunner::castlist::{PlannedSwap, SwapEffect, SwapNumber, Trigger};
use showrunner::rotation::{self, Role, RotationSetup, RulesSetup};
use showrunner::swap::{DraftOrder, Randomness};
use showrunner::{
    AvalonRequest, Builder, CeremonyState, ChannelId, Key, ManualClock, MemoryStore, PortError,
    RotationRequest, Showrunner, Store, SwapRequest,
};
use showrunner_screens::Card;
use showrunner_testkit::{Call, Damage, Fault, Faults};

use crate::room::{HOST, LOCALES, Room, assert_says, text};

const FIRST: SwapNumber = SwapNumber::new(1);

struct Troubled {
    room: Room,
    store: MemoryStore,
    clock: ManualClock,
    faults: Faults,
}

impl Troubled {
    async fn new(locale: &'static str) -> Self {
        Self::with(locale, |builder| builder).await
    }

    async fn with(
        locale: &'static str,
        options: impl FnOnce(Builder<u64, u64>) -> Builder<u64, u64>,
    ) -> Self {
        let (mut room, store, faults) =
            (Room::new(locale).await, MemoryStore::new(), Faults::new());
        let clock = ManualClock::new(UNIX_EPOCH + Duration::from_hours(500_000));
        let (announcer, roster) =
            (faults.wrap(room.announcer.clone()), faults.wrap(room.roster.clone()));
        let builder = Showrunner::builder(store.clone(), announcer, roster).clock(clock.clone());
        room.show = options(builder).build();
        room.show.set_locale(&room.guild, Some(locale)).await.unwrap();
        for tribe in [10, 11] {
            room.show.add_tribe(&room.guild, &tribe, None).await.unwrap();
        }
        Self { room, store, clock, faults }
    }

    fn request(&self) -> SwapRequest<u64, u64> {
        let request = SwapRequest::new(HOST, self.room.channel.clone(), [12, 13]);
        request.archive_name("Old").pace(Duration::ZERO)
    }

    fn fail(&self, call: Call, error: PortError) {
        self.faults.inject(Fault::fail(error).on(call).always());
    }

    /// `/backlog`, once what is due has been tried.
    async fn backlog(&self) -> Card {
        self.room.show.run_due().await.unwrap();
        self.room.run(HOST, "backlog").await
    }

    async fn click(&self, card: &Card, id: &'static str) -> Card {
        self.room.click(HOST, card, id).await
    }

    async fn assert_clear(&self) {
        assert_says(&self.backlog().await, &self.room.words("backlog-empty"));
    }

    async fn damage(&self, kind: &str, id: &str) {
        Damage::inflict(&self.store, &Key::new(self.room.guild.clone(), kind, id)).await.unwrap();
    }
}

#[tokio::test]
async fn a_failing_ceremony_says_since_when_why_and_its_next_try_and_is_retried_at_once() {
    let mut shown = Vec::new();
    for locale in LOCALES {
        let it = Troubled::new(locale).await;
        it.room.show.start_swap(&it.room.guild, &it.request()).await.unwrap();
        it.fail(Call::Grant, PortError::retry("rate limited").after(Duration::from_hours(24)));
        let (_, opening) = it.room.news().await.remove(0);
        let controls = it.click(&opening[0], "ceremony-controls").await;
        let backlog = it.backlog().await;
        shown.extend([text(&backlog), text(&controls)]);

        it.faults.clear();
        it.click(&backlog, "retry").await;
        it.assert_clear().await;
        let status = it.room.show.ceremony(&it.room.guild, FIRST).await.unwrap();
        assert_eq!(status.state, CeremonyState::Finished);
    }
    insta::assert_snapshot!(shown[..4].join("\n\n"));
}

#[tokio::test]
async fn a_ceremony_whose_step_panics_is_skipped_or_cancelled() {
    for locale in LOCALES {
        let it = Troubled::new(locale).await;
        let status = async || it.room.show.ceremony(&it.room.guild, FIRST).await.unwrap();
        it.room.show.start_swap(&it.room.guild, &it.request()).await.unwrap();
        it.faults.inject(Fault::panic().on(Call::Grant).times(2));
        let backlog = it.backlog().await;
        assert_says(&backlog, &it.room.words("trouble-panicked"));
        it.click(&backlog, "control-skip-step").await;
        let backlog = it.backlog().await;
        assert_eq!(status().await.revealed.len(), 2);

        let question = it.click(&backlog, "control-cancel").await;
        it.click(&question, "swap-yes-cancel").await;
        it.assert_clear().await;
        assert_eq!(status().await.state, CeremonyState::Cancelled);
    }
}

#[tokio::test]
async fn failing_role_changes_are_skipped_once_for_each_click() {
    for locale in LOCALES {
        let it = Troubled::new(locale).await;
        it.fail(Call::Grant, PortError::retry("down"));
        it.room.show.place_players(&it.room.guild, &[1], &11).await.unwrap();
        let backlog = it.backlog().await;
        assert_says(&backlog, &it.room.words("backlog-tribe-roles"));
        it.click(&backlog, "skip").await;
        assert_says(&it.click(&backlog, "skip").await, &it.room.words("fault-stale"));
        it.assert_clear().await;
        assert!(it.room.roster.member(&it.room.guild, &1).unwrap().roles.is_empty());
    }
}

#[tokio::test]
async fn a_draw_that_fails_is_cancelled_and_a_scheduled_swap_is_retried() {
    for locale in LOCALES {
        let it = Troubled::new(locale).await;
        let (show, guild) = (&it.room.show, &it.room.guild);
        let randomness = Randomness::Contributions(vec![1]);
        show.commit_to_swap(guild, &it.request(), &randomness).await.unwrap();
        it.assert_clear().await;
        it.fail(Call::Members, PortError::retry("down"));
        show.contribute(guild, FIRST, &1, "coconut").await.unwrap();
        show.run_due().await.unwrap();
        it.clock.advance(Duration::from_secs(2));
        let question = it.click(&it.backlog().await, "verifiable-cancel").await;
        it.click(&question, "swap-yes-cancel").await;
        it.assert_clear().await;

        it.faults.clear();
        let merge = SwapEffect::replace("Old".parse().unwrap());
        let soon = Trigger::Time(show.now() + Duration::from_mins(1));
        show.plan_swap(guild, PlannedSwap::new(soon, HOST, [12], merge).channel("2"))
            .await
            .unwrap();
        it.fail(Call::Members, PortError::retry("down"));
        it.clock.advance(Duration::from_mins(1));
        let backlog = it.backlog().await;
        it.click(&backlog, "hub-scheduled").await;
        it.faults.clear();
        it.click(&backlog, "retry").await;
        it.assert_clear().await;
        assert!(show.current_swap(guild).await.unwrap().is_some());
    }
}

#[tokio::test]
async fn an_event_that_a_hook_fails_on_is_skipped() {
    for locale in LOCALES {
        let calls = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&calls);
        let hook = move |_, _| {
            counted.fetch_add(1, Ordering::Relaxed);
            async { Err(PortError::retry("down").into()) }
        };
        let it = Troubled::with(locale, |builder| builder.on_event(hook)).await;
        let lobby = AvalonRequest::new(1, it.room.channel.clone(), <_>::default());
        it.room.show.open_avalon(&it.room.guild, &lobby).await.unwrap();
        it.click(&it.backlog().await, "skip").await;
        it.assert_clear().await;
        assert_eq!(calls.load(Ordering::Relaxed), 1);
    }
}

#[tokio::test]
async fn a_rotation_whose_order_this_bot_lacks_is_ended() {
    struct Fickle;

    impl rotation::CustomOrder<u64> for Fickle {
        fn name(&self) -> &'static str {
            "fickle"
        }

        fn pick<'a>(
            &self,
            choice: rotation::Choice<'a, u64>,
            _: &mut dyn rand::Rng,
        ) -> Option<&'a rotation::Candidate<'a, u64>> {
            choice.candidates.last()
        }
    }

    for locale in LOCALES {
        let it = Troubled::new(locale).await;
        let (guild, channel) = (&it.room.guild, &it.room.channel);
        let earlier = Showrunner::builder(
            it.store.clone(),
            it.room.announcer.clone(),
            it.room.roster.clone(),
        );
        let earlier = earlier.clock(it.clock.clone()).rotation_order(Fickle).build();
        let rules = RulesSetup::new()
            .role(Role::rotating("drawer", 1))
            .order(rotation::Order::Custom("fickle".into()))
            .trigger(rotation::Trigger::Time(Duration::from_mins(1)));
        let setup = RotationSetup::new(rules.check().unwrap()).players([1, 2]);
        earlier
            .open_rotation(guild, &RotationRequest::new(1, channel.clone(), setup))
            .await
            .unwrap();
        it.clock.advance(Duration::from_mins(1));

        it.click(&it.backlog().await, "backlog-end-rotation").await;
        it.assert_clear().await;
        assert_eq!(it.room.show.rotation_table(guild, channel).await.unwrap(), None);
    }
}

#[tokio::test]
async fn every_damaged_record_is_listed_and_set_aside_after_a_question() {
    let mut shown = Vec::new();
    for locale in LOCALES {
        let it = Troubled::new(locale).await;
        let (show, guild) = (&it.room.show, &it.room.guild);
        show.start_draft(guild, &it.request(), &[1, 2], DraftOrder::Snake).await.unwrap();
        for channel in 1..=3 {
            let lobby = AvalonRequest::new(1, ChannelId::new(channel), <_>::default());
            show.open_avalon(guild, &lobby).await.unwrap();
        }
        let mut records = it.store.list(guild, None).await.unwrap();
        // Without its settings, a guild is back in English.
        records.retain(|record| locale == "en" || record.key().kind() != "settings");
        for record in &records {
            it.damage(record.key().kind(), record.key().id()).await;
        }
        let refusal = it.room.run(HOST, "swap").await;
        assert_says(&refusal, &it.room.words("backlog-hint"));
        assert_says(&it.room.run(1, "backlog").await, &it.room.words("fault-host-only"));

        let mut backlog = it.room.run(HOST, "backlog").await;
        shown.push(text(&it.click(&backlog, "next").await));
        while !text(&backlog).contains(&it.room.words("backlog-empty")) {
            let question = it.click(&backlog, "backlog-set-aside").await;
            backlog = it.click(&question, "backlog-yes-set-aside").await;
            let again = it.click(&question, "backlog-yes-set-aside").await;
            assert_says(&again, &it.room.words("fault-stale"));
            shown.push(text(&question));
        }
        // All but the swap lock, which is rebuilt.
        assert_eq!(show.records_set_aside(guild).await.unwrap().len(), records.len() - 1);
        assert_eq!(show.current_swap(guild).await.unwrap(), None);
    }
    insta::assert_snapshot!(shown[..2].join("\n\n"));
}
