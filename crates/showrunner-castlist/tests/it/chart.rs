//! The chart of a season.

use showrunner_castlist::{CastlistId, FinishedSwap, Profile, SwapMethod, SwapNumber, Tribe};

use crate::island::{Guild, HOST, archive_as, at, guild, swap};

fn vote_out(guild: &mut Guild, players: &[u32]) {
    for &player in players {
        guild.eliminate([player]).unwrap();
        guild.begin_episode(guild.season().episode() + 1).unwrap();
    }
}

/// A made-up season with a swap, an exile, a mutiny and a merge.
fn made_up() -> Guild {
    let names = [
        "Amara", "Björn", "Chloé", "Dmitri", "Esi", "Farid", "Grace", "Hiroshi", "Inês", "Jun",
        "Kofi", "Leilani", "Mateo", "Noor", "Olu", "Priya",
    ];
    let mut guild = guild(&[8, 8]);
    guild.rename_season(&"season_1".into(), "Season 1: Pelican Cay").unwrap();
    for (player, name) in (1..).zip(names) {
        guild.set_profile(player, Profile::new().name(name)).unwrap();
    }
    let tribes = [
        ("Ember", 0xe0_5a_2b),
        ("Tide", 0x1f_7f_d1),
        ("Fern", 0x2e_9e_5b),
        ("Dune", 0xd9_9a_1c),
        ("Aurora", 0x8a_4f_d0),
    ];
    for (id, (name, color)) in "ABXYM".chars().zip(tribes) {
        guild.set_tribe(id, Tribe::new().name(name).color(color)).unwrap();
    }
    vote_out(&mut guild, &[4, 13, 10]);
    let seats = [1, 3, 6, 7, 9, 15]
        .map(|p| (p, 'X'))
        .into_iter()
        .chain([2, 5, 11, 12, 14, 16].map(|p| (p, 'Y')));
    let swapped = FinishedSwap::new(
        SwapNumber::new(1),
        HOST,
        at(0),
        SwapMethod::Uniform,
        archive_as("First Tribes", true),
    );
    guild.apply_swap(swapped.destinations(['X', 'Y']).seats(seats).unplaced([8])).unwrap();
    vote_out(&mut guild, &[15]);
    guild.place(8, 'X').unwrap();
    vote_out(&mut guild, &[2]);
    guild.place(6, 'Y').unwrap();
    vote_out(&mut guild, &[11]);
    swap(&mut guild, 2, "M");
    vote_out(&mut guild, &[6, 16, 3, 12, 8, 14, 7]);
    guild.eliminate([1]).unwrap();
    guild.eliminate([5]).unwrap();
    guild
}

fn chart(guild: &Guild) -> String {
    guild.chart(guild.season().id()).unwrap()
}

/// The README's picture is the body of this snapshot.
#[test]
fn a_whole_season() {
    insta::assert_snapshot!(chart(&made_up()));
}

#[test]
fn names_stay_text_and_are_cut_to_fit() {
    let names = [
        "</text><script>alert(1)</script>",
        "Wolfeschlegelsteinhausenbergerdorff the Third",
        "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
        "山田太郎左衛門尉景元入道",
        "Александра Константиновна",
        "عبد الرحمن بن محمد بن خلدون",
        "अनुराधा चट्टोपाध्याय",
        "bell\u{7}\u{202e}\u{ffff} & co",
    ];
    let mut guild = guild(&[4, 4]);
    for (player, name) in (1..).zip(names) {
        guild.set_profile(player, Profile::new().name(name)).unwrap();
    }
    guild.rename_season(&"season_1".into(), &"<Season> ".repeat(11)).unwrap();
    guild.set_tribe('A', Tribe::new().name("白".repeat(100)).color(0xff_ff_ff)).unwrap();
    vote_out(&mut guild, &[3]);
    swap(&mut guild, 1, "XY");

    let svg = chart(&guild);
    assert!(
        !svg.contains("<script")
            && !svg.contains("<Season")
            && !svg.contains(['\u{7}', '\u{202e}', '\u{ffff}'])
    );
    assert!(
        svg.contains("<title>山田太郎左衛門尉景元入道</title>")
            && svg.contains(">山田太郎左衛門…<")
    );
    insta::assert_snapshot!(svg);
}

#[test]
fn a_reused_role_keeps_the_name_that_it_had() {
    let mut guild = guild(&[1, 1]);
    guild.set_tribe('A', Tribe::new().name("Before")).unwrap();
    swap(&mut guild, 1, "A");
    guild.set_tribe('A', Tribe::new().name("After")).unwrap();
    let svg = chart(&guild);
    assert!(svg.find(">Before<").unwrap() < svg.find(">After<").unwrap());
}

#[test]
fn an_empty_season_is_an_empty_chart() {
    let mut guild = Guild::new();
    guild.add_tribe(&CastlistId::active(), 'A').unwrap();
    assert!(chart(&guild).ends_with("Season 1</text>\n</svg>\n"));
    assert!(guild.chart(&"no".into()).is_err());
}

#[test]
fn a_player_moved_in_the_first_episode_still_has_one_line_from_the_margin() {
    let mut guild = guild(&[1, 0]);
    guild.place(1, 'B').unwrap();
    assert_eq!(chart(&guild).matches(r#"<path d="M24 "#).count(), 1);
}

#[test]
fn a_placement_of_three_digits_is_written_smaller() {
    let mut guild = guild(&[1]);
    for (placement, size) in [(99, 10), (100, 7)] {
        guild.set_placement(Some(&"season_1".into()), 1, Some(placement)).unwrap();
        let label = format!(r#"font-size="{size}" text-anchor="middle">{placement}<"#);
        assert!(chart(&guild).contains(&label));
    }
}
