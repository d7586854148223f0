use showrunner_castlist::{
    Applied, CancelledSwap, CastlistKind, Event, Status, SwapEffect, SwapMethod, SwapNumber, Tribe,
};

use crate::island::{Guild, HOST, active, archive_as, archives, at, deal, guild, swap};

fn sizes(guild: &Guild) -> Vec<usize> {
    guild.lineup().tribes().iter().map(|tribe| guild.lineup().members(tribe).count()).collect()
}

fn former(guild: &Guild, player: u32) -> String {
    guild.lineup().former_tribes_of(&player).collect()
}

#[test]
fn classic_swap_of_two_tribes_into_two() {
    let mut guild = guild(&[7, 7]);
    swap(&mut guild, 1, "XY");
    assert_eq!(sizes(&guild), [7, 7]);
    assert_eq!(archives(&guild), ["A[1, 2, 3, 4, 5, 6, 7] B[8, 9, 10, 11, 12, 13, 14]"]);
    assert_eq!([former(&guild, 1), former(&guild, 14)], ["A", "B"]);
}

#[test]
fn merge_of_three_tribes_into_one() {
    let mut guild = guild(&[5, 4, 5]);
    let merge = deal(&guild, 1, "M", archive_as("Pre-Merge Tribes", false));
    assert!(merge.is_merge());
    guild.apply_swap(merge).unwrap();
    assert_eq!(active(&guild), "M[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]");
    assert_eq!(archives(&guild), ["A[1, 2, 3, 4, 5] B[6, 7, 8, 9] C[10, 11, 12, 13, 14]"]);
}

#[test]
fn uneven_swap_of_two_tribes_into_three() {
    let mut guild = guild(&[8, 9]);
    swap(&mut guild, 1, "XYZ");
    assert_eq!(sizes(&guild), [6, 6, 5]);
}

#[test]
fn the_archive_is_listed_at_once_as_castbot_would_write_it() {
    let mut guild = guild(&[1, 1]);
    let applied = guild.apply_swap(deal(&guild, 1, "X", archive_as("OG Tribes", false))).unwrap();
    let Applied::Now { archive: Some(id), .. } = applied else { panic!("{applied:?}") };
    let archive = guild.castlists().find(|castlist| *castlist.id() == id).unwrap();

    assert_eq!(id.as_str(), "castlist_archive_1730676309078");
    assert_eq!((archive.name(), archive.kind()), ("OG Tribes", CastlistKind::Archive));
    assert_eq!(archive.description(), Some("Archived from tribe swap on 11/3/2024"));
    assert_eq!(archive.emoji(), Some("📦"));
    assert_eq!((archive.created_by(), archive.created_at()), (Some(&HOST), Some(at(0))));
    assert_eq!(archive.season(), Some(guild.season().id()));
}

#[test]
fn archives_of_one_millisecond_get_different_ids() {
    let mut guild = guild(&[1]);
    (1..=3).for_each(|number| swap(&mut guild, number, "X"));
    let ids: Vec<_> = guild.archives().map(|archive| &archive.id().as_str()[27..]).collect();
    assert_eq!(ids, ["078", "079", "080"]);
}

#[test]
fn vanity_shows_old_tribes_as_history_and_counts_nobody_twice() {
    let mut guild = guild(&[2, 2]);
    swap(&mut guild, 1, "XY");
    swap(&mut guild, 2, "M");
    assert_eq!(active(&guild), "M[1, 2, 3, 4] (A) (B) (X) (Y)");
    assert_eq!(former(&guild, 4), "BY");
}

#[test]
fn without_vanity_no_old_tribe_shows() {
    let mut guild = guild(&[2, 2]);
    swap(&mut guild, 1, "XY");
    guild.apply_swap(deal(&guild, 2, "M", archive_as("Pre-Merge", false))).unwrap();
    assert_eq!(active(&guild), "M[1, 2, 3, 4]");
    assert_eq!(former(&guild, 4), "");
}

