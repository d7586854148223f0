//! Tokens, Excalibur, and the roles that act during play.

use showrunner_avalon::{
    Card, Draws, Event, Game, LoyaltyCard, Move, MoveError, Phase, PrivateEvent, Prompt,
    PublicEvent,
    Role::{
        self, Assassin, Cleric, EvilLancelot, GoodLancelot, Merlin, MerlinPure, Minion, Mordred,
        Moregano, Morgana, Revealer, Servant, Trickster, Troublemaker,
    },
    RoleConfig, Side, Source, Token,
};

use crate::table::{FIVE, SEVEN, Table, everyone_seen, labels, rng, setup};

fn with(tokens: &[Token]) -> impl Fn(RoleConfig) -> RoleConfig {
    move |config| tokens.iter().fold(config, |config, &token| config.token(token, true))
}

fn due(table: &Table) -> Option<(Token, usize)> {
    let Phase::Lady { token, holder, .. } = table.0.phase() else { return None };
    Some((token, holder))
}

fn findings(table: &Table, seat: usize) -> Vec<(usize, Side, Option<Role>)> {
    let findings = table.0.seat_view(&seat).unwrap().findings;
    findings.iter().map(|it| (it.target, it.side, it.role)).collect()
}

fn addressees(events: &[Event<usize>]) -> Vec<usize> {
    let private = events.iter().filter_map(|event| match event {
        Event::Private { to, .. } => Some(*to),
        Event::Public(_) => None,
    });
    private.collect()
}

#[test]
fn the_ref_comes_after_each_failed_quest_that_does_not_end_the_game() {
    let token = Token::RefOfTheRain;
    let mut table = Table::new(&FIVE, with(&[token]));
    table.quest(&[3]);
    assert_eq!(due(&table), Some((token, 4)));
    assert_eq!(addressees(&table.play(4, &Move::Inspect(3))), [4]);
    assert_eq!(findings(&table, 4), [(3, Side::Evil, None)]);
    table.quest(&[]);
    assert_eq!(due(&table), None);
    table.quest(&[3]);
    assert_eq!(table.refusal(3, &Move::Inspect(4)), MoveError::HeldTheToken(4, token));
    table.play(3, &Move::Inspect(0));
    let uses = table.0.public_view().inspections;
    assert!(
        uses.iter().map(|it| (it.holder, it.target, it.token)).eq([(4, 3, token), (3, 0, token)])
    );
    table.quest(&[3]);
    assert!(table.0.game_over_view().is_some());
}

#[test]
fn the_sire_shows_his_holder_to_the_player_chosen_after_quests_two_to_four() {
    let token = Token::SireOfTheSea;
    let mut table = Table::new(&FIVE, with(&[token]));
    table.quest(&[3]);
    for (failing, holder, chosen, side) in
        [(&[][..], 4, 1, Side::Evil), (&[3], 1, 2, Side::Good), (&[], 2, 3, Side::Good)]
    {
        table.quest(failing);
        assert_eq!(due(&table), Some((token, holder)));
        assert_eq!(addressees(&table.play(holder, &Move::Inspect(chosen))), [chosen]);
        assert_eq!(findings(&table, chosen), [(holder, side, None)]);
    }
    assert_eq!(findings(&table, 4), []);
}

#[test]
fn tokens_that_fall_due_together_go_in_order_each_with_its_own_past() {
    use Token::{LadyOfTheLake, LadyOfTheSea, RefOfTheRain, SireOfTheSea};
    for lady in [LadyOfTheLake, LadyOfTheSea] {
        let mut table = Table::new(&SEVEN, with(&[SireOfTheSea, RefOfTheRain, lady]));
        let holders = [(lady, 6), (RefOfTheRain, 6), (SireOfTheSea, 5)];
        assert!(table.0.public_view().holders().map(|(token, &id)| (token, id)).eq(holders));
        table.quests(&[&[], &[4]]);
        for (token, holder) in holders {
            assert_eq!(due(&table), Some((token, holder)));
            table.play(holder, &Move::Inspect(0));
        }
        assert!(matches!(table.0.phase(), Phase::Proposal { leader: 2, .. }));
        table.quest(&[]);
        table.play(0, &Move::Inspect(5));
        assert_eq!(table.refusal(0, &Move::Inspect(5)), MoveError::HeldTheToken(5, SireOfTheSea));
        let view = table.0.seat_view(&0).unwrap();
        assert_eq!((view.findings.len(), view.finding.unwrap().source), (2, Source::Token(lady)));
    }
}

