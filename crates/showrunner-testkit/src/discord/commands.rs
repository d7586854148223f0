//! Slash commands: registering them, and running one as a member.

use serde_json::{Value, json};

use super::components::kind;
use super::interaction::Origin;
use super::limits::Check;
use super::request::{Call, Outcome, Refusal};
use super::wire::{list, text};
use super::world::{BOT, World};
use super::{ActError, Channel, Interaction, Member, Role};

const SUBCOMMAND: u64 = 1;
const GROUP: u64 = 2;
const MENTIONABLE: u64 = 9;

/// The value of a command's option. Text, integers, booleans and references to a [`Member`],
/// [`Role`] or [`Channel`] convert with `into`.
#[derive(Clone, Debug)]
pub struct Argument {
    kind: u64,
    given: Given,
}

#[derive(Clone, Debug)]
enum Given {
    Plain(Value),
    Id(u64),
    File(String, Vec<u8>),
}

impl Argument {
    /// An attachment. The interaction holds a URL on the local Discord that serves it.
    pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { kind: 11, given: Given::File(name.into(), bytes.into()) }
    }
}

macro_rules! arguments {
    ($($kind:literal: |$value:ident: $from:ty| $given:expr;)*) => {$(
        impl From<$from> for Argument {
            fn from($value: $from) -> Self {
                Self { kind: $kind, given: $given }
            }
        }
    )*};
}

arguments! {
    3: |text: &str| Given::Plain(text.into());
    4: |integer: i64| Given::Plain(integer.into());
    5: |boolean: bool| Given::Plain(boolean.into());
    6: |member: &Member| Given::Id(member.id());
    7: |channel: &Channel| Given::Id(channel.id());
    8: |role: &Role| Given::Id(role.id());
    10: |number: f64| Given::Plain(number.into());
}

impl Member {
    /// Runs a slash command, named with its subcommands as in `"castlist show"`.
    ///
    /// # Errors
    ///
    /// If they cannot view the channel. Once the bot has registered any command, also if it has
    /// not registered this one, or the options do not fit it.
    pub fn command<'a>(
        &self,
        name: &str,
        options: impl IntoIterator<Item = (&'a str, Argument)>,
    ) -> Result<Interaction, ActError> {
        let mut options: Vec<_> = options.into_iter().collect();
        let mut world = self.world.lock();
        let path: Vec<_> = name.trim_start_matches('/').split(' ').collect();
        let id = world.fit_command(self.guild, &path, &mut options)?;

        let mut resolved = json!({});
        let mut sent = Vec::new();
        for (name, Argument { kind, given }) in options {
            let value = match given {
                Given::Plain(value) => value,
                Given::Id(id) => {
                    world.resolve(self, id, &mut resolved);
                    id.to_string().into()
                }
                Given::File(name, bytes) => {
                    let file = world.keep_file(&name, bytes);
                    resolved["attachments"][file.id.to_string()] = world.file_json(&file);
                    file.id.to_string().into()
                }
            };
            sent.push(json!({ "name": name, "type": kind, "value": value }));
        }
        for (name, kind) in path[1..].iter().rev().zip([SUBCOMMAND, GROUP]) {
            sent = vec![json!({ "name": name, "type": kind, "options": sent })];
        }
        let data =
            json!({ "id": id, "type": 1, "name": path[0], "options": sent, "resolved": resolved });
        world.begin(self, Origin::Command, self.channel, None, data)
    }
}

fn named<'a>(definitions: impl IntoIterator<Item = &'a Value>, name: &str) -> Option<&'a Value> {
    definitions.into_iter().find(|definition| definition["name"] == name)
}

impl World {
    /// Holds a use of a command to its definition, as Discord's client does, and returns its id.
    fn fit_command(
        &self,
        guild: u64,
        path: &[&str],
        given: &mut [(&str, Argument)],
    ) -> Result<Value, ActError> {
        if self.commands.values().all(Vec::is_empty) {
            return Ok(BOT.to_string().into());
        }
        let unknown = || ActError::UnknownCommand { name: path.join(" ") };
        let offered = [Some(guild), None].into_iter().filter_map(|scope| self.commands.get(&scope));
        let command = named(offered.flatten(), path[0]).ok_or_else(unknown)?;
        let leaf = path[1..].iter().try_fold(command, |parent, name| {
            named(list(&parent["options"]), name).filter(|option| kind(option) <= GROUP)
        });
        let defined = list(&leaf.ok_or_else(unknown)?["options"]);
        if defined.iter().any(|option| kind(option) <= GROUP) {
            return Err(unknown());
        }
        for (name, argument) in given.iter_mut() {
            let fits = |option: &&Value| {
                let choices = list(&option["choices"]);
                let chosen = |choice: &Value| matches!(&argument.given, Given::Plain(v) if *v == choice["value"]);
                (kind(option) == argument.kind
                    || kind(option) == MENTIONABLE && matches!(argument.kind, 6 | 8))
                    && (choices.is_empty() || choices.iter().any(chosen))
            };
            let option = named(defined, name).filter(fits);
            argument.kind =
                kind(option.ok_or_else(|| ActError::BadValue { name: (*name).into() })?);
        }
        let mut required =
            defined.iter().filter(|o| o["required"] == true).map(|o| text(&o["name"]));
        match required.find(|name| given.iter().all(|(given, _)| given != name)) {
            Some(name) => Err(ActError::BadValue { name: name.into() }),
            None => Ok(command["id"].clone()),
        }
    }

    pub(super) fn on_commands(&mut self, method: &str, guild: Option<u64>, call: &Call) -> Outcome {
        if method == "PUT" {
            let sent =
                call.body.as_array().ok_or_else(|| Refusal::invalid("not a list of commands"))?;
            let mut check = Check::default();
            check.count("commands", sent.len(), 0..=100);
            check_definitions(&mut check, sent.iter().filter(|command| kind(command) <= 1));
            Refusal::if_any(check.problems)?;

            let mut commands = sent.clone();
            for command in commands.iter_mut().filter(|command| command.is_object()) {
                command["type"] = kind(command).max(1).into();
                command["description"] = text(&command["description"]).into();
                command["id"] = self.new_id().to_string().into();
                command["version"] = command["id"].clone();
                command["application_id"] = BOT.to_string().into();
                command["guild_id"] = guild.map(|guild| guild.to_string()).into();
            }
            self.commands.insert(guild, commands);
        }
        Ok(self.commands.get(&guild).cloned().unwrap_or_default().into())
    }
}

fn check_definitions<'a>(check: &mut Check, siblings: impl Iterator<Item = &'a Value>) {
    let mut earlier: Vec<&Value> = Vec::new();
    for definition in siblings {
        let name = text(&definition["name"]);
        check.length(definition, "name", 1..=32);
        check.length(definition, "description", 1..=100);
        let lower = |c: char| matches!(c, '-' | '_') || c.is_alphanumeric() && !c.is_uppercase();
        check.that(name.chars().all(lower), format!("{name:?} is not a lower-case word"));
        check.that(
            named(earlier.iter().copied(), name).is_none(),
            format!("{name:?} is defined twice"),
        );
        let in_order =
            definition["required"] != true || earlier.iter().all(|e| e["required"] == true);
        check.that(in_order, format!("the required option {name:?} follows an optional one"));
        check.count("choices", list(&definition["choices"]).len(), 0..=25);
        check.count("options", list(&definition["options"]).len(), 0..=25);
        check_definitions(check, list(&definition["options"]).iter());
        earlier.push(definition);
    }
}
