//! Reads what people type. It checks what a chat service's own widgets would have.

use showrunner_screens::{
    Command, FieldInput, Form, Input, Invocation, Kind, Options, Parameter, Select, Text, msg,
};

use crate::print::usage;

const LONGEST_NAME: usize = 32;

pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

fn name(typed: &str) -> Result<&str, Text> {
    let name = typed.trim().trim_start_matches(['@', '#']);
    let is_fit = (1..=LONGEST_NAME).contains(&name.chars().count())
        && !name.contains(|c: char| c.is_control() || matches!(c, ',' | ':'));
    if is_fit { Ok(name) } else { Err(msg!("bot-bad-name")) }
}

/// A person's id is their name in lower case.
pub(crate) fn person(typed: &str) -> Result<String, Text> {
    name(typed).map(str::to_lowercase)
}

/// A tribe's id is its name, with a capital.
fn tribe(typed: &str) -> Result<String, Text> {
    let mut letters = name(typed)?.chars();
    Ok(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect())
}

pub(crate) fn number(typed: &str, least: i64, most: i64) -> Result<i64, Text> {
    let number = typed.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| msg!("bot-not-a-number", least = least, most = most))
}

fn within(typed: &str, longest: usize) -> Result<String, Text> {
    let fits = typed.chars().count() <= longest;
    fits.then(|| typed.to_owned()).ok_or_else(|| msg!("bot-too-long", most = longest))
}

/// The item whose label is `typed`, or else the only one that it begins. Case does not count,
/// nor does an emoji or a seat's number in front.
pub(crate) fn find<I>(
    items: impl IntoIterator<Item = (String, I)>,
    typed: &str,
) -> Result<Option<I>, Text> {
    let plain = |text: &str| {
        let text = text.trim().trim_end_matches(']');
        let text =
            text.split_once(". ").filter(|it| it.0.parse::<u8>().is_ok()).map_or(text, |it| it.1);
        let words = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        if words.is_empty() { text } else { words }.to_lowercase()
    };
    let (typed, mut begun) = (plain(typed), Vec::new());
    for (label, item) in items {
        match plain(&label) {
            label if label == typed => return Ok(Some(item)),
            label if label.starts_with(&typed) && !typed.is_empty() => begun.push(item),
            _ => {}
        }
    }
    if begun.len() > 1 { Err(msg!("bot-which")) } else { Ok(begun.pop()) }
}

fn one_of(choices: &[(String, &str)], typed: &str) -> Result<String, Text> {
    let known = Text::join(choices.iter().map(|(label, _)| label), " | ");
    let found = find(choices.iter().cloned(), typed)?.map(str::to_owned);
    found.ok_or_else(|| msg!("bot-no-choice", choice = typed, known = known))
}

/// The values for a select, from a list with commas between.
pub(crate) fn picks(select: &Select, typed: &str) -> Result<Vec<String>, Text> {
    let parts = typed.split(',').map(str::trim).filter(|part| !part.is_empty());
    let values: Vec<String> = match &select.options {
        Options::Choices(all) => {
            let all: Vec<_> = all.iter().map(|it| (it.label.to_string(), &*it.value)).collect();
            // A label may have a comma of its own.
            let whole = one_of(&all, typed).map(|value| vec![value]);
            whole.or_else(|_| parts.map(|part| one_of(&all, part)).collect())?
        }
        Options::Players(_) | Options::Channels(_) => {
            parts.map(person).collect::<Result<_, _>>()?
        }
        _ => parts.map(tribe).collect::<Result<_, _>>()?,
    };
    let (fewest, most) = select.picks.unwrap_or((1, 1));
    let repeats = (1..values.len()).any(|at| values[..at].contains(&values[at]));
    if repeats || !(fewest..=most).contains(&values.len()) {
        return Err(msg!("bot-pick-count", fewest = fewest, most = most));
    }
    Ok(values)
}

/// Splits `text` at each name that `slot` knows and one of `signs` follows. Gives what came before the first,
/// and each slot's value, which may have spaces.
fn slots(
    text: &str,
    signs: &[char],
    count: usize,
    slot: impl Fn(&str) -> Option<usize>,
) -> (String, Vec<Option<String>>) {
    let (mut lead, mut values, mut current) = (String::new(), vec![None; count], None);
    for word in text.split_inclusive(char::is_whitespace) {
        let named = word.split_once(signs).and_then(|(name, rest)| Some((slot(name)?, rest)));
        match (named, current) {
            (Some((index, rest)), _) => (values[index], current) = (Some(rest.into()), Some(index)),
            (None, Some(index)) => values[index].get_or_insert_with(String::new).push_str(word),
            (None, None) => lead.push_str(word),
        }
    }
    let tidy = |value: String| unquoted(&value).to_owned();
    (tidy(lead), values.into_iter().map(|value| value.map(tidy)).collect())
}

fn unquoted(value: &str) -> &str {
    let value = value.trim();
    value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value)
}

