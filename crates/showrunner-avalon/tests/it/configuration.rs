use proptest::prelude::*;
use serde_json::json;
use showrunner_avalon::{
    Deal, MerlinMode, Oberon, Role, RoleConfig, RoleFlags, SetupProblem, SetupWarning, properties,
};

use crate::table::{cases, rng, split_intel};

fn read(json: serde_json::Value) -> Result<RoleConfig, String> {
    serde_json::from_value(json).map_err(|error| error.to_string())
}

fn flags(json: serde_json::Value) -> RoleFlags {
    serde_json::from_value(json).unwrap()
}

#[test]
fn missing_and_null_keys_are_false() {
    assert_eq!(read(json!({})), Ok(RoleConfig::new()));
    assert_eq!(read(json!({"percival": null, "oberon": null})), Ok(RoleConfig::new()));
}

#[test]
fn added_keys_are_written_only_when_true() {
    assert_eq!(
        json!(RoleConfig::new()),
        json!({"percival": false, "morgana": false, "mordred": false, "oberon": false,
            "ladyOfLake": false, "merlin_decoy_enabled": false, "merlin_split_intel_enabled": false})
    );
}

#[test]
fn each_key_sets_its_own_option() {
    let basic = RoleConfig::new();
    for (key, value, config) in [
        ("percival", json!(true), basic.percival(true)),
        ("morgana", json!(true), basic.morgana(true)),
        ("mordred", json!(true), basic.mordred(true)),
        ("oberon", json!("standard"), basic.oberon(Some(Oberon::Standard))),
        ("oberon", json!("chaos"), basic.oberon(Some(Oberon::Chaos))),
        ("ladyOfLake", json!(true), basic.lady_of_the_lake(true)),
        ("merlin_decoy_enabled", json!(true), basic.merlin_mode(MerlinMode::Decoy)),
        ("merlin_split_intel_enabled", json!(true), split_intel(basic)),
        (
            "oberon_split_intel_enabled",
            json!(true),
            basic.merlin_mode(MerlinMode::OberonSplitIntel),
        ),
        ("evil_ring_visibility_enabled", json!(true), basic.evil_ring(true)),
        ("lunatic", json!(true), basic.lunatic(true)),
        ("brute", json!(true), basic.brute(true)),
        ("without_merlin", json!(true), basic.merlin(false)),
        ("fifth_proposal_passes", json!(true), basic.fifth_proposal_passes(true)),
    ] {
        assert_ne!(config, basic, "{key}");
        assert_eq!(read(json!({ key: value })), Ok(config), "{key}");
        assert_eq!(json!(config)[key], value, "{key}");
    }
}

#[test]
fn values_of_the_wrong_type_are_refused() {
    for bad in [json!({"oberon": true}), json!({"oberon": "wild"}), json!({"brute": 1}), json!([])]
    {
        assert!(read(bad.clone()).is_err(), "{bad}");
    }
}

