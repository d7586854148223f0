//! Where the roles and the castlist tell different stories.

use showrunner_castlist::{Member, Status};

use crate::island::{Guild, archive_as, deal, guild, swap};

/// Each as `player tribe roles`, with `?` if it is doubtful. Player `n` holds `roles[n - 1]`.
fn found(guild: &Guild, roles: &[&str]) -> Vec<String> {
    let roster: Vec<_> = (1..).zip(roles).map(|(id, it)| Member::new(id, it.chars())).collect();
    let all = guild.disagreements(&roster).unwrap().into_iter();
    all.map(|it| {
        let (tribe, roles) = (it.tribe.unwrap_or('-'), String::from_iter(it.roles));
        format!("{} {tribe} {roles}{}", it.player, if it.is_doubtful { "?" } else { "" })
    })
    .collect()
}

#[test]
fn only_a_player_who_would_be_dealt_in_without_their_role_is_doubtful() {
    let mut guild = guild(&[4, 3]);
    guild.eliminate([6, 7]).unwrap();
    let roles = ["Az", "", "B", "AB", "B", "B", "", "A", "z"];
    assert_eq!(found(&guild, &roles), ["2 A ?", "3 A B?", "4 A AB", "6 - B", "8 - A"]);

    let out = guild.disagreements(&[Member::new(6, ['B'])]).unwrap();
    assert_eq!(out[0].status, Some(Status::Eliminated));
    let crew = [Member::new(1, []).bot(true), Member::new(2, []).host(true)];
    assert_eq!(guild.disagreements(&crew).unwrap(), []);
}

#[test]
fn a_sync_hides_nobody_and_a_newcomer_is_in_no_doubt() {
    let mut guild = guild(&[2, 1]);
    guild.unplace(2).unwrap();
    guild.add_player(4).unwrap();
    assert_eq!(found(&guild, &["A", "", "B", ""]), ["2 - ?"]);
    assert_eq!(found(&guild, &["A", "B", "B", ""]), ["2 - B"]);
    guild.exile(2).unwrap();
    assert_eq!(found(&guild, &["A", "", "B", ""]), [""; 0]);
}

#[test]
fn after_a_manual_swap_nobody_is_in_doubt_until_the_tribes_fill() {
    let mut guild = guild(&[2, 1]);
    guild.eliminate([3]).unwrap();
    let manual = deal(&Guild::new(), 1, "CD", archive_as("Old", false));
    guild.apply_swap(manual).unwrap();
    assert_eq!(found(&guild, &["A", "A", "C"]), ["3 - C"]);
    assert_eq!(found(&guild, &["C", "A", ""]), ["1 - C", "2 - ?"]);
}

#[test]
fn a_season_has_begun_after_a_swap_an_elimination_or_its_first_episode() {
    let steps: [fn(&mut Guild); 3] = [
        |guild| swap(guild, 1, "CD"),
        |guild| guild.eliminate([1]).unwrap(),
        |guild| guild.begin_episode(2).unwrap(),
    ];
    for step in steps {
        let mut guild = guild(&[2, 2]);
        assert!(!guild.season().has_begun());
        step(&mut guild);
        assert!(guild.season().has_begun());
    }
}
