//! Puts text, cards and commands into one reader's language.

use std::borrow::Cow;

use fluent_bundle::{FluentArgs, FluentValue};

use crate::card::{Block, Card};
use crate::command::{Command, Parameter};
use crate::control::{Button, Choice, Options, Select};
use crate::form::{FieldInput, Form};
use crate::limits::Limits;
use crate::text::markup::{self, COMMAND_END, COMMAND_START, Part};
use crate::text::{List, Message, Piece, Span, Style, Text, msg};
use crate::wording::{Language, OWN_PREFIX, Wording};

/// A command that the bot offers.
#[derive(Clone)]
pub(crate) struct Offered {
    pub(crate) command: Command,
    pub(crate) area: &'static str,
    /// Whether the bot's author added it.
    pub(crate) is_own: bool,
    /// The author's name for it, in every language.
    pub(crate) renamed: Option<String>,
}

impl Offered {
    /// The id of the message that names it. Those of its parameters add their keys.
    pub(crate) fn message(&self) -> String {
        format!("{}command-{}", if self.is_own { OWN_PREFIX } else { "" }, self.command.key)
    }
}

pub(crate) struct Voice<'a> {
    /// Best first, and English last.
    languages: Vec<&'a Language>,
    commands: &'a [Offered],
    limits: &'a Limits,
}

impl<'a> Voice<'a> {
    pub(crate) fn new(
        wording: &'a Wording,
        locale: Option<&str>,
        commands: &'a [Offered],
        limits: &'a Limits,
    ) -> Self {
        Self { languages: wording.fallbacks(locale), commands, limits }
    }

    /// `text`, with nothing left in it but spans.
    pub(crate) fn say(&self, text: &Text) -> Text {
        let mut said = Text::default();
        self.write(text, &mut said.0);
        said
    }

    fn write(&self, text: &Text, out: &mut Vec<Piece>) {
        let words = |words: String| Piece::Span(Span::Words(words));
        for piece in &text.0 {
            match piece {
                Piece::Span(_) => out.push(piece.clone()),
                Piece::Number(number) => out.push(words(number.to_string())),
                Piece::Keyword(keyword) => out.push(words((*keyword).to_owned())),
                Piece::Message(message) => self.write_message(message, out),
                Piece::List(list) => self.write_list(list, out),
                Piece::Sentence(clause) => out.append(&mut as_sentence(self.say(clause)).0),
            }
        }
    }

