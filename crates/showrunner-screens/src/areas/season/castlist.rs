//! A castlist, a page at a time.

use std::num::NonZeroUsize;

use showrunner::castlist::{
    self, Castlist, Castlists, LocalTime, NamedTribe, Page, Season, Sort, Status, View, ViewOptions,
};

use super::actions::{Place, Subject, Tribes, Viewing, setup_button};
use super::figure_actions::cast_button;
use super::names::{ordinal, player_name, tribe_name};
use crate::errors::{castlist_description, castlist_name, season_name};
use crate::prelude::*;
use crate::zone::utc_offset;

/// Add only to its end. Tokens and the select's values hold a position in this list, and stay in
/// channels across releases: after a move or a removal, they would ask for another sort.
fn sorts() -> [(Sort, Text); 9] {
    [
        (Sort::Placements, msg!("castlist-sort-placements")),
        (Sort::PlacementsAlpha, msg!("castlist-sort-finishers")),
        (Sort::Alphabetical, msg!("castlist-sort-alphabetical")),
        (Sort::ReverseAlpha, msg!("castlist-sort-reverse")),
        (Sort::VanityRole, msg!("castlist-sort-former-tribe")),
        (Sort::Age, msg!("castlist-sort-age")),
        (Sort::Timezone, msg!("castlist-sort-timezone")),
        (Sort::JoinDate, msg!("castlist-sort-join-date")),
        (Sort::Custom, msg!("castlist-sort-custom")),
    ]
}

impl<P: Id, T: Id> Handler<P, T> for Viewing {
    fn access(&self) -> Access {
        if matches!(self, Self::Post(_)) { Access::Host } else { Access::Anyone }
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let castlists = cx.show.current_castlists(cx.guild).await?;
        let place = match self {
            Self::Show(place) => place,
            Self::Jump(place) => place.at(cx.value()?),
            Self::Sort(Place(subject, page, _, tribes)) => {
                Place(subject, page, Some(cx.value()?), tribes)
            }
            Self::Post(Place(subject, _, sort, _)) => {
                let place = Place(subject, 0, sort, Tribes::All);
                cx.post(screen(cx, &castlists, place, false)?).await?;
                return Ok(cx.privately(msg!("castlist-posted").into()));
            }
        };
        Ok(cx.privately(screen(cx, &castlists, place, cx.is_host())?))
    }
}

/// The first page of what `/season show` names.
pub(super) async fn asked_for<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let castlists = cx.show.current_castlists(cx.guild).await?;
    screen(cx, &castlists, Place::first(subject_asked_for(cx, &castlists)?), cx.is_host())
}

/// What a command's `castlist` and `episode` options name.
pub(super) fn subject_asked_for<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    castlists: &Castlists<P, T>,
) -> Result<Subject, Fault> {
    let command = cx.command()?;
    let name: Option<String> = command.optional("castlist")?;
    if let Some(subject) = name.as_deref().and_then(|name| built_in(cx, castlists, name)) {
        return Ok(subject);
    }
    let castlist = name.map_or(Ok(castlists.active()), |name| named(cx, castlists, &name))?;
    Ok(match command.optional("episode")? {
        None => Subject::List(fingerprint(castlist.id().as_str())),
        Some(episode) => {
            let season =
                castlists.seasons().position(|season| Some(season.id()) == castlist.season());
            let refusal = || msg!("castlist-no-season", name = castlist_name(castlist.name()));
            Subject::Episode(season.ok_or_else(|| Fault::Refused(refusal()))?, episode)
        }
    })
}

/// The jury or the alumni, unless a host has made a castlist of that name.
fn built_in<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    castlists: &Castlists<P, T>,
    name: &str,
) -> Option<Subject> {
    let is_wanted = |known: &str| known.to_lowercase() == name.trim().to_lowercase();
    if castlists.castlists().any(|castlist| is_wanted(castlist.name())) {
        None
    } else if is_wanted("jury") || is_wanted(&cx.words(&msg!("castlist-jury"))) {
        Some(Subject::Jury(castlists.seasons().count() - 1))
    } else if is_wanted("alumni") || is_wanted(&cx.words(&msg!("castlist-alumni"))) {
        Some(Subject::Alumni)
    } else {
        None
    }
}

/// The seasons that have alumni, newest first.
pub(super) fn finished_seasons<P: Id, T: Id>(
    castlists: &Castlists<P, T>,
) -> impl Iterator<Item = &Season<P, T>> {
    castlists.seasons().rev().filter(|season| {
        if season.id() == castlists.season().id() {
            return !season.winners().is_empty();
        }
        season.lineup().players().len() + season.corrected_placements().len() > 0
    })
}

