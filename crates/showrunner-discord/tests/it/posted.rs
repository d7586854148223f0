//! Buttons stay in Discord across releases, and panels in the store, so both keep their meaning.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use showrunner::{GuildId, MemoryStore, PortError, Showrunner};
use showrunner_discord::{Call, Discord, Interaction, Response, Router, Show, Transport};

/// Every id in the fixtures was shown to `USER`, or to all of `GUILD`.
const GUILD: &str = "100000000000000001";
const USER: &str = "300000000000000001";

/// Keeps what is sent. The local Discord makes ids of its own, and the seals depend on these.
#[derive(Default)]
struct Sent(Mutex<Vec<String>>);

impl Transport for Sent {
    async fn send(&self, call: &Call) -> Result<Response, PortError> {
        self.0.lock().unwrap().extend(call.secret_body().map(str::to_owned));
        Ok(Response::new(200, json!({ "id": GUILD, "owner_id": USER, "roles": [] }).to_string()))
    }
}

fn bot() -> (Arc<Sent>, Show, Router) {
    let sent = Arc::new(Sent::default());
    let discord = Discord::new(sent.clone());
    let show = Showrunner::builder(MemoryStore::new(), discord.clone(), discord.clone()).build();
    (sent, show.clone(), Router::new(show, discord))
}

/// What the bot sends when an administrator clicks `custom_id`.
async fn click(sent: &Sent, router: &Router, custom_id: &str) -> Vec<String> {
    let click = json!({
        "id": "2", "application_id": "1", "type": 3, "token": "t", "message": {},
        "guild_id": GUILD, "channel_id": "4",
        "member": { "user": { "id": USER }, "permissions": "8" },
        "data": { "custom_id": custom_id },
    });
    router.handle(Interaction::from_json(click.to_string()).unwrap()).await;
    std::mem::take(&mut sent.0.lock().unwrap())
}

pub(crate) fn files_under(folder: &str) -> Vec<PathBuf> {
    let (mut paths, mut files) = (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)], vec![]);
    while let Some(path) = paths.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => files.push(path),
        }
    }
    files
}

/// Whole ids, one a line. A new action goes in a file that has not been released.
fn posted_ids() -> Vec<String> {
    let files = files_under("tests/fixtures").into_iter();
    let files = files.filter(|path| path.to_string_lossy().contains("custom-ids-"));
    let text: Vec<String> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    text.iter().flat_map(|file| file.lines()).map(str::to_owned).collect()
}

#[tokio::test]
async fn every_posted_id_still_opens_as_an_action() {
    let (sent, _, router) = bot();
    let ids = posted_ids();
    assert!(ids.len() >= 132);
    for id in ids {
        // An id that cannot be read is refused at once. Any other is deferred, or opens a modal.
        let first: Value = serde_json::from_str(&click(&sent, &router, &id).await[0]).unwrap();
        assert!(matches!(first["type"].as_u64(), Some(6 | 9)), "{id} is refused: {first}");
    }
}

/// The actions are private and serde cannot list them, so this reads rustfmt's layout of them.
#[test]
fn every_action_has_a_posted_id() {
    let word = |text: &str| text.split(|c: char| !c.is_alphanumeric()).next().unwrap().to_owned();
    let (ids, mut areas, mut missing) = (posted_ids(), 0, Vec::new());
    for path in files_under("../showrunner-screens/src/areas") {
        let source = fs::read_to_string(path).unwrap();
        if !source.contains(" Action for ") {
            continue;
        }
        for item in source.split("Serialize, Deserialize)]\n").skip(1) {
            let Some((_, name)) = item.lines().next().unwrap().split_once("enum ") else {
                continue;
            };
            // An enum that is only nested in actions has no area of its own.
            let name = word(name);
            let declared = [format!(" Action for {name}"), format!("\n    {name}")];
            let area = declared.iter().flat_map(|start| source.split(start.as_str()).skip(1));
            let area = area.filter(|rest| rest.starts_with([' ', '<'])).find_map(|rest| {
                rest.lines()
                    .take(2)
                    .find_map(|line| line.split_once(" = \""))
                    .map(|(_, it)| word(it))
            });
            areas += usize::from(area.is_some());
            let prefix = area.map_or("sr:".to_owned(), |area| format!("sr:{area}:"));
            // No control asks for a variant that is not serialised.
            let item = item.replace("#[serde(skip)]\n    ", "skipped_");
            let lines = item.lines().take_while(|line| *line != "}");
            let variants = lines.filter_map(|line| line.strip_prefix("    ")).map(word);
            for variant in variants.filter(|variant| variant.starts_with(char::is_uppercase)) {
                let quoted = format!("\"{variant}\"");
                if !ids.iter().any(|id| id.starts_with(&prefix) && id.contains(&quoted)) {
                    missing.push(format!("{name}::{variant}"));
                }
            }
        }
    }
    assert!(areas >= 19, "only {areas} areas were found");
    assert!(
        missing.is_empty(),
        "add an id to a new tests/fixtures/custom-ids-*.txt for {missing:?}"
    );
}

#[tokio::test]
async fn a_stored_panel_is_read_back_and_a_newer_one_is_not() {
    let (sent, show, router) = bot();
    let (guild, key) = (GuildId::new(GUILD), format!("discord-swap-{USER}"));
    let mut panel: Value =
        serde_json::from_str(include_str!("../fixtures/swap-panel-1.json")).unwrap();
    show.edit_form(&guild, &key, |form| *form = Some(panel.clone())).await.unwrap();

    let rules = click(&sent, &router, r#"sr:rule:m515331dd:{"Show":1930214763}"#).await.concat();
    for part in ["**Sizes:** 7, 6", "Buff draw", "<@&200000000000000002>", "300000000000000003"] {
        assert!(rules.contains(part), "{part} is not in {rules}");
    }

    // Choosing nobody to leave out changes that and the revision, and no other byte.
    click(&sent, &router, r#"sr:rule:m515331dd:{"LeaveOut":1930214763}"#).await;
    (panel["left_out"], panel["revision"]) = (json!([]), json!(7));
    assert_eq!(show.form(&guild, &key).await.unwrap(), Some(panel.clone()));

    panel["format"] = json!(99);
    show.edit_form(&guild, &key, |form| *form = Some(panel.clone())).await.unwrap();
    let refusal = click(&sent, &router, r#"sr:rule:m515331dd:{"Show":1930214763}"#).await.concat();
    assert!(refusal.contains("out of date"), "{refusal}");
}

#[test]
fn an_id_of_zero_is_no_input_but_loads_once_saved() {
    use showrunner_discord::UserId;

    assert!("0".parse::<UserId>().is_err());
    let saved = serde_json::to_string(&UserId::new(0)).unwrap();
    assert_eq!(serde_json::from_str::<UserId>(&saved).unwrap(), UserId::new(0));
}
