use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, json};
use showrunner_castlist::{
    CastBotFile, CastBotFileError, CastlistError, MAX_CASTBOT_BYTES, Member,
};

use super::{FILE, Guild, import, listed, role, user};

#[test]
fn a_foreign_file_is_refused_with_its_position() {
    let files: [&[u8]; 10] = [
        b"",
        &FILE.as_bytes()[..200],
        b"name,tribe\nAna,Reef\n",
        b"[1, 2]",
        b"{\n  \"name\": \"some-package\"\n}",
        br#"{"dataType": "safariContent", "guildId": "1", "data": {}}"#,
        br#"{"dataType": "playerData", "data": {}}"#,
        b"{\"1\": {\n\"tribes\": 5}}",
        br#"{"1": {"tribes": {"2": {}, "2": {}}}}"#,
        b"{\"1\": {\"tribes\": {\"2\": {\"castlist\": \"\xc9t\xe9\"}}}}",
    ];
    let errors = files.map(|file| CastBotFile::parse(file).unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    assert_eq!(
        CastBotFile::parse(&vec![0; MAX_CASTBOT_BYTES + 1]).unwrap_err(),
        CastBotFileError::TooLarge
    );
    let at_the_limit = CastBotFile::parse(&vec![0; MAX_CASTBOT_BYTES]);
    assert!(matches!(at_the_limit, Err(CastBotFileError::Foreign { .. })));
    let deep = format!(r#"{{"1": {{"pronounRoleIDs": {}"#, "[".repeat(100_000));
    assert!(matches!(CastBotFile::parse(deep.as_bytes()), Err(CastBotFileError::Foreign { .. })));
}

#[test]
fn the_encodings_that_windows_saves_read_the_same() {
    let units = || "\u{feff}".encode_utf16().chain(FILE.encode_utf16());
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    let mut expected = Guild::new();
    import(&mut expected, FILE);
    for bytes in [little, big, format!("\u{feff}{}", FILE.replace('\n', "\r\n")).into_bytes()] {
        let mut guild = Guild::new();
        guild.import_castbot(&CastBotFile::parse(&bytes).unwrap().guilds()[0], None, &[]).unwrap();
        assert_eq!(guild, expected);
    }
}

#[test]
fn an_import_past_a_limit_changes_nothing() {
    let tribes: Map<_, _> =
        (0..1001).map(|n| (role(n).to_string(), json!({ "castlist": "Big" }))).collect();
    let file =
        CastBotFile::parse(json!({ "1": { "tribes": tribes } }).to_string().as_bytes()).unwrap();
    let mut guild = Guild::new();
    let error = guild.import_castbot(&file.guilds()[0], None, &[]).unwrap_err();
    assert!(matches!(error, CastlistError::TooMany { .. }));
    assert_eq!(guild, Guild::new());
}

#[test]
fn a_list_has_at_most_100_000_entries() {
    for (length, is_read) in [(100_000, true), (100_001, false)] {
        let file = format!(r#"{{"1": {{"pronounRoleIDs": [{}""]}}}}"#, r#""","#.repeat(length - 1));
        assert_eq!(CastBotFile::parse(file.as_bytes()).is_ok(), is_read);
    }
}

#[test]
fn a_file_has_at_most_100_000_guilds() {
    let file = format!(r#"{{{}"1":null}}"#, r#""1":null,"#.repeat(100_000));
    let error = CastBotFile::parse(file.as_bytes()).unwrap_err();
    assert!(error.to_string().contains("more than 100000 guilds"));
}

#[test]
fn tribes_in_a_list_are_refused_and_not_lost() {
    let error = CastBotFile::parse(br#"{"1": {"tribes": [{"castlist": "default"}]}}"#).unwrap_err();
    assert!(error.to_string().contains("expected an object with ids as its keys"), "{error}");
}

#[test]
fn castlists_that_share_a_name_cannot_multiply_a_small_file() {
    let tribes: Map<_, _> =
        (0..450).map(|n| (role(n).to_string(), json!({ "castlist": "Same" }))).collect();
    let castlists: Map<_, _> =
        (0..450).map(|n| (n.to_string(), json!({ "name": "Same" }))).collect();
    let file = json!({ "1": { "tribes": tribes, "castlistConfigs": castlists } }).to_string();
    let file = CastBotFile::parse(file.as_bytes()).unwrap();
    let error = Guild::new().import_castbot(&file.guilds()[0], None, &[]).unwrap_err();
    assert!(matches!(error, CastlistError::TooMany { limit: 200_000, .. }));
}

#[test]
fn a_note_shows_no_control_characters() {
    let tribe = json!({ "castlistIds": ["\u{1b}[2J\n\u{202e}"], "color": "\u{7}".repeat(999) });
    let mut guild = Guild::new();
    let report = import(
        &mut guild,
        &json!({ "1": { "tribes": { role(1).to_string(): tribe } } }).to_string(),
    );
    assert_eq!((report.notes.len(), listed(&guild).len()), (3, 1));
    assert!(report.notes.iter().all(|note| note.to_string().len() < 500));
    assert!(
        !report
            .notes
            .iter()
            .any(|note| note.to_string().contains(['\u{1b}', '\n', '\u{7}', '\u{202e}']))
    );
}

fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
    let keyed = value.as_object().into_iter().flatten().map(|(key, child)| (key.clone(), child));
    let listed =
        value.as_array().into_iter().flatten().enumerate().map(|(i, child)| (i.to_string(), child));
    for (key, child) in keyed.chain(listed) {
        found.push(format!("{at}/{key}"));
        pointers(child, &format!("{at}/{key}"), found);
    }
}

fn odd_values() -> Vec<Value> {
    let texts = [
        "",
        " ",
        "default",
        "global",
        "season_1",
        "pelican",
        "virtual_",
        "virtual_IA",
        "castlist_archive_5",
    ];
    let long = "é".repeat(3000);
    let others = [
        json!(null),
        json!(-1),
        json!(1e300),
        json!(u64::MAX),
        json!(true),
        json!([]),
        json!({}),
        json!(long),
        json!([long, "default", "default"]),
    ];
    texts.map(Value::from).into_iter().chain(others).collect()
}

/// Whatever is accepted can be saved and loaded, and a repeat of it changes nothing.
fn try_import(bytes: &[u8]) -> Result<(), TestCaseError> {
    let roster =
        [Member::new(user(1), [role(1), role(3)]), Member::new(user(2), [role(2), role(4)])];
    for from in CastBotFile::parse(bytes).iter().flat_map(CastBotFile::guilds) {
        let mut guild = Guild::new();
        if guild.import_castbot(from, Some(&roster), &[]).is_ok() {
            let loaded: Guild = serde_json::from_str(&serde_json::to_string(&guild)?)?;
            prop_assert_eq!(&loaded, &guild);
            prop_assert!(!guild.import_castbot(from, Some(&roster), &[])?.changed);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_file_with_mutated_values_is_read_or_refused(edits in prop::collection::vec((any::<Index>(), select(odd_values())), 1..6)) {
        let mut file: Value = serde_json::from_str(FILE)?;
        for (at, value) in edits {
            let mut found = Vec::new();
            pointers(&file, "", &mut found);
            *file.pointer_mut(at.get::<String>(&found)).unwrap() = value;
        }
        try_import(file.to_string().as_bytes())?;
    }

    #[test]
    fn a_file_with_a_mutated_byte_is_read_or_refused(at in any::<Index>(), byte in any::<u8>()) {
        let mut bytes = FILE.as_bytes().to_vec();
        *at.get_mut(&mut bytes) = byte;
        try_import(&bytes)?;
    }
}
