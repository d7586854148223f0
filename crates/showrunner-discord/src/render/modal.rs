//! A form, as a modal.

use serde_json::{Value, json};
use showrunner_screens::{FieldInput, Form};

use super::custom_id::{CustomIds, Scope};
use super::markdown::label;
use super::{control, limits};

/// Without `labels`, each field goes in a legacy action row.
pub(crate) fn modal(form: &Form, scope: Scope<'_>, labels: bool) -> Value {
    let fields = form.fields.iter().take(limits::MODAL_FIELDS).filter_map(|field| {
        let mut component = match &field.input {
            FieldInput::Select(select) => control::select(select, field.name.to_owned()),
            FieldInput::Text(input) => {
                let mut json = json!({
                    "type": 4,
                    "style": 1,
                    "custom_id": field.name,
                    "required": input.is_required,
                    "max_length": input.longest.min(limits::INPUT_LENGTH),
                });
                if !input.placeholder.is_empty() {
                    json["placeholder"] =
                        label(&input.placeholder, limits::INPUT_PLACEHOLDER).into();
                }
                json
            }
            _ => return None,
        };
        let title = label(&field.label, limits::FIELD_LABEL);
        if !labels {
            component["label"] = title.into();
            return Some(json!({ "type": 1, "components": [component] }));
        }
        let mut json = json!({ "type": 18, "label": title, "component": component });
        if !field.description.is_empty() {
            json["description"] = label(&field.description, limits::FIELD_DESCRIPTION).into();
        }
        Some(json)
    });
    json!({
        "custom_id": CustomIds::new(scope).of(&form.token),
        "title": label(&form.title, limits::MODAL_TITLE),
        "components": fields.collect::<Value>(),
    })
}
