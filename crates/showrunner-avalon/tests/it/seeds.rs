//! A seed deals the options of format 1 as the first release did, which wrote this snapshot.

use std::fmt::Write;

use rand::{SeedableRng, rngs::StdRng};
use showrunner_avalon::{Deal, Game, MerlinMode, Oberon, RoleConfig};

#[test]
fn a_seed_deals_what_it_always_did() {
    use MerlinMode::{Decoy, OberonSplitIntel, SplitIntel, Standard};
    let mut lines = String::new();
    for players in 5..=10 {
        for mode in [Standard, Decoy, SplitIntel, OberonSplitIntel] {
            let (mut rng, mut dealt, mut checksum) = (StdRng::seed_from_u64(players), 0, 0_u64);
            for options in 0..128 * 3 {
                let on = |bit: usize| options >> bit & 1 == 1;
                let oberon = [None, Some(Oberon::Standard), Some(Oberon::Chaos)][options / 128];
                let config = (RoleConfig::new().merlin_mode(mode).oberon(oberon))
                    .merlin(on(0))
                    .percival(on(1))
                    .morgana(on(2))
                    .mordred(on(3))
                    .lunatic(on(4))
                    .brute(on(5))
                    .evil_ring(on(6));
                let Ok(deal) = Deal::new(0..players, config, &mut rng) else { continue };
                let game = Game::new(deal, &mut rng);
                let views: Vec<_> = game.deal().secret_role_views().collect();
                let all = serde_json::to_vec(&(game.secret_state(), views, game.public_view()));
                let add = |sum: u64, byte| sum.wrapping_mul(257).wrapping_add(u64::from(byte));
                (dealt, checksum) = (dealt + 1, all.unwrap().into_iter().fold(checksum, add));
            }
            writeln!(lines, "{players} players, {mode}: {dealt} deals, {checksum:016x}").unwrap();
        }
    }
    insta::assert_snapshot!(lines);
}
