//! Who takes part in a swap, and who is left out and why.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::roster::by_id;
use crate::{CastlistError, Castlists, Member, Status};

/// Why someone gets no seat in a swap, or was passed over by a [sync](Castlists::sync).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeftOut<T> {
    /// They are out of the game.
    Eliminated,
    /// They are a bot.
    Bot,
    /// They are a host.
    Host,
    /// They are in the game, but no longer in the guild.
    NotOnRoster,
    /// They hold the role of a tribe in play, but are not in the season. A sync adds them.
    NotInSeason,
    /// They hold the roles of these tribes in play, and should hold one.
    SeveralTribes(Vec<T>),
    /// They are in exile or have returned, and still hold the role of a tribe that they left.
    AwaitingPlacement,
    /// The host left them out.
    ByHost,
}

impl<T> fmt::Display for LeftOut<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Eliminated => f.write_str("has been eliminated"),
            Self::Bot => f.write_str("is a bot"),
            Self::Host => f.write_str("is a host"),
            Self::NotOnRoster => f.write_str("is no longer a member"),
            Self::NotInSeason => f.write_str("holds a tribe's role but is not on the castlist"),
            Self::SeveralTribes(tribes) => write!(f, "holds the roles of {} tribes", tribes.len()),
            Self::AwaitingPlacement => f.write_str("is waiting for the host to place them"),
            Self::ByHost => f.write_str("was left out by the host"),
        }
    }
}

/// Who would take part in a swap, from [`Castlists::participants`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Participants<P, T> {
    /// Those who take part, in id order, each with the tribe that they are on, if any. For a player
    /// who is yet to be placed, that is the one tribe in play whose role they hold.
    pub players: Vec<(P, Option<T>)>,
    /// Those who might be expected to and do not, in id order.
    pub left_out: Vec<(P, LeftOut<T>)>,
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Who would take part in a swap now, given the guild's whole `roster`. It changes nothing.
    ///
    /// Everyone in the game does, on a tribe or not, unless there is a [reason](LeftOut) not to.
    /// An eliminated player is reported while they are shown on a tribe in play or hold its role.
    ///
    /// ```
    /// use showrunner_castlist::{CastlistId, Castlists, LeftOut, Member};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    /// let roster = [Member::new("Ana", ["Reef"]), Member::new("Jeff", ["Reef"]).host(true)];
    ///
    /// let participants = guild.participants(&roster, &[])?;
    /// assert_eq!(participants.players, [("Ana", Some("Reef"))]);
    /// assert_eq!(participants.left_out, [("Jeff", LeftOut::Host)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `leave_out` names someone who is not in the season, or the roster repeats a member.
    pub fn participants(
        &self,
        roster: &[Member<P, T>],
        leave_out: &[P],
    ) -> Result<Participants<P, T>, CastlistError<P, T>> {
        let lineup = self.lineup();
        if let Some(unknown) = leave_out.iter().find(|player| lineup.status(player).is_none()) {
            return Err(CastlistError::UnknownPlayer(unknown.clone()));
        }
        let leave_out: BTreeSet<&P> = leave_out.iter().collect();
        let in_play: BTreeSet<&T> = lineup.tribes().iter().collect();
        let mut roster = by_id(roster)?;
        let (mut players, mut left_out) = (Vec::new(), BTreeMap::new());
        for (player, seat) in &lineup.seats {
            let member = roster.remove(player);
            let held = member.map(|member| member.roles_among(&in_play)).unwrap_or_default();
            let reason = if seat.status == Status::Eliminated {
                if seat.last_tribe.is_none() && held.is_empty() {
                    continue;
                }
                Some(LeftOut::Eliminated)
            } else if leave_out.contains(player) {
                Some(LeftOut::ByHost)
            } else {
                member.map_or(Some(LeftOut::NotOnRoster), |member| member.objection(&held))
            };
            if let Some(reason) = reason {
                left_out.insert(player.clone(), reason);
            } else {
                let tribe = seat.tribe().or(seat.tribe_by_role(&held));
                players.push((player.clone(), tribe.cloned()));
            }
        }
        for (id, member) in roster {
            let held = member.roles_among(&in_play);
            if !held.is_empty() {
                left_out
                    .insert(id.clone(), member.objection(&held).unwrap_or(LeftOut::NotInSeason));
            }
        }
        Ok(Participants { players, left_out: left_out.into_iter().collect() })
    }
}
