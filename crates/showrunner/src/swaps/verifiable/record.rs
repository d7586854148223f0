//! A verifiable draw as it is stored, and as players may see it.

use std::time::SystemTime;

use serde::{Deserialize, Serialize, Serializer};
use showrunner_castlist::{SwapMethod, SwapNumber};
use showrunner_swap::{Awaited, Digest, Receipt, VerifiableDraw};

use crate::engine::{Kind, Schedule, State, Transaction};
use crate::swaps::pending::Pending;
use crate::{ChannelId, Error, GuildId, Id, Message, SwapError};

/// A verifiable draw as anyone may see it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommitmentStatus<P> {
    /// The swap's number.
    pub number: SwapNumber,
    /// The hash that was published.
    pub commitment: Digest,
    /// How far it has come.
    pub state: CommitmentState<P>,
}

/// How far a verifiable draw has come.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CommitmentState<P> {
    /// It waits for this.
    Waiting(Awaited<P>),
    /// The result is fixed, and stays secret until its ceremony has ended.
    Fixed,
    /// The ceremony has ended, and this proves it.
    Published(Box<Receipt>),
    /// It was given up, before or during its ceremony.
    Cancelled,
}

/// One public message of a verifiable draw.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CommitmentEvent<P> {
    /// The host has committed. Nothing is drawn until this has been delivered.
    #[non_exhaustive]
    Committed {
        /// The hash that the receipt will have to match.
        commitment: Digest,
        /// The randomness that it waits for first.
        awaited: Option<Awaited<P>>,
    },
    /// A contributor has sealed their text.
    #[non_exhaustive]
    Sealed {
        /// Who it is.
        by: P,
        /// Their seal.
        seal: Digest,
        /// What is still missing.
        awaited: Option<Awaited<P>>,
    },
    /// A contributor has given their text.
    #[non_exhaustive]
    Contributed {
        /// Who it is.
        by: P,
        /// What they wrote. Show it as plain text.
        text: String,
        /// What is still missing.
        awaited: Option<Awaited<P>>,
    },
    /// The draw was given up before its ceremony.
    #[non_exhaustive]
    Cancelled {
        /// The hash that was published.
        commitment: Digest,
        /// The host who gave it up, or none if it could not be carried out.
        by: Option<P>,
    },
    /// The ceremony has ended, and anyone can now check its draw.
    Receipt(Box<Receipt>),
}

impl<P> CommitmentEvent<P> {
    pub(crate) fn stored_format(&self) -> u32 {
        if let Self::Receipt(receipt) = self { receipt.stored_format() } else { 1 }
    }
}

/// It is never pruned, because the history refers to it.
#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(crate) struct Committed<P, T> {
    pub(super) number: SwapNumber,
    pub(super) channel: ChannelId,
    pub(super) commitment: Digest,
    pub(super) stage: Stage<P, T>,
}

impl<P: Id, T: Id> State for Committed<P, T> {
    fn format(&self) -> u32 {
        match &self.stage {
            Stage::Open(open) => {
                open.draw.stored_format().max(open.pending.request.stored_format())
            }
            Stage::Revealing(receipt) | Stage::Published(receipt) => receipt.stored_format(),
            Stage::Cancelled => 1,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound = "P: Id, T: Id")]
pub(super) enum Stage<P, T> {
    Open(Box<Open<P, T>>),
    Revealing(Box<Receipt>),
    Published(Box<Receipt>),
    Cancelled,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(super) struct Open<P, T> {
    pub(super) pending: Pending<P, T>,
    #[serde(serialize_with = "with_its_secret")]
    pub(super) draw: VerifiableDraw<P, T>,
}

fn with_its_secret<P: Id, T: Id, S: Serializer>(
    draw: &VerifiableDraw<P, T>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    draw.secret_state().serialize(serializer)
}

impl<P: Id, T: Id> Committed<P, T> {
    pub(in crate::swaps) fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open(_))
    }

    pub(super) fn open(&mut self) -> Result<&mut Open<P, T>, SwapError<P, T>> {
        match &mut self.stage {
            Stage::Open(open) => Ok(open),
            _ => Err(SwapError::CommitmentClosed(self.number)),
        }
    }

    pub(super) fn status(self) -> CommitmentStatus<P> {
        let state = match self.stage {
            Stage::Open(open) => {
                open.draw.awaited().map_or(CommitmentState::Fixed, CommitmentState::Waiting)
            }
            Stage::Revealing(_) => CommitmentState::Fixed,
            Stage::Published(receipt) => CommitmentState::Published(receipt),
            Stage::Cancelled => CommitmentState::Cancelled,
        };
        CommitmentStatus { number: self.number, commitment: self.commitment, state }
    }

    pub(super) fn schedule(&self, now: SystemTime) -> Schedule {
        let Stage::Open(open) = &self.stage else { return Schedule::Idle };
        match open.draw.awaited() {
            None => Schedule::due(now),
            Some(Awaited::Round(round)) => Schedule::due(round.time()),
            Some(_) => Schedule::Idle,
        }
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(super) async fn committed(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
    ) -> Result<Committed<P, T>, Error<P, T>> {
        let committed = self.load(&Kind::Commitment.key(guild, number)).await?;
        Ok(committed.ok_or(SwapError::UnknownCommitment(number))?)
    }

    pub(super) async fn put_committed(
        &mut self,
        guild: &GuildId,
        committed: &Committed<P, T>,
        event: Option<CommitmentEvent<P>>,
    ) -> Result<(), Error<P, T>> {
        let (number, schedule) = (committed.number, committed.schedule(self.show().now()));
        self.put(&Kind::Commitment.key(guild, number), committed, schedule)?;
        let Some(event) = event else { return Ok(()) };
        self.tell(guild, number, &committed.channel, Message::Commitment { number, event }).await
    }

    pub(super) async fn cancel_commitment(
        &mut self,
        guild: &GuildId,
        mut committed: Committed<P, T>,
        by: Option<&P>,
    ) -> Result<(), Error<P, T>> {
        let commitment = committed.commitment;
        let pending = &committed.open()?.pending;
        let (host, reference) = (by.unwrap_or(&pending.request.host), Some(commitment.to_string()));
        self.cancel_pending(guild, pending, host, SwapMethod::Uniform, reference).await?;
        committed.stage = Stage::Cancelled;
        let event = CommitmentEvent::Cancelled { commitment, by: by.cloned() };
        self.put_committed(guild, &committed, Some(event)).await
    }

    /// Publishes the receipt of a ceremony that has just ended. That of a cancelled one is dropped:
    /// it holds seats that were never revealed.
    pub(in crate::swaps) async fn close_commitment(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
        is_cancelled: bool,
    ) -> Result<(), Error<P, T>> {
        // It is missing if it was damaged and set aside.
        let found = self.load::<Committed<P, T>>(&Kind::Commitment.key(guild, number)).await?;
        let Some(committed) = found else { return Ok(()) };
        let (stage, event) = match committed.stage {
            Stage::Revealing(_) if is_cancelled => (Stage::Cancelled, None),
            Stage::Revealing(receipt) => {
                (Stage::Published(receipt.clone()), Some(CommitmentEvent::Receipt(receipt)))
            }
            _ => return Ok(()),
        };
        self.put_committed(guild, &Committed { stage, ..committed }, event).await
    }
}
