//! Databases that an earlier build wrote, opened and played to the end.

use std::collections::BTreeSet;
use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use showrunner::avalon::Role::{Assassin, Merlin, Minion, Morgana, Percival, Servant};
use showrunner::castlist::SwapNumber;
use showrunner::{
    AnyStore, AvalonEvent, CeremonyEvent, CeremonyState, ChannelId, Clock, GuildId, ManualClock,
    MemoryAnnouncer, MemoryRoster, Message, RotationEvent, Showrunner, Store,
};
use showrunner_trials::{PLAYERS, SEATS, Show, castaway, play_next, sqlite_url};
use sqlx::{Connection, Executor, PgConnection};

use crate::postgres_url;

const GUILDS: [&str; 6] = ["avalon", "ceremony", "commitment", "draft", "plan", "rotation"];

const KINDS: [&str; 12] = [
    "alarm",
    "avalon",
    "castlists",
    "ceremony",
    "commitment",
    "desk",
    "draft",
    "form",
    "outbox",
    "progress",
    "rotation",
    "template",
];

pub(crate) struct Resumed {
    pub(crate) show: Show,
    pub(crate) announcer: MemoryAnnouncer<u64, u64>,
    clock: ManualClock,
}

impl Resumed {
    pub(crate) async fn new(store: AnyStore) -> Self {
        let (roster, announcer) = (MemoryRoster::new(), MemoryAnnouncer::new());
        let mut kinds = BTreeSet::new();
        for guild in GUILDS.map(GuildId::new) {
            PLAYERS.for_each(|player| roster.add_member(&guild, castaway(player)));
            let records = store.list(&guild, None).await.unwrap();
            kinds.extend(records.iter().map(|record| record.key().kind().to_owned()));
        }
        assert_eq!(Vec::from_iter(kinds), KINDS);
        let clock = ManualClock::new(UNIX_EPOCH + Duration::from_mins(30_000_001));
        let builder = Showrunner::builder(store, announcer.clone(), roster);
        Self { show: builder.clock(clock.clone()).seed(2).build(), announcer, clock }
    }

    /// Lets time pass, and gives what `guild` has been told since the database was opened.
    pub(crate) async fn wait(&self, time: Duration, guild: &GuildId) -> Vec<Message<u64, u64>> {
        let end = self.clock.now() + time;
        while let Some(next) = self.show.run_due().await.unwrap().filter(|next| *next <= end) {
            self.clock.advance_to(next);
        }
        let theirs = self.announcer.announcements().into_iter().filter(|it| it.guild == *guild);
        theirs.map(|announcement| announcement.message).collect()
    }

    /// The tribes after a guild's first swap, which must be finished.
    async fn tribes(&self, guild: &GuildId) -> [Vec<u64>; 2] {
        assert_eq!(
            self.show.ceremony(guild, SwapNumber::new(1)).await.unwrap().state,
            CeremonyState::Finished
        );
        let castlists = self.show.castlists(guild).await.unwrap();
        assert_eq!(castlists.archives().next().unwrap().name(), "Original");
        [20, 21].map(|tribe| castlists.lineup().members(&tribe).copied().collect())
    }

    async fn ceremony(&self) {
        let guild = GuildId::new("ceremony");
        let reveal = |message| match message {
            Message::Ceremony {
                event: CeremonyEvent::Reveal { position: number, player, tribe, .. },
                ..
            } => Some((number, player.id, tribe.id)),
            _ => None,
        };
        let messages = self.wait(Duration::from_mins(5), &guild).await;
        let reveals: Vec<_> = messages.into_iter().filter_map(reveal).collect();
        assert_eq!(reveals, [(3, 4, 20), (4, 0, 21), (5, 1, 20), (6, 5, 21)]);
        assert_eq!(self.tribes(&guild).await, [[1, 3, 4], [0, 2, 5]]);
        let first =
            self.announcer.announcements().into_iter().find(|it| it.guild == guild).unwrap();
        assert!(first.earlier_attempt.is_some(), "the reveal in flight is not marked");
    }

