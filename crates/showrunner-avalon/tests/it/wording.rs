//! What a bot prints: names and outcomes for players, and `Debug` for its logs.

use showrunner_avalon::{
    Card, MerlinMode, Move, Outcome, Role, RoleConfig, Side, Sight, Vote, WinReason,
};

use crate::table::{FIVE, SEVEN, Table, rng, setup, sight_of, split_intel};

#[test]
fn each_outcome_names_its_winner_and_why() {
    let outcomes = [
        (WinReason::ThreeSuccesses, Side::Good, "Good wins: three quests succeeded"),
        (WinReason::ThreeFails, Side::Evil, "Evil wins: three quests failed"),
        (WinReason::MerlinAssassinated, Side::Evil, "Evil wins: the assassin found Merlin"),
        (WinReason::FiveRejections, Side::Evil, "Evil wins: five teams in a row were rejected"),
    ];
    for (reason, winner, text) in outcomes {
        let outcome = Outcome::from(reason);
        assert_eq!((outcome.winner, outcome.to_string().as_str()), (winner, text));
    }
}

#[test]
fn sides_roles_and_modes_have_names() {
    assert_eq!(format!("{} and {}", Side::Good, Side::Evil), "good and evil");
    assert_eq!(
        SEVEN.map(|role| role.to_string()).join(", "),
        "Merlin, Percival, Loyal Servant, Loyal Servant, Assassin, Morgana, Oberon"
    );
    assert_eq!(MerlinMode::Decoy.to_string(), "Merlin Decoy Mode");
}

#[test]
fn a_stale_move_is_told_both_steps() {
    let mut table = Table::new(&FIVE, |config| config);
    let old = table.0.step();
    table.propose(&[0, 1]);
    assert_eq!(
        table.0.play(&0, old, &Move::Propose(vec![0, 1])).unwrap_err().to_string(),
        "that answers step 0, but the game is at step 1: use the latest prompt"
    );
}

#[test]
fn a_logged_game_shows_what_is_public_and_no_more() {
    let Table(game) = Table::new(&FIVE, |config| config);
    assert_eq!(
        format!("{game:?}"),
        "Game { players: [0, 1, 2, 3, 4], step: Step(0), \
         phase: Proposal { leader: 0, team_size: 2 }, .. }"
    );
    assert_eq!(
        format!("{:?}", game.deal()),
        format!("Deal {{ players: [0, 1, 2, 3, 4], config: {:?}, .. }}", game.deal().config())
    );
    assert_eq!(
        format!("{:?}", game.seat_view(&0).unwrap()),
        format!("SeatView {{ public: {:?}, .. }}", game.public_view())
    );
}

#[test]
fn a_logged_move_hides_its_vote_or_card() {
    let moves = [
        Move::Propose(vec![1, 2]),
        Move::Vote(Vote::Reject),
        Move::Quest(Card::Fail),
        Move::Inspect(3),
        Move::Assassinate(4),
    ];
    assert_eq!(
        format!("{moves:?}"),
        "[Propose([1, 2]), Vote(..), Quest(..), Inspect(3), Assassinate(4)]"
    );
}

#[test]
fn a_list_taken_out_of_a_sight_prints_and_iterates_as_a_slice() {
    let Table(game) = Table::new(&FIVE, |config| config);
    let Some(Sight::Evil { players, .. }) = sight_of(game.deal(), Role::Merlin) else {
        panic!("Merlin has no list")
    };
    assert_eq!(format!("{players:?}"), "[3, 4]");
    assert!((&players).into_iter().eq(&[3, 4]));
}

#[test]
fn a_role_describes_itself_with_exactly_what_it_sees() {
    let described = |roles: &[Role], options: fn(RoleConfig) -> RoleConfig| {
        let deal = setup(roles, options).draw(&mut rng(1)).unwrap();
        let seats = deal.secret_role_views();
        let texts =
            seats.map(|(seat, view)| format!("{seat}: {}", view.describe(|id| format!("#{id}"))));
        texts.collect::<Vec<_>>().join("\n")
    };
    let with_mordred = [Role::Merlin, Role::Servant, Role::Servant, Role::Assassin, Role::Mordred];
    let tables = [
        described(&SEVEN, split_intel),
        described(&with_mordred, |config| config),
        described(&FIVE, |config| config.merlin_mode(MerlinMode::Decoy)),
        described(
            &SEVEN.map(|role| if role == Role::OberonStandard { Role::Minion } else { role }),
            |config| config.evil_ring(true),
        ),
    ];
    insta::assert_snapshot!(tables.join("\n\n"));
}
