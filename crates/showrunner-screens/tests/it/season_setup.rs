//! Day one: the cast, the tribes and their roles, profiles, categories and the plan.

use std::time::Duration;

use showrunner::{
    Clock, Error, GuildMember, GuildRole, MemoryStore, PortError, Roster, Showrunner,
};
use showrunner_screens::{Card, Game, Input, Reply};
use showrunner_testkit::{Call, Fault, Faults};

use crate::room::{HOST, LOCALES, Room, assert_says, text};
use crate::season::two_tribes;
use crate::season_edits::assert_omits;

/// The roles that the bot makes are 50, 51 and so on.
async fn empty(locale: &'static str) -> Room {
    let room = Room::new(locale).await;
    room.roster.add_role_ids(&room.guild, 50..60);
    room
}

pub(crate) async fn with_cast(locale: &'static str) -> Room {
    let room = empty(locale).await;
    room.choose(HOST, &room.host("season setup").await, "opening-add", 1..=8).await;
    room
}

/// Uses a control that opens a form, and submits that with `answers` like `name=Reef, emoji=🐠`.
pub(crate) async fn fill(
    room: &Room,
    user: u64,
    card: &Card,
    control: (&'static str, &[&str]),
    answers: &str,
) -> Card {
    let values = control.1.iter().map(ToString::to_string).collect();
    let click = Input::Click { token: room.control(card, control.0), values };
    let Reply::Form(form) = room.reply(user, click).await else { panic!("no form opened") };
    let typed = |name| answers.split(", ").find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
    let fields =
        form.fields.iter().map(|it| (it.name.into(), vec![typed(it.name).unwrap_or("").into()]));
    room.send(user, Input::Submit { token: form.token.clone(), fields: fields.collect() }).await
}

async fn made_roles(room: &Room) -> Vec<(String, Option<u32>)> {
    let roles = room.roster.roles(&room.guild).await.unwrap().into_iter();
    roles.filter(|it| it.id >= 50).map(|it| (it.name, it.color)).collect()
}

#[tokio::test]
async fn an_empty_server_is_led_to_its_first_tribes() {
    for locale in LOCALES {
        let room = empty(locale).await;
        room.roster.add_member(&room.guild, GuildMember::new(HOST, "host", [10]).host(true));
        room.control(&room.host("season show").await, "opening-open");
        assert_omits(&room.run(1, "castlists").await, &room.words("opening-open"));
        let hub = room.host("castlists").await;
        assert_omits(&hub, &room.words("edit-choose-out"));
        let setup = room.click(HOST, &hub, "opening-open").await;
        let mut said = vec![text(&hub), text(&setup)];

        fill(&room, HOST, &setup, ("opening-rename", &[]), "name=Perlas").await;
        said.push(text(&room.choose(HOST, &setup, "opening-add-role", [10]).await));
        let setup = room.choose(HOST, &setup, "opening-add", [1, 2, 4, 6]).await;
        room.choose(HOST, &setup, "opening-remove", [7]).await;
        fill(&room, HOST, &setup, ("tribe-make", &[]), "name=Drake, emoji=🐉, colour=Red").await;
        let setup = room.choose(HOST, &setup, "opening-take", [12]).await;
        said.push(text(&setup));

        let saved = room.saved().await;
        assert_eq!((saved.season().name(), saved.lineup().tribes()), ("Perlas", &[50, 12][..]));
        assert!(saved.lineup().unplaced().eq(&[1, 2, 3, 4, 5, 6]));
        assert_eq!(made_roles(&room).await, [("Drake".into(), Some(0xe7_4c3c))]);
        assert_says(&setup, &room.words("next-marooning"));
        assert_says(&room.click(1, &setup, "planning-open").await, &room.words("fault-host-only"));
        if locale == "es" {
            insta::assert_snapshot!("spanish", said.join("\n\n"));
        }
    }
}

#[tokio::test]
async fn a_tribe_is_made_once_and_its_role_follows_its_looks() {
    let room = with_cast("en").await;
    for line in ["name=Drake", "name=Drake", "name=Morgan", "name=Merged, in-play=false"] {
        room.host(&format!("season tribe, {line}")).await;
    }
    for (line, refusal) in [
        ("", "Give a name"),
        (", name=\u{200b}", "is blank"),
        (", name=Late, colour=#12345", "six digits"),
        (&format!(", name=Late, emoji={}", "x".repeat(101)), "too long"),
    ] {
        assert_says(&room.host(&format!("season tribe{line}")).await, refusal);
    }
    let setup = room.host("season setup").await;
    fill(&room, HOST, &setup, ("opening-edit-tribe", &["50"]), "name=Dragon, emoji=🐉").await;
    assert_says(&room.host("season tribe, role=50, colour=0x336699").await, "🐉 Dragon");
    assert_omits(&room.host("season tribe, role=50, emoji=-").await, "🐉");

    let roles = [("Dragon", 0x33_6699), ("Morgan", 0x34_98db), ("Merged", 0x2e_cc71)];
    assert_eq!(made_roles(&room).await, roles.map(|(name, rgb)| (name.to_owned(), Some(rgb))));
    assert_eq!(room.saved().await.lineup().tribes(), [50, 51]);

    room.host("season episode, number=2").await;
    let later = room.host("season tribe, name=Outcasts").await;
    assert_says(&later, "not in play");
    room.click(HOST, &later, "tribe-play").await;
    assert_eq!(room.saved().await.lineup().tribes(), [50, 51, 53]);
}

#[tokio::test]
async fn no_lost_reply_or_second_click_makes_a_second_role() {
    let (room, faults) = (empty("en").await, Faults::new());
    let roster = faults.wrap(room.roster.clone());
    let show = Showrunner::builder(MemoryStore::new(), room.announcer.clone(), roster);
    let show = show.clock(room.clock.clone()).build();
    let make = |name| show.make_role(&room.guild, &HOST, name, None);
    let timeout = || Fault::fail(PortError::retry("no answer")).on(Call::ChangeRole);

    faults.inject(timeout().after_effect());
    assert!(make("Drake").await.is_err());
    assert_eq!(make("drake ").await.unwrap().id, 50);

    // The service may still be at work on the first request.
    faults.inject(timeout());
    assert!(make("Morgan").await.is_err());
    assert!(matches!(make("Morgan").await, Err(Error::RoleBeingMade)));
    room.clock.advance_to(room.clock.now() + Duration::from_mins(1));
    assert_eq!(make("Morgan").await.unwrap().id, 51);

    faults.inject(Fault::fail(PortError::refused("no permission")).on(Call::ChangeRole));
    assert!(make("Balboa").await.is_err());
    assert_eq!(make("Balboa").await.unwrap().id, 52);
    assert_eq!(made_roles(&room).await.len(), 3);
}

#[tokio::test]
async fn the_roles_for_each_finish_can_be_made() {
    let room = two_tribes("es").await;
    room.roster.add_role_ids(&room.guild, 50..60);
    room.roster.add_role(&room.guild, GuildRole::new(40, "jurado"));
    let roles = room.host("season roles, winner=13").await;
    for _ in 0..2 {
        assert_omits(&room.click(HOST, &roles, "roles-make").await, "ninguno");
    }
    assert_eq!(made_roles(&room).await, [("Prejurado".into(), None), ("Finalista".into(), None)]);
    room.confirm("season vote-out, player=1, as=jury").await;
    assert_eq!(room.roles_of(1).await, [40]);
}

#[tokio::test]
async fn categories_and_strengths_are_given_to_many_at_once() {
    for locale in LOCALES {
        let room = with_cast(locale).await;
        let women = room.host("season traits, value=F").await;
        room.choose(HOST, &women, "traits-choose", [1, 2, 3]).await;
        let gender = room.words("name-category-gender").to_uppercase();
        let again = room.host(&format!("season traits, category={gender}, value=f")).await;
        room.choose(HOST, &again, "traits-choose", [4]).await;
        let men = fill(&room, HOST, &again, ("traits-category-open", &[]), "value=M").await;
        assert_says(
            &room.choose(HOST, &women, "traits-choose", [5]).await,
            &room.words("fault-stale"),
        );
        room.click(HOST, &men, "traits-give-to-rest").await;

        let strong = fill(&room, HOST, &men, ("traits-strength-open", &[]), "strength=7,5").await;
        room.choose(HOST, &strong, "traits-choose", [1, 2, 8]).await;
        room.choose(HOST, &strong, "traits-choose", [3, 77]).await;
        let none = fill(&room, HOST, &men, ("traits-strength-open", &[]), "").await;
        let table = room.choose(HOST, &none, "traits-choose", [2]).await;
        for expected in ["F (4): p1, p2, p3, p4", "M (4): p5", "7.5 (2): p1, p8"] {
            assert_says(&table, expected);
        }
        assert_eq!(room.saved().await.profile(&4).unwrap().categories["gender"], "F");
        for slip in ["strength=1e9", "strength=1, value=F", "category=Timezone, value=x"] {
            assert_omits(&room.host(&format!("season traits, {slip}")).await, "p1");
        }
    }
}

#[tokio::test]
async fn a_player_edits_their_own_card_from_a_button() {
    let room = two_tribes("en").await;
    let hub = room.run(1, "castlists").await;
    let edit = |answers| fill(&room, 1, &hub, ("profile-edit", &[]), answers);
    edit("pronouns=she/her, age=30, timezone=America/New_York").await;
    assert_says(&edit("pronouns=he, age=7").await, "from 13 to 130");
    assert_says(&edit("age=-").await, "she/her · Age: — · Timezone: America/New_York");
    assert_says(&edit("timezone=-").await, "Timezone: —");
}

#[tokio::test]
async fn four_answers_give_dated_episodes_and_their_warnings() {
    let room = empty("en").await;
    let blank = room.host("season plan").await;
    assert_says(&room.host("season plan, swaps=1").await, "how many will play");
    assert_says(
        &fill(&room, HOST, &blank, ("planning-ask", &[]), "cast=many").await,
        "not a whole",
    );
    let answers = "cast=18, swaps=2, finalists=3, start=2027-03-10 20:00 America/New_York";
    let plan = fill(&room, HOST, &blank, ("planning-ask", &[]), answers).await;
    // The clocks go forward on the 14th.
    for expected in [
        "Ep 1 · 2027-03-11 01:00 UTC · 18 players · 1 out",
        "Ep 3 · 2027-03-15 00:00 UTC · 16 players · 🔀 swap",
        "11 players · 🔀 merge",
        "Ep 16 · 2027-04-10 00:00 UTC · 3 players · 👑 finale",
    ] {
        assert_says(&plan, expected);
    }
    let change = |answers| fill(&room, HOST, &plan, ("planning-change", &[]), answers);
    assert_says(&change("episode=17").await, "from 1 to 16");
    let warned = change("episode=2, out=2, start=2027-04-01 UTC").await;
    assert_says(&warned, "too few finalists");
    let fitted = room.click(HOST, &warned, "planning-refit").await;
    assert_says(&fitted, "Ep 15 · 2027-04-27 12:00 UTC · 3 players · 👑 finale");
    assert_omits(&fitted, "⚠️");

    room.choose(HOST, &room.host("season setup").await, "opening-add", 1..=8).await;
    assert_says(&room.host("season plan").await, "cast of 18, and the cast numbers 8");
}

#[tokio::test]
async fn the_hub_names_the_next_thing_to_do() {
    for locale in LOCALES {
        let room = two_tribes(locale).await;
        let next = async |id| assert_says(&room.host("castlists").await, &room.words(id));
        room.host("season plan, swaps=1, finalists=4, merge=6, start=2027-03-01 UTC").await;
        next("next-vote").await;
        for (out, step) in [(1, "next-swap"), (2, "next-merge"), (3, "next-vote")] {
            room.host(&format!("season eliminate, player={out}")).await;
            next("next-episode").await;
            room.host(&format!("season episode, number={}", out + 1)).await;
            next(step).await;
        }
        room.host("season eliminate, player=4").await;
        next("next-finale").await;
        room.confirm("season finale, winner=5").await;
        next("overview-end-season").await;
        crate::season::end_season(&room, &room.host("season new").await).await;
        next("next-setup").await;
        room.host("season setup, name=Borneo, season=1").await;
        assert_eq!(room.saved().await.seasons().next().unwrap().name(), "Borneo");
    }
}

#[tokio::test]
async fn the_hub_works_without_swaps() {
    let mut room = with_cast("en").await;
    room.screens = room.screens.without_game(Game::Swap);
    room.host("season tribe, name=Drake").await;
    let hub = room.host("castlists").await;
    assert_says(&hub, "give them the roles, then sync");
    assert_omits(&hub, "Swap");
    room.roster.grant(&room.guild, &1, &50).await.unwrap();
    assert_says(&room.click(HOST, &hub, "hub-sync").await, "Drake: 1 player");
}

#[tokio::test]
async fn a_bot_with_no_roles_has_a_day_one_too() {
    let room = Room::without_roles("en").await;
    let setup = room.host("season setup").await;
    assert_omits(&setup, "role");
    assert_says(&room.choose(HOST, &setup, "opening-add", [1, 2]).await, "p1, p2");
    fill(&room, HOST, &setup, ("tribe-make", &[]), "name=10").await;
    assert_says(&room.host("season tribe, tribe=10, name=Drake, emoji=🐉").await, "🐉 Drake");
    room.host("season add-player, player=3, tribe=10").await;
    assert_says(&room.run(1, "season show").await, "p3");
    room.undo().await;
    assert_eq!(room.saved().await.lineup().players_left(), 2);
}
