//! The binary, and the site's endpoints, on a real PostgreSQL. Each test has a schema of its own.

use std::process::{Command, Output};

use example_avalon_postgres::{Migration, Site, SiteError};
use showrunner_avalon::{MerlinMode, Oberon, Role, RoleConfig, SetupProblem, Sight};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

fn run(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-avalon-postgres"));
    command.env_remove("DATABASE_URL").args(arguments).output().unwrap()
}

struct Scratch {
    url: String,
    schema: String,
    site: Site,
}

impl Scratch {
    async fn new() -> Self {
        let url = std::env::var("SHOWRUNNER_POSTGRES_URL").expect("SHOWRUNNER_POSTGRES_URL is set");
        let schema = format!("avalon_test_{}", rand::random::<u64>());
        Self { site: Site::connect(&url, &schema).await.unwrap(), url, schema }
    }

    async fn migrated(players: usize) -> (Self, Vec<Uuid>) {
        let scratch = Self::new().await;
        scratch.site.migrate(Migration::Site).await.unwrap();
        scratch.site.migrate(Migration::SplitIntel).await.unwrap();
        let players = scratch.players(players).await;
        (scratch, players)
    }

    async fn players(&self, count: usize) -> Vec<Uuid> {
        let mut players = Vec::new();
        for number in 0..count {
            players
                .push(self.site.add_player(&format!("{number}'; DROP TABLE games")).await.unwrap());
        }
        players
    }

    async fn deal(&self, config: RoleConfig, players: &[Uuid]) -> Result<Uuid, SiteError> {
        self.site.deal(self.site.add_room(config).await?, players).await
    }

    async fn count(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(&self.site.pool).await.unwrap()
    }

    async fn execute(&self, sql: impl Into<String>) {
        sqlx::raw_sql(AssertSqlSafe(sql.into())).execute(&self.site.pool).await.unwrap();
    }

    async fn remove(self) {
        self.execute(format!("DROP SCHEMA {} CASCADE", self.schema)).await;
    }
}

fn split_intel() -> RoleConfig {
    RoleConfig::new().merlin_mode(MerlinMode::SplitIntel)
}

