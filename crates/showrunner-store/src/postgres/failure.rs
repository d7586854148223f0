//! Says what PostgreSQL's errors mean for a bot.

use std::io::ErrorKind;

use showrunner::PortError;

pub(super) fn no_answer() -> PortError {
    PortError::retry("PostgreSQL did not answer in time; check the server and the network")
}

/// The server's own error is not attached: its details can quote a row, secrets and all.
pub(super) fn failed(error: sqlx::Error) -> PortError {
    match error {
        sqlx::Error::Database(error) => {
            from_server(&error.code().unwrap_or_default(), error.message())
        }
        // rustls reports through I/O errors.
        sqlx::Error::Io(error)
            if error.kind() == ErrorKind::InvalidData
                && error.to_string().contains("certificate") =>
        {
            PortError::refused(format!(
                "PostgreSQL's certificate was refused ({error}); connect by the name that is on it, \
                 and give its authority's certificate as sslrootcert"
            ))
        }
        sqlx::Error::Io(error) => PortError::retry(format!(
            "the connection to PostgreSQL failed ({error}); check the server and the network"
        ))
        .caused_by(error),
        sqlx::Error::PoolTimedOut => PortError::retry(
            "no connection to PostgreSQL could be had in time; check the server and the pool's size",
        ),
        sqlx::Error::Protocol(_) => {
            PortError::retry(format!("the connection to PostgreSQL failed ({error})"))
        }
        error => PortError::refused(format!("PostgreSQL cannot be used: {error}")),
    }
}

/// PgBouncer gives all its errors one code, that of a failed connection. These will not pass.
fn from_pooler(text: &str) -> Option<PortError> {
    const ADVICE: [(&str, &str); 6] = [
        (
            "startup parameter: extra_float_digits",
            "give your pool's PgConnectOptions `.extra_float_digits(None)`, or add it to the \
             pooler's ignore_startup_parameters",
        ),
        ("startup parameter", "take the options out of the URL, and use ALTER ROLE … SET"),
        ("statement pooling", "run it in transaction or session mode"),
        ("authentication failed", "check the user and the password"),
        ("no such database", "check the database's name"),
        ("SSL required", "use sslmode=verify-full, with showrunner-store's `tls` feature"),
    ];
    let (_, advice) = ADVICE.iter().find(|(sign, _)| text.contains(sign))?;
    Some(PortError::refused(format!(
        "the pooler in front of PostgreSQL refused ({text}); {advice}"
    )))
}

fn from_server(sqlstate: &str, text: &str) -> PortError {
    if let Some(refusal) = from_pooler(text).filter(|_| sqlstate == "08P01") {
        return refusal;
    }
    match (sqlstate.get(..2).unwrap_or_default(), sqlstate) {
        // A serialisation failure or a deadlock: nothing was saved, and someone else got through.
        (_, "40001" | "40P01") => PortError::conflict(),
        (_, "53100") => {
            PortError::retry(format!("PostgreSQL's disk is full ({text}); free some space"))
        }
        // This passes by itself when a standby is promoted.
        (_, "25006") => PortError::retry(format!(
            "PostgreSQL is read-only ({text}); connect to the primary, with writes allowed"
        )),
        ("08", _) | (_, "25P03" | "57P01" | "57P02" | "57P03" | "57P05") => {
            PortError::retry(format!(
                "the connection to PostgreSQL failed ({text}); check the server and the network"
            ))
        }
        ("40" | "53" | "55" | "57" | "58", _) => {
            PortError::retry(format!("PostgreSQL cannot do this now: {text}"))
        }
        _ => PortError::refused(format!("PostgreSQL refused: {text}")),
    }
}
