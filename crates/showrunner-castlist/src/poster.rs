//! A whole castlist at one glance, in words: what a picture of it shows.

use std::fmt::{self, Display};

use crate::chart::PALETTE;
use crate::phrase::one_line;
use crate::{Card, NamedTribe, Phrase, Section, Status, View};

/// For a column that is no tribe.
const GREY: u32 = 0x5c_63_70;

/// A castlist with all its words chosen, from [`View::poster`]. `showrunner-picture` draws it.
///
/// It prints as its text form, for a screen reader: a line for each column and each player.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Poster<P> {
    /// The castlist's name.
    pub title: String,
    /// Its season's name, or nothing.
    pub subtitle: String,
    /// What heads each column's players who are out.
    pub out_heading: String,
    /// One for each section of the view.
    pub columns: Vec<PosterColumn<P>>,
}

/// One tribe of a [`Poster`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PosterColumn<P> {
    /// The tribe's name.
    pub heading: String,
    /// Its emoji, unless that is a chat service's markup.
    pub emoji: Option<String>,
    /// Its head count.
    pub caption: String,
    /// Its colour as `0xRRGGBB`, or one from a palette if it has none.
    pub color: u32,
    /// Its players, without those in [`out`](Self::out).
    pub players: Vec<PosterEntry<P>>,
    /// Those who are out of the game, and so set apart.
    pub out: Vec<PosterEntry<P>>,
}

/// One player of a [`Poster`]. It prints as their line of the text form.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PosterEntry<P> {
    /// Their id.
    pub player: P,
    /// Their name, or else their id.
    pub name: String,
    /// Their finish, as a number and in words.
    pub placement: Option<(u32, String)>,
    /// The profile line and then their former tribes, each if there is something to say.
    pub lines: Vec<String>,
    /// The address of their picture.
    pub avatar: Option<String>,
}

impl<P: Clone + Display, T: Display> View<P, T> {
    /// This view in the language of `words`, ready to draw or to read out.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::{CastlistId, Castlists, ViewOptions};
    ///
    /// let (mut guild, active) = (Castlists::new(), CastlistId::active());
    /// guild.add_tribe(&active, "Reef")?;
    /// ["Ana", "Bo", "Cy"].into_iter().try_for_each(|player| guild.place(player, "Reef"))?;
    /// guild.eliminate(["Bo"])?;
    ///
    /// let view = guild.view(&active, &ViewOptions::new(UNIX_EPOCH).everyone())?;
    /// let text = view.poster(|phrase| phrase.to_string()).to_string();
    /// assert!(text.ends_with("Reef: 2 players\n- Ana\n- Cy\nOut:\n- Bo, 3rd"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn poster(&self, words: impl Fn(Phrase<'_>) -> String) -> Poster<P> {
        let title = words(Phrase::Castlist(&self.name));
        let spare_colors = PALETTE.into_iter().cycle();
        let columns = self.sections.iter().zip(spare_colors);
        Poster {
            subtitle: self.season.as_ref().map(|it| words(Phrase::Season(it))).unwrap_or_default(),
            out_heading: words(Phrase::Out),
            columns: columns.map(|(it, spare)| column(it, &title, spare, &words)).collect(),
            title,
        }
    }
}

fn column<P: Clone + Display, T: Display>(
    section: &Section<P, T>,
    title: &str,
    spare_color: u32,
    words: &dyn Fn(Phrase<'_>) -> String,
) -> PosterColumn<P> {
    let (tribe, cards) = (section.tribe.as_ref(), &section.cards);
    let (out, players): (Vec<_>, Vec<_>) =
        cards.iter().partition(|card| card.status == Some(Status::Eliminated));
    // A column that is no tribe has only players who are out, or none who are.
    let (heading, color) = match (tribe, cards.first().and_then(|card| card.status)) {
        // On Discord, a role with no colour has 0.
        (Some(tribe), _) => {
            (tribe.display_name(), tribe.color.filter(|&rgb| rgb != 0).unwrap_or(spare_color))
        }
        (None, Some(Status::Eliminated)) => (words(Phrase::OutEarlier), GREY),
        (None, Some(_)) => (words(Phrase::NoTribe), GREY),
        (None, None) => (title.to_owned(), spare_color),
    };
    let is_markup = |emoji: &String| emoji.contains(|c: char| c.is_ascii_alphabetic() || c == ':');
    let count = Phrase::Players(if tribe.is_some() { players.len() } else { cards.len() });
    PosterColumn {
        heading,
        emoji: tribe.and_then(|tribe| tribe.emoji.clone()).filter(|emoji| !is_markup(emoji)),
        caption: words(if section.is_complete { count } else { Phrase::MembersUnknown }),
        color,
        players: players.into_iter().map(|card| entry(card, words)).collect(),
        out: out.into_iter().map(|card| entry(card, words)).collect(),
    }
}

fn entry<P: Clone + Display, T: Display>(
    card: &Card<P, T>,
    words: &dyn Fn(Phrase<'_>) -> String,
) -> PosterEntry<P> {
    let facts = [
        (card.status == Some(Status::Exiled)).then(|| words(Phrase::Exiled)),
        card.pronouns.clone(),
        card.age.map(|age| age.to_string()),
        card.local_time.map(|time| words(Phrase::Clock(time))),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let former: Vec<String> = card.former_tribes.iter().map(NamedTribe::display_name).collect();
    let lines = [
        (!facts.is_empty()).then(|| facts.join(" · ")),
        (!former.is_empty()).then(|| words(Phrase::Formerly(&former.join(", ")))),
    ];
    PosterEntry {
        player: card.player.clone(),
        name: card.display_name(),
        placement: card.placement.map(|place| (place, words(Phrase::Place(place)))),
        lines: lines.into_iter().flatten().collect(),
        avatar: card.avatar.clone(),
    }
}

impl<P> Poster<P> {
    /// Every player, column by column.
    pub fn entries(&self) -> impl Iterator<Item = &PosterEntry<P>> {
        self.columns.iter().flat_map(|column| column.players.iter().chain(&column.out))
    }
}

impl<P> Display for Poster<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&self.title))?;
        if !self.subtitle.is_empty() {
            write!(f, ", {}", one_line(&self.subtitle))?;
        }
        for PosterColumn { heading, caption, players, out, .. } in &self.columns {
            write!(f, "\n{}: {}", one_line(heading), one_line(caption))?;
            players.iter().try_for_each(|entry| write!(f, "\n- {entry}"))?;
            if !out.is_empty() {
                write!(f, "\n{}:", one_line(&self.out_heading))?;
            }
            out.iter().try_for_each(|entry| write!(f, "\n- {entry}"))?;
        }
        Ok(())
    }
}

impl<P> Display for PosterEntry<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&self.name))?;
        let mut facts = self.placement.iter().map(|(_, place)| place).chain(&self.lines);
        facts.try_for_each(|fact| write!(f, ", {}", one_line(fact)))
    }
}
