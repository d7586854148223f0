//! Categories and strengths, for many players at once: a host says what to give, then to whom.

use std::collections::{BTreeMap, BTreeSet};

use showrunner::castlist::{Castlists, MAX_NAME_CHARS, Profile};

use super::actions::{Traits, setup_button};
use super::names::player_name;
use super::{pending, typed};
use crate::errors::category_name;
use crate::prelude::*;

/// The category that the built-in templates read.
const GENDER: &str = "gender";
const ROOM: usize = 3000;

/// What is being given. `None` takes it away.
#[derive(Serialize, Deserialize)]
enum Mark {
    Category(String, Option<String>),
    Strength(Option<f64>),
}

impl Mark {
    fn is_set_in<T>(&self, profile: &Profile<T>) -> bool {
        match self {
            Self::Category(name, _) => value_in(profile, name).is_some(),
            Self::Strength(_) => profile.strength.is_some(),
        }
    }

    fn parts(&self) -> (Text, Option<Text>) {
        match self {
            Self::Category(name, value) => {
                (category_name(name), value.as_ref().map(ToText::to_text))
            }
            Self::Strength(it) => (msg!("field-strength"), it.map(|it| it.to_string().to_text())),
        }
    }
}

impl<P: Id, T: Id> Handler<P, T> for Traits {
    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let line = || TextInput::line(MAX_NAME_CHARS).optional();
        let clears = || msg!("traits-empty-clears");
        if let Self::AskForCategory = self {
            let category = line().placeholder(msg!("name-category-gender"));
            let form = Form::new(&Self::Category, msg!("traits-category-open")).text(
                "category",
                msg!("traits-category"),
                msg!("traits-category-help"),
                category,
            );
            return Some(form.text("value", msg!("traits-value"), clears(), line()));
        }
        let form = Form::new(&Self::Strength, msg!("traits-strength-open"));
        let number = line().placeholder(7);
        matches!(self, Self::AskForStrength)
            .then(|| form.text("strength", msg!("traits-strength"), clears(), number))
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let mark = match self {
            Self::Open => return Ok(Reply::Private(screen(cx, None).await?)),
            Self::Category => category(cx).await?,
            Self::Strength => strength(cx)?,
            Self::Give(stamp) | Self::GiveToRest(stamp) => {
                let mark: Mark = pending::recall(cx, "mark", stamp).await?;
                let chosen: Vec<P> = cx.values()?;
                let give = cx.show.edit_castlists(cx.guild, |castlists| {
                    let is_rest = matches!(self, Self::GiveToRest(_));
                    let players = if is_rest { without(castlists, &mark) } else { chosen.clone() };
                    match &mark {
                        Mark::Category(name, it) => {
                            castlists.set_category(&players, name, it.as_deref())
                        }
                        Mark::Strength(strength) => castlists.set_strength(&players, *strength),
                    }
                });
                give.await?;
                mark
            }
            Self::AskForCategory | Self::AskForStrength => return Err(Fault::Malformed),
        };
        Ok(cx.privately(screen(cx, Some(mark)).await?))
    }
}

/// `/season traits`.
pub(super) async fn command<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let is_category = typed::text(cx, "category")?.or(typed::text(cx, "value")?).is_some();
    let mark = match (is_category, typed::text(cx, "strength")?.is_some()) {
        (true, true) => return Err(Fault::Refused(msg!("traits-one-at-a-time"))),
        (true, false) => Some(category(cx).await?),
        (false, true) => Some(strength(cx)?),
        (false, false) => None,
    };
    screen(cx, mark).await
}

/// A rule counts "f" and "F" apart, so what was typed takes the spelling that is already in use.
async fn category<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Mark, Fault> {
    let name = typed::text(cx, "category")?;
    let name = name.filter(|name| !typed::is_word(cx, name, &msg!("name-category-gender")));
    let name = name.unwrap_or_else(|| GENDER.to_owned());
    let automatic = [msg!("name-category-old-tribe"), msg!("name-category-timezone")];
    if automatic.iter().any(|word| typed::is_word(cx, &name, word)) {
        return Err(Fault::Refused(msg!("traits-automatic", category = name)));
    }
    let castlists = cx.show.castlists(cx.guild).await?;
    let profiles = || in_game(&castlists).filter_map(|who| castlists.profile(who));
    let name = spelled(name, profiles().flat_map(|it| it.categories.keys()));
    let values = profiles().filter_map(|it| it.categories.get(&name));
    let value = typed::text(cx, "value")?.map(|value| spelled(value, values));
    Ok(Mark::Category(name, value))
}