#[test]
fn a_bad_oberon_is_told_what_is_allowed() {
    let error = read(json!({"oberon": true})).unwrap_err();
    assert!(error.ends_with(r#"expected "standard", "chaos" or false for oberon"#), "{error}");
}

#[test]
fn a_list_with_both_oberons_deals_only_the_later() {
    use Role::{Minion, OberonChaos, OberonStandard};
    for [earlier, later] in [[OberonStandard, OberonChaos], [OberonChaos, OberonStandard]] {
        let lineup = RoleConfig::for_roles([earlier, later]).check(5).unwrap();
        assert_eq!(lineup.roles()[3..], [later, Minion]);
    }
}

#[test]
fn two_modes_are_refused_by_name() {
    assert_eq!(
        read(json!({"merlin_decoy_enabled": true, "merlin_split_intel_enabled": true}))
            .unwrap_err(),
        "Cannot enable both Merlin Decoy Mode and Split Intel Mode. Choose one."
    );
    assert_eq!(
        read(json!({"oberon_split_intel_enabled": true, "merlin_decoy_enabled": true}))
            .unwrap_err(),
        "Cannot enable both Merlin Decoy Mode and Oberon Split Intel Mode. Choose one."
    );
}

#[test]
fn problems_and_warnings_come_all_at_once() {
    let error = flags(json!({
        "merlin_decoy_enabled": true, "oberon_split_intel_enabled": true, "without_merlin": true,
        "percival": true, "mordred": true, "oberon": "chaos", "lunatic": true, "brute": true,
        "evil_ring_visibility_enabled": true, "ladyOfLake": true, "lady\u{1b}": true,
    }))
    .check(6)
    .unwrap_err();
    let problems = error.problems().iter().map(|problem| format!("error: {problem}"));
    let warnings = error.warnings().iter().map(|warning| format!("warning: {warning}"));
    insta::assert_snapshot!(problems.chain(warnings).collect::<Vec<_>>().join("\n"));
}

#[test]
fn warnings_do_not_refuse() {
    let warnings = |config: RoleConfig, players| config.check(players).unwrap().warnings().to_vec();
    let basic = RoleConfig::new();
    assert_eq!(warnings(basic.morgana(true), 5), [SetupWarning::MorganaWithoutPercival]);
    assert_eq!(warnings(basic.lady_of_the_lake(true), 6), [SetupWarning::LadyUnderSevenPlayers]);
    let usual = basic.percival(true).morgana(true).mordred(true).lady_of_the_lake(true);
    assert_eq!(warnings(usual, 7), []);
}

#[test]
fn split_intel_needs_somebody_to_show() {
    let hidden = RoleConfig::new().mordred(true).oberon(Some(Oberon::Chaos));
    assert!(Deal::new(0..5, hidden, &mut rng(0)).is_ok());
    assert_eq!(
        json!(hidden.split_intel_viability(5).unwrap()),
        json!({"viable": false, "visibleEvilCount": 0, "reason":
            "No visible evil players. Mordred and/or Oberon Chaos hide all evil from Merlin."})
    );
    assert_eq!(
        json!(hidden.split_intel_viability(7).unwrap()),
        json!({"viable": true, "visibleEvilCount": 1})
    );
    assert!(!RoleConfig::new().merlin(false).split_intel_viability(7).unwrap().viable);
    assert!(hidden.split_intel_viability(4).is_err());

    let error = Deal::new(0..5, split_intel(hidden), &mut rng(0)).unwrap_err();
    assert_eq!(error.problems(), [SetupProblem::NoVisibleEvil]);
    assert!(error.to_string().ends_with(
        "Cannot use Split Intel Mode with current roles. \
         Disable Split Intel or change role configuration."
    ));
}

#[test]
fn the_ring_needs_three_besides_oberon() {
    let ring = RoleConfig::new().evil_ring(true);
    let with_oberon = ring.oberon(Some(Oberon::Standard));
    assert!(ring.check(7).is_ok() && with_oberon.check(10).is_ok());
    assert_eq!(with_oberon.check(9).unwrap_err().problems(), [SetupProblem::RingTooSmall(2)]);
}

#[test]
fn wrong_and_repeated_players_are_refused() {
    let problems = |players: &mut dyn Iterator<Item = u8>| {
        Deal::new(players, RoleConfig::new(), &mut rng(0)).unwrap_err().problems().to_vec()
    };
    assert_eq!(problems(&mut (0..0)), [SetupProblem::TooFewPlayers(0)]);
    assert_eq!(problems(&mut (0..11)), [SetupProblem::TooManyPlayers]);
    assert_eq!(problems(&mut (0..20).cycle()), [SetupProblem::TooManyPlayers]);
    assert_eq!(
        problems(&mut [3, 9, 1, 3].into_iter()),
        [SetupProblem::TooFewPlayers(4), SetupProblem::RepeatedPlayer(0, 3)]
    );
}

#[test]
fn without_merlin_there_is_no_assassin() {
    let config = RoleConfig::new().merlin(false);
    assert!(!config.check(7).unwrap().roles().contains(&Role::Assassin));
    assert_eq!(Deal::new(0..7, config, &mut rng(0)).unwrap().secrets().assassin, None);
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn any_configuration_survives_json(config in properties::configs()) {
        prop_assert_eq!(read(json!(config)), Ok(config));
    }

    #[test]
    fn the_check_and_the_deal_refuse_alike(config in properties::configs(), players in 0..13_usize) {
        let dealt = Deal::new(0..players, config, &mut rng(0));
        prop_assert_eq!(dealt.err(), config.check(players).err());
    }
}
