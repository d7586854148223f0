//! The routes that create and edit roles: <https://discord.com/developers/docs/resources/guild>

use serde_json::Value;

use super::request::{Outcome, Refusal};
use super::world::{BOT, RoleState, World};
use super::{Guild, Permissions, Role};

const MOST_ROLES: usize = 250;
const LONGEST_NAME: usize = 100;

impl World {
    /// Edits `role`, or with `None` creates one below all the others.
    pub(super) fn save_role(&mut self, guild: u64, role: Option<u64>, body: &Value) -> Outcome {
        let name = body["name"].as_str();
        if name.is_some_and(|name| name.chars().count() > LONGEST_NAME) {
            return Err(Refusal::invalid(format!("a role's name is over {LONGEST_NAME} long")));
        }
        let colour = body["colors"]["primary_color"].as_u64().or(body["color"].as_u64());
        let colour = colour.map(|rgb| u32::try_from(rgb).ok().filter(|rgb| *rgb <= 0xff_ffff));
        let colour = colour.map(|it| it.ok_or_else(|| Refusal::invalid("a colour is too large")));
        let colour = colour.transpose()?;
        let permissions = body["permissions"].as_str().and_then(|bits| bits.parse().ok());
        let permissions = permissions.map(Permissions::from_bits);
        let needed = Permissions::MANAGE_ROLES | permissions.unwrap_or_default();
        if !self.guild_permissions(guild, BOT).contains(needed) {
            return Err(Refusal::MISSING_PERMISSIONS);
        }

        let id = role.unwrap_or_else(|| self.new_id());
        let state = self.guilds.get_mut(&guild).ok_or(Refusal::UNKNOWN_GUILD)?;
        if role.is_none() {
            if state.roles.len() >= MOST_ROLES {
                return Err(Refusal::new(
                    400,
                    30005,
                    "Maximum number of guild roles reached (250)",
                ));
            }
            let permissions = state.roles.get(&guild).map(|it| it.permissions).unwrap_or_default();
            let (name, blank) = ("new role".to_owned(), RoleState::default());
            state.roles.insert(id, RoleState { name, position: 1, permissions, ..blank });
        } else if !state.outranks(BOT, id) {
            return Err(Refusal::MISSING_PERMISSIONS);
        }
        let saved = state.roles.get_mut(&id).ok_or(Refusal::UNKNOWN_ROLE)?;
        if let Some(name) = name {
            name.clone_into(&mut saved.name);
        }
        saved.colour = colour.unwrap_or(saved.colour);
        saved.permissions = permissions.unwrap_or(saved.permissions);
        Ok(self.role_json(guild, id))
    }
}

impl Guild {
    /// Its roles of that name, oldest first, such as one that the bot created.
    pub fn roles_named(&self, name: &str) -> Vec<Role> {
        let world = self.world.lock();
        let roles = world.guilds.get(&self.id).into_iter().flat_map(|guild| &guild.roles);
        roles.filter(|(_, role)| role.name == name).map(|(&id, _)| self.role(id)).collect()
    }
}
