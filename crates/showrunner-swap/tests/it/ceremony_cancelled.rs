//! Cancelling gives the roles back.

use showrunner_swap::{CeremonyError, Next, Outcome};

use crate::stage::{Driver, at, staged};

#[test]
fn roles_are_given_back_in_reverse_with_the_step_in_flight() {
    let mut driver = Driver::new(staged().start());
    let in_flight = driver.run_up_to("a2 -A");
    driver.ceremony.cancel().unwrap();
    let late = driver.ceremony.record(in_flight, Outcome::Done, at(45));
    assert_eq!(late, Err(CeremonyError::Stale(in_flight)));

    assert_eq!(driver.finish(), ["45s a2 +A", "45s a2 -C", "45s b1 -C", "45s cancelled"]);
    assert_eq!(driver.ceremony.next(at(45)), Next::Cancelled);
    assert_eq!(driver.ceremony.role_changes().count(), 0);
    assert_eq!(driver.ceremony.revealed().len(), 3, "what was told stays on record");
    assert_eq!(driver.ceremony.cancel(), Err(CeremonyError::AlreadyCancelled));
}

#[test]
fn a_paused_ceremony_can_be_cancelled_before_its_first_step() {
    let mut driver = Driver::new(staged().start());
    driver.ceremony.pause().unwrap();
    driver.ceremony.cancel().unwrap();
    assert_eq!(driver.ceremony.skip_to_end(), Err(CeremonyError::AlreadyCancelled));
    assert_eq!(driver.finish(), ["0s cancelled"]);
}

#[test]
fn the_permission_that_blocked_a_grant_does_not_block_the_cancellation() {
    let mut driver = Driver::new(staged().start());
    driver.block_at("b1 +C");
    driver.ceremony.cancel().unwrap();
    driver.block_at("b1 -C");
    assert_eq!(driver.finish(), ["30s cancelled without b1 -C (Blocked(\"denied\"))"]);
}

#[test]
fn a_role_that_was_granted_and_cannot_be_taken_back_blocks() {
    let mut driver = Driver::new(staged().start());
    driver.run_up_to("3/3 a2 C");
    driver.ceremony.cancel().unwrap();
    let key = driver.block_at("b1 -C");
    assert!(driver.finish().is_empty());

    driver.ceremony.skip(key, at(50)).unwrap();
    assert_eq!(driver.finish(), ["45s cancelled without b1 -C (Blocked(\"denied\"))"]);
    assert_eq!(driver.ceremony.role_changes().count(), 1);
}

#[test]
fn it_can_be_cancelled_until_the_swap_is_applied() {
    let mut driver = Driver::new(staged().start());
    driver.run_up_to("apply");
    assert_eq!(driver.ceremony.clone().cancel(), Ok(()));
    driver.run_up_to("summary");
    assert_eq!(driver.ceremony.cancel(), Err(CeremonyError::AlreadyApplied));
}
