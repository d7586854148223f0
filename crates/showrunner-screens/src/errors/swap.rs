//! What a swap, its draw, its draft and its ceremony can refuse.

use std::fmt::Display;

use showrunner::swap::{
    CeremonyError, CommitmentError, Conflict, DrawError, MAX_CONTRIBUTION_CHARS, MAX_CONTRIBUTORS,
    MAX_LABEL_CHARS, ParseDigestError, PickError, RandomnessError, WithdrawError,
};
use showrunner::{Activity, Id, MAX_TEMPLATES, SwapError};

use super::rule::listed;
use crate::text::{Text, ToText, msg, player, role, unworded};

/// It follows "swap 3 is still".
impl ToText for Activity {
    fn to_text(&self) -> Text {
        match self {
            Self::Draft => msg!("activity-draft"),
            Self::Commitment => msg!("activity-commitment"),
            Self::Ceremony => msg!("activity-ceremony"),
            _ => unworded(),
        }
    }
}

impl ToText for ParseDigestError {
    fn to_text(&self) -> Text {
        msg!("error-digest")
    }
}

impl<P: Display, T: Display> ToText for Conflict<P, T> {
    fn to_text(&self) -> Text {
        let (count, minimal) = (self.rules().len(), self.is_minimal());
        let mut text = msg!(
            "error-draw-impossible",
            count = count,
            minimal = minimal,
            rules = listed(self.rules())
        );
        if let Some(gap) = self.least_gap() {
            text.push_line(&msg!("error-draw-least-gap", gap = gap));
        }
        text
    }
}

impl<P: Id, T: Id> ToText for SwapError<P, T> {
    fn to_text(&self) -> Text {
        match self {
            Self::Setup(error) => error.to_text(),
            Self::ArchiveName(error) => error.to_text(),
            Self::Draw(error) => error.to_text(),
            Self::Ceremony(error) => error.to_text(),
            Self::Busy { number, activity, .. } => {
                msg!("error-swap-busy", swap = number, activity = activity)
            }
            Self::RolesPending(count) => msg!("error-swap-roles-pending", count = count),
            Self::Stale(number) => msg!("error-swap-stale", swap = number),
            Self::UnknownCeremony(number) => msg!("error-swap-unknown-ceremony", swap = number),
            Self::NoChannel => msg!("error-swap-no-channel"),
            Self::UnplannableCast => msg!("error-swap-unplannable-cast"),
            Self::UnplannableRules => msg!("error-swap-unplannable-rules"),
            Self::StillSplit => msg!("error-swap-still-split"),
            Self::GroupInPlay(id) => msg!("error-swap-group-in-play", tribe = role(id)),
            Self::UnknownTemplate(name) => msg!("error-swap-unknown-template", name = name),
            Self::TooManyTemplates => msg!("error-swap-too-many-templates", limit = MAX_TEMPLATES),
            Self::NotDraftable => msg!("error-swap-not-draftable"),
            Self::CaptainCount { captains, tribes, .. } => {
                msg!("error-swap-captain-count", captains = captains, tribes = tribes)
            }
            Self::UnknownDraft(number) => msg!("error-swap-unknown-draft", swap = number),
            Self::Pick(error) => error.to_text(),
            Self::SeasonEnded(number) => msg!("error-swap-season-ended", swap = number),
            Self::Commitment(error) => error.to_text(),
            Self::NoBeacon => msg!("error-swap-no-beacon"),
            Self::UnknownCommitment(number) => {
                msg!("error-swap-unknown-commitment", swap = number)
            }
            Self::CommitmentClosed(number) => msg!("error-swap-commitment-closed", swap = number),
            Self::Randomness(error) => error.to_text(),
            Self::Withdraw(error) => error.to_text(),
            Self::AlreadyMarooned => msg!("error-swap-already-marooned"),
            Self::Doubtful(players) => {
                msg!(
                    "error-swap-doubtful",
                    players = Text::list(players.iter().map(player), ", ", 1000)
                )
            }
            _ => unworded(),
        }
    }
}

impl<P: Display, T: Display> ToText for DrawError<P, T> {
    fn to_text(&self) -> Text {
        match self {
            Self::Impossible(error) => error.to_text(),
            Self::OutOfWork => msg!("error-draw-out-of-work"),
            Self::GapNotReached { least, .. } => msg!("error-draw-gap-not-reached", least = least),
            Self::NoStrengths => msg!("error-draw-no-strengths"),
            _ => unworded(),
        }
    }
}

impl ToText for CeremonyError {
    fn to_text(&self) -> Text {
        match self {
            Self::Stale(step) => msg!("error-ceremony-stale", step = step.to_string()),
            Self::NotBlocked => msg!("error-ceremony-not-blocked"),
            Self::ApplyRequired => msg!("error-ceremony-apply-required"),
            Self::AlreadyApplied => msg!("error-ceremony-already-applied"),
            Self::AlreadyCancelled => msg!("error-ceremony-already-cancelled"),
            Self::Over => msg!("error-ceremony-over"),
            Self::ForeignProgress => msg!("error-ceremony-foreign-progress"),
            _ => unworded(),
        }
    }
}

impl<P: Display> ToText for PickError<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::Complete => msg!("error-pick-complete"),
            Self::Stale { answered, current, .. } => {
                msg!("error-pick-stale", answered = answered, current = current)
            }
            Self::OutOfTurn(id) => msg!("error-pick-out-of-turn", player = player(id)),
            Self::NoValidEnding(id) => msg!("error-pick-no-valid-ending", player = player(id)),
            Self::Unavailable(id) => msg!("error-pick-unavailable", player = player(id)),
            _ => unworded(),
        }
    }
}

impl<P: Display> ToText for WithdrawError<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::Complete => msg!("error-withdraw-complete"),
            Self::UnknownPlayer(id) => msg!("error-withdraw-unknown-player", player = player(id)),
            Self::LoneCaptain(id) => msg!("error-withdraw-lone-captain", player = player(id)),
            _ => unworded(),
        }
    }
}

impl ToText for CommitmentError {
    fn to_text(&self) -> Text {
        match self {
            Self::NotADraw => msg!("error-commitment-not-a-draw"),
            Self::Draw(error) => error.to_text(),
            Self::AmbiguousIds => msg!("error-commitment-ambiguous-ids"),
            Self::LongLabel => msg!("error-commitment-long-label", limit = MAX_LABEL_CHARS),
            Self::InvalidContributors => {
                msg!("error-commitment-invalid-contributors", limit = MAX_CONTRIBUTORS)
            }
            Self::PastRound(round) => {
                msg!("error-commitment-past-round", round = round.to_string())
            }
            Self::DrandDisabled => msg!("error-commitment-drand-disabled"),
            _ => unworded(),
        }
    }
}

impl<P: Display> ToText for RandomnessError<P> {
    fn to_text(&self) -> Text {
        match self {
            Self::NotAwaited => msg!("error-randomness-not-awaited"),
            Self::NotAContributor(id) => {
                msg!("error-randomness-not-a-contributor", player = player(id))
            }
            Self::AlreadyGiven(id) => msg!("error-randomness-already-given", player = player(id)),
            Self::InvalidText => {
                msg!("error-randomness-invalid-text", limit = MAX_CONTRIBUTION_CHARS)
            }
            Self::BrokenSeal(id) => msg!("error-randomness-broken-seal", player = player(id)),
            Self::ForgedRound(round) => {
                msg!("error-randomness-forged-round", round = round.to_string())
            }
            Self::DrandDisabled => msg!("error-randomness-drand-disabled"),
            _ => unworded(),
        }
    }
}
