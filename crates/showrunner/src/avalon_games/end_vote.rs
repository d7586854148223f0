//! Ending a game by majority.

use super::stored::Stage;
use super::{AvalonClosure, AvalonEvent, AvalonId, EndVote};
use crate::avalon::MoveError;
use crate::{Error, GuildId, Id, Showrunner};

/// The fewest who are more than half of `voters`.
pub(super) fn majority(voters: usize) -> usize {
    voters / 2 + 1
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Casts or changes a player's vote on ending the game with no winner. Gives how many more
    /// votes that takes, which is 0 if it has just ended.
    ///
    /// It takes a majority of the players who are still in the guild. The roles are shown if most
    /// of those votes ask for it. Votes lapse when a quest is played. Such a game is in no record.
    ///
    /// # Errors
    /// [`Error::Avalon`] if they have no seat or the game is not in play, or a failure of the store.
    pub async fn vote_to_end_avalon(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        player: &P,
        vote: EndVote,
    ) -> Result<usize, Error<P, T>> {
        let gone = self.departed_from_avalon(guild, id).await?;
        let may_vote = |seated: &P| seated == player || !gone.contains(seated);
        let voted = self
            .change_avalon::<usize>(guild, id, &|stored, news| {
                let secrets = stored.undecided_game()?.deal().secrets();
                if !stored.players().contains(player) {
                    return Err(MoveError::NotSeated.into());
                }
                let needed = majority(stored.players().iter().filter(|it| may_vote(it)).count());
                let earlier = stored.end_votes.iter().find(|(voter, _)| voter == player);
                let earlier = earlier.map_or(EndVote::PlayOn, |(_, vote)| *vote);
                stored.end_votes.retain(|(voter, _)| voter != player && may_vote(voter));
                stored.end_votes.extend((vote != EndVote::PlayOn).then(|| (player.clone(), vote)));

                let votes = stored.end_votes.len();
                let to_show =
                    stored.end_votes.iter().filter(|it| it.1 == EndVote::ShowRoles).count();
                if votes < needed {
                    if vote != earlier {
                        let player = player.clone();
                        news.announce(AvalonEvent::EndVoted { player, vote, votes, needed });
                    }
                } else if to_show >= majority(votes)
                    && let Some(table) = stored.dealt_table()
                {
                    news.announce(AvalonEvent::Revealed(Box::new(
                        stored.with_names(secrets.clone()),
                    )));
                    stored.stage = Stage::Stopped { table, revealed: Some(Box::new(secrets)) };
                } else {
                    stored.close(AvalonClosure::Vote, news);
                }
                Ok(needed.saturating_sub(votes))
            })
            .await?;
        Ok(voted.0)
    }
}
