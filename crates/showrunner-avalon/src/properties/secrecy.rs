//! Secrecy: twin games, played alike in public, must look alike to their viewer.

use proptest::{prop_assert_eq, test_runner::TestCaseError};
use rand::{
    RngExt, SeedableRng,
    rngs::SmallRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{Twins, legal_move};
use crate::{Card, Event, Game, Move, Phase, Prompt, Step, Vote};

type Verdict = Result<(), TestCaseError>;

/// Everything that this crate gives the viewer is the same in both games, byte for byte: views,
/// events, `Debug` output, and the answer to every move that the viewer might try.
///
/// # Errors
///
/// At the first difference.
pub fn keeps_secrets(twins: &Twins) -> Verdict {
    reveals_nothing(twins, |game, viewer| {
        let view = game.seat_view(&viewer);
        let seen = match &view {
            Some(view) => serde_json::to_string(view),
            None => serde_json::to_string(&game.public_view()),
        };
        let logged = (game, game.deal(), game.secret_state(), game.deal().secrets());
        format!("{seen:?} {logged:?} {:?} {:?}", game.game_over_view(), attempts(game, viewer))
    })
}

/// What `render` shows the viewer is the same in both games, at each step and halfway through
/// each vote and quest.
///
/// The games get the same public moves, while hidden votes and cards differ where they can. The
/// comparison stops short of the end, or of a quest or a Lady that must tell them apart.
///
/// # Errors
///
/// At the first difference, in what is rendered or in the events that the viewer gets.
pub fn reveals_nothing(twins: &Twins, render: impl Fn(&Game<usize>, usize) -> String) -> Verdict {
    let mut rng = SmallRng::seed_from_u64(twins.seed);
    let leader = *twins.deals[0].players().choose(&mut rng).unwrap_or(&0);
    let [first, second] = twins.deals.clone().map(|deal| Game::with_leader(deal, &leader));
    let mut pair = Pair { games: [first?, second?], viewer: twins.viewer, render, rng };
    while !pair.is_over() {
        pair.compare(&pair.games)?;
        let Some(moves) = pair.next_step() else { break };
        pair.play_step(&moves)?;
    }
    Ok(())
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
        Phase::Assassination => moves.extend(targets.map(Move::Assassinate)),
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

/// One player's move in each of the two games.
type TwinMove = (usize, [Move<usize>; 2]);

struct Pair<R> {
    games: [Game<usize>; 2],
    viewer: usize,
    render: R,
    rng: SmallRng,
}

impl<R: Fn(&Game<usize>, usize) -> String> Pair<R> {
    fn is_over(&self) -> bool {
        self.games.iter().any(|game| matches!(game.phase(), Phase::Over(_)))
    }

    fn compare(&self, games: &[Game<usize>; 2]) -> Verdict {
        let [first, second] = games.each_ref().map(|game| (self.render)(game, self.viewer));
        prop_assert_eq!(first, second, "the games look different at step {}", games[0].step());
        Ok(())
    }

    fn play(&self, games: &mut [Game<usize>; 2], (player, actions): &TwinMove) -> Verdict {
        let mut seen = Vec::new();
        for (game, action) in games.iter_mut().zip(actions) {
            let events = game.play(player, game.step(), action)?;
            let visible: Vec<&Event<usize>> =
                events.iter().filter(|event| event.is_visible_to(&self.viewer)).collect();
            // Debug output reaches logs, so it must be the same for other people's events too.
            seen.push((serde_json::to_string(&visible)?, format!("{action:?} {events:?}")));
        }
        prop_assert_eq!(&seen[0], &seen[1], "the events differ");
        Ok(())
    }

    fn play_step(&mut self, moves: &[TwinMove]) -> Verdict {
        let mut games = self.games.clone();
        let halfway = moves.len() / 2;
        // A side trip in which the second game's early votes go the other way.
        let mut early = games.clone();
        for (player, [first, second]) in &moves[..halfway] {
            let second = match second {
                _ if *player == self.viewer => second.clone(),
                Move::Vote(Vote::Approve) => Move::Vote(Vote::Reject),
                Move::Vote(Vote::Reject) => Move::Vote(Vote::Approve),
                _ => second.clone(),
            };
            self.play(&mut early, &(*player, [first.clone(), second]))?;
        }
        if halfway > 0 {
            self.compare(&early)?;
        }
        moves.iter().try_for_each(|twin_move| self.play(&mut games, twin_move))?;
        self.games = games;
        Ok(())
    }

    /// The moves that complete the open step alike in both games, if there are any.
    fn next_step(&mut self) -> Option<Vec<TwinMove>> {
        let both = |player, action: Move<usize>| (player, [action.clone(), action]);
        let mut moves = match self.games[0].phase() {
            Phase::Proposal { .. } => {
                let command = legal_move(&self.games[0], &mut self.rng)?;
                vec![both(command.player, command.action)]
            }
            Phase::Vote { waiting_for, .. } => {
                let mut vote =
                    || if self.rng.random_bool(0.7) { Vote::Approve } else { Vote::Reject };
                waiting_for.into_iter().map(|player| both(player, Move::Vote(vote()))).collect()
            }
            Phase::Quest { team, .. } => (0..32).find_map(|_| self.matching_cards(&team))?,
            Phase::Lady { holder, mut candidates } => {
                candidates.retain(|id| {
                    let side = |game: &Game<usize>| Some(game.deal().role_view(id)?.role.side());
                    holder != self.viewer || side(&self.games[0]) == side(&self.games[1])
                });
                vec![both(holder, Move::Inspect(*candidates.choose(&mut self.rng)?))]
            }
            Phase::Assassination | Phase::Over(_) => return None,
        };
        moves.shuffle(&mut self.rng);
        Some(moves)
    }

    /// One try at cards with equally many fails in both games, and the viewer's card the same.
    fn matching_cards(&mut self, team: &[usize]) -> Option<Vec<TwinMove>> {
        let mut moves = Vec::new();
        for &player in team {
            let [first, second] = self.games.each_ref().map(|game| match game.prompt(&player) {
                Some(Prompt::Quest(cards)) => cards.choose(&mut self.rng).copied(),
                _ => None,
            });
            let second = if player == self.viewer { first } else { second };
            moves.push((player, [Move::Quest(first?), Move::Quest(second?)]));
        }
        let fails = |game: usize| {
            moves.iter().filter(|(_, cards)| cards[game] == Move::Quest(Card::Fail)).count()
        };
        (fails(0) == fails(1)).then_some(moves)
    }
}
