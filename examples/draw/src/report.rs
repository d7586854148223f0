//! What the program prints, for people or as a line of JSON for each draw.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value, json};
use showrunner_swap::{Count, DrawError, EstimatedOdds, Method, Odds};

use crate::{Draw, Plan, Result};

/// Past this many players the odds of pairs would run to millions, and are left out.
const MOST_FOR_PAIRS: usize = 200;
/// The most players, and the most forced facts, that the odds list.
const MOST_LISTED: usize = 1000;

/// Prints text that may quote the input, whose control characters must not reach the terminal.
pub(crate) fn say(out: &mut dyn Write, text: impl Display) -> Result {
    let is_unsafe = |c: char| {
        (c.is_control() && c != '\n')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    Ok(writeln!(out, "{}", text.to_string().replace(is_unsafe, "\u{fffd}"))?)
}

/// Says how something doubtful in the input was read.
pub(crate) fn warn(text: impl Display) {
    let _ = say(&mut std::io::stderr(), format_args!("note: {text}"));
}

fn one_line(name: &str) -> String {
    name.replace('\n', " ")
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Drawn,
    Infeasible,
    Unknown,
}

#[derive(Serialize)]
struct Line<'a> {
    status: Status,
    tribes: &'a BTreeMap<&'a str, Vec<&'a str>>,
    uniform: bool,
    count: Option<&'a str>,
    elapsed_ms: f64,
    #[serde(flatten)]
    extras: Map<String, Value>,
}

