use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// The program, in a folder of its own.
pub(crate) struct Program(TempDir);

impl Program {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.path(file), text).unwrap();
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_example-season"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    #[track_caller]
    pub(crate) fn text(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Vec<Value> {
        let text = self.text(&format!("{arguments} --json"));
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What a run that must fail, and not by a panic, says.
    #[track_caller]
    pub(crate) fn error(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && error.starts_with("error: "),
            "{error}"
        );
        error
    }
}

pub(crate) fn events<'a>(lines: &'a [Value], kind: &str) -> Vec<&'a Value> {
    lines.iter().filter(|line| line["event"] == kind).collect()
}

/// A file of the reference data.
pub(crate) fn shared(file: &str) -> Vec<u8> {
    let folder = std::env::var_os("SHOWRUNNER_SHARED").expect("SHOWRUNNER_SHARED is not set");
    std::fs::read(PathBuf::from(folder).join("data").join(file)).unwrap()
}
