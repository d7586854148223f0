//! Every message of a rotation.

use std::time::Duration;

use showrunner::rotation::{
    Command, Length, Role, RotationSetup, RulesSetup, Timer, Trigger, Turn,
};
use showrunner::{Id, MemoryRoster, RotationRequest};

use super::{Played, Studio};

impl<P: Id, T: Id> Studio<P, T> {
    /// A plain rotation that is ended, and a game that runs its length.
    pub(super) async fn rotations(&self, roster: &MemoryRoster<P, T>) -> Played<P, T> {
        let Self { show, guild, players, .. } = self;
        let timer = Trigger::Time(Duration::from_mins(1));
        let rules = RulesSetup::new().role(Role::rotating("drawer", 1)).trigger(timer);
        let id = &show.open_rotation(guild, &self.table_of(rules.clone(), players.len())).await?.id;
        for command in [Command::Advance(Turn::new(1)), Command::Pause, Command::Resume] {
            show.play_rotation(guild, id, &command).await?;
        }
        show.end_rotation(guild, id).await?;
        self.settle().await?;

        let game = rules.length(Length::Rounds(5)).pause_when_idle(true).explain_turns(true);
        let id =
            &show.open_rotation(guild, &self.table_of(game, 3).unseat_departed(true)).await?.id;
        let leaver = roster.member(guild, &players[1]);
        roster.remove_member(guild, &players[1]);
        let points = vec![(players[2].clone(), 3)];
        for command in
            [Command::Restart(Turn::new(1), Timer::Restarts), Command::Award(Turn::new(2), points)]
        {
            show.play_rotation(guild, id, &command).await?;
        }
        self.settle().await?;
        show.play_rotation(guild, id, &Command::Resume).await?;
        if let Some(member) = leaver {
            roster.add_member(guild, member);
        }
        self.settle().await
    }

    fn table_of(&self, rules: RulesSetup, players: usize) -> RotationRequest<P, T> {
        let rules = rules.check().expect("these rules are valid");
        let setup = RotationSetup::new(rules).players(self.players[..players].to_vec());
        RotationRequest::new(self.host.clone(), self.channel.clone(), setup)
    }
}
