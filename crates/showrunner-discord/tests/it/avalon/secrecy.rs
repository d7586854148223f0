use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};

use serde_json::Value;
use showrunner_testkit::discord::{Fault, Message};
use tracing::{Dispatch, Event, Metadata, Subscriber, field::Field, span};

use super::{Table, assert_private};

/// Every field of every event, at every level.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<String>>);

impl Subscriber for Log {
    fn event(&self, event: &Event<'_>) {
        event.record(&mut |field: &Field, value: &dyn Debug| {
            writeln!(self.0.lock().unwrap(), "{field}={value:?}").unwrap();
        });
    }
    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
}

/// Passes every role, with the duty and its place in Merlin's groups, `by` seats along.
async fn pass_the_roles(table: &Table, by: usize) {
    let (show, guild) = (&table.world.show, table.world.guild_id());
    let seats: Vec<Value> =
        table.view().await.players.iter().map(|id| id.to_string().into()).collect();
    let pass = |id: &mut Value| {
        if let Some(seat) = seats.iter().position(|seated| seated == id) {
            *id = seats[(seat + by) % seats.len()].clone();
        }
    };
    let mut backup: Value =
        serde_json::from_str(&show.backup_with_secrets(&guild).await.unwrap()).unwrap();
    let mut records = backup["records"].as_array_mut().unwrap().iter_mut();
    let deal =
        &mut records.find(|r| r["kind"] == "avalon").unwrap()["state"]["stage"]["game"]["deal"];
    let cards = deal["seats"].as_array_mut().unwrap();
    cards.iter_mut().map(|card| &mut card[0]).for_each(pass);
    cards.rotate_right(by);
    pass(&mut deal["assassin"]);
    for column in deal["intel"].as_object_mut().unwrap().values_mut() {
        pass(column);
        column.as_array_mut().into_iter().flatten().for_each(pass);
    }
    show.delete_guild(&guild).await.unwrap();
    show.restore_backup(&guild, backup.to_string().as_bytes()).await.unwrap();
}

/// What the channel and the log hold when it comes to the assassination, and each player's role.
async fn play_up_to_the_end(shift: usize) -> (Vec<(Value, bool)>, String, Vec<String>) {
    let log = Log::default();
    // While tracing knows of one dispatcher only, another test's thread can silence a call site.
    let _second = Dispatch::new(Log::default());
    let _guard = tracing::subscriber::set_default(log.clone());

    let table = Table::split_intel().await;
    table.players.iter().for_each(|player| player.set_dms_open(false));
    table.start().await;
    pass_the_roles(&table, shift).await;
    table.world.local.inject(Fault::server_error(502).on("POST /channels/*/messages").times(2));
    table.succeed().await;
    table.succeed().await;
    table.use_the_lady().await;
    table.succeed().await;
    let mut roles = Vec::new();
    for player in &table.players {
        assert_private(&table.world.click(player, "Name Merlin").await, player, "");
        let role = table.world.click(player, "My role").await;
        assert_private(&role, player, "Your role");
        roles.push(role.text());
    }
    let posted = table.world.guild.general().messages().into_iter();
    let channel = posted.map(|message| (message.body, message.edited.is_some())).collect();
    let log = log.0.lock().unwrap().clone();
    (channel, log, roles)
}

#[tokio::test]
async fn the_channel_and_the_log_are_the_same_whoever_holds_the_roles() {
    let (channel, log, roles) = play_up_to_the_end(0).await;
    assert!(channel.len() > 10 && log.contains("refused"), "{log}");
    for secret in ["merlin", "assassin", "morgana", "percival", "evil"] {
        assert!(!log.to_lowercase().contains(secret), "{log}");
    }
    for shift in [1, 4] {
        let (other_channel, other_log, other_roles) = play_up_to_the_end(shift).await;
        assert_ne!(other_roles, roles);
        assert_eq!(other_channel, channel);
        assert_eq!(other_log, log);
    }
}

#[tokio::test]
async fn each_player_is_sent_their_own_role_and_no_other() {
    let table = Table::split_intel().await;
    table.start().await;
    for player in &table.players {
        let dms: Vec<String> = player.dms().iter().map(Message::text).collect();
        assert_eq!(dms, [table.world.click(player, "My role").await.text()]);
        assert!(dms[0].starts_with(&format!("## Your role: {}", table.role_of(player).await)));
    }
}
