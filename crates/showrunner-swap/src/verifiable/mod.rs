//! A draw that players can check: commit, later randomness, draw, receipt.
//!
//! `docs/fairness.md` in the repository gives the algorithm, which must never change.
//!
//! Its randomness is SHA-256 in counter mode. `rand`'s shuffles have changed between releases, and
//! a verifier in another language then needs nothing but a hash.

mod commit;
mod digest;
mod drand;
mod error;
#[cfg(test)]
mod forgeries;
mod manifest;
mod problem;
mod receipt;

use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, de};

pub use self::digest::{Digest, ParseDigestError};
pub use self::drand::DrandRound;
pub use self::error::{CommitmentError, OutcomeError, RandomnessError, ReceiptError};
use self::manifest::Manifest;
pub use self::manifest::Randomness;
pub use self::receipt::Receipt;
use crate::Plan;
use crate::format_version::FormatVersion;

/// The most people who can contribute to one draw.
pub const MAX_CONTRIBUTORS: usize = 100;
/// The longest contribution.
pub const MAX_CONTRIBUTION_CHARS: usize = 200;
/// The longest label of a verifiable draw.
pub const MAX_LABEL_CHARS: usize = 500;

/// A draw that the host has committed to with [`Swap::commit`](crate::Swap::commit), and that
/// waits for randomness which the host could not know then.
///
/// Save it through [`secret_state`](Self::secret_state), where players cannot read it.
///
/// ```
/// use std::time::SystemTime;
/// use rand::{SeedableRng, rngs::StdRng};
/// use showrunner_swap::{Castaway, Randomness, SwapSetup};
///
/// let cast = ["Ana", "Bo", "Cy", "Di"].map(Castaway::new);
/// let swap = SwapSetup::new(["Luzon", "Solana"]).players(cast).check()?;
/// # let (now, mut rng) = (SystemTime::UNIX_EPOCH, StdRng::seed_from_u64(1));
/// let randomness = Randomness::Contributions(vec!["Ana", "Di"]);
/// let mut draw = swap.commit("season 3, swap 1", randomness, now, &mut rng)?;
/// let published = draw.commitment();
///
/// draw.contribute(&"Ana", "coconut 4471")?;
/// draw.contribute(&"Di", "the tribe has spoken")?;
/// let (plan, receipt) = draw.secret_outcome()?;
///
/// // After the ceremony, on anyone's machine:
/// let proved = receipt.verify(&published)?;
/// assert!(proved.seats().zip(plan.seats()).all(|(a, b)| a.0 == b.0 && a.1 == b.1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct VerifiableDraw<P, T>(State<P, T>);

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct State<P, T> {
    format: FormatVersion<2>,
    commitment: Digest,
    manifest: Manifest,
    secret: Digest,
    /// The ids that print as the manifest's, in its order.
    players: Vec<P>,
    tribes: Vec<T>,
    randomness: Randomness<P>,
    /// One for each contributor.
    seals: Vec<Option<Digest>>,
    /// The round's signature alone, or a text for each contributor.
    inputs: Vec<Option<String>>,
}

/// What a [`VerifiableDraw`] still needs. What is late is waited for, and never replaced.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Awaited<P> {
    /// The signature of this round, for [`VerifiableDraw::supply_round`].
    Round(DrandRound),
    /// A [`seal`](VerifiableDraw::seal) from each of these people.
    Seals(Vec<P>),
    /// A [text](VerifiableDraw::contribute) from each of these people.
    Contributions(Vec<P>),
}

impl<P: Clone + Ord + Display, T: Clone + Ord + Display> VerifiableDraw<P, T> {
    /// The hash to publish before any of the randomness exists.
    pub fn commitment(&self) -> Digest {
        self.0.commitment
    }

    /// Where the randomness comes from. Publish it with the commitment.
    pub fn randomness(&self) -> &Randomness<P> {
        &self.0.randomness
    }

    /// What is still missing, or none once the outcome is fixed.
    pub fn awaited(&self) -> Option<Awaited<P>> {
        let State { randomness, seals, inputs, .. } = &self.0;
        if !inputs.contains(&None) {
            return None;
        }
        let missing = |is_missing: &dyn Fn(usize) -> bool| {
            let who = randomness.contributors().iter().enumerate();
            who.filter(|(index, _)| is_missing(*index)).map(|(_, id)| id.clone()).collect()
        };
        Some(match randomness {
            Randomness::Drand(round) => Awaited::Round(*round),
            _ if self.awaits_seals() => Awaited::Seals(missing(&|index| seals[index].is_none())),
            _ => Awaited::Contributions(missing(&|index| inputs[index].is_none())),
        })
    }

