//! `/rotation start`: from its options to a rotation with an empty table.

use std::time::Duration;

use showrunner::RotationRequest;
use showrunner::rotation::{Order, Role, RotationSetup, RulesSetup, Scope, Trigger};

use super::Table;
use crate::command::{Kind, Parameter};
use crate::interaction::Invocation;
use crate::router::{Context, Fault};
use crate::ui::md;
use crate::{RoleId, UserId};

const LONGEST_NAME: usize = 32;
const MOST_TEAMS: usize = 10;
/// Shorter turns would spend the channel's rate limit.
const SHORTEST_TURN: Duration = Duration::from_secs(10);

pub(super) fn parameter() -> Parameter {
    let number = |name, what, most| Parameter::new(Kind::Integer, name, what).between(1, most);
    let text = |name, what| Parameter::new(Kind::Text, name, what);
    Parameter::subcommand("start", "Start taking turns in this channel")
        .with(text("name", "What the holder is called, such as drawer").longest(LONGEST_NAME))
        .with(
            text("order", "Who goes next")
                .choice("queue", "In the order of joining")
                .choice("random", "At random, everyone once a lap")
                .choice("lowest", "Lowest score first, everyone once a lap")
                .choice("highest", "Highest score first, everyone once a lap"),
        )
        .with(text("turn", "End each turn after this long, such as 90s, 5m or 1d").longest(30))
        .with(Parameter::new(Kind::Role, "role", "Hosts only: a role for the holder to wear"))
        .with(number("holders", "How many hold the role at once", 5))
        .with(number("minimum", "How many must be present for turns to go on; 2 if not given", 100))
        .with(text("teams", "Names of teams, with commas between").longest(400))
        .with(Parameter::new(Kind::Boolean, "alternate", "One team plays at a time"))
}

pub(super) async fn open(cx: &Context<'_>) -> Result<Table, Fault> {
    let command = cx.command()?;
    let teams = teams(command)?;
    let rules = rules(command, !teams.is_empty())?.check()?;
    let setup = RotationSetup::with_teams(rules, teams.into_iter().map(|it| (it, None::<UserId>)));
    let mut request = RotationRequest::new(cx.user, cx.channel.clone(), setup);
    if let Some(role) = command.optional::<RoleId>("role")? {
        cx.require_host()?;
        cx.check_host_may_grant(&[role]).await?;
        request = request.holder_role(role);
    }
    Ok(cx.show.open_rotation(cx.guild, &request).await?)
}

fn rules(command: &Invocation, has_teams: bool) -> Result<RulesSetup, Fault> {
    let name = command.optional::<String>("name")?;
    let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty()).unwrap_or("holder");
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
    let rules = RulesSetup::new()
        .role(Role::rotating(name, command.optional("holders")?.unwrap_or(1)))
        .role(Role::rest(other("player")))
        .order(order)
        .trigger(period.map_or(Trigger::Round, Trigger::Time))
        .min_players(command.optional("minimum")?.unwrap_or(2));
    match (has_teams, command.optional("alternate")?.unwrap_or(false)) {
        (false, false) => Ok(rules),
        (true, false) => Ok(rules.scope(Scope::TeamsTogether)),
        (true, true) => {
            Ok(rules.role(Role::inactive(other("spectator"))).scope(Scope::OneTeamAtATime))
        }
        (false, true) => Err(Fault::Refused(md!("Name the `teams` that are to alternate."))),
    }
}

fn period(text: &str) -> Result<Duration, Fault> {
    let days = jiff::SpanRelativeTo::days_are_24_hours();
    let span = text.trim().parse::<jiff::Span>().and_then(|span| span.to_duration(days));
    let period = span.ok().and_then(|period| Duration::try_from(period).ok());
    period.filter(|it| (SHORTEST_TURN..=showrunner::rotation::MAX_TURN).contains(it)).ok_or_else(
        || {
            Fault::Refused(md!(
                "Give `turn` a length from 10 seconds to 366 days, such as 90s, 5m or 1d."
            ))
        },
    )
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
        return Err(Fault::Refused(md!(
            "Give `teams` 2 to {} different names of up to {} characters, with commas between.",
            MOST_TEAMS,
            LONGEST_NAME
        )));
    }
    Ok(teams)
}
