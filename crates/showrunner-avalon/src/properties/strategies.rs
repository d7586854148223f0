//! Random configurations, deals, games and commands.

use proptest::{collection::vec, prelude::*, sample::select};
use rand::{SeedableRng, rngs::SmallRng};

use super::{legal_move, scenes::enriched};
use crate::{
    Card, Deal, Game, Lineup, MAX_PLAYERS, MIN_PLAYERS, MerlinMode, Move, Oberon, Role, RoleConfig,
    Step, Target, Vote, config::Rule,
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

/// Any configuration of format 1, whether or not some table can play it.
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

/// Any configuration, with every role and card, whether or not some table can play it.
pub fn all_configs() -> impl Strategy<Value = RoleConfig> {
    let roles = vec(select(Role::ALL), 0..6);
    let options = vec(0..Rule::KEYED.len(), 0..4);
    (configs(), roles, options).prop_map(|(config, roles, options)| {
        let config = roles.into_iter().fold(config, |config, role| config.role(role, true));
        options
            .into_iter()
            .fold(config, |config, rule: usize| config.rule(Rule::KEYED[rule].1, true))
    })
}

/// One of [`configs`] that is valid, with a number of players who can play it.
pub fn lineups() -> impl Strategy<Value = Lineup> {
    (configs(), MIN_PLAYERS..=MAX_PLAYERS)
        .prop_filter_map("playable", |(config, players)| config.check(players).ok())
}

/// A deal of one of [`lineups`].
pub fn deals() -> impl Strategy<Value = Deal<usize>> {
    (lineups(), any::<u64>()).prop_filter_map("dealt", |(lineup, seed)| {
        let players = 0..lineup.roles().len();
        Deal::new(players, lineup.config(), &mut SmallRng::seed_from_u64(seed)).ok()
    })
}

/// A deal of any valid configuration, with every role and card.
pub fn all_deals() -> impl Strategy<Value = Deal<usize>> {
    let start = (any::<[bool; 2]>(), MIN_PLAYERS..=MAX_PLAYERS, any::<u64>());
    start.prop_filter_map("dealt", |([merlin, pure], players, seed)| {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let config = RoleConfig::new().merlin(merlin).role(Role::MerlinPure, pure && !merlin);
        let config = enriched(config, |config| config.problems(players).is_empty(), rng);
        Deal::new(0..players, config, rng).ok()
    })
}

/// A game of one of [`deals`] at any point of legal play, from its start to its end.
pub fn games() -> impl Strategy<Value = Game<usize>> {
    played(deals())
}

/// A game of one of [`all_deals`] at any point of legal play.
pub fn all_games() -> impl Strategy<Value = Game<usize>> {
    played(all_deals())
}

fn played(deals: impl Strategy<Value = Deal<usize>>) -> impl Strategy<Value = Game<usize>> {
    (deals, any::<u64>(), 0..120_usize).prop_map(|(deal, seed, moves)| {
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
    let anybody = || proptest::option::of(player());
    let targets = select(vec![Target::Merlin, Target::Lovers, Target::Guinevere, Target::Cleric]);
    let actions = prop_oneof![
        vec(player(), 0..7).prop_map(Move::Propose),
        select(vec![Vote::Approve, Vote::Reject]).prop_map(Move::Vote),
        select(vec![Card::Success, Card::Fail]).prop_map(Move::Quest),
        player().prop_map(Move::Inspect),
        player().prop_map(Move::Assassinate),
        (targets, vec(player(), 0..4)).prop_map(|(target, named)| Move::Strike(target, named)),
        (player(), select(Role::ALL)).prop_map(|(player, role)| Move::Unmask(player, role)),
        player().prop_map(Move::GiveExcalibur),
        anybody().prop_map(Move::UseExcalibur),
        anybody().prop_map(Move::Guess),
    ];
    (player(), steps, actions).prop_map(|(player, step, action)| Command {
        player,
        step: Step::new(step),
        action,
    })
}
