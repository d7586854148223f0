use showrunner::castlist::{ArchiveNameError, CastlistId, SwapNumber};
use showrunner::swap::{
    CeremonyError, CommitmentError, Digest, DraftOrder, DraftSetup, DrandRound, DrawError,
    DrawSetup, Forced, MAX_VALUES, PickError, RandomnessError, Rule, SetupError, SetupProblem,
    Sizing, WithdrawError,
};
use showrunner::{
    Activity, ChannelId, Error, GuildId, GuildMember, GuildRole, MemoryAnnouncer, MemoryRoster,
    MemoryStore, Showrunner, SwapError, SwapRequest,
};
use showrunner_screens::{Span, Text, ToText};

use super::{SCREENS, check, gist, say, translated, worded};
use crate::variants::{assert_covers, variant};

fn four_players() -> DrawSetup<u64, u64> {
    DrawSetup::new(1..=4, [10, 11])
}

fn unfit() -> SetupError<u64, u64> {
    let categories = [(1, "a"), (1, "b"), (2, "a")];
    let setup = four_players().category("age", categories).rule(Rule::bounds("age", "c", 0..=1));
    setup.sizes([(10, 2), (11, 3)]).check().unwrap_err()
}

fn impossible(rules: impl IntoIterator<Item = Rule<u64, u64>>) -> DrawError<u64, u64> {
    four_players().rules(rules).check().unwrap().allocations().err().unwrap()
}

/// A draft with too few captains, and then a second draft.
async fn provoked() -> [SwapError<u64, u64>; 2] {
    let (guild, roster) = (GuildId::new(1), MemoryRoster::new());
    for id in 1..=4 {
        roster.add_member(&guild, GuildMember::new(id, "p", [9]));
    }
    for id in 9..=11 {
        roster.add_role(&guild, GuildRole::new(id, "r"));
    }
    let show = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), roster).build();
    show.edit_castlists(&guild, |it| it.add_tribe(&CastlistId::active(), 9)).await.unwrap();
    show.sync_castlists(&guild).await.unwrap();
    let request = SwapRequest::new(8, ChannelId::new(1), [10, 11]).archive_name("Old");
    let start =
        async |captains| show.start_draft(&guild, &request, captains, DraftOrder::Snake).await;
    let too_few = start(&[1]).await;
    start(&[1, 2]).await.unwrap();
    [too_few, start(&[1, 2]).await].map(|refused| match refused {
        Err(Error::Swap(error)) => error,
        other => panic!("{other:?}"),
    })
}

#[tokio::test]
async fn every_refused_swap() {
    use SwapError as E;
    let number = SwapNumber::new(3);
    let mut samples = provoked().await.to_vec();
    samples.extend([
        E::Setup(unfit()),
        E::ArchiveName(ArchiveNameError::Blank),
        E::Draw(DrawError::OutOfWork),
        E::Ceremony(CeremonyError::Over),
        E::RolesPending(2),
        E::Stale(number),
        E::UnknownCeremony(number),
        E::NoChannel,
        E::UnplannableCast,
        E::UnplannableRules,
        E::StillSplit,
        E::GroupInPlay(10),
        E::UnknownTemplate("Mine".into()),
        E::TooManyTemplates,
        E::NotDraftable,
        E::UnknownDraft(number),
        E::Pick(PickError::Complete),
        E::SeasonEnded(number),
        E::Commitment(CommitmentError::NotADraw),
        E::NoBeacon,
        E::UnknownCommitment(number),
        E::CommitmentClosed(number),
        E::Randomness(RandomnessError::NotAwaited),
        E::Withdraw(WithdrawError::Complete),
        E::AlreadyMarooned,
        E::Doubtful(vec![1, 2]),
    ]);
    check("showrunner::SwapError", &samples);

    let activities = [Activity::Draft, Activity::Commitment, Activity::Ceremony];
    assert_covers("showrunner::Activity", activities.iter().map(variant));
    for activity in &activities {
        translated(activity);
    }
}

#[test]
fn every_problem_of_a_setup() {
    use SetupProblem as E;
    let rule = || Rule::apart([1, 2]);
    let mut samples = unfit().problems().to_vec();
    samples.extend_from_slice(DrawSetup::new([1, 2], 10..13).check().unwrap_err().problems());
    let many = (1..=4).map(|id| (id, (0..=MAX_VALUES).map(|value| value.to_string())));
    samples.extend_from_slice(
        four_players()
            .several("past", many)
            .rule(Rule::spread("past"))
            .check()
            .unwrap_err()
            .problems(),
    );
    samples.extend([
        E::NoPlayers,
        E::NoTribes,
        E::TooManyPlayers(7),
        E::TooManyTribes(7),
        E::TooManyCategories(7),
        E::TooManyRules(7),
        E::RepeatedPlayer(1),
        E::RepeatedTribe(10),
        E::UnknownPlayer(1),
        E::UnknownTribe(10),
        E::UnknownCategory("age".into()),
        E::ReversedBounds(rule()),
        E::InvalidGroup(rule()),
        E::EmptyTribe(10),
        E::AmbiguousSize(10),
        E::NoStrengths,
        E::MissingStrength(1),
        E::AmbiguousStrength(1),
        E::StrengthNotFinite(1),
        E::RuleNeedsStrengths(Rule::mean_gap(1)),
        E::StrengthTooLarge(1),
        E::InvalidGap,
        E::InvalidExtremes,
        E::SizesNotTaken,
        E::RulesNotTaken,
        E::BrokenRule(rule()),
        E::NobodyMoves,
        E::NobodyStays,
        E::NothingDissolved,
        E::NoNewTribe,
        E::TribeMustContinue(10),
        E::TooFewToTrade(10),
        E::InvalidTrade(1, 2),
        E::AlreadyThere(1),
        E::UnsuitedPickOrder(3),
        E::InvalidTimeLimit,
        E::TooManyToDraft(300),
        E::NoValidEnding(DrawError::OutOfWork),
        E::InvalidTemplateName,
    ]);
    check("showrunner-swap::SetupProblem", &samples);
}

