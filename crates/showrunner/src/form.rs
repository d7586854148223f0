//! A front end's half-filled forms, kept in the store so any process can answer the next click.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::{Kind, Schedule, State};
use crate::{Error, GuildId, Id, Showrunner};

/// A form's shape belongs to its front end, which keeps a format number of its own inside it.
#[derive(Serialize)]
#[serde(transparent)]
struct Form<F>(F);

impl<F: Serialize> State for Form<F> {
    fn format(&self) -> u32 {
        1
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The form that a front end keeps under `id`.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// assert_eq!(show.form::<u32>(&guild, "panel-7").await?, None);
    /// show.edit_form(&guild, "panel-7", |pace| *pace = Some(15_u32)).await?;
    /// assert_eq!(show.form::<u32>(&guild, "panel-7").await?, Some(15));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or the form is no `F`.
    pub async fn form<F: DeserializeOwned>(
        &self,
        guild: &GuildId,
        id: &str,
    ) -> Result<Option<F>, Error<P, T>> {
        self.read(&Kind::Form.key(guild, id)).await
    }

    /// Creates, changes or deletes the form under `id`, by what `edit` leaves in the option.
    ///
    /// `edit` runs again if another process changed the form first, so of two callers who
    /// [take](Option::take) it, one gets it. A form counts as finished from its last change, for
    /// [`prune`](Self::prune). Ids that begin with `discord-` belong to `showrunner-discord`.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// show.edit_form(&guild, "panel-7", |pace| *pace = Some(15_u32)).await?;
    ///
    /// assert_eq!(show.edit_form(&guild, "panel-7", Option::<u32>::take).await?, Some(15));
    /// assert_eq!(show.form::<u32>(&guild, "panel-7").await?, None);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or the form is no `F`.
    pub async fn edit_form<F, R>(
        &self,
        guild: &GuildId,
        id: &str,
        edit: impl Fn(&mut Option<F>) -> R + Send + Sync,
    ) -> Result<R, Error<P, T>>
    where
        F: Serialize + DeserializeOwned + Send,
        R: Send,
    {
        let (key, edit) = (&Kind::Form.key(guild, id), &edit);
        self.transact(|mut tx| async move {
            let mut form = tx.load(key).await?;
            let result = edit(&mut form);
            match form {
                Some(form) => tx.put(key, &Form(form), Schedule::finished(self.now()))?,
                None => tx.delete(key),
            }
            tx.commit().await?;
            Ok(result)
        })
        .await
    }
}
