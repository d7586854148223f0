//! From the commitment to the outcome.

use std::collections::BTreeSet;
use std::fmt;

use showrunner_swap::{
    Awaited, Castaway, CommitmentError, Digest, DrandRound, DrawError, Format, MAX_CATEGORIES,
    MAX_LABEL_CHARS, OLD_TRIBE, OutcomeError, Randomness, RandomnessError, Rule, SwapSetup,
    VerifiableDraw,
};

use crate::stage::{Id, at, rng, setup};

/// Quicknet's round 123, as published by the League of Entropy, and when it came out.
pub(crate) const SIGNATURE: &str = "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d\
                                    43765482e26cd02df835d3546d23c4b13e0dfc92";
const PUBLISHED: u64 = 1_692_803_733;

fn ids(ids: &str) -> Vec<Id> {
    ids.split_whitespace().map(Id::from).collect()
}

fn cast() -> SwapSetup<Id, Id> {
    setup("a1 a2 a3 b1 b2 b3 b4", "D C").rule(Rule::spread(OLD_TRIBE))
}

fn commit(
    swap: SwapSetup<Id, Id>,
    randomness: Randomness<Id>,
) -> Result<VerifiableDraw<Id, Id>, CommitmentError> {
    swap.check().unwrap().commit("swap 1", randomness, at(PUBLISHED - 1), &mut rng(1))
}

fn reload(draw: &VerifiableDraw<Id, Id>) -> VerifiableDraw<Id, Id> {
    let loaded =
        serde_json::from_str(&serde_json::to_string(&draw.secret_state()).unwrap()).unwrap();
    assert_eq!(*draw, loaded);
    loaded
}

#[test]
fn a_round_is_published_every_three_seconds() {
    assert_eq!(DrandRound::new(123).time(), at(PUBLISHED));
    let after =
        [0, PUBLISHED - 1, PUBLISHED, PUBLISHED + 2].map(|s| DrandRound::after(at(s)).number());
    assert_eq!(after, [1, 123, 124, 124]);
    assert!(DrandRound::new(u64::MAX).time() > at(PUBLISHED * 100));
}

#[test]
fn only_the_named_rounds_own_signature_is_taken() {
    let round = DrandRound::new(123);
    let mut draw = commit(cast(), Randomness::Drand(round)).unwrap();
    assert_eq!(draw.awaited(), Some(Awaited::Round(round)));
    assert_eq!(draw.secret_outcome().unwrap_err(), OutcomeError::Waiting);
    assert_eq!(draw.contribute(&"a1".into(), "text"), Err(RandomnessError::NotAwaited));

    let (negated, infinity) = (SIGNATURE.replacen('b', "9", 1), format!("c{:095}", 0));
    for forged in ["", "zz", &SIGNATURE[2..], &SIGNATURE.to_uppercase(), &negated, &infinity] {
        assert_eq!(draw.supply_round(forged), Err(RandomnessError::ForgedRound(round)));
    }
    let mut later = commit(cast(), Randomness::Drand(DrandRound::new(124))).unwrap();
    assert!(later.supply_round(SIGNATURE).is_err());

    draw.supply_round(SIGNATURE).unwrap();
    assert_eq!(draw.supply_round(SIGNATURE), Err(RandomnessError::NotAwaited));
    let (plan, receipt) = reload(&draw).secret_outcome().unwrap();
    assert_eq!(receipt.verify(&draw.commitment()), Ok(plan));
}

#[test]
fn each_named_contributor_gives_one_line() {
    let mut draw = commit(cast(), Randomness::Contributions(ids("b1 a1"))).unwrap();
    let (first, second) = (Id::from("b1"), Id::from("a1"));
    assert_eq!(draw.seal(&first, draw.commitment()), Err(RandomnessError::NotAwaited));
    assert_eq!(
        draw.contribute(&"a2".into(), "hi"),
        Err(RandomnessError::NotAContributor("a2".into()))
    );
    for text in ["", "  ", "two\nlines", &"é".repeat(201)] {
        assert_eq!(draw.contribute(&first, text), Err(RandomnessError::InvalidText));
    }
    draw.contribute(&first, &"é".repeat(200)).unwrap();
    assert_eq!(draw.contribute(&first, "again"), Err(RandomnessError::AlreadyGiven(first)));

    let mut draw = reload(&draw);
    assert_eq!(draw.awaited(), Some(Awaited::Contributions(ids("a1"))));
    draw.contribute(&second, "coconut").unwrap();
    let (_, receipt) = draw.secret_outcome().unwrap();
    assert_eq!((draw.awaited(), receipt.contributions().next()), (None, Some(("a1", "coconut"))));
}

#[test]
fn sealed_texts_are_taken_after_the_last_seal_and_must_match() {
    let mut draw = commit(cast(), Randomness::SealedContributions(ids("a1 b1"))).unwrap();
    let (first, second, commitment) = (Id::from("a1"), Id::from("b1"), draw.commitment());
    let seal = Digest::seal(&commitment, &first, "one");
    draw.seal(&first, seal).unwrap();
    assert_eq!(draw.seal(&first, commitment), Err(RandomnessError::AlreadyGiven(first.clone())));
    assert_eq!(draw.contribute(&first, "one"), Err(RandomnessError::NotAwaited));
    assert_eq!(reload(&draw).awaited(), Some(Awaited::Seals(ids("b1"))));

    let mut copied = draw.clone();
    copied.seal(&second, seal).unwrap();
    assert_eq!(copied.contribute(&second, "one"), Err(RandomnessError::BrokenSeal(second.clone())));

    draw.seal(&second, Digest::seal(&commitment, &second, "two")).unwrap();
    assert_eq!(draw.contribute(&first, "uno"), Err(RandomnessError::BrokenSeal(first.clone())));
    draw.contribute(&first, "one").unwrap();
    let mut draw = reload(&draw);
    draw.contribute(&second, "two").unwrap();
    assert!(draw.secret_outcome().unwrap().1.verify(&commitment).is_ok());
}

