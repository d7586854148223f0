//! Eighteen players, from an empty server to the next season, by commands alone. The host makes
//! and mends every slip on the way, and the bot is restarted between the parts.

use std::sync::atomic::Ordering;

use showrunner_testkit::discord::{Argument, Member, Message, Role};

use super::server::{Server, assert_has};

/// The longest ceremony here: 18 reveals, 15 s apart.
const CEREMONY: u64 = 290;

struct Season {
    server: Server,
    cast: Vec<Member>,
}

#[track_caller]
fn assert_lacks(text: &str, words: &str) {
    assert!(!text.contains(words), "{words:?} is in:\n{text}");
}

fn ids(players: &[Member]) -> Vec<u64> {
    players.iter().map(Member::id).collect()
}

impl Season {
    async fn run<const N: usize>(&self, name: &str, options: [(&str, Argument); N]) -> String {
        self.server.command(&self.server.host, name, options).await.text()
    }

    async fn click(&self, button: &str) -> Message {
        self.server.click(&self.server.host, button).await
    }

    async fn choose(&self, select: &str, choices: &[impl std::fmt::Display]) -> Message {
        self.server.select(&self.server.host, select, choices).await
    }

    async fn fill(&self, button: &str, answers: &[(&str, &[&str])]) -> Message {
        let host = &self.server.host;
        self.server.handle(host.click(button)).await;
        let submit = if crate::READS_LABEL_MODALS { Member::submit } else { Member::submit_legacy };
        self.server.reply(submit(host, answers)).await
    }

    /// The actions since the last call.
    fn actions(&self) -> usize {
        self.server.actions.swap(0, Ordering::Relaxed)
    }

    fn role(&self, name: &str) -> Role {
        self.server
            .guild
            .roles_named(name)
            .pop()
            .unwrap_or_else(|| panic!("there is no role {name}"))
    }

    fn player(&self, number: usize) -> (&'static str, Argument) {
        ("player", (&self.cast[number]).into())
    }

    async fn new_tribes<const N: usize>(&self, names: [&str; N]) -> [Role; N] {
        for name in names {
            assert_has(
                &self.run("season tribe", [("name", name.into())]).await,
                "ready for a swap",
            );
        }
        names.map(|name| self.role(name))
    }

    async fn vote_out(&self, number: usize, to: &str) {
        self.run("season vote-out", [self.player(number), ("as", to.into())]).await;
        self.click("Go ahead and announce here").await;
        self.server.wait(0).await;
    }

    async fn day_one(&mut self) {
        self.run("season setup", [("name", "Pearl Islands".into())]).await;
        self.choose("Add players", &ids(&self.cast)).await;
        for name in ["Drake", "Morgan", "Outcasts"] {
            self.fill("Make a tribe", &[("name", &[name])]).await;
        }
        self.click("Marooning").await;
        self.click("Confirm").await;
        self.server.wait(100).await;
        self.server.restart().await;
        self.server.wait(CEREMONY).await;
        assert_eq!(self.actions(), 10, "from an empty server to three tribes; at most 15");
        self.server.assert_each_revealed_once(18);
        assert_has(&self.server.posted()[0].text(), "The marooning");
        assert_eq!(["Drake", "Morgan", "Outcasts"].map(|it| self.role(it).holders().len()), [6; 3]);

        let picture = self.server.command(&self.cast[0], "season picture", []).await;
        assert_eq!((self.actions(), picture.files[0].name.as_str()), (1, "cast.png"));

        self.run("season roles", []).await;
        self.click("Make the missing roles").await;
        let plan = [("swaps", 1.into()), ("start", "2027-03-01 20:00 EST".into())];
        assert_has(&self.run("season plan", plan).await, "finale");
    }

    async fn profiles_and_names(&self) {
        let own = [("pronouns", "she/her".into()), ("timezone", "America/New_York".into())];
        self.server.command(&self.cast[9], "season profile", own).await;
        assert_has(&self.run("season profile", [self.player(9)]).await, "she/her");
        assert_has(&self.run("season profile", [self.player(9)]).await, "New\\_York");

        self.role("Outcasts").set_name("Rogues");
        self.cast[10].set_nick("Sam");
        self.cast[11].set_nick("Sam");
        let hub = self.run("castlists", []).await;
        assert_has(&hub, "Rogues");
        assert_eq!(hub.matches("Sam \\#").count() + hub.matches("Sam #").count(), 2, "{hub}");
    }

