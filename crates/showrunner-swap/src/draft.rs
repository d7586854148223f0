//! Captains pick their tribes in turn.

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::format_version::FormatVersion;
use crate::{DrawSetup, Method, OddPlayers, Plan, SetupError, SetupProblem};

/// The order in which captains pick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DraftOrder {
    /// A, B, C, A, B, C.
    #[default]
    Straight,
    /// A, B, C, C, B, A.
    Snake,
}

/// A draft before its check. See [`Draft`] for an example.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct DraftSetup<P, T> {
    players: Vec<P>,
    captains: Vec<(P, T)>,
    order: DraftOrder,
    odd_players: OddPlayers,
    exile: bool,
}

impl<P: Clone + Ord, T: Clone + Ord> DraftSetup<P, T> {
    /// Starts a straight draft of `players`, the captains among them. The captains come with their
    /// tribes, in the order of the first round.
    pub fn new(
        players: impl IntoIterator<Item = P>,
        captains: impl IntoIterator<Item = (P, T)>,
    ) -> Self {
        Self {
            players: players.into_iter().collect(),
            captains: captains.into_iter().collect(),
            order: DraftOrder::default(),
            odd_players: OddPlayers::default(),
            exile: false,
        }
    }

    /// Sets the order of the picks.
    pub fn order(mut self, order: DraftOrder) -> Self {
        self.order = order;
        self
    }

    /// With [`OddPlayers::LeftOver`] the draft stops after the last full round, and whoever was
    /// not picked is left over.
    pub fn odd_players(mut self, odd_players: OddPlayers) -> Self {
        self.odd_players = odd_players;
        self
    }

    /// Whether the draft stops after the last full round, and whoever was not picked goes into
    /// exile until the host places them.
    pub fn exile(mut self, exile: bool) -> Self {
        self.exile = exile;
        self
    }

    /// Checks the setup.
    ///
    /// # Errors
    ///
    /// Lists every problem at once, except that a setup past a limit is not looked at further.
    pub fn check(mut self) -> Result<Draft<P, T>, SetupError<P, T>> {
        let tribes = self.captains.iter().map(|(_, tribe)| tribe.clone());
        let checked = DrawSetup::new(self.players.clone(), tribes).check();
        if let Err(error) = &checked
            && let [SetupProblem::TooManyPlayers(_) | SetupProblem::TooManyTribes(_), ..] =
                error.problems()
        {
            return Err(error.clone());
        }

        self.players.sort_unstable();
        let mut available: BTreeSet<P> = self.players.iter().cloned().collect();
        let mut problems = Vec::new();
        for (captain, _) in &self.captains {
            if self.players.binary_search(captain).is_err() {
                problems.push(SetupProblem::UnknownPlayer(captain.clone()));
            } else if !available.remove(captain) {
                problems.push(SetupProblem::RepeatedPlayer(captain.clone()));
            }
        }
        match checked {
            Ok(_) => SetupError::unless_empty(problems)?,
            Err(error) => return Err(error.and(problems)),
        }
        Ok(Draft { setup: self, available, picks: Vec::new() })
    }
}

/// A captains' draft, pick by pick. It can be saved between any two.
///
/// ```
/// use showrunner_swap::{DraftOrder, DraftSetup};
///
/// let players = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"];
/// let captains = [("Ana", "Luzon"), ("Bo", "Solana")];
/// let mut draft = DraftSetup::new(players, captains).order(DraftOrder::Snake).check()?;
///
/// draft.pick(1, &"Ana", &"Ed")?;
/// draft.pick(2, &"Bo", &"Cy")?;
/// assert!(draft.pick(2, &"Bo", &"Di").is_err(), "a second click on the same turn");
/// draft.pick(3, &"Bo", &"Flo")?;
/// draft.pick(4, &"Ana", &"Di")?;
/// assert_eq!(draft.plan().map(|plan| plan.seats().len()), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft<P, T> {
    setup: DraftSetup<P, T>,
    available: BTreeSet<P>,
    picks: Vec<P>,
}

/// The pick that a draft is waiting for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DraftTurn<'a, P, T> {
    /// Which pick this is, from 1.
    pub position: usize,
    /// How many picks the draft has.
    pub of: usize,
    /// Who picks.
    pub captain: &'a P,
    /// Their tribe.
    pub tribe: &'a T,
}

/// Why a pick was refused. The draft is unchanged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PickError<P> {
    /// Every pick has been made.
    #[error("the draft is complete, so there is nobody left to pick")]
    Complete,
    /// The pick answers a turn other than the current one.
    #[error("that was for pick {answered}, and the draft is at pick {current}; look at it again")]
    #[non_exhaustive]
    Stale {
        /// The turn that was answered.
        answered: usize,
        /// The turn that the draft is waiting for.
        current: usize,
    },
    /// This captain is to pick, and somebody else tried.
    #[error("it is {0}'s turn to pick; wait for yours")]
    OutOfTurn(P),
    /// The player is a captain, has been picked, or is not in the draft.
    #[error("player {0} is not there to be picked; choose somebody else")]
    Unavailable(P),
}

