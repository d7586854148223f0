//! The pinned vectors of algorithm 1, and receipts that have been tampered with.

use rand::RngExt;
use serde_json::{Value, json};
use showrunner_swap::{Awaited, Receipt, ReceiptError, VerifiableDraw};

use crate::saved_and_loaded::mutations;
use crate::stage::{Id, rng};
use crate::verifiable_draw::SIGNATURE;

const VECTORS: &str = include_str!("../fixtures/receipts-1.jsonl");
const WAITING: &str = include_str!("../fixtures/verifiable-draw-1.json");

fn vector(label: &str) -> Value {
    let mut vectors = VECTORS.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    vectors.find(|vector| vector["manifest"]["label"] == label).unwrap()
}

/// Gives the receipt every benefit: it is checked against the commitment that it claims.
fn verify(stored: Value) -> Result<(), Option<ReceiptError>> {
    let receipt: Receipt = serde_json::from_value(stored).map_err(|_| None)?;
    receipt.verify(&receipt.commitment()).map(drop).map_err(Some)
}

#[test]
fn every_vector_verifies_and_is_stored_as_it_was() {
    assert_eq!(VECTORS.lines().count(), 8);
    for line in VECTORS.lines() {
        let receipt: Receipt = serde_json::from_str(line).unwrap();
        assert_eq!(receipt.verify(&receipt.commitment()).err(), None, "{}", receipt.label());
        assert_eq!(serde_json::to_string(&receipt).unwrap(), line);
    }
}

#[test]
fn a_saved_draw_goes_on_to_its_vector() {
    let mut draw: VerifiableDraw<Id, Id> = serde_json::from_str(WAITING).unwrap();
    assert_eq!(serde_json::to_string(&draw.secret_state()).unwrap(), WAITING.trim_end());
    assert_eq!(draw.awaited(), Some(Awaited::Contributions(vec!["b2".into()])));
    draw.contribute(&"b2".into(), "two").unwrap();
    assert_eq!(json!(draw.secret_outcome().unwrap().1), vector("sealed dissolve"));
}

#[test]
fn a_mutated_saved_draw_does_not_load() {
    let loaded = mutations(&serde_json::from_str(WAITING).unwrap())
        .into_iter()
        .filter_map(|stored| serde_json::from_value::<VerifiableDraw<Id, Id>>(stored).ok());
    // Only the seal whose text is still to come has nothing to be checked against.
    for mut draw in loaded {
        assert!(draw.contribute(&"b2".into(), "two").is_err());
    }
}

#[test]
fn a_receipt_mutated_in_any_field_fails() {
    for label in ["every rule", "sealed dissolve", "exile"] {
        let changed = mutations(&vector(label));
        assert!(changed.len() > 200);
        for stored in changed {
            assert!(verify(stored.clone()).is_err(), "{stored}");
        }
    }
}

#[test]
fn a_receipt_without_its_slack_of_zero_fails() {
    let mut stored = vector("sized split");
    let spread = stored.pointer_mut("/manifest/draw/rules/0/spread").unwrap();
    assert_eq!(spread.as_object_mut().unwrap().remove("slack"), Some(json!(0)));
    assert!(verify(stored).is_err());
}

#[test]
fn a_receipt_mutated_in_any_byte_fails() {
    let (original, mut rng) = (vector("sized split").to_string().into_bytes(), rng(1));
    for index in 0..original.len() {
        let mut bytes = original.clone();
        bytes[index] ^= 1 << rng.random_range(0..8);
        if let Ok(stored) = serde_json::from_slice(&bytes) {
            assert!(verify(stored).is_err(), "byte {index}");
        }
    }
}

#[test]
fn a_failure_names_what_changed() {
    let other = "0".repeat(64);
    let changes = [
        ("/manifest/algorithm", json!(2)),
        ("/manifest/draw/players/0", json!("someone else")),
        ("/secret", json!(other)),
        ("/inputs/0", json!(SIGNATURE.replace('7', "8"))),
        ("/reveals/0/1", json!("elsewhere")),
    ];
    let mut errors = Vec::from(changes.map(|(pointer, value)| {
        let mut stored = vector("drand");
        *stored.pointer_mut(pointer).unwrap() = value;
        verify(stored).unwrap_err().unwrap()
    }));
    let receipt: Receipt = serde_json::from_value(vector("drand")).unwrap();
    errors.extend(receipt.verify(&other.parse().unwrap()).err());
    insta::assert_snapshot!(errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
}
