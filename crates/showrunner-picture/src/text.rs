//! Sets one line of a user's text.
//!
//! usvg shapes text well in one font and one direction, but takes every line to run left to right,
//! and gives up on a second font when the two make different numbers of glyphs, as with a joined
//! emoji or a ligature. So a line is split here: into letters, each with the font that has it; then
//! into stretches of one direction, in the order in which they are seen; then into runs of one font
//! and script. usvg gets each run alone, and the runs are laid side by side.

use std::fmt::Write;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Node, Tree};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use crate::color::Rgb;
use crate::fonts::{Face, Fonts, Weight, is_invisible};
use crate::svg;

/// More than the widest line of a picture can show.
const MAX_CHARS: usize = 400;
/// A taller stack of accents would reach into the line above.
const MAX_MARKS: usize = 3;
/// How far a line is shrunk to fit before its end is cut.
const SMALLEST: f32 = 0.8;
/// Noto Sans's, in ems. usvg reports no width for a run that draws nothing.
const SPACE: f32 = 0.26;

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) size: f32,
    pub(crate) weight: Weight,
    pub(crate) color: Rgb,
}

/// A line that is ready to draw.
pub(crate) struct Line {
    /// Each with where it begins, from left to right.
    runs: Vec<(f32, Tree)>,
    full_width: f32,
    scale: f32,
}

/// What a reader takes for one character.
#[derive(Clone)]
struct Letter<'a> {
    text: String,
    face: &'a Face,
}

impl Line {
    pub(crate) fn new(text: &str, pen: Pen, fonts: &Fonts) -> Self {
        Self::set(&letters(text, pen.weight, fonts), pen)
    }

    /// At most `room` wide: a little smaller if that is enough, and otherwise cut.
    pub(crate) fn within(room: f32, text: &str, pen: Pen, fonts: &Fonts) -> Self {
        let all = letters(text, pen.weight, fonts);
        let mut line = Self::set(&all, pen);
        let fits = |line: &Self| line.full_width * SMALLEST <= room;
        if !fits(&line) {
            let ellipsis = letters("…", pen.weight, fonts);
            let cut = |kept: usize| Self::set(&[&all[..kept], &ellipsis].concat(), pen);
            let counts: Vec<usize> = (1..all.len()).collect();
            line = cut(counts.partition_point(|&kept| fits(&cut(kept))));
        }
        Self { scale: (room / line.full_width).clamp(SMALLEST, 1.0), ..line }
    }

    /// The initials of the first and last words of `name`, or else its first emoji or digit.
    pub(crate) fn initials(name: &str, pen: Pen, fonts: &Fonts) -> Option<Self> {
        let all = letters(name, pen.weight, fonts);
        let is_alphabetic = |it: &&Letter<'_>| it.text.starts_with(char::is_alphabetic);
        let words = all.split(|letter| letter.text == " ");
        let mut initials = words.filter_map(|word| word.iter().find(is_alphabetic));
        let is_sign = |it: &&Letter<'_>| it.face.is_emoji || it.text.starts_with(char::is_numeric);
        let first = initials.next().or_else(|| all.iter().find(is_sign))?;
        // Han and Hangul are too wide for two, and the non-joiner keeps Arabic ones apart.
        let second = initials.next_back().filter(|it| it.script() == first.script());
        let second = second.filter(|it| !matches!(it.script(), Script::Han | Script::Hangul));
        let text = format!("{}\u{200c}{}", first.text, second.map_or("", |it| &it.text));
        Some(Self::new(&text.trim_end_matches('\u{200c}').to_uppercase(), pen, fonts))
    }

    pub(crate) fn width(&self) -> f32 {
        self.full_width * self.scale
    }

    /// `origin` takes the left end of its baseline to its place.
    pub(crate) fn draw(&self, origin: Transform, pixmap: &mut Pixmap) {
        for (x, run) in &self.runs {
            let place = origin.pre_scale(self.scale, self.scale).pre_translate(*x, 0.0);
            resvg::render(run, place, &mut pixmap.as_mut());
        }
    }

