use showrunner_castlist::{DEFAULT_UNDO_WINDOW, SwapEffect, SwapMethod, SwapNumber};

use crate::island::{Guild, HOST, active, archive_as, archives, at, deal, guild, swap};

fn placements(guild: &Guild) -> Vec<(u32, u32)> {
    guild.season().placements().into_iter().map(|(player, place)| (*player, place)).collect()
}

/// Each stint as `tribe stage from-until`.
fn path(guild: &Guild, player: u32) -> Vec<String> {
    let stints = guild.season().path(&player).into_iter();
    let until =
        |episode: Option<u32>| episode.map(|episode| episode.to_string()).unwrap_or_default();
    stints
        .map(|stint| {
            format!("{} {} {}-{}", stint.tribe, stint.stage, stint.from, until(stint.until))
        })
        .collect()
}

#[test]
fn eliminations_give_placements_and_ties_share_the_better_one() {
    let mut guild = guild(&[5]);
    guild.eliminate([3]).unwrap();
    guild.eliminate([1, 5]).unwrap();
    assert_eq!(placements(&guild), [(1, 3), (3, 5), (5, 3)]);
    guild.eliminate([2]).unwrap();
    assert_eq!(placements(&guild), [(1, 3), (2, 2), (3, 5), (4, 1), (5, 3)]);
}

#[test]
fn a_return_drops_those_voted_out_since_by_a_place() {
    let mut guild = guild(&[6]);
    (1..=3).for_each(|player| guild.eliminate([player]).unwrap());
    guild.set_placement(Some(&"season_1".into()), 2, Some(9)).unwrap();
    guild.bring_back(2).unwrap();
    assert_eq!(placements(&guild), [(1, 6), (3, 5)]);
}

#[test]
fn a_host_can_set_tie_and_clear_placements() {
    let mut guild = guild(&[3]);
    let season = guild.season().id().clone();
    guild.eliminate([3]).unwrap();
    for player in [2, 3] {
        guild.set_placement(Some(&season), player, Some(2)).unwrap();
    }
    guild.set_placement(None, 3, Some(7)).unwrap();
    assert_eq!(placements(&guild), [(2, 2), (3, 2)]);
    guild.set_placement(Some(&season), 3, None).unwrap();
    assert_eq!([guild.placement(Some(&season), &3), guild.placement(None, &3)], [Some(3), Some(7)]);
}

#[test]
fn a_new_season_keeps_the_old_ones_history() {
    let mut guild = guild(&[2, 1]);
    guild.eliminate([1]).unwrap();
    swap(&mut guild, 1, "M");
    let first = guild.season().clone();
    let id = guild.start_season("All-Stars", &"Merged".parse().unwrap(), HOST, at(60)).unwrap();
    guild.rename_season(&id, "Winners at War").unwrap();

    let kept = guild.find_season(first.id()).unwrap();
    assert_eq!((kept.history(), kept.lineup()), (first.history(), first.lineup()));
    assert_eq!(archives(&guild), ["A[1, 2] B[3]", "M[2, 3]"]);
    assert_eq!((active(&guild).as_str(), guild.active().season()), ("", Some(&id)));
    assert_eq!((guild.season().name(), guild.season().episode()), ("Winners at War", 1));
    assert_eq!(guild.last_swap(), None);
    guild.add_player(1).unwrap();
    assert_eq!(
        [Some(first.id()), Some(&id)].map(|season| guild.placement(season, &1)),
        [Some(3), None]
    );
}

#[test]
fn each_swap_says_who_when_how_and_its_receipt() {
    let mut guild = guild(&[2]);
    guild.begin_episode(5).unwrap();
    guild
        .apply_swap(
            deal(&guild, 1, "XY", archive_as("Old", true)).template("Even split").receipt("r1"),
        )
        .unwrap();
    let [(5, swap)] = guild.season().swaps().collect::<Vec<_>>()[..] else {
        panic!("one swap, in episode 5")
    };
    assert_eq!((swap.by, swap.at, swap.method), (HOST, at(0), SwapMethod::Uniform));
    assert_eq!(
        (swap.template.as_deref(), swap.receipt.as_deref()),
        (Some("Even split"), Some("r1"))
    );
}

fn eventful_season() -> Guild {
    let mut guild = guild(&[2, 2]);
    guild.begin_episode(2).unwrap();
    guild.place(2, 'B').unwrap();
    guild.begin_episode(3).unwrap();
    swap(&mut guild, 1, "XY");
    guild.undo_swap(SwapNumber::new(1), HOST, DEFAULT_UNDO_WINDOW, at(1)).unwrap();
    guild.begin_episode(4).unwrap();
    swap(&mut guild, 2, "AB");
    guild.begin_episode(5).unwrap();
    guild.apply_swap(deal(&guild, 3, "ST", SwapEffect::Split)).unwrap();
    guild.eliminate([2]).unwrap();
    guild.begin_episode(7).unwrap();
    guild.bring_back(2).unwrap();
    swap(&mut guild, 4, "M");
    guild
}

#[test]
fn a_path_follows_moves_and_swaps_but_not_splits_or_undone_swaps() {
    let guild = eventful_season();
    assert_eq!(path(&guild, 1), ["A 0 1-4", "A 1 4-7", "M 2 7-"]);
    assert_eq!(path(&guild, 2), ["A 0 1-2", "B 0 2-4", "B 1 4-5", "M 2 7-"]);
    assert_eq!(path(&guild, 50), [""; 0]);
}

#[test]
fn stages_begin_with_the_swaps_that_stand() {
    let guild = eventful_season();
    let stages = guild.season().stages();
    let summary = stages.iter().map(|stage| {
        (stage.swap.map(|swap| swap.number.get()), stage.episode, stage.lineup.tribes())
    });
    assert_eq!(
        summary.collect::<Vec<_>>(),
        [(None, 1, &['A', 'B'][..]), (Some(2), 4, &['A', 'B']), (Some(4), 7, &['M'])]
    );
}

#[test]
fn the_lineup_can_be_read_as_of_any_episode() {
    let guild = eventful_season();
    let tribe = |episode| guild.season().as_of(episode).tribe_of(&2).copied().unwrap_or('-');
    assert_eq!((0..=8).map(tribe).collect::<String>(), "-ABBB--MM");
}

#[test]
fn beginning_the_same_episode_again_changes_nothing() {
    let mut guild = eventful_season();
    guild.begin_episode(7).unwrap();
    assert_eq!(guild, eventful_season());
}

#[test]
fn the_list_of_swaps_has_splits_but_not_undone_swaps() {
    let guild = eventful_season();
    let swaps = guild.season().swaps().map(|(episode, swap)| (episode, swap.number.get()));
    assert_eq!(swaps.collect::<Vec<_>>(), [(4, 2), (5, 3), (7, 4)]);
}
