//! One guild's trouble stays its own, shows, and has a way out.

mod hooks;
mod hosts;
mod lanes;
mod leftovers;
mod mixed;
mod ports;
mod scale;
mod simulated;

use std::future::pending;
use std::time::Duration;

use showrunner::avalon::{Card, Move, Prompt, RoleConfig, Vote};
use showrunner::rotation::{Role, RotationSetup, RulesSetup, Trigger};
use showrunner::{
    AvalonId, AvalonRequest, Backlog, CeremonyStatus, ChannelId, GuildId, PortError,
    RotationRequest, Showrunner,
};
use showrunner_testkit::{Call, Fault};

use crate::camp::{Camp, FIRST, quiesce};

type Show = Showrunner<u64, u64>;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_mins(1);
const DAY: Duration = Duration::from_hours(24);
const BRUSH: u64 = 50;

fn refusal() -> Fault {
    Fault::fail(PortError::refused("no access"))
}

fn outage() -> Fault {
    Fault::fail(PortError::retry("bad gateway"))
}

impl Camp {
    async fn spawn_scheduler(&self) {
        tokio::spawn(self.show.scheduler(pending::<()>()));
        quiesce(&[&self.faults]).await;
    }

    /// Lets a spawned scheduler work through `steps` moves of the clock.
    async fn pass(&self, steps: u32, step: Duration) {
        quiesce(&[&self.faults]).await;
        for _ in 0..steps {
            self.clock.advance(step);
            quiesce(&[&self.faults]).await;
        }
    }

    /// Does whatever comes due in the next `time`.
    async fn run_for(&self, time: Duration) {
        let end = self.show.now() + time;
        while let Some(next) = self.show.run_due().await.unwrap().filter(|next| *next <= end) {
            self.clock.advance_to(next);
        }
        self.clock.advance_to(end);
    }

    async fn status(&self) -> CeremonyStatus<u64, u64> {
        self.show.ceremony(&self.guild, FIRST).await.unwrap()
    }

    async fn backlogs(&self) -> Vec<Backlog> {
        self.show.backlogs(&self.guild).await.unwrap()
    }

    fn count(&self, call: Call) -> usize {
        self.faults.calls().into_iter().filter(|made| *made == call).count()
    }
}

async fn open_lobby(show: &Show, guild: &GuildId) -> AvalonId {
    let request = AvalonRequest::new(1, ChannelId::new("table"), RoleConfig::new());
    show.open_avalon(guild, &request).await.unwrap().id
}

/// A game of players 1 to 5.
async fn deal(show: &Show, guild: &GuildId) -> AvalonId {
    let game = open_lobby(show, guild).await;
    for player in 2..=5 {
        show.join_avalon(guild, &game, &player).await.unwrap();
    }
    show.start_avalon(guild, &game).await.unwrap();
    game
}

/// Has everyone who is asked for a move make one, and says how many did. Four teams are rejected
/// before each quest, to make the game long.
async fn go_round(show: &Show, guild: &GuildId, game: &AvalonId) -> usize {
    let mut moves = 0;
    for player in 1..=5 {
        let seat = show.avalon_seat(guild, game, &player).await.unwrap();
        let action = match seat.prompt {
            Some(Prompt::Propose(size)) => Move::Propose((1..).take(size).collect()),
            Some(Prompt::Vote) if seat.public.rejections < 4 => Move::Vote(Vote::Reject),
            Some(Prompt::Vote) => Move::Vote(Vote::Approve),
            Some(Prompt::Quest(_)) => Move::Quest(Card::Success),
            Some(Prompt::Assassinate(others)) => Move::Assassinate(others[0]),
            _ => continue,
        };
        show.play_avalon(guild, game, &player, seat.public.step, &action).await.unwrap();
        moves += 1;
    }
    moves
}

fn turns_of_a_minute() -> RulesSetup {
    RulesSetup::new().role(Role::rotating("drawer", 1)).trigger(Trigger::Time(MINUTE))
}

/// Players 1 to 3 pass the [`BRUSH`] on.
fn rotation(rules: RulesSetup) -> RotationRequest<u64, u64> {
    let setup = RotationSetup::new(rules.check().unwrap()).players(1..=3);
    RotationRequest::new(1, ChannelId::new("easel"), setup).holder_role(BRUSH)
}
