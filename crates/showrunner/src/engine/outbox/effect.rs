//! One message or role change, and what its failure may hold up.

use serde::{Deserialize, Serialize};

use crate::{Audience, Id, Message};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound = "P: Id, T: Id")]
pub(crate) enum Effect<P, T> {
    Announce(Audience<P>, Message<P, T>),
    Grant(P, T),
    Revoke(P, T),
}

/// What happens when a port refuses an effect for good. One for a member who left is dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum IfRefused {
    /// The rest go on without it: closed DMs must not hold up a game. It is logged and dropped,
    /// unless it [outlasts a refusal](Effect::outlasts_a_refusal).
    Skip,
    /// It holds up the rest, until a host retries or skips it or more effects are added.
    Block,
}

pub(super) type Entry<P, T> = (Effect<P, T>, IfRefused);

impl<P: Id, T: Id> Effect<P, T> {
    pub(super) fn format(&self) -> u32 {
        match self {
            Self::Announce(_, message) => message.stored_format(),
            Self::Grant(..) | Self::Revoke(..) => 1,
        }
    }

    pub(super) fn message(&self) -> Option<(&Audience<P>, &Message<P, T>)> {
        match self {
            Self::Announce(audience, message) => Some((audience, message)),
            Self::Grant(..) | Self::Revoke(..) => None,
        }
    }

    pub(in crate::engine) fn is_message(&self) -> bool {
        self.message().is_some()
    }

    /// Whether it tells of something that nothing later will mention again.
    fn is_notice(&self) -> bool {
        match self {
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::Announce(
                _,
                Message::Ceremony { .. }
                | Message::SwapUndone { .. }
                | Message::PlannedSwapHeld { .. },
            ) => true,
            #[cfg(feature = "castlist")]
            Self::Announce(_, Message::Season { .. }) => true,
            _ => false,
        }
    }

    /// Whether the rest may pass it while it is slow, or fails in a way that may pass.
    pub(super) fn may_be_passed(&self) -> bool {
        self.is_notice() || matches!(self, Self::Announce(Audience::Player(_), _))
    }

    /// Whether it is still needed after a refusal. A revoke that was lost would leave a player
    /// with the role for good.
    pub(super) fn outlasts_a_refusal(&self) -> bool {
        self.is_notice() || matches!(self, Self::Revoke(..))
    }

    /// Whether the two go to one audience, or change one role of one player, and so have an order.
    pub(super) fn shares_lane_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Announce(ours, _), Self::Announce(theirs, _)) => ours == theirs,
            (
                Self::Grant(player, role) | Self::Revoke(player, role),
                Self::Grant(their_player, their_role) | Self::Revoke(their_player, their_role),
            ) => player == their_player && role == their_role,
            _ => false,
        }
    }

    /// What to announce once this has been given up.
    ///
    /// Only a role is reported. Everyone is sent one, so naming the player gives nothing away.
    pub(super) fn notice_of_loss(self) -> Option<Entry<P, T>> {
        match self {
            #[cfg(feature = "avalon")]
            Self::Announce(
                Audience::Player(player),
                Message::Avalon {
                    id,
                    event: crate::AvalonEvent::Dealt(_) | crate::AvalonEvent::Inherited { .. },
                    ..
                },
            ) => {
                let table = Audience::Channel(id.channel().clone());
                let message = Message::AvalonRoleUndelivered { id, player };
                Some((Self::Announce(table, message), IfRefused::Block))
            }
            _ => None,
        }
    }
}
