//! Every request of every other test, against Discord's description of its API.

use std::env;
use std::path::Path;
use std::process::Command;

/// The description's path. While it is set, each [`World`](crate::world::World) checks against it.
pub(crate) const OPENAPI: &str = "SHOWRUNNER_DISCORD_OPENAPI";

#[test]
#[ignore = "needs Discord's OpenAPI description, from SHOWRUNNER_SHARED"]
fn every_request_fits_discords_schemas() {
    let shared = env::var_os("SHOWRUNNER_SHARED").expect("set SHOWRUNNER_SHARED");
    let openapi = Path::new(&shared).join("data/discord/openapi-subset.json");
    let run = Command::new(env::current_exe().unwrap()).env(OPENAPI, openapi).output().unwrap();
    let report = String::from_utf8_lossy(&run.stdout);
    assert!(
        run.status.success() && report.contains("from_the_modal_to_the_summary ... ok"),
        "{report}"
    );
}
