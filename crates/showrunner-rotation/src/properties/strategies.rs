use std::time::Duration;

use proptest::{collection::vec, prelude::*, sample::select};

use crate::{Command, Order, Role, Rotation, RotationSetup, Rules, RulesSetup, Scope, Trigger};

const PLAYERS: u8 = 9;
const TEAMS: u8 = 3;

/// A table and what happens at it. Players and teams are small numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// The rules.
    pub rules: Rules,
    /// The team of each player who is there from the start; player ids count from 0.
    pub teams: Vec<u8>,
    /// The seed for every draw.
    pub seed: u64,
    /// What happens, in order.
    pub steps: Vec<Step>,
}

impl Game {
    /// The table before round 1.
    pub fn setup(&self) -> RotationSetup<u8, u8> {
        let seats = self.teams.iter().zip(0..).map(|(&team, player)| (team, [player]));
        RotationSetup::with_teams(self.rules.clone(), seats)
    }
}

/// A command, sent after a wait. It may be one that the table refuses.
#[derive(Clone, Debug)]
pub struct Step {
    wait: Duration,
    /// A turn in it counts back from the current one, and a role is still to be chosen.
    command: Command<u8, u8>,
}

impl Step {
    /// How much time passes first.
    pub fn wait(&self) -> Duration {
        self.wait
    }

    /// The command for this table. Most that name a turn name the current one.
    pub fn command(&self, rotation: &Rotation<u8, u8>) -> Command<u8, u8> {
        let turn = |back: u64| rotation.turn().wrapping_sub(back);
        match self.command {
            Command::Advance(back) => Command::Advance(turn(back)),
            Command::Tick(back) => Command::Tick(turn(back)),
            Command::Appoint(back, player, _) => {
                let roles = rotation.rules().roles();
                let role = &roles[usize::from(player % 2) % roles.len()];
                Command::Appoint(turn(back), player, role.name().to_owned())
            }
            ref other => other.clone(),
        }
    }
}

/// Rules with every built-in order, scope and trigger, up to four rotating slots, and sometimes a
/// fixed role.
pub fn rules() -> impl Strategy<Value = Rules> {
    use Order::{Fixed, HighestScore, LowestScore, Random, Sequential};
    let order =
        select(vec![Sequential, Sequential, Random, Random, LowestScore, HighestScore, Fixed]);
    let scope =
        select(vec![Scope::Everyone, Scope::Everyone, Scope::TeamsTogether, Scope::OneTeamAtATime]);
    let counts = prop_oneof![Just(vec![1]), vec(1..=2_usize, 0..=2)];
    let seldom = || proptest::bool::weighted(0.2);
    (order, scope, counts, seldom(), seldom(), any::<bool>(), 1..=3_usize).prop_filter_map(
        "the choices contradict each other",
        |(order, scope, counts, repeats, host, timed, minimum)| {
            let rotating =
                counts.iter().zip(["lead", "second"]).map(|(&n, it)| Role::rotating(it, n));
            let roles = rotating
                .chain(host.then(|| Role::fixed("host", 1)))
                .chain([Role::rest("crowd")])
                .chain((scope == Scope::OneTeamAtATime).then(|| Role::inactive("bench")));
            let trigger =
                if timed { Trigger::Time(Duration::from_secs(30)) } else { Trigger::Round };
            let setup = roles.fold(RulesSetup::new(), RulesSetup::role).min_players(minimum);
            setup.order(order).allow_repeats(repeats).scope(scope).trigger(trigger).check().ok()
        },
    )
}

/// One step. Only players from `first_mover` up come and go, so that the others are there
/// throughout to measure fairness against.
pub fn steps(first_mover: u8) -> impl Strategy<Value = Step> {
    let kind = 0..34_u8;
    let mover = first_mover.min(PLAYERS - 1)..PLAYERS;
    (kind, mover, 0..PLAYERS, 0..TEAMS, -3..=3_i64, 0..40_000_u64).prop_map(
        |(kind, mover, anyone, team, score, millis)| {
            let back = u64::from(score == 3);
            let command = match kind {
                0..3 => Command::Tick(back),
                3 | 4 => Command::Join(mover),
                5 | 6 => Command::JoinTeam(mover, team),
                7..10 => Command::Leave(mover),
                10 | 11 => Command::GoAway(mover),
                12..15 => Command::ComeBack(mover),
                15 => Command::ChangeTeam(mover, team),
                16 | 17 => Command::SetScore(anyone, score),
                18 => Command::Appoint(back, anyone, String::new()),
                19 if score < 0 => Command::Pause,
                19 => Command::RestartRound,
                20..23 => Command::Resume,
                _ => Command::Advance(back),
            };
            Step { wait: Duration::from_millis(millis), command }
        },
    )
}

/// Games under these rules, with up to nine players, three teams and 120 steps.
pub fn games(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Game> {
    let steps = (0..PLAYERS).prop_flat_map(|first_mover| vec(steps(first_mover), 0..120));
    (rules, vec(0..TEAMS - 1, 0..usize::from(PLAYERS)), any::<u64>(), steps)
        .prop_map(|(rules, teams, seed, steps)| Game { rules, teams, seed, steps })
}
