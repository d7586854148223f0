//! Input at and past the limits.

use showrunner_castlist::{
    CancelledSwap, CastlistError, CastlistId, MAX_EPISODES, MAX_PLANNED_SWAPS, MAX_PLAYERS, Member,
    PlannedEpisode, PlannedSwap, SwapEffect, SwapMethod, SwapNumber, Trigger,
};

use crate::island::{Guild, HOST, at, deal, guild, refused};

#[test]
fn a_list_of_too_many_players_is_refused_and_not_cut() {
    let (guild, crowd) = (&Guild::new(), || (0..).take(MAX_PLAYERS + 1));
    let swap = deal(guild, 1, "X", SwapEffect::Split).unplaced(crowd());
    for error in [
        refused(guild, |guild| guild.set_members('J', crowd())),
        refused(guild, |guild| guild.set_order(&CastlistId::active(), crowd())),
        refused(guild, |guild| guild.apply_swap(swap)),
        refused(guild, |guild| guild.plan_episode(1, PlannedEpisode::new(MAX_PLAYERS + 1))),
    ] {
        assert!(matches!(error, CastlistError::TooMany { limit: MAX_PLAYERS, .. }), "{error}");
    }
}

#[test]
fn a_sync_can_double_a_large_cast() {
    let mut guild = guild(&[400]);
    guild.sync(&(1..=800).map(|id| Member::new(id, ['A'])).collect::<Vec<_>>()).unwrap();
    assert_eq!(guild.lineup().players_left(), 800);
}

#[test]
fn a_plan_has_room_for_so_many_swaps_and_episodes() {
    let mut guild = Guild::new();
    let split = PlannedSwap::new(Trigger::Episode(MAX_EPISODES), HOST, ['X'], SwapEffect::Split);
    for _ in 0..MAX_PLANNED_SWAPS {
        guild.plan_swap(split.clone()).unwrap();
    }
    refused(&guild, |guild| guild.plan_swap(split));
    for episode in [0, MAX_EPISODES + 1] {
        refused(&guild, |guild| guild.plan_episode(episode, PlannedEpisode::new(1)));
    }
}

#[test]
fn a_cancelled_ceremony_is_checked_like_a_finished_one() {
    let cancelled = CancelledSwap::new(SwapNumber::new(1), HOST, at(0), SwapMethod::Uniform);
    let error =
        refused(&Guild::new(), |guild| guild.record_cancelled(cancelled.destinations(['X', 'X'])));
    assert_eq!(error, CastlistError::RepeatedTribe('X'));
}