impl<P, T> Draft<P, T> {
    /// The pick that is due, or none once the draft is complete.
    pub fn turn(&self) -> Option<DraftTurn<'_, P, T>> {
        let DraftSetup { players, captains, odd_players, exile, .. } = &self.setup;
        let odd = match odd_players {
            OddPlayers::DrawnIn if !exile => 0,
            OddPlayers::DrawnIn | OddPlayers::LeftOver => players.len() % captains.len(),
        };
        let (made, of) = (self.picks.len(), players.len() - captains.len() - odd);
        let (captain, tribe) = &captains[self.picker(made)];
        (made < of).then_some(DraftTurn { position: made + 1, of, captain, tribe })
    }

    /// The captains with their tribes, in the order of the first round.
    pub fn captains(&self) -> impl ExactSizeIterator<Item = (&P, &T)> {
        self.setup.captains.iter().map(|(captain, tribe)| (captain, tribe))
    }

    /// The picks so far, in order, each with its tribe.
    pub fn picks(&self) -> impl ExactSizeIterator<Item = (&P, &T)> + DoubleEndedIterator {
        let picks = self.picks.iter().enumerate();
        picks.map(|(pick, player)| (player, &self.setup.captains[self.picker(pick)].1))
    }

    /// The players whom nobody has picked, in order of id.
    pub fn available(&self) -> impl ExactSizeIterator<Item = &P> {
        self.available.iter()
    }

    fn picker(&self, pick: usize) -> usize {
        let captains = self.setup.captains.len();
        let (round, place) = (pick / captains, pick % captains);
        match self.setup.order {
            DraftOrder::Snake if round % 2 == 1 => captains - 1 - place,
            DraftOrder::Snake | DraftOrder::Straight => place,
        }
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Draft<P, T> {
    /// Answers the turn with this [`position`](DraftTurn::position): `captain` picks `player`.
    ///
    /// # Errors
    ///
    /// If that turn is not the current one or not this captain's, or the player is not available.
    pub fn pick(&mut self, position: usize, captain: &P, player: &P) -> Result<(), PickError<P>> {
        let turn = self.turn().ok_or(PickError::Complete)?;
        if position != turn.position {
            return Err(PickError::Stale { answered: position, current: turn.position });
        }
        if captain != turn.captain {
            return Err(PickError::OutOfTurn(turn.captain.clone()));
        }
        let picked = self.available.take(player);
        self.picks.push(picked.ok_or_else(|| PickError::Unavailable(player.clone()))?);
        Ok(())
    }

    /// The plan, once the draft is complete. It reveals the captains, then the picks in order.
    pub fn plan(&self) -> Option<Plan<P, T>> {
        if self.turn().is_some() {
            return None;
        }
        let (captains, tribes): (Vec<P>, Vec<T>) = self.setup.captains.iter().cloned().unzip();
        let picks = self.picks.iter().cloned().zip((0..).map(|pick| self.picker(pick)));
        let seats = captains.into_iter().zip(0..).chain(picks).collect();
        let unpicked = self.available().cloned().collect();
        Some(Plan::from_parts(Method::Draft, tribes, seats, unpicked).exiling(self.setup.exile))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<Players, Captains> {
    format: FormatVersion<1>,
    players: Players,
    captains: Captains,
    order: DraftOrder,
    odd_players: OddPlayers,
    exile: bool,
    picks: Players,
}

impl<P: Serialize, T: Serialize> Serialize for Draft<P, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let DraftSetup { players, captains, order, odd_players, exile } = &self.setup;
        let (order, odd_players, exile, picks) = (*order, *odd_players, *exile, &self.picks);
        Stored { format: FormatVersion::FIRST, players, captains, order, odd_players, exile, picks }
            .serialize(serializer)
    }
}

impl<'de, P, T> Deserialize<'de> for Draft<P, T>
where
    P: Deserialize<'de> + Clone + Ord,
    T: Deserialize<'de> + Clone + Ord,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { players, captains, order, odd_players, exile, picks, .. } =
            Stored::deserialize(deserializer)?;
        let replay = || {
            let mut draft: Self =
                DraftSetup { players, captains, order, odd_players, exile }.check().ok()?;
            for (number, player) in (1..).zip(&picks) {
                let captain = draft.turn()?.captain.clone();
                draft.pick(number, &captain, player).ok()?;
            }
            Some(draft)
        };
        replay().ok_or_else(|| {
            de::Error::custom("the saved draft is damaged: its captains or picks are not possible")
        })
    }
}
