//! The screens' commands, as Discord's slash commands.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use showrunner_screens::{Kind, Parameter, Screens};

use crate::id::{RoleId, UserId};

/// Every locale that Discord has: <https://discord.com/developers/docs/reference#locales>
const LOCALES: [&str; 32] = [
    "bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr", "hi", "hr",
    "hu", "id", "it", "ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro", "ru", "sv-SE", "th", "tr",
    "uk", "vi", "zh-CN", "zh-TW",
];

/// A slash command to register with Discord. It serialises as Discord's API expects, so it can
/// share one bulk overwrite with the bot's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    name: String,
    json: Value,
}

impl Command {
    /// Its name, without the slash.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each is in English, with a localisation wherever another language differs.
    pub(crate) fn all(screens: &Screens<UserId, RoleId>) -> Vec<Self> {
        let define = |command: &showrunner_screens::Command| {
            let options: Vec<Value> = command.parameters.iter().map(option).collect();
            // Context 0 is a guild.
            let (name, description) = (&command.name, &command.description);
            json!({ "name": name, "description": description, "type": 1, "contexts": [0], "options": options })
        };
        let english = screens.commands("en").into_iter();
        let mut all: Vec<Self> =
            english.map(|it| Self { json: define(&it), name: it.name }).collect();
        for locale in LOCALES.into_iter().filter(|locale| screens.speaks(locale)) {
            for (command, translated) in all.iter_mut().zip(screens.commands(locale)) {
                localise(&mut command.json, locale, &define(&translated));
            }
        }
        all
    }
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

fn option(parameter: &Parameter) -> Value {
    let kind = match parameter.kind {
        Kind::Subcommand => 1,
        Kind::Integer => 4,
        Kind::Boolean => 5,
        Kind::User => 6,
        Kind::Channel => 7,
        Kind::Role => 8,
        Kind::Attachment => 11,
        _ => 3,
    };
    let mut json =
        json!({ "name": parameter.name, "description": parameter.description, "type": kind });
    if parameter.is_required {
        json["required"] = true.into();
    }
    if let Some((least, most)) = parameter.bounds {
        (json["min_value"], json["max_value"]) = (least.into(), most.into());
    }
    if let Some(longest) = parameter.longest {
        json["max_length"] = longest.into();
    }
    if !parameter.choices.is_empty() {
        let choice = |(value, name): &(&str, String)| json!({ "name": name, "value": value });
        json["choices"] = parameter.choices.iter().map(choice).collect();
    }
    if !parameter.parameters.is_empty() {
        json["options"] = parameter.parameters.iter().map(option).collect();
    }
    json
}

/// `translated` is the same definition in another language.
fn localise(definition: &mut Value, locale: &str, translated: &Value) {
    for key in ["name", "description"] {
        if definition.get(key) != translated.get(key) {
            definition[format!("{key}_localizations")][locale] = translated[key].clone();
        }
    }
    for key in ["options", "choices"] {
        let parts = definition.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
        for (index, part) in parts.enumerate() {
            localise(part, locale, &translated[key][index]);
        }
    }
}
