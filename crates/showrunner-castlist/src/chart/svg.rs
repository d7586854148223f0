//! Writing a chart as SVG.

use std::fmt::{self, Display, Formatter, Write};

use unicode_width::UnicodeWidthChar;

use super::layout::{Band, Column, Layout, Line, MARGIN, NAMES, Run, TOP};
use crate::direction::is_right_to_left;

const INK: &str = "#1f2328";
const FAINT: &str = "#656d76";

impl Display for Layout {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { width, height, title, .. } = self;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" fill="{INK}">"#
        )?;
        writeln!(f, "<title>{}</title>", Text(title))?;
        writeln!(f, r##"<rect width="{width}" height="{height}" rx="8" fill="#fff"/>"##)?;
        let title = cut(title, width - 2 * MARGIN, 22);
        writeln!(
            f,
            r#"<text x="{MARGIN}" y="40" font-size="20" font-weight="bold">{}</text>"#,
            Text(&title)
        )?;
        self.columns.iter().try_for_each(|column| column.fmt(f))?;
        self.bands.iter().try_for_each(|band| band.fmt(f))?;
        self.lines.iter().try_for_each(|line| line.fmt(f))?;
        writeln!(f, "</svg>")
    }
}

impl Display for Column {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (x, y) = (self.x, TOP - 10);
        writeln!(
            f,
            r#"<text x="{x}" y="{y}" font-size="13" font-weight="bold">{}</text>"#,
            Text(&self.title)
        )?;
        write!(f, r#"<g font-size="10" fill="{FAINT}" text-anchor="middle">"#)?;
        write!(
            f,
            r#"<text x="{}" y="{y}" text-anchor="end">{}</text>"#,
            x + NAMES,
            Text(&self.legend)
        )?;
        for &episode in &self.episodes {
            write!(f, r#"<text x="{}" y="{y}">{episode}</text>"#, self.middle_of(episode))?;
        }
        writeln!(f, "</g>")
    }
}

impl Display for Band {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { x, y, width, height, name, .. } = self;
        let color = Color(self.color);
        write!(f, "<g><title>{}</title>", Text(name))?;
        write!(
            f,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{color}" fill-opacity=".12"/>"#
        )?;
        write!(f, r#"<circle cx="{}" cy="{}" r="5" fill="{color}"/>"#, x + 15, y + 16)?;
        let name = cut(name, width - 34, 14);
        writeln!(
            f,
            r#"<text x="{}" y="{}" font-size="13" font-weight="bold">{}</text></g>"#,
            x + 26,
            y + 21,
            Text(&name)
        )
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "<g><title>{}</title>", Text(&self.name))?;
        let name = cut(&self.name, NAMES - 10, 12);
        let mut before: Option<&Run> = None;
        for run in &self.runs {
            let Run { column_x, start, end, y, .. } = run;
            if let Some(Run { end: from_x, y: from_y, color, .. }) = before {
                // Turning between the columns keeps a late arrival clear of others' names.
                let turned = if from_x < column_x { column_x } else { start };
                let bend = from_x.midpoint(*turned);
                let dashes = if run.after_absence { r#" stroke-dasharray="3 4""# } else { "" };
                write!(
                    f,
                    r#"<path d="M{from_x} {from_y}C{bend} {from_y} {bend} {y} {turned} {y}H{start}" fill="none" stroke="{}" stroke-width="2" opacity=".7"{dashes}/>"#,
                    Color(*color)
                )?;
            }
            write!(
                f,
                r#"<path d="M{start} {y}H{end}" stroke="{}" stroke-width="2"/>"#,
                Color(run.color)
            )?;
            write!(f, r#"<text x="{}" y="{}">{}</text>"#, column_x + 10, y - 5, Text(&name))?;
            before = Some(run);
        }
        if let (Some(Run { end, y, color, .. }), Some(placement)) = (before, self.placement) {
            let (radius, fill) = if placement == 1 { (11, "#ffd84d") } else { (9, "#fff") };
            write!(
                f,
                r#"<circle cx="{end}" cy="{y}" r="{radius}" fill="{fill}" stroke="{}" stroke-width="2"/>"#,
                Color(*color)
            )?;
            let size = if placement < 100 { 10 } else { 7 };
            write!(
                f,
                r#"<text x="{end}" y="{y}" dy=".36em" font-size="{size}" text-anchor="middle">{placement}</text>"#
            )?;
        }
        writeln!(f, "</g>")
    }
}

/// A tribe's colour, darkened if it would not show on white.
struct Color(u32);

impl Display for Color {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const PALEST: u32 = 190;
        let [_, red, green, blue] = self.0.to_be_bytes().map(u32::from);
        let brightness = ((3 * red + 6 * green + blue) / 10).max(PALEST);
        f.write_char('#')?;
        [red, green, blue]
            .iter()
            .try_for_each(|part| write!(f, "{:02x}", part * PALEST / brightness))
    }
}

/// A user's text, made safe between XML tags.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML forbids the first two, and the rest reorder the text around them.
            '\u{fffe}' | '\u{ffff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Ok(()),
            _ if c.is_control() => f.write_char(' '),
            _ => f.write_char(c),
        })
    }
}

/// As much of `text` as fits in `pixels`. The reader's font is unknown, so widths are generous.
fn cut(text: &str, pixels: usize, font_size: usize) -> String {
    let tenths_of_an_em = |c: char| match c.width().unwrap_or(1) {
        0 => 0,
        1 if "ijlft.,'!|: -".contains(c) => 4,
        1 if "MWmw@%".contains(c) => 10,
        1 if c.is_uppercase() => 8,
        1 => 6,
        _ => 11,
    };
    let room = pixels * 10 / font_size;
    if text.chars().map(tenths_of_an_em).sum::<usize>() <= room {
        return text.to_owned();
    }
    let mut used = tenths_of_an_em('W');
    let fits = |&c: &char| {
        used += tenths_of_an_em(c);
        used <= room
    };
    let kept: String = text.chars().take_while(fits).collect();
    // Without a mark after it, an ellipsis lands at the start of a Hebrew or Arabic name.
    let right_to_left = kept.trim_end().ends_with(is_right_to_left);
    kept + if right_to_left { "…\u{200f}" } else { "…" }
}
