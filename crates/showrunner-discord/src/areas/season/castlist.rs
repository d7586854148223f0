//! A castlist, a page at a time.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use showrunner::castlist::{self, CastlistId, Page, Sort, Status, View, ViewOptions};

use super::{Castlists, emoji, ordinal, player_name, players, tribe_name};
use crate::id::fingerprint;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Choice, MAX_CHOICES, Markdown, Select, md};
use crate::{RoleId, UserId};

/// A player takes three of a message's 40 components.
const PAGE_SIZE: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// Add only to its end. Custom ids and the select's values hold a position in this list, and stay
/// in Discord across releases: after a move or a removal, they would ask for another sort.
const SORTS: [(Sort, &str); 9] = [
    (Sort::Placements, "Still playing first"),
    (Sort::PlacementsAlpha, "Finishers first"),
    (Sort::Alphabetical, "A to Z"),
    (Sort::ReverseAlpha, "Z to A"),
    (Sort::VanityRole, "Former tribe"),
    (Sort::Age, "Age"),
    (Sort::Timezone, "Timezone"),
    (Sort::JoinDate, "Join date"),
    (Sort::Custom, "The host's order"),
];

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Viewing {
    Show(Place),
    Jump(Place),
    Sort(Place),
    Post(Place),
}

/// What is shown, its page, the position of a chosen sort, and the order of its tribes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Place(Subject, usize, Option<usize>, Tribes);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Subject {
    /// By a hash, because an imported castlist's id can be longer than a custom id.
    List(u64),
    /// The position of a season, and one of its episodes.
    Episode(usize, u32),
}

/// Pages turned from a public message keep its order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Tribes {
    /// The viewer's first.
    Mine,
    /// The host's order.
    All,
}

impl Place {
    fn first(subject: Subject) -> Self {
        Self(subject, 0, None, Tribes::Mine)
    }

    fn at(self, page: usize) -> Self {
        Self(self.0, page, self.2, self.3)
    }

    fn view(self, castlists: &Castlists, cx: &Context<'_>) -> Result<View<UserId, RoleId>, Fault> {
        let Self(subject, _, sort, tribes) = self;
        let mut options = ViewOptions::new(cx.show.now());
        if let Some(sort) = sort {
            options = options.sort(SORTS.get(sort).ok_or(Fault::Stale)?.0);
        }
        if tribes == Tribes::Mine {
            options = options.viewer(cx.user);
        }
        Ok(match subject {
            Subject::List(key) => {
                let mut ids = castlists.castlists().map(castlist::Castlist::id);
                castlists.view(
                    ids.find(|id| fingerprint(id.as_str()) == key).ok_or(Fault::Stale)?,
                    &options,
                )?
            }
            Subject::Episode(season, episode) => {
                let season = castlists.seasons().nth(season).ok_or(Fault::Stale)?;
                castlists.view_episode(season.id(), episode, &options)?
            }
        })
    }
}

impl Viewing {
    pub(crate) fn button(castlist: &CastlistId) -> Button {
        let place = Place::first(Subject::List(fingerprint(castlist.as_str())));
        Button::new(&Self::Show(place), "Show castlist")
    }

    /// The first page of what `/season show` names.
    pub(super) async fn asked_for(cx: &Context<'_>) -> Result<Card, Fault> {
        let (command, castlists) = (cx.command()?, cx.show.castlists(cx.guild).await?);
        let name: Option<String> = command.optional("castlist")?;
        let castlist = name.map_or(Ok(castlists.active()), |name| named(&castlists, &name))?;
        let subject = match command.optional("episode")? {
            None => Subject::List(fingerprint(castlist.id().as_str())),
            Some(episode) => {
                let season =
                    castlists.seasons().position(|season| Some(season.id()) == castlist.season());
                let refusal = || {
                    Fault::Refused(md!("{} has no season, and so no episodes.", castlist.name()))
                };
                Subject::Episode(season.ok_or_else(refusal)?, episode)
            }
        };
        let place = Place::first(subject);
        Ok(screen(&place.view(&castlists, cx)?, place, cx.is_host()))
    }
}

fn named<'a>(
    castlists: &'a Castlists,
    name: &str,
) -> Result<&'a castlist::Castlist<UserId, RoleId>, Fault> {
    let wanted = name.trim().to_lowercase();
    let mut found: Vec<_> =
        castlists.castlists().filter(|c| c.name().to_lowercase() == wanted).collect();
    if found.len() > 1 {
        found.retain(|castlist| castlist.name() == name.trim());
    } else if found.is_empty() {
        return Err(Fault::Refused(md!(
            "No castlist is called {}. `/castlists` lists them.",
            name
        )));
    }
    match found[..] {
        [only] => Ok(only),
        _ => Err(Fault::Refused(md!(
            "Several castlists are called {}. Pick one in `/castlists`.",
            name
        ))),
    }
}

impl Action for Viewing {
    const AREA: &'static str = "cast";

    fn access(&self) -> Access {
        if matches!(self, Self::Post(_)) { Access::Host } else { Access::Anyone }
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let castlists = cx.show.castlists(cx.guild).await?;
        let place = match self {
            Self::Show(place) => place,
            Self::Jump(place) => place.at(cx.value()?),
            Self::Sort(Place(subject, page, _, tribes)) => {
                Place(subject, page, Some(cx.value()?), tribes)
            }
            Self::Post(Place(subject, _, sort, _)) => {
                let place = Place(subject, 0, sort, Tribes::All);
                cx.post(screen(&place.view(&castlists, cx)?, place, false)).await?;
                return Ok(cx.privately(
                    md!("✅ Posted. Whoever turns a page gets a copy of their own.").into(),
                ));
            }
        };
        Ok(cx.privately(screen(&place.view(&castlists, cx)?, place, cx.is_host())))
    }
}

