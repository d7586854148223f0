//! What a ceremony says.

use showrunner::castlist::SwapNumber;
use showrunner_screens::{CeremonyLine, Text};

use crate::render::markdown;

/// The words of a ceremony, for [`Discord::words`](crate::Discord::words). Replace any of them.
///
/// Each method returns Discord markdown. The names that it is given are already escaped, nothing
/// that it returns pings anyone, and text past Discord's limit is cut. What a method is made
/// to say is said in every language; the others follow the guild's. To word a ceremony in several
/// languages, use a [`Wording`](showrunner_screens::Wording) instead.
///
/// ```
/// struct French;
///
/// impl showrunner_discord::Words for French {
///     fn reveal(&self, player: &str, tribe: &str) -> String {
///         format!("# {player} rejoint {tribe} !")
///     }
/// }
/// ```
pub trait Words: Send + Sync + 'static {
    /// The first message. A merge has one tribe.
    fn opening(&self, tribes: &[String], reveals: usize) -> String {
        let mut text = match tribes {
            [tribe] => {
                format!("# 🔀 The merge\nDrop your buffs! From now on you are all **{tribe}**.")
            }
            _ => format!("# 🔀 Tribe swap\nDrop your buffs! The new tribes are {}.", bold(tribes)),
        };
        text.extend(to_come(reveals));
        text
    }

    /// The first message of a temporary split.
    fn split_opening(&self, groups: &[String], reveals: usize) -> String {
        let mut text = format!("# 🔀 A twist\nFor a while, you will play as {}.", bold(groups));
        text.extend(to_come(reveals));
        text
    }

    /// One player's new tribe, beside their avatar.
    fn reveal(&self, player: &str, tribe: &str) -> String {
        format!("# {tribe}\n\n## {player}!")
    }

    /// Above the names of the players whom the host has to place.
    fn leftovers(&self) -> String {
        "## ✋ Still without a tribe\nA host will place:".to_owned()
    }

    /// Above the names of the players who go into exile.
    fn exile(&self) -> String {
        "## 🏝️ Exile\nWaiting in exile until a host places them:".to_owned()
    }

    /// Above the final list of tribes. A temporary split has no `archive`.
    fn summary(&self, tribes: &[String], archive: Option<&str>) -> String {
        let Some(archive) = archive else { return "# ✅ The groups are set".to_owned() };
        let event = if tribes.len() == 1 { "merge" } else { "swap" };
        format!("# ✅ The {event} is complete\nThe old tribes are archived as **{archive}**.")
    }

    /// Above the names of the players who are on no tribe at the end.
    fn unplaced(&self) -> String {
        "### Waiting to be placed".to_owned()
    }

    /// The last message of a ceremony that a host cancelled.
    fn cancelled(&self) -> String {
        "## The swap is off\nA host has cancelled it, and the tribes are as they were.".to_owned()
    }

    /// Says that a finished swap has been undone. `host` is a mention.
    fn undone(&self, swap: SwapNumber, host: &str) -> String {
        format!("## ↩️ Swap {swap} is undone\n{host} has brought the old tribes back.")
    }
}

struct DefaultWords;

impl Words for DefaultWords {}

/// What `words` say for `line`, if the bot replaced that method. Nothing tells whether it did but
/// that the answer differs from the default's.
pub(crate) fn replaced(words: &dyn Words, line: &CeremonyLine<'_>) -> Option<Text> {
    let own = say(words, line);
    (own != say(&DefaultWords, line)).then(|| Text::literal(own))
}

fn say(words: &dyn Words, line: &CeremonyLine<'_>) -> String {
    let all = |names: &[Text]| names.iter().map(markdown).collect::<Vec<_>>();
    match *line {
        CeremonyLine::Opening { tribes, reveals } => words.opening(&all(tribes), reveals),
        CeremonyLine::SplitOpening { groups, reveals } => {
            words.split_opening(&all(groups), reveals)
        }
        CeremonyLine::Reveal { player, tribe } => words.reveal(&markdown(player), &markdown(tribe)),
        CeremonyLine::Leftovers => words.leftovers(),
        CeremonyLine::Exile => words.exile(),
        CeremonyLine::Summary { tribes, archive } => {
            words.summary(&all(tribes), archive.map(markdown).as_deref())
        }
        CeremonyLine::Unplaced => words.unplaced(),
        CeremonyLine::Cancelled => words.cancelled(),
        CeremonyLine::Undone { swap, host } => words.undone(swap, &markdown(host)),
    }
}

fn bold(names: &[String]) -> String {
    let names: Vec<String> = names.iter().map(|name| format!("**{name}**")).collect();
    match names.as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn to_come(reveals: usize) -> Option<String> {
    match reveals {
        0 => None,
        1 => Some("\nOne player is about to be revealed.".to_owned()),
        _ => Some(format!("\n{reveals} players are about to be revealed, one by one.")),
    }
}
