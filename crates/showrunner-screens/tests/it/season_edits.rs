//! A season's rounds and its end, with every slip that a host makes on the way.

use showrunner::castlist::{Castlists, PlannedSwap, SwapEffect, Trigger};
use showrunner::{GuildMember, GuildRole, PortError, Roster};
use showrunner_screens::{Block, Card, Input, Reply};

use crate::room::{HOST, LOCALES, Room, assert_says, text};
use crate::season::{end_season, two_tribes};

const REEF: u64 = 10;
const PALM: u64 = 11;
const PRE_JURY: u64 = 20;
const JURY: u64 = 21;
const FINALIST: u64 = 22;
const WINNER: u64 = 23;

async fn island(locale: &'static str) -> Room {
    let room = two_tribes(locale).await;
    room.host("season roles, pre-jury=20, jury=21, finalist=22, winner=23").await;
    room
}

impl Room {
    pub(crate) async fn host(&self, line: &str) -> Card {
        self.run(HOST, line).await
    }

    pub(crate) async fn confirm(&self, line: &str) -> Card {
        self.click(HOST, &self.host(line).await, "edit-confirm").await
    }

    pub(crate) async fn undo(&self) -> Card {
        self.click(HOST, &self.host("season undo").await, "edit-confirm-undo").await
    }

    pub(crate) async fn saved(&self) -> Castlists<u64, u64> {
        self.show.castlists(&self.guild).await.unwrap()
    }

    /// Once the outbox has been delivered.
    pub(crate) async fn roles_of(&self, player: u64) -> Vec<u64> {
        self.show.run_due().await.unwrap();
        let mut roles = self.roster.member(&self.guild, &player).unwrap().roles;
        roles.sort_unstable();
        roles
    }

    pub(crate) async fn posted(&self) -> String {
        let news = self.news().await;
        news.iter().flat_map(|(_, cards)| cards).map(text).collect::<Vec<_>>().join("\n")
    }

    async fn plan(&self, trigger: Trigger) {
        let effect = SwapEffect::replace("Old".parse().unwrap());
        let swap = PlannedSwap::new(trigger, HOST, [12, 13], effect).channel("2");
        self.show.plan_swap(&self.guild, swap).await.unwrap();
    }

    /// Clicks the button whose label is `label`, for those that have a number in it.
    pub(crate) async fn press(&self, card: &Card, label: &str) -> Card {
        let rows = card.blocks.iter().filter_map(|block| match block {
            Block::Buttons(row) => Some(row),
            _ => None,
        });
        let button = rows.flatten().find(|it| it.label.to_string() == label).unwrap();
        self.send(HOST, Input::Click { token: button.token.clone(), values: vec![] }).await
    }
}

#[track_caller]
pub(crate) fn assert_omits(card: &Card, unwanted: &str) {
    assert!(!text(card).contains(unwanted), "{unwanted:?} is in: {}", text(card));
}

#[tokio::test]
async fn a_round_takes_three_actions_with_its_roles_and_its_announcement() {
    let room = island("en").await;
    let question = room.host("season vote-out, player=1").await;
    assert_says(&question, "8th place, with 7 players left");
    assert_eq!(
        (room.roles_of(1).await, room.saved().await.lineup().players_left()),
        (vec![REEF], 8)
    );
    let result = room.click(HOST, &question, "edit-announce").await;
    room.press(&result, "Begin episode 2").await;

    assert_eq!(
        (room.roles_of(1).await, room.saved().await.season().episode()),
        (vec![PRE_JURY], 2)
    );
    assert_says(&room.click(HOST, &question, "edit-announce").await, "has changed since");
    assert_says(&room.press(&result, "Begin episode 2").await, "out of date");
    assert_says(&room.click(HOST, &result, "edit-undo").await, "has changed since");
    assert_says(&room.click(2, &question, "edit-confirm").await, "Only a host");
    assert_eq!(room.posted().await.matches("is out of the game").count(), 1);
}

#[tokio::test]
async fn several_go_out_together_and_the_jury_keeps_itself() {
    let room = island("en").await;
    let question =
        room.choose(HOST, &room.host("castlists").await, "edit-choose-out", [1, 2]).await;
    let for_the_jury = room.click(HOST, &question, "edit-as-jury").await;
    assert_says(&room.click(HOST, &question, "edit-confirm").await, "out of date");
    room.click(HOST, &for_the_jury, "edit-confirm").await;
    room.confirm("season vote-out, player=3").await;
    assert_eq!((room.roles_of(2).await, room.roles_of(3).await), (vec![JURY], vec![JURY]));
    let jury = room.click(4, &room.run(4, "castlists").await, "castlist-jury").await;
    assert_says(&jury, "3 players\n6th · p3\n7th · p1\n7th · p2");

    room.confirm("season vote-out, player=1, as=pre-jury").await;
    room.host("season bring-back, player=2").await;
    assert_eq!((room.roles_of(1).await, room.roles_of(2).await), (vec![PRE_JURY], vec![]));
    assert_says(&room.run(4, "season show, castlist=jury").await, "1 player\n7th · p3");
    assert_eq!(room.posted().await, "");
}

