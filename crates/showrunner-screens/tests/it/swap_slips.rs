//! The marooning, and the slips that a host makes around a swap.

use std::time::Duration;

use showrunner::castlist::{PlannedSwap, SwapEffect, Trigger};
use showrunner::{Audience, ChannelId, GuildMember, Roster};
use showrunner_screens::{Block, Card, Options};

use crate::room::{HOST, LOCALES, Room, assert_says, text};
use crate::season::two_tribes;
use crate::season_edits::assert_omits;
use crate::season_setup::{fill, with_cast};

impl Room {
    async fn preview_of(&self, tribes: &[u64]) -> Card {
        let panel = self.choose(HOST, &self.host("swap").await, "setup-tribes", tribes).await;
        let panel = fill(self, HOST, &panel, ("setup-name-archive", &[]), "archive_name=1").await;
        self.click(HOST, &panel, "swap-preview").await
    }

    /// Everything that is announced until nothing more is due.
    async fn played(&self) -> Vec<String> {
        while let Some(next) = self.show.run_due().await.unwrap() {
            self.clock.advance_to(next);
        }
        self.news().await.iter().flat_map(|(_, cards)| cards).map(text).collect()
    }

    async fn marooning(&self) -> Card {
        let setup = self.host("season setup").await;
        let setup = self.choose(HOST, &setup, "opening-take", [12, 13]).await;
        self.click(HOST, &setup, "next-maroon").await
    }

    fn has(&self, card: &Card, id: &'static str) -> bool {
        text(card).lines().any(|line| line == self.words(id))
    }
}

#[tokio::test]
async fn a_marooning_is_no_swap_and_can_be_cancelled_or_undone() {
    for locale in LOCALES {
        let room = with_cast(locale).await;
        let preview = room.marooning().await;
        let controls = room.click(HOST, &preview, "preview-confirm").await;
        let question = room.click(HOST, &controls, "control-cancel").await;
        room.click(HOST, &question, "swap-yes-cancel").await;
        let mut said = [&preview, &controls, &question].map(text).to_vec();
        said.extend(room.played().await);

        let again = room.click(HOST, &room.host("castlists").await, "next-maroon").await;
        room.click(HOST, &again, "preview-confirm").await;
        said.extend(room.played().await);
        let saved = room.saved().await;
        assert_eq!((saved.lineup().members(&12).count(), saved.castlists().count()), (4, 1));
        assert_eq!(saved.season().swaps().count(), 0);
        assert_says(&room.click(HOST, &again, "preview-confirm").await, &room.words("fault-stale"));

        let question = room.click(HOST, &room.host("castlists").await, "hub-undo-marooning").await;
        room.click(HOST, &question, "undo-confirm").await;
        said.extend(room.played().await);
        assert!(room.saved().await.awaits_marooning());
        assert_eq!(room.roles_of(1).await, [10]);
        said.push(text(&room.host("season history").await));
        assert!(!said.concat().contains("400000000"), "{said:#?}");
        if locale == "en" {
            assert!(!said[3..].concat().to_lowercase().contains("swap"), "{said:#?}");
            insta::assert_snapshot!(said.join("\n\n"));
        }
    }
}

#[tokio::test]
async fn first_tribes_that_are_placed_in_secret_show_nowhere_before_their_reveal() {
    let room = with_cast("en").await;
    let panel = room.click(HOST, &room.marooning().await, "swap-edit").await;
    let panel = room.choose(HOST, &panel, "setup-first", ["pinned"]).await;
    let mut rules = room.click(HOST, &panel, "swap-rules").await;
    for (tribe, players) in [(12, 1..=5), (13, 6..=8)] {
        rules = room.choose(HOST, &rules, "rules-pin-to", [tribe]).await;
        rules = room.choose(HOST, &rules, "rules-pin", players).await;
    }
    let preview = room.click(HOST, &rules, "swap-preview").await;
    room.click(HOST, &preview, "preview-confirm").await;

    assert_eq!(room.roles_of(1).await, [10]);
    assert_eq!(room.saved().await.lineup().unplaced().count(), 8);
    let export = room.host("season export").await;
    let Some(Block::File(_, file)) = export.blocks.last() else { panic!("there is no file") };
    let file: serde_json::Value = serde_json::from_slice(file).unwrap();
    let kinds = file["records"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap());
    assert_eq!(kinds.collect::<Vec<_>>(), ["castlists", "journal", "settings"]);

    room.played().await;
    assert!(room.saved().await.lineup().members(&13).eq(&[6, 7, 8]));
}

