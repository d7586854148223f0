//! A ceremony that nothing disturbs.

use std::time::Duration;

use showrunner_swap::{CeremonySetup, DEFAULT_PACE, Format, Next, Outcome, ceremony_duration};

use crate::stage::{Driver, at, pairs, plan, rng, setup, staged};

#[test]
fn each_player_is_announced_and_then_gets_their_roles() {
    let mut driver = Driver::new(staged().start());
    assert_eq!(
        driver.finish(),
        [
            "0s opening 3",
            "15s 1/3 a1 A",
            "30s 2/3 b1 C",
            "30s b1 +C",
            "45s 3/3 a2 C",
            "45s a2 +C",
            "45s a2 -A",
            "60s left a3",
            "60s a3 -A",
            "60s apply",
            "60s summary",
        ]
    );
    assert_eq!(driver.ceremony.next(at(60)), Next::Finished);
    assert_eq!(ceremony_duration(3, DEFAULT_PACE), Duration::from_mins(1));
}

#[test]
fn old_roles_go_only_when_asked() {
    let log = Driver::new(staged().remove_old_roles(true).start()).finish();
    assert_eq!(log[2..5], ["30s 2/3 b1 C", "30s b1 +C", "30s b1 -B"]);
}

#[test]
fn a_manual_swap_has_no_reveals_and_no_pauses() {
    let swap = setup("a1 b1", "A C").format(Format::Manual).check().unwrap();
    let ceremony = CeremonySetup::new(swap.draw(&mut rng(0)).unwrap());
    let ceremony = ceremony.held_roles(pairs(&[("a1", "A"), ("b1", "B")])).start();
    assert_eq!(Driver::new(ceremony).finish(), ["0s a1 -A", "0s apply", "0s summary"]);
    assert_eq!(ceremony_duration(swap.reveal_count(), DEFAULT_PACE), Duration::ZERO);
}

#[test]
fn a_stayer_gets_no_reveal_and_a_missing_role_only_after_the_last() {
    let mutiny = Format::Mutiny(pairs(&[("a2", "B")]));
    let plan = setup("a1 a2 b1", "A B").format(mutiny).check().unwrap().draw(&mut rng(0)).unwrap();
    let ceremony = CeremonySetup::new(plan).held_roles(pairs(&[("a2", "A"), ("b1", "B")])).start();
    assert_eq!(
        Driver::new(ceremony).finish()[1..6],
        ["15s 1/1 a2 B", "15s a2 +B", "15s a2 -A", "30s a1 +A", "30s apply"]
    );
}

#[test]
fn the_odd_player_of_an_exile_is_announced_as_exiled() {
    let swap = setup("a1 a2 a3", "B C").format(Format::Exile).check().unwrap();
    let ceremony = CeremonySetup::new(swap.draw(&mut rng(0)).unwrap()).start();
    assert!(Driver::new(ceremony).finish().contains(&"45s exiled 1".to_owned()));
}

#[test]
fn without_a_pace_nothing_waits_even_if_the_clock_goes_back() {
    let mut ceremony = staged().pace(Duration::ZERO).start();
    let mut seconds = 100;
    while let Next::Do(key, _) = ceremony.next(at(seconds)) {
        ceremony.record(key, Outcome::Done, at(seconds)).unwrap();
        seconds -= 1;
    }
    assert_eq!(ceremony.next(at(0)), Next::Finished);
}

#[test]
fn an_endless_pace_waits_without_overflowing() {
    let mut ceremony = staged().pace(Duration::MAX).start();
    let Next::Do(key, _) = ceremony.next(at(5)) else { panic!("the opening is due at once") };
    ceremony.record(key, Outcome::Done, at(5)).unwrap();
    assert!(matches!(ceremony.next(at(6)), Next::Wait(due) if due > at(200_000_000_000)));
    assert_eq!(ceremony_duration(usize::MAX, Duration::MAX), Duration::from_millis(u64::MAX));
}

#[test]
fn only_recorded_reveals_are_public() {
    let mut driver = Driver::new(staged().start());
    driver.run_up_to("2/3 b1 C");
    let revealed: Vec<_> = driver.ceremony.revealed().map(|(player, _)| player).collect();
    assert_eq!(revealed, ["a1"]);
    driver.run_up_to("b1 +C");
    assert_eq!(driver.ceremony.revealed().len(), 2);
}

#[test]
fn debug_output_names_no_player() {
    let mut driver = Driver::new(staged().start());
    driver.run_up_to("2/3 b1 C");
    let shown =
        format!("{:?} {:?} {:?}", plan(), driver.ceremony, driver.ceremony.next(driver.now));
    assert!(["a1", "a2", "a3", "b1"].iter().all(|player| !shown.contains(player)), "{shown}");
}