    /// Takes the [seal](Digest::seal) of what a contributor will give. Publish it.
    ///
    /// ```
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// # use showrunner_swap::*;
    /// # let swap = SwapSetup::new([10, 20]).players(["Ana", "Bo"].map(Castaway::new)).check()?;
    /// # let (now, rng) = (std::time::UNIX_EPOCH, &mut StdRng::seed_from_u64(1));
    /// let mut draw = swap.commit("", Randomness::SealedContributions(vec!["Ana"]), now, rng)?;
    /// draw.seal(&"Ana", Digest::seal(&draw.commitment(), &"Ana", "coconut 4471"))?;
    ///
    /// assert!(draw.contribute(&"Ana", "something else").is_err());
    /// draw.contribute(&"Ana", "coconut 4471")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the draw takes no seals now, or none from this person.
    pub fn seal(&mut self, contributor: &P, seal: Digest) -> Result<(), RandomnessError<P>> {
        if !self.awaits_seals() {
            return Err(RandomnessError::NotAwaited);
        }
        let index = self.index_of(contributor)?;
        if self.0.seals[index].is_some() {
            return Err(RandomnessError::AlreadyGiven(contributor.clone()));
        }
        self.0.seals[index] = Some(seal);
        Ok(())
    }

    /// Takes a contributor's text, exactly as it is given.
    ///
    /// # Errors
    ///
    /// If the draw takes no text now or none from this person, or the text is not one short line
    /// or does not match their seal.
    pub fn contribute(&mut self, contributor: &P, text: &str) -> Result<(), RandomnessError<P>> {
        if self.awaits_seals() || self.0.randomness.round().is_some() {
            return Err(RandomnessError::NotAwaited);
        }
        let index = self.index_of(contributor)?;
        if self.0.inputs[index].is_some() {
            return Err(RandomnessError::AlreadyGiven(contributor.clone()));
        }
        let is_long = text.chars().nth(MAX_CONTRIBUTION_CHARS).is_some();
        if is_long || text.trim().is_empty() || text.contains(char::is_control) {
            return Err(RandomnessError::InvalidText);
        }
        let sealed = Digest::seal(&self.0.commitment, contributor, text);
        if self.0.seals[index].is_some_and(|seal| seal != sealed) {
            return Err(RandomnessError::BrokenSeal(contributor.clone()));
        }
        self.0.inputs[index] = Some(text.to_owned());
        Ok(())
    }

    /// Takes the round's signature, in hexadecimal as a relay serves it. It is checked here against
    /// the chain's public key, so the relay need not be trusted.
    ///
    /// ```
    /// # use rand::{SeedableRng, rngs::StdRng};
    /// # use showrunner_swap::*;
    /// # let swap = SwapSetup::new([10, 20]).players(["Ana", "Bo"].map(Castaway::new)).check()?;
    /// # let (now, rng) = (std::time::UNIX_EPOCH, &mut StdRng::seed_from_u64(1));
    /// # if cfg!(not(feature = "drand")) { return Ok(()); }
    /// let mut draw = swap.commit("", Randomness::Drand(DrandRound::new(123)), now, rng)?;
    ///
    /// // Once the round is out, a relay serves this at `DrandRound::path`.
    /// draw.supply_round(
    ///     "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d\
    ///      43765482e26cd02df835d3546d23c4b13e0dfc92",
    /// )?;
    /// assert_eq!(draw.awaited(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the draw waits for no round, or this is not the round's signature.
    pub fn supply_round(&mut self, signature: &str) -> Result<(), RandomnessError<P>> {
        let Some(Awaited::Round(round)) = self.awaited() else {
            return Err(RandomnessError::NotAwaited);
        };
        if !round.is_signed_by(signature).ok_or(RandomnessError::DrandDisabled)? {
            return Err(RandomnessError::ForgedRound(round));
        }
        self.0.inputs = vec![Some(signature.to_owned())];
        Ok(())
    }

