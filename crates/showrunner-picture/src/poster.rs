//! Paints a poster.

use std::collections::BTreeMap;

use showrunner_castlist::{Poster, PosterColumn, PosterEntry};

use crate::avatar::{Avatar, Tone};
use crate::canvas::{Area, Canvas};
use crate::color::Rgb;
use crate::fonts::{Fonts, Weight};
use crate::layout::{DIVIDER, HEADING, Layout, MARGIN, PADDING, Panel, ROW, has_divider};
use crate::text::{Line, Pen};

pub(crate) const BACKGROUND: Rgb = Rgb(0x14_15_19);
const PANEL: Rgb = Rgb(0x20_22_28);
const INK: Rgb = Rgb(0xf4_f5_f7);
const SOFT_INK: Rgb = Rgb(0xb4_b9_c2);
const FADED_INK: Rgb = Rgb(0x94_9a_a4);
const FADED_RING: Rgb = Rgb(0x4a_4f_59);
const GOLD: Rgb = Rgb(0xf5_c5_42);
const SILVER: Rgb = Rgb(0xc9_cf_d8);
const BRONZE: Rgb = Rgb(0xd9_98_5f);

const AVATAR: u16 = 64;
const CORNER: f32 = 16.0;
/// Between a panel's edge and what is in it.
const INSET: f32 = 18.0;

/// A picture is refused before it has a side that this would cut.
fn px(length: usize) -> f32 {
    u16::try_from(length).unwrap_or(u16::MAX).into()
}

fn regular(size: f32, color: Rgb) -> Pen {
    Pen { size, weight: Weight::Regular, color }
}

fn bold(size: f32, color: Rgb) -> Pen {
    Pen { size, weight: Weight::Bold, color }
}

pub(crate) struct Painter<'a, P> {
    pub(crate) canvas: &'a mut Canvas,
    pub(crate) fonts: &'a Fonts,
    pub(crate) avatars: &'a BTreeMap<P, Avatar>,
}

