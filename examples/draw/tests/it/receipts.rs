//! Commit, draw and verify, in three runs.

use std::fs;

use crate::{ROSTER, lines, run, run_on};

#[test]
fn a_committed_draw_verifies_and_a_changed_one_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, receipt] = ["saved.json", "receipt.json"].map(|name| folder.path().join(name));
    let commit = [
        "--json",
        "--tribes",
        "3",
        "--spread",
        "gender",
        "--contributors",
        "Esi,Kit",
        "--commit",
        saved.to_str().unwrap(),
    ];
    let committed = &lines(run(ROSTER, &commit))[0];
    let commitment = committed["commitment"].as_str().unwrap();
    assert!(
        run(ROSTER, &commit).unwrap_err().contains("cannot write"),
        "a secret is never replaced"
    );

    let mut draw =
        vec!["--json", "--receipt", receipt.to_str().unwrap(), "--contribute", "Esi=rice"];
    assert!(run_on(&saved, &draw).unwrap_err().contains("for Kit"));
    draw.extend(["--contribute", "Kit=beans"]);
    let drawn = &lines(run_on(&saved, &draw))[0];

    let verified = &lines(run_on(&receipt, &["--json", "--verify", commitment]))[0];
    assert_eq!(verified["tribes"], drawn["tribes"]);
    assert_eq!(verified["verified"], true);

    let text = fs::read_to_string(&receipt).unwrap();
    assert!(run(text.replace("beans", "peas"), &["--verify", commitment]).is_err());
    assert!(
        run(&text[..text.len() / 2], &["--verify", commitment]).unwrap_err().contains("damaged")
    );
    assert!(run(&text, &["--verify", &"0".repeat(64)]).is_err());
}

#[test]
fn a_receipt_without_an_earlier_commitment_is_called_a_rehearsal() {
    let folder = tempfile::tempdir().unwrap();
    let receipt = folder.path().join("receipt.json");
    let drawn =
        &lines(run(ROSTER, &["--json", "--tribes", "2", "--receipt", receipt.to_str().unwrap()]))
            [0];
    assert_eq!(drawn["rehearsal"], true);
    assert!(run_on(&receipt, &["--verify", drawn["commitment"].as_str().unwrap()]).is_ok());
}
