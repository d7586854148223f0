//! `/season`, as a host and the players use it.

mod castlist;
mod edits;
mod history;
mod import;
mod limits;

use showrunner::castlist::{CastlistError, Castlists};
use showrunner_discord::{RoleId, UserId};

use crate::world::World;

type Saved = Castlists<UserId, RoleId>;

async fn saved(world: &World) -> Saved {
    world.show.castlists(&world.guild_id()).await.unwrap()
}

async fn edit(
    world: &World,
    edit: impl Fn(&mut Saved) -> Result<(), CastlistError<UserId, RoleId>> + Send + Sync,
) {
    world.show.edit_castlists(&world.guild_id(), edit).await.unwrap();
}
