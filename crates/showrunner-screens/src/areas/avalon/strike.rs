//! The assassin's private screens: a target, the players, and a confirmation.

use showrunner::avalon::{Role, Target};

use super::actions::{At, Play};
use super::lists::mentions;
use super::picker::Picker;
use crate::errors::avalon::stored_name;
use crate::prelude::*;

/// One list for each target. Choosing in one of them chooses the attempt.
pub(super) fn targets<P: Id>(at: At, targets: &[Target], picker: &Picker<P>) -> Card {
    targets.iter().fold(msg!("avalon-choose-target").into(), |card: Card, &target| {
        let select = picker
            .select(target.players())
            .placeholder(msg!(format!("avalon-pick-{}", stored_name(&target))));
        card.select(&Play::<P>::AimAt(at, target), select)
    })
}

/// One list for each role that the second step against the Cleric may name.
pub(super) fn roles<P: Id>(at: At, roles: &[Role], picker: &Picker<P>) -> Card {
    roles.iter().fold(msg!("avalon-choose-role").into(), |card: Card, &role| {
        let select = picker.select(1).placeholder(msg!("avalon-pick-role", role = role));
        card.select(&Play::<P>::Suspect(at, role), select)
    })
}

pub(super) fn confirm<P: Id>(question: Text, action: &Play<P>) -> Card {
    Card::from(question).buttons([Button::new(action, msg!("avalon-strike")).danger()])
}

pub(super) fn question<P: Id>(target: Target, named: &[P]) -> Text {
    msg!("avalon-attempt-question", players = mentions(named), target = target)
}