    fn write_message(&self, Message { id, arguments }: &Message, out: &mut Vec<Piece>) {
        let value = |(index, (name, text)): (usize, &(&'static str, Text))| match text.0[..] {
            [Piece::Number(number)] => (*name, FluentValue::from(number)),
            [Piece::Keyword(keyword)] => (*name, keyword.into()),
            _ => (*name, markup::mark(index).to_string().into()),
        };
        let values: FluentArgs<'_> = arguments.iter().enumerate().map(value).collect();
        let Some((language, mut source)) = self.format(id, None, Some(&values)) else {
            tracing::error!(%id, "a message is missing from the catalogue, or lacks an argument");
            return self.write(&Text::literal(format!("⟦{id}⟧")), out);
        };
        if self.dropped_command_in(&source).is_some()
            && let Some(Ok(instead)) = language.format(id, Some("without"), Some(&values))
        {
            source = instead;
        }
        while let Some(at) = self.dropped_command_in(&source) {
            source = without_sentence(&source, at).into();
        }
        markup::parse(&source, &mut |part| match part {
            Part::Span(span) => out.push(Piece::Span(span)),
            Part::Argument(index) => {
                if let Some((_, text)) = arguments.get(index) {
                    self.write(text, out);
                }
            }
            Part::Command(path) => {
                let name = Span::Words(self.command_name(path).unwrap_or_default());
                out.extend(
                    [Span::Start(Style::Code), name, Span::End(Style::Code)].map(Piece::Span),
                );
            }
        });
    }

    /// From the best language that can show it.
    fn format(
        &self,
        id: &str,
        attribute: Option<&str>,
        values: Option<&FluentArgs<'_>>,
    ) -> Option<(&'a Language, Cow<'a, str>)> {
        let attempt = |it: &&'a Language| Some((*it, it.format(id, attribute, values)?.ok()?));
        self.languages.iter().find_map(attempt)
    }

    fn write_list(&self, List { items, separator, room }: &List, out: &mut Vec<Piece>) {
        let (room, mut used) = (self.limits.share(*room), 0);
        let fitting = items.iter().map(|item| self.say(item)).take_while(|item| {
            used += (self.limits.measure)(item) + separator.len();
            used <= room
        });
        let mut shown: Vec<Text> = fitting.collect();
        let hidden = items.len() - shown.len();
        shown.extend((hidden > 0).then(|| self.say(&msg!("list-more", count = hidden))));
        out.append(&mut Text::join(shown, separator).0);
    }

    /// All of `lines`, in as many pages as that takes. `room` is a page's share of 4,000.
    pub(crate) fn pages(&self, lines: impl IntoIterator<Item = Text>, room: usize) -> Vec<Text> {
        let (room, mut used) = (self.limits.share(room), 0);
        let mut pages: Vec<Text> = Vec::new();
        for line in lines.into_iter().map(|line| self.say(&line)) {
            let size = (self.limits.measure)(&line);
            match pages.last_mut() {
                Some(page) if used + size < room => {
                    page.push_line(&line);
                    used += size + 1;
                }
                _ => {
                    pages.push(line);
                    used = size;
                }
            }
        }
        pages
    }

    pub(crate) fn card(&self, mut card: Card) -> Card {
        let blocks = std::mem::take(&mut card.blocks);
        // It is built again because a text that named a dropped command may now be blank.
        blocks.into_iter().fold(card, |mut card, block| match block {
            Block::Text(text) => card.text(self.say(&text)),
            Block::Portrait(text, url) => card.portrait(self.say(&text), Some(&url)),
            Block::Beside(text, button) => card.beside(self.say(&text), self.button(button)),
            Block::Buttons(buttons) => card.buttons(buttons.into_iter().map(|it| self.button(it))),
            Block::Select(token, mut select) => {
                self.select(&mut select);
                card.blocks.push(Block::Select(token, select));
                card
            }
            Block::Picture { name, png, description } => {
                card.picture(name, png, self.say(&description))
            }
            Block::Divider | Block::File(..) => {
                card.blocks.push(block);
                card
            }
        })
    }

    fn button(&self, button: Button) -> Button {
        Button { label: self.say(&button.label), ..button }
    }

    fn select(&self, select: &mut Select) {
        let mut most = self.limits.choices;
        match &mut select.options {
            Options::Players(chosen) | Options::Roles(chosen) | Options::Channels(chosen) => {
                chosen.truncate(most);
            }
            Options::Choices(choices) => {
                choices.truncate(most);
                if choices.is_empty() {
                    select.is_enabled = false;
                    choices.push(Choice::new("none", msg!("none")));
                }
                most = choices.len();
                for choice in choices {
                    choice.label = self.say(&choice.label);
                    choice.description = self.say(&choice.description);
                }
            }
        }
        select.placeholder = self.say(&select.placeholder);
        if let Some(picks) = &mut select.picks {
            let most = picks.1.clamp(1, most);
            *picks = (picks.0.min(most), most);
        }
    }

    pub(crate) fn form(&self, mut form: Form) -> Form {
        form.title = self.say(&form.title);
        for field in &mut form.fields {
            field.label = self.say(&field.label);
            field.description = self.say(&field.description);
            match &mut field.input {
                FieldInput::Text(input) => input.placeholder = self.say(&input.placeholder),
                FieldInput::Select(select) => self.select(select),
            }
        }
        form
    }

    /// One part of a message that has no arguments.
    pub(crate) fn plain(&self, id: &str, attribute: Option<&str>) -> Option<String> {
        self.format(id, attribute, None).map(|(_, text)| text.into_owned())
    }

    pub(crate) fn name_of(&self, offered: &Offered) -> String {
        let name = offered.renamed.clone().or_else(|| self.plain(&offered.message(), None));
        name.unwrap_or_else(|| offered.command.key.to_owned())
    }

    pub(crate) fn command(&self, offered: &Offered) -> Command {
        let (mut command, id) = (offered.command.clone(), offered.message());
        command.name = self.name_of(offered);
        command.description = self.plain(&id, Some("description")).unwrap_or_default();
        self.parameters(&id, &mut command.parameters);
        command
    }

    fn parameters(&self, parent: &str, parameters: &mut [Parameter]) {
        for parameter in parameters {
            let id = format!("{parent}-{}", parameter.key);
            let part = |attribute| self.plain(&id, attribute);
            parameter.name = part(None).unwrap_or_else(|| parameter.key.to_owned());
            parameter.description = part(Some("description")).unwrap_or_default();
            for (value, label) in &mut parameter.choices {
                *label = part(Some(value)).unwrap_or_default();
            }
            self.parameters(&id, &mut parameter.parameters);
        }
    }

    /// What to type for the keys in `path`, or `None` if the bot does not offer that command.
    fn command_name(&self, path: &str) -> Option<String> {
        let mut keys = path.split(' ');
        let first = keys.next()?;
        let offered = self.commands.iter().find(|offered| offered.command.key == first)?;
        let (mut id, mut name) = (offered.message(), format!("/{}", self.name_of(offered)));
        for key in keys {
            id = format!("{id}-{key}");
            name = format!("{name} {}", self.plain(&id, None)?);
        }
        Some(name)
    }

    fn dropped_command_in(&self, source: &str) -> Option<usize> {
        source.match_indices(COMMAND_START).map(|(at, _)| at).find(|at| {
            let path = source[at + COMMAND_START.len_utf8()..].split(COMMAND_END).next();
            path.and_then(|path| self.command_name(path)).is_none()
        })
    }
}

/// A user's text keeps its case.
fn as_sentence(mut said: Text) -> Text {
    let first = said.0.iter_mut().find(|piece| !matches!(piece, Piece::Span(Span::Start(_))));
    if let Some(Piece::Span(Span::Words(words))) = first {
        let mut letters = words.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        *words = capital.chain(letters).collect();
    }
    let is_reason = matches!(said.0.last(), Some(Piece::Span(Span::Reason(_))));
    if !is_reason && !said.is_empty() && !said.to_string().ends_with(['.', '!', '?', '…', '。'])
    {
        said.0.push(Piece::Span(Span::Words(".".into())));
    }
    said
}

/// `source` without the sentence that the byte `at` is in. A sentence ends with its line, or with
/// a stop before a space.
fn without_sentence(source: &str, at: usize) -> String {
    let ends = source.char_indices().filter_map(|(index, c)| {
        let after = index + c.len_utf8();
        let is_stop = matches!(c, '.' | '!' | '?') && source[after..].starts_with(' ');
        if c == '\n' { Some(index) } else { (is_stop || c == '。').then_some(after) }
    });
    let start = ends.clone().take_while(|end| *end <= at).last().unwrap_or(0);
    let end = ends.into_iter().find(|end| *end > at).unwrap_or(source.len());
    let (before, after) = (&source[..start], &source[end..]);
    if source[start..].starts_with('\n') && after.starts_with(' ') {
        format!("{before}\n{}", after.trim_start())
    } else {
        format!("{before}{after}").trim_start().to_owned()
    }
}
