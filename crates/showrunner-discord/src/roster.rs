//! A guild's members and roles.

use std::time::SystemTime;

use showrunner::{GuildId, GuildMember, GuildRole, PortError, PortErrorKind, Roster};

use crate::discord::Discord;
use crate::id::{RoleId, Snowflake, UserId};
use crate::permission::Permissions;
use crate::rest::{Call, Code, Guild, Member, Route};
use crate::standing::Standing;

impl Roster<UserId, RoleId> for Discord {
    async fn members(
        &self,
        guild: &GuildId,
    ) -> Result<Vec<GuildMember<UserId, RoleId>>, PortError> {
        let guild = self.guild(guild).await?;
        let mut members = Vec::new();
        let mut after = None;
        loop {
            let call = Call::new(Route::Members { guild: guild.id, after });
            let page: Vec<Member> = self.fetch(&call).await?;
            let is_last = page.len() < call.route.page_size();
            let highest = page.iter().map(|member| member.user.id).max();
            members.extend(page.into_iter().map(|member| describe(&guild, &member)));
            if is_last {
                return Ok(members);
            }
            if highest <= after {
                return Err(PortError::retry("Discord repeated a page of members; try again"));
            }
            after = highest;
        }
    }

    /// Without the members intent, it fetches each player.
    async fn members_including(
        &self,
        guild: &GuildId,
        players: &[UserId],
    ) -> Result<Vec<GuildMember<UserId, RoleId>>, PortError> {
        match self.members(guild).await {
            Err(error) if error.kind() == PortErrorKind::Refused => {}
            listed => return listed,
        }
        let (guild, mut members) = (self.guild(guild).await?, Vec::new());
        for &user in players {
            match self.fetch(&Call::new(Route::Member { guild: guild.id, user })).await {
                Err(failure) if failure.code == Code::UnknownMember => {}
                member => members.push(describe(&guild, &member?)),
            }
        }
        Ok(members)
    }

    /// Fetches the one member, which takes no privileged intent.
    async fn has_left(&self, guild: &GuildId, player: &UserId) -> Result<bool, PortError> {
        let route = Route::Member { guild: Snowflake::of(guild)?, user: *player };
        match self.fetch::<Member>(&Call::new(route)).await {
            Ok(_) => Ok(false),
            Err(failure) if failure.code == Code::UnknownMember => Ok(true),
            Err(failure) => Err(failure.into()),
        }
    }

    async fn grant(
        &self,
        guild: &GuildId,
        player: &UserId,
        role: &RoleId,
    ) -> Result<(), PortError> {
        let route = Route::Grant { guild: Snowflake::of(guild)?, user: *player, role: *role };
        self.send(&Call::new(route)).await?;
        Ok(())
    }

    async fn revoke(
        &self,
        guild: &GuildId,
        player: &UserId,
        role: &RoleId,
    ) -> Result<(), PortError> {
        let route = Route::Revoke { guild: Snowflake::of(guild)?, user: *player, role: *role };
        match self.send(&Call::new(route)).await {
            // Nobody holds a deleted role.
            Err(failure) if failure.code != Code::UnknownRole => Err(failure.into()),
            _ => Ok(()),
        }
    }

    async fn roles(&self, guild: &GuildId) -> Result<Vec<GuildRole<RoleId>>, PortError> {
        let roles = self.guild(guild).await?.roles.into_iter().map(|role| {
            let mut shown = GuildRole::new(role.id, &role.name);
            shown.color = role.color();
            shown
        });
        Ok(roles.collect())
    }

    async fn check_roles(&self, guild: &GuildId, roles: &[RoleId]) -> Result<(), PortError> {
        if roles.is_empty() {
            return Ok(());
        }
        let guild = self.guild(guild).await?;
        self.check_two_factor(&guild).await?;
        let bot = self.bot_member(&guild).await?;
        let bot = Standing { guild: &guild, user: bot.user.id, roles: &bot.roles };
        let lacks_permission = (!bot.permissions().contains(Permissions::MANAGE_ROLES)).then(|| {
            "the bot lacks Manage Roles; give its role that permission in Server Settings > Roles"
                .to_owned()
        });
        refuse(
            lacks_permission.into_iter().chain(roles.iter().filter_map(|&id| beyond_bot(&bot, id))),
        )
    }

