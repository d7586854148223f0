//! Receipts from a host who cheats with their own code, so that every hash in them is right.

use std::time::SystemTime;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::manifest::Manifest;
use super::problem::Written;
use super::{DrandRound, Randomness, Receipt, ReceiptError};
use crate::{DEFAULT_WORK_LIMIT, DrawSetup, Rule, Strength, Swap};

fn verify_forged(forge: impl FnOnce(&mut Manifest)) -> Option<ReceiptError> {
    let setup = DrawSetup::new(1..=6, [7, 8]).rules([Rule::apart([1, 2]), Rule::pin(3, 7)]);
    let (randomness, mut rng) = (Randomness::Contributions(vec![1]), StdRng::seed_from_u64(1));
    let swap = Swap::from(setup.check().unwrap());
    let mut state = swap.commit("", randomness, SystemTime::UNIX_EPOCH, &mut rng).unwrap().0;
    let draw = state.manifest.checked().unwrap();
    let honest = state.manifest.clone();

    forge(&mut state.manifest);
    let inputs = vec!["ab".repeat(48)];
    let plan = honest.plan(&draw, state.manifest.seed(&state.secret, &inputs)).unwrap();
    let receipt = Receipt::new(state.manifest, state.secret, inputs, &plan);
    receipt.verify(&receipt.commitment()).err()
}

#[test]
fn a_made_up_signature_is_caught() {
    assert_eq!(verify_forged(|_| {}), None);
    let round = DrandRound::new(123);
    let error = verify_forged(|manifest| manifest.randomness = Randomness::Drand(round));
    assert_eq!(error, Some(ReceiptError::ForgedRound(round)));
}

#[test]
fn a_manifest_that_the_library_would_not_write_is_caught() {
    let forgeries: [fn(&mut Manifest); 12] = [
        |manifest| manifest.draw.players.reverse(),
        |manifest| {
            manifest.draw.rules = vec![Written::NobodyAlone { category: "nothing".into() }].into();
        },
        |manifest| manifest.draw.work_limit = DEFAULT_WORK_LIMIT + 1,
        |manifest| manifest.order = vec![usize::MAX],
        |manifest| manifest.order = vec![0, 0],
        |manifest| manifest.draw.strengths = vec![Strength::nearest(1.0); 6],
        |manifest| manifest.draw.several = vec![("unused".into(), vec![Vec::new(); 6])],
        |manifest| manifest.counted = vec![9],
        |manifest| manifest.stayers = vec!["1".to_owned()],
        |manifest| manifest.stayers = vec!["3".to_owned(); 2],
        |manifest| manifest.label = "x".repeat(501),
        |manifest| manifest.randomness = Randomness::Contributions(Vec::new()),
    ];
    for (index, forge) in forgeries.into_iter().enumerate() {
        assert_eq!(verify_forged(forge), Some(ReceiptError::InvalidManifest), "forgery {index}");
    }
}

#[test]
fn a_dropped_contribution_is_caught() {
    let two = Randomness::Contributions(vec!["1".to_owned(), "2".to_owned()]);
    assert_eq!(
        verify_forged(|manifest| manifest.randomness = two),
        Some(ReceiptError::SeedChanged)
    );
}