fn screen(view: &View<UserId, RoleId>, place: Place, may_post: bool) -> Card {
    let mut title = md!("## {}{}", emoji(view.emoji.as_deref()), view.name);
    let about =
        view.season.iter().chain(&view.description).map(|text| Markdown::escaped(text, 200));
    let about = Markdown::join(about, " · ");
    if !about.is_empty() {
        title.push_line(&md!("-# {}", about));
    }
    let pages = view.pages(PAGE_SIZE);
    let at = place.1.min(pages.len().saturating_sub(1));
    let Some(page) = pages.get(at) else {
        return Card::from(title)
            .text(md!("No tribes yet. A host makes one with `/season add-tribe`."));
    };
    title.push_line(&heading(page));

    let accent = page.section.tribe.as_ref().and_then(|named| named.color);
    let mut card = Card::from(title).accent(accent);
    for player in page.cards {
        card = card.portrait(player_text(player), player.avatar.as_deref());
    }
    let mut footer = md!("-# Page {} of {}", at + 1, pages.len());
    if !view.former_tribes.is_empty() {
        footer = md!("{} · Former tribes: {}", footer, former(&view.former_tribes));
    }
    card = card.divider().text(footer);

    let place = place.at(at);
    if pages.len() > 2 {
        // A select holds only so many, so it offers the pages around this one.
        let first = at.saturating_sub(MAX_CHOICES / 2).min(pages.len().saturating_sub(MAX_CHOICES));
        let choices =
            pages.iter().enumerate().skip(first).map(|(n, page)| Choice::new(n, &label(page, n)));
        card = card.select(&Viewing::Jump(place), Select::of(choices).placeholder("Go to a tribe"));
    }
    let sorts = SORTS
        .iter()
        .enumerate()
        .map(|(n, (_, name))| Choice::new(n, name).selected(place.2 == Some(n)));
    let turn = |to, text| Button::new(&Viewing::Show(place.at(to)), text);
    let turns = [
        turn(at.saturating_sub(1), "Previous").enabled(at > 0),
        turn(at + 1, "Next").enabled(at + 1 < pages.len()),
    ];
    let post = may_post.then(|| Button::new(&Viewing::Post(place), "Post in this channel"));
    card.select(&Viewing::Sort(place), Select::of(sorts).placeholder("Sort by"))
        .buttons(turns.into_iter().chain(post))
}

fn part(page: &Page<'_, UserId, RoleId>) -> String {
    if page.parts > 1 { format!(" ({}/{})", page.part, page.parts) } else { String::new() }
}

fn heading(page: &Page<'_, UserId, RoleId>) -> Markdown {
    let name = match &page.section.tribe {
        Some(named) => {
            md!("{}{}", emoji(named.emoji.as_deref()), tribe_name(named.id, named.name.as_ref()))
        }
        None => md!("On no tribe"),
    };
    let size = if page.section.is_complete {
        players(page.section.cards.len())
    } else {
        md!("members not known")
    };
    md!("### {}{} · {}", name, Markdown::trusted(part(page)), size)
}

fn label(page: &Page<'_, UserId, RoleId>, index: usize) -> String {
    match page.section.tribe.as_ref().map(|named| named.name.as_ref()) {
        None => format!("On no tribe{}", part(page)),
        Some(Some(name)) => format!("{name}{}", part(page)),
        Some(None) => format!("Page {}", index + 1),
    }
}

fn former(tribes: &[castlist::NamedTribe<RoleId>]) -> Markdown {
    Markdown::list(tribes.iter().map(|named| tribe_name(named.id, named.name.as_ref())), ", ", 150)
}

fn player_text(card: &castlist::Card<UserId, RoleId>) -> Markdown {
    let name = md!("**{}**", player_name(card.player, card.name.as_ref()));
    let mut text = match (card.placement, card.status) {
        (Some(placement), _) => md!("{} · {}", ordinal(placement), name),
        (None, Some(Status::Exiled)) => md!("{} · in exile", name),
        (None, _) => name,
    };
    let pronouns = card.pronouns.as_deref().map(|pronouns| Markdown::escaped(pronouns, 40));
    let time = card.local_time.map(|time| Markdown::trusted(time.to_string()));
    let facts = pronouns.into_iter().chain(card.age.map(|age| md!("{}", age))).chain(time);
    let facts = Markdown::join(facts, " · ");
    if !facts.is_empty() {
        text.push_line(&facts);
    }
    if !card.former_tribes.is_empty() {
        text.push_line(&md!("-# Formerly {}", former(&card.former_tribes)));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{SORTS, Sort};

    #[test]
    fn a_posted_position_keeps_its_sort() {
        let posted = [
            Sort::Placements,
            Sort::PlacementsAlpha,
            Sort::Alphabetical,
            Sort::ReverseAlpha,
            Sort::VanityRole,
            Sort::Age,
            Sort::Timezone,
            Sort::JoinDate,
            Sort::Custom,
        ];
        assert_eq!(SORTS.map(|(sort, _)| sort), posted, "add to the end of both lists");
    }
}
