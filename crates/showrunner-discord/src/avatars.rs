//! Players' avatars, for a picture of the cast.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::discord::Discord;
use crate::rest::{CDN, within};

/// For all of one picture's avatars. Those that are not in by then leave initials.
const PATIENCE: Duration = Duration::from_secs(5);
/// Twice what a picture shows, and a size that the CDN offers.
const SIDE: u16 = 128;

/// The downloads for one interaction.
#[derive(Default)]
pub(crate) struct Avatars {
    began: OnceLock<Instant>,
}

impl Avatars {
    pub(crate) async fn fetch(&self, discord: &Discord, address: &str) -> Option<Vec<u8>> {
        let (download, address) = (discord.downloader.as_ref()?, small_png(address)?);
        let left = PATIENCE.checked_sub(self.began.get_or_init(Instant::now).elapsed())?;
        let file = within(left, async { Ok(download(address).await?) }).await;
        file.inspect_err(|error| tracing::debug!(%error, "cannot fetch an avatar")).ok()
    }
}

/// Where the CDN has a small, still copy of an avatar that a member chose. `None` for any other
/// address, which an imported profile may hold, and for the logo of a member who chose none.
fn small_png(address: &str) -> Option<String> {
    let (path, _format) = address.strip_prefix(CDN)?.split_once('.')?;
    let is_plain = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/_".contains(&byte));
    let is_chosen = path.starts_with("/avatars/") || path.starts_with("/guilds/");
    (is_plain && is_chosen).then(|| format!("{CDN}{path}.png?size={SIDE}"))
}
