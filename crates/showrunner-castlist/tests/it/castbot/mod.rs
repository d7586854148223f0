//! Moving in from CastBot, and back out.

mod bad_files;
mod export;
mod import;
mod inferences;
mod older_forms;
mod overlay;
mod players;
mod reference_files;

use serde_json::Value;
use showrunner_castlist::{CastBotFile, Castlists, ImportReport, Member, NoteKind, Tribe};

type Guild = Castlists<u64, u64>;

const FILE: &str = include_str!("../../fixtures/castbot.json");

fn role(n: u64) -> u64 {
    810_000_000_000_000_000 + n
}

fn user(n: u64) -> u64 {
    820_000_000_000_000_000 + n
}

fn import(guild: &mut Guild, json: &str) -> ImportReport {
    guild
        .import_castbot(&CastBotFile::parse(json.as_bytes()).unwrap().guilds()[0], None, &[])
        .unwrap()
}

fn import_with_members(guild: &mut Guild) -> ImportReport {
    let held: [&[u64]; 5] = [&[1, 3, 20, 21], &[1, 6], &[2, 3], &[2], &[1, 2]];
    let member = |(n, roles): (u64, &[u64])| {
        Member::new(user(n), roles.iter().map(|&r| role(r))).name(format!("P{n}"))
    };
    let roster: Vec<_> = (1..).zip(held).map(member).collect();
    let roles = [(3, "Origin"), (7, "S1"), (20, "they/them")]
        .map(|(n, name)| (role(n), Tribe::new().name(name)));
    let file = CastBotFile::parse(FILE.as_bytes()).unwrap();
    guild.import_castbot(&file.guilds()[0], Some(&roster), &roles).unwrap()
}

/// Each castlist as `Name: 1 2 (3)`, by the last digits of its tribes' ids. Tribe 3 is history.
fn listed(guild: &Guild) -> Vec<String> {
    let castlists = guild.castlists().map(|castlist| {
        let tribes = guild.tribes_on(castlist).into_iter().map(|tribe| match tribe.id % 100 {
            id if tribe.is_former => format!(" ({id})"),
            id => format!(" {id}"),
        });
        format!("{}:{}", castlist.name(), tribes.collect::<String>())
    });
    castlists.collect()
}

/// What the notes of one kind are about, with ids cut to their last two digits.
fn subjects(report: &ImportReport, kind: NoteKind) -> Vec<&str> {
    let notes = report.notes.iter().filter(|note| note.kind() == kind);
    let subjects = notes.filter_map(|note| note.subject());
    subjects
        .map(|key| if key.parse::<u64>().is_ok() { &key[key.len() - 2..] } else { key })
        .collect()
}

/// A file with this one guild, in which `"#1"` stands for role 1 and `"@1"` for user 1.
fn file_of(guild: &Value) -> String {
    (1..10).fold(format!(r#"{{"1": {guild}}}"#), |text, n| {
        text.replace(&format!("\"#{n}\""), &format!("\"{}\"", role(n)))
            .replace(&format!("\"@{n}\""), &format!("\"{}\"", user(n)))
    })
}

fn imported(data: &Value) -> (Guild, ImportReport) {
    let mut guild = Guild::new();
    let report = import(&mut guild, &file_of(data));
    (guild, report)
}
