//! Why some work is held up, since when, and when it is tried again.

use showrunner::{Trouble, TroubleCause};

use crate::text::{Text, ToText, md, msg, unworded};

impl ToText for Trouble {
    fn to_text(&self) -> Text {
        // Only a port's reasons are its own words. The others are the library's, in English.
        let why = match self.cause {
            TroubleCause::Failed | TroubleCause::Refused => Text::reason(&self.reason),
            TroubleCause::Panicked => msg!("trouble-panicked"),
            TroubleCause::Unanswered => msg!("trouble-unanswered"),
            TroubleCause::Unreadable => msg!("trouble-unreadable"),
            _ => unworded(),
        };
        let since = self.since.map(|since| msg!("trouble-since", since = since));
        let next = match self.next_try {
            None => msg!("trouble-waits"),
            // Nothing has failed yet: the call is still in flight.
            Some(_) if self.failures == 0 => msg!("trouble-in-flight"),
            Some(next) => msg!("trouble-next", failures = self.failures, next = next),
        };
        md!("{}\n-# {}", why, Text::join(since.into_iter().chain([next]), " "))
    }
}
