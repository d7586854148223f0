//! What can be asked for, and what is announced.

use serde::{Deserialize, Serialize};
use showrunner_castlist::{CastlistId, Castlists, SeasonId};

use super::Edited;
use crate::Id;

/// Something that a host does to a season, for [`edit_season`](crate::Showrunner::edit_season).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SeasonEdit<P, T> {
    /// Adds players to the season, on no tribe. It passes over those who are in it, and the bots
    /// and hosts that the roster lists, which the [report](crate::EditReport::sync) names.
    Cast(Vec<P>),
    /// Puts players on a tribe in play, with its role and no other's. A new one joins the season.
    Seat(Vec<P>, T),
    /// Eliminates players, who tie. They lose their tribe roles and get the pre-jury's.
    VoteOut(Vec<P>),
    /// The same, but they join the jury and get its role.
    SendToJury(Vec<P>),
    /// Puts an eliminated player on the jury, or for `false` on the pre-jury, with those roles.
    Juror(P, bool),
    /// Eliminates a player, and changes no role.
    Eliminate(P),
    /// Returns a player to the game. They lose the jury's or the pre-jury's role.
    BringBack(P),
    /// Strikes players from the season, and takes the roles that they had for being in it.
    Remove(Vec<P>),
    /// Strikes the first player, and gives the second their tribe and its role.
    Replace(P, P),
    /// Sets the episode, which may be an earlier one.
    Episode(u32),
    /// [Records the finale](Castlists::crown), and gives the winner's and the finalists' roles.
    Crown(Vec<Vec<P>>),
    /// Corrects a player's finish in any season. `None` drops the correction.
    Place(SeasonId, P, Option<u32>),
    /// Does as [`add_tribe`](crate::Showrunner::add_tribe), with an optional emoji.
    AddTribe(T, Option<String>),
    /// Takes a tribe out of play, and changes no role.
    RemoveTribe(T),
    /// Does as [`sync_castlists`](crate::Showrunner::sync_castlists).
    Sync,
    /// Takes back the last of these edits that still stands. Anything else that was recorded since,
    /// such as a swap that was neither cancelled nor undone, prevents it.
    Undo,
}

/// What a channel is told of a [`SeasonEdit`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SeasonEvent<P> {
    /// Players went out together.
    #[non_exhaustive]
    VotedOut {
        /// Who.
        players: Vec<P>,
        /// Whether they join the jury.
        is_jury: bool,
        /// How many are still in the game.
        left: usize,
    },
    /// A season was decided.
    #[non_exhaustive]
    Crowned {
        /// Its name.
        season: String,
        /// The finalists with their places, the winners first.
        places: Vec<(P, u32)>,
    },
    /// A finish was corrected.
    #[non_exhaustive]
    Placed {
        /// The name of the season.
        season: String,
        /// Whose.
        player: P,
        /// What it is now.
        place: u32,
    },
    /// The last announcement that stood was a slip, and its edit was undone.
    #[non_exhaustive]
    Withdrawn {
        /// Whom it was about.
        players: Vec<P>,
    },
}

impl<P: Id, T: Id> SeasonEdit<P, T> {
    /// The players whom it names.
    pub fn players(&self) -> Vec<P> {
        match self {
            Self::Cast(players)
            | Self::Seat(players, _)
            | Self::VoteOut(players)
            | Self::SendToJury(players)
            | Self::Remove(players) => players.clone(),
            Self::Juror(who, _)
            | Self::Eliminate(who)
            | Self::BringBack(who)
            | Self::Place(_, who, _) => vec![who.clone()],
            Self::Replace(leaving, joining) => vec![leaving.clone(), joining.clone()],
            Self::Crown(ranks) => ranks.concat(),
            Self::Episode(_)
            | Self::AddTribe(..)
            | Self::RemoveTribe(_)
            | Self::Sync
            | Self::Undo => Vec::new(),
        }
    }

    pub(super) fn follows_roles(&self) -> bool {
        matches!(self, Self::AddTribe(..) | Self::Sync)
    }

    pub(super) fn takes_tribe_roles(&self) -> bool {
        use SeasonEdit::{Juror, Remove, Replace, Seat, SendToJury, VoteOut};
        matches!(self, Seat(..) | VoteOut(_) | SendToJury(_) | Juror(..) | Remove(_) | Replace(..))
    }

    /// Makes the edits that need neither the roster nor the journal.
    pub(super) fn apply(&self, castlists: &mut Castlists<P, T>) -> Edited<P, T> {
        match self.clone() {
            Self::Seat(players, tribe) => {
                players.into_iter().try_for_each(|who| castlists.place(who, tribe.clone()))
            }
            Self::VoteOut(players) => castlists.eliminate(players),
            Self::SendToJury(players) => {
                castlists.eliminate(players.clone())?;
                players.into_iter().try_for_each(|who| castlists.set_juror(who, true))
            }
            Self::Juror(who, is_juror) => castlists.set_juror(who, is_juror),
            Self::Eliminate(who) => castlists.eliminate([who]),
            Self::BringBack(who) => castlists.bring_back(who),
            Self::Remove(players) => {
                players.into_iter().try_for_each(|who| castlists.remove_player(who))
            }
            Self::Replace(leaving, joining) => castlists.replace_player(leaving, joining),
            Self::Episode(episode) => castlists.correct_episode(episode),
            Self::Crown(ranks) => castlists.crown(ranks),
            Self::Place(season, who, place) => castlists.set_placement(Some(&season), who, place),
            Self::RemoveTribe(tribe) => castlists.remove_tribe(&CastlistId::active(), tribe),
            Self::Cast(_) | Self::AddTribe(..) | Self::Sync | Self::Undo => Ok(()),
        }
    }

    pub(super) fn event(&self, after: &Castlists<P, T>) -> Option<SeasonEvent<P>> {
        Some(match self {
            Self::VoteOut(players) | Self::SendToJury(players) if !players.is_empty() => {
                SeasonEvent::VotedOut {
                    players: players.clone(),
                    is_jury: matches!(self, Self::SendToJury(_)),
                    left: after.lineup().players_left(),
                }
            }
            Self::Crown(_) => {
                let with_place = |who: P| after.season().placement(&who).map(|place| (who, place));
                let mut places: Vec<_> =
                    finalists(after).into_iter().filter_map(with_place).collect();
                places.sort_by_key(|(_, place)| *place);
                SeasonEvent::Crowned { season: after.season().name().to_owned(), places }
            }
            Self::Place(season, player, _) => SeasonEvent::Placed {
                season: after.find_season(season)?.name().to_owned(),
                player: player.clone(),
                place: after.placement(Some(season), player)?,
            },
            _ => return None,
        })
    }
}

pub(super) fn finalists<P: Id, T: Id>(castlists: &Castlists<P, T>) -> Vec<P> {
    let in_game = castlists.lineup().players().filter(|(_, status)| status.is_in_game());
    in_game.map(|(player, _)| player.clone()).collect()
}
