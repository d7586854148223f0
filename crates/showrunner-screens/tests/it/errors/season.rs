use std::time::{Duration, UNIX_EPOCH};

use showrunner::castlist::{
    ArchiveNameError, CastBotFile, CastBotFileError, CastlistError, CastlistId, Castlists,
    Conflict, PlanWarning, PlannedSwap, PlannedSwapId, Profile, SwapEffect, SwapNumber, Trigger,
    UndoError,
};
use showrunner_screens::msg;

use super::{check, translated, worded};
use crate::variants::{assert_covers, sources, variant, variants};

#[test]
fn every_refused_edit() {
    use CastlistError as E;
    let mut castlists = Castlists::<u64, u64>::new();
    castlists.begin_episode(3).unwrap();
    let plan = PlannedSwapId::new(4);
    check(
        "showrunner-castlist::CastlistError",
        &[
            E::UnknownPlayer(1),
            E::AlreadyInSeason(1),
            E::Eliminated(1),
            E::NotEliminated(1),
            E::RepeatedPlayer(1),
            E::RepeatedTribe(2),
            E::UnknownTribe(2),
            E::TribeInPlay(2),
            E::UnknownCastlist("old".into()),
            E::UnknownSeason("old".into()),
            E::Archived("old".into()),
            E::ActiveCastlist,
            E::NoDestination,
            E::NotSplit,
            E::NothingToRetract,
            E::UnknownPlannedSwap(plan),
            E::AlreadyStarted(plan),
            castlists.begin_episode(2).unwrap_err(),
            castlists.rename_castlist(&CastlistId::active(), " ").unwrap_err(),
            castlists.rename_castlist(&CastlistId::active(), &"a".repeat(101)).unwrap_err(),
            castlists.plan_finale(1001, 2).unwrap_err(),
            castlists.set_profile(1, Profile::new().utc_offset_minutes(2000)).unwrap_err(),
        ],
    );
    check(
        "showrunner-castlist::ArchiveNameError",
        &[ArchiveNameError::Blank, ArchiveNameError::TooLong],
    );
}

/// Errors and notes name a field in English, which the castlist's source gives after one of these.
const BEFORE_A_FIELD: [&str; 9] = [
    "check_length(",
    "check_count(",
    "check_players(",
    "checked_name(",
    "what:",
    "range:",
    "let range =",
    "about,",
    "key),",
];

#[test]
fn every_field_that_is_named_in_english() {
    let mut error =
        Castlists::<u64, u64>::new().rename_castlist(&CastlistId::active(), "").unwrap_err();
    let mut fields = 0;
    for source in sources("showrunner-castlist") {
        for pair in source.split('"').collect::<Vec<_>>().windows(2) {
            if BEFORE_A_FIELD.iter().any(|before| pair[0].trim_end().ends_with(before)) {
                let CastlistError::Blank { what, .. } = &mut error else { panic!("{error}") };
                *what = pair[1].to_owned().leak();
                translated(&error);
                fields += 1;
            }
        }
    }
    assert!(fields >= 50, "only {fields} were found");
}

/// Only a swap's preview shows them all, so this finds each one's message by its name.
#[test]
fn every_reason_to_be_left_out() {
    let source = include_str!("../../../src/errors/season.rs");
    for name in variants("showrunner-castlist::LeftOut") {
        let arm = source.split_once(&format!("LeftOut::{name}"));
        let id = arm.unwrap_or_else(|| panic!("give LeftOut::{name} words")).1.split('"').nth(1);
        let [english, spanish] = worded(&msg!(id.unwrap(), player = "Ana", count = 2));
        assert!(english.starts_with("Ana ") && english != spanish, "{english}");
    }
}

#[test]
fn every_refused_undo() {
    let conflicts = [Conflict::Placed(1, 2), Conflict::TribeAdded(2), Conflict::TribeRemoved(2)];
    assert_covers("showrunner-castlist::Conflict", conflicts.iter().map(variant));
    check(
        "showrunner-castlist::UndoError",
        &[
            UndoError::<u64, u64>::NothingToUndo,
            UndoError::NotLast(SwapNumber::new(3)),
            UndoError::TooLate(Duration::from_millis(1500)),
            UndoError::Conflicts(conflicts.to_vec()),
            UndoError::Conflicts(conflicts.iter().cycle().take(7).cloned().collect()),
        ],
    );
}

#[test]
fn every_warning_of_a_plan() {
    let mut castlists = Castlists::<u64, u64>::new();
    castlists.add_player(1).unwrap();
    castlists.add_player(2).unwrap();
    let swap = PlannedSwap::new(Trigger::Episode(1), 9, [10, 11, 12], SwapEffect::Split);
    let plan = castlists.plan_swap(swap).unwrap();
    let mut warnings = castlists.project(UNIX_EPOCH).warnings;
    warnings.extend([
        PlanWarning::NeverDue(plan),
        PlanWarning::Clash(plan, PlannedSwapId::new(7)),
        PlanWarning::TooManyEliminations(4),
        PlanWarning::TooFewEliminations(5),
        PlanWarning::CannotStart(plan, "it has no channel".into()),
    ]);
    check("showrunner-castlist::PlanWarning", &warnings);
}

#[test]
fn every_unreadable_file() {
    let refusal = |file: &str| CastBotFile::parse(file.as_bytes()).unwrap_err();
    check(
        "showrunner-castlist::CastBotFileError",
        &[CastBotFileError::TooLarge, CastBotFileError::OtherGuild, refusal("{"), refusal("[]")],
    );
    // The parser's reason is English.
    assert_eq!(
        worded(&refusal(" "))[1],
        "El archivo no es el playerData.json de CastBot: falla en la línea 1, columna 1."
    );
}
