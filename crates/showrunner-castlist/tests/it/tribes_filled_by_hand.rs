//! A host gives out the tribes' roles by hand, and swaps without a sync in between.

use showrunner_castlist::Member;

use crate::island::{Guild, archive_as, archives, deal, guild};

const ROLES: [(u32, &str); 7] =
    [(1, "B"), (2, "B"), (3, "Az"), (4, "B"), (5, "AB"), (6, "z"), (7, "A")];

/// 1 is on A and 2 was taken off it. 3 to 6 have been on no tribe, and 7 went straight to exile.
fn cast() -> Guild {
    let mut guild = guild(&[2, 0]);
    guild.unplace(2).unwrap();
    (3..=7).for_each(|player| guild.add_player(player).unwrap());
    guild.exile(7).unwrap();
    guild
}

#[test]
fn only_a_player_yet_to_be_placed_takes_part_from_the_tribe_of_their_one_role() {
    let roster = ROLES.map(|(id, roles)| Member::new(id, roles.chars()));
    assert_eq!(
        cast().participants(&roster, &[]).unwrap().players,
        [(1, Some('A')), (2, None), (3, Some('A')), (4, Some('B')), (6, None), (7, None)]
    );
}

#[test]
fn the_archive_lists_them_on_that_tribe() {
    let mut guild = cast();
    let roles = ROLES.map(|(id, roles)| (id, roles.chars().collect()));
    guild.apply_swap(deal(&guild, 1, "M", archive_as("Old", false)).roles_before(roles)).unwrap();
    assert_eq!(archives(&guild), ["A[1, 2, 3] B[4]"]);
}
