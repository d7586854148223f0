//! Castlists as plain data: cards, sorts and pages.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use showrunner_castlist::{
    Analytics, CastlistError, CastlistId, Profile, Sort, Status, Tribe, View, ViewOptions,
    properties,
};

use crate::island::{Guild, at, guild, swap};

fn view(guild: &Guild, options: &ViewOptions<u32>) -> View<u32, char> {
    guild.view(&CastlistId::active(), options).unwrap()
}

fn sorted(guild: &Guild, sort: Sort) -> Vec<u32> {
    let view = view(guild, &ViewOptions::new(at(0)).sort(sort));
    view.sections[0].cards.iter().map(|card| card.player).collect()
}

fn tribes(view: &View<u32, char>) -> String {
    view.sections
        .iter()
        .map(|section| section.tribe.as_ref().map_or('-', |tribe| tribe.id))
        .collect()
}

#[track_caller]
fn assert_sorted(names: &[&str]) {
    let mut guild = guild(&[names.len()]);
    for (player, name) in (1..).zip(names.iter().rev()) {
        guild.set_profile(player, Profile::new().name(*name)).unwrap();
    }
    let view = view(&guild, &ViewOptions::new(at(0)));
    let shown: Vec<_> =
        view.sections[0].cards.iter().map(|card| card.name.as_deref().unwrap()).collect();
    assert_eq!(shown, names);
}

#[test]
fn names_sort_as_people_expect() {
    assert_sorted(&["ana", "Ann Marie", "Anna", "🔥 Bo", "Émile", "Eve", "Łucja", "Øyvind", "Zoë"]);
    assert_sorted(&["Ada", "Ægir", "Đorđe", "Ħanna", "ılgın", "Œdipe", "Zoë"]);
    assert_sorted(&["O’Neil", "Oakley"]);
    assert_sorted(&["S2", "S10", "S011", "s12", "S99999999999999999999999"]);
    assert_sorted(&[
        "Straße",
        "Strassen",
        "𝐓𝐨𝐦",
        "Ｕｍａ",
        "Άννα",
        "Βίκυ",
        "анна",
        "Борис",
        "美咲",
    ]);
}

#[cfg(feature = "collation")]
#[test]
fn full_collation_knows_more_scripts() {
    assert_sorted(&["Іван", "Катя", "Юля", "アキ", "かな", "サラ"]);
}

#[test]
fn every_sort_really_sorts_by_what_it_names() {
    let mut guild = guild(&[5]);
    let people =
        [("Dee", 30, 60, 'x'), ("Bo", 41, -300, 'y'), ("Cy", 9, 330, 'z'), ("Al", 25, 0, 'x')];
    for ((player, joined), (name, age, offset, former)) in (1..).zip([2, 4, 3, 1]).zip(people) {
        let profile = Profile::new().name(name).age(age).utc_offset_minutes(offset);
        guild.set_profile(player, profile.joined_at(at(joined)).former_tribes([former])).unwrap();
    }
    for (tribe, name) in [('x', "S10"), ('y', "S2"), ('z', "S3")] {
        guild.set_tribe(tribe, Tribe::new().name(name)).unwrap();
    }
    guild.eliminate([4]).unwrap();
    guild.eliminate([3]).unwrap();
    guild.set_order(&CastlistId::active(), [3, 5, 1]).unwrap();

    // Player 5 has no profile, and so comes after everyone who has what is sorted by.
    assert_eq!(sorted(&guild, Sort::Placements), [2, 1, 5, 3, 4]);
    assert_eq!(sorted(&guild, Sort::PlacementsAlpha), [3, 4, 2, 1, 5]);
    assert_eq!(sorted(&guild, Sort::Alphabetical), [4, 2, 3, 1, 5]);
    assert_eq!(sorted(&guild, Sort::ReverseAlpha), [1, 3, 2, 4, 5]);
    assert_eq!(sorted(&guild, Sort::VanityRole), [2, 3, 4, 1, 5]);
    assert_eq!(sorted(&guild, Sort::Age), [3, 4, 1, 2, 5]);
    assert_eq!(sorted(&guild, Sort::Timezone), [2, 4, 1, 3, 5]);
    assert_eq!(sorted(&guild, Sort::JoinDate), [4, 1, 3, 2, 5]);
    assert_eq!(sorted(&guild, Sort::Custom), [3, 5, 1, 4, 2]);
    assert_eq!(view(&guild, &ViewOptions::new(at(0))).sections[0].cards[0].player, 3);
}

