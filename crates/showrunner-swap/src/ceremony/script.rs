//! The part of a ceremony that never changes: the plan, and the steps that carry it out.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Ceremony, Progress, RoleChange};
use crate::format_version::FormatVersion;
use crate::{Method, Plan};

/// The pause between reveals, unless [`CeremonySetup::pace`] sets another.
pub const DEFAULT_PACE: Duration = Duration::from_secs(15);

/// A plan and the choices about how to stage it. No choice can be wrong, so it has no check.
/// See [`Ceremony`] for an example.
#[derive(Debug, Clone)]
#[must_use]
pub struct CeremonySetup<P, T> {
    plan: Plan<P, T>,
    pace: Duration,
    held: BTreeMap<P, BTreeSet<T>>,
    remove_old_roles: bool,
}

impl<P: Clone + Ord, T: Clone + Ord> CeremonySetup<P, T> {
    /// A ceremony at [`DEFAULT_PACE`] for players who hold no tribe roles.
    pub fn new(plan: Plan<P, T>) -> Self {
        Self { plan, pace: DEFAULT_PACE, held: BTreeMap::new(), remove_old_roles: false }
    }

    /// Sets the pause before each reveal and after the last, in whole milliseconds. It may be zero.
    pub fn pace(mut self, pace: Duration) -> Self {
        self.pace = pace;
        self
    }

    /// Adds who holds which role now, of the old tribes and of the destinations.
    ///
    /// Cancelling restores exactly these. Members who are not in the plan are never touched.
    pub fn held_roles(mut self, held: impl IntoIterator<Item = (P, T)>) -> Self {
        for (player, tribe) in held {
            self.held.entry(player).or_default().insert(tribe);
        }
        self
    }

    /// Whether players lose the roles of old tribes. Either way, they lose the role of any
    /// destination that is not theirs.
    pub fn remove_old_roles(mut self, remove: bool) -> Self {
        self.remove_old_roles = remove;
        self
    }

    /// The ceremony, before its first step. Save it before performing any.
    pub fn start(mut self) -> Ceremony<P, T> {
        let tribes = self.plan.tribes();
        let destinations: BTreeSet<&T> = tribes.iter().collect();
        let mut roles = Vec::new();
        for (entry, (player, seat)) in self.plan.entries().enumerate() {
            let mut held = self.held.remove(player).unwrap_or_default();
            if let Some(seat) = seat
                && !held.remove(&tribes[seat])
            {
                roles.push(Role::Grant(entry, tribes[seat].clone()));
            }
            held.retain(|tribe| self.remove_old_roles || destinations.contains(tribe));
            roles.extend(held.into_iter().map(|tribe| Role::Revoke(entry, tribe)));
        }
        let script = Script::new(self.plan, whole_millis(self.pace), roles);
        Ceremony { progress: Progress::new(script.len()), script }
    }
}

/// How long a ceremony with this many reveals pauses in all, for a preview.
///
/// ```
/// use showrunner_swap::{DEFAULT_PACE, ceremony_duration};
///
/// assert_eq!(ceremony_duration(10, DEFAULT_PACE).as_secs(), 165);
/// ```
pub fn ceremony_duration(reveals: usize, pace: Duration) -> Duration {
    let pauses = if reveals == 0 { 0 } else { (reveals as u64).saturating_add(1) };
    Duration::from_millis(whole_millis(pace).saturating_mul(pauses))
}

pub(super) fn whole_millis(duration: Duration) -> u64 {
    u64::try_from(duration.as_millis()).unwrap_or(u64::MAX)
}

/// A role change for the player at this index of [`Plan::entries`].
#[derive(PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Role<T> {
    Grant(usize, T),
    Revoke(usize, T),
}

