//! Paints a season's chart from its SVG.

use resvg::tiny_skia::Transform;
use resvg::usvg::roxmltree::{Document, Node};

use crate::canvas::Canvas;
use crate::color::Rgb;
use crate::fonts::{Fonts, Weight};
use crate::svg;
use crate::text::{Line, Pen};

/// The width and height that a chart states.
pub(crate) fn size(chart: &str) -> Option<(usize, usize)> {
    // The opening tag is enough, and a chart that is too large is refused without reading the rest.
    let opening = format!("{}</svg>", chart.lines().next()?);
    let document = Document::parse(&opening).ok()?;
    let length = |name| document.root_element().attribute(name)?.parse().ok();
    Some((length("width")?, length("height")?))
}

/// resvg draws the shapes. The words go on top as [`Line`]s, so that a name looks as it does on a
/// poster.
pub(crate) fn paint(canvas: &mut Canvas, chart: &str, scale: f32, fonts: &Fonts) -> Option<()> {
    let whole = Transform::from_scale(scale, scale);
    resvg::render(&svg::parse(chart, None, None)?, whole, &mut canvas.0.as_mut());
    let document = Document::parse(chart).ok()?;
    for text in document.descendants().filter(|node| node.has_tag_name("text")) {
        let number = |name| inherited(text, name)?.trim_end_matches("em").parse::<f32>().ok();
        let is_bold = inherited(text, "font-weight") == Some("bold");
        let pen = Pen {
            size: number("font-size")?,
            weight: if is_bold { Weight::Bold } else { Weight::Regular },
            color: Rgb(u32::from_str_radix(inherited(text, "fill")?.strip_prefix('#')?, 16).ok()?),
        };
        let line = Line::new(text.text().unwrap_or_default(), pen, fonts);
        let before = match inherited(text, "text-anchor") {
            Some("end") => line.width(),
            Some("middle") => line.width() / 2.0,
            _ => 0.0,
        };
        let baseline = number("y")? + number("dy").unwrap_or(0.0) * pen.size;
        line.draw(whole.pre_translate(number("x")? - before, baseline), &mut canvas.0);
    }
    Some(())
}

fn inherited<'a>(node: Node<'a, '_>, attribute: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| node.attribute(attribute))
}
