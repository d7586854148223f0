//! Commit, draw and verify, in three runs.

use std::fs;

use serde_json::json;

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

#[test]
fn a_committed_secret_is_neither_guessable_nor_readable_by_others() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.json");
    let commit = ["--tribes", "2", "--contributors", "Kit", "--commit", saved.to_str().unwrap()];
    let seeded = [&commit[..], &["--seed", "1"]].concat();
    assert!(run(ROSTER, &seeded).unwrap_err().contains("--seed"));

    run(ROSTER, &commit).unwrap();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(&saved).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn rules_that_come_after_the_commitment_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, receipt] = ["saved.json", "receipt.json"].map(|name| folder.path().join(name));
    let commit = ["--tribes", "2", "--contributors", "Kit", "--commit", saved.to_str().unwrap()];
    run(ROSTER, &commit).unwrap();

    let draw = ["--json", "--contribute", "Kit=rice", "--receipt", receipt.to_str().unwrap()];
    let late = ["--apart", "Esi,Kit"];
    assert!(run_on(&saved, &[&draw[..], &late].concat()).unwrap_err().contains("already fixed"));
    let drawn = &lines(run_on(&saved, &draw))[0];
    let verify = ["--verify", drawn["commitment"].as_str().unwrap()];
    let refused = run_on(&receipt, &[verify, late].concat());
    assert!(refused.unwrap_err().contains("already fixed"));
}

#[test]
fn verifying_shows_the_values_behind_an_innocent_rule() {
    let folder = tempfile::tempdir().unwrap();
    let receipt = folder.path().join("receipt.json");
    let rigged = "name,zone\nAna,x\nBo,y\nCy,x\nDi,y\n";
    let flags = ["--json", "--tribes", "2", "--nobody-alone", "zone", "--receipt"];
    let drawn = &lines(run(rigged, &[&flags[..], &[receipt.to_str().unwrap()]].concat()))[0];
    let commitment = drawn["commitment"].as_str().unwrap();

    let verified = &lines(run_on(&receipt, &["--json", "--verify", commitment]))[0];
    assert_eq!(verified["categories"], json!({"zone": {"x": ["Ana", "Cy"], "y": ["Bo", "Di"]}}));
    assert!(run_on(&receipt, &["--verify", commitment]).unwrap().contains(r#"["Ana", "Cy"]"#));
}

#[test]
fn a_draw_that_cannot_be_committed_to_is_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let receipt = folder.path().join("receipt.json");
    let flags = ["--json", "--tribes", "2", "--apart", "Esi,Kit", "--receipt"];
    for (more, status) in
        [(["--work-limit", "10"], "unknown"), (["--together", "Esi,Kit"], "infeasible")]
    {
        let flags = [&flags[..], &[receipt.to_str().unwrap()], &more].concat();
        assert_eq!(lines(run(ROSTER, &flags))[0]["status"], status);
    }
    assert!(!receipt.exists());
}
