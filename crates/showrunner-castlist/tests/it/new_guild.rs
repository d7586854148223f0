//! A host sets a guild up for its first season.

use showrunner_castlist::{CastlistError, Castlists, Season};

use crate::island::at;

#[test]
fn starting_the_first_season_only_names_it() {
    let (mut guild, archive) = (Castlists::<u8, u8>::new(), "Old Tribes".parse().unwrap());
    let first = guild.season().id().clone();
    assert_eq!(guild.start_season("Borneo", &archive, 0, at(0)).unwrap(), first);
    assert!(guild.seasons().map(Season::name).eq(["Borneo"]));

    assert_ne!(guild.start_season("Outback", &archive, 0, at(0)).unwrap(), first);
    assert!(guild.seasons().map(Season::name).eq(["Borneo", "Outback"]));
}

#[test]
fn a_first_season_with_a_player_is_kept() {
    let mut guild = Castlists::<u8, u8>::new();
    guild.add_player(1).unwrap();
    guild.start_season("Outback", &"Old Tribes".parse().unwrap(), 0, at(0)).unwrap();
    assert!(guild.seasons().map(|season| season.lineup().players_left()).eq([1, 0]));
}

#[test]
fn editing_a_profile_keeps_the_rest_and_a_bad_edit_keeps_it_all() {
    let mut guild = Castlists::<u8, u8>::new();
    guild.edit_profile(1, |profile| profile.name("Inês").strength(7)).unwrap();
    let whole = guild.clone();
    guild.edit_profile(1, |profile| profile.strength(7.5)).unwrap();
    let profile = guild.profile(&1).unwrap();
    assert_eq!(
        (profile.name.as_deref(), profile.strength.map(f64::from)),
        (Some("Inês"), Some(7.5))
    );
    assert_ne!(guild, whole);

    let before = guild.clone();
    for strength in [f64::NAN, f64::INFINITY] {
        let refused = guild.edit_profile(1, |profile| profile.name("Bo").strength(strength));
        assert!(matches!(refused, Err(CastlistError::OutOfRange { what: "strength", .. })));
    }
    assert_eq!(guild, before);
}
