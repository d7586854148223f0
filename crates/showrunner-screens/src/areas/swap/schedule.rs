//! Swaps that start by themselves: at a time, with an episode, or when few enough players are left.

use std::time::SystemTime;

use jiff::Timestamp;
use showrunner::castlist::{PlanStatus, PlannedSwapId, Trigger};
use showrunner::{Audience, Error, Hold, RoleAction, SwapError};

use super::actions::{Control, Hub, Schedule};
use super::doubts;
use super::names::{player_mention, tribe_mention};
use super::typed::wait;
use crate::prelude::*;
use crate::zone::{self, Zone};

impl<P: Id, T: Id> Handler<P, T> for Schedule {
    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let Self::Ask(previewed) = *self else { return None };
        let input = |example| TextInput::line(80).optional().placeholder(example);
        // What can be typed is the same in every language.
        let (wait, date) = ("2h 30m", "2027-03-01 20:00 EST");
        let times = msg!("schedule-time-example", wait = wait, date = date);
        let form = Form::new(&Self::Add(previewed), msg!("schedule-form"))
            .text("time", msg!("schedule-time"), msg!("schedule-time-help"), input(times))
            .text(
                "episode",
                msg!("schedule-episode"),
                msg!("schedule-episode-help"),
                input(5.to_text()),
            )
            .text(
                "players",
                msg!("schedule-players"),
                msg!("schedule-players-help"),
                input(12.to_text()),
            );
        Some(form)
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let mut page = 0;
        match self {
            Self::Ask(_) => return Err(Fault::Malformed),
            Self::Show(chosen) => page = chosen,
            Self::Add(previewed) => {
                let panel = previewed.panel(cx).await?;
                let swap =
                    panel.request(cx).to_planned(trigger(cx).await?, panel.template.as_ref());
                let swap = swap.map_err(with_the_way_out)?;
                // Taken first, so that of two submits only one plans it.
                let panel = previewed.0.take(cx).await?.ok_or(Fault::Stale)?;
                if let Err(error) = show.plan_swap(guild, swap).await {
                    panel.save(cx).await?;
                    return Err(error.into());
                }
            }
            Self::Start(id) | Self::StartAnyway(id) => {
                let castlists = show.castlists(guild).await?;
                castlists.plan().swap(id).ok_or(Fault::Stale)?;
                cx.check_roles_of(RoleAction::PlannedSwap(id)).await?;
                // During a swap they differ on purpose, and the start is refused anyway.
                if matches!(self, Self::Start(_)) && show.current_swap(guild).await?.is_none() {
                    let found = show.disagreements(guild).await?;
                    if found.iter().any(|it| it.is_doubtful) {
                        let name = |who: &P| player_mention(&castlists, who);
                        let text = doubts::listed(&found, name, |it| tribe_mention(&castlists, it));
                        let anyway = Button::new(&Self::StartAnyway(id), msg!("schedule-anyway"));
                        let card = Card::from(text).text(msg!("schedule-doubts"));
                        return Ok(cx.privately(card.buttons([anyway.danger(), Hub::back()])));
                    }
                }
                return Control::Show(show.start_planned_swap(guild, id).await?).run(cx).await;
            }
            Self::Drop(id) => {
                show.edit_castlists(guild, |castlists| castlists.unplan_swap(id).map(drop)).await?;
            }
        }
        Ok(cx.privately(screen(cx, page).await?))
    }
}

/// The use case says what is wrong, and only this screen knows which button mends it.
fn with_the_way_out<P: Id, T: Id>(error: Error<P, T>) -> Fault {
    match error {
        Error::Swap(SwapError::UnplannableCast) => Fault::Refused(msg!("schedule-fixed-cast")),
        Error::Swap(SwapError::UnplannableRules) => Fault::Refused(msg!("schedule-needs-template")),
        error => error.into(),
    }
}

