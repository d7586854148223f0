//! The season's part of the hub: where it stands, and what a host does next.

use showrunner::castlist::{Castlist, CastlistKind, Castlists, Status};
use showrunner::{EditRequest, SeasonEdit};

use super::actions::{
    Editing, Listing, Place, Season, Subject, Viewing, plan_button, profile_button, setup_button,
};
use super::castlist::finished_seasons;
use super::editing::{episode_button, with_winner_select};
use super::names::player_name;
use super::next_step::NextStep;
use super::reports::sync_lines;
use crate::errors::season_name;
use crate::prelude::*;

const NAMES_ROOM: usize = 500;

/// The season, its episode, and who is left or has won.
pub(crate) fn standing<P: Id, T: Id>(castlists: &Castlists<P, T>) -> Text {
    let (season, lineup) = (castlists.season(), castlists.lineup());
    let names = |players: Vec<&P>| {
        let name = |id| player_name(id, castlists.profile(id).and_then(|it| it.name.as_ref()));
        Text::list(players.into_iter().map(name), ", ", NAMES_ROOM)
    };
    let mut text =
        msg!("overview-season", season = season_name(season.name()), episode = season.episode());
    let (winners, cast) = (season.winners(), lineup.players().len());
    let left = lineup.players().filter(|(_, it)| *it != Status::Eliminated).map(|(id, _)| id);
    if !winners.is_empty() {
        text.push_line(&msg!("overview-won", players = names(winners)));
    } else if cast > 0 {
        let (count, players) = (lineup.players_left(), names(left.collect()));
        text.push_line(&msg!("overview-left", count = count, cast = cast, players = players));
    }
    let next = season.episode().saturating_add(1);
    if let Some(when) =
        castlists.plan().episode(next).starts_at.filter(|_| season.winners().is_empty())
    {
        text.push_line(&msg!("overview-next-date", episode = next, when = when));
    }
    text
}

/// The lists that keep themselves, once they have someone on them, and the way to edit a
/// custom one or one's own card.
pub(crate) fn list_buttons<P: Id, T: Id>(
    castlists: &Castlists<P, T>,
    selected: &Castlist<P, T>,
    is_host: bool,
) -> Vec<Button> {
    let show = |subject, label| Button::new(&Viewing::Show(Place::first(subject)), label);
    let jury = Subject::Jury(castlists.seasons().count() - 1);
    let edit = Listing::Show(fingerprint(selected.id().as_str()));
    let buttons = [
        castlists.season().jury().next().map(|_| show(jury, msg!("castlist-jury"))),
        finished_seasons(castlists).next().map(|_| show(Subject::Alumni, msg!("castlist-alumni"))),
        (is_host && selected.kind() == CastlistKind::Custom)
            .then(|| Button::new(&edit, msg!("list-edit"))),
        selected.id().is_active().then(profile_button),
    ];
    buttons.into_iter().flatten().collect()
}

/// Adds the next thing to do, and a round's controls.
pub(crate) fn with_round<P: Id, T: Id>(
    card: Card,
    castlists: &Castlists<P, T>,
    can_undo: bool,
    has_swaps: bool,
) -> Card {
    let next = NextStep::of(castlists, has_swaps);
    let (mut card, mut buttons) = (card.text(next.on_hub()), Vec::new());
    buttons.extend(next.marooning_button());
    if next == NextStep::NewSeason {
        buttons.push(Button::new(&Season::<P, T>::AskToEnd, msg!("overview-end-season")).primary());
    } else if !next.is_on_setup_screen() && next != NextStep::Maroon {
        let players = Select::users::<P>(&[]).pick(1, usize::MAX);
        card = card.select(&Editing::VoteOut, players.placeholder(msg!("edit-choose-out")));
        card = if next == NextStep::Finale { with_winner_select::<P>(card) } else { card };
        let episode = episode_button(castlists.season().episode());
        buttons.push(if next == NextStep::Episode { episode.primary() } else { episode });
    }
    buttons.extend(can_undo.then(|| Button::new(&Editing::AskToUndo, msg!("edit-undo-last"))));
    let setup = setup_button::<T>();
    buttons
        .extend([if next.is_on_setup_screen() { setup.primary() } else { setup }, plan_button()]);
    card.buttons(buttons)
}

/// Syncs with the roles, and says what that changed and whom it passed over.
pub(crate) async fn sync<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Text, Fault> {
    let request = EditRequest::new(cx.user.clone(), SeasonEdit::Sync);
    let report = cx.show.edit_season(cx.guild, &request).await?.sync;
    let (moved, skipped) = (report.placed.len() + report.unplaced.len(), report.left_out.len());
    let mut text = match moved + skipped {
        0 => msg!("hub-synced"),
        _ => msg!("overview-synced", moved = moved, skipped = skipped),
    };
    text.push_line(&sync_lines(&report, None));
    Ok(text)
}
