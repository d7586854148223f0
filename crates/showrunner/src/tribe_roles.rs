//! Making a tribe's role, and keeping its looks in step with the tribe's.
//!
//! A service gives a new role its id, so a request to make one cannot be repeated safely. Its name
//! stands in for a key: a caller first claims the name in the store, then looks for a role that has
//! it, and only makes one if there is none and the claim is theirs. After a failure that may have
//! made the role anyway, the claim stays until the service has had time to list it.

use std::collections::BTreeMap;
use std::slice;
use std::time::Duration;

use showrunner_castlist::Tribe;

use crate::{Error, GuildId, GuildRole, Id, PortError, PortErrorKind, Showrunner, UnixMillis};

const CLAIMS: &str = "roles-being-made";
const CLAIM_LASTS: Duration = Duration::from_mins(1);

/// Each name in lower case, with when its claim runs out.
type Claims = BTreeMap<String, UnixMillis>;

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The role called `name`, in any case. If there is none, the roster
    /// [makes it](crate::Roster::create_role), in `color`. A second call or a retry makes no other.
    ///
    /// # Errors
    /// [`Error::Castlist`] if the name is blank or too long; [`Error::RoleBeingMade`] while another
    /// call may be making it; [`Error::Port`] if a port fails, or `host` or the bot could not hand
    /// out the role that has that name.
    pub async fn make_role(
        &self,
        guild: &GuildId,
        host: &P,
        name: &str,
        color: Option<u32>,
    ) -> Result<GuildRole<T>, Error<P, T>> {
        let mut look = Tribe::new().name(name);
        look.color = color;
        let name = look.checked::<P, T>()?.name.unwrap_or_default();
        self.check_host(guild, host, &[]).await?;

        let (key, now) = (name.to_lowercase(), self.now_millis());
        let claim = |claims: &mut Claims| {
            claims.retain(|_, until| *until > now);
            let is_free = !claims.contains_key(&key);
            claims.entry(key.clone()).or_insert(now.plus(CLAIM_LASTS));
            is_free
        };
        let is_mine = self.edit_claims(guild, &claim).await?;
        let listed = self.roles(guild).await;
        let found = listed.map(|all| all.into_iter().rfind(|it| it.name.to_lowercase() == key));
        let role = match found {
            Ok(None) if !is_mine => return Err(Error::RoleBeingMade),
            Ok(None) => match self.roster().create_role(guild, &name, color).await {
                Err(error) if error.kind() == PortErrorKind::Retry => return Err(error.into()),
                made => made,
            },
            Ok(Some(role)) => self.check_role(guild, host, &role.id).await.map(|()| role),
            Err(error) => Err(error),
        };
        if is_mine {
            self.edit_claims(guild, &|claims| claims.remove(&key).is_some()).await?;
        }
        Ok(role?)
    }

    /// Changes those parts of a tribe's looks that `change` has, and gives the result. An empty
    /// emoji drops the tribe's. Its role takes the name and the colour. It need not be in play.
    ///
    /// # Errors
    /// [`Error::Castlist`] if a part is unfit; [`Error::Port`] if a port fails, or the role would
    /// change and `host` or the bot could not hand it out. If only the store failed, the role has
    /// changed, and screens show that.
    pub async fn restyle_tribe(
        &self,
        guild: &GuildId,
        host: &P,
        tribe: &T,
        change: &Tribe,
    ) -> Result<Tribe, Error<P, T>> {
        let mut change = change.clone().checked::<P, T>()?;
        if let Some(role) = self.roles(guild).await?.into_iter().find(|role| role.id == *tribe) {
            let name = change.name.get_or_insert_with(|| role.name.clone()).clone();
            change.color = change.color.or(role.color);
            let wanted = GuildRole { id: tribe.clone(), name, color: change.color };
            if wanted != role {
                self.check_role(guild, host, tribe).await?;
                self.roster().edit_role(guild, &wanted).await?;
            }
        }
        self.edit_castlists(guild, |castlists| {
            let mut look = castlists.tribe(tribe).cloned().unwrap_or_default();
            look.name = change.name.clone().or(look.name);
            look.color = change.color.or(look.color);
            look.emoji = change.emoji.clone().or(look.emoji).filter(|emoji| !emoji.is_empty());
            castlists.set_tribe(tribe.clone(), look.clone()).map(|()| look)
        })
        .await
    }

    async fn check_role(&self, guild: &GuildId, host: &P, role: &T) -> Result<(), PortError> {
        self.check_host(guild, host, slice::from_ref(role)).await?;
        self.roster().check_roles(guild, slice::from_ref(role)).await
    }

    async fn edit_claims(
        &self,
        guild: &GuildId,
        edit: &(dyn Fn(&mut Claims) -> bool + Sync),
    ) -> Result<bool, Error<P, T>> {
        self.edit_form(guild, CLAIMS, |stored: &mut Option<Claims>| {
            let result = edit(stored.get_or_insert_default());
            stored.take_if(|claims| claims.is_empty());
            result
        })
        .await
    }
}