fn spelled<'a>(typed: String, mut known: impl Iterator<Item = &'a String>) -> String {
    known.find(|it| it.to_lowercase() == typed.to_lowercase()).cloned().unwrap_or(typed)
}

fn strength<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Mark, Fault> {
    #[cfg(feature = "swap")]
    let limit = showrunner::swap::MAX_STRENGTH;
    #[cfg(not(feature = "swap"))]
    let limit = u32::MAX;
    let read = |text: String| {
        let number = typed::decimal(&text).filter(|it| it.abs() <= limit.into());
        number.ok_or_else(|| Fault::Refused(msg!("strengths-not-a-number", limit = limit)))
    };
    Ok(Mark::Strength(typed::text(cx, "strength")?.map(read).transpose()?))
}

fn in_game<P: Id, T: Id>(castlists: &Castlists<P, T>) -> impl Iterator<Item = &P> {
    castlists.lineup().players().filter(|(_, status)| status.is_in_game()).map(|(who, _)| who)
}

fn without<P: Id, T: Id>(castlists: &Castlists<P, T>, mark: &Mark) -> Vec<P> {
    let has_one = |who: &P| castlists.profile(who).is_some_and(|it| mark.is_set_in(it));
    in_game(castlists).filter(|who| !has_one(who)).cloned().collect()
}

fn value_in<T>(profile: &Profile<T>, category: &str) -> Option<String> {
    let several = profile.several.get(category).map(|it| Vec::from_iter(it.clone()).join(" + "));
    several.or_else(|| profile.categories.get(category).cloned())
}

/// Under each category and under the strength, who has each value and who has none.
fn table<P: Id, T: Id>(castlists: &Castlists<P, T>) -> Text {
    let profiles = || in_game(castlists).filter_map(|who| castlists.profile(who));
    let names = profiles().flat_map(|it| it.categories.keys().chain(it.several.keys()));
    let categories: BTreeSet<&String> = names.collect();
    let grouped = |value: &dyn Fn(&Profile<T>) -> Option<String>| {
        let mut groups = BTreeMap::<Option<String>, Vec<Text>>::new();
        for who in in_game(castlists) {
            let profile = castlists.profile(who);
            let name = player_name(who, profile.and_then(|it| it.name.as_ref()));
            groups.entry(profile.and_then(value)).or_default().push(name);
        }
        Vec::from_iter(groups)
    };
    let mut strengths = grouped(&|it| it.strength.map(|it| f64::from(it).to_string()));
    let number =
        |value: &Option<String>| value.as_deref().and_then(typed::decimal).unwrap_or(f64::MAX);
    strengths.sort_by(|a, b| number(&b.0).total_cmp(&number(&a.0)));
    let by_category =
        categories.iter().map(|it| (category_name(it), grouped(&|p| value_in(p, it))));

    let mut lines = Vec::new();
    for (heading, groups) in by_category.chain([(msg!("traits-strength"), strengths)]) {
        lines.push(md!("**{}**", heading));
        lines.extend(groups.into_iter().map(|(value, players)| {
            let value = value.map_or_else(|| msg!("traits-not-set"), |it| it.to_text());
            md!("- {} ({}): {}", value, players.len(), Text::list(players, ", ", ROOM / 6))
        }));
    }
    Text::list(lines, "\n", ROOM)
}

async fn screen<P: Id, T: Id>(cx: &Context<'_, P, T>, mark: Option<Mark>) -> Result<Card, Fault> {
    let castlists = cx.show.current_castlists(cx.guild).await?;
    let mut card = Card::from(msg!("traits-title"));
    if in_game(&castlists).next().is_none() {
        return Ok(card.text(msg!("traits-no-cast")).buttons([setup_button::<T>().primary()]));
    }
    card = card.text(table(&castlists));
    let mut buttons = Vec::new();
    if let Some(mark) = mark {
        let (stamp, (what, value)) = (pending::keep(cx, "mark", &mark).await?, mark.parts());
        if value.is_some() && !without(&castlists, &mark).is_empty() {
            buttons.push(Button::new(&Traits::GiveToRest(stamp), msg!("traits-give-to-rest")));
        }
        let prompt = match value {
            Some(value) => msg!("traits-giving", what = what, value = value),
            None => msg!("traits-clearing", what = what),
        };
        let players =
            Select::users::<P>(&[]).pick(1, usize::MAX).placeholder(msg!("traits-choose"));
        card = card.divider().text(prompt).select(&Traits::Give(stamp), players);
    }
    buttons.push(Button::new(&Traits::AskForCategory, msg!("traits-category-open")));
    buttons.push(Button::new(&Traits::AskForStrength, msg!("traits-strength-open")));
    Ok(card.buttons(buttons))
}
