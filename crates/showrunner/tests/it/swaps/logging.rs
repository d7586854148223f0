//! The log follows a swap, and never runs ahead of it.

use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};

use showrunner::GuildMember;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use crate::camp::{Camp, request};

#[derive(Clone, Default)]
struct Log(Arc<Mutex<String>>);

impl Subscriber for Log {
    fn event(&self, event: &Event<'_>) {
        let mut log = self.0.lock().unwrap();
        event.record(&mut |field: &Field, value: &dyn Debug| match field.name() {
            "message" => write!(log, "{value:?}").unwrap(),
            name => write!(log, " {name}={value:?}").unwrap(),
        });
        log.push('\n');
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[tokio::test]
async fn every_line_has_the_marker_and_names_only_those_revealed() {
    // With one subscriber, tracing caches what other tests' threads see, which is none.
    let _second = tracing::Dispatch::new(Log::default());
    let log = Log::default();
    let _guard = tracing::subscriber::set_default(log.clone());
    let camp = Camp::new(&[2, 2]).await;
    camp.roster.add_member(&camp.guild, GuildMember::new(1, "P1\nforged line", [100]));
    camp.start(&request(&[200, 201])).await;
    for count in 0..=4 {
        camp.reveal(count).await;
        assert_eq!(log.0.lock().unwrap().matches("\"P").count() - 1, count);
    }
    camp.settle().await;

    let log = log.0.lock().unwrap();
    assert_eq!(log.lines().count(), 7);
    assert!(log.lines().all(|line| line.starts_with("🔀 [TRIBE SWAP] ")), "{log}");
}
