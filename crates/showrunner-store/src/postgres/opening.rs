//! What is found out once, as a store opens: whether it is encrypted, and whether through a pooler.

use std::io::ErrorKind;
use std::net::IpAddr;

use showrunner::PortError;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{ConnectOptions, PgConnection};

use super::failure::failed;
use super::route::{PROBE, Route};
use super::setup;
use crate::OpenError;

fn is_local(options: &PgConnectOptions) -> bool {
    let host = options.get_host().trim_matches(['[', ']']);
    options.get_socket().is_some()
        || host.starts_with('/')
        || host.eq_ignore_ascii_case("localhost")
        || host.parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback())
}

/// A connection with which to find the route. It warns if that crosses a network in plain text,
/// unless `sslmode=disable` says that this is meant.
pub(super) async fn probe(options: &PgConnectOptions) -> sqlx::Result<PgConnection> {
    let options = options.clone().application_name(PROBE);
    let is_plain = match options.get_ssl_mode() {
        _ if is_local(&options) => false,
        // sqlx does not say whether `prefer` got TLS, and behind a pooler the server cannot.
        PgSslMode::Prefer => match options.clone().ssl_mode(PgSslMode::Require).connect().await {
            Err(sqlx::Error::Tls(_)) => true,
            encrypted => return encrypted,
        },
        // sqlx never encrypts with this one.
        PgSslMode::Allow => true,
        _ => false,
    };
    if is_plain {
        tracing::warn!(
            host = options.get_host(),
            "the connection to PostgreSQL is not encrypted, so secret roles and draws cross the \
             network in plain text; use sslmode=verify-full with showrunner-store's `tls` feature, \
             or sslmode=disable if the network is private"
        );
    }
    options.connect().await
}

/// Why the first connection failed.
pub(super) fn not_connected(error: sqlx::Error, options: &PgConnectOptions) -> OpenError {
    let is_tcp = options.get_socket().is_none() && !options.get_host().starts_with('/');
    match error {
        // Only sqlx knows whether it has TLS: a bot may turn that on without our feature.
        sqlx::Error::Tls(cause) if cause.to_string().contains("built without TLS") => {
            OpenError::FeatureOff { feature: "tls" }
        }
        sqlx::Error::Io(cause) if is_tcp && cause.kind() == ErrorKind::NotFound => {
            let advice =
                "a file named by sslrootcert, sslcert or sslkey is missing; check its path";
            PortError::refused(advice).caused_by(cause).into()
        }
        error => failed(error).into(),
    }
}

/// Chooses the route, and makes or checks the tables by it.
pub(super) async fn prepare(
    connection: &mut PgConnection,
    options: &PgConnectOptions,
    is_direct: bool,
) -> Result<Route, OpenError> {
    let route = if is_direct {
        Route::Direct
    } else {
        let (route, search_path) = Route::pooled(connection).await.map_err(failed)?;
        check_search_path(options, &search_path)?;
        route
    };
    setup::migrate(connection, &route).await?;
    Ok(route)
}

/// A pooler may drop a connection's options in silence, and the tables would go to another schema.
fn check_search_path(options: &PgConnectOptions, in_effect: &str) -> Result<(), PortError> {
    let options = options.get_options().unwrap_or_default().replace("\\ ", "");
    let asked = options.split_whitespace().rev().find_map(|it| it.split_once("search_path="));
    match asked {
        Some((_, asked)) if asked != in_effect.replace(' ', "") => Err(PortError::refused(
            "the pooler in front of PostgreSQL ignores the search_path in the connection's \
             options; take it out, and use ALTER ROLE … SET search_path",
        )),
        _ => Ok(()),
    }
}
