//! The catalogues: the built-in ones, and a bot's own.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use showrunner_screens::{Screens, ScreensError, Span, Style, Text, Wording, msg};

use crate::variants::sources;

fn built_in(language: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("locales").join(language);
    let files = fs::read_dir(folder).unwrap().map(|file| fs::read_to_string(file.unwrap().path()));
    files.map(Result::unwrap).collect::<Vec<_>>().join("\n")
}

/// Each message's id, and the rest of it.
fn messages(catalogue: &str) -> Vec<(&str, String)> {
    let mut messages: Vec<(&str, String)> = Vec::new();
    for line in catalogue.lines() {
        match line.split_once(" =") {
            Some((id, rest)) if line.starts_with(char::is_lowercase) => {
                messages.push((id, rest.into()));
            }
            _ if line.starts_with(' ') => messages.last_mut().unwrap().1.push_str(line),
            _ => {}
        }
    }
    messages
}

fn say(wording: Wording, text: &Text, locale: &str) -> String {
    Screens::<u64, u64>::new().wording(wording).say(text, locale).to_string()
}

#[test]
fn the_built_in_catalogues_pass_a_bots_checks_and_have_the_same_messages() {
    let [english, spanish] = ["en", "es"].map(|language| {
        let catalogue = built_in(language);
        if let Err(error) = Wording::new().add(language, &catalogue) {
            panic!("{}", error.to_string().replace("; `", "\n`"));
        }
        assert!(
            !catalogue.contains("`/"),
            "name a command with COMMAND(), so that it can be renamed"
        );
        messages(&catalogue).into_iter().map(|(id, _)| id.to_owned()).collect::<BTreeSet<_>>()
    });
    let in_one: Vec<_> = english.symmetric_difference(&spanish).collect();
    assert!(in_one.is_empty(), "these are in one language only: {in_one:?}");
    assert!(!english.iter().any(|id| id.starts_with("bot-")));
}

/// This reaches the messages that no scenario happens to show.
#[test]
fn every_message_that_the_code_names_is_there_and_is_given_its_arguments() {
    let catalogues = [built_in("en"), built_in("es")];
    let messages: Vec<_> = catalogues.iter().flat_map(|it| messages(it)).collect();
    let (mut problems, mut calls) = (Vec::new(), 0);
    for source in sources("showrunner-screens") {
        let code: String =
            source.lines().map(str::trim).filter(|it| !it.starts_with("//")).collect();
        for call in code.split("msg!(\"").skip(1) {
            let (id, rest) = call.split_once('"').unwrap();
            let versions: Vec<_> = messages.iter().filter(|(known, _)| *known == id).collect();
            problems.extend(versions.is_empty().then(|| format!("{id} is missing")));
            // A nested call ends `rest` early, so look in all that follows this one.
            let arguments = &code[code.find(&format!("msg!(\"{id}\"{rest}")).unwrap()..];
            let mut depth = 0;
            let end = arguments.find(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                c == ')' && depth == 0
            });
            for variable in versions.iter().flat_map(|(_, text)| text.split('$').skip(1)) {
                let name =
                    variable.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                let is_given = arguments[..end.unwrap()].contains(&format!("{name} ="));
                problems.extend((!is_given).then(|| format!("{id} is not given ${name}")));
            }
            calls += 1;
        }
    }
    assert!(calls > 400 && problems.is_empty(), "of {calls} calls: {problems:#?}");
}

#[test]
fn every_command_is_described_in_both_languages() {
    let screens = Screens::<u64, u64>::new();
    for command in ["en", "es"].into_iter().flat_map(|locale| screens.commands(locale)) {
        assert!(!command.description.is_empty(), "{}", command.key);
        let options = command.parameters.iter().flat_map(|it| &it.parameters);
        for parameter in command.parameters.iter().chain(options) {
            let labels = parameter.choices.iter().map(|(_, label)| label);
            let is_described = labels.chain([&parameter.description]).all(|it| !it.is_empty());
            assert!(is_described, "{} {}", command.key, parameter.key);
        }
    }
}

#[test]
fn a_reader_gets_their_region_then_their_language_then_english() {
    let wording = Wording::new().add("es-MX", "refresh = Recargar").unwrap();
    let wording = wording.add("pt_br", "refresh = Atualizar").unwrap();
    for (locale, refresh, back) in [
        ("es-MX", "Recargar", "Volver"),
        ("es-ES", "Actualizar", "Volver"),
        ("PT", "Atualizar", "Back"),
        ("ja", "Refresh", "Back"),
        ("", "Refresh", "Back"),
    ] {
        let said = [msg!("refresh"), msg!("back")].map(|text| say(wording.clone(), &text, locale));
        assert_eq!(said, [refresh, back], "{locale}");
    }
}

