//! Time zones and dates, as members type them.

use std::time::SystemTime;

use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone, TimeZoneDatabase};
use jiff::{Timestamp, ZonedDateTime};
use showrunner::castlist::Profile;

use crate::fault::Fault;
use crate::text::{Text, ToText, md, msg};

/// Abbreviations, and the zones that people mean by them. Someone who says EST in July means New
/// York's time, so these come before the database's own `EST`, which has no daylight saving.
const ABBREVIATIONS: [(&[&str], &[&str]); 27] = [
    (&["ET", "EST", "EDT", "EASTERN"], &["America/New_York"]),
    (&["CT", "CDT", "CENTRAL"], &["America/Chicago"]),
    (&["CST"], &["America/Chicago", "America/Mexico_City", "Asia/Shanghai"]),
    (&["MT", "MDT", "MOUNTAIN"], &["America/Denver"]),
    (&["MST"], &["America/Denver", "America/Phoenix"]),
    (&["PT", "PST", "PDT", "PACIFIC"], &["America/Los_Angeles"]),
    (&["AKST", "AKDT"], &["America/Anchorage"]),
    (&["HST"], &["Pacific/Honolulu"]),
    (&["ADT"], &["America/Halifax"]),
    (&["AST"], &["America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"]),
    (&["NST", "NDT"], &["America/St_Johns"]),
    (&["BRT"], &["America/Sao_Paulo"]),
    (&["BST"], &["Europe/London"]),
    (&["WET", "WEST"], &["Europe/Lisbon"]),
    (&["CET", "CEST"], &["Europe/Paris"]),
    (&["EET", "EEST"], &["Europe/Athens"]),
    (&["MSK"], &["Europe/Moscow"]),
    (&["SAST"], &["Africa/Johannesburg"]),
    (&["IST"], &["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
    (&["SGT"], &["Asia/Singapore"]),
    (&["JST"], &["Asia/Tokyo"]),
    (&["KST"], &["Asia/Seoul"]),
    (&["AWST"], &["Australia/Perth"]),
    (&["ACST"], &["Australia/Adelaide", "Australia/Darwin"]),
    (&["AEST"], &["Australia/Sydney", "Australia/Brisbane"]),
    (&["AEDT"], &["Australia/Sydney"]),
    (&["NZST", "NZDT"], &["Pacific/Auckland"]),
];

#[derive(Clone)]
pub(crate) enum Zone {
    /// Minutes ahead of UTC, all year.
    Fixed(i16),
    Named(TimeZone),
}

impl Zone {
    /// Reads `America/New_York`, `EST`, `-5` or `UTC+5:30`. An abbreviation that several zones
    /// share is refused with their names.
    pub(crate) fn read(typed: &str) -> Result<Self, Fault> {
        let typed = typed.trim().replace('\u{2212}', "-").to_ascii_uppercase();
        if let Some(minutes) = offset_minutes(&typed) {
            return Ok(Self::Fixed(minutes));
        }
        let name = match ABBREVIATIONS.iter().find(|(short, _)| short.contains(&typed.as_str())) {
            None => typed.replace(' ', "_"),
            Some((_, [only])) => (*only).to_owned(),
            Some((_, several)) => {
                let zones = Text::join(several.iter().map(|name| md!("`{}`", *name)), ", ");
                return Err(Fault::Refused(msg!("zone-ambiguous", text = typed, zones = zones)));
            }
        };
        Self::named(&name).ok_or_else(unknown)
    }

    fn named(name: &str) -> Option<Self> {
        let zone = TimeZoneDatabase::bundled().get(name).ok()?;
        zone.iana_name().is_some().then_some(Self::Named(zone))
    }

    pub(crate) fn of<T>(profile: &Profile<T>) -> Option<Self> {
        let named = profile.time_zone.as_deref().and_then(Self::named);
        named.or(profile.utc_offset_minutes.map(Self::Fixed))
    }

    /// A named zone leaves its present offset too, for whatever reads only that.
    pub(crate) fn set_on<T>(&self, profile: &mut Profile<T>, now: SystemTime) {
        (profile.time_zone, profile.utc_offset_minutes) = match self {
            Self::Fixed(minutes) => (None, Some(*minutes)),
            Self::Named(zone) => {
                let offset = zone.to_offset(Timestamp::try_from(now).unwrap_or_default());
                (zone.iana_name().map(str::to_owned), (offset.seconds() / 60).try_into().ok())
            }
        };
    }

    pub(crate) fn name(&self) -> Text {
        match self {
            Self::Fixed(minutes) => msg!("season-profile-zone", offset = utc_offset(*minutes)),
            Self::Named(zone) => zone.iana_name().to_text(),
        }
    }

    fn rules(self) -> Result<TimeZone, Fault> {
        match self {
            Self::Fixed(minutes) => Offset::from_seconds(i32::from(minutes) * 60)
                .map(TimeZone::fixed)
                .map_err(|_| unknown()),
            Self::Named(zone) => Ok(zone),
        }
    }
}

fn unknown() -> Fault {
    Fault::Refused(msg!("zone-unknown"))
}

/// Reads `-5`, `+5:30`, `UTC+1` or `Z`, in upper case.
fn offset_minutes(text: &str) -> Option<i16> {
    let text =
        ["UTC", "GMT", "Z"].iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text).trim();
    let (hours, minutes) = match text.split_once(':') {
        Some(parts) => parts,
        None if text.len() == "-0500".len() => text.split_at_checked(3)?,
        None => (text, "0"),
    };
    let hours = if hours.is_empty() { 0 } else { hours.parse::<i8>().ok()? };
    let minutes = minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60)?;
    let size = i16::from(hours).abs() * 60 + i16::from(minutes);
    Some(if text.starts_with('-') { -size } else { size })
}

