//! A season from nothing: tribes, a swap, an undo, an elimination and a merge.

use std::collections::BTreeSet;

use serde_json::json;
use showrunner_testkit::discord::{Argument, Member, Message, Role};

use super::server::{Server, assert_has};

/// Long enough for any ceremony here, and short of the five minutes in which it can be undone.
pub(super) const CEREMONY: u64 = 240;

impl Server {
    /// Deals `cast` into two tribes, which the host then adds to the season.
    pub(super) async fn found_tribes(&self, cast: &[Member]) -> [Role; 2] {
        let tribes = self.roles(["Drake", "Morgan"]);
        cast.iter().zip(tribes.iter().cycle()).for_each(|(player, tribe)| player.give(tribe));
        for tribe in &tribes {
            self.command(&self.host, "season add-tribe", [("role", tribe.into())]).await;
        }
        tribes
    }

    pub(super) fn roles<const N: usize>(&self, names: [&str; N]) -> [Role; N] {
        names.map(|name| self.guild.add_role(name))
    }

    async fn open_hub(&self) {
        self.command(&self.host, "castlists", []).await;
        self.select(&self.host, "Select a castlist", &["Active Castlist"]).await;
    }

    /// From the hub to the preview: by the modal, or by the panel where that cannot be read.
    pub(super) async fn preview_swap(&self, tribes: &[Role], archive: &str) -> Message {
        let ids: Vec<String> = tribes.iter().map(|tribe| tribe.id().to_string()).collect();
        let (ids, host): (Vec<&str>, _) = (ids.iter().map(String::as_str).collect(), &self.host);
        self.open_hub().await;
        self.handle(host.click("Swap/Merge")).await;
        if crate::READS_LABEL_MODALS {
            let answers = [("new_tribe_roles", &ids[..]), ("archive_name", &[archive])];
            return self.reply(host.submit(&answers)).await;
        }
        self.select(host, "New Tribe Roles", &ids).await;
        self.handle(host.click("Name the archive")).await;
        self.reply(host.submit_legacy(&[("archive_name", &[archive])])).await;
        self.click(host, "Preview").await
    }

    /// Every player has had one reveal, and the ceremony posted only its opening and summary besides.
    pub(super) fn assert_each_revealed_once(&self, players: usize) {
        let texts: Vec<String> = self.posted().iter().map(Message::text).collect();
        assert_eq!(texts.len(), players + 2, "{texts:#?}");
        let name = |text: &String| Some(text.split_once("castaway")?.1[..4].to_owned());
        assert_eq!(
            texts[1..=players].iter().filter_map(name).collect::<BTreeSet<_>>().len(),
            players
        );
    }

    /// The method of each request that was made while this much time passed.
    async fn methods_during(&self, seconds: u64) -> Vec<String> {
        let before = self.local.requests().len();
        self.wait(seconds).await;
        let requests = self.local.requests().split_off(before);
        requests.iter().filter_map(|it| it.route.split(' ').next().map(str::to_owned)).collect()
    }
}

pub(super) fn sizes<const N: usize>(tribes: &[Role; N]) -> [usize; N] {
    tribes.each_ref().map(|tribe| tribe.holders().len())
}

#[tokio::test]
async fn a_swap_an_undo_and_a_merge() {
    let server = Server::start().await;
    let (host, cast) = (&server.host, server.members(6));
    let old = server.found_tribes(&cast).await;
    let (swapped, merged) = (server.roles(["Saboga", "Chapera"]), server.roles(["Balboa"]));

    assert_eq!(server.preview_swap(&swapped, "First tribes").await.only_for, Some(host.id()));
    server.click(host, "Confirm").await;
    server.wait(15).await;
    assert_eq!(server.methods_during(15).await, ["POST", "PUT"], "a reveal costs two requests");
    server.wait(CEREMONY).await;
    server.assert_each_revealed_once(6);
    assert_eq!((sizes(&old), sizes(&swapped)), ([3, 3], [3, 3]));

    server.open_hub().await;
    server.click(host, "Undo last swap").await;
    server.click(host, "Yes, undo it").await;
    server.wait(0).await;
    assert_eq!((sizes(&old), sizes(&swapped)), ([3, 3], [0, 0]));
    assert_has(&server.last_posted(), "undone");

    server.command(host, "season eliminate", [("player", (&cast[0]).into())]).await;
    server.preview_swap(&merged, "Before the merge").await;
    server.select(host, "Old roles", &["Take the old roles away"]).await;
    server.select(host, "Pace", &["15"]).await;
    server.click(host, "Confirm").await;
    server.wait(15).await;
    assert_eq!(server.methods_during(15).await, ["POST", "PUT", "DELETE"]);
    server.wait(CEREMONY).await;
    assert!(cast[1..].iter().all(|player| player.roles() == [merged[0].id()]));
    assert!(!cast[0].has(&merged[0]));

    let show = async |options| server.command::<1>(&cast[1], "season show", options).await.text();
    assert_has(&show([("castlist", "Before the merge".into())]).await, "Morgan");
    let active = server.command(&cast[1], "season show", []).await.text();
    assert_has(&active, "Balboa");
    assert_has(&active, "castaway0005");
}

#[tokio::test]
async fn a_cast_is_found_among_2500_members() {
    let server = Server::start().await;
    let members = server.members(2500);
    let cast = [0, 996, 997, 1500, 2001, 2499].map(|index| members[index].clone());
    server.found_tribes(&cast).await;
    let tribes = server.roles(["Saboga", "Chapera"]);
    server.preview_swap(&tribes, "First tribes").await;
    server.click(&server.host, "Confirm").await;
    server.wait(CEREMONY).await;
    server.assert_each_revealed_once(6);
    assert!(cast.iter().all(|player| player.has(&tribes[0]) != player.has(&tribes[1])));
}

#[tokio::test]
async fn an_attached_castbot_file_is_downloaded_and_imported() {
    let server = Server::start().await;
    let [tribe] = server.roles(["Outcasts"]);
    server.members(1)[0].give(&tribe);
    let tribes = json!({ tribe.id().to_string(): { "castlist": "default" } });
    let file = json!({ server.guild.id().to_string(): { "players": {}, "tribes": tribes } });
    let file = Argument::file("playerData.json", file.to_string());
    server.command(&server.host, "season import", [("file", file)]).await;
    let castlist = server.command(&server.host, "season show", []).await.text();
    assert_has(&castlist, "Outcasts");
    assert_has(&castlist, "castaway0000");
}
