//! The set-up that the doctests share.

/// Expands to the first lines of a doctest: hidden code that opens an async `main` and sets a
/// scene, and a visible comment that names what it made. The doctest ends with `# Ok(()) }`.
///
/// Every scene is in memory and on a `ManualClock`, so a doctest that waits for a time hangs.
/// None uses the testkit, which a packaged crate does not depend on.
macro_rules! scene {
    (empty) => {
        concat!(scene!(@no_roster), "// `show` is a Showrunner, and `guild` a GuildId.")
    };
    (roles) => {
        concat!(
            scene!(@roster),
            scene!(@show "roster.clone()"),
            "// In `guild`, ana and bo hold the role `reef`, and cy and dee hold `dune`."
        )
    };
    (tribes) => {
        concat!(
            scene!(@tribes "roster.clone()"),
            "// In `guild`, ana and bo are on the tribe `reef`, and cy and dee on `dune`."
        )
    };
    (request) => {
        concat!(
            scene!(@tribes "roster.clone()"),
            "// `request` swaps ana, bo, cy and dee into `ember` and `tide`, with no pauses."
        )
    };
    (ceremony) => {
        concat!(
            scene!(@tribes "roster.clone()"),
            "# let request = request.pace(Duration::from_secs(15));\n",
            "# let number = show.start_swap(&guild, &request).await?;\n",
            "// `host` has just started swap `number` of the four players of `guild`."
        )
    };
    (blocked_ceremony) => {
        concat!(
            scene!(@refusing),
            "# let number = show.start_swap(&guild, &request).await?;\n",
            "# show.run_until_idle().await?;\n",
            "// The roster has refused one role change of swap `number` in `guild`."
        )
    };
    (blocked_backlog) => {
        concat!(
            scene!(@refusing),
            "# show.place_players(&guild, &[ana], &dune).await?;\n",
            "# show.run_until_idle().await?;\n",
            "// In `guild`, ana was moved from `reef` to `dune`, and `roster` refused the grant."
        )
    };
    (draft) => {
        concat!(
            scene!(@tribes "roster.clone()"),
            "# let order = swap::DraftOrder::Snake;\n",
            "# let number = show.start_draft(&guild, &request, &[ana, cy], order).await?.number;\n",
            "// Swap `number` of `guild` is a draft, in which ana and cy pick from bo and dee."
        )
    };
    (commitment) => {
        concat!(
            scene!(@tribes "roster.clone()"),
            "# let randomness = swap::Randomness::Contributions(vec![ana]);\n",
            "# let number = show.commit_to_swap(&guild, &request, &randomness).await?.number;\n",
            "// Swap `number` of `guild` is a verifiable draw, which waits for a text from ana."
        )
    };
    (planned) => {
        concat!(
            scene!(@tribes "roster.clone()"),
            "# let effect = castlist::SwapEffect::replace(\"Pre-Merge\".parse()?);\n",
            "# let when = castlist::Trigger::Episode(2);\n",
            "# let merge = castlist::PlannedSwap::new(when, host, [ember], effect);\n",
            "# let id = show.plan_swap(&guild, merge.channel(\"camp\")).await?;\n",
            "// `id` is a merge into `ember` that is planned for episode 2 in `guild`."
        )
    };
    (lobby) => {
        concat!(scene!(@lobby), "// `game` is the id of a lobby that ana opened in `guild`.")
    };
    (avalon) => {
        concat!(
            scene!(@lobby),
            "# for player in 2..=5 { show.join_avalon(&guild, &game, &player).await?; }\n",
            "# show.start_avalon(&guild, &game).await?;\n",
            "// `game` is the id of a game in `guild`, just dealt to ana, bo and three others."
        )
    };
    (rotation) => {
        concat!(
            scene!(@no_roster),
            "# let drawer = rotation::Role::rotating(\"drawer\", 1);\n",
            "# let rules = rotation::RulesSetup::new().role(drawer).check()?;\n",
            "# let setup = rotation::RotationSetup::new(rules).players([ana, bo, cy]);\n",
            "# let request = RotationRequest::new(host, channel.clone(), setup);\n",
            "# let table = show.open_rotation(&guild, &request).await?;\n",
            "// `table` is a new rotation in `channel` of `guild`: ana, bo and cy draw in turn."
        )
    };

    (@main) => {
        r#"# use std::time::{Duration, UNIX_EPOCH};
# use showrunner::*;
# #[tokio::main(flavor = "current_thread")]
# async fn main() -> Result<(), Box<dyn std::error::Error>> {
# let (guild, channel) = (GuildId::new(1), ChannelId::new("camp"));
# let [ana, bo, cy, dee, host] = [1_u64, 2, 3, 4, 99];
# let clock = ManualClock::new(UNIX_EPOCH + Duration::from_secs(1_800_000_000));
"#
    };
    (@show $roster:literal) => {
        concat!(
            "# let announcer = MemoryAnnouncer::<u64, _>::new();\n",
            "# let show = Showrunner::builder(MemoryStore::new(), announcer.clone(), ",
            $roster,
            ")\n#     .clock(clock.clone()).beacon(MemoryBeacon::new()).seed(7).build();\n"
        )
    };
    (@no_roster) => {
        concat!(scene!(@main), scene!(@show "NoRoster"))
    };
    (@lobby) => {
        concat!(
            scene!(@no_roster),
            "# let request = AvalonRequest::new(ana, channel.clone(), Default::default());\n",
            "# let game = show.open_avalon(&guild, &request).await?.id;\n"
        )
    };
    (@roster) => {
        concat!(
            scene!(@main),
            r#"# let [reef, dune, ember, tide] = [10_u64, 11, 20, 21];
# let roster = MemoryRoster::new();
# for (id, name) in [(reef, "Reef"), (dune, "Dune"), (ember, "Ember"), (tide, "Tide")] {
#     roster.add_role(&guild, GuildRole::new(id, name));
# }
# let cast = [(ana, "Ana", reef), (bo, "Bo", reef), (cy, "Cy", dune), (dee, "Dee", dune)];
# for (id, name, role) in cast {
#     roster.add_member(&guild, GuildMember::new(id, name, [role]));
# }
"#
        )
    };
    (@tribes $roster:literal) => {
        concat!(
            scene!(@roster),
            scene!(@show $roster),
            r#"# show.add_tribe(&guild, &reef, None).await?;
# show.add_tribe(&guild, &dune, None).await?;
# let request = SwapRequest::<u64, u64>::new(host, channel.clone(), [ember, tide])
#     .archive_name("Day One").pace(Duration::ZERO);
"#
        )
    };
    (@refusing) => {
        concat!(
            r#"# struct RefusesOnce(MemoryRoster<u64, u64>, std::sync::atomic::AtomicBool);
# impl Roster<u64, u64> for RefusesOnce {
#     async fn members(&self, guild: &GuildId) -> Result<Vec<GuildMember<u64, u64>>, PortError> {
#         self.0.members(guild).await
#     }
#     async fn grant(&self, guild: &GuildId, player: &u64, role: &u64) -> Result<(), PortError> {
#         if self.1.swap(false, std::sync::atomic::Ordering::Relaxed) {
#             return Err(PortError::refused("the bot lacks Manage Roles"));
#         }
#         self.0.grant(guild, player, role).await
#     }
#     async fn revoke(&self, guild: &GuildId, player: &u64, role: &u64) -> Result<(), PortError> {
#         self.0.revoke(guild, player, role).await
#     }
# }
"#,
            scene!(@tribes "RefusesOnce(roster.clone(), true.into())")
        )
    };
}