#[tokio::test]
async fn a_wrong_elimination_is_undone_in_two_actions_and_leaves_no_trace() {
    // The second time, the undo comes before any role has changed.
    for is_delivered in [true, false] {
        let room = island("en").await;
        let (before, history) = (room.saved().await, text(&room.host("season history").await));
        room.click(HOST, &room.host("season vote-out, player=1, as=jury").await, "edit-announce")
            .await;
        if is_delivered {
            assert_eq!(room.roles_of(1).await, [JURY]);
        }
        let question = room.host("season undo").await;
        assert_says(&question, "a correction is posted");
        room.click(HOST, &question, "edit-confirm-undo").await;

        let after = room.saved().await;
        assert_eq!((after.lineup(), room.roles_of(1).await), (before.lineup(), vec![REEF]));
        assert!(after.season().history().len() > before.season().history().len());
        assert_eq!(text(&room.host("season history").await), history);
        assert!(room.posted().await.contains("was a mistake"));
        assert_says(&room.click(HOST, &question, "edit-confirm-undo").await, "has changed since");
    }
}

#[tokio::test]
async fn an_undo_changes_only_the_roles_that_its_edit_did() {
    let room = island("en").await;
    room.roster.add_member(&room.guild, GuildMember::new(1, "p1", [PRE_JURY, WINNER]));
    let result = room.confirm("season vote-out, player=1").await;
    room.click(HOST, &result, "edit-undo").await;
    assert_eq!(room.roles_of(1).await, [PRE_JURY, WINNER]);

    // The second edit comes while the roster still shows her tribe's role.
    room.confirm("season vote-out, player=2").await;
    room.confirm("season vote-out, player=2, as=jury").await;
    room.undo().await;
    assert_eq!(room.roles_of(2).await, [PRE_JURY]);
}

#[tokio::test]
async fn edits_are_undone_in_turn_until_something_else_has_happened() {
    let room = island("en").await;
    room.show.place_players(&room.guild, &[1], &PALM).await.unwrap();
    let before = room.saved().await;
    room.host("season eliminate, player=3").await;
    room.host("season episode, number=2").await;
    room.confirm("season placement, player=3, place=5").await;
    room.host("season remove-player, player=3").await;
    for _ in 0..4 {
        assert_says(&room.undo().await, "Undone");
    }
    let after = room.saved().await;
    assert_eq!((after.lineup(), after.season().episode()), (before.lineup(), 1));
    assert_eq!((after.season().placement(&3), room.roles_of(3).await), (None, vec![REEF]));
    assert_says(&room.host("season undo").await, "no edit to undo");
    assert_omits(&room.host("castlists").await, "Undo last edit");
}

#[tokio::test]
async fn an_edit_that_would_set_off_a_swap_asks_first() {
    let room = island("en").await;
    room.plan(Trigger::Episode(5)).await;
    room.plan(Trigger::Episode(8)).await;
    room.plan(Trigger::PlayersLeft(7)).await;
    let before = room.saved().await;
    let question = room.host("season episode, number=22").await;
    assert_says(&question, "sets off plan 1");
    assert_says(&question, "sets off plan 2");
    for line in ["eliminate", "vote-out"] {
        assert_says(&room.host(&format!("season {line}, player=1")).await, "sets off plan 3");
    }
    assert_eq!((room.posted().await, room.saved().await), (String::new(), before));

    room.confirm("season episode, number=5").await;
    assert!(!room.posted().await.is_empty());
    assert_says(&room.host("season undo").await, "wap 1");
}

#[tokio::test]
async fn an_episodes_number_is_corrected_and_the_correction_undone() {
    let room = island("en").await;
    room.host("season episode, number=22").await;
    room.host("season eliminate, player=1").await;
    room.confirm("season episode, number=2").await;
    assert_says(&room.host("season history").await, "Ep 2 p1 went out");
    room.undo().await;
    assert_says(&room.host("season history").await, "Ep 22 p1 went out");
}

