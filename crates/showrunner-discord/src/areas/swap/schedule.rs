//! Swaps that start by themselves: at a time, with an episode, or when few enough players are left.

use std::time::{Duration, SystemTime};

use jiff::{Span, SpanRelativeTo, Timestamp};
use serde::{Deserialize, Serialize};
use showrunner::castlist::{
    ArchiveName, PlanStatus, PlannedSwap, PlannedSwapId, SwapEffect, Trigger,
};
use showrunner::swap::OddPlayers;
use showrunner::{Audience, Hold};

use super::panel::{Panel, Previewed, Way};
use super::{Control, Hub};
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Markdown, Modal, TextInput, md};
use crate::{RoleId, UserId};

/// Each takes four components.
const PER_PAGE: usize = 7;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Schedule {
    Ask(Previewed),
    Add(Previewed),
    Show(usize),
    Start(PlannedSwapId),
    Drop(PlannedSwapId),
}

impl Action for Schedule {
    const AREA: &'static str = "plan";

    fn access(&self) -> Access {
        Access::Host
    }

    fn modal(&self, _: &Context<'_>) -> Option<Modal> {
        let Self::Ask(previewed) = *self else { return None };
        let input = |example| TextInput::line(40).optional().placeholder(example);
        let modal = Modal::new(&Self::Add(previewed), "Schedule the swap: fill in one")
            .text(
                "time",
                "At a time",
                "From now, or a date with its UTC offset",
                input("2h 30m, or 2027-03-01 20:00 -05:00"),
            )
            .text("episode", "Or when this episode begins", "The episode's number", input("5"))
            .text(
                "players",
                "Or when this many players are left",
                "That many, or fewer",
                input("12"),
            );
        Some(modal)
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let mut page = 0;
        match self {
            Self::Ask(_) => return Err(Fault::Malformed),
            Self::Show(chosen) => page = chosen,
            Self::Add(previewed) => {
                let swap = planned(cx, &previewed.panel(cx).await?, trigger(cx)?)?;
                // Taken first, so that of two submits only one plans it.
                let panel = previewed.0.take(cx).await?.ok_or(Fault::Stale)?;
                if let Err(error) = cx.show.plan_swap(cx.guild, swap).await {
                    panel.save(cx).await?;
                    return Err(error.into());
                }
            }
            Self::Start(id) => {
                let castlists = cx.show.castlists(cx.guild).await?;
                let (swap, _) = castlists.plan().swap(id).ok_or(Fault::Stale)?;
                let old = castlists.lineup().tribes().iter().filter(|_| swap.removes_old_roles);
                cx.check_host_may_grant(
                    &old.chain(&swap.destinations).copied().collect::<Vec<_>>(),
                )
                .await?;
                return Control::Show(cx.show.start_planned_swap(cx.guild, id).await?)
                    .run(cx)
                    .await;
            }
            Self::Drop(id) => {
                cx.show
                    .edit_castlists(cx.guild, |castlists| castlists.unplan_swap(id).map(drop))
                    .await?;
            }
        }
        Ok(cx.privately(screen(cx, page).await?))
    }
}

fn planned(
    cx: &Context<'_>,
    panel: &Panel,
    trigger: Trigger,
) -> Result<PlannedSwap<UserId, RoleId>, Fault> {
    if !panel.sizes.is_empty() || !panel.left_out.is_empty() {
        return Err(Fault::Refused(md!(
            "A scheduled swap takes whoever is in the game by then, so it cannot have fixed sizes \
             or leave players out. Clear those under Rules."
        )));
    }
    if !panel.rules.is_empty() || panel.way != Way::Drawn {
        return Err(Fault::Refused(md!(
            "A scheduled swap takes its format and rules from a template. Under Rules, use \
             **Save as template** first."
        )));
    }
    let effect = if panel.is_split() {
        SwapEffect::Split
    } else {
        SwapEffect::replace(ArchiveName::new(&panel.archive_name)?).vanity(panel.vanity)
    };
    let mut swap = PlannedSwap::new(trigger, cx.user, panel.tribes.iter().copied(), effect)
        .channel(cx.channel.as_str())
        .pace(Duration::from_secs(panel.pace_seconds))
        .leave_odd_players(panel.odd_players == OddPlayers::LeftOver)
        .remove_old_roles(panel.remove_old_roles);
    swap.template = panel.template.as_ref().map(|template| template.name().to_owned());
    Ok(swap)
}

fn trigger(cx: &Context<'_>) -> Result<Trigger, Fault> {
    let typed = |name| Ok::<_, Fault>(cx.fields::<String>(name)?.concat().trim().to_owned());
    let (time, episode, players) = (typed("time")?, typed("episode")?, typed("players")?);
    let not_a_number = |_| Fault::Refused(md!("Give a whole number, such as `5`."));
    match (time.as_str(), episode.as_str(), players.as_str()) {
        ("", "", "") => Err(Fault::Refused(md!("Fill in one of the three fields."))),
        ("", episode, "") => episode.parse().map(Trigger::Episode).map_err(not_a_number),
        ("", "", players) => players.parse().map(Trigger::PlayersLeft).map_err(not_a_number),
        (time, "", "") => match moment(time, cx.show.now()) {
            Some(moment) if moment > cx.show.now() => Ok(Trigger::Time(moment)),
            Some(moment) => Err(Fault::Refused(md!("That was {}. Give a time to come.", moment))),
            None => Err(Fault::Refused(md!(
                "Give a time from now, such as `2h 30m` or `3 days`, or a date with its UTC offset, \
                 such as `2027-03-01 20:00 -05:00` or `2027-03-01 20:00 UTC`."
            ))),
        },
        _ => Err(Fault::Refused(md!("Fill in only one of the three fields."))),
    }
}

