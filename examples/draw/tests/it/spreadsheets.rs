//! One roster, as different spreadsheets and people save it.

use encoding_rs::{MACINTOSH, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use crate::{ROSTER, notes, players, run};

const FLAGS: [&str; 6] =
    ["--tribes=2", "--seed=1", "--spread=old_tribe", "--count", "--balance", "--apart=Chloé,Inès"];

#[test]
fn ordinary_files_read_alike() {
    let continental = ROSTER.replace(',', ";").replace('.', ",");
    let tabs = ROSTER.replace(',', "\t");
    let forms: [Vec<u8>; 10] = [
        format!("\u{feff}{}", ROSTER.replace('\n', "\r\n")).into(),
        ROSTER.replace('\n', "\r").into(),
        format!("sep=;\n{continental}").into(),
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ROSTER.chars().map(|latin| u8::try_from(latin).unwrap()).collect(),
        format!("Season 3,,,\nName\n\n{ROSTER},,,\n\n").into(),
        ROSTER.replace(',', " ,\u{a0}").replace("Esi ", "\"Esi\"").into(),
        ROSTER.replace('é', "e\u{301}").replacen("Vatu", "\u{ff56}atu.", 2).into(),
        ROSTER.replace("Hiro", "Name,Old tribe,Gender,Strength\nHiro").into(),
        ROSTER.replace('\n', ",\"a note,\nin two lines\"\n").into(),
    ];
    let expected = run(ROSTER, &FLAGS).unwrap();
    for (number, form) in forms.iter().enumerate() {
        assert_eq!(run(form, &FLAGS).as_ref(), Ok(&expected), "form {number}");
    }
}

#[test]
fn doubtful_files_are_refused_with_the_cause() {
    let cases = [
        (ROSTER.replace("Name", "Who"), "give --id-column"),
        (ROSTER.replace("Gender", "Old Tribe"), "two columns"),
        (ROSTER.replace("Old tribe", "Team"), "no column is headed \"old_tribe\""),
        (ROSTER.replace("Esi", "\"Esi"), "line 6: a quote opens"),
        (ROSTER.replace("Esi", ""), "line 6: the row names no player"),
        (ROSTER.replace("71.5", "71,5"), "line 2: the row has more cells"),
        (ROSTER.replace("49", "high"), "line 6: the strength \"high\""),
        (ROSTER.replace("49", "inf"), "Esi is not a finite number"),
        (ROSTER.replace("Esi,Kalo", "Esi,n/a"), "Esi has no \"old_tribe\""),
        (format!("{ROSTER}Total,,,908.75\n"), "line 16: \"Total\" looks like a summary"),
        (format!("{ROSTER}\nSaved on Monday\n"), "line 17: \"Saved on Monday\" could be a note"),
        ("PK\u{3}\u{4}".to_owned(), "save the sheet as CSV"),
    ];
    for (text, cause) in cases {
        let error = run(text, &FLAGS).unwrap_err();
        assert!(error.contains(cause), "{cause:?} is not in {error}");
    }
}

#[test]
fn thousands_are_not_guessed_at() {
    let roster = "name;strength\nAna;1,500\nBo;1,000\n";
    let gap = |flags: &[&str]| run(roster, &[&["--tribes=2", "--balance"], flags].concat());
    assert!(gap(&[]).unwrap_err().contains("line 2: the strength \"1,500\" could have"));
    assert!(gap(&["--decimal-mark=point"]).unwrap().contains("within 500.0"));
    assert!(gap(&["--decimal-mark=comma"]).unwrap().contains("within 0.5"));
}

#[test]
fn a_few_western_names_are_not_taken_for_another_alphabet() {
    let names = "Åsa Björn Chloé François Inès Iñaki João Jürgen Loïc Nicolò O’Neil Søren Zoë Þóra \
                 Œuvre Æsa Élodie Weiß Šimon Žofia Dàm Éé";
    for name in names.split(' ') {
        let text = format!("name\n{name}\n");
        assert_eq!(players(WINDOWS_1252.encode(&text).0, &[]), [name]);
    }
}

#[test]
fn other_encodings_are_guessed_with_a_note_or_named() {
    for (encoding, names) in [
        (WINDOWS_1251, ["Анастасия", "Дмитрий", "Екатерина"]),
        (SHIFT_JIS, ["さくら", "たかし", "ひろみ"]),
    ] {
        let text = format!("name\n{}\n", names.join("\n"));
        let bytes = encoding.encode(&text).0;
        assert_eq!(players(&bytes, &[]), names);
        assert!(notes(&bytes, &["--tribes=1"]).contains(encoding.name()));
    }
    assert_eq!(players(MACINTOSH.encode("name\nZoë\n").0, &["--encoding=macintosh"]), ["Zoë"]);
    assert!(run(ROSTER, &["--encoding=klingon"]).unwrap_err().contains("try utf-8"));

    let unmarked: Vec<u8> = "name\nZoë\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(players(unmarked, &[]), ["Zoë"]);
    assert_eq!(notes(ROSTER, &["--tribes=1"]), "");
}
