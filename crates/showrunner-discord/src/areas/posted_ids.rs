//! Buttons stay in Discord across releases, so an id that was posted has to keep its meaning.

use std::collections::{BTreeMap, BTreeSet};

use showrunner::GuildId;

use super::{AREAS, avalon, backlog, rotation, season, swap};
use crate::UserId;
use crate::router::Action;
use crate::ui::CustomId;

/// Whole ids, one a line, as shown to `USER` or to all of `GUILD`. A new action goes in a new file.
const POSTED: &[&str] = &[include_str!("../../tests/fixtures/custom-ids-1.txt")];
const GUILD: u64 = 100_000_000_000_000_001;
const USER: u64 = 300_000_000_000_000_001;

fn posted() -> impl Iterator<Item = &'static str> {
    POSTED.iter().flat_map(|file| file.lines())
}

fn open(id: &str) -> CustomId {
    let guild = GuildId::new(GUILD);
    CustomId::open(id, &guild, UserId::new(USER)).unwrap_or_else(|| panic!("{id} is refused")).0
}

/// Each name in `json` that may be a variant, after the names of the enum that has its place.
/// Serde lists those when it meets an unknown one, which finds the nested enums too.
fn variants<A: Action>(json: &str) -> impl Iterator<Item = (Vec<String>, &str)> {
    json.match_indices('"').step_by(2).filter_map(|(quote, _)| {
        let (before, after) = json.split_at(quote + 1);
        let error = serde_json::from_str::<A>(&format!("{before}?{after}")).err()?.to_string();
        let (_, list) = error.strip_prefix("unknown variant")?.split_once("expected")?;
        let all = list.split('`').skip(1).step_by(2).map(str::to_owned).collect();
        Some((all, after.split_once('"')?.0))
    })
}

/// Checks the ids of one area, and returns its name.
fn check<A: Action>() -> &'static str {
    let mut missing = BTreeMap::<Vec<String>, BTreeSet<String>>::new();
    for id in posted().filter(|id| open(id).area == A::AREA) {
        let action: A = open(id).action().unwrap_or_else(|| panic!("{id} is out of date"));
        assert_eq!(CustomId::new(&action), open(id), "it opens as another action");
        for (all, variant) in variants::<A>(id.splitn(4, ':').last().unwrap()) {
            missing.entry(all.clone()).or_insert_with(|| all.into_iter().collect()).remove(variant);
        }
    }
    assert!(!missing.is_empty(), "the area {} has no id", A::AREA);
    let missing: Vec<_> = missing.into_values().flatten().collect();
    assert!(missing.is_empty(), "the area {} has no id for {missing:?}", A::AREA);
    A::AREA
}

#[test]
fn every_action_has_a_posted_id_that_still_opens_as_that_action() {
    let checked = BTreeSet::from([
        check::<backlog::Backlog>(),
        check::<swap::Hub>(),
        check::<swap::Setup>(),
        check::<swap::Rules>(),
        check::<swap::Templates>(),
        check::<swap::Preview>(),
        check::<swap::Control>(),
        check::<swap::Placing>(),
        check::<swap::Schedule>(),
        check::<swap::Undo>(),
        check::<season::Season>(),
        check::<season::Viewing>(),
        check::<season::History>(),
        check::<avalon::Lobby>(),
        check::<avalon::Play>(),
        check::<swap::Draft>(),
        check::<swap::Verifiable>(),
        check::<rotation::Turns>(),
    ]);
    assert_eq!(checked.len(), AREAS.len(), "check every area, each under a name of its own");
    for id in posted() {
        assert!(checked.contains(open(id).area.as_str()), "{id} has no area");
    }
}