#[test]
fn checks_are_fooled_and_the_lady_of_the_sea_names_evil_roles() {
    let roles = [Merlin, Troublemaker, Moregano, Mordred, Trickster, Morgana, Servant];
    for token in [Token::LadyOfTheLake, Token::LadyOfTheSea, Token::RefOfTheRain] {
        let mut table = Table::new(&roles, with(&[token]));
        table.quests(&[&[], &[3]]);
        let disguise = table.0.deal().secrets().draws.disguise;
        let exact = (token == Token::LadyOfTheSea).then_some(Mordred);
        assert_eq!(disguise.is_some(), exact.is_some());
        let good = (Side::Good, None);
        for (target, (side, role)) in
            (0..).zip([good, (Side::Evil, disguise), good, (Side::Evil, exact), good])
        {
            let mut table = Table(table.0.clone());
            table.play(6, &Move::Inspect(target));
            assert_eq!(findings(&table, 6), [(target, side, role)], "{token}");
        }
    }
    let given = setup(&roles, with(&[Token::LadyOfTheSea]));
    let drawn =
        (0..20).map(|seed| given.clone().draw(&mut rng(seed)).unwrap().secrets().draws.disguise);
    assert_eq!(
        drawn.collect::<std::collections::BTreeSet<_>>(),
        [Some(Morgana), Some(Mordred)].into()
    );
}

#[test]
fn the_cleric_checks_the_leader_whose_team_went_first_and_no_address_shows_it() {
    let roles = [Merlin, Troublemaker, Cleric, Trickster, Assassin];
    let sides = [Some(Side::Good), Some(Side::Evil), None, Some(Side::Good), Some(Side::Evil)];
    for (leader, side) in sides.into_iter().enumerate() {
        let mut table = Table::new(&roles, |rules| rules);
        table.reject(leader);
        table.send(&[0, 1]);
        table.play(0, &Move::Quest(Card::Success));
        assert_eq!(findings(&table, 2), []);
        let events = table.play(1, &Move::Quest(Card::Success));
        assert_eq!(addressees(&events), [0, 1, 2, 3, 4]);
        let told = events
            .iter()
            .filter(|it| matches!(it, Event::Private { event: PrivateEvent::Checked(_), .. }));
        assert_eq!(addressees(&told.cloned().collect::<Vec<_>>()), Vec::from_iter(side.map(|_| 2)));
        table.quest(&[]);
        assert_eq!(findings(&table, 2), Vec::from_iter(side.map(|side| (leader, side, None))));
        assert_eq!(table.0.public_view().inspections, []);
    }
}

#[test]
fn the_revealer_is_shown_when_a_second_quest_fails() {
    let mut table = Table::new(&[Merlin, Servant, Servant, Assassin, Revealer], |rules| rules);
    table.quests(&[&[3], &[]]);
    assert_eq!(table.0.public_view().shown, []);
    table.send(&[0, 3]);
    table.play(0, &Move::Quest(Card::Success));
    let events = table.play(3, &Move::Quest(Card::Fail));
    let Event::Public(PublicEvent::RoleShown(shown)) = &events[2] else { panic!("{events:?}") };
    assert_eq!((shown.player, shown.role), (4, Revealer));
    table.quest(&[]);
    assert_eq!(table.0.public_view().shown, std::slice::from_ref(shown));
}

