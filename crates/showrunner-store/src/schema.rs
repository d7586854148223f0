//! What the tables of both databases have in common.
//!
//! sqlx's migrations are not used: they share `_sqlx_migrations` with the bot, whose own would then
//! refuse to run.

use showrunner::{Due, GuildId, Key, Record, UnixMillis, Version};

use crate::OpenError;

/// The number in `showrunner_format`. A later one comes with a migration from this.
const FORMAT: i64 = 1;

pub(crate) const READ_FORMAT: &str = "SELECT format FROM showrunner_format";

/// The columns `kind, id, version, due, body`.
pub(crate) type Row<Body> = (String, String, i64, Option<i64>, Body);

/// Splits the columns `guild, kind, id, version, due, body`.
pub(crate) fn with_guild<Body>(
    (guild, kind, id, version, due, body): (String, String, String, i64, Option<i64>, Body),
) -> (GuildId, Row<Body>) {
    (GuildId::new(guild), (kind, id, version, due, body))
}

pub(crate) fn record(guild: &GuildId, row: Row<String>) -> Record {
    let (kind, id, version, due, body) = row;
    let key = Key::new(guild.clone(), kind, id);
    Record::new(key, Version::new(version), body, due.map(UnixMillis::new))
}

pub(crate) fn due((guild, kind, id, at): (String, String, String, i64)) -> Due {
    Due::new(Key::new(GuildId::new(guild), kind, id), UnixMillis::new(at))
}

/// Which of our tables a database has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tables {
    Absent,
    Present,
}

impl Tables {
    /// Judges a database by the rows of `showrunner_format`, if it has that table, and by whether
    /// it has `showrunner_records`.
    pub(crate) fn judge(
        database: &str,
        formats: Option<&[i64]>,
        has_records: bool,
    ) -> Result<Self, OpenError> {
        let database = database.to_owned();
        let reason = match (formats, has_records) {
            (None, false) => return Ok(Self::Absent),
            (Some([FORMAT]), true) => return Ok(Self::Present),
            (Some(&[format]), _) if format > FORMAT => {
                return Err(OpenError::NewerFormat { database, format });
            }
            (None, true) => "the table showrunner_format is missing",
            (Some([FORMAT]), false) => "the table showrunner_records is missing",
            (Some(_), _) => "showrunner_format names no known format",
        };
        Err(OpenError::Damaged { database, reason: reason.into() })
    }
}
