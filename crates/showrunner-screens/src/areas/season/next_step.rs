//! The next thing for a host to do, from day one to the next season.

use showrunner::castlist::{Castlists, Event, PlanStatus, Status};

use super::actions::Hub;
use crate::prelude::*;

/// For a season whose plan does not say.
const USUAL_FINALISTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NextStep {
    PickCast,
    MakeTribes,
    Maroon,
    Place,
    /// To place players, in a bot that has no screen for it.
    PlaceByHand,
    Swap,
    Merge,
    Vote,
    Episode,
    Finale,
    NewSeason,
}

impl NextStep {
    pub(super) fn of<P: Id, T: Id>(castlists: &Castlists<P, T>, has_swaps: bool) -> Self {
        let (season, lineup, plan) = (castlists.season(), castlists.lineup(), castlists.plan());
        let episode = season.episode();
        let mut lately = season.story().iter().rev().take_while(|it| it.episode == episode);
        let has_voted = lately.any(|it| matches!(it.event, Event::Eliminated(_)));
        let is_waiting = |(_, status)| matches!(status, Status::Unplaced | Status::Returned);
        let may_swap = has_swaps
            && lineup.tribes().len() > 1
            && season.swaps().all(|(at, _)| at != episode)
            && plan.swaps().all(|(.., status)| status != PlanStatus::Waiting);
        match () {
            () if !season.winners().is_empty() => Self::NewSeason,
            () if lineup.players().len() == 0 => Self::PickCast,
            () if lineup.tribes().is_empty() => Self::MakeTribes,
            () if has_swaps && castlists.awaits_marooning() => Self::Maroon,
            () if is_finale(castlists) => Self::Finale,
            () if lineup.players().any(is_waiting) && has_swaps => Self::Place,
            () if lineup.players().any(is_waiting) => Self::PlaceByHand,
            () if has_voted => Self::Episode,
            () if may_swap && plan.merge_episode() == Some(episode) => Self::Merge,
            () if may_swap && plan.swap_episodes().contains(&episode) => Self::Swap,
            () => Self::Vote,
        }
    }

    pub(super) fn is_on_setup_screen(self) -> bool {
        matches!(self, Self::PickCast | Self::MakeTribes)
    }

    pub(super) fn on_hub(self) -> Text {
        match self {
            Self::PickCast => msg!("next-setup"),
            Self::MakeTribes => msg!("next-tribes"),
            Self::Maroon => msg!("next-marooning"),
            Self::Place => msg!("next-place"),
            Self::PlaceByHand => msg!("next-place-by-hand"),
            Self::Swap => msg!("next-swap"),
            Self::Merge => msg!("next-merge"),
            Self::Vote => msg!("next-vote"),
            Self::Episode => msg!("next-episode"),
            Self::Finale => msg!("next-finale"),
            Self::NewSeason => msg!("next-new-season"),
        }
    }

    pub(super) fn on_setup_screen(self) -> Text {
        if self == Self::PickCast {
            msg!("next-pick-cast")
        } else if self == Self::MakeTribes {
            msg!("next-make-tribes")
        } else if self == Self::Maroon {
            msg!("next-marooning")
        } else {
            msg!("next-hub")
        }
    }

    pub(super) fn marooning_button(self) -> Option<Button> {
        (self == Self::Maroon).then(|| Button::new(&Hub::Maroon, msg!("next-maroon")).primary())
    }
}

fn is_finale<P: Id, T: Id>(castlists: &Castlists<P, T>) -> bool {
    let (lineup, plan) = (castlists.lineup(), castlists.plan());
    let finalists = plan.last_episode().map_or(USUAL_FINALISTS, |_| plan.finalists());
    lineup.players_left() <= finalists && lineup.players_left() < lineup.players().len()
}
