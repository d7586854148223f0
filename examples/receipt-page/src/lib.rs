//! The part of the page that is WebAssembly: it checks a receipt, and says what it found in plain
//! words. The page's script only lays those words out.

#![cfg(target_arch = "wasm32")]

mod findings;

use serde::Serialize;
use serde_json::error::Category;
use showrunner_swap::{Digest, Receipt, ReceiptError};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::findings::Section;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Proved,
    Disproved,
    /// The file or the commitment could not be read, which says nothing about the draw.
    Unchecked,
}

#[derive(Serialize)]
struct Verdict {
    outcome: Outcome,
    reason: String,
    /// Empty unless the draw is proved, since nothing in the receipt can be trusted until then.
    sections: Vec<Section>,
}

/// Checks the text of a receipt against a commitment as it was pasted. Gives the verdict as JSON.
#[wasm_bindgen]
pub fn check(receipt: &str, commitment: &str) -> String {
    let verdict = match verify(receipt, commitment) {
        Ok(sections) => {
            let reason = "The receipt matches the commitment, and repeating its draw gives the \
                          tribes below. Compare them with the ones that were announced.";
            Verdict { outcome: Outcome::Proved, reason: reason.to_owned(), sections }
        }
        Err((outcome, reason)) => Verdict { outcome, reason, sections: Vec::new() },
    };
    serde_json::to_string(&verdict).unwrap_or_default()
}

fn verify(receipt: &str, commitment: &str) -> Result<Vec<Section>, (Outcome, String)> {
    let commitment = find_commitment(commitment).ok_or_else(|| {
        let advice = "A commitment is 64 of the characters 0-9 and a-f. Copy it again from the \
                      message that was posted before the draw.";
        (Outcome::Unchecked, advice.to_owned())
    })?;
    let receipt: Receipt =
        serde_json::from_str(receipt).map_err(|error| (Outcome::Unchecked, unreadable(&error)))?;
    let plan = receipt.verify(&commitment).map_err(|error| refusal(&error))?;
    Ok(findings::of(&receipt, &plan))
}

/// People paste the words and the quotes around it too, and a chat may have wrapped it.
fn find_commitment(pasted: &str) -> Option<Digest> {
    let pasted = pasted.to_ascii_lowercase();
    let words = || pasted.split(|c: char| !c.is_ascii_alphanumeric());
    match words().filter_map(|word| word.parse().ok()).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        _ => words().collect::<String>().parse().ok(),
    }
}

fn unreadable(error: &serde_json::Error) -> String {
    const MOST_QUOTED_CHARS: usize = 300;
    match error.classify() {
        Category::Eof => "The file is empty or cut off. Download the receipt again.".to_owned(),
        Category::Syntax | Category::Io => {
            "This file is not a receipt, or is damaged. Choose the receipt.json that was posted \
             after the last reveal."
                .to_owned()
        }
        Category::Data => {
            let detail: String = error.to_string().chars().take(MOST_QUOTED_CHARS).collect();
            format!("This file is not a receipt that this page can read ({detail}).")
        }
    }
}

fn refusal(error: &ReceiptError) -> (Outcome, String) {
    let reason = match error {
        ReceiptError::UnknownAlgorithm(_) => {
            let advice = "The receipt is newer than this page. Ask the host for a newer page.";
            return (Outcome::Unchecked, advice.to_owned());
        }
        ReceiptError::OtherCommitment => {
            "This receipt is for another commitment than the one that you pasted. Check that both \
             are from the same swap."
        }
        ReceiptError::ManifestChanged => {
            "The players, tribes or rules in the receipt are not the ones that the host committed \
             to."
        }
        ReceiptError::SeedChanged => {
            "The randomness in the receipt is not the randomness that the draw was made from."
        }
        ReceiptError::ResultChanged => {
            "The tribes in the receipt, or the order of its reveals, are not what its draw gives."
        }
        other => return (Outcome::Disproved, format!("{}.", findings::capitalised(other))),
    };
    (Outcome::Disproved, reason.to_owned())
}
