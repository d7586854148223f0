//! Where each tribe of a poster goes, in pixels.
//!
//! A tribe is a panel, and its players stand in one lane down it. A chat window shows a wide
//! picture larger than a tall one, so a long tribe gets several lanes, and many tribes get several
//! shelves of panels. Both are sized to make the whole about 7 wide to 5 high.

use showrunner_castlist::{Poster, PosterColumn};

pub(crate) const MARGIN: usize = 32;
pub(crate) const HEADING: usize = 60;
pub(crate) const ROW: usize = 84;
/// The line above a tribe's players who are out.
pub(crate) const DIVIDER: usize = 36;
/// Above a panel's first row, and below its last.
pub(crate) const PADDING: usize = 10;
const TOP: usize = 112;
const GAP: usize = 20;
const LANE: usize = 360;
/// A picture of one or two lanes has room for longer names.
const WIDE_LANE: usize = 440;
/// A tribe of up to this many always has one lane.
const FEWEST_ROWS: usize = 10;
/// Up to this many lanes always share a shelf.
const FEWEST_LANES: usize = 5;

pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// One for each of the poster's columns.
    pub(crate) panels: Vec<Panel>,
}

pub(crate) struct Panel {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) lanes: usize,
}

/// Whether a line parts those who are out from the rest. A column of nobody else needs none.
pub(crate) fn has_divider<P>(column: &PosterColumn<P>) -> bool {
    !column.out.is_empty() && !column.players.is_empty()
}

fn height<P>(column: &PosterColumn<P>, lanes: usize) -> usize {
    let rows = column.players.len().div_ceil(lanes) + column.out.len().div_ceil(lanes);
    HEADING + 2 * PADDING + ROW * rows + DIVIDER * usize::from(has_divider(column))
}

pub(crate) fn lay_out<P>(poster: &Poster<P>) -> Layout {
    let size = |column: &PosterColumn<P>| column.players.len() + column.out.len();
    // A heading takes about the room of a player.
    let cells: usize = poster.columns.iter().map(|column| size(column) + 1).sum();
    let rows = (cells * (LANE + GAP) * 5 / (ROW * 7)).isqrt().max(FEWEST_ROWS);
    let columns = poster.columns.iter().map(|column| (column, size(column).div_ceil(rows).max(1)));
    let columns: Vec<_> = columns.collect();

    let all_lanes: usize = columns.iter().map(|(_, lanes)| lanes).sum();
    let most_lanes = (cells.div_ceil(rows) + 2).max(FEWEST_LANES);
    let fair_share = all_lanes.div_ceil(all_lanes.div_ceil(most_lanes).max(1));
    let lane = if all_lanes <= 2 { WIDE_LANE } else { LANE };

    let mut layout = Layout { width: WIDE_LANE + 2 * MARGIN, height: TOP, panels: Vec::new() };
    let mut rest = columns.as_slice();
    while !rest.is_empty() {
        let (mut count, mut used) = (0, 0);
        while let Some((_, lanes)) = rest.get(count).filter(|_| used < fair_share) {
            (count, used) = (count + 1, used + lanes);
        }
        let shelf;
        (shelf, rest) = rest.split_at(count);
        let tallest = shelf.iter().map(|(column, lanes)| height(column, *lanes)).max();
        let (mut x, y, height) = (MARGIN, layout.height, tallest.unwrap_or(0));
        for &(_, lanes) in shelf {
            let width = lanes * (lane + GAP) - GAP;
            layout.panels.push(Panel { x, y, width, height, lanes });
            layout.width = layout.width.max(x + width + MARGIN);
            x += width + GAP;
        }
        layout.height += height + GAP;
    }
    layout.height += MARGIN - GAP;
    layout
}
