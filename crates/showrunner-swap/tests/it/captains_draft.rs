//! Captains pick their tribes.

use showrunner_swap::{Draft, DraftOrder, DraftSetup, Method, OddPlayers, PickError};

fn setup() -> DraftSetup<u32, char> {
    DraftSetup::new(0..11, [(2, 'C'), (0, 'A'), (1, 'B')])
}

/// Each captain takes the lowest id that is left.
fn play(mut draft: Draft<u32, char>) -> (String, Vec<u32>) {
    while let Some(turn) = draft.turn() {
        assert_eq!(draft.plan(), None);
        let (number, captain) = (turn.position, *turn.captain);
        let player = *draft.available().next().unwrap();
        draft.pick(number, &captain, &player).unwrap();
    }
    assert_eq!(draft.pick(9, &0, &10), Err(PickError::Complete));
    let plan = draft.plan().unwrap();
    assert_eq!(plan.method(), Method::Draft);
    assert!(plan.seats().eq(draft.captains().chain(draft.picks())));
    (plan.seats().map(|(_, tribe)| tribe).collect(), plan.leftovers().to_vec())
}

#[test]
fn a_straight_draft_repeats_its_order() {
    assert_eq!(play(setup().check().unwrap()), ("CABCABCABCA".to_owned(), vec![]));
}

#[test]
fn a_snake_draft_turns_back() {
    let draft = setup().order(DraftOrder::Snake).check().unwrap();
    assert_eq!(play(draft), ("CABCABBACCA".to_owned(), vec![]));
    let two = DraftSetup::new(0..9, [(0, 'A'), (1, 'B')]).order(DraftOrder::Snake);
    assert_eq!(play(two.check().unwrap()).0, "ABABBAABB");
}

#[test]
fn the_unpicked_can_be_left_over() {
    let draft = setup().odd_players(OddPlayers::LeftOver).check().unwrap();
    assert_eq!(play(draft), ("CABCABCAB".to_owned(), vec![9, 10]));
}

#[test]
fn the_unpicked_can_be_exiled() {
    let mut draft = DraftSetup::new(0..3, [(0, 'A'), (1, 'B')]).exile(true).check().unwrap();
    assert_eq!(draft.pick(1, &0, &2), Err(PickError::Complete));
    let plan = draft.plan().unwrap();
    assert_eq!((plan.leftovers(), plan.exiles_leftovers()), (&[2][..], true));
}

#[test]
fn a_refused_pick_says_why_and_changes_nothing() {
    let mut draft = setup().check().unwrap();
    draft.pick(1, &2, &5).unwrap();
    let before = draft.clone();
    let picks = [(1, 2, 6), (3, 0, 6), (2, 1, 6), (2, 0, 5), (2, 0, 1), (2, 0, 99)];
    let errors = picks.map(|(turn, by, who)| draft.pick(turn, &by, &who).unwrap_err().to_string());
    assert_eq!(draft, before);
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn bad_captains_are_reported_at_once() {
    let error = DraftSetup::new(0..4, [(0, 'A'), (0, 'B'), (7, 'B')]).check().unwrap_err();
    insta::assert_snapshot!(error);
    assert!(DraftSetup::<u32, char>::new(0..4, []).check().is_err());
}
