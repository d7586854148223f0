//! Buttons and selects.

use serde_json::{Value, json};
use showrunner_screens::{Button, Choice, Emphasis, Options, Select};

use super::limits;
use super::markdown::label;

/// Text, voice, announcement, the three kinds of thread, and stage. A forum or a category takes none.
const CHANNELS_WITH_MESSAGES: [u8; 7] = [0, 2, 5, 10, 11, 12, 13];

pub(super) fn button(button: &Button, custom_id: String) -> Value {
    let style = match button.emphasis {
        Emphasis::Primary => 1,
        Emphasis::Success => 3,
        Emphasis::Danger => 4,
        _ => 2,
    };
    let mut json = json!({ "type": 2, "style": style });
    json["label"] = label(&button.label, limits::BUTTON_LABEL).into();
    json["custom_id"] = custom_id.into();
    if let Some(emoji) = button.emoji {
        json["emoji"] = json!({ "name": emoji });
    }
    if !button.is_enabled {
        json["disabled"] = true.into();
    }
    json
}

pub(super) fn select(select: &Select, custom_id: String) -> Value {
    let entities = |kind: u8, name: &str, chosen: &[String]| {
        let mut json = json!({ "type": kind });
        if !chosen.is_empty() {
            let values = chosen.iter().map(|id| json!({ "id": id, "type": name }));
            json["default_values"] = values.collect();
        }
        json
    };
    let mut json = match &select.options {
        Options::Players(chosen) => entities(5, "user", chosen),
        Options::Roles(chosen) => entities(6, "role", chosen),
        Options::Channels(chosen) => {
            let mut json = entities(8, "channel", chosen);
            json["channel_types"] = json!(CHANNELS_WITH_MESSAGES);
            json
        }
        Options::Choices(choices) => {
            let mut json = json!({ "type": 3 });
            json["options"] = choices.iter().map(option).collect();
            json
        }
        _ => json!({ "type": 5, "disabled": true }),
    };
    json["custom_id"] = custom_id.into();
    if !select.placeholder.is_empty() {
        json["placeholder"] = label(&select.placeholder, limits::SELECT_PLACEHOLDER).into();
    }
    if let Some((fewest, most)) = select.picks {
        (json["min_values"], json["max_values"]) = (fewest.into(), most.into());
    }
    if !select.is_enabled {
        json["disabled"] = true.into();
    }
    json
}

pub(super) fn has_default(select: &Select) -> bool {
    match &select.options {
        Options::Players(chosen) | Options::Roles(chosen) | Options::Channels(chosen) => {
            !chosen.is_empty()
        }
        Options::Choices(choices) => choices.iter().any(|choice| choice.is_selected),
        _ => false,
    }
}

fn option(choice: &Choice) -> Value {
    let mut json = json!({ "value": choice.value });
    json["label"] = label(&choice.label, limits::OPTION_TEXT).into();
    if !choice.description.is_empty() {
        json["description"] = label(&choice.description, limits::OPTION_TEXT).into();
    }
    if let Some(emoji) = choice.emoji {
        json["emoji"] = json!({ "name": emoji });
    }
    if choice.is_selected {
        json["default"] = true.into();
    }
    json
}
