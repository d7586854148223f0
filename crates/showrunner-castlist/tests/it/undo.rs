use std::time::Duration;

use showrunner_castlist::{
    Applied, CastlistId, Conflict, DEFAULT_UNDO_WINDOW, Event, Profile, Status, SwapEffect,
    SwapNumber, UndoError, Undone,
};

use crate::island::{Guild, HOST, active, archive_as, archives, at, deal, guild, refused, swap};

fn undo(guild: &mut Guild, number: u64) -> Result<Undone<u32, char>, UndoError<u32, char>> {
    guild.undo_swap(SwapNumber::new(number), HOST, DEFAULT_UNDO_WINDOW, at(10))
}

/// Each player's roles as `player +granted -revoked`.
fn roles(undone: &Undone<u32, char>) -> Vec<String> {
    let text = String::from_iter::<Vec<char>>;
    undone
        .roles
        .iter()
        .map(|of| format!("{} +{} -{}", of.player, text(of.grant.clone()), text(of.revoke.clone())))
        .collect()
}

#[test]
fn an_undo_restores_the_tribes_withdraws_the_archive_and_stays_on_record() {
    let mut guild = guild(&[2, 2]);
    swap(&mut guild, 1, "CD");
    let before = guild.clone();
    let drawn = deal(&guild, 2, "XY", archive_as("Second", false));
    guild.apply_swap(drawn.clone()).unwrap();
    let undone = undo(&mut guild, 2).unwrap();

    assert_eq!(guild.lineup(), before.lineup());
    assert_eq!(archives(&guild), archives(&before));
    let history = guild.season().history().iter().rev().map(|entry| &entry.event);
    assert!(matches!(
        history.take(2).collect::<Vec<_>>()[..],
        [Event::Undone { number, by: HOST, .. }, Event::Swapped { .. }] if number.get() == 2
    ));
    assert_eq!(guild.apply_swap(drawn), Ok(Applied::Already));
    swap(&mut guild, 3, "XY");
    assert_eq!(guild.castlist(&undone.archive.unwrap()), None, "its id is not used again");
}

#[test]
fn roles_go_back_to_exactly_those_held_before() {
    let mut guild = guild(&[2, 2]);
    let drawn = deal(&guild, 1, "AX", archive_as("Old", true));
    guild.apply_swap(drawn.roles_before([(2, vec!['A', 'X']), (4, vec![])])).unwrap();
    assert_eq!(roles(&undo(&mut guild, 1).unwrap()), ["1 +A -", "2 +AX -", "3 +B -A", "4 + -X"]);
}

#[test]
fn the_window_counts_from_the_ceremonys_end_and_can_be_changed() {
    let mut guild = guild(&[2]);
    swap(&mut guild, 1, "X");
    let late = refused(&guild, |guild| {
        guild.undo_swap(SwapNumber::new(1), HOST, DEFAULT_UNDO_WINDOW, at(301))
    });
    assert_eq!(late, UndoError::TooLate(Duration::from_secs(1)));
    assert!(
        guild.clone().undo_swap(SwapNumber::new(1), HOST, DEFAULT_UNDO_WINDOW, at(300)).is_ok()
    );
    assert!(guild.undo_swap(SwapNumber::new(1), HOST, Duration::MAX, at(1_000_000)).is_ok());
}

#[test]
fn only_the_last_swap_can_be_undone_and_only_once() {
    let mut guild = guild(&[2]);
    assert_eq!(refused(&guild, |guild| undo(guild, 1)), UndoError::NothingToUndo);
    swap(&mut guild, 1, "X");
    swap(&mut guild, 2, "Y");
    assert_eq!(refused(&guild, |guild| undo(guild, 1)), UndoError::NotLast(SwapNumber::new(2)));
    undo(&mut guild, 2).unwrap();
    for number in [1, 2] {
        assert_eq!(refused(&guild, |guild| undo(guild, number)), UndoError::NothingToUndo);
    }
}

