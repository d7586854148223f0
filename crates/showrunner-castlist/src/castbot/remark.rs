//! What a note says, as data that a front end can put into any language.

use std::fmt::{self, Display};

use super::NoteKind;
use crate::MAX_LABELS;

/// What kind of thing a [`Note`](super::Note) is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteTopic {
    /// A tribe, by its role.
    Tribe,
    /// A player.
    Player,
    /// A player in a table of placements.
    PlacedPlayer,
    /// A role that stands for a timezone.
    TimezoneRole,
    /// A castlist.
    Castlist,
    /// A season.
    Season,
}

impl NoteTopic {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Tribe => "Tribe",
            Self::Player => "Player",
            Self::PlacedPlayer => "Placed player",
            Self::TimezoneRole => "Timezone role",
            Self::Castlist => "Castlist",
            Self::Season => "Season",
        }
    }
}

/// What a [`Note`](super::Note) says. Each `String` is text from the file, and is not escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The subject's key is not a Discord id.
    NotAnId,
    /// The subject's data is not a JSON object.
    NotAnObject,
    /// This field of the subject has this value, which cannot be read.
    Unreadable(&'static str, String),
    /// This field of the subject was cut to this many characters.
    Cut(&'static str, usize),
    /// The player has more than [`MAX_LABELS`] vanity roles.
    TooManyVanityRoles,
    /// The tribe is archived and in play, so its archive got today's members.
    ArchivedAndInPlay,
    /// The tribe's placements were read from an older form.
    OlderPlacements,
    /// The tribe was not put on an active castlist that has moved on.
    NotMadeActive,
    /// The tribe names this castlist, which is not in the file.
    UnknownCastlist(String),
    /// An older field of the tribe names this castlist, and was overruled.
    StaleField(String),
    /// The tribe's fields fit this many castlists.
    SeveralCastlists(usize),
    /// The castlist, of this name, was saved where CastBot never looks.
    Misplaced(String),
    /// The castlist was rebuilt from this name, which its id holds.
    Rebuilt(String),
    /// The castlist's name is nearly that of the active one.
    NearlyDefault,
    /// The file has the season's id and nothing more.
    UnknownSeason,
    /// The import had no list of members.
    NoMembers,
    /// The import had no list of roles.
    NoRoles,
    /// This many members hold the roles of several active tribes.
    SeveralTribes(usize),
    /// A secret draft of tribes was left out.
    SecretDraft,
    /// The file's active castlist became another, since the guild's has other tribes.
    SetAside,
    /// An export holds no members, profiles or history.
    NoHistoryExported,
    /// An export holds no archive's members.
    NoArchivesExported,
    /// An export holds ids that are not Discord's.
    ForeignIdsExported,
    /// An export was not laid over an earlier file, so importing it wipes the rest of CastBot's data.
    NoEarlierFile,
    /// The tribe was active in the earlier file and is on no castlist here, so an export moved it.
    NoLongerActive,
    /// The tribe is marked as a former one, but is in play again.
    ReusedTribe,
    /// The tribe is marked as a former one, and is shown as history.
    FormerTribe,
    /// The player has this finish on the active castlist, and so was eliminated.
    Eliminated(u32),
    /// The player has this finish on no castlist of this season, and so is still in the game.
    OtherFinish(u32),
    /// This many hosts and bots hold an active tribe's role, and were not put on it.
    HostsLeftOut(usize),
    /// This many archived tribes were given their roles' present holders.
    ArchivesFromRoles(usize),
    /// This many players hold several timezone roles, and were given the first.
    SeveralTimezones(usize),
}

impl Remark {
    pub(super) fn kind(&self) -> NoteKind {
        match self {
            Self::NoMembers
            | Self::NoRoles
            | Self::NoHistoryExported
            | Self::NoArchivesExported
            | Self::NoEarlierFile
            | Self::ForeignIdsExported => NoteKind::Missing,
            Self::ArchivedAndInPlay
            | Self::SeveralCastlists(_)
            | Self::NearlyDefault
            | Self::UnknownSeason
            | Self::SeveralTribes(_)
            | Self::NoLongerActive
            | Self::SeveralTimezones(_)
            | Self::SetAside => NoteKind::Ambiguous,
            Self::NotAnId
            | Self::NotAnObject
            | Self::Unreadable(..)
            | Self::Cut(..)
            | Self::TooManyVanityRoles
            | Self::NotMadeActive
            | Self::UnknownCastlist(_)
            | Self::StaleField(_)
            | Self::SecretDraft => NoteKind::Skipped,
            Self::OlderPlacements | Self::Misplaced(_) | Self::Rebuilt(_) => NoteKind::Recovered,
            Self::ReusedTribe
            | Self::FormerTribe
            | Self::Eliminated(_)
            | Self::OtherFinish(_)
            | Self::HostsLeftOut(_)
            | Self::ArchivesFromRoles(_) => NoteKind::Inferred,
        }
    }

    /// The words that follow a note's subject, or all of a note that has none.
    #[expect(clippy::too_many_lines, reason = "one sentence for each variant")]
    pub(super) fn write(&self, f: &mut impl fmt::Write) -> fmt::Result {
        match self {
            Self::NotAnId => write!(f, "was skipped: that is not a Discord id"),
            Self::NotAnObject => write!(f, "was skipped: its data is not an object"),
            Self::Unreadable(field, value) => {
                write!(
                    f,
                    "has the {field} {}, which cannot be read and was left out",
                    Quoted(value)
                )
            }
            Self::Cut(field, limit) => write!(f, "had its {field} cut to {limit} characters"),
            Self::TooManyVanityRoles => write!(f, "kept only {MAX_LABELS} vanity roles"),
            Self::ArchivedAndInPlay => {
                write!(f, "is both archived and in play, so its archive shows today's members")
            }
            Self::OlderPlacements => {
                write!(f, "kept its placements in an older form, and they are back")
            }
            Self::NotMadeActive => write!(
                f,
                "was not put on the active castlist, which has moved on since; add it by hand"
            ),
            Self::UnknownCastlist(id) => {
                write!(f, "names the castlist {}, which no longer exists", Quoted(id))
            }
            Self::StaleField(name) => {
                write!(f, "has a stale field that names {}; its castlistIds decided", Quoted(name))
            }
            Self::SeveralCastlists(count) => {
                write!(f, "has fields that fit {count} castlists, and was put on each")
            }
            Self::Misplaced(name) => {
                write!(f, "({}) was saved where CastBot never looked, and is back", Quoted(name))
            }
            Self::Rebuilt(name) => {
                write!(f, "({}) was rebuilt from the name in its id", Quoted(name))
            }
            Self::NearlyDefault => {
                write!(f, "is not exactly \"default\", so it is not the active castlist")
            }
            Self::UnknownSeason => write!(f, "is unknown to the file, and was kept under its id"),
            Self::NoMembers => write!(
                f,
                "CastBot's file does not say who is on each tribe, nor players' names, pronouns \
                 and timezones; import it again with the member list to add them"
            ),
            Self::NoRoles => {
                write!(
                    f,
                    "Pronouns are the names of roles; import again with the roles to add them"
                )
            }
            Self::SeveralTribes(count) => write!(
                f,
                "Members who hold the roles of several active tribes were put on none: {count}"
            ),
            Self::SecretDraft => write!(f, "A secret draft of tribes was left out"),
            Self::SetAside => write!(
                f,
                "The active castlist here has other tribes, so CastBot's became \
                 \"Imported Castlist\""
            ),
            Self::NoHistoryExported => write!(
                f,
                "CastBot reads tribe members, names, pronouns and timezones from Discord, and \
                 keeps no history of swaps or eliminations, so none of these is in the file"
            ),
            Self::NoArchivesExported => write!(
                f,
                "CastBot's format cannot hold an archive's frozen members: it will show whoever \
                 holds each archived tribe's role"
            ),
            Self::ForeignIdsExported => {
                write!(f, "CastBot and an import will skip the ids that are not Discord's")
            }
            Self::NoEarlierFile => write!(
                f,
                "Importing this file replaces all that CastBot has for the server. To keep its \
                 timezones, pronoun roles and applications, export again over its own file"
            ),
            Self::NoLongerActive => write!(
                f,
                "was active in CastBot and is on no castlist here, so it is now on \
                 \"Earlier Castlist\""
            ),
            Self::ReusedTribe => {
                write!(f, "is marked as a former tribe, but was used again and is in play")
            }
            Self::FormerTribe => {
                write!(f, "is marked as a former tribe, so it is history and nobody is on it")
            }
            Self::Eliminated(place) => write!(f, "has placement {place}, and so is out"),
            Self::OtherFinish(place) => write!(
                f,
                "has placement {place}, but not on the active castlist, and so is still in"
            ),
            Self::HostsLeftOut(count) => {
                write!(f, "Hosts and bots with an active tribe's role were not put on it: {count}")
            }
            Self::ArchivesFromRoles(count) => {
                write!(f, "Archived tribes that got whoever holds their roles today: {count}")
            }
            Self::SeveralTimezones(count) => {
                write!(f, "Players with several timezone roles were given one of them: {count}")
            }
        }
    }
}

/// Text from a file, short and safe for a terminal.
pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(60) {
            Some((end, _)) => write!(f, "{:?}…", &self.0[..end]),
            None => write!(f, "{:?}", self.0),
        }
    }
}
