//! A short game of Pictionary. What the players do is scripted, and the library keeps the rest:
//! who draws, the secret word, the scores and the end.

use std::{io::Write, time::SystemTime};

use showrunner_rotation::{
    Command, Length, Role, Rotation, RotationSetup, RulesSetup, Status, Timer, Turn, TurnSecret,
};

use crate::{Outcome, print_standings};

type Name = &'static str;

const WORDS: [&str; 7] = ["otter", "volcano", "kite", "lighthouse", "snail", "trumpet", "igloo"];
const GUESSER_POINTS: i64 = 2;
const DRAWER_POINTS: i64 = 1;

enum Event {
    Guess(Name, &'static str),
    Other(&'static str, Command<Name>),
}

/// A command that ends a turn names it, as a bot's buttons and timers would.
fn evening() -> Vec<Event> {
    use Event::{Guess, Other};
    vec![
        Other("Dev joins.", Command::Join("Dev")),
        Guess("Cho", "beaver"),
        Guess("Ben", "otter"),
        Other("Ana's timer fires a moment later.", Command::Advance(Turn::new(1))),
        Other("Ben quits in the middle of his turn.", Command::Leave("Ben")),
        Other("He rejoins, and still has his points.", Command::Join("Ben")),
        Other("Cho refreshes the page.", Command::RestartRound),
        Other(
            "Her canvas freezes, so she starts over.",
            Command::Restart(Turn::new(3), Timer::Restarts),
        ),
        Other("Dev's connection drops.", Command::GoAway("Dev")),
        Guess("Ana", "kite"),
        Other("Dev is back.", Command::ComeBack("Dev")),
        Other("Ana asks Cho to take over.", Command::Appoint(Turn::new(5), "Cho", "drawer".into())),
        Guess("Ben", "snail"),
        Other("Ana steps out.", Command::GoAway("Ana")),
        Other("So does Cho.", Command::GoAway("Cho")),
        Other("Dev drops again.", Command::GoAway("Dev")),
        Other("Ben's time runs out.", Command::Advance(Turn::new(7))),
        Other("Dev is back.", Command::ComeBack("Dev")),
        Guess("Dev", "trumpet"),
        Other("Cho is back.", Command::ComeBack("Cho")),
        Guess("Cho", "igloo"),
    ]
}

pub(crate) fn play(out: &mut impl Write) -> Outcome {
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).role(Role::rest("guesser"));
    let rules = rules.min_players(2).length(Length::Rounds(5)).keep_places(true).check()?;
    let (now, rng) = (SystemTime::now(), &mut rand::rng());
    let mut table = RotationSetup::new(rules).players(["Ana", "Ben", "Cho"]).start(now, rng)?;
    report("Ana, Ben and Cho sit down.", &scene(&table), out)?;

    let mut words = WORDS.into_iter().cycle();
    for event in evening() {
        // A turn's word goes when the turn ends, unless the round only started over.
        if table.turn_secret().is_none() {
            let word = TurnSecret::new(words.next().unwrap_or_default());
            table.play(Command::SetSecret(table.turn(), word), now, rng)?;
            for member in table.players() {
                if let Some(word) = table.secret_for(member.id) {
                    report("", &format!("Only {} sees the word: {word}.", member.id), out)?;
                }
            }
        }
        let (happening, command) = match event {
            Event::Other(happening, command) => (happening.to_owned(), command),
            Event::Guess(guesser, word) if table.turn_secret() == Some(word) => {
                let points = vec![(guesser, GUESSER_POINTS), (drawer(&table), DRAWER_POINTS)];
                let gains: Vec<_> =
                    points.iter().map(|(who, gain)| format!("{who} +{gain}")).collect();
                let happening = format!("{guesser} guesses {word}: {}.", gains.join(", "));
                (happening, Command::Award(table.turn(), points))
            }
            Event::Guess(guesser, word) => {
                (format!("{guesser} guesses {word}, which is wrong."), Command::SignOfLife)
            }
        };
        let effect = match table.play(command, now, rng)?.status {
            Status::Stale => "That turn is over: nothing changes.".into(),
            Status::Waiting => "Too few are here: no turn is used.".into(),
            Status::Unchanged => "Nothing changes.".into(),
            Status::Ended => "That was the last round.".into(),
            _ => scene(&table),
        };
        report(&happening, &effect, out)?;
    }
    Ok(print_standings(&table.standings(), out)?)
}

fn report(happening: &str, effect: &str, out: &mut impl Write) -> Outcome {
    Ok(writeln!(out, "{happening:<42}{effect}")?)
}

fn drawer(table: &Rotation<Name>) -> Name {
    table.holders().first().map_or("nobody", |holder| holder.player)
}

fn scene(table: &Rotation<Name>) -> String {
    let next = table.next_holders().and_then(|next| Some(next.first()?.player));
    let otherwise = if table.is_last_round() { "the game ends" } else { "we wait" };
    format!("Round {}: {} draws, then {}.", table.round(), drawer(table), next.unwrap_or(otherwise))
}
