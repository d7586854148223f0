//! Records every request of every test, for the testkit to check against Discord's schemas.
//!
//! The check runs there because its validator is slow to build, and needs the reference data.

use std::fs::OpenOptions;
use std::io::Write;

use serde_json::json;
use showrunner_testkit::discord::Request;

/// Appends a line for each request to the file that `SHOWRUNNER_DISCORD_REQUESTS` names, if any.
pub(crate) fn record(requests: &[Request]) {
    let Some(path) = std::env::var_os("SHOWRUNNER_DISCORD_REQUESTS") else { return };
    let mut file = OpenOptions::new().create(true).append(true).open(path).unwrap();
    // Tests run side by side.
    file.lock().unwrap();
    for request in requests.iter().filter(|request| !request.body.is_null()) {
        let line = format!("{}\n", json!([request.route, request.body]));
        file.write_all(line.as_bytes()).unwrap();
    }
}
