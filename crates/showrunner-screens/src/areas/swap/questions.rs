//! The five questions of a swap, as a form or, where that cannot be read, as a panel.

use showrunner::castlist::ArchiveName;
use showrunner::swap::{OddPlayers, Sizing};

use super::actions::{Preview, Rules, Setup};
use super::panel::{Panel, Way};
use crate::prelude::*;

pub(super) const MAX_TRIBES: usize = 10;
/// A form has no room for the rules that the later ways need.
const ANSWERS_IN_A_FORM: usize = 2;

/// A question with fixed answers.
pub(super) struct Question<A: 'static> {
    field: &'static str,
    /// The ids of its help and of its answers begin with this one.
    message: &'static str,
    /// What each means, its value and its emoji.
    answers: &'static [(A, &'static str, &'static str)],
}

pub(super) const VANITY: Question<bool> = Question {
    field: "vanity_roles",
    message: "setup-vanity",
    answers: &[(true, "yes", "✅"), (false, "no", "❌")],
};

pub(super) const WAY: Question<Way> = Question {
    field: "auto_randomize",
    message: "setup-way",
    answers: &[
        (Way::Drawn, "yes", "🎭"),
        (Way::Manual, "no", "✋"),
        (Way::Balanced, "balanced", "⚖️"),
        (Way::AsPinned, "pinned", "📌"),
        (Way::Mutiny, "mutiny", "🏴"),
    ],
};

/// The ways that make sense before anyone has a tribe. [`WAY`] reads the answer.
const FIRST_WAY: Question<Way> = Question {
    field: WAY.field,
    message: "setup-first",
    answers: &[
        (Way::Drawn, "yes", "🎭"),
        (Way::Balanced, "balanced", "⚖️"),
        (Way::AsPinned, "pinned", "📌"),
    ],
};

pub(super) const ODD_PLAYERS: Question<OddPlayers> = Question {
    field: "odd_player_behaviour",
    message: "setup-odd",
    answers: &[(OddPlayers::DrawnIn, "randomise", "🎲"), (OddPlayers::LeftOver, "manual", "✋")],
};

impl<A: Copy + PartialEq> Question<A> {
    /// The first `count` answers.
    fn select(&self, current: A, count: usize) -> Select {
        let choices = self.answers.iter().take(count).map(|&(meaning, value, emoji)| {
            Choice::new(value, msg!(format!("{}-{value}", self.message)))
                .emoji(emoji)
                .description(msg!(format!("{}-{value}-help", self.message)))
                .selected(meaning == current)
        });
        Select::of(choices).placeholder(msg!(self.message))
    }

    fn in_form(&self, form: Form, current: A) -> Form {
        let help = msg!(format!("{}-help", self.message));
        form.select(self.field, msg!(self.message), help, self.select(current, ANSWERS_IN_A_FORM))
    }

    fn on_panel(&self, card: Card, action: Setup, current: A) -> Card {
        card.text(md!("**{}**", msg!(self.message)))
            .select(&action, self.select(current, usize::MAX))
    }

    fn read(&self, value: &str) -> Result<A, Fault> {
        let answer = self.answers.iter().find(|answer| answer.1 == value);
        answer.map(|answer| answer.0).ok_or(Fault::Malformed)
    }

    pub(super) fn submitted<P: Id, T: Id>(&self, cx: &Context<'_, P, T>) -> Result<A, Fault> {
        self.read(&cx.field::<String>(self.field)?)
    }

    pub(super) fn chosen<P: Id, T: Id>(&self, cx: &Context<'_, P, T>) -> Result<A, Fault> {
        self.read(&cx.value::<String>()?)
    }
}

pub(super) const TRIBES_FIELD: &str = "new_tribe_roles";
pub(super) const ARCHIVE_FIELD: &str = "archive_name";

/// A bot with no roles does not call its tribes roles.
fn about_tribes(has_roles: bool, suffix: &str) -> Text {
    msg!(format!("setup-{}tribes{suffix}", if has_roles { "" } else { "roleless-" }))
}

pub(super) fn form(has_roles: bool) -> Form {
    let (label, help) = (about_tribes(has_roles, ""), about_tribes(has_roles, "-help"));
    let form = Form::new(&Setup::Submit, msg!("setup-form"));
    let form = with_archive_name(form.select(
        TRIBES_FIELD,
        label,
        help,
        tribe_select::<u64>(&[], has_roles),
    ));
    ODD_PLAYERS.in_form(WAY.in_form(VANITY.in_form(form, false), Way::Drawn), OddPlayers::DrawnIn)
}

pub(super) fn with_archive_name(form: Form) -> Form {
    let input = TextInput::line(ArchiveName::MAX_CHARS).placeholder(msg!("setup-archive-example"));
    form.text(ARCHIVE_FIELD, msg!("setup-archive"), msg!("setup-archive-help"), input)
}

fn tribe_select<T: Id>(current: &[T], has_roles: bool) -> Select {
    Select::roles(current).pick(1, MAX_TRIBES).placeholder(about_tribes(has_roles, ""))
}

pub(super) async fn screen<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    panel: &Panel<P, T>,
) -> Result<Card, Fault> {
    let id = panel.id;
    let players = cx.show.castlists(cx.guild).await?.lineup().players_left();
    let name = match panel.archive_name.as_str() {
        "" => msg!("setup-archive-unnamed"),
        name => name.to_text(),
    };
    let (title, caption) = if panel.is_marooning() {
        (msg!("setup-marooning-title"), msg!("setup-marooning-tribes"))
    } else {
        (msg!("setup-title"), about_tribes(cx.show.has_roles(), "-caption"))
    };
    let mut card = Card::from(title)
        .text(caption)
        .text(suggestions(panel, players))
        .select(&Setup::Tribes(id), tribe_select(&panel.tribes, cx.show.has_roles()));
    if panel.is_marooning() {
        card = FIRST_WAY.on_panel(card, Setup::Way(id), panel.way);
    } else {
        card = card.beside(
            md!("**{}**\n{}", msg!("setup-archive"), name),
            Button::new(&Setup::AskName(id), msg!("setup-name-archive")),
        );
        card = VANITY.on_panel(card, Setup::Vanity(id), panel.vanity);
        card = WAY.on_panel(card, Setup::Way(id), panel.way);
    }
    let card = ODD_PLAYERS.on_panel(card, Setup::OddPlayers(id), panel.odd_players);
    let needs_name = panel.archive_name.is_empty() && !panel.is_split() && !panel.is_marooning();
    let is_ready = !panel.tribes.is_empty() && !needs_name;
    Ok(card.buttons([
        Button::new(&Preview::Show(id), msg!("swap-preview")).primary().enabled(is_ready),
        Button::new(&Rules::<T>::Show(id), msg!("swap-rules")),
        Button::new(&Setup::Discard(id), msg!("swap-discard")),
    ]))
}

/// Empty for a merge, and for a cast that makes no tribes of the usual sizes.
pub(super) fn suggestions<P: Id, T: Id>(panel: &Panel<P, T>, players: usize) -> Text {
    if panel.is_merge() {
        return Text::default();
    }
    let sizings = Sizing::suggest(players, 4..=12).into_iter();
    let sizings = sizings.filter(|split| (2..=MAX_TRIBES).contains(&split.tribes)).take(3);
    let either = |first, second| msg!("setup-suggestion-or", first = first, second = second);
    let sizings = sizings.map(|sizing| sizing.to_text()).reduce(either);
    sizings.map(|sizings| msg!("setup-suggestion", count = players, sizings = sizings)).to_text()
}