    async fn first_rounds(&self) {
        let (spectator, crowd) = (self.server.guild.add_role("Spectator"), self.server.members(5));
        for member in &crowd {
            member.give(&spectator);
        }
        self.run("season add-tribe", [("role", (&spectator).into())]).await;
        self.run("season remove-tribe", [("role", (&spectator).into())]).await;
        self.click("Take them out of the season").await;

        self.actions();
        self.vote_out(0, "pre-jury").await;
        self.click("Begin episode 2").await;
        assert_eq!(self.actions(), 3, "a round, roles included");
        assert_eq!(self.cast[0].roles(), [self.role("Pre-jury").id()]);
        assert_has(&self.run("season history", [self.player(0)]).await, "Finished 18th");

        let held = self.cast[17].roles();
        self.vote_out(17, "pre-jury").await;
        self.actions();
        self.run("season undo", []).await;
        self.click("Undo it").await;
        assert_eq!(self.actions(), 2, "mending a wrong elimination");
        self.server.wait(0).await;
        assert_eq!(self.cast[17].roles(), held);
        assert_lacks(&self.run("season history", []).await, "castaway0017");
        assert_has(&self.run("castlists", []).await, "5 players, 1 out");
    }

    /// Player 1 is voted out as on CastBot, by taking her role.
    async fn the_swap(&mut self) {
        let old = ["Drake", "Morgan", "Rogues"].map(|name| self.role(name));
        for tribe in &old {
            self.cast[1].take(tribe);
            self.cast[2].give(tribe);
        }
        self.run("castlists", []).await;
        assert_has(&self.click("Sync with roles").await.text(), "Moved: 1. Passed over: 1");
        old[1..].iter().for_each(|tribe| self.cast[2].take(tribe));
        self.click("Sync with roles").await;

        let new = self.new_tribes(["Saboga", "Chapera"]).await;
        let preview = self.server.preview_swap(&new, "First tribes").await;
        assert_has(&preview.text(), "Is castaway0001 still in the game?");
        assert!(preview.control("Confirm").is_none());
        self.vote_out(1, "pre-jury").await;

        self.run("swap", []).await;
        self.click("Rules").await;
        self.choose("Template", &["Gender balanced"]).await;
        assert_has(&self.click("Preview").await.text(), "cannot start");
        self.click("Categories and strengths").await;
        self.fill("Give a category", &[("value", &["F"])]).await;
        self.choose("Choose the players", &ids(&self.cast[..10])).await;
        self.fill("Give a category", &[("value", &["M"])]).await;
        self.click("Give it to all who have none").await;

        let stage = self.server.guild.add_channel("tribal-council");
        self.click("Preview").await;
        self.choose("Play it in another channel", &[stage.id()]).await;
        self.choose("Old roles", &["Take the old roles away"]).await;
        self.click("Confirm").await;
        self.server.wait(0).await;
        self.click("Cancel swap").await;
        self.click("Yes, cancel it").await;
        self.server.wait(CEREMONY).await;
        self.server.restart().await;

        self.run("swap", []).await;
        assert_has(&self.click("Preview").await.text(), "Gender balanced");
        self.click("Confirm").await;
        self.run("season eliminate", [self.player(3)]).await;
        self.server.wait(CEREMONY).await;
        let reveals = stage.messages().into_iter().filter(|it| it.text().ends_with('!'));
        assert_eq!(reveals.count(), 15);
        assert_eq!(new.iter().map(|tribe| tribe.holders().len()).sum::<usize>(), 15);

        self.server.wait(600).await;
        let hub = self.server.command(&self.server.host, "castlists", []).await;
        assert!(hub.control("Undo last swap").is_none());
        assert_has(&self.run("season history", []).await, "was cancelled");
    }