#[tokio::test]
async fn a_player_whose_role_was_taken_is_not_dealt_in_until_the_host_says() {
    for (locale, syncs) in LOCALES.into_iter().zip([false, true, false]) {
        let room = two_tribes(locale).await;
        let early = room.preview_of(&[12, 13]).await;
        for (player, tribe) in [(1, 10), (2, 11)] {
            room.roster.revoke(&room.guild, &player, &tribe).await.unwrap();
        }
        room.roster.grant(&room.guild, &3, &11).await.unwrap();
        room.click(HOST, &early, "preview-confirm").await;
        assert!(room.show.current_swap(&room.guild).await.unwrap().is_none());
        if syncs {
            room.click(HOST, &room.host("castlists").await, "hub-sync").await;
        }

        let preview = room.preview_of(&[12, 13]).await;
        assert!(!room.has(&preview, "preview-confirm") && !room.has(&preview, "preview-draft"));
        if locale == "en" {
            assert_says(&preview, "p1 is on Reef, and holds no tribe's role");
            assert_says(&preview, "p3 is on Reef, and holds Reef and Palm");
        }
        let preview = room.choose(HOST, &preview, "preview-deal-in", [2]).await;
        let preview = room.click(HOST, &preview, "preview-leave-out").await;
        room.click(HOST, &preview, "preview-confirm").await;
        room.played().await;
        assert_eq!((room.roles_of(1).await.len(), room.roles_of(2).await.len()), (0, 1));
    }
}

#[tokio::test]
async fn a_scheduled_swap_waits_while_a_player_is_in_doubt() {
    let room = two_tribes("en").await;
    let merge = SwapEffect::replace("Old".parse().unwrap());
    let swap = PlannedSwap::new(Trigger::Episode(1), HOST, [12], merge).channel("2");
    room.roster.revoke(&room.guild, &1, &10).await.unwrap();
    room.show.plan_swap(&room.guild, swap).await.unwrap();
    let held = room.news().await.remove(0).1.remove(0);
    assert_says(&held, "One player has lost their tribe's role");

    let plans = room.click(HOST, &room.host("castlists").await, "hub-scheduled").await;
    let question = room.press(&plans, "Start plan 1 now").await;
    assert_says(&question, "holds no tribe's role");
    assert!(room.show.current_swap(&room.guild).await.unwrap().is_none());
    room.click(HOST, &question, "schedule-anyway").await;
    room.played().await;
    assert_eq!(room.roles_of(1).await, [12]);
}

#[tokio::test]
async fn a_set_up_survives_another_swap_command_and_a_cancel_but_not_its_ceremony() {
    let mut room = two_tribes("en").await;
    let rules = room.click(HOST, &room.preview_of(&[12, 13]).await, "swap-rules").await;
    let rules = room.choose(HOST, &rules, "rules-apart", [1, 2]).await;
    let preview = room.click(HOST, &rules, "swap-preview").await;
    room.choose(HOST, &preview, "preview-channel", ["stage"]).await;

    room.channel = ChannelId::new("elsewhere");
    for is_cancelled in [true, false] {
        let preview = room.click(HOST, &room.host("swap").await, "swap-preview").await;
        assert_says(&preview, "keep @1 and @2 apart");
        let controls = room.click(HOST, &preview, "preview-confirm").await;
        let stage = Audience::Channel(ChannelId::new("stage"));
        assert_eq!(room.news().await[0].0.audience, stage);
        if is_cancelled {
            let question = room.click(HOST, &controls, "control-cancel").await;
            room.click(HOST, &question, "swap-yes-cancel").await;
        }
        room.played().await;
    }
    assert_says(&room.host("swap").await, "Not chosen yet");
}

#[tokio::test]
async fn a_merge_is_one_announcement_unless_the_host_gives_it_a_pace() {
    for (pace, messages) in [(None, 1), (Some("5"), 10), (Some("one"), 1)] {
        let room = two_tribes("en").await;
        let mut preview = room.preview_of(&[12]).await;
        assert_omits(&preview, "would make");
        if let Some(pace) = pace {
            preview = room.choose(HOST, &preview, "preview-pace", ["10"]).await;
            preview = room.choose(HOST, &preview, "preview-pace", [pace]).await;
        }
        fill(&room, HOST, &preview, ("preview-schedule", &[]), "time=1m").await;
        assert_eq!(room.played().await.len(), messages);
        assert_eq!(room.roles_of(1).await, [10, 12]);
    }
}