impl<T> Role<T> {
    fn target(&self) -> (usize, &T) {
        let (Self::Grant(entry, tribe) | Self::Revoke(entry, tribe)) = self;
        (*entry, tribe)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    Opening,
    Reveal(usize),
    Role(usize),
    Leftovers,
    Apply,
    Summary,
}

/// The part of a [`Ceremony`] that never changes, to be saved once. Clones share their data.
///
/// Its stored form holds the whole plan, so keep it where players cannot read it.
#[derive(PartialEq, Eq)]
pub struct Script<P, T>(Arc<Shared<P, T>>);

#[derive(PartialEq, Eq)]
struct Shared<P, T> {
    plan: Plan<P, T>,
    pace_ms: u64,
    roles: Vec<Role<T>>,
    lines: Vec<Line>,
    /// The line of each reveal, then the first line after the last reveal's role changes.
    paced: Vec<usize>,
}

impl<P, T> Script<P, T> {
    // Stored progress counts these lines, so their order is part of format 1.
    fn new(plan: Plan<P, T>, pace_ms: u64, roles: Vec<Role<T>>) -> Self {
        let reveals = plan.seats().len();
        let (mut lines, mut paced) = (Vec::new(), Vec::new());
        let mut pending = roles.iter().enumerate().peekable();
        for seat in 0..reveals {
            if seat == 0 {
                lines.push(Line::Opening);
            }
            paced.push(lines.len());
            lines.push(Line::Reveal(seat));
            while let Some((index, _)) = pending.next_if(|(_, role)| role.target().0 == seat) {
                lines.push(Line::Role(index));
            }
        }
        if reveals > 0 {
            paced.push(lines.len());
        }
        if !plan.leftovers().is_empty() && plan.method() != Method::Manual {
            lines.push(Line::Leftovers);
        }
        // Touching a leftover's or a stayer's roles any sooner would show who is yet to be called.
        lines.extend(pending.map(|(index, _)| Line::Role(index)));
        lines.extend([Line::Apply, Line::Summary]);
        Self(Arc::new(Shared { plan, pace_ms, roles, lines, paced }))
    }

    pub(super) fn plan(&self) -> &Plan<P, T> {
        &self.0.plan
    }

    pub(super) fn pace_ms(&self) -> u64 {
        self.0.pace_ms
    }

    pub(super) fn len(&self) -> usize {
        self.0.lines.len()
    }

    pub(super) fn line(&self, at: usize) -> Option<Line> {
        self.0.lines.get(at).copied()
    }

    pub(super) fn follows_a_pause(&self, at: usize) -> bool {
        self.0.paced.binary_search(&at).is_ok()
    }

    pub(super) fn reveals_before(&self, at: usize) -> usize {
        self.0.paced.partition_point(|&line| line < at).min(self.plan().seats().len())
    }

    pub(super) fn role_change(&self, at: usize) -> Option<RoleChange<&P, &T>> {
        match self.line(at)? {
            Line::Role(index) => Some(self.role(index)),
            _ => None,
        }
    }

    pub(super) fn role(&self, index: usize) -> RoleChange<&P, &T> {
        match &self.0.roles[index] {
            Role::Grant(entry, tribe) => RoleChange::Grant(self.plan().entry(*entry).0, tribe),
            Role::Revoke(entry, tribe) => RoleChange::Revoke(self.plan().entry(*entry).0, tribe),
        }
    }
}

impl<P, T> Clone for Script<P, T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P, T> fmt::Debug for Script<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").field("pace_ms", &self.0.pace_ms).finish_non_exhaustive()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<StoredPlan, Roles> {
    format: FormatVersion<1>,
    plan: StoredPlan,
    pace_ms: u64,
    roles: Roles,
}

impl<P: Serialize, T: Serialize> Serialize for Script<P, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Shared { plan, pace_ms, roles, .. } = &*self.0;
        Stored { format: FormatVersion::FIRST, plan, pace_ms: *pace_ms, roles }
            .serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de> + Ord, T: Deserialize<'de> + Ord> Deserialize<'de> for Script<P, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<Plan<P, T>, Vec<Role<T>>> { plan, pace_ms, roles, .. } =
            Stored::deserialize(deserializer)?;
        let seats: Vec<_> =
            plan.entries().map(|(_, seat)| seat.map(|seat| &plan.tribes()[seat])).collect();
        let mut seen = BTreeSet::new();
        let fits = |role: &'_ Role<T>| {
            let (entry, tribe) = role.target();
            let is_grant = matches!(role, Role::Grant(..));
            seats.get(entry).is_some_and(|seat| (*seat == Some(tribe)) == is_grant)
        };
        if roles.is_sorted_by_key(|role| role.target().0)
            && roles.iter().all(|role| fits(role) && seen.insert(role.target()))
        {
            Ok(Self::new(plan, pace_ms, roles))
        } else {
            Err(de::Error::custom("the saved ceremony is damaged: its roles contradict its plan"))
        }
    }
}
