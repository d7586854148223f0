//! Tables that are built around one viewer's secrets.
//!
//! A leak to Merlin about his pair shows only if the viewer is Merlin and there is a pair, which a
//! random table and seat give about once in fifty. So each case is a list of scenes instead.

use rand::{
    RngExt,
    rngs::SmallRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::twins::{dealt, relabelled, trade};
use crate::{
    Deal, MAX_PLAYERS, MIN_PLAYERS, MerlinMode, Role, RoleConfig, config::Rule, token::TOKENS,
};

/// Who looks, or `None` for a spectator, and the options that give them something not to know.
#[derive(Clone, Copy)]
pub(super) struct Scene(Option<Role>, RoleConfig);

/// The chance that a case has any one of the scenes that it does not always have.
const SHARE_OF_SCENES: f64 = 0.6;

impl Scene {
    fn of(viewer: Role, company: &[Role]) -> Self {
        let roles = company.iter().copied().chain([viewer]).chain(viewer.traits().needs);
        let roles = roles.chain(viewer.traits().believes);
        Self(Some(viewer), roles.fold(RoleConfig::new(), |config, role| config.role(role, true)))
    }

    fn with(self, option: impl Fn(RoleConfig) -> RoleConfig) -> Self {
        Self(self.0, option(self.1))
    }

    /// The scenes of one case.
    pub(super) fn some(rng: &mut SmallRng) -> Vec<Self> {
        use Role::{
            Assassin, Melron, Merlin, MerlinPure, Minion, Mordred, Moregano, Morgana,
            OberonStandard, Percival,
        };
        let merlin = |mode, company| Self::of(Merlin, company).with(|it| it.merlin_mode(mode));
        let spectator = Self(None, RoleConfig::new());
        let mut scenes = vec![
            merlin(MerlinMode::SplitIntel, &[]),
            spectator,
            spectator.with(|config| config.merlin_quiz(true).excalibur(true)),
            Self::of(Percival, &[Morgana]),
            Self::of(Morgana, &[OberonStandard]),
            Self::of(Melron, &[]),
            Self::of(Moregano, &[]),
        ];
        let others = [
            merlin(MerlinMode::Decoy, &[]),
            merlin(MerlinMode::OberonSplitIntel, &[OberonStandard]),
            merlin(MerlinMode::Standard, &[Mordred, Morgana]),
            Self::of(MerlinPure, &[Mordred]),
            Self::of(Minion, &[Morgana]),
            Self::of(Assassin, &[OberonStandard]),
            Self::of(Assassin, &[]).with(|config| config.evil_ring(true)),
        ];
        let every_role = Role::ALL.iter().map(|&role| Self::of(role, &[]));
        scenes.extend(
            others.into_iter().chain(every_role).filter(|_| rng.random_bool(SHARE_OF_SCENES)),
        );
        if rng.random() {
            scenes.shuffle(rng);
        }
        scenes
    }

    /// A deal in which `seat` is this scene's viewer. A spectator needs a seat past the table's.
    pub(super) fn deal(self, seat: usize, rng: &mut SmallRng) -> Option<Deal<usize>> {
        let Self(viewer, config) = self;
        let fits = |config: RoleConfig, players| {
            config.problems(players).is_empty()
                && viewer.is_none_or(|role| config.deck(players)[..players].contains(&role))
        };
        let sizes: Vec<usize> = (MIN_PLAYERS..=MAX_PLAYERS)
            .filter(|&players| (seat < players) == viewer.is_some() && fits(config, players))
            .collect();
        let players = *sizes.choose(rng)?;
        let config = enriched(config, |config| fits(config, players), rng);
        let deal = Deal::new(0..players, config, rng).ok()?;
        let Some(viewer) = viewer else { return Some(deal) };
        let holder = deal.holding(|role| role == viewer).first()?;
        dealt(relabelled(&deal.secrets(), trade(holder, seat)), config, rng)
    }
}

/// `config` with a random share of the other options, each added only if the result `fits`.
pub(super) fn enriched(
    mut config: RoleConfig,
    fits: impl Fn(RoleConfig) -> bool,
    rng: &mut SmallRng,
) -> RoleConfig {
    use MerlinMode::{Decoy, OberonSplitIntel, SplitIntel, Standard};
    let mut add = |option: &dyn Fn(RoleConfig) -> RoleConfig| {
        let (old, new) = (config.chosen(), option(config));
        // An option that would push out an earlier role would undo the scene.
        if old.except(new.chosen()).is_empty() && fits(new) {
            config = new;
        }
    };
    let mut roles = Role::ALL.to_vec();
    roles.shuffle(rng);
    for role in roles.into_iter().take(rng.random_range(0..Role::ALL.len())) {
        add(&|config| config.role(role, true));
    }
    let mut options = vec![Rule::EvilRing, Rule::FifthPasses, Rule::Excalibur, Rule::MerlinQuiz];
    options.extend(TOKENS.map(Rule::Token));
    options.shuffle(rng);
    for rule in options.into_iter().filter(|_| rng.random_bool(0.4)) {
        add(&|config| config.rule(rule, true));
    }
    let mode = [Standard, Decoy, SplitIntel, OberonSplitIntel][rng.random_range(0..4)];
    add(&|config| if config.mode() == Standard { config.merlin_mode(mode) } else { config });
    config
}
