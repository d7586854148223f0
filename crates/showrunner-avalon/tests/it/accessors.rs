//! What a front end or a store asks about roles, options and views.

use showrunner_avalon::{Move, Preset, Role, RoleConfig, StepKind, Token};

use crate::table::{Table, config};

const FIVE: [Role; 5] = [Role::Merlin, Role::Servant, Role::Servant, Role::Assassin, Role::Minion];

#[test]
fn each_option_reads_back_alone() {
    assert_eq!((Token::all().len(), StepKind::all().len(), Preset::all().len()), (4, 6, 7));
    for &token in Token::all() {
        let with = RoleConfig::new().token(token, true);
        let held: Vec<_> = Token::all().iter().filter(|&&it| with.has_token(it)).collect();
        assert_eq!(held, [&token]);
        assert_eq!(with.token(token, false), RoleConfig::new());
    }
    let read = |it: RoleConfig| (it.has_excalibur(), it.has_merlin_quiz());
    assert_eq!(["excalibur", "merlin_quiz"].map(config).map(read), [(true, false), (false, true)]);
}

#[test]
fn partners_come_in_pairs_and_only_fillers_cannot_be_chosen() {
    let paired: Vec<_> = Role::all().iter().filter_map(|it| Some((*it, it.partner()?))).collect();
    assert_eq!(paired.len(), 4);
    assert!(paired.iter().all(|&(role, partner)| partner.partner() == Some(role)));
    assert_eq!(
        [Role::Servant, Role::Minion, Role::Cleric].map(Role::is_optional),
        [false, false, true]
    );
}

#[test]
fn a_phase_says_whom_it_waits_for() {
    let mut table = Table::new(&FIVE, |it| it);
    assert_eq!(table.0.phase().awaited(), [0]);
    table.propose(&[0, 1]);
    assert_eq!(table.0.phase().awaited(), [0, 1, 2, 3, 4]);
}

#[test]
fn views_need_the_second_format_only_for_what_the_first_lacks() {
    let ending = |roles: &[Role], has_quiz| {
        let mut table = Table::new(roles, |it| it.merlin_quiz(has_quiz));
        let dealt = table.0.seat_view(&1).unwrap().role.stored_format();
        table.reject(5);
        for player in (0..5).filter(|_| has_quiz) {
            table.play(player, &Move::Guess(None));
        }
        (dealt, table.0.game_over_view().unwrap().stored_format())
    };
    let mut keyed = FIVE;
    keyed[1] = Role::Troublemaker;
    assert_eq!(
        [ending(&FIVE, false), ending(&FIVE, true), ending(&keyed, false)],
        [(1, 1), (1, 2), (2, 2)]
    );
}