#[tokio::test]
async fn spectators_who_were_added_by_mistake_count_for_nothing() {
    for is_undone in [true, false] {
        let room = island("en").await;
        for id in 31..=35 {
            room.roster.add_member(&room.guild, GuildMember::new(id, "fan", [13]));
        }
        let added = room.host("season add-tribe, role=13").await;
        if is_undone {
            room.click(HOST, &added, "edit-undo").await;
            assert_omits(&room.host("season history").await, "Cove");
        } else {
            let removed = room.host("season remove-tribe, role=13").await;
            room.click(HOST, &removed, "edit-take-them-out").await;
        }
        assert_says(&room.host("season eliminate, player=1").await, "8th place");
        assert_eq!(room.roles_of(31).await, [13]);
    }
}

#[tokio::test]
async fn a_replacement_takes_the_tribe_and_its_role() {
    let room = island("en").await;
    room.roster.add_member(&room.guild, GuildMember::new(9, "Nine", []));
    assert_says(&room.host("season remove-player, player=1, replacement=2").await, "already in");
    room.host("season remove-player, player=1, replacement=9").await;
    assert_eq!((room.roles_of(1).await, room.roles_of(9).await), (vec![], vec![REEF]));
    assert_says(&room.run(3, "season show").await, "Reef · 4 players\nNine\np3");
    room.undo().await;
    assert_eq!((room.roles_of(1).await, room.roles_of(9).await), (vec![REEF], vec![]));
}

#[tokio::test]
async fn a_season_is_decided_before_the_next_and_can_be_corrected_after() {
    let room = island("en").await;
    room.confirm("season vote-out, player=8, second=7, third=6").await;
    room.confirm("season vote-out, player=5, second=4, as=jury").await;
    let hub = room.host("castlists").await;
    for expected in
        ["Season 1 · Episode 1", "3 of 8: p1, p2, p3", "Reef: 2 players, 2 out", "crown"]
    {
        assert_says(&hub, expected);
    }
    assert_says(&room.run(2, "season show").await, "Palm · 1 player, 3 out");
    assert_says(&room.run(2, "season show, castlist=Alumni").await, "Nobody yet");

    let warning = room.host("season new").await;
    assert_says(&warning, "no winner yet");
    let tie = room.choose(HOST, &warning, "edit-choose-winner", [1, 2]).await;
    room.click(HOST, &tie, "edit-confirm").await;
    assert_eq!(room.roles_of(1).await, [REEF, WINNER]);
    let finale = room.host("season finale, winner=2, second=3").await;
    room.click(HOST, &finale, "edit-announce").await;
    assert_eq!(room.roles_of(1).await, [REEF, FINALIST]);
    assert_eq!(room.roles_of(2).await, [PALM, WINNER]);
    assert!(room.posted().await.contains("wins Season 1"));
    assert_says(&room.host("castlists").await, "Won by p2");

    let question = room.host("season new").await;
    assert_omits(&question, "no winner yet");
    end_season(&room, &question).await;
    assert_says(&room.host("season undo").await, "no edit to undo");
    assert_says(&room.host("season placement, player=4, season=9").await, "No season is called");
    room.confirm("season placement, player=5, place=5, season=season 1").await;
    let alumni = room.click(1, &room.run(1, "castlists").await, "castlist-alumni").await;
    assert_says(&alumni, "Season 1 · 8 players\n1st · p2\n2nd · p3\n3rd · p1\n4th · p4\n5th · p5");
}

#[tokio::test]
async fn names_are_the_present_ones_but_an_archive_keeps_its_tribes() {
    let room = island("en").await;
    room.roster.add_member(&room.guild, GuildMember::new(1, "Ana", [REEF]));
    room.roster.add_role(&room.guild, GuildRole::new(REEF, "Coral"));
    room.show.forget_player(&room.guild, &3).await.unwrap();
    for line in ["season show", "castlists"] {
        let card = room.run(1, line).await;
        assert_says(&card, "Coral");
        assert_says(&card, "Ana");
        assert_omits(&card, "p3");
    }
    end_season(&room, &room.host("season new").await).await;
    room.roster.add_role(&room.guild, GuildRole::new(REEF, "Later"));
    assert_says(&room.run(1, "season show, castlist=Season 1: Final Tribes").await, "Coral");
}

#[tokio::test]
async fn a_sync_says_what_changed_and_whom_it_passed_over() -> Result<(), PortError> {
    let room = island("en").await;
    room.host("season eliminate, player=3").await;
    room.host("season bring-back, player=3").await;
    room.roster.grant(&room.guild, &1, &PALM).await?;
    room.roster.revoke(&room.guild, &2, &PALM).await?;
    let hub = room.click(HOST, &room.host("castlists").await, "hub-sync").await;
    for expected in ["Moved: 1. Passed over: 2", "roles of 2 tribes", "is waiting", "now on none"] {
        assert_says(&hub, expected);
    }
    room.undo().await;
    assert_eq!(room.saved().await.lineup().tribe_of(&2), Some(&PALM));
    Ok(())
}

