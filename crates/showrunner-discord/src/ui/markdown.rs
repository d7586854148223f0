//! Markdown into which a user's text can only enter escaped.

use std::fmt::{self, Display};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use showrunner::ChannelId;
use showrunner::castlist::{PlannedSwapId, SwapNumber};

use crate::id::Snowflake;
use crate::{RoleId, UserId};

/// Discord's longest name, a role's, in characters.
const LONGEST_NAME: usize = 100;
const LONGEST_PROSE: usize = 1500;

/// Like `format!`, but every argument goes through [`ToMarkdown`]: text is escaped, and an id
/// becomes a mention. `concat!` switches off `{name}` captures, which would go round that.
macro_rules! md {
    ($format:literal $(, $argument:expr)* $(,)?) => {
        $crate::ui::Markdown::trusted(::std::fmt::format(format_args!(
            concat!($format) $(, $crate::ui::ToMarkdown::to_markdown(&$argument))*
        )))
    };
}
pub(crate) use md;

/// Text that is ready to be shown. Make it with [`md!`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Markdown(String);

impl Markdown {
    /// Markdown that the bot's author or this crate wrote.
    pub(crate) fn trusted(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// A user's text on one line, cut to `longest` characters.
    pub(crate) fn escaped(text: &str, longest: usize) -> Self {
        let text = clip(&one_line(text), longest, |_| 1);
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
        Self(if text.contains(is_right_to_left) {
            format!("\u{2068}{escaped}\u{2069}")
        } else {
            escaped
        })
    }

    /// An error's text as sentences, with the ids in it as mentions. An id is a user's unless it
    /// is among `roles` or the word before it says otherwise.
    pub(crate) fn reason(text: &str, roles: &[RoleId]) -> Self {
        let text = clip(text, LONGEST_PROSE, |_| 1);
        let lines = text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
            let mut before = "";
            let words = line.split_whitespace().map(|word| {
                let shown = with_mention(word, before, roles);
                before = word;
                shown
            });
            Self::join(words, " ").0
        });
        let mut text = lines.collect::<Vec<_>>().join("\n");
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        text.extend((!text.ends_with(['.', '!', '?', '…'])).then_some('.'));
        Self(text)
    }

    pub(crate) fn join(
        items: impl IntoIterator<Item: ToMarkdown>,
        separator: &'static str,
    ) -> Self {
        let items: Vec<String> = items.into_iter().map(|item| item.to_markdown().0).collect();
        Self(items.join(separator))
    }

    /// As many of `items` as fit in `room`, and then how many more there are.
    pub(crate) fn list(
        items: impl IntoIterator<Item: ToMarkdown>,
        separator: &'static str,
        room: usize,
    ) -> Self {
        let mut items: Vec<Self> = items.into_iter().map(|item| item.to_markdown()).collect();
        let mut used = 0;
        let fitting = items.iter().take_while(|item| {
            used += item.size() + separator.len();
            used <= room
        });
        let shown = fitting.count();
        let hidden = items.split_off(shown).len();
        items.extend((hidden > 0).then(|| md!("and {} more", hidden)));
        Self::join(items, separator)
    }

    /// All of `lines`, in as many pages of size `room` as that takes.
    pub(crate) fn pages(lines: impl IntoIterator<Item = Self>, room: usize) -> Vec<Self> {
        let mut pages: Vec<Self> = Vec::new();
        for line in lines {
            match pages.last_mut() {
                Some(page) if page.size() + line.size() < room => page.push_line(&line),
                _ => pages.push(line),
            }
        }
        pages
    }

    pub(crate) fn push_line(&mut self, line: &Self) {
        self.0.extend((!self.0.is_empty() && !line.0.is_empty()).then_some('\n'));
        self.0.push_str(&line.0);
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.trim().is_empty()
    }

    /// How much of a message's 4000 it takes.
    pub(crate) fn size(&self) -> usize {
        size(&self.0)
    }

    /// Cuts it to `room`, at the end of a line if there is one, so that no markup is left open.
    pub(super) fn shorten(&mut self, room: usize) {
        if self.size() <= room {
            return;
        }
        let ends: Vec<usize> = self.0.char_indices().map(|(at, _)| at).collect();
        let fitting = ends.partition_point(|&end| size(&self.0[..end]) + size("\n…") <= room);
        let kept = &self.0[..ends[fitting.saturating_sub(1)]];
        self.0 = match kept.rfind('\n') {
            Some(end) => format!("{}\n…", &kept[..end]),
            None => format!("{}…", kept.trim_end_matches('\\')),
        };
    }
}

