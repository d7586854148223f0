//! A whole game, in which each scripted player knows only their own view.

use std::io::Write;

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use showrunner_avalon::{
    Card, Deal, Event, Game, MerlinMode, Move, Phase, Prompt, PublicEvent, RoleConfig, SeatView,
    Side, Sight, Vote,
};

use crate::{NAMES, Result, deal::show_groups};

type Name = &'static str;

pub(crate) fn run(out: &mut impl Write, rng: &mut impl Rng) -> Result {
    let config = RoleConfig::new()
        .percival(true)
        .morgana(true)
        .mordred(true)
        .lady_of_the_lake(true)
        .merlin_mode(MerlinMode::SplitIntel);
    let players = &NAMES[..7];
    let mut game = Game::new(Deal::new(players.iter().copied(), config, rng)?, rng);
    writeln!(out, "Avalon with Split Intel: {}\n", players.join(", "))?;

    while let Some(&player) = players.iter().find(|player| game.prompt(player).is_some()) {
        let view = game.seat_view(&player).ok_or("a player lost their seat")?;
        let action = decide(player, &view, rng).ok_or("the script has no answer")?;
        for event in game.play(&player, view.public.step, &action)? {
            if let Event::Public(event) = event {
                narrate(out, &event)?;
            }
        }
    }

    let ending = game.game_over_view().ok_or("the game stopped early")?;
    writeln!(out, "\n{}.\n", ending.outcome)?;
    for player in &ending.revealed.players {
        let marker = if player.was_mixed_group { "  🔀 Mixed Group" } else { "" };
        let (side, role) = (player.revealed_role, player.revealed_special_role);
        writeln!(out, "  {:<4}{side}  {role}{marker}", player.id)?;
    }
    for (_, view) in game.deal().secret_role_views() {
        if let Sight::SplitIntel(intel) = view.sight {
            show_groups(out, &intel.visibility(ToString::to_string))?;
        }
    }
    Ok(())
}

fn decide(me: Name, view: &SeatView<Name>, rng: &mut impl Rng) -> Option<Move<Name>> {
    let is_good = view.role.role.side() == Side::Good;
    let suspicion = |player: &Name| if *player == me { 0 } else { 1 + suspicion(view, player) };
    Some(match view.prompt.as_ref()? {
        Prompt::Propose(size) => {
            let mut team = view.public.players.clone();
            team.shuffle(rng);
            team.sort_by_key(suspicion);
            team.truncate(*size);
            Move::Propose(team)
        }
        Prompt::Vote => {
            let Phase::Vote { team, .. } = &view.public.phase else { return None };
            let looks_clean = team.iter().all(|player| suspicion(player) < 2);
            let approves = view.public.rejections >= 3 || looks_clean == is_good;
            Move::Vote(if approves { Vote::Approve } else { Vote::Reject })
        }
        Prompt::Quest(cards) => {
            let fails = cards.contains(&Card::Fail) && rng.random_bool(0.7);
            Move::Quest(if fails { Card::Fail } else { *cards.first()? })
        }
        Prompt::Inspect(candidates) => Move::Inspect(*candidates.choose(rng)?),
        Prompt::Assassinate(candidates) => {
            Move::Assassinate(*candidates.iter().min_by_key(|player| suspicion(player))?)
        }
        _ => return None,
    })
}

/// How evil `player` looks from this seat.
fn suspicion(view: &SeatView<Name>, player: &Name) -> usize {
    let seen = match &view.role.sight {
        Sight::SplitIntel(intel) if intel.certain_evil.contains(player) => 9,
        Sight::SplitIntel(intel) if intel.mixed.contains(player) => 1,
        Sight::Teammates(teammates) if teammates.contains(player) => 9,
        _ => 0,
    };
    let failed = view.public.quests.iter().filter(|quest| {
        let went = quest.proposals.last().is_some_and(|proposal| proposal.team.contains(player));
        went && quest.result.is_some_and(|result| result.fails > 0)
    });
    match &view.finding {
        Some(finding) if finding.target == *player => usize::from(finding.side == Side::Evil) * 9,
        _ => seen + failed.count(),
    }
}

fn narrate(out: &mut impl Write, event: &PublicEvent<Name>) -> std::io::Result<()> {
    match event {
        PublicEvent::Proposed { leader, team, .. } => {
            write!(out, "{leader} proposes {}: ", team.join(", "))
        }
        PublicEvent::VotesRevealed(ballot) => {
            let verdict = if ballot.approved { "approved" } else { "rejected" };
            writeln!(out, "{verdict}, {} to {}", ballot.approved_by.len(), ballot.rejected_by.len())
        }
        PublicEvent::QuestEnded { quest, result, .. } => {
            let verdict = if result.succeeded { "succeeds" } else { "fails" };
            writeln!(out, "  Quest {quest} {verdict} (fail cards: {})", result.fails)
        }
        PublicEvent::Inspected(look) => {
            writeln!(out, "  {} uses the Lady of the Lake on {}", look.holder, look.target)
        }
        PublicEvent::Assassinated { assassin, target, .. } => {
            writeln!(out, "{assassin} is the assassin, and names {target}")
        }
        _ => Ok(()),
    }
}
