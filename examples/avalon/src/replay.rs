//! Recorded games, played through the state machine.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Write},
    path::Path,
};

use serde::Deserialize;
use serde_json::json;
use showrunner_avalon::{Card, DealSetup, Game, Move, Outcome, Phase, Role, Vote};

use crate::{Result, printable};

/// The longest possible game takes under 2 KiB.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Players are seat numbers, from 0.
#[derive(Deserialize)]
struct Record {
    roles: Vec<Role>,
    assassin: Option<usize>,
    quests: Vec<QuestRecord>,
    target: Option<usize>,
}

#[derive(Deserialize)]
struct QuestRecord {
    /// The leader, the team, and who approved.
    proposals: Vec<(usize, Vec<usize>, Vec<usize>)>,
    failed_by: Option<Vec<usize>>,
}

pub(crate) fn run(out: &mut impl Write, path: &Path, json: bool) -> Result {
    let unreadable = |error| format!("cannot read {}: {error}", path.display());
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    loop {
        let mut line = Vec::new();
        let mut limited = file.by_ref().take(MAX_LINE_BYTES as u64);
        if limited.read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            return Ok(());
        }
        let result = if line.len() == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            file.skip_until(b'\n').map_err(unreadable)?;
            Err(format!("the line is longer than {MAX_LINE_BYTES} bytes").into())
        } else if line.trim_ascii().is_empty() {
            continue;
        } else {
            replay(&line)
        };
        match (result, json) {
            (Ok(outcome), true) => writeln!(out, "{}", serde_json::to_string(&outcome)?),
            (Ok(outcome), false) => writeln!(out, "{outcome}"),
            (Err(error), true) => writeln!(out, "{}", json!({"error": error.to_string()})),
            (Err(error), false) => writeln!(out, "error: {}", printable(&error.to_string())),
        }?;
    }
}

fn replay(line: &[u8]) -> Result<Outcome> {
    let record: Record = serde_json::from_slice(line)?;
    let mut setup = DealSetup::new(record.roles.iter().copied().enumerate());
    if let Some(assassin) = record.assassin {
        setup = setup.assassin(assassin);
    }
    let deal = setup.check()?;
    let first = record.quests.first().and_then(|quest| quest.proposals.first());
    let mut game = Game::with_leader(deal, &first.ok_or("the record has no proposal")?.0)?;

    for (number, quest) in (1..).zip(&record.quests) {
        replay_quest(&mut game, quest).map_err(|error| format!("quest {number}: {error}"))?;
    }
    if let Some(target) = record.target {
        let assassin = game.deal().secrets().assassin.ok_or("a target, but no assassin")?;
        play(&mut game, assassin, &Move::Assassinate(target))?;
    }
    Ok(game.game_over_view().ok_or("the record stops before the game is over")?.outcome)
}

fn replay_quest(game: &mut Game<usize>, quest: &QuestRecord) -> Result {
    let everyone = game.deal().players().to_vec();
    if quest.proposals.is_empty() {
        return Err("it has no proposal".into());
    }
    for (leader, team, approving) in &quest.proposals {
        play(game, *leader, &Move::Propose(team.clone()))?;
        answer(game, &everyone, approving, [Vote::Approve, Vote::Reject].map(Move::Vote))?;
    }
    match (game.phase(), quest.failed_by.as_deref()) {
        (Phase::Quest { team, .. }, Some(failing)) => {
            answer(game, &team, failing, [Card::Fail, Card::Success].map(Move::Quest))
        }
        (Phase::Quest { .. }, None) => Err("a team was sent, but failed_by is missing".into()),
        (Phase::Over(_), None | Some([])) => Ok(()),
        _ => Err("no team was approved".into()),
    }
}

/// Those `listed` give the first answer, and the rest of those `asked` give the other. The game
/// refuses anybody who is listed twice, or was not asked.
fn answer(
    game: &mut Game<usize>,
    asked: &[usize],
    listed: &[usize],
    [first, other]: [Move<usize>; 2],
) -> Result {
    listed.iter().try_for_each(|&seat| play(game, seat, &first))?;
    let mut rest = asked.iter().filter(|seat| !listed.contains(seat));
    rest.try_for_each(|&seat| play(game, seat, &other))
}

fn play(game: &mut Game<usize>, seat: usize, action: &Move<usize>) -> Result {
    let played = game.play(&seat, game.step(), action);
    played.map(drop).map_err(|error| format!("seat {seat}: {error}").into())
}
