//! Random commands against a model that keeps whole copies where the crate replays a history.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::time::UNIX_EPOCH;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use showrunner_castlist::properties::{self, Command};
use showrunner_castlist::{Applied, Castlists, FinishedSwap, SwapEffect, SwapNumber};

type Guild = Castlists<u8, u8>;

pub(crate) fn seeded(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    })
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Place {
    On(u8),
    Waiting,
    Exiled,
    Back,
    Out,
}

#[derive(Debug, Clone, Default)]
struct Island {
    tribes: Vec<u8>,
    places: BTreeMap<u8, Place>,
    /// Where the next archive will list each player.
    listed_on: BTreeMap<u8, u8>,
}

#[derive(Debug, Default)]
struct Model {
    now: Island,
    /// Each group that went out together, in order.
    boots: Vec<Vec<u8>>,
    archives: Vec<Vec<(u8, Vec<u8>)>>,
    numbers: BTreeSet<SwapNumber>,
    /// The island before and after the last swap.
    undo: Option<(Island, Island)>,
}

impl Model {
    fn is_in_game(&self, player: u8) -> bool {
        self.now.places.get(&player).is_some_and(|place| *place != Place::Out)
    }

    fn set(&mut self, player: u8, place: Place) -> bool {
        self.now.places.insert(player, place);
        if let Place::On(tribe) = place {
            self.now.listed_on.insert(player, tribe);
        }
        true
    }

    fn archive(&mut self) {
        let on = |tribe| {
            self.now.listed_on.iter().filter(move |(_, on)| **on == tribe).map(|(id, _)| *id)
        };
        let archive: Vec<_> =
            self.now.tribes.iter().map(|&tribe| (tribe, on(tribe).collect())).collect();
        if !archive.is_empty() {
            self.archives.push(archive);
        }
    }

    fn swap(&mut self, swap: &FinishedSwap<u8, u8>) {
        let before = self.now.clone();
        self.archive();
        self.now.tribes.clone_from(&swap.destinations);
        self.now.listed_on.clear();
        for (&player, &place) in before.places.iter().filter(|(_, place)| **place != Place::Out) {
            let seat = swap.seats.iter().find(|(seated, _)| *seated == player);
            let place = match (seat, place) {
                (Some((_, tribe)), _) => Place::On(*tribe),
                _ if swap.unplaced.contains(&player) => Place::Waiting,
                (_, Place::On(tribe)) if !swap.destinations.contains(&tribe) => Place::Waiting,
                _ => place,
            };
            self.set(player, place);
        }
        self.undo = Some((before, self.now.clone()));
    }

    fn undo(&mut self) -> bool {
        let Some((before, after)) = self.undo.clone() else { return false };
        let mut undone = before.clone();
        undone.places.clear();
        undone.listed_on.retain(|player, _| self.now.places.contains_key(player));
        for (&player, &place) in &self.now.places {
            let place = match (after.places.get(&player), place) {
                (Some(Place::Waiting), Place::On(_) | Place::Exiled) => before.places[&player],
                (Some(swapped), _) if *swapped == place => before.places[&player],
                (_, Place::On(_)) => return false,
                _ => place,
            };
            undone.places.insert(player, place);
        }
        if BTreeSet::from_iter(&after.tribes) != BTreeSet::from_iter(&self.now.tribes) {
            return false;
        }
        if !before.tribes.is_empty() {
            self.archives.pop();
        }
        (self.now, self.undo) = (undone, None);
        true
    }

    fn forget_boot(&mut self, player: u8) {
        for group in &mut self.boots {
            group.retain(|out| *out != player);
        }
    }

    /// Whether the command should be accepted, or `None` if the model has no opinion.
    fn apply(&mut self, command: &Command) -> Option<bool> {
        let place = |player: &u8| self.now.places.get(player).copied();
        Some(match *command {
            Command::AddTribe(tribe) if self.now.tribes.contains(&tribe) => false,
            Command::AddTribe(tribe) => {
                self.now.tribes.push(tribe);
                true
            }
            Command::RemoveTribe(tribe) if self.now.tribes.contains(&tribe) => {
                self.now.tribes.retain(|other| *other != tribe);
                self.now.listed_on.retain(|_, on| *on != tribe);
                let members =
                    self.now.places.values_mut().filter(|place| **place == Place::On(tribe));
                members.for_each(|place| *place = Place::Waiting);
                true
            }
            Command::AddPlayer(player) => {
                place(&player).is_none() && self.set(player, Place::Waiting)
            }
            Command::Place(player, tribe) => {
                self.now.tribes.contains(&tribe)
                    && place(&player) != Some(Place::Out)
                    && self.set(player, Place::On(tribe))
            }
            Command::Unplace(player) => self.is_in_game(player) && self.set(player, Place::Waiting),
            Command::Exile(player) => self.is_in_game(player) && self.set(player, Place::Exiled),
            Command::Eliminate(ref players) => {
                let distinct: BTreeSet<_> =
                    players.iter().filter(|id| self.is_in_game(**id)).collect();
                if distinct.len() < players.len() {
                    return Some(false);
                }
                self.boots.push(players.clone());
                players.iter().all(|player| self.set(*player, Place::Out))
            }
            Command::BringBack(player) if place(&player) != Some(Place::Out) => false,
            Command::BringBack(player) => {
                self.forget_boot(player);
                self.set(player, Place::Back)
            }
            Command::RemovePlayer(player) => {
                self.forget_boot(player);
                self.now.listed_on.remove(&player);
                self.now.places.remove(&player).is_some()
            }
            Command::Swap(ref swap) => {
                if self.numbers.insert(swap.number) {
                    self.swap(swap);
                }
                true
            }
            Command::Cancel(number) => {
                self.numbers.insert(number);
                true
            }
            Command::Undo => self.undo(),
            Command::NewSeason => {
                self.archive();
                (self.now, self.boots, self.undo) = Default::default();
                true
            }
            _ => return None,
        })
    }