#[test]
fn a_contribution_can_lead_to_any_allowed_allocation() {
    let swap = setup("a1 a2 b1 b2", "C D").rule(Rule::spread(OLD_TRIBE));
    let draw = commit(swap, Randomness::Contributions(ids("a1"))).unwrap();
    let outcome = |text: u32| {
        let mut draw = draw.clone();
        draw.contribute(&"a1".into(), &text.to_string()).unwrap();
        let (plan, _) = draw.secret_outcome().unwrap();
        assert!(plan.is_uniform());
        plan.seats().map(|(player, tribe)| format!("{player}{tribe}")).collect::<BTreeSet<_>>()
    };
    assert_eq!((0..40).map(outcome).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn ids_that_sort_differently_in_print_come_back_as_they_were() {
    let cast = (8..12_u32).map(|id| Castaway::new(id).tribe(id * 2));
    let swap = SwapSetup::new([18_u32, 16]).players(cast).format(Format::Dissolve);
    let swap = swap.rule(Rule::pin(11, 16)).check().unwrap();
    let mut draw = swap.commit("", Randomness::Contributions(vec![9]), at(0), &mut rng(1)).unwrap();
    draw.contribute(&9, "text").unwrap();
    let (plan, _) = draw.secret_outcome().unwrap();
    assert!(plan.allocation().eq([(&8, &16), (&9, &18), (&10, &18), (&11, &16)]));
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Masked(u8);

impl fmt::Display for Masked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("someone")
    }
}

#[test]
fn what_could_not_be_verified_is_not_committed_to() {
    let from = |who| Randomness::Contributions(ids(who));
    let masked = SwapSetup::new([1]).players([Masked(1), Masked(2)].map(Castaway::new));
    let round = Randomness::Drand(DrandRound::new(123));
    let impossible = commit(cast().rule(Rule::apart(ids("a1 a2 a3"))), from("a1")).unwrap_err();
    assert!(matches!(impossible, CommitmentError::Draw(DrawError::Impossible(_))));
    let errors = [
        commit(setup("a1 a2 a3", "A C").format(Format::Manual), from("a1")).unwrap_err(),
        commit(cast(), from("")).unwrap_err(),
        commit(cast(), from("a1 a1")).unwrap_err(),
        commit(cast(), Randomness::Drand(DrandRound::new(122))).unwrap_err(),
        commit(cast().work_limit(1), from("a1")).unwrap_err(),
        impossible,
        masked.check().unwrap().commit("", round, at(0), &mut rng(1)).unwrap_err(),
        cast()
            .check()
            .unwrap()
            .commit(&"x".repeat(501), from("a1"), at(0), &mut rng(1))
            .unwrap_err(),
    ];
    insta::assert_snapshot!(errors.map(|error| error.to_string()).join("\n"));
}

#[test]
fn debug_output_holds_only_the_commitment() {
    let mut draw = commit(cast(), Randomness::Contributions(ids("a1"))).unwrap();
    draw.contribute(&"a1".into(), "text").unwrap();
    let (_, receipt) = draw.secret_outcome().unwrap();
    let fields = format!("{{ commitment: Digest({}), .. }}", draw.commitment());
    assert_eq!(
        format!("{draw:?} {receipt:?}"),
        format!("VerifiableDraw {fields} Receipt {fields}")
    );
}

#[test]
fn a_receipt_shows_the_label_and_the_rules_that_were_committed_to() {
    let (label, from) = ("é".repeat(MAX_LABEL_CHARS), Randomness::Contributions(ids("a1")));
    let mut draw = cast().check().unwrap().commit(&label, from, at(0), &mut rng(1)).unwrap();
    draw.contribute(&"a1".into(), "text").unwrap();
    let (_, receipt) = draw.secret_outcome().unwrap();
    assert_eq!((receipt.label(), receipt.rules()), (&*label, &[Rule::spread(OLD_TRIBE)][..]));
}

#[test]
fn a_draw_with_the_most_categories_verifies() {
    let names = || (0..MAX_CATEGORIES).map(|name| name.to_string());
    let player = |id| names().fold(Castaway::new(id), |player, name| player.category(name, "x"));
    let swap = SwapSetup::new(ids("C D")).players(ids("a1 b1").into_iter().map(player));
    let swap = swap.rules(names().map(Rule::spread));
    let mut draw = commit(swap, Randomness::Contributions(ids("a1"))).unwrap();
    draw.contribute(&"a1".into(), "text").unwrap();
    assert_eq!(draw.secret_outcome().unwrap().1.verify(&draw.commitment()).err(), None);
}

#[test]
fn a_round_knows_its_path_on_a_relay() {
    let quicknet = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
    assert_eq!(DrandRound::new(123).path(), format!("/{quicknet}/public/123"));
}
