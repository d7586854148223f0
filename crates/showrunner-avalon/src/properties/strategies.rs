//! Random configurations, deals, games and commands.

use proptest::{collection::vec, prelude::*, sample::select};
use rand::{SeedableRng, rngs::SmallRng};

use super::legal_move;
use crate::{
    Card, Deal, Game, Lineup, MAX_PLAYERS, MIN_PLAYERS, MerlinMode, Move, Oberon, RoleConfig, Step,
    Vote,
};

/// A move, with who makes it and the step that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command<P> {
    /// Who moves.
    pub player: P,
    /// The step that they answer.
    pub step: Step,
    /// What they do.
    pub action: Move<P>,
}

/// Any configuration, whether or not some table can play it.
pub fn configs() -> impl Strategy<Value = RoleConfig> {
    let oberons = select(vec![None, Some(Oberon::Standard), Some(Oberon::Chaos)]);
    let modes = select(vec![
        MerlinMode::Standard,
        MerlinMode::Decoy,
        MerlinMode::SplitIntel,
        MerlinMode::OberonSplitIntel,
    ]);
    let rare = proptest::array::uniform4(proptest::bool::weighted(0.25));
    (any::<[bool; 5]>(), rare, oberons, modes).prop_map(|(common, rare, oberon, mode)| {
        let [percival, morgana, mordred, lady, fifth] = common;
        let [lunatic, brute, ring, without_merlin] = rare;
        RoleConfig::new()
            .merlin(!without_merlin)
            .percival(percival)
            .morgana(morgana)
            .mordred(mordred)
            .oberon(oberon)
            .lunatic(lunatic)
            .brute(brute)
            .merlin_mode(mode)
            .lady_of_the_lake(lady)
            .evil_ring(ring)
            .fifth_proposal_passes(fifth)
    })
}

/// A valid configuration, with a number of players who can play it.
pub fn lineups() -> impl Strategy<Value = Lineup> {
    (configs(), MIN_PLAYERS..=MAX_PLAYERS)
        .prop_filter_map("playable", |(config, players)| config.check(players).ok())
}

/// A deal of any valid configuration.
pub fn deals() -> impl Strategy<Value = Deal<usize>> {
    (lineups(), any::<u64>()).prop_filter_map("dealt", |(lineup, seed)| {
        let players = 0..lineup.roles().len();
        Deal::new(players, lineup.config(), &mut SmallRng::seed_from_u64(seed)).ok()
    })
}

/// A game at any point of legal play, from its start to its end.
pub fn games() -> impl Strategy<Value = Game<usize>> {
    (deals(), any::<u64>(), 0..120_usize).prop_map(|(deal, seed, moves)| {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut game = Game::new(deal, &mut rng);
        for _ in 0..moves {
            let Some(Command { player, step, action }) = legal_move(&game, &mut rng) else { break };
            let _ = game.play(&player, step, &action);
        }
        game
    })
}

/// Any command near `step`, legal or not, from players with and without a seat.
pub fn commands(step: Step) -> impl Strategy<Value = Command<usize>> {
    let player = || 0..=MAX_PLAYERS;
    let now = step.get();
    let steps = prop_oneof![6 => Just(now), 1 => now.saturating_sub(2)..=now.saturating_add(1)];
    let actions = prop_oneof![
        vec(player(), 0..7).prop_map(Move::Propose),
        select(vec![Vote::Approve, Vote::Reject]).prop_map(Move::Vote),
        select(vec![Card::Success, Card::Fail]).prop_map(Move::Quest),
        player().prop_map(Move::Inspect),
        player().prop_map(Move::Assassinate),
    ];
    (player(), steps, actions).prop_map(|(player, step, action)| Command {
        player,
        step: Step::new(step),
        action,
    })
}
