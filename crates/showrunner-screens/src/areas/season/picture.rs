//! `/season picture`: the whole cast or a season's chart, as a picture or as its text form.

use showrunner::castlist::{Chart, MAX_EPISODES, MAX_NAME_CHARS, Phrase, Poster, PosterEntry};

use super::actions::Subject;
use super::castlist::{self, Shown};
#[cfg(feature = "picture")]
use super::drawing;
use super::figure_actions::{Figure, Showing, chart_button, picture_button, stats_button};
use super::names::ordinal;
use crate::errors::{castlist_name, season_name};
use crate::prelude::*;

const PAGE_ROOM: usize = 3000;
const LONGEST_LINE: usize = 400;

pub(super) fn subcommand() -> Parameter {
    Parameter::subcommand("picture")
        .with(Parameter::new(Kind::Text, "castlist").longest(MAX_NAME_CHARS))
        .with(Parameter::new(Kind::Integer, "episode").between(1, MAX_EPISODES.into()))
        .with(Parameter::new(Kind::Boolean, "chart"))
}

pub(super) async fn command<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
    let (command, castlists) = (cx.command()?, cx.show.castlists(cx.guild).await?);
    let subject = castlist::subject_asked_for(cx, &castlists)?;
    if command.optional("chart")? != Some(true) {
        return Showing::Draw(Figure::Cast(subject, None)).run(cx).await;
    }
    let season = match subject {
        Subject::Episode(..) => return Err(Fault::Refused(msg!("picture-chart-has-no-episode"))),
        Subject::Jury(season) => Some(season),
        Subject::Alumni => None,
        Subject::List(key) => {
            let list = castlists.castlists().find(|it| fingerprint(it.id().as_str()) == key);
            let list = list.ok_or(Fault::Stale)?;
            let season = castlists.seasons().position(|it| Some(it.id()) == list.season());
            let refusal = || msg!("picture-no-season", name = castlist_name(list.name()));
            Some(season.ok_or_else(|| Fault::Refused(refusal()))?)
        }
    };
    Showing::Draw(Figure::Chart(season)).run(cx).await
}

impl<P: Id, T: Id> Handler<P, T> for Showing {
    fn access(&self) -> Access {
        if matches!(self, Self::Post(_)) { Access::Host } else { Access::Anyone }
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (figure, page) = match self {
            Self::Draw(figure) => (figure, None),
            Self::Read(figure, page) => (figure, Some(page)),
            Self::DrawSeason => (Figure::Chart(Some(cx.value()?)), None),
            Self::ReadSeason => (Figure::Chart(Some(cx.value()?)), Some(0)),
            Self::Post(figure) => {
                let locale = cx.show.locale(cx.guild).await?;
                let loaded = Loaded::new(cx, figure, locale.as_deref()).await?;
                cx.post(loaded.card(cx, None).await?).await?;
                return Ok(Reply::private(msg!("picture-posted")));
            }
        };
        let loaded = Loaded::new(cx, figure, cx.request.locale.as_deref()).await?;
        let mut card = loaded.card(cx, page).await?;
        let other = match &loaded.content {
            Content::Cast(_) => chart_button(),
            Content::Chart { seasons, at, .. } => {
                if seasons.len() > 1 {
                    let offered = Pager::new(seasons.len(), 1, *at).around(cx.limits.choices).rev();
                    let choices = offered.map(|n| Choice::new(n, &seasons[n]));
                    let select = Select::of(choices).placeholder(msg!("picture-other-season"));
                    let pick = if page.is_some() { Self::ReadSeason } else { Self::DrawSeason };
                    card = card.select(&pick, select);
                }
                picture_button()
            }
        };
        let may_post = cx.is_host() && !loaded.is_empty();
        let post = may_post.then(|| Button::new(&Self::Post(loaded.figure), msg!("castlist-post")));
        Ok(cx.privately(card.buttons([other, stats_button()].into_iter().chain(post))))
    }
}

/// A figure, in the language of whoever is to see it.
struct Loaded<P> {
    /// A chart names its season, so that its buttons keep to it when the next one begins.
    figure: Figure,
    content: Content<P>,
}

enum Content<P> {
    Cast(Poster<P>),
    Chart { chart: Chart, seasons: Vec<Text>, at: usize },
}

/// What came of asking for a picture.
#[cfg_attr(not(feature = "picture"), allow(dead_code))]
enum Drawn {
    /// With its text form.
    Png(Vec<u8>, String),
    TooLarge,
    NotShownHere,
}

impl<P: Id> Loaded<P> {
    async fn new<T: Id>(
        cx: &Context<'_, P, T>,
        figure: Figure,
        locale: Option<&str>,
    ) -> Result<Self, Fault> {
        let castlists = cx.show.current_castlists(cx.guild).await?;
        let say = |text: &Text| cx.voice(locale).say(text).to_string();
        let words = |phrase: Phrase<'_>| say(&wording(phrase));
        match figure {
            Figure::Cast(subject, sort) => {
                let options = castlist::options(cx, sort)?.everyone();
                let Shown { name, view, headings } =
                    castlist::shown(&castlists, subject, &options)?;
                let mut poster = view.poster(words);
                poster.title = say(&name);
                for (column, heading) in poster.columns.iter_mut().zip(&headings) {
                    column.heading = say(heading);
                }
                Ok(Self { figure, content: Content::Cast(poster) })
            }
            Figure::Chart(at) => {
                let seasons: Vec<_> =
                    castlists.seasons().map(|it| season_name(it.name())).collect();
                let at = at.unwrap_or(seasons.len() - 1);
                let season = castlists.seasons().nth(at).ok_or(Fault::Stale)?.id();
                let chart = castlists.chart_in(season, words)?;
                let content = Content::Chart { chart, seasons, at };
                Ok(Self { figure: Figure::Chart(Some(at)), content })
            }
        }
    }

