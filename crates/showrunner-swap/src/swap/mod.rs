//! The formats of a swap, each of which ends in a [`Plan`].

mod check;
mod format;
mod named;
mod setup;
mod template;

use std::fmt;
use std::ops::RangeInclusive;

use rand::Rng;

pub use self::format::Format;
pub use self::setup::{Castaway, OLD_TRIBE, SwapSetup};
pub use self::template::{MAX_TEMPLATE_NAME_CHARS, Template, TemplateSetup};
use crate::plan::Staging;
use crate::{Draw, DrawError, Plan};

/// A checked swap in any [`Format`], made by [`SwapSetup::check`]. It can be previewed without
/// drawing anything.
///
/// ```
/// use rand::{SeedableRng, rngs::StdRng};
/// use showrunner_swap::{Castaway, Format, SwapSetup};
///
/// let tribes = ["Brains", "Brawn", "Beauty"];
/// let cast = (0..12).map(|player| Castaway::new(player).tribe(tribes[player % 3]));
/// let swap = SwapSetup::new(["Brawn", "Beauty"]).players(cast).format(Format::Dissolve).check()?;
/// assert_eq!(swap.reveal_count(), 4);
/// assert_eq!(swap.sizes().next(), Some((&"Brawn", 6..=6)));
///
/// let plan = swap.draw(&mut StdRng::seed_from_u64(1))?;
/// assert!(plan.seats().all(|(player, _)| tribes[player % 3] == "Brains"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Swap<P, T> {
    /// Every format has its players, tribes and rules checked as a draw's.
    pub(crate) draw: Draw<P, T>,
    pub(crate) staging: Staging<P>,
    source: Source<P, T>,
    sizes: Vec<RangeInclusive<usize>>,
    reveals: usize,
    leftovers: usize,
}

#[derive(Clone)]
enum Source<P, T> {
    Uniform,
    Balance,
    Named(Plan<P, T>),
}

impl<P, T> Swap<P, T> {
    /// Who takes part, in order of id.
    pub fn players(&self) -> &[P] {
        self.draw.players()
    }

    /// The players who are certain to stay on their tribe and get no reveal, in order of id.
    pub fn stayers(&self) -> &[P] {
        &self.staging.stayers
    }

    /// Each destination's size: one number, or two where it may draw an extra seat.
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = (&T, RangeInclusive<usize>)> {
        self.draw.tribes().iter().zip(self.sizes.iter().cloned())
    }

    /// How many players will be revealed, for [`ceremony_duration`](crate::ceremony_duration).
    pub fn reveal_count(&self) -> usize {
        self.reveals
    }

    /// How many players the host will have to place.
    pub fn leftover_count(&self) -> usize {
        self.leftovers
    }

    /// The draw behind this swap, for its count and odds.
    ///
    /// Every format has one but [`Format::Balanced`] and those that name their moves. A dissolve's
    /// has a pin for each player who stays.
    pub fn as_draw(&self) -> Option<&Draw<P, T>> {
        matches!(self.source, Source::Uniform).then_some(&self.draw)
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Swap<P, T> {
    /// Makes the plan. A format that names its moves uses no randomness and cannot fail.
    ///
    /// # Errors
    ///
    /// As [`Draw::draw`].
    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Plan<P, T>, DrawError<P, T>> {
        match &self.source {
            Source::Uniform => Ok(self.draw.draw(rng)?.staged(&self.staging)),
            Source::Balance => Ok(self.draw.balance(rng)?.plan),
            Source::Named(plan) => Ok(plan.clone()),
        }
    }
}

/// A random swap of the draw's players, to [`commit`](Swap::commit) to.
impl<P, T> From<Draw<P, T>> for Swap<P, T> {
    fn from(draw: Draw<P, T>) -> Self {
        let leftovers = draw.leftover_count();
        Self {
            staging: Staging { stayers: Vec::new(), exile: false, temporary: false },
            source: Source::Uniform,
            sizes: draw.sizes().map(|(_, size)| size).collect(),
            reveals: draw.players().len() - leftovers,
            leftovers,
            draw,
        }
    }
}

// Who stays gives a mutiny or a trade away.
impl<P, T> fmt::Debug for Swap<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Swap").field("sizes", &self.sizes).finish_non_exhaustive()
    }
}