async fn trigger<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Trigger, Fault> {
    let typed = |name| Ok::<_, Fault>(cx.fields::<String>(name)?.concat().trim().to_owned());
    let (time, episode, players) = (typed("time")?, typed("episode")?, typed("players")?);
    let not_a_number = |_| msg!("schedule-not-a-number");
    let trigger = match (time.as_str(), episode.as_str(), players.as_str()) {
        ("", "", "") => Err(msg!("schedule-nothing-given")),
        ("", episode, "") => episode.parse().map(Trigger::Episode).map_err(not_a_number),
        ("", "", players) => players.parse().map(Trigger::PlayersLeft).map_err(not_a_number),
        (time, "", "") => match moment(cx, time).await? {
            Some(moment) if moment > cx.show.now() => Ok(Trigger::Time(moment)),
            Some(moment) => Err(msg!("schedule-past", time = moment)),
            None => Err(msg!("schedule-not-a-time")),
        },
        _ => Err(msg!("schedule-too-much-given")),
    };
    trigger.map_err(Fault::Refused)
}

/// A wait, a date, or a pasted timestamp such as `<t:600:F>`. A date with no zone is in the one
/// on the host's profile.
async fn moment<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    typed: &str,
) -> Result<Option<SystemTime>, Fault> {
    let moment = if let Some(markup) = typed.strip_prefix("<t:") {
        let seconds = markup.split([':', '>']).next().and_then(|it| it.parse().ok());
        seconds.and_then(|seconds| Timestamp::from_second(seconds).ok())
    } else if let Some(wait) = wait(typed.strip_prefix("in ").unwrap_or(typed)) {
        Timestamp::try_from(cx.show.now()).and_then(|now| now.checked_add(wait)).ok()
    } else if let Ok(exact) = typed.parse() {
        Some(exact)
    } else {
        let own = cx.show.castlists(cx.guild).await?.profile(cx.user).and_then(Zone::of);
        zone::date(typed, own, None)?.map(|date| date.timestamp())
    };
    Ok(moment.and_then(|moment| SystemTime::try_from(moment).ok()))
}

async fn screen<P: Id, T: Id>(cx: &Context<'_, P, T>, page: usize) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let warnings = cx.show.project_season(cx.guild).await?.warnings;
    let swaps = castlists.plan().swaps();
    let swaps: Vec<_> =
        swaps.filter(|(.., status)| !matches!(status, PlanStatus::Started(_))).collect();
    // The warnings and the way back take the room of one entry.
    let pager = Pager::new(swaps.len(), cx.limits.entries - 1, page);
    let mut card = Card::from(msg!("schedule-title"));
    if swaps.is_empty() {
        card = card.text(msg!("schedule-empty"));
    }
    for &(id, swap, status) in pager.of(&swaps) {
        let when = match swap.trigger {
            _ if status == PlanStatus::Held => msg!("schedule-when-held"),
            Trigger::Episode(episode) => msg!("schedule-when-episode", episode = episode),
            Trigger::PlayersLeft(players) => msg!("schedule-when-players", count = players),
            Trigger::Time(time) => time.to_text(),
            _ => unworded(),
        };
        let tribes =
            Text::list(swap.destinations.iter().map(|id| tribe_mention(&castlists, id)), ", ", 280);
        card = card
            .text(msg!("schedule-plan", plan = id, tribes = tribes, when = when))
            .buttons(decisions(id));
    }
    let warnings = warnings.iter().map(|warning| md!("⚠️ {}", warning.to_text().sentence()));
    let turns = pager.turns(Schedule::Show, msg!("previous"), msg!("next"));
    let turns = turns.into_iter().filter(|turn| turn.is_enabled);
    Ok(card.text(Text::list(warnings, "\n", 1200)).buttons(turns.chain([Hub::back()])))
}

fn decisions(id: PlannedSwapId) -> [Button; 2] {
    [
        Button::new(&Schedule::Start(id), msg!("schedule-start", plan = id)).primary(),
        Button::new(&Schedule::Drop(id), msg!("schedule-drop", plan = id)),
    ]
}

pub(super) fn held<P>(audience: &Audience<P>, id: PlannedSwapId, why: &Hold) -> Card {
    let why = match why {
        Hold::Overdue(late) => msg!("schedule-overdue", late = late),
        Hold::Doubtful(count) => msg!("schedule-doubtful", count = count),
        Hold::Refused(reason) => msg!("schedule-refused", reason = Text::reason(reason)),
        _ => unworded(),
    };
    let card = Card::from(msg!("schedule-held", why = why));
    match audience {
        Audience::Channel(_) => card.buttons(decisions(id)),
        Audience::Player(_) => card.text(msg!("schedule-held-elsewhere", plan = id)),
    }
}
