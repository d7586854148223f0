//! The announcer: where a bot would post to Discord, this prints a line.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;
use showrunner::castlist::{Castlist, Castlists, SwapNumber};
use showrunner::{Announcement, Announcer, CeremonyEvent, Message, PortError};
use tokio::sync::mpsc;

pub(crate) struct Terminal {
    style: Style,
    broken: mpsc::UnboundedSender<io::Error>,
}

impl Terminal {
    /// Also gives a future that ends if the output can no longer be written.
    pub(crate) fn new(style: Style) -> (Self, impl Future<Output = io::Error>) {
        let (broken, mut errors) = mpsc::unbounded_channel();
        let first_error =
            async move { errors.recv().await.unwrap_or_else(|| io::ErrorKind::BrokenPipe.into()) };
        (Self { style, broken }, first_error)
    }
}

impl Announcer<String, String> for Terminal {
    async fn announce(&self, announcement: &Announcement<String, String>) -> Result<(), PortError> {
        let Message::Ceremony { number: ceremony, event, .. } = &announcement.message else {
            return Ok(());
        };
        let ceremony = *ceremony;
        let event = match event {
            CeremonyEvent::Opening { tribes, reveal_count: reveals, .. } => {
                let tribes = tribes.iter().map(|tribe| tribe.id.as_str()).collect();
                Event::Opening { ceremony, tribes, reveals: *reveals }
            }
            CeremonyEvent::Reveal { player, tribe, .. } => {
                Event::Reveal { ceremony, player: &player.id, tribe: &tribe.id }
            }
            CeremonyEvent::Summary(summary) => {
                let sizes = summary
                    .tribes
                    .iter()
                    .map(|(tribe, members)| (tribe.id.as_str(), members.len()));
                Event::Summary { ceremony, sizes: sizes.collect() }
            }
            _ => return Ok(()),
        };
        // Nobody saw it, so it must not count as delivered: the next run says it again.
        self.style.print(&event).map_err(|error| {
            let _ = self.broken.send(error);
            PortError::retry("the output is closed")
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Text,
    Json,
    Silent,
}

impl Style {
    pub(crate) fn print(self, event: &Event<'_>) -> io::Result<()> {
        match self {
            Self::Text => event.to_string().split('\n').try_for_each(say),
            Self::Json => say_json(event),
            Self::Silent => Ok(()),
        }
    }
}

/// Prints a line at once.
pub(crate) fn say(line: impl Display) -> io::Result<()> {
    write_line(printable(&line.to_string()))
}

pub(crate) fn say_json(value: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string(value)?;
    // JSON escapes only the first 32 control characters by itself.
    let escape = |c: char| if is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    write_line(json.chars().map(escape).collect())
}

/// One write, so that a kill cannot leave half a line.
pub(crate) fn write_line(line: String) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all((line + "\n").as_bytes())?;
    out.flush()
}

/// A name from a file stays text: it cannot move the cursor, start a line or reverse one.
pub(crate) fn printable(text: &str) -> String {
    text.replace(is_unsafe, "\u{fffd}")
}

fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event<'a> {
    Opening { ceremony: SwapNumber, tribes: Vec<&'a str>, reveals: usize },
    Reveal { ceremony: SwapNumber, player: &'a str, tribe: &'a str },
    Summary { ceremony: SwapNumber, sizes: BTreeMap<&'a str, usize> },
    Eliminated { episode: u32, player: &'a str, placement: usize },
    Castlist(Listing<'a>),
    Winner { player: &'a str },
}

impl Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Opening { tribes, reveals, .. } => {
                write!(f, "\nDrop your buffs! {reveals} players go to {}.", tribes.join(", "))
            }
            Self::Reveal { player, tribe, .. } => write!(f, "  {player:>8} → {tribe}"),
            Self::Summary { sizes, .. } => {
                let sizes: Vec<_> =
                    sizes.iter().map(|(tribe, size)| format!("{tribe} has {size}")).collect();
                writeln!(f, "{}.", sizes.join(", "))
            }
            Self::Eliminated { episode, player, placement } => {
                write!(f, "Episode {episode}: {player} is voted out, in place {placement}.")
            }
            Self::Castlist(Listing { name, tribes }) => {
                write!(f, "\n{name}")?;
                tribes.iter().try_for_each(|(tribe, members)| {
                    write!(f, "\n  {tribe}: {}", members.join(", "))
                })
            }
            Self::Winner { player } => write!(f, "\n{player} wins the season."),
        }
    }
}

/// A castlist's tribes with their members, without those shown as history.
#[derive(Serialize)]
pub(crate) struct Listing<'a> {
    pub(crate) name: &'a str,
    pub(crate) tribes: BTreeMap<&'a str, Vec<&'a str>>,
}

impl<'a> Listing<'a> {
    pub(crate) fn of(
        castlists: &'a Castlists<String, String>,
        castlist: &'a Castlist<String, String>,
    ) -> Self {
        let tribes = castlists.tribes_on(castlist).into_iter().filter(|tribe| !tribe.is_former);
        let tribes = tribes.map(|tribe| {
            (tribe.id.as_str(), tribe.members.into_iter().flatten().map(String::as_str).collect())
        });
        Self { name: castlist.name(), tribes: tribes.collect() }
    }
}
