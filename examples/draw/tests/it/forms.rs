//! Rosters as forms and surveys export them.

use crate::{lines, notes, players, run};

const ANSWERS: &str = "2026-05-02 09:00,Mira\n2026-05-02 09:30,Noel\n";

fn refusal(text: &str) -> String {
    run(text, &["--tribes=1"]).unwrap_err()
}

#[test]
fn the_further_headings_of_a_survey_are_not_players() {
    let ids = r#""{""ImportId"":""endDate""}","{""ImportId"":""QID7""}""#;
    let qualtrics = format!("EndDate,Name\nEnd Date,Nickname\n{ids}\n{ANSWERS}");
    let survey_monkey = format!("End Date,Name\n,Open-Ended Response\n{ANSWERS}");
    for export in [qualtrics, survey_monkey] {
        assert_eq!(players(&export, &[]), ["Mira", "Noel"]);
        assert!(notes(&export, &["--tribes=1"]).contains("line 2 is more of the survey's"));
    }
}

#[test]
fn rows_that_may_not_be_people_are_refused_with_their_line() {
    for second in ["End Date,Nickname", ",Who are you then?", ",Your name", "When did you end?,N"] {
        let error = refusal(&format!("EndDate,Name\n{second}\n{ANSWERS}"));
        assert!(error.contains("line 2: this looks like more headings"), "{error}");
    }
    let trial = "Status,Name\nIP Address,Mira\nSurvey Preview,test\n";
    assert!(refusal(trial).contains("line 3: a \"Survey Preview\""));
    assert_eq!(players("Name,Captain,Age\nWho?,Captain,n/a\nNoel,,30\n", &[]), ["Noel", "Who?"]);
}

#[test]
fn a_row_counter_is_not_a_name() {
    let form = "Id,Name\n2,Mira\n5,Noel\n";
    assert_eq!(players(form, &[]), ["Mira", "Noel"]);
    assert!(notes(form, &["--tribes=1"]).contains("\"Id\" numbers the rows"));
    assert_eq!(players(form, &["--id-column=id"]), ["2", "5"]);
    assert_eq!(players(form, &["--together=2,5"]), ["2", "5"]);
    assert_eq!(players("id,name\n80351110224678912,Mira\n", &[]), ["80351110224678912"]);

    let anonymous = "Id,Name,Who is it\n1,,Mira\n2,,Noel\n";
    assert!(notes(anonymous, &["--tribes=1"]).contains("give --id-column"));
}

#[test]
fn one_person_twice_is_refused_with_both_lines() {
    for again in ["Mira", "MIRA", " mira ", "Ｍira"] {
        let error = refusal(&format!("ID,Name\n1,Mira\n2,Noel\n3,{again}\n"));
        assert!(error.contains("line 4:") && error.contains("first on line 2"), "{error}");
    }
    let renamed = "Name,E-mail\nMira,m@example.org\nMira K,M@example.org\n";
    assert!(notes(renamed, &["--tribes=1"]).contains("lines 2 and 3 have the same e-mail"));
}

#[test]
fn a_cell_is_split_only_on_request() {
    let flags = ["--json", "--tribes=2", "--count", "--bounds=Jobs=Cook:0-1"];
    let split = [&flags[..], &["--several=jobs"]].concat();
    for both in ["Diver;Cook", "\"Diver, cook\"", "Cook; Diver;", "Cook;Cook"] {
        let form = format!("Name,Jobs\nMira,Cook\nNoel,{both}\nOmar,Diver\nPia,Scout;Diver\n");
        assert_eq!(lines(run(&form, &flags))[0]["count"], "6");
        let note = notes(&form, &flags);
        assert!(note.contains("line 3") && note.contains("--several \"Jobs\""), "{note}");
        assert_eq!(lines(run(&form, &split))[0]["count"], "4", "{both}");
        assert_eq!(notes(&form, &split), "");
    }
    let none_ticked = "Name,Jobs\nMira,Cook\nNoel,Cook\nOmar,\nPia,\n";
    assert_eq!(lines(run(none_ticked, &split))[0]["count"], "4");
    let misspelt = run(none_ticked, &["--tribes=2", "--several=Job"]).unwrap_err();
    assert!(misspelt.contains("no column is headed \"Job\""));
}

#[test]
fn a_comma_can_be_part_of_a_value() {
    let towns =
        "Name,Town\nMira,\"Reno, NV\"\nNoel,\"Reno, NV\"\nOmar,\"Ely, NV\"\nPia,\"Ely, NV\"\n";
    let flags = ["--json", "--tribes=2", "--count", "--bounds=Town=Reno, NV:0-1"];
    assert_eq!(lines(run(towns, &flags))[0]["count"], "4");
    assert_eq!(notes(towns, &flags), "");

    let listed = towns.replacen("\"Reno, NV", "\"Oslo;Reno, NV", 1);
    assert_eq!(lines(run(listed, &[&flags[..], &["--several=Town"]].concat()))[0]["count"], "4");
}

#[test]
fn a_problem_can_list_several_values() {
    let problem = r#"{"rules": {"spread": ["jobs"]}, "players": [
        {"id": "Mira", "categories": {"jobs": ["cook", "diver"]}},
        {"id": "Noel", "categories": {"jobs": "cook"}},
        {"id": "Omar", "categories": {"jobs": ["diver"]}},
        {"id": "Pia", "categories": {"jobs": []}}]}"#;
    assert_eq!(lines(run(problem, &["--json", "--count", "--tribes=2"]))[0]["count"], "2");
}
