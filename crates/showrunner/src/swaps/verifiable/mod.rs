//! A swap that players can check: commitment, later randomness, ceremony, receipt.

mod record;
mod settle;

use rand::SeedableRng;
use rand::rngs::StdRng;
use showrunner_castlist::SwapNumber;
use showrunner_swap::{Digest, Randomness, RandomnessError, VerifiableDraw};

pub(crate) use self::record::Committed;
pub use self::record::{CommitmentEvent, CommitmentState, CommitmentStatus};
use self::record::{Open, Stage};
use super::pending::Pending;
use super::{Activity, MARKER, SwapError, SwapRequest};
use crate::engine::off_thread;
use crate::{Error, GuildId, Id, Showrunner};

type Status<P, T> = Result<CommitmentStatus<P>, Error<P, T>>;

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Starts a swap as a [verifiable draw](showrunner_swap::VerifiableDraw).
    ///
    /// The [`scheduler`](Self::scheduler) posts the commitment, waits for the randomness, runs the
    /// ceremony, and only then posts the receipt. Choose a drand round a minute or so ahead, so
    /// that the commitment is seen to be posted before it.
    ///
    /// The guild can start no other swap meanwhile, and a cancelled commitment stays on record.
    ///
    /// ```
    #[doc = scene!(request)]
    /// use showrunner::swap::{Awaited, DrandRound, Randomness};
    ///
    /// let round = DrandRound::after(show.now() + Duration::from_secs(60));
    /// let status = show.commit_to_swap(&guild, &request, &Randomness::Drand(round)).await?;
    /// assert_eq!(status.state, CommitmentState::Waiting(Awaited::Round(round)));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As [`start_swap`](Self::start_swap) and [`Swap::commit`](showrunner_swap::Swap::commit), and
    /// for a drand round if there is no [`Builder::beacon`](crate::Builder::beacon).
    pub async fn commit_to_swap(
        &self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
        randomness: &Randomness<P>,
    ) -> Status<P, T> {
        if matches!(randomness, Randomness::Drand(_)) && !self.has_beacon() {
            return Err(SwapError::NoBeacon.into());
        }
        let status = self.transact(|mut tx| async move {
            let (number, survey, swap) = tx.prepare_swap(guild, request).await?;
            let mut rng = request.seed.map_or_else(|| self.rng(), StdRng::seed_from_u64);
            let (label, source, now) =
                (format!("guild {guild}, swap {number}"), randomness.clone(), self.now());
            let draw =
                off_thread(guild, move || swap.commit(&label, source, now, &mut rng)).await??;

            let (commitment, awaited) = (draw.commitment(), draw.awaited());
            let open = Open { pending: Pending::new(number, request, &survey), draw };
            let (channel, stage) = (request.channel.clone(), Stage::Open(Box::new(open)));
            let committed = Committed { number, channel, commitment, stage };
            let event = CommitmentEvent::Committed { commitment, awaited };
            tx.put_swap_lock(guild, number, Some(Activity::Commitment))?;
            tx.put_committed(guild, &committed, Some(event)).await?;
            tx.commit().await?;
            Ok(committed.status())
        });
        let status = status.await?;
        tracing::info!(%guild, number = %status.number, "{MARKER} Committed to {}", status.commitment);
        Ok(status)
    }

    /// How the verifiable draw of swap `number` stands, with its receipt once that is public.
    ///
    /// ```
    #[doc = scene!(commitment)]
    /// show.contribute(&guild, number, &ana, "coconut").await?;
    /// while let Some(next) = show.run_due().await? {
    ///     clock.advance_to(next); // The ManualClock that `show` was built with.
    /// }
    ///
    /// let status = show.commitment(&guild, number).await?;
    /// let CommitmentState::Published(receipt) = status.state else { panic!("no receipt yet") };
    /// assert!(receipt.verify(&status.commitment).is_ok());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If that swap was not a verifiable draw, or the store fails.
    pub async fn commitment(&self, guild: &GuildId, number: SwapNumber) -> Status<P, T> {
        self.transact(|mut tx| async move { Ok(tx.committed(guild, number).await?.status()) }).await
    }

    /// Takes and announces the [seal](Digest::seal) of what `by` will contribute.
    ///
    /// ```
    #[doc = scene!(request)]
    /// use showrunner::swap::{Awaited, Digest, Randomness};
    ///
    /// let randomness = Randomness::SealedContributions(vec![ana, cy]);
    /// let draw = show.commit_to_swap(&guild, &request, &randomness).await?;
    /// let seal = Digest::seal(&draw.commitment, &ana, "coconut");
    /// let draw = show.seal_contribution(&guild, draw.number, &ana, seal).await?;
    /// assert_eq!(draw.state, CommitmentState::Waiting(Awaited::Seals(vec![cy])));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the draw takes no seal from them now, or the store fails.
    pub async fn seal_contribution(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        by: &P,
        seal: Digest,
    ) -> Status<P, T> {
        self.add_randomness(guild, number, |draw| {
            draw.seal(by, seal)?;
            Ok(CommitmentEvent::Sealed { by: by.clone(), seal, awaited: draw.awaited() })
        })
        .await
    }

    /// Takes and announces the text that `by` contributes. After the last, the scheduler draws.
    ///
    /// ```
    #[doc = scene!(commitment)]
    /// let status = show.contribute(&guild, number, &ana, "coconut").await?;
    /// assert_eq!(status.state, CommitmentState::Fixed);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the draw takes no text from them now or refuses this one, or the store fails.
    pub async fn contribute(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        by: &P,
        text: &str,
    ) -> Status<P, T> {
        self.add_randomness(guild, number, |draw| {
            draw.contribute(by, text)?;
            let (by, text) = (by.clone(), text.to_owned());
            Ok(CommitmentEvent::Contributed { by, text, awaited: draw.awaited() })
        })
        .await
    }

    /// Gives up a verifiable draw whose ceremony has not begun. The players are told, and the
    /// history keeps the commitment and says that `by` cancelled it.
    ///
    /// ```
    #[doc = scene!(commitment)]
    /// show.cancel_commitment(&guild, number, &host).await?;
    /// assert_eq!(show.commitment(&guild, number).await?.state, CommitmentState::Cancelled);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If it is already drawn or cancelled, or the store fails.
    pub async fn cancel_commitment(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        by: &P,
    ) -> Result<(), Error<P, T>> {
        let cancelled = self.transact(|mut tx| async move {
            let committed = tx.committed(guild, number).await?;
            tx.cancel_commitment(guild, committed, Some(by)).await?;
            tx.commit().await
        });
        cancelled.await?;
        tracing::info!(%guild, %number, "{MARKER} The commitment is cancelled");
        Ok(())
    }

    async fn add_randomness<F>(&self, guild: &GuildId, number: SwapNumber, add: F) -> Status<P, T>
    where
        F: Fn(&mut VerifiableDraw<P, T>) -> Result<CommitmentEvent<P>, RandomnessError<P>> + Sync,
    {
        let add = &add;
        self.transact(|mut tx| async move {
            let mut committed = tx.committed(guild, number).await?;
            let event = add(&mut committed.open()?.draw)?;
            tx.put_committed(guild, &committed, Some(event)).await?;
            tx.commit().await?;
            Ok(committed.status())
        })
        .await
    }
}
