//! What can be wrong with a setup.

use std::fmt;

use crate::{
    MAX_CATEGORIES, MAX_EXTREMES, MAX_PLAYERS, MAX_RULES, MAX_STRENGTH, MAX_TEMPLATE_NAME_CHARS,
    MAX_TRIBES, MAX_VALUES, Rule,
};

/// Everything that is wrong with a setup.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SetupError<P, T> {
    problems: Vec<SetupProblem<P, T>>,
}

impl<P, T> SetupError<P, T> {
    /// Fails if there is any problem.
    pub(crate) fn unless_empty(problems: Vec<SetupProblem<P, T>>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }

    pub(crate) fn and(mut self, more: Vec<SetupProblem<P, T>>) -> Self {
        self.problems.extend(more);
        self
    }

    /// Every problem found; never empty.
    pub fn problems(&self) -> &[SetupProblem<P, T>] {
        &self.problems
    }
}

impl<P: fmt::Display, T: fmt::Display> fmt::Display for SetupError<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 50;
        if let [only] = &self.problems[..] {
            return only.fmt(f);
        }
        write!(f, "the setup has {} problems:", self.problems.len())?;
        for problem in self.problems.iter().take(SHOWN) {
            write!(f, "\n- {problem}")?;
        }
        match self.problems.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n- and {more} more"),
        }
    }
}

impl<P, T> std::error::Error for SetupError<P, T>
where
    P: fmt::Debug + fmt::Display,
    T: fmt::Debug + fmt::Display,
{
}

