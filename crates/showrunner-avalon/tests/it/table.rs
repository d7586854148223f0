//! Shorthand for seating players and playing steps. Ids are seat numbers.

use proptest::test_runner::{Config, RngSeed};
use rand::{SeedableRng, rngs::SmallRng};
use showrunner_avalon::{
    Card, Deal, DealSetup, Event, Game, MerlinMode, Move, MoveError, Phase, Role, RoleConfig,
    RoleView, Sight, SplitIntel, Vote,
};

pub(crate) const FIVE: [Role; 5] =
    [Role::Merlin, Role::Servant, Role::Servant, Role::Assassin, Role::Minion];
pub(crate) const SEVEN: [Role; 7] = [
    Role::Merlin,
    Role::Percival,
    Role::Servant,
    Role::Servant,
    Role::Assassin,
    Role::Morgana,
    Role::OberonStandard,
];

pub(crate) fn rng(seed: u64) -> SmallRng {
    SmallRng::seed_from_u64(seed)
}

pub(crate) fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// The configuration whose JSON sets these keys, which are separated by spaces.
pub(crate) fn config(keys: &str) -> RoleConfig {
    serde_json::from_value(keys.split(' ').map(|key| (key, true)).collect()).unwrap()
}

pub(crate) fn labels(view: &RoleView<usize>) -> Vec<(usize, Role)> {
    view.known.iter().map(|known| (known.player, known.role)).collect()
}

pub(crate) fn split_intel(config: RoleConfig) -> RoleConfig {
    config.merlin_mode(MerlinMode::SplitIntel)
}

pub(crate) fn setup(
    roles: &[Role],
    options: impl Fn(RoleConfig) -> RoleConfig,
) -> DealSetup<usize> {
    let config = options(RoleConfig::for_roles(roles.iter().copied()));
    DealSetup::new(roles.iter().copied().enumerate()).config(config)
}

pub(crate) fn seat_of(deal: &Deal<usize>, role: Role) -> Option<usize> {
    deal.secret_role_views().find(|(_, view)| view.role == role).map(|(&seat, _)| seat)
}

pub(crate) fn sight_of(deal: &Deal<usize>, role: Role) -> Option<Sight<usize>> {
    deal.role_view(&seat_of(deal, role)?).map(|view| view.sight)
}

pub(crate) fn groups_seen(deal: &Deal<usize>) -> SplitIntel<usize> {
    match sight_of(deal, Role::Merlin) {
        Some(Sight::SplitIntel(intel)) => intel,
        _ => panic!("Merlin has no groups"),
    }
}

pub(crate) fn everyone_seen(sight: &Sight<usize>) -> Vec<usize> {
    match sight {
        Sight::Evil { players, .. }
        | Sight::MerlinCandidates(players)
        | Sight::Lancelots(players)
        | Sight::Teammates(players) => players.to_vec(),
        Sight::SplitIntel(intel) => {
            intel.certain_evil.iter().chain(&intel.mixed).copied().collect()
        }
        Sight::NextInRing(next) | Sight::Lover(next) => vec![*next],
        _ => Vec::new(),
    }
}

pub(crate) struct Table(pub(crate) Game<usize>);

impl Table {
    /// Seat 0 leads first.
    pub(crate) fn new(roles: &[Role], options: impl Fn(RoleConfig) -> RoleConfig) -> Self {
        Self(Game::with_leader(setup(roles, options).draw(&mut rng(0)).unwrap(), &0).unwrap())
    }

    pub(crate) fn play(&mut self, player: usize, action: &Move<usize>) -> Vec<Event<usize>> {
        self.0.play(&player, self.0.step(), action).unwrap()
    }

    /// The error for a move, which must also have changed nothing.
    pub(crate) fn refusal(&self, player: usize, action: &Move<usize>) -> MoveError<usize> {
        let mut game = self.0.clone();
        let error = game.play(&player, game.step(), action).unwrap_err();
        assert_eq!(game, self.0);
        error
    }

    pub(crate) fn propose(&mut self, team: &[usize]) -> Vec<Event<usize>> {
        self.play(self.0.public_view().leader, &Move::Propose(team.to_vec()))
    }

    /// The first `approvals` seats approve, and the rest reject.
    pub(crate) fn vote(&mut self, approvals: usize) {
        for player in 0..self.0.deal().players().len() {
            let vote = if player < approvals { Vote::Approve } else { Vote::Reject };
            self.play(player, &Move::Vote(vote));
        }
    }

    pub(crate) fn send(&mut self, team: &[usize]) {
        self.propose(team);
        self.vote(usize::MAX);
    }

    /// Sends `failing` with as many low seats as it takes, who all play success.
    pub(crate) fn quest(&mut self, failing: &[usize]) {
        let Phase::Proposal { team_size, .. } = self.0.phase() else {
            panic!("no proposal is due")
        };
        let team: Vec<usize> = failing.iter().copied().chain(0..).take(team_size).collect();
        self.send(&team);
        for player in team {
            let card = if failing.contains(&player) { Card::Fail } else { Card::Success };
            self.play(player, &Move::Quest(card));
        }
    }

    pub(crate) fn quests(&mut self, failing: &[&[usize]]) {
        for failing in failing {
            self.quest(failing);
        }
    }

    pub(crate) fn reject(&mut self, times: usize) {
        for _ in 0..times {
            let Phase::Proposal { team_size, .. } = self.0.phase() else { panic!("no proposal") };
            self.propose(&(0..team_size).collect::<Vec<_>>());
            self.vote(0);
        }
    }
}
