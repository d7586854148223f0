//! The screens and announcements of each game. An area is one module, named in the lists below.

use crate::router::Area;
use crate::ui::Card;
use crate::{Announcement, Words};

mod backlog;

// Swaps

// Seasons and history

// Drafts and verifiable draws

// Avalon

// Rotations

pub(crate) const AREAS: &[Area] = &[
    Area::of::<backlog::Backlog>(),
    // Swaps

    // Seasons and history

    // Drafts and verifiable draws

    // Avalon

    // Rotations
];

/// The messages that show an announcement. It makes no request, so that each costs one.
pub(crate) fn cards(words: &dyn Words, announcement: &Announcement) -> Vec<Card> {
    let _ = words;
    match &announcement.message {
        // Swaps

        // Seasons and history

        // Drafts and verifiable draws

        // Avalon

        // Rotations
        _ => Vec::new(),
    }
}
