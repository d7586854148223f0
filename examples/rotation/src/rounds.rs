//! Plays a config for a number of rounds.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Write},
    path::Path,
    time::SystemTime,
};

use rand::{SeedableRng, rngs::StdRng};
use serde::Serialize;
use showrunner_rotation::{
    Command, MAX_CONFIG_BYTES, MAX_TEAMS, RotationSetup, Rules, Scope, Status,
};

use crate::{Args, Outcome, print_standings, printable};

#[derive(Serialize)]
struct Round<'a> {
    round: u64,
    roles: BTreeMap<&'a str, &'a str>,
}

pub(crate) fn play(config: &Path, args: &Args, out: &mut impl Write) -> Outcome {
    let text = read(config).map_err(|error| format!("{}: {error}", config.display()))?;
    let rng = &mut args.seed.map_or_else(rand::make_rng, StdRng::seed_from_u64);
    let mut now = SystemTime::now();
    let mut table = seat(Rules::from_json(&text)?, args)?.start(now, rng)?;
    if table.round() == 0 {
        table.advance(table.turn(), now, rng)?;
    }
    while (1..=args.rounds).contains(&table.round()) && !table.is_over() {
        let round = table.round();
        let roles: BTreeMap<_, _> = table.players().map(|it| (&**it.id, it.role)).collect();
        let line = if args.json {
            serde_json::to_string(&Round { round, roles })?
        } else {
            let roles: Vec<_> = roles.iter().map(|(name, role)| format!("{name} {role}")).collect();
            printable(&format!("Round {round}: {}", roles.join(", ")))
        };
        writeln!(out, "{line}")?;

        // The players are all here, so a table that pauses when idle has no cause to.
        table.play(Command::SignOfLife, now, rng)?;
        // Time is only an argument, so a timed turn needs no waiting.
        let end = if table.deadline().is_some() { Command::Tick } else { Command::Advance };
        now = table.deadline().unwrap_or(now);
        if table.play(end(table.turn()), now, rng)?.status == Status::Waiting {
            break;
        }
    }
    if table.is_over() && !args.json {
        print_standings(&table.standings(), out)?;
    }
    if table.is_waiting() {
        let (minimum, seated) = (table.rules().min_players(), table.players().count());
        writeln!(
            io::stderr(),
            "Waiting: this game needs {minimum} in --players, and has {seated}."
        )?;
    }
    Ok(())
}

fn read(config: &Path) -> Outcome<String> {
    let mut bytes = Vec::new();
    File::open(config)?.take(MAX_CONFIG_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_CONFIG_BYTES {
        return Err(format!("over the limit of {MAX_CONFIG_BYTES} bytes").into());
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    Ok(text.ok_or("not UTF-8 text; save it as UTF-8")?)
}

fn seat(rules: Rules, args: &Args) -> Outcome<RotationSetup<String>> {
    let mut players: Vec<_> = args.players.iter().map(|name| name.trim()).collect();
    players.retain(|name| !name.is_empty());
    let teams = teams(&players, &args.teams)?;
    if teams.is_empty() && !players.is_empty() && rules.scope() != Scope::Everyone {
        return Err("this config rotates by team; add --teams 2, or --teams a=red,b=blue,…".into());
    }
    let mut setup = RotationSetup::new(rules);
    for player in players {
        setup = match teams.get(player) {
            Some(team) => setup.team(team.clone(), [player.into()]),
            None => setup.players([player.into()]),
        };
    }
    for (player, score) in pairs("--scores", "PLAYER=NUMBER", &args.scores)? {
        let score =
            score.parse().map_err(|_| format!("--scores: {score:?} is not a whole number"))?;
        setup = setup.scores([(player.into(), score)]);
    }
    Ok(setup)
}

fn teams<'a>(players: &[&'a str], given: &'a [String]) -> Outcome<BTreeMap<&'a str, String>> {
    if let [count] = given
        && let Ok(count) = count.parse::<usize>()
    {
        if !(1..=MAX_TEAMS).contains(&count) {
            return Err(format!("--teams: a number of teams is from 1 to {MAX_TEAMS}").into());
        }
        return Ok(players
            .iter()
            .copied()
            .zip((1..=count).cycle().map(|it| it.to_string()))
            .collect());
    }
    let teams = pairs("--teams", "PLAYER=TEAM, or one number", given)?;
    if let Some(stranger) = teams.keys().find(|name| !players.contains(name)) {
        return Err(format!("--teams: {stranger:?} is not in --players").into());
    }
    Ok(teams.into_iter().map(|(player, team)| (player, team.to_owned())).collect())
}

fn pairs<'a>(flag: &str, form: &str, given: &'a [String]) -> Outcome<BTreeMap<&'a str, &'a str>> {
    let mut pairs = BTreeMap::new();
    for pair in given {
        let (player, value) =
            pair.rsplit_once('=').ok_or(format!("{flag}: write {pair:?} as {form}"))?;
        if pairs.insert(player.trim(), value.trim()).is_some() {
            return Err(format!("{flag} lists {player:?} more than once").into());
        }
    }
    Ok(pairs)
}
