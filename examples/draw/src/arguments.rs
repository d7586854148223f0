//! The command line.

use std::num::{IntErrorKind, NonZeroU64};
use std::path::PathBuf;

use clap::{Args, Parser};
use encoding_rs::Encoding;
use showrunner_swap::{DEFAULT_WORK_LIMIT, Digest, MAX_TRIBES, Rule};

use crate::Result;
use crate::problem::Tribe;
use crate::sheet::tidy;
use crate::strength::DecimalMark;

/// Draws players into tribes, exactly uniformly over all the allocations that obey the rules.
///
/// Try: example-draw examples/draw/roster.csv --tribes Luzon,Solana --spread "old tribe" --odds
#[derive(Parser)]
pub(crate) struct Arguments {
    /// A roster as CSV, a problem as JSON, a draw saved by --commit, or a receipt to --verify.
    pub(crate) file: PathBuf,
    /// Makes the run repeatable. Not for --commit, whose secret nobody must be able to guess.
    #[arg(long, conflicts_with = "commit")]
    pub(crate) seed: Option<u64>,
    /// Prints a line of JSON for each draw.
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) wanted: Wanted,
    #[command(flatten)]
    pub(crate) rules: RuleFlags,
    #[command(flatten)]
    pub(crate) columns: Columns,
    #[command(flatten)]
    pub(crate) proof: Proof,
}

#[derive(Args)]
#[command(next_help_heading = "What to work out")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Wanted {
    /// Counts the allocations that obey the rules.
    #[arg(long)]
    pub(crate) count: bool,
    /// Shows the count, everyone's chance of each tribe and tribemate, and what the rules force.
    /// Chances that are past the work limit are estimated.
    #[arg(long, conflicts_with = "balance")]
    pub(crate) odds: bool,
    /// Estimates the chances from many draws, without trying for the exact ones.
    #[arg(long, conflicts_with_all = ["balance", "odds"])]
    pub(crate) estimate_odds: bool,
    /// Evens out the tribes' mean strength, in place of a uniform draw.
    #[arg(long)]
    pub(crate) balance: bool,
    /// Makes this many independent draws from one preparation.
    #[arg(long, value_name = "N", default_value = "1")]
    pub(crate) samples: NonZeroU64,
}

#[derive(Args)]
#[command(
    next_help_heading = "Tribes and rules (lists are comma-separated; quote a name that has a comma)"
)]
pub(crate) struct RuleFlags {
    /// The tribes' names, or how many there are.
    #[arg(long, value_name = "NAMES|N")]
    tribes: Option<String>,
    /// Each tribe's size. Without it they are level.
    #[arg(long, value_name = "N,N", value_delimiter = ',', requires = "tribes")]
    sizes: Vec<usize>,
    /// Leaves the odd players over, rather than drawing them in.
    #[arg(long)]
    pub(crate) leave_over: bool,
    /// Gives each tribe its share of every value of a category, give or take SLACK.
    #[arg(long, value_name = "CATEGORY[:SLACK]")]
    spread: Vec<String>,
    /// Bounds how many players with a value each tribe holds.
    #[arg(long, value_name = "CATEGORY=VALUE:MIN-MAX")]
    bounds: Vec<String>,
    /// Gives everyone a tribemate with the same value of a category.
    #[arg(long, value_name = "CATEGORY")]
    nobody_alone: Vec<String>,
    /// Puts no two of these players on one tribe.
    #[arg(long, value_name = "PLAYERS")]
    apart: Vec<String>,
    /// Keeps these players together.
    #[arg(long, value_name = "PLAYERS")]
    together: Vec<String>,
    /// Puts a player on a tribe.
    #[arg(long, value_name = "PLAYER=TRIBE")]
    pin: Vec<String>,
    /// Keeps the tribes' mean strengths within this gap, in a draw that is still uniform.
    #[arg(long, value_name = "GAP", value_parser = gap, allow_negative_numbers = true)]
    mean_gap: Option<f64>,
    /// Splits the strong: each tribe gets N of the strongest players, and N of the weakest.
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    spread_extremes: Option<usize>,
    /// Answers "unknown" rather than give a draw that is not uniform.
    #[arg(long, conflicts_with = "balance")]
    pub(crate) uniform_only: bool,
    /// Limits the work, in steps of about two nanoseconds.
    #[arg(long, value_name = "STEPS", default_value_t = DEFAULT_WORK_LIMIT)]
    pub(crate) work_limit: u64,
}

#[derive(Args)]
#[command(next_help_heading = "Reading a CSV roster")]
pub(crate) struct Columns {
    /// The column that names the players [default: id, player or name]
    #[arg(long, value_name = "COLUMN")]
    pub(crate) id_column: Option<String>,
    /// The column that --balance, --mean-gap and --spread-extremes read.
    #[arg(long, value_name = "COLUMN", default_value = "strength")]
    pub(crate) strength_column: String,
    /// Settles strengths such as 1,234 when the column does not.
    #[arg(long, value_name = "MARK")]
    pub(crate) decimal_mark: Option<DecimalMark>,
    /// A column whose cells list several values, with ";" or "," between them.
    #[arg(long, value_name = "COLUMN")]
    pub(crate) several: Vec<String>,
    /// The file's encoding, such as windows-1250, where the guess is wrong.
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub(crate) encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> std::result::Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("try utf-8, windows-1252, windows-1250, windows-1251 or macintosh")
}

