//! Each game from start to end, in each language.

use crate::session::{Session, assert_has, messages, run};

const CAST: [&str; 6] = ["ana", "bo", "cy", "dee", "eli", "fay"];

#[derive(Clone, Copy)]
enum Language {
    English,
    Spanish,
}

impl Language {
    fn pick(self, english: &'static str, spanish: &'static str) -> &'static str {
        match self {
            Self::English => english,
            Self::Spanish => spanish,
        }
    }

    fn session(self) -> Session {
        Session::new(&["--seed", "1", "--lang", self.pick("en", "es")])
    }

    fn everyone(self) -> &'static str {
        self.pick("everyone, in #camp", "todos, en #camp")
    }

    fn only(self, who: &str) -> String {
        format!("{} {who}", self.pick("only", "solo"))
    }
}

fn a_swap(language: Language) {
    let (mut chat, t) = (language.session(), |en, es| language.pick(en, es));
    let refusal = chat.say(t("ana: /swap", "ana: /intercambio"));
    assert_has(messages(&refusal, &language.only("ana"))[0], t("Only a host", "Solo un anfitrión"));

    chat.say(t("host: /castlists", "host: /elencos"));
    chat.say(t("host: choose Active", "host: elegir Elenco activo"));
    let form = chat.say(t("host: click Swap/Merge", "host: pulsar Intercambio/Fusión"));
    assert_has(&form, t("a form for host", "un formulario para host"));
    let preview =
        chat.say(t("host: submit 1=Ember, Tide 2=Day 1", "host: enviar 1=Ember, Tide 2=Día 1"));
    assert_eq!(messages(&preview, language.everyone()), [""; 0]);

    let ceremony = chat.say(t("host: click Confirm", "host: pulsar Confirmar")) + &chat.say("wait");
    let public = messages(&ceremony, language.everyone());
    assert_eq!(public.len(), 1 + CAST.len() + 1, "{ceremony}");
    assert_has(public[0], t("Drop your buffs!", "¡Fuera pañuelos!"));
    let reveals = &public[1..=CAST.len()];
    for player in CAST {
        assert_eq!(reveals.iter().filter(|it| it.contains(&format!("{player}!"))).count(), 1);
    }
    assert_eq!(reveals.iter().filter(|it| it.contains("Ember")).count(), 3);
    assert_has(public[7], t("swap is complete", "Terminó el intercambio"));

    let castlist = chat.say(t("bo: /season show", "bo: /temporada ver"));
    let castlist = castlist + &chat.say(t("bo: click Next", "bo: pulsar Siguiente"));
    assert!(
        castlist.contains("Ember") && castlist.contains("Tide") && !castlist.contains("Reef"),
        "{castlist}"
    );
}

fn a_split_intel_game(language: Language) {
    let (mut chat, t) = (language.session(), |en, es| language.pick(en, es));
    let click = |who: &str, label: &str| format!("{who}: {} {label}", t("click", "pulsar"));
    let choose = |who: &str, what: &str| format!("{who}: {} {what}", t("choose", "elegir"));
    chat.say(t("ana: /avalon open", "ana: /avalon abrir"));
    let players = [&CAST[..], &["gus"]].concat();
    for player in &players[1..] {
        chat.say(&click(player, t("Join", "Unirse")));
    }
    chat.say(&choose("ana", t("Split Intel", "Información dividida")));
    let deal = chat.say(&click("ana", t("Start", "Empezar")));

    let role = |who: &str| messages(&deal, &language.only(who)).concat();
    let certain = t("Certain Evil", "Mal seguro");
    let merlins: Vec<_> = players.iter().filter(|who| role(who).contains(certain)).collect();
    let [merlin] = merlins[..] else { panic!("{deal}") };
    assert_has(&role(merlin), t("Your role: Merlin", "Tu rol: Merlín"));
    assert!(!messages(&deal, language.everyone()).concat().contains(certain));
    let assassin = players.iter().find(|who| role(who).contains('🗡')).unwrap();

    let mut board = deal.clone();
    for size in [2, 3, 3] {
        let asks = |who: &&&str| board.contains(&format!("@{who}, {}", t("propose", "propón")));
        let leader = players.iter().find(asks).unwrap_or_else(|| panic!("{board}"));
        chat.say(&click(leader, t("Choose team", "Elegir equipo")));
        chat.say(&choose(leader, &players[..size].join(", ")));
        for player in &players {
            chat.say(&click(player, t("Approve", "Aprobar")));
        }
        for player in &players[..size] {
            board = chat.say(&click(player, t("Success", "Éxito")));
        }
    }
    chat.say(&click(assassin, t("Name Merlin", "Señalar a Merlín")));
    chat.say(&choose(assassin, merlin));
    let ending = chat.say(&click(assassin, t("Strike", "Atacar")));
    let ending = messages(&ending, language.everyone()).concat();
    assert_has(&ending, t("Evil wins: the assassin found", "Gana el mal: el asesino encontró"));
    assert_has(&ending, t("Mixed Group", "Pareja mixta"));
}

