//! Buttons and selects.

use std::fmt::Display;

use serde_json::{Value, json};

use super::markdown::label;
use super::{CustomId, Scope};
use crate::router::Action;

/// The most options that a select may have. [`Select::of`] drops the rest, so page longer lists.
pub(crate) const MAX_CHOICES: usize = 25;

#[derive(Debug, Clone)]
#[must_use]
pub(crate) struct Button {
    id: CustomId,
    json: Value,
}

impl Button {
    /// A grey button.
    pub(crate) fn new(action: &impl Action, text: &str) -> Self {
        let json = json!({ "type": 2, "style": 2, "label": label(text, 80) });
        Self { id: CustomId::new(action), json }
    }

    pub(crate) fn primary(self) -> Self {
        self.with("style", json!(1))
    }

    pub(crate) fn success(self) -> Self {
        self.with("style", json!(3))
    }

    pub(crate) fn danger(self) -> Self {
        self.with("style", json!(4))
    }

    /// Never a user's text: Discord refuses the whole message over an emoji it does not know.
    pub(crate) fn emoji(self, emoji: &'static str) -> Self {
        self.with("emoji", json!({ "name": emoji }))
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        if enabled { self } else { self.with("disabled", json!(true)) }
    }

    fn with(mut self, key: &str, value: Value) -> Self {
        self.json[key] = value;
        self
    }

    pub(super) fn render(self, scope: Scope<'_>, taken: &mut Vec<CustomId>) -> Value {
        let id = self.id.seal(scope, taken);
        self.with("custom_id", json!(id)).json
    }
}

/// An option of a select.
#[derive(Debug, Clone)]
#[must_use]
pub(crate) struct Choice(Value);

impl Choice {
    /// `value` comes back through `FromStr`. It has to be unique, and 1-100 characters long.
    pub(crate) fn new(value: impl Display, text: &str) -> Self {
        Self(json!({ "value": value.to_string(), "label": label(text, 100) }))
    }

    pub(crate) fn description(mut self, text: &str) -> Self {
        if !text.trim().is_empty() {
            self.0["description"] = json!(label(text, 100));
        }
        self
    }

    pub(crate) fn emoji(mut self, emoji: &'static str) -> Self {
        self.0["emoji"] = json!({ "name": emoji });
        self
    }

    pub(crate) fn selected(mut self, selected: bool) -> Self {
        if selected {
            self.0["default"] = json!(true);
        }
        self
    }
}

/// A dropdown. It takes exactly one value unless [`pick`](Self::pick) says otherwise.
#[derive(Debug, Clone)]
#[must_use]
pub(crate) struct Select(Value);

impl Select {
    pub(crate) fn of(choices: impl IntoIterator<Item = Choice>) -> Self {
        let options: Vec<Value> = choices.into_iter().take(MAX_CHOICES).map(|c| c.0).collect();
        Self(if options.is_empty() {
            // Discord refuses a select without options.
            json!({ "type": 3, "options": [Choice::new("none", "None").0], "disabled": true })
        } else {
            json!({ "type": 3, "options": options })
        })
    }

    /// The guild's members, with `selected` chosen already.
    pub(crate) fn users(selected: &[crate::UserId]) -> Self {
        Self::entities(5, "user", selected)
    }

    /// The guild's roles, with `selected` chosen already.
    pub(crate) fn roles(selected: &[crate::RoleId]) -> Self {
        Self::entities(6, "role", selected)
    }

    fn entities(kind: u8, name: &str, selected: &[impl Display]) -> Self {
        let mut json = json!({ "type": kind });
        if !selected.is_empty() {
            let values = selected.iter().take(MAX_CHOICES);
            json["default_values"] =
                values.map(|id| json!({ "id": id.to_string(), "type": name })).collect();
        }
        Self(json)
    }

    pub(crate) fn placeholder(mut self, text: &str) -> Self {
        self.0["placeholder"] = json!(label(text, 150));
        self
    }

    /// How many values it takes. Both bounds are lowered to the number of options.
    pub(crate) fn pick(mut self, fewest: usize, most: usize) -> Self {
        let most = most.clamp(1, self.0["options"].as_array().map_or(MAX_CHOICES, Vec::len));
        self.0["min_values"] = json!(fewest.min(most));
        self.0["max_values"] = json!(most);
        self
    }

    pub(super) fn render(mut self, custom_id: &str) -> Value {
        self.0["custom_id"] = json!(custom_id);
        self.0
    }
}
