//! Cards and forms as lines of plain text.

use std::time::{Duration, SystemTime};

use showrunner::Audience;
use showrunner_screens::{
    Block, Button, Card, Command, FieldInput, Form, Kind, Options, Parameter, Screens, Select,
    Span, Style, Text, msg,
};

/// `text` with nothing that a terminal would obey, or that would turn the rest of a line round.
pub(crate) fn inert(text: &str) -> String {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(is_active, "\u{fffd}")
}

pub(crate) fn usage(path: &str, options: &[Parameter]) -> String {
    let option = |it: &Parameter| {
        if it.is_required { format!(" {}=…", it.name) } else { format!(" [{}=…]", it.name) }
    };
    format!("/{path}{}", options.iter().map(option).collect::<String>())
}

pub(crate) fn commands(commands: &[Command]) -> String {
    let entry = |path: &str, options, about| format!("{}\n    {about}\n", usage(path, options));
    let mut entries = Vec::new();
    for Command { name, description, parameters, .. } in commands {
        if parameters.iter().all(|it| it.kind != Kind::Subcommand) {
            entries.push(entry(name, parameters, description));
        }
        for sub in parameters.iter().filter(|it| it.kind == Kind::Subcommand) {
            entries.push(entry(&format!("{name} {}", sub.name), &sub.parameters, &sub.description));
        }
    }
    entries.concat()
}

pub(crate) struct Printer<'a> {
    pub(crate) screens: &'a Screens<String, String>,
    pub(crate) locale: String,
    pub(crate) now: SystemTime,
}

impl Printer<'_> {
    /// All text comes through here, so this is the one place that escapes.
    pub(crate) fn text(&self, text: &Text) -> String {
        let lines = |text: &str| text.split('\n').map(inert).collect::<Vec<_>>().join("\n");
        let said = self.screens.say(text, &self.locale);
        let spans = said.spans().map(|span| match span {
            Span::Words(words) | Span::Reason(words) => lines(words),
            Span::Typed(typed) | Span::Emoji(typed) => inert(typed),
            Span::Player { id, name, .. } => format!("@{}", inert(name.as_ref().unwrap_or(id))),
            Span::Role { id, name, .. } => inert(name.as_ref().unwrap_or(id)),
            Span::Channel(channel) => format!("#{}", inert(channel.as_str())),
            Span::Time(time) => self.time(*time),
            Span::Date(_) => Text::from(span.clone()).to_string(),
            Span::Start(Style::Code) | Span::End(Style::Code) => "`".to_owned(),
            _ => String::new(),
        });
        spans.collect()
    }

    fn time(&self, time: SystemTime) -> String {
        let rounded =
            |gap: Duration| Duration::from_secs((gap + Duration::from_millis(500)).as_secs());
        self.text(&match time.duration_since(self.now) {
            Ok(ahead) => msg!("bot-in", time = rounded(ahead)),
            Err(behind) => msg!("bot-ago", time = rounded(behind.duration())),
        })
    }

    /// Each line has a bar in front, so none can pass for the head of another message.
    fn frame(&self, head: &Text, body: &[String]) -> String {
        let lines =
            body.iter().flat_map(|part| part.lines()).map(|line| ["│ ", line, "\n"].concat());
        format!("┌ {}\n{}└\n", self.text(head), lines.collect::<String>())
    }

    pub(crate) fn card(&self, audience: &Audience<String>, card: &Card, is_edit: bool) -> String {
        let head = match audience {
            Audience::Channel(channel) => msg!("bot-everyone", channel = channel.as_str()),
            Audience::Player(who) => msg!("bot-only", who = who),
        };
        let mut selects = 0;
        let body = card.blocks.iter().map(|block| match block {
            Block::Text(text) | Block::Portrait(text, _) => self.text(text),
            Block::Beside(text, button) => format!("{} {}", self.text(text), self.button(button)),
            Block::Buttons(all) => {
                all.iter().map(|it| self.button(it)).collect::<Vec<_>>().join(" ")
            }
            Block::Select(_, select) => {
                selects += 1;
                format!("<{selects}> {}", self.select(select))
            }
            Block::File(name, bytes) => {
                let lines: Vec<_> = String::from_utf8_lossy(bytes).lines().map(inert).collect();
                format!("{}\n{}", self.text(&msg!("bot-file", name = name)), lines.join("\n"))
            }
            _ => "───".to_owned(),
        });
        let head = if is_edit { msg!("bot-edited", audience = head) } else { head };
        self.frame(&head, &body.collect::<Vec<_>>())
    }

    fn remark(&self, applies: bool, text: &Text) -> String {
        if applies && !text.is_empty() { format!(" ({})", self.text(text)) } else { String::new() }
    }

    fn button(&self, button: &Button) -> String {
        let remark = self.remark(!button.is_enabled, &msg!("bot-unavailable"));
        format!("[{}{remark}]", self.text(&button.label))
    }

    fn select(&self, select: &Select) -> String {
        let most = select.picks.map_or(1, |(_, most)| most);
        let mut lines = vec![self.text(&select.placeholder)];
        lines[0] += &self.remark(most > 1, &msg!("bot-picks", most = most));
        lines[0] += &self.remark(!select.is_enabled, &msg!("bot-unavailable"));
        let (kind, chosen) = match &select.options {
            Options::Choices(choices) => {
                lines.extend(choices.iter().map(|it| {
                    let mark = if it.is_selected { '●' } else { '○' };
                    format!(
                        "    {mark} {}{}",
                        self.text(&it.label),
                        self.remark(true, &it.description)
                    )
                }));
                return lines.join("\n");
            }
            Options::Players(chosen) => (msg!("bot-names"), chosen.as_slice()),
            Options::Roles(chosen) => (msg!("bot-tribes"), chosen.as_slice()),
            Options::Channels(chosen) => (msg!("bot-channel"), chosen.as_slice()),
            _ => (Text::default(), [].as_slice()),
        };
        lines[0] += &self.remark(true, &kind);
        lines.extend(chosen.iter().map(|id| format!("    ● {}", inert(id))));
        lines.join("\n")
    }

    pub(crate) fn form(&self, who: &str, form: &Form) -> String {
        let mut body = vec![self.text(&form.title)];
        for (number, field) in (1..).zip(&form.fields) {
            let help = self.remark(true, &field.description);
            body.push(format!("{number}= {}{help}", self.text(&field.label)));
            body.push(match &field.input {
                FieldInput::Select(select) => format!("   {}", self.select(select)),
                FieldInput::Text(input) => {
                    let remark = self.remark(!input.is_required, &msg!("bot-optional"));
                    format!("   {}{remark}", self.text(&input.placeholder))
                }
                _ => String::new(),
            });
        }
        body = body
            .iter()
            .flat_map(|it| it.lines())
            .filter(|it| !it.trim().is_empty())
            .map(String::from)
            .collect();
        self.frame(&msg!("bot-form", who = who), &body)
    }
}
