//! Whose language each message is in.

use serde_json::{Value, json};
use showrunner_discord::screens::Wording;
use showrunner_discord::{Interaction, Screens, Words};
use showrunner_testkit::discord::{self as local, Message};

use crate::swap::Camp;
use crate::world::{World, assert_says};

/// Has the bot handle what a member did in a client that is set to `locale`.
pub(crate) async fn handle_in(world: &World, locale: &str, acted: &local::Interaction) {
    let mut json = acted.json().clone();
    json["locale"] = json!(locale);
    world.router.handle(Interaction::from_json(json.to_string()).unwrap()).await;
}

async fn reply_in(
    world: &World,
    locale: &str,
    acted: Result<local::Interaction, local::ActError>,
) -> Message {
    let acted = acted.unwrap();
    handle_in(world, locale, &acted).await;
    acted.reply().unwrap()
}

async fn choose_spanish(world: &World) {
    world.command(&world.host, "game-language", []).await;
    assert_says(&world.select(&world.host, "Choose a language", ["Español"]).await, "**Español**");
}

#[tokio::test]
async fn private_screens_follow_the_reader_and_public_ones_the_guild() {
    let world = World::new();
    let (host, ana) = (&world.host, world.guild.add_member("ana"));
    assert_says(&reply_in(&world, "es-419", host.command("backlog", [])).await, "Pendientes");
    assert_says(&reply_in(&world, "ja", host.command("backlog", [])).await, "Backlog");
    let refusal = reply_in(&world, "es-ES", ana.command("game-language", [])).await;
    assert_says(&refusal, "Solo un anfitrión puede hacer eso: hace falta Gestionar roles");

    choose_spanish(&world).await;
    assert_says(&world.command(host, "backlog", []).await, "Backlog");
    assert_says(&reply_in(&world, "ja", host.command("backlog", [])).await, "Pendientes");

    // An English reader's click redraws the public lobby, which has to stay Spanish.
    assert_says(&world.command(host, "avalon open", []).await, "Your lobby is open");
    world.run_for(std::time::Duration::ZERO).await;
    let lobby = world.click(&ana, "Unirse").await;
    assert_eq!(lobby.only_for, None);
    assert_says(&lobby, "Jugadores (2/10)");
}

#[tokio::test]
async fn a_ceremony_is_in_the_guilds_language_but_for_the_words_that_the_bot_replaced() {
    struct Terse;
    impl Words for Terse {
        fn reveal(&self, player: &str, _: &str) -> String {
            format!("{player}?")
        }
    }
    let camp = Camp::within(World::with(|it| it.words(Terse).screens(Screens::new())), 2).await;
    choose_spanish(&camp).await;
    let controls = camp.start().await;
    camp.settle().await;

    let posted = camp.posted();
    assert!(posted[0].contains("Se va a revelar a 2 jugadores"), "{posted:?}");
    assert!(posted[1].ends_with('?') && posted[3].contains("Terminó el intercambio"), "{posted:?}");
    let hub = camp.host.sees().into_iter().find(|message| message.id == controls.id).unwrap();
    assert_says(&hub, "Swap 1 is complete");
}

#[test]
fn commands_are_registered_in_english_with_each_other_language_beside() {
    let french = "command-rotation = tour\n    .description = Chacun son tour";
    let screens = Screens::new().wording(Wording::new().add("fr", french).unwrap());
    let world = World::with(|discord| discord.screens(screens));
    let commands: Vec<Value> = world.router.commands().iter().map(|it| json!(it)).collect();
    let rotation = commands.iter().find(|command| command["name"] == "rotation").unwrap();
    assert_eq!(
        rotation["name_localizations"],
        json!({ "es-419": "rotacion", "es-ES": "rotacion", "fr": "tour" })
    );
    assert_eq!(rotation["description_localizations"]["fr"], "Chacun son tour");
    let order = &rotation["options"][0]["options"][1];
    assert!(order["choices"][0]["name_localizations"]["es-ES"].is_string(), "{order}");
    assert_eq!(order["name_localizations"]["fr"], Value::Null);

    // Discord also refuses two siblings whose names are the same in any locale.
    let mut groups = vec![&commands];
    while let Some(siblings) = groups.pop() {
        let spanish = |it: &Value| {
            it["name_localizations"]["es-ES"].as_str().or(it["name"].as_str()).unwrap().to_owned()
        };
        let names: std::collections::BTreeSet<String> = siblings.iter().map(spanish).collect();
        assert_eq!(names.len(), siblings.len(), "{names:?}");
        groups.extend(siblings.iter().filter_map(|it| it["options"].as_array()));
    }
}
