//! What a host is in the middle of. It does not fit in a token, so it is saved, and the token holds
//! a stamp of it. Each host has one of each `kind`.

use serde::de::DeserializeOwned;

use crate::prelude::*;

fn form_id<P: Id>(kind: &str, host: &P) -> String {
    format!("season-{kind}-{}", fingerprint(&host.to_string()))
}

/// Gives the stamp.
pub(super) async fn keep<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    kind: &str,
    value: &(impl Serialize + Sync),
) -> Result<u64, Fault> {
    let json = serde_json::to_value(value).map_err(|_| Fault::Malformed)?;
    cx.show.edit_form(cx.guild, &form_id(kind, cx.user), |it| *it = Some(json.clone())).await?;
    Ok(short_fingerprint(&json.to_string()))
}

pub(super) async fn recall<P: Id, T: Id, V: DeserializeOwned>(
    cx: &Context<'_, P, T>,
    kind: &str,
    stamp: u64,
) -> Result<V, Fault> {
    let saved = cx.show.form::<serde_json::Value>(cx.guild, &form_id(kind, cx.user)).await?;
    let saved = saved.filter(|json| short_fingerprint(&json.to_string()) == stamp);
    saved.and_then(|json| V::deserialize(json).ok()).ok_or(Fault::Stale)
}
