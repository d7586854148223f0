//! The lobby's page of timers.

use std::time::Duration;

use showrunner::AvalonTimers;
use showrunner::avalon::StepKind;

use super::actions::{Lobby, TimerSelect};
use super::colors::GOLD;
use crate::errors::avalon::stored_name;
use crate::prelude::*;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// What the selects offer, in seconds. 0 is off.
const LIMITS: [u64; 10] =
    [0, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 2 * DAY];
const REMINDERS: [u64; 6] = [0, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR];

/// Each pace's key, and its limits in the order of [`StepKind::all`].
const PACES: [(&str, [u64; 6]); 4] = [
    ("untimed", [0; 6]),
    ("live", [5 * MINUTE, 2 * MINUTE, MINUTE, 2 * MINUTE, 5 * MINUTE, MINUTE]),
    ("relaxed", [HOUR, HOUR, HOUR, HOUR, HOUR, 10 * MINUTE]),
    ("post", [DAY, DAY, DAY, DAY, 2 * DAY, 8 * HOUR]),
];

const USUAL_REMINDER: Duration = Duration::from_mins(10);
const SHORTEST_LOBBY_LIMIT: Duration = Duration::from_hours(2);

/// What a new lobby has: reminders, and no limits.
pub(super) fn usual() -> AvalonTimers {
    AvalonTimers::new().remind_after(USUAL_REMINDER).close_lobby_after(SHORTEST_LOBBY_LIMIT)
}

fn length(seconds: u64) -> Option<Duration> {
    (seconds > 0).then(|| Duration::from_secs(seconds))
}

fn limits(timers: AvalonTimers) -> impl Iterator<Item = (StepKind, Duration)> {
    StepKind::all().iter().filter_map(move |&kind| Some((kind, timers.limit_of(kind)?)))
}

fn paced(timers: AvalonTimers, pace: [u64; 6]) -> AvalonTimers {
    let limits = StepKind::all().iter().zip(pace);
    limits.fold(timers, |timers, (&kind, seconds)| timers.limit(kind, length(seconds)))
}

fn step_name(kind: StepKind) -> Text {
    msg!(format!("avalon-step-{}", stored_name(&kind)))
}

/// One line on the limits in play, for the lobby.
pub(super) fn summary(timers: AvalonTimers) -> Text {
    let limits = limits(timers).map(|(kind, limit)| md!("{} {}", step_name(kind), limit));
    let limits = Text::join(limits, " · ");
    if limits.is_empty() { limits } else { msg!("avalon-summary-timers", limits = limits) }
}

pub(super) fn page(number: u32, timers: AvalonTimers) -> Card {
    let lengths = |offered: &[u64], chosen: Option<Duration>| {
        Select::of(offered.iter().map(|&seconds| {
            let label = length(seconds).map_or_else(|| msg!("avalon-timer-off"), |it| it.to_text());
            Choice::new(seconds, label).selected(length(seconds) == chosen)
        }))
    };
    let paces = PACES.map(|(key, pace)| {
        Choice::new(key, msg!(format!("avalon-pace-{key}")))
            .description(msg!(format!("avalon-about-pace-{key}")))
            .selected(paced(timers, pace) == timers)
    });
    let closes = timers.lobby_limit().map(|limit| msg!("avalon-lobby-limit", limit = limit));
    let card = Card::from(msg!("avalon-timers-title")).accent(GOLD).text(closes.to_text());
    let pace = Select::of(paces).placeholder(msg!("avalon-menu-pace"));
    let mut card = card.select(&Lobby::Time(number, TimerSelect::Pace), pace);
    for &kind in StepKind::all() {
        let outcome = msg!(format!("avalon-about-step-{}", stored_name(&kind)));
        let select = lengths(&LIMITS, timers.limit_of(kind)).placeholder(step_name(kind));
        card = card
            .text(md!("**{}**: {}", step_name(kind), outcome))
            .select(&Lobby::Time(number, TimerSelect::Step(kind)), select);
    }
    let reminder = lengths(&REMINDERS, timers.reminder()).placeholder(msg!("avalon-menu-reminder"));
    card.select(&Lobby::Time(number, TimerSelect::Reminder), reminder).buttons([
        Button::new(&Lobby::Show(number), msg!("back")).primary(),
        Button::new(&Lobby::Join(number), msg!("avalon-join")).success(),
    ])
}

/// What choosing `value` in one of the page's selects does to `timers`.
pub(super) fn change(
    select: TimerSelect,
    value: &str,
) -> Result<impl Fn(AvalonTimers) -> AvalonTimers + Send + Sync + use<>, Fault> {
    let among = |offered: &[u64]| value.parse::<u64>().ok().filter(|it| offered.contains(it));
    let chosen = match select {
        TimerSelect::Pace => {
            PACES.iter().find(|(key, _)| *key == value).map(|it| Chosen::Pace(it.1))
        }
        TimerSelect::Reminder => among(&REMINDERS).map(Chosen::Reminder),
        TimerSelect::Step(kind) => among(&LIMITS).map(|seconds| Chosen::Limit(kind, seconds)),
    };
    let chosen = chosen.ok_or(Fault::Malformed)?;
    Ok(move |timers: AvalonTimers| {
        let timers = match chosen {
            Chosen::Pace(pace) => paced(timers, pace),
            Chosen::Reminder(seconds) => timers.remind_after(length(seconds)),
            Chosen::Limit(kind, seconds) => timers.limit(kind, length(seconds)),
        };
        // Players who take a day over a move need as long to gather.
        let slowest = limits(timers).map(|(_, limit)| limit).chain(timers.reminder());
        timers.close_lobby_after(slowest.fold(SHORTEST_LOBBY_LIMIT, Duration::max))
    })
}

#[derive(Clone, Copy)]
enum Chosen {
    Pace([u64; 6]),
    Reminder(u64),
    Limit(StepKind, u64),
}
