//! The few marks that a message or a layout may use.
//!
//! Only what the catalogue or the code wrote is ever parsed. An argument stands in that text as a
//! one-character mark, and is put in its place afterwards, so nothing that a user typed is read
//! as markup, nor passes through Fluent. The marks are Unicode noncharacters, which no text holds.

use super::span::{Span, Style};

const FIRST_MARK: u32 = 0xfdd0;
pub(crate) const MAX_ARGUMENTS: usize = 30;
/// Around the keys of a command that a message names.
pub(crate) const COMMAND_START: char = '\u{fdee}';
pub(crate) const COMMAND_END: char = '\u{fdef}';

const LINE_STYLES: [(&str, Style); 4] = [
    ("# ", Style::Heading(1)),
    ("## ", Style::Heading(2)),
    ("### ", Style::Heading(3)),
    ("-# ", Style::Small),
];
const PAIRED_STYLES: [(&str, Style); 3] =
    [("```", Style::CodeBlock), ("`", Style::Code), ("**", Style::Strong)];

pub(crate) enum Part<'a> {
    Span(Span),
    Argument(usize),
    Command(&'a str),
}

/// What stands for the argument at `index`.
pub(crate) fn mark(index: usize) -> char {
    let index = u32::try_from(index.min(MAX_ARGUMENTS - 1)).unwrap_or_default();
    char::from_u32(FIRST_MARK + index).unwrap_or_default()
}

fn argument(c: char) -> Option<usize> {
    let index = usize::try_from(u32::from(c).checked_sub(FIRST_MARK)?).ok()?;
    (index < MAX_ARGUMENTS).then_some(index)
}

/// Every style that it starts, it also ends.
pub(crate) fn parse<'a>(source: &'a str, emit: &mut dyn FnMut(Part<'a>)) {
    let mut parser = Parser { emit, words: String::new(), open: Vec::new() };
    let (mut rest, mut starts_line) = (source, true);
    while let Some(c) = rest.chars().next() {
        let marked = |(mark, style): &(&str, Style)| Some((rest.strip_prefix(mark)?, *style));
        let code =
            parser.open.last().copied().filter(|it| matches!(it, Style::Code | Style::CodeBlock));
        let was_at_start = starts_line;
        starts_line = c == '\n' || (starts_line && c == ' ');
        if was_at_start
            && code.is_none()
            && let Some((after, style)) = LINE_STYLES.iter().find_map(marked)
        {
            parser.start(style);
            rest = after;
        } else if let Some((after, style)) = PAIRED_STYLES.iter().find_map(marked)
            && code.is_none_or(|code| code == style)
        {
            if !parser.end(|open| open == style) {
                parser.start(style);
            }
            rest = after;
        } else if let Some((path, after)) =
            rest.strip_prefix(COMMAND_START).and_then(|after| after.split_once(COMMAND_END))
        {
            parser.push(Part::Command(path));
            rest = after;
        } else {
            if c == '\n' {
                parser.end(|open| matches!(open, Style::Heading(_) | Style::Small));
            }
            match argument(c) {
                Some(index) => parser.push(Part::Argument(index)),
                None => parser.words.push(c),
            }
            rest = &rest[c.len_utf8()..];
        }
    }
    parser.end(|_| true);
    parser.flush();
}

struct Parser<'a, 'e> {
    emit: &'e mut dyn FnMut(Part<'a>),
    words: String,
    open: Vec<Style>,
}

impl<'a> Parser<'a, '_> {
    fn flush(&mut self) {
        if !self.words.is_empty() {
            (self.emit)(Part::Span(Span::Words(std::mem::take(&mut self.words))));
        }
    }

    fn push(&mut self, part: Part<'a>) {
        self.flush();
        (self.emit)(part);
    }

    fn start(&mut self, style: Style) {
        self.open.push(style);
        self.push(Part::Span(Span::Start(style)));
    }

    /// Ends the outermost such style and all those inside it, and says whether there was one.
    fn end(&mut self, is_it: impl Fn(Style) -> bool) -> bool {
        let Some(depth) = self.open.iter().position(|open| is_it(*open)) else { return false };
        for style in self.open.split_off(depth).into_iter().rev() {
            self.push(Part::Span(Span::End(style)));
        }
        true
    }
}

/// Run by the compiler on each `md!`.
pub(crate) const fn check_layout(template: &str, arguments: usize) {
    let (bytes, mut at, mut slots) = (template.as_bytes(), 0, 0);
    while at < bytes.len() {
        assert!(!bytes[at].is_ascii_alphabetic(), "words belong in the catalogue: use msg!");
        slots += (bytes[at] == b'{') as usize;
        at += 1;
    }
    assert!(slots == arguments, "md! takes one argument for each pair of braces");
}