/// One thing that is wrong with a setup.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupProblem<P, T> {
    /// There is nobody to place.
    #[error("there are no players; add at least one")]
    NoPlayers,
    /// There is nowhere to place them.
    #[error("there are no tribes to go to; add at least one")]
    NoTribes,
    /// This many players is past [`MAX_PLAYERS`].
    #[error("{0} players is too many; the limit is {MAX_PLAYERS}")]
    TooManyPlayers(usize),
    /// This many tribes is past [`MAX_TRIBES`].
    #[error("{0} tribes is too many; the limit is {MAX_TRIBES}")]
    TooManyTribes(usize),
    /// This many categories is past [`MAX_CATEGORIES`].
    #[error("{0} categories is too many; the limit is {MAX_CATEGORIES}")]
    TooManyCategories(usize),
    /// This many rules is past [`MAX_RULES`].
    #[error("{0} rules, counting one for each player named, is too many; the limit is {MAX_RULES}")]
    TooManyRules(usize),
    /// Some tribe would be empty.
    #[error("{players} players cannot fill {tribes} tribes; use fewer tribes")]
    #[non_exhaustive]
    MoreTribesThanPlayers {
        /// How many players there are.
        players: usize,
        /// How many tribes there are.
        tribes: usize,
    },
    /// A player is listed more than once.
    #[error("player {0} is listed more than once; list each player once")]
    RepeatedPlayer(P),
    /// A tribe is listed more than once.
    #[error("tribe {0} is listed more than once; list each tribe once")]
    RepeatedTribe(T),
    /// Something names a player who is not taking part.
    #[error("player {0} is named but is not taking part; add them or remove the mention")]
    UnknownPlayer(P),
    /// Something names a tribe that is not a destination.
    #[error("tribe {0} is named but is not a destination; add it or remove the mention")]
    UnknownTribe(T),
    /// A rule names a category that was never given.
    #[error("a rule names the category {0:?}, which no player has; check its spelling")]
    UnknownCategory(String),
    /// A rule names a value that no player has.
    #[error("a rule names {value:?}, which is nobody's {category:?}; check its spelling")]
    #[non_exhaustive]
    UnknownValue {
        /// The rule's category.
        category: String,
        /// The value that nobody has.
        value: String,
    },
    /// A player has no value, or a blank one, in a category that a rule names.
    #[error("player {player} has no {category:?}, which a rule needs; give them one")]
    #[non_exhaustive]
    MissingValue {
        /// Who lacks the value.
        player: P,
        /// The category that they lack.
        category: String,
    },
    /// A player has different values in one category.
    #[error("player {player} has more than one {category:?}; keep one")]
    #[non_exhaustive]
    AmbiguousValue {
        /// Who has the values.
        player: P,
        /// The category that they are in.
        category: String,
    },
    /// A rule's least is above its most.
    #[error("the rule \"{0}\" has its bounds the wrong way round; put the smaller first")]
    ReversedBounds(Rule<P, T>),
    /// A rule about a group names fewer than two players, or one of them twice.
    #[error("the rule \"{0}\" needs two or more players, each named once")]
    InvalidGroup(Rule<P, T>),
    /// A tribe would have no players.
    #[error("tribe {0} has a size of 0; give it a seat or remove it")]
    EmptyTribe(T),
    /// A tribe was given different sizes.
    #[error("tribe {0} has more than one size; keep one")]
    AmbiguousSize(T),
    /// The sizes need more players than there are, or leave some without a seat.
    #[error("the sizes come to {seats} seats for {players} players; make them add up")]
    #[non_exhaustive]
    SizesDoNotAddUp {
        /// The sum of the sizes, with one seat for each tribe that has none.
        seats: usize,
        /// How many players there are.
        players: usize,
    },
    /// The format balances strength, and nobody has one.
    #[error(
        "balancing needs a strength for every player, and nobody has one; give them, or use another format"
    )]
    NoStrengths,
    /// Other players have a strength and this one has none.
    #[error("player {0} has no strength; give them one, as the others have")]
    MissingStrength(P),
    /// A player was given different strengths.
    #[error("player {0} has more than one strength; keep one")]
    AmbiguousStrength(P),
    /// A strength is infinite or not a number.
    #[error("the strength of player {0} is not a finite number; correct it")]
    StrengthNotFinite(P),
    /// Sizes were given for a format that settles its own.
    #[error("this format decides the sizes of the tribes itself; remove the sizes")]
    SizesNotTaken,
    /// Rules were given for a manual swap.
    #[error("a manual swap places nobody, so it cannot obey rules; remove them or draw the tribes")]
    RulesNotTaken,
    /// The moves that were named break this rule.
    #[error("these moves break the rule \"{0}\"; change them or remove the rule")]
    BrokenRule(Rule<P, T>),
    /// An allocation, a mutiny or a trade moves no player.
    #[error("nobody would move; move at least one player to another tribe")]
    NobodyMoves,
    /// A dissolve or an expansion keeps none of the current tribes.
    #[error("this format keeps some of the current tribes; add those to the destinations")]
    NobodyStays,
    /// A dissolve keeps every tribe.
    #[error("every tribe is a destination; leave out the one to dissolve")]
    NothingDissolved,
    /// An expansion has no tribe to fill.
    #[error("an expansion needs a tribe that has no players yet; add one to the destinations")]
    NoNewTribe,
    /// A mutiny or a trade leaves out a tribe that has players.
    #[error("tribe {0} goes on after a mutiny or a trade; add it to the destinations")]
    TribeMustContinue(T),
    /// A tribe has fewer players than a drawn trade takes from it.
    #[error("tribe {0} has fewer players than the trade takes; trade fewer")]
    TooFewToTrade(T),
    /// The players of a trade are not on two different tribes.
    #[error("players {0} and {1} cannot be traded; choose players from two different tribes")]
    InvalidTrade(P, P),
    /// A player mutinies to their own tribe.
    #[error("player {0} is already on that tribe; choose another or leave them where they are")]
    AlreadyThere(P),
    /// A draft's order of picks does not name each of this many captains, or names one more.
    #[error(
        "the order of picks must use the first {0} letters, one for each captain, and no others; \
         correct it"
    )]
    UnsuitedPickOrder(usize),
    /// A draft's time limit is outside [`PICK_TIME_LIMITS`](crate::PICK_TIME_LIMITS).
    #[error("the time limit for a pick is from a second to 30 days; change it")]
    InvalidTimeLimit,
    /// This many players is past
    /// [`MAX_DRAFT_PLAYERS_WITH_RULES`](crate::MAX_DRAFT_PLAYERS_WITH_RULES).
    #[error(
        "{0} players is too many for a draft with rules; the limit is {limit}",
        limit = crate::MAX_DRAFT_PLAYERS_WITH_RULES
    )]
    TooManyToDraft(usize),
    /// No ending of a draft was found that obeys its rules. A conflict may name the captains' own
    /// seats, as pins.
    // As an argument, so that the released `Display` gains no bound.
    #[error("with these captains and this order of picks, {}", .0)]
    NoValidEnding(crate::DrawError<P, T>),
    /// A template's name is blank, too long or not one line.
    #[error(
        "a template's name is one line of 1 to {MAX_TEMPLATE_NAME_CHARS} characters; rename it"
    )]
    InvalidTemplateName,
    /// A rule reads strengths, and nobody has one.
    #[error("the rule \"{0}\" needs a strength for every player; give them, or remove the rule")]
    RuleNeedsStrengths(Rule<P, T>),
    /// A rule reads strengths, and this player's is past [`MAX_STRENGTH`].
    #[error(
        "the strength of player {0} is more than {MAX_STRENGTH} from zero; use a smaller scale"
    )]
    StrengthTooLarge(P),
    /// The gap of a [`Rule::mean_gap`] is negative, past [`MAX_STRENGTH`] or not a number.
    #[error("a gap between mean strengths is a number from 0 to {MAX_STRENGTH}; correct it")]
    InvalidGap,
    /// A [`Rule::spread_extremes`] is for nobody, or is past [`MAX_EXTREMES`].
    #[error(
        "each tribe can get 1 to {MAX_EXTREMES} of the strongest and the weakest; choose a number in that range"
    )]
    InvalidExtremes,
    /// A player has more than [`MAX_VALUES`] in one category.
    #[error("player {player} has more than {MAX_VALUES} values of {category:?}; keep fewer")]
    #[non_exhaustive]
    TooManyValues {
        /// Who has the values.
        player: P,
        /// The category that they are in.
        category: String,
    },
}
