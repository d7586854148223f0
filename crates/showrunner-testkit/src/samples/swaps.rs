//! Every message of a season's swaps.

use std::time::Duration;

use showrunner::castlist::{DEFAULT_UNDO_WINDOW, Trigger};
use showrunner::swap::{Digest, DraftOrder, Format, Randomness};
use showrunner::{Id, MemoryRoster, OVERDUE_AFTER, PortError, Roster, SwapRequest};

use super::{Played, Studio};
use crate::{Call, Fault};

impl<P: Id, T: Id> Studio<P, T> {
    fn request(&self) -> SwapRequest<P, T> {
        SwapRequest::new(self.host.clone(), self.channel.clone(), self.tribes[1..].to_vec())
            .archive_name("Day One")
            .pace(Duration::from_secs(1))
    }

    pub(super) async fn swaps(&self, roster: &MemoryRoster<P, T>) -> Played<P, T> {
        self.show.add_tribe(&self.guild, &self.tribes[0], None).await?;
        Box::pin(self.ceremonies()).await?;
        Box::pin(self.draft()).await?;
        Box::pin(self.verifiable_draws()).await?;
        Box::pin(self.held_plans(roster)).await
    }

    /// One with an exile, which is undone, and one that is blocked and cancelled.
    async fn ceremonies(&self) -> Played<P, T> {
        let Self { show, guild, host, .. } = self;
        let number = show.start_swap(guild, &self.request().format(Format::Exile)).await?;
        self.settle().await?;
        show.undo_swap(guild, number, host, DEFAULT_UNDO_WINDOW).await?;
        self.settle().await?;

        let number = show.start_swap(guild, &self.request()).await?;
        let refusal = PortError::refused("the bot may not give that role");
        self.faults.inject(Fault::fail(refusal).on(Call::Grant));
        self.settle().await?;
        show.cancel_ceremony(guild, number, host).await?;
        self.settle().await
    }

    async fn draft(&self) -> Played<P, T> {
        let Self { show, guild, host, players, .. } = self;
        let request = self.request();
        let draft = show.start_draft(guild, &request, &players[..2], DraftOrder::Snake).await?;
        show.pick_in_draft(guild, draft.number, 1, &players[0], &players[2]).await?;
        show.cancel_draft(guild, draft.number, host).await?;
        self.settle().await?;

        // In this one a pick is drawn, and then its captain is withdrawn.
        let limit = Duration::from_mins(5);
        let request = request.pick_time_limit(limit);
        let draft = show.start_draft(guild, &request, &players[..2], DraftOrder::Snake).await?;
        show.run_due().await?;
        self.clock.advance(limit);
        show.run_due().await?;
        show.withdraw_from_draft(guild, draft.number, &players[0]).await?;
        show.cancel_draft(guild, draft.number, host).await?;
        self.settle().await
    }

    /// One that is given up, and one that is played to its receipt.
    async fn verifiable_draws(&self) -> Played<P, T> {
        let Self { show, guild, host, players, .. } = self;
        let randomness = Randomness::SealedContributions(players[..2].to_vec());
        let number = show.commit_to_swap(guild, &self.request(), &randomness).await?.number;
        show.cancel_commitment(guild, number, host).await?;
        self.settle().await?;

        let draw = show.commit_to_swap(guild, &self.request(), &randomness).await?;
        let texts = || players.iter().zip(["coconut", "# not a heading"]);
        for (player, text) in texts() {
            let seal = Digest::seal(&draw.commitment, player, text);
            show.seal_contribution(guild, draw.number, player, seal).await?;
        }
        for (player, text) in texts() {
            show.contribute(guild, draw.number, player, text).await?;
        }
        self.settle().await
    }

    /// One that is overdue, one that is refused, and one that would deal in a doubtful player.
    async fn held_plans(&self, roster: &MemoryRoster<P, T>) -> Played<P, T> {
        let Self { show, guild, .. } = self;
        let soon = || Trigger::Time(show.now() + Duration::from_mins(1));
        show.plan_swap(guild, self.request().to_planned(soon(), None)?).await?;
        self.clock.advance(2 * OVERDUE_AFTER);
        self.settle().await?;

        show.plan_swap(guild, self.request().to_planned(soon(), None)?).await?;
        let refusal = PortError::refused("the bot may not post in that channel");
        self.faults.inject(Fault::fail(refusal).on(Call::CheckChannel));
        self.settle().await?;

        let castlists = show.castlists(guild).await?;
        let Some(tribe) = castlists.lineup().tribe_of(&self.players[0]) else { return Ok(()) };
        roster.revoke(guild, &self.players[0], tribe).await?;
        show.plan_swap(guild, self.request().to_planned(soon(), None)?).await?;
        self.settle().await?;
        Ok(roster.grant(guild, &self.players[0], tribe).await?)
    }
}
