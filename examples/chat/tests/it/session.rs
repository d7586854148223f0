//! A running program, to type into and read from.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

pub(crate) fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-chat"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// Pipes in all of `input`.
pub(crate) fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    let (mut child, input) = (start(arguments), input.into());
    let mut stdin = child.stdin.take().unwrap();
    // A program that has refused its arguments reads nothing.
    std::thread::spawn(move || stdin.write_all(&input).ok());
    child.wait_with_output().unwrap()
}

pub(crate) struct Session {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Session {
    pub(crate) fn new(arguments: &[&str]) -> Self {
        let mut child = start(arguments);
        let mut session = Self { output: BufReader::new(child.stdout.take().unwrap()), child };
        session.attempt("");
        session
    }

    /// All that is printed in answer to `line`. The echo of a comment marks where that ends.
    pub(crate) fn attempt(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}\n#").unwrap();
        let lines = (&mut self.output).lines().map(Result::unwrap).take_while(|it| it != "> #");
        lines.filter(|it| !it.starts_with("> ")).map(|it| it + "\n").collect()
    }

    /// The same, for a line that has to be understood.
    #[track_caller]
    pub(crate) fn say(&mut self, line: &str) -> String {
        let answer = self.attempt(line);
        assert!(!answer.starts_with("! "), "{line}\n{answer}");
        answer
    }
}

/// Ends as a crash would.
impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Those of the messages in `output` that have this head, without it.
pub(crate) fn messages<'a>(output: &'a str, head: &str) -> Vec<&'a str> {
    let head = format!("{head}\n");
    output.split("┌ ").filter_map(|message| message.strip_prefix(&head)).collect()
}

#[track_caller]
pub(crate) fn assert_has(output: &str, part: &str) {
    assert!(output.contains(part), "no {part:?} in:\n{output}");
}
