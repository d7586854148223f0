//! A season through the screens, in each language.

use std::time::{Duration, UNIX_EPOCH};

use showrunner::GuildMember;
use showrunner::castlist::{
    CancelledSwap, CastlistError, CastlistId, Castlists, FinishedSwap, Sort, SwapEffect,
    SwapMethod, SwapNumber,
};
use showrunner::swap::Template;
use showrunner_screens::{Block, Card, Game, Input, Invocation, Options, Reply};

use crate::room::{HOST, LOCALES, Room, assert_says, text};
use crate::variants::{assert_covers, variant};

const METHODS: [SwapMethod; 8] = [
    SwapMethod::Uniform,
    SwapMethod::Search,
    SwapMethod::Balanced,
    SwapMethod::Draft,
    SwapMethod::Mutiny,
    SwapMethod::Trade,
    SwapMethod::Host,
    SwapMethod::Manual,
];

pub(crate) async fn two_tribes(locale: &'static str) -> Room {
    let room = Room::new(locale).await;
    room.run(HOST, "season add-tribe, role=10, emoji=🐠").await;
    room.run(HOST, "season add-tribe, role=11").await;
    room
}

/// Makes every kind of thing happen.
fn eventful(castlists: &mut Castlists<u64, u64>) -> Result<(), CastlistError<u64, u64>> {
    let swap = |number, effect, tribes: &[u64]| {
        let seats = (1..=8).zip(tribes.iter().copied().cycle());
        let swap = FinishedSwap::new(
            SwapNumber::new(number),
            HOST,
            UNIX_EPOCH,
            SwapMethod::Uniform,
            effect,
        );
        swap.destinations(tribes.to_vec()).seats(seats)
    };
    let replace = || SwapEffect::replace("Old".parse().unwrap()).vanity(true);
    for (number, method) in (1..).zip(METHODS) {
        let cancelled = CancelledSwap::new(SwapNumber::new(number), HOST, UNIX_EPOCH, method);
        castlists.record_cancelled(cancelled.destinations([10, 11]).revealed(1))?;
    }
    castlists.apply_swap(swap(9, SwapEffect::Split, &[12, 13]))?;
    castlists.end_split()?;
    castlists.begin_episode(2)?;
    castlists.apply_swap(swap(10, replace(), &[12]).template("Mine").receipt("ab12"))?;
    castlists.undo_swap(SwapNumber::new(10), HOST, Duration::from_secs(1), UNIX_EPOCH).unwrap();
    castlists.apply_swap(swap(11, replace(), &[12, 13]))?;
    castlists.begin_episode(3)?;
    castlists.eliminate([1, 2])?;
    castlists.eliminate([3])?;
    castlists.bring_back(1)?;
    castlists.exile(4)?;
    castlists.unplace(5)?;
    castlists.add_player(9)?;
    castlists.remove_player(6)?;
    castlists.remove_tribe(&CastlistId::active(), 13)?;
    castlists.set_juror(3, true)?;
    castlists.begin_episode(30)?;
    castlists.crown(vec![vec![7]])?;
    castlists.correct_episode(3)?;
    let slip = castlists.season().history().len();
    castlists.eliminate([8])?;
    castlists.retract(slip..slip + 1)
}

#[tokio::test]
async fn every_event_of_a_history_has_words() {
    for locale in LOCALES {
        let room = two_tribes(locale).await;
        // Only an import shows a former tribe that no swap left.
        let file =
            r#"{"1":{"tribes":{"100000000000000001":{"castlist":"default","isVanity":true}}}}"#;
        let imported = Room::new(locale).await;
        imported
            .send(HOST, Input::Command(Invocation::new("season import").option("file", file)))
            .await;
        room.show.edit_castlists(&room.guild, eventful).await.unwrap();

        let (mut said, mut events) = (Vec::new(), Vec::new());
        for room in [&room, &imported] {
            said.push(text(&room.run(1, "season history").await));
            let castlists = room.show.castlists(&room.guild).await.unwrap();
            events.extend(castlists.season().history().iter().map(|entry| variant(&entry.event)));
        }
        for line in [
            "season history, player=3",
            "season history, player=7",
            "season show, episode=9",
            "season show, castlist=Old",
            "season show",
        ] {
            said.push(text(&room.run(4, line).await));
        }
        assert_covers("showrunner-castlist::Event", events);
        if locale == "es" {
            insta::assert_snapshot!("spanish_history", said.join("\n\n"));
        }
    }
    assert_covers("showrunner-castlist::SwapMethod", METHODS.iter().map(variant));
    // A marooning cannot be in this season's history. `swap_slips.rs` has its words.
    let effects =
        [SwapEffect::Maroon, SwapEffect::Split, SwapEffect::replace("Old".parse().unwrap())];
    assert_covers("showrunner-castlist::SwapEffect", effects.iter().map(variant));
}

