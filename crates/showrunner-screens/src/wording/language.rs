//! The messages of one language.

use std::borrow::Cow;
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};

use crate::text::markup::{COMMAND_END, COMMAND_START};

/// The function by which a message names a command.
pub(super) const COMMAND: &str = "COMMAND";

pub(crate) struct Language {
    pub(super) tag: String,
    /// A later one replaces the messages of an earlier.
    pub(super) resources: Vec<Arc<FluentResource>>,
    pub(super) bundle: FluentBundle<Arc<FluentResource>>,
}

impl Language {
    /// `None` if `tag` is no language tag.
    pub(super) fn new(tag: &str, resources: Vec<Arc<FluentResource>>) -> Option<Self> {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().ok()?]);
        // Arguments are put in afterwards, and a front end isolates those that need it.
        bundle.set_use_isolating(false);
        bundle.add_builtins().ok()?;
        let command = bundle.add_function(COMMAND, |arguments, _| match arguments {
            [FluentValue::String(path)] => format!("{COMMAND_START}{path}{COMMAND_END}").into(),
            _ => FluentValue::Error,
        });
        command.ok()?;
        for resource in &resources {
            bundle.add_resource_overriding(resource.clone());
        }
        Some(Self { tag: bundle.locales.first()?.to_string(), resources, bundle })
    }

    pub(crate) fn tag(&self) -> &str {
        &self.tag
    }

    /// `None` if it has no such message or attribute.
    pub(crate) fn format(
        &self,
        id: &str,
        attribute: Option<&str>,
        arguments: Option<&FluentArgs<'_>>,
    ) -> Option<Result<Cow<'_, str>, FluentError>> {
        let message = self.bundle.get_message(id)?;
        let pattern = match attribute {
            Some(name) => message.get_attribute(name)?.value(),
            None => message.value()?,
        };
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, arguments, &mut errors);
        Some(errors.pop().map_or(Ok(text), Err))
    }
}

/// Accents every letter and doubles every vowel, so that text grows by about a third, as a
/// translation does, and a plain letter shows where English came from outside the catalogue.
pub(super) fn pseudo(text: &str) -> Cow<'_, str> {
    const PLAIN: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const ACCENTED: &str = "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ";
    let accent = |c: char| PLAIN.find(c).and_then(|at| ACCENTED.chars().nth(at)).unwrap_or(c);
    let times = |c: char| if "aeiou".contains(c) { 2 } else { 1 };
    text.chars().flat_map(|c| std::iter::repeat_n(accent(c), times(c))).collect()
}
