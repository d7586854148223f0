//! Restarts, failures and the host's controls.

use showrunner_swap::{CeremonyError, MAX_REASON_CHARS, Next, Outcome};

use crate::stage::{Driver, at, staged};

#[test]
fn after_an_outage_the_missed_reveals_keep_their_pace() {
    let mut driver = Driver::new(staged().start());
    driver.run_up_to("1/3 a1 A");
    driver.now = at(1000);
    assert_eq!(driver.finish()[..2], ["1000s 1/3 a1 A", "1015s 2/3 b1 C"]);
}

#[test]
fn a_repeated_record_changes_nothing() {
    let mut driver = Driver::new(staged().start());
    let key = driver.run_up_to("b1 +C");
    driver.ceremony.record(key, Outcome::Done, at(30)).unwrap();
    let before = driver.ceremony.clone();
    let again = driver.ceremony.record(key, Outcome::MemberLeft, at(40));
    assert_eq!((again, driver.ceremony), (Err(CeremonyError::Stale(key)), before));
}

#[test]
fn a_member_who_left_keeps_their_seat_and_is_in_the_summary() {
    let mut driver = Driver::new(staged().start());
    let key = driver.run_up_to("b1 +C");
    driver.ceremony.record(key, Outcome::MemberLeft, at(30)).unwrap();
    assert_eq!(driver.finish().last().unwrap(), "60s summary without b1 +C (MemberLeft)");
    assert!(driver.ceremony.revealed().any(|(player, _)| player == "b1"));
    assert_eq!(driver.ceremony.role_changes().count(), 3);
}

#[test]
fn a_member_leaving_cannot_pass_for_applying_the_swap() {
    let mut driver = Driver::new(staged().start());
    let key = driver.run_up_to("apply");
    driver.ceremony.record(key, Outcome::MemberLeft, at(60)).unwrap();
    assert!(matches!(driver.ceremony.next(at(60)), Next::Blocked { .. }));
    assert_eq!(driver.ceremony.skip(key, at(60)), Err(CeremonyError::ApplyRequired));
    assert!(!driver.ceremony.is_applied());
}

#[test]
fn a_blocked_step_waits_for_the_host_and_is_retried_under_its_key() {
    let mut driver = Driver::new(staged().start());
    let earlier = driver.run_up_to("2/3 b1 C");
    assert_eq!(driver.ceremony.retry(earlier), Err(CeremonyError::NotBlocked));
    let key = driver.block_at("b1 +C");
    assert!(matches!(driver.ceremony.next(at(9999)), Next::Blocked { reason: "denied", .. }));
    assert_eq!(driver.ceremony.retry(earlier), Err(CeremonyError::Stale(earlier)));

    driver.ceremony.retry(key).unwrap();
    assert_eq!(driver.peek(), Some((key, "b1 +C".to_owned())));
    assert_eq!(driver.finish().last().unwrap(), "60s summary");
}

#[test]
fn a_skipped_step_is_reported_and_the_pause_counts_from_the_skip() {
    let mut driver = Driver::new(staged().start());
    let key = driver.block_at("b1 +C");
    driver.ceremony.skip(key, at(100)).unwrap();
    let log = driver.finish();
    assert_eq!(log[0], "115s 3/3 a2 C");
    assert_eq!(log.last().unwrap(), "130s summary without b1 +C (Blocked(\"denied\"))");
}

#[test]
fn a_long_reason_is_cut() {
    let mut driver = Driver::new(staged().start());
    let key = driver.run_up_to("b1 +C");
    driver.ceremony.record(key, Outcome::Blocked("é".repeat(9000)), at(30)).unwrap();
    let Next::Blocked { reason, .. } = driver.ceremony.next(at(30)) else { panic!("not blocked") };
    assert_eq!(reason.chars().count(), MAX_REASON_CHARS);
}

#[test]
fn a_step_in_flight_at_a_pause_is_still_recorded() {
    let mut driver = Driver::new(staged().start());
    let key = driver.run_up_to("2/3 b1 C");
    driver.ceremony.pause().unwrap();
    driver.ceremony.record(key, Outcome::Done, at(30)).unwrap();
    assert_eq!(driver.ceremony.next(at(9999)), Next::Paused);
    driver.ceremony.resume().unwrap();
    assert_eq!(driver.finish()[0], "30s b1 +C");
    assert_eq!(driver.ceremony.pause(), Err(CeremonyError::Over));
}

#[test]
fn skipping_to_the_end_keeps_the_roles_and_drops_the_reveals() {
    let mut driver = Driver::new(staged().start());
    driver.block_at("2/3 b1 C");
    driver.ceremony.pause().unwrap();
    driver.ceremony.skip_to_end().unwrap();

    let mut before_apply = Driver::new(driver.ceremony.clone());
    before_apply.run_up_to("apply");
    assert_eq!(before_apply.ceremony.revealed().len(), 1);

    let steps = ["b1 +C", "a2 +C", "a2 -A", "left a3", "a3 -A", "apply", "summary"];
    assert_eq!(driver.finish(), steps.map(|step| format!("30s {step}")));
    assert_eq!(driver.ceremony.revealed().len(), 3);
}

#[test]
fn the_errors_say_what_to_do() {
    let key = Driver::new(staged().start()).run_up_to("b1 +C");
    let errors = [
        CeremonyError::Stale(key),
        CeremonyError::NotBlocked,
        CeremonyError::ApplyRequired,
        CeremonyError::AlreadyApplied,
        CeremonyError::AlreadyCancelled,
        CeremonyError::Over,
        CeremonyError::ForeignProgress,
    ];
    insta::assert_snapshot!(errors.map(|error| error.to_string()).join("\n"));
}

#[test]
fn a_blocked_step_takes_no_record_until_it_is_retried() {
    let mut driver = Driver::new(staged().start());
    let key = driver.block_at("b1 +C");
    let blocked = driver.ceremony.clone();
    assert_eq!(driver.ceremony.record(key, Outcome::Done, at(0)), Err(CeremonyError::Stale(key)));
    assert_eq!(driver.ceremony, blocked);
    assert_eq!(blocked.pace(), showrunner_swap::DEFAULT_PACE);
}

#[test]
fn a_role_counts_as_changed_until_its_return_is_recorded() {
    let mut driver = Driver::new(staged().start());
    driver.run_up_to("a2 +C");
    driver.ceremony.cancel().unwrap();
    let key = driver.run_up_to("b1 -C");
    assert_eq!(driver.ceremony.role_changes().count(), 1);
    driver.ceremony.record(key, Outcome::Done, driver.now).unwrap();
    assert_eq!(driver.ceremony.role_changes().count(), 0);
}
