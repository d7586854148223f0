//! What happens before the first interaction.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;

use example_bot_support::Drand;
use showrunner::swap::DrandRound;
use showrunner::{AnyStore, Beacon, MemoryStore, PortErrorKind};
use showrunner_testkit::discord::{Fault, LocalDiscord};

use super::server::{Server, assert_has};
use crate::{BINARY, start};

/// The binary is never run with a token: it would contact the real Discord.
#[test]
fn without_a_token_the_binary_says_what_is_missing() {
    let folder = tempfile::TempDir::new().unwrap();
    let output = Command::new(BINARY).env_clear().current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8(output.stderr).unwrap(), "DISCORD_TOKEN is not set");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_wrong_token_is_an_error_that_does_not_quote_it() {
    let (local, store) = (LocalDiscord::start().unwrap(), AnyStore::new(MemoryStore::new()));
    let error = start(&local, "mistyped", store, |it| it).await.unwrap_err().to_string();
    assert_has(&error, "401");
    assert!(!error.contains("mistyped"));
}

#[tokio::test]
async fn it_starts_for_an_application_that_has_a_support_server() {
    let (local, store) = (LocalDiscord::start().unwrap(), AnyStore::new(MemoryStore::new()));
    local.set_support_guild(&local.add_guild("Ponderosa"));
    start(&local, local.token(), store, |it| it).await.unwrap();
    assert!(local.commands().contains(&"swap".to_owned()));
}

#[tokio::test]
async fn a_start_under_cloudflares_ban_says_so_and_does_not_loop() {
    let (local, store) = (LocalDiscord::start().unwrap(), AnyStore::new(MemoryStore::new()));
    local.inject(Fault::cloudflare_ban(Duration::from_hours(1)));
    let error = start(&local, local.token(), store, |it| it).await.unwrap_err();
    assert_has(&error.to_string(), "rate limiting");
    assert!(local.requests().len() <= 3);
}

#[tokio::test]
async fn its_own_commands_are_registered_with_showrunners() {
    let registered = Server::start().await.local.commands();
    for name in ["ping", "castlists", "swap", "season", "avalon", "rotation"] {
        assert!(registered.iter().any(|it| it.split(' ').next() == Some(name)), "{registered:?}");
    }
}

#[tokio::test]
async fn the_beacon_asks_its_relay_for_the_round() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let drand = Drand { relay: format!("http://{}", listener.local_addr().unwrap()) };
    let relay = std::thread::spawn(move || {
        [r#"{"round": 7, "signature": "b1ab"}"#, "<html>"].map(|body| {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{body}").unwrap();
            head[0].clone()
        })
    });
    let round = DrandRound::new(7);
    assert_eq!(drand.signature(round).await.unwrap(), "b1ab");
    assert_eq!(drand.signature(round).await.unwrap_err().kind(), PortErrorKind::Retry);
    assert_has(&relay.join().unwrap()[0], &round.path());
}
