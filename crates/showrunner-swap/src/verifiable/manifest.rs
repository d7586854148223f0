//! Everything that decides a verifiable draw, apart from the randomness that comes later.
//!
//! That includes the engine's guesses, the order of the players and which rules to count, since
//! they decide which allocation a rank stands for. With those fixed, the engine can be tuned
//! without changing an old receipt. It includes the contributors too: if the list stayed open, a
//! host who knows the secret could close it at a result they liked.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::digest::{Digest, Fields, stream};
use super::problem::{Printed, Problem};
use super::{DrandRound, MAX_CONTRIBUTORS, MAX_LABEL_CHARS};
use crate::draw::recipe::Recipe;
use crate::plan::Staging;
use crate::{Plan, Rule};

/// Where the randomness comes from that nobody knows when the host commits.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Randomness<P> {
    /// A future round of the drand beacon. Checking its signature needs the `drand` feature.
    Drand(DrandRound),
    /// A line of text from each of these people. The last of them can steer the draw if the host
    /// tells them the secret.
    Contributions(Vec<P>),
    /// As `Contributions`, but each first gives the [seal](Digest::seal) of their text, and texts
    /// are taken once every seal is in. One honest contributor is then enough.
    SealedContributions(Vec<P>),
}

impl<P> Randomness<P> {
    /// Who has to contribute: nobody, for a beacon.
    pub fn contributors(&self) -> &[P] {
        match self {
            Self::Drand(_) => &[],
            Self::Contributions(who) | Self::SealedContributions(who) => who,
        }
    }

    pub(super) fn round(&self) -> Option<DrandRound> {
        if let Self::Drand(round) = self { Some(*round) } else { None }
    }
}

impl<P: Display> Randomness<P> {
    /// Puts the contributors in the order of their printed ids.
    pub(super) fn sorted(mut self) -> Self {
        if let Self::Contributions(who) | Self::SealedContributions(who) = &mut self {
            who.sort_by_cached_key(P::to_string);
        }
        self
    }

    pub(super) fn printed(&self) -> Randomness<String> {
        let who = self.contributors().iter().map(P::to_string).collect();
        match self {
            Self::Drand(round) => Randomness::Drand(*round),
            Self::Contributions(_) => Randomness::Contributions(who),
            Self::SealedContributions(_) => Randomness::SealedContributions(who),
        }
    }
}

impl Randomness<String> {
    pub(super) fn is_canonical(&self) -> bool {
        let who = self.contributors();
        self.round().is_some()
            || ((1..=MAX_CONTRIBUTORS).contains(&who.len()) && who.is_sorted_by(|a, b| a < b))
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    /// The version of everything from the encoding of a manifest to the order of the reveals.
    pub(super) algorithm: u64,
    pub(super) label: String,
    pub(super) draw: Problem,
    pub(super) order: Vec<usize>,
    pub(super) counted: Vec<usize>,
    pub(super) stayers: Vec<String>,
    pub(super) exile: bool,
    pub(super) temporary: bool,
    pub(super) randomness: Randomness<String>,
    pub(super) secret_hash: Digest,
}

impl Manifest {
    pub(super) fn commitment(&self) -> Digest {
        let mut fields = Fields::new("showrunner manifest");
        self.draw.hash(fields.number(self.algorithm).text(&self.label));
        fields
            .list(&self.order, |fields, index| fields.count(*index))
            .list(&self.counted, |fields, index| fields.count(*index))
            .texts(&self.stayers)
            .number(self.exile.into())
            .number(self.temporary.into());
        match &self.randomness {
            Randomness::Drand(round) => fields.text("drand").number(round.number()),
            Randomness::Contributions(who) => fields.text("contributions").texts(who),
            Randomness::SealedContributions(who) => fields.text("sealed_contributions").texts(who),
        };
        fields.digest(&self.secret_hash).finish()
    }

    /// `inputs` is the round's signature alone, or every contribution in order.
    pub(super) fn seed(&self, secret: &Digest, inputs: &[String]) -> Digest {
        Fields::new("showrunner seed")
            .digest(&self.commitment())
            .digest(secret)
            .texts(inputs)
            .finish()
    }

    /// How many inputs the seed takes.
    pub(super) fn inputs(&self) -> usize {
        self.randomness.contributors().len().max(1)
    }

    /// The draw, unless this is a manifest that the library would not have written.
    pub(super) fn checked(&self) -> Option<Printed> {
        let draw = self.draw.draw()?;
        let pinned = draw.rules().iter().filter_map(|rule| match rule {
            Rule::Pin { player, .. } => Some(player),
            _ => None,
        });
        let pinned: Vec<&String> = pinned.collect();
        let is_sound = self.algorithm == u64::from(self.draw.version())
            && self.label.chars().count() <= MAX_LABEL_CHARS
            && self.randomness.is_canonical()
            && self.stayers.is_sorted_by(|a, b| a < b)
            && self.stayers.iter().all(|stayer| pinned.binary_search(&stayer).is_ok());
        is_sound.then_some(draw)
    }

    pub(super) fn plan(&self, draw: &Printed, seed: Digest) -> Option<Plan<String, String>> {
        let recipe = Recipe { order: self.order.clone(), counted: self.counted.clone() };
        let (stayers, exile, temporary) = (self.stayers.clone(), self.exile, self.temporary);
        let plan = draw.draw_by_recipe(&recipe, &mut stream(seed)).ok()?;
        Some(plan.staged(&Staging { stayers, exile, temporary }))
    }
}