/// By its stored name, or by the one that this reader is shown.
fn named<'a, P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    castlists: &'a Castlists<P, T>,
    name: &str,
) -> Result<&'a Castlist<P, T>, Fault> {
    let wanted = name.trim().to_lowercase();
    let is_wanted = |castlist: &&Castlist<P, T>| {
        let shown = cx.words(&castlist_name(castlist.name()));
        [castlist.name(), &shown].iter().any(|name| name.to_lowercase() == wanted)
    };
    let mut found: Vec<_> = castlists.castlists().filter(is_wanted).collect();
    if found.len() > 1 {
        found.retain(|castlist| castlist.name() == name.trim());
    } else if found.is_empty() {
        return Err(Fault::Refused(msg!("castlist-unknown-name", name = name)));
    }
    match found[..] {
        [only] => Ok(only),
        _ => Err(Fault::Refused(msg!("castlist-ambiguous-name", name = name))),
    }
}

/// A view with its title, and what each of its sections is called if it is no tribe.
pub(super) struct Shown<P, T> {
    pub(super) name: Text,
    pub(super) view: View<P, T>,
    pub(super) headings: Vec<Text>,
}

impl<P: Id, T: Id> Shown<P, T> {
    fn heading_of(&self, page: &Page<'_, P, T>) -> Text {
        let at = self.view.sections.iter().position(|it| std::ptr::eq(it, page.section));
        let heading = at.and_then(|at| self.headings.get(at));
        heading.cloned().unwrap_or_else(|| msg!("castlist-no-tribe"))
    }
}

/// `sort` is the position of a chosen one.
pub(super) fn options<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    sort: Option<usize>,
) -> Result<ViewOptions<P>, Fault> {
    let options = ViewOptions::new(cx.show.now());
    let Some(sort) = sort else { return Ok(options) };
    Ok(options.sort(sorts().get(sort).ok_or(Fault::Stale)?.0))
}

pub(super) fn shown<P: Id, T: Id>(
    castlists: &Castlists<P, T>,
    subject: Subject,
    options: &ViewOptions<P>,
) -> Result<Shown<P, T>, Fault> {
    let mut headings = Vec::new();
    let (name, view) = match subject {
        Subject::List(key) => {
            let id =
                castlists.castlists().map(Castlist::id).find(|id| fingerprint(id.as_str()) == key);
            let view = castlists.view(id.ok_or(Fault::Stale)?, options)?;
            (castlist_name(&view.name), view)
        }
        Subject::Episode(season, episode) => {
            let season = castlists.seasons().nth(season).ok_or(Fault::Stale)?;
            let name = msg!("castlist-episode", episode = episode.min(season.episode()));
            (name, castlists.view_episode(season.id(), episode, options)?)
        }
        Subject::Jury(season) => {
            let season = castlists.seasons().nth(season).ok_or(Fault::Stale)?;
            headings.push(msg!("castlist-jury"));
            (msg!("castlist-jury"), castlists.view_jury(season, options))
        }
        Subject::Alumni => {
            headings.extend(finished_seasons(castlists).map(|it| season_name(it.name())));
            let mut views =
                finished_seasons(castlists).map(|it| castlists.view_alumni(it, options));
            let mut view =
                views.next().ok_or_else(|| Fault::Refused(msg!("castlist-no-alumni")))?;
            view.sections.extend(views.flat_map(|older| older.sections));
            view.season = None;
            (msg!("castlist-alumni"), view)
        }
    };
    Ok(Shown { name, view, headings })
}