    /// Draws the plan and writes its receipt. Every call gives the same, and may take seconds.
    ///
    /// # Errors
    ///
    /// If some randomness is still [`awaited`](Self::awaited), or the draw runs out of work.
    pub fn secret_outcome(&self) -> Result<(Plan<P, T>, Receipt), OutcomeError> {
        let State { manifest, secret, players, tribes, inputs, .. } = &self.0;
        let inputs: Option<Vec<String>> = inputs.iter().cloned().collect();
        let inputs = inputs.ok_or(OutcomeError::Waiting)?;
        let seed = manifest.seed(secret, &inputs);
        let printed = manifest.checked().and_then(|draw| manifest.plan(&draw, seed));
        let printed = printed.ok_or(OutcomeError::OutOfWork)?;

        let receipt = Receipt::new(manifest.clone(), *secret, inputs, &printed);
        let player =
            |id: String| players[manifest.draw.players.partition_point(|p| *p < id)].clone();
        Ok((printed.with_ids(player, tribes.clone()), receipt))
    }

    fn awaits_seals(&self) -> bool {
        matches!(self.0.randomness, Randomness::SealedContributions(_))
            && self.0.seals.contains(&None)
    }

    fn index_of(&self, contributor: &P) -> Result<usize, RandomnessError<P>> {
        let index = self.0.randomness.contributors().iter().position(|id| id == contributor);
        index.ok_or_else(|| RandomnessError::NotAContributor(contributor.clone()))
    }

    /// Checks a loaded draw, and gives it its randomness again as the contributors did.
    fn replay(mut state: State<P, T>) -> Option<Self> {
        let manifest = &state.manifest;
        let contributors = state.randomness.contributors().to_vec();
        let is_sound = manifest.commitment() == state.commitment
            && state.format == FormatVersion::new(manifest.draw.version())
            && Digest::of(state.secret.0) == manifest.secret_hash
            && state.players.iter().map(P::to_string).eq(manifest.draw.players.iter().cloned())
            && state.tribes.iter().map(T::to_string).eq(manifest.draw.tribes.iter().cloned())
            && state.randomness.printed() == manifest.randomness
            && (state.seals.len(), state.inputs.len()) == (contributors.len(), manifest.inputs())
            && manifest.checked().is_some();
        if !is_sound {
            return None;
        }
        let seals: Vec<_> = state.seals.iter_mut().map(Option::take).collect();
        let inputs: Vec<_> = state.inputs.iter_mut().map(Option::take).collect();
        let mut draw = Self(state);
        for (contributor, seal) in contributors.iter().zip(seals) {
            seal.map_or(Ok(()), |seal| draw.seal(contributor, seal)).ok()?;
        }
        for (index, input) in inputs.iter().enumerate() {
            match (contributors.get(index), input) {
                (Some(contributor), Some(text)) => draw.contribute(contributor, text).ok()?,
                (None, Some(signature)) => draw.supply_round(signature).ok()?,
                (_, None) => {}
            }
        }
        Some(draw)
    }
}

impl<P, T> VerifiableDraw<P, T> {
    /// The format that it and its receipt are saved in: the lowest that can hold the draw.
    pub fn stored_format(&self) -> u32 {
        self.0.manifest.draw.version()
    }
}

impl<P, T> fmt::Debug for VerifiableDraw<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("VerifiableDraw");
        debug.field("commitment", &self.0.commitment).finish_non_exhaustive()
    }
}

impl<P: Serialize, T: Serialize> VerifiableDraw<P, T> {
    /// What to save, and later deserialise as a `VerifiableDraw`.
    ///
    /// It holds the host's secret, with which the last contributor could steer the result. The draw
    /// itself is not `Serialize`, so that posting it in place of its commitment does not compile.
    ///
    /// ```compile_fail,E0277
    /// fn post(draw: &showrunner_swap::VerifiableDraw<u64, u64>) {
    ///     serde_json::to_string(draw);
    /// }
    /// ```
    pub fn secret_state(&self) -> impl Serialize {
        &self.0
    }
}

impl<'de, P, T> Deserialize<'de> for VerifiableDraw<P, T>
where
    P: Deserialize<'de> + Clone + Ord + Display,
    T: Deserialize<'de> + Clone + Ord + Display,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let state = State::deserialize(deserializer)?;
        if state.randomness.round().is_some() && !cfg!(feature = "drand") {
            return Err(de::Error::custom(CommitmentError::DrandDisabled));
        }
        Self::replay(state).ok_or_else(|| {
            de::Error::custom("the saved draw is damaged: it does not match its commitment")
        })
    }
}
