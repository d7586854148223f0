//! What a member types, as a command's option or in a form's field.

use std::str::FromStr;

use crate::prelude::*;
use crate::request::Input;

/// Discord's own swatches. A new tribe takes the first that is not in use.
pub(super) fn palette() -> [(Text, u32); 10] {
    [
        (msg!("colour-orange"), 0xe6_7e22),
        (msg!("colour-blue"), 0x34_98db),
        (msg!("colour-green"), 0x2e_cc71),
        (msg!("colour-purple"), 0x9b_59b6),
        (msg!("colour-red"), 0xe7_4c3c),
        (msg!("colour-yellow"), 0xf1_c40f),
        (msg!("colour-teal"), 0x1a_bc9c),
        (msg!("colour-pink"), 0xe9_1e63),
        (msg!("colour-grey"), 0x95_a5a6),
        (msg!("colour-black"), 0x01_0101),
    ]
}

/// `None` if it was left out or is blank.
pub(super) fn text<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    name: &str,
) -> Result<Option<String>, Fault> {
    let typed = match &cx.request.input {
        Input::Command(command) => command.optional(name)?.unwrap_or_default(),
        Input::Submit { .. } => cx.fields::<String>(name)?.concat(),
        Input::Click { .. } => String::new(),
    };
    Ok(Some(typed.trim().to_owned()).filter(|typed| !typed.is_empty()))
}

pub(super) fn whole<P: Id, T: Id, N: FromStr>(
    cx: &Context<'_, P, T>,
    name: &str,
) -> Result<Option<N>, Fault> {
    let refusal = |typed: &str| Fault::Refused(msg!("typed-not-whole", text = typed));
    text(cx, name)?.map(|typed| typed.parse().map_err(|_| refusal(&typed))).transpose()
}

/// A number with a point or a comma for decimals. None for one like `1,500`, which reads two ways.
pub(crate) fn decimal(typed: &str) -> Option<f64> {
    let may_be_thousands = typed.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
    let number: f64 = typed.replace(',', ".").parse().ok()?;
    (number.is_finite() && !may_be_thousands).then_some(number)
}

/// Six hexadecimal digits, or a colour's name in the member's language or in English.
pub(super) fn colour<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    name: &str,
) -> Result<Option<u32>, Fault> {
    let Some(typed) = text(cx, name)?.map(|it| it.to_lowercase()) else { return Ok(None) };
    let digits = typed.strip_prefix('#').or(typed.strip_prefix("0x")).unwrap_or(&typed);
    if digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Ok(u32::from_str_radix(digits, 16).ok());
    }
    let found = palette().into_iter().find(|(name, _)| is_word(cx, &typed, name));
    found.map(|(_, rgb)| Some(rgb)).ok_or_else(|| {
        let names = Text::join(palette().map(|(name, _)| name), ", ");
        Fault::Refused(msg!("typed-not-a-colour", example = "#336699", names = names))
    })
}

/// Whether `typed` is `word`, in any case, in the member's language or in English.
pub(super) fn is_word<P: Id, T: Id>(cx: &Context<'_, P, T>, typed: &str, word: &Text) -> bool {
    let said = [cx.words(word), cx.voice(Some("en")).say(word).to_string()];
    said.iter().any(|said| said.to_lowercase() == typed.to_lowercase())
}
