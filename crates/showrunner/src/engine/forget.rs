//! Taking what describes a person out of a guild.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::inspection::Condition;
use super::{Kind, Transaction, envelope};
use crate::{Error, GuildId, Id, Key, RecordError, Showrunner};

/// What [`Showrunner::forget_player`] did, and what it had to leave.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forgotten {
    /// How many records it changed.
    pub changed: usize,
    /// The verifiable draws and open drafts that the player is in. Each keeps what its rules use,
    /// such as a timezone, and any text that they contributed.
    pub draws: Vec<Key>,
    /// The records that it could not search: those that are damaged or set aside, and those of a
    /// kind or a game that this build does not know.
    pub unsearched: Vec<Key>,
}

/// A `Portrait`, as it is stored. Outside the castlists, a name or a picture is kept only in those.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct StoredPortrait<P> {
    id: P,
    name: String,
    /// Required, so that nothing else with an id and a name is taken for one.
    #[serde(deserialize_with = "Option::deserialize")]
    avatar: Option<String>,
}

/// `state` with each object that reads as an `S` replaced, if `replacement` gives one. `None` if
/// that changes nothing.
///
/// It goes by shape and not by type, so it finds them in every kind of record and message, and it
/// leaves every other byte as it was. A brace inside a text cannot begin one, because the quotes
/// after it are escaped.
fn with_shapes_replaced<S: Serialize + DeserializeOwned>(
    state: &str,
    replacement: impl Fn(S) -> Option<S>,
) -> serde_json::Result<Option<Box<RawValue>>> {
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in state.match_indices('{') {
        let mut values = serde_json::Deserializer::from_str(&state[start..]).into_iter();
        if let Some(new) = values.next().and_then(Result::ok).and_then(&replacement) {
            result += &state[copied..start];
            result += &serde_json::to_string(&new)?;
            copied = start + values.byte_offset();
        }
    }
    (copied > 0).then(|| RawValue::from_string(result + &state[copied..])).transpose()
}

/// Whether a record holds the player's id, as it serialises or as it prints in a receipt.
fn mentions<P: Id>(body: &str, player: &P) -> bool {
    let forms = [serde_json::to_string(player), serde_json::to_string(&player.to_string())];
    forms.into_iter().flatten().any(|id| {
        body.match_indices(&id).any(|(start, _)| {
            body[..start].trim_end().ends_with(['[', ',', ':'])
                && body[start + id.len()..].trim_start().starts_with([']', ',', '}'])
        })
    })
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Gives each of the player's portraits their id for a name, and no picture.
    fn remove_portraits(&mut self, key: &Key, player: &P) -> Result<(), RecordError> {
        self.replace_shapes(key, |found: StoredPortrait<P>| {
            let blank =
                StoredPortrait { id: player.clone(), name: player.to_string(), avatar: None };
            (found.id == *player && found != blank).then_some(blank)
        })?;
        // An Avalon ending that has yet to be delivered.
        #[cfg(feature = "avalon")]
        self.replace_shapes(key, |mut seat: crate::avalon::GamePlayer<P>| {
            let named = seat.id == *player && !std::mem::take(&mut seat.nickname).is_empty();
            named.then_some(seat)
        })?;
        Ok(())
    }

    /// Keeps the record's lease and schedule, so that work in progress goes on.
    pub(crate) fn replace_shapes<S: Serialize + DeserializeOwned>(
        &mut self,
        key: &Key,
        replacement: impl Fn(S) -> Option<S>,
    ) -> Result<(), RecordError> {
        let Some(mut stored) = self.current(key).cloned() else { return Ok(()) };
        let state = with_shapes_replaced(stored.state.get(), replacement);
        if let Some(state) = state.map_err(|error| envelope::unwritable(key, &error))? {
            stored.state = state;
            self.changed.insert(key.clone(), Some(stored));
        }
        Ok(())
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Takes a player's name, picture, profile, scores and results out of everything that is stored for a
    /// guild, in one commit. Ceremonies, drafts and undelivered messages then show their id.
    ///
    /// Their id stays, so history, placements and receipts remain valid and games go on. A sync does
    /// not bring the profile back, but a later swap that they take part in shows the roster's name
    /// for them. The result lists the records that may still hold something. The database's free
    /// pages and earlier backups are out of its reach.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let forgotten = show.forget_player(&guild, &ana).await?;
    /// assert!(forgotten.draws.is_empty() && forgotten.unsearched.is_empty());
    /// assert!(!show.backup_with_secrets(&guild).await?.contains("Ana"));
    /// assert_eq!(show.castlists(&guild).await?.lineup().tribe_of(&ana), Some(&reef));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or a record is from a later release.
    pub async fn forget_player(
        &self,
        guild: &GuildId,
        player: &P,
    ) -> Result<Forgotten, Error<P, T>> {
        self.transact(|mut tx| async move {
            let (mut draws, mut unsearched) = (Vec::new(), Vec::new());
            for (key, (record, condition)) in tx.inspect(guild).await? {
                let kind = match condition {
                    Condition::Newer(error) => return Err(error.into()),
                    Condition::Damaged(_) => None,
                    Condition::Intact | Condition::Unchecked => Kind::of(&key),
                };
                match kind {
                    None | Some(Kind::SetAside) => {
                        unsearched.push(key);
                        continue;
                    }
                    #[cfg(feature = "castlist")]
                    Some(Kind::Castlists) => {
                        let mut castlists = tx.castlists(guild).await?;
                        if castlists.forget(player.clone()) {
                            tx.put(&key, &castlists, super::Schedule::Idle)?;
                        }
                    }
                    #[cfg(not(feature = "castlist"))]
                    Some(Kind::Castlists) => unsearched.push(key.clone()),
                    #[cfg(feature = "rotation")]
                    Some(Kind::Rotation) => tx.forget_score(&key, player).await?,
                    #[cfg(feature = "rotation")]
                    Some(Kind::Outbox | Kind::OutboxPage | Kind::Events) => {
                        tx.forget_points(&key, player)?;
                    }
                    #[cfg(not(feature = "rotation"))]
                    Some(Kind::Rotation) => unsearched.push(key.clone()),
                    Some(Kind::AvalonPlayer) if key.id() == player.to_string() => tx.delete(&key),
                    Some(Kind::Commitment | Kind::Draft) if mentions(record.body(), player) => {
                        draws.push(key.clone());
                    }
                    Some(_) => {}
                }
                tx.remove_portraits(&key, player)?;
            }
            // A driver may hold a running ceremony's portraits in memory, and has to be told.
            #[cfg(all(feature = "castlist", feature = "swap"))]
            if tx.changed.keys().any(|key| Kind::of(key) == Some(Kind::Ceremony))
                && let Some(castlists) = tx.load_if_intact(&Kind::Castlists.key(guild, "")).await?
            {
                tx.brief_ceremony(guild, &castlists).await?;
            }
            let changed = tx.changed.len();
            tx.commit().await?;
            Ok(Forgotten { changed, draws, unsearched })
        })
        .await
    }
}