    async fn a_manual_swap(&self) {
        let new = self.new_tribes(["Mogo Mogo", "Rotu"]).await;
        self.server.preview_swap(&new, "After the swap").await;
        self.click("Edit").await;
        self.choose("Have the Bot Randomize Swap?", &["No - Swap Manually"]).await;
        self.click("Preview").await;
        assert_has(&self.click("Confirm").await.text(), "place the players");
        self.server.wait(0).await;
        assert_lacks(&self.server.last_posted(), "(0)");

        self.click("Place players").await;
        let still_in: Vec<u64> =
            ids(&self.cast[2..3]).into_iter().chain(ids(&self.cast[4..])).collect();
        for (name, players) in ["Mogo Mogo", "Rotu"].into_iter().zip(still_in.chunks(8)) {
            self.choose("Choose a tribe", &[name]).await;
            self.choose("Choose who joins it", players).await;
        }
        self.server.wait(0).await;
    }

    async fn the_merge(&mut self) {
        let merged = self.new_tribes(["Balboa"]).await;
        assert_lacks(
            &self.server.preview_swap(&merged, "Before the merge").await.text(),
            "would make",
        );
        self.fill("Schedule", &[("episode", &["8"])]).await;

        assert_has(&self.run("season episode", [("number", 22.into())]).await, "sets off plan 1");
        self.run("season episode", [("number", 7.into())]).await;
        self.run("season episode", [("number", 3.into())]).await;
        self.click("Go ahead").await;
        assert_has(&self.run("castlists", []).await, "Episode 3");
        self.server.wait(0).await;
        assert!(merged[0].holders().is_empty());

        let before = self.server.posted().len();
        self.run("season episode", [("number", 8.into())]).await;
        self.click("Go ahead").await;
        self.server.restart().await;
        self.server.wait(CEREMONY).await;
        assert_eq!((self.server.posted().len() - before, merged[0].holders().len()), (1, 15));
    }

    async fn the_end(&mut self) {
        self.vote_out(2, "jury").await;
        self.run("castlists", []).await;
        self.choose("Vote out", &ids(&self.cast[4..15])).await;
        self.click("Go ahead").await;
        self.server.restart().await;
        self.server.wait(0).await;
        assert_eq!(self.role("Jury").holders().len(), 12);
        assert_has(&self.run("season show", []).await, "3 players, 12 out");

        assert_has(&self.run("season new", []).await, "no winner yet");
        let places = [("winner", (&self.cast[17]).into()), ("second", (&self.cast[16]).into())];
        self.run("season finale", places).await;
        self.click("Go ahead and announce here").await;
        self.server.wait(0).await;
        assert_has(&self.server.last_posted(), "wins Pearl Islands");
        assert_eq!(self.role("Winner").holders(), [self.cast[17].id()]);

        self.run("season new", []).await;
        self.fill("Start a new season", &[("name", &["All-Stars"])]).await;
        let correction = [self.player(15), ("place", 2.into()), ("season", "1".into())];
        self.run("season placement", correction).await;
        self.click("Go ahead").await;
        let alumni = self.run("season show", [("castlist", "alumni".into())]).await;
        assert_has(&alumni, "castaway0017");
        assert_eq!(alumni.matches("2nd").count(), 2, "{alumni}");
        assert_has(&self.run("castlists", []).await, "All-Stars");
        assert_has(&self.run("season stats", []).await, "Merge of 2 tribes");
        for (format, name) in [("backup", "backup.json"), ("castbot", "castbot.json")] {
            let host = &self.server.host;
            let export =
                self.server.command(host, "season export", [("format", format.into())]).await;
            assert!(export.files[0].name.ends_with(name));
        }
    }
}

#[tokio::test]
async fn from_an_empty_server_to_the_next_season() {
    let server = Server::start().await;
    let mut season = Season { cast: server.members(18), server };
    Box::pin(season.day_one()).await;
    Box::pin(season.profiles_and_names()).await;
    Box::pin(season.first_rounds()).await;
    Box::pin(season.the_swap()).await;
    Box::pin(season.a_manual_swap()).await;
    Box::pin(season.the_merge()).await;
    Box::pin(season.the_end()).await;
}
