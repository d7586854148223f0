//! What an author can change.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner::{CeremonyEvent, Message, Showrunner};
use showrunner_discord::screens::{
    Access, Action, Button, Card, Command, Context, Fault, Game, Handler, Invocation, Kind,
    Parameter, Reply, Text, Wording, msg,
};
use showrunner_discord::{RoleId, Routed, Router, Screens, UserId};
use showrunner_testkit::discord::{Fault as Glitch, Permissions};

use crate::swap::Camp;
use crate::world::{World, assert_says, role};

#[tokio::test]
async fn a_renamed_command_is_answered_and_named_by_its_new_name_only() {
    let screens = Screens::new().rename_command("rotation", "turno").unwrap();
    let world = World::with(|discord| discord.screens(screens));
    assert_says(&world.command(&world.host, "turno status", []).await, "`/turno start` starts one");
    assert!(world.host.command("rotation status", []).is_err());
}

#[tokio::test]
async fn no_screen_or_announcement_sends_people_to_a_dropped_command() {
    let mut world = World::new();
    world.router = world.router.clone().without_command("season").without_command("seasn");
    world.command(&world.host, "castlists", []).await;
    let hub = world.select(&world.host, "Select a castlist", ["Active Castlist"]).await;
    assert_says(&hub, "-# There are no tribes yet.");
    let castlist = world.click(&world.host, "Show castlist").await;
    assert!(!hub.text().contains("/season") && !castlist.text().contains("/season"));

    let mut camp = Camp::within(world, 2).await;
    camp.router = camp.router.clone().without_command("swap");
    camp.start().await;
    camp.new[0].delete();
    camp.settle().await;
    assert_says(&camp.host.dms()[0], "Use the buttons in the ceremony's channel");
}

#[tokio::test]
async fn a_game_that_is_left_out_has_no_command_and_its_old_buttons_do_nothing() {
    let mut world = World::new();
    world.command(&world.host, "avalon open", []).await;
    world.settle().await;
    world.restart_with(world.discord.clone().screens(Screens::new().without_game(Game::Avalon)));

    let command = world.host.command("avalon open", []).unwrap();
    assert!(matches!(world.router.handle(world.read(&command)).await, Routed::NotOurs(_)));
    assert_says(&world.click(&world.guild.add_member("ana"), "Join").await, "out of date");
}

#[tokio::test]
async fn a_reveal_card_of_the_authors_is_posted_once_though_its_reply_is_lost() {
    let screens = Screens::new().change_announcements(|news, cards| match &news.message {
        Message::Ceremony { event: CeremonyEvent::Reveal { player, tribe, .. }, .. } => {
            vec![Text::join([&player.name, &tribe.name], " 🔥 ").into()]
        }
        _ => cards,
    });
    let camp = Camp::within(World::with(|discord| discord.screens(screens)), 2).await;
    camp.start().await;
    camp.run_for(Duration::ZERO).await;
    camp.local.inject(Glitch::lost_reply().on("POST /channels/*/messages"));
    camp.run_for(Duration::from_secs(15)).await;
    // Long after Discord has forgotten the nonce.
    camp.clock.advance(Duration::from_hours(1));
    camp.settle().await;

    let posted = camp.posted();
    let is_reveal: Vec<bool> = posted.iter().map(|text| text.contains(" 🔥 ")).collect();
    assert_eq!(is_reveal, [false, true, true, false], "{posted:?}");
}

#[derive(Serialize, Deserialize)]
enum Idol {
    Search,
    Give(UserId),
}

impl Action for Idol {
    const AREA: &'static str = "idol";
}

impl Handler<UserId, RoleId> for Idol {
    fn commands() -> Vec<Command> {
        vec![Command::new("idol").with(Parameter::new(Kind::User, "to").required())]
    }

    fn from_command(command: &Invocation) -> Result<Self, Fault> {
        Ok(Self::Give(command.required("to")?))
    }

    fn access(&self) -> Access {
        if matches!(self, Self::Search) { Access::Anyone } else { Access::Host }
    }

    async fn run(self, cx: &Context<'_, UserId, RoleId>) -> Result<Reply, Fault> {
        Ok(Reply::private(match self {
            Self::Search => {
                let searches = cx.state::<AtomicUsize>().unwrap().fetch_add(1, Ordering::Relaxed);
                msg!("bot-searched", count = searches + 1)
            }
            Self::Give(to) => {
                cx.post(msg!("bot-found", who = Text::player(&to, None)).into()).await?;
                Text::literal("✅")
            }
        }))
    }
}

const IDOL: &str = "
bot-command-idol = idol
    .description = Give someone an idol
bot-command-idol-to = to
    .description = Who gets it
bot-search = Search
bot-searched = Search number { $count } finds nothing.
bot-found = { $who } has an **idol**.
";

#[tokio::test]
async fn an_author_adds_a_command_and_a_button_and_replaces_a_screen() {
    let screens = Screens::new()
        .wording(Wording::new().add("en", IDOL).unwrap())
        .state(AtomicUsize::new(0))
        .with::<Idol>()
        .and_then(|it| {
            it.change_screen("hub-title", |_, hub| {
                hub.buttons([Button::new(&Idol::Search, msg!("bot-search"))])
            })
        })
        .and_then(|it| {
            it.change_screen("backlog-title", |_, _| Card::from(Text::literal("Ask Jeff.")))
        });
    let world = World::with(|discord| discord.screens(screens.unwrap()));
    let (host, ana) = (&world.host, world.guild.add_member("ana"));

    assert_says(&world.command(&ana, "castlists", []).await, "Castlists");
    world.click(&ana, "Search").await;
    assert_says(&world.click(&ana, "Search").await, "Search number 2 finds nothing.");
    assert_eq!(world.command(host, "backlog", []).await.text(), "Ask Jeff.");

    assert_says(&world.command(&ana, "idol", [("to", (&ana).into())]).await, "Only a host");
    world.command(host, "idol", [("to", (&ana).into())]).await;
    assert_eq!(world.posted(), [format!("<@{}> has an **idol**.", ana.id())]);
}

#[tokio::test]
async fn the_bots_rule_says_who_is_a_host_but_not_which_roles_they_may_hand_out() {
    let mut camp = Camp::of(4).await;
    let (producer, title) = (camp.guild.add_member("mark"), camp.guild.add_role("Producer"));
    title.set_position(40);
    producer.give(&title);
    let (discord, title) = (camp.discord.clone(), role(&title));
    let builder = Showrunner::builder(camp.store.clone(), discord.clone(), discord.clone());
    camp.show =
        builder.clock(camp.clock.clone()).hosts(move |_, it| it.roles.contains(&title)).build();
    camp.router = Router::new(camp.show.clone(), discord);

    assert_eq!(camp.command(&camp.host, "backlog", []).await.text(), "Only a host can do that.");
    assert_says(&camp.hub(&camp.host).await, "Only a host can swap.");

    camp.new[0].set_permissions(Permissions::MANAGE_CHANNELS);
    assert_says(&camp.submit(&producer, &camp.new, &[]).await, "carries permissions");
    camp.new[0].set_permissions(Permissions::default());
    camp.submit(&producer, &camp.new, &[]).await;
    camp.click(&producer, "Confirm").await;
    camp.settle().await;
    assert_eq!(camp.sizes(), [2, 2]);
}
