//! Players who leave a draft: withdrawn by a host, or because they have left the game.
//!
//! The commit that eliminates a player only wakes the draft. Withdrawing them may take a search, or
//! complete the draft and so need the roster, and neither should hold up an elimination. Whatever
//! next loads the draft, be it the scheduler, a pick or a look, withdraws them first.

use showrunner_castlist::{Castlists, Status, SwapNumber};
use showrunner_swap::{Draft, Rule};

use super::{DraftEvent, Drafting};
use crate::engine::{Kind, Schedule, Transaction};
use crate::{Error, GuildId, Id, SwapError};

impl<P: Id, T: Id> Drafting<P, T> {
    /// Someone who has left the game and can be withdrawn. Captains come last, so that whoever
    /// takes over is still in. One with no pick has to wait until their tribe has one.
    fn next_leaver(&self, castlists: &Castlists<P, T>) -> Option<P> {
        let draft = &self.draft;
        if draft.turn().is_none() || *castlists.season().id() != self.pending.season {
            return None;
        }
        let captains = draft.captains().filter(|led| draft.picks().any(|pick| pick.1 == led.1));
        let mut players = draft.available().chain(draft.picks().chain(captains).map(|it| it.0));
        players.find(|it| !castlists.lineup().status(it).is_some_and(Status::is_in_game)).cloned()
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Wakes the draft of swap `number` if someone in it has left the game.
    pub(in crate::swaps) async fn brief_draft(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
        castlists: &Castlists<P, T>,
    ) -> Result<(), Error<P, T>> {
        let key = Kind::Draft.key(guild, number);
        let drafting = self.load_if_intact::<Drafting<P, T>>(&key).await?;
        if drafting.is_some_and(|drafting| drafting.next_leaver(castlists).is_some()) {
            self.reschedule(&key, Schedule::due(self.show().now())).await?;
        }
        Ok(())
    }

    /// Withdraws everyone who has left the game, and adds that to `events`.
    pub(super) async fn without_leavers(
        &mut self,
        guild: &GuildId,
        mut drafting: Drafting<P, T>,
        mut events: Vec<DraftEvent<P, T>>,
    ) -> Result<(Drafting<P, T>, Vec<DraftEvent<P, T>>), Error<P, T>> {
        let castlists = self.load_if_intact(&Kind::Castlists.key(guild, "")).await?;
        while let Some(leaver) = castlists.as_ref().and_then(|it| drafting.next_leaver(it)) {
            (drafting, _) = self.withdraw_player(guild, drafting, &leaver, &mut events).await?;
        }
        Ok((drafting, events))
    }

    /// Takes `player` out of a draft, and adds that to `events`. Gives the rules that were given up.
    pub(super) async fn withdraw_player(
        &mut self,
        guild: &GuildId,
        drafting: Drafting<P, T>,
        player: &P,
        events: &mut Vec<DraftEvent<P, T>>,
    ) -> Result<(Drafting<P, T>, Vec<Rule<P, T>>), Error<P, T>> {
        let led = drafting.draft.captains().position(|(captain, _)| captain == player);
        let leaver = player.clone();
        let withdraw =
            move |draft: &mut Draft<P, T>| draft.withdraw(&leaver).map_err(SwapError::Withdraw);
        let (drafting, given_up) = self.change_draft(guild, drafting, withdraw).await?;

        let new_captain = led.and_then(|tribe| drafting.draft.captains().nth(tribe));
        events.push(DraftEvent::Withdrawn {
            player: drafting.portrait(player),
            new_captain: new_captain.map(|seat| Box::new(drafting.seat(seat))),
            due: drafting.due().map(Box::new),
        });
        Ok((drafting, given_up))
    }
}
