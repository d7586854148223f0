//! Rate limits and a rejected token.

use std::time::Duration;

use futures_util::future::join_all;
use showrunner::{PortError, PortErrorKind, Roster};
use showrunner_testkit::discord::Fault;

use super::{CALLBACKS, Client, assert_swapped_once};
use crate::swap::Camp;
use crate::world::{role, user};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_mins(1);

/// Stands for the bot's other games. It changes nothing.
async fn other_work(camp: &Camp) -> Result<(), PortError> {
    camp.discord.grant(&camp.guild_id(), &user(&camp.cast[0]), &role(&camp.old[0])).await
}

fn count(camp: &Camp, status: u16) -> usize {
    camp.local.requests().iter().filter(|request| request.status == status).count()
}

/// What became of a minute's limit that met a ceremony, a call each second and three commands.
struct Limited {
    /// The second of each refused request, and whether it was a callback.
    refused: Vec<(u64, bool)>,
    /// The first second at which the other work went through.
    resumed: u64,
    acknowledged: usize,
}

async fn a_minute_of(limit: fn(Duration) -> Fault, client: Client) -> Limited {
    let camp = client.camp().await;
    camp.start().await;
    camp.run_for(Duration::ZERO).await;
    camp.local.inject(limit(MINUTE));
    let (start, mut resumed, mut acknowledged) = (camp.local.now(), 0, 0);
    while let Err(error) = other_work(&camp).await {
        assert!(error.kind() == PortErrorKind::Retry && resumed < 120, "{client:?}: {error}");
        if (18..=20).contains(&resumed) {
            let acted = camp.host.command("backlog", []).unwrap();
            camp.handle(&acted).await;
            acknowledged += usize::from(acted.reply().is_some_and(|it| !it.is_loading()));
        }
        camp.run_for(SECOND).await;
        resumed += 1;
    }
    camp.settle().await;
    assert_swapped_once(&camp, client);

    let refused = camp.local.requests().into_iter().filter(|request| request.status == 429);
    let refused =
        refused.map(|it| (it.at.duration_since(start).unwrap().as_secs(), it.matches(CALLBACKS)));
    Limited { refused: refused.collect(), resumed, acknowledged }
}

#[tokio::test]
async fn with_a_bypass_the_whole_bot_waits_as_long_as_it_was_told() {
    // The first call, which twilight repeats once, and the request that asks how long.
    for (client, at_first) in Client::BYPASSED.into_iter().zip([3, 2]) {
        let mut expected = vec![(0, false); at_first];
        let global = a_minute_of(Fault::global_rate_limit, client).await;
        assert_eq!((&global.refused, global.resumed, global.acknowledged), (&expected, 60, 3));

        // Cloudflare refuses callbacks too, and it takes one to find that out.
        expected.push((18, true));
        let ban = a_minute_of(Fault::cloudflare_ban, client).await;
        assert_eq!((&ban.refused, ban.resumed, ban.acknowledged), (&expected, 60, 0));
    }
}

#[tokio::test]
async fn with_a_plain_client_a_minute_of_429s_costs_fewer_than_ten_requests() {
    for (client, costs) in Client::PLAIN.into_iter().zip([(7, 9), (6, 7)]) {
        let global = a_minute_of(Fault::global_rate_limit, client).await;
        let ban = a_minute_of(Fault::cloudflare_ban, client).await;
        assert_eq!((global.refused.len(), ban.refused.len()), costs, "{client:?}");
        assert_eq!((global.resumed, ban.resumed, global.acknowledged), (62, 62, 3), "{client:?}");
    }
}

#[tokio::test]
async fn calls_that_wake_together_let_one_request_ask_whether_the_limit_is_over() {
    for client in Client::PLAIN {
        let camp = client.camp().await;
        camp.local.inject(Fault::global_rate_limit(MINUTE));
        other_work(&camp).await.unwrap_err();
        let before = count(&camp, 429);
        camp.clock.advance(10 * SECOND);
        assert!(join_all((0..20).map(|_| other_work(&camp))).await.iter().all(Result::is_err));
        assert_eq!(count(&camp, 429), before + 1, "{client:?}");
        camp.clock.advance(MINUTE);
        assert!(join_all((0..20).map(|_| other_work(&camp))).await.iter().all(Result::is_ok));
    }
}

#[tokio::test]
async fn one_routes_limit_holds_up_no_other() {
    for client in Client::ALL {
        let camp = client.camp().await;
        let limit = Fault::rate_limit(Duration::from_millis(1));
        camp.local.inject(limit.on("PUT /guilds/*/members/*/roles/*").times(9));
        assert_eq!(other_work(&camp).await.unwrap_err().kind(), PortErrorKind::Retry);
        assert!(count(&camp, 429) <= 2, "{client:?}");
        camp.discord.roles(&camp.guild_id()).await.unwrap();
    }
}

#[tokio::test]
async fn a_ceremony_and_a_notice_go_on_by_themselves_once_the_token_works() {
    for client in Client::ALL {
        let camp = client.camp().await;
        camp.start().await;
        camp.run_for(20 * SECOND).await;
        camp.local.set_token_valid(false);
        for _ in 0..120 {
            let error = other_work(&camp).await.unwrap_err();
            assert!(error.to_string().contains("token"), "{client:?}: {error}");
            camp.run_for(5 * SECOND).await;
        }
        assert!(count(&camp, 401) < 20, "{client:?}: {} in ten minutes", count(&camp, 401));
        let asked = camp.command(&camp.host, "swap", []).await.text();
        assert!(asked.contains("rejects the bot's token"), "{client:?}: {asked}");

        camp.local.set_token_valid(true);
        camp.settle().await;
        assert_swapped_once(&camp, client);

        camp.hub(&camp.host).await;
        camp.click(&camp.host, "Undo last swap").await;
        camp.click(&camp.host, "Yes, undo it").await;
        camp.local.set_token_valid(false);
        camp.run_for(20 * SECOND).await;
        camp.local.set_token_valid(true);
        camp.settle().await;
        assert!(camp.posted().pop().unwrap().contains("undone"), "{client:?}");
        assert_eq!(camp.sizes(), [0, 0]);
    }
}
