use showrunner_castlist::{CastlistError, CastlistId, Sort};

use crate::island::{Guild, HOST, active, archives, at, guild, refused, shown, swap};

fn create(guild: &mut Guild, name: &str, tribes: &str) -> CastlistId {
    let id = guild.create_castlist(name, HOST, at(0)).unwrap();
    tribes.chars().for_each(|tribe| guild.add_tribe(&id, tribe).unwrap());
    id
}

fn listed(guild: &Guild, id: &CastlistId) -> String {
    shown(guild, guild.castlist(id).unwrap())
}

#[test]
fn two_castlists_may_share_a_name_because_identity_is_the_id() {
    let mut guild = guild(&[1, 1]);
    let (first, second) = (create(&mut guild, "Jury", "AB"), create(&mut guild, "Jury", "BA"));
    guild.remove_tribe(&second, 'A').unwrap();
    assert_eq!([listed(&guild, &first), listed(&guild, &second)], ["A[1] B[2]", "B[2]"]);

    guild.rename_castlist(&first, " Alumni ").unwrap();
    guild.delete_castlist(&second).unwrap();
    assert_eq!(guild.castlist(&first).unwrap().name(), "Alumni");
    assert_eq!(guild.castlists().count(), 2);
    assert_eq!(active(&guild), "A[1] B[2]");
}

#[test]
fn a_deleted_castlists_id_is_never_given_out_again() {
    let mut guild = Guild::new();
    let deleted = create(&mut guild, "Jury", "");
    guild.delete_castlist(&deleted).unwrap();
    assert_ne!(create(&mut guild, "Jury", ""), deleted);
}

#[test]
fn a_tribe_out_of_play_shows_its_latest_archive_until_its_members_are_set() {
    let mut guild = guild(&[2, 2]);
    let alumni = create(&mut guild, "Alumni", "AZ");
    swap(&mut guild, 1, "AB");
    swap(&mut guild, 2, "M");
    assert_eq!(listed(&guild, &alumni), "A[1, 3] Z?");
    guild.set_members('A', [8, 7]).unwrap();
    assert_eq!(listed(&guild, &alumni), "A[7, 8] Z?");
}

#[test]
fn settings_are_kept_and_an_archive_takes_the_active_castlists() {
    let mut guild = guild(&[2]);
    let (jury, season) = (create(&mut guild, "Jury", ""), guild.season().id().clone());
    guild.set_description(&jury, Some("Bitter")).unwrap();
    guild.set_emoji(&jury, Some("⚖️")).unwrap();
    guild.set_sort(&jury, Sort::Age).unwrap();
    guild.set_season(&jury, Some(&season)).unwrap();
    let jury = guild.castlist(&jury).unwrap();
    assert_eq!((jury.description(), jury.emoji()), (Some("Bitter"), Some("⚖️")));
    assert_eq!((jury.sort(), jury.season()), (Sort::Age, Some(&season)));

    guild.set_order(&CastlistId::active(), [2, 1]).unwrap();
    swap(&mut guild, 1, "X");
    let archive = guild.archives().next().unwrap();
    assert_eq!((archive.sort(), archive.order()), (Sort::Custom, &[2, 1][..]));
}

#[test]
fn an_archive_refuses_every_edit() {
    let mut guild = guild(&[1]);
    swap(&mut guild, 1, "X");
    let id = &guild.archives().next().unwrap().id().clone();
    let errors = [
        refused(&guild, |guild| guild.rename_castlist(id, "New")),
        refused(&guild, |guild| guild.delete_castlist(id)),
        refused(&guild, |guild| guild.add_tribe(id, 'Z')),
        refused(&guild, |guild| guild.remove_tribe(id, 'A')),
        refused(&guild, |guild| guild.set_sort(id, Sort::Age)),
        refused(&guild, |guild| guild.set_order(id, [1])),
        refused(&guild, |guild| guild.set_season(id, None)),
        refused(&guild, |guild| guild.set_emoji(id, None)),
    ];
    assert!(errors.iter().all(|error| *error == CastlistError::Archived(id.clone())));
}

#[test]
fn removing_a_tribe_from_the_active_castlist_unplaces_its_players_or_hides_it() {
    let mut guild = guild(&[1, 1]);
    swap(&mut guild, 1, "XY");
    guild.remove_tribe(&CastlistId::active(), 'A').unwrap();
    guild.remove_tribe(&CastlistId::active(), 'Y').unwrap();
    assert_eq!(active(&guild), "X[1] (B)");
    assert_eq!(guild.lineup().former_tribes_of(&1).count(), 0);
    assert_eq!(guild.lineup().unplaced().collect::<Vec<_>>(), [&2]);
    assert_eq!(archives(&guild), ["A[1] B[2]"]);
}

#[test]
fn hiding_a_former_tribe_takes_only_that_one_off_the_cards() {
    let mut guild = guild(&[1]);
    swap(&mut guild, 1, "X");
    swap(&mut guild, 2, "M");
    guild.remove_tribe(&CastlistId::active(), 'A').unwrap();
    assert_eq!(guild.lineup().former_tribes_of(&1).collect::<String>(), "X");
}
