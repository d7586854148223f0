//! A bot's own order.

use proptest::prelude::*;
use rand::Rng;
use showrunner_rotation::{
    Candidate, Choice, Command, CommandError, CustomOrder, Order, RulesSetup, Turn, properties,
};

use crate::table::{Table, at, court, pictionary, rng, runner, seats};

/// Takes the lowest id and the highest by turns, and has to remember which comes next.
struct Zigzag(&'static str);

impl<P: Ord> CustomOrder<P> for Zigzag {
    fn name(&self) -> &str {
        self.0
    }

    fn pick<'a>(&self, choice: Choice<'a, P>, _: &mut dyn Rng) -> Option<&'a Candidate<'a, P>> {
        let candidates = choice.candidates.iter();
        if choice.memory.pop().is_some() {
            return candidates.max_by_key(|it| it.player);
        }
        choice.memory.push('^');
        candidates.min_by_key(|it| it.player)
    }
}

/// Writes down what it is offered, and leaves the choice to the longest wait.
struct Diary;

impl CustomOrder<char> for Diary {
    fn name(&self) -> &'static str {
        "diary"
    }

    fn pick<'a>(
        &self,
        choice: Choice<'a, char>,
        _: &mut dyn Rng,
    ) -> Option<&'a Candidate<'a, char>> {
        let offered = choice.candidates.iter().map(|it| (it.player, it.score, it.turns, it.waited));
        *choice.memory = format!("{} {:?}", choice.role, offered.collect::<Vec<_>>());
        None
    }
}

fn zigzag(rules: RulesSetup) -> RulesSetup {
    rules.order(Order::Custom("zigzag".into()))
}

#[test]
fn it_goes_on_where_it_was_after_saving_and_loading() {
    let mut table =
        Table::start(seats(zigzag(pictionary()), "ABCDE").custom_order(Zigzag("zigzag")), 0);
    assert_eq!(table.play(2), "E B");
    table.rotation =
        serde_json::from_str(&serde_json::to_string(&table.rotation).unwrap()).unwrap();

    assert_eq!(
        table.refusal(Command::Advance(Turn::new(3))),
        CommandError::OrderNotAttached("zigzag".into())
    );
    assert_eq!(table.rotation.attach(Zigzag("zag")), Err(CommandError::WrongOrder("zag".into())));
    table.rotation.attach(Zigzag("zigzag")).unwrap();
    assert_eq!(table.rotation.next_holders(), None);
    assert_eq!(table.play(2), "D C");
}

#[test]
fn it_is_told_each_candidates_score_turns_and_wait() {
    let rules = pictionary().order(Order::Custom("diary".into()));
    let mut table = Table::start(seats(rules, "ABC").scores([('B', 7)]).custom_order(Diary), 0);
    assert_eq!(table.play(2), "B C");
    table.send(Command::Join('D'));
    assert_eq!(table.play(1), "A");
    // C has just had a turn, and so is not offered.
    assert_eq!(
        serde_json::json!(table.rotation)["teams"][0]["memory"],
        "drawer [('A', 0, 1, 2), ('B', 7, 1, 1), ('D', 0, 0, 0)]"
    );
}

#[test]
fn a_logged_setup_names_the_order_supplied() {
    assert!(format!("{:?}", seats(pictionary(), "AB").custom_order(Diary)).contains("diary"));
}

#[test]
fn it_must_match_the_rules_from_the_start() {
    let setups = [
        seats(zigzag(pictionary()), "AB"),
        seats(zigzag(pictionary()), "AB").custom_order(Zigzag("zag")),
        seats(pictionary(), "AB").custom_order(Zigzag("zigzag")),
    ];
    for setup in setups {
        assert!(setup.start(at(0), &mut rng(0)).unwrap_err().to_string().starts_with("`order` is"));
    }
}

#[test]
fn it_is_as_fair_as_the_built_in_orders() {
    let rules = prop_oneof![Just(pictionary()), Just(court())];
    let games = properties::games(rules.prop_map(|rules| zigzag(rules).check().unwrap()));
    let play = |game: properties::Game| {
        properties::game_keeps_its_promises(&game, game.setup().custom_order(Zigzag("zigzag")))
    };
    runner(60).run(&games, play).unwrap();
}

#[test]
fn rejoining_dodges_nothing_under_it() {
    let rules = prop_oneof![Just(pictionary()), Just(court())];
    let rules =
        properties::whole_game_rules(rules.prop_map(|rules| zigzag(rules).check().unwrap()));
    let play = |game: properties::Game| {
        properties::game_keeps_its_promises(&game, game.setup().custom_order(Zigzag("zigzag")))
    };
    runner(60).run(&properties::games(rules), play).unwrap();
}