#[test]
fn every_rule_and_all_that_rules_force() {
    let rules = [
        Rule::spread("age"),
        Rule::spread_with_slack("age", 2),
        Rule::bounds("age", "old", 1..=2),
        Rule::nobody_alone("age"),
        Rule::apart([1, 2, 3]),
        Rule::together([1, 2]),
        Rule::pin(1, 10),
        Rule::mean_gap(0.5),
        Rule::spread_extremes(2),
    ];
    assert_covers("showrunner-swap::Rule", rules.iter().map(variant));
    for rule in &rules {
        translated(rule);
    }

    let forced = [
        Forced::On(1, 10),
        Forced::NotOn(1, 10),
        Forced::LeftOver(1),
        Forced::Together(1, 2),
        Forced::Apart(1, 2),
    ];
    assert_covers("showrunner-swap::Forced", forced.iter().map(variant));
    for fact in forced {
        let [english, _] =
            worded(&fact.map(|id| Text::player(id, None), |id| Text::role(id, None)));
        assert_eq!(gist(&english), gist(&fact.to_string()));
    }
    for sizing in Sizing::suggest(7, 1..=7) {
        translated(&sizing);
    }
}

#[test]
fn every_failed_draw() {
    let one_rule = impossible([Rule::apart([1, 2, 3])]);
    let rated = four_players().strengths([(1, 0.0), (2, 0.0), (3, 0.0), (4, 8.0)]);
    let too_narrow = rated.rule(Rule::mean_gap(1)).check().unwrap().prepare().err().unwrap();
    // Too many allocations to rule out, and too few that are this even to find one.
    let strengths = (1..=60).map(|id: u32| (u64::from(id), f64::from(id.pow(5) % 99_999_989)));
    let hard = DrawSetup::new(1..=60, 101..=106).strengths(strengths).rule(Rule::mean_gap(1));
    let not_reached = hard.work_limit(2_000_000).check().unwrap().prepare().err().unwrap();
    let two_rules = impossible([Rule::apart([1, 2]), Rule::together([1, 2])]);
    check(
        "showrunner-swap::DrawError",
        &[
            one_rule,
            too_narrow,
            not_reached,
            two_rules,
            DrawError::OutOfWork,
            DrawError::NoStrengths,
        ],
    );
}

#[test]
fn every_refused_step_or_pick() {
    use CeremonyError as E;
    let stale = E::Stale(serde_json::from_str("4").unwrap());
    check(
        "showrunner-swap::CeremonyError",
        &[
            stale,
            E::NotBlocked,
            E::ApplyRequired,
            E::AlreadyApplied,
            E::AlreadyCancelled,
            E::Over,
            E::ForeignProgress,
        ],
    );
    let mut draft = DraftSetup::new(1..=6, [(1, 10), (2, 11)]).check().unwrap();
    let stale = draft.pick(3, &1, &3).unwrap_err();
    check(
        "showrunner-swap::PickError",
        &[
            PickError::Complete,
            stale,
            PickError::OutOfTurn(1),
            PickError::Unavailable(1),
            PickError::NoValidEnding(1),
        ],
    );
    check(
        "showrunner-swap::WithdrawError",
        &[WithdrawError::Complete, WithdrawError::UnknownPlayer(1), WithdrawError::LoneCaptain(1)],
    );
}

#[test]
fn every_refusal_of_a_verifiable_draw() {
    use {CommitmentError as C, RandomnessError as R};
    let round = DrandRound::new(5_000_000_000);
    check(
        "showrunner-swap::CommitmentError",
        &[
            C::NotADraw,
            C::Draw(DrawError::OutOfWork),
            C::AmbiguousIds,
            C::LongLabel,
            C::InvalidContributors,
            C::PastRound(round),
            C::DrandDisabled,
        ],
    );
    check(
        "showrunner-swap::RandomnessError",
        &[
            R::NotAwaited,
            R::NotAContributor(1),
            R::AlreadyGiven(1),
            R::InvalidText,
            R::BrokenSeal(1),
            R::ForgedRound(round),
            R::DrandDisabled,
        ],
    );
    translated(&"x".parse::<Digest>().unwrap_err());
}

#[test]
fn one_of_a_thing_is_singular() {
    let pending = SwapError::<u64, u64>::RolesPending(1).to_text();
    assert!(say(&pending, "en").starts_with("1 earlier role change is still"));
    assert!(say(&pending, "es").starts_with("Queda 1 cambio de rol"));
    let alone = DrawSetup::new([1_u64], [10_u64, 11]).check().unwrap_err();
    assert_eq!(worded(&alone)[0], "1 player cannot fill 2 tribes; use fewer tribes.");
}

#[test]
fn ids_are_mentions_of_their_own_kind_and_names_stay_text() {
    let name = "**{ $rule }** 100000000000000001";
    let rules = [Rule::pin(7_u64, 7_u64), Rule::spread(name)];
    let text = Text::join(rules.map(SetupProblem::BrokenRule), " ");
    for locale in ["en", "es"] {
        let said = SCREENS.say(&text, locale);
        let spans: Vec<_> = said.spans().filter(|span| !matches!(span, Span::Words(_))).collect();
        let [Span::Player { .. }, Span::Role { .. }, Span::Typed(typed)] = spans[..] else {
            panic!("{spans:?}");
        };
        assert_eq!(typed, name);
    }
}
