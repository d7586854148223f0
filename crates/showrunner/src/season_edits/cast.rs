//! Bringing people into a season.

use std::collections::BTreeSet;

use showrunner_castlist::{Castlists, LeftOut, Member, SyncReport};

use crate::{Error, GuildId, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Adds `players` to the season. No swap deals in a bot or a host, so those are passed over.
    pub(super) async fn cast(
        &self,
        guild: &GuildId,
        castlists: &mut Castlists<P, T>,
        players: &[P],
    ) -> Result<SyncReport<P, T>, Error<P, T>> {
        let members = self.known_members(guild).await?;
        let (mut joining, mut report) = (BTreeSet::from_iter(players), SyncReport::default());
        joining.retain(|who| castlists.lineup().status(who).is_none());
        for member in members.iter().filter(|it| self.has_roles() && (it.is_bot || it.is_host)) {
            if joining.remove(&member.id) {
                let why = if member.is_bot { LeftOut::Bot } else { LeftOut::Host };
                report.left_out.push((member.id.clone(), why));
            }
        }
        joining.into_iter().try_for_each(|who| castlists.add_player(who.clone()))?;
        castlists.sync_profiles(&members.into_iter().map(Into::into).collect::<Vec<_>>());
        Ok(report)
    }
}

/// Gives those who have no name yet the one that the caller knows.
pub(super) fn name_newcomers<P: Id, T: Id>(castlists: &mut Castlists<P, T>, names: &[(P, String)]) {
    let is_named = |who| castlists.profile(who).is_some_and(|it| it.name.is_some());
    let nameless = names.iter().filter(|(who, _)| !is_named(who));
    let members: Vec<_> = nameless.map(|(who, it)| Member::new(who.clone(), []).name(it)).collect();
    castlists.sync_profiles(&members);
}