fn lancelots(merlin: Role, top: [LoyaltyCard; 3], options: fn(RoleConfig) -> RoleConfig) -> Table {
    let mut draws = Draws::default();
    draws.loyalty_deck = top.to_vec();
    let switches = top.iter().filter(|&&card| card == LoyaltyCard::Switch).count();
    draws.loyalty_deck.extend(vec![LoyaltyCard::Switch; 2 - switches]);
    draws.loyalty_deck.resize(5, LoyaltyCard::Blank);
    let roles = [merlin, Servant, Servant, Servant, Assassin, GoodLancelot, EvilLancelot];
    let roles = [&roles[..3], &[Minion], &roles[4..], &[Servant]].concat();
    Table(Game::with_leader(setup(&roles, options).draws(draws).check().unwrap(), &0).unwrap())
}

#[test]
fn a_loyalty_card_is_turned_before_quests_three_to_five_and_before_the_lady() {
    use LoyaltyCard::{Blank, Switch};
    let mut table = lancelots(Merlin, [Switch, Blank, Switch], |it| it.lady_of_the_lake(true));
    table.quest(&[]);
    assert_eq!(table.0.public_view().loyalty, []);
    table.quest(&[4]);
    assert_eq!(table.0.public_view().loyalty, [Switch]);
    table.play(7, &Move::Inspect(5));
    table.quest(&[]);
    table.play(5, &Move::Inspect(6));
    table.quest(&[4, 5]);
    assert_eq!(table.0.public_view().loyalty, [Switch, Blank, Switch]);
    // A finding stays what it was, though both have changed back.
    assert_eq!([7, 5].map(|seat| findings(&table, seat)[0].1), [Side::Evil, Side::Good]);
    assert_eq!(table.0.seat_view(&5).unwrap().role.role, GoodLancelot);
}

#[test]
fn a_switch_exchanges_roles_cards_labels_and_the_win_but_not_merlins_list() {
    use LoyaltyCard::{Blank, Switch};
    for merlin in [Merlin, MerlinPure] {
        let mut table = lancelots(merlin, [Switch, Blank, Blank], |rules| rules);
        table.quest(&[]);
        table.send(&[0, 1, 5, 6]);
        assert_eq!(table.refusal(5, &Move::Quest(Card::Fail)), MoveError::CardNotAllowed);
        assert_eq!(table.refusal(6, &Move::Quest(Card::Success)), MoveError::CardNotAllowed);
        for player in [0, 1, 5] {
            table.play(player, &Move::Quest(Card::Success));
        }
        let events = table.play(6, &Move::Quest(Card::Fail));
        assert!(events.contains(&Event::Public(PublicEvent::LoyaltyTurned(Switch))));
        assert!(addressees(&events).into_iter().eq(0..8));

        let view = |seat| table.0.seat_view(&seat).unwrap().role;
        assert_eq!([view(5).role, view(6).role], [EvilLancelot, GoodLancelot]);
        assert_eq!(labels(&view(4)), [(6, GoodLancelot)]);
        assert_eq!(everyone_seen(&view(0).sight), [3, 4, 6]);
        assert_eq!(labels(&view(0)).last(), (merlin == MerlinPure).then_some(&(6, GoodLancelot)));

        table.quest(&[]);
        table.send(&[0, 1, 2, 5, 6]);
        assert_eq!(table.0.prompt(&5), Some(Prompt::Quest(&[Card::Fail])));
        for player in [0, 1, 2, 6] {
            table.play(player, &Move::Quest(Card::Success));
        }
        table.play(5, &Move::Quest(Card::Fail));
        table.play(4, &Move::Assassinate(1));
        let ending = table.0.game_over_view().unwrap();
        let sides = [5, 6].map(|seat| ending.revealed.players[seat].revealed_role);
        assert_eq!((sides, ending.lancelots_switched), ([Side::Evil, Side::Good], true));
    }
}

#[test]
fn every_order_of_the_loyalty_deck_is_dealt() {
    let given = setup(&[Merlin, Servant, GoodLancelot, Assassin, EvilLancelot], |rules| rules);
    let deck = |seed| given.clone().draw(&mut rng(seed)).unwrap().secrets().draws.loyalty_deck;
    let decks: std::collections::BTreeSet<_> =
        (0..100).map(|seed| format!("{:?}", deck(seed))).collect();
    assert_eq!(decks.len(), 10);
    assert!(decks.iter().all(|deck| deck.matches("Switch").count() == 2));
}