#[derive(Args)]
#[command(next_help_heading = "A draw that players can check")]
pub(crate) struct Proof {
    /// Fixes the draw, saves it with the host's secret, and prints the commitment to publish.
    #[arg(long, value_name = "SAVE_TO", requires = "source", conflicts_with_all = ["receipt", "Wanted"])]
    pub(crate) commit: Option<PathBuf>,
    /// Who will each give a text after the commitment.
    #[arg(long, value_name = "NAMES", group = "source", requires = "commit")]
    pub(crate) contributors: Option<String>,
    /// The future round of drand's quicknet to wait for.
    #[arg(long, value_name = "ROUND", group = "source", requires = "commit")]
    pub(crate) drand_round: Option<u64>,
    /// Draws, and writes the receipt. Without an earlier --commit it is only a rehearsal.
    #[arg(long, value_name = "SAVE_TO", conflicts_with = "Wanted")]
    pub(crate) receipt: Option<PathBuf>,
    /// A contributor's text.
    #[arg(long, value_name = "NAME=TEXT", requires = "receipt")]
    pub(crate) contribute: Vec<String>,
    /// The signature of the drand round.
    #[arg(long, value_name = "HEX", requires = "receipt")]
    pub(crate) signature: Option<String>,
    /// Checks a receipt against the commitment that was published.
    #[arg(long, value_name = "COMMITMENT", conflicts_with_all = ["commit", "receipt", "Wanted"])]
    pub(crate) verify: Option<Digest>,
}

impl RuleFlags {
    pub(crate) fn shape_the_draw(&self) -> Result<bool> {
        Ok(self.tribes.is_some() || self.leave_over || !self.rules()?.is_empty())
    }

    pub(crate) fn tribes(&self) -> Result<Option<Vec<Tribe>>> {
        let Some(tribes) = &self.tribes else { return Ok(None) };
        let names = match tribes.trim().parse::<usize>() {
            Ok(count @ ..=MAX_TRIBES) => (1..=count).map(|n| format!("Tribe {n}")).collect(),
            Err(error) if *error.kind() != IntErrorKind::PosOverflow => list(tribes)?,
            _ => Err(format!("{tribes} tribes is too many; the limit is {MAX_TRIBES}"))?,
        };
        if !self.sizes.is_empty() && self.sizes.len() != names.len() {
            Err(format!("--sizes needs one size for each of the {} tribes", names.len()))?;
        }
        let tribe = |(index, id)| Tribe { id, size: self.sizes.get(index).copied() };
        Ok(Some(names.into_iter().enumerate().map(tribe).collect()))
    }

    pub(crate) fn rules(&self) -> Result<Vec<Rule<String, String>>> {
        let mut rules: Vec<_> = self.nobody_alone.iter().map(Rule::nobody_alone).collect();
        rules.extend(self.mean_gap.map(Rule::mean_gap));
        rules.extend(self.spread_extremes.map(Rule::spread_extremes));
        for flag in &self.spread {
            let with_slack = flag.rsplit_once(':').and_then(|(c, n)| Some((c, n.parse().ok()?)));
            let (category, slack) = with_slack.unwrap_or((flag, 0));
            rules.push(Rule::spread_with_slack(category, slack));
        }
        for flag in &self.bounds {
            let rule = bounds(flag);
            rules.push(rule.ok_or(format!("--bounds takes CATEGORY=VALUE:MIN-MAX, not {flag:?}"))?);
        }
        for flag in &self.apart {
            rules.push(Rule::apart(list(flag)?));
        }
        for flag in &self.together {
            rules.push(Rule::together(list(flag)?));
        }
        for flag in &self.pin {
            let parts = flag.rsplit_once('=');
            let (player, tribe) = parts.ok_or(format!("--pin takes PLAYER=TRIBE, not {flag:?}"))?;
            rules.push(Rule::pin(tidy(player), tidy(tribe)));
        }
        Ok(rules)
    }
}

fn gap(text: &str) -> std::result::Result<f64, &'static str> {
    text.trim().parse().or(Err("write it as a number such as 1.5, with a point for decimals"))
}

fn bounds(flag: &str) -> Option<Rule<String, String>> {
    let (category, rest) = flag.split_once('=')?;
    let (value, range) = rest.rsplit_once(':')?;
    let (min, max) = range.split_once('-').unwrap_or((range, range));
    Some(Rule::bounds(category, tidy(value), min.parse().ok()?..=max.parse().ok()?))
}

/// Reads a list as one line of CSV.
pub(crate) fn list(flag: &str) -> Result<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(flag.as_bytes());
    let names: Vec<String> = reader
        .records()
        .flatten()
        .flat_map(|row| row.iter().map(tidy).collect::<Vec<_>>())
        .collect();
    if names.iter().any(String::is_empty) {
        Err(format!("the list {flag:?} has a blank name; remove the stray comma"))?;
    }
    Ok(names)
}
