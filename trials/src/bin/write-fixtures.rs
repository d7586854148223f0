//! Writes a SQLite file and a PostgreSQL dump with every kind of record in mid-play.
//!
//! The argument numbers the pair. A pair that has been released is never written again.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

use showrunner::castlist::{PlannedSwap, SwapEffect, SwapNumber, Trigger};
use showrunner::rotation::{self, Role, RotationSetup, RulesSetup, Turn};
use showrunner::swap::{DraftOrder, OddPlayers, Randomness, TemplateSetup};
use showrunner::{
    ChannelId, Clock, GuildId, ManualClock, MemoryAnnouncer, MemoryRoster, PortError,
    RotationRequest, Showrunner, Store,
};
use showrunner_store::{PostgresStore, SqliteStore};
use showrunner_testkit::{Call, Fault, Faults};
use showrunner_trials::{
    Cluster, Fallible, HOST, PLAYERS, Show, cast, castaway, deal, output_of, play_next, request,
};

const PACE: Duration = Duration::from_secs(15);

struct Camp {
    show: Show,
    roster: MemoryRoster<u64, u64>,
    clock: ManualClock,
    faults: Faults,
}

impl Camp {
    fn new(store: impl Store) -> Self {
        let clock = ManualClock::new(UNIX_EPOCH + Duration::from_hours(500_000));
        let (roster, faults) = (MemoryRoster::new(), Faults::new());
        let builder =
            Showrunner::builder(store, faults.wrap(MemoryAnnouncer::new()), roster.clone());
        let show = builder.clock(clock.clone()).seed(1).process_name("shard 0").build();
        Self { show, roster, clock, faults }
    }

    async fn guild(&self, name: &str) -> Fallible<GuildId> {
        let guild = GuildId::new(name);
        for player in PLAYERS {
            self.roster.add_member(&guild, castaway(player));
        }
        cast(&self.show, &guild).await?;
        Ok(guild)
    }

    async fn draft_after_one_pick(&self) -> Fallible {
        let guild = self.guild("draft").await?;
        let draft =
            self.show.start_draft(&guild, &request(PACE), &[0, 1], DraftOrder::Snake).await?;
        let due = draft.due.ok_or("no pick is due")?;
        self.show
            .pick_in_draft(&guild, SwapNumber::new(1), due.position, &due.captain.id, &2)
            .await?;
        Ok(())
    }

    async fn commitment_after_one_contribution(&self) -> Fallible {
        let guild = self.guild("commitment").await?;
        self.show
            .commit_to_swap(&guild, &request(PACE), &Randomness::Contributions(vec![0, 1]))
            .await?;
        self.show.contribute(&guild, SwapNumber::new(1), &0, "coconut").await?;
        Ok(())
    }

    async fn planned_swap_with_a_template_and_a_form(&self) -> Fallible {
        let guild = self.guild("plan").await?;
        let template =
            TemplateSetup::new("One sits out").odd_players(OddPlayers::LeftOver).check()?;
        self.show.save_template(&guild, &template).await?;
        self.show.edit_castlists(&guild, |castlists| castlists.eliminate([5])).await?;
        let trigger = Trigger::Time(self.clock.now() + Duration::from_hours(24));
        let effect = SwapEffect::replace("Original".parse()?).vanity(true);
        let swap = PlannedSwap::new(trigger, HOST, vec![20, 21], effect);
        self.show.plan_swap(&guild, swap.channel("camp").template("One sits out")).await?;
        self.show.edit_form(&guild, "panel", |form| *form = Some("half filled".to_owned())).await?;
        Ok(())
    }

    async fn rotation_in_its_second_turn(&self) -> Fallible {
        let guild = self.guild("rotation").await?;
        let hourly = rotation::Trigger::Time(Duration::from_hours(1));
        let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).trigger(hourly).check()?;
        let setup = RotationSetup::new(rules).players(0..3);
        let request = RotationRequest::new(0, ChannelId::new("easel"), setup).holder_role(50);
        let id = self.show.open_rotation(&guild, &request).await?.id;
        self.show.play_rotation(&guild, &id, &rotation::Command::Advance(Turn::new(1))).await?;
        Ok(())
    }

    /// In the second quest's vote, with messages that wait out a rate limit.
    async fn avalon_in_a_vote(&self) -> Fallible {
        let guild = GuildId::new("avalon");
        let id = deal(&self.show, &guild).await?;
        for _ in 0..19 {
            self.show.run_due().await?;
            play_next(&self.show, &guild, &id).await?;
        }
        let limit = PortError::retry("rate limited").after(Duration::from_mins(10));
        self.faults.inject(Fault::fail(limit).on(Call::Announce).in_guild(&guild));
        self.show.run_due().await?;
        Ok(())
    }

    /// The process dies, holding the lease, as it posts the third reveal.
    async fn ceremony_in_a_crash(&self) -> Fallible {
        let guild = self.guild("ceremony").await?;
        self.show.start_swap(&guild, &request(PACE)).await?;
        self.faults.inject(Fault::hang().on(Call::Announce).in_guild(&guild).skip(3));
        loop {
            tokio::select! {
                next = self.show.run_due() => self.clock.advance_to(next?.ok_or("it finished")?),
                () = self.faults.hung() => return Ok(()),
            }
        }
    }

    async fn fill(self) -> Fallible {
        self.draft_after_one_pick().await?;
        self.commitment_after_one_contribution().await?;
        self.planned_swap_with_a_template_and_a_form().await?;
        self.rotation_in_its_second_turn().await?;
        self.avalon_in_a_vote().await?;
        self.ceremony_in_a_crash().await
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible {
    let number = std::env::args().nth(1).and_then(|number| number.parse::<u32>().ok());
    let number = number.ok_or("give the number of the pair to write")?;
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");

    let folder = tempfile::tempdir()?;
    let store = SqliteStore::open(folder.path().join("bot.db")).await?;
    Box::pin(Camp::new(store.clone()).fill()).await?;
    store.close().await;
    fs::copy(folder.path().join("bot.db"), fixtures.join(format!("sqlite-{number}.db")))?;

    let cluster = Cluster::start()?;
    Box::pin(Camp::new(PostgresStore::connect(cluster.url()).await?).fill()).await?;
    let options = ["--inserts", "--no-owner", "--no-privileges", cluster.url()];
    let dump = output_of(Command::new("pg_dump").args(options))?;
    // Without psql's own commands, any client can restore it.
    let sql = dump.lines().filter(|line| !line.starts_with('\\'));
    let sql = sql.flat_map(|line| [line, "\n"]).collect::<String>();
    Ok(fs::write(fixtures.join(format!("postgres-{number}.sql")), sql)?)
}
