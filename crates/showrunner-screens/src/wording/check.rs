//! Finds what is wrong with a catalogue before anyone is shown it.

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::language::{COMMAND, Language};
use super::problem::{OWN_PREFIX, WordingProblem};
use crate::command::is_command_name;

/// The most characters in the description of a command or a parameter, or a choice's label.
const LONGEST_DESCRIPTION: usize = 100;

/// Each built-in message, with the variables that it is given.
pub(super) type Variables = BTreeMap<String, BTreeSet<String>>;

/// What a message or a term refers to.
#[derive(Default)]
struct Uses<'a> {
    variables: BTreeSet<&'a str>,
    messages: Vec<(&'a str, Option<&'a str>)>,
    terms: Vec<&'a str>,
    functions: Vec<&'a str>,
    commands: Vec<&'a str>,
}

impl<'a> Uses<'a> {
    fn of(entry: &'a Entry<&'a str>) -> Option<(&'a str, Self)> {
        let (id, value, attributes) = match entry {
            Entry::Message(it) => (it.id.name, it.value.as_ref(), &it.attributes),
            Entry::Term(it) => (it.id.name, Some(&it.value), &it.attributes),
            _ => return None,
        };
        let mut uses = Self::default();
        for pattern in value.into_iter().chain(attributes.iter().map(|it| &it.value)) {
            uses.pattern(pattern);
        }
        Some((id, uses))
    }

    fn pattern(&mut self, pattern: &'a Pattern<&'a str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.expression(expression);
            }
        }
    }

    fn expression(&mut self, expression: &'a Expression<&'a str>) {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                self.inline(selector);
                for variant in variants {
                    self.pattern(&variant.value);
                }
            }
        }
    }

    fn inline(&mut self, inline: &'a InlineExpression<&'a str>) {
        match inline {
            InlineExpression::VariableReference { id } => {
                self.variables.insert(id.name);
            }
            InlineExpression::MessageReference { id, attribute } => {
                self.messages.push((id.name, attribute.as_ref().map(|it| it.name)));
            }
            InlineExpression::TermReference { id, .. } => self.terms.push(id.name),
            InlineExpression::FunctionReference { id, arguments } => {
                match (id.name, arguments.positional.as_slice()) {
                    (COMMAND, [InlineExpression::StringLiteral { value }]) => {
                        self.commands.push(value);
                    }
                    ("NUMBER", [number]) => self.inline(number),
                    (name, _) => self.functions.push(name),
                }
            }
            InlineExpression::Placeable { expression } => self.expression(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
    }
}

pub(super) fn variables<'a>(resources: impl Iterator<Item = &'a FluentResource>) -> Variables {
    let (mut known, mut references) = (Variables::new(), Vec::new());
    let messages = resources.flat_map(FluentResource::entries);
    for (id, uses) in messages.filter(|it| matches!(it, Entry::Message(_))).filter_map(Uses::of) {
        known.entry(id.into()).or_default().extend(uses.variables.into_iter().map(Into::into));
        references.extend(uses.messages.into_iter().map(|(other, _)| (id, other)));
    }
    // A message is also given the variables of those that it refers to.
    for (id, other) in references {
        let inherited = known.get(other).cloned().unwrap_or_default();
        known.entry(id.into()).or_default().extend(inherited);
    }
    known
}

/// Reads as much of `source` as it can.
pub(super) fn parse(source: &str, problems: &mut Vec<WordingProblem>) -> FluentResource {
    // Editors on Windows save a byte order mark.
    let source = source.trim_start_matches('\u{feff}');
    FluentResource::try_new(source.to_owned()).unwrap_or_else(|(resource, errors)| {
        for error in errors {
            let start = error.slice.as_ref().unwrap_or(&error.pos).start;
            let entry = source.get(start..).unwrap_or_default().trim_start();
            let before = source.bytes().take(source.len() - entry.len());
            problems.push(WordingProblem::Syntax {
                message: entry.split(['=', '\n']).next().unwrap_or_default().trim().to_owned(),
                line: before.fold(1, |line, byte| line + usize::from(byte == b'\n')),
                reason: error.kind.to_string(),
            });
        }
        resource
    })
}

