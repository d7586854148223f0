//! Fixing a draw before its randomness exists.

use std::fmt::Display;
use std::time::SystemTime;

use rand::Rng;

use super::manifest::Manifest;
use super::problem::Problem;
use super::{CommitmentError, Digest, MAX_LABEL_CHARS, Randomness, State, VerifiableDraw};
use crate::format_version::FormatVersion;
use crate::{DEFAULT_WORK_LIMIT, Swap};

impl<P: Clone + Ord + Display, T: Clone + Ord + Display> Swap<P, T> {
    /// Commits to this swap as a [`VerifiableDraw`], which is always exactly uniform.
    ///
    /// `label` tells it from the host's other draws: a season and a number, say. `rng` gives the
    /// host's secret, so it must be unpredictable. The work limit is capped at
    /// [`DEFAULT_WORK_LIMIT`], which is all that a verifier will do.
    ///
    /// # Errors
    ///
    /// If the swap is not a uniform draw within that limit, or the randomness cannot be used.
    pub fn commit(
        &self,
        label: &str,
        randomness: Randomness<P>,
        now: SystemTime,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<VerifiableDraw<P, T>, CommitmentError> {
        let draw = self.as_draw().ok_or(CommitmentError::NotADraw)?;
        let randomness = randomness.sorted();
        match randomness.round() {
            _ if label.chars().count() > MAX_LABEL_CHARS => return Err(CommitmentError::LongLabel),
            Some(_) if !cfg!(feature = "drand") => return Err(CommitmentError::DrandDisabled),
            Some(round) if round.time() <= now => return Err(CommitmentError::PastRound(round)),
            None if !randomness.printed().is_canonical() => {
                return Err(CommitmentError::InvalidContributors);
            }
            _ => {}
        }

        let mut setup = draw.to_setup().map(P::to_string, T::to_string);
        setup.work_limit = setup.work_limit.min(DEFAULT_WORK_LIMIT);
        let printed = setup.check().map_err(|_| CommitmentError::AmbiguousIds)?;
        let recipe = printed.recipe()?;
        let problem = Problem::of(&printed);
        // A transfer finds its stayers in the result.
        let stayers = self.stayers().iter().filter(|_| problem.transfer.is_none());
        let mut stayers: Vec<_> = stayers.map(P::to_string).collect();
        stayers.sort_unstable();
        let mut players = draw.players().to_vec();
        players.sort_by_cached_key(P::to_string);

        let mut secret = Digest([0; 32]);
        rng.fill_bytes(&mut secret.0);
        let manifest = Manifest {
            algorithm: problem.version().into(),
            label: label.to_owned(),
            draw: problem,
            order: recipe.order,
            counted: recipe.counted,
            stayers,
            exile: self.staging.exile,
            temporary: self.staging.temporary,
            randomness: randomness.printed(),
            secret_hash: Digest::of(secret.0),
        };
        Ok(VerifiableDraw(State {
            format: FormatVersion::new(manifest.draw.version()),
            commitment: manifest.commitment(),
            seals: vec![None; randomness.contributors().len()],
            inputs: vec![None; manifest.inputs()],
            manifest,
            secret,
            players,
            tribes: draw.tribes().to_vec(),
            randomness,
        }))
    }
}