pub(crate) async fn end_season(room: &Room, question: &Card) -> Card {
    let token = room.control(question, "season-start-next");
    let Reply::Form(form) = room.reply(HOST, Input::Click { token, values: vec![] }).await else {
        panic!("no form opened");
    };
    let fields = vec![("name".into(), vec!["N".repeat(60)])];
    room.send(HOST, Input::Submit { token: form.token, fields }).await
}

#[tokio::test]
async fn every_edit_has_words() {
    for locale in LOCALES {
        let mut room = Room::new(locale).await;
        // Two of these answers name it, and have to read well without it.
        room.screens = room.screens.without_game(Game::Swap);
        room.roster.add_member(&room.guild, GuildMember::new(20, "bot", [10]).bot(true));
        room.roster.add_member(&room.guild, GuildMember::new(21, "torn", [10, 11]));
        room.roster.add_member(&room.guild, GuildMember::new(HOST, "host", [10]).host(true));
        let mut said = Vec::new();
        for line in [
            "season show",
            "season history",
            "season add-tribe, role=1",
            "season add-tribe, role=10",
            "season add-tribe, role=11",
            "season profile, player=1, pronouns=ella, age=30, timezone=-3:30",
            "season profile, timezone=Marte",
            "season profile, player=2",
            "season episode, number=2",
            "season eliminate, player=3",
            "season show, castlist=nada",
            "season show",
            "season bring-back, player=3",
            "season remove-tribe, role=11",
            "season import",
            r#"season import, file={"5":{}}"#,
            r#"season import, file={"1":{"players":{"x":{}},"castlists":{"a":{}}}}"#,
            "season new",
        ] {
            said.push(format!("> {line}\n{}", text(&room.run(HOST, line).await)));
        }
        said.push(text(
            &room.click(HOST, &room.run(HOST, "season show").await, "castlist-post").await,
        ));
        said.push(text(&end_season(&room, &room.run(HOST, "season new").await).await));
        if locale == "es" {
            insta::assert_snapshot!("spanish_edits", said.join("\n\n"));
        }
    }
}

#[tokio::test]
async fn a_seasons_last_archive_is_named_in_the_guilds_language_and_fits() {
    let room = two_tribes("es").await;
    let question = room.run(HOST, "temporada nueva").await;
    end_season(&room, &question).await;
    assert_says(&end_season(&room, &question).await, &room.words("fault-stale"));
    room.run(HOST, "season add-tribe, role=10").await;
    end_season(&room, &room.run(HOST, "temporada nueva").await).await;
    let castlists = room.show.castlists(&room.guild).await.unwrap();
    let names: Vec<_> = castlists.archives().map(|it| it.name().to_owned()).collect();
    assert_eq!(
        names,
        ["Temporada 1: tribus finales".to_owned(), "N".repeat(34) + ": tribus finales"]
    );
}

#[tokio::test]
async fn a_castlist_is_found_by_the_name_that_its_reader_sees() {
    let room = two_tribes("es").await;
    for name in ["elenco ACTIVO", "Active Castlist"] {
        assert_says(
            &room.run(1, &format!("temporada ver, elenco={name}")).await,
            "🐠 Reef · 4 jugadores",
        );
    }
}