    async fn avalon(&self) {
        let guild = GuildId::new("avalon");
        let id =
            self.show.avalon_table(&guild, &ChannelId::new("table")).await.unwrap().unwrap().id;
        assert_eq!(self.wait(Duration::ZERO, &guild).await, [], "the rate limit is forgotten");
        let mut roles = Vec::new();
        for player in SEATS {
            roles.push(self.show.avalon_seat(&guild, &id, &player).await.unwrap().role.role);
        }
        assert_eq!(
            roles,
            [
                Servant, Servant, Minion, Servant, Minion, Merlin, Assassin, Morgana, Servant,
                Percival
            ]
        );
        let mut moves = 0;
        while play_next(&self.show, &guild, &id).await.unwrap() {
            moves += 1;
        }
        // Six votes and four cards, the Lady, a whole third quest, and the assassination.
        assert_eq!(moves, 10 + 1 + 15 + 1);
        let last = self.wait(Duration::from_mins(10), &guild).await.pop();
        assert!(matches!(last, Some(Message::Avalon { event: AvalonEvent::Ended(_), .. })));
    }

    async fn draft(&self) {
        let guild = GuildId::new("draft");
        let mut draft = self.show.draft(&guild, SwapNumber::new(1)).await.unwrap();
        while let Some(due) = draft.due {
            let (captain, player) = (due.captain.id, draft.available[0].id);
            draft = self
                .show
                .pick_in_draft(&guild, SwapNumber::new(1), due.position, &captain, &player)
                .await
                .unwrap();
        }
        self.wait(Duration::from_mins(5), &guild).await;
        assert_eq!(self.tribes(&guild).await, [[0, 2, 5], [1, 3, 4]]);
    }

    async fn commitment(&self) {
        let guild = GuildId::new("commitment");
        self.show.contribute(&guild, SwapNumber::new(1), &1, "machete").await.unwrap();
        self.wait(Duration::from_mins(5), &guild).await;
        assert_eq!(self.tribes(&guild).await, [[1, 4, 5], [0, 2, 3]]);
    }

    async fn rotation(&self) {
        let guild = GuildId::new("rotation");
        let holder = |message| match message {
            Message::Rotation { event: RotationEvent::Turn(turn), .. } => {
                Some(turn.holders[0].player)
            }
            _ => None,
        };
        let messages = self.wait(Duration::from_hours(3), &guild).await;
        assert_eq!(messages.into_iter().filter_map(holder).collect::<Vec<_>>(), [2, 0, 1]);
        let table = self.show.rotation_table(&guild, &ChannelId::new("easel")).await.unwrap();
        self.show.end_rotation(&guild, &table.unwrap().id).await.unwrap();
    }

    async fn plan(&self) {
        let guild = GuildId::new("plan");
        let form: Option<String> = self.show.form(&guild, "panel").await.unwrap();
        assert_eq!(form.as_deref(), Some("half filled"));
        self.wait(Duration::from_hours(25), &guild).await;
        // The template leaves one of the five who are still in the game over.
        assert_eq!(self.tribes(&guild).await.map(|tribe| tribe.len()), [2, 2]);
    }
}

async fn plays_to_the_end(url: &str) {
    let resumed = Resumed::new(showrunner_store::open(url).await.unwrap()).await;
    resumed.ceremony().await;
    resumed.avalon().await;
    resumed.draft().await;
    resumed.commitment().await;
    resumed.rotation().await;
    resumed.plan().await;
    assert_eq!(resumed.show.run_due().await.unwrap(), None);
}

#[tokio::test]
async fn the_first_sqlite_file_plays_to_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot.db");
    fs::write(&file, include_bytes!("../fixtures/sqlite-1.db")).unwrap();
    Box::pin(plays_to_the_end(&sqlite_url(&file))).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn the_first_postgres_dump_plays_to_the_end() {
    let url = postgres_url("fixture").await;
    let dump = include_str!("../fixtures/postgres-1.sql").replace(" public.", " trial_fixture.");
    let mut connection = PgConnection::connect(&url).await.unwrap();
    connection.execute(sqlx::AssertSqlSafe(dump)).await.unwrap();
    Box::pin(plays_to_the_end(&url)).await;
}
