//! What the screens ask of a chat service while they answer one request.

use futures_util::future::BoxFuture;
use showrunner::{Audience, PortError};
#[cfg(feature = "picture")]
use showrunner_picture::Fonts;

use crate::card::Card;
use crate::fault::Fault;
use crate::text::msg;

/// What the screens ask of a chat service while they answer one [`Request`](crate::Request). A
/// front end makes one for each, so it knows the guild and the member.
pub trait FrontEnd<P>: Sync {
    /// Begins the ids under which it keeps half-filled panels, so that two front ends on one store
    /// leave each other's alone.
    const NAME: &'static str = "screens";

    /// Shows `card` in a channel or to one member, at once. What must survive a crash is not
    /// posted this way, but announced by a use case.
    fn post(
        &self,
        audience: &Audience<P>,
        card: Card,
    ) -> impl Future<Output = Result<(), PortError>> + Send;

    /// A member's name, for a list of choices, where a mention cannot go.
    fn name_of(&self, player: &P) -> impl Future<Output = Option<String>> + Send {
        let _ = player;
        std::future::ready(None)
    }

    /// The file that was given to a command as the value `file`. It should read no more than a
    /// byte past `most_bytes`; a longer file is refused.
    fn download(
        &self,
        file: &str,
        most_bytes: usize,
    ) -> impl Future<Output = Result<Vec<u8>, Fault>> + Send {
        let _ = (file, most_bytes);
        std::future::ready(Err(Fault::Refused(msg!("fault-no-files"))))
    }

    /// The fonts for pictures of the cast and the chart. Without any, those are shown as text.
    #[cfg(feature = "picture")]
    fn picture_fonts(&self) -> Option<&Fonts> {
        None
    }

    /// The file at the address of a player's avatar, for a picture. `None` leaves their initials.
    ///
    /// An imported profile can hold any address, so go only to the service's own hosts. Give up
    /// after a few seconds.
    #[cfg(feature = "picture")]
    fn avatar(&self, address: &str) -> impl Future<Output = Option<Vec<u8>>> + Send {
        let _ = address;
        std::future::ready(None)
    }
}

/// Lets the screens be compiled once for all front ends.
pub(crate) trait DynFrontEnd<P>: Sync {
    fn name(&self) -> &'static str;
    fn post<'a>(&'a self, to: &'a Audience<P>, card: Card) -> BoxFuture<'a, Result<(), PortError>>;
    fn name_of<'a>(&'a self, player: &'a P) -> BoxFuture<'a, Option<String>>;
    fn download<'a>(&'a self, file: &'a str, most: usize) -> BoxFuture<'a, Result<Vec<u8>, Fault>>;
    #[cfg(feature = "picture")]
    fn picture_fonts(&self) -> Option<&Fonts>;
    #[cfg(feature = "picture")]
    fn avatar<'a>(&'a self, address: &'a str) -> BoxFuture<'a, Option<Vec<u8>>>;
}

impl<P: 'static, F: FrontEnd<P>> DynFrontEnd<P> for F {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn post<'a>(&'a self, to: &'a Audience<P>, card: Card) -> BoxFuture<'a, Result<(), PortError>> {
        Box::pin(F::post(self, to, card))
    }

    fn name_of<'a>(&'a self, player: &'a P) -> BoxFuture<'a, Option<String>> {
        Box::pin(F::name_of(self, player))
    }

    fn download<'a>(&'a self, file: &'a str, most: usize) -> BoxFuture<'a, Result<Vec<u8>, Fault>> {
        Box::pin(F::download(self, file, most))
    }

    #[cfg(feature = "picture")]
    fn picture_fonts(&self) -> Option<&Fonts> {
        F::picture_fonts(self)
    }

    #[cfg(feature = "picture")]
    fn avatar<'a>(&'a self, address: &'a str) -> BoxFuture<'a, Option<Vec<u8>>> {
        Box::pin(F::avatar(self, address))
    }
}
