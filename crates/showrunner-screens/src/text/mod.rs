//! Text in which a user's words can never become markup.

mod convert;
pub(crate) mod markup;
mod piece;
mod span;

pub use convert::ToText;
pub(crate) use convert::{Keyword, named_player, named_role, player, role, unworded};
pub use piece::Text;
pub(crate) use piece::{List, Message, Piece};
pub use span::{Span, Style};

/// A [`Text`] that says a message of the [`Wording`](crate::Wording), in whichever language it
/// comes to be shown. Each argument is a [`ToText`].
///
/// ```
/// use showrunner_screens::{Screens, msg};
///
/// let text = msg!("players", count = 2);
/// let screens = Screens::<u64, u64>::new();
/// assert_eq!(screens.say(&text, "en").to_string(), "2 players");
/// assert_eq!(screens.say(&text, "es").to_string(), "2 jugadores");
/// ```
#[macro_export]
macro_rules! msg {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Text::message(
            $id,
            ::std::vec![$((::std::stringify!($name), $crate::ToText::to_text(&$value))),*],
        )
    };
}
pub(crate) use msg;

/// Lays out its arguments, like `format!`. Words belong in the catalogue, so a letter in the
/// template does not compile.
macro_rules! md {
    ($template:literal $(, $argument:expr)* $(,)?) => {{
        const _: () = $crate::text::markup::check_layout(
            $template,
            <[&str]>::len(&[$(stringify!($argument)),*]),
        );
        $crate::text::Text::layout($template, vec![$($crate::text::ToText::to_text(&$argument)),*])
    }};
}
pub(crate) use md;
