//! What can be asked of the swap's screens. These travel in buttons that outlive a release, so a
//! variant's name and the order of its fields never change.

use showrunner::castlist::{PlannedSwapId, SwapNumber};
use showrunner::swap::{DraftOrder, StepKey};

pub(super) use crate::areas::season::Hub;
use crate::prelude::*;

/// Tells a host's current panel from their earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct PanelId(pub(super) u64);

/// A panel, the revision of it that a preview showed, and the number that its swap would get.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Previewed(pub(super) PanelId, pub(super) u32, pub(super) SwapNumber);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Setup {
    /// The hub's button: the form if it can be read, else the same as `Open`.
    Begin,
    /// The controls of the swap that is under way, or the host's panel.
    Open,
    Submit,
    Show(PanelId),
    Tribes(PanelId),
    AskName(PanelId),
    Name(PanelId),
    Vanity(PanelId),
    Way(PanelId),
    OddPlayers(PanelId),
    Discard(PanelId),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Rules<T> {
    Show(PanelId),
    Spread(PanelId),
    Apart(PanelId),
    Together(PanelId),
    PinTo(PanelId),
    Pin(PanelId, T),
    LeaveOut(PanelId),
    Remove(PanelId),
    AskSizes(PanelId),
    Sizes(PanelId),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Templates {
    Pick(PanelId),
    AskName(PanelId),
    Save(PanelId),
    Delete(PanelId, u64),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Preview {
    Show(PanelId),
    Pace(PanelId),
    OldRoles(PanelId),
    Dm(PanelId),
    Odds(PanelId),
    Confirm(Previewed),
    Channel(PanelId),
    /// Each settles the players whose roles are in doubt.
    DealIn(PanelId),
    LeaveOut(PanelId),
}

/// Each names its swap, so that an old button cannot touch a later one.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Control {
    Show(SwapNumber),
    Pause(SwapNumber),
    Resume(SwapNumber),
    SkipToEnd(SwapNumber),
    Retry(SwapNumber, StepKey),
    Skip(SwapNumber, StepKey),
    AskToCancel(SwapNumber),
    Cancel(SwapNumber),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Placing<T> {
    Show,
    PickTribe,
    Place(T),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Schedule {
    Ask(Previewed),
    Add(Previewed),
    Show(usize),
    Start(PlannedSwapId),
    Drop(PlannedSwapId),
    /// Although the roles and the castlist disagree.
    StartAnyway(PlannedSwapId),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Undo {
    Ask(SwapNumber),
    Confirm(SwapNumber),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Draft {
    Ask(Previewed),
    Start(Previewed, DraftOrder),
    /// With the page of the players who are available.
    Show(SwapNumber, usize),
    /// With the turn that it answers.
    Pick(SwapNumber, usize),
    AskToCancel(SwapNumber),
    Cancel(SwapNumber),
    /// The order of picks and the time limit.
    AskTerms(Previewed),
    Terms(Previewed),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Withdrawal<P> {
    Ask(SwapNumber),
    Confirm(SwapNumber, P),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Strengths<P> {
    Show(PanelId),
    AskRating(PanelId),
    Rate(PanelId, P),
    AskRules(PanelId),
    SetRules(PanelId),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Verifiable {
    Ask(Previewed),
    Commit(Previewed, Source),
    Show(SwapNumber),
    AskForSeal(SwapNumber),
    Seal(SwapNumber),
    AskForText(SwapNumber),
    Text(SwapNumber),
    AskToCancel(SwapNumber),
    Cancel(SwapNumber),
    Repost(SwapNumber),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Source {
    Drand,
    Open,
    Sealed,
}

macro_rules! areas {
    ($($action:ident $(<$id:ident>)? = $name:literal,)*) => {$(
        impl$(<$id: Id>)? Action for $action$(<$id>)? {
            const AREA: &'static str = $name;
        }
    )*};
}

areas! {
    Setup = "swap",
    Rules<T> = "rule",
    Templates = "tpl",
    Preview = "see",
    Control = "run",
    Placing<T> = "put",
    Schedule = "plan",
    Undo = "undo",
    Draft = "dft",
    Verifiable = "ver",
    Withdrawal<P> = "out",
    Strengths<P> = "str",
}