#[test]
fn an_old_tribe_can_be_a_destination_again_and_its_archive_stays() {
    let mut guild = guild(&[2, 2]);
    guild.set_tribe('A', Tribe::new().name("Old Luzon")).unwrap();
    swap(&mut guild, 1, "AB");
    guild.set_tribe('A', Tribe::new().name("New Luzon")).unwrap();
    guild.place(5, 'A').unwrap();

    assert_eq!(active(&guild), "A[1, 3, 5] B[2, 4]");
    assert_eq!(archives(&guild), ["A[1, 2] B[3, 4]"]);
    assert_eq!([former(&guild, 1), former(&guild, 2)], ["", "A"]);
    let frozen = guild.tribes_on(guild.archives().next().unwrap());
    assert_eq!(frozen[0].tribe.name.as_deref(), Some("Old Luzon"));
}

#[test]
fn the_archive_keeps_those_voted_out_exiled_or_returned() {
    let mut guild = guild(&[3, 3]);
    guild.eliminate([1, 4]).unwrap();
    guild.bring_back(4).unwrap();
    guild.exile(6).unwrap();
    assert_eq!(active(&guild), "A[1, 2, 3] B[5]");
    assert_eq!(guild.lineup().unplaced().collect::<Vec<_>>(), [&4, &6]);

    swap(&mut guild, 1, "AB");
    assert_eq!(archives(&guild), ["A[1, 2, 3] B[4, 5, 6]"]);
    assert_eq!(active(&guild), "A[2, 4, 6] B[3, 5]");
}

#[test]
fn a_manual_swap_leaves_empty_tribes_for_the_host_to_fill() {
    let mut guild = guild(&[1, 1]);
    guild
        .apply_swap(deal(&guild, 1, "AX", archive_as("Old", false)).seats([]).unplaced([1, 2]))
        .unwrap();
    assert_eq!(active(&guild), "A[] X[]");
    assert_eq!(guild.lineup().status(&1), Some(Status::Unplaced));
    guild.place(1, 'X').unwrap();
    assert_eq!(active(&guild), "A[] X[1]");
}

#[test]
fn a_first_draw_from_no_tribes_archives_nothing() {
    let mut guild = Guild::new();
    (1..=2).for_each(|player| guild.add_player(player).unwrap());
    swap(&mut guild, 1, "AB");
    assert_eq!((active(&guild).as_str(), archives(&guild).len()), ("A[1] B[2]", 0));
}

#[test]
fn applying_a_number_again_changes_nothing() {
    let mut guild = guild(&[2, 2]);
    let drawn = deal(&guild, 7, "XY", archive_as("Old", true));
    guild.apply_swap(drawn.clone()).unwrap();
    guild.start_season("Next", &"End".parse().unwrap(), HOST, at(9)).unwrap();
    let before = guild.clone();
    assert_eq!(guild.apply_swap(drawn), Ok(Applied::Already));
    assert_eq!(guild, before);
}

#[test]
fn a_split_archives_nothing_and_ends_with_everyone_on_their_tribe() {
    let mut guild = guild(&[4]);
    guild.apply_swap(deal(&guild, 1, "XY", SwapEffect::Split)).unwrap();
    guild.eliminate([3]).unwrap();
    assert_eq!(guild.lineup().groups(), ['X', 'Y']);
    assert_eq!([2, 3].map(|player| guild.lineup().group_of(&player).copied()), [Some('Y'), None]);

    assert_eq!(guild.end_split().unwrap(), [(1, 'X'), (2, 'Y'), (3, 'X'), (4, 'Y')]);
    assert_eq!(guild.lineup().group_of(&2), None);
    assert_eq!((active(&guild).as_str(), archives(&guild).len()), ("A[1, 2, 3, 4]", 0));
}

#[test]
fn a_cancelled_ceremony_is_recorded_once_and_changes_no_tribe() {
    let mut guild = guild(&[2, 2]);
    let before = guild.clone();
    let cancelled =
        CancelledSwap::new(SwapNumber::new(1), HOST, at(0), SwapMethod::Uniform).revealed(3);
    guild.record_cancelled(cancelled.clone()).unwrap();
    guild.record_cancelled(cancelled.clone()).unwrap();

    assert_eq!(guild.lineup(), before.lineup());
    let added = &guild.season().history()[before.season().history().len()..];
    assert!(matches!(added, [entry] if entry.event == Event::Cancelled(Box::new(cancelled))));
}