#[tokio::test]
async fn the_librarys_own_names_are_translated() {
    for (locale, is_as_stored) in [("en", true), ("es", false)] {
        let room = two_tribes(locale).await;
        for (number, template) in (1..).zip(Template::<u64, u64>::built_in()) {
            let swap =
                CancelledSwap::new(SwapNumber::new(number), HOST, UNIX_EPOCH, SwapMethod::Uniform);
            let swap = swap.destinations([10]).template(template.name());
            room.show
                .edit_castlists(&room.guild, |it| it.record_cancelled(swap.clone()))
                .await
                .unwrap();
            let history = text(&room.run(1, "season history").await);
            assert_eq!(history.contains(template.name()), is_as_stored, "{history}");
        }
        end_season(&room, &room.run(HOST, "season new").await).await;
        let castlists = room.show.castlists(&room.guild).await.unwrap();
        let archive = castlists.archives().next().unwrap();
        let page = text(&room.run(1, &format!("season show, castlist={}", archive.name())).await);
        assert_eq!(page.contains(archive.description().unwrap()), is_as_stored, "{page}");
    }
}

#[tokio::test]
async fn a_bot_with_no_roles_makes_tribes_and_fills_them() {
    for locale in LOCALES {
        let room = Room::without_roles(locale).await;
        let mut said = Vec::new();
        for (user, line) in [
            (HOST, "season add-player, player=1, tribe=10"),
            (HOST, "season add-tribe, tribe=1"),
            (HOST, "season add-tribe, tribe=10, emoji=🐠"),
            (1, "season add-player, player=1, tribe=10"),
            (HOST, "season add-player, player=1, tribe=1"),
            (HOST, "season add-player, player=1, tribe=10"),
            (HOST, "season add-player, player=2, tribe=10"),
            (HOST, "season add-player, player=30, tribe=1"),
            (HOST, "season add-tribe, tribe=11"),
            (HOST, "season eliminate, player=2"),
            (HOST, "season add-player, player=2, tribe=11"),
            (1, "season show"),
            (HOST, "season remove-tribe, tribe=1"),
            (HOST, "rotation start, role=10"),
        ] {
            said.push(format!("> {user}: {line}\n{}", text(&room.run(user, line).await)));
        }
        if locale == "en" {
            insta::assert_snapshot!("without_roles", said.join("\n\n"));
        }
    }
    let with_roles = Room::new("en").await;
    assert_says(&with_roles.run(HOST, "season add-player").await, "could not be read");
}

#[tokio::test]
async fn places_are_ordinals() {
    let room = two_tribes("en").await;
    for (place, ordinal) in
        [(1, "1st"), (2, "2nd"), (3, "3rd"), (4, "4th"), (11, "11th"), (113, "113th"), (22, "22nd")]
    {
        let season = room.show.castlists(&room.guild).await.unwrap().season().id().clone();
        let edit = room
            .show
            .edit_castlists(&room.guild, |it| it.set_placement(Some(&season), 1, Some(place)));
        edit.await.unwrap();
        assert_says(
            &room.run(1, "season history, player=1").await,
            &format!("Finished {ordinal}\n"),
        );
    }
}

/// A castlist that an earlier release posted asks for a sort by its position.
#[tokio::test]
async fn every_sort_is_offered_in_its_posted_position() {
    let posted = [
        (Sort::Placements, "Still playing first"),
        (Sort::PlacementsAlpha, "Finishers first"),
        (Sort::Alphabetical, "A to Z"),
        (Sort::ReverseAlpha, "Z to A"),
        (Sort::VanityRole, "Former tribe"),
        (Sort::Age, "Age"),
        (Sort::Timezone, "Timezone"),
        (Sort::JoinDate, "Join date"),
        (Sort::Custom, "The host's order"),
    ];
    assert_covers("showrunner-castlist::Sort", posted.iter().map(|(sort, _)| variant(sort)));
    let room = two_tribes("en").await;
    let page = room.run(1, "season show").await;
    let offered = page.blocks.iter().find_map(|block| match block {
        Block::Select(_, select) => Some(&select.options),
        _ => None,
    });
    let Some(Options::Choices(choices)) = offered else { panic!("no sort is offered") };
    let offered: Vec<_> = choices.iter().map(|it| format!("{} {}", it.value, it.label)).collect();
    let expected: Vec<_> =
        (0..).zip(posted).map(|(n, (_, label))| format!("{n} {label}")).collect();
    assert_eq!(offered, expected);
    assert_says(&room.choose(1, &page, "castlist-sort", [3]).await, "p7\np5\np3\np1");
}
