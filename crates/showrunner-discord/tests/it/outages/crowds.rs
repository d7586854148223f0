//! Fifty clicks at once over a slow network, where the first callback stalls.
//!
//! The clients' queues and timers run in real time, so here the local Discord's three seconds do
//! too. A busy machine can only make a round slower, so a slow round is run again.

use std::pin::pin;
use std::time::{Duration, Instant};

use futures_timer::Delay;
use futures_util::future::{join_all, select};
use showrunner_testkit::discord::Fault;

use super::{CALLBACKS, Client};

const CROWD: usize = 50;
const LATENCY: Duration = Duration::from_millis(400);
const FIRST_ANSWER: Duration = Duration::from_secs(3);
const ROUNDS: usize = 10;

/// How many clicks are acknowledged in time.
async fn round(client: Client) -> usize {
    let camp = client.camp().await;
    camp.start().await;
    camp.run_for(Duration::ZERO).await;
    let fans = camp.members("fan", CROWD);
    let clicks: Vec<_> = fans.iter().map(|fan| fan.click("Host controls").unwrap()).collect();
    camp.local.set_latency(LATENCY);
    camp.local.inject(Fault::stall().on(CALLBACKS));

    let (clicked, before, began) = (camp.local.now(), camp.local.requests().len(), Instant::now());
    camp.local.follow(move || clicked + began.elapsed());
    let handled = join_all(clicks.iter().map(|click| camp.handle(click)));
    select(pin!(handled), Delay::new(FIRST_ANSWER)).await;

    let mut callbacks = camp.local.requests().split_off(before);
    callbacks.retain(|request| request.matches(CALLBACKS) && request.status == 204);
    let last = callbacks.last().map(|request| request.at.duration_since(clicked).unwrap());
    println!("{client:?}: {} of {CROWD} in time, the last after {last:.1?}", callbacks.len());
    callbacks.len()
}

async fn assert_all_acknowledged(client: Client) {
    for _ in 0..ROUNDS {
        if round(client).await == CROWD {
            return;
        }
    }
    panic!("{client:?} left a click unacknowledged in each of {ROUNDS} rounds");
}

#[tokio::test]
async fn twilight_with_a_bypass_acknowledges_them_all_within_three_seconds() {
    assert_all_acknowledged(Client::TwilightBypassed).await;
}

#[tokio::test]
async fn serenity_acknowledges_them_all_with_or_without_a_bypass() {
    assert_all_acknowledged(Client::Serenity).await;
    assert_all_acknowledged(Client::SerenityBypassed).await;
}

/// If this fails, twilight has stopped queueing callbacks, and the manual's advice is out of date.
#[tokio::test]
async fn twilight_alone_acknowledges_one_at_a_time() {
    assert!(round(Client::Twilight).await < 10);
}
