use std::time::{Duration, SystemTime};

use proptest::{collection::vec, prelude::*, sample::select};
use rand::{SeedableRng, rngs::StdRng};

use crate::{
    Length, Order, Role, Rotation, RotationSetup, Rules, RulesSetup, Scope, Timer, Trigger, Turn,
    TurnSecret,
};

type Played = crate::Command<u8, u8>;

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
    pub commands: Vec<Command>,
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
pub struct Command {
    wait: Duration,
    /// A turn in it counts back from the current one, and a role is still to be chosen.
    usual: Played,
    /// What is played in its place under the rules of a whole game.
    in_whole_game: Option<Played>,
}

impl Command {
    /// How much time passes first.
    pub fn wait(&self) -> Duration {
        self.wait
    }

    /// What to play at this table. Most that name a turn name the current one.
    ///
    /// Points, restarts, secrets and departures come only under [`whole_game_rules`].
    pub fn at(&self, rotation: &Rotation<u8, u8>) -> crate::Command<u8, u8> {
        let turn = |back: Turn| Turn::new(rotation.turn().get().wrapping_sub(back.get()));
        let special = self.in_whole_game.as_ref().filter(|_| rotation.rules().stored_format() > 1);
        match *special.unwrap_or(&self.usual) {
            Played::Award(back, ref points) => Played::Award(turn(back), points.clone()),
            Played::Restart(back, timer) => Played::Restart(turn(back), timer),
            Played::SetSecret(back, ref secret) => Played::SetSecret(turn(back), secret.clone()),
            Played::Advance(back) => Played::Advance(turn(back)),
            Played::Tick(back) => Played::Tick(turn(back)),
            Played::Appoint(back, player, _) => {
                let roles = rotation.rules().roles();
                let role = &roles[usize::from(player % 2) % roles.len()];
                Played::Appoint(turn(back), player, role.name().to_owned())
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
                .chain([Role::rest("usual_role")])
                .chain((scope == Scope::OneTeamAtATime).then(|| Role::inactive("bench")));
            let trigger =
                if timed { Trigger::Time(Duration::from_secs(30)) } else { Trigger::Round };
            let setup = roles.fold(RulesSetup::new(), RulesSetup::role).min_players(minimum);
            setup.order(order).allow_repeats(repeats).scope(scope).trigger(trigger).check().ok()
        },
    )
}

/// These rules as those of a whole game. Most keep places, and some have a length, pause when idle
/// or wait for their first turn. All explain their turns.
pub fn whole_game_rules(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Rules> {
    let length =
        prop_oneof![(1..40_u32).prop_map(Length::Rounds), (1..9_u32).prop_map(Length::Laps)];
    let (length, keeps) = (proptest::option::of(length), proptest::bool::weighted(0.8));
    (rules, length, keeps, any::<[bool; 2]>()).prop_filter_map(
        "the rules cannot be checked again",
        |(rules, length, keeps, [pauses, waits])| {
            let setup = length.into_iter().fold(RulesSetup::from(rules), RulesSetup::length);
            let setup = setup.keep_places(keeps).pause_when_idle(pauses).wait_for_first_turn(waits);
            setup.explain_turns(true).check().ok()
        },
    )
}

/// Any command.
pub fn commands() -> impl Strategy<Value = Command> {
    commands_moving(0)
}

/// Runs of up to 120 commands. In most, some players never come or go, so that there is someone to
/// measure fairness against.
pub fn command_runs() -> impl Strategy<Value = Vec<Command>> {
    (0..PLAYERS).prop_flat_map(|first_mover| vec(commands_moving(first_mover), 0..120))
}

fn commands_moving(first_mover: u8) -> impl Strategy<Value = Command> {
    let kind = 0..34_u8;
    let joiner_or_leaver = first_mover.min(PLAYERS - 1)..PLAYERS;
    (kind, joiner_or_leaver, 0..PLAYERS, 0..TEAMS, -3..=3_i64, 0..40_000_u64).prop_map(
        |(kind, joiner_or_leaver, anyone, team, score, millis)| {
            let back = Turn::new(u64::from(score == 3));
            let command = match kind {
                0..3 => Played::Tick(back),
                3 | 4 => Played::Join(joiner_or_leaver),
                5 | 6 => Played::JoinTeam(joiner_or_leaver, team),
                7..10 => Played::Leave(joiner_or_leaver),
                10 | 11 => Played::GoAway(joiner_or_leaver),
                12..15 => Played::ComeBack(joiner_or_leaver),
                15 => Played::ChangeTeam(joiner_or_leaver, team),
                16 | 17 => Played::SetScore(anyone, score),
                18 => Played::Appoint(back, anyone, String::new()),
                19 if score < 0 => Played::Pause,
                19 => Played::RestartRound,
                20..23 => Played::Resume,
                _ => Played::Advance(back),
            };
            let timer = if score < 0 { Timer::RunsOn } else { Timer::Restarts };
            let in_whole_game = match kind {
                9 => Some(Played::Depart(joiner_or_leaver)),
                14 => Some(Played::Join(joiner_or_leaver)),
                17 => Some(Played::SetSecret(back, TurnSecret::new(score.to_string()))),
                22 if score == 0 => Some(Played::SignOfLife),
                23 => Some(Played::Restart(back, timer)),
                24..27 => Some(Played::Award(back, vec![(anyone, score)])),
                _ => None,
            };
            Command { wait: Duration::from_millis(millis), usual: command, in_whole_game }
        },
    )
}

/// Games under these rules, with up to nine players, three teams and 120 commands.
pub fn games(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Game> {
    (rules, vec(0..TEAMS - 1, 0..usize::from(PLAYERS)), any::<u64>(), command_runs())
        .prop_map(|(rules, teams, seed, commands)| Game { rules, teams, seed, commands })
}

/// A rotation under any rules, at any point of its play.
pub fn rotations() -> impl Strategy<Value = Rotation<u8, u8>> {
    games(rules()).prop_filter_map("the table cannot be seated", |game| {
        let (mut now, mut rng) = (SystemTime::UNIX_EPOCH, StdRng::seed_from_u64(game.seed));
        let mut rotation = game.setup().start(now, &mut rng).ok()?;
        for command in &game.commands {
            now += command.wait();
            // Some are refused, as they are at a real table.
            let _ = rotation.play(command.at(&rotation), now, &mut rng);
        }
        Some(rotation)
    })
}
