//! What a season's commands and controls ask for.

use showrunner::SeasonRevision;
use showrunner::castlist::CastlistId;

use crate::prelude::*;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Season<P, T> {
    Show,
    History(Option<P>),
    Profile(Option<P>),
    AddTribe(T),
    RemoveTribe(T),
    Eliminate(P),
    BringBack(P),
    Episode(u32),
    Import,
    AskToEnd,
    /// Each has the number of seasons so far, so that a repeat cannot end the next one too.
    NameNext(usize),
    StartNext(usize),
    /// A command of a bot with no roles. No control asks for it.
    #[serde(skip)]
    AddPlayer(P, T),
    /// Commands that read their own options. No control asks for them either.
    #[serde(skip)]
    Picture,
    #[serde(skip)]
    Stats,
    #[serde(skip)]
    Export,
    #[serde(skip)]
    VoteOut,
    #[serde(skip)]
    Undo,
    #[serde(skip)]
    RemovePlayer,
    #[serde(skip)]
    Finale,
    #[serde(skip)]
    Placement,
    #[serde(skip)]
    Roles,
    #[serde(skip)]
    List,
    #[serde(skip)]
    Setup,
    #[serde(skip)]
    Tribe,
    #[serde(skip)]
    Traits,
    #[serde(skip)]
    Plan,
}

impl<P: Id, T: Id> Action for Season<P, T> {
    const AREA: &'static str = "sea";
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Hub {
    Show(View),
    Pick,
    Sync,
    EndSplit,
    Maroon,
}

/// A page of the hub's dropdown, and what is selected.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct View(pub(crate) usize, pub(crate) Selected);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Selected {
    /// Only a button from an earlier release asks for it.
    Nothing,
    Active,
    /// By a hash, because an imported castlist's id can be longer than a token.
    Other(u64),
}

impl Action for Hub {
    const AREA: &'static str = "hub";
}

impl Hub {
    pub(crate) const ACTIVE: View = View(0, Selected::Active);

    /// A button that returns to the active castlist.
    pub(crate) fn back() -> Button {
        Button::new(&Self::Show(Self::ACTIVE), msg!("hub-back"))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Opening<T> {
    Show,
    /// Each has the position of the season.
    AskForName(usize),
    Rename(usize),
    Cast,
    CastRole,
    Uncast,
    AskForTribe,
    MakeTribe,
    TakeRoles,
    AskForLook,
    Restyle(T),
    Play(T),
    FinishRoles,
    MakeFinishRoles,
}

impl<T: Id> Action for Opening<T> {
    const AREA: &'static str = "open";
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Traits {
    Open,
    AskForCategory,
    Category,
    AskForStrength,
    Strength,
    /// Each has the stamp of what is being given.
    Give(u64),
    GiveToRest(u64),
}

impl Action for Traits {
    const AREA: &'static str = "trait";
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Planning {
    Show(usize),
    Ask,
    Answer,
    AskForEpisode,
    Episode,
    Refit,
}

impl Action for Planning {
    const AREA: &'static str = "year";
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum OwnProfile {
    Ask,
    Save,
}

impl Action for OwnProfile {
    const AREA: &'static str = "me";
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Editing {
    VoteOut,
    Crown,
    Begin(u32),
    AskToUndo,
    /// The edit that led to this revision, and no later one.
    Undo(SeasonRevision),
    /// Each has the stamp of what the host was asked.
    Confirm(u64),
    Announce(u64),
    /// Between the jury and the pre-jury.
    Switch(u64),
}

impl Action for Editing {
    const AREA: &'static str = "edit";
}

/// Each has the hash of a custom castlist's id.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Listing {
    Show(u64),
    Tribes(u64),
    Season(u64),
    AskForName(u64),
    Rename(u64),
    AskToDelete(u64),
    Delete(u64),
}

impl Action for Listing {
    const AREA: &'static str = "list";
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Viewing {
    Show(Place),
    Jump(Place),
    Sort(Place),
    Post(Place),
}

impl Action for Viewing {
    const AREA: &'static str = "cast";
}

/// What is shown, its page, the position of a chosen sort, and the order of its tribes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Place(
    pub(super) Subject,
    pub(super) usize,
    pub(super) Option<usize>,
    pub(super) Tribes,
);

impl Place {
    pub(super) fn first(subject: Subject) -> Self {
        Self(subject, 0, None, Tribes::Mine)
    }

    pub(super) fn at(self, page: usize) -> Self {
        Self(self.0, page, self.2, self.3)
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Subject {
    /// By a hash, because an imported castlist's id can be longer than a token.
    List(u64),
    /// The position of a season, and one of its episodes.
    Episode(usize, u32),
    /// The position of a season.
    Jury(usize),
    Alumni,
}

/// Pages turned from a public message keep its order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Tribes {
    /// The viewer's first.
    Mine,
    /// The host's order.
    All,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum History<P> {
    /// The position of a season, or `None` for the current one; a page; and whose path it is.
    Show(Option<usize>, usize, Option<P>),
    Pick(Option<P>),
}

impl<P: Id> Action for History<P> {
    const AREA: &'static str = "his";
}

pub(crate) fn castlist_button(castlist: &CastlistId) -> Button {
    let place = Place::first(Subject::List(fingerprint(castlist.as_str())));
    Button::new(&Viewing::Show(place), msg!("castlist-show"))
}

pub(crate) fn history_button<P: Id>() -> Button {
    Button::new(&History::<P>::Show(None, 0, None), msg!("history"))
}

pub(super) fn setup_button<T: Id>() -> Button {
    Button::new(&Opening::<T>::Show, msg!("opening-open"))
}

pub(super) fn plan_button() -> Button {
    Button::new(&Planning::Show(0), msg!("planning-open"))
}

pub(super) fn profile_button() -> Button {
    Button::new(&OwnProfile::Ask, msg!("profile-edit"))
}

/// It answers in a new message, so the screen that has it stays.
pub(crate) fn traits_button() -> Button {
    Button::new(&Traits::Open, msg!("traits-open"))
}
