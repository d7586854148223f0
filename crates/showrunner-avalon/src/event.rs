//! What a move makes known, and to whom.

use serde::{Deserialize, Serialize};

use crate::{
    Ballot, Finding, Inspection, KnownRole, LoyaltyCard, Phase, QuestResult, RoleView, Step,
    Strike, TurnedCard, opaque_debug,
};

/// News from a move. How many events a move causes, and who gets them, is never a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event<P> {
    /// For everyone, spectators included.
    Public(PublicEvent<P>),
    /// For one player alone.
    #[non_exhaustive]
    Private {
        /// Who may see it.
        to: P,
        /// What they learn.
        event: PrivateEvent<P>,
    },
}

impl<P: PartialEq> Event<P> {
    /// Whether `viewer`, who need not have a seat, may see this event.
    pub fn is_visible_to(&self, viewer: &P) -> bool {
        match self {
            Self::Public(_) => true,
            Self::Private { to, .. } => to == viewer,
        }
    }
}

/// News for everyone. Lists of players are in seating order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PublicEvent<P> {
    /// The leader named a team.
    #[non_exhaustive]
    Proposed {
        /// Who named it.
        leader: P,
        /// Its members.
        team: Vec<P>,
    },
    /// That was the fifth proposal, which the house rule sends without a vote.
    PassedUnvoted,
    /// This player has voted, one way or the other.
    Voted(P),
    /// The last vote is in, and all are shown together.
    VotesRevealed(Ballot<P>),
    /// This player has played a card.
    CardPlayed(P),
    /// The last card is in, and Excalibur is done with.
    #[non_exhaustive]
    QuestEnded {
        /// Which quest, from 1.
        quest: usize,
        /// How it went.
        result: QuestResult,
    },
    /// A token's holder chose a player, who now holds it.
    Inspected(Inspection<P>),
    /// The assassin named a player as Merlin, which ends the game. With the quiz, this and the
    /// assassin's other events come only when the quiz closes.
    #[non_exhaustive]
    Assassinated {
        /// Who had the duty.
        assassin: P,
        /// Whom they named.
        target: P,
    },
    /// The game moved on. This is the last event of a move that completes a step.
    #[non_exhaustive]
    StepBegan {
        /// The step that moves must now name.
        step: Step,
        /// What it asks, or that the game is over.
        phase: Phase<P>,
    },
    /// The assassin tried for a target other than Merlin.
    Struck(Strike<P>),
    /// In the second step against the Cleric, the assassin said this, rightly or not.
    Unmasked(KnownRole<P>),
    /// Everyone is shown this role: the Revealer's, or that of the Cleric whom the assassin found.
    RoleShown(KnownRole<P>),
    /// This card of the Lancelots' deck was turned up.
    LoyaltyTurned(LoyaltyCard),
    /// The leader gave Excalibur to this player.
    ExcaliburGiven(P),
    /// Excalibur's holder has decided.
    #[non_exhaustive]
    ExcaliburUsed {
        /// Who held it.
        holder: P,
        /// Whose card was turned over, if anybody's.
        target: Option<P>,
    },
    /// This player has guessed or skipped in the quiz.
    Guessed(P),
    /// The quiz is over. Its result is in the [`GameOverView`](crate::GameOverView).
    QuizClosed,
}

/// News for one player.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PrivateEvent<P> {
    /// What the Lady of the Lake showed her holder.
    LadyShowed(Finding<P>),
    /// What any other check showed.
    Checked(Finding<P>),
    /// The Cleric has had his look, and it showed this player nothing. All but the Cleric get this,
    /// so that a lone private message does not give him away.
    NothingLearned,
    /// What Excalibur showed to its holder, or to the player whose card it turned.
    CardTurned(TurnedCard<P>),
    /// The Lancelots have switched. Everybody gets their view again, changed or not.
    RoleNow(RoleView<P>),
}
opaque_debug!(PrivateEvent);
