//! A season as a picture: each player a line that runs through the tribes.

mod layout;
mod svg;

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::castlist::Contents;
use crate::phrase::one_line;
use crate::{
    Castlist, CastlistError, Castlists, Event, Phrase, Season, SeasonId, SwapNumber, Tribe,
};

/// For tribes with no colour of their own.
pub(crate) const PALETTE: [u32; 8] = [
    0x00_72_b2, 0xd5_5e_00, 0x00_9e_73, 0xcc_79_a7, 0xe6_9f_00, 0x56_b4_e9, 0x7b_4f_b8, 0x8c_6d_31,
];

/// A season's chart, from [`Castlists::chart_in`]. `showrunner-picture` draws it as a PNG.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chart {
    svg: String,
    text: String,
}

impl Chart {
    /// It as an SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// Its text form, for a screen reader: the season's name, and then a line for each player with
    /// their tribes and their placement.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl<P: Clone + Ord + Display, T: Clone + Ord + Display> Castlists<P, T> {
    /// Draws a season as an SVG document, with a column for each stage.
    ///
    /// A line ends in the player's placement when they go out, and is dashed while they are on no
    /// tribe. A player or tribe with no name shows its id. Long names are cut, and appear in full
    /// on hover. Temporary splits and undone swaps are not drawn.
    ///
    /// ```
    /// use showrunner_castlist::{CastlistId, Castlists};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana & Bo", "Reef")?;
    ///
    /// let svg = guild.chart(guild.season().id())?;
    /// assert!(svg.starts_with("<svg") && svg.contains("Ana &amp; Bo"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such season.
    pub fn chart(&self, season: &SeasonId) -> Result<String, CastlistError<P, T>> {
        Ok(self.chart_in(season, |phrase| phrase.to_string())?.svg)
    }

    /// The same [chart](Self::chart) in the language of `words`, with its text form.
    ///
    /// # Errors
    /// If there is no such season.
    pub fn chart_in(
        &self,
        season: &SeasonId,
        words: impl Fn(Phrase<'_>) -> String,
    ) -> Result<Chart, CastlistError<P, T>> {
        let season =
            self.find_season(season).ok_or_else(|| CastlistError::UnknownSeason(season.clone()))?;
        let layout = layout::lay_out(self, season, &words);
        let mut lines = vec![one_line(&layout.title)];
        for line in &layout.lines {
            let tribes: Vec<&str> = line.runs.iter().map(|run| run.tribe.as_str()).collect();
            let place = line.placement.map(|place| format!(", {}", words(Phrase::Place(place))));
            let (name, tribes, place) = (&line.name, tribes.join(" → "), place.unwrap_or_default());
            lines.push(one_line(&format!("- {name}: {tribes}{place}")));
        }
        Ok(Chart { svg: layout.to_string(), text: lines.join("\n") })
    }

    fn player_name(&self, player: &P) -> String {
        let name = self.profile(player).and_then(|profile| profile.name.clone());
        name.unwrap_or_else(|| player.to_string())
    }
}

/// The name and colour that each tribe had in each stage. Hosts rename a role to reuse it, so a
/// stage that has ended takes them from its archive.
struct Looks<'a, P, T> {
    guild: &'a Castlists<P, T>,
    /// By the number of the swap that made them.
    archives: BTreeMap<SwapNumber, &'a Castlist<P, T>>,
    colors: BTreeMap<T, u32>,
}

impl<'a, P: Clone + Ord, T: Clone + Ord + Display> Looks<'a, P, T> {
    fn new(guild: &'a Castlists<P, T>, season: &Season<P, T>) -> Self {
        let archives = season.story().iter().filter_map(|entry| match &entry.event {
            Event::Swapped { swap, archive } => {
                Some((swap.number, guild.castlist(archive.as_ref()?)?))
            }
            _ => None,
        });
        Self { guild, archives: archives.collect(), colors: BTreeMap::new() }
    }

    fn of(&mut self, id: &T, ended_by: Option<SwapNumber>) -> (String, u32) {
        let frozen = ended_by.and_then(|number| match &self.archives.get(&number)?.contents {
            Contents::Archive(tribes) => tribes.iter().find(|frozen| frozen.id == *id),
            _ => None,
        });
        let looks = frozen.map(|frozen| &frozen.tribe).into_iter().chain(self.guild.tribe(id));
        let name = looks.clone().find_map(|tribe: &Tribe| tribe.name.clone());
        // On Discord, a role with no colour has 0.
        let color =
            looks.filter_map(|tribe| tribe.color).find(|&color| color != 0).unwrap_or_else(|| {
                let next = PALETTE[self.colors.len() % PALETTE.len()];
                *self.colors.entry(id.clone()).or_insert(next)
            });
        (name.unwrap_or_else(|| id.to_string()), color)
    }
}
