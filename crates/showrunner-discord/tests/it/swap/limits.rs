//! The largest guild that the adapter promises to show, under the worst names.
//!
//! The world itself fails a test in which any request broke a limit.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Camp;
use crate::world::{assert_says, user};

const PLAYERS: usize = 200;
const CASTLISTS: usize = 100;

fn name() -> impl Strategy<Value = String> {
    let worst =
        ["@everyone", "<@&1456074443980800000>", "😀", "*", "語", "\u{202e}שלום", "```\n# ", "||"];
    let worst = prop::sample::select(worst.to_vec());
    prop_oneof![3 => worst.prop_map(|piece| piece.repeat(100)), 1 => "\\PC{1,100}"]
}

fn cut(name: &str, characters: usize) -> String {
    name.chars().take(characters).collect()
}

async fn tour(names: &[String], tribes: usize) {
    let mut names = names.iter().cycle();
    let mut name = |characters| cut(names.next().unwrap(), characters);
    let camp = Camp::of(PLAYERS).await;
    for (n, player) in camp.cast.iter().enumerate() {
        player.set_nick(&format!("{}q{n}z", name(27)));
    }
    camp.cast[0].set_nick(&"😀".repeat(32));
    let new: Vec<_> = (0..tribes).map(|_| camp.guild.add_role(&name(100))).collect();
    let lists: Vec<String> =
        (0..CASTLISTS).map(|_| format!("x{}", name(49).replace('\n', " "))).collect();
    let (guild, host, now) = (camp.guild_id(), &camp.host, camp.show.now());
    let created = camp.show.edit_castlists(&guild, |castlists| {
        lists.iter().try_for_each(|list| castlists.create_castlist(list, user(host), now).map(drop))
    });
    created.await.unwrap();
    camp.show.sync_castlists(&guild).await.unwrap();

    let mut page = camp.hub(host).await;
    let mut listed = 0;
    loop {
        let options = page.control("Select a castlist").unwrap().options;
        listed += options.len();
        page = camp.select(host, "Select a castlist", options.last()).await;
        if page.control("Older").unwrap().disabled {
            break;
        }
        page = camp.click(host, "Older").await;
    }
    assert_eq!(listed, CASTLISTS + 1);

    let answers: [(&str, &[&str]); 2] =
        [("archive_name", &[&lists[0]]), ("odd_player_behaviour", &["manual"])];
    assert_says(&camp.submit(host, &new, &answers).await, "Taking part (200)");
    camp.click(host, "Rules").await;
    camp.select(host, "Pin players to a tribe", [new[0].id()]).await;
    camp.select(host, "Choose who to pin", camp.cast[..20].iter().map(user)).await;
    camp.click(host, "Preview").await;
    if tribes > 1 {
        camp.select(host, "See one player's odds", [camp.cast[0].id()]).await;
    }
    camp.click(host, "Send to my DMs").await;
    camp.select(host, "Pace", ["Instant"]).await;
    camp.click(host, "Confirm").await;
    camp.settle().await;
    let posted = camp.posted();
    let start = posted.iter().position(|text| text.starts_with("# ✅")).unwrap();
    let summary = posted[start..].concat();
    assert!((1..PLAYERS).all(|n| summary.contains(&format!("q{n}z"))), "{summary}");

    camp.hub(host).await;
    camp.click(host, "Place players").await;
    camp.select(host, "Choose a tribe", [new[0].id()]).await;
    assert_eq!(camp.local.pings(), []);
    assert!(posted.iter().all(|text| !text.contains("@everyone") && !text.contains('\u{202e}')));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4,
        max_shrink_iters: 8,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_message_fits_for_any_names_200_players_and_100_castlists(
        names in prop::collection::vec(name(), 1..9),
        tribes in 1..=10_usize,
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(tour(&names, tribes));
    }
}
