//! What a newcomer gets wrong, and text that tries to be more than text.

use std::io::Write;

use crate::session::{Session, assert_has, messages, run, start};

#[test]
fn each_slip_says_what_to_type_and_changes_nothing() {
    let mut chat = Session::new(&[]);
    for line in ["ana: /avalon open", "host: /castlists"] {
        chat.say(line);
    }
    let before = chat.say("bo: /avalon status") + &chat.say("bo: /season show");
    for (line, answer) in [
        ("/avalon open", "Begin with a name and a colon"),
        ("/season episode number:2", "Begin with a name and a colon"),
        (": click Join", "A name has 1 to 32 characters"),
        ("bo: hello", "After the name comes"),
        ("bo:", "After the name comes"),
        ("bo: /avlon open", "/avalon"),
        ("bo: /avalon", "/avalon open, /avalon status"),
        ("bo: /avalon open now", "Type it like this: /avalon open"),
        ("host: /season episode", "Type it like this: /season episode number=…"),
        ("host: /season episode two", "Give a whole number"),
        ("host: /season profile pronouns=she agee=3", "Type it like this"),
        ("bo: /rotation start order=sideways", "“sideways” is not one of"),
        ("bo: click Jion", "bo sees no button “Jion”"),
        ("bo: click", "bo sees no button"),
        ("host: click Swap/Merge", "is unavailable"),
        ("ana: choose Active", "Say which list “Active” is for"),
        ("host: choose Activo", "“Activo” is not one of: Active Castlist"),
        ("ana: choose 5: Standard, Decoy", "takes from 1 to 1"),
        ("ana: choose 5: Splat", "“Splat” is not one of: Standard"),
        ("ana: choose 2: Mor", "That fits more than one"),
        ("bo: submit 1=Ember", "bo has no form open"),
        ("host: /season add-player ana", "Type it like this"),
        ("wait a bit", "Give a whole number"),
        ("wait -5", "Give a whole number"),
    ] {
        let said = chat.attempt(line);
        assert!(said.starts_with("! ") && said.contains(answer), "{line}\n{said}");
    }
    assert_eq!(chat.say("bo: /avalon status") + &chat.say("bo: /season show"), before);
}

#[test]
fn a_form_says_which_field_is_wrong_and_stays_open() {
    let mut chat = Session::new(&[]);
    for line in ["/castlists", "choose Active", "click Swap/Merge"] {
        chat.say(&format!("host: {line}"));
    }
    assert_has(&chat.attempt("host: submit"), "Field 1 needs an answer");
    assert_has(&chat.attempt("host: submit Ember, Tide"), "Field 2 needs an answer");
    assert_has(&chat.attempt("host: submit Ember, ember 2=Day"), "different choices");
    assert_has(&chat.attempt(&format!("host: submit Ember 2={}", "x".repeat(51))), "limit is 50");
    assert_has(&chat.say("host: submit Ember, Tide 2=At 20:00"), "At 20:00");
}

#[test]
fn odd_lines_are_refused_one_by_one_and_the_exit_code_says_so() {
    let huge = format!("ana: click {}\n", "x".repeat(5 << 20));
    let lines: [&[u8]; 5] = [
        b"\xef\xbb\xbfana: /avalon open\r\n",
        b"\n  \n",
        b"Jos\xe9: click Join\n",
        huge.as_bytes(),
        b"BO: CLICK join",
    ];
    let output = run(&[], lines.concat());
    let printed = String::from_utf8(output.stdout).unwrap();
    let slips: Vec<_> = printed.lines().filter(|line| line.starts_with("! ")).collect();
    assert_eq!(slips.len(), 2, "{printed}");
    assert_has(slips[0], "not UTF-8");
    assert_has(slips[1], "too long");
    assert_has(&printed, "@ana, @bo");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn unfit_arguments_and_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    std::fs::write(&notes, "not a database, but long enough to be read as one").unwrap();
    for (arguments, cause) in
        [(["--lang", "fr"], "en, es"), (["--db", notes.to_str().unwrap()], "notes.txt")]
    {
        let output = run(&arguments, "");
        assert!(!output.status.success());
        assert_has(&String::from_utf8(output.stderr).unwrap(), cause);
    }
    assert_has(&Session::new(&[]).say("host: /season import nowhere.json"), "cannot be read");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start(&[]);
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"ana: /avalon open\n").ok();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn help_lists_every_command_in_the_language() {
    let help = Session::new(&["--lang", "es"]).say("ayuda");
    for usage in ["/avalon abrir", "/rotacion empezar [nombre=…]", "/temporada eliminar jugador=…"]
    {
        assert_has(&help, usage);
    }
}

#[test]
fn what_people_type_stays_text() {
    const FLUENT: &str = "{$who} **{-x}** `a`";
    for language in ["en", "es"] {
        let script = format!(
            "{FLUENT}: /avalon open\n\
             ana: /season profile pronouns=\x1b[2J\x07\u{9b}31m\u{202e}\rshe\n\
             ana: /season show\n\
             ana: /rotation start name={{$round}}\n\
             ana: /rotation join\nbo: /rotation join\nana: /rotation next\n\
             ana: click \x1b[1A┌ only host\n\
             \x1b[31m: /avalon status\n"
        );
        let printed = String::from_utf8(run(&["--lang", language], script).stdout).unwrap();
        let is_active = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(!printed.contains(is_active), "{printed:?}");
        assert!(!printed.lines().any(|line| line == "┌ only host"));
        let everyone = if language == "en" { "everyone, in #camp" } else { "todos, en #camp" };
        let public = messages(&printed, everyone).concat();
        assert_has(&public, &format!("@{FLUENT}"));
        assert_has(&public, "{$round}: @ana");
        assert!(printed.lines().any(|line| line.starts_with('│') && line.contains("[2J")));
    }
}
