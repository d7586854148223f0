//! Checking bodies against Discord's OpenAPI description.

use std::collections::BTreeMap;
use std::io;

use serde_json::{Value, json};

use super::routes::SCHEMAS;
use super::world::SchemaCheck;

pub(super) fn compile(openapi: &str) -> io::Result<SchemaCheck> {
    let document: Value = serde_json::from_str(openapi)?;
    let mut validators = BTreeMap::new();
    for (_, _, name) in SCHEMAS {
        let root = json!({
            "$ref": format!("#/components/schemas/{name}"),
            "components": document["components"],
        });
        let validator = jsonschema::draft202012::new(&root)
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error.to_string()))?;
        validators.insert(name, validator);
    }
    Ok(Box::new(move |name, body| {
        let errors = validators.get(name).into_iter().flat_map(|schema| schema.iter_errors(body));
        errors.map(|error| format!("{name} refuses {}: {error}", error.instance_path())).collect()
    }))
}
