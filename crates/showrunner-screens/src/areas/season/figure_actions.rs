//! What the controls of the pictures and the statistics ask for.

use showrunner::castlist::CastlistId;

use super::actions::Subject;
use crate::prelude::*;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Showing {
    /// As a picture, or as text if the front end shows none.
    Draw(Figure),
    /// As text, with its page.
    Read(Figure, usize),
    Post(Figure),
    /// The chart of the season that was chosen, as a picture or as text.
    DrawSeason,
    ReadSeason,
}

impl Action for Showing {
    const AREA: &'static str = "pic";
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Figure {
    /// With the position of a chosen sort.
    Cast(Subject, Option<usize>),
    /// The position of a season, or `None` for the current one.
    Chart(Option<usize>),
}

/// With its page.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Stats(pub(super) usize);

impl Action for Stats {
    const AREA: &'static str = "stat";
}

/// Shows everyone in the season at once.
pub(super) fn picture_button() -> Button {
    cast_button(Subject::List(fingerprint(CastlistId::active().as_str())), None)
}

pub(super) fn cast_button(subject: Subject, sort: Option<usize>) -> Button {
    Button::new(&Showing::Draw(Figure::Cast(subject, sort)), msg!("picture-cast"))
}

pub(super) fn chart_button() -> Button {
    Button::new(&Showing::Draw(Figure::Chart(None)), msg!("picture-chart"))
}

pub(super) fn stats_button() -> Button {
    Button::new(&Stats(0), msg!("stats-open"))
}
