//! Runs the program as a user would.

mod forms;
mod problems;
mod receipts;
mod reference;
mod spreadsheets;
mod strengths;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const ROSTER: &str = include_str!("../../roster.csv");

/// What it printed if it succeeded, or else its error. A panic fails the test.
fn run_on(file: &Path, flags: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_example-draw")).arg(file).args(flags).output();
    let output = output.unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    match output.status.code() {
        Some(0) => Ok(out),
        Some(1 | 2) => Err(error),
        other => panic!("it ended with {other:?}: {error}"),
    }
}

fn run(contents: impl AsRef<[u8]>, flags: &[&str]) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    run_on(file.path(), flags)
}

/// The notes that it gave on how it read the file.
fn notes(contents: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-draw"));
    String::from_utf8(command.arg(file.path()).args(flags).output().unwrap().stderr).unwrap()
}

/// Everyone whom it read from the file, sorted.
fn players(contents: impl AsRef<[u8]>, flags: &[&str]) -> Vec<String> {
    let mut lines = lines(run(contents, &[&["--json", "--tribes=1"], flags].concat()));
    serde_json::from_value(lines[0]["tribes"]["Tribe 1"].take()).unwrap()
}

fn lines(output: Result<String, String>) -> Vec<Value> {
    output.unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
