//! Discord's markdown, into which a user's text enters only escaped.

use std::time::UNIX_EPOCH;

use showrunner::castlist::is_right_to_left;
use showrunner_screens::{Span, Style, Text};

use crate::id::Snowflake;

/// Room for an emoji that is several joined together.
const LONGEST_EMOJI: usize = 16;
/// No Discord id is shorter, and few other numbers are as long.
pub(crate) const SHORTEST_ID: usize = 17;

pub(crate) fn markdown(text: &Text) -> String {
    let mut out = String::new();
    for span in text.spans() {
        match span {
            Span::Words(words) => out.push_str(words),
            Span::Typed(typed) => out.push_str(&escaped(typed)),
            Span::Reason(reason) => out.push_str(&sentences(reason)),
            Span::Emoji(emoji) if is_custom_emoji(emoji) => out.push_str(emoji),
            Span::Emoji(emoji) => out.push_str(&escaped(&clip(emoji, LONGEST_EMOJI, |_| 1))),
            Span::Player { id, .. } => out.extend(["<@", &escaped(id), ">"]),
            Span::Role { id, .. } => out.extend(["<@&", &escaped(id), ">"]),
            Span::Channel(id) => out.extend(["<#", &escaped(id.as_str()), ">"]),
            Span::Time(time) | Span::Date(time) => {
                // Each reader's client shows this as "in 5 minutes", or as a date in their zone.
                let style = if matches!(span, Span::Time(_)) { ":R>" } else { ":f>" };
                let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
                out.extend(["<t:", &seconds.to_string(), style]);
            }
            Span::Start(Style::Strong) | Span::End(Style::Strong) => out.push_str("**"),
            Span::Start(Style::Code) | Span::End(Style::Code) => out.push('`'),
            Span::Start(Style::CodeBlock) | Span::End(Style::CodeBlock) => out.push_str("```"),
            Span::Start(Style::Heading(level)) => out.extend([&"#".repeat((*level).into()), " "]),
            Span::Start(Style::Small) => out.push_str("-# "),
            Span::Start(_) | Span::End(_) => {}
            other => out.push_str(&escaped(&Text::from(other.clone()).to_string())),
        }
    }
    out
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len() + 8);
    let mut only_digits_so_far = true;
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let is_markup = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '[' | ']' => true,
            '#' | '-' | '+' | '>' => at == 0,
            '.' => at > 0 && only_digits_so_far && !rest.starts_with(char::is_numeric),
            // A link, or an emoji's short code.
            ':' => rest.starts_with(|next| next != ' '),
            _ => false,
        };
        only_digits_so_far &= c.is_ascii_digit();
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(c);
        if c == '@' && (rest.starts_with("everyone") || rest.starts_with("here")) {
            escaped.push('\u{200b}');
        }
    }
    // Isolated, it cannot reorder the words around it.
    if text.contains(is_right_to_left) { format!("\u{2068}{escaped}\u{2069}") } else { escaped }
}

/// A custom emoji is markup, so it passes unescaped if it is exactly that and no more.
fn is_custom_emoji(text: &str) -> bool {
    let inner = text.strip_prefix("<:").or_else(|| text.strip_prefix("<a:"));
    inner.and_then(|inner| inner.strip_suffix('>')?.split_once(':')).is_some_and(|(name, id)| {
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        (2..=32).contains(&name.len())
            && name.bytes().all(is_word)
            && id.parse::<Snowflake>().is_ok()
    })
}

/// A port's reason is plain text, and may have been stored long ago. This crate's own write "the
/// role 123" and "the channel 123", so those become mentions, and any other id is a member's.
fn sentences(reason: &str) -> String {
    let lines = reason.lines().map(|line| {
        let mut before = "";
        let words = line
            .split_whitespace()
            .map(|word| with_mention(word, std::mem::replace(&mut before, word)));
        words.collect::<Vec<_>>().join(" ")
    });
    let mut text = lines.collect::<Vec<_>>().join("\n");
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text.extend((!text.ends_with(['.', '!', '?', '…'])).then_some('.'));
    text
}

fn with_mention(word: &str, before: &str) -> String {
    let digits = word.trim_matches(|c: char| c.is_ascii_punctuation());
    let id = digits.parse::<Snowflake>().ok().filter(|_| digits.len() >= SHORTEST_ID);
    let (Some(id), Some((opening, closing))) = (id, word.split_once(digits)) else {
        return escaped(word);
    };
    let sign = match before {
        "channel" => "#",
        "role" | "tribe" => "@&",
        _ => "@",
    };
    format!("{}<{sign}{id}>{}", escaped(opening), escaped(closing))
}

/// How much of a message's text it takes. Discord limits a message's bytes as well as its
/// characters, so this counts whichever is worse.
pub(super) fn size(text: &str) -> usize {
    text.encode_utf16().count().max((text.len() * 3).div_ceil(7))
}

/// Cuts `text` to `room`, at the end of a line if there is one, so that no markup is left open.
pub(super) fn shorten(text: &mut String, room: usize) {
    if size(text) <= room {
        return;
    }
    let ends: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
    let fitting = ends.partition_point(|&end| size(&text[..end]) + size("\n…") <= room);
    let kept = &text[..ends[fitting.saturating_sub(1)]];
    *text = match kept.rfind('\n') {
        Some(end) => format!("{}\n…", &kept[..end]),
        None => format!("{}…", kept.trim_end_matches('\\')),
    };
}

/// Text for a label, where Discord reads no markdown but refuses a blank or a long one.
pub(super) fn label(text: &Text, longest: usize) -> String {
    match text.to_string().replace('\n', " ").trim() {
        "" => "?".to_owned(),
        line => clip(line, longest, char::len_utf16),
    }
}

/// What a screen reader says for a picture. Discord reads no markdown there.
pub(super) fn description(text: &Text, longest: usize) -> Option<String> {
    (!text.is_empty()).then(|| clip(text.to_string().trim(), longest, char::len_utf16))
}

fn clip(text: &str, longest: usize, width: fn(char) -> usize) -> String {
    if text.chars().map(width).sum::<usize>() <= longest {
        return text.to_owned();
    }
    let mut used = 0;
    let kept = text.chars().take_while(|&c| {
        used += width(c);
        used < longest
    });
    kept.chain(['…']).collect()
}
