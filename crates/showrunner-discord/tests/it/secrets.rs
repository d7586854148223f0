//! What Showrunner logs while things go wrong.

use std::fmt::{Debug, Write};
use std::sync::Mutex;

use showrunner_testkit::discord::Fault;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use crate::swap::Camp;

static LOG: Mutex<String> = Mutex::new(String::new());

/// Keeps every field that any test of this binary has Showrunner log, at any level.
struct Recorder;

fn keep(field: &Field, value: &dyn Debug) {
    writeln!(LOG.lock().unwrap(), "{field}={value:?}").unwrap();
}

impl Subscriber for Recorder {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("showrunner")
    }

    fn new_span(&self, span: &Attributes<'_>) -> Id {
        span.record(&mut keep);
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, values: &Record<'_>) {
        values.record(&mut keep);
    }

    fn event(&self, event: &Event<'_>) {
        event.record(&mut keep);
    }

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}

#[tokio::test]
async fn no_token_reaches_a_log_a_message_or_the_store() {
    tracing::subscriber::set_global_default(Recorder).unwrap();
    let camp = Camp::of(2).await;
    camp.start().await;
    camp.local.inject(Fault::refusal(401, 50027).on("PATCH /webhooks/*/*/messages/*").times(2));
    camp.local.inject(Fault::server_error(502).on("POST /channels/*/messages"));
    camp.command(&camp.host, "swap", []).await;
    camp.settle().await;

    let log = LOG.lock().unwrap().clone();
    assert!(log.contains("cannot answer an interaction") && log.contains("[TRIBE SWAP]"), "{log}");
    let stored = camp.show.backup_with_secrets(&camp.guild_id()).await.unwrap();
    let everything = format!("{log} {stored:?} {:?}", camp.host.sees());
    let requests = camp.local.requests();
    let callbacks =
        requests.iter().filter(|request| request.matches("POST /interactions/*/*/callback"));
    let tokens: Vec<&str> =
        callbacks.filter_map(|request| request.route.split('/').nth(3)).collect();
    assert!(!tokens.is_empty());
    for token in tokens.into_iter().chain([camp.local.token()]) {
        assert!(!everything.contains(token), "{token} leaked");
    }
}