fn a_rotation(language: Language) {
    let (mut chat, t) = (language.session(), |en, es| language.pick(en, es));
    chat.say(t("ana: /rotation start pen turn=90s", "ana: /rotacion empezar pen turno=90s"));
    let join = |player| chat.say(&format!("{player}: {}", t("/rotation join", "/rotacion unirse")));
    assert!(!["ana", "bo", "cy"].map(join).concat().contains("pen: @ana"));
    let first = chat.say(t("ana: click First turn", "ana: pulsar Primer turno"));
    assert_has(&first, "pen: @ana");
    assert_has(&first, t("This turn ends in ", "Este turno termina dentro de "));

    let refusal = chat.say(t("cy: click Next turn", "cy: pulsar Siguiente turno"));
    assert_has(messages(&refusal, &language.only("cy"))[0], t("Only the holder", "Solo quien"));
    assert_has(&chat.say(t("wait 100", "esperar 100")), "pen: @bo");
    assert_has(&chat.say(t("bo: click Next turn", "bo: pulsar Siguiente turno")), "pen: @cy");
    let end = chat.say(t("host: /rotation end", "host: /rotacion terminar"));
    assert_has(messages(&end, language.everyone())[0], t("with round 3", "en la ronda 3"));
}

#[test]
fn a_swap_in_english() {
    a_swap(Language::English);
}

#[test]
fn a_swap_in_spanish() {
    a_swap(Language::Spanish);
}

#[test]
fn a_split_intel_game_in_english() {
    a_split_intel_game(Language::English);
}

#[test]
fn a_split_intel_game_in_spanish() {
    a_split_intel_game(Language::Spanish);
}

#[test]
fn a_rotation_in_english() {
    a_rotation(Language::English);
}

#[test]
fn a_rotation_in_spanish() {
    a_rotation(Language::Spanish);
}

const BEGIN_A_SWAP: [&str; 5] = [
    "host: /castlists",
    "host: choose Active",
    "host: click Swap/Merge",
    "host: submit 1=Ember, Tide 2=Day 1",
    "host: click Confirm",
];

#[test]
fn the_end_of_the_input_lets_a_ceremony_finish_but_waits_for_no_timed_rotation() {
    let rotation =
        "a: /rotation start turn=10s\na: click Join\nb: click Join\na: click First turn\n";
    let output = run(&[], rotation.to_owned() + &BEGIN_A_SWAP.join("\n"));
    assert!(output.status.success());
    assert_has(&String::from_utf8(output.stdout).unwrap(), "swap is complete");
}

#[test]
fn a_database_keeps_a_season_its_language_and_a_ceremony_through_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my games.db");
    let arguments = ["--db", file.to_str().unwrap()];
    let mut chat = Session::new(&arguments);
    for line in ["/season add-tribe Reef", "/castlists", "choose Active", "click Place players"] {
        chat.say(&format!("host: {line}"));
    }
    chat.say("host: choose Reef");
    chat.say("host: choose 2: ana, bo, cy");
    chat.say("host: /season add-tribe la Duna");
    chat.say("host: /season add-player Dee La Duna");
    let before = BEGIN_A_SWAP.map(|line| chat.say(line)).concat() + &chat.say("wait 20");
    assert!(!before.contains("swap is complete"));
    drop(chat);

    let after = run(&[&arguments[..], &["--lang", "es"]].concat(), "").stdout;
    let after = String::from_utf8(after).unwrap();
    assert_has(&after, "Terminó el intercambio");
    for player in &CAST[..4] {
        assert_eq!(
            format!("{before}{after}").matches(&format!("{player}!")).count(),
            1,
            "{player}"
        );
    }
    let castlist = Session::new(&arguments).say("bo: /season show");
    assert_has(&castlist, "solo bo");
    // The first page is that of the tribe which the reader drew.
    assert!(castlist.contains("Ember · 2") || castlist.contains("Tide · 2"), "{castlist}");
}