    fn agrees_with(&self, guild: &Guild) -> Result<(), TestCaseError> {
        let lineup = guild.lineup();
        prop_assert_eq!(lineup.tribes(), &self.now.tribes);
        prop_assert_eq!(lineup.players().len(), self.now.places.len());
        for (player, place) in &self.now.places {
            let tribe = if let Place::On(tribe) = place { Some(tribe) } else { None };
            prop_assert_eq!(lineup.tribe_of(player), tribe);
            prop_assert_eq!(lineup.status(player).unwrap().is_in_game(), *place != Place::Out);
        }
        let mut ahead = self.now.places.len();
        for group in &self.boots {
            ahead -= group.len();
            for player in group {
                prop_assert_eq!(guild.season().placement(player), u32::try_from(ahead + 1).ok());
            }
        }
        let members = |archive| {
            let tribes = guild.tribes_on(archive).into_iter();
            tribes
                .map(|listed| (*listed.id, listed.members.into_iter().flatten().copied().collect()))
                .collect()
        };
        prop_assert_eq!(&guild.archives().map(members).collect::<Vec<Vec<_>>>(), &self.archives);
        Ok(())
    }
}

#[test]
fn swaps_undos_eliminations_and_edits_do_what_the_model_does() {
    let (undone, conflicts) = (Cell::new(0), Cell::new(0));
    seeded(300)
        .run(&properties::command_runs(), |mut commands| {
            commands.retain(|command| match command {
                Command::Swap(swap) => swap.effect != SwapEffect::Split,
                other => !matches!(other, Command::Sync(_)),
            });
            let (mut guild, mut model) = (Guild::new(), Model::default());
            for command in &commands {
                let accepted = command.apply(&mut guild);
                prop_assert_eq!(
                    accepted,
                    model.apply(command).unwrap_or(accepted),
                    "{:?}",
                    command
                );
                model.agrees_with(&guild)?;
                if *command == Command::Undo {
                    undone.update(|count| count + u32::from(accepted));
                    conflicts.update(|count| count + u32::from(model.undo.is_some()));
                }
            }
            Ok(())
        })
        .unwrap();
    assert!(
        undone.get() > 200 && conflicts.get() > 40,
        "{undone:?} undos, {conflicts:?} conflicts"
    );
}

#[test]
fn every_step_keeps_the_invariants_and_survives_saving_and_loading() {
    seeded(60)
        .run(&properties::command_runs(), |commands| {
            let mut guild = Guild::new();
            for command in &commands {
                let before = guild.clone();
                if !command.apply(&mut guild) {
                    prop_assert_eq!(&guild, &before, "{:?} was refused", command);
                }
                properties::nobody_is_lost_or_doubled(&guild)?;
                properties::archives_never_change(&before, &guild)?;
                properties::history_only_grows(&before, &guild)?;
                properties::history_explains_the_lineup(&guild)?;
                properties::survives_saving(&guild)?;
            }
            Ok(())
        })
        .unwrap();
}

#[test]
fn a_swap_and_its_undo_restore_every_castlist() {
    seeded(200)
        .run(&(properties::castlists(), properties::finished_swaps()), |(before, mut swap)| {
            swap.number = SwapNumber::new(swap.number.get() + 1_000);
            let mut guild = before.clone();
            prop_assert_ne!(guild.apply_swap(swap).unwrap(), Applied::Already);
            prop_assert!(Command::Undo.apply(&mut guild));
            prop_assert_eq!(guild.lineup(), before.lineup());
            prop_assert!(guild.castlists().eq(before.castlists()));
            prop_assert_eq!(guild.season().paths(), before.season().paths());
            Ok(())
        })
        .unwrap();
}

#[test]
fn projected_sizes_are_ranges_that_fit_the_players_left() {
    seeded(150)
        .run(&(properties::castlists(), properties::planned_swaps()), |(mut guild, swap)| {
            Command::Plan(swap).apply(&mut guild);
            for row in guild.project(UNIX_EPOCH).episodes {
                prop_assert!(
                    row.tribes
                        .iter()
                        .all(|(_, size)| !size.is_empty() && *size.end() <= row.players),
                    "{:?}",
                    row
                );
                prop_assert!(
                    row.tribes.iter().map(|(_, size)| size.start()).sum::<usize>() <= row.players,
                    "{:?}",
                    row
                );
            }
            Ok(())
        })
        .unwrap();
}