    fn is_empty(&self) -> bool {
        match &self.content {
            Content::Cast(poster) => poster.columns.is_empty(),
            Content::Chart { chart, .. } => chart.text().lines().nth(1).is_none(),
        }
    }

    /// A page of the text form, or for `None` the picture if there can be one.
    async fn card<T: Id>(
        &self,
        cx: &Context<'_, P, T>,
        page: Option<usize>,
    ) -> Result<Card, Fault> {
        let (mut title, file, nothing) = match &self.content {
            Content::Cast(poster) => (
                msg!("picture-cast-title", name = poster.title),
                "cast.png",
                msg!("castlist-no-tribes"),
            ),
            Content::Chart { seasons, at, .. } => {
                let title = msg!("picture-chart-title", season = seasons[*at]);
                (title, "chart.png", msg!("picture-chart-empty"))
            }
        };
        if self.is_empty() {
            return Ok(Card::from(title).text(nothing));
        }
        if page.is_none() {
            match self.draw(cx).await? {
                Drawn::Png(png, text) => {
                    let description = Text::join(text.lines().map(typed), "\n");
                    let read = Button::new(&Showing::Read(self.figure, 0), msg!("picture-as-text"));
                    return Ok(Card::new().beside(title, read).picture(file, png, description));
                }
                Drawn::TooLarge => title.push_line(&msg!("picture-too-large")),
                Drawn::NotShownHere => {}
            }
        }

        let pages = cx.pages(self.lines(), PAGE_ROOM);
        let paging = Pager::new(pages.len(), 1, page.unwrap_or(0));
        let mut card = Card::from(title).text(pages.get(paging.page).cloned().unwrap_or_default());
        if let Content::Chart { chart, .. } = &self.content {
            card = card.file("chart.svg", chart.svg());
        }
        let turns =
            paging.turns(|to| Showing::Read(self.figure, to), msg!("previous"), msg!("next"));
        let draw = Button::new(&Showing::Draw(self.figure), msg!("picture-as-picture"));
        let turns = turns.into_iter().filter(|_| paging.count > 1);
        Ok(card.buttons(turns.chain((page.is_some() && draws(cx)).then_some(draw))))
    }

    fn lines(&self) -> Vec<Text> {
        let poster = match &self.content {
            Content::Cast(poster) => poster,
            Content::Chart { chart, .. } => {
                let players = chart.text().lines().filter_map(|line| line.strip_prefix("- "));
                return players.map(|line| md!("- {}", typed(line))).collect();
            }
        };
        let line = |entry: &PosterEntry<P>| md!("- {}", typed(&entry.to_string()));
        let mut lines = Vec::new();
        lines.extend((!poster.subtitle.is_empty()).then(|| md!("-# {}", poster.subtitle)));
        for column in &poster.columns {
            lines.push(md!("### {} · {}", column.heading, column.caption));
            lines.extend(column.players.iter().map(line));
            lines.extend((!column.out.is_empty()).then(|| md!("**{}**", poster.out_heading)));
            lines.extend(column.out.iter().map(line));
        }
        lines
    }

    #[cfg(feature = "picture")]
    async fn draw<T: Id>(&self, cx: &Context<'_, P, T>) -> Result<Drawn, Fault> {
        let Some(fonts) = cx.front_end.picture_fonts().cloned() else {
            return Ok(Drawn::NotShownHere);
        };
        let picture = match &self.content {
            Content::Cast(poster) => drawing::poster(cx, poster.clone(), fonts).await?,
            Content::Chart { chart, .. } => drawing::chart(cx, chart.clone(), fonts).await?,
        };
        Ok(picture.map_or(Drawn::TooLarge, |picture| Drawn::Png(picture.png, picture.text)))
    }

    #[cfg(not(feature = "picture"))]
    #[allow(clippy::unused_self)]
    fn draw<T: Id>(&self, _: &Context<'_, P, T>) -> std::future::Ready<Result<Drawn, Fault>> {
        std::future::ready(Ok(Drawn::NotShownHere))
    }
}

#[cfg(feature = "picture")]
fn draws<P, T>(cx: &Context<'_, P, T>) -> bool {
    cx.front_end.picture_fonts().is_some()
}

#[cfg(not(feature = "picture"))]
fn draws<P, T>(_: &Context<'_, P, T>) -> bool {
    false
}

/// A line of a text form is in the reader's language already, but holds users' text.
fn typed(line: &str) -> Text {
    Text::typed(line, LONGEST_LINE)
}

fn wording(phrase: Phrase<'_>) -> Text {
    match phrase {
        Phrase::Season(name) => season_name(name),
        Phrase::Castlist(name) => castlist_name(name),
        Phrase::Start => msg!("picture-start"),
        Phrase::Swap => msg!("picture-swap"),
        Phrase::Merge => msg!("picture-merge"),
        Phrase::Episode => msg!("picture-episode"),
        Phrase::NoTribe => msg!("castlist-no-tribe"),
        Phrase::Out => msg!("picture-out"),
        Phrase::OutEarlier => msg!("picture-out-earlier"),
        Phrase::Players(count) => msg!("players", count = count),
        Phrase::MembersUnknown => msg!("castlist-members-unknown"),
        Phrase::Exiled => msg!("castlist-in-exile"),
        Phrase::Place(place) => ordinal(place),
        Phrase::Clock(time) => castlist::clock(time),
        Phrase::Formerly(tribes) => msg!("castlist-formerly", tribes = tribes),
        _ => unworded(),
    }
}