/// What follows "UTC", such as `+5:30`.
pub(crate) fn utc_offset(minutes: i16) -> Text {
    let sign = if minutes < 0 { '-' } else { '+' };
    Text::literal(match (minutes.unsigned_abs() / 60, minutes.unsigned_abs() % 60) {
        (0, 0) => String::new(),
        (hours, 0) => format!("{sign}{hours}"),
        (hours, minutes) => format!("{sign}{hours}:{minutes:02}"),
    })
}

/// Reads a date such as `2027-03-01 8:30 pm EST`, or gives `None` if that is not one. With no zone
/// it is in the member's `own`, and with no time it is at `usual_time`.
pub(crate) fn date(
    typed: &str,
    own: Option<Zone>,
    usual_time: Option<Time>,
) -> Result<Option<ZonedDateTime>, Fault> {
    let typed = typed.trim().to_ascii_uppercase();
    let Some((day, rest)) = typed.split_at_checked("2027-03-01".len()) else { return Ok(None) };
    let rest = rest.strip_prefix('T').unwrap_or(rest).trim_start();
    let has_time = rest.starts_with(|it: char| it.is_ascii_digit());
    let time = if has_time { clock(rest) } else { usual_time.map(|time| (time, rest)) };
    let (Ok(day), Some((time, zone))) = (day.parse::<Date>(), time) else { return Ok(None) };
    let zone = match zone.trim() {
        "" => own.ok_or_else(|| Fault::Refused(msg!("zone-needed")))?,
        zone => Zone::read(zone)?,
    };
    Ok(day.to_datetime(time).to_zoned_datetime(zone.rules()?).ok())
}

/// The time of day at the start of `text`, such as `20:00` or `8 PM`, and what follows it.
fn clock(text: &str) -> Option<(Time, &str)> {
    let end = text.find(|it: char| !it.is_ascii_digit() && it != ':').unwrap_or(text.len());
    let (digits, rest) = text.split_at(end);
    let mut parts = digits.split(':').map(str::parse::<i8>);
    let mut part = || parts.next().unwrap_or(Ok(0)).ok();
    let (hour, minute, second) = (part()?, part()?, part()?);
    let (word, after) = rest.trim_start().split_once(' ').unwrap_or((rest.trim_start(), ""));
    let (hour, rest) = match word {
        "AM" | "PM" if !(1..=12).contains(&hour) => return None,
        "AM" => (hour % 12, after),
        "PM" => (hour % 12 + 12, after),
        _ => (hour, rest),
    };
    Some((Time::new(hour, minute, second, 0).ok()?, rest))
}
