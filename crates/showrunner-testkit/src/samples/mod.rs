//! Sample messages, made by playing each game, so that they are what a bot really gets.

mod avalon_night;
mod rotation;
mod season_edits;
mod swaps;
mod tables;

use std::time::{Duration, UNIX_EPOCH};

use showrunner::{
    Announcement, ChannelId, Error, GuildId, GuildMember, GuildRole, Id, ManualClock,
    MemoryAnnouncer, MemoryRoster, MemoryStore, Showrunner,
};

use crate::Faults;

/// Several are markup somewhere, as players' names are.
const NAMES: [&str; 7] = ["Ana", "**Bo**", "<b>Cy</b>", "@everyone", "Inês", "{ $eli }", "若菜"];
const TRIBES: [&str; 3] = ["Reef", "Ember", "_Tide_"];

type Played<P, T> = Result<(), Error<P, T>>;

struct Studio<P, T> {
    show: Showrunner<P, T>,
    guild: GuildId,
    channel: ChannelId,
    host: P,
    players: [P; NAMES.len()],
    tribes: [T; TRIBES.len()],
    clock: ManualClock,
    faults: Faults,
}

impl<P: Id, T: Id> Studio<P, T> {
    /// Delivers everything that is due without a wait.
    async fn deliver(&self) -> Played<P, T> {
        self.show.run_due().await.map(drop)
    }

    /// Lets time pass until nothing more is due.
    async fn settle(&self) -> Played<P, T> {
        while let Some(next) = self.show.run_due().await? {
            self.clock.advance_to(next);
        }
        Ok(())
    }
}

/// Announcements of every kind, for testing an announcer of your own: each variant of `Message`,
/// and of the event that it holds. They are in the order of play, and some names look like markup.
///
/// `player` makes your ids from the numbers 1 to 8, and `tribe` from 1 to 3. The guild is `1` and
/// the channel `2`. A later release may give more, and others.
///
/// ```
/// use showrunner::{Announcement, Announcer, PortError};
///
/// struct Console;
///
/// impl Announcer<u64, String> for Console {
///     async fn announce(&self, news: &Announcement<u64, String>) -> Result<(), PortError> {
///         println!("{:?}: {:?}", news.audience, news.message);
///         Ok(())
///     }
/// }
///
/// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// for sample in showrunner_testkit::sample_announcements(|n| n, |n| format!("tribe-{n}")).await? {
///     Console.announce(&sample).await?;
/// }
/// # Ok(()) }
/// ```
///
/// # Errors
/// If two numbers give the same id, or an id cannot be stored.
pub async fn sample_announcements<P: Id, T: Id>(
    player: impl Fn(u64) -> P,
    tribe: impl Fn(u64) -> T,
) -> Result<Vec<Announcement<P, T>>, Error<P, T>> {
    let (announcer, roster, faults) = (MemoryAnnouncer::new(), MemoryRoster::new(), Faults::new());
    let clock = ManualClock::new(UNIX_EPOCH + Duration::from_hours(500_000));
    let ports = (faults.wrap(announcer.clone()), faults.wrap(roster.clone()));
    let show = Showrunner::builder(MemoryStore::new(), ports.0, ports.1);
    let studio = Studio {
        show: show.clock(clock.clone()).seed(1).build(),
        guild: GuildId::new(1),
        channel: ChannelId::new(2),
        host: player(8),
        players: [1, 2, 3, 4, 5, 6, 7].map(player),
        tribes: [1, 2, 3].map(tribe),
        clock,
        faults,
    };
    for (id, name) in studio.tribes.iter().zip(TRIBES) {
        roster.add_role(&studio.guild, GuildRole::new(id.clone(), name));
    }
    for (id, name) in studio.players.iter().zip(NAMES) {
        let member = GuildMember::new(id.clone(), name, [studio.tribes[0].clone()]);
        roster.add_member(&studio.guild, member);
    }
    Box::pin(studio.swaps(&roster)).await?;
    Box::pin(studio.season_edits()).await?;
    Box::pin(studio.avalon()).await?;
    Box::pin(studio.avalon_night()).await?;
    Box::pin(studio.rotations(&roster)).await?;
    Ok(announcer.take())
}
