//! A ceremony while things go wrong.

use std::time::Duration;

use futures_util::future::join_all;
use showrunner_testkit::discord::{Fault, Member, Role};

use super::season::{CEREMONY, sizes};
use super::server::{Server, assert_has};
use crate::deliver;

const POSTS: &str = "POST /channels/*/messages";

/// Six players, whose swap the host is about to confirm.
async fn previewed() -> (Server, Vec<Member>, [Role; 2]) {
    let server = Server::start().await;
    let (cast, tribes) = (server.members(6), server.roles(["Saboga", "Chapera"]));
    server.found_tribes(&cast).await;
    server.preview_swap(&tribes, "First tribes").await;
    (server, cast, tribes)
}

async fn confirmed() -> (Server, Vec<Member>, [Role; 2]) {
    let (server, cast, tribes) = previewed().await;
    server.click(&server.host, "Confirm").await;
    (server, cast, tribes)
}

/// Completes once the channel has this many messages. The local Discord has its own thread.
async fn has_posted(server: &Server, count: usize) {
    let watch = async {
        while server.posted().len() < count {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    };
    tokio::time::timeout(Duration::from_mins(1), watch).await.expect("the ceremony has stalled");
}

#[tokio::test]
async fn a_restart_in_the_middle_doubles_no_message() {
    // Discord remembers a nonce for a few minutes. After that, only the channel's history tells.
    for outage in [Duration::from_mins(1), Duration::from_hours(2)] {
        let (mut server, _, tribes) = previewed().await;
        server.select(&server.host, "Pace", &["0"]).await;
        server.click(&server.host, "Confirm").await;

        // The third reveal is posted, and the scheduler is killed without ever learning so.
        server.local.inject(Fault::lost_reply().on(POSTS).skip(3));
        tokio::select! {
            () = server.bot.show.scheduler(std::future::pending::<()>()) => unreachable!(),
            () = has_posted(&server, 4) => {}
        }
        assert_eq!(sizes(&tribes), [1, 1]);

        server.clock.advance(outage);
        server.restart().await;
        server.bot.show.scheduler(has_posted(&server, 8)).await;
        server.wait(CEREMONY).await;
        server.assert_each_revealed_once(6);
        assert_eq!(sizes(&tribes), [3, 3]);
    }
}

#[tokio::test]
async fn a_429_and_a_502_lose_nothing() {
    let (server, _, tribes) = confirmed().await;
    // twilight waits this out by itself, in real time.
    server.local.inject(Fault::rate_limit(Duration::from_millis(20)).on(POSTS).skip(2));
    server.local.inject(Fault::server_error(502).on("PUT /guilds/*/members/*/roles/*").skip(3));
    server.wait(CEREMONY).await;
    server.assert_each_revealed_once(6);
    assert_eq!(sizes(&tribes), [3, 3]);
    let failures = server.local.requests().into_iter().map(|it| it.status).filter(|&it| it >= 400);
    assert_eq!(failures.collect::<Vec<_>>(), [429, 502]);
}

#[tokio::test]
async fn a_global_limit_or_cloudflares_ban_is_waited_out_in_silence() {
    for limit in [Fault::global_rate_limit, Fault::cloudflare_ban] {
        let (server, _, tribes) = confirmed().await;
        let (began, minute) = (server.local.now(), Duration::from_mins(1));
        let before = server.local.requests().len();
        server.local.inject(limit(minute));
        server.wait(CEREMONY).await;
        server.assert_each_revealed_once(6);
        assert_eq!(sizes(&tribes), [3, 3]);

        let requests = server.local.requests().split_off(before);
        let refused = requests.iter().take_while(|it| it.status == 429 && it.at == began).count();
        assert!(refused <= 3, "{refused}");
        assert_eq!((requests[refused].status, requests[refused].at), (200, began + minute));
    }
}

#[tokio::test]
async fn after_a_token_is_reset_the_next_process_goes_on_unasked() {
    let (mut server, _, tribes) = confirmed().await;
    server.wait(20).await;
    server.local.set_token_valid(false);
    server.wait(20).await;
    server.local.set_token_valid(true);
    server.restart().await;
    server.wait(CEREMONY).await;
    server.assert_each_revealed_once(6);
    assert_eq!(sizes(&tribes), [3, 3]);
}

#[tokio::test]
async fn a_crowd_is_acknowledged_side_by_side_although_the_first_callback_stalls() {
    let server = Server::start().await;
    let crowd = server.members(50);
    let acted: Vec<_> = crowd.iter().map(|it| it.command("backlog", []).unwrap()).collect();
    server.local.set_latency(Duration::from_millis(400));
    server.local.inject(Fault::stall());
    join_all(acted.iter().map(|it| deliver(&server.bot, it))).await;
    assert!(acted.iter().all(|it| it.answer().is_some()));
    assert!(server.local.most_in_flight() >= 10, "{}", server.local.most_in_flight());
}

#[tokio::test]
async fn a_member_who_leaves_holds_nothing_up() {
    let (server, cast, tribes) = confirmed().await;
    cast[4].leave();
    server.wait(CEREMONY).await;
    server.assert_each_revealed_once(6);
    assert_eq!(sizes(&tribes).iter().sum::<usize>(), 5);
    assert_has(&server.last_posted(), "castaway0004 has left the server");
}

#[tokio::test]
async fn a_deleted_role_blocks_until_the_host_skips_its_steps() {
    let (server, _, tribes) = confirmed().await;
    tribes[1].delete();
    for _ in 0..3 {
        server.wait(CEREMONY).await;
        assert_has(&server.command(&server.host, "swap", []).await.text(), "has been deleted");
        server.click(&server.host, "Skip this step").await;
    }
    server.wait(CEREMONY).await;
    assert_eq!(tribes[0].holders().len(), 3);
    assert_has(&server.last_posted(), "did not get the role Chapera");
}

#[tokio::test]
async fn an_expired_interaction_token_stops_neither_the_ceremony_nor_the_client() {
    let (server, _, tribes) = previewed().await;
    server.local.inject(Fault::delay(Duration::from_mins(16)).on("PATCH /webhooks/*/*/messages/*"));
    server.handle(server.host.click("Confirm")).await;
    assert_eq!(server.local.requests().pop().unwrap().status, 401);
    server.wait(CEREMONY).await;
    server.assert_each_revealed_once(6);
    assert_eq!(sizes(&tribes), [3, 3]);
}

#[tokio::test]
async fn slow_work_comes_after_the_acknowledgement() {
    let server = Server::start().await;
    server.found_tribes(&server.members(4)).await;
    server
        .local
        .inject(Fault::delay(Duration::from_secs(10)).on("GET /guilds/*/members").times(99));
    let before = server.local.now();
    let preview = server.preview_swap(&server.roles(["Balboa"]), "First tribes").await;
    assert!(preview.control("Confirm").is_some() && server.local.now() > before);
    assert!(server.local.requests().iter().all(|request| request.status < 400));
}
