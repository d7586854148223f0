//! Every message of a season's rounds and its end.

use showrunner::{EditRequest, Id, SeasonEdit};

use super::{Played, Studio};

impl<P: Id, T: Id> Studio<P, T> {
    pub(super) async fn season_edits(&self) -> Played<P, T> {
        let [first, second, third, ..] = self.players.clone();
        let season = self.show.castlists(&self.guild).await?.season().id().clone();
        for edit in [
            SeasonEdit::SendToJury(vec![first]),
            SeasonEdit::Undo,
            SeasonEdit::Crown(vec![vec![second]]),
            SeasonEdit::Place(season, third, Some(3)),
        ] {
            let request = EditRequest::new(self.host.clone(), edit);
            self.show.edit_season(&self.guild, &request.announce_in(self.channel.clone())).await?;
            self.deliver().await?;
        }
        Ok(())
    }
}
