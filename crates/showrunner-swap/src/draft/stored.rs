//! A draft is stored as its setup and what has happened since, which loading plays again.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::ending::Seats;
use super::terms::Terms;
use super::{Draft, DraftOrder, DraftSetup, MAX_DRAFT_PLAYERS_WITH_RULES, PickOrder};
use crate::OddPlayers;
use crate::format_version::FormatVersion;

/// Format 2 has the optional fields.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<Players, Captains, Withdrawn, Terms> {
    format: FormatVersion<2>,
    players: Players,
    captains: Captains,
    order: DraftOrder,
    odd_players: OddPlayers,
    exile: bool,
    picks: Players,
    #[serde(skip_serializing_if = "Option::is_none")]
    pick_order: Option<PickOrder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    withdrawn: Option<Withdrawn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_limit_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deadline_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Terms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Seats>,
}

type Loaded<P, T> = Stored<Vec<P>, Vec<(P, T)>, Vec<(usize, P)>, Terms<P, T>>;

impl<P, T> Draft<P, T> {
    /// The lowest format that can store it: 2 with rules, a time limit, a [`PickOrder`] or a
    /// withdrawal, and otherwise 1.
    pub fn stored_format(&self) -> u32 {
        let is_plain = self.rules().is_empty()
            && self.setup.time_limit_ms.is_none()
            && self.setup.pick_order.is_none()
            && self.withdrawn.is_empty();
        if is_plain { 1 } else { 2 }
    }
}

impl<P: Serialize, T: Serialize> Serialize for Draft<P, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (setup, has_rules) = (&self.setup, !self.rules().is_empty());
        let stored = Stored {
            format: FormatVersion::new(self.stored_format()),
            players: &setup.players,
            captains: &setup.captains,
            order: setup.order,
            odd_players: setup.odd_players,
            exile: setup.exile,
            picks: &self.made,
            pick_order: setup.pick_order.clone(),
            withdrawn: (!self.withdrawn.is_empty()).then_some(&self.withdrawn),
            time_limit_ms: setup.time_limit_ms,
            deadline_ms: self.deadline_ms,
            terms: has_rules.then_some(&setup.terms),
            ending: has_rules.then(|| self.ending.clone()),
        };
        stored.serialize(serializer)
    }
}

impl<'de, P, T> Deserialize<'de> for Draft<P, T>
where
    P: Deserialize<'de> + Clone + Ord,
    T: Deserialize<'de> + Clone + Ord,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        replay(Loaded::deserialize(deserializer)?).ok_or_else(|| {
            de::Error::custom("the saved draft is damaged: its captains or picks are not possible")
        })
    }
}

/// The stored ending proves that every pick was allowed, so loading searches for nothing, and does
/// not depend on how well this release searches.
fn replay<P: Clone + Ord, T: Clone + Ord>(stored: Loaded<P, T>) -> Option<Draft<P, T>> {
    let Stored { players, captains, order, odd_players, exile, pick_order, time_limit_ms, .. } =
        stored;
    let terms = Terms::default();
    let setup = DraftSetup {
        players,
        captains,
        order,
        pick_order,
        odd_players,
        exile,
        time_limit_ms,
        terms,
    };
    let mut draft = setup.open().ok()?;

    let mut picks = stored.picks.iter();
    for (after, player) in stored.withdrawn.unwrap_or_default() {
        while draft.made.len() != after {
            draft.take(picks.next()?)?;
        }
        draft.remove(&player).ok()?;
    }
    picks.try_for_each(|player| draft.take(player))?;

    match (stored.terms, stored.ending) {
        (None, None) => {}
        (Some(terms), Some(ending)) => {
            draft.setup.terms = terms;
            let is_valid = !draft.rules().is_empty()
                && draft.setup.players.len() <= MAX_DRAFT_PLAYERS_WITH_RULES
                && draft.is_ending(&ending);
            draft.ending = is_valid.then_some(ending)?;
        }
        _ => return None,
    }
    let has_clock = time_limit_ms.is_some() && draft.turn().is_some();
    draft.deadline_ms = stored.deadline_ms;
    (has_clock || draft.deadline_ms.is_none()).then_some(draft)
}
