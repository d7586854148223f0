//! Filling in a modal as a member.

use serde_json::{Value, json};

use super::acting::{defaults, strings};
use super::components::{CHECKBOX, LABEL, RADIO_GROUP, ROW, TEXT, TEXT_INPUT, children, kind};
use super::interaction::Origin;
use super::limits::number;
use super::wire::text;
use super::world::World;
use super::{ActError, Interaction, Member};

impl Member {
    /// Submits their open modal. Each entry names a field by its label or custom id, and gives
    /// its text or, as for [`select`](Self::select), its choices. Other fields keep their defaults.
    ///
    /// # Errors
    ///
    /// If no modal is open, it has no such field, or a field would not accept what it holds.
    /// The modal then stays open.
    pub fn submit(&self, entries: &[(&str, &[&str])]) -> Result<Interaction, ActError> {
        self.submit_as(entries, false)
    }

    /// Like [`submit`](Self::submit), but each field arrives in an action row, as in modals from
    /// before labels.
    ///
    /// # Errors
    ///
    /// As for [`submit`](Self::submit).
    pub fn submit_legacy(&self, entries: &[(&str, &[&str])]) -> Result<Interaction, ActError> {
        self.submit_as(entries, true)
    }

    fn submit_as(&self, entries: &[(&str, &[&str])], rows: bool) -> Result<Interaction, ActError> {
        let mut world = self.world.lock();
        let (modal, opened_by) = world.modals.get(&self.id).ok_or(ActError::NoModal)?;
        let fields: Vec<_> =
            children(modal).flat_map(|w| children(w).map(move |f| (w, f))).collect();
        let is_named = |wrapper, field: &Value, name: &str| {
            label(wrapper, field) == name || field["custom_id"] == name
        };
        if let Some((name, _)) =
            entries.iter().find(|(name, _)| !fields.iter().any(|(w, f)| is_named(w, f, name)))
        {
            let offered = strings(fields.iter().map(|(wrapper, field)| label(wrapper, field)));
            return Err(ActError::NotOffered { name: (*name).into(), offered });
        }

        let mut data = json!({ "custom_id": modal["custom_id"], "resolved": {} });
        let mut components = Vec::new();
        for (wrapper, id) in children(modal).zip((1_u32..).step_by(2)) {
            let Some(field) = children(wrapper).next() else {
                components.push(json!({ "type": TEXT, "id": id }));
                continue;
            };
            let entry = entries.iter().find(|(name, _)| is_named(wrapper, field, name));
            let given = entry.map_or_else(|| defaults(field), |(_, given)| strings(*given));
            let (key, value) =
                world.fill(self, &label(wrapper, field), field, &given, &mut data["resolved"])?;
            let filled = json!({ "type": kind(field), "id": id + 1, "custom_id": field["custom_id"], key: value });
            components.push(if rows || kind(wrapper) == ROW {
                json!({ "type": ROW, "id": id, "components": [filled] })
            } else {
                json!({ "type": LABEL, "id": id, "component": filled })
            });
        }
        data["components"] = components.into();

        let opener = world.exchanges.get(opened_by).ok_or(ActError::NoModal)?;
        let source = opener.source.and_then(|id| world.messages.get(&id)).cloned();
        let channel = opener.channel;
        let interaction = world.begin(self, Origin::Modal, channel, source.as_ref(), data)?;
        world.modals.remove(&self.id);
        Ok(interaction)
    }
}

fn label(wrapper: &Value, field: &Value) -> String {
    wrapper["label"].as_str().unwrap_or(text(&field["label"])).into()
}

impl World {
    /// The key and value under which Discord sends what a field was given.
    fn fill(
        &self,
        by: &Member,
        name: &str,
        field: &Value,
        given: &[String],
        resolved: &mut Value,
    ) -> Result<(&'static str, Value), ActError> {
        let skipped = field["required"] == false && given.iter().all(String::is_empty);
        let mut chosen = || {
            if skipped { Ok(json!([])) } else { self.choose(by, name, field, given, resolved) }
        };
        match kind(field) {
            TEXT_INPUT => {
                let typed = given.concat();
                let allowed =
                    number(field, "min_length", 1).max(1)..=number(field, "max_length", 4000);
                if skipped || allowed.contains(&typed.chars().count()) {
                    return Ok(("value", typed.into()));
                }
                Err(ActError::BadValue { name: name.into() })
            }
            CHECKBOX => Ok((
                "value",
                given.first().map_or(field["default"] == true, |g| g == "true").into(),
            )),
            RADIO_GROUP => Ok(("value", chosen()?[0].clone())),
            _ => Ok(("values", chosen()?)),
        }
    }
}
