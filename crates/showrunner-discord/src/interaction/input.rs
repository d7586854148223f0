//! What a member typed or chose.

use std::str::FromStr;

use serde_json::Value;

use super::items;
use crate::router::Fault;

#[derive(Clone)]
pub(crate) enum Input {
    Command(Invocation),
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

/// A slash command as it was run.
#[derive(Clone)]
pub(crate) struct Invocation {
    pub(crate) name: String,
    subcommand: String,
    options: Vec<(String, String)>,
    attachments: Value,
}

/// A file given to a command.
#[derive(Debug, Clone)]
pub(crate) struct Attachment {
    pub(crate) url: String,
    pub(crate) bytes: u64,
}

impl Input {
    pub(super) fn read(kind: Option<u64>, data: &Value) -> Self {
        let custom_id = text(&data["custom_id"]);
        match kind {
            Some(2) if data["type"].as_u64().unwrap_or(1) == 1 => {
                Self::Command(Invocation::read(data))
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
}

impl Invocation {
    fn read(data: &Value) -> Self {
        let mut path = Vec::new();
        let mut options = items(&data["options"]);
        while let [inner] = options
            && matches!(inner["type"].as_u64(), Some(1 | 2))
        {
            path.push(text(&inner["name"]));
            options = items(&inner["options"]);
        }
        Self {
            name: text(&data["name"]),
            subcommand: path.join(" "),
            options: options.iter().map(|o| (text(&o["name"]), text(&o["value"]))).collect(),
            attachments: data["resolved"]["attachments"].clone(),
        }
    }

    /// Empty if there is none.
    pub(crate) fn subcommand(&self) -> &str {
        &self.subcommand
    }

    /// An option of any kind: text, a number, a `bool` or an id.
    pub(crate) fn optional<V: FromStr>(&self, name: &str) -> Result<Option<V>, Fault> {
        let option = self.options.iter().find(|(given, _)| given == name);
        option.map(|(_, value)| value.parse().map_err(|_| Fault::Malformed)).transpose()
    }

    pub(crate) fn required<V: FromStr>(&self, name: &str) -> Result<V, Fault> {
        self.optional(name)?.ok_or(Fault::Malformed)
    }

    pub(crate) fn attachment(&self, name: &str) -> Result<Attachment, Fault> {
        let file = &self.attachments[self.required::<String>(name)?];
        let (url, bytes) =
            file["url"].as_str().zip(file["size"].as_u64()).ok_or(Fault::Malformed)?;
        Ok(Attachment { url: url.to_owned(), bytes })
    }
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
