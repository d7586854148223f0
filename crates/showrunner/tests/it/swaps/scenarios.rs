//! Ordinary swaps and merges, from the request to the castlists.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use showrunner::castlist::{LeftOut, Profile};
use showrunner::swap::{DrawError, Format, OLD_TRIBE, Rule};
use showrunner::{CeremonyEvent, CeremonyState, Clock, Error, GuildMember, Store, SwapError};

use crate::camp::{Camp, HOST, PACE, opening_night, request};

fn sorted_sizes(tribes: &BTreeMap<u64, Vec<u64>>) -> Vec<usize> {
    let mut sizes: Vec<_> = tribes.values().map(Vec::len).collect();
    sizes.sort_unstable();
    sizes
}

#[tokio::test]
async fn a_classic_swap_of_two_into_two_with_vanity() {
    let camp = Camp::new(&[7, 7]).await;
    let before = camp.tribes().await;
    camp.swap(&request(&[200, 201]).archive_name("Pre-Swap Tribes").vanity(true)).await;

    assert_eq!(sorted_sizes(&camp.tribes().await), [7, 7]);
    assert_eq!(camp.archives().await, [("Pre-Swap Tribes".to_owned(), before)]);
    let order: Vec<u64> = camp.reveals().iter().map(|(_, tribe)| *tribe).collect();
    assert_eq!(order, [200, 201].repeat(7));
    let (castlists, roles) = (camp.castlists().await, camp.roles().await);
    for (player, tribe) in camp.reveals() {
        let old = if player <= 7 { 100 } else { 101 };
        assert_eq!(castlists.lineup().tribe_of(&player), Some(&tribe));
        assert!(castlists.lineup().former_tribes_of(&player).eq([&old]));
        assert_eq!(roles[&player], BTreeSet::from([old, tribe]));
    }
    assert_eq!(castlists.tribe(&200).unwrap().name.as_deref(), Some("T200"));
    assert_eq!(castlists.archives().next().unwrap().created_by(), Some(&HOST));
}

#[tokio::test]
async fn a_merge_of_three_into_one_without_vanity() {
    let camp = Camp::new(&[5, 4, 5]).await;
    let before = camp.tribes().await;
    camp.swap(&request(&[200]).archive_name("Pre-Merge Tribes")).await;

    assert_eq!(camp.tribes().await, BTreeMap::from([(200, (1..=14).collect())]));
    assert_eq!(camp.archives().await, [("Pre-Merge Tribes".to_owned(), before)]);
    let castlists = camp.castlists().await;
    assert_eq!(castlists.tribes_on(castlists.active()).len(), 1);
    assert_eq!(castlists.lineup().former_tribes_of(&1).count(), 0);
}

#[tokio::test]
async fn an_uneven_swap_of_two_into_three() {
    let camp = Camp::new(&[8, 9]).await;
    camp.swap(&request(&[200, 201, 202])).await;
    assert_eq!(sorted_sizes(&camp.tribes().await), [5, 6, 6]);
}

#[tokio::test]
async fn ten_players_take_as_long_as_the_preview_says() {
    let camp = Camp::new(&[5, 5]).await;
    let preview = camp.show.preview_swap(&camp.guild, &request(&[200, 201])).await.unwrap();
    camp.swap(&request(&[200, 201])).await;

    assert_eq!(preview.duration, Duration::from_secs(165));
    assert_eq!(camp.clock.now(), opening_night() + preview.duration);
}

#[tokio::test]
async fn the_preview_names_who_is_left_out_and_changes_nothing() {
    let camp = Camp::new(&[5, 5]).await;
    camp.show.edit_castlists(&camp.guild, |it| it.eliminate([1])).await.unwrap();
    let (mut bot, mut host) =
        (GuildMember::new(50, "Bot", [100]), GuildMember::new(HOST, "Jeff", [101]));
    (bot.is_bot, host.is_host) = (true, true);
    for member in [bot, host, GuildMember::new(2, "P2", [100, 101])] {
        camp.roster.add_member(&camp.guild, member);
    }
    camp.roster.remove_member(&camp.guild, &3);
    let stored = camp.store.list(&camp.guild, None).await.unwrap();

    let request = request(&[200, 201]).leave_out([4]).pace(Duration::from_secs(1));
    let preview = camp.show.preview_swap(&camp.guild, &request).await.unwrap();

    let left_out: Vec<_> =
        preview.left_out.iter().map(|(who, why)| (who.id, why.clone())).collect();
    let expected = [
        (1, LeftOut::Eliminated),
        (2, LeftOut::SeveralTribes(vec![100, 101])),
        (3, LeftOut::NotOnRoster),
        (4, LeftOut::ByHost),
        (50, LeftOut::Bot),
        (HOST, LeftOut::Host),
    ];
    assert_eq!(left_out, expected);
    assert!(preview.players.iter().map(|player| player.id).eq(5..=10));
    assert!(preview.sizes.iter().all(|(_, size)| *size == (3..=3)));
    assert_eq!(preview.duration, Duration::from_secs(7));
    assert_eq!(camp.store.list(&camp.guild, None).await.unwrap(), stored);
    assert!(camp.events().is_empty());

    camp.swap(&request).await;
    let revealed: BTreeSet<u64> = camp.reveals().iter().map(|(player, _)| *player).collect();
    assert!(revealed.into_iter().eq(5..=10));
}