#[test]
fn unrelated_edits_survive() {
    let mut guild = guild(&[3, 3]);
    guild.eliminate([6]).unwrap();
    swap(&mut guild, 1, "XY");
    guild.eliminate([1]).unwrap();
    guild.exile(2).unwrap();
    guild.bring_back(6).unwrap();
    guild.add_player(7).unwrap();
    guild.set_profile(3, Profile::new().age(22)).unwrap();
    let jury = guild.create_castlist("Jury", HOST, at(1)).unwrap();
    let undone = undo(&mut guild, 1).unwrap();

    assert_eq!(
        roles(&undone)[..2],
        ["1 + -X", "2 +A -Y"],
        "no role opens a camp to the eliminated"
    );
    assert_eq!(active(&guild), "A[1, 3] B[4, 5]");
    let statuses = [1, 2, 6, 7].map(|player| guild.lineup().status(&player).unwrap());
    assert_eq!(statuses, [Status::Eliminated, Status::Exiled, Status::Returned, Status::Unplaced]);
    assert_eq!(guild.profile(&3).unwrap().age, Some(22));
    assert!(guild.castlist(&jury).is_some());
}

#[test]
fn a_former_tribe_hidden_since_stays_hidden() {
    let mut guild = guild(&[1, 1]);
    swap(&mut guild, 1, "C");
    swap(&mut guild, 2, "D");
    guild.remove_tribe(&CastlistId::active(), 'A').unwrap();
    undo(&mut guild, 2).unwrap();
    assert_eq!(active(&guild), "C[1, 2] (B)");
}

#[test]
fn conflicting_edits_are_named_and_reversing_them_clears_the_way() {
    let mut guild = guild(&[2, 2]);
    guild
        .apply_swap(deal(&guild, 1, "XY", archive_as("Old", true)).destinations("XYZ".chars()))
        .unwrap();
    let list = CastlistId::active();
    guild.place(1, 'Y').unwrap();
    guild.place(5, 'X').unwrap();
    guild.add_tribe(&list, 'N').unwrap();
    guild.remove_tribe(&list, 'Z').unwrap();
    let conflicts = vec![
        Conflict::TribeAdded('N'),
        Conflict::TribeRemoved('Z'),
        Conflict::Placed(1, 'Y'),
        Conflict::Placed(5, 'X'),
    ];
    assert_eq!(refused(&guild, |guild| undo(guild, 1)), UndoError::Conflicts(conflicts));

    guild.place(1, 'X').unwrap();
    guild.unplace(5).unwrap();
    guild.remove_tribe(&list, 'N').unwrap();
    guild.add_tribe(&list, 'Z').unwrap();
    undo(&mut guild, 1).unwrap();
    assert_eq!(active(&guild), "A[1, 2] B[3, 4]");
}

#[test]
fn a_manual_swap_is_undone_with_the_placing_and_exile_that_completed_it() {
    let mut guild = guild(&[1, 1]);
    guild
        .apply_swap(deal(&guild, 1, "XY", archive_as("Old", true)).seats([]).unplaced([1, 2]))
        .unwrap();
    guild.place(1, 'Y').unwrap();
    guild.exile(2).unwrap();
    assert_eq!(roles(&undo(&mut guild, 1).unwrap()), ["1 +A -Y", "2 +B -"]);
    assert_eq!(active(&guild), "A[1] B[2]");
}

#[test]
fn a_split_can_be_undone_until_it_ends() {
    let mut guild = guild(&[2]);
    guild.apply_swap(deal(&guild, 1, "XY", SwapEffect::Split)).unwrap();
    let mut ended = guild.clone();
    ended.end_split().unwrap();
    assert_eq!(refused(&ended, |guild| undo(guild, 1)), UndoError::NothingToUndo);

    guild.place(3, 'A').unwrap();
    assert_eq!(roles(&undo(&mut guild, 1).unwrap()), ["1 +A -X", "2 +A -Y"]);
    assert_eq!((active(&guild).as_str(), guild.lineup().groups()), ("A[1, 2, 3]", &[][..]));
}

#[test]
fn an_undo_takes_a_latecomers_role_and_leaves_those_who_were_already_out() {
    let mut guild = guild(&[2, 1]);
    guild.eliminate([3]).unwrap();
    swap(&mut guild, 1, "XY");
    guild.place(4, 'X').unwrap();
    guild.eliminate([4]).unwrap();
    assert_eq!(roles(&undo(&mut guild, 1).unwrap()), ["1 +A -X", "2 +A -Y", "4 + -X"]);
}
