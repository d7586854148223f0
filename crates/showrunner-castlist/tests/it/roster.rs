use showrunner_castlist::{CastlistId, LeftOut, MAX_NAME_CHARS, Member, Profile, Status};

use crate::island::{HOST, active, at, guild, shown, swap};

fn member(id: u32, roles: &str) -> Member<u32, char> {
    Member::new(id, roles.chars())
}

#[test]
fn everyone_left_out_of_a_swap_is_reported_with_the_reason() {
    let mut guild = guild(&[4, 4]);
    guild.eliminate([2]).unwrap();
    let roster = [
        member(1, "Az"),
        member(2, "A"),
        member(3, "A").bot(true),
        member(4, "BA"),
        member(6, "B"),
        member(7, "B").host(true),
        member(8, ""),
        member(20, "A"),
        member(21, "AB").host(true),
        member(22, "z"),
    ];
    let participants = guild.participants(&roster, &[6]).unwrap();
    assert_eq!(participants.players, [(1, Some('A')), (8, Some('B'))]);
    assert_eq!(
        participants.left_out,
        [
            (2, LeftOut::Eliminated),
            (3, LeftOut::Bot),
            (4, LeftOut::SeveralTribes(vec!['A', 'B'])),
            (5, LeftOut::NotOnRoster),
            (6, LeftOut::ByHost),
            (7, LeftOut::Host),
            (20, LeftOut::NotInSeason),
            (21, LeftOut::Host),
        ]
    );
}

#[test]
fn returning_exiled_and_leftover_players_take_part() {
    let mut guild = guild(&[3]);
    guild.eliminate([1]).unwrap();
    guild.bring_back(1).unwrap();
    guild.exile(2).unwrap();
    guild.unplace(3).unwrap();
    let participants = guild.participants(&[1, 2, 3].map(|id| member(id, "")), &[]).unwrap();
    assert_eq!(participants.players, [(1, None), (2, None), (3, None)]);
}

#[test]
fn old_roles_and_players_long_gone_raise_no_report() {
    let mut guild = guild(&[2]);
    guild.eliminate([2]).unwrap();
    swap(&mut guild, 1, "X");
    let participants = guild.participants(&[member(1, "AX"), member(2, "A")], &[]).unwrap();
    assert_eq!((participants.players, participants.left_out), (vec![(1, Some('X'))], vec![]));
}

#[test]
fn a_sync_follows_roles_given_by_hand_and_a_second_changes_nothing() {
    let mut guild = guild(&[4, 3]);
    guild.eliminate([4]).unwrap();
    guild.exile(5).unwrap();
    guild.exile(7).unwrap();
    let roster = [
        member(1, "B"),
        member(2, ""),
        member(3, "AB"),
        member(4, "B"),
        member(5, "B"),
        member(7, "A"),
        member(8, "A"),
        member(9, "A").bot(true),
    ];
    let report = guild.sync(&roster).unwrap();
    assert_eq!(report.placed, [(1, 'B'), (7, 'A'), (8, 'A')]);
    assert_eq!(report.unplaced, [2]);
    assert_eq!(
        report.left_out,
        [
            (3, LeftOut::SeveralTribes(vec!['A', 'B'])),
            (4, LeftOut::Eliminated),
            (5, LeftOut::AwaitingPlacement),
            (6, LeftOut::NotOnRoster),
            (9, LeftOut::Bot),
        ]
    );
    assert_eq!(active(&guild), "A[3, 4, 7, 8] B[1, 6]");
    assert_eq!(guild.lineup().status(&5), Some(Status::Exiled));

    let before = guild.clone();
    guild.sync(&roster).unwrap();
    assert_eq!(guild, before);
}

#[test]
fn a_player_whose_role_went_before_their_elimination_stays_on_their_tribe() {
    let mut guild = guild(&[2]);
    guild.sync(&[member(1, "A"), member(2, "")]).unwrap();
    guild.eliminate([2]).unwrap();
    assert_eq!(active(&guild), "A[1, 2]");
}

#[test]
fn a_sync_fills_custom_castlists_and_the_profiles_of_players_only() {
    let mut guild = guild(&[1]);
    guild.set_profile(1, Profile::new().name("Old").age(30).avatar("old.png")).unwrap();
    let jury: CastlistId = guild.create_castlist("Jury", HOST, at(0)).unwrap();
    guild.add_tribe(&jury, 'J').unwrap();
    let roster = [
        member(1, "A").name("New").joined_at(at(5)),
        member(2, "J").name("é".repeat(500)).avatar("2.png"),
        member(3, "").name("Spectator"),
        member(4, "J").bot(true),
    ];
    guild.sync(&roster).unwrap();

    assert_eq!(shown(&guild, guild.castlist(&jury).unwrap()), "J[2]");
    let profiles: Vec<_> = guild.profiles().map(|(id, profile)| (*id, profile.clone())).collect();
    let first = Profile::new().name("New").age(30).avatar("old.png").joined_at(at(5));
    let second = Profile::new().name("é".repeat(MAX_NAME_CHARS)).avatar("2.png");
    assert_eq!(profiles, [(1, first), (2, second)]);
}

#[test]
fn an_eliminated_player_is_reported_while_shown_on_a_tribe_or_holding_its_role() {
    let mut guild = guild(&[3]);
    guild.eliminate([1]).unwrap();
    swap(&mut guild, 1, "X");
    guild.eliminate([2]).unwrap();
    let roster = [member(1, "X"), member(2, ""), member(3, "X")];
    let left_out = guild.participants(&roster, &[]).unwrap().left_out;
    assert_eq!(left_out, [(1, LeftOut::Eliminated), (2, LeftOut::Eliminated)]);
}

#[test]
fn an_exile_is_placed_by_a_role_that_a_swap_took_but_not_by_one_that_it_gave() {
    let mut guild = guild(&[1, 1]);
    swap(&mut guild, 1, "BA");
    (1..=2).for_each(|player| guild.exile(player).unwrap());
    let report = guild.sync(&[member(1, "A"), member(2, "A")]).unwrap();
    assert_eq!(report.placed, [(1, 'A')]);
    assert_eq!(report.left_out, [(2, LeftOut::AwaitingPlacement)]);
}

#[test]
fn a_sync_names_players_and_alumni_and_reports_nobody_who_stays() {
    let mut guild = guild(&[2]);
    guild.set_profile(8, Profile::new().name("Old")).unwrap();
    let roster = [member(1, "A").name("Ana"), member(2, "A"), member(8, "").name("New")];
    assert_eq!(guild.sync(&roster).unwrap().placed, []);
    let names = guild.profiles().map(|(id, profile)| (*id, profile.name.as_deref()));
    assert_eq!(names.collect::<Vec<_>>(), [(1, Some("Ana")), (8, Some("New"))]);
}
