//! Every variant of every error and warning has a sentence, in English and in Spanish.
//!
//! A variant with named fields cannot be built outside its crate, so its sample is provoked.

mod avalon;
mod general;
mod notes;
mod rotation;
mod season;
mod swap;

use std::fmt::{Debug, Display};
use std::sync::LazyLock;

use showrunner::{MemoryAnnouncer, MemoryRoster, MemoryStore, Showrunner};
use showrunner_screens::{Screens, Text, ToText, msg};

use crate::variants::{assert_covers, variant};

static SCREENS: LazyLock<Screens<u64, u64>> = LazyLock::new(Screens::new);

fn show(store: MemoryStore) -> Showrunner<u64, u64> {
    Showrunner::builder(store, MemoryAnnouncer::new(), MemoryRoster::new()).build()
}

fn say(text: &Text, locale: &str) -> String {
    SCREENS.say(text, locale).to_string()
}

/// `value` in English and in Spanish, which it must have words in.
#[track_caller]
fn worded(value: &(impl ToText + Debug)) -> [String; 2] {
    ["en", "es"].map(|locale| {
        let said = say(&value.to_text(), locale);
        assert!(!said.contains(&say(&msg!("unworded"), locale)), "{value:?} has no words");
        assert!(!said.is_empty() && !said.contains('⟦'), "{value:?} in {locale}: {said}");
        said
    })
}

/// Its letters and digits, since a screen adds a capital, a stop and marks around a mention.
fn gist(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// `value` says in English what it prints, and something else in Spanish.
#[track_caller]
fn translated(value: &(impl ToText + Debug + Display)) -> [String; 2] {
    let [english, spanish] = worded(value);
    assert_eq!(gist(&english), gist(&value.to_string()), "{english} is not as {value:?} prints");
    assert_ne!(english, spanish, "{value:?} is not translated");
    [english, spanish]
}

/// `samples` hold every variant of the enum at `path`, and each is a translated sentence.
#[track_caller]
fn check(path: &str, samples: &[impl ToText + Debug + Display]) {
    assert_covers(path, samples.iter().map(variant));
    for said in samples.iter().flat_map(translated) {
        // `players` is a key of a rotation's JSON.
        let has_capital = !said.starts_with(char::is_lowercase) || said.starts_with("players ");
        assert!(has_capital && said.ends_with('.'), "{said}");
    }
}