#[test]
fn a_command_that_is_renamed_in_a_catalogue_keeps_its_description() {
    let wording = Wording::new().add("en", "command-swap = shuffle").unwrap();
    let wording = wording.add("es", "command-swap = mezcla").unwrap();
    let screens = Screens::<u64, u64>::new().wording(wording);
    for (locale, name, start) in [("en", "shuffle", "Set up"), ("es", "mezcla", "Prepara")] {
        let swap = screens.commands(locale).into_iter().find(|it| it.key == "swap").unwrap();
        assert!(swap.name == name && swap.description.starts_with(start), "{swap:?}");
        let hint = screens.say(&msg!("ceremony-blocked-elsewhere"), locale).to_string();
        assert!(hint.contains(&format!("/{name} ")), "{hint}");
    }
}

#[test]
fn a_language_has_its_own_plurals() {
    let polish = "players = { $count ->\n [one] gracz\n [few] graczy kilku\n *[other] graczy\n }";
    let wording = Wording::new().add("pl", polish).unwrap();
    let said = [1, 3, 5].map(|count| say(wording.clone(), &msg!("players", count = count), "pl"));
    assert_eq!(said, ["gracz", "graczy kilku", "graczy"]);
    assert_eq!(
        say(wording, &msg!("players", count = u64::MAX), "en"),
        "18446744073709551615 players"
    );
}

#[test]
fn a_catalogue_saved_on_windows_reads_like_any_other() {
    let wording = Wording::new()
        .add("fr", "\u{feff}refresh =\r\n    Un\r\n    Deux\r\nback = Retour\r\n")
        .unwrap();
    assert_eq!(say(wording.clone(), &msg!("refresh"), "fr"), "Un\nDeux");
    assert_eq!(say(wording, &msg!("back"), "fr"), "Retour");
}

#[test]
fn a_broken_catalogue_is_refused_with_each_message_at_fault() {
    let broken = r#"
refresh = Actualiser
hub-title = ## { $nope
hub-titel = Distributions
back = Retour { $where }
refresh = Encore
next = { previous }
previous = { next }
skip = { -brand } { missing } { SHOUT() }
retry = { COMMAND("seasons") }
command-swap = Échange de tribus
bot-only-in-french = Bonjour
"#;
    let error = Wording::new().add("fr", broken).unwrap_err();
    insta::assert_snapshot!(Text::join(
        error.problems().iter().map(|it| Text::literal(it.to_string())),
        "\n"
    ));
    let error = Wording::new().add("not a language", "").unwrap_err().to_string();
    assert!(error.contains("no language tag"), "{error}");
}

#[test]
fn only_the_catalogues_markup_becomes_styles() {
    let text = msg!("draft-picked", tribe = "**{ $player }**", player = "`x`\n# y");
    let said = Screens::<u64, u64>::new().say(&text, "en");
    let spans = [
        Span::Start(Style::Heading(2)),
        Span::Typed("**{ $player }**".into()),
        Span::Words(" picks ".into()),
        Span::Typed("`x` # y".into()),
        Span::End(Style::Heading(2)),
    ];
    assert_eq!(said.spans().cloned().collect::<Vec<_>>(), spans);
}

#[test]
fn only_the_sentence_that_names_a_dropped_command_goes() {
    for (message, left) in [
        ("No game. Run X.", "No game."),
        ("Run X. Then wait.", "Then wait."),
        ("One. Run X! Two, X. Three.", "One. Three."),
        ("Title\n Run X. Then wait.", "Title\nThen wait."),
        ("Title\n Run X.\n More.", "Title\nMore."),
        ("Run X.\n .without = Ask a host.", "Ask a host."),
    ] {
        let source =
            format!("bot-hint = {}", message.replace('X', r#"{ COMMAND("season show") }"#));
        let screens =
            Screens::<u64, u64>::new().wording(Wording::new().add("en", &source).unwrap());
        assert!(screens.say(&msg!("bot-hint"), "en").to_string().contains("/season show"));
        let screens = screens.drop_command("season").unwrap();
        assert_eq!(screens.say(&msg!("bot-hint"), "en").to_string(), left);
    }
}

#[test]
fn a_slip_in_a_change_is_refused_by_name() {
    let new = Screens::<u64, u64>::new;
    for (refused, error) in [
        (new().drop_command("/swap"), ScreensError::UnknownCommand("/swap".into())),
        (new().rename_command("swap", "Big Swap"), ScreensError::BadName("Big Swap".into())),
        (new().rename_command("swap", "season"), ScreensError::RepeatedCommand("season".into())),
        (new().rename_command("swap", "elencos"), ScreensError::RepeatedCommand("elencos".into())),
        (new().change_screen("hub", |_, card| card), ScreensError::UnknownMessage("hub".into())),
    ] {
        assert_eq!(refused.unwrap_err(), error);
    }
}
