//! Secrecy: twin games, played alike in public, must look alike to their viewer.

use proptest::{prop_assert_eq, test_runner::TestCaseError};
use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use super::{
    Twins,
    script::{Script, TwinMove},
};
use crate::{Card, Event, Game, Move, Phase, Role, Step, Target, Vote};

/// [`keeps_secrets`] renders a great deal, so it takes only this many of a case's pairs.
const PAIRS_IN_FULL: usize = 3;

type Verdict = Result<(), TestCaseError>;

/// Everything that this crate gives the viewer is the same in both games, byte for byte: views,
/// events, `Debug` output, and the answer to every move that the viewer might try.
///
/// # Errors
///
/// At the first difference.
pub fn keeps_secrets(twins: &Twins) -> Verdict {
    let render = |game: &Game<usize>, viewer| {
        let view = game.seat_view(&viewer);
        let seen = match &view {
            Some(view) => serde_json::to_string(view),
            None => serde_json::to_string(&game.public_view()),
        };
        let logged = (game, game.deal(), game.secret_state(), game.deal().secrets());
        format!("{seen:?} {logged:?} {:?} {:?}", game.game_over_view(), attempts(game, viewer))
    };
    // Debug output reaches logs, so it must be the same for other people's events too.
    let announce = |_: &Game<usize>, events: &[Event<usize>], _| format!("{events:?}");
    compare(twins.pairs().take(PAIRS_IN_FULL), &render, &announce)
}

/// What `render` shows the viewer is the same in both games, at each step and halfway through
/// each vote, quest and quiz.
///
/// The games get the same public moves, while hidden votes, cards and guesses differ where they
/// can. The comparison stops short of the end, or of a quest or a check that must tell them apart.
///
/// # Errors
///
/// At the first difference, in what is rendered or in the events that the viewer gets.
pub fn reveals_nothing(twins: &Twins, render: impl Fn(&Game<usize>, usize) -> String) -> Verdict {
    compare(twins.pairs(), &render, &|_, _, _| String::new())
}

/// What `announce` sends the viewer is the same in both games, after every move.
///
/// It is given the game after the move, all the move's events, whoever they are for, and the
/// viewer. It is first called with no events, for the deal. Play is as in [`reveals_nothing`].
///
/// ```
/// use proptest::test_runner::{Config, TestRunner};
/// use showrunner_avalon::properties::{announcements_reveal_nothing, twins};
///
/// let mut runner = TestRunner::new(Config { cases: 16, failure_persistence: None, ..Config::default() });
/// let verdict = runner.run(&twins(), |twins| {
///     // This bot forgets `Event::is_visible_to`, and posts every event in the channel.
///     announcements_reveal_nothing(&twins, |_game, events, _viewer| serde_json::json!(events).to_string())
/// });
/// assert!(verdict.is_err());
/// ```
///
/// # Errors
///
/// At the first difference.
pub fn announcements_reveal_nothing(
    twins: &Twins,
    announce: impl Fn(&Game<usize>, &[Event<usize>], usize) -> String,
) -> Verdict {
    compare(twins.pairs(), &|_, _| String::new(), &announce)
}

fn compare(mut pairs: impl Iterator<Item = Twins>, render: Render, announce: Announce) -> Verdict {
    pairs.try_for_each(|twins| {
        let watcher = Watcher { viewer: twins.viewer, render, announce };
        watcher.watch(&twins).map_err(|why| TestCaseError::fail(format!("{why}\nin {twins:?}")))
    })
}