pub(crate) struct Report<'a> {
    out: &'a mut dyn Write,
    json: bool,
    /// The library's work that all the draws share.
    preparation: Duration,
    count: Option<String>,
    /// More fields for the next line of JSON.
    extras: Map<String, Value>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, json: bool) -> Self {
        Self { out, json, preparation: Duration::ZERO, count: None, extras: Map::new() }
    }

    pub(crate) fn timed<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = work();
        self.preparation += start.elapsed();
        result
    }

    /// A sentence for people, or a field for the next line of JSON.
    pub(crate) fn note(&mut self, field: &str, value: Value, sentence: impl Display) -> Result {
        self.extras.insert(field.to_owned(), value);
        self.say(sentence)
    }

    /// Ends a report that has notes and no draw.
    pub(crate) fn end_notes(&mut self) -> Result {
        if self.json {
            writeln!(self.out, "{}", json!(self.extras))?;
        }
        Ok(())
    }

    fn say(&mut self, text: impl Display) -> Result {
        if self.json { Ok(()) } else { say(self.out, text) }
    }

    pub(crate) fn past_limit(&mut self, what: &str) -> Result {
        self.say(format_args!("The work limit ran out before the {what}."))
    }

    pub(crate) fn count(&mut self, count: &Count) -> Result {
        self.count = Some(count.to_string());
        self.say(format_args!("Allocations that obey the rules: {count}"))
    }

    /// Lists each player's chances. Gives those of the tribes and of the tribemates, as JSON.
    fn chances<Chance: Display>(
        &mut self,
        draw: &Draw,
        of_tribe: impl Fn(&String, &String) -> Option<Chance>,
        of_mate: impl Fn(&String, &String) -> Option<Chance>,
        to_json: impl Fn(&Chance) -> Value,
    ) -> Result<[Map<String, Value>; 2]> {
        let players = draw.players();
        let others = if players.len() <= MOST_FOR_PAIRS { players } else { &[] };
        let (mut placed, mut together) = (Map::new(), Map::new());
        for player in players.iter().take(MOST_LISTED) {
            let tribes = draw.tribes().iter().map(|tribe| (tribe, of_tribe(player, tribe)));
            let mates = others.iter().filter(|other| *other != player);
            let mates = mates.map(|other| (other, of_mate(player, other)));
            let rows: [Vec<_>; 2] = [tribes.collect(), mates.collect()];
            self.say(one_line(player))?;
            for ((word, table), row) in
                [("on", &mut placed), ("with", &mut together)].into_iter().zip(rows)
            {
                let row = || row.iter().filter_map(|(id, chance)| Some((*id, chance.as_ref()?)));
                let shown: Vec<_> = row().map(|(id, p)| format!("{} {p}", one_line(id))).collect();
                if !shown.is_empty() {
                    self.say(format_args!("  {word} {}", shown.join(", ")))?;
                    table.insert(player.clone(), row().map(|(id, p)| (id, to_json(p))).collect());
                }
            }
        }

        if players.len() > MOST_LISTED {
            self.say(format_args!("and {} more players", players.len() - MOST_LISTED))?;
        }
        Ok([placed, together])
    }

    pub(crate) fn estimated_odds(
        &mut self,
        draw: &Draw,
        odds: &EstimatedOdds<String, String>,
    ) -> Result {
        let draws = odds.draws();
        self.say(format_args!(
            "\nChance of each tribe, and of each tribemate, estimated from {draws} draws:"
        ))?;
        let [tribes, together] = self.chances(
            draw,
            |player, tribe| odds.on_tribe(player, tribe),
            |player, other| odds.together(player, other),
            |estimate| json!({"chance": estimate.to_f64(), "margin": estimate.margin()}),
        )?;
        self.note(
            "estimated_odds",
            json!({"draws": draws, "tribes": tribes, "together": together}),
            "\nThese are not exact. About 19 in 20 are within their margin.\n",
        )
    }

    pub(crate) fn odds(&mut self, draw: &Draw, odds: &Odds<String, String>) -> Result {
        self.say("\nChance of each tribe, and of each tribemate:")?;
        let [on_tribe, together] = self.chances(
            draw,
            |player, tribe| odds.on_tribe(player, tribe),
            |player, other| odds.together(player, other),
            |chance| json!(chance.to_f64()),
        )?;
        let forced = odds.forced().take(MOST_LISTED).map(|fact| one_line(&fact.to_string()));
        let forced: Vec<String> = forced.collect();
        let sentence = match forced.len() {
            0 => "\nThe rules force nothing.\n".to_owned(),
            MOST_LISTED => format!("\nThe rules force, among others:\n  {}\n", forced.join("\n  ")),
            _ => format!("\nThe rules force:\n  {}\n", forced.join("\n  ")),
        };
        self.note(
            "odds",
            json!({"tribes": on_tribe, "together": together, "forced": forced}),
            sentence,
        )
    }

    pub(crate) fn plan(&mut self, plan: &Plan, gap: Option<f64>, took: Duration) -> Result {
        let mut tribes = BTreeMap::<&str, Vec<&str>>::new();
        for (player, tribe) in plan.allocation() {
            tribes.entry(tribe).or_default().push(player);
        }
        for tribe in plan.tribes() {
            let players = tribes.entry(tribe).or_default();
            players.sort_unstable();
            if !self.json {
                self.say(one_line(&format!(
                    "{tribe} ({}): {}",
                    players.len(),
                    players.join(", ")
                )))?;
            }
        }
        if !plan.leftovers().is_empty() {
            let sentence = one_line(&format!("Left over: {}", plan.leftovers().join(", ")));
            self.note("leftovers", json!(plan.leftovers()), sentence)?;
        }
        match (plan.method(), gap) {
            (Method::Uniform, _) => {
                self.say("Exactly uniform: every valid allocation had the same chance.")?;
            }
            (_, Some(gap)) => {
                let sentence =
                    format!("Balanced, so not uniform: mean strengths are within {gap:.4}.");
                self.note("gap", json!(gap), sentence)?;
            }
            _ => self.say("Not uniform: found by a search, because of the work limit.")?,
        }
        self.line(Status::Drawn, &tribes, plan.is_uniform(), took)
    }

    /// Impossible rules and a spent work limit are answers. Anything else is an error.
    pub(crate) fn no_plan(&mut self, error: DrawError<String, String>) -> Result {
        let status = match &error {
            DrawError::Impossible(conflict) => {
                self.count = Some("0".to_owned());
                let rules = conflict.rules().iter().map(ToString::to_string).collect();
                self.note("conflict", rules, format_args!("Impossible: {error}"))?;
                if let Some(least) = conflict.least_gap() {
                    self.extras.insert("least_gap".to_owned(), json!(least.to_f64()));
                }
                Status::Infeasible
            }
            DrawError::GapNotReached { least, .. } => {
                self.note("least_gap", json!(least.to_f64()), format_args!("Unknown: {error}"))?;
                Status::Unknown
            }
            DrawError::OutOfWork => {
                self.say(format_args!("Unknown: {error}"))?;
                Status::Unknown
            }
            _ => return Err(error.into()),
        };
        self.line(status, &BTreeMap::new(), false, Duration::ZERO)
    }

    fn line(
        &mut self,
        status: Status,
        tribes: &BTreeMap<&str, Vec<&str>>,
        uniform: bool,
        took: Duration,
    ) -> Result {
        let extras = std::mem::take(&mut self.extras);
        let elapsed_ms = (self.preparation + took).as_secs_f64() * 1000.0;
        let line =
            Line { status, tribes, uniform, count: self.count.as_deref(), elapsed_ms, extras };
        if self.json {
            writeln!(self.out, "{}", serde_json::to_string(&line)?)?;
        }
        Ok(())
    }
}
