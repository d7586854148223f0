//! Figures across seasons, on a season small enough to work out by hand.

use showrunner_castlist::{Analytics, CastlistId, FinishedSwap, Standing, SwapMethod, SwapNumber};

use crate::island::{Guild, HOST, archive_as, at, guild, swap};

/// A = 1-5 and B = 6-10. In episode 3 they become X = 1 2 3 6 7, Y = 4 8 9 and Z = 5, after 10
/// went out in episode 1. Then 6 goes in episode 3 and 4 in episode 4, and the merge is in 5.
fn season() -> Guild {
    let mut guild = guild(&[5, 5]);
    guild.eliminate([10]).unwrap();
    guild.begin_episode(3).unwrap();
    let swapped = FinishedSwap::new(
        SwapNumber::new(1),
        HOST,
        at(0),
        SwapMethod::Host,
        archive_as("First", false),
    );
    guild
        .apply_swap(swapped.destinations("XYZ".chars()).seats((1..).zip("XXXYZXXYY".chars())))
        .unwrap();
    guild.eliminate([6]).unwrap();
    guild.begin_episode(4).unwrap();
    guild.eliminate([4]).unwrap();
    guild.begin_episode(5).unwrap();
    swap(&mut guild, 2, "M");
    for player in [9, 8, 7, 3, 2, 1] {
        guild.eliminate([player]).unwrap();
    }
    guild
}

fn together(analytics: &Analytics<u32, char>, a: u32, b: u32) -> Option<(u64, usize)> {
    let pair = analytics.time_together().find(|pair| pair.players == [&a, &b])?;
    Some((pair.episodes, pair.seasons))
}

#[test]
fn time_together_counts_each_episode_once() {
    let analytics = Analytics::new(season().seasons());
    assert_eq!(together(&analytics, 1, 2), Some((5, 1)));
    assert_eq!(together(&analytics, 1, 4), Some((2, 1)));
    assert_eq!(together(&analytics, 1, 6), Some((1, 1)));
    assert_eq!(together(&analytics, 4, 8), Some((2, 1)));
    assert_eq!(together(&analytics, 9, 10), Some((1, 1)));
    assert_eq!(together(&analytics, 1, 10), None);
    let closest: Vec<_> =
        analytics.closest_pairs(4).iter().map(|pair| pair.players.map(|&p| p)).collect();
    assert_eq!(closest, [[1, 2], [1, 3], [2, 3], [8, 9]]);
}

#[test]
fn returning_players_add_up_across_seasons() {
    let mut guild = season();
    guild.start_season("Two", &"Merge".parse().unwrap(), HOST, at(9)).unwrap();
    guild.add_tribe(&CastlistId::active(), 'A').unwrap();
    for player in [1, 2, 10] {
        guild.place(player, 'A').unwrap();
    }
    guild.begin_episode(2).unwrap();
    guild.exile(10).unwrap();
    let analytics = Analytics::new(guild.seasons());
    assert_eq!(together(&analytics, 1, 2), Some((7, 2)));
    assert_eq!(together(&analytics, 1, 10), Some((1, 1)));

    guild.begin_episode(3).unwrap();
    guild.eliminate([10]).unwrap();
    let out_from_exile = Analytics::new(guild.seasons());
    assert_eq!(together(&out_from_exile, 1, 10), Some((1, 1)));
}

#[test]
fn each_side_of_a_swap_has_its_fortunes() {
    let analytics = Analytics::new(season().seasons());
    let alone: Vec<_> =
        analytics.left_alone().map(|(_, fate)| (fate.player, fate.placement)).collect();
    assert_eq!(alone, [(4, Some(8)), (5, Some(1))]);

    let fortunes = |standing| {
        let fortunes = analytics.fortunes(standing);
        (fortunes.players, fortunes.voted_out, fortunes.won, fortunes.mean_placement)
    };
    assert_eq!(fortunes(Standing::Majority), (5, 0, 0, Some(4.4)));
    assert_eq!(fortunes(Standing::Minority), (2, 1, 0, Some(7.0)));
    assert_eq!(fortunes(Standing::Alone), (2, 1, 1, Some(4.5)));
    assert_eq!(fortunes(Standing::Even), (0, 0, 0, None));
}

#[test]
fn shapes_come_most_common_first() {
    let (mut even, mut intact) = (guild(&[4, 4]), guild(&[4]));
    even.begin_episode(7).unwrap();
    swap(&mut even, 1, "XY");
    swap(&mut intact, 1, "XY");
    let (first, mut late) = (season(), even.clone());
    late.begin_episode(9).unwrap();
    swap(&mut late, 2, "PQ");

    let analytics = Analytics::new([&first, &even, &late, &intact].map(Guild::season));
    let shapes: Vec<_> = analytics
        .shapes()
        .iter()
        .map(|s| (s.from, s.to, s.count, s.episode, s.players_left))
        .collect();
    assert_eq!(shapes, [(2, 2, 3, 7, 8), (1, 2, 1, 1, 4), (2, 3, 1, 3, 9), (3, 1, 1, 5, 7)]);
    let swap = &analytics.swaps()[0];
    assert_eq!((&swap.before[..], &swap.after[..]), (&[5, 4][..], &[5, 3, 1][..]));
    assert_eq!(analytics.fortunes(Standing::Even).players, 16);
    assert_eq!(analytics.fortunes(Standing::Intact).players, 12);
}

#[test]
fn a_manual_swap_counts_where_the_host_placed_people() {
    let mut guild = guild(&[2, 2]);
    let manual = FinishedSwap::new(
        SwapNumber::new(1),
        HOST,
        at(0),
        SwapMethod::Manual,
        archive_as("First", false),
    );
    guild.apply_swap(manual.destinations("XY".chars())).unwrap();
    for (player, tribe) in (1..).zip("XXXY".chars()) {
        guild.place(player, tribe).unwrap();
    }
    let analytics = Analytics::new(guild.seasons());
    assert_eq!(analytics.swaps()[0].after, [3, 1]);
    assert_eq!(analytics.left_alone().map(|(_, fate)| fate.player).collect::<Vec<_>>(), [3, 4]);
}

#[test]
fn of_two_swaps_the_median_is_the_lower() {
    let guilds = [(4, 5), (8, 3)].map(|(episode, size)| {
        let mut guild = guild(&[size, size]);
        guild.begin_episode(episode).unwrap();
        swap(&mut guild, 1, "M");
        guild
    });
    let shape = Analytics::new(guilds.iter().map(Guild::season)).shapes()[0];
    assert_eq!((shape.episode, shape.players_left), (4, 6));
}

#[test]
fn the_episode_of_an_elimination_counts_and_that_of_an_exile_does_not() {
    let mut guild = guild(&[3]);
    guild.begin_episode(2).unwrap();
    guild.eliminate([2]).unwrap();
    guild.exile(3).unwrap();
    guild.begin_episode(4).unwrap();
    guild.place(3, 'A').unwrap();
    guild.eliminate([3]).unwrap();
    guild.begin_episode(5).unwrap();
    swap(&mut guild, 1, "M");
    guild.bring_back(2).unwrap();
    guild.place(2, 'M').unwrap();

    let analytics = Analytics::new(guild.seasons());
    assert_eq!(together(&analytics, 1, 2), Some((3, 1)), "episodes 1, 2 and 5");
    assert_eq!(together(&analytics, 1, 3), Some((2, 1)), "episodes 1 and 4");
}
