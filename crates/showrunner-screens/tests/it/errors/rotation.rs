use std::convert::Infallible;

use showrunner::rotation::{
    CommandError, Role, RotationSetup, Rules, RulesSetup, SetupError, SetupProblem,
};
use showrunner::{ChannelId, Error, GuildId, MemoryStore, RotationError, RotationRequest};

use super::{check, show, translated};
use crate::variants::{assert_covers, variant};

#[tokio::test]
async fn every_refusal_of_a_channel() {
    use RotationError as E;
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).check().unwrap();
    let twice = RotationSetup::new(rules).players([1_u64, 1]);
    let request = RotationRequest::new(1, ChannelId::new(1), twice);
    let opened = show(MemoryStore::new()).open_rotation(&GuildId::new(1), &request).await;
    let Err(Error::Rotation(unseated)) = opened else { panic!("{opened:?}") };
    check(
        "showrunner::RotationError",
        &[
            E::ChannelBusy,
            E::UnknownRotation,
            E::UnknownOrder("mine".into()),
            unseated,
            E::Command(CommandError::TooManyTeams),
        ],
    );
}

#[test]
fn every_refused_command() {
    use CommandError as E;
    check(
        "showrunner-rotation::CommandError",
        &[
            E::NotSeated(1),
            E::AlreadySeated(1),
            E::CannotBeAppointed(1),
            E::NotARotatingRole("judge".into()),
            E::NoTeam(1),
            E::TooManyPlayers,
            E::TooManyTeams,
            E::OrderNotAttached("mine".into()),
            E::WrongOrder("mine".into()),
            E::SecretTooLarge,
        ],
    );
}

#[test]
fn every_problem_of_a_setup() {
    use SetupProblem as E;
    let twins = RulesSetup::new().role(Role::rest("a")).role(Role::rest("a")).min_players(0);
    let uncounted = Rules::from_json(r#"{"roles": [{"name": "a"}, {"name": "b"}]}"#);
    let refusals = [twins.check(), uncounted, Rules::from_json("{")].map(Result::unwrap_err);
    let of_rules: Vec<&E<Infallible>> = refusals.iter().flat_map(SetupError::problems).collect();
    let of_tables = [
        E::ConfigTooLarge,
        E::RepeatedPlayer(1),
        E::UnknownPlayer(1),
        E::NoTeam(1),
        E::TooManyPlayers,
        E::TooManyTeams,
    ];
    let all = of_rules.iter().map(variant).chain(of_tables.iter().map(variant));
    assert_covers("showrunner-rotation::SetupProblem", all);
    for problem in &of_rules {
        translated(problem);
    }
    for problem in &of_tables {
        translated(problem);
    }
}
