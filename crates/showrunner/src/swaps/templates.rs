//! The templates that a guild's hosts have saved.

use showrunner_swap::Template;

use super::SwapError;
use crate::engine::{Kind, Schedule, State};
use crate::{Error, GuildId, Id, Showrunner};

/// The most templates that a guild can save, so that one menu holds them with the built-in ones.
pub const MAX_TEMPLATES: usize = 15;

pub(crate) type Saved<P, T> = Vec<Template<P, T>>;

impl<P: Id, T: Id> State for Saved<P, T> {
    fn format(&self) -> u32 {
        self.iter().map(Template::stored_format).fold(1, u32::max)
    }
}

fn is_named<P, T>(template: &Template<P, T>, name: &str) -> bool {
    template.name().to_lowercase() == name.trim().to_lowercase()
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// A guild's own templates in the order they were saved, then the
    /// [built-in](Template::built_in) ones whose names they do not take.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// let templates = show.templates(&guild).await?;
    /// let menu: Vec<&str> = templates.iter().map(|template| template.name()).collect();
    /// assert!(menu.contains(&"Even split"));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or the record cannot be read.
    pub async fn templates(&self, guild: &GuildId) -> Result<Vec<Template<P, T>>, Error<P, T>> {
        let saved: Option<Saved<P, T>> = self.read(&Kind::Template.key(guild, "")).await?;
        let mut templates = saved.unwrap_or_default();
        let mut built_in = Template::built_in();
        built_in.retain(|ours| !templates.iter().any(|theirs| is_named(theirs, ours.name())));
        templates.append(&mut built_in);
        Ok(templates)
    }

    /// The template with this name in any case, for
    /// [`SwapRequest::template`](crate::SwapRequest::template).
    ///
    /// ```
    #[doc = scene!(request)]
    /// let exile = show.template(&guild, "odd one exiled").await?;
    /// let preview = show.preview_swap(&guild, &request.leave_out([dee]).template(&exile)).await?;
    /// assert_eq!(preview.leftover_count, 1);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If there is none, or the store fails.
    pub async fn template(
        &self,
        guild: &GuildId,
        name: &str,
    ) -> Result<Template<P, T>, Error<P, T>> {
        let found = self.templates(guild).await?.into_iter().find(|one| is_named(one, name));
        Ok(found.ok_or_else(|| SwapError::UnknownTemplate(name.to_owned()))?)
    }

    /// Saves a template, in place of any with the same name.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// use showrunner::swap::{Rule, TemplateSetup};
    ///
    /// let template = TemplateSetup::new("Time zones").rule(Rule::spread("timezone")).check()?;
    /// show.save_template(&guild, &template).await?;
    /// assert_eq!(show.template(&guild, "time zones").await?, template);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the guild already has [`MAX_TEMPLATES`] others, or the store fails.
    pub async fn save_template(
        &self,
        guild: &GuildId,
        template: &Template<P, T>,
    ) -> Result<(), Error<P, T>> {
        self.edit_templates(guild, |saved| {
            match saved.iter().position(|old| is_named(old, template.name())) {
                Some(index) => saved[index] = template.clone(),
                None if saved.len() < MAX_TEMPLATES => saved.push(template.clone()),
                None => return Err(SwapError::TooManyTemplates),
            }
            Ok(())
        })
        .await
    }

    /// Deletes one of the guild's own templates.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// use showrunner::swap::TemplateSetup;
    ///
    /// show.save_template(&guild, &TemplateSetup::new("House rules").check()?).await?;
    /// show.delete_template(&guild, "house rules").await?;
    /// assert!(show.template(&guild, "House rules").await.is_err());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If it has none with this name, or the store fails.
    pub async fn delete_template(&self, guild: &GuildId, name: &str) -> Result<(), Error<P, T>> {
        self.edit_templates(guild, |saved| {
            let index = saved.iter().position(|template| is_named(template, name));
            saved.remove(index.ok_or_else(|| SwapError::UnknownTemplate(name.to_owned()))?);
            Ok(())
        })
        .await
    }

    async fn edit_templates(
        &self,
        guild: &GuildId,
        edit: impl Fn(&mut Saved<P, T>) -> Result<(), SwapError<P, T>> + Sync,
    ) -> Result<(), Error<P, T>> {
        let (key, edit) = (&Kind::Template.key(guild, ""), &edit);
        self.transact(|mut tx| async move {
            let mut saved = tx.load(key).await?.unwrap_or_default();
            edit(&mut saved)?;
            tx.put(key, &saved, Schedule::Idle)?;
            tx.commit().await
        })
        .await
    }
}
