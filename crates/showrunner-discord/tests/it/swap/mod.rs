//! The hub and the swap, as a host and the players see them.

mod authority;
mod checks;
mod controls;
mod delivery;
mod draft;
mod forms;
mod hub;
mod limits;
mod options;
mod schedule;
mod undo;
pub(crate) mod verifiable;

use std::ops::{Deref, DerefMut};

use showrunner::castlist::CastlistId;
use showrunner_testkit::discord::{Member, Message, Role};

use crate::world::{World, role};

/// A world with players `p1`, `p2`… dealt round two tribes, and two roles to swap into.
pub(crate) struct Camp {
    world: World,
    pub(crate) cast: Vec<Member>,
    pub(crate) old: [Role; 2],
    pub(crate) new: [Role; 2],
}

impl Camp {
    pub(crate) async fn of(players: usize) -> Self {
        Self::within(World::new(), players).await
    }

    pub(crate) async fn within(world: World, players: usize) -> Self {
        let old = ["Jalapao", "Timbira"].map(|name| world.guild.add_role(name));
        let new = ["Luzon", "Solana"].map(|name| world.guild.add_role(name));
        new[0].set_color(0xff_5733);
        let cast = world.members("p", players);
        for (player, tribe) in cast.iter().zip(old.iter().cycle()) {
            player.give(tribe);
        }
        let (guild, tribes) = (world.guild_id(), old.each_ref().map(role));
        let added = world.show.edit_castlists(&guild, |castlists| {
            tribes
                .into_iter()
                .try_for_each(|tribe| castlists.add_tribe(&CastlistId::active(), tribe))
        });
        added.await.unwrap();
        world.show.sync_castlists(&guild).await.unwrap();
        Self { world, cast, old, new }
    }

    /// The hub, with the active castlist selected.
    pub(crate) async fn hub(&self, member: &Member) -> Message {
        self.command(member, "castlists", []).await;
        self.select(member, "Select a castlist", ["Active Castlist"]).await
    }

    /// Fills the modal as `member`. `answers` replace the defaults.
    pub(crate) async fn submit(
        &self,
        member: &Member,
        tribes: &[Role],
        answers: &[(&str, &[&str])],
    ) -> Message {
        self.hub(member).await;
        self.open(member, "Swap/Merge").await;
        let ids: Vec<String> = tribes.iter().map(|tribe| tribe.id().to_string()).collect();
        let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
        let usual: [(&str, &[&str]); 2] =
            [("new_tribe_roles", &ids), ("archive_name", &["OG Tribes"])];
        let usual =
            usual.into_iter().filter(|(name, _)| answers.iter().all(|(given, _)| given != name));
        self.reply(member.submit(&usual.chain(answers.iter().copied()).collect::<Vec<_>>())).await
    }

    /// The preview of a swap into the two new tribes.
    pub(crate) async fn preview(&self) -> Message {
        self.submit(&self.host, &self.new, &[]).await
    }

    /// Confirms that swap, and gives the host's controls. Nothing has been posted yet.
    pub(crate) async fn start(&self) -> Message {
        self.preview().await;
        self.click(&self.host, "Confirm").await
    }

    /// How many hold each of the new roles.
    pub(crate) fn sizes(&self) -> [usize; 2] {
        self.new.each_ref().map(|tribe| tribe.holders().len())
    }

    /// The name in each reveal so far.
    pub(crate) fn revealed(&self) -> Vec<String> {
        let name =
            |text: &String| Some(text.split_once("\n\n## ")?.1.strip_suffix('!')?.to_owned());
        self.posted().iter().filter_map(name).collect()
    }
}

impl Deref for Camp {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Camp {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

fn is_enabled(message: &Message, control: &str) -> bool {
    !message.control(control).unwrap().disabled
}