/// How the game answers each move that the viewer might try now.
fn attempts(game: &Game<usize>, viewer: usize) -> Vec<String> {
    let players = game.deal().players();
    let targets = players.iter().copied().chain([usize::MAX]);
    let mut moves = vec![Move::Vote(Vote::Reject)];
    moves.extend([Card::Success, Card::Fail].map(Move::Quest));
    match game.phase() {
        Phase::Proposal { team_size, .. } => {
            moves.extend(players.windows(team_size).map(|team| Move::Propose(team.to_vec())));
        }
        Phase::Lady { .. } => moves.extend(targets.map(Move::Inspect)),
        Phase::GiveExcalibur { .. } => moves.extend(targets.map(Move::GiveExcalibur)),
        Phase::UseExcalibur { .. } => moves.extend(targets.map(Some).map(Move::UseExcalibur)),
        Phase::Quiz { .. } => moves.extend(targets.map(Some).map(Move::Guess)),
        Phase::Assassination => {
            moves.extend(targets.map(Move::Assassinate));
            for target in [Target::Lovers, Target::Guinevere, Target::Cleric] {
                let named = players.windows(target.players());
                moves.extend(named.map(|named| Move::Strike(target, named.to_vec())));
            }
        }
        Phase::Unmasking { roles } => {
            for role in roles.into_iter().chain([Role::Cleric]) {
                moves.extend(targets.clone().map(|player| Move::Unmask(player, role)));
            }
        }
        _ => {}
    }
    // Only whether it is accepted: what an accepted move then shows, the viewer has a right to.
    let answer = |step, action: &Move<usize>| match game.clone().play(&viewer, step, action) {
        Ok(_) => "accepted".to_owned(),
        Err(error) => format!("{error} {:?}", serde_json::to_string(&error)),
    };
    let stale = answer(Step::new(u32::MAX), &Move::Quest(Card::Fail));
    moves.iter().map(|action| answer(game.step(), action)).chain([stale]).collect()
}

type Games = [Game<usize>; 2];
type Render<'a> = &'a dyn Fn(&Game<usize>, usize) -> String;
type Announce<'a> = &'a dyn Fn(&Game<usize>, &[Event<usize>], usize) -> String;

/// One viewer, and the two ways in which a game reaches them.
struct Watcher<'a> {
    viewer: usize,
    render: Render<'a>,
    announce: Announce<'a>,
}

impl Watcher<'_> {
    fn watch(&self, twins: &Twins) -> Verdict {
        let mut rng = SmallRng::seed_from_u64(twins.seed);
        let leader = *twins.deals[0].players().choose(&mut rng).unwrap_or(&0);
        let [first, second] = twins.deals.clone().map(|deal| Game::with_leader(deal, &leader));
        let mut games = [first?, second?];
        let mut script = Script::new(&games, self.viewer, rng);
        self.hear(&games, [&[], &[]])?;
        while games.iter().all(|game| !matches!(game.phase(), Phase::Over(_))) {
            self.look(&games)?;
            let Some(moves) = script.next_step(&games) else { break };
            self.look_halfway(games.clone(), &moves[..moves.len() / 2])?;
            moves.iter().try_for_each(|twin_move| self.play(&mut games, twin_move))?;
        }
        Ok(())
    }

    fn look(&self, games: &Games) -> Verdict {
        let [first, second] = games.each_ref().map(|game| (self.render)(game, self.viewer));
        prop_assert_eq!(first, second, "the games look different at step {}", games[0].step());
        Ok(())
    }

    fn hear(&self, games: &Games, events: [&[Event<usize>]; 2]) -> Verdict {
        let [first, second] = [0, 1].map(|it| (self.announce)(&games[it], events[it], self.viewer));
        prop_assert_eq!(first, second, "the announcements differ at step {}", games[0].step());
        Ok(())
    }

    fn play(&self, games: &mut Games, twin_move: &TwinMove) -> Verdict {
        let [first, second] = [0, 1].map(|it| {
            let (game, (player, action)) = (&mut games[it], &twin_move[it]);
            game.play(player, game.step(), action)
        });
        let events = [first?, second?];
        let [first, second] = events.each_ref().map(|events| {
            events.iter().filter(|event| event.is_visible_to(&self.viewer)).collect::<Vec<_>>()
        });
        prop_assert_eq!(first, second, "the events differ");
        let [first, second] = twin_move.each_ref().map(|(_, action)| format!("{action:?}"));
        prop_assert_eq!(first, second, "the moves differ in a log");
        // The move that ends the game may reveal everything.
        if matches!(games[0].phase(), Phase::Over(_)) {
            return Ok(());
        }
        self.hear(games, [&events[0], &events[1]])
    }

    /// A side trip in which the second game's early votes go the other way.
    fn look_halfway(&self, mut games: Games, early: &[TwinMove]) -> Verdict {
        for mut twin_move in early.iter().cloned() {
            if let (player, Move::Vote(vote)) = &mut twin_move[1]
                && *player != self.viewer
            {
                *vote = if *vote == Vote::Approve { Vote::Reject } else { Vote::Approve };
            }
            self.play(&mut games, &twin_move)?;
        }
        if early.is_empty() { Ok(()) } else { self.look(&games) }
    }
}