#[tokio::test]
async fn the_preview_has_odds_for_a_draw_and_finds_impossible_rules() {
    let camp = Camp::new(&[3, 3]).await;
    let odds =
        async |request| camp.show.preview_swap(&camp.guild, &request).await.unwrap().odds().await;

    let apart = odds(request(&[200, 201]).rule(Rule::apart([1, 2]))).await;
    assert_eq!(apart.unwrap().unwrap().count().to_string(), "12");
    assert!(odds(request(&[200, 201]).format(Format::Manual)).await.unwrap().is_none());
    let impossible = odds(request(&[200, 201]).rule(Rule::apart([1, 2, 3]))).await;
    assert!(matches!(impossible, Err(Error::Swap(SwapError::Draw(DrawError::Impossible(_))))));
}

#[tokio::test]
async fn nothing_shows_a_seat_before_its_reveal() {
    let camp = Camp::new(&[4, 4]).await;
    let (castlists, roles) = (camp.castlists().await, camp.roles().await);
    let number = camp.start(&request(&[100, 101])).await;
    for count in 0..8 {
        camp.reveal(count).await;
        let status = camp.show.ceremony(&camp.guild, number).await.unwrap();
        assert_eq!(status.revealed, camp.reveals());
        assert_eq!(status.state, CeremonyState::Running(camp.clock.now() + PACE));
        assert_eq!(camp.castlists().await, castlists);
        for (player, held) in camp.roles().await {
            assert!(held == roles[&player] || status.revealed.iter().any(|seat| seat.0 == player));
        }
    }
}

#[tokio::test]
async fn old_roles_go_if_the_host_asks() {
    let camp = Camp::new(&[3, 3]).await;
    camp.swap(&request(&[200, 201]).remove_old_roles(true)).await;
    let expected = camp.reveals().into_iter().map(|(id, tribe)| (id, BTreeSet::from([tribe])));
    assert_eq!(camp.roles().await, expected.collect());
}

#[tokio::test]
async fn a_hosts_own_allocation_is_revealed_round_robin() {
    let camp = Camp::new(&[2, 2]).await;
    let seats = vec![(1, 200), (3, 200), (2, 201), (4, 201)];
    camp.swap(&request(&[200, 201]).format(Format::Host(seats))).await;

    assert_eq!(camp.tribes().await, BTreeMap::from([(200, vec![1, 3]), (201, vec![2, 4])]));
    assert!(camp.reveals().iter().map(|seat| seat.1).eq([200, 201, 200, 201]));
    assert!(matches!(camp.events()[0], CeremonyEvent::Opening { reveal_count: 4, .. }));
}

#[tokio::test]
async fn rules_read_old_tribes_and_profiles() {
    for seed in 0..10 {
        let camp = Camp::new(&[6, 6]).await;
        let zone = |player: u64| if player.is_multiple_of(3) { 330 } else { -300 };
        let profile = |player| Profile::new().utc_offset_minutes(zone(player));
        camp.show
            .edit_castlists(&camp.guild, |it| {
                (1..=12).try_for_each(|id| it.set_profile(id, profile(id)))
            })
            .await
            .unwrap();
        let rules = [Rule::spread(OLD_TRIBE), Rule::spread("timezone"), Rule::apart([1, 2])];
        camp.swap(&request(&[200, 201]).rules(rules).seed(seed)).await;

        for members in camp.tribes().await.values() {
            assert_eq!(members.iter().filter(|&&id| id <= 6).count(), 3);
            assert_eq!(members.iter().filter(|&&id| zone(id) == 330).count(), 2);
            assert_ne!(members.contains(&1), members.contains(&2));
        }
    }
}

#[tokio::test]
async fn ten_thousand_players_swap_into_a_hundred_tribes() {
    let camp = Camp::new(&[5_000, 5_000]).await;
    let number = camp.start(&request(&(1_000..1_100).collect::<Vec<_>>())).await;
    camp.show.skip_ceremony_to_end(&camp.guild, number).await.unwrap();
    camp.settle().await;
    assert!(camp.summary().tribes.iter().map(|(_, members)| members.len()).eq([100; 100]));
}
