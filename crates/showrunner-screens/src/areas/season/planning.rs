//! The season's plan: a few answers, and the dated episodes that they give.

use std::time::SystemTime;

use jiff::{ToSpan, ZonedDateTime};
use showrunner::castlist::{Castlists, MAX_EPISODES, Outline, ProjectedEpisode};

use super::actions::{Hub, Planning};
use super::{tribes, typed};
use crate::errors::season_name;
use crate::prelude::*;
use crate::text::Span;
use crate::zone::{self, Zone};

const PAGE_ROOM: usize = 2000;
const WARNINGS_ROOM: usize = 900;
const DATE_EXAMPLE: &str = "2027-03-01 20:00 EST";

pub(super) fn subcommand() -> Parameter {
    let count =
        |name, least| Parameter::new(Kind::Integer, name).between(least, MAX_EPISODES.into());
    Parameter::subcommand("plan")
        .with(count("cast", 1))
        .with(count("swaps", 0))
        .with(count("finalists", 1))
        .with(Parameter::new(Kind::Text, "start").longest(80))
        .with(count("days", 1))
        .with(count("merge", 1))
}

impl<P: Id, T: Id> Handler<P, T> for Planning {
    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let number = |example: u8| TextInput::line(6).optional().placeholder(example);
        let date = || TextInput::line(80).optional().placeholder(DATE_EXAMPLE);
        let keeps = || msg!("typed-empty-keeps");
        if let Self::Ask = self {
            let form = Form::new(&Self::Answer, msg!("planning-ask"))
                .text("cast", msg!("planning-cast"), msg!("planning-cast-help"), number(18))
                .text("swaps", msg!("planning-swaps"), keeps(), number(1))
                .text("finalists", msg!("planning-finalists"), keeps(), number(3))
                .text("start", msg!("planning-start"), msg!("planning-start-help"), date());
            return Some(form.text("days", msg!("planning-days"), keeps(), number(2)));
        }
        matches!(self, Self::AskForEpisode).then(|| {
            Form::new(&Self::Episode, msg!("planning-change"))
                .text(
                    "episode",
                    msg!("planning-episode"),
                    msg!("planning-episode-help"),
                    TextInput::line(6),
                )
                .text("out", msg!("planning-out"), keeps(), number(2))
                .text("start", msg!("planning-date"), msg!("planning-date-help"), date())
        })
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let card = match self {
            Self::Show(page) => screen(cx, page).await?,
            Self::Answer | Self::Refit => answer(cx).await?,
            Self::Episode => change_episode(cx).await?,
            Self::Ask | Self::AskForEpisode => return Err(Fault::Malformed),
        };
        Ok(cx.privately(card))
    }
}

/// Plans the season from what was typed and from the earlier answers. The bare command only looks.
pub(super) async fn answer<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    if cx.command().is_ok_and(|command| command.options.is_empty()) {
        return screen(cx, 0).await;
    }
    let castlists = cx.show.castlists(cx.guild).await?;
    let (earlier, picked) = (castlists.plan().outline(), castlists.lineup().players().len());
    let cast = typed::whole(cx, "cast")?.or((picked > 0).then_some(picked));
    let cast = cast.or(earlier.map(|it| it.cast));
    let cast = cast.ok_or_else(|| Fault::Refused(msg!("planning-no-cast")))?;
    let mut outline = earlier.unwrap_or_else(|| Outline::new(cast));
    outline.cast = cast;
    outline.swaps = typed::whole(cx, "swaps")?.unwrap_or(outline.swaps);
    outline.merge = typed::whole(cx, "merge")?.or(outline.merge);
    outline.finalists = typed::whole(cx, "finalists")?.unwrap_or(outline.finalists);
    outline.days = typed::whole(cx, "days")?.unwrap_or(outline.days);
    let start = start(cx, &castlists)?;
    let edit = cx.show.edit_castlists(cx.guild, |castlists| {
        castlists.plan_season(outline)?;
        castlists.date_episodes(castlists.season().episode(), dates(start.clone(), Some(outline)))
    });
    edit.await?;
    screen(cx, 0).await
}

async fn change_episode<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let (first, last) = (castlists.season().episode(), castlists.plan().last_episode());
    let last = last.ok_or(Fault::Stale)?.max(first);
    let episode = typed::whole(cx, "episode")?.filter(|it: &u32| (first..=last).contains(it));
    let episode = episode
        .ok_or_else(|| Fault::Refused(msg!("planning-no-episode", first = first, last = last)))?;
    let (out, start) = (typed::whole(cx, "out")?, start(cx, &castlists)?);
    let edit = cx.show.edit_castlists(cx.guild, |castlists| {
        let mut planned = castlists.plan().episode(episode);
        planned.eliminations = out.unwrap_or(planned.eliminations);
        castlists.plan_episode(episode, planned)?;
        castlists.date_episodes(episode, dates(start.clone(), castlists.plan().outline()))
    });
    edit.await?;
    screen(cx, 0).await
}

