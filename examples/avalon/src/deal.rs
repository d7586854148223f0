//! The deal and the intel alone, with no game.

use std::io::{self, Write};

use rand::Rng;
use serde::Serialize;
use showrunner_avalon::{
    Deal, Lineup, NamedPlayer, Role, RoleFlags, SetupError, Sight, SplitIntelVisibility,
};

use crate::{NAMES, Result};

#[derive(Serialize)]
struct Dealt {
    roles: Vec<Role>,
    merlin: Option<SplitIntelVisibility<usize>>,
}

pub(crate) fn run(
    out: &mut impl Write,
    players: usize,
    config: &str,
    json: bool,
    rng: &mut impl Rng,
) -> Result {
    let flags: RoleFlags =
        serde_json::from_str(config).map_err(|error| format!("--config is not valid: {error}"))?;
    let checked = flags.check(players);
    for warning in checked.as_ref().map_or_else(SetupError::warnings, Lineup::warnings) {
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
    let deal = Deal::new(0..players, checked?.config(), rng)?;

    let mut dealt = Dealt { roles: Vec::new(), merlin: None };
    for (&seat, view) in deal.secret_role_views() {
        dealt.roles.push(view.role);
        if let Sight::SplitIntel(intel) = &view.sight {
            dealt.merlin = Some(intel.visibility(|&seat| NAMES[seat].to_owned()));
        }
        if !json {
            let duty = if view.is_assassin { " (names Merlin)" } else { "" };
            writeln!(out, "{seat} {:<4}{}{duty}{}", NAMES[seat], view.role, sees(&view.sight))?;
        }
    }
    if json {
        writeln!(out, "{}", serde_json::to_string(&dealt)?)?;
    } else if let Some(visibility) = &dealt.merlin {
        show_groups(out, visibility)?;
    }
    Ok(())
}

fn sees(sight: &Sight<usize>) -> String {
    let seats: &[usize] = match sight {
        Sight::Evil { players, .. }
        | Sight::MerlinCandidates(players)
        | Sight::Teammates(players) => players,
        Sight::NextInRing(next) => std::slice::from_ref(next),
        _ => &[],
    };
    let names: Vec<_> = seats.iter().map(|&seat| NAMES[seat]).collect();
    if names.is_empty() { String::new() } else { format!(", sees {}", names.join(", ")) }
}

pub(crate) fn show_groups<P>(out: &mut impl Write, seen: &SplitIntelVisibility<P>) -> Result {
    let names = |players: &[NamedPlayer<P>]| {
        let names: Vec<_> = players.iter().map(|player| player.name.as_str()).collect();
        if names.is_empty() { "nobody".to_owned() } else { names.join(", ") }
    };
    writeln!(out, "\nWhat Merlin saw:")?;
    writeln!(out, "  {}: {}", seen.certain_label, names(&seen.certain_evil))?;
    writeln!(out, "  {}: {}", seen.mixed_label, names(&seen.mixed_intel))?;
    writeln!(out, "  Evil players in neither group: {}", seen.evil_not_shown)?;
    Ok(())
}