/// A command, by its names in the room's language or in English.
pub(crate) fn command(commands: &[Command], typed: &str) -> Result<Input, Text> {
    let is_called =
        |name: &str, key: &str, word: &str| [name, key].contains(&&*word.to_lowercase());
    let unknown = |known: Vec<String>| msg!("bot-no-command", known = Text::join(known, ", "));
    let (word, mut rest) = first_word(typed);
    let command = commands.iter().find(|it| is_called(&it.name, it.key, word));
    let command = command
        .ok_or_else(|| unknown(commands.iter().map(|it| format!("/{}", it.name)).collect()))?;
    let (mut path, mut options) = (command.name.clone(), &command.parameters);
    if options.first().is_some_and(|it| it.kind == Kind::Subcommand) {
        let (word, after) = first_word(rest);
        let found = options.iter().find(|it| is_called(&it.name, it.key, word));
        let all = || options.iter().map(|it| format!("/{path} {}", it.name)).collect();
        let found = found.ok_or_else(|| unknown(all()))?;
        (path, options, rest) = (format!("{path} {}", found.name), &found.parameters, after);
    }
    let misused = || msg!("bot-usage", usage = Text::typed(&usage(&path, options), 400));
    let slot = |word: &str| options.iter().position(|it| is_called(&it.name, it.key, word));
    let (lead, named) = slots(rest, &['=', ':'], options.len(), slot);
    // A misspelt option must not pass for a part of a value.
    let has_option = |value: &String| value.split_whitespace().skip(1).any(|it| it.contains('='));
    if lead.contains('=') || named.iter().flatten().any(has_option) {
        return Err(misused());
    }
    // The required options, or else the first, need no name. The last of them may have spaces.
    let bare = options.iter().filter(|it| it.is_required).count().max(1).min(options.len());
    let bare = named[..bare].iter().filter(|value| value.is_none()).count();
    if bare == 0 && !lead.is_empty() {
        return Err(misused());
    }
    let (mut unnamed, mut invocation) = (lead.splitn(bare, ' '), Invocation::new(&path));
    for (option, named) in options.iter().zip(&named) {
        let typed = named.as_deref().or_else(|| unnamed.next().map(unquoted));
        match typed.filter(|typed| !typed.is_empty()) {
            Some(typed) => invocation = invocation.option(&option.name, value(option, typed)?),
            None if option.is_required => return Err(misused()),
            None => {}
        }
    }
    Ok(Input::Command(invocation))
}

fn value(option: &Parameter, typed: &str) -> Result<String, Text> {
    let (least, most) = option.bounds.unwrap_or((i32::MIN.into(), i32::MAX.into()));
    match option.kind {
        Kind::User => person(typed),
        Kind::Role => tribe(typed),
        Kind::Integer => number(typed, least, most).map(|number| number.to_string()),
        Kind::Boolean => match typed.to_lowercase().as_str() {
            "yes" | "sí" | "si" => Ok(true.to_string()),
            "no" => Ok(false.to_string()),
            _ => one_of(&["true", "false"].map(|it| (it.to_owned(), it)), typed),
        },
        _ if option.choices.iter().all(|(key, _)| *key != typed) && !option.choices.is_empty() => {
            let choices: Vec<_> = option.choices.iter().map(|it| (it.1.clone(), it.0)).collect();
            one_of(&choices, typed)
        }
        _ => within(typed, option.longest.unwrap_or(usize::MAX)),
    }
}

/// A form's answers, each after its field's number. Text before any number answers the first.
pub(crate) fn answers(form: &Form, typed: &str) -> Result<Input, Text> {
    let count = form.fields.len();
    let slot = |word: &str| word.parse::<usize>().ok()?.checked_sub(1).filter(|at| *at < count);
    let (lead, mut given) = slots(typed, &['='], count, slot);
    if let Some(first) = given.first_mut().filter(|_| !lead.is_empty()) {
        first.get_or_insert(lead);
    }
    let mut fields = Vec::new();
    for ((number, field), typed) in (1_usize..).zip(&form.fields).zip(given) {
        let missing = || msg!("bot-field-missing", field = number);
        let values = match (&field.input, typed) {
            (FieldInput::Select(select), Some(typed)) => picks(select, &typed)?,
            (FieldInput::Select(select), None) => match chosen(select) {
                none if none.len() < select.picks.map_or(1, |it| it.0) => return Err(missing()),
                values => values,
            },
            (FieldInput::Text(input), typed) => match typed.unwrap_or_default() {
                blank if blank.is_empty() && input.is_required => return Err(missing()),
                typed => vec![within(&typed, input.longest)?],
            },
            _ => Vec::new(),
        };
        fields.push((field.name.to_owned(), values));
    }
    Ok(Input::Submit { token: form.token.clone(), fields })
}

/// The values that a select starts with.
fn chosen(select: &Select) -> Vec<String> {
    match &select.options {
        Options::Choices(all) => {
            all.iter().filter(|it| it.is_selected).map(|it| it.value.clone()).collect()
        }
        Options::Players(ids) | Options::Roles(ids) | Options::Channels(ids) => ids.clone(),
        _ => Vec::new(),
    }
}