#[test]
fn vanity_roles_sort_as_castbot_has_them() {
    let best_first: [&[&str]; 16] = [
        &["Winners", "🏆", "S1"],
        &["S10 - Palau", "Season 2: Outback"],
        &["S6 - Amazon"],
        &["s6.25 Mini"],
        &["S6.5 - Redux"],
        &["Season Ten"],
        &["SEASON 11"],
        &["season twenty-one"],
        &["3 Amigos", "alumni"],
        &["Jury"],
        &["S3rpents"],
        &["Season Pass"],
        &["9 Lives"],
        &["🌊 Reef", "10 Timers"],
        &["🏆 All-Stars"],
        &[],
    ];
    let (mut guild, mut ids) = (guild(&[best_first.len()]), 'a'..);
    for (player, names) in (1..).zip(best_first.iter().rev()) {
        let roles: Vec<_> = ids.by_ref().take(names.len()).collect();
        for (&role, &name) in roles.iter().zip(*names) {
            guild.set_tribe(role, Tribe::new().name(name)).unwrap();
        }
        guild.set_profile(player, Profile::new().former_tribes(roles)).unwrap();
    }
    assert_eq!(sorted(&guild, Sort::VanityRole), (1..=16).rev().collect::<Vec<_>>());
}

#[test]
fn the_viewers_tribe_is_first_and_the_order_survives_a_placement() {
    let mut guild = guild(&[2, 2, 2]);
    let options = ViewOptions::new(at(0)).viewer(5);
    assert_eq!(tribes(&view(&guild, &options)), "CAB");
    guild.eliminate([5]).unwrap();
    guild.exile(1).unwrap();
    assert_eq!(tribes(&view(&guild, &options)), "CAB-");
    assert_eq!(tribes(&view(&guild, &ViewOptions::new(at(0)))), "ABC-");
    assert_eq!(view(&guild, &options).sections[3].cards[0].status, Some(Status::Exiled));
}

#[test]
fn large_tribes_split_evenly() {
    let view = view(&guild(&[9, 17, 0, 8]), &ViewOptions::new(at(0)));
    let pages = view.pages(NonZeroUsize::new(8).unwrap());
    let sizes: Vec<_> =
        pages.iter().map(|page| (page.cards.len(), page.part, page.parts)).collect();
    assert_eq!(
        sizes,
        [(5, 1, 2), (4, 2, 2), (6, 1, 3), (6, 2, 3), (5, 3, 3), (0, 1, 1), (8, 1, 1)]
    );
}

#[test]
fn local_time_wraps_round_midnight() {
    let mut guild = guild(&[1]);
    for (offset, expected) in [
        (0, "23:25 UTC"),
        (330, "04:55 UTC+5:30"),
        (-1410, "23:55 UTC-23:30"),
        (-300, "18:25 UTC-5"),
    ] {
        guild.set_profile(1, Profile::new().utc_offset_minutes(offset)).unwrap();
        let time = view(&guild, &ViewOptions::new(at(0))).sections[0].cards[0].local_time;
        assert_eq!(time.unwrap().to_string(), expected);
    }
}