#[test]
fn excalibur_is_given_to_another_member_before_the_vote_even_an_unvoted_one() {
    let mut table = Table::new(&FIVE, |rules| rules.excalibur(true).fifth_proposal_passes(true));
    for leader in 0..4 {
        table.propose(&[leader, 4]);
        assert_eq!(table.0.prompt(&leader), Some(Prompt::GiveExcalibur(vec![4])));
        assert_eq!(table.refusal(leader, &Move::GiveExcalibur(leader)), MoveError::TargetIsSelf);
        let absent = (leader + 1) % 4;
        assert_eq!(
            table.refusal(leader, &Move::GiveExcalibur(absent)),
            MoveError::NotOnTheTeam(absent)
        );
        assert_eq!(table.refusal(4, &Move::GiveExcalibur(leader)), MoveError::NotYourMove);
        table.play(leader, &Move::GiveExcalibur(4));
        table.vote(0);
    }
    table.propose(&[0, 1]);
    let events = table.play(4, &Move::GiveExcalibur(1));
    assert_eq!(
        events[..2],
        [PublicEvent::ExcaliburGiven(1), PublicEvent::PassedUnvoted].map(Event::Public)
    );
    assert_eq!(table.0.public_view().quests[0].proposals[4].excalibur, Some(1));
    assert!(matches!(table.0.phase(), Phase::Quest { .. }));
}

#[test]
fn excalibur_turns_one_card_before_the_score_and_shows_it_to_two_players() {
    use Card::{Fail, Success};
    let roles = [Merlin, Servant, Moregano, Assassin, Morgana];
    // The teammate and their card; what the holder sees if it is turned; the count of fails.
    for (mate, card, seen, fails) in [
        (3, Fail, Some(Fail), 0),
        (3, Success, Some(Success), 1),
        (0, Success, Some(Success), 1),
        (2, Fail, Some(Success), 1),
        (3, Fail, None, 1),
    ] {
        let mut table = Table::new(&roles, |rules| rules.excalibur(true));
        table.propose(&[1, mate]);
        table.play(0, &Move::GiveExcalibur(1));
        table.vote(5);
        table.play(1, &Move::Quest(Success));
        table.play(mate, &Move::Quest(card));
        assert_eq!(table.0.public_view().quests[0].result, None);
        assert_eq!(table.refusal(1, &Move::UseExcalibur(Some(1))), MoveError::TargetIsSelf);
        assert_eq!(table.refusal(1, &Move::UseExcalibur(Some(4))), MoveError::NotOnTheTeam(4));
        assert_eq!(table.refusal(mate, &Move::UseExcalibur(None)), MoveError::NotYourMove);

        let target = seen.map(|_| mate);
        let events = table.play(1, &Move::UseExcalibur(target));
        assert_eq!(addressees(&events), target.map_or(vec![], |mate| vec![1, mate]));
        let shown = |seat| table.0.seat_view(&seat).unwrap().turned_cards.first().map(|it| it.was);
        assert_eq!([shown(1), shown(mate), shown(4)], [seen, seen.map(|_| card), None]);
        let quest = &table.0.public_view().quests[0];
        assert_eq!((quest.turned_over, quest.result.unwrap().fails), (target, fails));
    }
}

#[test]
fn the_ending_shows_who_played_which_card() {
    let mut table = Table::new(&FIVE, |rules| rules);
    table.quests(&[&[3], &[], &[3, 4], &[4]]);
    let cards = table.0.game_over_view().unwrap().cards.into_iter().map(|quest| {
        quest
            .iter()
            .map(|card| format!("{}{:?}", card.player, card.played))
            .collect::<Vec<_>>()
            .join(" ")
    });
    let expected =
        ["0Success 3Fail", "0Success 1Success 2Success", "3Fail 4Fail", "0Success 1Success 4Fail"];
    assert_eq!(cards.collect::<Vec<_>>(), expected);
}