fn screen<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    castlists: &Castlists<P, T>,
    place: Place,
    may_post: bool,
) -> Result<Card, Fault> {
    let mut options = options(cx, place.2)?;
    if place.3 == Tribes::Mine {
        options = options.viewer(cx.user.clone());
    }
    let shown = shown(castlists, place.0, &options)?;
    let Shown { name, view, .. } = &shown;
    let mut title = md!("## {}{}", emoji(view.emoji.as_deref()), name);
    let description = view.description.as_deref().map(|text| castlist_description(text, 200));
    let about =
        Text::join(view.season.as_deref().map(season_name).iter().chain(&description), " · ");
    if !about.is_empty() {
        title.push_line(&md!("-# {}", about));
    }
    let pages = view.pages(NonZeroUsize::new(cx.limits.entries).unwrap_or(NonZeroUsize::MIN));
    let paging = Pager::new(pages.len(), 1, place.1);
    let Some(page) = pages.get(paging.page) else {
        let is_active = matches!(place.0, Subject::List(key) if key == fingerprint(castlists.active().id().as_str()));
        let setup = (may_post && is_active).then(|| setup_button::<T>().primary());
        return Ok(Card::from(title).text(msg!("castlist-no-tribes")).buttons(setup));
    };
    title.push_line(&heading(&shown, page));

    let accent = page.section.tribe.as_ref().and_then(|named| named.color);
    let mut card = Card::from(title).accent(accent);
    for entry in page.cards {
        card = card.portrait(player_text(entry), entry.avatar.as_deref());
    }
    let number = msg!("castlist-page-of", page = paging.page + 1, count = paging.count);
    let left = (!view.former_tribes.is_empty())
        .then(|| msg!("castlist-former-tribes", tribes = former(&view.former_tribes)));
    card = card.divider().text(md!("-# {}", Text::join([number].into_iter().chain(left), " · ")));

    let place = place.at(paging.page);
    if paging.count > 2 {
        let choices = paging
            .around(cx.limits.choices)
            .map(|n| Choice::new(n, label(cx, &shown, &pages[n], n)));
        let select = Select::of(choices).placeholder(msg!("castlist-jump"));
        card = card.select(&Viewing::Jump(place), select);
    }
    let sorts = sorts().into_iter().enumerate();
    let sorts = sorts.map(|(n, (_, name))| Choice::new(n, name).selected(place.2 == Some(n)));
    let turns = paging.turns(|to| Viewing::Show(place.at(to)), msg!("previous"), msg!("next"));
    let post = may_post.then(|| Button::new(&Viewing::Post(place), msg!("castlist-post")));
    Ok(card
        .select(&Viewing::Sort(place), Select::of(sorts).placeholder(msg!("castlist-sort")))
        .buttons(turns.into_iter().chain([cast_button(place.0, place.2)]).chain(post)))
}

fn emoji(text: Option<&str>) -> Option<Text> {
    text.map(|text| md!("{} ", Text::emoji(text)))
}

fn part<P, T>(page: &Page<'_, P, T>) -> Option<Text> {
    (page.parts > 1).then(|| md!(" ({}/{})", page.part, page.parts))
}

fn heading<P: Id, T: Id>(shown: &Shown<P, T>, page: &Page<'_, P, T>) -> Text {
    let name = match &page.section.tribe {
        Some(named) => {
            md!("{}{}", emoji(named.emoji.as_deref()), tribe_name(&named.id, named.name.as_ref()))
        }
        None => shown.heading_of(page),
    };
    let size = if page.section.is_complete {
        let cards = &page.section.cards;
        let out = cards.iter().filter(|card| card.status == Some(Status::Eliminated)).count();
        head_count(cards.len() - out, out)
    } else {
        msg!("castlist-members-unknown")
    };
    md!("### {}{} · {}", name, part(page), size)
}

/// Those still in, with those out marked apart.
pub(crate) fn head_count(still_in: usize, out: usize) -> Text {
    let players = msg!("players", count = still_in);
    if out == 0 { players } else { msg!("castlist-in-and-out", players = players, out = out) }
}

fn label<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    shown: &Shown<P, T>,
    page: &Page<'_, P, T>,
    index: usize,
) -> Text {
    match page.section.tribe.as_ref().map(|named| (&named.id, &named.name)) {
        None => md!("{}{}", shown.heading_of(page), part(page)),
        Some((_, Some(name))) => md!("{}{}", name, part(page)),
        // Without roles, a tribe's id is what its host typed.
        Some((id, None)) if !cx.show.has_roles() => md!("{}{}", id.to_string(), part(page)),
        Some((_, None)) => msg!("castlist-page", page = index + 1),
    }
}

fn former<T: Id>(tribes: &[NamedTribe<T>]) -> Text {
    Text::list(tribes.iter().map(|named| tribe_name(&named.id, named.name.as_ref())), ", ", 150)
}

pub(super) fn clock(LocalTime { hour, minute, utc_offset_minutes: offset, .. }: LocalTime) -> Text {
    let time = Text::literal(format!("{hour:02}:{minute:02}"));
    msg!("castlist-local-time", time = time, offset = utc_offset(offset))
}

fn player_text<P: Id, T: Id>(card: &castlist::Card<P, T>) -> Text {
    let name = md!("**{}**", player_name(&card.player, card.name.as_ref()));
    let mut text = match (card.placement, card.status) {
        (Some(placement), _) => md!("{} · {}", ordinal(placement), name),
        (None, Some(Status::Exiled)) => md!("{} · {}", name, msg!("castlist-in-exile")),
        (None, _) => name,
    };
    let pronouns = card.pronouns.as_deref().map(|pronouns| Text::typed(pronouns, 40));
    let facts = [pronouns, card.age.map(|age| age.to_text()), card.local_time.map(clock)];
    text.push_line(&Text::join(facts.into_iter().flatten(), " · "));
    if !card.former_tribes.is_empty() {
        text.push_line(&msg!("castlist-formerly", tribes = former(&card.former_tribes)));
    }
    text
}