impl Display for Markdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Discord limits a message's bytes as well as its characters, so this counts whichever is worse.
fn size(text: &str) -> usize {
    text.encode_utf16().count().max((text.len() * 3).div_ceil(7))
}

/// Text for a label, where Discord reads no markdown but refuses a blank or a long one.
pub(super) fn label(text: &str, longest: usize) -> String {
    let text = clip(&one_line(text), longest, char::len_utf16);
    if text.is_empty() { "?".to_owned() } else { text }
}

fn one_line(text: &str) -> String {
    let turns_text = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let kept = text.chars().filter(|c| !turns_text(c));
    kept.map(|c| if breaks_line(c) { ' ' } else { c }).collect::<String>().trim().to_owned()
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

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        || matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

fn with_mention(word: &str, before: &str, roles: &[RoleId]) -> Markdown {
    let digits = word.trim_matches(|c: char| c.is_ascii_punctuation());
    let id = digits.parse::<Snowflake>().ok().filter(|_| digits.len() >= 17);
    let (Some(id), Some((opening, closing))) = (id, word.split_once(digits)) else {
        return word.to_markdown();
    };
    let role = RoleId::new(id.get());
    let mention = match before {
        "channel" => ChannelId::new(id).to_markdown(),
        _ if matches!(before, "role" | "tribe") || roles.contains(&role) => role.to_markdown(),
        _ => UserId::new(id.get()).to_markdown(),
    };
    md!("{}{}{}", opening, mention, closing)
}

/// What [`md!`] can show.
pub(crate) trait ToMarkdown {
    fn to_markdown(&self) -> Markdown;
}

impl<M: ToMarkdown + ?Sized> ToMarkdown for &M {
    fn to_markdown(&self) -> Markdown {
        (**self).to_markdown()
    }
}

macro_rules! shown_as {
    ($($($kind:ty),+ => |$value:ident| $markdown:expr;)*) => {$($(
        impl ToMarkdown for $kind {
            fn to_markdown(&self) -> Markdown {
                let $value = self;
                $markdown
            }
        }
    )+)*};
}

shown_as! {
    Markdown => |markdown| markdown.clone();
    str, String => |text| Markdown::escaped(text, LONGEST_NAME);
    u8, u16, u32, u64, usize, i32, i64, PlannedSwapId, SwapNumber => |number| Markdown(number.to_string());
    UserId => |user| Markdown(format!("<@{user}>"));
    RoleId => |role| Markdown(format!("<@&{role}>"));
    ChannelId => |channel| md!("<#{}>", channel.as_str());
    // Each reader's client shows this as "in 5 minutes" or "2 days ago".
    SystemTime => |time| md!("<t:{}:R>", time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs());
    Duration => |duration| match duration.as_secs() {
        seconds @ ..60 => md!("{} s", seconds),
        seconds @ ..3600 if seconds % 60 == 0 => md!("{} min", seconds / 60),
        seconds @ ..3600 => md!("{} min {} s", seconds / 60, seconds % 60),
        seconds if seconds % 3600 < 60 => md!("{} h", seconds / 3600),
        seconds => md!("{} h {} min", seconds / 3600, seconds % 3600 / 60),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        for (name, shown) in [
            ("Pre-Swap: 2.0", "Pre-Swap: 2.0"),
            ("66.7%", "66.7%"),
            ("@everyone", "@\u{200b}everyone"),
            ("**<@1>**", r"\*\*\<@1>\*\*"),
            ("# big\n> quote", r"\# big > quote"),
            ("1. [x](https://x)", r"1\. \[x\](https\://x)"),
            ("\u{202e}evil", "evil"),
            ("שלום", "\u{2068}שלום\u{2069}"),
        ] {
            assert_eq!(md!("{}", name).as_str(), shown);
        }
    }

    #[test]
    fn a_reason_mentions_its_ids() {
        let text = "move (100000000000000001) and role 100000000000000002, not 100000000000000003";
        assert_eq!(
            Markdown::reason(text, &[RoleId::new(100_000_000_000_000_001)]).as_str(),
            "Move (<@&100000000000000001>) and role <@&100000000000000002>, not <@100000000000000003>."
        );
    }

    #[test]
    fn a_long_list_says_what_it_leaves_out() {
        assert_eq!(
            Markdown::list(["ab", "cd", "ef", "gh"], ", ", 8).as_str(),
            "ab, cd, and 2 more"
        );
    }
}
