//! The daily chores, on a paused clock.

use std::time::{Duration, UNIX_EPOCH};

use example_bot_support::upkeep;
use showrunner::{
    GuildId, ManualClock, MemoryAnnouncer, MemoryStore, NoRole, NoRoster, Showrunner,
};
use tokio::time::sleep;

const DAY: Duration = Duration::from_hours(24);

#[tokio::test(start_paused = true)]
async fn it_prunes_at_the_start_and_then_daily_what_ended_a_month_ago() {
    let clock = ManualClock::new(UNIX_EPOCH + 100 * DAY);
    let builder = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), NoRoster);
    let show: Showrunner<u64, NoRole> = builder.clock(clock.clone()).build();
    let [older, newer] = ["older", "newer"].map(GuildId::new);
    for (guild, days) in [(&older, 2), (&newer, 29)] {
        show.edit_form(guild, "panel", |form| *form = Some(1)).await.unwrap();
        clock.advance(days * DAY);
    }

    tokio::spawn(upkeep(show.clone()));
    sleep(DAY / 2).await;
    assert_eq!(show.guilds(None).await.unwrap(), [newer]);

    clock.advance(2 * DAY);
    sleep(DAY).await;
    assert_eq!(show.guilds(None).await.unwrap(), []);
}
