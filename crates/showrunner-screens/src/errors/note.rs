//! The notes of an import from CastBot, or an export to it.

use showrunner::castlist::{MAX_LABELS, Note, NoteTopic, Remark};

use super::field::field;
use crate::text::{Text, ToText, msg, player, role, unworded};

/// Of a key or a value from the file, in characters.
const LONGEST_QUOTE: usize = 61;

fn quote(text: &str) -> Text {
    Text::typed(text, LONGEST_QUOTE)
}

fn subject(topic: NoteTopic, key: &str) -> Text {
    // The file is Discord's, whichever front end reads it, and its keys are anybody's text.
    let is_id = (17..=20).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_digit());
    let as_player = || if is_id { player(&key) } else { quote(key) };
    let as_role = || if is_id { role(&key) } else { quote(key) };
    match topic {
        NoteTopic::Tribe => msg!("note-topic-tribe", key = as_role()),
        NoteTopic::Player => msg!("note-topic-player", key = as_player()),
        NoteTopic::PlacedPlayer => msg!("note-topic-placed-player", key = as_player()),
        NoteTopic::TimezoneRole => msg!("note-topic-timezone-role", key = as_role()),
        NoteTopic::Castlist => msg!("note-topic-castlist", key = quote(key)),
        NoteTopic::Season => msg!("note-topic-season", key = quote(key)),
        _ => unworded(),
    }
}

impl ToText for Note {
    fn to_text(&self) -> Text {
        let it = self.topic().zip(self.subject()).map(|(topic, key)| subject(topic, key));
        match self.remark() {
            Remark::NotAnId => msg!("note-not-an-id", subject = it),
            Remark::NotAnObject => msg!("note-not-an-object", subject = it),
            Remark::Unreadable(what, value) => {
                msg!("note-unreadable", subject = it, field = field(what), value = quote(value))
            }
            Remark::Cut(what, limit) => {
                msg!("note-cut", subject = it, field = field(what), limit = limit)
            }
            Remark::TooManyVanityRoles => {
                msg!("note-too-many-vanity-roles", subject = it, limit = MAX_LABELS)
            }
            Remark::ArchivedAndInPlay => msg!("note-archived-and-in-play", subject = it),
            Remark::OlderPlacements => msg!("note-older-placements", subject = it),
            Remark::NotMadeActive => msg!("note-not-made-active", subject = it),
            Remark::UnknownCastlist(name) => {
                msg!("note-unknown-castlist", subject = it, name = quote(name))
            }
            Remark::StaleField(name) => msg!("note-stale-field", subject = it, name = quote(name)),
            Remark::SeveralCastlists(count) => {
                msg!("note-several-castlists", subject = it, count = count)
            }
            Remark::Misplaced(name) => msg!("note-misplaced", subject = it, name = quote(name)),
            Remark::Rebuilt(name) => msg!("note-rebuilt", subject = it, name = quote(name)),
            Remark::NearlyDefault => msg!("note-nearly-default", subject = it),
            Remark::UnknownSeason => msg!("note-unknown-season", subject = it),
            Remark::NoMembers => msg!("note-no-members"),
            Remark::NoRoles => msg!("note-no-roles"),
            Remark::SeveralTribes(count) => msg!("note-several-tribes", count = count),
            Remark::SecretDraft => msg!("note-secret-draft"),
            Remark::SetAside => msg!("note-set-aside"),
            Remark::NoHistoryExported => msg!("note-no-history-exported"),
            Remark::NoArchivesExported => msg!("note-no-archives-exported"),
            Remark::ForeignIdsExported => msg!("note-foreign-ids-exported"),
            Remark::NoEarlierFile => msg!("note-no-earlier-file"),
            Remark::NoLongerActive => msg!("note-no-longer-active", subject = it),
            Remark::ReusedTribe => msg!("note-reused-tribe", subject = it),
            Remark::FormerTribe => msg!("note-former-tribe", subject = it),
            Remark::Eliminated(place) => msg!("note-eliminated", subject = it, place = place),
            Remark::OtherFinish(place) => msg!("note-other-finish", subject = it, place = place),
            Remark::HostsLeftOut(count) => msg!("note-hosts-left-out", count = count),
            Remark::ArchivesFromRoles(count) => msg!("note-archives-from-roles", count = count),
            Remark::SeveralTimezones(count) => msg!("note-several-timezones", count = count),
            _ => unworded(),
        }
    }
}