/// A date with no zone is in the host's own, and one with no time is at noon.
fn start<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    castlists: &Castlists<P, T>,
) -> Result<Option<ZonedDateTime>, Fault> {
    let (own, noon) =
        (castlists.profile(cx.user).and_then(Zone::of), jiff::civil::time(12, 0, 0, 0));
    let Some(typed) = typed::text(cx, "start")? else { return Ok(None) };
    let date = zone::date(&typed, own, Some(noon))?;
    date.map(Some)
        .ok_or_else(|| Fault::Refused(msg!("planning-not-a-date", example = DATE_EXAMPLE)))
}

/// Each is at the same time of day, also after the clocks change.
fn dates(
    start: Option<ZonedDateTime>,
    outline: Option<Outline>,
) -> impl Iterator<Item = SystemTime> {
    let gap = outline.map(|outline| i64::from(outline.days).days());
    let dates = std::iter::successors(start, move |date| date.checked_add(gap?).ok());
    dates.map_while(|date| date.timestamp().try_into().ok())
}

fn line<P: Id, T: Id>(castlists: &Castlists<P, T>, episode: &ProjectedEpisode<T>) -> Text {
    let (plan, number) = (castlists.plan(), episode.episode);
    let mut parts = vec![md!("`{}`", msg!("history-episode", episode = number))];
    parts.extend(plan.episode(number).starts_at.map(|date| Text::from(Span::Date(date))));
    parts.push(msg!("players", count = episode.players));
    let scheduled = episode.swaps.iter().filter_map(|id| Some((id, plan.swap(*id)?.0)));
    parts.extend(scheduled.map(|(id, swap)| {
        let tribes = swap.destinations.iter().map(|it| tribes::shown(it, castlists.tribe(it)));
        msg!("planning-scheduled", plan = id, tribes = Text::list(tribes, ", ", 200))
    }));
    if episode.swaps.is_empty() {
        parts.extend(plan.swap_episodes().contains(&number).then(|| msg!("planning-swap")));
        parts.extend((plan.merge_episode() == Some(number)).then(|| msg!("planning-merge")));
    }
    parts.extend(
        (episode.eliminations > 0).then(|| msg!("planning-go-out", count = episode.eliminations)),
    );
    parts.extend((plan.last_episode() == Some(number)).then(|| msg!("planning-finale")));
    md!("- {}", Text::join(parts, " · "))
}

async fn screen<P: Id, T: Id>(cx: &Context<'_, P, T>, page: usize) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let card = Card::from(msg!("planning-title", season = season_name(castlists.season().name())));
    let ask = Button::new(&Planning::Ask, msg!("planning-ask"));
    if castlists.plan().last_episode().is_none() {
        return Ok(card.text(msg!("planning-empty")).buttons([ask.primary(), Hub::back()]));
    }
    #[cfg(feature = "swap")]
    let projection = cx.show.project_season(cx.guild).await?;
    #[cfg(not(feature = "swap"))]
    let projection = castlists.project(cx.show.now());

    let pages = cx.pages(projection.episodes.iter().map(|it| line(&castlists, it)), PAGE_ROOM);
    let paging = Pager::new(pages.len(), 1, page);
    let (outline, picked) = (castlists.plan().outline(), castlists.lineup().players().len());
    let planned = outline.map(|it| it.cast).filter(|cast| picked > 0 && *cast != picked);
    let other_cast = planned.map(|cast| msg!("planning-other-cast", planned = cast, cast = picked));
    let warnings =
        other_cast.into_iter().chain(projection.warnings.iter().map(|it| it.to_text().sentence()));
    let warnings: Vec<_> = warnings.map(|warning| md!("⚠️ {}", warning)).collect();

    let mut buttons = vec![ask, Button::new(&Planning::AskForEpisode, msg!("planning-change"))];
    let mut card = card.text(pages.get(paging.page).cloned().unwrap_or_default());
    if paging.count > 1 {
        card = card.buttons(paging.turns(Planning::Show, msg!("previous"), msg!("next")));
    }
    if !warnings.is_empty() {
        card = card.text(Text::list(warnings, "\n", WARNINGS_ROOM));
        buttons.push(Button::new(&Planning::Refit, msg!("planning-refit")).primary());
    }
    buttons.push(Hub::back());
    Ok(card.text(msg!("planning-note")).buttons(buttons))
}