/// Checks `resource`, which is the last that `language` has. `english` has the bot's own messages.
pub(super) fn check(
    resource: &FluentResource,
    language: &Language,
    english: &Language,
    built_in: &Variables,
    problems: &mut Vec<WordingProblem>,
) {
    let mut seen = BTreeSet::new();
    for entry in resource.entries() {
        let Some((id, uses)) = Uses::of(entry) else { continue };
        let (message, before) = (|| id.to_owned(), problems.len());
        let is_message = matches!(entry, Entry::Message(_));
        if !seen.insert((id, is_message)) {
            problems.push(WordingProblem::RepeatedMessage { message: message() });
        }
        let mut unknown = unknown_references(&uses, language, english);
        match built_in.get(id).filter(|_| is_message) {
            Some(given) => {
                let missing = uses.variables.iter().filter(|name| !given.contains(**name));
                unknown.extend(missing.map(|name| format!("${name}")));
            }
            None if is_message
                && !(id.starts_with(OWN_PREFIX) && english.bundle.has_message(id)) =>
            {
                problems.push(WordingProblem::UnknownMessage { message: message() });
            }
            None => {}
        }
        let unknown = unknown.into_iter();
        problems
            .extend(unknown.map(|name| WordingProblem::UnknownName { message: message(), name }));
        if let Entry::Message(it) = entry
            && problems.len() == before
        {
            let parts = it.attributes.iter().map(|attribute| Some(attribute.id.name));
            problems
                .extend(parts.chain([None]).find_map(|part| try_out(language, id, part, &uses)));
        }
    }
}

fn unknown_references(uses: &Uses<'_>, language: &Language, english: &Language) -> Vec<String> {
    let has_term = |name: &str| {
        let mut entries = language.resources.iter().flat_map(|resource| resource.entries());
        entries.any(|entry| matches!(entry, Entry::Term(term) if term.id.name == name))
    };
    let is_command = |path: &str| {
        let id = format!("command-{}", path.replace(' ', "-"));
        english.bundle.has_message(&id) || english.bundle.has_message(&format!("{OWN_PREFIX}{id}"))
    };
    let messages =
        uses.messages.iter().filter(|(id, part)| language.format(id, *part, None).is_none());
    (messages.map(|(id, _)| (*id).to_owned()))
        .chain(uses.terms.iter().filter(|name| !has_term(name)).map(|name| format!("-{name}")))
        .chain(uses.functions.iter().map(|name| format!("{name}()")))
        .chain(uses.commands.iter().filter(|it| !is_command(it)).map(|path| format!("/{path}")))
        .collect()
}

/// Formats one part of a message, which finds a circle of references and an unfit command.
fn try_out(
    language: &Language,
    id: &str,
    attribute: Option<&str>,
    uses: &Uses<'_>,
) -> Option<WordingProblem> {
    let message = id.to_owned();
    let arguments: FluentArgs<'_> = uses.variables.iter().map(|name| (*name, 2)).collect();
    let text = match language.format(id, attribute, Some(&arguments))? {
        Ok(text) => text,
        // A message that it refers to may use a variable that this one does not.
        Err(error) if error.to_string().contains("Unknown variable") => return None,
        Err(error) => return Some(WordingProblem::Unusable { message, reason: error.to_string() }),
    };
    let fits = match attribute {
        None => is_command_name(&text),
        Some(_) => (1..=LONGEST_DESCRIPTION).contains(&text.chars().count()),
    };
    let is_command = id.trim_start_matches(OWN_PREFIX).starts_with("command-");
    (is_command && !fits).then_some(WordingProblem::UnfitCommand { message })
}
