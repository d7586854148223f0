//! What a guild has chosen for all its games.

use serde::{Deserialize, Serialize};

use crate::engine::{Kind, Schedule, State};
use crate::{Error, GuildId, Id, Showrunner};

/// The room that BCP 47 asks every reader to have for a tag.
const LONGEST_LOCALE: usize = 35;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    locale: Option<String>,
}

impl State for Settings {
    fn format(&self) -> u32 {
        1
    }
}

/// A language of two or three letters, then any subtags.
fn is_language_tag(tag: &str) -> bool {
    let mut parts = tag.split('-');
    let is_language =
        |part: &str| (2..=3).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphabetic());
    let is_subtag = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric())
    };
    tag.len() <= LONGEST_LOCALE && parts.next().is_some_and(is_language) && parts.all(is_subtag)
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The language of a guild's public messages, if one was [set](Self::set_locale). Each
    /// [`Announcement`](crate::Announcement) carries it too.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// assert_eq!(show.locale(&guild).await?, None);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or the record cannot be read.
    pub async fn locale(&self, guild: &GuildId) -> Result<Option<String>, Error<P, T>> {
        let settings: Option<Settings> = self.read(&Kind::Settings.key(guild, "")).await?;
        Ok(settings.and_then(|settings| settings.locale))
    }

    /// Sets the language of a guild's public messages, or with `None` leaves it to the front end.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// show.set_locale(&guild, Some("es-419")).await?;
    /// assert_eq!(show.locale(&guild).await?.as_deref(), Some("es-419"));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::BadLocale`] if it is not shaped like a language tag, or a failure of the store.
    pub async fn set_locale(
        &self,
        guild: &GuildId,
        locale: Option<&str>,
    ) -> Result<(), Error<P, T>> {
        if !locale.is_none_or(is_language_tag) {
            return Err(Error::BadLocale);
        }
        let key = &Kind::Settings.key(guild, "");
        self.transact(|mut tx| async move {
            let mut settings: Settings = tx.load(key).await?.unwrap_or_default();
            settings.locale = locale.map(str::to_owned);
            tx.put(key, &settings, Schedule::Idle)?;
            tx.commit().await
        })
        .await
    }

    /// The locale for a message on its way out. Unreadable settings must not hold up every game.
    pub(crate) async fn locale_for_delivery(
        &self,
        guild: &GuildId,
    ) -> Result<Option<String>, Error<P, T>> {
        match self.locale(guild).await {
            Err(Error::Record(error)) => {
                tracing::warn!(%error, "a message goes out without its guild's locale");
                Ok(None)
            }
            result => result,
        }
    }
}
