//! A pop-up form of at most five fields.

use serde_json::{Value, json};

use super::markdown::label;
use super::{CustomId, Scope, Select};
use crate::router::Action;

const MAX_FIELDS: usize = 5;

#[derive(Debug, Clone)]
#[must_use]
pub(crate) struct Modal {
    submit: CustomId,
    title: &'static str,
    fields: Vec<Field>,
}

#[derive(Debug, Clone)]
struct Field {
    label: &'static str,
    description: &'static str,
    component: Value,
}

#[derive(Debug, Clone)]
#[must_use]
pub(crate) struct TextInput(Value);

impl TextInput {
    /// One required line.
    pub(crate) fn line(longest: usize) -> Self {
        Self(json!({ "type": 4, "style": 1, "required": true, "max_length": longest.min(4000) }))
    }

    pub(crate) fn optional(mut self) -> Self {
        self.0["required"] = json!(false);
        self
    }

    pub(crate) fn placeholder(mut self, text: &str) -> Self {
        self.0["placeholder"] = json!(label(text, 100));
        self
    }
}

impl Modal {
    pub(crate) fn new(submit: &impl Action, title: &'static str) -> Self {
        Self { submit: CustomId::new(submit), title, fields: Vec::new() }
    }

    /// A text field, which every client library can read.
    pub(crate) fn text(
        mut self,
        name: &'static str,
        label: &'static str,
        description: &'static str,
        mut input: TextInput,
    ) -> Self {
        input.0["custom_id"] = json!(name);
        self.fields.push(Field { label, description, component: input.0 });
        self
    }

    /// A select. Use one only where `Context::reads_labels`.
    pub(crate) fn select(
        mut self,
        name: &'static str,
        label: &'static str,
        description: &'static str,
        select: Select,
    ) -> Self {
        self.fields.push(Field { label, description, component: select.render(name) });
        self
    }

    /// Without `labels`, each field goes in a legacy action row.
    pub(crate) fn render(self, scope: Scope<'_>, labels: bool) -> Value {
        let fields = self.fields.into_iter().take(MAX_FIELDS).map(|mut field| {
            let title = label(field.label, 45);
            if labels {
                let description = label(field.description, 100);
                json!({ "type": 18, "label": title, "description": description, "component": field.component })
            } else {
                field.component["label"] = json!(title);
                json!({ "type": 1, "components": [field.component] })
            }
        });
        json!({
            "custom_id": self.submit.seal(scope, &mut Vec::new()),
            "title": label(self.title, 45),
            "components": fields.collect::<Value>(),
        })
    }
}
