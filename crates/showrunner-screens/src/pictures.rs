//! What a front end that shows pictures gives the screens to draw them with.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use showrunner::castlist::{Chart, Poster};
use showrunner::{GuildId, Id, PortError, Showrunner};
use showrunner_picture::{Avatar, Fonts, MAX_PICTURE_PLAYERS, Picture};

const FETCHES_AT_ONCE: usize = 16;

type Fetch = dyn Fn(String) -> BoxFuture<'static, Result<Vec<u8>, PortError>> + Send + Sync;

/// The fonts and avatars for pictures of the cast and the chart. A front end that has these
/// [says so](crate::FrontEnd::pictures); any other gets the text form.
///
/// ```
/// use showrunner::PortError;
/// use showrunner_screens::Pictures;
///
/// # async fn get(_: &str) -> Result<Vec<u8>, PortError> { Ok(Vec::new()) }
/// let pictures = Pictures::new().avatars(|address| async move {
///     if !address.starts_with("https://cdn.example.com/") {
///         return Err(PortError::refused("that is not where this service keeps avatars"));
///     }
///     get(&address).await
/// });
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Pictures {
    fonts: Fonts,
    fetch: Option<Arc<Fetch>>,
}

impl Pictures {
    /// With the built-in font, and initials for every player.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses fonts that have more scripts, or emoji.
    pub fn fonts(self, fonts: Fonts) -> Self {
        Self { fonts, ..self }
    }

    /// Gets each avatar from `fetch`, 16 at a time. A failure leaves that player's initials.
    ///
    /// `fetch` is given the address in a player's profile. It should go only to hosts that it
    /// trusts, give up after a few seconds, and read no more than
    /// [`MAX_AVATAR_BYTES`](showrunner_picture::MAX_AVATAR_BYTES).
    pub fn avatars<F>(self, fetch: impl Fn(String) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Vec<u8>, PortError>> + Send + 'static,
    {
        Self { fetch: Some(Arc::new(move |address| Box::pin(fetch(address)))), ..self }
    }

    /// `None` if it is too large.
    pub(crate) async fn poster<P: Id, T: Id>(
        &self,
        show: &Showrunner<P, T>,
        guild: &GuildId,
        poster: Poster<P>,
    ) -> Result<Option<Picture>, PortError> {
        if poster.entries().count() > MAX_PICTURE_PLAYERS {
            return Ok(None);
        }
        let mut fetches = Vec::new();
        for entry in poster.entries() {
            if let (Some(fetch), Some(address)) = (&self.fetch, &entry.avatar) {
                fetches.push(avatar(fetch.clone(), entry.player.clone(), address.clone()));
            }
        }
        let fetched: Vec<_> = stream::iter(fetches).buffer_unordered(FETCHES_AT_ONCE).collect().await;
        let avatars: BTreeMap<P, Avatar> = fetched.into_iter().flatten().collect();
        let fonts = self.fonts.clone();
        show.compute(guild, move || Picture::of_poster(&poster, &avatars, &fonts).ok()).await
    }

    /// `None` if it is too large.
    pub(crate) async fn chart<P: Id, T: Id>(
        &self,
        show: &Showrunner<P, T>,
        guild: &GuildId,
        chart: Chart,
    ) -> Result<Option<Picture>, PortError> {
        let fonts = self.fonts.clone();
        show.compute(guild, move || Picture::of_chart(&chart, &fonts).ok()).await
    }
}

async fn avatar<P>(fetch: Arc<Fetch>, player: P, address: String) -> Option<(P, Avatar)> {
    let file = fetch(address).await;
    let file = file.inspect_err(|error| tracing::debug!(%error, "cannot fetch an avatar")).ok()?;
    let avatar = Avatar::new(file).inspect_err(|error| tracing::debug!(%error, "a bad avatar"));
    Some((player, avatar.ok()?))
}

impl fmt::Debug for Pictures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pictures").field("fonts", &self.fonts).finish_non_exhaustive()
    }
}
