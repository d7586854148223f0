//! Avalon, played through buttons and selects.

mod game;
mod lobby;
mod night;
mod secrecy;

use std::time::Duration;

use showrunner::avalon::{Phase, PublicView, Role, Side};
use showrunner::{AvalonState, AvalonTable, ChannelId};
use showrunner_discord::UserId;
use showrunner_testkit::discord::{Member, Message};

use crate::world::{World, user};

/// Long enough for a message to be tried again, and too short for a reminder.
const DELIVERY: Duration = Duration::from_secs(30);

/// A channel with a lobby in it. The first player opened it, and has no permissions.
struct Table {
    world: World,
    players: Vec<Member>,
}

impl Table {
    async fn gather(count: usize) -> Self {
        let world = World::new();
        let players = world.members("knight", count);
        world.command(&players[0], "avalon open", []).await;
        world.run_for(DELIVERY).await;
        for player in &players[1..] {
            world.click(player, "Join").await;
        }
        Self { world, players }
    }

    /// Seven players with Percival, Morgana, Split Intel and the Lady.
    async fn split_intel() -> Self {
        let table = Self::gather(7).await;
        table.choose("Special roles", &["Merlin", "Percival", "Morgana"]).await;
        table.choose("Merlin's intel", &["Split Intel"]).await;
        table.choose("House rules", &["Lady of the Lake"]).await;
        table
    }

    async fn choose(&self, select: &str, choices: &[&str]) -> Message {
        self.world.select(&self.players[0], select, choices).await
    }

    async fn start(&self) {
        self.world.click(&self.players[0], "Start").await;
        self.world.run_for(DELIVERY).await;
    }

    async fn stored(&self) -> AvalonTable<UserId> {
        let channel = ChannelId::new(self.world.guild.general().id());
        self.world.show.avalon_table(&self.world.guild_id(), &channel).await.unwrap().unwrap()
    }

    async fn view(&self) -> PublicView<UserId> {
        let AvalonState::Playing(view) = self.stored().await.state else { panic!("not in play") };
        *view
    }

    fn member(&self, id: UserId) -> &Member {
        self.players.iter().find(|player| user(player) == id).unwrap()
    }

    async fn role_of(&self, player: &Member) -> Role {
        let (guild, id) = (self.world.guild_id(), self.stored().await.id);
        self.world.show.avalon_seat(&guild, &id, &user(player)).await.unwrap().role.role
    }

    async fn holder_of(&self, role: Role) -> &Member {
        for player in &self.players {
            if self.role_of(player).await == role {
                return player;
            }
        }
        panic!("{role} was not dealt")
    }

    fn last_posted(&self) -> Message {
        self.world.guild.general().messages().pop().unwrap()
    }

    /// The leader proposes the first seats.
    async fn propose(&self) -> Vec<&Member> {
        let view = self.view().await;
        let Phase::Proposal { leader, team_size, .. } = view.phase else { panic!("no proposal") };
        let (leader, team) = (self.member(leader), &view.players[..team_size]);
        self.world.click(leader, "Choose team").await;
        self.world.select(leader, "Players", team).await;
        self.world.run_for(DELIVERY).await;
        team.iter().map(|&id| self.member(id)).collect()
    }

    async fn vote(&self, button: &str) {
        for player in &self.players {
            self.world.click(player, button).await;
        }
        self.world.run_for(DELIVERY).await;
    }

    /// One quest that succeeds, although its good members try to fail it.
    async fn succeed(&self) {
        let team = self.propose().await;
        self.vote("Approve").await;
        for player in team {
            if self.role_of(player).await.side() == Side::Good {
                let refusal = self.world.click(player, "Fail").await;
                assert_private(&refusal, player, "cannot play that card");
            }
            assert_private(&self.world.click(player, "Success").await, player, "You played");
        }
        self.world.run_for(DELIVERY).await;
    }

    /// The Lady's holder looks at the first player that they may, and gets this answer.
    async fn use_the_lady(&self) -> (&Member, &Member, Message) {
        let Phase::Lady { holder, candidates, .. } = self.view().await.phase else { panic!() };
        let holder = self.member(holder);
        self.world.click(holder, "Use the Lady").await;
        let answer = self.world.select(holder, "Players", &candidates[..1]).await;
        self.world.run_for(DELIVERY).await;
        (holder, self.member(candidates[0]), answer)
    }

    /// `text` with each player's mention as their place in the order of joining.
    fn readable(&self, text: &str) -> String {
        let text = text.replace(&self.world.guild.general().id().to_string(), "general");
        (1..).zip(&self.players).fold(text, |text, (number, player): (u8, _)| {
            text.replace(&player.id().to_string(), &format!("knight{number}"))
        })
    }
}

#[track_caller]
fn assert_private(message: &Message, reader: &Member, words: &str) {
    assert_eq!(message.only_for, Some(reader.id()), "{}", message.text());
    crate::world::assert_says(message, words);
}
