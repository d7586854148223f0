//! The two envelopes that CastBot's data comes in.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::document::Object;
use super::loose::{Loose, check_distinct};
use super::remark::Quoted;
use super::shapes::GuildData;

/// The largest CastBot file that is read: 64 MiB.
pub const MAX_CASTBOT_BYTES: usize = 64 << 20;

/// CastBot's whole `playerData.json`, or its export of one guild.
#[derive(Debug, Clone)]
pub struct CastBotFile {
    guilds: Vec<CastBotGuild>,
}

/// One guild of a [`CastBotFile`], for [`Castlists::import_castbot`](crate::Castlists::import_castbot).
#[derive(Clone)]
pub struct CastBotGuild {
    id: String,
    pub(super) data: Box<GuildData>,
}

/// Why a file is not CastBot's data.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CastBotFileError {
    /// It has more than [`MAX_CASTBOT_BYTES`].
    #[error("the file is larger than {} MiB; export one guild at a time", MAX_CASTBOT_BYTES >> 20)]
    TooLarge,
    /// It ends before its JSON does.
    #[error("the file is cut off at line {line}, column {column}; download it again")]
    #[non_exhaustive]
    CutOff {
        /// The line where it ends, from 1.
        line: usize,
        /// The byte in that line.
        column: usize,
    },
    /// It is not JSON, or is JSON of another kind.
    #[error("the file is not CastBot's playerData.json: {reason} at line {line}, column {column}")]
    #[non_exhaustive]
    Foreign {
        /// The line where that showed, from 1.
        line: usize,
        /// The byte in that line.
        column: usize,
        /// What was wrong there.
        reason: String,
    },
    /// It is for another guild than the one that is exported over it.
    #[error("the file has nothing for this server; use one that CastBot exported for it")]
    OtherGuild,
}

impl CastBotFile {
    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark.
    ///
    /// ```
    /// use showrunner_castlist::CastBotFile;
    ///
    /// let file = CastBotFile::parse(br#"{"100000000000000001": {"tribes": {}}}"#)?;
    /// assert_eq!(file.guilds()[0].id(), "100000000000000001");
    /// assert!(CastBotFile::parse(br#"{"name": "some-package"}"#).is_err());
    /// # Ok::<(), showrunner_castlist::CastBotFileError>(())
    /// ```
    ///
    /// # Errors
    /// If it is too large, is cut off, or holds no guild.
    pub fn parse(bytes: &[u8]) -> Result<Self, CastBotFileError> {
        if bytes.len() > MAX_CASTBOT_BYTES {
            return Err(CastBotFileError::TooLarge);
        }
        if bytes.trim_ascii().is_empty() {
            let reason = "it is empty".to_owned();
            return Err(CastBotFileError::Foreign { line: 1, column: 1, reason });
        }
        read(&as_utf8(bytes)).map(|guilds| Self { guilds }).map_err(|error| refusal(&error))
    }

    /// Its guilds, in the file's order.
    pub fn guilds(&self) -> &[CastBotGuild] {
        &self.guilds
    }

    /// The guild with an id.
    pub fn guild(&self, id: &str) -> Option<&CastBotGuild> {
        self.guilds.iter().find(|guild| guild.id == id)
    }
}

impl CastBotGuild {
    /// The guild's id on Discord.
    pub fn id(&self) -> &str {
        &self.id
    }

    fn new(id: String, data: Option<Box<GuildData>>) -> Self {
        Self { id, data: data.unwrap_or_default() }
    }
}

/// The data may hold a secret draft of tribes.
impl fmt::Debug for CastBotGuild {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CastBotGuild").field("id", &self.id).finish_non_exhaustive()
    }
}

fn refusal(error: &serde_json::Error) -> CastBotFileError {
    let (line, column) = (error.line().max(1), error.column().max(1));
    if error.is_eof() {
        return CastBotFileError::CutOff { line, column };
    }
    let message = error.to_string();
    let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
    let reason = reason.replace("invalid unicode code point", "text that is not UTF-8");
    CastBotFileError::Foreign { line, column, reason: reason.chars().take(200).collect() }
}

/// One guild of a file: all of it, as the `data` of an export, and the parts that we read.
pub(super) fn as_envelope(
    bytes: &[u8],
    guild: &str,
) -> Result<(Object, Box<GuildData>), CastBotFileError> {
    let mut guilds = CastBotFile::parse(bytes)?.guilds.into_iter();
    let read = guilds.find(|it| it.id == guild).ok_or(CastBotFileError::OtherGuild)?.data;
    let mut file: Object = serde_json::from_slice(&as_utf8(bytes)).map_err(|it| refusal(&it))?;
    if !file.has(guild) {
        return Ok((file, read));
    }
    let (mut envelope, data) = (Object::default(), std::mem::take(file.open(guild)));
    envelope.set("guildName", data.text("serverName"));
    envelope.set_object("data", data);
    Ok((envelope, read))
}

fn as_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (rest, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => return rest.into(),
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        _ => return bytes.into(),
    };
    let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into_bytes().into()
}

fn read(json: &[u8]) -> serde_json::Result<Vec<CastBotGuild>> {
    #[derive(Deserialize)]
    struct Export {
        data: Option<Box<GuildData>>,
    }

    match serde_json::from_slice(json)? {
        Envelope::Whole(guilds) => Ok(guilds),
        // `data` may come before the keys that say what it is, so it takes a second pass.
        Envelope::Export { guild } => {
            let Export { data } = serde_json::from_slice(json)?;
            Ok(vec![CastBotGuild::new(guild, data)])
        }
    }
}

enum Envelope {
    Whole(Vec<CastBotGuild>),
    Export { guild: String },
}

fn is_guild_id(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'de> Deserialize<'de> for Envelope {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(EnvelopeVisitor)
    }
}

struct EnvelopeVisitor;

impl<'de> Visitor<'de> for EnvelopeVisitor {
    type Value = Envelope;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of guilds")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Envelope, A::Error> {
        const MAX_GUILDS: usize = 100_000;
        let mut guilds = Vec::new();
        let (mut data_type, mut guild): (Loose, Loose) = Default::default();
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "dataType" => data_type = map.next_value()?,
                "guildId" => guild = map.next_value()?,
                id if !is_guild_id(id) => _ = map.next_value::<IgnoredAny>()?,
                _ if guilds.len() == MAX_GUILDS => {
                    return Err(Error::custom(format_args!("more than {MAX_GUILDS} guilds")));
                }
                _ => guilds.push(CastBotGuild::new(key, map.next_value()?)),
            }
        }
        check_distinct(guilds.iter().map(CastBotGuild::id))?;
        match (data_type.text(), guild.text().filter(|id| is_guild_id(id))) {
            _ if !guilds.is_empty() => Ok(Envelope::Whole(guilds)),
            (Some("playerData"), Some(id)) => Ok(Envelope::Export { guild: id.to_owned() }),
            (Some("playerData"), None) => Err(Error::custom("the export has no guildId")),
            (Some(other), _) => {
                Err(Error::custom(format_args!("it is an export of {}", Quoted(other))))
            }
            (None, _) => Err(Error::custom("no key is a guild's id in the object that ends")),
        }
    }
}
