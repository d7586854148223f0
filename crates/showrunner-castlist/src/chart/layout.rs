//! Where everything in a chart goes, in pixels.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use super::Looks;
use crate::view::sort_key;
use crate::{Castlists, Phrase, Season, Stage, Status, Stint};

pub(super) const MARGIN: usize = 24;
/// The start of each column, where the names are.
pub(super) const NAMES: usize = 124;
pub(super) const EPISODE: usize = 26;
pub(super) const TOP: usize = 84;
const BETWEEN_COLUMNS: usize = 84;
const BETWEEN_BANDS: usize = 12;
const HEADING: usize = 28;
const ROW: usize = 23;

pub(super) struct Layout {
    pub(super) title: String,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) columns: Vec<Column>,
    pub(super) bands: Vec<Band>,
    pub(super) lines: Vec<Line>,
}

/// A stage.
pub(super) struct Column {
    pub(super) title: String,
    /// What stands before the numbers of its episodes.
    pub(super) legend: String,
    pub(super) x: usize,
    pub(super) width: usize,
    /// Only those in which something happened, so that a gap in the numbers costs no room.
    pub(super) episodes: Vec<u32>,
}

impl Column {
    pub(super) fn middle_of(&self, episode: u32) -> usize {
        self.x
            + NAMES
            + EPISODE * self.episodes.partition_point(|&earlier| earlier < episode)
            + EPISODE / 2
    }

    fn run<T>(&self, row: &Row<'_, T>, tribe: String, color: u32, y: usize) -> Run {
        let Row { stint, before, left, .. } = row;
        let from_the_start = before.is_none_or(|before| before.stage < stint.stage)
            && self.episodes.first() == Some(&stint.from);
        let start = if from_the_start { self.x } else { self.middle_of(stint.from) + EPISODE / 2 };
        let end = left.map_or(self.x + self.width, |episode| self.middle_of(episode));
        let after_absence = before.is_some_and(|before| before.until < Some(stint.from));
        Run { tribe, color, column_x: self.x, start, end: end.max(start), y, after_absence }
    }
}

/// A tribe during a stage.
pub(super) struct Band {
    pub(super) name: String,
    pub(super) color: u32,
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

/// A player.
pub(super) struct Line {
    pub(super) name: String,
    pub(super) placement: Option<u32>,
    pub(super) runs: Vec<Run>,
}

/// A player's stint on one tribe.
pub(super) struct Run {
    pub(super) tribe: String,
    pub(super) color: u32,
    pub(super) column_x: usize,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) y: usize,
    /// Whether they spent time on no tribe before it.
    pub(super) after_absence: bool,
}

struct Row<'a, T> {
    line: usize,
    /// Its place in the player's path.
    index: usize,
    stint: &'a Stint<T>,
    before: Option<&'a Stint<T>>,
    /// The episode that they left the tribe in, unless they stayed to the end of the stage.
    left: Option<u32>,
}

pub(super) fn lay_out<P, T>(
    guild: &Castlists<P, T>,
    season: &Season<P, T>,
    words: &dyn Fn(Phrase<'_>) -> String,
) -> Layout
where
    P: Clone + Ord + Display,
    T: Clone + Ord + Display,
{
    let (stages, paths) = (season.stages(), season.paths());
    let mut players: Vec<_> =
        paths.iter().map(|(id, path)| (guild.player_name(id), id, path)).collect();
    players.sort_by_cached_key(|(name, ..)| sort_key(name));

    let title = words(Phrase::Season(season.name()));
    let mut chart =
        Layout { title, width: 0, height: TOP, columns: vec![], bands: vec![], lines: vec![] };
    let mut rows: Vec<Vec<Row<'_, T>>> = stages.iter().map(|_| Vec::new()).collect();
    for (line, (name, player, path)) in players.into_iter().enumerate() {
        for (index, stint) in path.iter().enumerate() {
            let stayed = path.get(index + 1).is_none_or(|next| next.stage > stint.stage)
                && stages[stint.stage].lineup.status(player) == Some(Status::Placed);
            let (before, left) = (path[..index].last(), stint.until.filter(|_| !stayed));
            rows[stint.stage].push(Row { line, index, stint, before, left });
        }
        chart.lines.push(Line { name, placement: season.placement(player), runs: Vec::new() });
    }

    let mut looks = Looks::new(guild, season);
    for (index, (stage, rows)) in
        stages.iter().zip(rows).enumerate().filter(|(_, (_, rows))| !rows.is_empty())
    {
        let ended_by = stages.get(index + 1).and_then(|next| Some(next.swap?.number));
        chart.add_column(stage, &rows, words, |tribe| looks.of(tribe, ended_by));
    }
    chart.width = chart.width.max(2 * NAMES) + MARGIN;
    chart.height += MARGIN - BETWEEN_BANDS;
    chart
}

impl Layout {
    fn add_column<P, T: Ord>(
        &mut self,
        stage: &Stage<'_, P, T>,
        rows: &[Row<'_, T>],
        words: &dyn Fn(Phrase<'_>) -> String,
        mut looks: impl FnMut(&T) -> (String, u32),
    ) {
        let (title, x) = match stage.swap.filter(|_| !self.columns.is_empty()) {
            None => (Phrase::Start, MARGIN),
            Some(swap) => (
                if swap.is_merge() { Phrase::Merge } else { Phrase::Swap },
                self.width + BETWEEN_COLUMNS,
            ),
        };
        let episodes: BTreeSet<u32> =
            rows.iter().flat_map(|row| row.left.into_iter().chain([row.stint.from])).collect();
        let width = NAMES + EPISODE * (episodes.len() + 1);
        let (title, legend) = (words(title), words(Phrase::Episode));
        let column = Column { title, legend, x, width, episodes: episodes.into_iter().collect() };

        let mut by_tribe = BTreeMap::<&T, Vec<&Row<'_, T>>>::new();
        for row in rows {
            by_tribe.entry(&row.stint.tribe).or_default().push(row);
        }
        // Tribes that were removed before the stage ended come last.
        let in_play = stage.lineup.tribes().iter();
        let mut tribes: Vec<_> = in_play.filter_map(|id| by_tribe.remove_entry(id)).collect();
        tribes.extend(by_tribe);

        let mut y = TOP;
        let mut runs = Vec::new();
        for (id, mut rows) in tribes {
            // Keeping the order of the column before crosses the fewest lines.
            rows.sort_by_key(|row| {
                self.lines[row.line].runs.last().map_or(usize::MAX, |run| run.y)
            });
            let (name, color) = looks(id);
            let height = HEADING + ROW * rows.len() + ROW / 2;
            for (row, place) in rows.into_iter().zip(1..) {
                runs.push((
                    row,
                    column.run(row, name.clone(), color, y + HEADING + ROW * place - 2),
                ));
            }
            self.bands.push(Band { name, color, x, y, width, height });
            y += height + BETWEEN_BANDS;
        }
        runs.sort_by_key(|(row, _)| row.index);
        for (row, run) in runs {
            self.lines[row.line].runs.push(run);
        }
        self.width = x + width;
        self.height = self.height.max(y);
        self.columns.push(column);
    }
}
