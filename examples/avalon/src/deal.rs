//! The deal and the intel alone, with no game.

use std::io::{self, Write};

use rand::Rng;
use serde::Serialize;
use showrunner_avalon::{
    Deal, Draws, Lineup, NamedPlayer, Role, RoleConfig, RoleFlags, RoleView, Secrets, SetupError,
    Sight, SplitIntelVisibility, Token,
};

use crate::{NAMES, Result};

#[derive(Serialize)]
struct Dealt {
    roles: Vec<Role>,
    merlin: Option<SplitIntelVisibility<usize>>,
    #[serde(skip_serializing_if = "Draws::is_empty")]
    draws: Draws<usize>,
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

    let Secrets { players, draws, .. } = deal.secrets();
    let roles = players.iter().map(|player| player.revealed_special_role).collect();
    let mut dealt = Dealt { roles, merlin: None, draws };
    for (&seat, view) in deal.secret_role_views() {
        // A view has the role that its player believes in, and Melron's groups are made up.
        let role = dealt.roles[seat];
        if let (Role::Merlin, Sight::SplitIntel(intel)) = (role, &view.sight) {
            dealt.merlin = Some(intel.visibility(|&seat| NAMES[seat].to_owned()));
        }
        if !json {
            writeln!(out, "{seat} {:<4}{role}{}{}", NAMES[seat], notes(role, &view), sees(&view))?;
        }
    }
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&dealt)?)?);
    }
    show_cards(out, deal.config(), &dealt.draws)?;
    dealt.merlin.map_or(Ok(()), |visibility| show_groups(out, &visibility))
}

fn notes(role: Role, view: &RoleView<usize>) -> String {
    let targets: Vec<_> = view.targets.iter().map(ToString::to_string).collect();
    match view.is_assassin {
        _ if view.role != role => format!(" (told {})", view.role),
        true if targets.is_empty() => " (names Merlin)".to_owned(),
        true => format!(" (names {})", targets.join(", or ")),
        false => String::new(),
    }
}

fn sees(view: &RoleView<usize>) -> String {
    let seats: &[usize] = match &view.sight {
        Sight::Evil { players, .. }
        | Sight::MerlinCandidates(players)
        | Sight::Lancelots(players)
        | Sight::Teammates(players) => players,
        Sight::NextInRing(one) | Sight::Lover(one) => std::slice::from_ref(one),
        _ => &[],
    };
    let name = |&seat: &usize| match view.known.iter().find(|known| known.player == seat) {
        Some(known) => format!("{} ({})", NAMES[seat], known.role),
        None => NAMES[seat].to_owned(),
    };
    let names: Vec<_> = seats.iter().map(name).collect();
    if names.is_empty() { String::new() } else { format!(", sees {}", names.join(", ")) }
}

/// The cards beside the roles and the Lady of the Lake, and what was drawn for them.
fn show_cards(out: &mut impl Write, config: RoleConfig, draws: &Draws<usize>) -> Result {
    let tokens =
        Token::all().iter().filter(|&&it| it != Token::LadyOfTheLake && config.has_token(it));
    let mut cards: Vec<_> = tokens.map(Token::to_string).collect();
    cards.extend(config.has_excalibur().then(|| "Excalibur".to_owned()));
    cards.extend(config.has_merlin_quiz().then(|| "the Merlin quiz".to_owned()));
    if !cards.is_empty() {
        writeln!(out, "With: {}", cards.join(", "))?;
    }
    if !draws.loyalty_deck.is_empty() {
        writeln!(out, "Loyalty deck, top first: {:?}", draws.loyalty_deck)?;
    }
    if let Some(role) = draws.disguise {
        writeln!(out, "The Lady of the Sea shows the Troublemaker as: {role}")?;
    }
    for sight in draws.false_sights.iter().filter(|sight| !sight.pair.is_empty()) {
        let names = |seats: &[usize]| seats.iter().map(|&seat| NAMES[seat]).collect::<Vec<_>>();
        let (certain, pair) = (names(&sight.sees).join(", "), names(&sight.pair).join(", "));
        writeln!(
            out,
            "{}'s false groups: certain [{certain}], mixed [{pair}]",
            NAMES[sight.player]
        )?;
    }
    Ok(())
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