/// Discord does not say which time zone a member is in, so a date needs its offset.
fn moment(typed: &str, now: SystemTime) -> Option<SystemTime> {
    let moment = if let Some(markup) = typed.strip_prefix("<t:") {
        Timestamp::from_second(markup.split([':', '>']).next()?.parse().ok()?).ok()?
    } else if let Ok(span) = typed.strip_prefix("in ").unwrap_or(typed).parse::<Span>() {
        let wait = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
        Timestamp::try_from(now).ok()?.checked_add(wait).ok()?
    } else {
        let date =
            typed.to_uppercase().replace(" UTC+", "+").replace(" UTC-", "-").replace(" UTC", "Z");
        date.replace(" +", "+").replace(" -", "-").parse().ok()?
    };
    SystemTime::try_from(moment).ok()
}

async fn screen(cx: &Context<'_>, page: usize) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let swaps = castlists.plan().swaps();
    let swaps: Vec<_> =
        swaps.filter(|(.., status)| !matches!(status, PlanStatus::Started(_))).collect();
    let last_page = swaps.len().saturating_sub(1) / PER_PAGE;
    let page = page.min(last_page);
    let mut card = Card::from(md!("## 🗓️ Scheduled swaps"));
    if swaps.is_empty() {
        card = card.text(md!("None. To add one, choose **Schedule** in a swap's preview."));
    }
    for &(id, swap, status) in swaps.iter().skip(page * PER_PAGE).take(PER_PAGE) {
        let when = match swap.trigger {
            _ if status == PlanStatus::Held => md!("waiting for a host"),
            Trigger::Episode(episode) => md!("when episode {} begins", episode),
            Trigger::PlayersLeft(players) => md!("when {} players are left", players),
            Trigger::Time(time) => md!("{}", time),
            _ => md!("when it is due"),
        };
        let tribes = Markdown::list(&swap.destinations, ", ", 280);
        card = card.text(md!("**Plan {}**: into {}, {}.", id, tribes, when)).buttons(decisions(id));
    }
    let warnings = cx.show.project_season(cx.guild).await?.warnings;
    let warnings =
        warnings.iter().map(|warning| md!("⚠️ {}", Markdown::reason(&warning.to_string(), &[])));
    let turn = |to, text| Button::new(&Schedule::Show(to), text);
    let earlier = (page > 0).then(|| turn(page - 1, "Previous"));
    let later = (page < last_page).then(|| turn(page + 1, "Next"));
    Ok(card
        .text(Markdown::list(warnings, "\n", 1200))
        .buttons(earlier.into_iter().chain(later).chain([Hub::back()])))
}

fn decisions(id: PlannedSwapId) -> [Button; 2] {
    [
        Button::new(&Schedule::Start(id), &format!("Start plan {id} now")).primary(),
        Button::new(&Schedule::Drop(id), &format!("Drop plan {id}")),
    ]
}

pub(crate) fn held(audience: &Audience<UserId>, id: PlannedSwapId, why: &Hold) -> Card {
    let why = match why {
        Hold::Overdue(late) => md!("It is {} late, so it did not start by itself.", late),
        Hold::Refused(reason) => Markdown::reason(reason, &[]),
        _ => Markdown::default(),
    };
    let card = Card::from(md!("## 🗓️ A scheduled swap needs a host\n{}", why));
    match audience {
        Audience::Channel(_) => card.buttons(decisions(id)),
        Audience::Player(_) => card.text(md!(
            "To start or drop plan {}, run `/castlists` in the server, select the active castlist \
             and choose **Scheduled swaps**.",
            id
        )),
    }
}

#[cfg(test)]
mod tests {
    use std::time::UNIX_EPOCH;

    use super::*;

    #[test]
    fn a_time_is_a_wait_a_date_with_its_offset_or_discords_markup() {
        let now = UNIX_EPOCH + Duration::from_hours(1);
        let minutes =
            |typed| Some(moment(typed, now)?.duration_since(UNIX_EPOCH).ok()?.as_secs() / 60);
        for (typed, expected) in [
            ("2h 30m", Some(210)),
            ("in 1 day", Some(1500)),
            ("1970-01-01 20:00 -05:00", Some(1500)),
            ("1970-01-01 20:00 utc", Some(1200)),
            ("1970-01-01T20:00 UTC+02:00", Some(1080)),
            ("<t:600:F>", Some(10)),
            ("1970-01-01 20:00", None),
            ("19000 years", None),
            ("7000000 days", None),
            ("soon", None),
        ] {
            assert_eq!(minutes(typed), expected, "{typed}");
        }
    }
}
