//! An evening of Pictionary.

use std::{io::Write, time::SystemTime};

use showrunner_rotation::{Command, Role, Rotation, RotationSetup, RulesSetup, Status, Turn};

use crate::Outcome;

pub(crate) fn play(out: &mut impl Write) -> Outcome {
    let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).role(Role::rest("guesser"));
    let (now, rng) = (SystemTime::now(), &mut rand::rng());
    let setup = RotationSetup::new(rules.min_players(2).check()?).players(["Ana", "Ben", "Cho"]);
    let mut table = setup.start(now, rng)?;
    writeln!(out, "{:<46}{}", "Ana, Ben and Cho sit down.", scene(&table))?;

    // A command that ends a turn names it, as a bot's buttons and timers would.
    let evening = [
        ("Dev joins.", Command::Join("Dev")),
        ("Ana's drawing is guessed.", Command::Advance(Turn::new(1))),
        ("Her timer fires a moment later.", Command::Advance(Turn::new(1))),
        ("Ben quits in the middle of his turn.", Command::Leave("Ben")),
        ("He rejoins, hoping to go again.", Command::Join("Ben")),
        ("Cho refreshes the page.", Command::RestartRound),
        ("Dev's connection drops.", Command::GoAway("Dev")),
        ("Cho's drawing is guessed.", Command::Advance(Turn::new(3))),
        ("Dev is back.", Command::ComeBack("Dev")),
        (
            "The table asks Cho for an encore.",
            Command::Appoint(Turn::new(4), "Cho", "drawer".into()),
        ),
        ("The encore ends.", Command::Advance(Turn::new(5))),
        ("Ana goes home.", Command::Leave("Ana")),
        ("So does Cho.", Command::Leave("Cho")),
        ("Dev drops again.", Command::GoAway("Dev")),
        ("Ben's time runs out.", Command::Advance(Turn::new(6))),
        ("Dev is back.", Command::ComeBack("Dev")),
        ("The next round starts.", Command::Advance(Turn::new(6))),
    ];
    for (event, command) in evening {
        let effect = match table.play(command, now, rng)?.status {
            Status::Stale => "That turn is over: nothing changes.".into(),
            Status::Waiting => "Too few are here: no turn is used.".into(),
            Status::Unchanged => "Nothing changes.".into(),
            _ => scene(&table),
        };
        writeln!(out, "{event:<46}{effect}")?;
    }
    Ok(())
}

fn scene(table: &Rotation<&str>) -> String {
    let drawer = table.holders().first().map_or("nobody", |holder| holder.player);
    let next = table.next_holders().and_then(|next| Some(next.first()?.player));
    format!("Round {}: {drawer} draws, then {}.", table.round(), next.unwrap_or("we wait"))
}
