//! A ceremony's steps as events for the bot's hooks.

use showrunner_swap::{Next, Step};

use super::{Running, Staged};
use crate::engine::Transaction;
use crate::{Audience, Error, GuildId, Id, Message};

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Raises the step that `before` stands at, which this commit moves past, if it is a message.
    pub(super) async fn raise_step(
        &mut self,
        guild: &GuildId,
        staged: &Staged<P, T>,
        before: &Running<P>,
    ) -> Result<(), Error<P, T>> {
        if self.show().hooks().is_empty() {
            return Ok(());
        }
        let mut ceremony = staged.ceremony(before)?;
        // A host may have paused while the step was in flight, and a paused ceremony names no step.
        ceremony.resume()?;
        let next = match ceremony.next(self.show().now()) {
            Next::Wait(until) => ceremony.next(until),
            next => next,
        };
        let (Next::Do(_, Step::Announce(cue)) | Next::Blocked { step: Step::Announce(cue), .. }) =
            next
        else {
            return Ok(());
        };
        let Some(event) = staged.event(&cue, &ceremony, before) else { return Ok(()) };
        let audience = Audience::Channel(staged.channel.clone());
        let message = Message::Ceremony { number: staged.number, event };
        self.raise(guild, vec![(&audience, &message)]).await
    }
}
