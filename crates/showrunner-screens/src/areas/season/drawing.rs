//! Fetches what a picture needs, and draws it off the runtime.

use std::collections::BTreeMap;

use futures_util::{StreamExt, stream};
use showrunner::castlist::{Chart, Poster, PosterEntry};
use showrunner::off_thread;
use showrunner_picture::{Avatar, Fonts, MAX_PICTURE_PLAYERS, Picture};

use crate::prelude::*;

const FETCHES_AT_ONCE: usize = 16;

/// `None` if it is too large.
pub(super) async fn poster<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    poster: Poster<P>,
    fonts: Fonts,
) -> Result<Option<Picture>, Fault> {
    if poster.entries().count() > MAX_PICTURE_PLAYERS {
        return Ok(None);
    }
    let downloads: Vec<_> = poster.entries().map(|entry| avatar(cx, entry)).collect();
    let fetched: Vec<_> = stream::iter(downloads).buffer_unordered(FETCHES_AT_ONCE).collect().await;
    let avatars: BTreeMap<P, Avatar> = fetched.into_iter().flatten().collect();
    Ok(off_thread(cx.guild, move || Picture::of_poster(&poster, &avatars, &fonts).ok()).await?)
}

/// `None` if it is too large.
pub(super) async fn chart<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    chart: Chart,
    fonts: Fonts,
) -> Result<Option<Picture>, Fault> {
    Ok(off_thread(cx.guild, move || Picture::of_chart(&chart, &fonts).ok()).await?)
}

async fn avatar<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    entry: &PosterEntry<P>,
) -> Option<(P, Avatar)> {
    let file = cx.front_end.avatar(entry.avatar.as_deref()?).await?;
    let avatar = Avatar::new(file).inspect_err(|error| tracing::debug!(%error, "a bad avatar"));
    Some((entry.player.clone(), avatar.ok()?))
}
