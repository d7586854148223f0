use showrunner::{Error, GuildId, Showrunner};
use showrunner_testkit::{Call, Disturbance, Simulation, SimulationError};

type Show = Showrunner<u8, u8>;

async fn add_one(show: Show, counter: &str) -> Result<(), Error<u8, u8>> {
    let add = |count: &mut Option<u32>| *count.get_or_insert(0) += 1;
    show.edit_form(&GuildId::new(1), counter, add).await
}

#[tokio::test]
async fn commands_that_save_once_survive_every_disturbance() {
    let script = Simulation::new(1).command(|show| add_one(show, "a"));
    let script = script.command(|show| add_one(show, "a"));
    let report = tokio::spawn(async move { script.run().await }).await.unwrap().unwrap();
    assert_eq!(report.calls.iter().filter(|call| **call == Call::Commit).count(), 2);
}

#[tokio::test]
async fn a_command_that_saves_twice_is_caught_between_the_two() {
    let both = |show: Show| async move {
        add_one(show.clone(), "a").await?;
        add_one(show, "b").await
    };
    let error = Simulation::new(1).command(both).run().await.unwrap_err();
    let SimulationError::Diverged { call, disturbance, difference, .. } = error else {
        panic!("{error}");
    };
    assert_eq!((call, disturbance), (Call::Commit, Disturbance::CrashAfter));
    assert!(difference.starts_with("the record 1/form/b is missing"), "{difference}");
}

#[tokio::test]
async fn a_command_that_hides_a_failure_is_caught() {
    let careless = |show| async move { add_one(show, "a").await.or(Ok::<_, String>(())) };
    let error = Simulation::new(1).command(careless).run().await.unwrap_err();
    let expected = Disturbance::FailureBefore;
    assert!(
        matches!(error, SimulationError::Diverged { disturbance, .. } if disturbance == expected)
    );
}

#[tokio::test]
async fn a_script_that_fails_by_itself_says_so() {
    let error = Simulation::new(1).command(|show| add_one(show, "\0")).run().await.unwrap_err();
    assert!(matches!(error, SimulationError::Script { step: 0, .. }), "{error}");
}

#[tokio::test]
async fn every_call_also_panics_and_hangs_and_on_request_every_load_meets_damage() {
    let script = || Simulation::new(1).command(|show| add_one(show, "a"));
    let plain = script().run().await.unwrap();
    assert_eq!(plain.disturbed_runs, 6 * plain.calls.len());

    let falls_back = |show: Show| async move {
        match show.form::<u32>(&GuildId::new(1), "a").await.map(drop) {
            Err(Error::Record(_)) => add_one(show, "b").await,
            result => result,
        }
    };
    script().command(falls_back).run().await.unwrap();
    let error = script().command(falls_back).with_damage().run().await.unwrap_err();
    let SimulationError::Diverged { disturbance, .. } = error else { panic!("{error}") };
    assert_eq!(disturbance, Disturbance::Damage);
}
