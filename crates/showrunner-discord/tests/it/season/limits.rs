//! The world refuses a message past a limit, and checks on drop that there was none.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, json};
use showrunner::castlist::{
    CastlistId, FinishedSwap, Profile, SwapEffect, SwapMethod, SwapNumber, Tribe,
};
use showrunner_discord::{RoleId, UserId};
use showrunner_testkit::discord::Message;

use super::edit;
use super::import::{import, with_downloads};
use crate::world::{World, user};

const PLAYERS: u64 = 200;
const ID: u64 = u64::MAX - 1000;

/// Up to 100 characters, of the kinds that grow most when escaped or encoded.
fn name() -> impl Strategy<Value = String> {
    prop_oneof![
        "[*_`\\\\<|]{100}",
        "[🌴🔥𒐫]{100}",
        "[שלום*]{100}",
        "x(@everyone|<@&1>|<@2>|\n# |\u{202e}){1,10}",
        "x\\PC{0,99}",
    ]
}

async fn fill(world: &World, names: &[String], tribes: u64) {
    let name = |n: u64| &names[usize::try_from(n).unwrap() % names.len()];
    let (host, now) = (user(&world.host), world.show.now());
    let (player, tribe) = (|n| UserId::new(ID + n), |n| RoleId::new(ID + n % tribes));
    edit(world, |castlists| {
        let active = CastlistId::active();
        castlists.rename_season(&"season_1".into(), name(0))?;
        castlists.rename_castlist(&active, name(1))?;
        castlists.set_description(&active, Some(&name(2).repeat(20)))?;
        for n in 0..tribes {
            castlists.add_tribe(&active, tribe(n))?;
            castlists.set_tribe(tribe(n), Tribe::new().name(name(n)).emoji(name(n + 1)))?;
        }
        for n in 0..PLAYERS {
            let profile = Profile::new().name(name(n)).pronouns(name(n + 1)).age(u16::MAX);
            let profile = profile.utc_offset_minutes(-1439).avatar("https://example.com/a.png");
            castlists.set_profile(player(n), profile.former_tribes((0..tribes).map(tribe)))?;
            castlists.place(player(n), tribe(n))?;
        }
        let effect = SwapEffect::replace("Old".parse().unwrap()).vanity(true);
        let swap =
            FinishedSwap::new(SwapNumber::new(u64::MAX), host, now, SwapMethod::Search, effect);
        let swap = swap
            .destinations((0..tribes).map(tribe))
            .seats((0..PLAYERS).map(|n| (player(n), tribe(n))));
        castlists.apply_swap(swap.template(name(3)).receipt(name(4).repeat(20)))?;
        castlists.eliminate((0..PLAYERS / 2).map(player))?;
        (0..100).try_for_each(|n| castlists.create_castlist(name(n), host, now).map(drop))
    })
    .await;
}

/// Fitting must not have cost a player, a control, or the room that an action needs.
fn assert_whole(page: &Message, portraits: std::ops::RangeInclusive<usize>) {
    assert!(portraits.contains(&page.body.to_string().matches("a.png").count()));
    for control in page.controls() {
        let action = control.custom_id.splitn(4, ':').last().unwrap();
        assert!(serde_json::from_str::<Value>(action).is_ok(), "{action} is cut short");
    }
    assert!(page.pings.is_empty() && !page.is_loading());
}

async fn look_at_everything(names: &[String], tribes: u64) {
    let world = with_downloads();
    let host = &world.host;
    fill(&world, names, tribes).await;

    let first = world.command(host, "season show", []).await;
    assert_whole(&first, if tribes == 1 { 8..=8 } else { 1..=8 });
    assert_eq!(first.controls().len(), 6);
    assert_whole(&world.select(host, "Sort by", ["The host's order"]).await, 1..=8);
    assert_whole(&world.select(host, "Go to a tribe", [24]).await, 1..=8);
    world.click(host, "Post in this channel").await;
    assert_whole(&world.guild.general().messages()[0], 1..=8);
    assert_whole(&world.command(host, "season show", [("episode", 1.into())]).await, 1..=8);
    assert_whole(&world.command(host, "season history", []).await, 0..=0);
    assert_whole(&world.command(host, "season new", []).await, 0..=0);

    let odd = |(n, name): (u64, &String)| {
        (
            (ID - n).to_string(),
            json!({ "castlist": format!("{n}{name}"), "color": name, "castlistId": (n % 2 == 0).then_some(name) }),
        )
    };
    let tribes: Map<_, _> = (1..=200).zip(names.iter().cycle()).map(odd).collect();
    let file = json!({ world.guild.id().to_string(): { "tribes": tribes } });
    let report = import(&world, host, &file.to_string()).await;
    assert!(report.text().contains("Imported") && report.text().contains("more"));
    assert_whole(&report, 0..=0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_screen_fits_for_any_names_200_players_and_100_castlists(
        names in prop::collection::vec(name(), 1..4),
        tribes in prop_oneof![Just(1), 2..60_u64],
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        runtime.block_on(look_at_everything(&names, tribes));
    }
}
