//! What a member typed or chose.

use serde_json::Value;
use showrunner_screens::Invocation;

#[derive(Clone)]
pub(crate) enum Input {
    Command {
        invocation: Invocation,
        attachments: Value,
    },
    Click {
        custom_id: String,
        values: Vec<String>,
    },
    Submit {
        custom_id: String,
        fields: Vec<(String, Vec<String>)>,
    },
    /// A ping, an autocomplete, a context menu, or a kind that does not exist yet.
    Other,
}

impl Input {
    pub(super) fn read(kind: Option<u64>, data: &Value) -> Self {
        let custom_id = text(&data["custom_id"]);
        match kind {
            Some(2) if data["type"].as_u64().unwrap_or(1) == 1 => {
                let attachments = data["resolved"]["attachments"].clone();
                Self::Command { invocation: invocation(data), attachments }
            }
            Some(3) => Self::Click { custom_id, values: values(data) },
            Some(5) => {
                // A Label holds one `component`, and a legacy row holds `components`.
                let rows = items(&data["components"]).iter();
                let fields = rows
                    .flat_map(|row| items(&row["components"]).iter().chain(row.get("component")));
                let fields = fields.map(|field| (text(&field["custom_id"]), values(field)));
                Self::Submit { custom_id, fields: fields.collect() }
            }
            _ => Self::Other,
        }
    }

    /// The address and the size of the file that an option names.
    pub(crate) fn attachment(&self, id: &str) -> Option<(&str, u64)> {
        let Self::Command { attachments, .. } = self else { return None };
        attachments[id]["url"].as_str().zip(attachments[id]["size"].as_u64())
    }
}

fn invocation(data: &Value) -> Invocation {
    let mut path = vec![text(&data["name"])];
    let mut options = items(&data["options"]);
    while let [inner] = options
        && matches!(inner["type"].as_u64(), Some(1 | 2))
    {
        path.push(text(&inner["name"]));
        options = items(&inner["options"]);
    }
    let with =
        |so_far: Invocation, it: &Value| so_far.option(text(&it["name"]), text(&it["value"]));
    options.iter().fold(Invocation::new(&path.join(" ")), with)
}

pub(super) fn items(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn text(json: &Value) -> String {
    match json {
        Value::String(text) => text.clone(),
        Value::Bool(_) | Value::Number(_) => json.to_string(),
        _ => String::new(),
    }
}

/// In the order chosen, which `resolved` does not keep.
fn values(component: &Value) -> Vec<String> {
    let typed = component.get("value").filter(|value| !value.is_null());
    items(&component["values"]).iter().chain(typed).map(text).collect()
}
