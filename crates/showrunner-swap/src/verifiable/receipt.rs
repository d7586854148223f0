//! The record from which anyone can repeat a draw.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::{Digest, Randomness, ReceiptError};
use crate::draw::transfer::TransferKind;
use crate::format_version::FormatVersion;
use crate::{Format, Plan, Rule, Strength};

/// Everything needed to repeat a [`VerifiableDraw`](crate::VerifiableDraw), with ids as they print.
///
/// It gives away the result and the private rules, so publish it after the last reveal. Nothing in
/// a loaded receipt can be trusted until [`verify`](Self::verify) has passed.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    format: FormatVersion<2>,
    commitment: Digest,
    manifest: Manifest,
    secret: Digest,
    inputs: Vec<String>,
    seed: Digest,
    reveals: Vec<(String, String)>,
    leftovers: Vec<String>,
}

impl Receipt {
    pub(super) fn new(
        manifest: Manifest,
        secret: Digest,
        inputs: Vec<String>,
        plan: &Plan<String, String>,
    ) -> Self {
        Self {
            format: FormatVersion::new(manifest.draw.version()),
            commitment: manifest.commitment(),
            seed: manifest.seed(&secret, &inputs),
            reveals: plan.seats().map(|(player, tribe)| (player.clone(), tribe.clone())).collect(),
            leftovers: plan.leftovers().to_vec(),
            manifest,
            secret,
            inputs,
        }
    }

    /// The commitment that it claims to answer.
    pub fn commitment(&self) -> Digest {
        self.commitment
    }

    /// The name that the host gave the draw.
    pub fn label(&self) -> &str {
        &self.manifest.label
    }

    /// The rules of the draw. Read them: a rule can rig a draw that is otherwise fair.
    pub fn rules(&self) -> &[Rule<String, String>] {
        &self.manifest.draw.rules.read
    }

    /// The tribes whose size the host fixed.
    pub fn sizes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.manifest.draw.sizes.iter().map(|(tribe, size)| (tribe.as_str(), *size))
    }

    /// Every category that a rule names, with a player and a value of theirs. Check them: a false
    /// value steers a draw as a rule does.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let draw = &self.manifest.draw;
        let single = draw.categories.iter().flat_map(|(name, values)| {
            draw.players.iter().zip(values).map(move |(player, value)| (name, player, value))
        });
        let several = draw.several.iter().flat_map(|(name, values)| {
            let rows = draw.players.iter().zip(values);
            rows.flat_map(move |(player, own)| own.iter().map(move |value| (name, player, value)))
        });
        single.chain(several).map(|(name, player, value)| (&**name, &**player, &**value))
    }

    /// Each player's strength, if a rule reads them.
    pub fn strengths(&self) -> impl Iterator<Item = (&str, Strength)> {
        let draw = &self.manifest.draw;
        draw.players.iter().map(String::as_str).zip(draw.strengths.iter().copied())
    }

    /// [`Format::Expansion`] or [`Format::DrawnTrade`], if the draw was one of those.
    pub fn transfer(&self) -> Option<Format<String, String>> {
        self.manifest.draw.transfer.as_ref().map(|transfer| match transfer.kind {
            TransferKind::Expansion => Format::Expansion,
            TransferKind::DrawnTrade(each) => Format::DrawnTrade(each),
        })
    }

    /// In a [`transfer`](Self::transfer), each player who started on one of its tribes, with that
    /// tribe.
    pub fn old_tribes(&self) -> impl Iterator<Item = (&str, &str)> {
        let homes = self.manifest.draw.transfer.iter().flat_map(|transfer| &transfer.homes);
        homes.map(|(player, tribe)| (player.as_str(), tribe.as_str()))
    }

    /// The format that it is saved in: the lowest that can hold the draw.
    pub fn stored_format(&self) -> u32 {
        self.manifest.draw.version()
    }

    /// Where the randomness came from.
    pub fn randomness(&self) -> &Randomness<String> {
        &self.manifest.randomness
    }

    /// Each contributor with their text, which they should compare with what they gave.
    pub fn contributions(&self) -> impl Iterator<Item = (&str, &str)> {
        let who = self.manifest.randomness.contributors().iter().map(String::as_str);
        who.zip(self.inputs.iter().map(String::as_str))
    }

    /// Repeats the draw and returns its plan, to compare with what was revealed.
    ///
    /// `published` is the commitment that the players saw before the randomness existed. A receipt
    /// cannot prove when that was. This may take as long as the draw did.
    ///
    /// # Errors
    ///
    /// The first thing that does not hold. A change to any field is one.
    pub fn verify(&self, published: &Digest) -> Result<Plan<String, String>, ReceiptError> {
        let ensure = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        let manifest = &self.manifest;
        // Each format knows the algorithms up to its own number.
        let newest = if self.format == FormatVersion::FIRST { 1 } else { 2 };
        let is_known = (1..=newest).contains(&manifest.algorithm);
        ensure(is_known, ReceiptError::UnknownAlgorithm(manifest.algorithm))?;
        ensure(self.commitment == *published, ReceiptError::OtherCommitment)?;
        ensure(manifest.commitment() == self.commitment, ReceiptError::ManifestChanged)?;
        ensure(Digest::of(self.secret.0) == manifest.secret_hash, ReceiptError::SecretChanged)?;
        let draw = manifest.checked().ok_or(ReceiptError::InvalidManifest)?;
        let is_lowest = self.format == FormatVersion::new(self.stored_format());
        ensure(is_lowest, ReceiptError::InvalidManifest)?;

        let seed = manifest.seed(&self.secret, &self.inputs);
        ensure(
            self.inputs.len() == manifest.inputs() && seed == self.seed,
            ReceiptError::SeedChanged,
        )?;
        if let Some(round) = manifest.randomness.round() {
            let signed = round.is_signed_by(&self.inputs[0]).ok_or(ReceiptError::DrandDisabled)?;
            ensure(signed, ReceiptError::ForgedRound(round))?;
        }

        let plan = manifest.plan(&draw, seed).ok_or(ReceiptError::InvalidManifest)?;
        let reveals = self.reveals.iter().map(|(player, tribe)| (player, tribe));
        let is_same = plan.seats().eq(reveals) && plan.leftovers() == self.leftovers;
        ensure(is_same, ReceiptError::ResultChanged).map(|()| plan)
    }
}

impl fmt::Debug for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Receipt").field("commitment", &self.commitment).finish_non_exhaustive()
    }
}