    async fn check_host(
        &self,
        guild: &GuildId,
        host: &UserId,
        roles: &[RoleId],
    ) -> Result<(), PortError> {
        let (guild, member) = self.guild_and_member(guild, *host).await?;
        let host = Standing { guild: &guild, user: *host, roles: &member.roles };
        if !host.permissions().can_host() {
            return Err(PortError::refused(
                "you no longer have Manage Roles or Manage Channels; ask someone who has",
            ));
        }
        refuse(roles.iter().filter_map(|&id| beyond_host(&host, id)))
    }

    async fn check_appointed_host(
        &self,
        guild: &GuildId,
        host: &UserId,
        roles: &[RoleId],
    ) -> Result<(), PortError> {
        let (guild, member) = self.guild_and_member(guild, *host).await?;
        let host = Standing { guild: &guild, user: *host, roles: &member.roles };
        refuse(roles.iter().filter_map(|&id| beyond_host(&host, id)))
    }
}

impl Discord {
    async fn guild_and_member(
        &self,
        guild: &GuildId,
        user: UserId,
    ) -> Result<(Guild, Member), PortError> {
        let call = Call::new(Route::Member { guild: Snowflake::of(guild)?, user });
        let member = self.fetch(&call).await?;
        Ok((self.guild(guild).await?, member))
    }
}

/// Keeps a host from having the bot hand out more than they could themselves. Without Manage Roles,
/// they may still use a role below their own that carries no permission of its own.
fn beyond_host(host: &Standing<'_>, id: RoleId) -> Option<String> {
    let (guild, role) = (host.guild, host.guild.role(id)?);
    let common = guild.role(guild.everyone()).map(|role| role.permissions).unwrap_or_default();
    if !host.outranks(role) {
        Some(format!(
            "the role {id} is not below your highest role, so you may not hand it out; choose \
             another, or ask someone who is above it"
        ))
    } else if !host.permissions().contains(Permissions::MANAGE_ROLES)
        && !common.contains(role.permissions)
    {
        Some(format!(
            "the role {id} carries permissions, so handing it out takes Manage Roles; choose a \
             role without any, or ask someone who has Manage Roles"
        ))
    } else {
        None
    }
}

fn beyond_bot(bot: &Standing<'_>, id: RoleId) -> Option<String> {
    Some(match bot.guild.role(id) {
        None => format!("the role {id} has been deleted; choose another"),
        Some(_) if id == bot.guild.everyone() => {
            "everyone has the @everyone role, so it cannot be given or taken; choose another"
                .to_owned()
        }
        Some(role) if role.managed => format!(
            "the role {id} is managed by an integration, so nobody can hand it out; choose another"
        ),
        Some(role) if !bot.outranks(role) => format!(
            "the role {id} is not below the bot's highest role; in Server Settings > Roles, drag \
             the bot's role above it"
        ),
        Some(_) => return None,
    })
}

fn refuse(problems: impl Iterator<Item = String>) -> Result<(), PortError> {
    let problems: Vec<String> = problems.collect();
    if problems.is_empty() { Ok(()) } else { Err(PortError::refused(problems.join("\n"))) }
}

fn describe(guild: &Guild, member: &Member) -> GuildMember<UserId, RoleId> {
    let user = member.user.id;
    let joined = member.joined_at.as_deref().and_then(|time| time.parse::<jiff::Timestamp>().ok());
    let mut described = GuildMember::new(user, member.name(), member.roles.iter().copied());
    described.is_bot = member.user.bot;
    described.is_host = Standing { guild, user, roles: &member.roles }.permissions().can_host();
    described.avatar = Some(member.avatar_url(guild.id));
    described.joined_at = joined.and_then(|time| SystemTime::try_from(time).ok());
    described
}
