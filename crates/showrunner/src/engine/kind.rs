//! The kinds of record, and what the scheduler does with each.

use std::fmt::Display;

use super::Lease;
use crate::{Error, GuildId, Id, Key, Showrunner};

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal reads $newest:literal,)*) => {
        /// The names are stored: never change one.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            /// The highest format of this kind that this release reads. It reads all below it too.
            pub(crate) fn newest_format(self) -> u32 {
                match self {
                    $(Self::$kind => $newest,)*
                }
            }

            /// `None` for a kind from a later release.
            pub(crate) fn of(key: &Key) -> Option<Self> {
                match key.kind() {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    /// Messages and role changes that wait to be delivered.
    Outbox = "outbox" reads 2,
    /// Effects that wait behind the first few of a long outbox.
    OutboxPage = "outbox-page" reads 2,
    /// A guild's castlists. There is one, with an empty id.
    Castlists = "castlists" reads 2,
    /// A guild's last edits to its season, and the roles that its hosts chose for each finish.
    Journal = "journal" reads 1,
    /// Which swap a guild is busy with, and the next one's number. There is one.
    SwapLock = "desk" reads 1,
    /// The part of a ceremony that never changes.
    Ceremony = "ceremony" reads 2,
    /// How far a ceremony has come.
    Progress = "progress" reads 2,
    /// When a guild's season plan is next due. There is one.
    Alarm = "alarm" reads 1,
    /// A host's own swap template.
    Template = "template" reads 2,
    /// A captains' draft.
    Draft = "draft" reads 2,
    /// A verifiable draw, from its commitment to its receipt.
    Commitment = "commitment" reads 2,
    /// A front end's half-filled form.
    Form = "form" reads 1,
    /// The bytes of a damaged record that was taken out of use.
    SetAside = "set-aside" reads 1,
    /// An Avalon lobby or game.
    Avalon = "avalon" reads 2,
    /// One player's results at Avalon, under their id.
    AvalonPlayer = "avalon-player" reads 1,
    /// A guild's results at Avalon. There is one.
    AvalonTotals = "avalon-totals" reads 1,
    /// A rotation.
    Rotation = "rotation" reads 2,
    /// What a guild has chosen for all its games. There is one.
    Settings = "settings" reads 1,
    /// What a guild's hooks have yet to hear of. There is one.
    Events = "events" reads 2,
}

impl Kind {
    pub(crate) fn key(self, guild: &GuildId, id: impl Display) -> Key {
        Key::new(guild.clone(), self.name(), id.to_string())
    }

    /// Whether a host who also plays may read it. A kind is secret unless it is listed here.
    pub(super) fn is_open_to_hosts(self) -> bool {
        matches!(
            self,
            Self::Castlists | Self::Journal | Self::Alarm | Self::Template | Self::Settings
        )
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Does what is due on a leased record. `None` if this build cannot.
    pub(super) async fn work_on(&self, lease: &Lease<'_, P, T>) -> Option<Result<(), Error<P, T>>> {
        Some(match Kind::of(lease.key())? {
            Kind::Outbox => self.deliver(lease).await,
            Kind::Events => self.handle_events(lease).await,
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Progress => self.perform(lease).await,
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Alarm => self.start_due_swap(lease).await,
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Draft => self.draw_late_pick(lease).await,
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Commitment => self.settle_commitment(lease).await,
            #[cfg(feature = "avalon")]
            Kind::Avalon => self.tend_avalon(lease).await,
            #[cfg(feature = "rotation")]
            Kind::Rotation => self.tick(lease).await,
            _ => return None,
        })
    }
}
