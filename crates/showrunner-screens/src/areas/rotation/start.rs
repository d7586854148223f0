//! `/rotation start`: from its options to a rotation with an empty table.

use std::time::Duration;

use showrunner::rotation::{
    Length, MAX_LENGTH, Order, Role, RotationSetup, RulesSetup, Scope, Trigger,
};
use showrunner::{RotationRequest, RotationTable};

use super::cards::UNNAMED_ROLE;
use crate::prelude::*;

const LONGEST_NAME: usize = 32;
const MOST_TEAMS: usize = 10;
/// Shorter turns would spend the channel's rate limit.
const SHORTEST_TURN: Duration = Duration::from_secs(10);

pub(super) fn parameter(has_roles: bool) -> Parameter {
    let number = |name, most| Parameter::new(Kind::Integer, name).between(1, most);
    let text = |name| Parameter::new(Kind::Text, name);
    let mut start = Parameter::subcommand("start")
        .with(text("name").longest(LONGEST_NAME))
        .with(text("order").choice("queue").choice("random").choice("lowest").choice("highest"))
        .with(text("turn").longest(30))
        .with(Parameter::new(Kind::Role, "role"))
        .with(number("holders", 5))
        .with(number("minimum", 100))
        .with(text("teams").longest(400))
        .with(Parameter::new(Kind::Boolean, "alternate"))
        .with(number("rounds", MAX_LENGTH.into()))
        .with(number("laps", MAX_LENGTH.into()));
    start.parameters.retain(|option| has_roles || option.kind != Kind::Role);
    start
}

pub(super) async fn open<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
) -> Result<RotationTable<P, T>, Fault> {
    let command = cx.command()?;
    let teams = teams(command)?;
    let rules = rules(command, !teams.is_empty())?.check()?;
    let setup = RotationSetup::with_teams(rules, teams.into_iter().map(|it| (it, None::<P>)));
    let mut request =
        RotationRequest::new(cx.user.clone(), cx.channel.clone(), setup).unseat_departed(true);
    if let Some(role) = command.optional::<T>("role")? {
        cx.require_host()?;
        cx.check_host_may_grant(std::slice::from_ref(&role)).await?;
        request = request.holder_role(role);
    }
    Ok(cx.show.open_rotation(cx.guild, &request).await?)
}

fn rules(command: &Invocation, has_teams: bool) -> Result<RulesSetup, Fault> {
    let name = command.optional::<String>("name")?;
    let name =
        name.as_deref().map(str::trim).filter(|name| !name.is_empty()).unwrap_or(UNNAMED_ROLE);
    // The other roles are never asked for, so they step aside if the holder takes their name.
    let other = |usual: &str| if usual == name { format!("other {usual}") } else { usual.into() };
    let order = match command.optional::<String>("order")?.as_deref() {
        None | Some("queue") => Order::Sequential,
        Some("random") => Order::Random,
        Some("lowest") => Order::LowestScore,
        Some("highest") => Order::HighestScore,
        Some(_) => return Err(Fault::Malformed),
    };
    let period = command.optional::<String>("turn")?.map(|text| period(&text)).transpose()?;
    let mut rules = RulesSetup::new()
        .role(Role::rotating(name, command.optional("holders")?.unwrap_or(1)))
        .role(Role::rest(other("player")))
        .order(order)
        .trigger(period.map_or(Trigger::Round, Trigger::Time))
        .min_players(command.optional("minimum")?.unwrap_or(2))
        .keep_places(true)
        .pause_when_idle(true)
        .wait_for_first_turn(true)
        .explain_turns(true);
    if let Some(length) = length(command)? {
        rules = rules.length(length);
    }
    match (has_teams, command.optional("alternate")?.unwrap_or(false)) {
        (false, false) => Ok(rules),
        (true, false) => Ok(rules.scope(Scope::TeamsTogether)),
        (true, true) => {
            Ok(rules.role(Role::inactive(other("spectator"))).scope(Scope::OneTeamAtATime))
        }
        (false, true) => Err(Fault::Refused(msg!("rotation-alternate-needs-teams"))),
    }
}

fn length(command: &Invocation) -> Result<Option<Length>, Fault> {
    let count = |name| {
        let checked = |count: i64| {
            let count = u32::try_from(count).ok().filter(|it| (1..=MAX_LENGTH).contains(it));
            count.ok_or_else(|| Fault::Refused(msg!("rotation-bad-length", most = MAX_LENGTH)))
        };
        command.optional(name)?.map(checked).transpose()
    };
    match (count("rounds")?, count("laps")?) {
        (Some(_), Some(_)) => Err(Fault::Refused(msg!("rotation-two-lengths"))),
        (rounds, laps) => Ok(rounds.map(Length::Rounds).or(laps.map(Length::Laps))),
    }
}

fn period(text: &str) -> Result<Duration, Fault> {
    let days = jiff::SpanRelativeTo::days_are_24_hours();
    let span = text.trim().parse::<jiff::Span>().and_then(|span| span.to_duration(days));
    let period = span.ok().and_then(|period| Duration::try_from(period).ok());
    let period = period.filter(|it| (SHORTEST_TURN..=showrunner::rotation::MAX_TURN).contains(it));
    period.ok_or_else(|| Fault::Refused(msg!("rotation-bad-turn")))
}

fn teams(command: &Invocation) -> Result<Vec<String>, Fault> {
    let Some(text) = command.optional::<String>("teams")? else { return Ok(Vec::new()) };
    let mut teams: Vec<String> = Vec::new();
    for name in text.split(',').map(str::trim).filter(|name| !name.is_empty()) {
        let repeats = teams.iter().any(|team| team.to_lowercase() == name.to_lowercase());
        if repeats || teams.len() == MOST_TEAMS || name.chars().count() > LONGEST_NAME {
            teams.clear();
            break;
        }
        teams.push(name.to_owned());
    }
    if teams.len() < 2 {
        return Err(Fault::Refused(msg!(
            "rotation-bad-teams",
            most = MOST_TEAMS,
            longest = LONGEST_NAME
        )));
    }
    Ok(teams)
}
