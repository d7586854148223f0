//! A 7-player deal with all seven views, beside a bare shuffle of the same roles; and whole games.

use std::hint::black_box;
use std::time::Instant;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use showrunner_avalon::{Deal, Game, MerlinMode, Move, Preset, Prompt, RoleConfig, Vote};

/// Ids like Discord's, in no order.
const PLAYERS: [u64; 7] = [905, 112, 471, 830, 256, 699, 348];

/// Nanoseconds a call, in the fastest of many short batches: other load can only add time.
fn nanos(batch: u32, mut work: impl FnMut(&mut StdRng)) -> f64 {
    let mut rng = StdRng::seed_from_u64(1);
    let batches = (0..1000).map(|_| {
        let start = Instant::now();
        (0..batch).for_each(|_| work(&mut rng));
        start.elapsed().as_secs_f64() * 1e9 / f64::from(batch)
    });
    batches.fold(f64::INFINITY, f64::min)
}

fn deal(config: RoleConfig, rng: &mut StdRng) -> Deal<u64> {
    Deal::new(black_box(&PLAYERS).iter().copied(), *black_box(&config), rng)
        .expect("the configuration is valid")
}

fn deal_with_views(config: RoleConfig, rng: &mut StdRng) {
    for (_, view) in deal(config, rng).secret_role_views() {
        black_box(&view);
    }
}

fn play_to_the_end(config: RoleConfig, rng: &mut StdRng) {
    let mut game = Game::new(deal(config, rng), rng);
    while game.game_over_view().is_none() {
        for player in &PLAYERS {
            let action = match game.prompt(player) {
                Some(Prompt::Propose(size)) => {
                    Move::Propose(PLAYERS.sample(rng, size).copied().collect())
                }
                Some(Prompt::Vote) if rng.random_bool(0.6) => Move::Vote(Vote::Approve),
                Some(Prompt::Vote) => Move::Vote(Vote::Reject),
                Some(Prompt::Quest(cards)) => Move::Quest(cards[rng.random_range(0..cards.len())]),
                Some(Prompt::Assassinate(candidates)) => Move::Assassinate(candidates[0]),
                _ => continue,
            };
            black_box(game.play(player, game.step(), &action).expect("the move is legal"));
        }
    }
}

fn main() {
    let config = RoleConfig::new().percival(true).morgana(true);
    let split = config.merlin_mode(MerlinMode::SplitIntel);
    let mut roles = split.check(7).expect("the configuration is valid").roles().to_vec();
    let shuffle = nanos(10_000, |rng| black_box(&mut roles[..]).shuffle(rng));
    println!("bare shuffle of 7 roles      {shuffle:7.1} ns");

    for (name, config) in [("standard", config), ("Split Intel", split)] {
        let dealt = nanos(2_000, |rng| deal_with_views(config, rng));
        let ratio = dealt / shuffle;
        println!("deal and 7 views, {name:<11}{dealt:7.1} ns  {ratio:4.1} shuffles (target: 10)");
    }

    for preset in [Preset::Lancelots, Preset::Delusions] {
        let config = preset.config(PLAYERS.len()).expect("the set has seven seats");
        let dealt = nanos(500, |rng| deal_with_views(config, rng));
        println!("deal and 7 views, {preset:<11}{dealt:7.1} ns  {:4.1} shuffles", dealt / shuffle);
    }

    let game = nanos(100, |rng| play_to_the_end(split, rng));
    println!("whole random game            {game:7.1} ns  {:.0} games a second", 1e9 / game);
}
