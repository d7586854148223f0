//! The verifiable draw in three runs: commit, draw with the later randomness, verify.

use std::collections::BTreeMap;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rand::rngs::StdRng;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use showrunner_swap::{
    Awaited, CommitmentError, Digest, DrandRound, Randomness, Receipt, Swap, VerifiableDraw,
};

use crate::arguments::{Proof, list};
use crate::report::Report;
use crate::sheet::tidy;
use crate::{Draw, Result};

type Committed = VerifiableDraw<String, String>;

pub(crate) fn is_saved_draw(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Probe {
        manifest: Option<IgnoredAny>,
    }
    serde_json::from_str(text).is_ok_and(|probe: Probe| probe.manifest.is_some())
}

/// Commits to a draw. With no file to save it in, it goes straight on to a rehearsal.
pub(crate) fn start(
    draw: Draw,
    proof: &Proof,
    rng: &mut StdRng,
    report: &mut Report<'_>,
) -> Result {
    let mut texts = contributions(proof)?;
    if texts.is_empty() {
        texts.push(("host".to_owned(), "rehearsal"));
    }
    let randomness = match (&proof.contributors, proof.drand_round) {
        (Some(names), _) => Randomness::Contributions(list(names)?),
        (_, Some(round)) => Randomness::Drand(DrandRound::new(round)),
        _ => Randomness::Contributions(texts.iter().map(|(name, _)| name.clone()).collect()),
    };
    let swap = Swap::from(draw);
    let committed =
        match report.timed(|| swap.commit("example-draw", randomness, SystemTime::now(), rng)) {
            Err(CommitmentError::Draw(no_plan)) => return report.no_plan(no_plan),
            other => other?,
        };

    let Some(path) = &proof.commit else {
        let warning =
            "A rehearsal: the randomness was known beforehand. For proof, --commit first.";
        report.note("rehearsal", json!(true), warning)?;
        return reveal(committed, &texts, proof, report);
    };
    save(path, &committed.secret_state(), private_file())?;
    let commitment = committed.commitment();
    report.note(
        "commitment",
        json!(commitment),
        format_args!("Publish this commitment now: {commitment}"),
    )?;
    let next = format!(
        "Keep {} secret. To draw, run it with --receipt FILE and {}.",
        path.display(),
        missing(&committed)
    );
    report.note("saved", json!(path.display().to_string()), next)?;
    report.end_notes()
}

pub(crate) fn finish(text: &str, proof: &Proof, report: &mut Report<'_>) -> Result {
    if proof.receipt.is_none() {
        Err("a saved draw needs --receipt FILE, and a receipt needs --verify COMMITMENT")?;
    }
    let committed = serde_json::from_str(text)
        .map_err(|error| format!("this is not a draw saved by --commit: {error}"))?;
    reveal(committed, &contributions(proof)?, proof, report)
}

fn reveal(
    mut committed: Committed,
    texts: &[(String, &str)],
    proof: &Proof,
    report: &mut Report<'_>,
) -> Result {
    for (name, text) in texts {
        committed.contribute(name, text)?;
    }
    if let Some(signature) = &proof.signature {
        committed.supply_round(signature)?;
    }
    if committed.awaited().is_some() {
        Err(format!("the draw still needs {}", missing(&committed)))?;
    }
    let (plan, receipt) = report.timed(|| committed.secret_outcome())?;
    if let Some(path) = &proof.receipt {
        save(path, &receipt, OpenOptions::new())?;
        let (path, commitment) = (path.display(), committed.commitment());
        let check = format!("Anyone can check this: example-draw {path} --verify {commitment}");
        report.note("commitment", json!(commitment), check)?;
    }
    report.plan(&plan, None, Duration::ZERO)
}

pub(crate) fn verify(text: &str, commitment: &Digest, report: &mut Report<'_>) -> Result {
    let receipt: Receipt =
        serde_json::from_str(text).map_err(|error| format!("the receipt is damaged: {error}"))?;
    let plan = report.timed(|| receipt.verify(commitment))?;
    let rules: Vec<String> = receipt.rules().iter().map(ToString::to_string).collect();
    let texts: Vec<_> = receipt.contributions().collect();
    report.note(
        "verified",
        json!(true),
        "The receipt matches the commitment, and gives this draw.",
    )?;
    report.note("rules", json!(rules), format_args!("Rules: {rules:?}"))?;
    show_cast(&receipt, report)?;
    match receipt.randomness() {
        Randomness::Drand(round) => {
            let round = round.number();
            report.note("drand_round", json!(round), format_args!("Round of drand: {round}"))?;
        }
        _ => {
            report.note("contributions", json!(texts), format_args!("Contributions: {texts:?}"))?;
        }
    }
    report.plan(&plan, None, Duration::ZERO)
}

/// A rule is only as fair as what the host said of the players.
fn show_cast(receipt: &Receipt, report: &mut Report<'_>) -> Result {
    let mut holders = BTreeMap::<&str, BTreeMap<&str, Vec<&str>>>::new();
    for (category, player, value) in receipt.values() {
        holders.entry(category).or_default().entry(value).or_default().push(player);
    }
    if !holders.is_empty() {
        report.note("categories", json!(holders), format_args!("Categories: {holders:?}"))?;
    }
    let strengths: BTreeMap<_, _> = receipt.strengths().map(|(id, it)| (id, it.to_f64())).collect();
    if !strengths.is_empty() {
        report.note("strengths", json!(strengths), format_args!("Strengths: {strengths:?}"))?;
    }
    let old: BTreeMap<_, _> = receipt.old_tribes().collect();
    if !old.is_empty() {
        report.note("old_tribes", json!(old), format_args!("Tribes before the draw: {old:?}"))?;
    }
    Ok(())
}

fn contributions(proof: &Proof) -> Result<Vec<(String, &str)>> {
    let parts = proof.contribute.iter().map(|flag| flag.split_once('='));
    let parts: Option<_> =
        parts.map(|parts| parts.map(|(name, text)| (tidy(name), text))).collect();
    Ok(parts.ok_or("--contribute takes NAME=TEXT")?)
}

fn missing(committed: &Committed) -> String {
    match committed.awaited() {
        Some(Awaited::Round(round)) => format!("--signature from a drand relay's {}", round.path()),
        Some(Awaited::Contributions(names)) => {
            format!("--contribute NAME=TEXT for {}", names.join(", "))
        }
        _ => "seals, which this program does not take".to_owned(),
    }
}

/// Where the system has such a thing, a file that only its owner can read.
fn private_file() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut, reason = "only Unix has modes"))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Never overwrites: the file there could be the only copy of a published commitment's secret.
fn save(path: &Path, value: &impl Serialize, mut options: OpenOptions) -> Result {
    let text = serde_json::to_string_pretty(value)?;
    let file = options.write(true).create_new(true).open(path);
    file.and_then(|mut file| writeln!(file, "{text}").and_then(|()| file.sync_all()))
        .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