impl<P: Ord> Painter<'_, P> {
    pub(crate) fn poster(&mut self, poster: &Poster<P>, layout: &Layout) {
        let (left, room) = (px(MARGIN), px(layout.width - 2 * MARGIN));
        let title = Line::within(room, &poster.title, bold(36.0, INK), self.fonts);
        self.canvas.write(left, if poster.subtitle.is_empty() { 74.0 } else { 60.0 }, &title);
        let subtitle = Line::within(room, &poster.subtitle, regular(20.0, SOFT_INK), self.fonts);
        self.canvas.write(left, 90.0, &subtitle);
        for (column, panel) in poster.columns.iter().zip(&layout.panels) {
            self.column(column, panel, &poster.out_heading);
        }
    }

    fn column(&mut self, column: &PosterColumn<P>, panel: &Panel, out_heading: &str) {
        let mut color = Rgb(column.color);
        if color.brightness() < 48 {
            // It would be lost on the background.
            color = color.mixed(Rgb::WHITE, 20);
        }
        let Panel { x, y, width, height, .. } = *panel;
        let area = Area { x: px(x), y: px(y), width: px(width), height: px(height) };
        self.canvas.rounded(area, [CORNER; 2], PANEL.mixed(color, 7));
        self.heading(column, Area { height: px(HEADING), ..area }, color);

        let mut y = self.rows(&column.players, panel, y + HEADING + PADDING, color, Tone::Color);
        if has_divider(column) {
            let (left, room) = (area.x + INSET, area.width - 2.0 * INSET);
            let label = Line::within(room / 2.0, out_heading, bold(15.0, FADED_INK), self.fonts);
            self.canvas.write(left, px(y) + 24.0, &label);
            let taken = label.width() + 12.0;
            let rule = Area { x: left + taken, y: px(y) + 18.0, width: room - taken, height: 2.0 };
            self.canvas.rounded(rule, [1.0; 2], FADED_RING);
            y += DIVIDER;
        }
        self.rows(&column.out, panel, y, FADED_RING, Tone::Faded);
    }

    fn heading(&mut self, column: &PosterColumn<P>, area: Area, color: Rgb) {
        self.canvas.rounded(area, [CORNER, 0.0], color);
        let (ink, baseline) = (color.ink(), area.y + 39.0);
        let (mut left, mut right) = (area.x + INSET, area.x + area.width - INSET);
        let caption = Line::within(130.0, &column.caption, regular(16.0, ink), self.fonts);
        right -= caption.width();
        self.canvas.write(right, baseline - 2.0, &caption);
        if let Some(emoji) = &column.emoji {
            let emoji = Line::within(64.0, emoji, regular(24.0, ink), self.fonts);
            self.canvas.write(left, baseline, &emoji);
            left += if emoji.width() > 0.0 { emoji.width() + 8.0 } else { 0.0 };
        }
        let name = Line::within(right - left - 12.0, &column.heading, bold(25.0, ink), self.fonts);
        self.canvas.write(left, baseline, &name);
    }

    /// Fills each lane before the next, and gives where the rows end.
    fn rows(
        &mut self,
        entries: &[PosterEntry<P>],
        panel: &Panel,
        top: usize,
        color: Rgb,
        tone: Tone,
    ) -> usize {
        let (rows, lane) = (entries.len().div_ceil(panel.lanes), panel.width / panel.lanes);
        for (index, entry) in entries.iter().enumerate() {
            let (x, y) = (px(panel.x + index / rows * lane), px(top + index % rows * ROW));
            let area = Area { x: x + INSET, y, width: px(lane) - 2.0 * INSET, height: px(ROW) };
            self.entry(entry, area, color, tone);
        }
        top + rows * ROW
    }

    fn entry(&mut self, entry: &PosterEntry<P>, area: Area, color: Rgb, tone: Tone) {
        let (ink, soft_ink) =
            if tone == Tone::Color { (INK, SOFT_INK) } else { (SOFT_INK, FADED_INK) };
        let (across, middle) = (f32::from(AVATAR), area.y + area.height / 2.0);
        let medal = entry.placement.as_ref().and_then(|(place, _)| match place {
            1 => Some(GOLD),
            2 => Some(SILVER),
            3 => Some(BRONZE),
            _ => None,
        });
        self.portrait(entry, area.x + across / 2.0, middle, color, tone);

        let (left, right) = (area.x + across + 16.0, area.x + area.width);
        let lines = &entry.lines[..entry.lines.len().min(2)];
        let baseline = middle + 8.0 - 10.5 * px(lines.len());
        let mut name_ends = right;
        if let Some((_, place)) = &entry.placement {
            let fill = medal.unwrap_or(FADED_RING);
            let place = Line::within(70.0, place, bold(15.0, fill.ink()), self.fonts);
            let width = place.width() + 20.0;
            let badge = Area { x: right - width, y: baseline - 20.0, width, height: 24.0 };
            self.canvas.rounded(badge, [12.0; 2], fill);
            self.canvas.write(badge.x + 10.0, baseline - 2.5, &place);
            name_ends = badge.x - 8.0;
        }
        let pen = bold(22.0, ink);
        let mut name = Line::within(name_ends - left, &entry.name, pen, self.fonts);
        if name.width() <= 0.0 {
            name = Line::new("\u{fffd}", pen, self.fonts);
        }
        self.canvas.write(left, baseline, &name);
        for (line, (below, size)) in lines.iter().zip([(23.0, 16.0), (42.0, 14.0)]) {
            let line = Line::within(right - left, line, regular(size, soft_ink), self.fonts);
            self.canvas.write(left, baseline + below, &line);
        }
    }

    /// The avatar, or else the initials, or else a figure for a name that has none.
    fn portrait(&mut self, entry: &PosterEntry<P>, x: f32, y: f32, ring: Rgb, tone: Tone) {
        let radius = f32::from(AVATAR) / 2.0;
        self.canvas.disc(x, y, radius + 3.0, ring);
        self.canvas.disc(x, y, radius, PANEL.mixed(ring, 30));
        let avatar = self.avatars.get(&entry.player);
        if let Some(image) = avatar.and_then(|avatar| avatar.thumbnail(AVATAR, tone)) {
            return self.canvas.round_image(x, y, radius, &image);
        }
        let ink = ring.mixed(Rgb::WHITE, if tone == Tone::Color { 78 } else { 45 });
        if let Some(initials) = Line::initials(&entry.name, bold(25.0, ink), self.fonts) {
            self.canvas.write(x - initials.width() / 2.0, y + 9.0, &initials);
        } else {
            self.canvas.disc(x, y - 8.0, 9.0, ink);
            let shoulders = Area { x: x - 15.0, y: y + 4.0, width: 30.0, height: 15.0 };
            self.canvas.rounded(shoulders, [12.0, 3.0], ink);
        }
    }
}
