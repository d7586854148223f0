//! Steps that run out of time, and substitutes.

use proptest::prelude::*;
use serde_json::{Value, json};
use showrunner_avalon::{
    Card, DealSetup, Game, Move, MoveError, Phase, Role, Step, Vote, properties,
};

use crate::table::{cases, rng};

/// Every view of the game, a spectator's first.
fn views(game: &Game<String>) -> Value {
    let seats: Vec<_> = game.deal().players().iter().map(|it| game.seat_view(it)).collect();
    json!([game.public_view(), seats, game.game_over_view()])
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn time_alone_ends_any_game(mut game in properties::all_games(), seed: u64) {
        let rng = &mut rng(seed);
        for _ in 0..60 {
            let step = game.step();
            if game.phase().kind().is_none() {
                break;
            }
            let before = game.clone();
            prop_assert!(game.time_out(Step::new(step.get() + 1), rng).is_err());
            prop_assert_eq!(&game, &before);
            let events = json!(game.time_out(step, rng).unwrap()).to_string();
            prop_assert!(!events.contains("card_played"));
            prop_assert_eq!(game.step(), Step::new(step.get() + 1));
        }
        prop_assert_eq!(game.time_out(game.step(), rng), Err(MoveError::GameOver));
        properties::survives_saving(&game)?;
    }

    #[test]
    fn a_substitute_changes_one_name_in_every_view_and_nothing_else(
        deal in properties::all_deals(), seed: u64, seat in 0..5_usize, moves in 0..90,
    ) {
        let rng = &mut rng(seed);
        let names = deal.players().iter().map(|id| format!("player-{id}"));
        let deal = showrunner_avalon::Deal::new(names, deal.config(), rng).unwrap();
        let mut game = Game::new(deal, rng);
        for _ in 0..moves {
            let Some(command) = properties::legal_move(&game, rng) else { break };
            game.play(&command.player, command.step, &command.action).unwrap();
        }
        let (replaced, before) = (format!("player-{seat}"), views(&game).to_string());
        if matches!(game.phase(), Phase::Over(_)) {
            prop_assert_eq!(game.substitute(&replaced, "ana".into()), Err(MoveError::GameOver));
        } else {
            game.substitute(&replaced, "ana".into()).unwrap();
            prop_assert_eq!(views(&game).to_string(), before.replace(&replaced, "ana"));
            prop_assert!(game.seat_view(&replaced).is_none());
            properties::survives_saving(&game)?;
        }
    }
}

fn on_the_first_quest(roles: &[Role]) -> Game<usize> {
    let deal = DealSetup::new(roles.iter().copied().enumerate()).check().unwrap();
    let mut game = Game::with_leader(deal, &0).unwrap();
    game.play(&0, game.step(), &Move::Propose(vec![0, 1])).unwrap();
    game.play(&0, game.step(), &Move::Vote(Vote::Reject)).unwrap();
    game.time_out(game.step(), &mut rng(0)).unwrap();
    game
}

#[test]
fn a_silent_player_approves_and_fails_only_if_they_must() {
    use Role::{Assassin, Lunatic, Merlin, Minion, Servant};
    for (roles, fails) in [
        ([Assassin, Minion, Lunatic, Merlin, Servant, Servant, Servant], 0),
        ([Merlin, Lunatic, Minion, Assassin, Servant, Servant, Servant], 1),
    ] {
        let mut game = on_the_first_quest(&roles);
        game.time_out(game.step(), &mut rng(0)).unwrap();
        let quest = game.public_view().quests.remove(0);
        assert_eq!(quest.proposals[0].ballot.as_ref().unwrap().rejected_by, [0]);
        assert_eq!(quest.result.unwrap().fails, fails);
    }
}

#[test]
fn a_substitute_needs_a_seat_to_take_and_none_of_their_own_and_keeps_its_card() {
    use Role::{Assassin, Merlin, Minion, Servant};
    let mut game = on_the_first_quest(&[Assassin, Merlin, Minion, Servant, Servant]);
    game.play(&0, game.step(), &Move::Quest(Card::Fail)).unwrap();
    let before = game.clone();
    assert_eq!(game.substitute(&7, 8), Err(MoveError::UnknownPlayer(7)));
    assert_eq!(game.substitute(&0, 1), Err(MoveError::AlreadySeated(1)));
    assert_eq!(game, before);

    game.substitute(&0, 8).unwrap();
    let success = Move::Quest(Card::Success);
    assert_eq!(game.play(&8, game.step(), &success), Err(MoveError::AlreadyMoved));
    assert_eq!(game.play(&0, game.step(), &success), Err(MoveError::NotSeated));
}
