//! Servers, channels and applications that are not the usual kind.

use std::time::Duration;

use showrunner::{Announcer, ChannelId, Roster};
use showrunner_testkit::discord::Fault;

use super::{Client, POSTS, assert_swapped_once};
use crate::world::{assert_says, role, user};

const HISTORY: &str = "GET /channels/*/messages";

#[tokio::test]
async fn a_history_that_can_never_be_read_holds_no_post_up_for_long() {
    for client in Client::PLAIN {
        let camp = client.camp().await;
        camp.start().await;
        camp.local.inject(Fault::server_error(500).on(HISTORY).times(usize::MAX));
        camp.local.inject(Fault::server_error(502).on(POSTS).skip(1));
        // This one did go out, so only its nonce keeps it from being doubled.
        camp.local.inject(Fault::lost_reply().on(POSTS).skip(3));
        camp.run_for(Duration::from_mins(3)).await;
        assert_swapped_once(&camp, client);
    }
}

#[tokio::test]
async fn a_history_that_fails_briefly_is_still_searched_when_the_nonce_has_expired() {
    for client in Client::PLAIN {
        let camp = client.camp().await;
        camp.start().await;
        camp.local.inject(Fault::lost_reply().on(POSTS));
        camp.show.run_due().await.unwrap();
        camp.clock.advance(Duration::from_hours(1));
        camp.local.inject(Fault::server_error(500).on(HISTORY).times(4));
        camp.settle().await;
        assert_swapped_once(&camp, client);
    }
}

#[tokio::test]
async fn a_need_for_two_factors_is_explained_before_the_first_reveal_and_at_a_grant() {
    for client in Client::PLAIN {
        let camp = client.camp().await;
        camp.preview().await;
        camp.guild.set_requires_two_factor(true);
        assert_says(&camp.click(&camp.host, "Confirm").await, "the bot's owner has none");
        camp.settle().await;
        assert_eq!(camp.posted(), [""; 0]);

        let (guild, player, tribe) = (camp.guild_id(), user(&camp.cast[0]), role(&camp.new[0]));
        let error = camp.discord.grant(&guild, &player, &tribe).await.unwrap_err();
        assert!(error.to_string().contains("two-factor authentication"), "{client:?}: {error}");

        camp.local.set_owner_two_factor(true);
        camp.start().await;
        camp.settle().await;
        assert_swapped_once(&camp, client);
    }
}

#[tokio::test]
async fn a_private_thread_needs_the_bot_added_and_a_locked_one_unlocking() {
    for client in Client::PLAIN {
        let mut camp = client.camp().await;
        let thread = camp.guild.general().add_private_thread("council");
        thread.invite(&camp.host);
        camp.host = camp.host.in_channel(&thread);
        assert_says(&camp.preview().await, "private thread, add the bot to it");

        thread.invite(&camp.guild.bot());
        camp.discord.check_channel(&camp.guild_id(), &ChannelId::new(thread.id())).await.unwrap();
        camp.start().await;
        camp.local.inject(Fault::refusal(403, 160_005).on(POSTS).skip(1));
        camp.settle().await;
        assert_says(&camp.command(&camp.host, "swap", []).await, "unlock it");
    }
}

#[tokio::test]
async fn commands_are_registered_for_an_application_with_a_partial_guild() {
    for client in Client::PLAIN {
        let camp = client.camp().await;
        camp.local.set_support_guild(&camp.guild);
        let commands = &camp.router.commands()[..1];
        let id = camp.discord.register_commands(commands).await.unwrap();
        assert_eq!(id, camp.local.application_id());
        assert_eq!(camp.local.commands(), [commands[0].name()]);
    }
}

#[tokio::test]
async fn without_the_members_intent_a_host_still_places_players_and_votes_them_out() {
    for client in Client::PLAIN {
        let camp = client.camp().await;
        camp.local.set_members_intent(false);
        let (host, mover, newcomer) = (&camp.host, &camp.cast[0], camp.guild.add_member("late"));
        camp.hub(host).await;
        camp.click(host, "Place players").await;
        camp.select(host, "Choose a tribe", ["Timbira"]).await;
        camp.select(host, "Choose who joins it", [mover.id(), newcomer.id()]).await;
        camp.settle().await;
        assert_eq!([mover.roles(), newcomer.roles()], [[camp.old[1].id()]; 2], "{client:?}");
        assert_says(&camp.command(mover, "season show", []).await, "late");

        let out = camp.command(host, "season eliminate", [("player", mover.into())]).await;
        let castlists = camp.show.castlists(&camp.guild_id()).await.unwrap();
        assert_eq!(castlists.lineup().tribe_of(&user(mover)), None, "{}", out.text());
    }
}