    fn set(letters: &[Letter<'_>], pen: Pen) -> Self {
        let mut line = Self { runs: Vec::new(), full_width: 0.0, scale: 1.0 };
        let (mut text, mut starts) = (String::new(), Vec::new());
        for letter in letters {
            starts.push(text.len());
            text.push_str(&letter.text);
        }
        if text.is_empty() {
            return line;
        }
        let (levels, stretches) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
        for stretch in stretches {
            let letter_at = |byte| starts.partition_point(|&start| start < byte);
            let mut runs = runs(&letters[letter_at(stretch.start)..letter_at(stretch.end)]);
            let is_right_to_left = levels[stretch.start].is_rtl();
            if is_right_to_left {
                runs.reverse();
            }
            for run in runs {
                line.push(&run, is_right_to_left, pen);
            }
        }
        line
    }

    fn push(&mut self, run: &Letter<'_>, is_right_to_left: bool, pen: Pen) {
        // Marks at both ends give the run's spaces and punctuation its direction.
        let mark = (is_right_to_left && !run.face.is_emoji).then_some('\u{200f}');
        let (size, color) = (pen.size, pen.color.0 & 0xff_ff_ff);
        let mut source = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text xml:space="preserve" font-size="{size}" fill="#{color:06x}">"##
        );
        // Every character goes by its number, so none can be read as markup.
        for c in mark.into_iter().chain(run.text.chars()).chain(mark) {
            let _ = write!(source, "&#{};", u32::from(c));
        }
        let tree = svg::parse(&(source + "</text></svg>"), Some(run.face), None);
        let width = tree.as_ref().and_then(|tree| match tree.root().children() {
            [Node::Text(text)] => Some(text.bounding_box().right()),
            _ => None,
        });
        self.runs.extend(tree.map(|tree| (self.full_width, tree)));
        self.full_width += width.unwrap_or(SPACE * size);
    }
}

impl Letter<'_> {
    fn script(&self) -> Script {
        self.text.chars().next().map_or(Script::Common, |c| c.script())
    }
}

/// Joins the letters that can be shaped together.
fn runs<'a>(letters: &[Letter<'a>]) -> Vec<Letter<'a>> {
    let mut runs: Vec<Letter<'a>> = Vec::new();
    let mut script = Script::Common;
    for letter in letters {
        let own = letter.script();
        let continues = |run: &&mut Letter<'a>| {
            let is_in_font = std::ptr::eq(run.face, letter.face)
                || (letter.text == " " && run.face.has(&letter.text));
            let is_in_script = own == script || own == Script::Common || script == Script::Common;
            is_in_font && is_in_script && !run.face.is_emoji
        };
        if let Some(run) = runs.last_mut().filter(continues) {
            run.text.push_str(&letter.text);
            script = if own == Script::Common { script } else { own };
        } else {
            runs.push(letter.clone());
            script = own;
        }
    }
    runs
}

/// What the fonts can show of `text`, on one line with single spaces.
fn letters<'a>(text: &str, weight: Weight, fonts: &'a Fonts) -> Vec<Letter<'a>> {
    let mut marks = 0;
    let is_kept = |&c: &char| {
        marks = if is_combining_mark(c) { marks + 1 } else { marks * usize::from(is_invisible(c)) };
        marks <= MAX_MARKS
    };
    let flat = |c: char| if c.is_whitespace() || c.is_control() { ' ' } else { c };
    let text: String = text.chars().take(MAX_CHARS).map(flat).nfc().filter(is_kept).collect();

    let found =
        |text: &str| Some(Letter { face: fonts.face_for(text, weight)?, text: text.into() });
    let mut letters: Vec<Letter<'a>> = Vec::new();
    for letter in text.graphemes(true).filter(|it| !it.chars().all(is_invisible)) {
        // Nicknames are often in 𝓯𝓪𝓷𝓬𝔂 letters, which have plain ones behind them.
        let shown = found(letter)
            .or_else(|| found(&letter.nfkc().collect::<String>()))
            .or_else(|| found(&letter.chars().take(1).collect::<String>()))
            .or_else(|| found("\u{fffd}").filter(|_| letter.starts_with(char::is_alphanumeric)));
        let follows_space = letters.last().is_none_or(|last| last.text == " ");
        letters.extend(shown.filter(|shown| !(follows_space && shown.text == " ")));
    }
    letters.pop_if(|last| last.text == " ");
    letters
}