#[test]
fn an_earlier_episode_gives_nothing_away() {
    let mut guild = guild(&[2, 2]);
    guild.eliminate([1]).unwrap();
    guild.begin_episode(2).unwrap();
    swap(&mut guild, 1, "M");
    guild.eliminate([2]).unwrap();
    guild.set_placement(Some(&"season_1".into()), 3, Some(1)).unwrap();

    let options = ViewOptions::new(at(0));
    let then = guild.view_episode(guild.season().id(), 1, &options).unwrap();
    let cards = then.sections.iter().flat_map(|section| &section.cards);
    let placements: Vec<_> = cards.map(|card| (card.player, card.placement)).collect();
    assert_eq!(tribes(&then), "AB");
    assert_eq!(placements, [(2, None), (1, Some(4)), (3, None), (4, None)]);
    assert!(matches!(
        guild.view_episode(&"no".into(), 1, &options),
        Err(CastlistError::UnknownSeason(_))
    ));
    assert!(matches!(guild.view(&"no".into(), &options), Err(CastlistError::UnknownCastlist(_))));
}

#[test]
fn a_view_after_a_swap() {
    let mut guild = guild(&[1, 1]);
    guild.set_tribe('A', Tribe::new().name("Reef").emoji("🐚").color(0x00_72_b2)).unwrap();
    let profile = Profile::new().name("Inês").pronouns("she/her").age(31).utc_offset_minutes(60);
    guild.set_profile(1, profile.avatar("https://example.com/ines.png")).unwrap();
    swap(&mut guild, 1, "M");
    guild.eliminate([2]).unwrap();
    insta::assert_debug_snapshot!(view(&guild, &ViewOptions::new(at(0))));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_guild_can_be_viewed_charted_and_analysed(guild in properties::castlists(), size in 1..5_usize) {
        let view = guild.view(&CastlistId::active(), &ViewOptions::new(at(0))).unwrap();
        let pages = view.pages(NonZeroUsize::new(size).unwrap());
        prop_assert!(pages.iter().all(|page| page.cards.len() <= size));
        let cards = pages.iter().flat_map(|page| page.cards);
        let mut playing: Vec<_> = cards.filter(|card| card.status != Some(Status::Eliminated)).map(|card| card.player).collect();
        playing.sort_unstable();
        let in_game = guild.lineup().players().filter(|(_, status)| status.is_in_game());
        prop_assert_eq!(playing, in_game.map(|(&player, _)| player).collect::<Vec<_>>());

        for season in guild.seasons() {
            let chart = guild.chart(season.id()).unwrap();
            prop_assert_eq!(chart.matches("</g>").count(), chart.matches("<g").count());
        }
        let episodes: u64 = guild.seasons().map(|season| u64::from(season.episode())).sum();
        for pair in Analytics::new(guild.seasons()).time_together() {
            prop_assert!(pair.players[0] < pair.players[1] && (1..=episodes).contains(&pair.episodes));
        }
    }
}

#[test]
fn a_player_or_tribe_with_no_name_goes_by_its_id() {
    let mut guild = guild(&[1, 1]);
    guild.set_tribe('A', Tribe::new().name("Reef")).unwrap();
    guild.set_profile(1, Profile::new().name("Inês")).unwrap();
    let sections = view(&guild, &ViewOptions::new(at(0))).sections.into_iter();
    let names = sections.map(|it| [it.tribe.unwrap().display_name(), it.cards[0].display_name()]);
    assert_eq!(names.collect::<Vec<_>>(), [["Reef", "Inês"], ["B", "2"]]);
}

#[test]
fn a_view_is_headed_by_the_castlists_emoji_and_description() {
    let mut guild = Guild::new();
    guild.set_emoji(&CastlistId::active(), Some("🌴")).unwrap();
    guild.set_description(&CastlistId::active(), Some("Day 1")).unwrap();
    let view = view(&guild, &ViewOptions::new(at(0)));
    assert_eq!((view.emoji.as_deref(), view.description.as_deref()), (Some("🌴"), Some("Day 1")));
}
