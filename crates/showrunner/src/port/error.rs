use std::error::Error;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use crate::TroubleCause;

/// What the caller of a port should do about a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PortErrorKind {
    /// It may work later, and it may even have worked: a timeout, a rate limit, a lost connection.
    Retry,
    /// Someone else saved first. Reload, and apply the change again.
    Conflict,
    /// It cannot work until a person fixes something: a missing permission, a damaged file.
    Refused,
    /// The member is no longer in the guild.
    MemberLeft,
}

/// The one error of every port.
///
/// Its message is shown to hosts and logged, so it should say how to fix the cause, and must
/// hold no token or other secret.
///
/// ```
/// use std::time::Duration;
/// use showrunner::{PortError, PortErrorKind};
///
/// let error = PortError::retry("Discord is rate limiting the bot").after(Duration::from_secs(2));
/// assert_eq!(error.kind(), PortErrorKind::Retry);
/// assert_eq!(error.retry_after(), Some(Duration::from_secs(2)));
/// ```
#[derive(Debug, Clone)]
pub struct PortError {
    kind: PortErrorKind,
    cause: TroubleCause,
    message: String,
    retry_after: Option<Duration>,
    source: Option<Arc<dyn Error + Send + Sync>>,
}

impl PortError {
    fn new(kind: PortErrorKind, message: impl Into<String>) -> Self {
        let is_refused = kind == PortErrorKind::Refused;
        let cause = if is_refused { TroubleCause::Refused } else { TroubleCause::Failed };
        Self { kind, cause, message: message.into(), retry_after: None, source: None }
    }

    pub(crate) fn because(self, cause: TroubleCause) -> Self {
        Self { cause, ..self }
    }

    /// A failure that may pass.
    pub fn retry(message: impl Into<String>) -> Self {
        Self::new(PortErrorKind::Retry, message)
    }

    /// A commit expected a version that the store no longer holds.
    pub fn conflict() -> Self {
        Self::new(PortErrorKind::Conflict, "someone else changed this at the same time; try again")
    }

    /// A failure that needs a person.
    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(PortErrorKind::Refused, message)
    }

    /// The member has left the guild.
    pub fn member_left() -> Self {
        Self::new(PortErrorKind::MemberLeft, "the member has left the server")
    }

    /// Asks for no retry before `wait` has passed.
    #[must_use]
    pub fn after(mut self, wait: Duration) -> Self {
        self.retry_after = Some(wait);
        self
    }

    /// Attaches the underlying error. Leave out one whose `Debug` output holds a secret.
    #[must_use]
    pub fn caused_by(mut self, source: impl Error + Send + Sync + 'static) -> Self {
        self.source = Some(Arc::new(source));
        self
    }

    /// What to do about it.
    pub fn kind(&self) -> PortErrorKind {
        self.kind
    }

    /// Whether the step that met it is tried again without anyone's help. A step reloads its
    /// records at each try, so that also settles a conflict.
    pub(crate) fn may_pass(&self) -> bool {
        match self.kind {
            PortErrorKind::Retry | PortErrorKind::Conflict => true,
            PortErrorKind::Refused | PortErrorKind::MemberLeft => false,
        }
    }

    /// What sort of trouble it is. That tells a port's own failure from its panic, and from a call
    /// that met its [deadline](crate::Builder::call_deadline).
    pub fn trouble_cause(&self) -> TroubleCause {
        self.cause
    }

    /// How long to wait before a retry, if the port knows.
    pub fn retry_after(&self) -> Option<Duration> {
        self.retry_after
    }
}

/// Lets a port use `?` on I/O. What only a person can fix, such as a missing permission or a
/// damaged file, is refused. The rest is retried, a full disk included. The message names only the
/// kind of error, since a parser's own text may quote a record's secrets.
impl From<io::Error> for PortError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{
            InvalidData, InvalidInput, NotFound, PermissionDenied, ReadOnlyFilesystem,
        };
        let message = format!("input or output failed: {}", error.kind());
        match error.kind() {
            InvalidData | InvalidInput | NotFound | PermissionDenied | ReadOnlyFilesystem => {
                Self::refused(message)
            }
            _ => Self::retry(message),
        }
    }
}

impl fmt::Display for PortError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for PortError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}
