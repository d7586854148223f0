//! Every sentence, in every language that a bot has.

mod built_in;
mod check;
mod language;
mod problem;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub(crate) use language::Language;
pub(crate) use problem::OWN_PREFIX;
pub use problem::{WordingError, WordingProblem};

const PSEUDO_LOCALE: &str = "en-XA";

/// A test checks these as [`Wording::add`] would, so that a bot's start-up need not.
static BUILT_IN: LazyLock<Wording> = LazyLock::new(|| {
    let load = |(tag, source)| {
        Language::new(tag, vec![Arc::new(check::parse(source, &mut Vec::new()))]).map(Arc::new)
    };
    let sources = [("en", built_in::ENGLISH), ("es", built_in::SPANISH)];
    Wording { languages: sources.into_iter().filter_map(load).collect(), default: 0 }
});

/// Every sentence, label and command name, as [Fluent](https://projectfluent.org) messages.
///
/// English and Spanish are built in. A model wrote the Spanish. A message that a language lacks is
/// shown in English. Clones are cheap.
///
/// ```
/// use showrunner_screens::{Screens, Wording, msg};
///
/// let wording = Wording::new()
///     .add("fr", "refresh = Actualiser")?
///     .add("en", "backlog-empty = All clear!")?;
///
/// let screens = Screens::<u64, u64>::new().wording(wording);
/// assert_eq!(screens.say(&msg!("refresh"), "fr-CA").to_string(), "Actualiser");
/// assert_eq!(screens.say(&msg!("backlog-empty"), "fr").to_string(), "All clear!");
/// # Ok::<(), showrunner_screens::WordingError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Wording {
    /// English is the first.
    languages: Arc<[Arc<Language>]>,
    /// Which of them serves where no other suits.
    default: usize,
}

impl Wording {
    /// The built-in English catalogue, for a translator to start from.
    pub const ENGLISH: &str = built_in::ENGLISH;

    /// English and Spanish.
    pub fn new() -> Self {
        BUILT_IN.clone()
    }

    /// Adds the messages in `source` to a language, new or not, in place of any of the same id. The
    /// ids of a bot's own messages begin with `bot-`, and are added in English first.
    ///
    /// ```
    /// let error = showrunner_screens::Wording::new().add("fr", "players = { $n } joueurs").unwrap_err();
    /// assert!(error.to_string().contains("`players` uses `$n`"));
    /// ```
    ///
    /// # Errors
    /// With every message that cannot be read, that no screen has, or that could not be shown.
    #[allow(clippy::should_implement_trait)]
    pub fn add(self, locale: &str, source: &str) -> Result<Self, WordingError> {
        let refuse = |problems| WordingError { locale: locale.to_owned(), problems };
        let mut problems = Vec::new();
        let resource = Arc::new(check::parse(source, &mut problems));
        let earlier = self.languages.iter().find(|known| same_tag(&known.tag, locale));
        let earlier = earlier.iter().flat_map(|language| language.resources.iter().cloned());
        let language = Language::new(locale, earlier.chain([resource.clone()]).collect());
        let language = Arc::new(language.ok_or_else(|| refuse(vec![WordingProblem::BadLocale]))?);

        let wording = self.with(language.clone());
        let built_in = BUILT_IN.languages.iter().flat_map(|language| &language.resources);
        let given = check::variables(built_in.map(|resource| &**resource));
        check::check(&resource, &language, &wording.languages[0], &given, &mut problems);
        if problems.is_empty() { Ok(wording) } else { Err(refuse(problems)) }
    }

    /// Makes this the language of a guild that has chosen none, in place of English.
    ///
    /// ```
    /// let wording = showrunner_screens::Wording::new().default_locale("es")?;
    /// assert!(wording.default_locale("fr").is_err());
    /// # Ok::<(), showrunner_screens::WordingError>(())
    /// ```
    ///
    /// # Errors
    /// If it has no messages in that language.
    pub fn default_locale(self, locale: &str) -> Result<Self, WordingError> {
        let best = self.suiting(locale).into_iter().next().map(Language::tag);
        let problems = vec![WordingProblem::UnknownLocale];
        let default = self.locales().position(|tag| Some(tag) == best);
        let default =
            default.ok_or_else(|| WordingError { locale: locale.to_owned(), problems })?;
        Ok(Self { default, ..self })
    }

    /// Adds `en-XA`, for tests: its English so far, with every letter accented and about a third
    /// longer. A plain letter on such a screen came from outside the catalogue.
    pub fn with_pseudo_locale(self) -> Self {
        let Some(mut pseudo) = Language::new(PSEUDO_LOCALE, self.languages[0].resources.clone())
        else {
            return self;
        };
        pseudo.bundle.set_transform(Some(language::pseudo));
        self.with(Arc::new(pseudo))
    }

    /// The tags of its languages, with English first.
    pub fn locales(&self) -> impl Iterator<Item = &str> {
        self.languages.iter().map(|language| language.tag.as_str())
    }

    fn with(&self, language: Arc<Language>) -> Self {
        let mut languages = self.languages.to_vec();
        match languages.iter_mut().find(|known| known.tag == language.tag) {
            Some(known) => *known = language,
            None => languages.push(language),
        }
        Self { languages: languages.into(), ..*self }
    }

    /// The languages that suit a reader of `locale`, best first: that very one, the same language
    /// without a region, and then its other regions. Empty if there are none.
    pub(crate) fn suiting(&self, locale: &str) -> Vec<&Language> {
        let base = base_of(locale);
        let rank = |tag: &str| match tag {
            _ if same_tag(tag, locale) => Some(0),
            _ if same_tag(tag, base) => Some(1),
            _ => (tag != PSEUDO_LOCALE && same_tag(base_of(tag), base)).then_some(2),
        };
        let mut suiting: Vec<&Language> =
            self.languages.iter().map(|it| &**it).filter(|it| rank(&it.tag).is_some()).collect();
        suiting.sort_by_key(|language| rank(&language.tag));
        suiting
    }

    /// Where to look for a message, best first. A bot's message replaces the built-in one whole, so
    /// the built-in language follows, for an attribute that the bot left out.
    pub(crate) fn fallbacks(&self, locale: Option<&str>) -> Vec<&Language> {
        let mut suiting = locale.map(|locale| self.suiting(locale)).unwrap_or_default();
        if suiting.is_empty() && self.default != 0 {
            suiting = self.suiting(self.default_language().tag());
        }
        let mut fallbacks = Vec::new();
        for language in suiting.into_iter().chain([self.english()]) {
            let built_in = BUILT_IN.languages.iter().find(|it| it.tag == language.tag);
            fallbacks.push(language);
            fallbacks.extend(built_in.map(|it| &**it));
        }
        fallbacks
    }

    pub(crate) fn english(&self) -> &Language {
        &self.languages[0]
    }

    pub(crate) fn default_language(&self) -> &Language {
        &self.languages[self.default]
    }
}

fn base_of(locale: &str) -> &str {
    locale.split(['-', '_']).next().unwrap_or(locale)
}

fn same_tag(a: &str, b: &str) -> bool {
    let plain = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(plain).eq(b.bytes().map(plain))
}

impl Default for Wording {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Wording").field(&self.locales().collect::<Vec<_>>()).finish()
    }
}