#[test]
fn it_says_what_is_missing_or_wrong_before_it_connects() {
    let hostile = ["--database-url", "not a url", "--schema", "a\"; DROP SCHEMA public"];
    for (arguments, reason) in [(&[][..], "--database-url"), (&hostile, "a schema's name")] {
        let output = run(arguments);
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: set SHOWRUNNER_POSTGRES_URL"]
async fn the_binary_runs_twice_on_one_database() {
    let scratch = Scratch::new().await;
    for _ in 0..2 {
        let output = run(&["--database-url", &scratch.url, "--schema", &scratch.schema]);
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{output:?}");
        for part in ["Ada is still Merlin", "\"certainEvil\"", "Asked too early"] {
            assert!(text.contains(part), "{text}");
        }
        assert_eq!(text.matches("🔀 Mixed Group").count(), 2);
    }
    scratch.remove().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: set SHOWRUNNER_POSTGRES_URL"]
async fn the_migration_adds_everything_once_and_an_earlier_row_loads() {
    let scratch = Scratch::new().await;
    let site = &scratch.site;
    site.migrate(Migration::Site).await.unwrap();
    let players = scratch.players(5).await;
    let insert = sqlx::query_scalar(include_str!("../../sql/earlier_game.sql"));
    let earlier = insert.bind(&players).fetch_one(&site.pool).await.unwrap();

    let migrate = || site.migrate(Migration::SplitIntel);
    tokio::try_join!(migrate(), migrate(), migrate()).unwrap();
    let columns = "SELECT count(*) FROM pg_attribute
        WHERE attrelid = 'games'::regclass AND attname LIKE 'split_intel%' AND NOT attnotnull";
    let keys = "SELECT count(*) FROM pg_constraint WHERE conrelid = 'games'::regclass
        AND confrelid = 'players'::regclass AND conname LIKE '%split_intel%'";
    let partial =
        "SELECT count(*) FROM pg_index WHERE indrelid = 'games'::regclass AND indpred IS NOT NULL";
    assert_eq!(scratch.count(columns).await, 3);
    assert_eq!((scratch.count(keys).await, scratch.count(partial).await), (2, 2));

    scratch
        .execute(r#"UPDATE rooms SET role_config = '{"merlin_split_intel_enabled": true}'"#)
        .await;
    let merlin = site.role(earlier, players[0]).await.unwrap();
    assert!(merlin.split_intel.is_none());
    assert!(
        matches!(merlin.view.sight, Sight::Evil { players: seen, .. } if *seen == players[3..])
    );
    scratch.remove().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: set SHOWRUNNER_POSTGRES_URL"]
async fn only_merlin_is_served_the_columns_until_the_game_is_over() {
    let (scratch, players) = Scratch::migrated(7).await;
    let site = &scratch.site;
    let game = scratch.deal(split_intel().evil_ring(true), &players).await.unwrap();
    let select = "SELECT split_intel_certain_evil_ids, split_intel_mixed_evil_id,
        split_intel_mixed_good_id FROM games";
    let (certain, evil, good): (Vec<Uuid>, Uuid, Uuid) =
        sqlx::query_as(select).fetch_one(&site.pool).await.unwrap();
    let pair: Vec<Uuid> = players.iter().copied().filter(|id| [evil, good].contains(id)).collect();

    for &player in &players {
        let served = site.role(game, player).await.unwrap();
        assert_eq!(served.split_intel.is_some(), served.view.role == Role::Merlin);
        if let Some(seen) = served.split_intel {
            assert_eq!(seen.certain_evil.iter().map(|p| p.id).collect::<Vec<_>>(), certain);
            assert_eq!(seen.mixed_intel.iter().map(|p| p.id).collect::<Vec<_>>(), pair);
        }
    }
    assert!(matches!(site.role(game, Uuid::nil()).await, Err(SiteError::NotSeated)));
    assert!(matches!(site.game_over(game).await, Err(SiteError::NotOver)));

    site.finish(game).await.unwrap();
    let revealed = site.game_over(game).await.unwrap();
    assert_eq!(revealed.columns.split_intel_mixed_evil_id, Some(evil));
    let marked = revealed.players.iter().filter(|player| player.was_mixed_group);
    assert_eq!(marked.map(|player| player.id).collect::<Vec<_>>(), pair);
    scratch.remove().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: set SHOWRUNNER_POSTGRES_URL"]
async fn a_refused_deal_stores_nothing_and_contradictory_columns_are_not_served() {
    let (scratch, players) = Scratch::migrated(5).await;
    let blocked = split_intel().mordred(true).oberon(Some(Oberon::Chaos));
    let refusal = scratch.deal(blocked, &players).await.unwrap_err();
    assert!(refusal.to_string().contains("Cannot use Split Intel Mode"), "{refusal}");
    let with_a_stranger = [&players[..4], &[Uuid::nil()]].concat();
    assert!(scratch.deal(split_intel(), &with_a_stranger).await.is_err());
    assert_eq!(scratch.count("SELECT count(*) FROM games").await, 0);

    let game = scratch.deal(split_intel(), &players).await.unwrap();
    scratch.execute("UPDATE games SET split_intel_mixed_good_id = split_intel_mixed_evil_id").await;
    let Err(SiteError::Setup(error)) = scratch.site.role(game, players[0]).await else { panic!() };
    assert_eq!(error.problems(), [SetupProblem::InvalidMixedGood]);
    scratch.remove().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: set SHOWRUNNER_POSTGRES_URL"]
async fn melrons_false_groups_are_stored_and_shown_as_merlins_are() {
    let (scratch, players) = Scratch::migrated(7).await;
    scratch.site.migrate(Migration::Draws).await.unwrap();
    let game = scratch.deal(split_intel().role(Role::Melron, true), &players).await.unwrap();
    let mut with_groups = 0;
    for &player in &players {
        let reveal = scratch.site.role(game, player).await.unwrap();
        assert_eq!(reveal.view.role == Role::Merlin, reveal.split_intel.is_some());
        with_groups += usize::from(reveal.split_intel.is_some());
    }
    assert_eq!(with_groups, 2);
    scratch.site.finish(game).await.unwrap();
    assert_eq!(scratch.site.game_over(game).await.unwrap().draws.false_sights.len(), 1);
    scratch.remove().await;
}
