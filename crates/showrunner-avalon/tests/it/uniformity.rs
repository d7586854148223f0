//! Each random choice reaches every outcome, and equally often by a chi-squared test.

use std::collections::BTreeMap;

use rand::rngs::SmallRng;
use showrunner_avalon::{
    Deal, Game, MerlinMode, Oberon, Phase,
    Role::{self, Assassin, Lunatic, Merlin, Minion, Mordred, Morgana, OberonStandard, Servant},
    RoleConfig,
};

use crate::table::{FIVE, rng, setup, split_intel};

fn is_uniform<K: Ord>(outcomes: u32, mut choose: impl FnMut(&mut SmallRng) -> K) -> bool {
    let each = (8_000 / outcomes).clamp(50, 600);
    let (mut rng, mut counts) = (rng(u64::from(outcomes)), BTreeMap::new());
    for _ in 0..outcomes * each {
        *counts.entry(choose(&mut rng)).or_insert(0) += 1;
    }
    let expected = f64::from(each);
    let statistic: f64 =
        counts.values().map(|&n| (f64::from(n) - expected).powi(2) / expected).sum();
    // The Wilson-Hilferty approximation of the point that chance passes once in 10,000 times.
    let freedom = f64::from(outcomes - 1);
    let spread = 2.0 / (9.0 * freedom);
    let limit = freedom * (1.0 - spread + 3.72 * spread.sqrt()).powi(3);
    u32::try_from(counts.len()) == Ok(outcomes) && statistic < limit
}

fn ten(evil: [Role; 4]) -> Vec<Role> {
    [&[Merlin, Role::Percival, Servant, Servant, Servant, Servant], &evil[..]].concat()
}

/// Everything that is drawn for a given table.
fn drawn(
    roles: &[Role],
    options: fn(RoleConfig) -> RoleConfig,
    rng: &mut SmallRng,
) -> impl Ord + use<> {
    let secrets = setup(roles, options).draw(rng).unwrap().secrets();
    let columns = secrets.columns;
    let pair = (columns.split_intel_mixed_evil_id, columns.split_intel_mixed_good_id);
    let decoy = columns.merlin_decoy_player_id;
    (columns.split_intel_certain_evil_ids, pair, decoy, secrets.assassin, secrets.ring)
}

#[test]
fn the_test_notices_a_bias() {
    use rand::RngExt;
    assert!(is_uniform(6, |rng| rng.random_range(0..6)));
    assert!(!is_uniform(6, |rng| rng.random_range(0..26) % 6));
    assert!(!is_uniform(6, |rng| rng.random_range(0..5)));
}

#[test]
fn every_five_player_split_intel_deal_is_equally_likely() {
    // 60 seatings, times 2 choices of the evil member of the pair, times 2 of the good one.
    assert!(is_uniform(240, |rng| {
        let deal = Deal::new(0..5, split_intel(RoleConfig::new()), rng).unwrap();
        let roles: Vec<Role> = deal.secret_role_views().map(|(_, view)| view.role).collect();
        let columns = deal.secrets().columns;
        (roles, columns.split_intel_mixed_evil_id, columns.split_intel_mixed_good_id)
    }));
}

#[test]
fn seats_at_a_table_of_ten() {
    assert!(is_uniform(10 * 9, |rng| {
        let deal = Deal::new(0..10, RoleConfig::new(), rng).unwrap();
        [Merlin, Assassin].map(|role| crate::table::seat_of(&deal, role))
    }));
}

#[test]
fn groups_with_four_visible_evil() {
    let roles = ten([Assassin, Morgana, Minion, OberonStandard]);
    // 4 for the pair's evil member, 3 for who is left out, 5 for the pair's good member.
    assert!(is_uniform(4 * 3 * 5, |rng| drawn(&roles, split_intel, rng)));
}

#[test]
fn the_good_member_beside_oberon() {
    let roles = ten([Assassin, Morgana, Minion, OberonStandard]);
    let mode = |rules: RoleConfig| rules.merlin_mode(MerlinMode::OberonSplitIntel);
    assert!(is_uniform(5, |rng| drawn(&roles, mode, rng)));
}

#[test]
fn the_decoy() {
    let roles = ten([Assassin, Minion, Minion, Minion]);
    assert!(is_uniform(5, |rng| drawn(&roles, |rules| rules.merlin_mode(MerlinMode::Decoy), rng)));
}

#[test]
fn the_ring() {
    let roles = ten([Assassin, Mordred, Minion, Minion]);
    assert!(is_uniform(6, |rng| drawn(&roles, |rules| rules.evil_ring(true), rng)));
}

#[test]
fn the_duty_which_never_falls_to_oberon() {
    let roles = ten([Morgana, Mordred, Lunatic, OberonStandard]);
    assert!(is_uniform(3, |rng| drawn(&roles, |rules| rules.oberon(Some(Oberon::Standard)), rng)));
}

#[test]
fn the_first_leader() {
    let deal = setup(&FIVE, |rules| rules).check().unwrap();
    assert!(is_uniform(5, |rng| match Game::new(deal.clone(), rng).phase() {
        Phase::Proposal { leader, .. } => leader,
        _ => unreachable!("a game starts with a proposal"),
    }));
}
