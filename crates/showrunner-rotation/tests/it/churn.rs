//! Random churn through every order, scope and trigger.

use std::collections::{BTreeSet, VecDeque};

use proptest::{prelude::*, sample::select};
use showrunner_rotation::{Command, Order, Rotation, RulesSetup, Status, properties};

use crate::table::{at, court, pictionary, rng, runner};

fn check(rules: impl Strategy<Value = showrunner_rotation::Rules>, cases: u32) {
    let play = |game: properties::Game| properties::game_keeps_its_promises(&game, game.setup());
    runner(cases).run(&properties::games(rules), play).unwrap();
}

fn in_every_fair_order(rules: RulesSetup) -> impl Strategy<Value = showrunner_rotation::Rules> {
    select(vec![Order::Sequential, Order::Random, Order::LowestScore, Order::HighestScore])
        .prop_map(move |order| rules.clone().order(order).check().unwrap())
}

#[test]
fn any_command_at_any_table_reports_what_it_did() {
    let tables = (properties::rotations(), properties::commands());
    let play = |(before, command): (Rotation<u8, u8>, properties::Command)| {
        let mut after = before.clone();
        if let Ok(outcome) = after.play(command.at(&before), at(1_000_000), &mut rng(1)) {
            properties::outcome_tells_the_truth(&before, &outcome, &after)?;
        } else {
            prop_assert_eq!(&after, &before);
        }
        properties::survives_saving(&after)
    };
    runner(64).run(&tables, play).unwrap();
}

#[test]
fn every_mode_keeps_its_promises() {
    check(properties::rules(), 400);
}

#[test]
fn one_slot_is_shared_within_one_turn() {
    check(in_every_fair_order(pictionary()), 100);
}

#[test]
fn two_slots_are_shared_within_two_turns() {
    check(in_every_fair_order(court()), 100);
}

#[test]
fn so_does_every_whole_game() {
    check(properties::whole_game_rules(properties::rules()), 300);
}

#[test]
fn those_who_leave_and_rejoin_get_their_share() {
    check(properties::whole_game_rules(in_every_fair_order(pictionary())), 150);
    check(properties::whole_game_rules(in_every_fair_order(court())), 80);
}

/// The sequential order as one would explain it: a holder and a queue.
#[derive(Default)]
struct Model {
    holder: Option<u8>,
    queue: VecDeque<u8>,
    away: BTreeSet<u8>,
}

impl Model {
    fn pass_on(&mut self) {
        self.queue.extend(self.holder.take());
        if let Some(next) = self.queue.iter().position(|player| !self.away.contains(player)) {
            self.queue.rotate_left(next);
            self.holder = self.queue.pop_front();
        }
    }

    fn apply(&mut self, command: &Command<u8, u8>) {
        match *command {
            Command::Advance(_) => self.pass_on(),
            Command::Join(player) | Command::JoinTeam(player, _) => self.queue.push_back(player),
            Command::GoAway(player) => drop(self.away.insert(player)),
            Command::ComeBack(player) => drop(self.away.remove(&player)),
            Command::Leave(player) => {
                self.away.remove(&player);
                self.queue.retain(|&queued| queued != player);
                if self.holder.take_if(|holder| *holder == player).is_some() {
                    self.pass_on();
                }
            }
            _ => {}
        }
    }
}

#[test]
fn the_sequential_order_is_a_holder_and_a_queue() {
    let play = |game: properties::Game| {
        let mut table = game.setup().start(at(0), &mut rng(0))?;
        let mut model = Model { queue: (0..).take(game.teams.len()).collect(), ..Model::default() };
        model.pass_on();
        for step in &game.commands {
            let command = step.at(&table);
            if matches!(command, Command::Appoint(..)) {
                continue;
            }
            let outcome = table.play(command.clone(), at(0), &mut rng(0));
            if outcome.map(|outcome| outcome.status).is_ok_and(Status::took_effect) {
                model.apply(&command);
            }
            prop_assert_eq!(table.holders().first().map(|it| it.player), model.holder);
            if model.holder.is_none() && table.round() > 0 {
                // From here the model would let the last holder rejoin ahead of a newcomer.
                break;
            }
        }
        Ok(())
    };
    runner(300).run(&properties::games(Just(pictionary().check().unwrap())), play).unwrap();
}