#[tokio::test]
async fn a_manual_swap_tells_the_host_what_comes_next() {
    let room = two_tribes("en").await;
    let panel = room.click(HOST, &room.preview_of(&[12, 13]).await, "swap-edit").await;
    let panel = room.choose(HOST, &panel, "setup-way", ["no"]).await;
    let preview = room.click(HOST, &panel, "swap-preview").await;
    let next = room.click(HOST, &preview, "preview-confirm").await;
    assert_says(&next, "Next: place the players");
    assert_eq!(
        room.played().await,
        ["🔀 New tribes\nDrop your buffs! A host will now place you on Dune and Cove."]
    );
    let placing = room.click(HOST, &next, "hub-place").await;
    let placing = room.choose(HOST, &placing, "placing-tribe", [12]).await;
    room.choose(HOST, &placing, "placing-players", [1]).await;
    assert_eq!(room.roles_of(1).await, [10, 12]);
}

#[tokio::test]
async fn a_draw_that_lacks_strengths_leads_to_where_they_are_given() {
    for locale in LOCALES {
        let room = two_tribes(locale).await;
        let panel = room.click(HOST, &room.preview_of(&[12, 13]).await, "swap-edit").await;
        let panel = room.choose(HOST, &panel, "setup-way", ["balanced"]).await;
        let refused = room.click(HOST, &panel, "swap-preview").await;
        let traits = room.click(HOST, &refused, "traits-open").await;
        let giving = fill(&room, HOST, &traits, ("traits-strength-open", &[]), "strength=3").await;
        room.click(HOST, &giving, "traits-give-to-rest").await;
        assert!(room.has(&room.click(HOST, &refused, "swap-preview").await, "preview-confirm"));
    }
}

#[tokio::test]
async fn namesakes_differ_and_whoever_is_eliminated_is_neither_offered_nor_revealed() {
    let room = two_tribes("en").await;
    for (id, tribe) in [(3, 10), (4, 11)] {
        room.roster.add_member(&room.guild, GuildMember::new(id, "Sam", [tribe]));
    }
    let preview = room.preview_of(&[12, 13]).await;
    assert_says(&preview, "Sam #3, Sam #4");
    let captains = room.click(HOST, &preview, "preview-draft").await;
    let mut draft = room.choose(HOST, &captains, "draft-straight", [1, 2]).await;
    room.host("season eliminate, player=5").await;

    draft = room.click(HOST, &draft, "refresh").await;
    let offered = draft.blocks.iter().find_map(|block| match block {
        Block::Select(_, select) => Some(&select.options),
        _ => None,
    });
    let Some(Options::Choices(offered)) = offered else { panic!("nobody is offered") };
    let labels: Vec<_> = offered.iter().map(|it| it.label.to_string()).collect();
    assert_eq!(labels, ["p6", "p7", "p8", "Sam #3", "Sam #4"]);
    for pick in [3, 4, 6, 7, 8] {
        draft = room.choose(HOST, &draft, "draft-pick", [pick]).await;
    }
    room.news().await;
    room.host("season eliminate, player=8").await;

    let said = room.played().await;
    assert!(
        said.iter().any(|it| it.ends_with("p7!")) && !said.iter().any(|it| it.ends_with("p8!"))
    );
    assert_eq!((room.roles_of(5).await, room.roles_of(8).await), (vec![10], vec![11]));
}

#[tokio::test]
async fn an_undo_is_not_offered_once_its_time_has_run_out() {
    let room = two_tribes("en").await;
    room.click(HOST, &room.preview_of(&[12, 13]).await, "preview-confirm").await;
    room.played().await;
    let hub = room.host("castlists").await;
    room.clock.advance(Duration::from_mins(6));
    assert_says(&room.click(HOST, &hub, "hub-undo").await, &room.words("fault-stale"));
    assert!(!room.has(&room.host("castlists").await, "hub-undo"));
}

#[tokio::test]
async fn a_time_zone_follows_daylight_saving_and_an_ambiguous_one_asks() {
    let room = two_tribes("en").await;
    assert_says(&room.run(1, "season profile, timezone=IST").await, "Asia/Kolkata");
    assert_eq!(room.saved().await.profile(&1).unwrap().utc_offset_minutes, None);
    assert_says(&room.run(1, "season profile, timezone=est").await, "America/New_York");
    assert_says(&room.run(1, "season show").await, "19:00 UTC-5");
    room.clock.advance(Duration::from_hours(24 * 180));
    assert_says(&room.run(1, "season show").await, "20:00 UTC-4");
}
