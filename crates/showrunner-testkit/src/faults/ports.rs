use showrunner::{
    Announcement, Announcer, Audience, ChannelId, Commit, Due, GuildId, GuildMember, GuildRole, Id,
    Key, PortError, Record, Roster, Store,
};

use super::{Call, Faults};

/// A port under the control of [`Faults`], from [`Faults::wrap`].
#[derive(Debug, Clone)]
pub struct Faulty<Port> {
    pub(super) port: Port,
    pub(super) faults: Faults,
}

fn about(guild: &GuildId) -> impl Fn(&GuildId) -> bool {
    move |other| other == guild
}

impl<S: Store> Store for Faulty<S> {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        self.faults.run(Call::Load, about(key.guild()), || self.port.load(key)).await
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        self.faults.run(Call::List, about(guild), || self.port.list(guild, kind)).await
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        let concerns = |guild: &GuildId| commit.writes().iter().any(|w| w.key().guild() == guild);
        self.faults.run(Call::Commit, concerns, || self.port.commit(commit)).await
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        self.faults.run(Call::Due, |_| false, || self.port.due(limit)).await
    }

    async fn guilds(
        &self,
        after: Option<&GuildId>,
        limit: usize,
    ) -> Result<Vec<GuildId>, PortError> {
        self.faults.run(Call::List, |_| false, || self.port.guilds(after, limit)).await
    }

    async fn search(&self, kinds: &[&str], text: &str) -> Result<Vec<Record>, PortError> {
        self.faults.run(Call::List, |_| false, || self.port.search(kinds, text)).await
    }

    async fn wait_for_work(&self) {
        self.port.wait_for_work().await;
    }
}

impl<P: Id, T: Id, A: Announcer<P, T>> Announcer<P, T> for Faulty<A> {
    async fn announce(&self, announcement: &Announcement<P, T>) -> Result<(), PortError> {
        let effect = || self.port.announce(announcement);
        let recipient = match &announcement.audience {
            Audience::Player(player) => Some(player.to_string()),
            Audience::Channel(_) => None,
        };
        let guild = about(&announcement.guild);
        self.faults.run_for(recipient.as_deref(), Call::Announce, guild, effect).await
    }

    async fn check_channel(&self, guild: &GuildId, channel: &ChannelId) -> Result<(), PortError> {
        let effect = || self.port.check_channel(guild, channel);
        self.faults.run(Call::CheckChannel, about(guild), effect).await
    }
}

impl<P: Id, T: Id, R: Roster<P, T>> Roster<P, T> for Faulty<R> {
    async fn members(&self, guild: &GuildId) -> Result<Vec<GuildMember<P, T>>, PortError> {
        self.faults.run(Call::Members, about(guild), || self.port.members(guild)).await
    }

    async fn members_including(
        &self,
        guild: &GuildId,
        players: &[P],
    ) -> Result<Vec<GuildMember<P, T>>, PortError> {
        let listing = || self.port.members_including(guild, players);
        self.faults.run(Call::Members, about(guild), listing).await
    }

    async fn has_left(&self, guild: &GuildId, player: &P) -> Result<bool, PortError> {
        self.faults.run(Call::Members, about(guild), || self.port.has_left(guild, player)).await
    }

    async fn grant(&self, guild: &GuildId, player: &P, role: &T) -> Result<(), PortError> {
        self.faults.run(Call::Grant, about(guild), || self.port.grant(guild, player, role)).await
    }

    async fn revoke(&self, guild: &GuildId, player: &P, role: &T) -> Result<(), PortError> {
        self.faults.run(Call::Revoke, about(guild), || self.port.revoke(guild, player, role)).await
    }

    async fn roles(&self, guild: &GuildId) -> Result<Vec<GuildRole<T>>, PortError> {
        self.faults.run(Call::Roles, about(guild), || self.port.roles(guild)).await
    }

    async fn check_roles(&self, guild: &GuildId, roles: &[T]) -> Result<(), PortError> {
        let effect = || self.port.check_roles(guild, roles);
        self.faults.run(Call::CheckRoles, about(guild), effect).await
    }

    async fn check_host(&self, guild: &GuildId, host: &P, roles: &[T]) -> Result<(), PortError> {
        let effect = || self.port.check_host(guild, host, roles);
        self.faults.run(Call::CheckRoles, about(guild), effect).await
    }

    async fn check_appointed_host(
        &self,
        guild: &GuildId,
        host: &P,
        roles: &[T],
    ) -> Result<(), PortError> {
        let effect = || self.port.check_appointed_host(guild, host, roles);
        self.faults.run(Call::CheckRoles, about(guild), effect).await
    }

    fn has_roles(&self) -> bool {
        self.port.has_roles()
    }
}
