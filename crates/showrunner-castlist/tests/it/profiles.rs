//! Profiles that follow the roster, hold several values, or are forgotten.

use showrunner_castlist::{CastlistError, MAX_LABELS, Member, Profile, SwapNumber, Tribe};

use crate::island::{Guild, HOST, at, guild, refused, shown};

fn named(id: u32, roles: &str) -> Member<u32, char> {
    Member::new(id, roles.chars()).name(format!("p{id}"))
}

fn profiled(guild: &Guild) -> Vec<u32> {
    guild.profiles().map(|(id, _)| *id).collect()
}

#[test]
fn a_forgotten_player_gets_no_profile_back_from_the_roster() {
    let mut guild = guild(&[3]);
    let roster = [named(1, "A"), named(2, "A"), named(3, "A"), named(8, "")];
    guild.sync_profiles(&roster[..1]);
    guild.set_profile(9, Profile::new().age(30)).unwrap();

    assert_eq!(
        [1, 1, 2, 2, 8, 9].map(|id| guild.forget(id)),
        [true, false, true, false, false, true]
    );
    assert_eq!(guild.stored_format(), 2);
    guild.sync_profiles(&roster);
    guild.refresh(&[named(9, "")]).unwrap();
    assert_eq!(profiled(&guild), [3]);

    guild.set_profile(1, Profile::new().age(20)).unwrap();
    guild.refresh(&roster).unwrap();
    assert_eq!(guild.profile(&1).unwrap().name.as_deref(), Some("p1"));
}

#[test]
fn a_refresh_moves_nobody_and_empties_no_custom_tribe_as_a_sync_would() {
    let mut guild = guild(&[1, 1]);
    let list = guild.create_castlist("Winners", HOST, at(0)).unwrap();
    guild.add_tribe(&list, 'W').unwrap();
    let winners = |guild: &Guild| shown(guild, guild.castlist(&list).unwrap());

    guild.refresh(&[named(1, "B"), named(7, "W"), named(8, "")]).unwrap();
    assert_eq!((winners(&guild).as_str(), guild.lineup().tribe_of(&1)), ("W[7]", Some(&'A')));
    assert_eq!(profiled(&guild), [1, 7]);
    guild.refresh(&[named(1, "A")]).unwrap();
    assert_eq!(winners(&guild), "W[7]");
    guild.sync(&[named(1, "A")]).unwrap();
    assert_eq!(winners(&guild), "W[]");
}

#[test]
fn a_category_has_one_value_or_several_and_all_count_towards_the_limit() {
    let several =
        Profile::<char>::new().category("role", "Tank").several("role", ["DPS", "Support"]);
    assert_eq!((several.categories.len(), several.several["role"].len()), (0, 2));
    assert!(several.clone().category("role", "Tank").several.is_empty());

    let mut guild = guild(&[1]);
    assert_eq!(guild.stored_format(), 1);
    let full = (1..MAX_LABELS).fold(several, |it, n| it.category(n.to_string(), "x"));
    guild.set_profile(1, full.clone()).unwrap();
    assert_eq!(guild.stored_format(), 2);
    let error = refused(&guild, |it| it.set_profile(1, full.several("more", ["x"])));
    assert!(matches!(error, CastlistError::TooMany { .. }), "{error}");
}

#[test]
fn a_named_zone_needs_the_second_format_and_a_fixed_offset_replaces_it() {
    let (mut guild, mut profile) = (guild(&[1]), Profile::new());
    profile.time_zone = Some("Europe/Paris".into());
    guild.set_profile(1, profile).unwrap();
    assert_eq!(guild.stored_format(), 2);
    guild.edit_profile(1, |it| it.utc_offset_minutes(60)).unwrap();
    assert_eq!(guild.stored_format(), 1);
}

#[test]
fn strengths_are_set_and_cleared_for_all_or_none() {
    let mut guild = guild(&[3]);
    guild.set_strength(&[1, 2], Some(7.5)).unwrap();
    guild.set_strength(&[2], None).unwrap();
    assert_eq!(guild.profile(&1), Some(&Profile::new().strength(7.5)));
    assert_eq!(profiled(&guild), [1]);
    let error = refused(&guild, |it| it.set_strength(&[3, 9], Some(1.0)));
    assert_eq!(error, CastlistError::UnknownPlayer(9));
}

#[test]
fn a_tribes_look_can_be_checked_before_its_role_is_changed() {
    let look = Tribe::new().name("Reef").color(0xff_ff_ff);
    assert_eq!(look.clone().checked::<u32, char>(), Ok(look.clone()));
    assert!(look.color(0x1_00_00_00).checked::<u32, char>().is_err());
}

#[test]
fn maroonings_have_a_million_numbers() {
    let first = SwapNumber::FIRST_MAROONING.get();
    let numbers = [first - 1, first, first + 999_999, first + 1_000_000];
    assert_eq!(numbers.map(|it| SwapNumber::new(it).is_marooning()), [false, true, true, false]);
}
