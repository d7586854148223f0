use showrunner_castlist::{
    Applied, CancelledSwap, CastlistId, Event, Profile, Status, SwapMethod, SwapNumber,
};

use crate::island::{Guild, HOST, active, archive_as, archives, at, deal, guild};

/// Draws A[1, 2] B[3, 4] into X[1, 3] B[2, 4], then makes the edit, then applies the draw.
fn with_edit(edit: impl FnOnce(&mut Guild)) -> (Guild, Applied<u32>) {
    let mut guild = guild(&[2, 2]);
    let drawn = deal(&guild, 1, "XB", archive_as("Old", false)).season(guild.season().id().clone());
    edit(&mut guild);
    let applied = guild.apply_swap(drawn).unwrap();
    (guild, applied)
}

#[test]
fn a_player_eliminated_or_removed_meanwhile_gets_no_seat() {
    let (guild, applied) = with_edit(|guild| {
        guild.eliminate([1]).unwrap();
        guild.remove_player(4).unwrap();
    });
    assert!(matches!(applied, Applied::Now { gone, .. } if gone == [1, 4]));
    assert_eq!(active(&guild), "X[3] B[2]");
    assert_eq!(archives(&guild), ["A[1, 2] B[3]"]);
    assert_eq!(guild.lineup().status(&1), Some(Status::Eliminated));
}

#[test]
fn a_player_added_meanwhile_keeps_a_tribe_that_goes_on_and_is_otherwise_unplaced() {
    let (guild, _) = with_edit(|guild| {
        guild.place(5, 'A').unwrap();
        guild.place(6, 'B').unwrap();
    });
    assert_eq!(active(&guild), "X[1, 3] B[2, 4, 6]");
    assert_eq!(guild.lineup().status(&5), Some(Status::Unplaced));
}

#[test]
fn a_player_moved_or_exiled_meanwhile_takes_the_revealed_seat() {
    let (guild, _) = with_edit(|guild| {
        guild.place(1, 'B').unwrap();
        guild.exile(2).unwrap();
    });
    assert_eq!(active(&guild), "X[1, 3] B[2, 4]");
    assert_eq!(archives(&guild), ["A[2] B[1, 3, 4]"]);
}

#[test]
fn tribes_added_or_removed_meanwhile_do_not_stop_the_swap() {
    let (guild, _) = with_edit(|guild| {
        guild.add_tribe(&CastlistId::active(), 'X').unwrap();
        guild.remove_tribe(&CastlistId::active(), 'B').unwrap();
    });
    assert_eq!(active(&guild), "X[1, 3] B[2, 4]");
}

#[test]
fn edits_elsewhere_survive() {
    let (guild, _) = with_edit(|guild| {
        guild.set_profile(1, Profile::new().age(40)).unwrap();
        guild.create_castlist("Jury", HOST, at(0)).unwrap();
    });
    assert_eq!(guild.profile(&1).unwrap().age, Some(40));
    let names: Vec<_> = guild.castlists().map(showrunner_castlist::Castlist::name).collect();
    assert_eq!(names, ["Active Castlist", "Jury", "Old"]);
}

#[test]
fn a_season_started_meanwhile_is_left_alone() {
    let (guild, applied) = with_edit(|guild| {
        guild.start_season("Next", &"End".parse().unwrap(), HOST, at(0)).unwrap();
        guild.add_tribe(&CastlistId::active(), 'N').unwrap();
        guild.place(1, 'N').unwrap();
    });
    assert_eq!((applied, active(&guild).as_str()), (Applied::SeasonOver, "N[1]"));
    let last = guild.seasons().next().unwrap().history().last().unwrap();
    assert!(
        matches!(&last.event, Event::Cancelled(swap) if swap.number == SwapNumber::new(1) && swap.revealed == 4)
    );
}

#[test]
fn a_swap_that_outlived_its_season_stays_on_record_with_its_receipt() {
    let mut guild = guild(&[2]);
    let drawn = deal(&guild, 1, "XY", archive_as("Old", false)).season(guild.season().id().clone());
    guild.start_season("Next", &"End".parse().unwrap(), HOST, at(0)).unwrap();
    guild.apply_swap(drawn.template("Even").receipt("r1")).unwrap();

    let kept = CancelledSwap::new(SwapNumber::new(1), HOST, at(0), SwapMethod::Uniform)
        .started_by(HOST)
        .destinations(['X', 'Y'])
        .revealed(2)
        .template("Even")
        .receipt("r1");
    let last = guild.seasons().next().unwrap().history().last().unwrap();
    assert_eq!(last.event, Event::Cancelled(Box::new(kept)));
}