#[tokio::test]
async fn looking_at_a_profile_changes_nothing() {
    let room = island("en").await;
    room.run(1, "season profile, pronouns=she/her, timezone=-5").await;
    room.run(1, "season profile, age=30").await;
    for (user, line) in [(1, "season profile"), (HOST, "season profile, player=1")] {
        assert_says(&room.run(user, line).await, "she/her · Age: 30 · Timezone: UTC-5");
    }
    assert_says(&room.run(1, "season profile, age=31, clear=true").await, "— · Age: 31");
}

#[tokio::test]
async fn a_custom_castlist_is_made_edited_and_deleted() {
    for locale in LOCALES {
        let room = island(locale).await;
        room.roster.add_member(&room.guild, GuildMember::new(9, "Nine", [13]));
        room.host("season list, name=Legends, description=Old hands").await;
        let editor = room.host("season list, name=legends, emoji=🏆").await;
        room.choose(HOST, &editor, "list-tribes", [12]).await;
        room.choose(HOST, &editor, "list-tribes", [13]).await;
        room.choose(HOST, &editor, "list-season", [1]).await;
        let token = room.control(&editor, "list-rename");
        let Reply::Form(form) = room.reply(HOST, Input::Click { token, values: vec![] }).await
        else {
            panic!("no form opened");
        };
        let fields = vec![("name".into(), vec!["Greats".into()])];
        room.send(HOST, Input::Submit { token: form.token, fields }).await;

        room.roster.add_member(&room.guild, GuildMember::new(19, "Late", [13]));
        let page = room.run(1, "season show, castlist=Greats").await;
        for expected in ["🏆 Greats", "Old hands", "Cove", "Late\nNine"] {
            assert_says(&page, expected);
        }
        let question = room.click(HOST, &editor, "list-delete").await;
        let saved = room.saved().await;
        assert!(saved.castlists().nth(1).unwrap().season().is_some());
        room.click(HOST, &question, "list-confirm-delete").await;
        assert_eq!(room.saved().await.castlists().count(), 1);
        assert_says(&room.click(HOST, &editor, "list-delete").await, &room.words("fault-stale"));
    }
}

#[tokio::test]
async fn every_edit_has_words_before_and_after() {
    for locale in LOCALES {
        let room = island(locale).await;
        room.roster.add_member(&room.guild, GuildMember::new(9, "p9", []));
        let mut said = Vec::new();
        for line in [
            "season roles, jury=10",
            "season roles, clear=true, jury=21, winner=23",
            "season add-tribe, role=12",
            "season remove-tribe, role=12",
            "season remove-player, player=8, replacement=9",
            "season remove-player, player=9",
            "season vote-out, player=7",
            "season vote-out, player=6, second=5, as=jury",
            "season vote-out, player=7, as=jury",
            "season eliminate, player=4",
            "season episode, number=3",
            "castlists",
            "season finale, winner=1, co-winner=2",
            "season placement, player=5, place=6",
            "season placement, player=5",
            "season show, castlist=alumni",
        ] {
            let mut card = room.host(line).await;
            said.push(format!("> {line}\n{}", text(&card)));
            let offered = |id| text(&card).lines().any(|line| line == room.words(id));
            if let Some(id) = ["edit-announce", "edit-confirm"].into_iter().find(|id| offered(*id))
            {
                card = room.click(HOST, &card, id).await;
                said.push(text(&card));
            }
        }
        for _ in 0..12 {
            said.push(text(&room.undo().await).lines().next().unwrap().to_owned());
        }
        said.push(room.posted().await);
        assert_eq!((room.roles_of(1).await, room.roles_of(8).await), (vec![REEF], vec![PALM]));
        if locale == "es" {
            insta::assert_snapshot!("spanish", said.join("\n\n"));
        }
    }
}

#[tokio::test]
async fn a_bot_with_no_roles_votes_out_and_undoes() {
    let room = Room::without_roles("en").await;
    room.host("season add-tribe, tribe=10").await;
    for player in 1..=3 {
        room.host(&format!("season add-player, player={player}, tribe=10")).await;
    }
    assert_omits(&room.confirm("season vote-out, player=1, as=jury").await, "loses");
    assert_eq!(room.saved().await.season().jury().count(), 1);
    room.undo().await;
    assert_eq!(
        (room.saved().await.lineup().players_left(), room.roles_of(1).await),
        (3, vec![REEF])
    );
}
